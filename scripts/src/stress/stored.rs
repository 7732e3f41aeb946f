//! A glance at the stored cases before the search. One misreading of the statement tends to get
//! into both solutions, which then always agree; or into the header, which then misleads.

use super::findings::{Listener, Notice};
use crate::input::case::broken_rule;
use crate::process::{Cancel, Runner};
use crate::verdict::{Referee, Verdict};
use crate::workspace::cases::{self, Case};
use crate::workspace::model::{Drawable, ShapeSource};
use crate::workspace::problem::Problem;
use anyhow::Result;
use std::path::Path;
use std::time::{Duration, Instant};

/// A brute force is not meant for large cases, so each program gets only a moment.
const GLANCE: Duration = Duration::from_millis(100);
const ALL_GLANCES: Duration = Duration::from_millis(500);

pub fn glance(
    solution: &Referee,
    reference: Option<&Referee>,
    problem: &Problem,
    drawable: &Drawable,
    cancel: &Cancel,
    listener: Listener,
) -> Result<()> {
    let (root, cases) = (&solution.workspace.root, cases::find(solution.workspace, problem)?);
    if cases.is_empty() {
        return Ok(());
    }
    if drawable.obstacle.is_none() {
        check_rules(drawable, &cases, root, listener);
    }
    let first_with = |verdicts: &[Verdict], referee: &Referee| -> Result<_> {
        let mut hurried = referee.clone();
        hurried.limits.time = GLANCE;
        let (mut runner, started) = (Runner::new(root, cancel)?, Instant::now());
        for case in cases.iter().take_while(|_| started.elapsed() < ALL_GLANCES) {
            let judgement = hurried.judge_case(&mut runner, case)?;
            if verdicts.contains(&judgement.verdict()) {
                return Ok(Some((&case.name, judgement)));
            }
        }
        Ok(None)
    };
    if let Some((case, judgement)) = first_with(&[Verdict::WA, Verdict::RE], solution)? {
        listener(Notice::SolutionFails(case, &judgement));
    }
    if let Some(reference) = reference
        && let Some((case, judgement)) = first_with(&[Verdict::WA], reference)?
    {
        listener(Notice::ReferenceFails(case, &judgement));
    }
    Ok(())
}

/// Tells of the first case that breaks a rule, or that the header's `input` does not read.
fn check_rules(drawable: &Drawable, cases: &[Case], root: &Path, listener: Listener) {
    let (started, mut misfits, mut any_fits) = (Instant::now(), Vec::new(), false);
    for case in cases.iter().take_while(|_| started.elapsed() < ALL_GLANCES) {
        let Ok(text) = case.read_input(root) else { continue };
        match broken_rule(&drawable.model, &*drawable.notation, &text) {
            Ok(Some(broken)) => return listener(Notice::CaseBreaks(&case.name, &broken)),
            Ok(None) => any_fits = true,
            Err(misfit) => misfits.push((&case.name, misfit)),
        }
    }
    if let Some((case, misfit)) = misfits.first()
        && !any_fits
        && drawable.from == ShapeSource::Header
    {
        listener(Notice::CaseMisfits(case, misfit));
    }
}
