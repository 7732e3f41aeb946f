//! Writes a claim as a line of `constraints`, which reads back to the same claim.

use super::letters::spelled;
use super::rules::parse_rule;
use crate::input::model::{Claim, Counted, Mention, Property, Relation, Subscript, Term};

pub fn show(claim: &Claim) -> String {
    match claim {
        Claim::Chain { groups, relations } => {
            let mut text = terms(&groups[0]);
            for (relation, group) in relations.iter().zip(&groups[1..]) {
                text += &format!(" {} {}", relation.sign(), terms(group));
            }
            text
        }
        Claim::Sum { terms: summed, bounds, per_data_set, beside } => {
            let text = bounded(&format!("sum of {}", terms(summed)), bounds, beside);
            if *per_data_set { text + " per data set" } else { text }
        }
        Claim::Count { counted: Counted::Value { word, name }, bounds } => {
            bounded(&format!("count of {word} in {name}"), bounds, &[])
        }
        Claim::Count { counted: Counted::Query(word), bounds } => {
            bounded(&format!("count of query {word}"), bounds, &[])
        }
        Claim::Letter { of, is_equal, letter } => {
            format!("{} {} \"{letter}\"", mention(of), if *is_equal { "=" } else { "!=" })
        }
        Claim::Either(ways) => unequal_tuples(ways).unwrap_or_else(|| {
            let way = |way: &Vec<Claim>| joined(way.iter().map(show), " and ");
            joined(ways.iter().map(way), " or ")
        }),
        Claim::Each(names, property) => each(names, property),
        Claim::FirstLetters { string, count, letters } => {
            format!("{string} consists of the first {} of {}", term(count), spelled(letters))
        }
        Claim::List(structure, names) => format!("{} {}", structure.name(), item(names)),
        Claim::Disjoint(lists) => {
            format!("disjoint {}", joined(lists.iter().map(|names| item(names)), ", "))
        }
        Claim::Remainder { term: odd, is: 1, .. } => format!("{} is odd", term(odd)),
        Claim::Remainder { term: multiple, of, .. } => {
            format!("{} is a multiple of {}", term(multiple), term(of))
        }
        Claim::Reachable { ends: [u, v], from, to } => {
            let to = to.as_ref().map(|to| format!(" to {}", term(to))).unwrap_or_default();
            format!("reachable ({u}, {v}) from {}{to}", term(from))
        }
        Claim::Promise => "#".into(),
    }
}

fn item(names: &[String]) -> String {
    if let [name] = names { name.clone() } else { format!("({})", names.join(", ")) }
}

fn each(names: &[String], property: &Property) -> String {
    let subject = names.join(", ");
    let (is, consists) = if names.len() == 1 { ("is", "consists") } else { ("are", "consist") };
    match property {
        Property::ConsistsOf(letters) => format!("{subject} {consists} of {}", spelled(letters)),
        Property::Among(words) => {
            let bare = format!("{subject} in {{{}}}", words.join(", "));
            let claim = Claim::Each(names.into(), property.clone());
            if parse_rule(&bare, 1).is_ok_and(|rule| rule.claim == claim) {
                return bare;
            }
            format!("{subject} in {{\"{}\"}}", words.join("\", \""))
        }
        Property::Remainder { of: 2, is: 0 } => format!("{subject} {is} even"),
        Property::Remainder { of: 2, .. } => format!("{subject} {is} odd"),
        Property::Remainder { of, .. } => format!("{subject} {is} a multiple of {of}"),
        Property::Real => format!("{subject} {is} real"),
        Property::Prime => format!("{subject} {is} prime"),
        Property::Balanced => format!("{subject} {is} balanced"),
    }
}

/// The chain that a sum or a count was read from. Its `bounds` are in the order of that chain.
fn bounded(total: &str, bounds: &[(Relation, Term)], beside: &[Claim]) -> String {
    // Each side of the total: its text, and the bound that stands next to the total if it is first.
    let mut sides = Vec::new();
    let mut rest = bounds;
    while let [(relation, first), ..] = rest {
        let chain = beside.iter().find(|chain| chain.terms()[0] == first);
        let alike = rest.iter().take_while(|bound| bound.0 == *relation).count();
        let count = chain.map_or(alike, |chain| chain.terms().len().min(rest.len()));
        let group: Vec<_> = rest[..count].iter().map(|bound| bound.1.clone()).collect();
        sides.push((chain.map_or(terms(&group), show), *relation, rest[count - 1].0, chain));
        rest = &rest[count..];
    }
    let is_rising = |chain: &Claim| {
        let is_up = |relation: &Relation| matches!(relation, Relation::Less | Relation::AtMost);
        matches!(chain, Claim::Chain { relations, .. } if relations.iter().any(is_up))
    };
    let (mut text, count) = (total.to_owned(), sides.len());
    for (at, (side, first, last, chain)) in sides.into_iter().enumerate() {
        let is_below = matches!(first, Relation::AtLeast | Relation::Greater);
        let leads_up = chain.is_some_and(|chain| is_rising(chain) == is_below);
        text = if at == 0 && (count > 1 || leads_up) {
            format!("{side} {} {text}", last.flipped().sign())
        } else {
            format!("{text} {} {side}", first.sign())
        };
    }
    text
}

/// `(x, y) != (0, 0)`, if each way is one inequality.
fn unequal_tuples(ways: &[Vec<Claim>]) -> Option<String> {
    let (mut left, mut right) = (Vec::new(), Vec::new());
    for way in ways {
        let [chain @ Claim::Chain { relations, .. }] = &way[..] else { return None };
        let ([Relation::Unequal], [a, b]) = (&relations[..], &chain.terms()[..]) else {
            return None;
        };
        left.push(term(a));
        right.push(term(b));
    }
    Some(format!("({}) != ({})", left.join(", "), right.join(", ")))
}

fn terms(group: &[Term]) -> String {
    joined(group.iter().map(term), ", ")
}

fn term(term: &Term) -> String {
    term.show(&mention)
}

pub fn mention(mention: &Mention) -> String {
    let mut text = mention.name.clone();
    for subscript in &mention.subscripts {
        text += &match subscript {
            Subscript::Each { letter, offset: 0 } => format!("[{letter}]"),
            Subscript::Each { letter, offset } => format!("[{letter}{offset:+}]"),
            Subscript::At(position) => format!("[{}]", term(position)),
        };
    }
    if mention.bars { format!("|{text}|") } else { text }
}

fn joined(parts: impl Iterator<Item = String>, joint: &str) -> String {
    parts.collect::<Vec<_>>().join(joint)
}
