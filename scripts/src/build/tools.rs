//! Builds a scored contest's official tools.
//!
//! A build may rewrite a package's lock file, and cargo refuses a package inside a workspace whose
//! manifest does not mention it. So what is built is a copy in `target/` that is a workspace of its
//! own. The copy is named for its contents, and so is never stale.

use super::builder::Builder;
use super::cargo::complaint;
use super::messages::{self, Message};
use crate::text::{clip, fingerprint, read_source};
use crate::workspace::files;
use crate::workspace::tools::Package;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use toml_edit::DocumentMut;

/// The package's executables. It has `vis` or `tester` at least.
#[derive(Clone)]
pub struct Tools {
    pub generator: Option<PathBuf>,
    pub vis: Option<PathBuf>,
    pub tester: Option<PathBuf>,
}

pub fn build(builder: &Builder, package: &Package) -> Result<Tools> {
    let built = copy(builder, package).and_then(|copy| compile(builder, &copy));
    builder.cargo.cancel.check()?;
    built.with_context(|| format!("{}/ does not build", package.folder.display()))
}

fn copy(builder: &Builder, package: &Package) -> Result<PathBuf> {
    let root = &builder.workspace.root;
    let manifest_path = root.join(&package.folder).join("Cargo.toml");
    builder.files_read().note([manifest_path.clone()]);
    let mut sources = package.sources(root)?;
    let mut summary = String::new();
    for (path, contents) in &mut sources {
        if path == Path::new("Cargo.toml") {
            let mut manifest: DocumentMut = read_source(&manifest_path)?.parse()?;
            manifest.entry("workspace").or_insert(toml_edit::table());
            *contents = manifest.to_string().into_bytes();
        }
        summary += &format!("{path:?} {}\n", fingerprint(contents));
    }
    let name = format!("official/{:016x}", fingerprint(summary.as_bytes()));
    let copy = builder.workspace.target().join(name);
    // Another run may make it at the same moment.
    if !copy.exists()
        && let Err(error) = files::create_folder(&copy, &sources)
        && !copy.exists()
    {
        return Err(error);
    }
    Ok(copy)
}

fn compile(builder: &Builder, copy: &Path) -> Result<Tools> {
    let mut command = builder.cargo.command();
    command.args(["build", "--release", "--bins"]);
    command.arg("--message-format=json-render-diagnostics,json-diagnostic-short");
    command.arg("--manifest-path").arg(copy.join("Cargo.toml"));
    command.arg("--target-dir").arg(copy.join("target"));
    let finished = builder.cargo.run(&mut command)?;
    ensure!(finished.success, "{}", first_error(&finished.stderr));
    let messages: Vec<Message> = messages::parse(&finished.stdout);
    let executable = |name: &str| {
        let mut named = messages.iter().filter(|message| message.target.name == name);
        named.find_map(|message| message.executable.clone())
    };
    let [generator, vis, tester] = ["gen", "vis", "tester"].map(executable);
    ensure!(vis.is_some() || tester.is_some(), "it gave no `vis` and no `tester`");
    Ok(Tools { generator, vis, tester })
}

/// The compiler's takes one line. Cargo's own goes on with its causes.
fn first_error(stderr: &str) -> String {
    if let Some(line) = stderr.lines().find(|line| line.contains(": error")) {
        return line.into();
    }
    clip(&Vec::from_iter(complaint(stderr).split_whitespace()).join(" "), 400)
}
