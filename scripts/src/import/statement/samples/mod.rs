//! Takes the samples out of a page.

mod block;
mod columns;
mod ending;
mod wording;

use super::page::Page;
use crate::import::statement::heading::is_copy_button;
use crate::input::json::is_values;
use crate::workspace::cases::{Sample, Side};
use anyhow::{Result, bail, ensure};
use block::{Block, blocks, is_assignment, is_fence};
use ending::Evidence;
pub use ending::{Doubt, Fate};
use std::collections::{HashSet, VecDeque};

#[derive(Default)]
pub struct Samples {
    pub samples: Vec<Sample>,
    pub doubts: Vec<Doubt>,
    /// Whether they are LeetCode's `name = value` rather than a program's stdin.
    pub are_values: bool,
}

/// The lines of one sample.
struct Sides<'a> {
    input_lines: Vec<&'a str>,
    answer: Vec<&'a str>,
    is_value: bool,
}

pub fn read(page: &Page) -> Result<Samples> {
    let blocks = blocks(&page.lines)?;
    let evidence = Evidence::new(page, &blocks);
    let (mut found, mut seen) = (Samples::default(), HashSet::new());
    for (input, output) in pairs(&blocks)? {
        let Sides { input_lines, answer, is_value } =
            sides(page, &evidence, [input, output], &mut found.doubts)?;
        let is_last = blocks.last().is_some_and(|last| last.heading == output.heading);
        let is_cut_off = is_last && output.body.is_empty() && answer.is_empty();
        // A page that gives `Sample Output 3` a button has an empty output there.
        let has_button =
            page.lines.get(output.heading + 1).is_some_and(|next| is_copy_button(next));
        ensure!(
            !is_cut_off || (has_button && !found.samples.is_empty()),
            "line {}: nothing follows this sample's heading",
            output.heading + 1
        );
        found.are_values |= is_value;
        let answer = text(answer);
        if is_value && !can_be_returned(&answer) {
            let (line, text) = (output.heading + 1, String::from_utf8_lossy(&answer).into());
            found.doubts.push(Doubt { line, text, fate: Fate::SkipsExample });
            continue;
        }
        let sample = Sample { name: None, input: text(input_lines), answer: Some(answer) };
        // A page in two languages has each sample twice.
        if seen.insert((input.number, sample.input.clone())) {
            found.samples.push(sample);
        }
    }
    Ok(found)
}

/// Finds where the output ends, and parts the two sides where a page has them side by side.
fn sides<'a>(
    page: &Page<'a>,
    evidence: &Evidence,
    [input, output]: [&Block<'a>; 2],
    doubts: &mut Vec<Doubt>,
) -> Result<Sides<'a>> {
    let mut input_lines = whole(page, input);
    let is_value = input_lines.first().is_some_and(|line| opens_values(input, line));
    let mut answer = match whole(page, output) {
        lines if is_fenced(page, output) => lines,
        lines if is_value => one_value(lines),
        mut lines => {
            let (length, doubt) = evidence.output_length(output);
            lines.truncate(length + usize::from(!output.inline.is_empty()));
            doubts.extend(doubt);
            lines
        }
    };
    if !is_fenced(page, output) && columns::are_side_by_side(page, input, output, &answer) {
        let length = columns::input_length(page, input, &answer)?;
        input_lines = answer.drain(..length).collect();
        let line = output.body.start + length + 1;
        doubts.push(Doubt { line, text: answer[0].into(), fate: Fate::StartsOutput });
    }
    Ok(Sides { input_lines, answer, is_value })
}

/// Each output with the input of its number, or else with the only one that waits.
fn pairs<'b, 'a>(blocks: &'b [Block<'a>]) -> Result<Vec<(&'b Block<'a>, &'b Block<'a>)>> {
    /// How far among the waiting inputs a number is looked for.
    const FURTHEST: usize = 100;
    let (mut waiting, mut pairs) = (VecDeque::<&Block>::new(), Vec::new());
    for block in blocks {
        if block.side == Side::Input {
            waiting.push_back(block);
            continue;
        }
        let has_number = |input: &&Block| input.number.is_some() && input.number == block.number;
        let numbered = waiting.iter().take(FURTHEST).position(has_number);
        let place = numbered.or((waiting.len() == 1).then_some(0));
        let Some(input) = place.and_then(|place| waiting.remove(place)) else {
            let line = block.heading + 1;
            bail!("line {line}: cannot tell which sample input this output belongs to");
        };
        pairs.push((input, block));
    }
    match waiting.front() {
        Some(input) => bail!("line {}: this sample input has no output", input.heading + 1),
        None => Ok(pairs),
    }
}

fn is_fenced(page: &Page, block: &Block) -> bool {
    let first = page.lines[block.body.clone()].first();
    block.inline.is_empty() && first.is_some_and(|line| is_fence(line))
}

/// All that may belong to the sample: what is fenced, or else everything under the heading.
fn whole<'a>(page: &Page<'a>, block: &Block<'a>) -> Vec<&'a str> {
    let body = page.lines[block.body.clone()].iter().copied();
    let body = body.skip(usize::from(is_fenced(page, block))).take_while(|line| !is_fence(line));
    let inline = Some(block.inline.trim_matches('`')).filter(|inline| !inline.is_empty());
    inline.into_iter().chain(body).collect()
}

/// Whether a stored input is in LeetCode's notation.
pub fn are_values(input: &[u8]) -> bool {
    let opening = String::from_utf8_lossy(&input[..input.len().min(100)]);
    is_assignment(&opening) && opening.contains(" =")
}

/// Whether an input that starts with this line is in LeetCode's notation.
fn opens_values(input: &Block, line: &str) -> bool {
    let has_spaced_name = is_assignment(line) && (line.contains(" =") || !input.inline.is_empty());
    input.number.is_none() && (has_spaced_name || line.trim_start().starts_with("[\""))
}

/// JSON, or `2, nums = [1,2,_]` from a method that works in place.
fn can_be_returned(answer: &[u8]) -> bool {
    let is_in_place = answer.first().is_some_and(u8::is_ascii_digit) && answer.contains(&b'[');
    is_in_place || is_values(answer)
}

/// The lines up to the one that closes the first one's brackets.
fn one_value(mut lines: Vec<&str>) -> Vec<&str> {
    let (mut depth, mut is_quoted, mut is_escaped) = (0, false, false);
    let last = lines.iter().position(|line| {
        for c in line.chars() {
            match c {
                '"' if !is_escaped => is_quoted = !is_quoted,
                '[' if !is_quoted => depth += 1,
                ']' if !is_quoted => depth -= 1,
                _ => {}
            }
            is_escaped = c == '\\' && !is_escaped;
        }
        depth <= 0
    });
    lines.truncate(last.unwrap_or(0) + 1);
    lines
}

fn text(mut lines: Vec<&str>) -> Vec<u8> {
    while lines.pop_if(|line| line.trim().is_empty() || is_copy_button(line)).is_some() {}
    lines.iter().flat_map(|line| [line, "\n"]).collect::<String>().into_bytes()
}
