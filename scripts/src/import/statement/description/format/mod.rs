//! Reads the input's format: drawn, as on AtCoder, or told in sentences, as on Codeforces.

mod data_sets;
mod drawings;
mod drawn;
mod fit;
mod fold;
mod forms;
mod guesses;
mod item;
mod layout;
mod step;
mod symbols;
mod told;
mod told_format;
mod triangle;

use crate::import::statement::heading::Topic;
use crate::import::statement::page::Page;
use crate::workspace::cases::Side;
use data_sets::Repetition;
pub use drawings::without_drawings;
use fit::fits_line_by_line;
pub use layout::Layout;

/// Each way to read the page, the likeliest first. The samples decide among them.
pub fn layouts(page: &Page, sample: &str) -> Vec<Layout> {
    let mut all = candidates(page, sample);
    all.retain(|layout| !layout.is_guess || fits_line_by_line(layout, sample));
    all
}

/// The texts that have the likeliest format that any of them has.
pub fn fits_the_format<'a>(page: &Page, texts: &'a [String]) -> Vec<&'a str> {
    for layout in candidates(page, texts.first().map_or("", String::as_str)) {
        let fitting = texts.iter().filter(|text| fits_line_by_line(&layout, text));
        let fitting: Vec<_> = fitting.map(String::as_str).collect();
        if !fitting.is_empty() {
            return fitting;
        }
    }
    Vec::new()
}

fn candidates(page: &Page, sample: &str) -> Vec<Layout> {
    let Some(section) = page.sections(Topic::Format(Side::Input)).next() else { return Vec::new() };
    let task = page.sections(Topic::Task).flatten().cloned().collect::<Vec<_>>();
    let drawn = drawn::layouts(section, &task, sample);
    let mut plain = Vec::<Layout>::new();
    for layout in drawn.into_iter().chain(told::layouts(section, &task)) {
        if plain.iter().all(|known| (&known.lines, &known.rules) != (&layout.lines, &layout.rules))
        {
            plain.push(layout);
        }
    }
    match Repetition::said(section, sample) {
        Some(repetition) => repetition.layouts(plain),
        None => plain,
    }
}
