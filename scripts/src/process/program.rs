//! What to run, and under which limits.

use crate::units::Size;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::time::Duration;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub memory: Size,
    pub stack: Size,
    pub output: Size,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Program {
    pub command: Vec<OsString>,
    pub limits: Limits,
    /// Added to the environment.
    pub variables: Vec<(String, String)>,
    /// Where it runs, if not in its runner's folder.
    pub folder: Option<OsString>,
    /// False for a solution that takes its input from a file.
    pub reads_stdin: bool,
}

impl Program {
    pub fn new(command: Vec<OsString>, limits: Limits) -> Program {
        Program { command, limits, variables: Vec::new(), folder: None, reads_stdin: true }
    }
}
