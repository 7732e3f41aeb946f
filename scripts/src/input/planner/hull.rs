//! The bounds that all the alternatives of a rule agree on.

use super::algebra::{bound_on, split, tightest};
use crate::input::model::{Expr, FieldId, Formula, Op, Origin, Predicate, Shape, fields_of};
use crate::input::plan::{End, Ranges};

/// `x = -1 or 1 <= x <= n` gives `-1 <= x <= max(-1, n)`.
pub fn hull(shape: &Shape, ways: &[Vec<Predicate>]) -> Vec<Predicate> {
    let named: Vec<_> = ways.iter().flatten().flat_map(Predicate::fields).collect();
    let mut predicates = Vec::new();
    for field in shape.field_ids().filter(|field| named.contains(field)) {
        let widest = |end, wider| {
            let ends: Option<Vec<_>> =
                ways.iter().map(|way| end_in(shape, way, field, end)).collect();
            ends?.into_iter().reduce(|all, next| Expr::op(wider, all, next))
        };
        predicates.extend(widest(End::Low, Op::Min).map(|low| Predicate::at_most(low, field)));
        predicates.extend(widest(End::High, Op::Max).map(|high| Predicate::at_most(field, high)));
    }
    predicates
}

/// One end of a field within one way, in terms of what is read before it.
fn end_in(shape: &Shape, way: &[Predicate], field: FieldId, end: End) -> Option<Formula> {
    let ranges = Ranges::new(shape);
    let facts = way.iter().flat_map(|predicate| split(shape, predicate.clone(), Origin::Shape));
    let bounds = facts.filter_map(|fact| bound_on(&fact, field, &ranges));
    let formulas = bounds.filter(|bound| bound.end == end).map(|bound| bound.formula);
    let earlier = formulas.filter(|formula| fields_of(formula).iter().all(|&other| other < field));
    tightest(end, earlier.collect())
}
