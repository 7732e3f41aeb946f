//! What a stress run has to tell, for `report/` to word.

use crate::input::case::{BrokenRule, Misfit};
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
    Ran(usize),
    Shrunk(Size),
    Largest {
        number: usize,
        of: usize,
    },
}

pub type Listener<'a> = &'a (dyn Fn(Notice) + Sync);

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
    /// None under `--max`.
    pub small: Option<Small>,
    /// None if the small ones ended the run.
    pub largest: Option<Largest>,
    pub caveats: Caveats,
    pub is_hand_written: bool,
    /// Nothing judged the answers.
    pub is_unchecked: bool,
    pub time_limit: Duration,
}

/// What the inputs may have got wrong of the statement.
#[derive(Clone, Default)]
pub struct Caveats {
    pub not_enforced: Vec<String>,
    pub guessed: Vec<String>,
}

#[derive(Default)]
pub struct Small {
    pub coverage: Coverage,
    pub elapsed: Duration,
    /// How many different inputs there were, if that is suspiciously few.
    pub few_distinct: Option<usize>,
    /// With the number of the input, from 1.
    pub end: Option<(usize, Conclusion)>,
}

pub enum Conclusion {
    Found(Find),
    ReferenceFailed(Judgement),
    JudgingFailed(Judgement),
}

pub struct Find {
    pub judgement: Judgement,
    /// None if its generator records nothing.
    pub shrinking: Option<Shrinking>,
    pub stored: Stored,
    pub lacks_answer: bool,
}

pub struct Shrinking {
    pub from: Size,
    pub to: Size,
    pub is_cut_short: bool,
}

#[derive(Default)]
pub struct Largest {
    pub coverage: Coverage,
    pub find: Option<LargeFind>,
    /// Why some or all were not tried.
    pub skipped: Vec<Skipped>,
}

pub struct LargeFind {
    /// Such as `n = 200000, all a equal`.
    pub name: String,
    pub judgement: Judgement,
    pub path: PathBuf,
}

#[derive(PartialEq)]
pub enum Skipped {
    NoLimits,
    /// The header has limits, but no shape is known to give them to.
    NoShape(String),
    /// The generator is hand-written, and `--max` was not given.
    NotAsked,
    /// It does not use the library, so it has no ends to go to.
    NoLibrary,
    TooLarge,
    GeneratorFailed(String),
}

#[derive(Default)]
pub struct Coverage {
    /// Inputs that were judged.
    pub ran: usize,
    /// By `assume`, or for breaking a rule.
    pub rejected: usize,
    /// The first rule that a hand-written generator broke.
    pub broken: Option<BrokenRule>,
    /// Those that ran with no answer, since the reference could not cope with them.
    pub beyond_reference: usize,
    /// Those on which a limit was passed, but only at a guessed size.
    pub excused: usize,
    /// The longest input, with its sizes if a model tells them.
    pub longest: (Size, Option<String>),
    pub slowest: Duration,
}

impl Coverage {
    pub fn reject(&mut self, broken: Option<BrokenRule>) {
        self.rejected += 1;
        self.broken = self.broken.take().or(broken);
    }

    pub fn count(&mut self, text: &[u8], sizes: &Option<String>, judgement: &Judgement) {
        self.ran += 1;
        self.slowest = self.slowest.max(judgement.usage.map_or(Duration::ZERO, |usage| usage.time));
        if Size(text.len() as u64) >= self.longest.0 {
            self.longest = (Size(text.len() as u64), sizes.clone());
        }
    }
}
