//! Problems and cases from outside: statements, folders, zips, and Competitive Companion.

pub mod archive;
mod heading;
mod naming;
pub mod paste;
pub mod post;
pub mod scaffold;
pub mod server;
pub mod statement;
