//! Exact fractions, so that `k < n/2` and `0.001 <= x` mean what they do in a statement.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Sub};

/// Past this a number is endless: it stays so under arithmetic, which therefore never overflows.
const FAR: i128 = 10_i128.pow(37);

/// In lowest terms, with `bottom` above zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    top: i128,
    bottom: i128,
}

impl Number {
    pub const ZERO: Number = Number { top: 0, bottom: 1 };
    pub const ONE: Number = Number { top: 1, bottom: 1 };
    pub const ENDLESS: Number = Number { top: FAR, bottom: 1 };

    #[inline]
    pub fn whole(value: i128) -> Number {
        Number { top: value.clamp(-FAR, FAR), bottom: 1 }
    }

    /// A division by zero is endless, unless `top` is zero too.
    pub fn fraction(top: i128, bottom: i128) -> Number {
        if bottom == 0 {
            return Number::whole(top.signum() * FAR);
        }
        let (mut common, mut rest) = (bottom.unsigned_abs(), top.unsigned_abs());
        while rest != 0 {
            (common, rest) = (rest, common % rest);
        }
        let common = common.min(i128::MAX as u128) as i128 * bottom.signum();
        Number { top: (top / common).clamp(-FAR, FAR), bottom: bottom / common }
    }

    #[inline]
    pub fn is_whole(self) -> bool {
        self.bottom <= 1
    }

    /// None unless it is whole and fits 64 bits.
    #[inline]
    pub fn integer(self) -> Option<i64> {
        if self.is_whole() { i64::try_from(self.top).ok() } else { None }
    }

    pub fn is_endless(self) -> bool {
        self.top.abs() == FAR
    }

    #[inline]
    pub fn floor(self) -> i128 {
        if self.is_whole() { self.top } else { self.top.div_euclid(self.bottom) }
    }

    pub fn ceil(self) -> i128 {
        -(-self).floor()
    }

    pub fn pow(self, exponent: Number) -> Number {
        if !exponent.is_whole() {
            return Number::near(self.float().powf(exponent.float()));
        }
        // Past 200 a power is endless, or depends only on whether the exponent is even.
        let steps = exponent.top.abs().min(200 + exponent.top.abs() % 2);
        let power = (0..steps).fold(Number::ONE, |power, _| power * self);
        if exponent.top < 0 { Number::ONE / power } else { power }
    }

    #[cold]
    fn added_at_length(self, other: Number) -> Number {
        if self.is_endless() || other.is_endless() {
            return if self.is_endless() { self } else { other };
        }
        let exact = || {
            let ours = self.top.checked_mul(other.bottom)?;
            let top = ours.checked_add(other.top.checked_mul(self.bottom)?)?;
            Some(Number::fraction(top, self.bottom.checked_mul(other.bottom)?))
        };
        exact().unwrap_or_else(|| Number::near(self.float() + other.float()))
    }

    fn float(self) -> f64 {
        self.top as f64 / self.bottom as f64
    }

    fn near(value: f64) -> Number {
        if value.abs() < 1e18 {
            Number::fraction((value * 1e9).round() as i128, 1_000_000_000)
        } else {
            Number::whole(value as i128)
        }
    }
}

impl Default for Number {
    fn default() -> Number {
        Number::ZERO
    }
}

impl From<i64> for Number {
    #[inline]
    fn from(value: i64) -> Number {
        Number { top: value.into(), bottom: 1 }
    }
}

impl Neg for Number {
    type Output = Number;

    #[inline]
    fn neg(self) -> Number {
        Number { top: -self.top, ..self }
    }
}

impl Add for Number {
    type Output = Number;

    #[inline]
    fn add(self, other: Number) -> Number {
        match (self.integer(), other.integer()) {
            (Some(_), Some(_)) => Number { top: self.top + other.top, bottom: 1 },
            _ => self.added_at_length(other),
        }
    }
}

impl Sub for Number {
    type Output = Number;

    #[inline]
    fn sub(self, other: Number) -> Number {
        self + -other
    }
}

impl Mul for Number {
    type Output = Number;

    fn mul(self, other: Number) -> Number {
        if self.is_endless() || other.is_endless() {
            return Number::whole(self.top.signum() * other.top.signum() * FAR);
        }
        match (self.top.checked_mul(other.top), self.bottom.checked_mul(other.bottom)) {
            (Some(top), Some(1)) => Number::whole(top),
            (Some(top), Some(bottom)) => Number::fraction(top, bottom),
            _ => Number::near(self.float() * other.float()),
        }
    }
}

impl Div for Number {
    type Output = Number;

    fn div(self, other: Number) -> Number {
        if other.is_endless() && !self.is_endless() {
            Number::ZERO
        } else {
            self.mul(Number::fraction(other.bottom, other.top))
        }
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Number) -> Ordering {
        if self.bottom == other.bottom {
            return self.top.cmp(&other.top);
        }
        match (self.top.checked_mul(other.bottom), other.top.checked_mul(self.bottom)) {
            (Some(ours), Some(theirs)) => ours.cmp(&theirs),
            _ => self.float().total_cmp(&other.float()),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Number) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_whole() { write!(f, "{}", self.top) } else { write!(f, "{}", self.float()) }
    }
}
