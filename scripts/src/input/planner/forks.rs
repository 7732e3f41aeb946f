//! Turns each clause into what it asks of the steps that draw its values.

use super::algebra::{bound_on, split};
use super::lists;
use super::strides::{add_stride, apart};
use crate::input::model::{
    BlockId, Clause, Constraint, Expr, FieldId, Formula, MOST_ELEMENTS, Model, Op, Origin,
    Predicate, Property, Relation, Seat, Test, Var, Variety, fields_of,
};
use crate::input::plan::{Bound, Elements, Fact, Fork, PlannedClause, Ranges, Step, Way};

pub fn clauses(model: &Model) -> Vec<PlannedClause> {
    let mut planned = Vec::new();
    for &Constraint { scope, ref test, origin } in &model.constraints {
        if let Test::Clause(clause) = test {
            planned.push(PlannedClause { clause: clause.clone(), scope, origin });
        }
    }
    planned
}

/// `steps` are those of one scope, in order.
pub fn add_forks(model: &Model, clauses: &[PlannedClause], ranges: &Ranges, steps: &mut [Step]) {
    for at in 0..steps.len() {
        let later: Vec<_> = steps[at + 1..].iter().map(|step| step.field).collect();
        let step = &mut steps[at];
        for (number, planned) in clauses.iter().enumerate() {
            let PlannedClause { clause, scope, origin } = planned;
            let fork = |slot, turns: &[_], awaits| Fork {
                clause: number,
                ways: ways(model, planned, ranges, step.field, slot, &later),
                turns: turns.into(),
                awaits,
                lookups: Vec::new(),
                origin: *origin,
            };
            let mut forks = Vec::new();
            for (slot, element) in clause.elements.iter().enumerate() {
                if element.field != step.field || clause.looks_back() {
                    continue;
                }
                if element.seat == Seat::Previous {
                    step.demands.carried.push((number, slot));
                    continue;
                }
                step.demands.elements.push((number, slot));
                if element.letter().is_some() {
                    step.demands.has_named_letters = true;
                } else {
                    forks.push(fork(Some(slot), element.turns(), 0));
                }
            }
            let is_named =
                clause.ways.iter().flatten().any(|part| part.fields().contains(&step.field));
            if is_named && *scope == model.scope_of(step.field) {
                let is_open = |field: &FieldId| *field == step.field || later.contains(field);
                if !clause.looks_back() {
                    forks.push(fork(None, &[], clause.is_of_neighbours().into()));
                } else if !positions_in(clause).iter().any(is_open) {
                    let all = Elements::MAX >> (MOST_ELEMENTS - clause.elements.len());
                    forks.push(Fork { lookups: clause.elements.clone(), ..fork(None, &[], all) });
                }
            }
            // A way that asks nothing yet leaves the step free.
            let asks = |way: &Way| way.premises.len() + way.bounds.len() + way.conditions.len() > 0;
            step.demands.forks.extend(forks.into_iter().filter(|fork| fork.ways.iter().all(asks)));
        }
    }
    for at in 0..steps.len() {
        steps[at].demands.apart = apart(model, &steps[at]);
        add_stride(model, steps, at);
    }
}

/// The `s` of `t <= l[s]`.
pub fn positions_in(clause: &Clause) -> Vec<FieldId> {
    let mut fields = Vec::new();
    for element in &clause.elements {
        if let Seat::Earlier { back, .. } = &element.seat {
            fields.extend(fields_of(back));
        }
    }
    fields
}

/// The `l[s]` of `t <= l[s]`, which may be all that bounds `t`.
pub fn looked_up_bounds(step: &Step) -> impl Iterator<Item = &Bound> {
    let forks = step.demands.forks.iter();
    let sure = forks.filter(|fork| !fork.lookups.is_empty() && fork.ways.len() == 1);
    sure.flat_map(|fork| &fork.ways[0].bounds).map(|(_, bound)| bound)
}

/// The clause's ways while `field` is drawn, as the element in `slot` if one is given.
fn ways(
    model: &Model,
    PlannedClause { clause, origin, .. }: &PlannedClause,
    ranges: &Ranges,
    field: FieldId,
    slot: Option<usize>,
    later: &[FieldId],
) -> Vec<Way> {
    let as_drawn = |side: &Formula| match slot {
        Some(slot) => side.with(&Var::Element(field, slot), &field.into()),
        None => side.clone(),
    };
    let mut ways = Vec::new();
    for predicates in &clause.ways {
        let mut facts = Vec::new();
        for Predicate { left, relation, right } in predicates {
            let drawn = Predicate::new(as_drawn(left), *relation, as_drawn(right));
            facts.extend(split(&model.shape, drawn, *origin));
        }
        facts.retain(|fact| !later.iter().any(|&other| fact.mentions(other)));
        ways.extend(branches(facts).iter().map(|facts| way(facts, field, ranges)));
    }
    ways
}

