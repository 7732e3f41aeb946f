//! Cuts `constraints` into rules: by lines, by `,` and `;`, and before a note.

use super::claims::claim;
use super::numerals::starts_thousands;
use crate::input::model::{Claim, Expr, Mistake, Property, Relation, Rule, Setting, Term};
use crate::text::nearest;

/// Of a refused rule, in looking for the nearest form.
const WORDS_READ: usize = 100;

const MOST_RULES: usize = 200;
/// Only so many of a line's commas and marks are tried as the end of a rule.
const MOST_CUTS: usize = 40;

/// A word that points at a kind of rule, and an example of that kind.
const FORMS: [(&str, &str); 31] = [
    ("sum", "sum of n <= 2e5"),
    ("total", "sum of n <= 2e5"),
    ("count", "count of @ in row = 1"),
    ("consists", "s consists of a-z"),
    ("lowercase", "s consists of a-z"),
    ("balanced", "s is balanced"),
    ("string", "s consists of a-z"),
    ("length", "1 <= |s| <= 100"),
    ("distinct", "distinct a"),
    ("disjoint", "disjoint a, b"),
    ("covering", "covering a"),
    ("parents", "parents p"),
    ("multiple", "n is a multiple of k"),
    ("power", "n is a power of 2"),
    ("unique", "distinct a"),
    ("increasing", "increasing a"),
    ("decreasing", "a[i] > a[i+1]"),
    ("sorted", "sorted a"),
    ("permutation", "permutation p"),
    ("tree", "tree (u, v)"),
    ("acyclic", "acyclic graph (u, v)"),
    ("reachable", "reachable (u, v) from 1"),
    ("connected", "connected graph (u, v)"),
    ("simple", "simple graph (u, v)"),
    ("graph", "simple graph (u, v)"),
    ("even", "n is even"),
    ("odd", "n is odd"),
    ("real", "x is real"),
    ("prime", "x is prime"),
    ("in", "t in {1, 2}"),
    ("or", "x = -1 or 1 <= x <= n"),
];

pub fn parse_rules(text: &str) -> Result<Vec<Rule>, Mistake> {
    let mut rules = Vec::new();
    for (line, text) in (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty()) {
        rules.extend(rules_of_line(text.trim(), line)?);
        if rules.len() > MOST_RULES {
            let cause = format!("there may be {MOST_RULES} rules at most");
            return Err(Mistake { setting: Setting::Constraints, line, cause });
        }
    }
    Ok(rules)
}

/// Refuses a text that holds several.
pub fn parse_rule(text: &str, line: usize) -> Result<Rule, Mistake> {
    let mut rules = rules_of_line(text.trim(), line)?;
    if rules.len() > 1 {
        return Err(Mistake::in_line(Setting::Constraints, line, text, "it is several rules"));
    }
    Ok(rules.remove(0))
}

/// One at least.
fn rules_of_line(text: &str, line: usize) -> Result<Vec<Rule>, Mistake> {
    if text.starts_with('#') {
        return Ok(vec![Rule { line, text: text.into(), claim: Claim::Promise }]);
    }
    let mut before_notes = text.match_indices('#').take(MOST_CUTS).filter_map(|(at, _)| {
        let (code, note) = (&text[..at], &text[at + 1..]);
        let claims = claims(code).ok()?;
        (code.ends_with(char::is_whitespace) && is_note(code, note)).then_some(claims)
    });
    let claims = before_notes.next().map_or_else(|| claims(text), Ok).map_err(|cause| {
        let form = nearest_form(text);
        let advice = "and a line that starts with `#` may say anything";
        let cause = format!("{cause}; the nearest form is `{form}`, {advice}");
        Mistake::in_line(Setting::Constraints, line, text, cause)
    })?;
    Ok(claims.into_iter().map(|(text, claim)| Rule { line, text: text.into(), claim }).collect())
}

/// In `s consists of . # @` or `s consists of . # and @`, the `#` is a letter.
fn is_note(code: &str, note: &str) -> bool {
    let is_prose = |word: &str| {
        let is_range = word.chars().nth(1) == Some('-');
        let is_word = word.chars().filter(|c| c.is_alphanumeric()).count() > 1;
        is_word && !is_range && !["and", "or"].contains(&word) || ["<=", ">="].contains(&word)
    };
    !code.to_lowercase().contains("consist")
        || note.starts_with(char::is_whitespace) && note.split_whitespace().any(is_prose)
}

