//! What the rules on a list's order and its neighbours allow from one turn to the next.

use crate::input::model::{
    Expr, FieldId, Formula, Model, Number, Predicate, Relation, Structure, Var,
};
use crate::input::plan::{Bound, Domain, Elements, End, Step, Stride, Way};

/// The ways of the forks that compare each turn with the one before, and leave no choice.
fn neighbour_ways(step: &Step) -> impl Iterator<Item = &Way> {
    let forks =
        step.demands.forks.iter().filter(|fork| fork.is_of_neighbours() && fork.ways.len() == 1);
    forks.map(|fork| &fork.ways[0])
}

/// From how many turns after it the step's value differs.
pub fn apart(model: &Model, step: &Step) -> usize {
    let is_distinct = |(structure, fields): (Structure, &[FieldId])| {
        matches!(structure, Structure::Distinct | Structure::Permutation) && fields.len() == 1
    };
    let is_the_field = |side: &Formula| matches!(side, Expr::Var(Var::Field(field) | Var::Element(field, _)) if *field == step.field);
    let differs = |(_, part): &(Elements, Predicate)| {
        part.relation == Relation::Unequal && is_the_field(&part.left) && is_the_field(&part.right)
    };
    if model.structures(step.field).any(is_distinct) {
        usize::MAX
    } else {
        neighbour_ways(step).flat_map(|way| &way.conditions).any(differs).into()
    }
}

/// Finds by how much the step at `at` may rise from one turn to the next. Under `r[i] < l[i+1]` it
/// rises together with a partner: `l` starts from the last `r`, and `r` from `l`.
pub fn add_stride(model: &Model, steps: &mut [Step], at: usize) {
    let step = &steps[at];
    let mut stride = step.demands.stride.unwrap_or(Stride { least: None, most: None, hops: 1 });
    for (structure, _) in model.structures(step.field) {
        match structure {
            Structure::Increasing => stride.least = stride.least.max(Some(1)),
            Structure::Sorted => stride.least = stride.least.max(Some(0)),
            _ => {}
        }
    }
    let mut partner = None;
    for (_, bound) in neighbour_ways(step).flat_map(|way| &way.bounds) {
        let (&Expr::Var(Var::Element(from, _)), _) = bound.formula.without_offset() else {
            continue;
        };
        let Some(rise) = rise(&step.domain, bound) else { continue };
        if from == step.field && bound.end == End::Low {
            stride.least = stride.least.max(Some(rise));
        } else if from == step.field {
            stride.most = Some(stride.most.map_or(rise, |most| most.min(rise)));
        } else if let Some((other, within)) = rise_within_turn(steps, step.field, from)
            && bound.end == End::Low
        {
            (stride.least, stride.hops) = (stride.least.max(Some(rise + within)), 2);
            partner = Some(other);
        }
    }
    let is_one_way = stride.least >= Some(0) || stride.most.is_some_and(|most| most <= 0);
    let is_bounded = stride.least.is_some() || stride.most.is_some();
    // A list that may turn round reaches its end from anywhere, but not an element that is named.
    if is_one_way || is_bounded && (partner.is_some() || !step.demands.elements.is_empty()) {
        if steps[at].demands.apart > 0 {
            stride.least = stride.least.map(|least| if least == 0 { 1 } else { least });
            stride.most = stride.most.map(|most| if most == 0 { -1 } else { most });
        }
        partner.into_iter().chain([at]).for_each(|at| steps[at].demands.stride = Some(stride));
    }
}

/// The place of the step of `to`, and the least by which it exceeds `from` in one turn.
fn rise_within_turn(steps: &[Step], from: FieldId, to: FieldId) -> Option<(usize, i64)> {
    let at = steps.iter().position(|step| step.field == to)?;
    let mut lows = steps[at].bounds_at(End::Low);
    let low = lows.find(|low| *low.formula.without_offset().0 == from.into())?;
    Some((at, rise(&steps[at].domain, low)?))
}

/// The offset of a bound such as `a[i] + 2`, in ranks. Among choices only its sign tells anything.
fn rise(domain: &Domain, bound: &Bound) -> Option<i64> {
    let offset = bound.formula.without_offset().1;
    let offset = match (&domain.choices, bound.end) {
        (None, _) => offset,
        (Some(_), End::Low) if offset >= Number::ZERO => offset.min(Number::ONE),
        (Some(_), End::High) if offset <= Number::ZERO => offset.max(-Number::ONE),
        _ => return None,
    };
    let step = if domain.choices.is_some() { 1 } else { domain.step };
    let evenly = Domain { parts: domain.parts, step, ..Domain::default() };
    let ranks = match bound.end {
        End::Low => evenly.first_rank(offset, bound.is_strict),
        End::High => evenly.last_rank(offset, bound.is_strict),
    };
    i64::try_from(ranks).ok()
}
