//! Finds the values that a sentence means without naming them: `the graph`, `it`, `the weights`.

use super::terms::joined;
use crate::import::statement::description::names::{Name, Names, Telling};
use crate::import::statement::description::phrases::Match;
use crate::import::statement::sentences::has_any;

/// So many sentences after a line is told, "all points" still means its values.
const NEAR: usize = 3;

pub struct Context<'a> {
    names: &'a Names,
    sentences: &'a [&'a str],
    /// The last sentence so far that told a line of the input, and how far back it stands.
    telling: Option<(usize, &'a Telling)>,
}

impl<'a> Context<'a> {
    /// Of the last of `sentences`.
    pub fn new(names: &'a Names, sentences: &'a [&'a str]) -> Context<'a> {
        let telling = sentences.iter().rev().enumerate().find_map(|(distance, &sentence)| {
            Some((distance, names.tellings.iter().find(|telling| telling.sentence == sentence)?))
        });
        Context { names, sentences, telling }
    }

    /// `None` for another kind of phrase. Those that give a `result` take no text.
    pub fn read(&self, kind: &str, text: &str) -> Option<Vec<Match>> {
        let is_text = |name: &Name| name.is_text;
        let is_list = |name: &Name| name.depth() > 0;
        let everywhere = |fits: fn(&Name) -> bool| -> Vec<Name> {
            self.names.all.iter().filter(|name| fits(name)).cloned().collect()
        };
        let result = match kind {
            "described" => return Some(Vec::from_iter(self.described(text))),
            "counted_noun" => return Some(Vec::from_iter(self.counted_noun(text))),
            "landmark" => return Some(Vec::from_iter(self.landmark(text))),
            "known_kind" => return Some(Vec::from_iter(self.known_kind(text))),
            "only_row" => only(everywhere(is_list))
                .filter(|list| self.names.spelt(list).is_some_and(|list| list.depth() == 1)),
            "unpaired_row" => {
                let is_paired = |list: &Name| {
                    self.names.pairs.iter().any(|pair| pair.ends.contains(&list.spelling))
                };
                let mut rows = everywhere(|name| name.depth() == 1);
                rows.retain(|row| !is_paired(row));
                only(rows)
            }
            "several_strings" => (self.told(0, is_text).len() > 1).then(String::new),
            "tells_a_line" => matches!(self.telling, Some((0, _))).then(String::new),
            "beyond_numbers" => {
                let has_more = !self.told(0, |name| name.is_text || name.depth() > 0).is_empty();
                (has_more || self.told(0, |_| true).is_empty()).then(String::new)
            }
            "parents" if self.has_ordered_parents() => Some(String::new()),
            "parents" => self.parents().map(|list| format!("parents {list}")),
            "table" => some(everywhere(|name| name.depth() == 2)),
            "told_row" => {
                let row = self.told(NEAR, |name| name.depth() == 1);
                (row.len() > 1).then(|| format!("({})", joined(&row)))
            }
            "told_column" => only(self.told(NEAR, |name| name.depth() == 1)),
            "last_limit" => self.last_limit(),
            "told_columns" => some(self.told(NEAR, |name| name.depth() == 1)),
            "first_pair" => self.names.pairs.first().map(|pair| pair.ends.join(", ")),
            "directed" => self.is_directed().then(String::new),
            "undirected" => (!self.is_directed()).then(String::new),
            "type_column" => {
                let mut firsts = self.names.pairs.iter().map(|pair| pair.ends[0].clone());
                firsts.find(|first| first == "t" || first == "type")
            }
            "all_strings" => some(everywhere(is_text)),
            "no_strings" => everywhere(is_text).is_empty().then(String::new),
            "tree_edges" => self.edges(|count| count.ends_with("-1")),
            "edges" => self.edges(|count| count.starts_with('m')).or(self.edges(|n| n == "n-1")),
            "unlike_ends" => {
                let ends = self.edges(|count| count.starts_with('m'));
                ends.map(|ends| ends.trim_matches(['(', ')']).replace(',', " !="))
            }
            "points" => match &self.names.pairs[..] {
                [only] if only.ends == ["x", "y"] || only.ends == ["r", "c"] => {
                    self.edges(|_| true)
                }
                _ => None,
            },
            "only_list" => only(everywhere(is_list)).or_else(|| only(self.told(1, is_list))),
            "told_list" => only(self.told(0, is_list)),
            "strings" => some(self.told(0, is_text)).or_else(|| some(everywhere(is_text))),
            "listed_strings" => some(self.told(0, is_text))
                .or_else(|| some(everywhere(|name| name.is_text && name.depth() > 0)))
                .or_else(|| some(everywhere(is_text))),
            "only_string" => only(self.told(0, is_text)).or_else(|| only(everywhere(is_text))),
            "told_strings" => some(self.told(usize::MAX, is_text)),
            "last_strings" => {
                some(self.told(usize::MAX, is_text)).or_else(|| some(everywhere(is_text)))
            }
            _ => return None,
        };
        Some(Vec::from_iter(result.map(|result| Match { end: 0, result })))
    }

    /// The value of a phrase that takes no text.
    pub fn subject(&self, kind: &str) -> Option<String> {
        Some(self.read(kind, "")?.pop()?.result)
    }

    /// The literal of one of the format's queries.
    fn known_kind(&self, text: &str) -> Option<Match> {
        let word = text.split([' ', ',', '"', ':', ')', '}']).next()?;
        let kind = self.names.kinds.iter().find(|&kind| kind == word)?;
        Some(Match { end: kind.len(), result: kind.clone() })
    }

    fn is_directed(&self) -> bool {
        self.sentences.iter().any(|sentence| has_any(sentence, " directed|one-way"))
    }

    /// What the sentence before says that a sum does not exceed.
    fn last_limit(&self) -> Option<String> {
        let (sum, limit) = self.sentences.iter().rev().nth(1)?.rsplit_once("exceed ")?;
        let limit = self.names.term(limit.trim_end_matches('.'))?;
        self.names.write(&limit).filter(|_| sum.contains("sum "))
    }

    /// The vertex that a town's name stands for, after `city 1 is Oslo`.
    fn landmark(&self, text: &str) -> Option<Match> {
        let town = text.split(|c: char| !c.is_alphabetic()).next()?;
        if town.len() < 3 || !town.starts_with(char::is_uppercase) {
            return None;
        }
        let naming = format!(" is {town}");
        let (before, _) =
            self.sentences.iter().find_map(|sentence| sentence.split_once(&naming))?;
        let vertex = self.names.term(before.rsplit(' ').next()?)?;
        Some(Match { end: town.len(), result: self.names.write(&vertex)? })
    }

    /// The values of the line that was told last, if no more than `within` sentences ago.
    fn told(&self, within: usize, fits: fn(&Name) -> bool) -> Vec<Name> {
        let near = self.telling.filter(|&(distance, _)| distance <= within);
        near.into_iter().flat_map(|(_, telling)| self.values(telling)).filter(fits).collect()
    }

    fn values(&self, telling: &Telling) -> Vec<Name> {
        let is_told = |name: &&Name| telling.letters.contains(&name.symbol.base);
        self.names.all.iter().filter(is_told).cloned().collect()
    }

    /// A noun for a list: `weights`, if only `w_1,…,w_n — the weight of each` has that word.
    fn described(&self, text: &str) -> Option<Match> {
        let end = text.bytes().take_while(u8::is_ascii_alphabetic).count();
        let stem =
            ["ies", "xes", "s"].iter().find_map(|plural| text[..end].strip_suffix(plural))?;
        let has_noun = |telling: &&Telling| {
            stem.len() > 2 && of_all_items(&telling.sentence).contains(&format!(" {stem}"))
        };
        let values =
            self.names.tellings.iter().filter(has_noun).flat_map(|telling| self.values(telling));
        Some(Match { end, result: only(values.filter(|name| name.depth() > 0).collect())? })
    }

    /// A noun for what a value counts: `tickets`, after `n — the number of tickets`.
    fn counted_noun(&self, text: &str) -> Option<Match> {
        let end = text.bytes().take_while(u8::is_ascii_alphabetic).count();
        let result = self.names.tellings.iter().find_map(|telling| {
            let nouns: Vec<_> = telling.sentence.split("number of ").skip(1).collect();
            let at = nouns
                .iter()
                .position(|noun| noun.split([' ', ',', '.']).next() == Some(&text[..end]))?;
            let values = self.values(telling);
            (values.len() == nouns.len()).then(|| values[at].spelling.clone())
        })?;
        Some(Match { end, result })
    }

    /// The list that gives each vertex from the second on its parent.
    fn parents(&self) -> Option<String> {
        let of_parents = |telling: &&Telling| has_any(&telling.sentence, "parent|ancestor|boss");
        let telling = self.names.tellings.iter().find(of_parents)?;
        let lacks_root =
            has_any(&telling.sentence.to_lowercase().replace(' ', ""), "n-1integers|n-1numbers");
        let mut lists = self.values(telling);
        lists.retain(|list| list.depth() == 1 && (list.first == 2 || lacks_root));
        only(lists)
    }

    /// Whether a list points only at earlier places, so that it cannot but be a tree's parents.
    fn has_ordered_parents(&self) -> bool {
        self.names.tellings.iter().any(|telling| has_any(&telling.sentence, "<i|≤i|< i|≤ i"))
    }

    /// The only list of pairs, or else the first whose count looks right.
    fn edges(&self, is_count: impl Fn(&str) -> bool) -> Option<String> {
        let pairs = &self.names.pairs;
        let only = if pairs.len() == 1 { pairs.first() } else { None };
        let [u, v] = &pairs.iter().find(|pair| is_count(&pair.count)).or(only)?.ends;
        Some(format!("({u}, {v})"))
    }
}

/// Without its `where a_1 is the author`, whose nouns are not those of the whole list.
fn of_all_items(sentence: &str) -> &str {
    let Some((before, clause)) = sentence.split_once(" where ") else { return sentence };
    let subject = clause.split(' ').next().unwrap_or_default().trim_end_matches('}');
    if subject.ends_with(|c: char| c.is_ascii_digit()) { before } else { sentence }
}

fn only(names: Vec<Name>) -> Option<String> {
    (names.len() == 1).then(|| joined(&names))
}

fn some(names: Vec<Name>) -> Option<String> {
    (!names.is_empty()).then(|| joined(&names))
}
