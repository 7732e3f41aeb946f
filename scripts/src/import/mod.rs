//! Problems and cases from outside: `just add`, `just new` and Competitive Companion.

pub mod add;
pub mod naming;
pub mod post;
pub mod scaffold;
pub mod server;
pub mod statement;
