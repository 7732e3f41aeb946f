//! Finds the forms of a query, such as `1 x y` and `2 x`: drawn, listed, or quoted in a sentence.

use super::drawings::Drawing;
use super::fold::fold;
use super::item::{FormatItem, Part, Place, items};
use crate::import::statement::description::names::RUNNING;
use crate::import::statement::formulas::Symbol;
use crate::import::statement::sentences::without_bounds;

/// It starts with its literal.
pub type QueryForm = Vec<FormatItem>;

pub fn drawn(drawings: &[Drawing]) -> Vec<QueryForm> {
    usable(drawings.concat().chunk_by(|_, next| !is_literal(next)).map(<[_]>::to_vec).collect())
}

/// Those that these lines quote, or else those that they list.
pub fn told(lines: &[String]) -> Vec<QueryForm> {
    let quotes = lines.iter().flat_map(|line| line.split('"').skip(1).step_by(2));
    let quoted = usable(quotes.filter_map(spelt_out).collect());
    if !quoted.is_empty() {
        return quoted;
    }
    let listed =
        usable(lines.iter().filter_map(|line| opening(line).or_else(|| within(line))).collect());
    if !listed.is_empty() {
        return listed;
    }
    usable(lines.iter().filter_map(|line| under_condition(line)).collect())
}

/// `If t=1, two integers l and r follow`.
fn under_condition(line: &str) -> Option<QueryForm> {
    const COUNTS: [&str; 5] = ["one", "two", "three", "four", "five"];
    let (kind, rest) = line.strip_prefix("If ")?.split_once('=')?;
    let (literal, rest) = rest.split_once(',')?;
    let bare = without_bounds(rest);
    let (before, after) = bare.split_once(" integers").or(bare.split_once(" integer"))?;
    let counted = COUNTS.iter().rposition(|count| before.contains(&format!(" {count}")));
    let is_name = |word: &&str| {
        let letter = word.split('_').next().unwrap_or_default();
        letter.len() == 1 && letter.starts_with(char::is_alphabetic) && *word != kind
    };
    let names: Vec<_> =
        after.split([' ', ',', '.']).filter(is_name).take(counted.unwrap_or(0) + 1).collect();
    items(&format!("{literal} {}", names.join(" ")))
}

/// One form for each literal. Nothing unless that leaves a choice.
fn usable(all: Vec<QueryForm>) -> Vec<QueryForm> {
    let mut forms = Vec::<QueryForm>::new();
    for form in all.into_iter().filter(|form| is_literal(&form[0])).filter_map(fold) {
        if forms.iter().all(|known| known[0].part != form[0].part) {
            forms.push(form.into_iter().map(without_running_index).collect());
        }
    }
    if forms.len() > 1 { forms } else { Vec::new() }
}

fn is_literal(item: &FormatItem) -> bool {
    matches!(item.part, Part::Literal(_))
}

/// All of the text as a form, whose literal may be a word: `add x`.
fn spelt_out(text: &str) -> Option<QueryForm> {
    let (word, rest) = text.trim().split_once(' ').unwrap_or((text, ""));
    if word.len() < 3 || !word.bytes().all(|c| c.is_ascii_alphabetic()) {
        return items(text);
    }
    let mut form = items(&format!("0 {rest}"))?;
    form[0].part = Part::Literal(word.into());
    Some(form)
}

/// `1 x y: do this`, or `1xy (1≤x≤n) — do this` where a copy lost the spaces.
fn opening(line: &str) -> Option<QueryForm> {
    let form = items(&line[..line.find([':', '(', '—', '–'])?])?;
    match &form[..] {
        [literal, FormatItem { part: Part::Value(run_together), place: Place::Touching }]
            if is_literal(literal) && run_together.indices.is_empty() =>
        {
            let value = |letter: char| FormatItem {
                part: Part::Value(Symbol::new(&letter.to_string(), "")),
                place: Place::AfterSpace,
            };
            Some(
                [literal.clone()].into_iter().chain(run_together.base.chars().map(value)).collect(),
            )
        }
        _ => is_literal(&form[0]).then_some(form),
    }
}

/// `Type 1: given as 1 x y.`
fn within(line: &str) -> Option<QueryForm> {
    let words: Vec<_> = line.split([' ', ',', '.', ':', '"', '、', '。']).collect();
    let is_letter = |word: &str| word.len() == 1 && word.starts_with(char::is_alphabetic);
    (0..words.len()).find_map(|at| {
        let letters = words[at + 1..].iter().take_while(|word| is_letter(word)).count();
        let form = words[at..=at + letters].join(" ");
        if letters == 0 || words[at].len() != 1 || !line.contains(&form) {
            return None;
        }
        items(&form).filter(|form| is_literal(&form[0]))
    })
}

/// In a form, `x_i` and `x` are the same.
fn without_running_index(mut item: FormatItem) -> FormatItem {
    if let Part::Value(Symbol { indices, .. }) = &mut item.part {
        indices.retain(|index| index != RUNNING);
    }
    item
}
