//! Tells the lines of a section that draw a format from those that are prose.

use super::item::{FormatItem, Part, items};
use crate::import::statement::formulas::is_east_asian;

/// Lines that are formulas alone, one after another.
pub type Drawing = Vec<FormatItem>;

pub fn drawings(section: &[String]) -> Vec<Drawing> {
    let lines = drawn_lines(section);
    let stretches = lines.split(Option::is_none);
    let all = stretches.map(|stretch| stretch.iter().flatten().flatten().cloned().collect());
    all.filter(|drawing: &Drawing| !drawing.is_empty()).collect()
}

/// The section with blank lines in the place of a drawn format.
pub fn without_drawings(section: &[String]) -> Vec<String> {
    let lines = section.iter().zip(drawn_lines(section));
    lines.map(|(line, drawn)| if drawn.is_some() { String::new() } else { line.clone() }).collect()
}

/// For each line its items, or `None` if it is prose.
fn drawn_lines(section: &[String]) -> Vec<Option<Drawing>> {
    if section.windows(2).any(is_cut_short) {
        return vec![None; section.len()];
    }
    let lists = flat_lists(section);
    let drawn = |line: &String| match without_remark(line) {
        "" => Some(Vec::new()),
        bare => items(&with_subscripts(bare, &lists)),
    };
    let mut lines: Vec<_> = section.iter().map(drawn).collect();
    let is_dots = |line: &Option<Drawing>| {
        matches!(line.as_deref(), Some([FormatItem { part: Part::Dots, .. }]))
    };
    for dots in 1..lines.len() {
        let after = dots + lines[dots..].iter().take_while(|line| is_dots(line)).count();
        if after > dots && lines[dots - 1].is_none() && lines.get(after) == Some(&None) {
            draw_stand_ins(&section[..=after], dots, &mut lines);
        }
    }
    lines
}

/// Takes `Route 1⏎Route 2⏎…⏎Route n`, which ends `section`, for `case_1 … case_n`.
fn draw_stand_ins(section: &[String], dots: usize, lines: &mut [Option<Drawing>]) {
    let last = section.len() - 1;
    let Some((head, tail)) = frame(&section[dots - 1]) else { return };
    for at in [last].into_iter().chain((0..dots).rev()) {
        let line = without_ordinal(&section[at]);
        let index = line.strip_prefix(&head).and_then(|rest| rest.strip_suffix(&tail));
        match index {
            Some(index) if (1..=3).contains(&index.len()) => {
                lines[at] = items(&format!("case_{{{index}}}"));
            }
            _ if section[at].starts_with('(') && at < last => {}
            _ => return,
        }
    }
}

/// What stands before and after the line's one digit.
fn frame(line: &str) -> Option<(String, String)> {
    let line = without_ordinal(line);
    let (head, tail) = line.split_once(|c: char| c.is_ascii_digit())?;
    Some((head.into(), tail.into()))
}

fn without_ordinal(line: &str) -> String {
    let endings = [("1st ", "1 "), ("2nd ", "2 "), ("-st ", " "), ("-nd ", " "), ("-th ", " ")];
    endings.iter().fold(line.into(), |line, (ordinal, number)| line.replace(ordinal, number))
}

/// On Codeforces a line ends at each formula, so one that is only `and k` draws nothing.
fn is_cut_short(pair: &[String]) -> bool {
    let is_sentence = pair[0].split(' ').filter(|word| word.len() > 3).count() >= 2;
    let goes_on = pair[1].starts_with([')', '(', ',', '—']) || pair[1].starts_with("and ");
    is_sentence && pair[0].is_ascii() && !pair[0].ends_with(['.', ':']) && goes_on
}

/// Less the word between two forms, which a copy may join to the first, or a gloss in Japanese.
fn without_remark(line: &str) -> &str {
    let is_gloss = |gloss: &str| {
        gloss.ends_with(')') && gloss.contains(is_east_asian) && !gloss.contains(['≤', '<'])
    };
    let words = [" or:", " or", "または", "or:", "or"];
    match line.split_once('(') {
        Some((drawn, gloss)) if is_gloss(gloss) => drawn,
        _ => words.iter().find_map(|word| line.strip_suffix(word)).unwrap_or(line),
    }
}

/// Where a copy flattened the subscripts, the names that occur as `a1` or `a0`; the longest first.
fn flat_lists(section: &[String]) -> Vec<&str> {
    let mut lists = Vec::new();
    if section.iter().any(|line| line.contains('_')) {
        return lists;
    }
    for word in section.iter().flat_map(|line| line.split(' ')) {
        let (name, index) = word.split_at(word.bytes().take_while(u8::is_ascii_alphabetic).count());
        if !name.is_empty() && index.starts_with(['0', '1']) && !lists.contains(&name) {
            lists.push(name);
        }
    }
    // Beside `c11`, `cH1` is a cell of `c`.
    let is_table = |name: &str| section.iter().any(|line| line.starts_with(&format!("{name}11")));
    lists.retain(|name| name.len() == 1 || !is_table(&name[..name.len() - 1]));
    lists.sort_by_key(|name| std::cmp::Reverse(name.len()));
    lists
}

/// `aN-1` as `a_{N-1}`, and `c1,1c1,2` as `c_{1,1}c_{1,2}`.
fn with_subscripts(line: &str, lists: &[&str]) -> String {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || ",+-".contains(c);
    let lowered = |part: &str| {
        let word = part.trim_end_matches(|c| !is_in_word(c));
        let lowered = lists.iter().find_map(|list| items_of_list(word, list));
        lowered.map_or(part.into(), |lowered| lowered + &part[word.len()..])
    };
    line.split_inclusive(|c| !is_in_word(c)).map(lowered).collect()
}

/// `None` unless the word is one item of the list, or several that touch.
fn items_of_list(word: &str, list: &str) -> Option<String> {
    let is_index = |index: &str| {
        let has_word =
            index.as_bytes().windows(2).any(|two| two.iter().all(u8::is_ascii_lowercase));
        let is_alphanumeric = |c: char| c.is_ascii_alphanumeric();
        index.starts_with(is_alphanumeric) && index.ends_with(is_alphanumeric) && !has_word
    };
    let rest = word.strip_prefix(list)?;
    let touching: Vec<_> = rest.split(list).collect();
    // In `mm`, the second letter is the index.
    let indices = if touching.iter().all(|index| is_index(index)) { touching } else { vec![rest] };
    indices.iter().map(|index| is_index(index).then(|| format!("{list}_{{{index}}}"))).collect()
}
