//! The formulas in a sentence that tells a format, with the statement's own letters.

use crate::import::statement::description::names::Names;
use crate::import::statement::description::phrases::{Match, Slots};
use crate::import::statement::formulas::{Expr, FormulaToken, Parser, Symbol};
use crate::import::statement::sentences::without_bounds;

/// Words that follow a value `a`, and never the article.
const AFTER_NAMES: [&str; 5] = ["and", "of", "consisting", "denoting", "representing"];

/// Reads these kinds of phrase for `told.txt`:
///
/// | kind | matches | gives |
/// |---|---|---|
/// | `symbol`, `count` | `a_i`; `n-1` | `a`; `n-1` |
/// | `symbolic_count` | a `count` that is no plain number | |
/// | `listed`, `run` | `a_1,…,a_n` | `a`; `a[1..n]` |
/// | `shifted_run` | a `run` that does not start at 1 | |
/// | `spelt_run` | `a1a2…a_n`, the characters of a string | `a<n>` |
/// | `no_article` | nothing, unless the word `a` comes next | |
/// | `running` | `i+1`, in a sentence that has `1≤i≤n` | `n` |
/// | `mentioned` | all that is left | every value that it names |
pub struct Symbols<'a> {
    names: Names,
    /// With its bounds.
    sentence: &'a str,
}

impl Symbols<'_> {
    /// Any letter may be a name, and so may a word that stands in a relation, as in `1≤cost≤9`.
    pub fn new(sentence: &str) -> Symbols<'_> {
        let mut names = Names::open();
        let relations = sentence.split(' ').filter(|piece| piece.contains(['≤', '<']));
        for word in relations.flat_map(|piece| piece.split(|c: char| !c.is_ascii_alphabetic())) {
            if word.len() > 1 {
                names.add(&Symbol::new(word, ""), 1);
            }
        }
        Symbols { names, sentence }
    }

    fn formulas(&self, kind: &str, text: &str) -> Vec<Match> {
        let (tokens, ends): (Vec<_>, Vec<_>) = self.names.tokens(text).into_iter().unzip();
        let read = |length: usize| match (kind, &tokens[..length]) {
            (_, [.., FormulaToken::Space]) => None,
            ("symbol", [FormulaToken::Symbol(symbol)]) => Some(fixed(symbol)),
            ("symbolic_count", [FormulaToken::Number(_)]) => None,
            ("count" | "symbolic_count", term) => {
                Parser::whole_term(term).map(|_| text[..ends[length - 1]].replace(' ', ""))
            }
            ("running", term) => self.last_value(&Parser::whole_term(term)?.symbols().last()?.base),
            ("listed", list) => Some(name_of_list(&ends_of_list(list)?.1)),
            ("run" | "shifted_run", list) => {
                let (first, end) = ends_of_list(list)?;
                // The row and the column of `c_{in}` are run together.
                let last = end.indices.last()?;
                let column =
                    last.strip_prefix('i').filter(|rest| rest.starts_with(char::is_alphabetic));
                let run = format!("{}[{first}..{}]", name_of_list(&end), column.unwrap_or(last));
                (kind == "run" || first != 1).then_some(run)
            }
            _ => None,
        };
        (1..=tokens.len())
            .filter_map(|length| Some(Match { end: ends[length - 1], result: read(length)? }))
            .collect()
    }

    /// The `n` of `1≤i≤n`.
    fn last_value(&self, index: &str) -> Option<String> {
        let tight = self.sentence.replace(' ', "");
        let (_, bound) = tight.split_once(&format!("1≤{index}≤"))?;
        Some(self.formulas("count", bound).pop()?.result)
    }

    /// The values that the sentence both names and bounds, in the order in which it names them.
    pub fn bounded(&self) -> Vec<String> {
        let brackets = self.sentence.split('(').skip(1).filter_map(|rest| rest.split(')').next());
        let bounds: Vec<_> = brackets.filter(|inside| inside.contains(['≤', '<'])).collect();
        let in_bounds = self.mentioned(&bounds.join(" ; "));
        let named = self.mentioned(&without_bounds(self.sentence));
        let names = named.iter().filter_map(|value| value.split('[').next());
        let mut bounded = Vec::new();
        for name in names.map(str::to_owned) {
            if in_bounds.contains(&name) && !bounded.contains(&name) {
                bounded.push(name);
            }
        }
        bounded
    }

    /// The values that the text names, as a step lists them.
    pub fn mentioned(&self, text: &str) -> Vec<String> {
        let (mut values, mut size, mut rest) = (Vec::new(), String::new(), text);
        while let Some(start) = rest.find(|c: char| c.is_ascii_alphabetic()) {
            rest = &rest[start..];
            let found =
                self.formulas("run", rest).pop().or_else(|| self.formulas("symbol", rest).pop());
            let Some(Match { end, result }) = found else {
                rest = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic());
                continue;
            };
            let after = rest[end..].trim_start();
            let is_index = ["i", "j"].contains(&&*result) && !after.starts_with(',');
            if after.starts_with(['個', '个']) {
                size = format!("[{result}]");
            } else if after.starts_with("文字") {
                size = format!("<{result}>");
            } else if !is_index && !starts_with_article(rest) && !values.contains(&result) {
                values.push(result);
            }
            rest = after;
        }
        match &values[..] {
            [] if !size.is_empty() => vec![format!("?{size}")],
            [only] if !only.contains('[') => vec![format!("{only}{size}")],
            _ => values,
        }
    }
}

