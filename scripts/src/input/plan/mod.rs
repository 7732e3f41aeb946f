//! A model's constraints as steps, which drawing and `gen.rs` both follow. `planner` makes them.

mod demands;
mod domain;
mod fact;
mod range;
mod steps;

pub use demands::{Demands, Elements, Fork, PlannedClause, Side, Stride, Tally, Way};
pub use domain::{Domain, boundary};
pub use fact::{Bound, End, Fact};
pub use range::{Range, Ranges};
pub use steps::{
    Budget, Column, Edges, Key, LARGEST_SIZE, OPEN_TURNS, Plan, Purpose, ScopePlan, Share, Step,
};
