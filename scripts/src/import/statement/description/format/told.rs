//! Reads a format that is told in sentences: `The second line contains n integers a_1,…,a_n`.

use super::item::{Item, Part, Place, Run};
use crate::import::statement::description::names::{Names, RUNNING};
use crate::import::statement::description::phrases::{Match, Matcher, Slots, Table};
use crate::import::statement::formulas::{Expr, Parser, Symbol, Token};
use crate::import::statement::sentences::{is_readable, paragraphs, sentences};

pub fn read(section: &[String]) -> Option<Vec<Item>> {
    let table = Table::new(&[include_str!("told.txt")]);
    let mut format = Format::default();
    let paragraphs = paragraphs(section);
    let all = paragraphs.iter().flat_map(|paragraph| sentences(paragraph));
    for (_, sentence) in all.enumerate().take_while(|&(at, one)| is_readable(at, one)) {
        let bare = without_bounds(sentence);
        let steps = Matcher::new(&table, &Symbols(Names::open()), &bare).whole("sentence");
        for step in steps.iter().flat_map(|steps| steps.lines()) {
            format.take(step, sentence)?;
        }
    }
    Some(format.finish()).filter(|items| !items.is_empty())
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

#[derive(Default)]
struct Format {
    items: Vec<Item>,
    /// Where the test case starts among the items, and the name that counts the cases.
    case: Option<(usize, String)>,
    /// How many rows were announced.
    rows: Option<String>,
    names: Vec<String>,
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
            _ => {
                let Some(count) = self.rows.take() else { return Some(()) };
                let body = self.line(rest, 1, sentence)?;
                self.items.push(run(body, &count, Place::NewLine, Place::NewLine));
            }
        }
        Some(())
    }

    fn start_case(&mut self) {
        if let ([Item { part: Part::Value(count), .. }], None) = (&self.items[..], &self.case) {
            self.case = Some((1, count.base.clone()));
        }
    }

    fn line(&mut self, values: &str, depth: usize, sentence: &str) -> Option<Vec<Item>> {
        let mut items = Vec::new();
        for value in values.split_whitespace() {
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

    fn finish(mut self) -> Vec<Item> {
        if let Some((start, count)) = self.case.filter(|case| case.0 < self.items.len()) {
            let body = self.items.split_off(start);
            // `t` lines of one case each are the cases themselves.
            match &body[..] {
                [Item { part: Part::Run(rows), .. }] if rows.last == count => {
                    self.items.extend(body)
                }
                _ => self.items.push(run(body, &count, Place::NewLine, Place::NewLine)),
            }
        }
        self.items
    }
}

fn run(body: Vec<Item>, count: &str, step: Place, place: Place) -> Item {
    let bare = count.strip_prefix('(').and_then(|inside| inside.strip_suffix(')'));
    let last = bare.filter(|bare| !bare.contains('(')).unwrap_or(count).into();
    Item { part: Part::Run(Run { body, first: "1".into(), last, step }), place }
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
            _ => {}
        }
        let (tokens, ends): (Vec<_>, Vec<_>) = self.0.tokens(text).into_iter().unzip();
        let read = |length: usize| match (kind, &tokens[..length]) {
            (_, [.., Token::Space]) => None,
            ("symbol", [Token::Symbol(symbol)]) => Some(fixed(symbol)),
            ("count", term) => {
                Parser::whole_term(term).map(|_| text[..ends[length - 1]].replace(' ', ""))
            }
            ("listed", list) => Some(last_of_list(list)?.base),
            ("run", list) => {
                let Symbol { base, indices } = last_of_list(list)?;
                Some(format!("{base}[{}]", indices.last()?))
            }
            _ => None,
        };
        (1..=tokens.len())
            .filter_map(|length| Some(found(ends[length - 1], &read(length)?)))
            .collect()
    }
}

/// The `a_n` of `a_1,…,a_n`.
fn last_of_list(tokens: &[Token]) -> Option<Symbol> {
    match &Parser::whole_chain(tokens)?.groups[..] {
        [terms] if terms.contains(&Expr::Dots) => match terms.last()? {
            Expr::Symbol(last) => Some(last.clone()),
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
