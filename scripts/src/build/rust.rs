//! Builds the sources in Rust: runs cargo until what it calls built matches the sources.

use super::cargo::{Cargo, complaint};
use super::freshness::Artifact;
use super::last::LastBuild;
use super::messages::{self, Diagnostic, Message};
use super::profile::Profile;
use crate::process::Finished;
use crate::workspace::changes::FilesRead;
use crate::workspace::problem::Source;
use anyhow::{Result, bail};
use std::collections::HashMap;
use std::path::PathBuf;
use std::process::Command;
use std::time::SystemTime;

/// A second round settles it, unless a source is replaced just then.
const ROUNDS: usize = 5;

/// The runs of cargo for one profile.
pub struct RustBuild<'a> {
    pub cargo: Cargo<'a>,
    pub profile: &'a Profile,
}

/// What a build made of one source.
pub enum Made {
    Program {
        executable: PathBuf,
        warnings: Vec<Diagnostic>,
    },
    /// There are none if the compiler crashed.
    Errors(Vec<Diagnostic>),
}

impl RustBuild<'_> {
    /// One result for each source. Notes in `files_read` the user's files that they depend on.
    pub fn run(&self, sources: &[&Source], files_read: &mut FilesRead) -> Result<Vec<Made>> {
        let (messages, stderr) = self.fresh_messages(sources, files_read)?;
        let mut by_flag: HashMap<String, Vec<Message>> = HashMap::new();
        let mut errors_in_libraries = Vec::new();
        for message in messages {
            let spans = message.diagnostic.iter().flat_map(|diagnostic| &diagnostic.spans);
            files_read.note(spans.map(|span| self.cargo.root.join(&span.file_name)));
            match program_flag(&message) {
                Some(flag) => by_flag.entry(flag).or_default().push(message),
                None => errors_in_libraries.extend(message.diagnostic.filter(Diagnostic::is_error)),
            }
        }
        let made = sources.iter().map(|source| {
            let messages = by_flag.remove(&flag(source)).unwrap_or_default();
            // Executables come only from this build's messages: an old one survives an error.
            let executable = messages.iter().find_map(|message| message.executable.clone());
            let diagnostics = messages.into_iter().filter_map(|message| message.diagnostic);
            let (errors, warnings): (Vec<_>, Vec<_>) = diagnostics.partition(Diagnostic::is_error);
            if let Some(executable) = executable {
                return Ok(Made::Program { executable, warnings });
            }
            let errors = [&errors_in_libraries[..], &errors].concat();
            let crash = format!("({} \"{}\")", source.role.target_kind(), source.target);
            if errors.is_empty() && !stderr.contains(&crash) {
                bail!("cargo could not build {}:\n{}", source.path.display(), complaint(&stderr));
            }
            Ok(Made::Errors(errors))
        });
        made.collect()
    }

    /// Cargo's messages, and its stderr.
    fn fresh_messages(
        &self,
        sources: &[&Source],
        files_read: &mut FilesRead,
    ) -> Result<(Vec<Message>, String)> {
        let cargo = &self.cargo;
        let mut command = self.command(sources.iter().map(|source| flag(source)).collect())?;
        let last = LastBuild::of(cargo.root, &command);
        let started = SystemTime::now();
        if let Some(messages) = last.recall() {
            note_sources(&Artifact::all(&messages, cargo.root), started, files_read);
            return Ok((messages, String::new()));
        }
        let mut postdated = Vec::new();
        for _ in 0..ROUNDS {
            let started = SystemTime::now();
            let Finished { success, stdout, stderr } = cargo.run(&mut command)?;
            let messages: Vec<Message> = messages::parse(&stdout);
            // Cargo lists what each program is made of only after a build with no error.
            let compiled = messages.iter().filter(|message| message.executable.is_some());
            let compiled = Vec::from_iter(compiled.filter_map(program_flag));
            if !success && !compiled.is_empty() {
                cargo.run(&mut self.command(compiled)?)?;
            }
            let artifacts = Artifact::all(&messages, cargo.root);
            note_sources(&artifacts, started, files_read);
            let mut stale = Vec::new();
            for artifact in artifacts {
                if !artifact.is_current(started)? {
                    stale.push(artifact);
                }
            }
            postdated.clear();
            if stale.is_empty() {
                if success {
                    last.keep(&stdout, &messages)?;
                }
                return Ok((messages, stderr));
            }
            for artifact in stale {
                postdated.push(artifact.outdate()?);
            }
        }
        bail!("cargo keeps a program that was built from other sources; run `cargo clean`")
    }

    fn command(&self, flags: Vec<String>) -> Result<Command> {
        let mut command = self.profile.build_command(&self.cargo)?;
        command.arg("--keep-going").args(flags);
        Ok(command)
    }
}

/// What asks cargo for a source, such as `--bin=tiles`.
fn flag(source: &Source) -> String {
    format!("--{}={}", source.role.target_kind(), source.target)
}

/// The same for the target of a message, unless that is a library or a build script.
fn program_flag(Message { target, .. }: &Message) -> Option<String> {
    let kind = target.kind.concat();
    (kind == "bin" || kind == "example").then(|| format!("--{kind}={}", target.name))
}

fn note_sources(artifacts: &[Artifact], build_started: SystemTime, files_read: &mut FilesRead) {
    for artifact in artifacts {
        files_read.note(artifact.sources.iter().cloned());
        files_read.doubt(artifact.changed_since(build_started).cloned());
    }
}
