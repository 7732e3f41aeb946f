//! The rules on counts: one tally for each thing that is counted, and the room that it needs.

use super::algebra::tightest;
use super::facts::{Facts, Impossible};
use super::room::{cross, is_visible, visible_bounds};
use crate::input::model::{
    BlockId, Expr, Formula, Model, Number, Op, Origin, Predicate, Relation, Sought, Test,
};
use crate::input::plan::{Bound, End, Range, Ranges, ScopePlan, Tally};

pub fn tallies(model: &Model, ranges: &Ranges) -> Vec<Tally> {
    let mut tallies: Vec<Tally> = Vec::new();
    for constraint in &model.constraints {
        let (Test::Count(count), scope) = (&constraint.test, constraint.scope) else { continue };
        let is_same =
            |tally: &&mut Tally| tally.scope == scope && tally.count.sought == count.sought;
        if let Some(tally) = tallies.iter_mut().find(is_same) {
            tally.count.bounds.extend(count.bounds.clone());
            continue;
        }
        let slots = slots(model, ranges, scope, &count.sought, End::Low);
        tallies.push(Tally { count: count.clone(), scope, slots, origin: constraint.origin });
    }
    tallies
}

/// The fewest or the most values, letters or queries in a turn of the scope that could be the sought.
fn slots(model: &Model, ranges: &Ranges, scope: BlockId, sought: &Sought, end: End) -> Formula {
    let extreme = |formula: Formula| {
        if is_visible(model, scope, &formula) {
            return formula;
        }
        let Range { low, high } = ranges.of(&formula);
        Expr::Number(if end == End::Low { low.max(Number::ZERO) } else { high })
    };
    let turns_of = |home: BlockId| {
        let lists = model.outwards(home).take_while(|&block| block != scope);
        let counts = lists.map(|block| match model.shape.count(block) {
            Some(count) => extreme(count.clone()),
            // An `until` has one turn at least, and a kind of query may not come at all.
            None if model.shape.list_of(block) == Some(block) => {
                Expr::Number(if end == End::Low { Number::ONE } else { Number::ENDLESS })
            }
            None => Expr::whole((end == End::High).into()),
        });
        counts.fold(Expr::whole(1), |all, count| all * count)
    };
    let length = |field| {
        let mut stated = model.predicates_of(field).into_iter();
        let equal = stated
            .find(|rule| rule.relation == Relation::Equal && is_visible(model, scope, &rule.right));
        equal.map_or_else(|| extreme(field.into()), |rule| rule.right)
    };
    let each: Vec<_> = match sought {
        Sought::Query(arms) => {
            arms.iter().flat_map(|&arm| model.outwards(arm).nth(1)).map(turns_of).collect()
        }
        Sought::Letter(fields, _) => {
            fields.iter().map(|&field| turns_of(model.scope_of(field)) * length(field)).collect()
        }
        _ => sought.fields().iter().map(|&field| turns_of(model.scope_of(field))).collect(),
    };
    each.into_iter().fold(Expr::whole(0), |all, next| all + next)
}

/// The scopes inside `scope` are planned already.
pub fn make_room(
    facts: &mut Facts,
    scopes: &[ScopePlan],
    tallies: &[Tally],
    scope: BlockId,
) -> Result<(), Impossible> {
    let here: Vec<_> = tallies.iter().filter(|tally| tally.scope == scope).collect();
    for Tally { count, origin, .. } in &here {
        let most = slots(facts.model, &facts.ranges, scope, &count.sought, End::High);
        // Things that are counted in the same place each need slots of their own.
        let fields = count.sought.fields();
        let mut needed = Expr::whole(0);
        for rival in here.iter().filter(|other| other.count.sought.fields() == fields) {
            needed = needed + end_of(&rival.count.bounds, End::Low, &facts.ranges);
        }
        facts.derive(scope, Predicate::at_most(needed, most), &[], *origin);
        let [low, high] =
            [End::Low, End::High].map(|end| end_of(&count.bounds, end, &facts.ranges));
        if facts.ranges.of(&low).low > Number::ZERO
            && !make_value_possible(facts, scopes, scope, &count.sought, *origin)
        {
            return Err(Impossible(*origin));
        }
        if low != high {
            facts.derive(scope, Predicate::at_most(low, high.clone()), &[], *origin);
        }
        facts.derive(scope, Predicate::at_most(Expr::whole(0), high), &[], *origin);
    }
    Ok(())
}

fn end_of(bounds: &[(Relation, Formula)], end: End, ranges: &Ranges) -> Formula {
    let limits = bounds.iter().filter_map(|(relation, bound)| match (relation, end) {
        (Relation::Equal, _) | (Relation::AtLeast, End::Low) | (Relation::AtMost, End::High) => {
            Some(bound.clone())
        }
        (Relation::Greater, End::Low) => Some(bound.clone() + Expr::whole(1)),
        (Relation::Less, End::High) => Some(bound.clone() - Expr::whole(1)),
        _ => None,
    });
    match (tightest(end, limits.collect()), end) {
        (Some(limit), End::Low) if ranges.of(&limit).low < Number::ZERO => {
            Expr::op(Op::Max, limit, Expr::whole(0))
        }
        (Some(limit), _) => limit,
        (None, End::Low) => Expr::whole(0),
        (None, End::High) => Expr::Number(Number::ENDLESS),
    }
}

/// Says false if the field can never have the value.
fn make_value_possible(
    facts: &mut Facts,
    scopes: &[ScopePlan],
    scope: BlockId,
    sought: &Sought,
    origin: Origin,
) -> bool {
    let (model, &[field]) = (facts.model, sought.fields()) else { return true };
    let domain = &facts.domains[field.0];
    match sought {
        Sought::Letter(_, letter) => domain.letters.is_empty() || domain.letters.contains(letter),
        Sought::Number(_, number) if domain.rank_of(*number).is_none() => false,
        Sought::Number(_, number) => {
            let usual =
                visible_bounds(model, scope, &scopes[model.scope_of(field).0].step(field).bounds);
            let value = || Formula::whole((*number).into());
            let exactly = |end| Bound { end, formula: value(), is_strict: false, origin };
            let exact = [End::Low, End::High].map(exactly);
            cross(facts, scope, (&usual, Expr::whole(0), &exact), &[], origin);
            cross(facts, scope, (&exact, Expr::whole(0), &usual), &[], origin);
            true
        }
        Sought::Word(..) | Sought::Query(_) => true,
    }
}
