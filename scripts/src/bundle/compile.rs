//! Compiles a bundle as its judge would: a bare rustc, that edition, and only that judge's crates.

use super::packages::{Metadata, Package};
use super::toolchain::Rustc;
use crate::process::Helper;
use crate::workspace::cargo::{Cargo, Diagnostic};
use crate::workspace::judges::{Edition, Judge, Version};
use anyhow::{Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

/// Cargo passes `--check-cfg`, so it cannot build crates with a rustc before this.
const OLDEST_FOR_CARGO: Version = Version(80);
const TOO_NEW: &str = "clippy::incompatible_msrv";

pub struct Compiler<'a> {
    cargo: &'a Cargo<'a>,
    judge: &'a Judge,
    scratch: TempDir,
    /// The judge's own version if it is installed, or else the workspace's.
    pub rustc: Rustc,
    own: Rustc,
    pub editions: &'a [Edition],
    externs: Vec<String>,
    /// Clippy, which finds calls that the judge's standard library lacks, is needed but missing.
    pub lacks_clippy: bool,
}

pub struct Rejection {
    pub headline: String,
    pub errors: Vec<String>,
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
        let scratch = cargo.workspace.scratch()?;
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

    /// Settles on the first of the judge's editions that the text suits. With `link`, it also
    /// leaves an executable.
    pub fn compile(&mut self, text: &str, link: bool) -> Result<Option<Rejection>> {
        let mut rejection = None;
        for editions in self.judge.edition_choices() {
            self.editions = editions;
            rejection = self.attempt(text, link)?;
            if rejection.is_none() {
                break;
            }
        }
        Ok(rejection)
    }

    /// Builds under the first of `editions` and checks under the others, side by side.
    fn attempt(&mut self, text: &str, link: bool) -> Result<Option<Rejection>> {
        fs::write(self.scratch.path().join("bundle.rs"), text)?;
        let editions = self.editions;
        let mut jobs = Vec::new();
        for (at, &edition) in editions.iter().enumerate() {
            let rustc = if edition.since() <= self.rustc.version { &self.rustc } else { &self.own };
            let output = if link && at == 0 {
                vec!["-O".into(), "-o".into(), "bundle".into()]
            } else {
                check_only(edition)
            };
            // Clippy compiles too, so it can stand in for the last of the checks.
            if at == 0 || at + 1 < editions.len() || !self.needs_clippy() {
                jobs.push((edition, self.start(&rustc.path, edition, &output)?));
            }
        }
        let last = editions[editions.len() - 1];
        let lint =
            [check_only(last), ["-Aclippy::all", "--force-warn", TOO_NEW].map(String::from).into()]
                .concat();
        let clippy =
            self.needs_clippy().then(|| self.start(Path::new("clippy-driver"), last, &lint));
        for (edition, job) in jobs {
            if let Some(rejection) = rejection(edition, &diagnostics(job)?) {
                return Ok(Some(rejection));
            }
        }
        let Some(said) = clippy.map(|job| job.and_then(diagnostics)) else { return Ok(None) };
        let Ok(said) = said else {
            self.cargo.cancel.check()?;
            self.lacks_clippy = true;
            return self.attempt(text, false);
        };
        let errors: Vec<_> = said
            .iter()
            .filter(|said| said.is(TOO_NEW))
            .filter_map(|said| said.rendered.clone())
            .collect();
        let headline = format!("it uses what the judge's Rust {} lacks", self.judge.rustc);
        Ok(rejection(last, &said)
            .or((!errors.is_empty()).then_some(Rejection { headline, errors })))
    }

    /// The errors, and the warnings about dead code whatever the text allows.
    pub fn lint(&self, text: &str) -> Result<Vec<Diagnostic>> {
        fs::write(self.scratch.path().join("bundle.rs"), text)?;
        let edition = self.editions[0];
        let rustc = if self.externs.is_empty() { &self.own } else { &self.rustc };
        diagnostics(self.start(
            &rustc.path,
            edition,
            &[check_only(edition), vec!["--force-warn=dead_code".into()]].concat(),
        )?)
    }

    fn needs_clippy(&self) -> bool {
        self.rustc.version > self.judge.rustc && !self.lacks_clippy
    }

    fn start(&self, compiler: &Path, edition: Edition, arguments: &[String]) -> Result<Helper> {
        let mut command = Command::new(compiler);
        command
            .args(["bundle.rs", "--error-format=json", "-Awarnings", "-Cdebug-assertions=off"])
            .arg(format!("--edition={edition}"));
        command
            .args(self.judge.cfg.iter().map(|name| format!("--cfg={name}")))
            .args(&self.externs)
            .args(arguments);
        // A compiler that is stopped leaves its temporary files where they will be removed.
        command
            .current_dir(self.scratch.path())
            .env("TMPDIR", self.scratch.path())
            .env("CLIPPY_CONF_DIR", self.scratch.path());
        Helper::start(&mut command, self.cargo.cancel)
    }
}

fn check_only(edition: Edition) -> Vec<String> {
    vec![format!("--emit=metadata={edition}.rmeta")]
}

fn diagnostics(job: Helper) -> Result<Vec<Diagnostic>> {
    let finished = job.finish()?;
    let said: Vec<Diagnostic> =
        finished.stderr.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    let explained = said.iter().any(|said| said.as_error().is_some());
    ensure!(finished.success || explained, "the compiler failed:\n{}", finished.stderr.trim());
    Ok(said)
}

fn rejection(edition: Edition, said: &[Diagnostic]) -> Option<Rejection> {
    let errors: Vec<_> = said.iter().filter_map(Diagnostic::as_error).collect();
    (!errors.is_empty()).then(|| Rejection {
        headline: format!("it does not compile under edition {edition}"),
        errors,
    })
}
