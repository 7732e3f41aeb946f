//! Which supplies a problem has. Nothing else in `stress/` knows the kinds apart.

use super::drawn::Drawn;
use super::program::Generator;
use super::supply::Supply;
use crate::input::recipes::{Catalogue, SmallReach};
use crate::workspace::model::Drawable;
use anyhow::Result;

/// The first makes the small inputs, and each is asked for large ones.
pub type Supplies<'a> = Vec<Box<dyn Supply + 'a>>;

/// What inputs from elsewhere are held to, if the header has rules and a shape to tie them to.
pub fn rules(drawable: &Drawable) -> Option<&Drawable> {
    (drawable.obstacle.is_none() && !drawable.model.rules.is_empty()).then_some(drawable)
}

/// Whether the rules leave nothing for a hand-written generator to know better.
pub fn says_all(Drawable { model, obstacle, .. }: &Drawable) -> bool {
    obstacle.is_none()
        && model.has_stated_limits()
        && model.not_enforced.is_empty()
        && model.guessed.is_empty()
}

/// Whether the header's rules can say that the ends of a generator's ranges are too far.
pub fn states_limits(drawable: &Drawable) -> bool {
    rules(drawable).is_some() && drawable.model.guessed_highs.is_empty()
}

pub fn with_generator<'a>(
    generator: Generator<'a>,
    drawable: &'a Drawable,
    seed: u64,
    goes_to_its_ends: bool,
) -> Result<Supplies<'a>> {
    let catalogue = Catalogue::of_fills(goes_to_its_ends, seed);
    let mut supplies = vec![generator.supply(SmallReach::of(&drawable.model.shape), catalogue)?];
    if says_all(drawable) {
        supplies.push(Box::new(Drawn::new(drawable, seed)));
    }
    Ok(supplies)
}
