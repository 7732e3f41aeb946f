//! Runs a bundle's executable on the problem's cases.

use crate::build::{Builder, lineup};
use crate::bundle::findings::Bundle;
use crate::verdict::suite::{self, Contestant, Observer, Tally};
use crate::verdict::{Judgement, Status, Verdict};
use crate::workspace::cases::{self, Case};
use crate::workspace::judges::Judge;
use crate::workspace::problem::Solution;
use crate::workspace::settings::Settings;
use anyhow::Result;
use std::num::NonZero;

pub struct CaseResults {
    pub status: Status,
    pub passed: usize,
    /// Inputs without an answer, which ran within the limits.
    pub only_run: usize,
    /// Each with its case's name, unless it kept all of them from running.
    pub failed: Vec<(Option<String>, Verdict)>,
}

/// Counts the results on their way to another observer.
struct Counter<'a> {
    results: CaseResults,
    shown_by: &'a mut dyn Observer,
}

pub fn judge(
    builder: &Builder,
    (solution, judge): (Solution, &Judge),
    bundle: &Bundle,
    jobs: NonZero<usize>,
    shown_by: &mut dyn Observer,
) -> Result<CaseResults> {
    let workspace = builder.workspace;
    let results =
        CaseResults { status: Status::Passed, passed: 0, only_run: 0, failed: Vec::new() };
    if cases::find(workspace, solution.problem).is_ok_and(|cases| cases.is_empty()) {
        return Ok(results);
    }
    let settings = Settings::load(workspace, solution)?;
    let prepared =
        lineup::prepare_built(builder, solution, settings, judge, bundle.executable.clone())?;
    let contestants = [Contestant::new(workspace, solution, prepared).for_submission()];
    let mut counter = Counter { results, shown_by };
    let status = suite::run(workspace, &contestants, jobs, builder.cargo.cancel, &mut counter)?;
    Ok(CaseResults { status, ..counter.results })
}

impl Observer for Counter<'_> {
    fn begin(&mut self, cases: usize) {
        self.shown_by.begin(cases);
    }

    fn result(&mut self, contestant: &Contestant, case: Option<&Case>, judgement: &Judgement) {
        match judgement.verdict() {
            Verdict::AC => self.results.passed += 1,
            Verdict::NA => self.results.only_run += 1,
            verdict => self.results.failed.push((case.map(|case| case.name.clone()), verdict)),
        }
        self.shown_by.result(contestant, case, judgement);
    }

    fn solution(&mut self, contestant: &Contestant, tally: &Tally) {
        self.shown_by.solution(contestant, tally);
    }

    fn end(&mut self) {
        self.shown_by.end();
    }
}
