//! Draws the columns that have a structure, whole, before a list's first turn.

use super::graphs::{ends, mixes};
use super::row::{Row, Span, Stuck, no_room};
use super::value::Chooser;
use crate::generator::Gen;
use crate::input::model::{FieldId, Structure};
use crate::input::plan::{Column, ScopePlan};

/// The ranks of each of the column's fields.
pub fn draw_column(
    g: &mut Gen,
    chooser: &mut Chooser,
    row: &mut Row,
    scope: &ScopePlan,
    column: &Column,
) -> Result<Vec<(FieldId, Vec<i64>)>, Stuck> {
    match *column {
        Column::Values(field, Structure::Covering) => {
            let integers = covering(g, chooser, row, scope, field)?;
            Ok(vec![(field, ranked(integers, row, scope, field)?)])
        }
        Column::Values(field, Structure::Parents) => {
            let integers = parents(g, chooser, row, scope, field);
            Ok(vec![(field, ranked(integers, row, scope, field)?)])
        }
        Column::Values(field, structure) => {
            Ok(vec![(field, values(g, chooser, row, scope, field, structure)?)])
        }
        Column::Edges(ref edges) => {
            let ([tail, head], turns) = (edges.ends, row.lengths[scope.blocks[0].0]);
            let (tails, heads) =
                ends(g, chooser, row, edges, turns).ok_or(no_room(scope.step(tail)))?;
            Ok(vec![(tail, tails), (head, heads)])
        }
    }
}

/// Ranks that are distinct, increasing or sorted.
fn values(
    g: &mut Gen,
    chooser: &mut Chooser,
    row: &mut Row,
    scope: &ScopePlan,
    field: FieldId,
    structure: Structure,
) -> Result<Vec<i64>, Stuck> {
    let turns = row.lengths[scope.blocks[0].0];
    let (first, last) = row.span(scope.step(field));
    let needed = if structure == Structure::Sorted { turns.min(1) } else { turns };
    if i128::from(last) - i128::from(first) + 1 < needed as i128 {
        return Err(no_room(scope.step(field)));
    }
    if turns == 0 {
        return Ok(g.list(0, |_| 0));
    }
    let (first, last) = chooser.within_reach((first, last), needed);
    Ok(match structure {
        _ if chooser.wishes.covers(field) => {
            conformed(wished(g, chooser, row, scope, field, &|_| (first, last)), structure, last)
        }
        Structure::Sorted => g.sorted(turns, first..=last),
        Structure::Increasing => g.increasing(turns, first..=last),
        _ => g.distinct(turns, first..=last),
    })
}

/// The ranks of integers that were drawn with no regard to other rules, if they keep those too.
fn ranked(
    mut integers: Vec<i64>,
    row: &mut Row,
    scope: &ScopePlan,
    field: FieldId,
) -> Result<Vec<i64>, Stuck> {
    let step = scope.step(field);
    for (turn, integer) in integers.iter_mut().enumerate() {
        row.go_to(scope, turn);
        let ((first, last), rank) = (row.bounded(step), step.domain.rank_of(*integer));
        *integer =
            rank.filter(|rank| (first..=last).contains(rank)).ok_or_else(|| no_room(step))?;
        row.set(step, *integer);
        if !step.conditions.iter().all(|fact| fact.holds(&row.current)) {
            return Err(no_room(step));
        }
    }
    Ok(integers)
}

/// Any integers, of which the last that repeat one give way to those that did not come.
fn covering(
    g: &mut Gen,
    chooser: &mut Chooser,
    row: &mut Row,
    scope: &ScopePlan,
    field: FieldId,
) -> Result<Vec<i64>, Stuck> {
    let turns = row.lengths[scope.blocks[0].0];
    let (first, last) = match chooser.model.extent(field) {
        Some((low, high)) => (row.current.floor(&low), row.current.floor(&high)),
        None => return Err(no_room(scope.step(field))),
    };
    if first > last || last.abs_diff(first) >= turns as u64 {
        return Err(no_room(scope.step(field)));
    }
    let mut values = wished(g, chooser, row, scope, field, &|_| (first, last));
    let mut times = vec![0_u32; turns];
    for value in &values {
        times[(value - first) as usize] += 1;
    }
    let missing: Vec<_> =
        (first..=last).filter(|value| times[(value - first) as usize] == 0).collect();
    let mut missing = missing.into_iter();
    for value in values.iter_mut().rev() {
        let times = &mut times[(*value - first) as usize];
        if *times > 1 {
            *times -= 1;
            *value = missing.next().unwrap_or(*value);
        }
    }
    Ok(values)
}

/// Those of the vertices from 2 on.
fn parents(
    g: &mut Gen,
    chooser: &mut Chooser,
    row: &mut Row,
    scope: &ScopePlan,
    field: FieldId,
) -> Vec<i64> {
    row.go_to(scope, 0);
    let step = scope.step(field);
    let highest = row.bounded(step).1;
    let may_be_any = highest > row.lengths[scope.blocks[0].0] as i64;
    let highest = if step.is_steady { highest.max(1) } else { i64::MAX };
    let in_order = wished(g, chooser, row, scope, field, &|turn| (1, highest.min(turn as i64 + 1)));
    let (mixes, mut renamed) = (mixes(g) && may_be_any, in_order.clone());
    g.group(|g| {
        if mixes {
            let turns = g.permutation(in_order.len());
            for (&parent, &turn) in in_order.iter().zip(&turns) {
                let name = if parent == 1 { 1 } else { turns[parent as usize - 2] + 1 };
                renamed[turn - 1] = name as i64;
            }
        }
    });
    renamed
}

/// A value for each turn, within the span that it is given.
fn wished(
    g: &mut Gen,
    chooser: &mut Chooser,
    row: &mut Row,
    scope: &ScopePlan,
    field: FieldId,
    span_at: &dyn Fn(usize) -> Span,
) -> Vec<i64> {
    let mut turn = 0;
    g.list(row.lengths[scope.blocks[0].0], |g| {
        row.go_to(scope, turn);
        turn += 1;
        chooser.value(g, row, field, span_at(turn - 1))
    })
}

/// The nearest values to those wished for that have the structure, none of them past `last`.
fn conformed(mut ranks: Vec<i64>, structure: Structure, last: i64) -> Vec<i64> {
    let mut by_size: Vec<_> = ranks.iter().copied().zip(0_i64..).collect();
    by_size.sort_unstable();
    let gap = i64::from(structure != Structure::Sorted);
    let mut least = i64::MIN;
    for (nth, &(wished, turn)) in by_size.iter().enumerate() {
        let greater_ones = (by_size.len() - 1 - nth) as i64;
        let rank = wished.max(least).min(last - gap * greater_ones);
        ranks[if structure == Structure::Distinct { turn as usize } else { nth }] = rank;
        least = rank.saturating_add(gap);
    }
    ranks
}
