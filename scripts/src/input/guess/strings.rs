//! Guesses a string's words, or else its letters and its length.

use super::guesser::Guesser;
use crate::input::model::{Expr, FieldId, Formula, Kind, Predicate, Property, Relation, Test};
use crate::input::planner::domain_of;
use std::collections::BTreeSet;

/// With more letters than this, strings are free text, where a few letters collide more often.
const FEW: usize = 6;

/// The usual names for the length of a string.
const WIDTHS: [&str; 8] = ["w", "m", "n", "c", "l", "len", "width", "cols"];

pub fn guess_string(guesser: &mut Guesser, field: FieldId) {
    let domain = domain_of(&guesser.model, field);
    if !domain.words.is_empty() {
        return;
    }
    let seen: BTreeSet<_> =
        guesser.samples.iter().flat_map(|sample| sample.texts[field.0].iter().cloned()).collect();
    if domain.letters.is_empty() {
        if guess_words(guesser, field, &seen) {
            return;
        }
        let (mut letters, mut shown) = letters(&guesser.hints.letters, &seen);
        for letter in guesser.model.named_letters(field) {
            if !letters.contains(&letter) {
                letters.push(letter);
                shown.push(letter);
            }
        }
        let name = &guesser.model.shape[field].name;
        let text = format!("{name} consists of {shown}");
        guesser.guess(field, vec![Test::Has(field, Property::ConsistsOf(letters))], Some(text));
    }
    if guesser.rust_type(field) == "char" {
        let single = Predicate::at_most(field, Expr::whole(1));
        guesser.guess(field, vec![Test::Compare(single)], None);
    }
    if guesser.range(field).high.is_endless() {
        guess_length(guesser, field);
    }
}

/// A sample that is one of the solution's keywords says that all its words are keywords.
fn guess_words(guesser: &mut Guesser, field: FieldId, seen: &BTreeSet<String>) -> bool {
    let keywords = &guesser.hints.words;
    let is_keyword = |word: &String| keywords.contains(word);
    let words: Vec<_> = match guesser.rust_type(field) {
        "bool" => vec!["false".into(), "true".into()],
        _ if seen.iter().filter(|word| is_keyword(word)).count() * 2 < seen.len().max(1) => {
            return false;
        }
        _ if !guesser.range(field).high.is_endless() && seen.iter().all(|word| word.len() == 1) => {
            return false;
        }
        _ => keywords.union(seen).cloned().collect(),
    };
    let text = format!("{} in {{{}}}", guesser.model.shape[field].name, words.join(", "));
    guesser.guess(field, vec![Test::Has(field, Property::Among(words))], Some(text))
}

/// The letters, and how a rule would spell them.
fn letters(spelled: &BTreeSet<char>, seen: &BTreeSet<String>) -> (Vec<char>, String) {
    let mut letters = BTreeSet::new();
    seen.iter().for_each(|word| letters.extend(word.chars()));
    // A letter of a kind that no sample has is more likely another string's, or the output's.
    let kind = |letter: &char| {
        (letter.is_ascii_lowercase(), letter.is_ascii_uppercase(), letter.is_ascii_digit())
    };
    let kinds: Vec<_> = letters.iter().map(kind).collect();
    letters
        .extend(spelled.iter().filter(|letter| kinds.is_empty() || kinds.contains(&kind(letter))));
    for (first, last) in [('a', 'z'), ('A', 'Z')] {
        if letters.range(first..=last).count() > FEW {
            letters.extend(first..=last);
        }
    }
    if letters.range('2'..='9').next().is_some() {
        letters.extend(if seen.is_empty() { '0'..='9' } else { '1'..='9' });
    }
    let letters = match String::from_iter(letters).as_str() {
        "" | "a" | "az" => "abc".into(),
        "A" | "AZ" => "ABC".into(),
        "#" | "." | "#." => ".#".into(),
        "0" | "1" => "01".into(),
        "(" | ")" => "()".into(),
        one if one.len() == 1 && seen.is_empty() => {
            format!("{one}{}", if one == "b" { 'a' } else { 'b' })
        }
        several => several.to_owned(),
    };
    let runs = [('a', 'z'), ('A', 'Z'), ('0', '9'), ('1', '9')].into_iter();
    let shown = runs.fold(letters.clone(), |text, (first, last)| {
        text.replace(&String::from_iter(first..=last), &format!("{first}-{last}"))
    });
    (letters.chars().collect(), shown)
}

