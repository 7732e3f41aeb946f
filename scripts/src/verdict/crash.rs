//! Why a run did not end well: a limit, a panic, a signal or an exit status.

use super::evidence::Site;
use super::{Evidence, Judgement, Verdict};
use crate::process::{End, Limits, Outcome, describe_signal};
use crate::text::{clip, read_source};
use crate::units::{Size, show_duration};
use std::path::Path;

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
) -> Option<Judgement> {
    let Outcome { end, usage, system_time } = outcome;
    let failed = |verdict, message: String| Some(Judgement::new(verdict, message));
    let crashed = matches!(end, End::Signalled(_));
    let over_memory = usage.memory > limits.memory;
    let time = show_duration(limits.time);
    if crashed
        && stderr.contains("has overflowed its stack")
        && (!over_memory || limits.stack <= limits.memory)
    {
        let (message, hint) = match stderr.contains("thread 'main'") {
            true => (
                format!("stack overflow: the stack is {}", limits.stack),
                "or raise `stack` in the header",
            ),
            false => {
                ("stack overflow in a spawned thread".into(), "or raise the thread's `stack_size`")
            }
        };
        return Some(
            Judgement::new(Verdict::RE, message)
                .hint(format!("look for endless recursion, {hint}")),
        );
    }
    if over_memory || matches!(end, End::OutOfMemory { .. }) {
        let stack = *end == End::OutOfMemory { mostly_stack: true };
        let cause = if stack { ", most of it stack: is the recursion endless?" } else { "" };
        return failed(Verdict::MLE, format!("used more than {} of memory{cause}", limits.memory));
    }
    if crashed
        && let Some(line) = stderr.lines().rfind(|line| line.starts_with("memory allocation of "))
    {
        return failed(Verdict::MLE, line.into());
    }
    if *end == End::TooMuchOutput || printed.most > limits.output {
        return failed(Verdict::OLE, format!("printed more than {}", limits.output));
    }
    if *end == End::OutOfTime || usage.time > limits.time {
        // Short lines in an endless loop use up the time long before they reach the output limit.
        let printing = *system_time > usage.time / 3 && printed.most > Size(64 << 10);
        if printing && printed.surplus > Size(64 << 10) {
            return failed(
                Verdict::OLE,
                format!("printed {} and was still printing after {time}", printed.most),
            );
        }
        let hint =
            printing.then(|| "much of it went on printing: try #[fastout] or a BufWriter".into());
        return Some(Judgement {
            hint,
            ..Judgement::new(Verdict::TLE, format!("used more than {time} of CPU time"))
        });
    }
    match (end, Panic::find(stderr)) {
        (End::Exited(0) | End::Dismissed, _) => None,
        (End::NotStarted(why), _) => failed(Verdict::JE, format!("cannot start {why}")),
        (End::Asleep, _) => failed(Verdict::TLE, format!("slept or waited for more than {time}")),
        (_, Some(panic)) => {
            let evidence = Evidence::Panic(site(panic.place, root));
            Some(Judgement::new(Verdict::RE, panic.in_plain_words()).because(evidence))
        }
        (End::Signalled(signal), _) => {
            failed(Verdict::RE, format!("killed by {}", describe_signal(*signal)))
        }
        (End::Exited(status), _) => failed(Verdict::RE, format!("exited with status {status}")),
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

    fn in_plain_words(&self) -> String {
        let parse_failure =
            self.message.strip_prefix("failed to parse the input `").and_then(|rest| {
                let (token, rest) = rest.rsplit_once("` to the value of type `")?;
                let (kind, cause) = rest.split_once('`')?;
                let verb = if cause.contains("Overflow") { "does not fit in" } else { "is not" };
                let article = if kind.starts_with(['i', 'f']) { "an" } else { "a" };
                Some(format!("the token `{}` {verb} {article} `{kind}`", clip(token, 30)))
            });
        parse_failure.unwrap_or_else(|| match self.message {
            text if text.starts_with("failed to get the next token") => {
                "the input ended early".into()
            }
            text if text.contains("value 0 as a Usize1") => {
                "the token `0` is not a `Usize1`, which counts from 1".into()
            }
            text if text.starts_with("failed to get line") && text.contains("UTF-8") => {
                "the input is not UTF-8".into()
            }
            text => format!(
                "panicked: {}",
                clip(&text.lines().map(str::trim).collect::<Vec<_>>().join("; "), 200)
            ),
        })
    }
}

/// The innermost frame of a backtrace that is the user's.
pub fn site_in_backtrace(stderr: &str, root: &Path) -> Option<Site> {
    let frames = stderr.split_once("stack backtrace:")?.1.lines();
    frames.filter_map(|line| line.trim().strip_prefix("at ")).find_map(|place| site(place, root))
}

/// Reads `path:line:column`, if that is a line of this workspace.
fn site(place: &str, root: &Path) -> Option<Site> {
    let mut parts = place.rsplitn(3, ':').skip(1);
    let (line, path) = (parts.next()?.parse::<usize>().ok()?, root.join(parts.next()?));
    let relative =
        path.strip_prefix(root).ok().filter(|path| !path.iter().any(|part| part == ".cargo"))?;
    let code = read_source(&path).ok()?.lines().nth(line.checked_sub(1)?)?.trim().to_owned();
    Some(Site { path: relative.display().to_string(), line, code })
}
