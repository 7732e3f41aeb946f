//! Where inputs come from: the problem's model, or a `gen.rs` that the user has written.

pub mod drawn;
pub mod file;
mod made;
mod maker;
mod program;

pub use made::{Input, Made, seed_of};
pub use maker::{Maker, Supply, at_its_ends};
pub use program::Generator;
