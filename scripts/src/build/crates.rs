//! The judge's crates that a solution names and the manifest lacks.

use super::messages::Diagnostic;
use crate::workspace::judges::{Judge, Provided, RICHEST};
use crate::workspace::{Workspace, files, manifest};
use anyhow::Result;
use std::path::Path;
use toml_edit::Value;

/// rustc's codes for an import, a path and an `extern crate` that lead nowhere.
const UNRESOLVED: [&str; 3] = ["E0432", "E0433", "E0463"];

#[derive(Clone)]
pub struct Wanted {
    pub package: String,
    /// The judge whose version it is.
    pub judge: String,
    pub provided: Provided,
}

impl Wanted {
    /// The first crate that `errors` miss, which this judge has or else the richest one has.
    pub fn find(
        workspace: &Workspace,
        judge: &Judge,
        errors: &[Diagnostic],
    ) -> Result<Option<Wanted>> {
        let judges = [Some(judge), workspace.judges.named(RICHEST).ok()];
        for name in errors.iter().filter_map(missing_name) {
            let offers = judges.iter().flatten().filter_map(|judge| Wanted::offered(judge, name));
            // A known version is better than one that the judge does not tell.
            let Some(wanted) = offers.min_by_key(|offer| offer.provided.version.is_none()) else {
                continue;
            };
            let is_own_module = workspace.root.join("problems").join(name).join("mod.rs").exists();
            if !is_own_module && !manifest::has_dependency(&workspace.root, &wanted.package)? {
                return Ok(Some(wanted));
            }
        }
        Ok(None)
    }

    fn offered(judge: &Judge, name: &str) -> Option<Wanted> {
        let is_it = |(package, provided): &(&String, &Provided)| match &provided.library {
            Some(library) => library == name,
            None => package.replace('-', "_") == name,
        };
        let (package, provided) = judge.crates.iter().find(is_it)?;
        Some(Wanted {
            package: package.clone(),
            judge: judge.name.clone(),
            provided: provided.clone(),
        })
    }
}

fn missing_name(error: &Diagnostic) -> Option<&str> {
    let is_about_a_crate = error.rendered.as_ref()?.contains(" crate ");
    let is_unresolved = UNRESOLVED.iter().any(|code| error.is(code));
    let quoted = error.message.split('`').nth(1).filter(|_| is_about_a_crate && is_unresolved)?;
    quoted.trim_start_matches("::").split("::").next()
}

/// A dependency on trial. Unless it is kept, the manifest and the lock file go back as they were.
pub struct Addition<'a> {
    root: &'a Path,
    package: &'a str,
    old_lock_file: Option<Vec<u8>>,
    is_kept: bool,
}

impl<'a> Addition<'a> {
    pub fn new(root: &'a Path, package: &'a str, entry: Value) -> Result<Addition<'a>> {
        let old_lock_file = std::fs::read(root.join("Cargo.lock")).ok();
        manifest::set_dependency(root, package, Some(entry))?;
        Ok(Addition { root, package, old_lock_file, is_kept: false })
    }

    pub fn keep(mut self) {
        self.is_kept = true;
    }
}

impl Drop for Addition<'_> {
    fn drop(&mut self) {
        if !self.is_kept {
            let _ = manifest::set_dependency(self.root, self.package, None);
            if let Some(old) = &self.old_lock_file {
                let _ = files::replace(&self.root.join("Cargo.lock"), old);
            }
        }
    }
}
