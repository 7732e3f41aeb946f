//! Parts a sample whose input and output stood side by side, as on CodeChef. A copy has both
//! headings, and then both texts with nothing between them.

use super::block::Block;
use crate::import::statement::description::fits_the_format;
use crate::import::statement::heading::Topic;
use crate::import::statement::page::Page;
use crate::import::statement::sentences::has_any;
use crate::workspace::cases::Side;
use anyhow::{Result, bail};

/// In lines. Each is one more place to try.
const LONGEST_SAMPLE: usize = 200;
const NO_INPUT: &str = "no input|none|nothing|not given|ありません|なし|ない|无";

/// Whether the output's lines hold the input too.
pub fn are_side_by_side(page: &Page, input: &Block, output: &Block, lines: &[&str]) -> bool {
    let is_none = |line: &String| has_any(&line.to_lowercase(), NO_INPUT);
    let takes_no_input = page
        .sections(Topic::Format(Side::Input))
        .any(|section| section.iter().filter(|line| !line.is_empty()).all(is_none));
    let are_columns =
        output.heading <= input.heading + 1 || page.lines[input.heading].trim() == "Input";
    input.is_empty()
        && are_columns
        && lines.iter().filter(|line| !line.trim().is_empty()).count() > 1
        && !takes_no_input
}

/// How many of the lines are the input: the one number of them that has the page's format.
pub fn input_length(page: &Page, input: &Block, lines: &[&str]) -> Result<usize> {
    let ends = (1..lines.len()).filter(|&end| !lines[end].trim().is_empty());
    let starts: Vec<_> = ends.take(LONGEST_SAMPLE).map(|end| lines[..end].join("\n")).collect();
    match fits_the_format(page, &starts)[..] {
        [start] => Ok(start.split('\n').count()),
        _ => bail!(
            "line {}: input and output stand side by side, and cannot be told apart in a copy; \
             move the `Output` heading to where the output starts",
            input.heading + 1
        ),
    }
}
