//! Checkers and interactors, by testlib's convention: three paths in, an exit status out.

use super::crash::Panic;
use super::judgement::{Arbiter, Breakdown, Cause, Judgement};
use super::snippet::Snippet;
use crate::process::{End, Limits, Program, Runner, Scratch};
use crate::text::{finite_number, last_words};
use crate::units::Size;
use crate::workspace::Workspace;
use anyhow::Result;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::Path;
use std::time::Duration;

/// How the line with a score starts.
pub const SCORE: &str = "Score = ";
/// The status of testlib's `quitp`.
const POINTS: i32 = 7;
/// The status for an output that ends early.
const EARLY_END: i32 = 8;

/// INPUT, OUTPUT (an interactor's LOG) and ANSWER, as files with names.
pub struct NamedFiles(Scratch);

impl NamedFiles {
    pub fn new(workspace: &Workspace, input: &File, answer: Option<&[u8]>) -> Result<NamedFiles> {
        let folder = workspace.scratch()?;
        save(input, &folder.path().join("input"))?;
        fs::write(folder.path().join("output"), "")?;
        fs::write(folder.path().join("answer"), answer.unwrap_or_default())?;
        Ok(NamedFiles(folder))
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn set_output(&self, output: &File) -> io::Result<()> {
        save(output, &self.0.path().join("output"))
    }

    pub fn program(&self, command: &[OsString], solution: &Limits) -> Program {
        let paths = ["input", "output", "answer"].map(|name| self.0.path().join(name).into());
        Program::new([command, &paths].concat(), arbiter_limits(solution))
    }
}

pub fn arbiter_limits(solution: &Limits) -> Limits {
    Limits {
        time: (2 * solution.time).max(Duration::from_secs(5)),
        memory: solution.memory.max(Size::mb(2048)),
        stack: Size::mb(256),
        output: solution.output.max(Size::mb(256)),
    }
}

/// The end of what the last checker or interactor said.
pub fn remarks(runner: &Runner) -> Result<String> {
    Ok(Snippet::tail(&runner.files.remarks, 4 << 10)?.text())
}

/// What is worth showing of it: its panic, or its last lines.
pub fn last_remarks(said: &str) -> Vec<String> {
    let panic = Panic::find(said).map(|panic| panic.in_one_line());
    last_words(panic.as_deref().unwrap_or(said), 3)
}

/// Copies one of a runner's nameless files to a path.
pub fn save(mut file: &File, path: &Path) -> io::Result<()> {
    file.rewind()?;
    io::copy(&mut file, &mut File::create(path)?).map(drop)
}

/// What a checker or an interactor means by how it ended and what it said.
pub fn ruling(by: Arbiter, end: &End, said: &str, had_answer: bool) -> Judgement {
    let remarks = last_remarks(said);
    let rejected = || Cause::Rejected { by, remarks: remarks.clone(), had_answer };
    let failed = |how| Cause::ArbiterFailed { by, how, remarks: remarks.clone() };
    let is_partial = said.lines().any(|line| line.starts_with("partially correct"));
    let points = number_after("points ", said);
    let (cause, score) = match *end {
        End::Exited(status) if is_partial => {
            (rejected(), number_after("partially correct (", said).or(Some(status.into())))
        }
        End::Exited(0) => (Cause::Accepted, number_after(SCORE, said)),
        End::Exited(42 | 43) => (failed(Breakdown::KattisConvention), None),
        // It took our ANSWER for its folder of feedback.
        _ if said.contains("judgemessage.txt") => (failed(Breakdown::KattisConvention), None),
        End::Exited(1 | 2) if has_crashed(said) => (failed(Breakdown::Crashed), None),
        End::Exited(1 | 2 | EARLY_END) => (rejected(), None),
        End::Exited(POINTS) if points > Some(0.0) => (Cause::Accepted, points),
        End::Exited(POINTS) if points.is_some() => (rejected(), points),
        _ => (failed(Breakdown::Ended(end.clone())), None),
    };
    Judgement { score, ..cause.into() }
}

/// On the last line that starts with `label`.
pub fn number_after(label: &str, said: &str) -> Option<f64> {
    let rest = said.lines().rev().find_map(|line| line.trim().strip_prefix(label))?;
    finite_number(rest.split([' ', ')']).next()?)
}

/// Python also ends with 1 or 2 when it crashes, or cannot find or parse its script.
fn has_crashed(said: &str) -> bool {
    let starts = ["Traceback (most recent call last)", "  File \""];
    said.lines().any(|line| {
        starts.iter().any(|start| line.starts_with(start)) || line.contains(": can't open file '")
    })
}

#[test]
fn statuses_and_points() {
    use super::judgement::Verdict::*;
    for (status, said, verdict, score) in [
        (0, "ok 3 numbers", AC, None),
        (0, "reading\nScore = 1234\n", AC, Some(1234.0)),
        (1, "Score = 0", WA, None),
        (0, "partially correct", WA, Some(0.0)),
        (0, "partially correct (0) none", WA, Some(0.0)),
        (3, "partially correct (3) some", WA, Some(3.0)),
        (42, "partially correct (42) most", WA, Some(42.0)),
        (7, "points 12.5 fine", AC, Some(12.5)),
        (7, "points 0 nothing", WA, Some(0.0)),
        (7, "points nan", JE, None),
        (8, "unexpected eof", WA, None),
        (3, "FAIL the jury is wrong", JE, None),
        (42, "", JE, None),
        (1, "cannot open answer/judgemessage.txt", JE, None),
    ] {
        let ruled = ruling(Arbiter::Checker, &End::Exited(status), said, true);
        assert_eq!((ruled.verdict(), ruled.score), (verdict, score), "{status}: {said}");
    }
}
