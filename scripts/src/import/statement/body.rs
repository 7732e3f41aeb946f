//! Tells a sample from the prose around it, under one heading.

use crate::import::heading::{Side, is_copy_button};
use crate::text::clip;
use anyhow::{Result, bail};
use std::collections::HashSet;

pub struct Block<'a> {
    pub side: Side,
    pub number: Option<u32>,
    /// The heading's line, from 1.
    pub line: usize,
    pub inline: &'a str,
    pub lines: Vec<&'a str>,
}

impl Block<'_> {
    /// The index of the first line that says something.
    fn start(&self) -> usize {
        self.lines.iter().take_while(|line| is_blank(line) || is_copy_button(line)).count()
    }

    /// A close call is told in `remarks`.
    pub fn body(&self, remarks: &mut Vec<String>) -> Result<Vec<u8>> {
        let start = self.start();
        let mut lines = match &self.lines[start..] {
            _ if !self.inline.is_empty() => {
                let more = self.lines.iter().take_while(|line| {
                    !is_blank(line)
                        && !is_fence(line)
                        && (self.side == Side::Input || !is_prose(line))
                });
                [self.inline.trim_matches('`')].into_iter().chain(more.copied()).collect()
            }
            [fence, rest @ ..] if is_fence(fence) => {
                rest.iter().copied().take_while(|line| !is_fence(line)).collect()
            }
            lines if self.side == Side::Input => lines.to_vec(),
            lines => {
                without_commentary(lines, self.line + start + 1, self.number.is_some(), remarks)?
            }
        };
        while lines
            .pop_if(|line| is_blank(line) || is_copy_button(line) || is_fence(line))
            .is_some()
        {}
        Ok(lines.iter().flat_map(|line| [line, "\n"]).collect::<String>().into_bytes())
    }
}

/// Under an empty output, its explanation comes first. Beside outputs of plain data, that shows.
pub fn refuse_explained_silence(blocks: &[Block]) -> Result<()> {
    let outputs =
        blocks.iter().filter(|block| block.side == Side::Output && block.inline.is_empty());
    let openings: Vec<_> = outputs
        .filter_map(|block| {
            Some((block.line + block.start() + 1, *block.lines.get(block.start())?))
        })
        .collect();
    let has_data = openings.iter().any(|(_, line)| !is_prose(line));
    let explains = |line| is_prose(line) && is_long(line) && is_sentence(line);
    match openings.iter().find(|(_, line)| has_data && explains(line)) {
        Some(&(number, line)) => bail!(unsure(number, line)),
        None => Ok(()),
    }
}

/// An output may hold blank lines and sentences, and an explanation may follow it with no heading.
/// `numbered` samples are AtCoder's kind, where one often does so at once.
fn without_commentary<'a>(
    lines: &[&'a str],
    first_line: usize,
    numbered: bool,
    remarks: &mut Vec<String>,
) -> Result<Vec<&'a str>> {
    let shape = |line: &str| {
        line.replace(|c: char| c.is_ascii_digit() || c == '-' || c.is_whitespace(), "")
    };
    let (mut shapes, mut has_phrases) = (HashSet::new(), false);
    for (at, line) in lines.iter().enumerate() {
        if at > 0 && is_afterword(line) {
            return Ok(lines[..at].to_vec());
        }
        let is_phrase =
            line.trim().contains(' ') && line.contains(char::is_alphabetic) || is_prose(line);
        if shapes.insert(shape(line)) && is_phrase && at > 0 {
            let after_gap = is_blank(lines[at - 1]);
            let is_last = lines[at + 1..].iter().all(|line| is_blank(line));
            let prose_after_data = is_prose(line) && !has_phrases;
            let mut remark = |fate| {
                remarks.push(format!("line {}, `{}`, was {fate}", first_line + at, clip(line, 40)))
            };
            if prose_after_data && after_gap {
                return Ok(lines[..at].to_vec());
            } else if prose_after_data
                && numbered
                && is_sentence(line)
                && (is_long(line) || is_last)
            {
                remark("left out as an explanation");
                return Ok(lines[..at].to_vec());
            } else if after_gap || prose_after_data && is_long(line) {
                bail!(unsure(first_line + at, line));
            } else if is_last && !has_phrases && (is_sentence(line) || is_prose(line)) {
                remark("kept as part of the output");
            }
        }
        has_phrases |= is_phrase;
    }
    Ok(lines.to_vec())
}

fn unsure(number: usize, line: &str) -> String {
    let (line, advice) = (clip(line, 40), "put ``` lines around the output");
    format!("line {number}: cannot tell whether `{line}` is part of the output; {advice}")
}

fn is_sentence(line: &str) -> bool {
    line.trim_end().ends_with(['.', ':']) || line.contains(['。', '，', '、'])
}

fn is_long(line: &str) -> bool {
    line.split_whitespace().count() > 4 || line.contains(['。', '，', '、'])
}

fn is_prose(line: &str) -> bool {
    let is_word = |word: &&str| word.chars().filter(char::is_ascii_lowercase).count() > 1;
    let words = line.split_whitespace().filter(is_word).count();
    let is_wordy = words >= 3 || (words == 2 && line.trim_end().ends_with(':'));
    let is_formula = line.contains(['=', '$', '\\']) && line.contains(char::is_alphanumeric);
    is_wordy || is_formula || line.chars().any(|c| c >= '\u{2e80}')
}

/// Where a blog goes on to its author's solution, or a page to its footer.
fn is_afterword(line: &str) -> bool {
    let starts = ["#include", "using namespace ", "import java", "int main(", "Codeforces (c)"];
    is_fence(line) || starts.iter().any(|start| line.starts_with(start))
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

pub fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}
