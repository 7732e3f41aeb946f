//! Takes the samples out of a statement's text.

mod body;

use super::Haul;
use super::heading::{Heading, Side, classify};
use crate::text::{decode, unix_lines};
use crate::workspace::cases::Sample;
use anyhow::{Result, bail, ensure};
use body::{Block, is_fence, refuse_explained_silence};
use encoding_rs::{BIG5, EUC_JP, GB18030, SHIFT_JIS, WINDOWS_1252};
use std::collections::VecDeque;

/// A text without samples gives an empty haul.
pub fn read(bytes: Vec<u8>) -> Result<Haul> {
    let bytes = unix_lines(decode(bytes)?);
    if let Ok(text) = str::from_utf8(&bytes) {
        return parse(text);
    }
    // An older encoding gives itself away: only under the right one do the headings make sense.
    let mut readings: Vec<(&str, Haul)> = Vec::new();
    for encoding in [GB18030, BIG5, SHIFT_JIS, EUC_JP, WINDOWS_1252] {
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
        readings.extend(
            text.and_then(|text| parse(&text).ok())
                .filter(|found| !found.samples.is_empty())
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
        readings.iter().all(|reading| reading.1.samples == readings[0].1.samples),
        "it may be {}; save it as UTF-8",
        names.join(" or ")
    );
    Ok(readings.remove(0).1)
}

fn parse(text: &str) -> Result<Haul> {
    let text = text.replace('\u{a0}', " ").replace('\r', "\n");
    let (mut inputs, mut haul) = (VecDeque::<Block>::new(), Haul::default());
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
        let answer = block.body(&mut haul.remarks)?;
        let is_fenced = block.lines.iter().any(|line| is_fence(line));
        let is_cut_off = answer.is_empty() && !is_fenced && Some(block.line) == last;
        ensure!(!is_cut_off, "line {}: nothing follows this sample's heading", block.line);
        let input = input.body(&mut haul.remarks)?;
        haul.samples.push(Sample { name: None, input, answer: Some(answer) });
    }
    match inputs.front() {
        Some(input) => bail!("line {}: this sample input has no output", input.line),
        None => Ok(haul),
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

/// LeetCode's `nums = [1,2]`, which needs no `Example` above it.
fn is_assignment(text: &str) -> bool {
    text.split_once('=')
        .is_some_and(|(name, _)| name.trim().chars().all(|c| c.is_ascii_alphanumeric() || c == '_'))
}

#[cfg(test)]
mod tests;
