//! Tries small inputs on all cores until one fails.
//!
//! Input number N depends only on the seed and N, and the lowest failing number wins. So the
//! result is the same however the numbers fall among the threads.

use super::findings::{Coverage, Listener, Notice};
use super::inputs::{Made, seed_of};
use super::trial::{Setup, Tried, Worker, has_failed};
use crate::process::Cancelled;
use crate::text::fingerprint;
use anyhow::{Context, Result, bail};
use std::collections::HashSet;
use std::num::NonZero;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// Distinct inputs are counted only this far: enough to tell that they vary.
const ENOUGH_VARIETY: usize = 1000;

pub struct Options {
    pub seed: u64,
    pub runs: Option<NonZero<usize>>,
    pub time: Option<Duration>,
    pub jobs: NonZero<usize>,
    /// `--max`: no small inputs.
    pub is_largest_only: bool,
}

#[derive(Default)]
pub struct Search {
    issued: usize,
    pub coverage: Coverage,
    distinct: HashSet<u64>,
    /// The lowest-numbered input that failed, or that the generator failed on.
    pub first: Option<(usize, Result<Tried>)>,
}

impl Search {
    /// The number of the next input to try, unless the search is over.
    fn issue(&mut self, options: &Options, elapsed: Duration) -> Option<usize> {
        let out_of_runs = options.runs.is_some_and(|runs| self.issued >= runs.get());
        let out_of_time = self.issued > 0 && options.time.is_some_and(|time| elapsed >= time);
        if out_of_runs || out_of_time || self.first.is_some() {
            return None;
        }
        self.issued += 1;
        Some(self.issued - 1)
    }

    fn note(&mut self, number: usize, tried: Result<Tried>, has_reference: bool) {
        match &tried {
            Ok(Tried::Excused) => return self.coverage.excused += 1,
            Ok(Tried::Judged(trial)) => {
                self.coverage.count(&trial.input.text, &trial.input.sizes, &trial.judgement);
                self.coverage.beyond_reference +=
                    usize::from(has_reference && trial.answer.is_none());
                if self.distinct.len() < ENOUGH_VARIETY {
                    self.distinct.insert(fingerprint(&trial.input.text));
                }
                if !has_failed(&trial.judgement) {
                    return;
                }
            }
            _ => {}
        }
        if self.first.as_ref().is_none_or(|first| number < first.0) {
            self.first = Some((number, tried));
        }
    }

    /// How many inputs differed, if that is suspiciously few.
    pub fn few_distinct(&self) -> Option<usize> {
        let (distinct, ran) = (self.distinct.len(), self.coverage.ran);
        ((distinct == 1 && ran > 1) || (distinct < ENOUGH_VARIETY && distinct * 20 < ran))
            .then_some(distinct)
    }
}

pub fn search(setup: &Setup, options: &Options, listener: Listener) -> Result<Search> {
    let (shared, started) = (Mutex::new(Search::default()), Instant::now());
    let state = || shared.lock().expect("no worker panics");
    let work = || -> Result<()> {
        let mut worker = Worker::new(setup)?;
        while setup.cancel.check().is_ok() {
            let Some(number) = state().issue(options, started.elapsed()) else { break };
            let made = worker.maker.fresh(seed_of(options.seed, number), number as u64);
            let tried = match made.context("the generator is at fault") {
                Ok(Made::Input(input)) => worker.try_input(input),
                Ok(Made::Rejected(broken)) => {
                    state().coverage.reject(broken);
                    continue;
                }
                Ok(Made::TooLarge) => {
                    bail!("even a small input would be too large; see the low ends of its sizes")
                }
                Err(error) => Err(error),
            };
            if tried.as_ref().is_err_and(|error| error.is::<Cancelled>()) {
                break;
            }
            let mut state = state();
            state.note(number, tried, worker.has_reference());
            listener(Notice::Ran(state.coverage.ran));
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..options.jobs.get()).map(|_| scope.spawn(work)).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("no worker panics"))
    })?;
    Ok(std::mem::take(&mut *state()))
}
