//! One input: its values, its text, and whether it keeps the rules.

mod check;
mod data_sets;
mod lists;
mod notation;
mod print;
mod read;
mod values;

pub use check::{check, hash};
pub use data_sets::DataSets;
pub use notation::{BrokenRule, Notation, Plain, broken_rule};
pub use print::show_real;
pub use read::{Misfit, read, read_start};
pub use values::{Current, Cursor, REAL_PARTS, Values};
