//! One run for a person to look at: set up as on the judge, but with no limit except the stack.

use super::crash::Panic;
use crate::process::{Cancel, read_stdin, run_attached};
use crate::workspace::Workspace;
use crate::workspace::cases::Case;
use crate::workspace::settings::Settings;
use anyhow::Result;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

const STDIN: &str = ".stdin";
const STDOUT: &str = ".stdout";
const STDERR: &str = ".stderr";

pub struct Ran {
    /// As a shell would give it.
    pub status: u8,
    /// What was held back, or written to the solution's output file.
    pub output: Option<Vec<u8>>,
    pub stderr: Vec<u8>,
}

impl Ran {
    /// A thread can panic without ending the program.
    pub fn has_succeeded(&self) -> bool {
        self.status == 0 && Panic::find(&String::from_utf8_lossy(&self.stderr)).is_none()
    }
}

/// Without a `case`, it reads the tool's own stdin. With `holds_output`, its stdout and stderr are
/// held back, and do not go straight to the tool's own.
pub fn run(
    workspace: &Workspace,
    executable: &Path,
    settings: &Settings,
    case: Option<&Case>,
    holds_output: bool,
    cancel: &Cancel,
) -> Result<Ran> {
    let judge = settings.judge(&workspace.judges);
    let scratch = workspace.scratch()?;
    let (folder, files) = (scratch.path(), &settings.files);
    let output = folder.join(files.output.as_deref().unwrap_or(STDOUT));
    let mut command = Command::new(executable);
    command.envs(&judge.variables);
    command.current_dir(if files.are_used() { folder } else { &workspace.root });
    let input = match case {
        Some(case) => Some(settings.comparison(judge).as_judged(case.read_input(&workspace.root)?)),
        None if files.input.is_some() => Some(read_stdin(cancel)?),
        None => None,
    };
    if let Some(input) = input {
        let path = folder.join(files.input.as_deref().unwrap_or(STDIN));
        fs::write(&path, input)?;
        let stdin = if files.input.is_some() { Stdio::null() } else { File::open(path)?.into() };
        command.stdin(stdin);
    }
    if holds_output {
        command.stderr(File::create(folder.join(STDERR))?);
    }
    if holds_output && files.output.is_none() {
        command.stdout(File::create(&output)?);
    }
    let status = run_attached(&mut command, settings.limits(judge).stack, cancel)?;
    let stderr = if holds_output { fs::read(folder.join(STDERR))? } else { Vec::new() };
    Ok(Ran { status, output: fs::read(output).ok(), stderr })
}
