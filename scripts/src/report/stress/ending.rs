//! How a stress run ended, and what `just bundle` says of the largest inputs.

use super::honesty;
use crate::report::judging::{Detail, cause, rerun};
use crate::report::screen::{Screen, Style, error, say, warn};
use crate::stress::findings::{
    Caveats, Conclusion, Ending, Find, Findings, LargeFind, Largest, Shrinking, Small,
};
use crate::units::{count, show_duration};
use crate::verdict::{Judgement, Status, Verdict};
use crate::workspace::cases::Stored;
use crate::workspace::problem::{Role, Solution, Source};
use anyhow::anyhow;
use std::path::PathBuf;
use std::time::Duration;

pub fn ending(solution: Solution, ending: &Ending) -> Status {
    let findings = match ending {
        Ending::Ran(findings) => findings,
        Ending::Unbuilt { judgement, is_the_solution } => {
            explain(&solution.problem.name, judgement);
            return judgement.verdict().status().max(if *is_the_solution {
                Status::Failed
            } else {
                Status::Faulty
            });
        }
    };
    let mut status =
        findings.small.as_ref().map_or(Status::Passed, |small| of_small(solution, findings, small));
    if let Some(largest) = &findings.largest {
        status = status.max(of_largest(solution, findings, largest));
    }
    honesty::caveats(Screen::Stdout, &findings.caveats);
    let coverages = [
        findings.small.as_ref().map(|own| &own.coverage),
        findings.largest.as_ref().map(|own| &own.coverage),
    ];
    honesty::extent(Screen::Stdout, coverages.into_iter().flatten(), findings.time_limit);
    status
}

fn explain(subject: &str, judgement: &Judgement) {
    Screen::Stdout.raw(&Detail::new(Screen::Stdout, subject, judgement).text);
}

fn companion(solution: Solution, role: Role) -> PathBuf {
    Source::with_role(&solution.problem.name, role).path
}

fn of_small(solution: Solution, findings: &Findings, small: &Small) -> Status {
    let Some((number, end)) = &small.end else { return of_no_find(solution, findings, small) };
    let ran = count(*number, "input");
    match end {
        Conclusion::Found(find) => {
            of_find(solution, findings, find, &ran);
            return Status::Failed;
        }
        Conclusion::ReferenceFailed(judgement) => {
            explain("the reference", judgement);
            let other =
                if findings.is_hand_written { "gen.rs" } else { "the header's `constraints`" };
            let advice = format!(
                "mend {}, or {other} if that input is not valid",
                companion(solution, Role::Reference).display()
            );
            error(&anyhow!("the reference failed after {ran}, so nothing was saved; {advice}"));
        }
        Conclusion::JudgingFailed(judgement) => {
            explain("the judging", judgement);
            error(&anyhow!("the judging failed after {ran}, so nothing was saved"));
        }
    }
    Status::Faulty
}

fn of_no_find(
    solution: Solution,
    findings: &Findings,
    Small { coverage, elapsed, few_distinct, .. }: &Small,
) -> Status {
    if coverage.ran == 0 && coverage.rejected > 0 {
        error(&match &coverage.broken {
            Some(broken) => {
                anyhow!("the generator is at fault: every input was rejected; one breaks {broken}")
            }
            None if findings.is_hand_written => {
                anyhow!("the generator is at fault: `assume` rejected every input")
            }
            None => {
                anyhow!("every input that was drawn broke a rule; allow more runs, or edit gen.rs")
            }
        });
        return Status::Faulty;
    }
    if let Some(distinct) = few_distinct.filter(|_| findings.is_hand_written) {
        let (distinct, path) =
            (count(distinct, "different one"), companion(solution, Role::Generator));
        warn(format!(
            "the inputs repeat: only {distinct} in all; draw more from the seed in {}",
            path.display()
        ));
    }
    let ran = format!("{} ran in {}", count(coverage.ran, "input"), show_duration(*elapsed));
    if findings.largest.as_ref().is_some_and(|largest| largest.find.is_some()) {
        say(format!("{ran}, all of them small; then a largest one failed"));
    } else if findings.is_unchecked {
        let advice = format!("`just new {} --with brute` starts one", solution.problem.name);
        warn(format!("answers went unchecked, as there is no reference; {advice}"));
        say(format!("no crash or exceeded limit: {ran}"));
    } else {
        Screen::Stdout.labelled(Style::Good, "no failure:", ran);
    }
    honesty::shortfalls(Screen::Stdout, coverage, "input", findings.is_hand_written);
    Status::Passed
}

