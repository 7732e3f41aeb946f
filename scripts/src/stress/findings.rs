//! What a stress run has to tell, for `report/` to word.

use super::coverage::Coverage;
use super::growth::Growth;
use crate::input::case::{BrokenRule, Misfit};
use crate::input::model::Model;
use crate::input::recipes::Sizes;
use crate::units::Size;
use crate::verdict::Judgement;
use crate::workspace::cases::Stored;
use crate::workspace::model::ShapeSource;
use std::path::PathBuf;
use std::time::Duration;

/// What is worth knowing before the end.
pub enum Notice<'a> {
    WroteGenerator(ShapeSource),
    /// A stored case, by name.
    CaseBreaks(&'a str, &'a BrokenRule),
    CaseMisfits(&'a str, &'a Misfit),
    SolutionFails(&'a str, &'a Judgement),
    ReferenceFails(&'a str, &'a Judgement),
    Started {
        seed: u64,
    },
    Progress(Stage, &'a Coverage),
    Shrunk(Size),
    Confirming,
    MeasuringGrowth,
}

pub type Listener<'a> = &'a (dyn Fn(Notice) + Sync);

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Kept,
    Small,
    Ladder,
    Largest,
    Shapes,
    Mixes,
    Slowest,
}

pub enum Ending {
    /// A program could not be built, or its settings read.
    Unbuilt {
        judgement: Box<Judgement>,
        is_the_solution: bool,
    },
    Ran(Box<Findings>),
}

#[derive(Default)]
pub struct Findings {
    pub kept: Coverage,
    pub kept_path: PathBuf,
    pub small: Coverage,
    pub small_time: Duration,
    pub large: Coverage,
    /// Whether `large` covers a whole hunt, and not only the largest inputs.
    pub has_hunted: bool,
    /// None if nothing failed.
    pub end: Option<Conclusion>,
    pub caveats: Caveats,
    /// From the workspace's root, if it is hand-written.
    pub generator: Option<PathBuf>,
    pub reference: Option<PathBuf>,
    pub time_limit: Duration,
}

impl Findings {
    /// The most calls that the output for one large input took, a failing one included.
    pub fn most_writes(&self) -> u64 {
        let of_passed = self.kept.most_writes.max(self.large.most_writes);
        match &self.end {
            Some(Conclusion::Found(found)) => of_passed.max(found.judgement.writes),
            _ => of_passed,
        }
    }
}

/// What the inputs may have got wrong of the statement.
#[derive(Clone, Default)]
pub struct Caveats {
    pub not_enforced: Vec<String>,
    pub guessed: Vec<String>,
}

impl Caveats {
    pub fn of(model: &Model) -> Caveats {
        Caveats { not_enforced: model.not_enforced.clone(), guessed: model.guessed.clone() }
    }
}

pub enum Conclusion {
    Found(Box<Find>),
    ReferenceCrashed(Judgement),
    JudgingFailed(Judgement),
}

pub struct Find {
    pub judgement: Judgement,
    pub source: FoundOn,
    pub shrinking: Shrinking,
    pub growth: Option<Growth>,
    pub keeping: Keeping,
    /// It has none, and nothing else can judge an output.
    pub lacks_answer: bool,
}

pub enum FoundOn {
    /// With its number, from 1.
    Small(usize),
    /// Each with its name, such as `n = 200000, all a equal`.
    Kept(String),
    Largest(String),
    Hunted(String),
}

pub enum Shrinking {
    /// A limit is best shown well past it.
    Unwanted,
    /// Its generator records nothing.
    Impossible,
    ByRecord {
        from: Size,
        to: Size,
        is_cut_short: bool,
    },
    BySize(Sizes, Size),
}

pub enum Keeping {
    Case(Stored),
    File(PathBuf),
}
