//! Gathers, from the whole of a page, the sentences that may promise something of the input.

use super::format::without_drawings;
use super::rules::{Passage, Reader, Share};
use crate::import::statement::heading::Topic;
use crate::import::statement::page::Page;
use crate::import::statement::sentences::{has_any, is_pledge, paragraphs, sentences, unflattened};
use crate::workspace::cases::Side;

/// In bytes: how much of each section is searched.
const LONGEST_SEARCH: usize = 30_000;

/// Those of Input come first, then the constraints, and last the rest of the page.
pub fn gather(page: &Page, reader: &Reader) -> Vec<(Passage, String)> {
    let listed = page.sections(Topic::Constraints).next();
    let mut gatherer = Gatherer { reader, found: Vec::new(), subtasks: 0 };
    if let Some(section) = page.sections(Topic::Format(Side::Input)).next() {
        let passage = if listed.is_some() { Passage::BesideConstraints } else { Passage::Input };
        gatherer.take(&as_prose(page, &without_drawings(section)), &|_| Some(passage));
    }
    if page.is_bare() {
        let lines = page.sections(Topic::Task).flat_map(|section| as_listed(page, section));
        gatherer.take(&Vec::from_iter(lines), &|_| Some(Passage::Input));
        return gatherer.found;
    }
    for section in in_first_language(page, Topic::Constraints) {
        gatherer.take(&as_listed(page, section), &|_| Some(Passage::Constraints));
    }
    for topic in [Topic::Task, Topic::Format(Side::Output), Topic::Hint, Topic::Other] {
        // Luogu lists its bounds among the hints.
        let may_list = topic == Topic::Hint && listed.is_none();
        let passage = |sentence: &str| {
            if may_list && sentence.contains('≤') {
                Some(Passage::Constraints)
            } else if is_pledge(sentence) {
                Some(Passage::Pledge)
            } else {
                (topic == Topic::Task && may_tell_of_the_graph(sentence))
                    .then_some(Passage::StoryFact)
            }
        };
        for section in in_first_language(page, topic) {
            let lines = as_prose(page, section);
            gatherer.take(&lines, &passage);
            if topic == Topic::Task && listed.is_none() {
                let bounds = lines.iter().flat_map(|line| bracketed_bounds(line));
                gatherer.found.extend(bounds.map(|bound| (Passage::StoryBound, bound.into())));
            }
        }
    }
    gatherer.found
}

/// The sentences of the story.
pub fn story(page: &Page) -> Vec<String> {
    let lines =
        in_first_language(page, Topic::Task).into_iter().flat_map(|lines| as_prose(page, lines));
    lines.flat_map(|line| Vec::from_iter(sentences(&line).into_iter().map(str::to_owned))).collect()
}

pub fn without_bullet(line: &str) -> &str {
    ["- ", "* ", "・", "•"].iter().find_map(|bullet| line.strip_prefix(bullet)).unwrap_or(line)
}

struct Gatherer<'a> {
    reader: &'a Reader,
    found: Vec<(Passage, String)>,
    /// How many have been seen.
    subtasks: usize,
}

impl Gatherer<'_> {
    /// Takes what stands under the label of a subtask, and else what `passage_of` places.
    fn take(&mut self, lines: &[String], passage_of: &dyn Fn(&str) -> Option<Passage>) {
        let mut heading = None;
        for line in lines {
            let mut label = heading;
            let parts = sentences(without_bullet(line)).into_iter().flat_map(split_at_shares);
            for mut sentence in parts {
                if let Some((share, rest)) = self.reader.share(sentence) {
                    self.subtasks += usize::from(share == Share::Some);
                    label = Some(match share {
                        Share::All => Passage::Constraints,
                        Share::Some => Passage::Subtask(self.subtasks),
                    });
                    // A label on a line of its own heads the lines after it.
                    heading = if rest.is_empty() { label } else { None };
                    sentence = rest;
                }
                if let Some(passage) = label.or_else(|| passage_of(sentence)) {
                    self.found.push((passage, sentence.into()));
                }
            }
        }
    }
}

/// Few enough sentences of a story pass this that each can be matched against the tables.
fn may_tell_of_the_graph(sentence: &str) -> bool {
    const LONGEST_FACT: usize = 160;
    const WORDS: &str = "between any|between each|between every|from any|from every|from each|\
        itself|self-loop|cycles|at most one|o two ";
    sentence.len() <= LONGEST_FACT && has_any(sentence, WORDS)
}

/// Chinese pages part their subtasks by semicolons.
fn split_at_shares(sentence: &str) -> Vec<&str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, _) in sentence.match_indices(";对于") {
        parts.push(&sentence[start..at]);
        start = at + 1;
    }
    parts.push(&sentence[start..]);
    parts
}

/// A page in Japanese and English has its constraints, like all else, twice.
fn in_first_language<'a>(page: &'a Page, topic: Topic) -> Vec<&'a [String]> {
    let has_kana = |section: &[String]| {
        section.iter().any(|line| line.contains(|c| ('ぁ'..='ん').contains(&c)))
    };
    let mut sections: Vec<_> = page.sections(topic).collect();
    let formats: Vec<_> = page.sections(Topic::Format(Side::Input)).map(has_kana).collect();
    if let [first, second, ..] = formats[..]
        && first != second
    {
        match topic {
            // These may be formulas alone.
            Topic::Constraints => sections.truncate(1),
            _ => sections.retain(|section| has_kana(section) == first),
        }
    }
    sections
}

fn as_listed(page: &Page, lines: &[String]) -> Vec<String> {
    if page.is_katex { lines.to_vec() } else { unflattened(lines.to_vec()) }
}

fn as_prose(page: &Page, lines: &[String]) -> Vec<String> {
    let mut bytes = 0;
    let is_within_reach = |line: &&String| {
        bytes += line.len();
        bytes <= LONGEST_SEARCH
    };
    let (searched, rest) = lines.split_at(lines.iter().take_while(is_within_reach).count());
    // The limits have no full stop, and would run on into the story.
    let is_limit =
        |line: &str| ["Time limit", "Memory limit"].iter().any(|label| line.starts_with(label));
    let without_limit = |line: &String| if is_limit(line) { String::new() } else { line.clone() };
    let searched: Vec<_> = searched.iter().map(without_limit).collect();
    let mut prose = if page.is_katex { searched } else { paragraphs(&searched) };
    prose.extend(rest.iter().find(|line| is_pledge(line)).cloned());
    prose
}

/// The `1≤N≤10^5` of `N (1≤N≤10^5) cows`.
fn bracketed_bounds(line: &str) -> impl Iterator<Item = &str> {
    let insides = line.split('(').skip(1).filter_map(|after| Some(after.split_once(')')?.0.trim()));
    insides.filter(|inside| inside.contains('≤'))
}
