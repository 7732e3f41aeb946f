//! Tries inputs on all cores until one fails.
//!
//! Input number N depends only on the seed and N, and the lowest failing number wins. So the
//! result is the same however the numbers fall among the threads.

use super::trial::{Bench, Failure, Setup};
use crate::process::Cancelled;
use crate::report::progress;
use crate::units::count;
use anyhow::{Context, Result};
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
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
            let number = {
                let mut state = state();
                let spent = budget.runs.is_some_and(|runs| state.issued >= runs.get())
                    || (state.issued > 0
                        && budget.time.is_some_and(|time| started.elapsed() >= time));
                if spent || state.first.is_some() {
                    return Ok(());
                }
                progress::show(&format!("{} ran", count(state.ran, "input")));
                state.issued += 1;
                state.issued - 1
            };
            let mut hasher = DefaultHasher::new();
            let tried = match bench
                .generator
                .fresh(seed_of(budget.seed, number), number as u64)
                .context("the generator is at fault")
            {
                Ok(None) => continue,
                Ok(Some(input)) => {
                    input.text.hash(&mut hasher);
                    bench.try_input(input)
                }
                Err(error) => Err(error),
            };
            if tried.as_ref().is_err_and(|error| error.is::<Cancelled>()) {
                return Ok(());
            }
            let mut state = state();
            state.ran += 1;
            if state.distinct.len() < ENOUGH_VARIETY {
                state.distinct.insert(hasher.finish());
            }
            if let Some(failure) = tried.transpose()
                && state.first.as_ref().is_none_or(|first| number < first.0)
            {
                state.first = Some((number, failure));
            }
        }
    };
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..budget.jobs.get()).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
    })?;
    Ok(std::mem::take(&mut *state()))
}
