//! The types: a shape, the rules as typed, and the model that ties the two together.

mod constraint;
mod expr;
mod number;
mod rule;
mod shape;

pub use constraint::{Constraint, Model, Origin, Predicate, Test};
pub use expr::{Expr, Op, Relation};
pub use number::Number;
pub use rule::{Claim, Mention, Mistake, Property, Rule, Setting, Structure, Term};
pub use shape::{
    BlockId, Field, FieldId, Formula, Item, Kind, ROOT, Repeat, Shape, Var, fields_of,
};
