//! The quick ways through a list, which most of a large input takes.

use super::row::{NO_RANKS, Row, Stuck, no_room};
use super::value::Chooser;
use crate::generator::Gen;
use crate::input::model::Model;
use crate::input::plan::{Plan, Purpose, ScopePlan, Step};

/// Whether a list is only numbers, each in a column or free within its bounds. Bounds that move may
/// leave no room, so they count only for a lone value, whose turn a second try would not save.
pub fn is_plain(model: &Model, plan: &Plan, scope: &ScopePlan) -> bool {
    let is_free = |step: &Step| {
        is_mere_number(model, plan, step)
            && (step.is_steady || scope.steps.len() == 1)
            && step.conditions.is_empty()
            && step.order.is_none()
    };
    scope.inner.is_empty()
        && scope.keys.is_empty()
        && scope.shares.is_empty()
        && scope.steps.iter().all(|step| step.demands.is_empty())
        && scope.steps.iter().all(|step| step.is_in_column || is_free(step))
}

/// The only step of a list whose turns are each one number, under whatever rules on its value.
pub fn lone_step<'a>(model: &Model, plan: &Plan, scope: &'a ScopePlan) -> Option<&'a Step> {
    let [step] = &scope.steps[..] else { return None };
    let is_lone = scope.inner.is_empty() && scope.keys.is_empty() && !step.is_in_column;
    (is_lone && is_mere_number(model, plan, step)).then_some(step)
}

/// It is no size, and no pick among a few.
fn is_mere_number(model: &Model, plan: &Plan, step: &Step) -> bool {
    !model.shape[step.field].kind.has_text()
        && plan.purposes[step.field.0] == Purpose::Value
        && (step.domain.choices.is_none() || step.domain.are_primes)
}

/// Adds all its turns to the row's values. `columns` has the ranks that are drawn already.
pub fn draw_plain(
    g: &mut Gen,
    chooser: &mut Chooser,
    row: &mut Row,
    scope: &ScopePlan,
    columns: &mut [Vec<i64>],
) -> Result<(), Stuck> {
    let (turns, mut free) = (row.lengths[scope.blocks[0].0], Vec::new());
    for step in &scope.steps {
        let numbers = &mut row.values.numbers[step.field.0];
        numbers.reserve(turns);
        if step.is_in_column {
            let ranks = std::mem::take(&mut columns[step.field.0]);
            numbers.extend(ranks.into_iter().map(|rank| step.domain.stored(rank)));
        } else {
            free.push((step, NO_RANKS));
        }
    }
    g.try_each(turns, |g, turn| {
        row.go_to(scope, turn);
        for (step, span) in &mut free {
            if turn == 0 || !step.is_steady {
                *span = row.bounded(step);
            }
            if span.0 > span.1 {
                return Err(no_room(step));
            }
            let rank = chooser.value(g, row, step.field, *span);
            row.values.numbers[step.field.0].push(step.domain.stored(rank));
        }
        Ok(())
    })
}
