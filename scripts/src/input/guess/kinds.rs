//! What the samples show of each field's kind, where no rule has spoken.

use crate::input::case::{Notation, REAL_PARTS, Values};
use crate::input::model::{Constraint, Expr, FieldId, Kind, Model, Origin, Predicate, Test};
use crate::input::parse::MOST_DECIMALS;

/// An integer that a sample has a word or a real for becomes one, unless something computes with it.
pub fn fit_kinds(model: &mut Model, notation: &dyn Notation, samples: &[&[u8]]) {
    for sample in samples {
        while let Some((field, word)) =
            notation.read(&model.shape, sample).err().and_then(|misfit| misfit.wrong_kind)
        {
            let own = &model.shape[field];
            let is_compared =
                model.predicates().any(|(predicate, _)| predicate.fields().contains(&field));
            let is_free = own.rust_type.is_none()
                && !model.shape.counts(field)
                && model.structures(field).next().is_none();
            model.shape.fields[field.0].kind = match own.kind {
                Kind::Integer if is_free && word.contains('.') && word.parse::<f64>().is_ok() => {
                    Kind::Real { decimals: 1 }
                }
                Kind::Integer if is_free && !is_compared => Kind::Text,
                _ => break,
            };
            if model.shape[field].kind == Kind::Text {
                let test = Test::Compare(Predicate::at_most(Expr::whole(1), field));
                model.constraints.push(Constraint {
                    scope: model.scope_of(field),
                    test,
                    origin: Origin::Shape,
                });
            }
        }
    }
}

/// A statement often fixes the number of decimals, and a solution may count on it.
pub fn fit_decimals(model: &mut Model, samples: &[Values]) {
    for field in model.shape.field_ids() {
        if let Kind::Real { decimals } = model.shape[field].kind {
            let is_stated = model.properties(field).next().is_some();
            let decimals = match most_decimals(field, samples) {
                Some(seen) if !is_stated => seen,
                Some(seen @ 1..) => seen.max(if decimals > 2 { decimals } else { 0 }),
                _ => decimals,
            };
            model.shape.fields[field.0].kind = Kind::Real { decimals };
        }
    }
}

fn most_decimals(field: FieldId, samples: &[Values]) -> Option<u32> {
    let decimals =
        |parts: &i64| (0..MOST_DECIMALS).find(|&own| parts % (REAL_PARTS / 10_i64.pow(own)) == 0);
    samples
        .iter()
        .flat_map(|sample| &sample.numbers[field.0])
        .map(|own| decimals(own).unwrap_or(MOST_DECIMALS))
        .max()
}
