//! The keeper: a process that runs one job at a time for a [`Runner`](super::Runner).
//!
//! Jobs come on stdin and outcomes go to stdout, as one line of JSON each. When stdin closes, for
//! whatever reason, it kills what is running and ends.

mod child;
mod clock;
mod dialogue;
pub mod tester;

use super::{Program, sys};
use anyhow::{Context, Result};
use child::Child;
use clock::Clock;
use dialogue::Partner;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::process::Stdio;

/// The first argument that makes this binary a keeper.
pub const ROLE: &str = "--keeper";

#[derive(Serialize, Deserialize)]
pub(super) enum Job {
    Solve(Program),
    Check(Program),
    Interact { solution: Program, interactor: Program },
    BehindTester { solution: Program, tester: Program },
}

/// The nameless files that a runner shares with its keeper.
pub struct Files {
    pub input: File,
    pub output: File,
    pub errors: File,
    /// What a checker or an interactor has to say.
    pub remarks: File,
}

pub fn serve(descriptors: impl Iterator<Item = OsString>) -> Result<()> {
    let mut files = descriptors.filter_map(|fd| sys::inherit(fd.to_str()?.parse().ok()?).ok());
    let mut next = || files.next().context("a keeper is started only by the judge");
    let files = Files { input: next()?, output: next()?, errors: next()?, remarks: next()? };
    super::catch_interrupts()?;
    sys::adopt_orphans();

    let mut clock = Clock::new()?;
    for line in io::stdin().lines() {
        clock.restart();
        let reply = work(serde_json::from_str(&line?)?, &files, &mut clock);
        sys::kill_orphans();
        io::stdout().write_all((reply? + "\n").as_bytes())?;
    }
    Ok(())
}

fn work(job: Job, files: &Files, clock: &mut Clock) -> Result<String> {
    let input = || (&files.input).rewind().and_then(|()| files.input.try_clone()).map(Stdio::from);
    Ok(match job {
        Job::Solve(program) => {
            let stdin = if program.reads_stdin { input()? } else { Stdio::null() };
            let stdio = [stdin, emptied(&files.output)?, emptied(&files.errors)?];
            serde_json::to_string(&Child::start(&program, stdio).supervise(clock)?)?
        }
        Job::Check(program) => {
            let stdio = [Stdio::null(), emptied(&files.remarks)?, emptied(&files.remarks)?];
            serde_json::to_string(&Child::start(&program, stdio).supervise(clock)?)?
        }
        Job::Interact { solution, interactor } => {
            let errors = emptied(&files.errors)?;
            let partner = Partner::interactor(&interactor, emptied(&files.remarks)?)?;
            serde_json::to_string(&dialogue::conduct(&solution, errors, partner, clock)?)?
        }
        Job::BehindTester { solution, tester } => {
            let errors = emptied(&files.errors)?;
            let stdio = [input()?, emptied(&files.output)?, emptied(&files.remarks)?];
            serde_json::to_string(&tester::conduct(&solution, errors, tester, stdio, clock)?)?
        }
    })
}

fn emptied(mut file: &File) -> io::Result<Stdio> {
    file.set_len(0)?;
    file.rewind()?;
    Ok(file.try_clone()?.into())
}
