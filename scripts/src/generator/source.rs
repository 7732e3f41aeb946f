//! Where a generator's choices come from. The judge uses this too; a `gen.rs` has no need to.

use super::record::Recorder;
use fastrand::Rng;
use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

pub enum ChoiceSource {
    /// Small choices, recorded.
    Fresh {
        rng: Rng,
        reach: Reach,
        recent: Vec<u64>,
        recorder: Recorder,
    },
    Replay(Recorder),
    /// Every length at its greatest within `reach`. Nothing is recorded, so it cannot shrink.
    Largest {
        rng: Rng,
        fill: Fill,
        reach: Reach,
    },
}

/// How far fresh choices go from their simplest value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reach {
    pub len: u64,
    pub int: u64,
}

impl Reach {
    pub const ALL: Reach = Reach { len: u64::MAX, int: u64::MAX };
}

/// Where in their ranges the values of a largest input lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fill {
    Random,
    /// A tree is then a path.
    Greatest,
    /// A tree is then a star.
    Least,
    Rising,
    Falling,
}

impl Fill {
    pub const ALL: [Fill; 5] =
        [Fill::Random, Fill::Greatest, Fill::Least, Fill::Rising, Fill::Falling];

    /// From 0 to `max`, for the item at `at` of `len`. Outside any list, `len` is 0.
    #[inline]
    pub(super) fn pick(self, rng: &mut Rng, max: u64, (at, len): (usize, usize)) -> u64 {
        let risen = || ((max as f64 * at as f64 / (len - 1) as f64) as u64).min(max);
        match self {
            Fill::Random => rng.u64(..=max),
            Fill::Greatest => max,
            Fill::Least => 0,
            Fill::Rising if len < 2 => max,
            Fill::Falling if len < 2 => max / 2,
            Fill::Rising => risen(),
            Fill::Falling => max - risen(),
        }
    }
}

impl ChoiceSource {
    pub fn fresh(seed: u64, reach: Reach) -> ChoiceSource {
        ChoiceSource::Fresh {
            rng: Rng::with_seed(seed),
            reach,
            recent: Vec::new(),
            recorder: Recorder::default(),
        }
    }

    pub fn replay(record: &str) -> ChoiceSource {
        ChoiceSource::Replay(Recorder::playing(record))
    }

    pub fn largest(seed: u64, fill: Fill) -> ChoiceSource {
        ChoiceSource::largest_within(seed, fill, Reach::ALL)
    }

    pub fn largest_within(seed: u64, fill: Fill, reach: Reach) -> ChoiceSource {
        ChoiceSource::Largest { rng: Rng::with_seed(seed), fill, reach }
    }

    pub fn record(self) -> Option<String> {
        match self {
            ChoiceSource::Fresh { recorder, .. } | ChoiceSource::Replay(recorder) => {
                Some(recorder.written)
            }
            ChoiceSource::Largest { .. } => None,
        }
    }

    #[inline]
    pub fn fill(&self) -> Option<Fill> {
        if let ChoiceSource::Largest { fill, .. } = self { Some(*fill) } else { None }
    }

    /// Changes a largest input's fill from here on.
    pub fn set_fill(&mut self, new: Option<Fill>) {
        if let (ChoiceSource::Largest { fill, .. }, Some(new)) = (self, new) {
            *fill = new;
        }
    }

    /// From 0 to `max`, all equally likely whatever the fill.
    #[inline]
    pub fn even(&mut self, max: u64) -> u64 {
        match self {
            ChoiceSource::Fresh { rng, recorder, .. } => recorder.pick(max, Some(rng.u64(..=max))),
            ChoiceSource::Replay(recorder) => recorder.pick(max, None),
            ChoiceSource::Largest { rng, .. } => rng.u64(..=max),
        }
    }

    /// From 0 to `max` and within `reach`, often at an edge or equal to a recent one.
    pub(super) fn edgy(&mut self, max: u64, limit: fn(&Reach) -> u64) -> u64 {
        let ChoiceSource::Fresh { rng, reach, recent, recorder } = self else {
            return self.even(max);
        };
        let top = max.min(limit(reach));
        let fresh = match rng.u8(..16) {
            0 | 1 => rng.u64(..=1).min(top),
            2 | 3 => top - rng.u64(..=2).saturating_sub(1).min(top),
            4 | 5 => rng.choice(&*recent).map_or(0, |&recent| recent.min(top)),
            6..=8 => {
                let scale = rng.u32(..=top.max(1).ilog2());
                rng.u64(..=top >> scale)
            }
            _ => rng.u64(..=top),
        };
        if recent.len() == 4 {
            recent.remove(0);
        }
        recent.push(fresh);
        recorder.pick(max, Some(fresh))
    }

    #[inline]
    pub(super) fn recorder(&mut self) -> Option<&mut Recorder> {
        match self {
            ChoiceSource::Fresh { recorder, .. } | ChoiceSource::Replay(recorder) => Some(recorder),
            ChoiceSource::Largest { .. } => None,
        }
    }
}

/// 2^64 over the golden ratio. It is odd, and multiplying by it sends near numbers far apart.
pub const SCRAMBLER: u64 = 0x9e37_79b9_7f4a_7c15;

/// A set of numbers, some times quicker than one with the standard hasher.
pub type NumberSet<T> = HashSet<T, BuildHasherDefault<Mixer>>;

#[derive(Default)]
pub struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        // Any constant will do here: it keeps zero from mixing to zero.
        let product = u128::from(self.0 ^ word ^ 0x243f_6a88_85a3_08d3) * u128::from(SCRAMBLER);
        self.0 = (product >> 64) as u64 ^ product as u64;
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