impl Slots for Symbols<'_> {
    fn read(&self, kind: &str, text: &str) -> Vec<Match> {
        match kind {
            "no_article" if starts_with_article(text) => Vec::new(),
            "no_article" => vec![Match { end: 0, result: String::new() }],
            "spelt_run" => Vec::from_iter(spelt_run(text)),
            "mentioned" => match self.mentioned(text).join(" ") {
                values if values.is_empty() => Vec::new(),
                values => vec![Match { end: text.len(), result: values }],
            },
            _ => self.formulas(kind, text),
        }
    }
}

fn spelt_run(text: &str) -> Option<Match> {
    let word = text.split([' ', ',', '.']).next()?;
    let (start, last) = word.split_once('…')?;
    let (letter, length) = last.split_once('_')?;
    let is_spelt = start.replace('_', "").starts_with(&format!("{letter}1{letter}2"));
    is_spelt.then(|| Match { end: word.len(), result: format!("{letter}<{length}>") })
}

fn starts_with_article(text: &str) -> bool {
    let next = text.strip_prefix("a ").and_then(|rest| rest.split(' ').next()).unwrap_or_default();
    next.starts_with(|c: char| c.is_ascii_alphanumeric())
        && next.len() > 1
        && !AFTER_NAMES.contains(&next)
}

/// The `1` and the `a_n` of `a_1,…,a_n` or `a_1<…<a_n`.
fn ends_of_list(tokens: &[FormulaToken]) -> Option<(u8, Symbol)> {
    let index = |term: &Expr| term.symbols().first()?.indices.last()?.parse().ok();
    let terms = Parser::whole_chain(tokens)?.groups.concat();
    let Expr::Symbol(last) = terms.last()? else { return None };
    let is_item = |term: &Expr| match term {
        Expr::Symbol(item) => item.base == last.base,
        other => *other == Expr::Dots,
    };
    let is_list = terms.contains(&Expr::Dots) && terms.iter().all(is_item);
    is_list.then(|| (index(&terms[0]).unwrap_or(1), last.clone()))
}

/// By its last item: `a` for `a_n` and `a_{i,n}`, but `a_2` for `a_{2,n}`.
fn name_of_list(Symbol { base, indices }: &Symbol) -> String {
    match &indices[..] {
        [row, _] if row.parse::<u8>().is_ok() => format!("{base}_{row}"),
        _ => base.clone(),
    }
}

/// `x_1` as it is, and `a_i` as `a`.
fn fixed(symbol: &Symbol) -> String {
    match symbol.indices.iter().find(|index| !matches!(index.as_str(), "i" | "j" | "k")) {
        Some(index) => format!("{}_{index}", symbol.base),
        None => symbol.base.clone(),
    }
}
