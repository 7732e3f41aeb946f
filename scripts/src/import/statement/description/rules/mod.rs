//! Turns a statement's constraints into rules. What is not wholly understood stays as its words.

mod context;
mod literals;
mod relation;
mod slots;
mod terms;

use super::names::Names;
use super::phrases::{Matcher, Table};
use crate::import::statement::sentences::Allowance;
use context::Context;
use relation::PARTLY;
use slots::Formulas;

/// A sentence, and what was made of it.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub sentence: String,
    pub rules: Vec<String>,
    /// Whether the rules say all that it does.
    pub is_whole: bool,
    /// The literals of the queries that it is about, if not all.
    pub kinds: Vec<String>,
}

impl Reading {
    /// Rules that no sentence states, but the format or a sample shows.
    pub fn implied(rules: Vec<String>) -> Reading {
        Reading { rules, is_whole: true, ..Reading::default() }
    }
}

/// Where a sentence stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Constraints,
    /// Among sentences that tell the format, which promise nothing by that.
    Input,
}

pub struct Reader {
    table: Table,
}

impl Reader {
    pub fn new() -> Reader {
        let texts = [
            include_str!("tables/common.txt"),
            include_str!("tables/english.txt"),
            include_str!("tables/strings.txt"),
            include_str!("tables/sums.txt"),
            include_str!("tables/graphs.txt"),
            include_str!("tables/japanese.txt"),
            include_str!("tables/chinese.txt"),
            include_str!("tables/remarks.txt"),
            include_str!("tables/prose.txt"),
        ];
        Reader { table: Table::new(&texts) }
    }

    /// Marks the strings among `names`, and reads again if it found any: `|S|` depends on it.
    pub fn read(&self, sentences: &[(Origin, String)], names: &mut Names) -> Vec<Reading> {
        let texts: Vec<_> = sentences.iter().map(|(_, text)| text.as_str()).collect();
        let read = |names: &Names| -> Vec<Reading> {
            let slots = |at| Formulas { names, context: Context::new(names, &texts[..=at]) };
            let mut allowance = Allowance::default();
            let one =
                |(at, (origin, text)): (usize, &(Origin, String))| match allowance.covers(text) {
                    true => self.sentence(text, *origin, &slots(at)),
                    false => Reading { sentence: text.clone(), ..Reading::default() },
                };
            with_alphabets(sentences.iter().enumerate().map(one).collect())
        };
        let (readings, before) = (read(names), names.all.clone());
        readings.iter().for_each(|reading| mark_strings(names, &reading.rules));
        if names.all == before { readings } else { read(names) }
    }

    fn sentence(&self, sentence: &str, origin: Origin, slots: &Formulas) -> Reading {
        let (written, sentence) = (sentence, without_full_stop(sentence));
        let matcher = |text| Matcher::new(&self.table, slots, text);
        let (kinds, claim) = match matcher(sentence).whole("sentence") {
            Some(result) => (String::new(), Some(result)),
            None => match split_off_kinds(&mut matcher(sentence), sentence) {
                Some((kinds, rest)) => (kinds, matcher(rest).whole("sentence")),
                None => (String::new(), None),
            },
        };
        let told =
            || mentions(&mut matcher(sentence), sentence).filter(|_| origin == Origin::Input);
        let result = claim.or_else(told).unwrap_or(PARTLY.into());
        let lines = || result.lines().map(str::trim);
        Reading {
            sentence: written.into(),
            rules: lines().filter(|&line| line != PARTLY).map(|line| slots.finish(line)).collect(),
            is_whole: lines().all(|line| line != PARTLY),
            kinds: kinds.split_whitespace().map(str::to_owned).collect(),
        }
    }
}

/// Marks the names that these rules show to be strings.
pub fn mark_strings(names: &mut Names, rules: &[String]) {
    for rule in rules {
        let has_length = || rule.strip_prefix('|')?.strip_suffix("| >= 1");
        let strings = rule.split_once(" consists of ").map(|rule| rule.0).or_else(has_length);
        strings.into_iter().flat_map(|all| all.split(", ")).for_each(|one| names.mark_text(one));
    }
}

/// Gathers each `s may hold x`, which glosses give one at a time, into the alphabet of `s`.
fn with_alphabets(mut readings: Vec<Reading>) -> Vec<Reading> {
    const MAY_HOLD: &str = " may hold ";
    let all: Vec<_> = readings.iter().flat_map(|reading| reading.rules.clone()).collect();
    let alphabet = |string: &str| {
        let opening = format!("{string}{MAY_HOLD}");
        let glossed = all.iter().filter_map(|rule| rule.strip_prefix(&opening));
        // A `-` goes last, where it makes no range.
        let mut characters: Vec<_> = glossed.collect();
        characters.sort_by_key(|&character| (character == "-", character));
        characters.dedup();
        let rule = format!("{string} consists of ");
        let is_stated = all.iter().any(|other| other.starts_with(&rule));
        (characters.len() > 1 && !is_stated).then(|| rule + &characters.concat())
    };
    for reading in &mut readings {
        let gathered = |rule: &String| match rule.split_once(MAY_HOLD) {
            Some((string, _)) => alphabet(string),
            None => Some(rule.clone()),
        };
        reading.rules = reading.rules.iter().filter_map(gathered).collect();
    }
    readings
}

/// A `.` after a space may be a character of the input, and stays.
fn without_full_stop(sentence: &str) -> &str {
    sentence.strip_suffix('.').filter(|rest| !rest.ends_with(' ')).unwrap_or(sentence)
}

/// Where words start.
fn word_starts(text: &str) -> impl Iterator<Item = usize> {
    let is_inside_word = |&at: &usize| {
        let is_letter = |c: char| c.is_ascii_alphanumeric() || c == '_';
        text[..at].ends_with(is_letter) && text[at..].starts_with(is_letter)
    };
    text.char_indices()
        .filter(|&(_, c)| c != ' ')
        .map(|(at, _)| at)
        .filter(move |at| !is_inside_word(at))
}

/// The literals of `For queries of type 1, …` or `… for queries of type 1`, and the rest.
fn split_off_kinds<'a>(matcher: &mut Matcher, sentence: &'a str) -> Option<(String, &'a str)> {
    if let Some(opening) = matcher.longest("kind_first", 0) {
        return Some((opening.result, &sentence[opening.end..]));
    }
    word_starts(sentence).find_map(|at| {
        let ending =
            matcher.longest("kind_last", at).filter(|found| found.end == sentence.len())?;
        Some((ending.result, &sentence[..at]))
    })
}

/// What a sentence that tells the format says of bounds on the way.
fn mentions(matcher: &mut Matcher, sentence: &str) -> Option<String> {
    if matcher.longest("telling", 0)?.result == PARTLY {
        return None;
    }
    let (mut results, mut read_to) = (Vec::new(), 0);
    for at in word_starts(sentence) {
        if at < read_to {
            continue;
        } else if let Some(mention) = matcher.longest("mention", at) {
            read_to = mention.end;
            results.push(mention.result);
        } else if matcher.longest("promise", at).is_some() {
            results.push(PARTLY.into());
        }
    }
    results.retain(|result| !result.is_empty());
    (!matcher.gave_up()).then(|| results.join("\n"))
}
