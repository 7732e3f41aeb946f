//! Reads a format that is told in sentences: `The second line contains n integers a_1,…,a_n`.

use super::drawings::drawings;
use super::forms;
use super::guesses::{
    FLAT_COUNTS, by_bounds, one_line_guesses, untold_counts, untold_rows, with_counts_as,
    with_rows_announced,
};
use super::layout::Layout;
use super::step::{Certainty, Step};
use super::symbols::Symbols;
use super::told_format::ToldFormat;
use crate::import::statement::description::phrases::{Matcher, Table};
use crate::import::statement::sentences::{paragraphs, within_allowance, without_bounds};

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
    for flat in FLAT_COUNTS {
        take(ToldFormat::default(), &with_counts_as(flat, &steps), Certainty::Perhaps, true);
    }
    for count in untold_counts(&steps) {
        take(ToldFormat::with_untold_count(count), &steps, Certainty::Perhaps, true);
    }
    let bounded = by_bounds(&paragraphs, &steps);
    take(ToldFormat::default(), &bounded, Certainty::Perhaps, true);
    for count in untold_counts(&bounded) {
        take(ToldFormat::with_untold_count(count), &bounded, Certainty::Perhaps, true);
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
    let (table, mut steps) = (Table::new(&[TABLE]), Vec::<Step>::new());
    for sentence in within_allowance(paragraphs) {
        let told = told(&table, sentence);
        match steps.last_mut() {
            Some(last) if told.is_empty() && last.sequel.is_empty() => last.sequel = sentence,
            _ => steps.extend(told.lines().map(|line| Step::new(line, sentence))),
        }
    }
    steps
}

fn told(table: &Table, sentence: &str) -> String {
    let bare = without_bounds(sentence).replace('、', ", ");
    Matcher::new(table, &Symbols::new(sentence), &bare).whole("sentence").unwrap_or_default()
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
