//! What a step's forks allow of its value, given the elements that are drawn already.

use super::row::{NO_RANKS, OpenWay, Row, Span};
use crate::input::model::Predicate;
use crate::input::plan::{Elements, Fork, Step, Stride, Way};

impl Row {
    /// Notes which ways are open within a span, and gives the part of it that they cover.
    #[inline]
    pub fn open_ways(&mut self, step: &Step, mut span: Span) -> Span {
        self.open[step.field.0].clear();
        for (number, fork) in step.demands.forks.iter().enumerate() {
            if !fork.lookups.is_empty() {
                self.look_up(fork);
            }
            if !self.met[fork.clause].has(fork.awaits) || !self.current.is_at(&fork.turns) {
                continue;
            }
            // With no choice and no conditions, the span says all that the fork asks.
            if let [only] = &fork.ways[..]
                && only.conditions.is_empty()
            {
                span = self.way_span(step, fork, only, span).unwrap_or(NO_RANKS);
                continue;
            }
            let mut covered = NO_RANKS;
            for way in 0..fork.ways.len() {
                if let Some(span) = self.way_span(step, fork, &fork.ways[way], span) {
                    self.open[step.field.0].push(OpenWay { fork: number, way, span });
                    covered = hull(covered, span);
                }
            }
            span = covered;
        }
        span
    }

    fn look_up(&mut self, fork: &Fork) {
        let met = &mut self.met[fork.clause];
        met.known = 0;
        for (slot, element) in fork.lookups.iter().enumerate() {
            let column = &self.values.numbers[element.field.0];
            if let Some(place) = self.current.place_of(&element.seat, column.len()) {
                met.set(slot, column[place]);
            }
        }
    }

    /// Whether the rank, which is set, fits one of the open ways of each fork.
    #[inline]
    pub fn fits_forks(&self, step: &Step, rank: i64) -> bool {
        let (mut present_fork, mut is_met) = (None, true);
        for &OpenWay { fork: number, way, span: (first, last) } in &self.open[step.field.0] {
            if present_fork != Some(number) {
                if !is_met {
                    return false;
                }
                (present_fork, is_met) = (Some(number), false);
            }
            if !is_met && first <= rank && rank <= last {
                let fork = &step.demands.forks[number];
                is_met = self.all_hold(fork, &fork.ways[way].conditions);
            }
        }
        is_met
    }

    #[inline]
    fn all_hold(&self, fork: &Fork, parts: &[(Elements, Predicate)]) -> bool {
        let met = &self.met[fork.clause];
        for (named, part) in parts {
            if met.has(*named) && !self.current.meets(part, &met.values) {
                return false;
            }
        }
        true
    }

    /// The part of a span that one way allows. None if that is nothing.
    #[inline]
    fn way_span(&self, step: &Step, fork: &Fork, way: &Way, mut span: Span) -> Option<Span> {
        let met = &self.met[fork.clause];
        for (named, bound) in &way.bounds {
            if met.has(*named) {
                span = self.within(step, bound, &met.values, span);
            }
        }
        (span.0 <= span.1 && self.all_hold(fork, &way.premises)).then_some(span)
    }

    /// Adds the later turns of this list that a fork is about, each with what it allows of a span.
    pub fn add_targets(&self, step: &Step, span: Span, targets: &mut Vec<Target>) {
        for fork in &step.demands.forks {
            let Some(((list, turn), outer)) = fork.turns.split_first() else { continue };
            let (turn, now) = (self.current.floor(turn), self.current.positions[list.0] as i64);
            if now < turn && turn <= self.lengths[list.0] as i64 && self.current.is_at(outer) {
                let spans = fork.ways.iter().filter_map(|way| self.way_span(step, fork, way, span));
                targets.extend(spans.reduce(hull).map(|allowed| (turn - now, allowed)));
            }
        }
    }
}

/// From the first rank of either to the last.
#[inline]
fn hull(all: Span, next: Span) -> Span {
    if all == NO_RANKS { next } else { (all.0.min(next.0), all.1.max(next.1)) }
}

/// A turn that is so many turns away, and the ranks that it may have.
pub type Target = (i64, Span);

/// The part of a span from which each target can be reached, the list's end among them. A list
/// that only rises or only falls is also kept from using up its room in the first few turns.
pub fn towards(stride: Stride, span: Span, targets: &[Target]) -> Span {
    let (mut first, mut last) = span;
    let mut nearest = i64::MAX;
    for &(turns, (low, high)) in targets {
        if let Some(least) = stride.least {
            last = high.saturating_sub(least.saturating_mul(turns)).clamp(first, last);
        }
        if let Some(most) = stride.most {
            first = low.saturating_sub(most.saturating_mul(turns)).clamp(first, last);
        }
        nearest = nearest.min(turns);
    }
    // A value lands halfway on average, so twice an even share spreads the list evenly.
    let spread = || {
        let even_share = last.saturating_sub(first) / ((nearest + 1) * stride.hops);
        even_share.saturating_mul(2).saturating_add(1)
    };
    if stride.least.is_some_and(|least| least >= 0) {
        last = last.min(first.saturating_add(spread()));
    } else if stride.most.is_some_and(|most| most <= 0) {
        first = first.max(last.saturating_sub(spread()));
    }
    (first, last)
}
