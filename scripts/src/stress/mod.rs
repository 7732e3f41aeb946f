//! `just stress`: find an input on which a solution fails. Every input takes one way:
//!
//! a strategy (`course`, `hunt`) asks, a supply in `inputs/` makes it and holds it to the rules,
//! `search` hands it to the `trial`, and `conclude` shrinks and keeps what fails.

mod conclude;
mod course;
mod coverage;
pub mod findings;
mod growth;
mod hunt;
mod inputs;
mod pace;
mod proof;
mod reference;
mod retrial;
mod run;
mod search;
mod shrink;
mod stored;
mod trial;

pub use coverage::{Coverage, Extent};
pub use growth::Growth;
pub use inputs::Skipped;
pub use proof::{Builds, try_largest};
pub use run::{Options, run};
