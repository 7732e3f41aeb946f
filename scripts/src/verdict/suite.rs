//! Many solutions on their stored cases.

pub use super::contestant::{Contestant, narrow};
use super::judgement::{Cause, Judgement, Status, Verdict};
use super::scoreboard::{Scoreboard, Standing};
use crate::process::{Cancel, Runner, Usage, run_in_order};
use crate::workspace::Workspace;
use crate::workspace::cases::Case;
use anyhow::Result;
use std::num::NonZero;

/// Is told the results in order.
pub trait Observer {
    fn begin(&mut self, _cases: usize) {}
    /// `case` is absent for what concerns the whole solution.
    fn result(&mut self, contestant: &Contestant, case: Option<&Case>, judgement: &Judgement);
    fn solution(&mut self, contestant: &Contestant, tally: &Tally);
    /// So many results of a scored problem are in, and will be told later.
    fn held_back(&mut self, _results: usize) {}
    /// After the last solution of a scored problem; or why its scores were not recorded.
    fn standing(&mut self, _standing: Result<Standing>) {}
    fn end(&mut self) {}
}

/// How one solution did.
#[derive(Default)]
pub struct Tally {
    /// Each case's name and verdict.
    pub cases: Vec<(String, Verdict)>,
    /// The verdict on what is wrong with the solution, and with no one case.
    pub of_the_whole: Option<Verdict>,
    pub peak: Usage,
    /// The sum of the points, if any were given.
    pub score: Option<f64>,
    pub status: Status,
}

/// Gives the judgements one by one, in the order of the contestants and their cases.
type Next<'a> = &'a mut dyn FnMut() -> Result<Judgement>;

/// One tally for each contestant.
pub fn run(
    workspace: &Workspace,
    contestants: &[Contestant],
    jobs: NonZero<usize>,
    cancel: &Cancel,
    observer: &mut dyn Observer,
) -> Result<Vec<Tally>> {
    let mut work = Vec::new();
    for contestant in contestants {
        if let Ok(entry) = &contestant.entry {
            work.extend((0..contestant.cases().len()).map(|position| (entry, position)));
        }
    }
    observer.begin(work.len());
    let judge = |runner: &mut Runner, index: usize| {
        let (entry, position) = work[index];
        entry.judge(runner, position)
    };
    run_in_order(&workspace.root, cancel, jobs, work.len(), judge, |next| {
        let mut tallies = Vec::new();
        let are_rivals =
            |a: &Contestant, b: &Contestant| a.solution.problem.name == b.solution.problem.name;
        for rivals in contestants.chunk_by(are_rivals) {
            let mut board = Scoreboard::open(workspace, rivals);
            let judged = judge_rivals(rivals, next, board.as_mut(), observer);
            // Even after Ctrl-C, the best scores so far are kept.
            let standing = board.map(|board| board.close(judged.is_ok()));
            let mut judged = judged?;
            if let Some(standing) = standing {
                if standing.is_err() {
                    judged[0].status = Status::Faulty;
                }
                observer.standing(standing);
            }
            tallies.extend(judged);
        }
        observer.end();
        Ok(tallies)
    })
}

/// Judges the solutions of one problem.
fn judge_rivals(
    rivals: &[Contestant],
    next: Next,
    mut board: Option<&mut Scoreboard>,
    observer: &mut dyn Observer,
) -> Result<Vec<Tally>> {
    // All are measured against the same best scores, so none is reported before the last has run.
    let mut held_back = Vec::new();
    if rivals.len() > 1
        && let Some(board) = &mut board
    {
        for case in rivals.iter().flat_map(Contestant::cases) {
            let judgement = next()?;
            board.offer(case, &judgement);
            held_back.push(judgement);
            observer.held_back(held_back.len());
        }
    }
    let mut held_back = held_back.into_iter();
    let mut tallies = Vec::new();
    for contestant in rivals {
        let mut tally = Tally::default();
        for (position, case) in contestant.cases().iter().enumerate() {
            let mut judgement = held_back.next().map_or_else(&mut *next, Ok)?;
            if let Some(board) = &mut board {
                judgement.relative = board.enter(contestant, position, &judgement);
            }
            tally.add(contestant, case, &judgement);
            observer.result(contestant, Some(case), &judgement);
        }
        if let Some(cause) = fault_of_the_whole(contestant, &tally) {
            tally.of_the_whole = Some(cause.verdict());
            tally.status = tally.status.max(cause.verdict().status());
            observer.result(contestant, None, &cause.into());
        }
        observer.solution(contestant, &tally);
        tallies.push(tally);
    }
    Ok(tallies)
}

impl Tally {
    pub fn count(&self, wanted: Verdict) -> usize {
        self.cases.iter().filter(|(_, verdict)| *verdict == wanted).count()
    }

    /// An input without an answer is none.
    pub fn failures(&self) -> impl Iterator<Item = &(String, Verdict)> {
        self.cases.iter().filter(|(_, verdict)| !matches!(verdict, Verdict::AC | Verdict::NA))
    }

    fn add(&mut self, contestant: &Contestant, case: &Case, judgement: &Judgement) {
        let verdict = judgement.verdict();
        self.cases.push((case.name.clone(), verdict));
        self.peak = self.peak.max(judgement.usage.unwrap_or_default());
        if let Some(score) = judgement.score {
            *self.score.get_or_insert(0.0) += score;
        }
        if !contestant.gets_by_with(verdict) {
            self.status = self.status.max(verdict.status());
        }
    }
}

/// What is wrong with a solution, and with no one case.
fn fault_of_the_whole(contestant: &Contestant, tally: &Tally) -> Option<Cause> {
    if let Err(cause) = &contestant.entry {
        return Some(cause.clone());
    } else if tally.cases.is_empty() {
        return Some(Cause::NoCases(contestant.solution.problem.name.clone()));
    }
    let expected = contestant.expect?;
    let is_unmet = contestant.has_every_case && tally.count(expected) == 0;
    is_unmet.then_some(Cause::Unmet(expected))
}
