//! Writes the terms of a formula: lists with dots, sums, and the position `i`.

use super::elements;
use crate::import::statement::description::names::{Name, Names, RUNNING};
use crate::import::statement::formulas::{Chain, Expr, Symbol};
use crate::input::names::POSITIONS;

/// The names of `A,B`, and the one name of `A_1,…,A_N`.
pub fn listed(names: &Names, terms: &[Expr]) -> Option<Vec<Name>> {
    let mut all = Vec::new();
    for term in without_dots(names, terms)? {
        let Expr::Symbol(symbol) = term else { return None };
        all.extend(Some(names.find(&symbol)).filter(|found| !found.is_empty())?);
    }
    Some(all)
}

pub fn joined(names: &[Name]) -> String {
    names.iter().map(|name| name.spelling.as_str()).collect::<Vec<_>>().join(", ")
}

/// `N,A_1,A_2,…,A_N` as `N,A_i`.
pub fn without_dots(names: &Names, terms: &[Expr]) -> Option<Vec<Expr>> {
    let base = |term: &Expr| term.symbols().first().map(|symbol| symbol.base.clone());
    let mut plain = Vec::new();
    for family in terms.chunk_by(|a, b| base(a) == base(b) || [a, b].contains(&&Expr::Dots)) {
        match family {
            [first, .., last] if family.contains(&Expr::Dots) => {
                plain.push(general(names, first, last)?)
            }
            _ => plain.extend_from_slice(family),
        }
    }
    Some(plain)
}

/// `A_i` from the two ends `A_1` and `A_N`, if they are the whole list's.
pub fn general(names: &Names, first: &Expr, last: &Expr) -> Option<Expr> {
    match (first, last) {
        (Expr::Bars(first), Expr::Bars(last)) => {
            Some(Expr::Bars(general(names, first, last)?.into()))
        }
        (Expr::Symbol(first), Expr::Symbol(last)) if first.base == last.base => {
            let free =
                if first.indices.iter().any(|index| index == RUNNING) { "j" } else { RUNNING };
            let index = |(a, b): (&String, &String)| {
                if a == b {
                    Some(a.clone())
                } else {
                    names.is_whole_range(a, b).then(|| free.into())
                }
            };
            let indices =
                first.indices.iter().zip(&last.indices).map(index).collect::<Option<_>>()?;
            Some(Expr::Symbol(Symbol { base: first.base.clone(), indices }))
        }
        _ => None,
    }
}

pub struct TermWriter {
    /// With `i` among them where the chain is about the items of one list.
    names: Names,
    /// Whether the chain compares items at different positions, so that each needs its own.
    has_positions: bool,
}

impl TermWriter {
    pub fn new(names: &Names, chain: &Chain) -> TermWriter {
        let symbols: Vec<_> = chain.groups.iter().flatten().flat_map(Expr::symbols).collect();
        let items = symbols.iter().filter(|symbol| symbol.indices == [RUNNING]);
        let list = items.flat_map(|symbol| names.find(symbol)).next();
        let names_a_row = symbols.iter().any(|symbol| symbol.indices == ["i", "j"])
            && symbols.iter().any(|symbol| is_position(names, symbol));
        let has_positions =
            names_a_row || symbols.iter().any(|symbol| elements::needs_positions(names, symbol));
        let mut names = names.clone();
        if let Some(list) = list
            && names.is_index(RUNNING)
            && !has_positions
        {
            // A rule's `i` counts from 1, wherever the statement's starts.
            let spelling =
                if list.first == 1 { "i".into() } else { format!("(i{:+})", list.first - 1) };
            let symbol = Symbol::new(RUNNING, "");
            names.all.push(Name { symbol, spelling, first: 1, is_text: false });
        }
        TermWriter { names, has_positions }
    }

    /// The terms between two relations.
    pub fn group(&self, terms: &[Expr]) -> Option<String> {
        Some(terms.iter().map(|term| self.term(term)).collect::<Option<Vec<_>>>()?.join(", "))
    }

    fn term(&self, term: &Expr) -> Option<String> {
        let each = |inner: &Expr, around: &str| {
            let all = listed(&self.names, std::slice::from_ref(inner))?;
            let all: Vec<_> =
                all.iter().map(|name| format!("{around}{}{around}", name.spelling)).collect();
            Some(all.join(", "))
        };
        let names = &self.names;
        let item = |symbol: &Symbol| {
            if self.has_positions && is_position(names, symbol) {
                Some(symbol.base.clone())
            } else if self.has_positions && !symbol.indices.is_empty() {
                elements::item(names, symbol).or_else(|| elements::letter(names, symbol))
            } else if names.find(symbol).is_empty() {
                elements::item(names, symbol)
            } else {
                None
            }
        };
        if self.has_positions {
            let has_item = |symbol: &&Symbol| symbol.indices.is_empty() || item(symbol).is_some();
            return if term.symbols().iter().all(has_item) {
                names.write_with(term, &item)
            } else {
                None
            };
        }
        match term {
            Expr::Symbol(_) => each(term, "").or_else(|| names.write_with(term, &item)),
            Expr::Bars(inner) if matches!(**inner, Expr::Symbol(_)) => each(inner, "|"),
            _ => match self.summed(term) {
                Some(item) => Some(format!("sum of {}", self.names.write(&item)?)),
                None => names.write_with(term, &item),
            },
        }
    }

    /// What `∑A_i` or `A_1+…+A_N` adds up, if it is the whole of a list.
    fn summed(&self, term: &Expr) -> Option<Expr> {
        let (mut item, mut sums) = (term.clone(), 0);
        while let Expr::Sum(inner) = item {
            (item, sums) = (*inner, sums + 1);
        }
        // Under one `∑`, a list's subscript runs, whatever its letter.
        if let (1, Expr::Symbol(Symbol { indices, .. })) = (sums, &mut item)
            && let [index] = &mut indices[..]
            && index.starts_with(char::is_alphabetic)
        {
            *index = RUNNING.into();
        }
        if sums == 0 {
            let addends = addends(term);
            let (first, last) = (addends.first()?, addends.last()?);
            (item, sums) = (general(&self.names, first, last)?, 1);
            addends.contains(&&Expr::Dots).then_some(())?;
        }
        let values = item.symbols().into_iter().flat_map(|symbol| self.names.find(symbol));
        (values.map(|name| name.depth()).max()? <= sums).then_some(item)
    }
}

/// A bare `i` or `j` that counts as a rule's does.
fn is_position(names: &Names, symbol: &Symbol) -> bool {
    POSITIONS.contains(&symbol.base.as_str())
        && symbol.indices.is_empty()
        && names.is_index(&symbol.base)
        && names.ranges.iter().all(|(first, _)| first == "1")
}

fn addends(term: &Expr) -> Vec<&Expr> {
    match term {
        Expr::Binary(left, '+', right) => [addends(left), addends(right)].concat(),
        _ => vec![term],
    }
}