/// `2 <= |x - y|` holds in two ways, each of which is a bound.
fn branches(facts: Vec<Fact>) -> Vec<Vec<Fact>> {
    for (at, fact) in facts.iter().enumerate() {
        if let Expr::Op(Op::Max, a, b) = &fact.predicate.right
            && matches!(fact.predicate.relation, Relation::Less | Relation::AtMost)
        {
            let with = |side: &Formula| {
                let mut branch = facts.clone();
                branch[at].predicate.right = side.clone();
                branch
            };
            return vec![with(a), with(b)];
        }
    }
    vec![facts]
}

fn way(facts: &[Fact], field: FieldId, ranges: &Ranges) -> Way {
    let mut way = Way::default();
    for fact in facts {
        let bit = |var| if let Var::Element(_, slot) = var { 1 << slot } else { 0 };
        let named: Elements = fact.vars().into_iter().fold(0, |all, var| all | bit(var));
        match bound_on(fact, field, ranges) {
            Some(bound) => way.bounds.push((named, bound)),
            None if fact.mentions(field) => way.conditions.push((named, fact.predicate.clone())),
            None => way.premises.push((named, fact.predicate.clone())),
        }
    }
    way
}

/// Under `a[1] < a[n]`, the first must leave room for the last: it stays below the list's high end.
pub fn leave_room_for_later_elements(step: &mut Step, steady: &[Bound]) {
    let field = step.field;
    for fork in step.demands.forks.iter_mut().filter(|fork| !fork.turns.is_empty()) {
        for way in &mut fork.ways {
            for (_, bound) in way.bounds.clone() {
                let (&Expr::Var(Var::Element(other, _)), offset) = bound.formula.without_offset()
                else {
                    continue;
                };
                for end in steady.iter().filter(|end| end.end == bound.end && other == field) {
                    let formula = end.formula.clone() + Expr::Number(offset);
                    way.bounds.push((0, Bound { formula, ..bound.clone() }));
                }
            }
        }
    }
}

/// Whether a step of a list has one span, and the same open ways, at all turns that no clause names.
pub fn leave_span_steady(model: &Model, scope: BlockId, step: &Step) -> bool {
    let is_steady = |formula: &Formula| lists::is_steady(model, scope, formula);
    let is_steady_way = |way: &Way| {
        way.premises.iter().all(|(_, part)| is_steady(&part.left) && is_steady(&part.right))
            && way.bounds.iter().all(|(_, bound)| is_steady(&bound.formula))
    };
    let mut at_every_turn = step.demands.forks.iter().filter(|fork| fork.turns.is_empty());
    model.shape.list_of(scope) == Some(scope)
        && step.is_steady
        && step.order.is_none()
        && step.demands.stride.is_none()
        && step.demands.apart == 0
        && at_every_turn.all(|fork| fork.awaits == 0 && fork.ways.iter().all(is_steady_way))
}

/// Notes the rules on all of a string's letters.
pub fn add_letter_rules(model: &Model, step: &mut Step) {
    for Constraint { test, origin, .. } in &model.constraints {
        match *test {
            Test::Has(field, Property::Balanced) if field == step.field => {
                step.demands.balance = Some(*origin)
            }
            Test::FirstLetters(field, ref count, _) if field == step.field => {
                step.demands.letter_count = Some(count.clone())
            }
            Test::LettersDiffer(field, variety) if field == step.field => {
                let is_stronger = variety == Variety::All || step.demands.variety.is_none();
                if is_stronger {
                    step.demands.variety = Some((variety, *origin));
                }
            }
            _ => {}
        }
    }
}

/// The rule of a fork that shuts out its whole range, whatever the other values are.
pub fn hopeless(step: &Step) -> Option<Origin> {
    let is_shut = |way: &Way| {
        let mut narrowed = step.clone();
        narrowed.bounds.extend(way.bounds.iter().map(|(_, bound)| bound.clone()));
        let (first, last) = narrowed.fixed_span();
        first > last
    };
    let mut always =
        step.demands.forks.iter().filter(|fork| fork.turns.is_empty() && fork.awaits == 0);
    always.find(|fork| fork.ways.iter().all(is_shut)).map(|fork| fork.origin)
}
