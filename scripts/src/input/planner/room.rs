//! What the sizes and bounds around a list must allow, for its elements and neighbours to fit.

use super::facts::Facts;
use crate::input::model::{
    BlockId, Expr, Formula, Model, Number, Origin, Predicate, Relation, Var,
};
use crate::input::plan::{Bound, End, PlannedClause, Step};

/// One turn of a list, and the bounds of a field there.
struct Anchor {
    turn: Formula,
    bounds: Vec<Bound>,
    origin: Origin,
}

/// Whether a formula can be worked out in a scope, before what is inside it.
pub fn is_visible(model: &Model, scope: BlockId, formula: &Formula) -> bool {
    formula.vars().into_iter().all(|var| match *var {
        Var::Field(field) => model.holds(model.scope_of(field), scope),
        Var::Position(list) => model.holds(model.scope(list), scope),
        Var::Room(_) | Var::Element(..) => false,
    })
}

pub fn visible_bounds<'a>(
    model: &Model,
    scope: BlockId,
    bounds: impl IntoIterator<Item = &'a Bound>,
) -> Vec<Bound> {
    bounds.into_iter().filter(|bound| is_visible(model, scope, &bound.formula)).cloned().collect()
}

/// Under `a[1] = 0`, `a[n] = k` and `increasing a`, it follows that `n - 1 <= k`.
pub fn for_list(facts: &mut Facts, list: BlockId, outside: BlockId, step: &Step) {
    let model = facts.model;
    let Some(count) = model.shape.count(list) else { return };
    let usual = visible_bounds(model, outside, &step.bounds);
    let mut anchors = Vec::new();
    for fork in &step.demands.forks {
        let ([(_, turn), ..], [way]) = (&fork.turns[..], &fork.ways[..]) else { continue };
        let mut bounds = visible_bounds(model, outside, way.bounds.iter().map(|bound| &bound.1));
        bounds.extend(usual.clone());
        anchors.push(Anchor { turn: turn.clone(), bounds, origin: fork.origin });
    }
    let one = Formula::whole(1);
    let turns_from = |turn: &Formula| count.clone() - turn.clone() + one.clone();
    // In a list of one, `a[1]` is `a[n]`.
    for (first, second) in anchors.iter().flat_map(|a| anchors.iter().map(move |b| (a, b))) {
        let are_same = one.clone() - (second.turn.clone() - first.turn.clone()).abs();
        let guards = [are_same, turns_from(&first.turn)];
        let ends = (&first.bounds[..], Expr::whole(0), &second.bounds[..]);
        cross(facts, outside, ends, &guards, second.origin);
    }
    let of_neighbours =
        step.demands.forks.iter().find(|fork| fork.is_of_neighbours()).map(|fork| fork.origin);
    if let Some(origin) = of_neighbours.or(anchors.first().map(|anchor| anchor.origin)) {
        for turn in [&one, count] {
            anchors.push(Anchor { turn: turn.clone(), bounds: usual.clone(), origin });
        }
    }
    let stride = if step.domain.is_plain() { step.demands.stride } else { None };
    for (early, late) in anchors.iter().flat_map(|a| anchors.iter().map(move |b| (a, b))) {
        let turns = late.turn.clone() - early.turn.clone();
        let (least, most) = match stride {
            _ if early.turn == late.turn => (Some(0), Some(0)),
            Some(stride) if early.turn == one || late.turn == *count => (stride.least, stride.most),
            _ => continue,
        };
        // Nothing is asked of a turn that the list does not have.
        let guard = |turn: &Formula| if turn == count { count.clone() } else { turns_from(turn) };
        let guards = [guard(&early.turn), guard(&late.turn)];
        let rise = |by: i64| turns.clone() * Expr::whole(by.into());
        if let Some(least) = least {
            cross(facts, outside, (&early.bounds, rise(least), &late.bounds), &guards, late.origin);
        }
        if let Some(most) = most {
            cross(facts, outside, (&late.bounds, rise(-most), &early.bounds), &guards, late.origin);
        }
    }
    if let (1, Some(origin), true) = (step.demands.apart, of_neighbours, step.domain.is_plain()) {
        cross(facts, outside, (&usual, one.clone(), &usual), &[count.clone() - one], origin);
    }
}

/// Each low end among the first bounds, plus the gap, is within each high end among the second.
pub fn cross(
    facts: &mut Facts,
    scope: BlockId,
    (lower, gap, upper): (&[Bound], Formula, &[Bound]),
    unless_zero: &[Formula],
    origin: Origin,
) {
    let mut guards = unless_zero.to_vec();
    guards.retain(|guard| facts.ranges.of(guard).low < Number::ONE);
    guards.dedup();
    for low in lower.iter().filter(|bound| bound.end == End::Low) {
        for high in upper.iter().filter(|bound| bound.end == End::High) {
            let relation =
                if low.is_strict || high.is_strict { Relation::Less } else { Relation::AtMost };
            let predicate =
                Predicate::new(low.formula.clone() + gap.clone(), relation, high.formula.clone());
            facts.derive(scope, predicate, &guards, origin);
        }
    }
}

/// Under `a[1] != a[n]`, the two are different turns, so `n` is not 1.
pub fn for_clause(facts: &mut Facts, PlannedClause { clause, scope, origin }: &PlannedClause) {
    let ([way], [first, second]) = (&clause.ways[..], &clause.elements[..]) else { return };
    let [Predicate { left, relation, right }] = &way[..] else { return };
    let (Expr::Var(Var::Element(..)), Expr::Var(Var::Element(..))) = (left, right) else { return };
    let positions = [first, second].map(|element| {
        element.turns().iter().map(|turn| &turn.1).chain(element.letter()).collect::<Vec<_>>()
    });
    let pairs = positions[0].iter().zip(&positions[1]);
    let distances = pairs.map(|(&a, &b)| (b.clone() - a.clone()).abs());
    if let Some(distance) = distances.reduce(|sum, next| sum + next)
        && first.field == second.field
        && !relation.holds(Number::ZERO, Number::ZERO)
        && is_visible(facts.model, *scope, &distance)
    {
        let are_apart = Predicate::new(distance, Relation::Unequal, Expr::whole(0));
        facts.derive(*scope, are_apart, &[], *origin);
    }
}
