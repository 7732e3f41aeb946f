//! Why no file is handed over.

use crate::verdict::Status;
use std::fmt;

/// An error that is the solution's doing, as opposed to the call's or the machine's.
#[derive(Debug)]
pub struct Refusal {
    pub headline: String,
    /// Blocks of text to show below it, such as the compiler's messages.
    pub details: Vec<String>,
    pub status: Status,
}

impl Refusal {
    pub fn new(headline: impl Into<String>) -> Refusal {
        Refusal { headline: headline.into(), details: Vec::new(), status: Status::Failed }
    }

    pub fn with(self, details: Vec<String>) -> Refusal {
        Refusal { details, ..self }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.headline)
    }
}

impl std::error::Error for Refusal {}
