//! Takes the samples out of a statement's text.

use super::heading::{Heading, Side, classify, is_copy_button};
use crate::text::{clip, decode, unix_lines};
use crate::workspace::cases::Sample;
use anyhow::{Result, bail, ensure};
use encoding_rs::{BIG5, EUC_JP, GB18030, SHIFT_JIS, WINDOWS_1252};
use std::collections::{HashSet, VecDeque};

/// Empty if there are none.
pub fn samples(bytes: Vec<u8>) -> Result<Vec<Sample>> {
    let bytes = unix_lines(decode(bytes)?);
    if let Ok(text) = str::from_utf8(&bytes) {
        return parse(text);
    }
    // An older encoding gives itself away: only under the right one do the headings make sense.
    let mut readings: Vec<(&str, Vec<Sample>)> = Vec::new();
    for encoding in [GB18030, BIG5, SHIFT_JIS, EUC_JP, WINDOWS_1252] {
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
        readings.extend(
            text.and_then(|text| parse(&text).ok())
                .filter(|found| !found.is_empty())
                .map(|found| (encoding.name(), found)),
        );
    }
    let names: Vec<_> = readings.iter().map(|reading| reading.0).collect();
    ensure!(
        !readings.is_empty(),
        "it is not UTF-8, and shows no samples \
         as GBK, Big5, Shift_JIS, EUC-JP or Windows-1252 either"
    );
    ensure!(
        readings.iter().all(|reading| reading.1 == readings[0].1),
        "it may be {}; save it as UTF-8",
        names.join(" or ")
    );
    Ok(readings.remove(0).1)
}

struct Block<'a> {
    side: Side,
    number: Option<u32>,
    /// The heading's line, from 1.
    line: usize,
    inline: &'a str,
    lines: Vec<&'a str>,
}

fn parse(text: &str) -> Result<Vec<Sample>> {
    let text = text.replace('\u{a0}', " ").replace('\r', "\n");
    let (mut inputs, mut samples) = (VecDeque::<Block>::new(), Vec::new());
    let blocks = blocks(&text)?;
    let last = blocks.last().map(|block| block.line);
    refuse_explained_silence(&blocks)?;
    for block in blocks {
        if block.side == Side::Input {
            inputs.push_back(block);
            continue;
        }
        let same_number =
            inputs.iter().position(|input| input.number.is_some() && input.number == block.number);
        let Some(input) =
            same_number.or((inputs.len() == 1).then_some(0)).and_then(|at| inputs.remove(at))
        else {
            bail!("line {}: cannot tell which sample input this output belongs to", block.line);
        };
        let answer = block.body()?;
        let is_fenced = block.lines.iter().any(|line| is_fence(line));
        let is_cut_off = answer.is_empty() && !is_fenced && Some(block.line) == last;
        ensure!(!is_cut_off, "line {}: nothing follows this sample's heading", block.line);
        samples.push(Sample { name: None, input: input.body()?, answer: Some(answer) });
    }
    match inputs.front() {
        Some(input) => bail!("line {}: this sample input has no output", input.line),
        None => Ok(samples),
    }
}

/// Under an empty output, its explanation comes first. Beside outputs of plain data, that shows.
fn refuse_explained_silence(blocks: &[Block]) -> Result<()> {
    let outputs =
        blocks.iter().filter(|block| block.side == Side::Output && block.inline.is_empty());
    let openings: Vec<_> = outputs
        .filter_map(|block| {
            Some((block.line + block.start() + 1, *block.lines.get(block.start())?))
        })
        .collect();
    let has_data = openings.iter().any(|(_, line)| !is_prose(line));
    match openings.iter().find(|(_, line)| {
        has_data && is_prose(line) && is_long(line) && line.trim_end().ends_with(['.', '。'])
    }) {
        Some(&(number, line)) => bail!(unsure(number, line)),
        None => Ok(()),
    }
}

