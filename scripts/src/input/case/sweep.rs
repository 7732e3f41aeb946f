//! The quick way to check comparisons, sums and counts: many turns at a time, by columns.

use super::values::Values;
use crate::input::model::{
    BlockId, Constraint, Expr, FieldId, Formula, Kind, Model, Predicate, ROOT, Sought, Test, Var,
};
use std::ops::Range;

/// So many turns are worked out at once, which stay in the processor's cache.
const STRETCH: usize = 1024;

/// False says nothing: the constraint is then checked value by value, which also finds the place.
pub fn is_surely_kept(model: &Model, values: &Values, constraint: &Constraint) -> bool {
    let (ways, first) = match &constraint.test {
        Test::Compare(predicate) => (vec![std::slice::from_ref(predicate)], 0),
        Test::Clause(clause) if clause.elements.is_empty() || clause.is_of_neighbours() => {
            (clause.ways.iter().map(Vec::as_slice).collect(), clause.is_of_neighbours().into())
        }
        Test::Sum { terms, relation, bound } if constraint.scope == ROOT => {
            let total: Option<i128> =
                terms.iter().map(|(scope, term)| sum(model, values, *scope, term)).sum();
            let sides = total.zip(sum(model, values, ROOT, bound));
            return sides.is_some_and(|(total, bound)| relation.holds(total, bound));
        }
        Test::Count(count) if constraint.scope == ROOT => {
            let found = occurrences(values, &count.sought);
            return count.bounds.iter().all(|(relation, bound)| {
                let sides = found.zip(sum(model, values, ROOT, bound));
                sides.is_some_and(|(found, bound)| relation.holds(found as i128, bound))
            });
        }
        _ => return false,
    };
    stretches(model, values, constraint.scope, first)
        .all(|stretch| stretch.meets_one(&ways) == Some(true))
}

/// In the whole input. None for words and letters.
fn occurrences(values: &Values, sought: &Sought) -> Option<usize> {
    match sought {
        Sought::Number(fields, number) => {
            let all = fields.iter().flat_map(|field| &values.numbers[field.0]);
            Some(all.filter(|&found| found == number).count())
        }
        Sought::Query(arms) => Some(arms.iter().flat_map(|arm| &values.turns[arm.0]).sum()),
        Sought::Word(..) | Sought::Letter(..) => None,
    }
}

/// Of a formula, over all turns of a scope. None unless 64-bit integers are enough for each.
fn sum(model: &Model, values: &Values, scope: BlockId, term: &Formula) -> Option<i128> {
    let mut total = 0;
    for stretch in stretches(model, values, scope, 0) {
        total += stretch.column(term)?.into_iter().map(i128::from).sum::<i128>();
    }
    Some(total)
}

/// All turns of a scope from the `first`.
fn stretches<'a>(
    model: &'a Model,
    values: &'a Values,
    scope: BlockId,
    first: usize,
) -> impl Iterator<Item = Stretch<'a>> {
    // The whole input is no list, and has no runs.
    let turns = if scope == ROOT { 1 } else { values.turns[scope.0].iter().sum() };
    let starts = (first..turns).step_by(STRETCH);
    starts.map(move |start| Stretch {
        model,
        values,
        scope,
        turns: start..turns.min(start + STRETCH),
    })
}

/// Some turns of a scope, counted through the whole input.
struct Stretch<'a> {
    model: &'a Model,
    values: &'a Values,
    scope: BlockId,
    turns: Range<usize>,
}

impl Stretch<'_> {
    fn meets_one(&self, ways: &[&[Predicate]]) -> Option<bool> {
        let mut is_met = vec![false; self.turns.len()];
        for &way in ways {
            let mut holds = vec![true; self.turns.len()];
            for Predicate { left, relation, right } in way {
                let (left, right) = (self.column(left)?, self.column(right)?);
                let (left, right) = (&left[..holds.len()], &right[..holds.len()]);
                let by_order = [relation.holds(0, 1), relation.holds(0, 0), relation.holds(1, 0)];
                for at in 0..holds.len() {
                    holds[at] &= by_order[(left[at].cmp(&right[at]) as i8 + 1) as usize];
                }
            }
            (0..holds.len()).for_each(|at| is_met[at] |= holds[at]);
        }
        Some(!is_met.contains(&false))
    }

    /// The formula's value at each turn. None unless 64-bit integers are enough.
    fn column(&self, formula: &Formula) -> Option<Vec<i64>> {
        let Range { start, end } = self.turns;
        match *formula {
            Expr::Number(number) => Some(vec![number.integer()?; end - start]),
            Expr::Var(Var::Field(field)) => self.numbers(field, start..end),
            Expr::Var(Var::Element(field, _)) => self.numbers(field, start - 1..end - 1),
            Expr::Var(Var::Position(list)) => {
                let is_only_run = list == self.scope && self.values.turns[list.0].len() == 1;
                is_only_run.then(|| (start as i64 + 1..end as i64 + 1).collect())
            }
            Expr::Var(Var::Room(_)) => None,
            Expr::Op(op, ref left, ref right) => {
                let (mut left, right) = (self.column(left)?, self.column(right)?);
                for at in 0..left.len() {
                    left[at] = op.apply_to_integers(left[at], right[at])?;
                }
                Some(left)
            }
        }
    }

    /// A field of an outer scope must be the same at every turn.
    fn numbers(&self, field: FieldId, turns: Range<usize>) -> Option<Vec<i64>> {
        match &self.values.numbers[field.0][..] {
            _ if matches!(self.model.shape[field].kind, Kind::Real { .. }) => None,
            all if self.model.scope_of(field) == self.scope => Some(all.get(turns)?.to_vec()),
            &[only] => Some(vec![only; turns.len()]),
            _ => None,
        }
    }
}
