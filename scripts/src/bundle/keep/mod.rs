//! Choosing what to keep.

pub mod reach;
