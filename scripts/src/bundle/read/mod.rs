//! Reading the solution and its crates.

pub mod cut;
pub mod flatten;
pub mod load;
pub mod packages;
pub mod rewrite;
