//! Rust code as the stages see it: tokens, imports, and units that stay or go one by one.

pub mod graph;
pub mod imports;
pub mod mentions;
pub mod tokens;
