//! Resolves a model's constraints once, into the steps that drawing and `gen.rs` both follow.

mod domain;
mod fact;
mod facts;
mod lists;
mod order;
mod planner;
mod range;
mod steps;

pub use domain::Domain;
pub use fact::{End, Fact, is_whole};
pub use facts::boundary;
pub use range::{Range, Ranges};
pub use steps::{Budget, Column, Edges, Key, Plan, Role, Scope, Share, Step};

use super::model::{Mistake, Model, Origin, Setting};

/// Fails where the rules can be seen to contradict one another.
pub fn plan(model: &Model) -> Result<Plan, Mistake> {
    planner::plan(model).map_err(|impossible| unsatisfiable(model, impossible.0))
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
    match rule {
        Some(rule) => rule.mistake("nothing satisfies it, together with the other rules"),
        None => Mistake {
            setting: Setting::Input,
            line: 1,
            cause: "a length is always negative".into(),
        },
    }
}
