//! Rust code as the stages see it: tokens, items, and a graph of units that stay or go one by one.
//!
//! The tool's own build of this is unoptimised. So the loops that see every token go by index and
//! match on bytes, which takes no calls.

pub mod cfg;
pub mod expansion;
pub mod graph;
pub mod imports;
pub mod items;
pub mod lexer;
pub mod mentions;
pub mod resolve;
pub mod token;
