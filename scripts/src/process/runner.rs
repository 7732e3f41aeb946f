//! The tool's end of a keeper. Each thread that judges has one.

use super::cancel::{Cancel, TICK};
use super::keeper::{Files, Job, ROLE};
use super::sys::{self, Ready};
use super::threads::deep_thread;
use super::{Dialogue, Outcome, Program};
use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::num::NonZero;
use std::os::fd::AsRawFd;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;

pub struct Runner {
    keeper: Child,
    replies: BufReader<ChildStdout>,
    cancel: Cancel,
    /// As the last run left them.
    pub files: Files,
}

impl Runner {
    /// Programs will run in `folder`.
    pub fn new(folder: &Path, cancel: &Cancel) -> Result<Runner> {
        sys::check_platform()?;
        let file = sys::anonymous_file;
        let files = Files { input: file()?, output: file()?, errors: file()?, remarks: file()? };
        let shared = [&files.input, &files.output, &files.errors, &files.remarks];
        let mut command = Command::new(sys::own_binary()?);
        sys::bequeath(command.arg(ROLE), shared.map(AsRawFd::as_raw_fd));
        // Cargo's library path would make the loader search it at every start of a solution.
        command.current_dir(folder).env_remove("RUST_BACKTRACE").process_group(0);
        if std::env::var_os("CARGO_MANIFEST_DIR").is_some() {
            command.env_remove("LD_LIBRARY_PATH");
        }
        let keeper = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut keeper = keeper.context("cannot start a process to run the cases")?;
        let replies = BufReader::new(keeper.stdout.take().context("no pipe from the keeper")?);
        Ok(Runner { keeper, replies, cancel: cancel.clone(), files })
    }

    /// Sets the stdin of the solutions to come.
    pub fn set_input(&mut self, input: &[u8]) -> Result<()> {
        self.files.input.write_all_at(input, 0)?;
        Ok(self.files.input.set_len(input.len() as u64)?)
    }

    /// Fills `files.output` and `files.errors`.
    pub fn solve(&mut self, solution: Program) -> Result<Outcome> {
        self.ask(&Job::Solve(solution))
    }

    /// Fills `files.remarks`.
    pub fn check(&mut self, checker: Program) -> Result<Outcome> {
        self.ask(&Job::Check(checker))
    }

    /// Fills `files.errors` and `files.remarks`.
    pub fn interact(&mut self, solution: Program, interactor: Program) -> Result<Dialogue> {
        self.ask(&Job::Interact { solution, interactor })
    }

    /// The tester reads `files.input`, and fills `files.output` and `files.remarks`.
    pub fn behind_tester(&mut self, solution: Program, tester: Program) -> Result<Dialogue> {
        self.ask(&Job::BehindTester { solution, tester })
    }

    /// How many writes its programs have made so far, and it itself; 0 if that is not known.
    pub fn writes(&self) -> u64 {
        sys::writes(self.keeper.id() as sys::Pid).unwrap_or(0)
    }

    fn ask<T: DeserializeOwned>(&mut self, job: &Job) -> Result<T> {
        self.cancel.check()?;
        let lost = "the process that runs the cases was killed";
        let mut line = serde_json::to_string(job)? + "\n";
        self.keeper.stdin.as_ref().context(lost)?.write_all(line.as_bytes()).context(lost)?;
        while !sys::poll(&[Ready::Read(self.replies.get_ref().as_raw_fd())], 2 * TICK)[0] {
            self.cancel.check()?;
        }
        line.clear();
        self.replies.read_line(&mut line)?;
        serde_json::from_str(&line).ok().context(lost)
    }
}

impl Drop for Runner {
    /// `wait` closes the keeper's stdin first, and that tells it to clean up and end.
    fn drop(&mut self) {
        let _ = self.keeper.wait();
    }
}

/// Does `work` for each of `0..count` on `jobs` runners at once. `collect` is given a function
/// that returns the results one by one, in order.
pub fn run_in_order<T: Send, R>(
    folder: &Path,
    cancel: &Cancel,
    jobs: NonZero<usize>,
    count: usize,
    work: impl Fn(&mut Runner, usize) -> Result<T> + Sync,
    collect: impl FnOnce(&mut dyn FnMut() -> Result<T>) -> Result<R>,
) -> Result<R> {
    let issued = AtomicUsize::new(0);
    let work_through = |results: &mpsc::Sender<_>| -> Result<()> {
        let mut runner = Runner::new(folder, cancel)?;
        loop {
            let index = issued.fetch_add(1, Relaxed);
            if index >= count || results.send(Ok((index, work(&mut runner, index)?))).is_err() {
                return Ok(());
            }
        }
    };
    std::thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in vec![sender; jobs.get().min(count)] {
            let worker = move || work_through(&sender).or_else(|error| sender.send(Err(error)));
            deep_thread().spawn_scoped(scope, worker)?;
        }
        let mut early = HashMap::new();
        let mut due = 0;
        collect(&mut || loop {
            if let Some(result) = early.remove(&due) {
                due += 1;
                return Ok(result);
            }
            let (index, result) = results.recv()??;
            early.insert(index, result);
        })
    })
}
