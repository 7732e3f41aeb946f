//! Choosing what to keep.

mod conditions;
mod outside;
pub mod reach;
pub mod roots;
#[cfg(test)]
mod tests;