fn guess_length(guesser: &mut Guesser, field: FieldId) {
    let lengths = guesser.seen(field);
    for length in related_lengths(guesser, field, !lengths.is_empty()) {
        if guesser.relate(field, Relation::Equal, length) {
            return;
        }
    }
    let least = lengths.iter().copied().min().unwrap_or(1);
    let most = lengths.iter().copied().max().unwrap_or(1);
    let is_indexed = guesser.hints.has_fixed_index && !lengths.is_empty();
    let looks_fixed = least == most && (lengths.len() > 1 || is_indexed);
    if looks_fixed && guesser.relate(field, Relation::Equal, Expr::whole(most.into())) {
        return;
    }
    let low = if is_indexed {
        least
    } else if guesser.samples.len() > 1 {
        least.min(2)
    } else {
        1
    };
    let low = guesser.range(field).low.ceil().max(low.into());
    let high = Expr::whole(i128::from(most).max(8).max(low));
    if !guesser.between(field, Some(Expr::whole(low)), Some(high)) {
        guesser.between(field, None, Some(Expr::whole(i128::from(most).max(low + 100))));
    }
}

/// Likeliest first. With no sample to tell, only a usual name that no list uses is taken.
fn related_lengths(guesser: &Guesser, field: FieldId, has_samples: bool) -> Vec<Formula> {
    let shape = &guesser.model.shape;
    let is_claimed = |size: FieldId| {
        let mut rules = guesser.model.predicates();
        rules.any(|(rule, _)| rule.relation == Relation::Equal && rule.right == size.into())
    };
    let mut integers = guesser.integers_before(field);
    // One that counts a list, or is another string's length, is less likely to be this one's.
    integers.sort_by_key(|&size| (shape.counts(size), is_claimed(size)));
    if !has_samples {
        integers.retain(|&size| WIDTHS.contains(&&*guesser.name(size)) && !shape.counts(size));
        let mut lengths = Vec::from_iter(integers.into_iter().map(Formula::from));
        // Rows of cells with no width given make a square.
        let block = shape[field].block;
        if guesser.rust_type(field) != "String" && shape[block].items.len() <= 2 {
            lengths.extend(shape.count(block).cloned());
        }
        return lengths;
    }
    let mut lengths: Vec<Formula> = integers.iter().map(|&size| size.into()).collect();
    let whole = Expr::whole;
    for n in lengths.clone().into_iter().take(3) {
        let [twice, thrice] = [2, 3].map(|factor| whole(factor) * n.clone());
        lengths.extend([
            twice.clone(),
            n.clone() - whole(1),
            n + whole(1),
            thrice,
            twice + whole(1),
        ]);
    }
    if guesser.samples.len() > 1 || guesser.hints.has_index {
        let is_string_beside = |&other: &FieldId| {
            shape[other].kind == Kind::Text && shape[other].block == shape[field].block
        };
        lengths.extend(shape.field_ids().take(field.0).filter(is_string_beside).map(Formula::from));
    }
    lengths
}

#[test]
fn samples_show_the_letters_that_the_solution_leaves_unsaid() {
    for (spelled, sample, expected) in [
        ("R", "RRLR", "LR"),
        ("GS", "S.# ..G", "#.GS"),
        ("0", "1234", "0-9"),
        ("1", "0110", "01"),
        ("a", "keyboard mouse", "a-z"),
        ("Y", "abab", "ab"),
        ("#", "", ".#"),
    ] {
        let seen = sample.split_whitespace().map(String::from).collect();
        assert_eq!(letters(&spelled.chars().collect(), &seen).1, expected);
    }
}
