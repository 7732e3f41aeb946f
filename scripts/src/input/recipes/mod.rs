//! Which inputs are worth drawing from a model: how small ones grow, the largest, and the choices
//! that a hunt can vary.

mod catalogue;
mod change;
mod describe;
mod largest;
mod small;
mod subjects;

pub use catalogue::Catalogue;
pub use describe::{Sizes, name};
pub use small::SmallReach;
