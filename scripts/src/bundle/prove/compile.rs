//! Compiles a bundle as its judge would: a bare rustc, that edition, and only that judge's crates.

use super::externs;
use super::toolchain::{Rustc, Toolchains};
use crate::build::Cargo;
use crate::build::messages::{self, Diagnostic};
use crate::bundle::findings::{CHECKED, Clippy, Proof};
use crate::bundle::read::packages::{Metadata, Package};
use crate::process::{Scratch, Subprocess};
use crate::text::clip;
use crate::workspace::judges::{Edition, Judge, RustVersion};
use anyhow::{Result, ensure};
use std::fs;
use std::path::Path;
use std::process::Command;

/// Cargo passes `--check-cfg`, so it cannot build crates with a rustc before this.
const OLDEST_FOR_CARGO: RustVersion = RustVersion(80);
const CLIPPY: &str = "clippy-driver";
const TOO_NEW: &str = "clippy::incompatible_msrv";
pub const UNUSED_IMPORTS: &str = "unused_imports";
pub const DEAD_CODE: &str = "dead_code";
/// What the compiler's messages call the bundle.
pub const FILE: &str = "bundle.rs";
pub const EXECUTABLE: &str = "bundle";

pub struct Compiler<'a> {
    cargo: &'a Cargo<'a>,
    judge: &'a Judge,
    pub folder: Scratch,
    /// The judge's own version if it is installed, or else the workspace's.
    rustc: Rustc,
    of_workspace: Rustc,
    externs: Vec<String>,
    /// How the last text was compiled.
    pub proof: Proof,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Check,
    Executable,
    WithOverflowChecks,
}

/// What the compilers said of a text.
pub struct Remarks {
    /// The first edition under which it does not compile, if there are `errors`.
    pub edition: Edition,
    pub errors: Vec<Diagnostic>,
    /// From the lints that were asked for.
    pub warnings: Vec<Diagnostic>,
    /// Uses of what the judge's standard library lacks.
    pub too_new: Vec<Diagnostic>,
}

