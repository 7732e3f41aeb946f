//! The judge's crates that a solution names and the manifest lacks.

use super::cargo::{Cargo, Event};
use super::messages::Diagnostic;
use crate::workspace::judges::{Judge, Provided, RICHEST};
use crate::workspace::{Workspace, files, manifest};
use anyhow::Result;

pub struct Wanted<'a> {
    pub package: &'a str,
    /// The judge whose version it is.
    judge: &'a str,
    pub provided: &'a Provided,
}

impl<'a> Wanted<'a> {
    /// The first crate that `errors` miss, which this judge has or else the richest one has.
    pub fn find(
        workspace: &'a Workspace,
        judge: &'a Judge,
        errors: &[Diagnostic],
    ) -> Result<Option<Self>> {
        let judges = [Some(judge), workspace.judges.named(RICHEST).ok()];
        for name in errors.iter().flat_map(missing_crates) {
            let offers = judges.iter().flatten().filter_map(|judge| Wanted::offered(judge, name));
            // A known version is better than one that the judge does not tell.
            let Some(wanted) = offers.min_by_key(|offer| offer.provided.version.is_none()) else {
                continue;
            };
            let is_own_module = workspace.root.join("problems").join(name).join("mod.rs").exists();
            if !is_own_module && !manifest::has_dependency(&workspace.root, wanted.package)? {
                return Ok(Some(wanted));
            }
        }
        Ok(None)
    }

    fn offered(judge: &'a Judge, name: &str) -> Option<Self> {
        let goes_by_name = |(package, provided): &(&String, &Provided)| match &provided.library {
            Some(library) => library == name,
            None => package.replace('-', "_") == name,
        };
        let (package, provided) = judge.crates.iter().find(goes_by_name)?;
        Some(Wanted { package, judge: &judge.name, provided })
    }

    /// False if it cannot be fetched. Then the manifest and the lock file are as they were.
    pub fn add(&self, cargo: &Cargo) -> Result<bool> {
        let lock_file = cargo.root.join("Cargo.lock");
        let old_lock_file = std::fs::read(&lock_file);
        // The tool's crates share the lock file, and may rule out the judge's very version.
        for entry in self.provided.entries() {
            let line = format!("{} = {entry}", self.package);
            manifest::set_dependency(cargo.root, self.package, Some(entry))?;
            // This downloads what a build on this machine needs, and no more.
            let fetch = ["tree", "--edges=normal,build", "--config=net.retry=0"];
            let fetched = cargo.run(cargo.command().args(fetch));
            if fetched.as_ref().is_ok_and(|fetched| fetched.success) {
                (cargo.tell)(Event::AddedCrate { line: &line, judge: self.judge });
                return Ok(true);
            }
            let _ = manifest::set_dependency(cargo.root, self.package, None);
            if let Ok(old) = &old_lock_file {
                let _ = files::replace(&lock_file, old);
            }
            fetched?;
        }
        Ok(false)
    }
}

/// The names that an error takes for crates. Its help is no guide: for `use num::*` that speaks
/// only of `std::num`.
fn missing_crates(error: &Diagnostic) -> Vec<&str> {
    // An import is quoted as far as its first part that leads nowhere.
    let is_import = error.is("E0432");
    let is_path = (error.is("E0433") || error.is("E0463")) && error.message.contains(" crate");
    let quoted = error.message.split('`').skip(1).step_by(2);
    quoted.filter(|name| (is_import || is_path) && !name.contains("::")).collect()
}
