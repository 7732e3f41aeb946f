//! Why a run did not end well: a limit, a panic, a signal or an exit status.

use super::judgement::{Cause, Site};
use crate::process::{End, Limits, Outcome};
use crate::text::read_source;
use crate::units::Size;
use std::path::Path;

/// More than this, printed as the time ran out, is a flood.
const FLOOD: Size = Size(64 << 10);

/// How much was printed, and how much of it the answer cannot account for.
pub struct Printed {
    pub most: Size,
    pub surplus: Size,
}

pub fn diagnose(
    outcome: &Outcome,
    limits: &Limits,
    printed: Printed,
    stderr: &str,
    root: &Path,
) -> Option<Cause> {
    let Outcome { end, usage, system_time } = outcome;
    let crashed = matches!(end, End::Signalled(_));
    let over_memory = usage.memory > limits.memory;
    let overflowed = crashed && stderr.contains("has overflowed its stack");
    if overflowed && (!over_memory || limits.stack <= limits.memory) {
        let is_main = stderr.contains("thread 'main'");
        return Some(Cause::StackOverflow(is_main.then_some(limits.stack)));
    }
    if over_memory || matches!(end, End::OutOfMemory { .. }) {
        let mostly_stack = *end == End::OutOfMemory { mostly_stack: true };
        return Some(Cause::OverMemory { limit: limits.memory, mostly_stack });
    }
    if crashed
        && let Some(line) = stderr.lines().rfind(|line| line.starts_with("memory allocation of "))
    {
        return Some(Cause::AllocationFailed(line.into()));
    }
    if *end == End::TooMuchOutput || printed.most > limits.output {
        return Some(Cause::OverOutput { limit: limits.output });
    }
    if *end == End::OutOfTime || usage.time > limits.time {
        // Short lines in an endless loop use up the time long before they reach the output limit.
        let was_printing = *system_time > usage.time / 3 && printed.most > FLOOD;
        if was_printing && printed.surplus > FLOOD {
            return Some(Cause::StillPrinting { printed: printed.most, after: limits.time });
        }
        return Some(Cause::OverTime { limit: limits.time, was_printing });
    }
    match (end, Panic::find(stderr)) {
        (End::Exited(0) | End::Dismissed, _) => None,
        (End::NotStarted(why), _) => Some(Cause::Unusable(format!("cannot start {why}"))),
        (End::Asleep, _) => Some(Cause::Asleep { limit: limits.time }),
        (_, Some(panic)) => Some(panic.cause(root)),
        (End::Signalled(signal), _) => Some(Cause::Signalled(*signal)),
        (End::Exited(status), _) => Some(Cause::Exited(*status)),
        (End::OutOfTime | End::OutOfMemory { .. } | End::TooMuchOutput, _) => {
            unreachable!("judged above")
        }
    }
}

pub struct Panic<'a> {
    /// What was printed before it.
    pub before: &'a str,
    place: &'a str,
    message: &'a str,
}

impl<'a> Panic<'a> {
    /// The first one: those that follow, such as a failed `join`, are its effects.
    pub fn find(stderr: &'a str) -> Option<Panic<'a>> {
        let (before, rest) = stderr.split_once("panicked at ")?;
        let (place, message) = rest.split_once(":\n")?;
        let ends = ["\nnote: run with", "\nstack backtrace:", "\nthread '"];
        let end = ends.iter().filter_map(|end| message.find(end)).min().unwrap_or(message.len());
        let before = before.rfind("thread '").map_or(before, |at| &before[..at]).trim_end();
        Some(Panic { before, place, message: message[..end].trim() })
    }

    pub fn in_one_line(&self) -> String {
        format!("panicked at {}: {}", self.place, self.message.replace('\n', "; "))
    }

    pub fn cause(&self, root: &Path) -> Cause {
        Cause::Panic { message: self.message.into(), site: site(self.place, root) }
    }
}

/// The innermost frame of a backtrace that is the user's.
pub fn site_in_backtrace(stderr: &str, root: &Path) -> Option<Site> {
    let frames = stderr.split_once("stack backtrace:")?.1.lines();
    frames.filter_map(|line| line.trim().strip_prefix("at ")).find_map(|place| site(place, root))
}

/// Reads `path:line:column`, if that is a line of this workspace.
fn site(place: &str, root: &Path) -> Option<Site> {
    let (path_and_line, _column) = place.rsplit_once(':')?;
    let (path, line) = path_and_line.rsplit_once(':')?;
    let (path, line) = (root.join(path), line.parse::<usize>().ok()?);
    let relative =
        path.strip_prefix(root).ok().filter(|path| !path.iter().any(|part| part == ".cargo"))?;
    let code = read_source(&path).ok()?.lines().nth(line.checked_sub(1)?)?.trim().to_owned();
    Some(Site { path: relative.display().to_string(), line, code })
}
