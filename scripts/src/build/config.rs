//! Cargo's own configuration, as far as it bears on the tool's builds.

use super::cargo::Cargo;
use crate::text::read_source;
use anyhow::Result;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use toml_edit::{Array, DocumentMut, Item};

/// The folder that `variable` names, or else the one with this name in the user's home.
pub fn home(variable: &str, name: &str) -> PathBuf {
    let default = || env::home_dir().unwrap_or_default().join(name);
    env::var_os(variable).map_or_else(default, PathBuf::from)
}

/// The files that cargo reads for a workspace, the one that counts most last.
pub fn files(root: &Path) -> Vec<PathBuf> {
    let mut folders: Vec<_> = root.ancestors().map(|folder| folder.join(".cargo")).collect();
    let cargo_home = home("CARGO_HOME", ".cargo");
    if !folders.contains(&cargo_home) {
        folders.push(cargo_home);
    }
    let file_in = |folder: &PathBuf| {
        ["config", "config.toml"].iter().map(|name| folder.join(name)).find(|file| file.is_file())
    };
    folders.iter().rev().filter_map(file_in).collect()
}

/// Adds to the user's own flags. Cargo takes them from the first of four places that has any: two
/// variables, the `[target]` tables that apply, and `[build]`.
pub fn add_rustflags(cargo: &Cargo, command: &mut Command, flags: Vec<String>) -> Result<()> {
    for (variable, between) in [("CARGO_ENCODED_RUSTFLAGS", "\x1f"), ("RUSTFLAGS", " ")] {
        if let Ok(set) = env::var(variable) {
            let set = set.split(between).filter(|flag| !flag.is_empty()).map(str::to_owned);
            command.env(variable, set.chain(flags).collect::<Vec<_>>().join(between));
            return Ok(());
        }
    }
    command.arg(for_target("all()", flags));

    // That table hides `[build]`, whose flags are given again wherever the user's own would not.
    let ConfiguredFlags { of_build, targets } = ConfiguredFlags::read(cargo.root);
    if of_build.is_empty() {
        return Ok(());
    }
    let version = cargo.run(cargo.command().arg("-vV"))?.stdout;
    let host = version.lines().find_map(|line| line.strip_prefix("host: "));
    if !targets.iter().any(|target| Some(target.as_str()) == host) {
        let conditions: Vec<_> =
            targets.iter().filter_map(|cfg| cfg.strip_prefix("cfg(")?.strip_suffix(')')).collect();
        let elsewhere = format!("not(any({}))", conditions.join(", "));
        command.arg(for_target(&elsewhere, of_build));
    }
    Ok(())
}

fn for_target(condition: &str, flags: Vec<String>) -> String {
    format!("--config=target.'cfg({condition})'.rustflags={}", Array::from_iter(flags))
}

#[derive(Default)]
struct ConfiguredFlags {
    of_build: Vec<String>,
    /// The names of the `[target]` tables that have flags: triples, or `cfg(…)`.
    targets: Vec<String>,
}

impl ConfiguredFlags {
    /// A file that cannot be read is cargo's to report.
    fn read(root: &Path) -> ConfiguredFlags {
        let words = |text: &str| text.split_whitespace().map(String::from).collect::<Vec<_>>();
        let mut flags = ConfiguredFlags::default();
        for file in files(root) {
            let text = read_source(&file).unwrap_or_default();
            let config: DocumentMut = text.parse().unwrap_or_default();
            let of_build = config.get("build").and_then(|build| build.get("rustflags"));
            // Cargo joins the files' lists, and lets a string replace another.
            if let Some(list) = of_build.and_then(Item::as_array) {
                flags.of_build.extend(list.iter().filter_map(|flag| Some(flag.as_str()?.into())));
            } else if let Some(text) = of_build.and_then(Item::as_str) {
                flags.of_build = words(text);
            }
            if let Some(targets) = config.get("target").and_then(Item::as_table_like) {
                let flagged = targets.iter().filter(|(_, table)| table.get("rustflags").is_some());
                flags.targets.extend(flagged.map(|(name, _)| name.to_owned()));
            }
        }
        flags.of_build.extend(words(&env::var("CARGO_BUILD_RUSTFLAGS").unwrap_or_default()));
        flags
    }
}
