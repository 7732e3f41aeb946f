//! The phrases of the tables that code reads: names, formulas and literal characters.

use super::relation::{self, PARTLY};
use super::terms::listed;
use crate::import::statement::description::names::{Name, Names};
use crate::import::statement::description::phrases::{Match, Slots};
use crate::import::statement::formulas::{Chain, Expr, Parser, Symbol, Token};

/// Before a name in a subject: each of its characters is meant.
const CHARACTERS: char = '@';
/// Stand for a literal `$` and `-` until the rule is whole, since those mean something in a result.
const ESCAPES: [(char, char); 2] = [('$', '\u{e001}'), ('-', '\u{e002}')];

pub struct Formulas<'a>(pub &'a Names);

impl Slots for Formulas<'_> {
    fn read(&self, kind: &str, text: &str) -> Vec<Match> {
        let here =
            |result: Option<String>| Vec::from_iter(result.map(|result| Match { end: 0, result }));
        match kind {
            "anything" => {
                let ends = text.char_indices().map(|(at, c)| at + c.len_utf8());
                let is_break =
                    |&end: &usize| !text[end..].starts_with(|c: char| c.is_ascii_alphanumeric());
                ends.filter(is_break).map(|end| Match { end, result: String::new() }).collect()
            }
            "literal" => literals(text),
            "character" => {
                literals(text).into_iter().filter(|one| one.result.chars().count() == 1).collect()
            }
            "sign" => self
                .read("character", text)
                .into_iter()
                .filter(|one| !one.result.contains(char::is_alphanumeric))
                .collect(),
            "unbracketed" => {
                let inside = &text[..text.find(['(', ')']).unwrap_or(text.len())];
                vec![Match { end: inside.len(), result: String::new() }]
            }
            "clause" => {
                let end = text.find(|c| "(),;≤≥<>≠∈".contains(c)).unwrap_or(text.len());
                vec![Match { end, result: String::new() }]
            }
            "end" => here(text.is_empty().then(String::new)),
            "quoted" => quoted(text),
            "tree_edges" => here(self.edges(|count| count.ends_with("-1"))),
            "edges" => here(
                self.edges(|count| count.starts_with('m')).or(self.edges(|count| count == "n-1")),
            ),
            "points" => here(match &self.0.pairs[..] {
                [only] if only.ends == ["x", "y"] || only.ends == ["r", "c"] => {
                    self.edges(|_| true)
                }
                _ => None,
            }),
            "only_list" => {
                let lists: Vec<_> = self.0.all.iter().filter(|name| name.depth() > 0).collect();
                here((lists.len() == 1 && !lists[0].is_text).then(|| lists[0].spelling.clone()))
            }
            "strings" => {
                let texts = self.0.all.iter().filter(|name| name.is_text);
                here(
                    Some(joined(&texts.cloned().collect::<Vec<_>>())).filter(|all| !all.is_empty()),
                )
            }
            _ => self.formulas(kind, text),
        }
    }

    fn say_of(&self, predicate: &str, subject: &str) -> Option<String> {
        let subjects: Vec<_> =
            if subject.starts_with('(') { vec![subject] } else { subject.split(", ").collect() };
        let mut rules = Vec::new();
        for line in predicate.lines() {
            match line {
                "distinct $" => rules.extend(self.distinct(&subjects)?),
                _ if !line.contains('$') => rules.push(line.to_owned()),
                _ => {
                    for subject in &subjects {
                        rules.push(self.said_of_one(line, subject)?);
                    }
                }
            }
        }
        Some(rules.join("\n"))
    }
}

