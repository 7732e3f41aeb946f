//! Builds sources into executables that are fresh, and that no later build can change.

use super::cargo::{Cargo, Event};
use super::crates::Wanted;
use super::foreign::Foreign;
use super::messages::Diagnostic;
use super::profile::Profile;
use super::rust::{Made, RustBuild};
use crate::process::{Cancel, Scratch};
use crate::workspace::changes::FilesRead;
use crate::workspace::judges::Judge;
use crate::workspace::problem::Source;
use crate::workspace::{Workspace, files};
use anyhow::{Context, Result};
use std::collections::{HashMap, HashSet};
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

/// A source to build. A crate of its judge's that it names is added first.
pub struct Order<'a> {
    pub source: &'a Source,
    pub judge: &'a Judge,
    pub profile: Profile,
}

pub type Built = Result<Compiled, Uncompiled>;

#[derive(Clone)]
pub struct Compiled {
    /// It lasts as long as the [`Builder`].
    pub executable: PathBuf,
    /// Where cargo put it, and may replace it.
    pub original: PathBuf,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone)]
pub struct Uncompiled {
    pub source: Source,
    /// Empty if the compiler crashed.
    pub errors: Vec<Diagnostic>,
    /// The manifest's line for a crate that it names, and that could not be fetched.
    pub unfetched: Option<String>,
}

pub struct Builder<'a> {
    pub workspace: &'a Workspace,
    pub cargo: Cargo<'a>,
    executables: Scratch,
    files_read: Mutex<FilesRead>,
    /// The files and places that have been announced.
    announced: Mutex<Vec<PathBuf>>,
}

impl<'a> Builder<'a> {
    pub fn new(workspace: &'a Workspace, cancel: &'a Cancel, tell: fn(Event)) -> Result<Self> {
        let cargo = Cargo { root: &workspace.root, cancel, tell };
        let executables = workspace.scratch()?;
        tag_as_cache(&workspace.target())?;
        let (files_read, announced) = Default::default();
        Ok(Builder { workspace, cargo, executables, files_read, announced })
    }

    /// The user's files that the builds so far depend on.
    pub fn files_read(&self) -> MutexGuard<'_, FilesRead> {
        self.files_read.lock().expect("nothing panics with it")
    }

    /// Tells of a file or a place once, however often it is read or built.
    pub fn announce(&self, about: &Path, event: Event) {
        let mut announced = self.announced.lock().expect("nothing panics with it");
        if !announced.iter().any(|known| known == about) {
            announced.push(about.into());
            (self.cargo.tell)(event);
        }
    }

    pub fn build_one(&self, source: &Source, judge: &Judge, profile: Profile) -> Result<Built> {
        self.build(&[Order { source, judge, profile }])?.remove(source).context("nothing was built")
    }

    pub fn build(&self, orders: &[Order]) -> Result<HashMap<Source, Built>> {
        let mut built = HashMap::new();
        if orders.is_empty() {
            return Ok(built);
        }
        let _turn = self.wait_for_turn()?;
        let mut in_rust = Vec::from_iter(orders.iter().filter(|order| order.source.is_rust()));
        while let Some(Order { profile, .. }) = in_rust.first().copied() {
            let batch = Vec::from_iter(in_rust.extract_if(.., |order| order.profile == *profile));
            self.build_rust(&batch, profile, &mut built)?;
        }
        for &Order { source, .. } in orders {
            if !built.contains_key(source) {
                let foreign =
                    Foreign { cargo: self.cargo, source, scratch: self.executables.path() };
                let made = foreign.build(&mut self.files_read())?;
                built.insert(source.clone(), self.keep(source, made)?);
            }
        }
        Ok(built)
    }

    /// Takes one run of cargo, unless a crate is missing.
    fn build_rust(
        &self,
        orders: &[&Order],
        profile: &Profile,
        built: &mut HashMap<Source, Built>,
    ) -> Result<()> {
        let mut seen = HashSet::new();
        let mut sources = Vec::from_iter(orders.iter().map(|order| order.source));
        sources.retain(|source| seen.insert(&source.path));
        let build = RustBuild { cargo: self.cargo, profile };
        let mut has_added_a_crate = true;
        while has_added_a_crate {
            has_added_a_crate = false;
            let made = build.run(&sources, &mut self.files_read())?;
            for (&source, made) in sources.iter().zip(made) {
                built.insert(source.clone(), self.keep(source, made)?);
            }
            for Order { source, judge, .. } in orders {
                let Some(Err(uncompiled)) = built.get_mut(source) else { continue };
                while let Some(wanted) = Wanted::find(self.workspace, judge, &uncompiled.errors)? {
                    if !wanted.add(&self.cargo)? {
                        uncompiled.unfetched = Some(wanted.provided.line(wanted.package));
                        break;
                    }
                    has_added_a_crate = true;
                }
            }
        }
        self.files_read().note([self.cargo.root.join("Cargo.toml")]);
        Ok(())
    }

    /// Cargo locks only while it runs, and another run of ours must not get in just after that.
    fn wait_for_turn(&self) -> Result<File> {
        let target = File::open(self.workspace.target())?;
        while let Err(TryLockError::WouldBlock) = target.try_lock() {
            self.cargo.cancel.check()?;
            (self.cargo.tell)(Event::Working("Waiting for another build"));
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok(target)
    }

    /// Puts a program where no later build can change it.
    fn keep(&self, source: &Source, made: Made) -> Result<Built> {
        let (original, warnings) = match made {
            Made::Program { executable, warnings } => (executable, warnings),
            Made::Errors(errors) => {
                return Ok(Err(Uncompiled { source: source.clone(), errors, unfetched: None }));
            }
        };
        let folder = tempfile::tempdir_in(self.executables.path())?.keep();
        let executable = folder.join(&source.target);
        let kept = duplicate(&original, &executable, std::env::consts::OS);
        kept.with_context(|| format!("cannot copy {}", original.display()))?;
        Ok(Ok(Compiled { executable, original, warnings }))
    }
}

/// A linker writes a new file, so a second link to the old one is as good as a copy. But macOS
/// kills a program whose other link is being replaced; its copies share their blocks anyway.
fn duplicate(original: &Path, copy: &Path, system: &str) -> std::io::Result<()> {
    if system == "macos" || fs::hard_link(original, copy).is_err() {
        fs::copy(original, copy)?;
    }
    Ok(())
}

/// Cargo tags only a folder that it makes itself. Backups leave out what is tagged.
fn tag_as_cache(target: &Path) -> Result<()> {
    let tag = target.join("CACHEDIR.TAG");
    if !tag.exists() {
        files::replace(&tag, b"Signature: 8a477f597d28d172789f06886806bc55\n")?;
    }
    Ok(())
}

#[test]
fn on_macos_a_kept_program_is_no_link_to_cargo_s() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    let folder = tempfile::tempdir().unwrap();
    let original = folder.path().join("original");
    fs::write(&original, "program").unwrap();
    fs::set_permissions(&original, fs::Permissions::from_mode(0o755)).unwrap();
    for (system, links) in [("macos", 1), ("linux", 2)] {
        let copy = folder.path().join(system);
        duplicate(&original, &copy, system).unwrap();
        let kept = fs::metadata(&copy).unwrap();
        assert_eq!((kept.nlink(), kept.mode() & 0o777, kept.len()), (links, 0o755, 7));
    }
}
