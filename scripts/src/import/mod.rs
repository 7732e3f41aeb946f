//! Problems and cases from outside: statements, folders, zips, and Competitive Companion.

pub mod archive;
mod heading;
pub mod naming;
pub mod paste;
pub mod post;
pub mod scaffold;
pub mod server;
pub mod statement;

use crate::workspace::cases::Sample;

/// What one source gave.
#[derive(Debug, Default)]
pub struct Haul {
    pub samples: Vec<Sample>,
    /// What was left out or guessed at, for the user to check.
    pub remarks: Vec<String>,
}
