//! One program under limits, and what came of it. The only home of libc and `unsafe`.
//!
//! A [`Runner`] starts no program itself. It asks its keeper, a small second copy of this binary,
//! because a child inherits its parent's memory in `ru_maxrss`, because each keeper adopts
//! the orphans of one run only, and because a keeper cleans up even when the tool is killed.

mod cancel;
mod child;
mod dialogue;
mod helper;
pub mod keeper;
mod runner;
mod sys;

pub use cancel::{Cancel, Cancelled, catch_interrupts, interrupt};
pub use helper::{Finished, Helper};
pub use runner::Runner;
pub use sys::largest_stack;

use crate::units::Size;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::time::Duration;

/// How often a running program is measured, and a cancellation looked for.
const TICK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub memory: Size,
    pub stack: Size,
    pub output: Size,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program {
    pub command: Vec<OsString>,
    pub limits: Limits,
    /// Off for a judged run, since printing one costs time and memory.
    pub backtrace: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub time: Duration,
    pub memory: Size,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum End {
    Exited(i32),
    Signalled(i32),
    OutOfTime,
    /// It neither computed nor ended: the wall-clock backstop.
    Asleep,
    OutOfMemory {
        mostly_stack: bool,
    },
    TooMuchOutput,
    /// Stopped because the other side of its dialogue had already failed.
    Dismissed,
    NotStarted(String),
}

impl End {
    pub fn is_success(&self) -> bool {
        *self == End::Exited(0)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub end: End,
    pub usage: Usage,
    /// The part of `usage.time` spent in system calls.
    pub system_time: Duration,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Dialogue {
    pub solution: Outcome,
    pub interactor: Outcome,
    /// The interactor ended before it could have noticed the solution's end.
    pub interactor_ended_first: bool,
    pub last_lines: Vec<(Side, Vec<u8>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Side {
    Solution,
    Interactor,
}

/// A signal's name, with its usual cause.
pub fn describe_signal(signal: i32) -> String {
    match signal {
        libc::SIGSEGV | libc::SIGBUS => "a segmentation fault".into(),
        libc::SIGABRT => "an abort (SIGABRT)".into(),
        _ => signal_hook::low_level::signal_name(signal)
            .map_or_else(|| format!("signal {signal}"), str::to_owned),
    }
}
