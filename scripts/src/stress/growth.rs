//! How the time of a TLE grows with the size of its input.

use crate::input::recipes::Sizes;
use std::time::Duration;

/// Below this, starting up and the clock's grain hide the method.
const MEASURABLE: Duration = Duration::from_millis(15);

/// How far two measures of the power may differ, and still be one law.
const AGREEMENT: f64 = 0.8;

#[derive(Debug, PartialEq)]
pub struct Growth {
    /// Of the size, such as `n`.
    pub label: String,
    /// A whole or half number.
    pub power: f64,
    /// The size at which the time limit is reached, to two digits.
    pub limit_at: u64,
}

/// One family's times at growing sizes.
#[derive(Default)]
pub struct Curve {
    times: Vec<(Sizes, Duration)>,
}

type Point<'a> = (&'a Sizes, Duration);

impl Curve {
    /// Sizes that are timed again keep their least time, since a busy machine only adds to it.
    pub fn add(&mut self, sizes: Sizes, time: Duration) {
        match self.times.iter_mut().find(|(known, _)| known.named == sizes.named) {
            Some((_, least)) => *least = time.min(*least),
            None => self.times.push((sizes, time)),
        }
    }

    /// Those since the last that was too quick to measure. Each time is less the start-up.
    fn points(&self) -> Vec<Point<'_>> {
        let start_up = self.times.iter().map(|(_, time)| *time).min().unwrap_or_default();
        let mut points = Vec::new();
        for (sizes, time) in &self.times {
            if *time - start_up >= MEASURABLE {
                points.push((sizes, *time - start_up));
            } else {
                points.clear();
            }
        }
        points
    }

    /// Whether more points would only cost time.
    pub fn is_long_enough(&self) -> bool {
        matches!(self.points()[..], [.., _, _, _, (_, last)] if last >= 10 * MEASURABLE)
    }

    /// None unless its two halves show one power of a size, by which the `failed` sizes pass the
    /// limit. Neighbours are too close to tell by.
    pub fn growth(&self, limit: Duration, failed: &Sizes) -> Option<Growth> {
        let points = self.points();
        let [first, _, .., last] = &points[..] else { return None };
        let middle = &points[points.len() / 2];
        let grows = |at: &usize| first.0.named.get(*at) < last.0.named.get(*at);
        let size_at = (0..last.0.named.len()).find(grows)?;
        let size = |point: &Point| Some(point.0.named.get(size_at)?.1 as f64);
        let power = |from: &Point, to: &Point| {
            Some(to.1.div_duration_f64(from.1).ln() / (size(to)? / size(from)?).ln())
        };
        let measured = power(first, last)?;
        let is_steady = (power(first, middle)? - power(middle, last)?).abs() <= AGREEMENT;
        if !is_steady || !(0.3..4.4).contains(&measured) {
            return None;
        }
        // Caches bend a power upwards, and from a square on, a half is seldom anything else.
        let power = if measured < 1.75 {
            (2.0 * measured).round() / 2.0
        } else {
            (measured + 0.25).floor()
        };
        let limit_at = size(last)? * limit.div_duration_f64(last.1).powf(1.0 / power);
        if limit_at > failed.named.get(size_at)?.1 as f64 {
            return None;
        }
        let unit = 10_f64.powf((limit_at.log10().floor() - 1.0).max(0.0));
        let limit_at = ((limit_at / unit).round() * unit) as u64;
        Some(Growth { label: last.0.named[size_at].0.clone(), power, limit_at })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sizes(n: i64) -> Sizes {
        Sizes { named: vec![("t".into(), 1), ("n".into(), n)], bulk: 0 }
    }

    /// Of a solution that failed at n = 2,000,000.
    fn growth(seconds: fn(f64) -> f64) -> Option<(f64, u64)> {
        let mut curve = Curve::default();
        for n in (0..60).map(|step| 1.4_f64.powi(step) as i64) {
            // Two of three runs are disturbed, the short ones most.
            for delay in [0.04, 0.0, 0.03] {
                curve.add(sizes(n), Duration::from_secs_f64(0.002 + delay + seconds(n as f64)));
            }
            if curve.is_long_enough() {
                break;
            }
        }
        let growth = curve.growth(Duration::from_secs(2), &sizes(2_000_000))?;
        assert_eq!(growth.label, "n");
        Some((growth.power, growth.limit_at))
    }

    #[test]
    fn a_power_is_named_and_anything_else_is_not() {
        assert_eq!(growth(|n| n * n / 8e8), Some((2.0, 40_000)));
        assert_eq!(growth(|n| n.powi(3) / 5e8), Some((3.0, 1000)));
        assert_eq!(growth(|n| n.powf(1.5) / 5e8), Some((1.5, 1_000_000)));
        assert_eq!(growth(|n| n.exp2() / 1e9), None);
        assert_eq!(growth(|n| if n > 1000.0 { 1.0 } else { 0.0 }), None);
        assert_eq!(growth(|n| n / 2e6), None, "by this law it would have passed");
    }
}
