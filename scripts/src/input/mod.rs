//! A problem's input as a typed value. It touches no file and starts no process.
//!
//! `parse` makes a `model` of the header's settings. `case` reads, prints and checks one input by
//! it. `plan` resolves its constraints into steps, and `code` writes Rust from it.
#![allow(dead_code, unused_imports)]

pub mod case;
pub mod code;
pub mod draw;
pub mod guess;
pub mod leetcode;
pub mod model;
pub mod parse;
pub mod plan;
pub mod source;
#[cfg(test)]
mod tests;
