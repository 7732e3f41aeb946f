//! Turns a statement's constraints into rules. What is not wholly understood stays as its words.

mod context;
mod distinct;
mod elements;
#[cfg(test)]
mod examples;
mod literals;
mod relation;
mod scanning;
mod slots;
mod subtasks;
mod terms;

use super::names::Names;
use super::phrases::{Matcher, Table};
use super::reading::{ReadSentence, bare_string, claims, is_of_edges, lettered_strings, rule};
use crate::import::statement::sentences::{Allowance, has_any, is_pledge};
use crate::input::model::{Claim, Property, Rule};
pub use context::Context;
use relation::PARTLY;
use scanning::{clauses, conditional_bounds, gist, mentions, scan, split_off_kinds};
use slots::Formulas;

const TABLES: [&str; 12] = [
    include_str!("tables/common.txt"),
    include_str!("tables/english.txt"),
    include_str!("tables/strings.txt"),
    include_str!("tables/sums.txt"),
    include_str!("tables/graphs.txt"),
    include_str!("tables/counts.txt"),
    include_str!("tables/subtasks.txt"),
    include_str!("tables/japanese.txt"),
    include_str!("tables/chinese.txt"),
    include_str!("tables/remarks.txt"),
    include_str!("tables/prose.txt"),
    include_str!("tables/gists.txt"),
];

/// A Japanese sentence that tells the format ends in its verb, so no opening shows it.
const JAPANESE_TELLINGS: &str = "与えられ|からなる|を表す|を表し|で表され|示され|形式|書かれて";

/// Before a line of a result that gives some of a string's characters.
const AMONG_OTHERS: &str = "among others ";

/// Where a sentence stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Passage {
    Constraints,
    /// Among sentences that tell the format, which promise nothing by that.
    Input,
    /// The same, on a page that lists its constraints apart, and so seldom has one here.
    BesideConstraints,
    /// Under the label of the subtask with this number.
    Subtask(usize),
    /// Anywhere else, with words such as "it is guaranteed".
    Pledge,
    /// In brackets in the story, where it may as well bound a move as the input.
    StoryBound,
    /// A plain statement in the story. It counts only if it is understood to be about the graph.
    StoryFact,
}

/// How many of the tests a label speaks of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Share {
    All,
    Some,
}

pub struct Reader {
    table: Table,
}

impl Reader {
    pub fn new() -> Reader {
        Reader { table: Table::new(&TABLES) }
    }

