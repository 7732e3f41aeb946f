//! The lines that keep a result from sounding stronger than what was tried.

use crate::report::screen::{Screen, Style, say, warn};
use crate::stress::findings::{Caveats, Findings};
use crate::stress::{Coverage, Extent, Skipped};
use crate::units::{count, show_duration};

/// With the word that comes before each promise.
pub fn caveats(screen: Screen, label: &str, caveats: &Caveats) {
    for promise in &caveats.not_enforced {
        screen.labelled(Style::Warning, label, promise);
    }
    guesses(screen, caveats);
}

pub fn guesses(screen: Screen, caveats: &Caveats) {
    if !caveats.guessed.is_empty() {
        screen.labelled(Style::Warning, "guessed:", caveats.guessed.join("; "));
    }
}

/// The verdict on an earlier run's find, unless it has failed again.
pub fn kept(screen: Screen, Findings { kept, kept_path, .. }: &Findings) {
    let verdict = match kept {
        Coverage { refused: 1.., .. } => "the reference refuses it",
        Coverage { unanswered: 1.., .. } => "no crash or exceeded limit",
        Coverage { ran: 1.., .. } => "AC",
        _ => return,
    };
    screen.say(format!("the kept input {}: {verdict}", kept_path.display()));
}

pub fn remedy(problem: &str, findings: &Findings) -> String {
    let path = match &findings.generator {
        Some(path) => path.display().to_string(),
        None => format!("problems/{problem}/gen.rs"),
    };
    format!("edit {path} to make valid ones")
}

/// What was made and yet not judged in full.
pub fn shortfalls(problem: &str, findings: &Findings) {
    let Findings { small, large, .. } = findings;
    let total = |part: fn(&Coverage) -> usize| part(small) + part(large);
    let inputs = |number| count(number, "input");
    let dropped = total(|coverage| coverage.dropped);
    match (small.broken.as_ref().or(large.broken.as_ref()), &findings.generator) {
        _ if dropped == 0 => {}
        (Some(broken), Some(path)) => {
            let file = path.file_name().unwrap_or_default().display();
            warn(format!("{} rejected; one from {file} breaks {broken}", inputs(dropped)));
        }
        (_, Some(_)) => say(format!("`assume` rejected {}", inputs(dropped))),
        (_, None) => say(format!("{} rejected for breaking a rule", inputs(dropped))),
    }
    let (refused, ran) = (total(|coverage| coverage.refused), total(|coverage| coverage.ran));
    if refused > 9 * ran {
        warn(format!("the reference refused nearly all inputs; {}", remedy(problem, findings)));
    }
    if refused > 0 {
        say(format!("the reference refused {}", inputs(refused)));
    }
    let excused = total(|coverage| coverage.excused);
    if excused > 0 {
        say(format!("{} set aside: too slow or too large only at a guessed size", inputs(excused)));
    }
    let unvouched = total(|coverage| coverage.unvouched);
    if unvouched > 0 {
        warn(format!(
            "{} set aside: the solution fails there, but the reference\n\
             was too slow to say whether it refuses them",
            inputs(unvouched)
        ));
    }
    skipped(Screen::Stdout, problem, findings);
}

pub fn skipped(screen: Screen, problem: &str, findings: &Findings) {
    let none = "no largest input was tried";
    for why in &findings.large.skipped {
        screen.say(match why {
            Skipped::NoLimits => format!("{none}: state the limits as `constraints` in the header"),
            Skipped::NoShape(obstacle) => format!("{none}: {obstacle}; give the header an `input`"),
            Skipped::NotAsked => format!(
                "{none}: `just stress {problem} --max` takes gen.rs to the ends of its ranges"
            ),
            Skipped::NoLibrary => format!("{none}: the generator takes only a seed"),
            Skipped::TooLarge => {
                "skipped an input past the size limit: is a range too wide, or a `sum of` missing?"
                    .into()
            }
            Skipped::GeneratorFailed(how) => {
                format!("skipped a large input, as gen.rs failed on it: {how}")
            }
        });
    }
}

fn greatest(findings: &Findings, of: fn(&Coverage) -> &Option<Extent>) -> Option<&Extent> {
    let all = [&findings.kept, &findings.small, &findings.large];
    all.into_iter().filter_map(|coverage| of(coverage).as_ref()).max_by_key(|extent| extent.rank())
}

pub fn answers_checked(findings: &Findings) {
    let checked = greatest(findings, |coverage| &coverage.largest_checked);
    let Some(Extent { sizes, bytes }) = checked else { return };
    let extent =
        if sizes.named.is_empty() { format!("inputs of {bytes}") } else { sizes.to_string() };
    let rest = match findings.small.unanswered + findings.large.unanswered {
        0 => String::new(),
        unanswered => format!("; {} went unchecked", count(unanswered, "input")),
    };
    say(format!("answers checked up to {extent}{rest}"));
}

/// Nothing if no input ran.
pub fn extent(screen: Screen, findings: &Findings) {
    let Some(Extent { sizes, bytes }) = greatest(findings, |coverage| &coverage.largest) else {
        return;
    };
    let largest =
        if sizes.named.is_empty() { bytes.to_string() } else { format!("{sizes} ({bytes})") };
    let slowest = findings.kept.slowest.max(findings.small.slowest).max(findings.large.slowest);
    let [slowest, limit] = [slowest, findings.time_limit].map(show_duration);
    screen.say(format!("largest tried: {largest}; slowest: {slowest} of the {limit} limit"));
}
