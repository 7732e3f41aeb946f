//! Why no file is handed over.

use super::findings::{Finding, OtherVersion, Proof};
use super::prove::releases::Novelty;
use crate::build::Uncompiled;
use crate::workspace::judges::Edition;

/// What the solution is at fault for, as opposed to the call or the machine.
pub enum Refusal {
    /// Cargo cannot build it either.
    Uncompiled(Box<Uncompiled>),
    /// Its source cannot be read, or is not what the judge takes, for this reason.
    Unusable(String),
    /// `package` is absent where the solution's own code is meant.
    NotInlinable { package: Option<String>, hindrance: Hindrance },
    TooLarge {
        size: usize,
        /// Largest first.
        costs: Vec<Cost>,
    },
    /// The bundle does not compile. The errors are in rustc's words.
    Errors { edition: Edition, errors: Vec<String> },
    /// It compiles here, and the judge's older compiler would reject it.
    TooNew {
        novelties: Vec<Finding<&'static Novelty>>,
        /// In clippy's words.
        calls: Vec<String>,
        proof: Proof,
    },
    /// It uses what only Unix has, for a judge that builds on Windows.
    UnixOnly(Vec<Finding<String>>),
}

#[derive(Clone)]
pub enum Hindrance {
    /// It calls the operating system, or links to a native library.
    Native,
    Unreadable(String),
    /// It includes code that its build script writes.
    GeneratedCode,
    /// It is the home of this proc macro, which is used.
    ProcMacro(String),
    /// It calls this macro, which reads the machine that compiles it.
    ReadsTheMachine(String),
}

/// The bytes of one crate in a bundle, or of the solution.
pub struct Cost {
    pub bytes: usize,
    /// Absent for the solution.
    pub krate: Option<String>,
    /// Its largest modules or items, each with its bytes.
    pub parts: Vec<(String, usize)>,
}

pub struct Refused {
    pub refusal: Refusal,
    /// The crates that had to be inlined only because the judge has another version of them.
    pub other_versions: Vec<OtherVersion>,
}

/// What ends a stage early.
pub enum Stop {
    Refused(Refusal),
    Failed(anyhow::Error),
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Stop {
        Stop::Refused(refusal)
    }
}

impl From<anyhow::Error> for Stop {
    fn from(error: anyhow::Error) -> Stop {
        Stop::Failed(error)
    }
}
