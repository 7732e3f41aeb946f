//! Reads a format that is told in sentences: `The second line contains n integers a_1,…,a_n`.

use super::item::{Item, Part, Place, Run};
use super::layout::Layout;
use crate::import::statement::description::names::{Names, RUNNING};
use crate::import::statement::description::phrases::{Match, Matcher, Slots, Table};
use crate::import::statement::formulas::{Expr, Parser, Symbol, Token};
use crate::import::statement::sentences::{is_readable, paragraphs, sentences};

/// As it is told, and then with the first value as a count of cases, which go by many names.
pub fn layouts(section: &[String]) -> Vec<Layout> {
    let Some(format) = read(section) else { return Vec::new() };
    let mut repeated = format.clone();
    repeated.case = repeated.case_count().filter(|_| format.case.is_none());
    let repeated = Some(repeated).filter(|repeated| repeated.case.is_some());
    [format].into_iter().chain(repeated).filter_map(Format::finish).collect()
}

fn read(section: &[String]) -> Option<Format> {
    let table = Table::new(&[include_str!("told.txt")]);
    let mut format = Format::default();
    let paragraphs = paragraphs(section);
    let all = paragraphs.iter().flat_map(|paragraph| sentences(paragraph));
    for (_, sentence) in all.enumerate().take_while(|&(at, one)| is_readable(at, one)) {
        let bare = without_bounds(sentence);
        let steps =
            Matcher::new(&table, &Symbols(bounded_words(sentence)), &bare).whole("sentence");
        for step in steps.iter().flat_map(|steps| steps.lines()) {
            format.take(step, sentence)?;
        }
    }
    Some(format).filter(|format| !format.items.is_empty())
}

