//! Takes a strategy's requests to a supply, and its inputs to the trial, on all cores.
//!
//! The earliest request that fails wins, so the result is the same however they fall among threads.

use super::coverage::Coverage;
use super::findings::{Listener, Notice, Stage};
use super::inputs::{Made, Maker, Request, Skipped, Supply};
use super::trial::{Run, Terms, Trial, Tried, is_over_a_limit};
use crate::build::lineup::Checks;
use crate::input::draw::Recipe;
use crate::process::Runner;
use crate::text::fingerprint;
use crate::verdict::Judgement;
use anyhow::{Error, Result, bail};
use std::collections::HashSet;
use std::num::NonZero;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

pub struct Search<'a> {
    pub trial: &'a Trial<'a>,
    pub supply: &'a dyn Supply,
    pub jobs: NonZero<usize>,
    pub listener: Listener<'a>,
    pub coverage: Mutex<Coverage>,
    /// Two recipes may give one input.
    pub tried: Mutex<HashSet<u64>>,
}

/// One batch of requests.
#[derive(Clone, Copy)]
pub struct Round {
    pub stage: Stage,
    /// For the reference, on each input.
    pub patience: Duration,
    /// After this long no more are started. The first always is.
    pub time: Option<Duration>,
}

/// What a large input that passed has cost.
pub struct Timing {
    /// Among its round's requests, from 0.
    pub number: usize,
    pub recipe: Recipe,
    pub bytes: usize,
    pub solution: Duration,
    pub reference: Option<Duration>,
}

/// Why a search ends early.
pub enum Stop {
    Failure(Box<Failure>),
    ReferenceCrashed(Box<Judgement>),
    Error(Error),
}

pub struct Failure {
    pub stage: Stage,
    /// Among its round's requests, from 0.
    pub number: usize,
    pub request: Request,
    pub run: Run,
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop::Error(error)
    }
}

type Requests<'a> = &'a mut (dyn Iterator<Item = Request> + Send);

/// What the threads of one round share.
struct Queue<'a> {
    requests: Requests<'a>,
    issued: usize,
    deadline: Option<Instant>,
    timings: Vec<Timing>,
    /// While there is one, nothing more is issued.
    suspects: Vec<(usize, Request, Result<Tried>)>,
}

impl Queue<'_> {
    fn issue(&mut self) -> Option<(usize, Request)> {
        let is_late = self.issued > 0 && self.deadline.is_some_and(|end| Instant::now() >= end);
        if is_late || !self.suspects.is_empty() {
            return None;
        }
        let request = self.requests.next()?;
        self.issued += 1;
        Some((self.issued - 1, request))
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no worker panics")
}

