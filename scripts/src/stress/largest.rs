//! Runs a solution on a few inputs at the limits, with no reference: for TLE, MLE and crashes.

use super::findings::{Caveats, LargeFind, Largest, Listener, Notice, Skipped};
use super::inputs::{Generator, Input, Made, at_its_ends, drawn, file, seed_of};
use super::trial::{has_failed, is_over_a_limit};
use crate::generator::source::Fill;
use crate::input::case::check;
use crate::input::draw::{Spend, Strategy, Stuck, name};
use crate::input::planner::strategies;
use crate::process::{Cancel, Cancelled, Runner};
use crate::text::fingerprint;
use crate::verdict::{Judgement, Referee};
use crate::workspace::model::{self, Drawable};
use crate::workspace::problem::Problem;
use crate::workspace::settings::Settings;
use crate::workspace::{Workspace, files};
use anyhow::Result;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// How many seeds one strategy gets, where its inputs are rejected.
const SEEDS: usize = 3;

/// What `just bundle` draws its largest inputs from, or why it draws none.
pub fn largest_model(
    workspace: &Workspace,
    problem: &Problem,
    settings: &Settings,
) -> Result<Result<Drawable, Skipped>> {
    let drawable = model::for_drawing(workspace, problem, settings)?;
    Ok(if let Some(obstacle) = &drawable.obstacle {
        Err(Skipped::NoShape(obstacle.to_string()))
    } else if file::is_hand_written(workspace, problem)? && !says_all(&drawable) {
        Err(Skipped::NotAsked)
    } else {
        Ok(drawable)
    })
}

/// It builds nothing.
pub fn try_largest(
    referee: &Referee,
    problem: &Problem,
    drawable: &Drawable,
    cancel: &Cancel,
    listener: Listener,
) -> Result<(Largest, Caveats)> {
    let mut trials = LargeTrials::new(referee, problem, 0, cancel, listener)?;
    trials.of_model(drawable)?;
    Ok((trials.largest, caveats(drawable)))
}

pub fn caveats(Drawable { model, .. }: &Drawable) -> Caveats {
    Caveats { not_enforced: model.not_enforced.clone(), guessed: model.guessed.clone() }
}

/// Whether the rules leave nothing for a hand-written generator to know better.
pub fn says_all(Drawable { model, obstacle, .. }: &Drawable) -> bool {
    obstacle.is_none() && model.not_enforced.is_empty() && model.guessed.is_empty()
}

struct LargeFailure {
    name: String,
    input: Input,
    judgement: Judgement,
}

pub struct LargeTrials<'a> {
    referee: Referee<'a>,
    runner: Runner,
    problem: &'a Problem,
    seed: u64,
    cancel: &'a Cancel,
    listener: Listener<'a>,
    /// Two strategies may give one input.
    tried: HashSet<(usize, Vec<u64>)>,
    pub largest: Largest,
}

