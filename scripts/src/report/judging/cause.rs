//! A verdict's cause in a line, and what to do about it.

use crate::process::{End, describe_signal};
use crate::report::uncompiled;
use crate::text::{clip, shell_word, visible};
use crate::units::{grouped, show_duration};
use crate::verdict::compare::excerpt::{Found, Gap};
use crate::verdict::compare::{Difference, Leniency};
use crate::verdict::judgement::{Arbiter, Breakdown};
use crate::verdict::{Cause, Judgement};

/// What happened. Empty for AC.
pub fn message(cause: &Cause) -> String {
    let time = |limit: &std::time::Duration| show_duration(*limit);
    match cause {
        Cause::Accepted => String::new(),
        Cause::Differs(difference) => first_difference(difference),
        Cause::NoOutputFile(name) => format!("it wrote no {name}"),
        Cause::Rejected { by: Arbiter::Vis | Arbiter::Tester, remarks, .. }
            if !remarks.is_empty() =>
        {
            remarks.join("; ")
        }
        Cause::Rejected { by, remarks, .. } => {
            format!("the {} rejects it{}", name(*by), said(remarks))
        }
        Cause::Unmet(expected) => {
            format!("its header expects {expected}, which no case gave")
        }
        Cause::OverTime { limit, .. } => format!("used more than {} of CPU time", time(limit)),
        Cause::Asleep { limit } => format!("slept or waited for more than {}", time(limit)),
        Cause::Deadlock => "both sides were waiting for the other".into(),
        Cause::OverMemory { limit, mostly_stack: true } => {
            format!("used more than {limit} of memory, most of it stack: is the recursion endless?")
        }
        Cause::OverMemory { limit, .. } => format!("used more than {limit} of memory"),
        Cause::AllocationFailed(line) => line.clone(),
        Cause::OverOutput { limit } => format!("printed more than {limit}"),
        Cause::StillPrinting { printed, after } => {
            format!("printed {printed} and was still printing after {}", time(after))
        }
        Cause::Panic { message, .. } => panic_in_plain_words(message),
        Cause::StackOverflow(Some(stack)) => format!("stack overflow: the stack is {stack}"),
        Cause::StackOverflow(None) => "stack overflow in a spawned thread".into(),
        Cause::Signalled(signal) => format!("killed by {}", describe_signal(*signal)),
        Cause::Exited(status) => format!("exited with status {status}"),
        Cause::Uncompiled(uncompiled) => {
            format!("{} does not compile", uncompiled.source.path.display())
        }
        Cause::NoAnswer(Some(path)) => format!("no answer: {} is missing", path.display()),
        Cause::NoAnswer(None) => "no answer to compare with".into(),
        Cause::NoCases(problem) => format!("no cases in testcases/{problem}/"),
        Cause::ArbiterFailed { by, how, remarks } => {
            format!("the {} {}{}", name(*by), breakdown(how), said(remarks))
        }
        Cause::Unusable(why) => why.clone(),
    }
}

/// What to do about it.
pub fn hints(judgement: &Judgement) -> impl Iterator<Item = String> {
    let leaks = judgement.data_set.as_ref().is_some_and(|set| set.passes_alone);
    let leak = "this data set passes when run alone: state is leaking from an earlier one";
    hint(&judgement.cause).into_iter().chain(leaks.then(|| leak.into()))
}

fn hint(cause: &Cause) -> Option<String> {
    Some(match cause {
        Cause::Differs(difference) => leniency(difference.forgiven_by?).into(),
        Cause::NoOutputFile(_) => "`files` in the header says that the output goes there".into(),
        Cause::Rejected { had_answer: false, .. } => {
            "there is no answer, so the checker was given an empty file".into()
        }
        Cause::Unmet(_) => "add a case that shows its fault, or change `expect`".into(),
        Cause::OverTime { was_printing: true, .. } => {
            "much of it went on printing: try #[fastout] or a BufWriter".into()
        }
        Cause::Deadlock => "end each message with a line end and flush it; #[fastout] and \
                            BufWriter hold it back, and `read_value!` waits for the input's end"
            .into(),
        Cause::StackOverflow(Some(_)) => {
            "look for endless recursion, or raise `stack` in the header".into()
        }
        Cause::StackOverflow(None) => {
            "look for endless recursion, or raise the thread's `stack_size`".into()
        }
        Cause::Uncompiled(source) => return uncompiled::hint(source),
        Cause::NoCases(problem) => format!("add some with `just add {}`", shell_word(problem)),
        Cause::ArbiterFailed { how: Breakdown::KattisConvention, .. } => {
            "Kattis's convention is INPUT ANSWER FEEDBACK_DIR and exit 42 or 43; \
             ours is testlib's: INPUT OUTPUT ANSWER and exit 0 or 1"
                .into()
        }
        _ => return None,
    })
}

