//! The values that a field's kind and properties allow, numbered in order by their rank.

use crate::input::case::REAL_PARTS;
use crate::input::model::{FieldId, Kind, Model, Number, Property};

#[derive(Clone, Debug, PartialEq)]
pub struct Domain {
    /// How many of the stored units make one.
    parts: i64,
    /// Rank `r` is the stored number `r * step + offset`, unless there are `choices`.
    pub step: i64,
    pub offset: i64,
    /// Stored numbers, sorted. For `words` they are the lengths.
    pub choices: Option<Vec<i64>>,
    pub words: Vec<String>,
    pub letters: Vec<char>,
    /// The first and last rank that there is.
    pub ranks: (i128, i128),
}

impl Domain {
    pub fn of(model: &Model, field: FieldId) -> Domain {
        let kind = model.shape[field].kind;
        let (parts, step) = match kind {
            Kind::Real { decimals } => (REAL_PARTS, REAL_PARTS / 10_i64.pow(decimals)),
            _ => (1, 1),
        };
        let (mut letters, mut words) = (None, None);
        let mut domain = Domain {
            parts,
            step,
            offset: 0,
            choices: None,
            words: Vec::new(),
            letters: Vec::new(),
            ranks: (0, 0),
        };
        for property in model.properties(field) {
            match property {
                Property::ConsistsOf(own) => letters = Some(common(letters, own)),
                Property::Among(own) => words = Some(common(words, own)),
                Property::Remainder { of, is } if *of > domain.step => {
                    (domain.step, domain.offset) = (*of, *is)
                }
                _ => {}
            }
        }
        if let Some(words) = words {
            let stored = |word: &String| match kind {
                Kind::Text => Some(word.chars().count() as i64),
                _ => word.parse::<i64>().ok()?.checked_mul(parts),
            };
            let is_spelled = |word: &String| {
                letters
                    .as_ref()
                    .is_none_or(|letters| word.chars().all(|own| letters.contains(&own)))
            };
            let choices = words
                .into_iter()
                .filter(is_spelled)
                .filter_map(|word| Some((stored(&word)?, word)));
            let mut choices: Vec<_> =
                choices.filter(|own| own.0.rem_euclid(domain.step) == domain.offset).collect();
            choices.sort_by_key(|own| own.0);
            let (numbers, words) = choices.into_iter().unzip();
            domain.choices = Some(numbers);
            domain.words = if kind == Kind::Text { words } else { Vec::new() };
        }
        domain.letters = letters.unwrap_or_default();
        domain.ranks =
            (domain.first_rank(-Number::ENDLESS, false), domain.last_rank(Number::ENDLESS, false));
        domain
    }

    pub fn is_plain(&self) -> bool {
        self.parts == 1 && self.step == 1 && self.choices.is_none()
    }

    /// The least rank whose value is at least `low`, or if strict above it.
    #[inline]
    pub fn first_rank(&self, low: Number, is_strict: bool) -> i128 {
        let low = if self.parts == 1 { low } else { low * self.parts.into() };
        let stored =
            if is_strict { low.floor() + 1 } else { low.ceil() }.max(-i128::from(i64::MAX));
        match &self.choices {
            Some(choices) => choices.partition_point(|&own| i128::from(own) < stored) as i128,
            None if self.step == 1 => stored,
            None => -(i128::from(self.offset) - stored).div_euclid(self.step.into()),
        }
    }

    /// The greatest rank whose value is at most `high`, or if strict below it.
    #[inline]
    pub fn last_rank(&self, high: Number, is_strict: bool) -> i128 {
        let high = if self.parts == 1 { high } else { high * self.parts.into() };
        let stored = if is_strict { high.ceil() - 1 } else { high.floor() }.min(i64::MAX.into());
        match &self.choices {
            Some(choices) => choices.partition_point(|&own| i128::from(own) <= stored) as i128 - 1,
            None if self.step == 1 => stored,
            None => (stored - i128::from(self.offset)).div_euclid(self.step.into()),
        }
    }

    #[inline]
    pub fn stored(&self, rank: i64) -> i64 {
        match &self.choices {
            Some(choices) => choices[rank as usize],
            None => rank.wrapping_mul(self.step).wrapping_add(self.offset),
        }
    }

    pub fn value(&self, rank: i64) -> Number {
        Number::fraction(self.stored(rank).into(), self.parts.into())
    }
}

fn common<T: Clone + PartialEq>(so_far: Option<Vec<T>>, these: &[T]) -> Vec<T> {
    let mut common = Vec::new();
    for own in these.iter().filter(|own| so_far.as_ref().is_none_or(|all| all.contains(own))) {
        if !common.contains(own) {
            common.push(own.clone());
        }
    }
    common
}
