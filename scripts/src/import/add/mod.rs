//! `just add`: a source becomes a `Haul`, whose cases are stored and whose settings are filled in.

mod archive;
mod filling;
mod haul;
mod other_tools;
pub mod paste;
mod roles;
pub mod source;
mod storing;
pub mod task;
mod tools;

pub use filling::{Filled, fill_header};
pub use haul::{Haul, Remark, as_file};
pub use storing::{is_another_problems, store};
