//! The keeper's one place to wait.

use crate::process::cancel::{Cancelled, TICK, interrupt};
use crate::process::sys::{self, Ready};
use anyhow::Result;
use std::io::{self, Read};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

/// Wakes the keeper when a child ends, and once a tick.
pub struct Clock {
    endings: UnixStream,
    last_tick: Instant,
}

impl Clock {
    pub fn new() -> io::Result<Clock> {
        let (endings, signals) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, signals)?;
        Ok(Clock { endings, last_tick: Instant::now() })
    }

    /// The time between two jobs is nobody's sleep.
    pub fn restart(&mut self) {
        self.last_tick = Instant::now();
    }

    /// Also wakes for `pipes`. Gives the time since the last tick, if another is due.
    pub fn wait(&mut self, mut pipes: Vec<Ready>) -> Result<Option<Duration>> {
        pipes.splice(..0, [Ready::Read(0), Ready::Read(self.endings.as_raw_fd())]);
        let ready = sys::poll(&pipes, TICK);
        let (is_stdin_closed, has_a_child_ended) = (ready[0], ready[1]);
        if is_stdin_closed || interrupt().is_some() {
            return Err(Cancelled.into());
        }
        if has_a_child_ended {
            let _ = self.endings.read(&mut [0; 64])?;
        }
        let elapsed = self.last_tick.elapsed();
        if elapsed < TICK {
            return Ok(None);
        }
        self.last_tick += elapsed;
        // A long gap means that we were starved, not that the child slept through it.
        Ok(Some(elapsed.min(4 * TICK)))
    }
}
