//! Checkers and interactors, by testlib's convention: three paths in, an exit status out.

use super::evidence::Snippet;
use super::{Judgement, Verdict};
use crate::process::{End, Limits, Outcome, Program, Runner, describe_signal};
use crate::text::last_words;
use crate::units::Size;
use crate::workspace::Workspace;
use anyhow::Result;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Seek};
use std::time::Duration;
use tempfile::TempDir;

/// INPUT, OUTPUT (an interactor's LOG) and ANSWER, as files with names.
pub struct Papers(TempDir);

impl Papers {
    pub fn new(workspace: &Workspace, input: &File, answer: Option<&[u8]>) -> Result<Papers> {
        let papers = Papers(workspace.scratch()?);
        papers.copy("input", input)?;
        fs::write(papers.0.path().join("output"), "")?;
        fs::write(papers.0.path().join("answer"), answer.unwrap_or_default())?;
        Ok(papers)
    }

    pub fn copy(&self, name: &str, mut file: &File) -> Result<()> {
        file.rewind()?;
        io::copy(&mut file, &mut File::create(self.0.path().join(name))?)?;
        Ok(())
    }

    pub fn program(&self, command: &[OsString], solution: &Limits) -> Program {
        let paths = ["input", "output", "answer"].map(|name| self.0.path().join(name).into());
        let limits = Limits {
            time: (2 * solution.time).max(Duration::from_secs(5)),
            memory: solution.memory.max(Size::mb(2048)),
            stack: Size::mb(256),
            output: solution.output.max(Size::mb(256)),
        };
        Program { command: [command, &paths].concat(), limits, backtrace: false }
    }
}

/// Reads the verdict of the checker or interactor that `runner` has just run.
pub fn ruling(role: &str, outcome: &Outcome, runner: &Runner) -> Result<Judgement> {
    let remarks = Snippet::tail(&runner.files.remarks, 2000)?;
    let remarks = String::from_utf8_lossy(&remarks.bytes);
    let last = last_words(&remarks, 3);
    let said = if last.is_empty() { String::new() } else { format!(": {}", last.join("; ")) };
    let failure = match &outcome.end {
        End::Exited(0) => return Ok(Judgement::new(Verdict::AC, "")),
        // Python also ends with 1 or 2 when it crashes, or cannot find or parse its script.
        End::Exited(1 | 2) if has_crashed(&remarks) => "crashed".into(),
        End::Exited(1 | 2) => {
            return Ok(Judgement::new(Verdict::WA, format!("the {role} rejects it{said}")));
        }
        End::Exited(status) => format!("failed with status {status}"),
        End::Signalled(signal) => format!("was killed by {}", describe_signal(*signal)),
        End::OutOfTime | End::Asleep | End::Dismissed => "did not finish in time".into(),
        End::OutOfMemory { .. } => "used too much memory".into(),
        End::TooMuchOutput => "printed too much".into(),
        End::NotStarted(why) => format!("cannot start: {why}"),
    };
    Ok(Judgement::new(Verdict::JE, format!("the {role} {failure}{said}")))
}

fn has_crashed(remarks: &str) -> bool {
    let starts = ["Traceback (most recent call last)", "  File \""];
    remarks.lines().any(|line| {
        starts.iter().any(|start| line.starts_with(start)) || line.contains(": can't open file '")
    })
}
