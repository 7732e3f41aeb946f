//! A verdict, its cause, and what was seen. `report/` puts them into words.

use super::compare::Difference;
use super::compare::excerpt::Excerpt;
use super::snippet::Snippet;
use crate::build::Uncompiled;
use crate::build::lineup::Unready;
use crate::input::case::BrokenRule;
use crate::process::{End, Speaker, Usage};
use crate::units::Size;
use crate::workspace::problem::Source;
pub use crate::workspace::settings::Verdict;
use std::path::PathBuf;
use std::time::Duration;

/// The exit status; the worst one wins.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Passed = 0,
    Failed = 1,
    /// The call, the settings or a companion is at fault.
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
pub enum Cause {
    Accepted,
    Differs(Box<Difference>),
    /// The solution did not write the file that its settings name.
    NoOutputFile(String),
    Rejected {
        by: Arbiter,
        remarks: Vec<String>,
        had_answer: bool,
    },
    /// No case gave the verdict that the header expects.
    Unmet(Verdict),
    OverTime {
        limit: Duration,
        was_printing: bool,
    },
    Asleep {
        limit: Duration,
    },
    /// The solution and the interactor each waited for the other.
    Deadlock,
    OverMemory {
        limit: Size,
        mostly_stack: bool,
    },
    /// With the allocator's own line.
    AllocationFailed(String),
    OverOutput {
        limit: Size,
    },
    StillPrinting {
        printed: Size,
        after: Duration,
    },
    /// `site` is the user's line, where it is known.
    Panic {
        message: String,
        site: Option<Site>,
    },
    /// With the stack's size, if it was the main thread's.
    StackOverflow(Option<Size>),
    Signalled(i32),
    Exited(i32),
    Uncompiled(Box<Uncompiled>),
    /// With the file that would hold it, for a stored case.
    NoAnswer(Option<PathBuf>),
    /// With the problem's name.
    NoCases(String),
    ArbiterFailed {
        by: Arbiter,
        how: Breakdown,
        remarks: Vec<String>,
    },
    /// The settings or a test file cannot be used, for this reason.
    Unusable(String),
}

/// A program that judges in the place of a comparison.
#[derive(Clone, Copy, PartialEq)]
pub enum Arbiter {
    Checker,
    Interactor,
    Vis,
    Tester,
}

#[derive(Clone)]
pub enum Breakdown {
    Ended(End),
    /// A script's own error, which ends with the status of a rejection.
    Crashed,
    /// It is an output validator for Kattis, which is called in another way.
    KattisConvention,
    /// An official tool ended well, but printed no score.
    NoScore,
}

/// A line of the user's source.
#[derive(Clone)]
pub struct Site {
    pub path: String,
    pub line: usize,
    pub code: String,
}

impl Cause {
    pub fn verdict(&self) -> Verdict {
        use Cause::*;
        let is_to_submit = |source: &Source| source.role.solves() && source.is_rust();
        match self {
            Accepted => Verdict::AC,
            Differs(_) | NoOutputFile(_) | Rejected { .. } | Unmet(_) => Verdict::WA,
            OverTime { .. } | Asleep { .. } | Deadlock => Verdict::TLE,
            OverMemory { .. } | AllocationFailed(_) => Verdict::MLE,
            OverOutput { .. } | StillPrinting { .. } => Verdict::OLE,
            Panic { .. } | StackOverflow(_) | Signalled(_) | Exited(_) => Verdict::RE,
            Uncompiled(uncompiled) if is_to_submit(&uncompiled.source) => Verdict::CE,
            NoAnswer(_) | NoCases(_) => Verdict::NA,
            Uncompiled(_) | ArbiterFailed { .. } | Unusable(_) => Verdict::JE,
        }
    }
}

#[derive(Clone)]
pub struct Judgement {
    pub cause: Cause,
    /// The points that a checker or an interactor gave.
    pub score: Option<f64>,
    /// For a stored case of a scored problem: its input's lasting fingerprint.
    pub input_id: Option<u64>,
    /// Per cent of the best score on that input.
    pub relative: Option<f64>,
    /// Absent if nothing ran.
    pub usage: Option<Usage>,
    /// How many calls its output took, if the referee counts them.
    pub writes: u64,
    pub seen: Seen,
    pub data_set: Option<Box<DataSet>>,
    /// A constraint that the stored input breaks. It changes no verdict.
    pub broken_rule: Option<Box<BrokenRule>>,
}

/// The one of a case's data sets that failed.
#[derive(Clone, Default)]
pub struct DataSet {
    /// Counted from 1.
    pub number: usize,
    pub count: usize,
    pub input: Snippet,
    pub answer: Option<Snippet>,
    pub output: Option<Snippet>,
    /// Its answer and its output, around where they part.
    pub excerpts: Option<[Excerpt; 2]>,
    /// Then state is leaking from an earlier one.
    pub passes_alone: bool,
}

/// As much of a run's texts as its report can show.
#[derive(Clone, Default)]
pub struct Seen {
    pub input: Snippet,
    pub answer: Option<Snippet>,
    pub output: Snippet,
    pub stderr: Snippet,
    /// The last lines that passed between the solution and an interactor.
    pub dialogue: Vec<(Speaker, Vec<u8>)>,
    /// Where the official `vis` has drawn it.
    pub picture: Option<PathBuf>,
}

impl Judgement {
    pub fn verdict(&self) -> Verdict {
        self.cause.verdict()
    }

    /// Zero if nothing ran.
    pub fn time(&self) -> Duration {
        self.usage.unwrap_or_default().time
    }
}

impl From<Cause> for Judgement {
    fn from(cause: Cause) -> Judgement {
        Judgement {
            cause,
            score: None,
            input_id: None,
            relative: None,
            usage: None,
            writes: 0,
            seen: Seen::default(),
            data_set: None,
            broken_rule: None,
        }
    }
}

impl From<anyhow::Error> for Cause {
    fn from(error: anyhow::Error) -> Cause {
        Cause::Unusable(format!("{error:#}"))
    }
}

impl From<Unready> for Cause {
    fn from(unready: Unready) -> Cause {
        match unready {
            Unready::Settings(error) => error.into(),
            Unready::Uncompiled(uncompiled) => Cause::Uncompiled(uncompiled),
        }
    }
}
