//! How far the reference is trusted, and what it is held to.

use crate::process::{Cancel, Runner};
use crate::report::warn;
use crate::units::Size;
use crate::verdict::{Referee, Verdict};
use crate::workspace::cases;
use crate::workspace::problem::Solution;
use anyhow::Result;
use std::time::{Duration, Instant};

/// A brute force is not meant for large cases, so checking it gets only a moment.
const GLANCE: Duration = Duration::from_millis(100);
const ALL_GLANCES: Duration = Duration::from_millis(500);

/// The reference is there for its answers, so it is held to no more than finishing.
pub fn generous(mut reference: Referee) -> Referee {
    reference.checker = None;
    reference.limits.time = (5 * reference.limits.time).max(Duration::from_secs(10));
    reference.limits.memory = reference.limits.memory.max(Size::mb(2048));
    reference
}

/// One misreading of the statement tends to get into both solutions, which then always agree.
pub fn warn_if_wrong(reference: &Referee, entry: Solution, cancel: &Cancel) -> Result<()> {
    let mut hurried = reference.clone();
    hurried.limits.time = GLANCE;
    let mut runner = Runner::new(&reference.workspace.root, cancel)?;
    let started = Instant::now();
    for case in cases::find(reference.workspace, entry.problem)? {
        let judgement = hurried.judge_case(&mut runner, &case)?;
        if judgement.verdict() == Verdict::WA {
            let (name, why) =
                (&case.name, crate::report::judging::cause::message(&judgement.cause));
            warn(format!("the reference itself fails case {name}: {why}"));
            warn(format!(
                "its answers may be wrong; see `{}`",
                crate::report::judging::rerun(entry, name)
            ));
            break;
        } else if started.elapsed() > ALL_GLANCES {
            break;
        }
    }
    Ok(())
}
