//! What came of running a program.

use crate::units::Size;
use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Usage {
    pub time: Duration,
    pub memory: Size,
}

impl Usage {
    /// The greater time and the greater memory.
    pub fn max(self, other: Usage) -> Usage {
        Usage { time: self.time.max(other.time), memory: self.memory.max(other.memory) }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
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

#[derive(Clone, Serialize, Deserialize)]
pub struct Outcome {
    pub end: End,
    pub usage: Usage,
    /// The part of `usage.time` spent in system calls.
    pub system_time: Duration,
}

impl Outcome {
    pub fn unstarted(end: End) -> Outcome {
        Outcome { end, usage: Usage::default(), system_time: Duration::ZERO }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Dialogue {
    pub solution: Outcome,
    pub interactor: Outcome,
    /// The interactor ended before it could have noticed the solution's end.
    pub interactor_ended_first: bool,
    pub last_lines: Vec<(Speaker, Vec<u8>)>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Speaker {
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
