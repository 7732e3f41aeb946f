//! Puts the items of lists in order, so that equal multisets become equal sequences.
//!
//! Tokens stay where they are and are linked in their new order. So sorting a list costs nothing
//! for the size of its items, and deep nesting is not quadratic.

use super::tokens::{JsonToken, Tokens};
use std::cmp::Ordering;
use std::iter::successors;

/// The first and last token of an item.
#[derive(Clone, Copy)]
struct Span {
    first: usize,
    last: usize,
}

struct Chain<'a> {
    tokens: Vec<(usize, JsonToken<'a>)>,
    next: Vec<usize>,
}

/// The tokens of well-formed values, less their commas. The members of each object are in order,
/// and so are the items of the lists in the outermost `levels`.
pub fn sorted(text: &[u8], levels: usize) -> Vec<(usize, JsonToken<'_>)> {
    let mut chain = Chain { tokens: Vec::new(), next: Vec::new() };
    // The first token of each item so far, and for each open bracket how many came before it.
    let (mut firsts, mut open) = (Vec::new(), Vec::new());
    for (offset, token) in Tokens::new(text) {
        let here = chain.tokens.len();
        match token {
            JsonToken::Sign(b',') => {
                if !open.is_empty() {
                    firsts.push(here);
                }
                continue;
            }
            JsonToken::Sign(b'[' | b'{') => {
                open.push(firsts.len());
                firsts.push(here + 1);
            }
            JsonToken::Sign(closing @ (b']' | b'}')) => {
                let inside = firsts.split_off(open.pop().unwrap_or(firsts.len()));
                if inside.len() > 1 && (closing == b'}' || open.len() < levels) {
                    chain.sort(&inside, here);
                }
            }
            _ => {}
        }
        chain.tokens.push((offset, token));
        chain.next.push(here + 1);
    }
    let order = successors(Some(0), |&at| chain.next.get(at).copied());
    order.filter_map(|at| chain.tokens.get(at).cloned()).collect()
}

impl Chain<'_> {
    /// Relinks the items of one list in order. `firsts` are the places of their first tokens, and
    /// `closing` that of the bracket after the last.
    fn sort(&mut self, firsts: &[usize], closing: usize) {
        let ends = firsts[1..].iter().chain([&closing]);
        let mut items: Vec<_> =
            firsts.iter().zip(ends).map(|(&first, end)| Span { first, last: end - 1 }).collect();
        items.sort_by(|&one, &other| self.compare(one, other));
        let mut before = firsts[0] - 1;
        for item in items {
            self.next[before] = item.first;
            before = item.last;
        }
        self.next[before] = closing;
    }

    fn compare(&self, one: Span, other: Span) -> Ordering {
        let (mut ours, mut theirs) = (one.first, other.first);
        loop {
            let order = compare(&self.tokens[ours].1, &self.tokens[theirs].1);
            // Values that are equal so far end together.
            if order.is_ne() || ours == one.last || theirs == other.last {
                return order;
            }
            (ours, theirs) = (self.next[ours], self.next[theirs]);
        }
    }
}

/// Numbers go by size, so that those within a tolerance of each other meet.
fn compare(one: &JsonToken, other: &JsonToken) -> Ordering {
    // Past 2^53 different integers have one `f64`.
    let exact = |token: &JsonToken<'_>, size: f64| match token {
        JsonToken::Integer(digits, _) if size.abs() >= 9e15 => digits.to_string(),
        _ => String::new(),
    };
    match (one, other) {
        (JsonToken::Text(one), JsonToken::Text(other)) => one.cmp(other),
        (JsonToken::Word(one), JsonToken::Word(other)) => one.cmp(other),
        _ => match (one.number(), other.number()) {
            (Some(a), Some(b)) if a == b => exact(one, a).cmp(&exact(other, b)),
            (Some(a), Some(b)) => a.total_cmp(&b),
            _ => rank(one).cmp(&rank(other)),
        },
    }
}

fn rank(token: &JsonToken) -> u8 {
    match token {
        JsonToken::Integer(..) | JsonToken::Real(_) => 0,
        JsonToken::Text(_) => 1,
        JsonToken::Word(_) => 2,
        JsonToken::Junk => 3,
        JsonToken::Sign(sign) => *sign,
    }
}
