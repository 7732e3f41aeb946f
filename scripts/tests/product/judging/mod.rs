//! `just test`: verdicts, and the files that they come from.

mod arbiters;
mod comparing;
mod running;
mod workspace;
