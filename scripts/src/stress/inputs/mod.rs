//! The supplies of inputs: the problem's model, a generator of the user's, and a kept find.

pub mod choice;
mod drawn;
pub mod file;
mod kept;
mod program;
#[cfg(test)]
mod speed;
mod supply;

pub use drawn::Drawn;
pub use kept::{Kept, KeptFiles};
pub use program::{Generator, official};
pub use supply::{Input, Made, Maker, Request, Skipped, Supply, seed_of};
