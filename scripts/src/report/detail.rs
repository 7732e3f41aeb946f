//! One failure, explained in one screen.

use super::{Screen, Style};
use crate::process::Side;
use crate::text::{clip, visible};
use crate::units::{Size, count, grouped};
use crate::verdict::evidence::{Excerpt, Snippet};
use crate::verdict::{Evidence, Judgement};

const INPUT_LINES: usize = 12;
const OTHER_LINES: usize = 5;
const COMPILER_LINES: usize = 16;
const WIDTH: usize = 68;

pub struct Detail {
    screen: Screen,
    pub text: String,
}

impl Detail {
    pub fn new(screen: Screen, subject: &str, judgement: &Judgement) -> Detail {
        let verdict = screen.paint(Style::of(judgement.verdict), judgement.verdict);
        let subject = screen.paint(Style::Strong, visible(subject));
        let mut detail = Detail {
            screen,
            text: format!("{verdict} {subject}: {}\n", visible(&judgement.message)),
        };
        let input = &judgement.input;
        let is_short = input.left_out == 0
            && input.bytes.trim_ascii_end().split(|&byte| byte == b'\n').count() <= INPUT_LINES;
        detail.field("input", head(input, if is_short { INPUT_LINES } else { 3 }));
        match &judgement.evidence {
            Evidence::None | Evidence::Panic(None) => {}
            Evidence::Difference(difference) => {
                let digits =
                    (difference.expected.line.max(difference.got.line) + 1).to_string().len();
                detail.excerpt("expected", &difference.expected, digits, false);
                detail.excerpt("got", &difference.got, digits, true);
            }
            Evidence::Output(output) => detail.field("got", head(output, OTHER_LINES)),
            Evidence::Panic(Some(site)) => {
                detail.field(
                    "at",
                    [
                        visible(format!("{}:{}", site.path, site.line)),
                        clip(&visible(&site.code), WIDTH),
                    ],
                );
            }
            Evidence::Compiler(errors) => detail.text += &compiler_errors(errors),
        }
        let spoken = judgement.dialogue.iter().map(|(side, words)| {
            format!(
                "{} {}",
                if *side == Side::Solution { "solution:  " } else { "interactor:" },
                clip(&visible(words), WIDTH - 12)
            )
        });
        detail.field("dialogue", spoken);
        detail.text += &Detail::stderr_only(screen, judgement);
        detail.field("hint", judgement.hint.as_ref().map(visible));
        detail
    }

    /// The end of stderr, which is where the trouble is.
    pub fn stderr_only(screen: Screen, judgement: &Judgement) -> String {
        let stderr = &judgement.stderr;
        let lines: Vec<_> =
            stderr.bytes.trim_ascii().split_inclusive(|&byte| byte == b'\n').collect();
        let (earlier, last) = lines.split_at(lines.len().saturating_sub(OTHER_LINES));
        let left_out = Size(stderr.left_out + earlier.concat().len() as u64);
        let note = (left_out.0 > 0).then(|| format!("… {left_out} before"));
        let mut detail = Detail { screen, text: String::new() };
        detail.field("stderr", note.into_iter().chain(last.iter().map(|line| one_line(line))));
        detail.text
    }

    /// Lines that are safe to print, with a label in the margin of the first.
    pub fn field(&mut self, mut label: &str, lines: impl IntoIterator<Item = String>) {
        for line in lines {
            self.text +=
                &format!("  {} {line}\n", self.screen.paint(Style::Faint, format!("{label:8}")));
            label = "";
        }
    }

    fn excerpt(&mut self, label: &str, excerpt: &Excerpt, digits: usize, with_caret: bool) {
        let mut lines = Vec::new();
        for row in &excerpt.rows {
            let margin =
                format!("{:digits$}| {}", row.number, if row.cut_before > 0 { "…" } else { "" });
            let shown = visible(&row.bytes);
            let words = if row.cut_after > 0 { &shown } else { shown.trim_end_matches(' ') };
            let mut line = format!("{margin}{words}{}", "·".repeat(shown.len() - words.len()));
            if row.cut_after > 0 {
                line += &format!("… +{}", Size(row.cut_after as u64));
            }
            lines.push(line);
            if with_caret && row.number == excerpt.line {
                let before = margin + &visible(&row.bytes[..excerpt.offset.min(row.bytes.len())]);
                let width: usize =
                    before.chars().map(|c| if c >= '\u{2e80}' { 2 } else { 1 }).sum();
                lines.push(format!("{:width$}{}", "", self.screen.paint(Style::Bad, "^")));
            }
        }
        if excerpt.lines_after > 0 {
            lines.push(format!("… {}", count(excerpt.lines_after, "more line")));
        }
        if lines.is_empty() {
            lines.push("(nothing)".into());
        }
        self.field(label, lines);
    }
}

/// The first errors, as far as they fit.
pub fn compiler_errors(errors: &[String]) -> String {
    let (mut lines, mut shown) = (Vec::new(), 0);
    for error in errors {
        if shown > 0 && lines.len() + error.lines().count() > COMPILER_LINES {
            break;
        }
        lines.extend(
            error
                .trim_end()
                .lines()
                .take(COMPILER_LINES)
                .map(|line| clip(&visible(line), 160) + "\n"),
        );
        shown += 1;
    }
    if errors.len() > shown {
        lines.push(format!("… and {} more\n", grouped(errors.len() - shown)));
    }
    lines.concat()
}

pub fn head(snippet: &Snippet, most: usize) -> Vec<String> {
    let lines: Vec<_> =
        snippet.bytes.trim_ascii_end().split_inclusive(|&byte| byte == b'\n').collect();
    let (first, later) = lines.split_at(lines.len().min(most));
    let left_out = Size(snippet.left_out + later.concat().len() as u64);
    first
        .iter()
        .map(|line| one_line(line))
        .chain((left_out.0 > 0).then(|| format!("… {left_out} more")))
        .collect()
}

fn one_line(line: &[u8]) -> String {
    clip(&visible(line.strip_suffix(b"\n").unwrap_or(line)), WIDTH)
}
