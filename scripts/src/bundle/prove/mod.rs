//! Proving that the judge will compile the file.

pub mod compile;
pub mod toolchain;
pub mod trim;
