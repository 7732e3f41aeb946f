//! The lines that keep a result from sounding stronger than what was tried.

use crate::report::screen::{Screen, Style, warn};
use crate::stress::findings::{Caveats, Coverage, Skipped};
use crate::units::{count, grouped, show_duration};
use std::time::Duration;

pub fn caveats(screen: Screen, caveats: &Caveats) {
    for rule in &caveats.not_enforced {
        screen.labelled(Style::Warning, "not enforced:", rule);
    }
    if !caveats.guessed.is_empty() {
        screen.labelled(Style::Warning, "guessed:", caveats.guessed.join("; "));
    }
}

/// What was drawn and yet not judged in full.
pub fn shortfalls(screen: Screen, coverage: &Coverage, noun: &str, is_hand_written: bool) {
    match (&coverage.broken, coverage.rejected) {
        (_, 0) => {}
        (Some(broken), rejected) => {
            warn(format!("{} rejected; one from gen.rs breaks {broken}", count(rejected, noun)))
        }
        (None, rejected) if is_hand_written => {
            screen.say(format!("`assume` rejected {}", count(rejected, noun)))
        }
        (None, rejected) => {
            screen.say(format!("{} rejected for breaking a rule", count(rejected, noun)))
        }
    }
    if coverage.beyond_reference > 0 {
        let inputs = grouped(coverage.beyond_reference);
        screen.say(format!("the reference could not answer {inputs} of them, with larger values; only crashes counted there"));
    }
    if coverage.excused > 0 {
        screen.say(format!(
            "{} set aside: too slow or too large only at a guessed size",
            count(coverage.excused, noun)
        ));
    }
}

pub fn skipped(why: &Skipped, problem: &str) -> String {
    match why {
        Skipped::NoLimits => "no largest input was tried: state the limits as `constraints` in the header".into(),
        Skipped::NoShape(obstacle) => format!("no largest input was tried: {obstacle}; give the header an `input`"),
        Skipped::NotAsked => {
            format!("no largest input was tried: `just stress {problem} --max` takes gen.rs to the ends of its ranges")
        }
        Skipped::NoLibrary => "no largest input was tried: gen.rs does not use the generator library".into(),
        Skipped::TooLarge => "skipped a largest input that is past the size limit: is a range too wide, or a `sum of` missing?".into(),
        Skipped::GeneratorFailed(how) => format!("skipped a largest input, as gen.rs failed on it: {how}"),
    }
}

/// Nothing if no input ran.
pub fn extent<'a>(
    screen: Screen,
    coverages: impl Iterator<Item = &'a Coverage> + Clone,
    limit: Duration,
) {
    let ran = coverages.filter(|coverage| coverage.ran > 0);
    let Some((size, sizes)) =
        ran.clone().map(|coverage| &coverage.longest).max_by_key(|longest| longest.0)
    else {
        return;
    };
    let largest = sizes.as_ref().map_or(size.to_string(), |sizes| format!("{sizes} ({size})"));
    let slowest = ran.map(|coverage| coverage.slowest).max().unwrap_or_default();
    screen.say(format!(
        "largest tried: {largest}; slowest: {} of the {} limit",
        show_duration(slowest),
        show_duration(limit)
    ));
}
