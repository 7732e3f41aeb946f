//! Makes up what the rules leave open, from the samples and the solution's source.

mod guesser;
mod kinds;
mod numbers;
mod patterns;
mod positions;
mod strings;

pub use guesser::Hints;
pub use kinds::{adopt_read_numbers, adopt_sampled_integers, doubtful_strings, fit_kinds};

use super::case::Values;
use super::model::{FieldId, Kind, Mistake, Model, Origin};
use super::plan::Plan;
use super::planner::{narrower_ends, plan};

/// The model with a bound for every value, and its plan. `Model::guessed` says what was added.
pub fn complete(
    mut model: Model,
    samples: &[Values],
    hints: &Hints,
) -> Result<(Model, Plan), Mistake> {
    kinds::fit_decimals(&mut model, samples);
    let (plan, open_lows) = (plan(&model)?, open_lows(&model)?);
    let mut guesser = guesser::Guesser { model, plan, samples, hints, open_lows };
    for field in guesser.model.shape.field_ids() {
        match guesser.model.shape[field].kind {
            Kind::Text => strings::guess_string(&mut guesser, field),
            _ => numbers::guess_number(&mut guesser, field),
        }
    }
    let open = guesser.model.guessed_highs.clone();
    patterns::guess_patterns(&mut guesser, &open);
    patterns::widen_distinct(&mut guesser);
    guesser.model.guessed.extend(narrower_ends(&guesser.model, &guesser.plan));
    Ok((guesser.model, guesser.plan))
}

fn open_lows(model: &Model) -> Result<Vec<FieldId>, Mistake> {
    let mut stated = model.clone();
    stated.constraints.retain(|constraint| constraint.origin != Origin::Shape);
    let (shape, ranges) = (&model.shape, plan(&stated)?.ranges);
    let is_open = |&field: &FieldId| shape.counts(field) && ranges.fields[field.0].low.is_endless();
    Ok(shape.field_ids().filter(is_open).collect())
}
