//! Draws values by a plan: small ones that shrink, and others by a recipe.

mod columns;
mod drawer;
mod edges;
mod forks;
mod graphs;
mod keys;
mod letters;
mod plain;
mod recipe;
mod routes;
mod row;
mod sizes;
mod spans;
mod tallies;
mod turn;
mod value;
mod wishes;

pub use drawer::draw;
pub use recipe::{Extent, Pattern, Queries, QueryOrder, Recipe, Rivals, Spend, TINY, spent_on};
pub use row::Stuck;
pub use sizes::MOST_VALUES;
