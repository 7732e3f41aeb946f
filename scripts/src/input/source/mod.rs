//! The shape that a solution's own `input!` calls read.

mod census;
mod conditions;
mod derive;
mod entries;
mod flow;
mod lower;
mod nodes;
mod tie;
mod variables;

pub use derive::{Derived, derive};
pub use nodes::Obstacle;