/// Each claim of a line, with its text.
fn claims(text: &str) -> Result<Vec<(&str, Claim)>, String> {
    let (mut claims, mut rest) = (Vec::new(), text.trim());
    while let Some((end, first)) = first_of_several(rest) {
        if claims.len() == MOST_CUTS {
            return Err("write one rule a line".into());
        }
        let has_or = |text: &str| text.split_whitespace().any(|word| word == "or");
        if rest[end..].starts_with(',') && has_or(rest) {
            return Err("beside `or`, write `and` for a comma, or one rule a line".into());
        }
        claims.push((rest[..end].trim(), first));
        rest = rest[end + 1..].trim();
    }
    if !rest.contains("consist") {
        rest = rest.strip_suffix([',', ';']).unwrap_or(rest);
    }
    let last = rest.trim();
    claims.push((last, claim(last)?));
    for pair in claims.windows(2) {
        // In `s consists of a, b, n <= 9`, the `b` may be a letter or a name.
        if let (Claim::Each(_, Property::ConsistsOf(_)), Claim::Chain { groups, .. }) =
            (&pair[0].1, &pair[1].1)
            && groups[0].len() > 1
        {
            return Err("give the letters a line of their own".into());
        }
    }
    Ok(claims)
}

/// The rule that a text starts with and the place of its `,` or `;`, if another rule follows.
fn first_of_several(text: &str) -> Option<(usize, Claim)> {
    cuts(text).into_iter().find_map(|end| {
        let (first, rest) = (claim(&text[..end]).ok()?, &text[end + 1..]);
        let mut ends = cuts(rest).into_iter().chain([rest.len()]);
        let second = ends.find_map(|end| claim(&rest[..end]).ok())?;
        let is_apart = text[end..].starts_with(';') || !are_one_chain(&first, &second);
        is_apart.then_some((end, first))
    })
}

/// The places of each `;`, and of each `,` that is no part of a number.
fn cuts(text: &str) -> Vec<usize> {
    let is_in_number = |at: usize| {
        text[..at].ends_with(|c: char| c.is_ascii_digit()) && starts_thousands(&text[at..])
    };
    let places = text.match_indices([',', ';']).map(|(at, _)| at);
    places.filter(|&at| !is_in_number(at)).take(MOST_CUTS).collect()
}

/// Whether the comma between two claims is that of `1 <= u, v <= n`, where it joins two names.
fn are_one_chain(first: &Claim, second: &Claim) -> bool {
    let is_named = |term: &Term| !term.vars().is_empty();
    let (
        Claim::Chain { groups: before, relations: into },
        Claim::Chain { groups: after, relations: onwards },
    ) = (first, second)
    else {
        // `1 <= sum of n, m <= 10` sums both.
        let ends_in_sum = matches!(first, Claim::Sum { bounds, .. } if bounds.iter().all(|bound| {
            matches!(bound.0, Relation::AtLeast | Relation::Greater) && !is_named(&bound.1)
        }));
        return ends_in_sum
            && matches!(second, Claim::Chain { groups, .. } if is_named(&groups[0][0]));
    };
    let joined = [&before[before.len() - 1][..], &after[0][..]].concat();
    let mut others = before[..before.len() - 1].iter().chain(&after[1..]).flatten();
    let is_order = |relation| !matches!(relation, Relation::Equal | Relation::Unequal);
    let (into, onwards) = (into[into.len() - 1], onwards[0]);
    joined.iter().all(is_named)
        && !before[before.len() - 1].iter().any(|term| after[0].contains(term))
        && is_order(into)
        && is_order(onwards)
        && into.then(onwards).is_some()
        && !others.any(|other| matches!(other, Expr::Var(_)) && joined.contains(other))
}

fn nearest_form(text: &str) -> &'static str {
    let words: Vec<_> = text.split(|c: char| !c.is_alphabetic()).take(WORDS_READ).collect();
    let is_named =
        |(key, _): &&(&str, &str)| words.iter().any(|word| word.eq_ignore_ascii_case(key));
    let is_near = |(key, _): &&(&str, &str)| {
        words.iter().any(|word| word.len() > 3 && nearest(word, [*key]).is_some())
    };
    match FORMS.iter().find(is_named).or_else(|| FORMS.iter().find(is_near)) {
        Some((_, form)) => form,
        None if text.contains('"') => "s[1] != \"0\"",
        None if text.contains('[') => "a[1] <= a[n]",
        None => "1 <= k <= n <= 2e5",
    }
}
