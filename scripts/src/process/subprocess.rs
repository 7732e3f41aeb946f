//! A program that works for the tool (cargo, rustc, a generator). It can be cancelled, and it
//! ends, with its process group, when dropped. It must not outlive the thread that started it.

use super::Usage;
use super::cancel::{Cancel, TICK};
use super::sys::{self, Pid, Ready};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};

pub struct Subprocess {
    child: Child,
    stdout: ChildStdout,
    stderr: File,
    cancel: Cancel,
    ended: bool,
}

pub struct Finished {
    pub success: bool,
    pub stdout: String,
    pub stderr: String,
}

impl Subprocess {
    pub fn start(command: &mut Command, cancel: &Cancel) -> Result<Subprocess> {
        let stderr = sys::anonymous_file()?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr.try_clone()?);
        sys::end_with_parent(command);
        let child = command.process_group(0).spawn();
        let mut child = child.with_context(|| format!("cannot run {:?}", command.get_program()))?;
        let stdout = child.stdout.take().context("no pipe from a subprocess")?;
        Ok(Subprocess { child, stdout, stderr, cancel: cancel.clone(), ended: false })
    }

    /// One that has ended is found out by the next read.
    pub fn send(&mut self, request: &str) {
        let _ = self.child.stdin.as_ref().map(|mut stdin| stdin.write_all(request.as_bytes()));
    }

    /// Appends what is printed within a tick, if anything. False at the end of the output.
    pub fn read(&mut self, printed: &mut Vec<u8>) -> Result<bool> {
        self.cancel.check()?;
        if !sys::poll(&[Ready::Read(self.stdout.as_raw_fd())], 2 * TICK)[0] {
            return Ok(true);
        }
        let mut buffer = [0; 16 << 10];
        let length = self.stdout.read(&mut buffer)?;
        printed.extend(&buffer[..length]);
        Ok(length > 0)
    }

    pub fn usage(&self) -> Usage {
        sys::snapshot(self.child.id() as Pid).usage
    }

    /// The end of what it has written to stderr.
    pub fn stderr(&self, most: u64) -> Result<String> {
        let length = self.stderr.metadata()?.len();
        let mut bytes = vec![0; length.min(most) as usize];
        self.stderr.read_exact_at(&mut bytes, length.saturating_sub(most))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    pub fn wait(&mut self) -> Result<ExitStatus> {
        self.ended = true;
        Ok(self.child.wait()?)
    }

    /// Reads to the end, calling `waiting` now and then.
    pub fn finish_with(mut self, mut waiting: impl FnMut(&Subprocess)) -> Result<Finished> {
        let mut stdout = Vec::new();
        while self.read(&mut stdout)? {
            waiting(&self);
        }
        let success = self.wait()?.success();
        let stdout = String::from_utf8_lossy(&stdout).into_owned();
        Ok(Finished { success, stdout, stderr: self.stderr(u64::MAX)? })
    }

    pub fn finish(self) -> Result<Finished> {
        self.finish_with(|_| {})
    }
}

impl Drop for Subprocess {
    fn drop(&mut self) {
        if self.ended {
            sys::kill_group(self.child.id() as Pid);
        } else {
            sys::kill(self.child.id() as Pid);
            let _ = self.child.wait();
        }
    }
}
