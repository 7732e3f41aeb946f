//! The modules whose speed shows: those that draw, print, check and compare large texts.
//!
//! They are a library only so that `scripts/run` can optimise them and nothing else, which keeps the
//! first build short. `main.rs` takes them in under the same paths. What runs once for a problem,
//! as parsing and planning do, belongs outside. Where it must stand here, beside its type, it is
//! marked `#[inline]`: it is then compiled with its callers, unoptimised.

pub mod generator;
pub mod input {
    pub mod case;
    pub mod draw;
    pub mod family;
    pub mod json;
    pub mod model;
    pub mod plan;
}
pub mod text;
pub mod units;
