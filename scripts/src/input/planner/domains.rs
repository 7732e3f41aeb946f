//! Finds the values that a field's kind and properties allow.

use crate::input::case::REAL_PARTS;
use crate::input::model::{FieldId, Kind, Model, Number, Property};
use crate::input::plan::Domain;

pub fn domain_of(model: &Model, field: FieldId) -> Domain {
    let kind = model.shape[field].kind;
    let (parts, step) = match kind {
        Kind::Real { decimals } => (REAL_PARTS, REAL_PARTS / 10_i64.pow(decimals)),
        _ => (1, 1),
    };
    let (mut letters, mut words) = (None, None);
    let mut domain = Domain {
        parts,
        step,
        offset: 0,
        choices: None,
        words: Vec::new(),
        letters: Vec::new(),
        ranks: (0, 0),
    };
    for property in model.properties(field) {
        match property {
            Property::ConsistsOf(own) => letters = Some(common(letters, own)),
            Property::Among(own) => words = Some(common(words, own)),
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
        let is_spelled = |word: &String| {
            letters.as_ref().is_none_or(|letters| word.chars().all(|own| letters.contains(&own)))
        };
        let choices =
            words.into_iter().filter(is_spelled).filter_map(|word| Some((stored(&word)?, word)));
        let mut choices: Vec<_> =
            choices.filter(|own| own.0.rem_euclid(domain.step) == domain.offset).collect();
        choices.sort_by_key(|own| own.0);
        let (numbers, words) = choices.into_iter().unzip();
        domain.choices = Some(numbers);
        domain.words = if kind == Kind::Text { words } else { Vec::new() };
    }
    domain.letters = letters.unwrap_or_default();
    domain.ranks =
        (domain.first_rank(-Number::ENDLESS, false), domain.last_rank(Number::ENDLESS, false));
    domain
}

fn common<T: Clone + PartialEq>(so_far: Option<Vec<T>>, these: &[T]) -> Vec<T> {
    let mut common = Vec::new();
    for own in these.iter().filter(|own| so_far.as_ref().is_none_or(|all| all.contains(own))) {
        if !common.contains(own) {
            common.push(own.clone());
        }
    }
    common
}
