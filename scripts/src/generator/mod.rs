//! Random inputs for `just stress`, which shrink with no help from their author.
//!
//! ```no_run
//! generator::run(|g| {
//!     let n = g.len(1..=100);
//!     println!("{n}");
//!     println!("{}", generator::spaced(g.list(n, |g| g.int(-1000..=1000))));
//! });
//! ```
//!
//! Every draw is recorded. To shrink an input, the judge simplifies the record and plays it back
//! through the same code, so whatever that code guarantees still holds. Take all randomness from
//! `g`, and repeat with [`Gen::list`] where you can: its items can be deleted one by one.

mod choices;
mod record;
mod sequences;
mod serve;
mod shapes;
#[doc(hidden)]
pub mod source;

pub use choices::{Gen, Int};
pub use serve::run;

use std::fmt::Display;

/// The items with a space between them.
pub fn spaced(items: impl IntoIterator<Item: Display>) -> String {
    joined(items, " ")
}

/// The items, one a line.
pub fn lines(items: impl IntoIterator<Item: Display>) -> String {
    joined(items, "\n")
}

fn joined(items: impl IntoIterator<Item: Display>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}
