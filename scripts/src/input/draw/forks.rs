//! What a step's forks allow of its value, given the elements that are drawn already.

use super::row::{Row, Span};
use crate::input::model::Predicate;
use crate::input::plan::{Elements, Fork, Step, Stride, Way};

impl Row {
    /// Those that count at this turn.
    #[inline]
    pub fn forks<'a>(&self, step: &'a Step) -> impl Iterator<Item = &'a Fork> {
        let counts = |fork: &&Fork| {
            self.met[fork.clause].has(fork.awaits) && self.current.is_at(&fork.turns)
        };
        step.demands.forks.iter().filter(counts)
    }

    #[inline]
    fn all_hold(&self, fork: &Fork, parts: &[(Elements, Predicate)]) -> bool {
        let met = &self.met[fork.clause];
        parts.iter().all(|(named, part)| !met.has(*named) || self.current.meets(part, &met.values))
    }

    /// The part of a span that one way allows. None if that is nothing.
    pub fn way_span(&self, step: &Step, fork: &Fork, way: &Way, mut span: Span) -> Option<Span> {
        let met = &self.met[fork.clause];
        for (named, bound) in &way.bounds {
            if met.has(*named) {
                span = self.within(step, bound, &met.values, span);
            }
        }
        (span.0 <= span.1 && self.all_hold(fork, &way.premises)).then_some(span)
    }

    /// From the first to the last rank that any of a fork's ways allows.
    pub fn fork_span(&self, step: &Step, fork: &Fork, span: Span) -> Option<Span> {
        let spans = fork.ways.iter().filter_map(|way| self.way_span(step, fork, way, span));
        spans.reduce(|all, next| (all.0.min(next.0), all.1.max(next.1)))
    }

    /// Whether the rank, which is set and lies within the fork's span, fits one of its ways.
    #[inline]
    pub fn fits_fork(&self, step: &Step, fork: &Fork, rank: i64) -> bool {
        fork.ways.iter().any(|way| {
            (fork.ways.len() == 1 || self.way_span(step, fork, way, (rank, rank)).is_some())
                && self.all_hold(fork, &way.conditions)
        })
    }

    /// The later turns of this list that a fork is about: how far off each is, and what it allows.
    pub fn targets(&self, step: &Step, span: Span) -> impl Iterator<Item = Target> {
        step.demands.forks.iter().filter_map(move |fork| {
            let ((list, turn), outer) = fork.turns.split_first()?;
            let turn = self.current.floor(turn);
            let now = self.current.positions[list.0] as i64;
            if turn <= now || turn > self.lengths[list.0] as i64 || !self.current.is_at(outer) {
                return None;
            }
            Some((turn - now, self.fork_span(step, fork, span)?))
        })
    }
}

/// A turn that is so many turns away, and the ranks that it may have.
type Target = (i64, Span);

/// The part of a span from which each target and the list's `end` can be reached. A list that only
/// rises or only falls is also kept from using up its room in the first few turns.
pub fn towards(
    stride: Stride,
    span: Span,
    targets: impl Iterator<Item = Target>,
    end: Target,
) -> Span {
    let (mut first, mut last) = span;
    let mut nearest = end.0;
    for (turns, (low, high)) in targets.chain([end]) {
        if let Some(least) = stride.least {
            last = high.saturating_sub(least.saturating_mul(turns)).clamp(first, last);
        }
        if let Some(most) = stride.most {
            first = low.saturating_sub(most.saturating_mul(turns)).clamp(first, last);
        }
        nearest = nearest.min(turns);
    }
    // A value lands halfway on average, so twice an even share spreads the list evenly.
    let even_share = last.saturating_sub(first) / ((nearest + 1) * stride.hops);
    let spread = even_share.saturating_mul(2).saturating_add(1);
    if stride.least.is_some_and(|least| least >= 0) {
        last = last.min(first.saturating_add(spread));
    } else if stride.most.is_some_and(|most| most <= 0) {
        first = first.max(last.saturating_sub(spread));
    }
    (first, last)
}
