//! Rearranges predicates: into simple facts, and a fact into a bound on one of its fields.

use crate::input::model::{
    Expr, FieldId, Formula, Kind, Number, Op, Origin, Predicate, Relation, Shape, Var,
};
use crate::input::plan::{Bound, End, Fact, Ranges};

/// The simplest facts that together say what the predicate does.
pub fn split(shape: &Shape, predicate: Predicate, origin: Origin) -> Vec<Fact> {
    let Predicate { left, relation, right } = predicate;
    let parts = match (relation, left, right) {
        (Relation::AtLeast | Relation::Greater, left, right) => {
            vec![Predicate::new(right, relation.flipped(), left)]
        }
        (Relation::Equal, left, right) => {
            vec![Predicate::at_most(left.clone(), right.clone()), Predicate::at_most(right, left)]
        }
        (Relation::Less | Relation::AtMost, Expr::Op(Op::Max, a, b), right) => {
            vec![Predicate::new(*a, relation, right.clone()), Predicate::new(*b, relation, right)]
        }
        (Relation::Less | Relation::AtMost, left, Expr::Op(Op::Min, a, b)) => {
            vec![Predicate::new(left.clone(), relation, *a), Predicate::new(left, relation, *b)]
        }
        (Relation::Less, left, right) if is_whole(shape, &left) && is_whole(shape, &right) => {
            vec![Predicate::at_most(left + Expr::whole(1), right)]
        }
        (_, left, right) => {
            let predicate = Predicate { left, relation, right };
            return vec![Fact { predicate, unless_zero: Vec::new(), origin, is_derived: false }];
        }
    };
    parts.into_iter().flat_map(|part| split(shape, part, origin)).collect()
}

/// Whether a fact holds wherever in their ranges its variables are.
pub fn is_certain(fact: &Fact, ranges: &Ranges) -> bool {
    let Predicate { left, relation, right } = &fact.predicate;
    let ((base, ours), (other, theirs)) = (left.without_offset(), right.without_offset());
    let (left, right) = (ranges.of(left), ranges.of(right));
    match relation {
        _ if base == other && relation.holds(ours, theirs) => true,
        Relation::Unequal => left.high < right.low || right.high < left.low,
        _ if left.high < Number::ZERO && left.high.is_endless() => true,
        _ if right.low == Number::ENDLESS => true,
        _ => {
            !left.high.is_endless()
                && !right.low.is_endless()
                && relation.holds(left.high, right.low)
        }
    }
}

/// None unless the field stands in the fact once, and can be moved to a side of its own.
pub fn bound_on(fact: &Fact, field: FieldId, ranges: &Ranges) -> Option<Bound> {
    let (var, Predicate { left, relation, right }) = (Var::Field(field), &fact.predicate);
    let mentions = fact.vars().iter().filter(|&&found| found == var).count();
    if mentions != 1 || *relation == Relation::Unequal || !fact.unless_zero.is_empty() {
        return None;
    }
    let (mut side, mut other, mut is_high) = if left.mentions(&var) {
        (left, right.clone(), true)
    } else {
        (right, left.clone(), false)
    };
    let is_positive = |formula: &Formula| ranges.of(formula).low > Number::ZERO;
    while let Expr::Op(op, a, b) = side {
        let is_first = a.mentions(&var);
        let (inner, rest) = if is_first { (&**a, (**b).clone()) } else { (&**b, (**a).clone()) };
        let flips;
        (other, flips) = match op {
            Op::Add => (other - rest, false),
            Op::Sub if is_first => (other + rest, false),
            Op::Sub => (rest - other, true),
            Op::Mul if is_positive(&rest) => (other / rest, false),
            Op::Mul if ranges.of(&rest).high < Number::ZERO => (other / rest, true),
            Op::Div if is_first && is_positive(&rest) => (other * rest, false),
            Op::Div if !is_first && is_positive(inner) && is_positive(&other) => {
                (rest / other, true)
            }
            _ => return None,
        };
        (side, is_high) = (inner, is_high != flips);
    }
    let end = if is_high { End::High } else { End::Low };
    Some(Bound { end, formula: other, is_strict: *relation == Relation::Less, origin: fact.origin })
}

/// The greatest of some low ends, or the least of some high ones.
pub fn tightest(end: End, formulas: Vec<Formula>) -> Option<Formula> {
    let tighter = if end == End::Low { Op::Max } else { Op::Min };
    formulas.into_iter().reduce(|all, next| Expr::op(tighter, all, next))
}

/// Whether its value is always an integer.
pub fn is_whole(shape: &Shape, formula: &Formula) -> bool {
    match formula {
        Expr::Number(number) => number.is_whole(),
        Expr::Var(Var::Field(field)) => !matches!(shape[*field].kind, Kind::Real { .. }),
        Expr::Var(var) => matches!(var, Var::Position(_)),
        Expr::Op(Op::Quotient, ..) => true,
        Expr::Op(op, left, right) => {
            *op != Op::Div && is_whole(shape, left) && is_whole(shape, right)
        }
    }
}
