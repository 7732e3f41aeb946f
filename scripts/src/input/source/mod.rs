//! The shape that a solution's own `input!` calls read.

mod census;
mod conditions;
mod derive;
mod flow;
mod lower;
mod nodes;
mod spot;
mod tie;
mod tokens;
mod variables;

pub use derive::{Derived, derive};
pub use nodes::Obstacle;
pub use spot::{Function, Spot, find_spot};
pub use tokens::{called_macro, mentions, spell, typed_parameters};
