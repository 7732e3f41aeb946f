//! Rust source from a model: a solution's reading code, and a generator.

mod arithmetic;
mod draws;
mod generator;
mod names;
mod print;
mod read_types;
mod reading;

pub use generator::generator_code;
pub use reading::{Stub, reading_code};