impl Formulas<'_> {
    fn formulas(&self, kind: &str, text: &str) -> Vec<Match> {
        let (tokens, ends): (Vec<_>, Vec<_>) = self.0.tokens(text).into_iter().unzip();
        let read = |length: usize| {
            let tokens =
                Some(&tokens[..length]).filter(|tokens| tokens.last() != Some(&Token::Space))?;
            let result = self.formula(kind, &Parser::whole_chain(tokens)?)?;
            Some(Match { end: ends[length - 1], result })
        };
        (1..=tokens.len()).filter_map(read).collect()
    }

    fn formula(&self, kind: &str, chain: &Chain) -> Option<String> {
        let names = self.0;
        match (kind, &chain.groups[..]) {
            ("relation", _) => relation::rules(names, chain),
            ("unlike", [left, right]) if chain.relations == ['≠'] => {
                self.unlike(&left[0], &right[0]).filter(|_| left.len() + right.len() == 2)
            }
            ("unlike_list", _) => {
                self.formula("unlike", chain)?.strip_prefix("distinct ").map(str::to_owned)
            }
            ("every_index", _) => self.is_every_index(chain).then(String::new),
            ("two_indices", _) => {
                let symbols = chain.groups.iter().flatten().flat_map(Expr::symbols);
                let indices = symbols.filter(|symbol| names.is_index(&symbol.base)).count();
                (indices >= 2 && !chain.relations.is_empty() && !chain.relations.contains(&'='))
                    .then(String::new)
            }
            ("term", [terms]) if terms.len() == 1 => names.write(&terms[0]),
            ("names", [terms]) => self.subject(terms),
            ("tuple", [terms]) => match &terms[..] {
                [Expr::Round(fields)] if fields.len() > 1 && !fields.contains(&Expr::Dots) => {
                    Some(format!("({})", joined(&listed(names, fields)?)))
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn subject(&self, terms: &[Expr]) -> Option<String> {
        let depth =
            terms.iter().flat_map(Expr::symbols).map(|symbol| symbol.indices.len()).max()?;
        let spelt = |name: &Name| match depth > name.symbol.indices.len() && !self.0.is_open {
            true => format!("{CHARACTERS}{}", name.spelling),
            false => name.spelling.clone(),
        };
        Some(listed(self.0, terms)?.iter().map(spelt).collect::<Vec<_>>().join(", "))
    }

    /// The rule for `A_i≠A_j`, `(x_i,y_i)≠(x_j,y_j)` or `{u_i,v_i}≠{u_j,v_j}`.
    fn unlike(&self, left: &Expr, right: &Expr) -> Option<String> {
        let (ours, mut theirs) = (left.symbols(), right.symbols());
        let is_other_item =
            |(a, b): (&&Symbol, &&Symbol)| match (a.indices.split_last(), b.indices.split_last()) {
                (Some((i, outer)), Some((j, same))) => {
                    a.base == b.base
                        && outer == same
                        && i != j
                        && self.0.is_index(i)
                        && self.0.is_index(j)
                }
                _ => false,
            };
        let is_reversed = ours.len() == 2 && !ours.iter().zip(&theirs).all(is_other_item);
        if is_reversed {
            theirs.reverse();
        }
        if ours.is_empty()
            || ours.len() != theirs.len()
            || !ours.iter().zip(&theirs).all(is_other_item)
        {
            return None;
        }
        Some(match left {
            Expr::Symbol(_) => format!("distinct {}", self.0.write(left)?),
            Expr::Round(fields) if !is_reversed => {
                format!("distinct ({})", joined(&listed(self.0, fields)?))
            }
            Expr::Round(ends) | Expr::Curly(ends) => {
                format!("simple graph ({})", joined(&listed(self.0, ends)?))
            }
            _ => return None,
        })
    }

    /// `1≤i≤N` or `i=1,2,…,N`, where that is the whole of a list or all its neighbours.
    fn is_every_index(&self, chain: &Chain) -> bool {
        let is_indices = |group: &[Expr]| {
            group.iter().all(|term| matches!(term, Expr::Symbol(one) if self.0.is_index(&one.base)))
        };
        let (first, last, is_short) = match (&chain.groups[..], &chain.relations[..]) {
            ([indices], []) => return is_indices(indices),
            ([indices, values], ['=']) if is_indices(indices) && values.len() > 2 => {
                (&values[0], &values[values.len() - 1], false)
            }
            ([first, indices, last], ['≤', upper @ ('≤' | '<')])
                if is_indices(indices) && last.len() == 1 =>
            {
                (&first[0], &last[0], *upper == '<')
            }
            _ => return false,
        };
        let spelt = |text: &str| self.0.term(text).and_then(|term| self.0.write(&term));
        let (first, last) = (self.0.write(first), self.0.write(last));
        let last = if is_short { last.map(|last| format!("{last}-1")) } else { last };
        let fits = |(start, end): &(String, String)| {
            let end = spelt(end);
            let before = |index: &Option<String>| index.as_ref().map(|index| format!("{index}-1"));
            spelt(start) == first && (end == last || before(&end) == last || end == before(&last))
        };
        self.0.is_open || self.0.ranges.is_empty() || self.0.ranges.iter().any(fits)
    }

    /// The only list of pairs, or else the first whose count looks right.
    fn edges(&self, is_count: impl Fn(&str) -> bool) -> Option<String> {
        let pairs = &self.0.pairs;
        let only = pairs.first().filter(|_| pairs.len() == 1);
        let [u, v] = &pairs.iter().find(|pair| is_count(&pair.count)).or(only)?.ends;
        Some(format!("({u}, {v})"))
    }

    fn depth(&self, subject: &str) -> Option<usize> {
        let first = subject.trim_start_matches('(').split([',', ')']).next()?;
        self.0.spelt(first).map(Name::depth)
    }

    fn distinct(&self, subjects: &[&str]) -> Option<Vec<String>> {
        match subjects {
            [one] if !one.starts_with(CHARACTERS) => match self.depth(one) {
                Some(0) => None,
                // A rule speaks of one row at a time.
                Some(2..) => Some(vec![format!("distinct {one}"), PARTLY.into()]),
                _ => Some(vec![format!("distinct {one}")]),
            },
            [_, _, ..] if subjects.iter().all(|one| self.depth(one) == Some(0)) => {
                let later =
                    |at: usize| format!("{} != {}", subjects[at], subjects[at + 1..].join(", "));
                Some((0..subjects.len() - 1).map(later).collect())
            }
            _ => None,
        }
    }

    fn said_of_one(&self, line: &str, subject: &str) -> Option<String> {
        let Some(string) = subject.strip_prefix(CHARACTERS) else {
            let is_of_rows = line == "permutation $" && self.depth(subject) > Some(1);
            return (!subject.starts_with('(') && !is_of_rows).then(|| line.replace('$', subject));
        };
        let choices = line.strip_prefix("$ in {").and_then(|rest| rest.strip_suffix('}'));
        match choices.map(|choices| choices.split(", ").collect::<Vec<_>>()) {
            Some(choices) if choices.iter().all(|one| one.chars().count() == 1) => {
                Some(format!("{string} consists of {}", choices.concat()))
            }
            None if line == "|$| = 1" => Some(String::new()),
            None if line.starts_with("$ consists of") => Some(line.replace('$', string)),
            _ => None,
        }
    }
}

fn joined(names: &[Name]) -> String {
    names.iter().map(|name| name.spelling.as_str()).collect::<Vec<_>>().join(", ")
}

fn escaped(text: &str) -> String {
    text.chars().map(|c| ESCAPES.iter().find(|pair| pair.0 == c).map_or(c, |pair| pair.1)).collect()
}

impl Formulas<'_> {
    /// A line of a result as a rule.
    pub fn finish(&self, line: &str) -> String {
        let of_characters = line.split_once(' ').filter(|_| line.starts_with(CHARACTERS));
        let said = of_characters
            .and_then(|(subject, rest)| self.said_of_one(&format!("$ {rest}"), subject));
        unescaped(said.as_deref().unwrap_or(line))
    }
}

/// Among characters, a literal `-` goes last, where it makes no range.
fn unescaped(rule: &str) -> String {
    let [(dollar, for_dollar), (hyphen, for_hyphen)] = ESCAPES;
    let rule = rule.replace(for_dollar, &dollar.to_string());
    match rule.contains(" consists of ") && rule.contains(for_hyphen) {
        true => format!("{}{hyphen}", rule.replace(for_hyphen, "")),
        false => rule.replace(for_hyphen, &hyphen.to_string()),
    }
}

/// A word, a number or one sign, with or without quotes.
fn literals(text: &str) -> Vec<Match> {
    let word = |text: &str| text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let lengths = match text.bytes().next() {
        Some(b'-') if word(&text[1..]) > 0 => vec![1, 1 + word(&text[1..])],
        Some(first) if first.is_ascii_graphic() => vec![word(text).max(1)],
        _ => Vec::new(),
    };
    let is_joiner = |&end: &usize| !matches!(&text[..end], "," | "and" | "or");
    let bare = lengths
        .into_iter()
        .filter(is_joiner)
        .map(|end| Match { end, result: escaped(&text[..end]) });
    quoted(text).into_iter().filter(|one| !one.result.contains([' ', ','])).chain(bare).collect()
}

fn quoted(text: &str) -> Vec<Match> {
    let inside =
        ['"', '\'', '`'].into_iter().find_map(|quote| text.strip_prefix(quote)?.split_once(quote));
    let inside =
        inside.map(|(inside, _)| inside).filter(|inside| !inside.is_empty() && inside.is_ascii());
    Vec::from_iter(inside.map(|inside| Match { end: inside.len() + 2, result: escaped(inside) }))
}
