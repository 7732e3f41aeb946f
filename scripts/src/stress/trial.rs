//! The one trial of an input: the reference if it has the time, the solution, and the referee.
//! Whatever fails is confirmed before anyone hears of it.

use super::inputs::Input;
use super::pace::Pace;
use super::reference::{Reference, Reply};
use crate::build::lineup::Checks;
use crate::process::{Cancel, Runner};
use crate::verdict::judgement::Arbiter;
use crate::verdict::{Cause, Judgement, Referee, Verdict};
use anyhow::Result;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// What the reference gets to answer or refuse an input that the solution has failed on.
const LAST_WORD: Duration = Duration::from_secs(1);

pub struct Trial<'a> {
    /// Runs the solution as it is built here, with overflow checks.
    pub solution: Referee<'a>,
    pub reference: Option<Reference<'a>>,
    pub cancel: &'a Cancel,
    /// Called at most once, when a limit is first passed.
    build_as_judge: &'a (dyn Fn() -> Result<PathBuf> + Sync),
    judges_build: OnceLock<PathBuf>,
    /// Where the solution passed a limit, and that could not be held against it.
    excused: Pace,
    checker_pace: Pace,
    /// The checker has accepted an output with no answer to go by.
    checker_stands_alone: AtomicBool,
}

/// How one input is tried.
#[derive(Clone, Copy)]
pub struct Terms {
    /// How long the reference and the checker may take. With none, answers go unchecked.
    pub patience: Duration,
    /// A checker is written with small inputs in mind, so only on those is its every word taken.
    pub is_small: bool,
    pub checks: Checks,
}

#[derive(Clone)]
pub struct Run {
    /// With the reference's answer, if it gave one.
    pub input: Input,
    pub judgement: Judgement,
    pub terms: Terms,
    pub reference_time: Option<Duration>,
}

pub enum Tried {
    Passed(Run),
    Failed(Run),
    /// On a tiny input.
    ReferenceCrashed(Box<Judgement>),
    Refused,
    /// Excused: it passed a limit, but at a size that no rule states.
    GuessedSize,
    /// Excused: the reference refuses some inputs, and could not finish this one.
    Unvouched,
}

pub fn is_over_a_limit(judgement: &Judgement) -> bool {
    matches!(judgement.verdict(), Verdict::TLE | Verdict::MLE | Verdict::OLE)
}

impl<'a> Trial<'a> {
    pub fn new(
        solution: Referee<'a>,
        reference: Option<Referee<'a>>,
        build_as_judge: &'a (dyn Fn() -> Result<PathBuf> + Sync),
        cancel: &'a Cancel,
    ) -> Trial<'a> {
        Trial {
            solution,
            reference: reference.map(Reference::new),
            cancel,
            build_as_judge,
            judges_build: OnceLock::new(),
            excused: Pace::default(),
            checker_pace: Pace::default(),
            checker_stands_alone: AtomicBool::new(false),
        }
    }

    /// Each thread needs one of its own.
    pub fn runner(&self) -> Result<Runner> {
        Runner::new(&self.solution.workspace.root, self.cancel)
    }

    pub fn has_refusals(&self) -> bool {
        self.reference.as_ref().is_some_and(Reference::has_refused)
    }

    pub fn run(&self, runner: &mut Runner, mut input: Input, terms: Terms) -> Result<Tried> {
        let is_futile = self.excused.takes(Duration::MAX, input.reach);
        if is_futile && input.has_guessed_size {
            return Ok(Tried::GuessedSize);
        }
        runner.set_input(&input.text)?;
        let mut reference_time = None;
        if let Some(reference) = &self.reference {
            match reference.ask(runner, &input, terms.patience)? {
                Reply::Answer(answer, time) => {
                    (input.answer, reference_time) = (Some(answer), Some(time));
                }
                Reply::Refusal => return Ok(Tried::Refused),
                Reply::Crash(judgement) if input.is_tiny => {
                    let judgement = reference.referee.locate(runner, None, *judgement)?;
                    return Ok(Tried::ReferenceCrashed(Box::new(judgement)));
                }
                Reply::Crash(_) | Reply::Nothing => {}
            }
        }
        if is_futile && input.answer.is_none() && self.has_refusals() {
            return Ok(Tried::Unvouched);
        }
        let judgement = self.judge(runner, &input, terms)?;
        Ok(self.weigh(Run { input, judgement, terms, reference_time }))
    }

    /// Call it with nothing else running. The input must be one that the statement allows, as far as
    /// the reference can tell, and a limit must be passed by the judge's own build too.
    pub fn confirm(&self, runner: &mut Runner, mut run: Run) -> Result<Tried> {
        runner.set_input(&run.input.text)?;
        if let (Some(reference), None) = (&self.reference, &run.input.answer) {
            match reference.insist(runner, &run.input, LAST_WORD)? {
                Reply::Answer(answer, _) => run.input.answer = Some(answer),
                Reply::Refusal => return Ok(Tried::Refused),
                _ if reference.has_refused() => return Ok(self.excuse(&run, Tried::Unvouched)),
                _ => {}
            }
        }
        if is_over_a_limit(&run.judgement) && run.terms.checks == Checks::On {
            run.terms.checks = Checks::Off;
            run.judgement = self.judge(runner, &run.input, run.terms)?;
        }
        Ok(self.weigh(run))
    }

    fn weigh(&self, run: Run) -> Tried {
        if matches!(run.judgement.verdict(), Verdict::AC | Verdict::NA) {
            Tried::Passed(run)
        } else if run.input.has_guessed_size && is_over_a_limit(&run.judgement) {
            self.excuse(&run, Tried::GuessedSize)
        } else {
            Tried::Failed(run)
        }
    }

    fn excuse(&self, run: &Run, excuse: Tried) -> Tried {
        if is_over_a_limit(&run.judgement) {
            self.excused.note(run.input.reach, Duration::MAX);
        }
        excuse
    }

    pub fn referee(&self, checks: Checks) -> Result<Referee<'a>> {
        let mut referee = self.solution.clone();
        if checks == Checks::Off {
            if self.judges_build.get().is_none() {
                let _ = self.judges_build.set((self.build_as_judge)()?);
            }
            referee.executable.clone_from(self.judges_build.get().expect("it was just set"));
        }
        Ok(referee)
    }

    /// A checker may reject a right output for want of the answer, and need not cope with size.
    fn judge(&self, runner: &mut Runner, input: &Input, terms: Terms) -> Result<Judgement> {
        let mut referee = self.referee(terms.checks)?;
        let mut answer = input.answer.clone();
        if referee.checker.is_none() {
            return referee.judge(runner, answer);
        }
        let is_alone = answer.is_none();
        let has_time = terms.is_small || !self.checker_pace.takes(terms.patience, input.reach);
        if !has_time || is_alone && (self.reference.is_some() || terms.patience.is_zero()) {
            (referee.checker, answer) = (None, None);
        }
        let started = Instant::now();
        let mut judgement = referee.judge(runner, answer)?;
        self.checker_pace.note(input.reach, started.elapsed().saturating_sub(4 * judgement.time()));
        let is_doubted = match judgement.cause {
            Cause::ArbiterFailed { by: Arbiter::Checker, .. } => true,
            Cause::Rejected { by: Arbiter::Checker, .. } => {
                is_alone && !self.checker_stands_alone.load(Relaxed)
            }
            _ => false,
        };
        if is_doubted && !terms.is_small {
            judgement.cause = Cause::NoAnswer(None);
        }
        self.checker_stands_alone.fetch_or(is_alone && judgement.verdict() == Verdict::AC, Relaxed);
        Ok(judgement)
    }
}
