//! A constraint that some value does not meet, and how that value is shown.

use super::values::{REAL_PARTS, Values};
use crate::input::model::{Field, FieldId, Kind, Origin, Shape};
use crate::text::{clip, visible};

#[derive(Clone, Debug, PartialEq)]
pub struct Breach {
    pub origin: Origin,
    /// The values at fault, such as `k = 5, n = 3`.
    pub values: String,
    /// The one that is read last.
    pub place: Option<Spot>,
}

/// A value, by its place in its field's column.
pub type Spot = (FieldId, usize);

/// `k = 5`. A string is shown by its text, unless the rule is on its length.
#[cold]
pub fn show(shape: &Shape, values: &Values, (field, place): Spot, as_length: bool) -> String {
    let Field { name, kind, .. } = &shape[field];
    let number = values.numbers[field.0][place];
    match kind {
        Kind::Text if as_length => format!("|{name}| = {number}"),
        Kind::Text | Kind::Huge { .. } => {
            format!("{name} = {}", visible(clip(&values.texts[field.0][place], 30)))
        }
        Kind::Real { .. } => format!("{name} = {}", number as f64 / REAL_PARTS as f64),
        Kind::Integer if number == i64::MAX => format!("{name} = {number} or more"),
        Kind::Integer => format!("{name} = {number}"),
    }
}
