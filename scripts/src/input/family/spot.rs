//! Where the value stands that a family is asked for, and what it may be.

use crate::generator::source::SCRAMBLER;
use fastrand::Rng;

/// Item `at`, from 0, of `len`.
#[derive(Clone, Copy)]
pub struct Place {
    pub at: usize,
    pub len: usize,
}

impl Place {
    pub const ALONE: Place = Place { at: 0, len: 1 };
}

/// The square root of a length, rounded down. It is asked for at every value, and `isqrt` is slower.
pub fn root(len: usize) -> usize {
    (len as f64).sqrt() as usize
}

/// A string is a list of letters, each known by its place in the alphabet.
pub struct Spot<'a> {
    pub rng: &'a mut Rng,
    /// The same for a whole input, so that values far apart can agree.
    pub salt: u64,
    /// In the innermost list.
    pub at: usize,
    pub len: usize,
    /// Of that list, among the rows of a grid.
    pub row: Place,
    /// Which of the family's fields it is: 0 for `x` or `l`, 1 for `y` or `r`.
    pub part: usize,
    pub first: i64,
    pub last: i64,
    /// For shapes of only two values: the usual one, and the mark.
    pub symbols: [i64; 2],
}

impl Spot<'_> {
    pub fn any(&mut self) -> i64 {
        self.rng.i64(self.first..=self.last)
    }

    /// Random choices that are the same wherever the key is.
    pub fn dice(&self, key: usize) -> Rng {
        Rng::with_seed(self.salt ^ (key as u64).wrapping_mul(SCRAMBLER))
    }

    /// Any value, and the same one wherever the key is.
    pub fn keyed(&self, key: usize) -> i64 {
        self.dice(key).i64(self.first..=self.last)
    }

    pub fn symbol(&self, is_marked: bool) -> i64 {
        self.symbols[usize::from(is_marked)]
    }

    pub fn width(&self) -> u64 {
        self.last.abs_diff(self.first)
    }

    pub fn above_first(&self, distance: u64) -> i64 {
        self.first.saturating_add_unsigned(distance).min(self.last)
    }

    pub fn below_last(&self, distance: u64) -> i64 {
        self.last.saturating_sub_unsigned(distance).max(self.first)
    }

    /// 0 gives the first value, and 1 the last.
    pub fn part_way(&self, fraction: f64) -> i64 {
        self.above_first((self.width() as f64 * fraction) as u64)
    }

    /// Item `at` of a list that rises evenly through the whole range.
    pub fn risen(&self, at: usize) -> i64 {
        self.part_way(at as f64 / (self.len.max(2) - 1) as f64)
    }
}
