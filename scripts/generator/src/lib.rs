//! Random inputs for `just stress`, which shrink with no help from their author.
//!
//! ```no_run
//! generator::run(|g| {
//!     let n = g.len(1..=100);
//!     println!("{n}");
//!     println!("{}", generator::spaced(g.list(n, |g| g.int(-1000..=1000))));
//! });
//! ```
//!
//! Every draw is recorded. To shrink an input, the judge simplifies the record and plays it back
//! through the same code, so whatever that code guarantees still holds. Take all randomness from
//! `g`, and repeat with [`Gen::list`] where you can: its items can be deleted one by one.

mod serve;
mod shapes;
mod tape;

pub use serve::run;

use fastrand::Rng;
use std::fmt::Display;
use std::ops::{Bound, RangeBounds};
use tape::Tape;

/// The source of a generator's choices.
pub struct Gen {
    tape: Tape,
    /// Absent while a record is played back.
    rng: Option<Rng>,
    /// Grows from 0 as a search goes on.
    size: u64,
    recent: Vec<u64>,
}

/// The integer types up to 64 bits.
pub trait Int: Copy + TryInto<i128> + TryFrom<i128> {
    #[doc(hidden)]
    const BOUNDS: [i128; 2];
}

macro_rules! ints {
    ($($int:ty)*) => {$(
        impl Int for $int {
            const BOUNDS: [i128; 2] = [<$int>::MIN as i128, <$int>::MAX as i128];
        }
    )*};
}
ints!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

impl Gen {
    /// An integer, often at an edge of the range or equal to a recent one. Shrinks towards zero.
    ///
    /// Panics if the range is empty.
    #[track_caller]
    pub fn int<T: Int>(&mut self, range: impl RangeBounds<T>) -> T {
        let [low, high] = ends(&range);
        let reach = 2_u64.saturating_pow(1 + (self.size / 4).min(64) as u32);
        let value = if low >= 0 {
            low + i128::from(self.edgy((high - low) as u64, reach))
        } else if high <= 0 {
            high - i128::from(self.edgy((high - low) as u64, reach))
        } else {
            // Size apart from sign, so that halving the one leaves the other alone.
            let size = i128::from(self.edgy(high.max(-low) as u64, reach));
            let negative = self.bool();
            if size > high || (negative && -size >= low) { -size } else { size }
        };
        T::try_from(value).ok().expect("the value lies in the range")
    }

    /// A count of things. It starts small and grows slowly, so a wide range is safe.
    #[track_caller]
    pub fn len(&mut self, range: impl RangeBounds<usize>) -> usize {
        let [low, high] = ends(&range);
        let reach = (self.size / 32).saturating_pow(3).saturating_add(2 + self.size / 8);
        low as usize + self.edgy((high - low) as u64, reach) as usize
    }

    /// Shrinks towards `false`.
    pub fn bool(&mut self) -> bool {
        self.index(2) == 1
    }

    /// One of `items`, evenly. Shrinks towards the first.
    #[track_caller]
    pub fn choose<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.index(items.len())].clone()
    }

    /// A position in `0..len`, evenly. It follows its item when others are deleted.
    #[track_caller]
    pub fn index(&mut self, len: usize) -> usize {
        assert!(len > 0, "there is nothing to choose from");
        let max = len as u64 - 1;
        self.tape.pick(max, self.rng.as_mut().map(|rng| rng.u64(..=max))) as usize
    }

    /// `len` items, each made by `item`, which may print them too.
    pub fn list<T>(&mut self, len: usize, mut item: impl FnMut(&mut Gen) -> T) -> Vec<T> {
        self.group(|g| (0..len).map(|_| g.group(&mut item)).collect())
    }

    /// Gives up on this input unless `condition` holds.
    pub fn assume(&mut self, condition: bool) {
        if !condition {
            tape::reject();
        }
    }

    fn group<T>(&mut self, draw: impl FnOnce(&mut Gen) -> T) -> T {
        self.tape.open();
        let drawn = draw(self);
        self.tape.close();
        drawn
    }

    /// From 0 to `max`, and no further than `reach` when drawn afresh.
    fn edgy(&mut self, max: u64, reach: u64) -> u64 {
        let top = max.min(reach);
        let fresh = self.rng.as_mut().map(|rng| match rng.u8(..16) {
            0 | 1 => rng.u64(..=1).min(top),
            2 | 3 => top - rng.u64(..=2).saturating_sub(1).min(top),
            4 | 5 => rng.choice(&self.recent).map_or(0, |&recent| recent.min(top)),
            6..=8 => {
                let scale = rng.u32(..=top.max(1).ilog2());
                rng.u64(..=top >> scale)
            }
            _ => rng.u64(..=top),
        });
        if self.recent.len() == 4 {
            self.recent.remove(0);
        }
        self.recent.extend(fresh);
        self.tape.pick(max, fresh)
    }
}

#[track_caller]
fn ends<T: Int>(range: &impl RangeBounds<T>) -> [i128; 2] {
    let end = |bound: Bound<&T>, step: i128, unbounded: i128| match bound
        .map(|&end| end.try_into().ok())
    {
        Bound::Included(Some(end)) => end,
        Bound::Excluded(Some(end)) => end + step,
        _ => unbounded,
    };
    let [low, high] =
        [end(range.start_bound(), 1, T::BOUNDS[0]), end(range.end_bound(), -1, T::BOUNDS[1])];
    assert!(low <= high, "the range {low}..={high} is empty");
    [low, high]
}

/// The items with a space between them.
pub fn spaced(items: impl IntoIterator<Item: Display>) -> String {
    joined(items, " ")
}

/// The items, one a line.
pub fn lines(items: impl IntoIterator<Item: Display>) -> String {
    joined(items, "\n")
}

fn joined(items: impl IntoIterator<Item: Display>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}
