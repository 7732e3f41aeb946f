//! The quick way to check a bound, which most rules are: by a column's least and greatest.

use super::values::Values;
use crate::input::model::{Constraint, Expr, Formula, Kind, Relation, Shape, Test, Var};

/// False says nothing: the constraint is then checked value by value, which also finds the place.
pub fn is_kept_by_extremes(shape: &Shape, values: &Values, constraint: &Constraint) -> bool {
    let Test::Compare(predicate) = &constraint.test else { return false };
    let extremes = |side: &Formula| match *side {
        Expr::Number(number) => Some([number.integer()?; 2]),
        Expr::Var(Var::Field(field)) if !matches!(shape[field].kind, Kind::Real { .. }) => {
            values.extremes(field)
        }
        _ => None,
    };
    let (Some([least, greatest]), Some([low, high])) =
        (extremes(&predicate.left), extremes(&predicate.right))
    else {
        return false;
    };
    match predicate.relation {
        Relation::Unequal => greatest < low || high < least,
        relation => relation.holds(least, high) && relation.holds(greatest, low),
    }
}
