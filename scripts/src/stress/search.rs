//! Tries inputs on all cores until one fails.
//!
//! Input number N depends only on the seed and N, and the lowest failing number wins. So the
//! result is the same however the numbers fall among the threads.

use super::generator::Input;
use super::trial::{Bench, Failure, Setup};
use crate::process::Cancelled;
use crate::report::progress;
use crate::units::count;
use anyhow::{Context, Result};
use std::collections::HashSet;
use std::num::NonZero;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// Distinct inputs are counted only this far: enough to tell that they vary.
const ENOUGH_VARIETY: usize = 1000;

pub struct Budget {
    pub seed: u64,
    pub runs: Option<NonZero<usize>>,
    pub time: Option<Duration>,
    pub jobs: NonZero<usize>,
}

#[derive(Default)]
pub struct Search {
    issued: usize,
    /// Inputs that were judged.
    pub ran: usize,
    distinct: HashSet<u64>,
    /// The lowest-numbered input that failed, or that the generator failed on.
    pub first: Option<(usize, Result<Failure>)>,
}

impl Search {
    /// The number of the next input to try, unless the search is over.
    fn issue(&mut self, budget: &Budget, elapsed: Duration) -> Option<usize> {
        let out_of_runs = budget.runs.is_some_and(|runs| self.issued >= runs.get());
        let out_of_time = self.issued > 0 && budget.time.is_some_and(|time| elapsed >= time);
        if out_of_runs || out_of_time || self.first.is_some() {
            return None;
        }
        progress::show(&format!("{} ran", count(self.ran, "input")));
        self.issued += 1;
        Some(self.issued - 1)
    }

    fn note(&mut self, number: usize, fingerprint: Option<u64>, failure: Option<Result<Failure>>) {
        self.ran += 1;
        self.distinct.extend(fingerprint.filter(|_| self.distinct.len() < ENOUGH_VARIETY));
        if let Some(failure) = failure
            && self.first.as_ref().is_none_or(|first| number < first.0)
        {
            self.first = Some((number, failure));
        }
    }

    /// How many inputs differed, if that is suspiciously few.
    pub fn few_distinct(&self) -> Option<usize> {
        let distinct = self.distinct.len();
        ((distinct == 1 && self.ran > 1) || (distinct < ENOUGH_VARIETY && distinct * 20 < self.ran))
            .then_some(distinct)
    }
}

pub fn seed_of(seed: u64, number: usize) -> u64 {
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..) ^ number as u64).u64(..)
}

pub fn search(setup: &Setup, budget: &Budget) -> Result<Search> {
    let (shared, started) = (Mutex::new(Search::default()), Instant::now());
    let state = || shared.lock().expect("no worker panics");
    let work = || -> Result<()> {
        let mut bench = Bench::new(setup)?;
        loop {
            let Some(number) = state().issue(budget, started.elapsed()) else { return Ok(()) };
            let made = bench.generator.fresh(seed_of(budget.seed, number), number as u64);
            let Some(input) = made.context("the generator is at fault").transpose() else {
                continue;
            };
            let fingerprint = input.as_ref().ok().map(Input::fingerprint);
            match input.and_then(|input| bench.try_input(input)) {
                Err(error) if error.is::<Cancelled>() => return Ok(()),
                tried => state().note(number, fingerprint, tried.transpose()),
            }
        }
    };
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..budget.jobs.get()).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
    })?;
    Ok(std::mem::take(&mut *state()))
}