impl<'a> Compiler<'a> {
    pub fn new(
        cargo: &'a Cargo,
        judge: &'a Judge,
        Toolchains { of_workspace, of_judge }: Toolchains,
        (metadata, provided): (&Metadata, &[&Package]),
    ) -> Result<Compiler<'a>> {
        let could_match_judge = provided.is_empty() || judge.rustc >= OLDEST_FOR_CARGO;
        let needs_another = could_match_judge && of_workspace.version != judge.rustc;
        let of_judge = if needs_another { of_judge } else { None };
        let externs = externs::build(cargo, metadata, provided, of_judge.as_ref())?;
        let folder = Scratch::new(&cargo.root.join("target"))?;
        fs::write(folder.path().join("clippy.toml"), format!("msrv = \"{}\"\n", judge.rustc))?;
        let rustc = of_judge.unwrap_or(of_workspace.clone());
        let proof = Proof {
            rustc: rustc.version,
            editions: judge.edition_choices()[0].to_vec(),
            clippy: if rustc.version > judge.rustc { Clippy::Ran } else { Clippy::NotNeeded },
            could_match_judge,
        };
        Ok(Compiler { cargo, judge, folder, rustc, of_workspace, externs, proof })
    }

    /// How to build the last text once more, so that an overflow panics.
    pub fn checked_build(&self) -> Command {
        let edition = self.proof.editions[0];
        self.command(self.rustc_for(edition), edition, Goal::WithOverflowChecks, &[])
    }

    /// Settles on the judge's first edition that the text suits. `lints` are forced to warn.
    pub fn compile(&mut self, text: &str, goal: Goal, lints: &[&str]) -> Result<Remarks> {
        fs::write(self.folder.path().join(FILE), text)?;
        let mut failures = Vec::new();
        for editions in self.judge.edition_choices() {
            self.proof.editions = editions.to_vec();
            let said = self.attempt(editions, goal, lints)?;
            if said.errors.is_empty() {
                return Ok(said);
            }
            failures.push(said);
        }
        Ok(failures.into_iter().min_by_key(|said| said.errors.len()).expect("there is an edition"))
    }

    /// One quick check, under the edition that was settled on.
    pub fn lint(&self, text: &str, lints: &[&str]) -> Result<Vec<Diagnostic>> {
        fs::write(self.folder.path().join(FILE), text)?;
        // A newer compiler knows more about dead code, but cannot use another's crates.
        let rustc = if self.externs.is_empty() { &self.of_workspace } else { &self.rustc };
        diagnostics(self.start(&rustc.path, self.proof.editions[0], Goal::Check, lints)?)
    }

    /// Builds under the first of `editions` and checks under the others, side by side.
    fn attempt(&mut self, editions: &[Edition], goal: Goal, lints: &[&str]) -> Result<Remarks> {
        let (first, last) = (editions[0], editions[editions.len() - 1]);
        let uses_clippy = self.proof.clippy == Clippy::Ran;
        let mut jobs = vec![(first, self.start(self.rustc_for(first), first, goal, lints)?)];
        // Clippy compiles too, so it stands in for the last of the checks.
        let checked = editions.len() - usize::from(uses_clippy);
        for &edition in editions[..checked].iter().skip(1) {
            jobs.push((edition, self.start(self.rustc_for(edition), edition, Goal::Check, &[])?));
        }
        let clippy =
            uses_clippy.then(|| self.start(Path::new(CLIPPY), last, Goal::Check, &[TOO_NEW]));
        let mut said =
            Remarks { edition: first, errors: vec![], warnings: vec![], too_new: vec![] };
        for (edition, job) in jobs {
            said.take_in(edition, diagnostics(job)?);
            if !said.errors.is_empty() {
                return Ok(said);
            }
        }
        let Some(clippy) = clippy else { return Ok(said) };
        let complaint = match clippy.and_then(diagnostics) {
            Ok(of_clippy) => match of_clippy.iter().find(|said| said.is_error()) {
                Some(error) => error.message.clone(),
                None => {
                    said.too_new = of_clippy.into_iter().filter(|said| said.is(TOO_NEW)).collect();
                    return Ok(said);
                }
            },
            Err(error) => format!("{error:#}"),
        };
        // Whether the text or clippy is at fault is for rustc to say.
        said.take_in(last, diagnostics(self.start(self.rustc_for(last), last, Goal::Check, &[])?)?);
        if said.errors.is_empty() {
            let why = clip(complaint.lines().next().unwrap_or(""), 120);
            self.proof.clippy =
                if self.has_clippy()? { Clippy::Failed(why) } else { Clippy::Missing };
        }
        Ok(said)
    }

    /// rustup has a program of that name even where clippy is not installed.
    fn has_clippy(&self) -> Result<bool> {
        let answer =
            self.cargo.run(Command::new(CLIPPY).arg("--version").current_dir(self.cargo.root));
        self.cargo.cancel.check()?;
        Ok(answer.is_ok_and(|answer| answer.success))
    }

    fn rustc_for(&self, edition: Edition) -> &Path {
        let knows_edition = edition.since() <= self.rustc.version;
        if knows_edition { &self.rustc.path } else { &self.of_workspace.path }
    }

    fn start(
        &self,
        driver: &Path,
        edition: Edition,
        goal: Goal,
        lints: &[&str],
    ) -> Result<Subprocess> {
        Subprocess::start(&mut self.command(driver, edition, goal, lints), self.cargo.cancel)
    }

    fn command(&self, driver: &Path, edition: Edition, goal: Goal, lints: &[&str]) -> Command {
        let (mut command, folder) = (Command::new(driver), self.folder.path());
        command.args([FILE, "--error-format=json", "-Awarnings", "-Cdebug-assertions=off"]);
        command.args((driver == Path::new(CLIPPY)).then_some("-Aclippy::all"));
        command.args(lints.iter().map(|lint| format!("--force-warn={lint}")));
        command.arg(format!("--edition={edition}")).args(&self.externs);
        command.args(self.judge.cfg.iter().map(|name| format!("--cfg={name}")));
        match goal {
            Goal::Check => command.arg(format!("--emit=metadata={edition}.rmeta")),
            Goal::Executable => command.args(["-O", "-o", EXECUTABLE]),
            Goal::WithOverflowChecks => command.args(["-O", "-Coverflow-checks", "-o", CHECKED]),
        };
        // A compiler that is stopped leaves its temporary files where they will be removed.
        command.current_dir(folder).env("TMPDIR", folder).env("CLIPPY_CONF_DIR", folder);
        command
    }
}

impl Remarks {
    fn take_in(&mut self, edition: Edition, diagnostics: Vec<Diagnostic>) {
        let (errors, others): (Vec<_>, _) = diagnostics.into_iter().partition(Diagnostic::is_error);
        self.edition = edition;
        self.errors = errors;
        self.warnings.extend(others);
    }
}

fn diagnostics(job: Subprocess) -> Result<Vec<Diagnostic>> {
    let finished = job.finish()?;
    let said: Vec<Diagnostic> = messages::parse(&finished.stderr);
    let is_explained = said.iter().any(Diagnostic::is_error);
    ensure!(finished.success || is_explained, "the compiler failed: {}", finished.stderr.trim());
    Ok(said)
}
