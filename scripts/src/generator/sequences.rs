//! Lists of integers that are distinct or in order. Each takes time linear in its length, but for
//! a sort of a list that is small.

use super::choices::{Gen, Int, ends, narrow};
use super::source::{Fill, NumberSet};
use std::ops::RangeBounds;

/// How many values after a taken one are tried, before the least free one is.
pub(super) const NEIGHBOURS: usize = 8;

impl Gen {
    /// `len` integers, none less than the one before.
    #[track_caller]
    pub fn sorted<T: Int + Ord>(&mut self, len: usize, range: impl RangeBounds<T>) -> Vec<T> {
        if len == 0 {
            return self.list(0, |_| unreachable!());
        }
        let [low, high] = ends(&range);
        if self.source.fill().is_some() {
            return self.spread(len, low, high, 0);
        }
        let mut values = self.list(len, |g| narrow(g.near_zero(low, high)));
        values.sort_unstable();
        values
    }

    /// `len` integers, each greater than the one before. Panics if the range has too few.
    #[track_caller]
    pub fn increasing<T: Int + Ord>(&mut self, len: usize, range: impl RangeBounds<T>) -> Vec<T> {
        if len == 0 {
            return self.list(0, |_| unreachable!());
        }
        let [low, high] = ends(&range);
        assert!(high - low + 1 >= len as i128, "{low}..={high} has no {len} different values");
        if self.source.fill().is_some() {
            return self.spread(len, low, high + 1 - len as i128, 1);
        }
        let mut values = self.distinct(len, range);
        values.sort_unstable();
        values
    }

    /// `len` integers, no two alike. Panics if the range has too few.
    #[track_caller]
    pub fn distinct<T: Int + Ord>(&mut self, len: usize, range: impl RangeBounds<T>) -> Vec<T> {
        if len == 0 || self.source.fill().is_some() {
            let mut values = self.increasing(len, range);
            match self.source.fill() {
                Some(Fill::Random) => {
                    (1..len).for_each(|last| values.swap(last, self.index(last + 1)))
                }
                Some(Fill::Falling) => values.reverse(),
                _ => {}
            }
            return values;
        }
        let [low, high] = ends(&range);
        assert!(high - low + 1 >= len as i128, "{low}..={high} has no {len} different values");
        let (mut taken, mut untried) = (NumberSet::default(), low..=high);
        self.list(len, |g| {
            // Step on from a taken value instead of drawing again, so that any record ends.
            let near = (g.near_zero(low, high)..=high).take(NEIGHBOURS);
            let free = near.chain(&mut untried).find(|&value| taken.insert(value as u64));
            narrow(free.expect("the range has enough"))
        })
    }

    /// A largest input's values from `low` to `high` in order, with `gap` more added to each next.
    fn spread<T: Int>(&mut self, len: usize, low: i128, high: i128, gap: i128) -> Vec<T> {
        let (fill, width, mut at) = (self.source.fill(), (high - low + 1) as u128, 0);
        let stride = (width / len as u128).min(u64::MAX.into()) as u64;
        self.list(len, |g| {
            let offset = match fill {
                Some(Fill::Greatest) => high - low,
                Some(Fill::Least) => 0,
                _ if stride == 0 => (at * width as u64 / len as u64).into(),
                _ => (at * stride + g.source.even(stride - 1)).into(),
            };
            at += 1;
            narrow(low + offset + gap * i128::from(at - 1))
        })
    }
}