/// Any letter may be a name, and so may a word that stands in a relation, as in `1≤cost≤9`.
fn bounded_words(sentence: &str) -> Names {
    let mut names = Names::open();
    let relations = sentence.split(' ').filter(|piece| piece.contains(['≤', '<']));
    for word in relations.flat_map(|piece| piece.split(|c: char| !c.is_ascii_alphabetic())) {
        if word.len() > 1 {
            names.add(&Symbol::new(word, ""), 1);
        }
    }
    names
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

#[derive(Clone, Default)]
struct Format {
    items: Vec<Item>,
    /// The name that counts the test cases. It is the first item, and the rest is one case.
    case: Option<String>,
    /// How many rows were announced.
    rows: Option<String>,
    names: Vec<String>,
    /// Those of the names that were told to be strings.
    strings: Vec<String>,
}

impl Format {
    fn take(&mut self, step: &str, sentence: &str) -> Option<()> {
        let (verb, rest) = step.split_once(' ').unwrap_or((step, ""));
        match verb {
            "cases" => self.start_case(),
            "rows" => self.rows = Some(rest.replace(' ', "")),
            "line" => {
                let line = self.line(rest, 0, sentence)?;
                self.items.extend(line);
                if ["test case", "testcase", "of tests"]
                    .iter()
                    .any(|words| sentence.contains(words))
                {
                    self.start_case();
                }
            }
            // `Each line contains`, straight after the count of cases.
            _ if self.rows.is_none() && self.items.len() == 1 && self.case.is_some() => {
                return self.take(&format!("line {rest}"), sentence);
            }
            _ => {
                let Some(count) = self.rows.take() else { return Some(()) };
                let body = self.line(rest, 1, sentence)?;
                self.items.push(run(body, &count, Place::NewLine, Place::NewLine));
            }
        }
        Some(())
    }

    fn start_case(&mut self) {
        if self.items.len() == 1 {
            self.case = self.case_count();
        }
    }

    /// The first value, if it has a line to itself.
    fn case_count(&self) -> Option<String> {
        let [Item { part: Part::Value(count), .. }, rest @ ..] = &self.items[..] else {
            return None;
        };
        rest.first().is_none_or(|next| next.place == Place::NewLine).then(|| count.base.clone())
    }

    fn line(&mut self, values: &str, depth: usize, sentence: &str) -> Option<Vec<Item>> {
        let mut items = Vec::new();
        let values: Vec<_> = values.split_whitespace().collect();
        for (at, value) in values.iter().enumerate() {
            // `n and k, n is even` has two values.
            if !value.starts_with('?') && values[..at].contains(value) {
                break;
            }
            let place = if items.is_empty() { Place::NewLine } else { Place::AfterSpace };
            let (name, size) = value.split_at(value.find(['[', '<']).unwrap_or(value.len()));
            let name = if name == "?" { self.unnamed(size, sentence)? } else { name.to_owned() };
            let (base, index) = name.split_once('_').unwrap_or((&name, ""));
            let count = size.trim_matches(['[', ']', '<', '>']);
            let mut symbol = Symbol::new(base, index);
            symbol.indices.extend(vec![RUNNING.to_owned(); depth + usize::from(!count.is_empty())]);
            let value = Item { part: Part::Value(symbol), place };
            let step = if size.starts_with('<') { Place::Touching } else { Place::AfterSpace };
            items.push(if count.is_empty() { value } else { run(vec![value], count, step, place) });
            self.strings.extend(size.starts_with('<').then(|| name.clone()));
            self.names.push(name);
        }
        Some(items)
    }

    /// The new letter that the sentence gives a subscript, or else a free one.
    fn unnamed(&self, size: &str, sentence: &str) -> Option<String> {
        let indexed =
            sentence.match_indices('_').filter_map(|(at, _)| sentence.get(at.checked_sub(1)?..at));
        let usual = if size.starts_with('<') { ["s", "t", "w"] } else { ["a", "b", "c"] };
        let is_free = |letter: &&str| self.names.iter().all(|name| name != letter);
        indexed.chain(usual).find(is_free).map(str::to_owned)
    }

    fn finish(mut self) -> Option<Layout> {
        if let Some(count) = self.case.filter(|_| self.items.len() > 1) {
            let body = self.items.split_off(1);
            // `t` lines of one case each are the cases themselves.
            match &body[..] {
                [Item { part: Part::Run(rows), .. }] if rows.last == count => {
                    self.items.extend(body)
                }
                _ => self.items.push(run(body, &count, Place::NewLine, Place::NewLine)),
            }
        }
        let mut layout = Layout::new(&self.items)?;
        self.strings.iter().for_each(|string| layout.names.mark_text(string));
        Some(layout)
    }
}

fn run(body: Vec<Item>, count: &str, step: Place, place: Place) -> Item {
    let (first, count) = count.split_once("..").unwrap_or(("1", count));
    let bare = count.strip_prefix('(').and_then(|inside| inside.strip_suffix(')'));
    let last = bare.filter(|bare| !bare.contains('(')).unwrap_or(count).into();
    Item { part: Part::Run(Run { body, first: first.into(), last, step }), place }
}

/// The formulas of `told.txt`, which keep the statement's own letters.
struct Symbols(Names);

impl Slots for Symbols {
    fn read(&self, kind: &str, text: &str) -> Vec<Match> {
        let found = |end: usize, result: &str| Match { end, result: result.into() };
        let word_ends = text.match_indices([' ', ',', '.']).map(|(at, _)| at).chain([text.len()]);
        match kind {
            "anything" => return word_ends.map(|end| found(end, "")).collect(),
            "word" => return word_ends.take(1).map(|end| found(end, "")).collect(),
            "no_article" => {
                let next = text.strip_prefix("a ").filter(|next| !next.starts_with("and "));
                let is_article = next.is_some_and(|next| next.starts_with(char::is_alphanumeric));
                return Vec::from_iter((!is_article).then(|| found(0, "")));
            }
            _ => {}
        }
        let (tokens, ends): (Vec<_>, Vec<_>) = self.0.tokens(text).into_iter().unzip();
        let read = |length: usize| match (kind, &tokens[..length]) {
            (_, [.., Token::Space]) => None,
            ("symbol", [Token::Symbol(symbol)]) => Some(fixed(symbol)),
            ("count", term) => {
                Parser::whole_term(term).map(|_| text[..ends[length - 1]].replace(' ', ""))
            }
            ("listed", list) => Some(ends_of_list(list)?.1.base),
            ("run" | "shifted_run", list) => {
                let (first, Symbol { base, indices }) = ends_of_list(list)?;
                let run = format!("{base}[{first}..{}]", indices.last()?);
                (kind == "run" || first != 1).then_some(run)
            }
            _ => None,
        };
        (1..=tokens.len())
            .filter_map(|length| Some(found(ends[length - 1], &read(length)?)))
            .collect()
    }
}

/// The `1` and the `a_n` of `a_1,…,a_n`.
fn ends_of_list(tokens: &[Token]) -> Option<(u8, Symbol)> {
    let index = |term: &Expr| term.symbols().first()?.indices.last()?.parse().ok();
    match &Parser::whole_chain(tokens)?.groups[..] {
        [terms] if terms.contains(&Expr::Dots) => match terms.last()? {
            Expr::Symbol(last) => Some((index(&terms[0]).unwrap_or(1), last.clone())),
            _ => None,
        },
        _ => None,
    }
}

/// `x_1` as it is, and `a_i` as `a`.
fn fixed(symbol: &Symbol) -> String {
    match symbol.indices.iter().find(|index| !matches!(index.as_str(), "i" | "j" | "k")) {
        Some(index) => format!("{}_{index}", symbol.base),
        None => symbol.base.clone(),
    }
}