fn leniency(leniency: Leniency) -> &'static str {
    match leniency {
        Leniency::Lines => "only line ends differ; compare = \"lines\" would accept it",
        Leniency::Tokens => "only white space differs; compare = \"tokens\" would accept it",
        Leniency::IgnoreCase => "only the case differs; ignore_case = true would accept it",
        Leniency::TokensIgnoringCase => {
            "only case and white space differ; \
             ignore_case = true with compare = \"tokens\" would accept it"
        }
        Leniency::Tolerance => {
            "the numbers are close; tolerance = 1e-6 would accept it, if the problem allows that"
        }
        Leniency::Values => "the values are equal; compare = \"values\" would accept it",
        Leniency::AnyOrder => {
            "only the order differs; any_order = true would accept it, if the problem allows that"
        }
        Leniency::AnyOrderDeep => {
            "only the order differs, in inner lists too; \
             any_order = \"deep\" would accept it, if the problem allows that"
        }
    }
}

fn first_difference(Difference { expected, got, .. }: &Difference) -> String {
    // Two different tokens that end their lines say it all.
    let is_plain = |found: &Found| {
        found.token.is_empty()
            || matches!(found.gap, None | Some(Gap::End | Gap::WhiteSpace(b'\n')))
    };
    let sides = [&expected.found, &got.found];
    let brief = sides.iter().all(|found| is_plain(found)) && sides[0].token != sides[1].token;
    let [ours, theirs] = sides.map(|found| describe(found, brief));
    let [line, column] = [got.line, got.column].map(grouped);
    format!("line {line}, column {column}: expected {ours}, got {theirs}")
}

fn describe(Found { token, gap }: &Found, brief: bool) -> String {
    let quoted = format!("`{}`", clip(&visible(token), 24));
    let gap = match gap {
        None => return quoted,
        Some(Gap::EmptyText) => "nothing".into(),
        Some(Gap::End) => "the end".into(),
        Some(Gap::WhiteSpace(b'\n')) => "a line end".into(),
        Some(Gap::WhiteSpace(b' ')) => "a space".into(),
        Some(Gap::WhiteSpace(byte)) => format!("`{}`", visible([*byte])),
    };
    match (token.is_empty(), brief) {
        (true, _) => gap,
        (false, true) => quoted,
        (false, false) => format!("{quoted} then {gap}"),
    }
}

/// proconio's panics are about the input, and say so at length.
fn panic_in_plain_words(message: &str) -> String {
    if let Some(rest) = message.strip_prefix("failed to parse the input `")
        && let Some((token, rest)) = rest.rsplit_once("` to the value of type `")
        && let Some((kind, cause)) = rest.split_once('`')
    {
        let verb = if cause.contains("Overflow") { "does not fit in" } else { "is not" };
        let article = if kind.starts_with(['i', 'f']) { "an" } else { "a" };
        format!("the token `{}` {verb} {article} `{kind}`", clip(token, 30))
    } else if message.starts_with("failed to get the next token") {
        "the input ended early".into()
    } else if message.contains("value 0 as a Usize1") {
        "the token `0` is not a `Usize1`, which counts from 1".into()
    } else if message.starts_with("failed to get line") && message.contains("UTF-8") {
        "the input is not UTF-8".into()
    } else {
        let one_line = message.lines().map(str::trim).collect::<Vec<_>>().join("; ");
        format!("panicked: {}", clip(&one_line, 200))
    }
}

fn name(arbiter: Arbiter) -> &'static str {
    match arbiter {
        Arbiter::Checker => "checker",
        Arbiter::Interactor => "interactor",
        Arbiter::Vis => "official `vis`",
        Arbiter::Tester => "official `tester`",
    }
}

fn said(remarks: &[String]) -> String {
    if remarks.is_empty() { String::new() } else { format!(": {}", remarks.join("; ")) }
}

fn breakdown(how: &Breakdown) -> String {
    match how {
        Breakdown::Crashed => "crashed".into(),
        Breakdown::KattisConvention => "is an output validator for Kattis".into(),
        Breakdown::NoScore => "printed no `Score = N`".into(),
        Breakdown::Ended(End::Exited(status)) => format!("failed with status {status}"),
        Breakdown::Ended(End::Signalled(signal)) => {
            format!("was killed by {}", describe_signal(*signal))
        }
        Breakdown::Ended(End::OutOfTime | End::Asleep | End::Dismissed) => {
            "did not finish in time".into()
        }
        Breakdown::Ended(End::OutOfMemory { .. }) => "used too much memory".into(),
        Breakdown::Ended(End::TooMuchOutput) => "printed too much".into(),
        Breakdown::Ended(End::NotStarted(why)) => format!("cannot start: {why}"),
    }
}