fn blocks(text: &str) -> Result<Vec<Block<'_>>> {
    let mut blocks = Vec::<Block>::new();
    let (mut among_examples, mut open, mut fenced) = (false, false, false);
    for (line, content) in (1..).zip(text.lines()) {
        // What is fenced under a sample's heading is data, whatever it looks like.
        let heading = classify(content).filter(|_| !(open && fenced));
        fenced = open && fenced != is_fence(content);
        let awaits_output = open && blocks.last().is_some_and(|block| block.side == Side::Input);
        let (side, number, inline) = match heading {
            Some(Heading::Sample { side, number, inline }) => (side, number, inline),
            Some(Heading::Bare { side: Side::Output, inline }) if awaits_output => {
                (Side::Output, None, inline)
            }
            Some(Heading::Bare { side: Side::Input, inline })
                if !awaits_output && (among_examples || is_assignment(inline)) =>
            {
                (Side::Input, None, inline)
            }
            Some(Heading::Columns) => bail!(
                "line {line}: input and output stand side by side, \
                 and cannot be told apart in a copy"
            ),
            Some(Heading::Examples)
                if !awaits_output || blocks.last().is_some_and(|block| block.lines.is_empty()) =>
            {
                (among_examples, open) = (true, false);
                continue;
            }
            Some(Heading::Other) if !awaits_output => {
                open = false;
                continue;
            }
            _ => {
                if let Some(block) = blocks.last_mut().filter(|_| open) {
                    block.lines.push(content);
                }
                continue;
            }
        };
        blocks.push(Block { side, number, line, inline, lines: Vec::new() });
        open = true;
    }
    Ok(blocks)
}

impl Block<'_> {
    /// The index of the first line that says something.
    fn start(&self) -> usize {
        self.lines.iter().take_while(|line| is_blank(line) || is_copy_button(line)).count()
    }

    fn body(&self) -> Result<Vec<u8>> {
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
            lines => without_commentary(lines, self.line + start + 1, self.number.is_some())?,
        };
        while lines
            .pop_if(|line| is_blank(line) || is_copy_button(line) || is_fence(line))
            .is_some()
        {}
        Ok(lines.iter().flat_map(|line| [line, "\n"]).collect::<String>().into_bytes())
    }
}

/// An output may hold blank lines and sentences, and an explanation may follow it with no heading.
/// `numbered` samples are AtCoder's kind, where one often does so at once.
fn without_commentary<'a>(
    lines: &[&'a str],
    first_line: usize,
    numbered: bool,
) -> Result<Vec<&'a str>> {
    let shape = |line: &str| {
        line.replace(|c: char| c.is_ascii_digit() || c == '-' || c.is_whitespace(), "")
    };
    let (mut shapes, mut has_phrases) = (HashSet::new(), false);
    for (at, line) in lines.iter().enumerate() {
        if at > 0 && is_code(line) {
            return Ok(lines[..at].to_vec());
        }
        let is_phrase =
            line.trim().contains(' ') && line.contains(char::is_alphabetic) || is_prose(line);
        if shapes.insert(shape(line)) && is_phrase && at > 0 {
            let after_gap = lines[at - 1].trim().is_empty();

            let prose_after_data = is_prose(line) && !has_phrases;
            if prose_after_data && (after_gap || numbered && is_long(line)) {
                return Ok(lines[..at].to_vec());
            }
            ensure!(
                !(after_gap || prose_after_data && is_long(line)),
                unsure(first_line + at, line)
            );
        }
        has_phrases |= is_phrase;
    }
    Ok(lines.to_vec())
}

fn unsure(number: usize, line: &str) -> String {
    let (line, advice) = (clip(line, 40), "put ``` lines around the output");
    format!("line {number}: cannot tell whether `{line}` is part of the output; {advice}")
}

fn is_long(line: &str) -> bool {
    line.split_whitespace().count() > 4 || line.contains(['。', '，', '、'])
}

fn is_prose(line: &str) -> bool {
    let is_word = |word: &&str| word.chars().filter(char::is_ascii_lowercase).count() > 1;
    let words = line.split_whitespace().filter(is_word).count();
    let is_sentence = words >= 3 || (words == 2 && line.trim_end().ends_with(':'));
    let is_formula = line.contains(['=', '$', '\\']) && line.contains(char::is_alphanumeric);
    is_sentence || is_formula || line.chars().any(|c| c >= '\u{2e80}')
}

/// Where a blog goes on to its author's solution.
fn is_code(line: &str) -> bool {
    let starts = ["#include", "using namespace ", "import java", "int main("];
    is_fence(line) || starts.iter().any(|start| line.starts_with(start))
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

/// LeetCode's `nums = [1,2]`, which needs no `Example` above it.
fn is_assignment(text: &str) -> bool {
    text.split_once('=')
        .is_some_and(|(name, _)| name.trim().chars().all(|c| c.is_ascii_alphanumeric() || c == '_'))
}

#[cfg(test)]
mod tests;
