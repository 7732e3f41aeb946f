//! `just stress`: find an input on which a solution fails. A small one is shrunk and saved as a
//! case; a largest one is named and kept under `target/`.

mod conclude;
pub mod findings;
mod inputs;
mod largest;
mod run;
mod search;
mod shrink;
mod stored;
mod trial;

pub use largest::{largest_model, try_largest};
pub use run::run;
pub use search::Options;
