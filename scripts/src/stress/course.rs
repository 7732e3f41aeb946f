//! The order of the strategies: the kept find, small inputs, and then large ones.

use super::conclude::{Care, conclude};
use super::coverage::Coverage;
use super::findings::{Conclusion, Findings, Listener, Stage};
use super::hunt::{hunt, patience, try_largest};
use super::inputs::{Kept, Request, Skipped, Supply, seed_of};
use super::search::{Round, Search, Stop};
use super::trial::Trial;
use crate::process::Cancelled;
use crate::workspace::problem::Problem;
use anyhow::Result;
use std::cmp::Reverse;
use std::num::NonZero;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// What the reference gets for a small input that has grown past tiny.
const SMALL_PATIENCE: Duration = Duration::from_millis(300);

pub struct Course<'a> {
    pub trial: &'a Trial<'a>,
    pub problem: &'a Problem,
    pub seed: u64,
    pub jobs: NonZero<usize>,
    pub care: Care,
    pub listener: Listener<'a>,
    pub findings: Findings,
}

impl Course<'_> {
    pub fn try_kept(&mut self, kept: Option<Kept>) -> Result<()> {
        let Some(kept) = kept else { return Ok(()) };
        self.findings.kept = self.follow(&kept, Coverage::default(), &|search| {
            let round = Round { stage: Stage::Kept, patience: patience(search), time: None };
            search.run(round, &mut std::iter::once(Request::Replay(String::new()))).map(drop)
        })?;
        Ok(())
    }

    /// They grow slowly. Input N depends only on the seed and N.
    pub fn try_small(
        &mut self,
        supply: &dyn Supply,
        runs: usize,
        time: Option<Duration>,
    ) -> Result<()> {
        let (seed, started) = (self.seed, Instant::now());
        let request =
            |number| Request::Small { seed: seed_of(seed, number), number: number as u64 };
        let round = Round { stage: Stage::Small, patience: SMALL_PATIENCE, time };
        let strategy = |search: &Search| search.run(round, &mut (0..runs).map(request)).map(drop);
        self.findings.small = self.follow(supply, Coverage::default(), &strategy)?;
        self.findings.small_time = started.elapsed();
        Ok(())
    }

    /// With no time, only the largest inputs are tried, and their answers go unchecked.
    pub fn try_large(
        &mut self,
        supplies: &[Box<dyn Supply + '_>],
        time: Option<Duration>,
    ) -> Result<()> {
        let (mut coverage, mut able, mut unable) = (Coverage::default(), Vec::new(), Vec::new());
        for supply in supplies {
            match supply.catalogue() {
                Ok(catalogue) => able.push((&**supply, catalogue)),
                Err(why) => unable.push(why),
            }
        }
        if !able.iter().any(|(_, catalogue)| catalogue.knows_limits()) {
            coverage.skip(unable.pop().unwrap_or(Skipped::NotAsked));
        }
        // Each has a part of the time by how much it has to offer, and the richest goes first.
        able.sort_by_key(|(_, catalogue)| Reverse(catalogue.variety()));
        let variety: usize = able.iter().map(|(_, catalogue)| catalogue.variety()).sum();
        for (supply, catalogue) in able {
            coverage = self.follow(supply, coverage, &|search| match time {
                Some(time) => {
                    hunt(search, catalogue, time / variety as u32 * catalogue.variety() as u32)
                }
                None => try_largest(search, catalogue, Duration::ZERO),
            })?;
        }
        (self.findings.large, self.findings.has_hunted) = (coverage, time.is_some());
        Ok(())
    }

    /// Does nothing once the run has ended, by a find or by Ctrl-C.
    fn follow(
        &mut self,
        supply: &dyn Supply,
        coverage: Coverage,
        strategy: &dyn Fn(&Search) -> Result<(), Stop>,
    ) -> Result<Coverage> {
        let Course { trial, jobs, listener, .. } = *self;
        if self.findings.end.is_some() || trial.cancel.check().is_err() {
            return Ok(coverage);
        }
        let coverage = Mutex::new(coverage);
        let search = Search { trial, supply, jobs, listener, coverage, tried: Mutex::default() };
        self.findings.end = match strategy(&search) {
            Ok(()) => None,
            Err(Stop::Failure(failure)) => {
                Some(conclude(&search, self.problem, *failure, self.seed, self.care)?)
            }
            Err(Stop::ReferenceCrashed(crash)) => Some(Conclusion::ReferenceCrashed(*crash)),
            Err(Stop::Error(error)) if error.is::<Cancelled>() => None,
            Err(Stop::Error(error)) => return Err(error),
        };
        Ok(search.coverage.into_inner().expect("no worker panics"))
    }
}
