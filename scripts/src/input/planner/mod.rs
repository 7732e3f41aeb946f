//! Resolves a model's constraints once into a plan.

mod algebra;
mod domains;
mod facts;
mod forks;
mod hull;
mod lists;
mod order;
mod primes;
mod room;
mod scopes;
mod strides;
mod sums;
mod tallies;

pub use algebra::{is_whole, tightest};
pub use domains::domain_of;
pub use forks::positions_in;
pub use hull::hull;

use super::case::REAL_PARTS;
use super::model::{Kind, Mistake, Model, Number, Origin, Setting};
use super::plan::Plan;

/// Fails where the rules can be seen to contradict one another.
pub fn plan(model: &Model) -> Result<Plan, Mistake> {
    scopes::plan(model).map_err(|impossible| unsatisfiable(model, impossible.0))
}

/// Blames the rule of this origin, or else the last one.
pub fn unsatisfiable(model: &Model, origin: Origin) -> Mistake {
    let rule = match origin {
        Origin::Rule(rule) => model.rules.get(rule),
        _ => model.constraints.iter().rev().find_map(|constraint| match constraint.origin {
            Origin::Rule(rule) => model.rules.get(rule),
            _ => None,
        }),
    };
    let Some(rule) = rule else {
        let cause = "a length is always negative".into();
        return Mistake { setting: Setting::Input, line: 1, cause };
    };
    rule.mistake("nothing satisfies it, together with the other rules")
}

/// The ends that values are drawn within, as rules, where the stated ones lie beyond 64 bits.
pub fn narrower_ends(model: &Model, plan: &Plan) -> Vec<String> {
    let mut rules = Vec::new();
    for field in model.shape.field_ids() {
        let (name, range) = (&model.shape[field].name, plan.ranges.fields[field.0]);
        let (parts, is_long) = match model.shape[field].kind {
            Kind::Integer => (1, false),
            Kind::Real { .. } => (REAL_PARTS, false),
            Kind::Huge { .. } => (1, !model.is_compared(field)),
            Kind::Text => continue,
        };
        let (least, most) = (Number::from(i64::MIN / parts), Number::from(i64::MAX / parts));
        if range.low < least {
            rules.push(format!("{least} <= {name} (nothing less is drawn)"));
        }
        if range.high > most && !is_long {
            rules.push(format!("{name} <= {most} (nothing more is drawn)"));
        }
    }
    rules
}
