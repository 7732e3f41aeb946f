//! The type that `input!` reads each field as.

use crate::input::model::{FieldId, Kind, Model, Number, Repeat};
use crate::input::plan::{LARGEST_SIZE, Purpose, Range};
use crate::input::planner::{domain_of, plan};

/// By field. One that a solution reads already keeps its type.
pub fn read_types(model: &Model) -> Vec<String> {
    let plan = plan(model).ok();
    let read_type = |field: FieldId| {
        let range = plan.as_ref().map_or(Range::endless(), |plan| plan.ranges.fields[field.0]);
        let purpose = plan.as_ref().map_or(Purpose::Value, |plan| plan.purposes[field.0]);
        let known = model.shape[field].rust_type.as_deref();
        known.unwrap_or_else(|| fitting_type(model, field, range, purpose)).to_owned()
    };
    model.shape.field_ids().map(read_type).collect()
}

fn fitting_type(model: &Model, field: FieldId, range: Range, purpose: Purpose) -> &'static str {
    let shape = &model.shape;
    let is_until = matches!(shape[shape[field].block].repeat, Repeat::Until(_));
    match shape[field].kind {
        Kind::Real { .. } => "f64",
        Kind::Huge { .. } => "Chars",
        Kind::Text if range.high == Number::ONE && !is_until => "char",
        Kind::Text if domain_of(model, field).letters.is_empty() => "String",
        Kind::Text => "Chars",
        Kind::Integer => integer_type(model, field, range, purpose),
    }
}

fn integer_type(model: &Model, field: FieldId, range: Range, purpose: Purpose) -> &'static str {
    let shape = &model.shape;
    let has_negative_terminator = match &shape[shape[field].block].repeat {
        Repeat::Until(words) => words.iter().any(|word| word.starts_with('-')),
        _ => false,
    };
    let is_unsigned = !has_negative_terminator
        && (range.low >= Number::ZERO || range.low.is_endless() && shape.counts(field));
    let is_size = purpose != Purpose::Value || shape.counts(field);
    let is_related = model.is_compared(field) || model.is_end_of_edge(field);
    let is_index = is_related && range.high <= LARGEST_SIZE.into();
    let fits = |end: Number, most: i128| end.is_endless() || end.floor().abs() <= most;
    if is_unsigned && (is_size || is_index) {
        "usize"
    } else if fits(range.low, i64::MAX.into()) && fits(range.high, i64::MAX.into()) {
        "i64"
    } else if is_unsigned && fits(range.high, u64::MAX.into()) {
        "u64"
    } else {
        "i128"
    }
}
