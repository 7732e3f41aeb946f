//! What the samples and the solution show of each field's kind, where the rules leave it open.

use crate::input::case::{Notation, Plain, REAL_PARTS, Values};
use crate::input::model::{Expr, FieldId, Kind, Model, Number, Predicate, Shape};
use crate::input::names::alike;
use crate::input::parse::{decimals, imply, is_plain_integer};

/// The fields that only bars make strings: `|a| <= 1000` may bound a number too.
pub fn doubtful_strings(model: &Model) -> Vec<FieldId> {
    let is_doubtful = |&field: &FieldId| {
        model.shape[field].kind == Kind::Text && model.properties(field).next().is_none()
    };
    model.shape.field_ids().filter(is_doubtful).collect()
}

/// Gives the header's fields in bars the types of number that the solution reads them as.
pub fn adopt_read_numbers(stated: &mut Shape, read: &Model) {
    let terms = read.rules.iter().flat_map(|rule| rule.claim.terms());
    let in_bars: Vec<_> = terms.flat_map(Expr::vars).filter(|mention| mention.bars).collect();
    for number in read.shape.fields.iter().filter(|field| field.kind != Kind::Text) {
        if !in_bars.iter().any(|mention| mention.name == number.name) {
            continue;
        }
        for field in stated.fields.iter_mut().filter(|field| alike(&field.name, &number.name)) {
            field.kind = number.kind;
            field.rust_type.clone_from(&number.rust_type);
        }
    }
}

/// Makes an integer of each doubtful string that the solution does not read, if it is one in
/// every sample.
pub fn adopt_sampled_integers(
    stated: &mut Shape,
    by_rules: &Model,
    read: &Shape,
    samples: &[&[u8]],
) {
    let samples = samples.iter().filter_map(|sample| Plain.read(&by_rules.shape, sample).ok());
    let samples = Vec::from_iter(samples);
    for field in doubtful_strings(by_rules) {
        let words = Vec::from_iter(samples.iter().flat_map(|sample| &sample.texts[field.0]));
        let is_read = read.fields.iter().any(|other| alike(&other.name, &stated[field].name));
        if !is_read && !words.is_empty() && words.iter().all(|word| is_plain_integer(word)) {
            stated.fields[field.0].rust_type = Some("i64".into());
        }
    }
}

/// An integer that a sample has a word or a real for becomes one, unless something computes with it.
pub fn fit_kinds(model: &mut Model, notation: &dyn Notation, samples: &[&[u8]]) {
    for sample in samples {
        while let Err(misfit) = notation.read(&model.shape, sample)
            && let Some((field, word)) = misfit.wrong_kind
            && is_free_integer(model, field)
        {
            if word.contains('.') && word.parse::<f64>().is_ok() {
                model.shape.fields[field.0].kind = Kind::Real { decimals: 1 };
            } else if model.predicates().any(|(predicate, _)| predicate.fields().contains(&field)) {
                break;
            } else {
                model.shape.fields[field.0].kind = Kind::Text;
                imply(model, model.scope_of(field), Predicate::at_most(Expr::whole(1), field));
            }
        }
    }
}

/// Whether it is an integer only for want of anything that says otherwise.
fn is_free_integer(model: &Model, field: FieldId) -> bool {
    model.shape[field].kind == Kind::Integer
        && model.shape[field].rust_type.is_none()
        && !model.shape.counts(field)
        && model.structures(field).next().is_none()
}

/// A statement often fixes the number of decimals, and a solution may count on it.
pub fn fit_decimals(model: &mut Model, samples: &[Values]) {
    for field in model.shape.field_ids() {
        if let Kind::Real { decimals } = model.shape[field].kind {
            let is_stated = model.properties(field).next().is_some();
            let decimals = match most_decimals(field, samples) {
                Some(seen) if !is_stated => seen,
                // Two are the default, and more are what a rule's own numbers need.
                Some(seen @ 1..) if decimals > 2 => seen.max(decimals),
                Some(seen @ 1..) => seen,
                _ => decimals,
            };
            model.shape.fields[field.0].kind = Kind::Real { decimals };
        }
    }
}

fn most_decimals(field: FieldId, samples: &[Values]) -> Option<u32> {
    let stored = samples.iter().flat_map(|sample| &sample.numbers[field.0]);
    stored.map(|&parts| decimals(Number::fraction(parts.into(), REAL_PARTS.into()))).max()
}
