//! Tries a failing input's smaller and larger kin, one at a time, to tell more of it.

use super::findings::{Notice, Shrinking};
use super::growth::{Curve, Growth};
use super::inputs::{Input, Made, Maker, Request, seed_of};
use super::search::Search;
use super::shrink::shrink;
use super::trial::{Run, Terms, Tried};
use crate::input::draw::Recipe;
use crate::input::recipes::Catalogue;
use crate::process::{Runner, unless_interrupted};
use crate::verdict::Verdict;
use anyhow::Result;
use std::time::{Duration, Instant};

const MOST_SHRINKING: Duration = Duration::from_secs(30);

/// For a large input, and for a TLE at large values, where each try is slow.
const A_FEW_SECONDS: Duration = Duration::from_secs(3);

/// Up to this rung inputs are so cheap, and so varied, that each size gets several seeds, and at
/// least one whatever the clock says.
const CHEAP_RUNG: u64 = 64;
const SEEDS: usize = 12;

/// How often each input of a growth curve is timed again.
const RETIMINGS: usize = 3;

pub struct Retrial<'a> {
    search: &'a Search<'a>,
    maker: Maker<'a>,
    runner: Runner,
    /// The failure to report.
    pub best: Run,
}

impl<'a> Retrial<'a> {
    pub fn new(search: &'a Search<'a>, best: Run) -> Result<Retrial<'a>> {
        Ok(Retrial { search, maker: search.supply.maker(), runner: search.trial.runner()?, best })
    }

    /// Whether it fails as the best did, whose place it then takes.
    /// An input that was found without the reference is shrunk without it, unless that refuses some.
    fn fails(&mut self, mut input: Input) -> Result<bool> {
        let trial = self.search.trial;
        (self.search.listener)(Notice::Shrunk(self.best.input.size()));
        let mut terms = self.best.terms;
        let needs_answer = self.best.input.answer.is_some() || trial.has_refusals();
        if !needs_answer && trial.reference.is_some() {
            (terms.patience, input.is_tiny) = (Duration::ZERO, false);
        } else if terms.is_small {
            input.is_tiny = self.best.input.is_tiny;
        } else {
            terms.patience = terms.patience.max(A_FEW_SECONDS / 3);
        }
        let Tried::Failed(mut run) = trial.run(&mut self.runner, input, terms)? else {
            return Ok(false);
        };
        let is_alike = run.judgement.verdict() == self.best.judgement.verdict()
            && (run.input.answer.is_some() || !needs_answer);
        if is_alike {
            run.terms = self.best.terms;
            self.best = run;
        }
        Ok(is_alike)
    }

    pub fn shrink_by_record(&mut self, seed: u64) -> Result<Shrinking> {
        let (first, had_refusals) = (self.best.clone(), self.search.trial.has_refusals());
        let is_slow = !first.input.is_tiny && first.judgement.verdict() == Verdict::TLE;
        let most_time = if is_slow { A_FEW_SECONDS } else { MOST_SHRINKING };
        let maker = self.search.supply.maker();
        let fails = &mut |input| self.fails(input);
        let Some(is_finished) = shrink(maker, fails, &first.input, seed, most_time)? else {
            return Ok(Shrinking::Impossible);
        };
        if !self.is_vouched_for()? {
            self.best = first.clone();
            if !had_refusals && self.search.trial.has_refusals() {
                // This time the reference sees every candidate.
                return self.shrink_by_record(seed);
            }
        }
        let (from, to) = (first.input.size(), self.best.input.size());
        Ok(Shrinking::ByRecord { from, to, is_cut_short: !is_finished })
    }

    /// Finds the lowest rung at which the family fails, and then halves the gap to the one below.
    pub fn shrink_by_size(&mut self, catalogue: &Catalogue, recipe: &Recipe) -> Result<()> {
        let (first, deadline) = (self.best.clone(), Instant::now() + A_FEW_SECONDS);
        let (mut passing, mut failing) = (0, catalogue.rung_of(recipe));
        let mut ladder = catalogue.coarse_ladder().into_iter();
        while passing + 1 < failing {
            let has_time = Instant::now() < deadline;
            if !has_time && passing >= CHEAP_RUNG {
                break;
            }
            let next = ladder.next().filter(|&rung| rung < failing);
            let rung = next.unwrap_or(passing.midpoint(failing));
            let seeds = if has_time && rung <= CHEAP_RUNG { SEEDS } else { 1 };
            if self.fails_with(catalogue.at(recipe, rung), seeds)? {
                failing = rung;
            } else {
                passing = rung;
            }
        }
        if !self.is_vouched_for()? {
            self.best = first;
        }
        Ok(())
    }

    fn fails_with(&mut self, mut recipe: Recipe, seeds: usize) -> Result<bool> {
        for attempt in 0..seeds {
            if let Made::Input(input) = (self.maker)(&Request::Large(recipe.clone()))?
                && self.fails(input)?
            {
                return Ok(true);
            }
            recipe.seed = seed_of(recipe.seed, attempt);
        }
        Ok(false)
    }

    /// Takes the same family at the limits instead, if it fails there too.
    pub fn enlarge(&mut self, catalogue: &Catalogue, recipe: &Recipe) -> Result<()> {
        if catalogue.rung_of(recipe) == catalogue.top {
            return Ok(());
        }
        let first = self.best.clone();
        // The reference will not answer this one, and is asked only whether it refuses it.
        self.best.input.answer = None;
        let has_failed = self.fails_with(catalogue.at(recipe, catalogue.top), 1);
        if !matches!(has_failed, Ok(true)) || !self.is_vouched_for()? {
            self.best = first;
        }
        has_failed.map(drop)
    }

    pub fn growth(&mut self, catalogue: &Catalogue, recipe: &Recipe) -> Result<Option<Growth>> {
        let (trial, mut curve) = (self.search.trial, Curve::default());
        let terms = Terms { patience: Duration::ZERO, ..self.best.terms };
        let deadline = Instant::now() + A_FEW_SECONDS;
        let mut timed = Vec::new();
        for rung in catalogue.coarse_ladder() {
            if curve.is_long_enough() || rung == catalogue.top || Instant::now() > deadline {
                break;
            }
            let request = Request::Large(catalogue.at(recipe, rung));
            let Made::Input(input) = (self.maker)(&request)? else { continue };
            let Tried::Passed(run) = trial.run(&mut self.runner, input, terms)? else { break };
            curve.add(run.input.sizes.clone(), run.judgement.time());
            timed.push(run.input);
        }
        for input in timed.iter().cycle().take(RETIMINGS * timed.len()) {
            if Instant::now() > deadline {
                break;
            }
            if let Tried::Passed(run) = trial.run(&mut self.runner, input.clone(), terms)? {
                curve.add(run.input.sizes, run.judgement.time());
            }
        }
        Ok(curve.growth(trial.solution.limits.time, &self.best.input.sizes))
    }

    /// Gives the reference the last word on an input that it has not seen.
    fn is_vouched_for(&mut self) -> Result<bool> {
        if self.best.input.answer.is_some() || self.search.trial.reference.is_none() {
            return Ok(true);
        }
        let tried = self.search.trial.confirm(&mut self.runner, self.best.clone());
        match unless_interrupted(tried)? {
            Some(Tried::Failed(run)) => self.best = run,
            Some(_) => return Ok(false),
            None => {}
        }
        Ok(true)
    }

    /// Finds the user's line, for a panic inside a crate.
    pub fn locate(&mut self) -> Result<()> {
        self.runner.set_input(&self.best.input.text)?;
        let referee = self.search.trial.referee(self.best.terms.checks)?;
        self.best.judgement =
            referee.locate(&mut self.runner, None, self.best.judgement.clone())?;
        Ok(())
    }
}
