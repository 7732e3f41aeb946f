//! Cuts a case of `t times:` or `until …:` into its data sets.

use super::read::turn_offsets;
use crate::input::model::{Repeat, Shape};
use std::ops::Range;

pub struct DataSets<'a> {
    text: &'a [u8],
    /// Where each starts, and then where the last one ends.
    offsets: Vec<usize>,
    repeat: &'a Repeat,
}

impl<'a> DataSets<'a> {
    /// None if the shape has no data sets, or the text another shape.
    #[inline]
    pub fn cut(shape: &'a Shape, text: &'a [u8]) -> Option<DataSets<'a>> {
        let block = shape.data_sets()?;
        Some(DataSets {
            text,
            offsets: turn_offsets(shape, text, block)?,
            repeat: &shape[block].repeat,
        })
    }

    pub fn count(&self) -> usize {
        self.offsets.len() - 1
    }

    /// The text of one, counted from 0.
    pub fn text(&self, set: usize) -> &'a [u8] {
        self.text[self.offsets[set]..self.offsets[set + 1]].trim_ascii_end()
    }

    /// A whole input that holds only these, after their count or before the terminator.
    #[inline]
    pub fn input(&self, sets: Range<usize>) -> Vec<u8> {
        let body = self.text[self.offsets[sets.start]..self.offsets[sets.end]].trim_ascii_end();
        let (before, after) = match self.repeat {
            Repeat::Until(words) if words.is_empty() => (String::new(), String::new()),
            Repeat::Until(words) => (String::new(), words.join(" ") + "\n"),
            _ => (format!("{}\n", sets.len()), String::new()),
        };
        [before.as_bytes(), body, b"\n", after.as_bytes()].concat()
    }
}
