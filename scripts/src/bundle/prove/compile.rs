//! Compiles a bundle as its judge would: a bare rustc, that edition, and only that judge's crates.

use super::toolchain::Rustc;
use crate::build::Cargo;
use crate::build::messages::Diagnostic;
use crate::bundle::read::packages::{Metadata, Package};
use crate::bundle::refusal::Refusal;
use crate::process::Scratch;
use crate::process::Subprocess;
use crate::workspace::judges::{Edition, Judge, Version};
use anyhow::{Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Cargo passes `--check-cfg`, so it cannot build crates with a rustc before this.
const OLDEST_FOR_CARGO: Version = Version(80);
const TOO_NEW: &str = "clippy::incompatible_msrv";

pub struct Compiler<'a> {
    cargo: &'a Cargo<'a>,
    judge: &'a Judge,
    scratch: Scratch,
    /// The judge's own version if it is installed, or else the workspace's.
    pub rustc: Rustc,
    own: Rustc,
    pub editions: &'a [Edition],
    externs: Vec<String>,
    /// Clippy, which finds calls that the judge's standard library lacks, is needed but missing.
    pub lacks_clippy: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Check,
    Executable,
}

impl<'a> Compiler<'a> {
    pub fn new(
        cargo: &'a Cargo,
        judge: &'a Judge,
        own: Rustc,
        metadata: &Metadata,
        provided: &[&Package],
    ) -> Result<Compiler<'a>> {
        let usable =
            own.version != judge.rustc && (provided.is_empty() || judge.rustc >= OLDEST_FOR_CARGO);
        let theirs = usable.then(|| Rustc::installed(judge.rustc, cargo)).flatten();
        let externs = metadata.externs(
            cargo,
            provided,
            theirs.as_ref().map(|rustc| (&*rustc.path, rustc.version.to_string())),
        )?;
        let scratch = Scratch::new(&cargo.root.join("target"))?;
        fs::write(scratch.path().join("clippy.toml"), format!("msrv = \"{}\"\n", judge.rustc))?;
        Ok(Compiler {
            cargo,
            judge,
            scratch,
            rustc: theirs.unwrap_or(own.clone()),
            own,
            editions: judge.edition_choices()[0],
            externs,
            lacks_clippy: false,
        })
    }

    pub fn executable(&self) -> PathBuf {
        self.scratch.path().join("bundle")
    }

    /// Settles on the judge's first edition that the text suits, or fails with a [`Refusal`].
    pub fn compile(&mut self, text: &str, goal: Goal) -> Result<()> {
        let mut result = Ok(());
        for editions in self.judge.edition_choices() {
            self.editions = editions;
            result = self.attempt(text, goal);
            if !result.as_ref().is_err_and(|error| error.is::<Refusal>()) {
                break;
            }
        }
        result
    }

    /// Builds under the first of `editions` and checks under the others, side by side.
    fn attempt(&mut self, text: &str, goal: Goal) -> Result<()> {
        fs::write(self.scratch.path().join("bundle.rs"), text)?;
        let last = self.editions[self.editions.len() - 1];
        let mut jobs = Vec::new();
        for (at, &edition) in self.editions.iter().enumerate() {
            // Clippy compiles too, so it can stand in for the last of the checks.
            if at == 0 || edition != last || !self.needs_clippy() {
                let goal = if at == 0 { goal } else { Goal::Check };
                jobs.push((edition, self.start(self.rustc_for(edition), edition, goal, &[])?));
            }
        }
        let lints = ["-Aclippy::all", "--force-warn", TOO_NEW];
        let start_clippy = || self.start(Path::new("clippy-driver"), last, Goal::Check, &lints);
        let clippy = self.needs_clippy().then(start_clippy);
        for (edition, job) in jobs {
            refuse_errors(edition, &diagnostics(job)?)?;
        }
        let Some(clippy) = clippy else { return Ok(()) };
        let Ok(said) = clippy.and_then(diagnostics) else {
            self.cargo.cancel.check()?;
            self.lacks_clippy = true;
            return self.attempt(text, Goal::Check);
        };
        refuse_errors(last, &said)?;
        let too_new = said.into_iter().filter(|said| said.is(TOO_NEW));
        let calls: Vec<_> = too_new.filter_map(|said| said.rendered).collect();
        let headline = format!("it uses what the judge's Rust {} lacks", self.judge.rustc);
        ensure!(calls.is_empty(), Refusal::new(headline).with(calls));
        Ok(())
    }

    /// The errors, and the warnings about dead code whatever the text allows.
    pub fn lint(&self, text: &str) -> Result<Vec<Diagnostic>> {
        fs::write(self.scratch.path().join("bundle.rs"), text)?;
        let rustc = if self.externs.is_empty() { &self.own } else { &self.rustc };
        let lints = ["--force-warn=dead_code"];
        diagnostics(self.start(&rustc.path, self.editions[0], Goal::Check, &lints)?)
    }

    fn rustc_for(&self, edition: Edition) -> &Path {
        if edition.since() <= self.rustc.version { &self.rustc.path } else { &self.own.path }
    }

    fn needs_clippy(&self) -> bool {
        self.rustc.version > self.judge.rustc && !self.lacks_clippy
    }

    fn start(
        &self,
        driver: &Path,
        edition: Edition,
        goal: Goal,
        lints: &[&str],
    ) -> Result<Subprocess> {
        let mut command = Command::new(driver);
        command.args(["bundle.rs", "--error-format=json", "-Awarnings", "-Cdebug-assertions=off"]);
        command.arg(format!("--edition={edition}")).args(&self.externs).args(lints);
        command.args(self.judge.cfg.iter().map(|name| format!("--cfg={name}")));
        match goal {
            Goal::Check => command.arg(format!("--emit=metadata={edition}.rmeta")),
            Goal::Executable => command.args(["-O", "-o", "bundle"]),
        };
        // A compiler that is stopped leaves its temporary files where they will be removed.
        command
            .current_dir(self.scratch.path())
            .env("TMPDIR", self.scratch.path())
            .env("CLIPPY_CONF_DIR", self.scratch.path());
        Subprocess::start(&mut command, self.cargo.cancel)
    }
}

fn diagnostics(job: Subprocess) -> Result<Vec<Diagnostic>> {
    let finished = job.finish()?;
    let said: Vec<Diagnostic> =
        finished.stderr.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    let explained = said.iter().any(|said| said.as_error().is_some());
    ensure!(finished.success || explained, "the compiler failed:\n{}", finished.stderr.trim());
    Ok(said)
}

fn refuse_errors(edition: Edition, said: &[Diagnostic]) -> Result<()> {
    let errors: Vec<_> = said.iter().filter_map(Diagnostic::as_error).collect();
    let mut headline = format!("it does not compile under edition {edition}");
    if edition == Edition::E2018 && errors.iter().any(|error| error.contains(".into_iter()")) {
        headline += "\nthere an array's `a.into_iter()` gives references; \
                     write `IntoIterator::into_iter(a)`";
    }
    ensure!(errors.is_empty(), Refusal::new(headline).with(errors));
    Ok(())
}
