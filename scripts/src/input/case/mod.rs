//! One input: its values, its text, and whether it keeps the rules.

mod breach;
mod check;
mod data_sets;
mod duties;
mod letters;
mod lists;
mod notation;
mod print;
mod read;
mod routes;
mod sweep;
mod values;
mod wholes;

pub use check::check;
pub use data_sets::DataSets;
pub use letters::{is_balanced, letter_at, letters_differ};
pub use lists::join;
pub use notation::{BrokenRule, Notation, Plain, broken_rule};
pub use print::show_real;
pub use read::{Misfit, read, read_start};
pub use routes::{Adjacency, Numbering};
pub use values::{Current, Cursor, REAL_PARTS, Values, digest, hash};
