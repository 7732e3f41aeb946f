//! `Cargo.toml`: its targets follow `problems/`, and all else in it is the user's.

mod conflict;
mod targets;

use super::files;
use super::problem::{self, Problem};
use crate::text;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, Item, Value};

const FILE: &str = "Cargo.toml";

/// How the manifest stands against the files.
pub struct Survey {
    /// Whether [`update`] would change it.
    pub is_outdated: bool,
    /// Programs under `problems/` that the user listed by hand, and that are no problems.
    pub strays: Vec<PathBuf>,
}

struct Manifest {
    document: DocumentMut,
    has_crlf: bool,
    /// The file holds a merge's conflict, which `document` has settled.
    was_conflicted: bool,
}

impl Manifest {
    fn read(root: &Path) -> Result<Manifest> {
        let text = text::read_source(&root.join(FILE)).context(FILE)?;
        let merged = conflict::settle_manifest(&text).context(FILE)?;
        let was_conflicted = merged.is_some();
        let document = merged.map_or_else(|| text.parse(), Ok).context(FILE)?;
        Ok(Manifest { document, has_crlf: text.contains("\r\n"), was_conflicted })
    }

    fn write(&self, root: &Path) -> Result<()> {
        let text = self.document.to_string().replace("\r\n", "\n");
        let text = if self.has_crlf { text.replace('\n', "\r\n") } else { text };
        files::replace(&root.join(FILE), text.as_bytes())
    }
}

/// Also gives a fault to each problem whose target name is taken.
pub fn survey(root: &Path, problems: &mut [Problem]) -> Result<Survey> {
    let text = text::read_source(&root.join(FILE)).context(FILE)?;
    let is_lock_conflicted = conflict::settled_lock_file(root).is_some();
    if targets::are_as_written(root, &text, problems) {
        return Ok(Survey { is_outdated: is_lock_conflicted, strays: Vec::new() });
    }
    let mut manifest = Manifest::read(root)?;
    let strays = targets::strays(root, &manifest.document, problems);
    let changed = targets::follow(root, &mut manifest.document, problems);
    Ok(Survey { is_outdated: changed || manifest.was_conflicted || is_lock_conflicted, strays })
}

/// Brings the manifest into step with the files as they are now, and settles a merge's conflicts.
pub fn update(root: &Path) -> Result<()> {
    let _lock = files::lock(root)?;
    let mut manifest = Manifest::read(root)?;
    if let Some(settled) = conflict::settled_lock_file(root) {
        files::replace(&root.join("Cargo.lock"), settled.as_bytes())?;
    }
    let mut problems = problem::discover(root)?;
    if targets::follow(root, &mut manifest.document, &mut problems) || manifest.was_conflicted {
        manifest.write(root)?;
    }
    Ok(())
}

/// Whether the solutions depend on a package, under its own name or another.
pub fn has_dependency(root: &Path, package: &str) -> Result<bool> {
    let document = Manifest::read(root)?.document;
    let listed = document.get("dependencies").and_then(Item::as_table_like);
    let names_it = |(name, entry): (&str, &Item)| {
        name == package || entry.get("package").and_then(Item::as_str) == Some(package)
    };
    Ok(listed.is_some_and(|listed| listed.iter().any(names_it)))
}

/// Adds a dependency, or with `None` takes it out again.
pub fn set_dependency(root: &Path, package: &str, entry: Option<Value>) -> Result<()> {
    let _lock = files::lock(root)?;
    let mut manifest = Manifest::read(root)?;
    let listed = manifest.document.entry("dependencies").or_insert(toml_edit::table());
    let listed = listed.as_table_like_mut().context("Cargo.toml: `dependencies` is no table")?;
    match entry {
        Some(entry) => listed.insert(package, Item::Value(entry)),
        None => listed.remove(package),
    };
    manifest.write(root)
}
