//! How a stress run ended, and what `just bundle` says of the largest inputs.

use super::find::{self, explain};
use super::honesty;
use crate::report::judging::cause;
use crate::report::screen::{Screen, Style, error, say, warn};
use crate::stress::findings::{Conclusion, Ending, Findings, Keeping};
use crate::units::{count, show_duration};
use crate::verdict::{Status, Verdict};
use crate::workspace::problem::Solution;
use anyhow::anyhow;

pub fn ending(solution: Solution, ending: &Ending) -> Status {
    let findings = match ending {
        Ending::Ran(findings) => findings,
        Ending::Unbuilt { judgement, is_the_solution } => {
            explain(&solution.problem.name, judgement);
            let least = if *is_the_solution { Status::Failed } else { Status::Faulty };
            return judgement.verdict().status().max(least);
        }
    };
    honesty::kept(Screen::Stdout, findings);
    match &findings.end {
        None => return of_no_find(solution, findings),
        Some(Conclusion::Found(found)) => {
            find::find(solution, findings, found);
            return Status::Failed;
        }
        Some(Conclusion::ReferenceCrashed(judgement)) => {
            explain("the reference", judgement);
            let path = findings.reference.clone().unwrap_or_default();
            error(&anyhow!(
                "the reference failed, so nothing was saved; mend {}\n\
                 if the statement forbids that input, make it exit with 3 there",
                path.display()
            ));
        }
        Some(Conclusion::JudgingFailed(judgement)) => {
            explain("the judging", judgement);
            error(&anyhow!("the judging failed, so nothing was saved"));
        }
    }
    Status::Faulty
}

fn of_no_find(solution: Solution, findings: &Findings) -> Status {
    let Findings { small, large, generator, .. } = findings;
    let name = &solution.problem.name;
    if let Some(why) = why_nothing_ran(name, findings) {
        error(&anyhow!(why));
        return Status::Faulty;
    }
    if let (Some(distinct), Some(path)) = (small.few_distinct(), generator) {
        let (distinct, path) = (count(distinct, "different one"), path.display());
        warn(format!(
            "the inputs repeat: only {distinct} in all; draw more from the seed in {path}"
        ));
    }
    let mut ran = Vec::new();
    if small.ran > 0 {
        let time = show_duration(findings.small_time);
        ran.push(format!("{} ran in {time}", count(small.ran, "input")));
    }
    if large.ran > 0 {
        let noun = if findings.has_hunted { "shaped input" } else { "largest input" };
        ran.push(count(large.ran, noun));
    }
    let ran = ran.join(", then ");
    if small.largest_checked.is_some() || large.largest_checked.is_some() {
        Screen::Stdout.labelled(Style::Good, "no failure:", ran);
    } else if !ran.is_empty() {
        warn(match findings.reference {
            None => format!("answers went unchecked; to check: just new {name} --with brute"),
            Some(_) => "answers went unchecked, as the reference gave none in time".into(),
        });
        say(format!("no crash or exceeded limit: {ran}"));
    }
    honesty::shortfalls(name, findings);
    honesty::caveats(Screen::Stdout, "not enforced:", &findings.caveats);
    honesty::answers_checked(findings);
    honesty::extent(Screen::Stdout, findings);
    Status::Passed
}

fn why_nothing_ran(name: &str, findings: &Findings) -> Option<String> {
    let Findings { small, large, .. } = findings;
    let refused = small.refused + large.refused;
    // Once a small input is rejected, only another small one can make up for it.
    let has_small_rejects = small.dropped + small.refused > 0;
    let ran = if has_small_rejects { small.ran } else { small.ran + large.ran };
    if ran > 0 || small.dropped + large.dropped + refused == 0 {
        return None;
    }
    Some(match small.broken.as_ref().or(large.broken.as_ref()) {
        _ if refused > 0 => {
            format!("the reference refused every input; {}", honesty::remedy(name, findings))
        }
        Some(broken) => {
            format!("the generator is at fault: every input was rejected; one breaks {broken}")
        }
        None if findings.generator.is_some() => {
            "the generator is at fault: `assume` rejected every input".into()
        }
        None => "every input that was drawn broke a rule; allow more runs, or edit gen.rs".into(),
    })
}

/// For `just bundle`: a warning if the file fails on a large input, and else how far they went.
pub fn after_bundling(solution: Solution, findings: &Findings) {
    let screen = Screen::Stderr;
    honesty::kept(screen, findings);
    match &findings.end {
        None => {
            honesty::skipped(screen, &solution.problem.name, findings);
            if findings.large.ran > 0 {
                honesty::guesses(screen, &findings.caveats);
            }
            honesty::extent(screen, findings);
        }
        Some(Conclusion::Found(found)) => {
            let verdict = found.judgement.verdict();
            let why = cause::message(&found.judgement.cause);
            warn(format!("{verdict} {}\n{why}", find::source(&found.source)));
            honesty::caveats(screen, find::MAY_BREAK, &findings.caveats);
            // Without its checks, an overflow would not show.
            let flags = if verdict == Verdict::RE { "" } else { " --release" };
            if let Keeping::File(path) = &found.keeping {
                screen.say(format!("next: {}", find::rerun_on(solution, found, path, flags)));
            }
        }
        Some(Conclusion::JudgingFailed(judgement) | Conclusion::ReferenceCrashed(judgement)) => {
            warn(format!("a largest input was not judged: {}", cause::message(&judgement.cause)));
        }
    }
}
