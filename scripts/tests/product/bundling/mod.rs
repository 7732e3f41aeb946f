//! `just bundle`.

mod files;
mod sweep;
