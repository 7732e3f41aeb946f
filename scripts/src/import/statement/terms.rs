//! What a statement says of how a solution is judged: its limits, and how outputs are compared.

use super::heading::Topic;
use super::page::Page;
use super::sentences::{has_any, sentences};
use crate::units::{Size, parse_duration};
use crate::workspace::cases::Side;
use std::time::Duration;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Terms {
    pub url: Option<String>,
    pub time: Option<Duration>,
    pub memory: Option<Size>,
    /// As the setting spells it.
    pub compare: Option<&'static str>,
    pub tolerance: Option<f64>,
    /// The one kind of error that is allowed, where `tolerance` allows either.
    pub sole_error: Option<ErrorKind>,
    pub ignore_case: bool,
    /// The items of the answer's list may come in any order.
    pub any_order: bool,
    pub has_many_answers: bool,
    pub is_interactive: bool,
    /// A LeetCode problem with an API that the site supplies, or with answers that are not JSON.
    pub is_unsupported: bool,
    /// The files that take the place of stdin and stdout, as the setting names them.
    pub files: Option<[String; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ErrorKind {
    Absolute,
    Relative,
}

impl Terms {
    /// Drops what would let more outputs pass, and tells whether there was any.
    pub fn drop_leniency(&mut self) -> bool {
        let was_lenient = self.tolerance.is_some() || self.ignore_case || self.any_order;
        (self.tolerance, self.sole_error) = (None, None);
        (self.ignore_case, self.any_order) = (false, false);
        was_lenient
    }
}

/// Ways to say one thing. A sentence says it if, for one of them, it has a phrase of each group, in
/// any order. `|` parts a group's phrases, which are in lower case.
type Saying = &'static [&'static [&'static str]];

const TIME: &str = "time limit|実行時間制限|時間制限|时间限制|時間限制|总时间限制";
const MEMORY: &str = "memory limit|メモリ制限|内存限制|空间限制|記憶體限制";
const TIME_UNITS: [(&str, &str); 2] = [("ms", "ms|millisecond|毫秒|ミリ秒"), ("s", "s|秒")];
const MEMORY_UNITS: [(&str, &str); 3] = [("kb", "k"), ("mb", "m"), ("gb", "g")];

const TOLERANCE: Saying =
    &[&["error|誤差|误差|differ|precision"], &["within", "answer|accepted|correct"]];
const IGNORE_CASE: Saying = &[
    &["in any case|in either case|in any register|in arbitrary case", "can |may |free to"],
    &["case-insensitive|case insensitive|not case-sensitive", "judge|checker|output|answer is"],
    &[
        "upper or lower|uppercase or lowercase|lower or upper",
        "can print|can output|may print|may output",
    ],
    &[
        "大文字",
        "小文字",
        "区別せず|区別しない|区別しません|区別されない|区別されません|どちらで出力",
    ],
];
const ANY_ORDER: Saying = &[
    &["return|answer|output", "in any order"],
    &["order of", "output|answer|result", "does not matter|doesn't matter"],
    &["返回|输出", "任意顺序|任何顺序"],
];
const MANY_ANSWERS: Saying = &[
    &["print any|output any|return any|print one of them|output one of them"],
    &[
        "multiple|several|many|more than one",
        "if |when ",
        "any of|any one|any will|find any|whichever",
        "print|output|return|answer|solution|accepted|correct|way",
    ],
    &[
        "any valid|any such|any of them|any correct|any solution|any answer",
        "accepted|correct|be printed",
    ],
    &["複数", "どれを|いずれを|どれでも|いずれでも|どの|どちらを", "出力|正解|正答"],
    &["どれを出力|いずれを出力|どれか 1 つを出力|ひとつ出力|一つ出力|1 つ出力|1 つ構成|一つ構成"],
    &["任意一", "返回|输出"],
];
const OTHER_ANSWER: Saying = &[&["also", "be accepted|is accepted|also accepted"]];
/// Where one of these is said, `print any` is about something else.
const NOT_ANSWERS: &str = "not print any|not output any|n't print any|n't output any|never |\
                           any number of|anything|any extra|any other|any case|any order";
const INTERACTIVE: Saying = &[
    &[
        "is an interactive problem|is an interactive task|problem is interactive|task is interactive",
    ],
    &["インタラクティブな問題|インタラクティブ問題|インタラクティブ形式|対話式の問題|交互题"],
];
const SUPPLIED: Saying = &[
    &[" api| interface ", "given|call|access|provided|you may use|you can use"],
    &["nestedinteger|mountainarray|arrayreader"],
    &["接口", "调用|提供"],
];
/// In a sentence with these, `in any order` is about a step of the task.
const NOT_ORDER: &str = "rearrange|reorder|operation|concatenat";

pub fn read(page: &Page, are_values: bool) -> Terms {
    let lines: Vec<_> =
        page.prose().flatten().chain(&page.examples).map(|line| line.to_lowercase()).collect();
    let all: Vec<_> = page.prose().flatten().flat_map(|line| sentences(line)).collect();
    let all: Vec<_> = all.into_iter().map(str::to_lowercase).collect();
    let saying = |saying| all.iter().filter(move |sentence| says(sentence, saying));
    let on_output = page.sections(Topic::Format(Side::Output)).flatten();
    let on_output: Vec<_> =
        on_output.flat_map(|line| sentences(line)).map(str::to_lowercase).collect();
    // An error that the story speaks of is no tolerance, so the section on the output comes first.
    let tolerant = on_output.iter().filter(|sentence| says(sentence, TOLERANCE));
    let tolerance = tolerant
        .chain(saying(TOLERANCE).filter(|sentence| has_any(sentence, JUDGED)))
        .find_map(|sentence| small_number(sentence));
    // LeetCode may say only under an example that its output is one of several.
    let examples = if are_values { &page.examples[..] } else { &[] };
    let explained: Vec<_> =
        examples.iter().flat_map(|line| sentences(line)).map(str::to_lowercase).collect();
    let explains = |saying| explained.iter().any(|sentence| says(sentence, saying));
    let is_unordered =
        saying(ANY_ORDER).any(|sentence| !has_any(sentence, NOT_ORDER)) || explains(ANY_ORDER);
    Terms {
        time: limit(&lines, TIME, &TIME_UNITS).and_then(|time| parse_duration(&time).ok()),
        memory: limit(&lines, MEMORY, &MEMORY_UNITS).and_then(|size| size.parse().ok()),
        tolerance,
        sole_error: tolerance.and_then(|_| sole_error(&all)),
        ignore_case: !are_values && saying(IGNORE_CASE).any(|sentence| has_any(sentence, PRINTED)),
        any_order: are_values && is_unordered,
        has_many_answers: saying(MANY_ANSWERS).any(|sentence| !has_any(sentence, NOT_ANSWERS))
            || (explains(OTHER_ANSWER) && !is_unordered),
        is_interactive: saying(INTERACTIVE).next().is_some(),
        is_unsupported: are_values && saying(SUPPLIED).chain(saying(INTERACTIVE)).next().is_some(),
        ..Terms::default()
    }
}

fn sole_error(sentences: &[String]) -> Option<ErrorKind> {
    let is_named = |words| sentences.iter().any(|sentence| has_any(sentence, words));
    if !is_named("relative|相対|相对") && is_named("absolute error|絶対誤差|绝对误差") {
        Some(ErrorKind::Absolute)
    } else if !is_named("absolute|絶対|绝对") && is_named("relative error|相対誤差|相对误差")
    {
        Some(ErrorKind::Relative)
    } else {
        None
    }
}

const JUDGED: &str = "answer|output|correct|accepted|judge|出力|正解|正答|答案|输出";
const PRINTED: &str = "print|output|answer|judge|checker|出力|判定";

fn says(sentence: &str, saying: Saying) -> bool {
    saying.iter().any(|groups| groups.iter().all(|phrases| has_any(sentence, phrases)))
}

/// The quantity after a label that opens a line or a part of one, as `2 s`.
fn limit(lines: &[String], labels: &str, units: &[(&str, &str)]) -> Option<String> {
    lines.iter().enumerate().find_map(|(at, line)| {
        let (start, label) =
            labels.split('|').find_map(|label| Some((line.find(label)?, label)))?;
        let before = line[..start].trim_end();
        let is_label = !before.ends_with(char::is_alphabetic)
            || before.contains(|c: char| c.is_ascii_digit()) && has_any(before, TIME)
            // A space after the title joins it to the line of both limits.
            || line.contains("/ memory limit")
            || line.contains("/ メモリ制限");
        let rest = line[start + label.len()..].trim_start().trim_start_matches("per test");
        let rest = rest.trim_start_matches([':', ' ', '*']);
        let rest = if rest.is_empty() { lines.get(at + 1)? } else { rest };
        let rest = rest.trim_start_matches("1ケース").trim_start();
        let (numbers, unit) = rest.split_at(rest.find(|c| !matches!(c, '0'..='9' | '.' | '/'))?);
        // HDU gives Java's limit first: `2000/1000 MS`.
        let number = numbers.rsplit('/').next()?;
        let is_unit = |spellings: &str| {
            spellings.split('|').any(|spelling| unit.trim().starts_with(spelling))
        };
        let (unit, _) = units.iter().find(|(_, spellings)| is_unit(spellings))?;
        (is_label && !number.is_empty()).then(|| format!("{number} {unit}"))
    })
}

/// The first of `10^{-6}`, `10-6`, `1e-6` and `0.000001` in a sentence.
fn small_number(sentence: &str) -> Option<f64> {
    let text = sentence.replace(['{', '}', '(', ')'], "").replace("^ ", "^").replace("10 -", "10-");
    let text = text.replace("10^-", "1e-").replace("10-", "1e-");
    let is_part = |c: char| c.is_ascii_digit() || ".e-".contains(c);
    let numbers = text.split(|c| !is_part(c)).map(|run| run.trim_matches(['.', 'e', '-']));
    numbers.filter_map(|number| number.parse().ok()).find(|number| (1e-18..=0.1).contains(number))
}