impl Search<'_> {
    pub fn run(&self, round: Round, requests: Requests) -> Result<Vec<Timing>, Stop> {
        let deadline = round.time.and_then(|time| Instant::now().checked_add(time));
        let (timings, suspects) = (Vec::new(), Vec::new());
        let queue = Mutex::new(Queue { requests, issued: 0, deadline, timings, suspects });
        loop {
            std::thread::scope(|scope| {
                let work = || self.work(round, &queue);
                let threads: Vec<_> = (0..self.jobs.get()).map(|_| scope.spawn(work)).collect();
                threads.into_iter().try_for_each(|thread| thread.join().expect("no worker panics"))
            })?;
            let mut queue = lock(&queue);
            if queue.suspects.is_empty() {
                return Ok(std::mem::take(&mut queue.timings));
            }
            let mut suspects = std::mem::take(&mut queue.suspects);
            suspects.sort_by_key(|&(number, ..)| number);
            for (number, request, tried) in suspects {
                match self.confirmed(tried?)? {
                    Tried::Failed(run) => {
                        let failure = Failure { stage: round.stage, number, request, run };
                        return Err(Stop::Failure(Box::new(failure)));
                    }
                    Tried::ReferenceCrashed(crash) => return Err(Stop::ReferenceCrashed(crash)),
                    cleared => queue.timings.extend(self.count(round, number, request, cleared)),
                }
            }
        }
    }

    /// One thread's share, until the queue has no more to give.
    fn work(&self, round: Round, queue: &Mutex<Queue>) -> Result<()> {
        let issue = || lock(queue).issue();
        let Some(first) = issue() else { return Ok(()) };
        let (mut maker, mut runner) = (self.supply.maker(), self.trial.runner()?);
        for (number, mut request) in std::iter::once(first).chain(std::iter::from_fn(issue)) {
            let mut tried = self.attempt(round, &request, &mut maker, &mut runner);
            // Only stated limits count: it must be as slow with every guessed value tiny.
            if let (Ok(Some(Tried::GuessedSize)), Request::Large(recipe)) = (&tried, &mut request) {
                recipe.is_timid = true;
                lock(&self.coverage).excused += 1;
                tried = self.attempt(round, &request, &mut maker, &mut runner);
            }
            match tried.transpose() {
                None => {}
                Some(suspect @ (Ok(Tried::Failed(_) | Tried::ReferenceCrashed(_)) | Err(_))) => {
                    lock(queue).suspects.push((number, request, suspect));
                }
                Some(Ok(cleared)) => {
                    let timing = self.count(round, number, request, cleared);
                    lock(queue).timings.extend(timing);
                }
            }
        }
        Ok(())
    }

    /// None if the request gave no input, or none that is new.
    fn attempt(
        &self,
        round: Round,
        request: &Request,
        maker: &mut Maker,
        runner: &mut Runner,
    ) -> Result<Option<Tried>> {
        self.trial.cancel.check()?;
        let is_small = round.stage == Stage::Small;
        let input = match maker(request)? {
            Made::Input(input) => input,
            Made::Dropped(broken) => {
                let mut coverage = lock(&self.coverage);
                coverage.dropped += 1;
                coverage.broken = coverage.broken.take().or(broken);
                return Ok(None);
            }
            Made::Unable(Skipped::TooLarge) if is_small => {
                bail!("even a small input would be too large; see the low ends of its sizes")
            }
            Made::Unable(why) => {
                lock(&self.coverage).skip(why);
                return Ok(None);
            }
        };
        if !is_small {
            // With more patience, or as a size that counts, the same text is a new trial.
            let terms = round.patience.as_millis() as u64 * 2 + u64::from(input.has_guessed_size);
            let key = fingerprint(&input.text) ^ terms;
            if !lock(&self.tried).insert(key) {
                return Ok(None);
            }
        }
        let terms = Terms { patience: round.patience, is_small, checks: Checks::On };
        self.trial.run(runner, input, terms).map(Some)
    }

    fn confirmed(&self, suspect: Tried) -> Result<Tried> {
        let Tried::Failed(run) = suspect else { return Ok(suspect) };
        if is_over_a_limit(&run.judgement) {
            (self.listener)(Notice::Confirming);
        }
        self.trial.confirm(&mut self.trial.runner()?, run)
    }

    fn count(
        &self,
        round: Round,
        number: usize,
        request: Request,
        cleared: Tried,
    ) -> Option<Timing> {
        let mut coverage = lock(&self.coverage);
        match &cleared {
            Tried::Passed(run) => coverage.count(run),
            Tried::Refused => coverage.refused += 1,
            Tried::GuessedSize => coverage.excused += 1,
            Tried::Unvouched => coverage.unvouched += 1,
            Tried::Failed(_) | Tried::ReferenceCrashed(_) => unreachable!("those end a search"),
        }
        (self.listener)(Notice::Progress(round.stage, &coverage));
        let (Tried::Passed(run), Request::Large(recipe)) = (cleared, request) else { return None };
        let (bytes, solution) = (run.input.text.len(), run.judgement.time());
        Some(Timing { number, recipe, bytes, solution, reference: run.reference_time })
    }
}