impl<'a> LargeTrials<'a> {
    pub fn new(
        referee: &Referee<'a>,
        problem: &'a Problem,
        seed: u64,
        cancel: &'a Cancel,
        listener: Listener<'a>,
    ) -> Result<LargeTrials<'a>> {
        let (mut referee, (tried, largest)) = (referee.clone(), Default::default());
        // It would have no answer to go by, and need not be quick.
        referee.checker = None;
        let runner = Runner::new(&referee.workspace.root, cancel)?;
        Ok(LargeTrials { referee, runner, problem, seed, cancel, listener, tried, largest })
    }

    pub fn skip(&mut self, why: Skipped) {
        if !self.largest.skipped.contains(&why) {
            self.largest.skipped.push(why);
        }
    }

    pub fn of_model(&mut self, drawable: &Drawable) -> Result<()> {
        let all = strategies(&drawable.model, &drawable.plan);
        for (at, &strategy) in all.iter().enumerate() {
            (self.listener)(Notice::Largest { number: at + 1, of: all.len() });
            let Some(mut failure) = self.failure(drawable, strategy)? else {
                continue;
            };
            // Only stated limits count: it must be as slow with every guessed value tiny.
            if is_over_a_limit(&failure.judgement) && !drawable.model.guessed_highs.is_empty() {
                self.tried.clear();
                let timid = self.failure(drawable, Strategy { is_timid: true, ..strategy })?;
                let Some(timid) = timid.filter(|_| !drawable.model.rules.is_empty()) else {
                    self.largest.coverage.excused += 1;
                    continue;
                };
                failure = timid;
            }
            return self.keep(failure);
        }
        Ok(())
    }

    /// A valid input of this strategy that the solution fails on.
    fn failure(&mut self, drawable: &Drawable, strategy: Strategy) -> Result<Option<LargeFailure>> {
        for attempt in 0..SEEDS {
            self.cancel.check()?;
            match drawn::largest(drawable, strategy, seed_of(self.seed, attempt)) {
                Ok((input, values)) => {
                    let is_valid = || check(&drawable.model, &values, |_| true).is_none();
                    match self.judge(&input)? {
                        None => return Ok(None),
                        Some(judgement) if is_valid() => {
                            let name = name(&drawable.model, &drawable.plan, &values, strategy);
                            return Ok(Some(LargeFailure { name, input, judgement }));
                        }
                        Some(_) => self.largest.coverage.ran -= 1,
                    }
                }
                Err(Stuck::Rejected(_)) => {}
                Err(Stuck::TooLarge) => {
                    self.skip(Skipped::TooLarge);
                    // With no rule on their sum, one data set can still be as large as allowed.
                    let fewer = Strategy { spend: Spend::OnFew, ..strategy };
                    return if fewer == strategy {
                        Ok(None)
                    } else {
                        self.failure(drawable, fewer)
                    };
                }
            }
        }
        self.largest.coverage.reject(None);
        Ok(None)
    }

    /// Through the ends of a hand-written generator's `len` and `int` ranges.
    pub fn of_generator(&mut self, executable: &Path, rules: Option<&Drawable>) -> Result<()> {
        let mut program = Generator::new(executable, &self.referee.workspace.root, self.cancel);
        let names = ["at random", "all greatest", "all least", "rising", "falling"];
        for (at, (fill, values)) in Fill::ALL.into_iter().zip(names).enumerate() {
            (self.listener)(Notice::Largest { number: at + 1, of: names.len() });
            match at_its_ends(&mut program, rules, seed_of(self.seed, at), fill) {
                Ok(Made::Input(Input { record: None, .. })) => {
                    self.skip(Skipped::NoLibrary);
                    break;
                }
                Ok(Made::Input(input)) => {
                    if let Some(judgement) = self.judge(&input)? {
                        let name = format!("every length at its greatest, values {values}");
                        return self.keep(LargeFailure { name, input, judgement });
                    }
                }
                Ok(Made::Rejected(broken)) => self.largest.coverage.reject(broken),
                Ok(Made::TooLarge) => {
                    self.skip(Skipped::TooLarge);
                    break;
                }
                Err(error) if error.is::<Cancelled>() => return Err(error),
                Err(error) => self.skip(Skipped::GeneratorFailed(format!("{error:#}"))),
            }
        }
        Ok(())
    }

    /// The judgement, if it is a failure of the solution's on an input that is new.
    fn judge(&mut self, input: &Input) -> Result<Option<Judgement>> {
        if !self.tried.insert(glimpse(&input.text)) {
            return Ok(None);
        }
        self.runner.set_input(&input.text)?;
        let judgement = self.referee.judge(&mut self.runner, None)?;
        self.largest.coverage.count(&input.text, &input.sizes, &judgement);
        Ok(Some(judgement).filter(has_failed))
    }

    /// It is no case, since it has no answer and may be megabytes.
    fn keep(&mut self, LargeFailure { name, input, judgement }: LargeFailure) -> Result<()> {
        let judgement = self.referee.locate(&mut self.runner, None, judgement)?;
        let path = PathBuf::from(format!("target/largest/{}.in", self.problem.name));
        files::replace(&self.referee.workspace.root.join(&path), &input.text)?;
        self.largest.find = Some(LargeFind { name, judgement, path });
        Ok(())
    }
}

/// Enough of a text to tell strategies apart; hashing it all would take a third as long as drawing.
fn glimpse(text: &[u8]) -> (usize, Vec<u64>) {
    let pieces =
        text.chunks(4096).step_by(1 + text.len() / 200_000).chain(text.rchunks(4096).take(1));
    (text.len(), pieces.map(fingerprint).collect())
}
