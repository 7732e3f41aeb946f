//! Many solutions on many cases: run on all cores, reported in order.

use super::lineup::Contestant;
use super::{Judgement, Status, Verdict};
use crate::process::{Cancel, Runner, Usage};
use crate::text::{nearest, shell_word};
use crate::workspace::Workspace;
use crate::workspace::cases::{self, Case};
use anyhow::{Result, bail};
use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;

/// How many panics of one solution are run again to find the user's line.
const PANICS_LOCATED: usize = 10;

pub trait Observer {
    fn begin(&mut self, results: usize);
    /// `case` is absent for what concerns the whole solution.
    fn result(&mut self, contestant: &Contestant, case: Option<&Case>, judgement: &Judgement);
    fn solution(&mut self, contestant: &Contestant, tally: &Tally);
    fn end(&mut self);
}

pub struct Tally {
    pub verdicts: BTreeMap<Verdict, usize>,
    pub peak: Usage,
    pub status: Status,
}

pub struct Suite<'a> {
    workspace: &'a Workspace,
    /// Each with its cases, or the reason that none will run.
    plans: Vec<(Contestant<'a>, Result<Vec<Case>, Judgement>)>,
    all_cases: bool,
}

impl<'a> Suite<'a> {
    pub fn new(
        workspace: &'a Workspace,
        contestants: Vec<Contestant<'a>>,
        only: Option<&str>,
    ) -> Result<Suite<'a>> {
        let (mut plans, mut names) = (Vec::new(), Vec::new());
        for contestant in contestants {
            let problem = contestant.entry.problem;
            let mut cases = contestant
                .referee
                .as_ref()
                .map_err(Clone::clone)
                .and_then(|_| Ok(cases::find(workspace, problem)?));
            match (&mut cases, only) {
                (Ok(cases), Some(only)) => {
                    names.extend(cases.iter().map(|case| case.name.clone()));
                    let file = Path::new(only).file_name();
                    let is_file = |path: &Path| path.file_name() == file;
                    cases.retain(|case| {
                        case.name == only || case.input.as_deref().is_some_and(is_file)
                    });
                    if cases.is_empty() {
                        continue;
                    }
                }
                (Ok(found), None) if found.is_empty() => {
                    let missing = Judgement::new(
                        Verdict::NA,
                        format!("no cases in {}/", problem.cases_folder().display()),
                    );
                    cases = Err(missing
                        .hint(format!("add some with `just add {}`", shell_word(&problem.name))));
                }
                _ => {}
            }
            plans.push((contestant, cases));
        }
        if let (true, Some(only)) = (plans.is_empty(), only) {
            let guess = nearest(only, names.iter().map(String::as_str))
                .map(|name| format!("; did you mean `{name}`?"));
            bail!("no case is named `{only}`{}", guess.unwrap_or_default());
        }
        Ok(Suite { workspace, plans, all_cases: only.is_none() })
    }

    pub fn run(
        &self,
        jobs: NonZero<usize>,
        cancel: &Cancel,
        observer: &mut dyn Observer,
    ) -> Result<Status> {
        let mut work = Vec::new();
        for (contestant, cases) in &self.plans {
            if let (Ok(referee), Ok(cases)) = (&contestant.referee, cases) {
                work.extend(cases.iter().map(|case| (referee, case)));
            }
        }
        observer.begin(work.len());
        let next = AtomicUsize::new(0);
        std::thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for sender in vec![sender; jobs.get().min(work.len())] {
                let (work, next) = (&work, &next);
                scope.spawn(move || {
                    let judge_all = || -> Result<()> {
                        let mut runner = Runner::new(&self.workspace.root, cancel)?;
                        loop {
                            let index = next.fetch_add(1, Relaxed);
                            let Some((referee, case)) = work.get(index) else { return Ok(()) };
                            let judgement = referee.judge_case(&mut runner, case)?;
                            if sender.send(Ok((index, judgement))).is_err() {
                                return Ok(());
                            }
                        }
                    };
                    judge_all().or_else(|error| sender.send(Err(error))).ok()
                });
            }
            let (mut early, mut due) = (BTreeMap::new(), 0);
            let mut next_in_order = || loop {
                if let Some(judgement) = early.remove(&due) {
                    due += 1;
                    return Ok(judgement);
                }
                let (index, judgement) = results.recv()??;
                early.insert(index, judgement);
            };
            let mut status = Status::Passed;
            for (contestant, cases) in &self.plans {
                let tally = self.tally(contestant, cases, &mut next_in_order, cancel, observer)?;
                observer.solution(contestant, &tally);
                status = status.max(tally.status);
            }
            observer.end();
            Ok(status)
        })
    }

    fn tally(
        &self,
        contestant: &Contestant,
        cases: &Result<Vec<Case>, Judgement>,
        next: &mut dyn FnMut() -> Result<Judgement>,
        cancel: &Cancel,
        observer: &mut dyn Observer,
    ) -> Result<Tally> {
        let mut tally =
            Tally { verdicts: BTreeMap::new(), peak: Usage::default(), status: Status::Passed };
        let (referee, cases) = match (&contestant.referee, cases) {
            (Ok(referee), Ok(cases)) => (referee, cases),
            (Err(obstacle), _) | (_, Err(obstacle)) => {
                observer.result(contestant, None, obstacle);
                return Ok(Tally { status: obstacle.verdict.status(), ..tally });
            }
        };
        for case in cases {
            let mut judgement = next()?;
            let seen = tally.verdicts.entry(judgement.verdict).or_default();
            *seen += 1;
            if judgement.lacks_site() && *seen <= PANICS_LOCATED {
                let mut runner = Runner::new(&self.workspace.root, cancel)?;
                let answer = referee.load(&mut runner, case)?;
                referee.locate(&mut runner, answer.as_deref(), &mut judgement)?;
            }
            if let (Verdict::NA, Some(input)) = (judgement.verdict, &case.input) {
                judgement.message =
                    format!("no answer: {} is missing", input.with_extension("out").display());
            }
            let usage = judgement.usage.unwrap_or_default();
            tally.peak = Usage {
                time: tally.peak.time.max(usage.time),
                memory: tally.peak.memory.max(usage.memory),
            };
            if !contestant.excuses(judgement.verdict) {
                tally.status = tally.status.max(judgement.verdict.status());
            }
            observer.result(contestant, Some(case), &judgement);
        }
        if let Some(expect) = contestant.expect.as_ref().filter(|_| self.all_cases)
            && !tally.verdicts.keys().any(|verdict| verdict.to_string() == *expect)
        {
            let unmet = Judgement::new(
                Verdict::WA,
                format!("its header expects {expect}, which no case gave"),
            );
            observer.result(
                contestant,
                None,
                &unmet.hint("add a case that shows its fault, or change `expect`"),
            );
            tally.status = tally.status.max(Status::Failed);
        }
        Ok(tally)
    }
}

impl Contestant<'_> {
    /// A solution that is known to be wrong may fail a case in any way of its own.
    pub fn excuses(&self, verdict: Verdict) -> bool {
        self.expect.is_some() && !matches!(verdict, Verdict::CE | Verdict::NA | Verdict::JE)
    }
}
