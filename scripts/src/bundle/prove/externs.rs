//! The crates that a judge provides, built here so that a bare rustc can use them.

use super::toolchain::Rustc;
use crate::build::messages::{self, Message};
use crate::build::{Cargo, Profile};
use crate::bundle::read::packages::{Metadata, Package};
use anyhow::Result;
use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::Path;

/// rustc's arguments for them. `rustc` is the compiler to use, if not the workspace's own.
pub fn build(
    cargo: &Cargo,
    metadata: &Metadata,
    provided: &[&Package],
    rustc: Option<&Rustc>,
) -> Result<Vec<String>> {
    if provided.is_empty() {
        return Ok(Vec::new());
    }
    let mut command = Profile::Release { cfg: Vec::new(), lto: false }.build_command(cargo)?;
    command.args(["--lib", "--ignore-rust-version"]);
    command.args(provided.iter().map(|package| format!("--package={}", package.id)));
    if let Some(rustc) = rustc {
        let folder = metadata.target_directory.join(format!("rustc-{}", rustc.version));
        command.env("RUSTC", &rustc.path).arg("--target-dir").arg(folder);
    }
    let said = cargo.stdout_of(&mut command, "build the judge's crates")?;
    // Cargo's folders are its own affair, so every path is taken from what it says.
    let mut arguments = BTreeSet::new();
    for message in messages::parse::<Message>(&said) {
        let is_provided = provided.iter().any(|package| package.id == message.package_id);
        for file in message.filenames.iter().filter(|file| is_library(file)) {
            arguments.insert(format!("-Ldependency={}", file.with_file_name("").display()));
            if is_provided && was_asked_for(&message) {
                arguments.insert(format!("--extern={}={}", message.target.name, file.display()));
            }
        }
    }
    Ok(arguments.into_iter().collect())
}

fn is_library(file: &Path) -> bool {
    matches!(file.extension().and_then(OsStr::to_str), Some("rlib" | "rmeta" | "so" | "dylib"))
}

/// A crate may be built once more, for a proc macro. Only the one that was asked for gets a file
/// without a hash in its name.
fn was_asked_for(message: &Message) -> bool {
    let plain = format!("lib{}", message.target.name);
    message.filenames.iter().any(|file| file.file_stem().is_some_and(|stem| *stem == *plain))
}
