//! Draws values by a plan: small ones that shrink, and the largest.

mod columns;
mod describe;
mod drawer;
mod keys;
mod plain;
mod row;
mod strategy;
mod value;

pub use describe::{name, sizes};
pub use drawer::draw;
pub use row::Stuck;
pub use strategy::{Rivals, Spend, Strategy, TINY, spent_on, starts_range};
