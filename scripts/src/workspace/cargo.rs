//! Builds with cargo, and reads what it and rustc report.

use super::Workspace;
use super::problem::Source;
use crate::process::{Cancel, Finished, Helper};
use anyhow::{Result, bail};
use serde::Deserialize;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::process::Command;

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// Optimised, with overflow checks.
    Dev,
    Release,
}

/// An executable, or the compiler's errors.
pub type Built = Result<PathBuf, Vec<String>>;

pub struct Cargo<'a> {
    pub workspace: &'a Workspace,
    pub cancel: &'a Cancel,
    /// Told what cargo is doing, while it takes its time.
    pub progress: &'a (dyn Fn(&str) + Sync),
}

#[derive(Deserialize)]
pub struct Message {
    pub package_id: String,
    pub target: Target,
    #[serde(default)]
    pub filenames: Vec<PathBuf>,
    executable: Option<PathBuf>,
    message: Option<Diagnostic>,
}

#[derive(Deserialize)]
pub struct Target {
    pub name: String,
    pub kind: Vec<String>,
    pub src_path: PathBuf,
    pub edition: String,
}

#[derive(Deserialize)]
pub struct Diagnostic {
    pub level: String,
    pub message: String,
    pub code: Option<Code>,
    pub spans: Vec<Span>,
    pub rendered: Option<String>,
}

#[derive(Deserialize)]
pub struct Code {
    pub code: String,
}

#[derive(Deserialize)]
pub struct Span {
    pub byte_start: usize,
    pub is_primary: bool,
}

impl Diagnostic {
    pub fn as_error(&self) -> Option<String> {
        let real = self.level == "error" && !self.message.starts_with("aborting due to");
        self.rendered.clone().filter(|_| real)
    }

    pub fn is(&self, lint: &str) -> bool {
        self.code.as_ref().is_some_and(|code| code.code == lint)
    }
}

impl Cargo<'_> {
    pub fn command(&self) -> Command {
        let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        command.current_dir(&self.workspace.root).env("CARGO_TERM_COLOR", "never");
        command
    }

    pub fn run(&self, command: &mut Command) -> Result<Finished> {
        let finished = Helper::start(command, self.cancel)?.finish_with(|cargo| {
            let said = cargo.stderr(200).unwrap_or_default();
            let doing = |line: &&str| {
                ["Compiling", "Download", "Blocking", "Updating"]
                    .iter()
                    .any(|word| line.starts_with(word))
            };
            if let Some(line) = said.lines().map(str::trim).rfind(doing) {
                (self.progress)(line.split(" (").next().unwrap_or(line));
            }
        });
        (self.progress)("");
        finished
    }

    /// Executables come only from this build's messages: an old one survives a compile error.
    pub fn build(&self, sources: &[&Source], profile: Profile) -> Result<HashMap<Source, Built>> {
        let sources: HashSet<&Source> = sources.iter().copied().collect();
        let mut built = HashMap::new();
        if sources.is_empty() {
            return Ok(built);
        }
        let mut command = self.command();
        command.args(["build", "--keep-going", "--message-format=json"]);
        command.args((profile == Profile::Release).then_some("--release"));
        command.args(
            sources.iter().map(|source| format!("--{}={}", source.kind.word(), source.target)),
        );

        let finished = self.run(&mut command)?;
        let (mut own, mut in_libraries) = (HashMap::<_, Vec<Message>>::new(), Vec::new());
        for message in messages(&finished.stdout) {
            match message.target.kind.first().cloned() {
                Some(kind) if kind == "bin" || kind == "example" => {
                    own.entry((kind, message.target.name.clone())).or_default().push(message);
                }
                _ => in_libraries.extend(message.message.and_then(|said| said.as_error())),
            }
        }
        for source in sources {
            let said =
                own.remove(&(source.kind.word().into(), source.target.clone())).unwrap_or_default();
            let errors = said.iter().filter_map(|message| message.message.as_ref()?.as_error());
            let errors: Vec<_> = in_libraries.iter().cloned().chain(errors).collect();
            let executable = said.into_iter().find_map(|message| message.executable);
            if executable.is_none() && errors.is_empty() {
                bail!("cargo could not build {}:\n{}", source.path.display(), complaint(&finished));
            }
            built.insert(source.clone(), executable.ok_or(errors));
        }
        Ok(built)
    }
}

pub fn messages(stdout: &str) -> impl Iterator<Item = Message> {
    stdout.lines().filter_map(|line| serde_json::from_str(line).ok())
}

/// Cargo's stderr from its first error on.
pub fn complaint(cargo: &Finished) -> &str {
    cargo.stderr[cargo.stderr.find("error").unwrap_or(0)..].trim_end()
}
