//! `just stress`.

mod finding;
