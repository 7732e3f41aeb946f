//! `just add`.

mod sources;
