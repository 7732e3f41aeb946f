//! The phrases of the tables that code reads: names and formulas.

use super::context::Context;
use super::literals::{self, unescaped};
use super::relation;
use super::terms::{joined, listed};
use super::{distinct, elements};
use crate::import::statement::description::names::{Name, Names};
use crate::import::statement::description::phrases::{Match, Slots};
use crate::import::statement::formulas::{Chain, Expr, FormulaToken, Parser, Symbol};

/// Before a name in a subject: each of its characters is meant.
const CHARACTERS: char = '@';

pub struct Formulas<'a> {
    pub names: &'a Names,
    pub context: Context<'a>,
}

impl Slots for Formulas<'_> {
    fn read(&self, kind: &str, text: &str) -> Vec<Match> {
        if kind == "mark" {
            let is_name = |found: &Match| {
                self.names.all.iter().any(|name| name.symbol.base == text[..found.end])
            };
            let characters = literals::read("character", text).unwrap_or_default();
            return characters.into_iter().filter(|found| !is_name(found)).collect();
        }
        let known = literals::read(kind, text).or_else(|| self.context.read(kind, text));
        known.unwrap_or_else(|| self.formulas(kind, text))
    }

    fn say_of(&self, predicate: &str, subject: &str) -> Option<String> {
        let subjects: Vec<_> = match subject.strip_prefix('(') {
            Some(_) => {
                subject.split_inclusive(')').map(|one| one.trim_start_matches(", ")).collect()
            }
            None => subject.split(", ").collect(),
        };
        let mut rules = Vec::new();
        for line in predicate.lines() {
            match line {
                "distinct $" if subject.contains(CHARACTERS) => return None,
                "distinct $" => rules.extend(distinct::of_subjects(self.names, &subjects)?),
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
        let (tokens, ends): (Vec<_>, Vec<_>) = self.names.tokens(text).into_iter().unzip();
        let read = |length: usize| {
            let tokens = &tokens[..length];
            if tokens.last() == Some(&FormulaToken::Space) {
                return None;
            }
            let result = self.formula(kind, &Parser::whole_chain(tokens)?)?;
            Some(Match { end: ends[length - 1], result })
        };
        (1..=tokens.len()).filter_map(read).collect()
    }

    fn formula(&self, kind: &str, chain: &Chain) -> Option<String> {
        let names = self.names;
        match (kind, &chain.groups[..]) {
            ("relation", _) => relation::rules(names, chain),
            ("bound", _) => {
                relation::rules(names, chain).filter(|rules| rules.lines().count() == 1)
            }
            ("letter" | "string_of_letter" | "holder", [terms]) => match &terms[..] {
                [Expr::Symbol(symbol)] if kind == "letter" => elements::letter(names, symbol),
                [Expr::Symbol(symbol)] if kind == "holder" => self.holder(symbol),
                [Expr::Symbol(symbol)] => {
                    Some(elements::letter(names, symbol)?.split_once('[')?.0.to_owned())
                }
                _ => None,
            },
            ("negated", _) => relation::negated(names, chain),
            ("unlike" | "apart" | "two_cells" | "symmetry", [left, right]) => {
                let ([left], [right]) = (&left[..], &right[..]) else { return None };
                match (kind, chain.relations[0]) {
                    ("unlike", '≠') => distinct::of_two_items(names, left, right),
                    ("apart", '≠') => distinct::of_two_lists(names, left, right),
                    ("two_cells", '≠') => distinct::of_two_cells(names, left, right),
                    ("symmetry", '=') => elements::symmetry(names, left, right),
                    _ => None,
                }
            }
            ("mirrored_bound", [left, right, _]) if chain.relations[0] == '=' => {
                let symmetry = elements::symmetry(names, left.first()?, right.first()?)?;
                let groups = vec![left.clone(), chain.groups[2].clone()];
                let bound = Chain { groups, relations: vec![chain.relations[1]] };
                Some(format!("{}\n{symmetry}", self.formula("bound", &bound)?))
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
            ("value", [terms]) => match &terms[..] {
                [one @ Expr::Symbol(_)] => names.write(one),
                _ => None,
            },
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

    /// A string or a list as a whole: `S`, `A` or `C_{i,j}`, but not the one row `S_i`.
    fn holder(&self, symbol: &Symbol) -> Option<String> {
        let [name] = &self.names.find(symbol)[..] else { return None };
        let depth = name.depth() + usize::from(name.is_text);
        (depth > 0 && [0, depth].contains(&symbol.indices.len())).then(|| name.spelling.clone())
    }

    fn subject(&self, terms: &[Expr]) -> Option<String> {
        let depth =
            terms.iter().flat_map(Expr::symbols).map(|symbol| symbol.indices.len()).max()?;
        let spelt = |name: &Name| {
            if depth > name.symbol.indices.len() && !self.names.is_open {
                format!("{CHARACTERS}{}", name.spelling)
            } else {
                name.spelling.clone()
            }
        };
        Some(listed(self.names, terms)?.iter().map(spelt).collect::<Vec<_>>().join(", "))
    }

    /// `1≤i≤N` or `i=1,2,…,N`, where that is the whole of a list or all its neighbours.
    fn is_every_index(&self, chain: &Chain) -> bool {
        let is_indices = |group: &[Expr]| {
            group
                .iter()
                .all(|term| matches!(term, Expr::Symbol(one) if self.names.is_index(&one.base)))
        };
        let (first, last, leaves_out_last) = match (&chain.groups[..], &chain.relations[..]) {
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
        if self.names.is_open || self.names.ranges.is_empty() {
            return true;
        }
        let (Some(first), Some(mut last)) = (self.names.write(first), self.names.write(last))
        else {
            return false;
        };
        // No list is as long as a row of letters.
        if first == "1"
            && chain.groups[1] == [Expr::Symbol(Symbol::new("j", ""))]
            && !leaves_out_last
            && self.names.all.iter().any(|name| name.is_text && name.depth() == 1)
            && self.names.spelt(&last).is_some()
        {
            return true;
        }
        if leaves_out_last {
            last += "-1";
        }
        self.names.ranges.iter().any(|range| self.spans(range, &first, &last))
    }

    /// Whether a list's indices run from `first` to `last`, give or take one at the end.
    fn spans(&self, (start, end): &(String, String), first: &str, last: &str) -> bool {
        let as_rule = |text: &str| self.names.write(&self.names.term(text)?);
        let (Some(start), Some(end)) = (as_rule(start), as_rule(end)) else { return false };
        start == first && (end == last || end == format!("{last}-1") || last == format!("{end}-1"))
    }

    fn said_of_one(&self, line: &str, subject: &str) -> Option<String> {
        let Some(string) = subject.strip_prefix(CHARACTERS) else {
            // A character of each of a list's strings is `s[i][1]`.
            let each = if distinct::depth(self.names, subject) == Some(1) { "$[i][" } else { "$[" };
            let line = line.replace("$[", each);
            return (!subject.starts_with('(')).then(|| line.replace('$', subject));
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

    /// A line of a result as a rule.
    pub fn finish(&self, line: &str) -> String {
        let of_characters = line.split_once(' ').filter(|(first, _)| first.starts_with(CHARACTERS));
        let said = of_characters
            .and_then(|(subject, rest)| self.said_of_one(&format!("$ {rest}"), subject));
        unescaped(said.as_deref().unwrap_or(line))
    }
}
