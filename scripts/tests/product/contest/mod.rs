//! The verbs of a contest: `listen`, `new`, `watch` and `run`, and all of them in a row.

mod choosing;
mod crates;
mod listening;
mod playing;
mod running;
mod starting;
mod watching;
