//! Finds the values that a field's kind and properties allow.

use crate::input::case::REAL_PARTS;
use crate::input::model::{FieldId, Kind, Model, Number, Property, is_prime};
use crate::input::plan::Domain;

pub fn domain_of(model: &Model, field: FieldId) -> Domain {
    let kind = model.shape[field].kind;
    let (parts, step) = match kind {
        Kind::Real { decimals } => (REAL_PARTS, REAL_PARTS / 10_i64.pow(decimals)),
        _ => (1, 1),
    };
    let (mut letters, mut words) = (None, None);
    let mut domain = Domain { parts, step, ..Domain::default() };
    for property in model.properties(field) {
        match property {
            Property::ConsistsOf(stated) => letters = Some(common(letters, stated)),
            Property::Among(stated) => words = Some(common(words, stated)),
            Property::Remainder { of, is } if *of > domain.step => {
                (domain.step, domain.offset) = (*of, *is)
            }
            _ => {}
        }
    }
    if let Some(words) = words {
        let stored = |word: &String| match kind {
            Kind::Text => Some(word.chars().count() as i64),
            _ => word.parse::<i64>().ok()?.checked_mul(parts),
        };
        let must_be_prime = model.properties(field).any(|stated| *stated == Property::Prime);
        let is_spelled = |word: &String| {
            letters.as_ref().is_none_or(|letters| word.chars().all(|c| letters.contains(&c)))
        };
        let spelled = words.into_iter().filter(is_spelled);
        let mut choices: Vec<_> = spelled.filter_map(|word| Some((stored(&word)?, word))).collect();
        choices.retain(|&(number, _)| number.rem_euclid(domain.step) == domain.offset);
        choices.retain(|&(number, _)| !must_be_prime || is_prime(number));
        choices.sort_by_key(|choice| choice.0);
        let (numbers, words) = choices.into_iter().unzip();
        domain.choices = Some(numbers);
        domain.words = if kind == Kind::Text { words } else { Vec::new() };
    }
    domain.letters = letters.unwrap_or_default();
    domain.ranks = domain.ranks_within(-Number::ENDLESS, Number::ENDLESS);
    domain
}

fn common<T: Clone + PartialEq>(so_far: Option<Vec<T>>, these: &[T]) -> Vec<T> {
    let mut common = Vec::new();
    for item in these.iter().filter(|item| so_far.as_ref().is_none_or(|all| all.contains(item))) {
        if !common.contains(item) {
            common.push(item.clone());
        }
    }
    common
}
