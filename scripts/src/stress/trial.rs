//! One small input, tried on the reference and then on the solution.

use super::inputs::{Input, Maker, Supply};
use crate::generator::source::Reach;
use crate::input::draw::TINY;
use crate::process::{Cancel, Runner};
use crate::units::Size;
use crate::verdict::snippet::read_whole;
use crate::verdict::{Cause, Judgement, Referee, Verdict};
use anyhow::Result;
use std::sync::Mutex;
use std::time::Duration;

/// What the reference gets for an input that a model has let grow past tiny.
const HURRIED: Duration = Duration::from_millis(300);

pub struct Setup<'a> {
    /// Runs the solution.
    pub referee: Referee<'a>,
    reference: Option<Referee<'a>>,
    pub supply: Supply<'a>,
    pub cancel: &'a Cancel,
    /// How far inputs went that took the reference too long, so that no more like them do.
    beyond_reference: Frontier,
    /// The same for the solution, where sizes are guessed.
    beyond_solution: Frontier,
}

impl<'a> Setup<'a> {
    /// The reference is there for its answers, so it is held to no more than finishing.
    pub fn new(
        referee: Referee<'a>,
        reference: Option<Referee<'a>>,
        supply: Supply<'a>,
        cancel: &'a Cancel,
    ) -> Self {
        let reference = reference.map(|mut reference| {
            reference.checker = None;
            reference.limits.time = (5 * reference.limits.time).max(Duration::from_secs(10));
            reference.limits.memory = reference.limits.memory.max(Size::mb(2048));
            reference
        });
        let (beyond_reference, beyond_solution) = Default::default();
        Setup { referee, reference, supply, cancel, beyond_reference, beyond_solution }
    }

    pub fn is_unchecked(&self) -> bool {
        self.reference.is_none() && self.referee.needs_answer()
    }
}

#[derive(Default)]
struct Frontier(Mutex<Vec<Reach>>);

impl Frontier {
    fn note(&self, reach: Option<Reach>) {
        self.0.lock().expect("no worker panics").extend(reach);
    }

    fn is_passed_by(&self, reach: Option<Reach>) -> bool {
        let is_past = |own: &Reach| {
            reach.is_some_and(|reach| reach.len.max(TINY.len) >= own.len && reach.int >= own.int)
        };
        self.0.lock().expect("no worker panics").iter().any(is_past)
    }
}

/// The solution's run on one input.
pub struct Trial {
    pub input: Input,
    pub answer: Option<Vec<u8>>,
    pub judgement: Judgement,
}

pub enum Tried {
    Judged(Trial),
    /// The judgement is the reference's.
    ReferenceFailed(Trial),
    /// A guessed size never yields TLE or MLE.
    Excused,
}

/// What the reference made of an input.
pub enum Answer {
    Given(Vec<u8>),
    NoReference,
    Failed(Box<Judgement>),
}

pub fn has_failed(judgement: &Judgement) -> bool {
    !matches!(judgement.verdict(), Verdict::AC | Verdict::NA)
}

pub fn is_over_a_limit(judgement: &Judgement) -> bool {
    matches!(judgement.verdict(), Verdict::TLE | Verdict::MLE | Verdict::OLE)
}

/// What one thread needs to try inputs.
pub struct Worker<'a> {
    setup: &'a Setup<'a>,
    runner: Runner,
    pub maker: Maker<'a>,
}

impl<'a> Worker<'a> {
    pub fn new(setup: &'a Setup<'a>) -> Result<Worker<'a>> {
        let (root, cancel) = (&setup.referee.workspace.root, setup.cancel);
        Ok(Worker {
            setup,
            runner: Runner::new(root, cancel)?,
            maker: Maker::new(setup.supply, root, cancel),
        })
    }

    /// A brute force is not blamed for failing on more than a tiny input: that one goes unanswered.
    pub fn try_input(&mut self, input: Input) -> Result<Tried> {
        let setup = self.setup;
        let grown = input.reach.filter(|_| input.is_grown());
        if setup.beyond_solution.is_passed_by(grown) {
            return Ok(Tried::Excused);
        }
        let answer = match setup.beyond_reference.is_passed_by(grown) {
            true => None,
            false => match self.answer(&input, grown.is_some())? {
                Answer::Given(answer) => Some(answer),
                Answer::NoReference => None,
                Answer::Failed(judgement) if grown.is_none() => {
                    let trial = Trial { input, answer: None, judgement: *judgement };
                    return Ok(Tried::ReferenceFailed(trial));
                }
                Answer::Failed(judgement) => {
                    setup.beyond_reference.note(grown.filter(|_| is_over_a_limit(&judgement)));
                    None
                }
            },
        };
        let mut trial = self.judge(input, answer)?;
        let has_guesses =
            matches!(setup.supply, Supply::Model(own) if !own.model.guessed_highs.is_empty());
        if grown.is_some() && has_guesses && is_over_a_limit(&trial.judgement) {
            setup.beyond_solution.note(grown);
            return Ok(Tried::Excused);
        }
        // A checker may reject a right output for want of the answer.
        let lacks_answer = trial.answer.is_none() && setup.reference.is_some();
        if lacks_answer && matches!(trial.judgement.verdict(), Verdict::WA | Verdict::JE) {
            trial.judgement.cause = Cause::NoAnswer(None);
        }
        Ok(Tried::Judged(trial))
    }

    pub fn answer(&mut self, input: &Input, is_hurried: bool) -> Result<Answer> {
        let Some(mut reference) = self.setup.reference.clone() else {
            return Ok(Answer::NoReference);
        };
        if is_hurried {
            reference.limits.time = HURRIED;
        }
        self.runner.set_input(&input.text)?;
        // With nothing to compare with, a clean run is NA.
        let judgement = reference.judge(&mut self.runner, None)?;
        Ok(match judgement.verdict() {
            Verdict::NA => Answer::Given(read_whole(&self.runner.files.output)?),
            _ => Answer::Failed(Box::new(judgement)),
        })
    }

    pub fn judge(&mut self, input: Input, answer: Option<Vec<u8>>) -> Result<Trial> {
        self.runner.set_input(&input.text)?;
        let judgement = self.setup.referee.judge(&mut self.runner, answer.clone())?;
        Ok(Trial { input, answer, judgement })
    }

    /// With the user's line, for a panic inside a crate.
    pub fn located(&mut self, trial: &Trial, in_reference: bool) -> Result<Judgement> {
        let reference = self.setup.reference.as_ref().filter(|_| in_reference);
        self.runner.set_input(&trial.input.text)?;
        reference.unwrap_or(&self.setup.referee).locate(
            &mut self.runner,
            None,
            trial.judgement.clone(),
        )
    }

    pub fn has_reference(&self) -> bool {
        self.setup.reference.is_some()
    }
}
