//! Inputs that are drawn from a model, in this process.

use super::made::{Input, Made};
use crate::generator::Gen;
use crate::generator::source::ChoiceSource;
use crate::input::case::{Values, check};
use crate::input::draw::{self, Strategy, Stuck};
use crate::input::model::{Mistake, Origin};
use crate::input::planner::{reach, unsatisfiable};
use crate::workspace::model::Drawable;

/// If none of so many draws is valid, no search will get far.
const MOST_DRAWS: u64 = 2000;

pub fn fresh(drawable: &Drawable, seed: u64, number: u64) -> Made {
    let reach = reach(&drawable.model, number);
    match small(drawable, ChoiceSource::fresh(seed, reach)) {
        Ok(input) => Made::Input(Input { reach: Some(reach), ..input }),
        Err(stuck) => unmade(stuck),
    }
}

pub fn replay(drawable: &Drawable, record: &str) -> Made {
    small(drawable, ChoiceSource::replay(record)).map_or_else(unmade, Made::Input)
}

fn unmade(stuck: Stuck) -> Made {
    if stuck == Stuck::TooLarge { Made::TooLarge } else { Made::Rejected(None) }
}

/// Checked against every constraint, as the last resort for what the plan could not resolve.
fn small(drawable: &Drawable, source: ChoiceSource) -> Result<Input, Stuck> {
    let mut g = Gen::new(source);
    let values = draw::draw(&drawable.model, &drawable.plan, &mut g, None)?;
    match check(&drawable.model, &values, |_| true) {
        Some(breach) => Err(Stuck::Rejected(breach.origin)),
        None => Ok(Input { record: g.source.record(), ..printed(drawable, &values) }),
    }
}

/// Not checked yet: that takes as long as drawing, and matters only if the solution fails.
pub fn largest(
    drawable: &Drawable,
    strategy: Strategy,
    seed: u64,
) -> Result<(Input, Values), Stuck> {
    let mut g = Gen::new(ChoiceSource::largest(seed, strategy.fill));
    let values = draw::draw(&drawable.model, &drawable.plan, &mut g, Some(strategy))?;
    Ok((printed(drawable, &values), values))
}

fn printed(Drawable { model, plan, notation, .. }: &Drawable, values: &Values) -> Input {
    let sizes = Some(draw::sizes(model, plan, values)).filter(|sizes| !sizes.is_empty());
    Input { text: notation.print(&model.shape, values), sizes, ..Input::default() }
}

/// Blames the rule that is broken most often, if no valid input can be drawn.
pub fn ensure_satisfiable(drawable: &Drawable) -> Result<(), Mistake> {
    let mut breaches = vec![0; drawable.model.rules.len()];
    for number in 0..MOST_DRAWS {
        match small(drawable, ChoiceSource::fresh(number, reach(&drawable.model, number))) {
            Ok(_) | Err(Stuck::TooLarge) => return Ok(()),
            Err(Stuck::Rejected(Origin::Rule(rule))) => breaches[rule] += 1,
            Err(Stuck::Rejected(_)) => {}
        }
    }
    let worst =
        (0..breaches.len()).filter(|&rule| breaches[rule] > 0).max_by_key(|&rule| breaches[rule]);
    Err(unsatisfiable(&drawable.model, worst.map_or(Origin::Shape, Origin::Rule)))
}
