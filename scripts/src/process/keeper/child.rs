//! One child of the keeper, held to its limits.

use super::clock::Clock;
use crate::process::sys::{self, Pid, Ready};
use crate::process::{End, Limits, Outcome, Program};
use crate::units::Size;
use anyhow::{Context, Result};
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Duration;

/// How much longer than its time limit a program may spend asleep.
const SLEEP_GRACE: Duration = Duration::from_secs(1);

/// A program is stopped only this far past its memory limit, so that one whose stack is as large
/// as that limit always gets to report its overflow.
const MEMORY_GRACE: Size = Size::mb(8);

pub struct Child {
    pid: Pid,
    limits: Limits,
    asleep: Duration,
    /// Why we killed it, if we did.
    stopped: Option<End>,
    pub outcome: Option<Outcome>,
}

impl Child {
    pub fn start(program: &Program, stdio: [Stdio; 3]) -> Child {
        let spawned = spawn(program, stdio);
        let outcome = spawned.as_ref().err().map(|error| {
            Outcome::unstarted(End::NotStarted(format!("{:?}: {error}", program.command[0])))
        });
        let pid = spawned.unwrap_or(0);
        Child { pid, limits: program.limits, asleep: Duration::ZERO, stopped: None, outcome }
    }

    /// Holds it to its limits until it ends.
    pub fn supervise(mut self, clock: &mut Clock) -> Result<Outcome> {
        while self.is_running()? {
            self.supervise_briefly(clock, Vec::new())?;
        }
        self.outcome.clone().context("a program ended without an outcome")
    }

    /// For a tick, or until it ends or one of `pipes` is ready.
    pub fn supervise_briefly(&mut self, clock: &mut Clock, pipes: Vec<Ready>) -> Result<()> {
        if let Some(elapsed) = clock.wait(pipes)?
            && !self.inspect()
        {
            self.slept(elapsed);
        }
        Ok(())
    }

    /// Collects the outcome, if the program has ended.
    pub fn is_running(&mut self) -> io::Result<bool> {
        if self.outcome.is_none()
            && let Some(mut outcome) = sys::reap(self.pid, sys::Wait::No)?
        {
            sys::kill_group(self.pid);
            outcome.end = self.stopped.take().unwrap_or(outcome.end);
            self.outcome = Some(outcome);
        }
        Ok(self.outcome.is_none())
    }

    /// Stops the program if it is over a limit, and says whether it has work to do.
    pub fn inspect(&mut self) -> bool {
        if self.outcome.is_some() {
            return false;
        }
        let snapshot = sys::snapshot(self.pid);
        if snapshot.usage.memory.0 > self.limits.memory.0 + MEMORY_GRACE.0 {
            let stack = sys::stack_in_use(self.pid).unwrap_or_default();
            self.stop(End::OutOfMemory { mostly_stack: stack.0 > snapshot.usage.memory.0 / 2 });
        } else if snapshot.usage.time > self.limits.time {
            self.stop(End::OutOfTime);
        }
        snapshot.runnable
    }

    /// Only sleep counts towards the backstop, so waiting for a busy core changes no verdict.
    pub fn slept(&mut self, time: Duration) {
        self.asleep += time;
        if self.asleep > self.limits.time + SLEEP_GRACE {
            self.stop(End::Asleep);
        }
    }

    pub fn stop(&mut self, why: End) {
        if self.outcome.is_none() {
            self.stopped.get_or_insert(why);
            sys::kill(self.pid);
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if self.outcome.is_none() {
            sys::kill(self.pid);
            let _ = sys::reap(self.pid, sys::Wait::ForItsEnd);
        }
    }
}

fn spawn(program: &Program, [stdin, stdout, stderr]: [Stdio; 3]) -> io::Result<Pid> {
    let mut command = Command::new(&program.command[0]);
    command.envs(program.variables.iter().cloned());
    if let Some(folder) = &program.folder {
        command.current_dir(folder);
    }
    sys::end_with_parent(&mut command);
    sys::confine(&mut command, program.limits);
    command.args(&program.command[1..]).stdin(stdin).stdout(stdout).stderr(stderr);
    Ok(command.process_group(0).spawn()?.id() as Pid)
}
