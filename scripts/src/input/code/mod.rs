//! Rust source from a model.

mod names;
mod reading;

pub use reading::{Stub, reading_code};