fn of_find(solution: Solution, findings: &Findings, find: &Find, ran: &str) {
    let shrunk = match find.shrinking {
        None => "not shrunk, as gen.rs does not use the generator library".into(),
        Some(Shrinking { from, to, is_cut_short }) => {
            let result = if to < from {
                format!("shrunk from {from} to {to}")
            } else {
                "nothing shorter failed".into()
            };
            format!("{result}{}", if is_cut_short { " (cut short)" } else { "" })
        }
    };
    say(format!("found after {ran}; {shrunk}"));
    explain(&solution.source.stem, &find.judgement);
    let (what, case) = match &find.stored {
        Stored::New(case) | Stored::Completed(case) => ("saved as", case),
        Stored::Known(case) => ("already saved as", case),
        Stored::Disputed(case) => {
            ("already saved, with an answer that is not the reference's, as", case)
        }
    };
    let note = if find.lacks_answer { ", with no answer: write its .out" } else { "" };
    say(format!("{what} {}/{case}.in{note}", solution.problem.cases_folder().display()));
    if is_in_doubt(&findings.caveats) && !findings.is_hand_written {
        let path = companion(solution, Role::Generator);
        say(format!(
            "if the statement forbids this input, delete the case and edit {} or the header's `constraints`",
            path.display()
        ));
    }
    say(format!("next: {}", rerun(solution, case)));
}

fn is_in_doubt(caveats: &Caveats) -> bool {
    !caveats.guessed.is_empty() || !caveats.not_enforced.is_empty()
}

fn of_largest(
    solution: Solution,
    findings: &Findings,
    Largest { coverage, find, skipped }: &Largest,
) -> Status {
    if let Some(find) = find {
        say(format!("found on a largest input: {}", find.name));
        explain(&solution.source.stem, &find.judgement);
        say(format!("kept as {}; it is no case, as it has no answer", find.path.display()));
        say(format!("next: {}", rerun_on(solution, find, "")));
        return find.judgement.verdict().status();
    }
    if coverage.ran > 0 {
        say(format!(
            "no crash or exceeded limit on {}, whose answers went unchecked",
            count(coverage.ran, "largest input")
        ));
    }
    honesty::shortfalls(Screen::Stdout, coverage, "largest input", findings.is_hand_written);
    skipped.iter().for_each(|why| say(honesty::skipped(why, &solution.problem.name)));
    Status::Passed
}

fn rerun_on(Solution { problem, source }: Solution, find: &LargeFind, flags: &str) -> String {
    let path = find.path.display();
    match source.role {
        Role::Solution if find.judgement.seen.dialogue.is_empty() => {
            format!("just run {}{flags} < {path}", problem.name)
        }
        Role::Solution => format!("just stress {} --max", problem.name),
        _ => format!("cargo run --example {} < {path}", source.target),
    }
}

/// For `just bundle`: a warning if the file fails on a largest input, and else how far they went.
pub fn after_bundling(
    screen: Screen,
    solution: Solution,
    largest: &Largest,
    caveats: &Caveats,
    limit: Duration,
) {
    if let Some(find @ LargeFind { name, judgement, .. }) = &largest.find {
        warn(format!(
            "{} on a largest input ({name}): {}",
            judgement.verdict(),
            cause::message(&judgement.cause)
        ));
        // Without its checks, an overflow would not show.
        let flags = if judgement.verdict() == Verdict::RE { "" } else { " --release" };
        warn(format!("see `{}`", rerun_on(solution, find, flags)));
        return honesty::caveats(Screen::Stderr, caveats);
    }
    largest
        .skipped
        .iter()
        .for_each(|why| screen.say(honesty::skipped(why, &solution.problem.name)));
    if largest.coverage.ran > 0 && !caveats.guessed.is_empty() {
        screen.labelled(Style::Warning, "guessed:", caveats.guessed.join("; "));
    }
    honesty::extent(screen, [&largest.coverage].into_iter(), limit);
}
