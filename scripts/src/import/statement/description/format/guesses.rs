//! Fills the gaps in a format that is told only in part. The first sample must confirm each guess.

use super::step::{Certainty, Step};
use super::symbols::Symbols;
use crate::import::statement::sentences::{has_any, within_allowance, without_bounds};

/// What a count may have been before a copy flattened it.
pub const FLAT_COUNTS: [(&str, &str); 3] = [("n_2", "n/2"), ("2n", "2^n"), ("2k", "2^k")];

/// Where a page tells one line and then only what a grid shows, the first value counts the rows.
pub fn with_rows_announced<'a>(steps: &[Step<'a>]) -> Vec<Step<'a>> {
    let mut steps = steps.to_vec();
    if let [Step { values, sequel, .. }] = &steps[..] {
        let count = values.split(' ').next().unwrap_or_default();
        steps.push(Step::new(&format!("rows {count}"), sequel));
    }
    steps
}

pub fn with_counts_as<'a>((flat, whole): (&str, &str), steps: &[Step<'a>]) -> Vec<Step<'a>> {
    let restored =
        |step: &Step<'a>| Step { values: step.values.replace(flat, whole), ..step.clone() };
    steps.iter().map(restored).collect()
}

/// What may count rows or blocks that the page tells without their number, the latest first.
pub fn untold_counts(steps: &[Step]) -> Vec<String> {
    const MOST: usize = 6;
    let lines = steps.iter().filter(|step| step.verb == "line");
    let values = lines.flat_map(|step| step.values.split(' '));
    let mut counts: Vec<_> =
        values.filter(|value| !value.contains(['?', '[', '<'])).take(MOST).collect();
    counts.reverse();
    counts.into_iter().map(str::to_owned).collect()
}

/// Where no sentence tells a line, all may be one line: of the values that some sentence names, or
/// of one word if the page speaks of a single line.
pub fn one_line_guesses(paragraphs: &[String]) -> Vec<Step<'_>> {
    const ONE_LINE: &str = "in a line|one line|single line|an input line|1行だけ|1行で|1 行で";
    let mut guesses = Vec::new();
    for sentence in within_allowance(paragraphs) {
        let values = Symbols::new(sentence).mentioned(&without_bounds(sentence));
        if values.len() > 1 {
            guesses.push(Step::new(&format!("guess line {}", values.join(" ")), sentence));
        } else if values.is_empty() && has_any(sentence, ONE_LINE) {
            guesses.push(Step::new("guess line ?", sentence));
        }
    }
    guesses
}

/// What a row may hold, where the page says only "n lines describe the grid": a word or a list as
/// long as some value of the first line says, or a few values.
pub fn untold_rows(steps: &[Step]) -> Vec<String> {
    let Some(first) = steps.iter().find(|step| step.verb == "line") else { return Vec::new() };
    let sizes = || first.values.split(' ').take(3);
    let words = sizes().map(|size| format!("?<{size}>"));
    let lists = sizes().map(|size| format!("?[{size}]"));
    // Two values under `n = 2` would pass for a list of `n`, which only a grid has.
    let is_of_a_grid = |step: &Step| {
        step.verb == "rows" && has_any(step.sentence, "grid|matrix|table|map|array|is described")
    };
    if steps.iter().any(is_of_a_grid) {
        words.chain(lists).collect()
    } else {
        ["?", "? ?", "? ? ?"].map(str::to_owned).into()
    }
}

/// Nearly every value has its bounds where it is first told. Where a sentence bounds a value that
/// its steps lack, the bounds tell its line instead.
pub fn by_bounds<'a>(paragraphs: &'a [String], told: &[Step<'a>]) -> Vec<Step<'a>> {
    let (mut steps, mut known) = (Vec::<Step>::new(), Vec::new());
    for sentence in within_allowance(paragraphs) {
        let own = told.iter().filter(|step| step.sentence == sentence);
        let mut own: Vec<_> =
            own.filter(|step| step.certainty > Certainty::Guess).cloned().collect();
        let mut new = Symbols::new(sentence).bounded();
        new.retain(|name| !known.contains(name));
        let is_told = |name: &String| own.iter().any(|step| step.names().contains(&name.as_str()));
        if !new.iter().all(is_told) {
            own.retain(|step| step.verb == "rows" || step.verb == "cases");
            let is_announced = own.last().or(steps.last()).is_some_and(|step| step.verb == "rows");
            let is_indexed =
                ["_i", "_j"].iter().any(|index| sentence.contains(&format!("{}{index}", new[0])));
            let line = match (&new[..], is_indexed) {
                ([list], true) if !is_announced => format!("line {list}[n]"),
                _ if is_announced || is_indexed => format!("row {}", new.join(" ")),
                _ => format!("line {}", new.join(" ")),
            };
            own.push(Step::new(&line, sentence));
        }
        known.extend(own.iter().flat_map(Step::names).map(str::to_owned));
        steps.extend(own);
    }
    steps
}
