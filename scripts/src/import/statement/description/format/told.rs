//! Reads a format that is told in sentences: `The second line contains n integers a_1,…,a_n`.

use super::drawings::drawings;
use super::forms;
use super::layout::Layout;
use super::steps::{Certainty, Step, ToldFormat};
use super::symbols::Symbols;
use crate::import::statement::description::phrases::{Matcher, Table};
use crate::import::statement::sentences::{Allowance, has_any, paragraphs, sentences};

const TABLE: &str = include_str!("told.txt");
/// How many sentences are left out, one at a time.
const MOST_TWINS: usize = 6;

/// Each way to read the section: with and without the doubtful steps, and last with what is only
/// guessed. `task` may list the forms of a query.
pub fn layouts(section: &[String], task: &[String]) -> Vec<Layout> {
    let paragraphs = paragraphs(section);
    let steps = steps(&paragraphs);
    let mut layouts = Vec::new();
    let mut take = |format: ToldFormat, steps: &[Step], least: Certainty, is_guess: bool| {
        let believed: Vec<_> = steps.iter().filter(|step| step.certainty >= least).collect();
        let found = format.layouts(&believed);
        layouts.extend(found.into_iter().map(|layout| Layout { is_guess, ..layout }));
    };
    let mut forms = forms::told(&paragraphs);
    if forms.is_empty() {
        forms = forms::told(task);
    }
    if forms.iter().any(|form| form.len() > 1) {
        for least in [Certainty::Perhaps, Certainty::Sure] {
            take(ToldFormat::with_forms(forms.clone()), &steps, least, false);
        }
    }
    for least in [Certainty::Perhaps, Certainty::Sure, Certainty::Guess] {
        take(ToldFormat::default(), &steps, least, least == Certainty::Guess);
    }
    let announced = with_rows_announced(&steps);
    for row in untold_rows(&announced) {
        take(ToldFormat::with_untold_row(row), &announced, Certainty::Perhaps, true);
    }
    // Two sentences may tell the same rows.
    for twin in steps.iter().filter(|step| step.verb == "rows").take(MOST_TWINS) {
        let others = steps.iter().filter(|step| step.sentence != twin.sentence);
        take(ToldFormat::default(), &Vec::from_iter(others.cloned()), Certainty::Perhaps, true);
    }
    if layouts.is_empty() && drawings(section).iter().all(|drawing| drawing.len() < 2) {
        for step in &one_line_guesses(&paragraphs) {
            let found = ToldFormat::default().layouts(&[step]);
            layouts.extend(found.into_iter().map(|layout| Layout { is_guess: true, ..layout }));
        }
    }
    layouts
}

fn steps(paragraphs: &[String]) -> Vec<Step<'_>> {
    let (table, mut allowance, mut steps) =
        (Table::new(&[TABLE]), Allowance::default(), Vec::<Step>::new());
    for sentence in paragraphs.iter().flat_map(|paragraph| sentences(paragraph)) {
        if !allowance.covers(sentence) {
            break;
        }
        let told = told(&table, sentence);
        match steps.last_mut() {
            Some(last) if told.is_empty() && last.sequel.is_empty() => last.sequel = sentence,
            _ => steps.extend(told.lines().map(|line| Step::new(line, sentence))),
        }
    }
    steps
}

/// Where a page tells one line and then only what a grid shows, the first value counts the rows.
fn with_rows_announced<'a>(steps: &[Step<'a>]) -> Vec<Step<'a>> {
    let mut steps = steps.to_vec();
    if let [Step { values, sequel, .. }] = &steps[..] {
        let count = values.split(' ').next().unwrap_or_default();
        steps.push(Step::new(&format!("rows {count}"), sequel));
    }
    steps
}

fn told(table: &Table, sentence: &str) -> String {
    let bare = without_bounds(sentence).replace('、', ", ");
    Matcher::new(table, &Symbols::new(sentence), &bare).whole("sentence").unwrap_or_default()
}

/// Where no sentence tells a line, all may be one line: of the values that some sentence names, or
/// of one word if the page speaks of a single line.
fn one_line_guesses(paragraphs: &[String]) -> Vec<Step<'_>> {
    const ONE_LINE: &str = "in a line|one line|single line|an input line|1行だけ|1行で|1 行で";
    let (mut guesses, mut allowance) = (Vec::new(), Allowance::default());
    for sentence in paragraphs.iter().flat_map(|paragraph| sentences(paragraph)) {
        if !allowance.covers(sentence) {
            break;
        }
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
fn untold_rows(steps: &[Step]) -> Vec<String> {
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

/// Drops each pair of brackets that holds a relation.
fn without_bounds(sentence: &str) -> String {
    let (mut bare, mut opened) = (String::new(), Vec::new());
    for c in sentence.chars() {
        if c == '(' {
            opened.push(bare.len());
        }
        bare.push(c);
        if c == ')'
            && let Some(start) = opened.pop()
            && bare[start..].contains(['≤', '<', '≥', '>', '=', '∈', '≠'])
        {
            bare.truncate(start);
        }
    }
    bare
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::statement::description::phrases::unused_rows;

    #[test]
    fn each_example_gives_its_steps_and_each_row_has_an_example() {
        let mut wrong = Vec::new();
        let unused = unused_rows(&[TABLE], || {
            let table = Table::new(&[TABLE]);
            let lines = include_str!("examples.txt").lines().skip(1);
            for (sentence, expected) in lines.filter_map(|line| line.split_once(" => ")) {
                let found =
                    Vec::from_iter(told(&table, sentence).lines().map(str::trim)).join("; ");
                if found != expected {
                    wrong.push(format!("{sentence} => {found}"));
                }
            }
        });
        assert!(
            wrong.is_empty() && unused.is_empty(),
            "got {wrong:#?}, and no example for {unused:?}"
        );
    }
}
