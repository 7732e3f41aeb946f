//! What becomes of a small input that fails: it is shrunk, and saved as a case.

use super::findings::{Conclusion, Find, Listener, Notice, Shrinking};
use super::inputs::{Input, Made};
use super::shrink::{Subject, shrink};
use super::trial::{Answer, Setup, Trial, Worker};
use crate::units::Size;
use crate::verdict::Verdict;
use crate::workspace::cases::{Sample, Store};
use crate::workspace::model::FOUND_PREFIX;
use crate::workspace::problem::Problem;
use anyhow::Result;
use std::time::Duration;

const MOST_SHRINKING: Duration = Duration::from_secs(30);

/// For a TLE at large values: each try takes the whole limit, and leads only to a narrower failure.
const MOST_SLOW_SHRINKING: Duration = Duration::from_secs(3);

pub fn conclude(
    setup: &Setup,
    problem: &Problem,
    trial: Trial,
    seed: u64,
    listener: Listener,
) -> Result<Conclusion> {
    if trial.judgement.verdict() == Verdict::JE {
        return Ok(Conclusion::JudgingFailed(trial.judgement));
    }
    let (first, is_hurried) = (trial.input.clone(), trial.input.is_grown());
    let is_slow = is_hurried && trial.judgement.verdict() == Verdict::TLE;
    let most_time = if is_slow { MOST_SLOW_SHRINKING } else { MOST_SHRINKING };
    let mut failure = Failure { worker: Worker::new(setup)?, trial, is_hurried, listener };
    let is_finished = shrink(&mut failure, &first, seed, most_time)?;
    let Failure { mut worker, mut trial, .. } = failure;
    if setup.cancel.check().is_ok() {
        trial.judgement = worker.located(&trial, false)?;
        if trial.answer.is_none()
            && let Answer::Given(answer) = worker.answer(&trial.input, true)?
        {
            trial.answer = Some(answer);
        }
    }
    let [from, to] = [&first, &trial.input].map(|input| Size(input.text.len() as u64));
    let shrinking =
        is_finished.map(|is_finished| Shrinking { from, to, is_cut_short: !is_finished });
    let lacks_answer = trial.answer.is_none() && setup.referee.needs_answer();
    let sample = Sample { name: None, input: trial.input.text, answer: trial.answer };
    let stored = Store::open(setup.referee.workspace, problem)?.add(&sample, FOUND_PREFIX)?;
    Ok(Conclusion::Found(Find { judgement: trial.judgement, shrinking, stored, lacks_answer }))
}

/// The simplest failing input so far.
struct Failure<'a> {
    worker: Worker<'a>,
    trial: Trial,
    is_hurried: bool,
    listener: Listener<'a>,
}

impl Subject for Failure<'_> {
    fn fresh(&mut self, seed: u64, number: u64) -> Result<Made> {
        self.worker.maker.fresh(seed, number)
    }

    fn replay(&mut self, record: &str) -> Result<Made> {
        self.worker.maker.replay(record)
    }

    /// An input that was found without the reference is shrunk without it.
    fn fails(&mut self, input: Input) -> Result<bool> {
        (self.listener)(Notice::Shrunk(Size(self.trial.input.text.len() as u64)));
        let mut answer = None;
        if self.trial.answer.is_some() {
            let Answer::Given(given) = self.worker.answer(&input, self.is_hurried)? else {
                return Ok(false);
            };
            answer = Some(given);
        }
        let trial = self.worker.judge(input, answer)?;
        let is_alike = trial.judgement.verdict() == self.trial.judgement.verdict();
        if is_alike {
            self.trial = trial;
        }
        Ok(is_alike)
    }
}
