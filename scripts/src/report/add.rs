//! What `just add` took, understood and left.

use super::screen::{Screen, Window, say, warn};
use crate::import::add::{Filled, Haul, Remark};
use crate::import::statement::{Doubt, ErrorKind, Fate, Terms};
use crate::text::{clip, visible, width};
use crate::units::count;
use crate::workspace::cases::{Sample, Side, Stored};
use crate::workspace::problem::{Problem, Role};
use crate::workspace::settings::header::Value;

const SHOWN_REMARKS: usize = 12;
/// How many of the sentences that no rule says are shown.
const SHOWN_SENTENCES: usize = 3;
/// How many lines the rules, or the input, may take.
const MOST_LINES: usize = 3;

pub fn prompt(side: Side) {
    let what = match side {
        Side::Input => "the input, or a whole statement",
        Side::Output => "the answer",
    };
    Screen::Stderr.say(format!("Paste {what}; then Enter and Ctrl-D."));
}

pub fn cases(problem: &Problem, haul: &Haul, stored: &[Stored]) {
    for (sample, stored) in haul.samples.iter().zip(stored) {
        match stored {
            Stored::Disputed(case) => warn(format!(
                "skipped {}: {}/{case}.in has this input with another answer; \
                 edit that answer to change it",
                preview(sample),
                problem.cases_folder().display()
            )),
            // A case that is added by itself is next run by its name.
            Stored::New(case) | Stored::Completed(case)
                if haul.statement.is_none() && haul.samples.len() == 1 =>
            {
                say(format!("took {case}: {}", preview(sample)));
            }
            _ => {}
        }
    }
    for remark in haul.remarks.iter().take(SHOWN_REMARKS) {
        warn(worded(problem, remark));
    }
}

pub fn strange_page(problem: &Problem, stored: &[Stored], was_lenient: bool) {
    let (name, folder) = (&problem.name, problem.cases_folder());
    warn(format!(
        "none of {name}'s cases was on this page. If it is another problem's, delete {} from {}/, \
         and what was set in the header",
        new_cases(stored).join(", "),
        folder.display()
    ));
    if was_lenient {
        warn(format!("its looser comparison was not set; if the page is {name}'s, add it again"));
    }
}

fn new_cases(stored: &[Stored]) -> Vec<&str> {
    let names = stored.iter().filter_map(|stored| match stored {
        Stored::New(case) | Stored::Completed(case) => Some(case.as_str()),
        Stored::Known(_) | Stored::Disputed(_) => None,
    });
    names.collect()
}

fn preview(sample: &Sample) -> String {
    let brief = |text: &[u8]| clip(&visible(text[..text.len().min(200)].trim_ascii_end()), 28);
    let answer = match sample.answer.as_deref() {
        None => "(no answer)".into(),
        Some([]) => "(empty)".into(),
        Some(answer) => brief(answer),
    };
    format!("{} → {answer}", brief(&sample.input))
}

fn worded(problem: &Problem, remark: &Remark) -> String {
    let brief = |text: &str| clip(&visible(text), 40);
    match remark {
        Remark::Unsure(Doubt { line, text, fate }) => {
            let fate = match fate {
                Fate::KeptInOutput => {
                    "was kept as part of the output; if that is wrong, edit the answer"
                }
                Fate::TakenForExplanation => {
                    "was left out as an explanation; if that is wrong, edit the answer"
                }
                Fate::StartsOutput => "was taken to start the output; if wrong, edit the case",
                Fate::SkipsExample => "is no value, so its example was skipped",
            };
            format!("line {line}, `{}`, {fate}", brief(text.trim()))
        }
        Remark::LoneAnswers(number, first) => {
            let answers = count(*number, "answer");
            format!("left out {answers} with no input, such as {}", visible(first))
        }
        Remark::UnknownComparison(name) => {
            format!("`match: {}` was left out; set `compare` in the header", brief(name))
        }
        Remark::ForeignChecker(command) => format!(
            "the checker `{}` was left out; port it: just new {} --with checker",
            brief(command.trim()),
            problem.name
        ),
        Remark::SettingOfCases(key, cases) => format!(
            "the `{key}` of {} was left out: the header's settings hold for every case",
            brief(&cases.join(", "))
        ),
        Remark::UnnamedFiles => {
            "it uses files on the judge; name them with `files` in the header".into()
        }
    }
}

