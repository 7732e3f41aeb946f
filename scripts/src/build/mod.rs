//! Sources → fresh executables: cargo, the crates that a solution names, and rustc's warnings.

mod builder;
pub mod cargo;
mod crates;
mod freshness;
pub mod lineup;
pub mod messages;
mod profile;

pub use builder::{Builder, Uncompiled};
pub use cargo::{Cargo, Event};

pub use profile::Profile;
