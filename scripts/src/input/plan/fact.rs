//! A predicate in the form that plans use, and a bound on one field.

use crate::input::case::Current;
use crate::input::model::{Expr, FieldId, Formula, Number, Origin, Predicate, Var};

/// Its relation is `<`, `<=` or `!=`.
#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    pub predicate: Predicate,
    /// It need not hold if one of these counts is zero, since it comes from inside that list.
    pub unless_zero: Vec<Formula>,
    pub origin: Origin,
    /// It follows from others, which are all enforced where their values are drawn.
    pub is_derived: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Low,
    High,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bound {
    pub end: End,
    pub formula: Formula,
    pub is_strict: bool,
    pub origin: Origin,
}

impl Fact {
    #[inline]
    pub fn vars(&self) -> Vec<Var> {
        let guards = self.unless_zero.iter().flat_map(Expr::vars).copied();
        self.predicate.vars().into_iter().chain(guards).collect()
    }

    #[inline]
    pub fn mentions(&self, field: FieldId) -> bool {
        self.vars().contains(&Var::Field(field))
    }

    pub fn holds(&self, current: &Current) -> bool {
        current.meets(&self.predicate, &[])
            || self.unless_zero.iter().any(|count| current.value(count) <= Number::ZERO)
    }

    pub fn holds_with(&self, value: impl Fn(&Formula) -> Number) -> bool {
        let Predicate { left, relation, right } = &self.predicate;
        relation.holds(value(left), value(right))
            || self.unless_zero.iter().any(|count| value(count) <= Number::ZERO)
    }
}
