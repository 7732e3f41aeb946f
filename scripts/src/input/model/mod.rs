//! The types: a shape, the rules as typed, and the model that ties the two together.

mod claim;
mod clause;
mod constraint;
mod expr;
mod number;
mod predicate;
mod primes;
mod rule;
mod shape;

pub use claim::{Claim, Counted, Mention, Property, Structure, Subscript, Term};
pub use clause::{BRACKETS, Clause, Count, Element, MOST_ELEMENTS, Route, Seat, Sought, Variety};
pub use constraint::{Constraint, Model, Origin, Test};
pub use expr::{Expr, Op, Relation, Tightness};
pub use number::Number;
pub use predicate::Predicate;
pub use primes::{is_prime, some_primes};
pub use rule::{Mistake, Rule, Setting};
pub use shape::{
    BlockId, Field, FieldId, Formula, Item, Kind, ROOT, Repeat, Shape, Var, fields_of,
};
