//! From the text of `input` and `constraints` to a model.
//!
//! `shape` reads the first. `rules` cuts the second into rules, and `claims` reads each; `show` goes
//! the other way. `bind` then ties their names to the shape's fields.

mod bind;
mod binder;
mod chains;
mod claims;
mod clauses;
mod comparisons;
mod doubts;
mod earlier;
mod implied;
mod joins;
mod kinds;
mod letters;
mod links;
mod numerals;
mod rules;
mod scanner;
mod sets;
mod shape;
mod show;
mod structures;
mod totals;

pub use bind::bind;
pub use doubts::{doubtful_commas, verbatim};
pub use implied::imply;
pub use kinds::{decimals, is_plain_integer};
pub use rules::{parse_rule, parse_rules};
pub use shape::{MOST_DEPTH, MOST_FIELDS, parse_shape};
pub use show::show;

use super::model::{Mistake, Model, Shape};
use super::names::{POSITIONS, find};
use crate::text::nearest;

/// The model that the two settings state. Every name of a rule must be one of `input`'s.
pub fn parse(input: &str, constraints: &str) -> Result<Model, Mistake> {
    let model = constrain(parse_shape(input)?, constraints)?;
    match doubtful_commas(&model).first() {
        Some(comma) => Err(comma.mistake()),
        None => Ok(model),
    }
}

/// Leaves [`doubtful_commas`] to the caller.
pub fn constrain(shape: Shape, constraints: &str) -> Result<Model, Mistake> {
    let mut rules = parse_rules(constraints)?;
    let mut names: Vec<_> = shape.fields.iter().map(|field| field.name.as_str()).collect();
    names.dedup();
    let known = |typed: &str| find(typed, &names);
    for rule in &mut rules {
        let is_unknown = |name: &&str| !POSITIONS.contains(name) && known(name).is_none();
        if let Some(name) = rule.claim.names().into_iter().find(is_unknown) {
            let element = name.rsplit_once('_').filter(|(list, _)| known(list).is_some());
            let hint = match (element, nearest(name, names.iter().copied())) {
                (Some((list, position)), _) => format!("did you mean `{list}[{position}]`?"),
                (_, Some(near)) if name.len() > 1 => format!("did you mean `{near}`?"),
                _ => format!("it has {}", names.join(", ")),
            };
            return Err(rule.mistake(format!("`input` has no `{name}`; {hint}")));
        }
        rule.claim = rule.claim.renamed(|name| known(name).unwrap_or(name).into());
    }
    bind(shape, rules)
}
