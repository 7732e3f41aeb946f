//! How values are written down, and what is wrong with a stored case.

use super::check::check;
use super::print::print;
use super::read::{Misfit, line_of, read};
use super::values::Values;
use crate::input::model::{FieldId, Model, Origin, Shape};
use crate::text::visible;
use std::fmt;

pub trait Notation: Send + Sync {
    fn print(&self, shape: &Shape, values: &Values) -> Vec<u8>;

    fn read(&self, shape: &Shape, text: &[u8]) -> Result<Values, Misfit>;

    /// The line of a field's value, by its place in the field's column.
    fn line_of(&self, shape: &Shape, text: &[u8], field: FieldId, place: usize) -> Option<usize>;
}

/// Words with white space between them, as on most judges.
pub struct Plain;

impl Notation for Plain {
    fn print(&self, shape: &Shape, values: &Values) -> Vec<u8> {
        print(shape, values)
    }

    fn read(&self, shape: &Shape, text: &[u8]) -> Result<Values, Misfit> {
        read(shape, text)
    }

    fn line_of(&self, shape: &Shape, text: &[u8], field: FieldId, place: usize) -> Option<usize> {
        line_of(shape, text, field, place)
    }
}

/// A stated rule that a case breaks.
#[derive(Clone, Debug, PartialEq)]
pub struct BrokenRule {
    /// A position in [`Model::rules`].
    pub rule: usize,
    pub text: String,
    /// Such as `k = 5, n = 3`.
    pub values: String,
    /// Of the case.
    pub line: usize,
}

impl fmt::Display for BrokenRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}`: {} on line {}", visible(&self.text), self.values, self.line)
    }
}

/// The first stated rule that a case breaks, if it has the model's shape.
#[inline]
pub fn broken_rule(
    model: &Model,
    notation: &dyn Notation,
    text: &[u8],
) -> Result<Option<BrokenRule>, Misfit> {
    let values = notation.read(&model.shape, text)?;
    let breach = check(model, &values, &|stated| matches!(stated.origin, Origin::Rule(_)));
    Ok(breach.and_then(|breach| {
        let Origin::Rule(rule) = breach.origin else { return None };
        let line = breach
            .place
            .and_then(|(field, place)| notation.line_of(&model.shape, text, field, place));
        Some(BrokenRule {
            rule,
            text: model.rules[rule].text.clone(),
            values: breach.values,
            line: line.unwrap_or(1),
        })
    }))
}
