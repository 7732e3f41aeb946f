//! From an outcome and an answer to a verdict, with the evidence for it.

mod compare;
mod crash;
pub mod evidence;
pub mod lineup;
mod referee;
pub mod suite;
mod testlib;

pub use referee::Referee;

use crate::process::{Side, Usage};
use evidence::{Difference, Site, Snippet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(clippy::upper_case_acronyms, reason = "as judges spell them")]
pub enum Verdict {
    AC,
    WA,
    TLE,
    MLE,
    OLE,
    RE,
    CE,
    /// No answer to compare with.
    NA,
    /// The settings, a test file or a checker is at fault, not the solution.
    JE,
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

/// The exit status; the worst one wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    /// The call, the settings or a helper program is at fault.
    Faulty = 2,
}

impl Verdict {
    pub fn status(self) -> Status {
        match self {
            Verdict::AC => Status::Passed,
            Verdict::JE => Status::Faulty,
            _ => Status::Failed,
        }
    }
}

#[derive(Clone)]
pub struct Judgement {
    pub verdict: Verdict,
    /// What happened, in a line. Empty for AC.
    pub message: String,
    /// What to do about it.
    pub hint: Option<String>,
    /// Absent if nothing ran.
    pub usage: Option<Usage>,
    pub evidence: Evidence,
    pub input: Snippet,
    pub stderr: Snippet,
    /// The last lines that passed between the solution and an interactor.
    pub dialogue: Vec<(Side, Vec<u8>)>,
}

#[derive(Clone)]
pub enum Evidence {
    None,
    Difference(Box<Difference>),
    /// What a checker turned down.
    Output(Snippet),
    /// The user's line, where it is known.
    Panic(Option<Site>),
    Compiler(Vec<String>),
}

impl Judgement {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Judgement {
        Judgement {
            verdict,
            message: message.into(),
            hint: None,
            usage: None,
            evidence: Evidence::None,
            input: Snippet::default(),
            stderr: Snippet::default(),
            dialogue: Vec::new(),
        }
    }

    pub fn hint(self, hint: impl Into<String>) -> Judgement {
        Judgement { hint: Some(hint.into()), ..self }
    }

    /// A panic that [`Referee::locate`] could trace to the user's line.
    pub fn lacks_site(&self) -> bool {
        matches!(self.evidence, Evidence::Panic(None))
    }

    pub fn because(self, evidence: Evidence) -> Judgement {
        Judgement { evidence, ..self }
    }
}

impl From<anyhow::Error> for Judgement {
    fn from(error: anyhow::Error) -> Judgement {
        Judgement::new(Verdict::JE, format!("{error:#}"))
    }
}
