//! Which ranks a step's value may have at this turn, given the turns before it and after it.

use super::drawer::{Drawer, Lull};
use super::forks::towards;
use super::row::{Span, Stuck, no_room};
use crate::generator::Gen;
use crate::generator::source::Fill;
use crate::input::model::{BlockId, Structure};
use crate::input::plan::{Demands, Purpose, Step};

impl Drawer<'_> {
    /// The ranks within a step's bounds that keep its list in order, with room for the rest.
    #[inline(always)]
    pub fn span(&mut self, step: &Step, id: BlockId) -> Result<Span, Stuck> {
        self.row.shunned[step.field.0].clear();
        if self.is_in_lull(step, id) {
            return Ok(self.lulls[step.field.0].span);
        }
        let usual = self.row.bounded(step);
        let has_forks = !step.demands.forks.is_empty();
        let (mut first, last) = if has_forks { self.row.open_ways(step, usual) } else { usual };
        if let (Some(order), Some(previous)) = (step.order, self.previous[step.field.0]) {
            let gap = i64::from(order == Structure::Increasing);
            first = first.max(previous.saturating_add(gap));
        }
        if first > last {
            return Err(no_room(step));
        }
        if step.demands.leave_span_steady {
            let until = self.next_named_turn(step, id);
            self.lulls[step.field.0] = Lull { span: (first, last), until };
        }
        if step.demands.apart == 0 && step.demands.stride.is_none() {
            return Ok((first, last));
        }
        Ok(self.leaving_room(step, id, usual, (first, last)))
    }

    /// The part of a span that leaves room for the later turns, each of which has the `usual` one.
    fn leaving_room(&mut self, step: &Step, id: BlockId, usual: Span, (first, last): Span) -> Span {
        let Demands { apart, stride, .. } = step.demands;
        self.targets.clear();
        self.row.add_targets(step, usual, &mut self.targets);
        // A later turn with few values to choose from has one of them kept for it.
        for &(turns, (low, high)) in &self.targets {
            let within = turns.unsigned_abs();
            if within <= apart as u64 && high.abs_diff(low) < within && first < last {
                self.row.shunned[step.field.0].push(low);
            }
        }
        let (Some(stride), Some(list)) = (stride, self.model.shape.list_of(id)) else {
            return (first, last);
        };
        let place = self.row.place(Some(list));
        self.targets.push(((place.len - 1 - place.at) as i64, usual));
        towards(stride, (first, last), &self.targets)
    }

    #[inline]
    pub fn is_in_lull(&self, step: &Step, id: BlockId) -> bool {
        self.row.current.positions[id.0] < self.lulls[step.field.0].until
    }

    /// The first turn of the list, from the present one on, at which a clause may name the step.
    fn next_named_turn(&self, step: &Step, list: BlockId) -> usize {
        let (now, mut next) = (self.row.current.positions[list.0] as i64, i64::MAX);
        for &(clause, slot) in &step.demands.elements {
            let turns = self.plan.clauses[clause].clause.elements[slot].turns();
            let named = turns.first().map_or(now, |(_, turn)| self.row.current.floor(turn));
            if named >= now {
                next = next.min(named);
            }
        }
        next as usize
    }

    /// Under `x = -1 or 1 <= x <= n`, an even draw would hardly ever give -1, so a way is picked first.
    #[inline(always)]
    pub fn one_way(&self, g: &mut Gen, step: &Step, span: Span) -> Span {
        let open = &self.row.open[step.field.0];
        if open.len() < 2 {
            return span;
        }
        let is_small = self.chooser.recipe.is_none();
        let is_random = g.source.fill() == Some(Fill::Random)
            && self.plan.purposes[step.field.0] == Purpose::Value
            && !self.chooser.wishes.covers(step.field);
        if !is_small && !is_random {
            return span;
        }
        for ways in open.chunk_by(|one, next| one.fork == next.fork) {
            if ways.iter().any(|way| way.span != ways[0].span) {
                let (low, high) = ways[g.index(ways.len())].span;
                let part = (low.max(span.0), high.min(span.1));
                return if part.0 <= part.1 { part } else { span };
            }
        }
        span
    }
}