    /// The label of a subtask that a sentence starts with, and what follows it.
    pub fn share<'a>(&self, sentence: &'a str) -> Option<(Share, &'a str)> {
        let names = Names::open();
        let slots = Formulas { names: &names, context: Context::new(&names, &[]) };
        let label = Matcher::new(&self.table, &slots, sentence).longest("share", 0)?;
        let share = if label.result == "all" { Share::All } else { Share::Some };
        Some((share, sentence[label.end..].trim()))
    }

    /// Marks the strings among `names`, and reads again if it found any: `|S|` depends on it.
    pub fn read(&self, sentences: &[(Passage, String)], names: &mut Names) -> Vec<ReadSentence> {
        let (read, before) = (self.read_once(sentences, names), names.all.clone());
        for claim in claims(&read) {
            lettered_strings(claim).iter().for_each(|string| names.mark_text(string));
            bare_string(claim).into_iter().for_each(|string| names.mark_text(string));
        }
        if names.all == before { read } else { self.read_once(sentences, names) }
    }

    fn read_once(&self, sentences: &[(Passage, String)], names: &Names) -> Vec<ReadSentence> {
        let texts: Vec<_> = sentences.iter().map(|(_, text)| text.as_str()).collect();
        let (mut read, mut glosses) = (Vec::new(), Vec::new());
        let [mut for_input, mut for_constraints, mut for_story] = <[Allowance; 3]>::default();
        for (at, (passage, text)) in sentences.iter().enumerate() {
            let allowance = match passage {
                Passage::Input | Passage::BesideConstraints => &mut for_input,
                Passage::Constraints | Passage::Subtask(_) => &mut for_constraints,
                Passage::Pledge | Passage::StoryBound | Passage::StoryFact => &mut for_story,
            };
            // What it announces has no words of a pledge, and is not read.
            let announces = *passage == Passage::Pledge && text.ends_with(':');
            if announces || !allowance.covers(text) {
                read.push(ReadSentence::not_understood(text));
                continue;
            }
            let names = &names.meant_in(text);
            let slots = Formulas { names, context: Context::new(names, &texts[..=at]) };
            let (kinds, result) = self.translate(without_full_stop(text), *passage, &slots);
            let (mut spelt, mut says_more) = (Vec::new(), false);
            for line in result.lines().map(str::trim).filter(|line| !line.is_empty()) {
                match line.strip_prefix(AMONG_OTHERS) {
                    Some(gloss) => {
                        glosses.extend(rule(&slots.finish(gloss)).map(|rule| (at, rule)))
                    }
                    None if line == PARTLY => says_more = true,
                    None => {
                        let finished = slots.finish(line);
                        if !spelt.contains(&finished) {
                            spelt.push(finished);
                        }
                    }
                }
            }
            let mut sentence = ReadSentence::new(text, &spelt);
            sentence.is_whole &= !says_more;
            sentence.kinds = kinds.split_whitespace().map(str::to_owned).collect();
            read.push(sentence);
        }
        add_alphabets(&mut read, &glosses);
        keep_new_story_bounds(&mut read, sentences);
        for (sentence, (passage, _)) in read.iter_mut().zip(sentences) {
            if *passage == Passage::StoryFact {
                sentence.rules.retain(|rule| is_of_edges(&rule.claim));
                sentence.is_whole = true;
            }
        }
        let subtask = |(passage, _): &(Passage, String)| match passage {
            Passage::Subtask(number) => Some(*number),
            _ => None,
        };
        subtasks::keep_widest(&mut read, &Vec::from_iter(sentences.iter().map(subtask)));
        read
    }

    /// The literals of the queries that a sentence is about, and the tables' result for it.
    fn translate(&self, sentence: &str, passage: Passage, slots: &Formulas) -> (String, String) {
        let matcher = |text| Matcher::new(&self.table, slots, text);
        if sentence.is_empty() {
            return Default::default();
        }
        if let Some(result) = matcher(sentence).whole("sentence") {
            return (String::new(), result);
        }
        let mut kinds = String::new();
        if let Some((literals, rest)) = split_off_kinds(&mut matcher(sentence), sentence) {
            if let Some(result) = matcher(rest).whole("sentence") {
                return (literals, result);
            }
            kinds = literals;
        }
        let is_of_the_input = !matches!(passage, Passage::StoryBound | Passage::StoryFact);
        if is_of_the_input
            && let Some(bounds) = conditional_bounds(&mut matcher(sentence), sentence)
        {
            return (kinds, bounds);
        }
        let (mut matcher, mut for_clauses) = (matcher(sentence), matcher(sentence));
        let told = match passage {
            Passage::Input if has_any(sentence, JAPANESE_TELLINGS) => {
                scan(&mut matcher, sentence, "idle", "wary")
            }
            // Its bounds hold, whatever else it says.
            Passage::Input => mentions(&mut matcher, sentence)
                .or_else(|| Some(scan(&mut matcher, sentence, "idle", "wary")? + "\n" + PARTLY)),
            Passage::BesideConstraints if !is_pledge(sentence) => mentions(&mut matcher, sentence)
                .or_else(|| scan(&mut matcher, sentence, "idle", "wary")),
            _ => None,
        };
        let mut result = told.unwrap_or(PARTLY.into());
        if is_of_the_input && kinds.is_empty() && result.lines().any(|line| line == PARTLY) {
            let has_no_rule = result.split_whitespace().all(|word| word == PARTLY);
            result = format!("{result}\n{}", clauses(&mut for_clauses, sentence));
            if has_no_rule {
                result = format!("{result}\n{}", gist(&mut for_clauses, sentence));
            }
        }
        (kinds, result)
    }
}

/// A bound in the story counts only for a value that nothing else bounds.
fn keep_new_story_bounds(read: &mut [ReadSentence], sentences: &[(Passage, String)]) {
    let is_stated =
        |at: &usize| !matches!(sentences[*at].0, Passage::StoryBound | Passage::Subtask(_));
    let stated = (0..read.len()).filter(is_stated).flat_map(|at| &read[at].rules);
    let bounded: Vec<_> = stated.flat_map(|rule| rule.claim.names()).map(str::to_owned).collect();
    for (sentence, (passage, _)) in read.iter_mut().zip(sentences) {
        if *passage == Passage::StoryBound {
            let is_new = |name: &&str| *name != "i" && !bounded.iter().any(|known| known == name);
            sentence.rules.retain(|rule| rule.claim.names().iter().any(is_new));
            // One that a sample breaks was about something else, and leaves no words.
            sentence.text.clear();
        }
    }
}

/// Glosses give a string's characters one at a time, each with the position of its sentence. Two
/// or more are its alphabet, unless a rule states that.
fn add_alphabets(sentences: &mut [ReadSentence], glosses: &[(usize, Rule)]) {
    for (at, gloss) in glosses {
        let [string] = lettered_strings(&gloss.claim) else { continue };
        let mut letters = Vec::new();
        for (_, other) in glosses {
            if let Claim::Each(names, Property::ConsistsOf(more)) = &other.claim
                && names.contains(string)
            {
                letters.extend(more.iter().copied());
            }
        }
        // A `-` goes last, where it makes no range.
        letters.sort_by_key(|&letter| (letter == '-', letter));
        letters.dedup();
        let is_stated = claims(sentences).any(|claim| lettered_strings(claim).contains(string));
        if letters.len() > 1 && !is_stated {
            let letters = String::from_iter(letters);
            sentences[*at].rules.extend(rule(&format!("{string} consists of {letters}")));
        }
    }
}

/// A `.` after a space may be a character of the input, and stays.
fn without_full_stop(sentence: &str) -> &str {
    sentence.strip_suffix('.').filter(|rest| !rest.ends_with(' ')).unwrap_or(sentence)
}
