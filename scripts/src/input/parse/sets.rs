//! Reads what follows `in`: `{1, 2}`, `{red, green}`, `{1, 2, ..., 9}` or `{1..9}`.

use super::letters::{letters, unquoted};
use super::scanner::{MINUS_SIGNS, Scanner, name_of_all};
use crate::input::model::{Claim, Expr, Mention, Number, Op, Property, Relation, Term};

/// A longer run of consecutive numbers becomes a pair of bounds.
const MOST_CHOICES: i128 = 1000;
const ELLIPSES: [&str; 8] = ["...", "..=", "..", "…", "⋯", r"\ldots", r"\cdots", r"\dots"];

pub fn set(subjects: Vec<Mention>, text: &str) -> Result<Claim, String> {
    let inside = text.trim().strip_prefix('{').ok_or("expected `{` after `in`")?;
    let inside = inside.strip_suffix('}').ok_or("`}` is missing at the end")?;
    let words = match run(inside) {
        Some((start, last)) => match listed_run(&start, last)? {
            Some(words) => words,
            None => return between(subjects, start[0], last),
        },
        None => {
            let items = inside.split(',').map(|item| choices(item.trim()));
            items.collect::<Result<Vec<_>, _>>()?.concat()
        }
    };
    let names = subjects.into_iter().map(name_of_all).collect::<Result<_, _>>()?;
    Ok(Claim::Each(names, Property::Among(words)))
}

/// The items before an ellipsis and the one after it, if the first is a number or a letter.
fn run(inside: &str) -> Option<(Vec<&str>, &str)> {
    let (start, last) = ELLIPSES.iter().find_map(|dots| inside.split_once(dots))?;
    let start: Vec<_> = start.trim().trim_end_matches(',').split(',').map(str::trim).collect();
    let is_run = integer(start[0]).is_some() || unquoted(start[0]).chars().count() == 1;
    let starts_well = unquoted(start[0]).ends_with(char::is_alphanumeric);
    (is_run && starts_well).then(|| (start, last.trim().trim_start_matches(',').trim()))
}

/// None if it goes up by one to a name, or too far to list.
fn listed_run(start: &[&str], last: &str) -> Result<Option<Vec<String>>, String> {
    let unclear = || "its steps are not clear; list every choice".to_owned();
    let Some(numbers) = start.iter().map(|item| integer(item)).collect::<Option<Vec<_>>>() else {
        let all = letters(&format!("{}-{last}", start[0]))?;
        let words: Vec<_> = all.iter().map(char::to_string).collect();
        let agrees = start.iter().zip(&words).all(|(typed, word)| unquoted(typed) == word);
        return if agrees && !all.contains(&'-') { Ok(Some(words)) } else { Err(unclear()) };
    };
    let (first, step) = (numbers[0], numbers.get(1).map_or(1, |second| second - numbers[0]));
    if step < 1 || numbers.windows(2).any(|pair| pair[1] - pair[0] != step) {
        return Err(unclear());
    }
    match integer(last).map(|last| last - first) {
        Some(reach) if reach < 0 || reach % step != 0 => Err(unclear()),
        Some(reach) if reach / step < MOST_CHOICES => {
            Ok(Some((0..=reach / step).map(|steps| (first + steps * step).to_string()).collect()))
        }
        _ if step == 1 => Ok(None),
        _ => Err(unclear()),
    }
}

fn between(subjects: Vec<Mention>, first: &str, last: &str) -> Result<Claim, String> {
    let subjects = subjects.into_iter().map(Expr::Var).collect();
    let groups = vec![vec![term(first)?], subjects, vec![term(last)?]];
    Ok(Claim::Chain { groups, relations: vec![Relation::AtMost; 2] })
}

/// The words that one item stands for.
fn choices(item: &str) -> Result<Vec<String>, String> {
    let word = unquoted(item);
    if word.is_empty() || word.contains(char::is_whitespace) {
        return Err("each choice is one word, with commas between".into());
    }
    // `007`, `+1` and `1E5` may be the very words that an input has.
    let is_literal = |c: char| c.is_ascii_digit() || c.is_ascii_uppercase() || ".+:".contains(c);
    if word != item || word.chars().all(is_literal) {
        return Ok(vec![word.into()]);
    }
    if let Some(size) = word.strip_prefix('±').and_then(integer) {
        return Ok(vec![(-size).to_string(), size.to_string()]);
    }
    let is_short_range = word.chars().count() == 3 && word.contains(MINUS_SIGNS);
    if let Some(all) = letters(word).ok().filter(|all| is_short_range && !all.contains(&'-')) {
        return Ok(all.iter().map(char::to_string).collect());
    }
    let unsigned = word.trim_start_matches(MINUS_SIGNS);
    let is_numeric = unsigned.starts_with(|c: char| c.is_ascii_digit());
    if is_numeric && unsigned.contains(['-', '–', '/', '|', ';', '~']) {
        return Err(format!(
            "`{word}` is not clear; put commas between choices, or a word in quotes"
        ));
    }
    Ok(vec![match integer(word) {
        Some(number) if !unsigned.contains('.') || unsigned.contains('e') => number.to_string(),
        _ if is_numeric => word.replace(MINUS_SIGNS, "-"),
        _ => word.into(),
    }])
}

fn term(text: &str) -> Result<Term, String> {
    let mut scanner = Scanner::new(text, Op::Div);
    let term = scanner.term()?;
    scanner.expect_end().map(|()| term)
}

fn integer(text: &str) -> Option<i128> {
    term(text).ok()?.number().filter(|number| number.is_whole()).map(Number::floor)
}
