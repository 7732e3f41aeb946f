//! The values that a field's kind and properties allow, numbered in order by their rank.

use crate::input::model::Number;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Domain {
    /// How many of the stored units make one.
    pub parts: i64,
    /// Rank `r` is the stored number `r * step + offset`, unless there are `choices`.
    pub step: i64,
    pub offset: i64,
    /// Stored numbers, sorted. For `words` they are the lengths.
    pub choices: Option<Vec<i64>>,
    /// Then the choices are many, and are drawn as numbers are: the small ones first.
    pub are_primes: bool,
    pub words: Vec<String>,
    pub letters: Vec<char>,
    /// The first and last rank that there is.
    pub ranks: (i128, i128),
}

impl Domain {
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.parts == 1 && self.step == 1 && self.choices.is_none()
    }

    /// The least rank whose value is at least `low`, or if strict above it.
    pub fn first_rank(&self, low: Number, is_strict: bool) -> i128 {
        let low = if self.parts == 1 { low } else { low * self.parts.into() };
        let stored = if is_strict { low.floor() + 1 } else { low.ceil() }.max(i64::MIN.into());
        match &self.choices {
            Some(choices) => choices.partition_point(|&choice| i128::from(choice) < stored) as i128,
            None if self.step == 1 => stored,
            None => -(i128::from(self.offset) - stored).div_euclid(self.step.into()),
        }
    }

    /// The greatest rank whose value is at most `high`, or if strict below it.
    pub fn last_rank(&self, high: Number, is_strict: bool) -> i128 {
        let high = if self.parts == 1 { high } else { high * self.parts.into() };
        let stored = if is_strict { high.ceil() - 1 } else { high.floor() }.min(i64::MAX.into());
        match &self.choices {
            Some(choices) => {
                choices.partition_point(|&choice| i128::from(choice) <= stored) as i128 - 1
            }
            None if self.step == 1 => stored,
            None => (stored - i128::from(self.offset)).div_euclid(self.step.into()),
        }
    }

    /// The first and the last rank whose values are from `low` to `high`.
    pub fn ranks_within(&self, low: Number, high: Number) -> (i128, i128) {
        let is_strict = false;
        (self.first_rank(low, is_strict), self.last_rank(high, is_strict))
    }

    #[inline]
    pub fn stored(&self, rank: i64) -> i64 {
        match &self.choices {
            Some(choices) => choices[rank as usize],
            None => rank.wrapping_mul(self.step).wrapping_add(self.offset),
        }
    }

    /// None if the integer is not among its values.
    #[inline]
    pub fn rank_of(&self, integer: i64) -> Option<i64> {
        if self.is_plain() {
            return Some(integer);
        }
        let (first, last) = self.ranks_within(integer.into(), integer.into());
        (first == last).then_some(first as i64)
    }

    pub fn value(&self, rank: i64) -> Number {
        Number::fraction(self.stored(rank).into(), self.parts.into())
    }
}

/// The last rank that holds on the way from `good`, which does, to `bad`, which does not.
pub fn boundary(mut good: i128, mut bad: i128, mut holds: impl FnMut(i128) -> bool) -> i128 {
    while (good - bad).abs() > 1 {
        let middle = good + (bad - good) / 2;
        *(if holds(middle) { &mut good } else { &mut bad }) = middle;
    }
    good
}
