//! Keeps tuples distinct, item by item. After a collision it takes the next free one in order,
//! going on from where it last stopped, so a list that fills its whole range is still linear.

use super::row::Row;
use crate::generator::source::{Mixer, NumberSet};
use crate::input::model::{Kind, Model};
use crate::input::plan::{Key, Step};
use std::hash::Hasher;

/// How many tuples one list may try in vain, beyond a few for each that it takes.
const MOST_VAIN_TRIES: usize = 100_000;

pub struct Taken<'a> {
    model: &'a Model,
    pub key: &'a Key,
    /// Those of the key's fields that are drawn in its scope, in order.
    pub steps: Vec<&'a Step>,
    /// Hashes: two tuples with one hash only cost the second its turn.
    seen: NumberSet<u64>,
    /// The ranks at which the last search stopped.
    stopped: Option<Vec<i64>>,
    /// For strings, the number of the next spelling to try.
    spelling: u64,
    tried: usize,
}

impl<'a> Taken<'a> {
    pub fn new(model: &'a Model, key: &'a Key, steps: &'a [Step]) -> Taken<'a> {
        let steps = steps.iter().filter(|step| key.fields.contains(&step.field)).collect();
        Taken {
            model,
            key,
            steps,
            seen: NumberSet::default(),
            stopped: None,
            spelling: 0,
            tried: 0,
        }
    }

    pub fn restart(&mut self, turns: usize) {
        self.seen = NumberSet::with_capacity_and_hasher(turns, Default::default());
        (self.stopped, self.spelling, self.tried) = (None, 0, 0);
    }

    pub fn take(&mut self, row: &Row) {
        self.seen.insert(self.hash(row));
    }

    pub fn is_free(&self, row: &Row) -> bool {
        !self.seen.contains(&self.hash(row))
    }

    /// Changes the row to a tuple that is free, if it finds one: the next after the place where the
    /// last search stopped, or else the first of all.
    pub fn make_free(&mut self, row: &mut Row) -> bool {
        let ranks =
            |row: &Row, steps: &[&Step]| steps.iter().map(|step| row.ranks[step.field.0]).collect();
        if let Some(&step) = self.steps.iter().find(|step| step.is_spelled(self.model)) {
            return self.respell(row, step);
        }
        let from: Vec<_> = self.stopped.take().unwrap_or_else(|| ranks(row, &self.steps));
        let is_found = self.search(row, 0, Some(&from)) || self.search(row, 0, None);
        self.stopped = Some(ranks(row, &self.steps));
        is_found
    }

    fn search(&mut self, row: &mut Row, at: usize, from: Option<&[i64]>) -> bool {
        let Some(&step) = self.steps.get(at) else { return self.is_free(row) };
        let (first, last) = if step.is_in_column {
            row.open_ways(step, (row.ranks[step.field.0], row.ranks[step.field.0]))
        } else {
            row.span(step)
        };
        for rank in from.map_or(first, |from| from[at].max(first))..=last {
            if !self.may_try_more() {
                return false;
            }
            if let Some(word) = step.domain.words.get(rank as usize) {
                row.texts[step.field.0].clone_from(word);
            } else if matches!(self.model.shape[step.field].kind, Kind::Huge { .. }) {
                row.texts[step.field.0] = step.domain.stored(rank).to_string();
            }
            if row.fits(step, rank)
                && self.search(row, at + 1, from.filter(|from| from[at] == rank))
            {
                return true;
            }
        }
        false
    }

    /// Spells a counter in the string's letters, at the length it has or else a greater one.
    fn respell(&mut self, row: &mut Row, step: &Step) -> bool {
        let (letters, (first, last)) = (row.letters(step), row.span(step));
        let (base, drawn) = (letters.len() as u64, row.ranks[step.field.0]);
        for rank in (drawn..=last).chain(first..drawn) {
            let length = step.domain.stored(rank);
            let spellings = base.saturating_pow(length.min(64) as u32);
            // A short length soon runs out, so only a few of its spellings are tried each time.
            let tries = if rank < last { spellings.min(64) } else { spellings };
            for _ in 0..if row.fits(step, rank) { tries } else { 0 } {
                let mut rest = self.spelling % spellings;
                let letter = |_| {
                    let letter = letters[(rest % base) as usize];
                    rest /= base;
                    letter
                };
                row.texts[step.field.0] = (0..length).map(letter).collect();
                self.spelling += 1;
                if self.is_free(row) || !self.may_try_more() {
                    return self.is_free(row);
                }
            }
        }
        false
    }

    fn may_try_more(&mut self) -> bool {
        self.tried += 1;
        self.tried < MOST_VAIN_TRIES + 256 * self.seen.len()
    }

    #[inline]
    fn hash(&self, row: &Row) -> u64 {
        let mut mixer = Mixer::default();
        let identity = |field| row.identity(self.model, field);
        match self.key.fields[..] {
            [u, v] if self.key.is_unordered => {
                let (u, v) = (identity(u), identity(v));
                mixer.write_u64(u.min(v) as u64);
                mixer.write_u64(u.max(v) as u64);
            }
            ref fields => fields.iter().for_each(|&field| mixer.write_u64(identity(field) as u64)),
        }
        mixer.finish()
    }
}
