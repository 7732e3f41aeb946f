//! One run for a person to look at: set up as on the judge, but with no limit except the stack.

use super::crash::Panic;
use crate::process::{Cancel, read_stdin, run_attached};
use crate::workspace::Workspace;
use crate::workspace::cases::Case;
use crate::workspace::judges::Judge;
use crate::workspace::settings::{DataFiles, Settings};
use anyhow::Result;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

const STDIN: &str = ".stdin";
const STDOUT: &str = ".stdout";
const STDERR: &str = ".stderr";

pub struct Unjudged<'a> {
    pub workspace: &'a Workspace,
    pub executable: &'a Path,
    pub settings: &'a Settings,
    pub judge: &'a Judge,
    /// Without one, it reads the tool's own stdin.
    pub case: Option<&'a Case>,
    /// Stdout and stderr are held back, and do not go straight to the tool's own.
    pub holds_output: bool,
}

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

impl Unjudged<'_> {
    pub fn run(&self, cancel: &Cancel) -> Result<Ran> {
        let scratch = self.workspace.scratch()?;
        let (folder, files) = (scratch.path(), &self.settings.files);
        let output = folder.join(files.output.as_deref().unwrap_or(STDOUT));
        let mut command = Command::new(self.executable);
        command.envs(&self.judge.variables);
        let uses_files = *files != DataFiles::default();
        command.current_dir(if uses_files { folder } else { &self.workspace.root });
        if let Some(input) = self.input(cancel)? {
            let path = folder.join(files.input.as_deref().unwrap_or(STDIN));
            fs::write(&path, input)?;
            let stdin =
                if files.input.is_some() { Stdio::null() } else { File::open(path)?.into() };
            command.stdin(stdin);
        }
        if self.holds_output {
            command.stderr(File::create(folder.join(STDERR))?);
        }
        if self.holds_output && files.output.is_none() {
            command.stdout(File::create(&output)?);
        }
        let status = run_attached(&mut command, self.settings.limits(self.judge).stack, cancel)?;
        let stderr = if self.holds_output { fs::read(folder.join(STDERR))? } else { Vec::new() };
        Ok(Ran { status, output: fs::read(output).ok(), stderr })
    }

    /// None if it can have the tool's own stdin.
    fn input(&self, cancel: &Cancel) -> Result<Option<Vec<u8>>> {
        let comparison = self.settings.comparison(self.judge);
        Ok(match self.case {
            Some(case) => Some(comparison.as_judged(case.read_input(&self.workspace.root)?)),
            None if self.settings.files.input.is_some() => Some(read_stdin(cancel)?),
            None => None,
        })
    }
}
