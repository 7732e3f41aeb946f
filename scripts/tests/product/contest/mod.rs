//! The verbs of a contest: `listen`, `new`, `watch` and `run`.

mod listening;
mod starting;