pub fn header(problem: &Problem, terms: &Terms, filled: &Filled) {
    let short: Vec<_> = filled.settings.iter().filter_map(short_setting).collect();
    if !short.is_empty() {
        say(format!("set {}", short.join(", ")));
    }
    if let Some(kind) = terms.sole_error {
        let (allowed, other) = match kind {
            ErrorKind::Absolute => ("an absolute", "a relative"),
            ErrorKind::Relative => ("a relative", "an absolute"),
        };
        warn(format!("only {allowed} error is allowed; here {other} one passes too"));
    }
    for setting in &filled.settings {
        match setting {
            ("input", Value::Lines(input)) => say_list("input", input.lines(), " /"),
            ("constraints", Value::Lines(lines)) => constraints(lines),
            _ => {}
        }
    }
    if filled.lacks_input {
        say("input: not understood, so the rules go by the names in your `input!`");
    }
    if !filled.kept.is_empty() {
        say(format!("kept the header's own {}; the source's differs", filled.kept.join(", ")));
    }
    if filled.has_reading_code {
        say(format!("wrote the reading code in {}", problem.solution.path.display()));
    }
    if let Some(code) = &filled.unplaced_code {
        say("your template has no one place for the reading code, so copy it from here:");
        code.lines().for_each(say);
    }
}

fn short_setting((key, value): &(&str, Value)) -> Option<String> {
    Some(match value {
        Value::Text(text) => format!("{key} = \"{}\"", visible(text)),
        Value::Number(number) => format!("{key} = {number:e}"),
        Value::Flag(flag) => format!("{key} = {flag}"),
        Value::List(names) => format!("{key} = {names:?}"),
        Value::Lines(_) => return None,
    })
}

/// Breaks its lines between items. One that ends in a colon needs no `separator`.
fn say_list<'a>(label: &str, items: impl Iterator<Item = &'a str>, separator: &str) {
    let columns = Window::get().columns;
    let (mut line, mut lines) = (format!("{label}:"), 1);
    for (at, item) in items.map(|item| visible(item.trim())).enumerate() {
        if !line.ends_with(':') {
            line += separator;
        }
        if at > 0 && lines < MOST_LINES && width(&line) + width(&item) + 3 >= columns {
            say(fitted(&line));
            (line, lines) = (" ".into(), lines + 1);
        }
        line += &format!(" {item}");
    }
    say(fitted(&line));
}

fn fitted(line: &str) -> String {
    clip(line, Window::get().columns - 1)
}

fn constraints(lines: &str) {
    let (words, rules): (Vec<_>, Vec<_>) = lines.lines().partition(|line| line.starts_with('#'));
    if !rules.is_empty() {
        say_list(&count(rules.len(), "rule"), rules.into_iter(), ";");
    }
    for sentence in words.iter().take(SHOWN_SENTENCES) {
        say(fitted(&format!("not enforced: {}", visible(sentence[1..].trim()))));
    }
    if let more @ 1.. = words.len().saturating_sub(SHOWN_SENTENCES) {
        say(format!("not enforced: {more} more, each a `#` line in the header"));
    }
}

pub fn header_unchanged(error: &anyhow::Error) {
    warn(format!("the header was left as it is: {error:#}"));
}

pub fn next(problem: &Problem, haul: &Haul, stored: &[Stored]) {
    let name = &problem.name;
    if haul.terms.is_unsupported {
        say(
            "a supplied API, or an answer that is not JSON, is not supported: test this one on the site",
        );
    } else if haul.terms.is_interactive && problem.companion(Role::Interactor).is_none() {
        say(format!(
            "it is interactive, so its samples are dialogues: just new {name} --with interactor"
        ));
    } else if haul.terms.has_many_answers && problem.companion(Role::Checker).is_none() {
        say(format!(
            "many answers are right: just new {name} --with checker, or just bundle --force"
        ));
    }
    let mut added = count(new_cases(stored).len(), "new case");
    let known = stored.iter().filter(|stored| matches!(stored, Stored::Known(_))).count();
    if known > 0 {
        added += &format!(" ({known} already there)");
    }
    let verb = if stored.is_empty() && haul.statement.is_some() { "stress" } else { "test" };
    say(format!("{added} in {}/; next: just {verb} {name}", problem.cases_folder().display()));
}
