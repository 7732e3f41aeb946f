//! A finished bundle, and what was found out about it on the way.

use crate::build::Cargo;
use crate::process::Scratch;
use crate::workspace::judges::{Edition, RustVersion};
use anyhow::{Result, ensure};
use std::path::PathBuf;
use std::process::Command;

/// The executable with overflow checks.
pub const CHECKED: &str = "checked";

/// A file that fits its judge's limit and compiles.
pub struct Bundle {
    pub text: String,
    pub squeeze: Squeeze,
    pub proof: Proof,
    /// The judge's own crates that it uses.
    pub provided: Vec<ProvidedCrate>,
    pub other_versions: Vec<OtherVersion>,
    /// Calls of `dbg!` and its kin that will run on the judge, by the macro's name.
    pub debug_prints: Vec<Finding<String>>,
    /// It lasts as long as the bundle does.
    pub executable: PathBuf,
    pub(super) checked_build: Command,
    pub(super) folder: Scratch,
}

impl Bundle {
    /// Builds the same file as the judge does, except that an overflow panics.
    pub fn build_with_overflow_checks(&mut self, cargo: &Cargo) -> Result<PathBuf> {
        let finished = cargo.run(&mut self.checked_build)?;
        ensure!(finished.success, "the bundle does not compile with overflow checks");
        Ok(self.folder.path().join(CHECKED))
    }
}

/// How much of its crates' layout a bundle gave up to fit. Each step includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Squeeze {
    None,
    PublishedCompacted,
    OwnUncommented,
    OwnCompacted,
}

/// What a bundle was compiled with.
#[derive(Clone)]
pub struct Proof {
    pub rustc: RustVersion,
    pub editions: Vec<Edition>,
    pub clippy: Clippy,
    /// The judge's own rustc could be used, once it is installed.
    pub could_match_judge: bool,
}

/// Clippy finds the calls that an older standard library lacks.
#[derive(Clone, PartialEq)]
pub enum Clippy {
    NotNeeded,
    Ran,
    Missing,
    /// With the first line that it gave.
    Failed(String),
}

pub struct ProvidedCrate {
    pub name: String,
    /// The version that stood in for the judge's.
    pub version: String,
    /// Those that the manifest asks for, and that the judge is not known to have.
    pub doubtful_features: Vec<String>,
}

/// A crate that the judge has, at a version that is not compatible with the manifest's.
pub struct OtherVersion {
    pub name: String,
    pub ours: String,
}

/// Something that stands at a line of the sources.
pub struct Finding<T> {
    pub what: T,
    /// `PATH:LINE`. The path is relative to the workspace, if it is inside.
    pub place: String,
}
