//! Measures the runs of a scored problem against the best so far, and records them.

use super::contestant::Contestant;
use super::judgement::{Judgement, Verdict};
use crate::workspace::cases::Case;
use crate::workspace::problem::{Problem, Role};
use crate::workspace::scores::{self, Attempt, Objective, Scores};
use crate::workspace::{Workspace, files};
use anyhow::{Context, Result};
use std::path::PathBuf;
use std::time::Duration;

pub struct Scoreboard<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    /// The file as it was at the start, with this run's best scores.
    scores: Result<Scores>,
    /// Every attempt so far: its input, and its case's name.
    offered: Vec<(u64, Attempt, String)>,
    standing: Standing,
}

/// How the solutions of one problem did.
pub struct Standing {
    pub problem: String,
    /// As the header has it.
    pub objective: Option<Objective>,
    pub time_limit: Duration,
    pub runs: Vec<Run>,
    /// Where the source of the best whole run is kept.
    pub best_source: Option<PathBuf>,
}

/// One solution on its cases.
pub struct Run {
    pub solution: String,
    pub is_main: bool,
    /// Less those of which the solution had no fair try.
    pub cases: Vec<CaseScore>,
    pub is_best_run: bool,
    /// How many cases make it whole, unless only some were asked for.
    whole: Option<usize>,
    source: Option<String>,
}

pub struct CaseScore {
    /// Among the problem's cases.
    pub position: usize,
    pub name: String,
    pub attempt: Attempt,
    /// That of the main solution's last whole run.
    pub before: Option<Attempt>,
    pub relative: f64,
    pub time: Duration,
    input: u64,
}

impl<'a> Scoreboard<'a> {
    /// None unless they solve a scored problem.
    pub fn open(workspace: &'a Workspace, rivals: &[Contestant<'a>]) -> Option<Scoreboard<'a>> {
        let mut runs = Vec::new();
        for contestant in rivals {
            let Some(scoring) = &contestant.scoring else { continue };
            runs.push(Run {
                solution: contestant.solution.source.stem.clone(),
                is_main: contestant.solution.source.role == Role::Solution,
                cases: Vec::new(),
                is_best_run: false,
                whole: contestant.has_every_case.then_some(contestant.cases().len()),
                source: scoring.source.clone(),
            });
        }
        let first = rivals.iter().find(|contestant| contestant.scoring.is_some())?;
        let (problem, objective) = (first.solution.problem, first.scoring.as_ref()?.objective);
        let scores = Scores::read(workspace, problem, objective.unwrap_or_default());
        let (name, time_limit) = (problem.name.clone(), first.time_limit()?);
        let standing = Standing { problem: name, objective, time_limit, runs, best_source: None };
        Some(Scoreboard { workspace, problem, scores, offered: Vec::new(), standing })
    }

    /// Lets a result set a best score.
    pub fn offer(&mut self, case: &Case, judgement: &Judgement) -> Option<(u64, Attempt)> {
        let attempt = match judgement.verdict() {
            Verdict::AC => Attempt::Scored(judgement.score?),
            Verdict::JE | Verdict::NA => return None,
            _ => Attempt::Failed,
        };
        let input = judgement.input_id?;
        self.scores.as_mut().ok()?.offer(input, attempt);
        self.offered.push((input, attempt, case.name.clone()));
        Some((input, attempt))
    }

    /// Adds a result to its solution's run, and gives its per cent of the best.
    pub fn enter(&mut self, by: &Contestant, position: usize, result: &Judgement) -> Option<f64> {
        let case = &by.cases()[position];
        let (input, attempt) = self.offer(case, result)?;
        let record = self.scores.as_ref().ok()?.records.get(&input)?;
        let relative = attempt.relative_to(record.best);
        let is_main = by.solution.source.role == Role::Solution;
        let is_its =
            |run: &&mut Run| run.is_main == is_main && run.solution == by.solution.source.stem;
        self.standing.runs.iter_mut().find(is_its)?.cases.push(CaseScore {
            position,
            name: case.name.clone(),
            attempt,
            before: record.last,
            relative,
            time: result.usage?.time,
            input,
        });
        Some(relative)
    }

    /// Of a run that has not ended, only the best scores are recorded.
    pub fn close(mut self, has_ended: bool) -> Result<Standing> {
        self.record(has_ended).context("no score was compared or saved")?;
        Ok(self.standing)
    }

    fn record(&mut self, has_ended: bool) -> Result<()> {
        let (root, problem) = (&self.workspace.root, self.problem);
        let objective = self.standing.objective.unwrap_or_default();
        // Another run may have written since ours began, so the file is read again.
        let _lock = files::lock(&root.join(problem.cases_folder()))?;
        let mut scores = Scores::read(self.workspace, problem, objective)?;
        if self.offered.is_empty() {
            return Ok(());
        }
        for (input, attempt, case) in self.offered.drain(..) {
            scores.offer(input, attempt).case = case;
        }
        let best_source = scores::best_source(problem, objective);
        let mut best_run = None;
        for run in &mut self.standing.runs {
            if !has_ended || run.whole != Some(run.cases.len()) {
                continue;
            }
            if run.is_main {
                for case in &run.cases {
                    scores.offer(case.input, case.attempt).last = Some(case.attempt);
                }
            }
            let kept = self.workspace.read(&best_source).ok();
            if let Some(source) = &run.source
                && run.replaces(kept.as_deref(), &scores)
            {
                files::replace(&root.join(&best_source), source.as_bytes())?;
                scores.records.values_mut().for_each(|record| record.best_run = None);
                for case in &run.cases {
                    scores.offer(case.input, case.attempt).best_run = Some(case.attempt);
                }
                best_run = Some(run);
            }
        }
        if let Some(run) = best_run {
            run.is_best_run = true;
        }
        self.standing.best_source = Some(best_source).filter(|path| root.join(path).exists());
        scores.write(root, problem)
    }
}

impl Run {
    pub fn case(&self, position: usize) -> Option<&CaseScore> {
        let found = self.cases.binary_search_by_key(&position, |case| case.position);
        Some(&self.cases[found.ok()?])
    }

    /// Whether it passed every case, and did better than the `kept` source on the inputs that both
    /// have run on. The same source doing as well is recorded again, as it may have more cases now.
    fn replaces(&self, kept: Option<&str>, scores: &Scores) -> bool {
        let mut lead = 0.0;
        let mut has_shared_inputs = false;
        for case in &self.cases {
            if case.attempt == Attempt::Failed {
                return false;
            }
            let record = &scores.records[&case.input];
            if let Some(rival) = record.best_run {
                lead += case.attempt.relative_to(record.best) - rival.relative_to(record.best);
                has_shared_inputs = true;
            }
        }
        let is_same_again = lead == 0.0 && kept == self.source.as_deref();
        kept.is_none() || !has_shared_inputs || lead > 0.0 || is_same_again
    }
}
