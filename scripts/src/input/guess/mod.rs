//! Makes up what the rules leave open, from the samples and the solution's source.

mod guesser;
mod kinds;
mod numbers;
mod patterns;
mod strings;

pub use guesser::Hints;
pub use kinds::fit_kinds;

use super::case::Values;
use super::model::{Kind, Mistake, Model};
use super::plan::{Plan, plan};

/// The model with a bound for every value, and its plan. `Model::guessed` says what was added.
pub fn complete(
    mut model: Model,
    samples: &[Values],
    hints: &Hints,
) -> Result<(Model, Plan), Mistake> {
    kinds::fit_decimals(&mut model, samples);
    let mut guesser = guesser::Guesser { plan: plan(&model)?, model, samples, hints };
    for field in guesser.model.shape.field_ids() {
        match guesser.model.shape[field].kind {
            Kind::Text => strings::guess_string(&mut guesser, field),
            _ => numbers::guess_number(&mut guesser, field),
        }
    }
    let open = guesser.model.guessed_highs.clone();
    patterns::guess_patterns(&mut guesser, &open);
    patterns::widen_distinct(&mut guesser);
    Ok((guesser.model, guesser.plan))
}
