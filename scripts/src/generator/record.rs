//! The record of a generator's choices: written as they are made, and played back while shrinking.
//!
//! As text it is words: `VALUE/MAX` for a pick, and `(` and `)` around a group. A list is a group
//! of groups. Playback stays in step by them: a group that runs short goes on with zeros, and what
//! is left of one is skipped.

use std::fmt::Write;

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Open,
    Close,
    Pick(u64),
}

#[derive(Default)]
pub struct Recorder {
    /// What is still to be played back, last word first.
    unplayed: Vec<Word>,
    /// Groups that are open here but absent from what is played back.
    improvised: usize,
    /// Picks that were asked for past the end of what is played back.
    pub missing: usize,
    pub written: String,
}

impl Recorder {
    pub fn playing(record: &str) -> Recorder {
        let word = |word: &str| match word {
            "(" => Word::Open,
            ")" => Word::Close,
            _ => {
                Word::Pick(word.split('/').next().and_then(|value| value.parse().ok()).unwrap_or(0))
            }
        };
        Recorder {
            unplayed: record.split_whitespace().rev().map(word).collect(),
            ..Recorder::default()
        }
    }

    /// Records `fresh`, or without it the next pick that is played back.
    pub fn pick(&mut self, max: u64, fresh: Option<u64>) -> u64 {
        let value =
            fresh.unwrap_or_else(|| match self.take(|word| matches!(word, Word::Pick(_))) {
                Some(Word::Pick(value)) => value.min(max),
                _ => {
                    self.missing += 1;
                    0
                }
            });
        let _ = write!(self.written, "{value}/{max} ");
        value
    }

    pub fn open(&mut self) {
        self.written += "( ";
        if self.take(|word| word == Word::Open).is_none() {
            self.improvised += 1;
        }
    }

    pub fn close(&mut self) {
        self.written += ") ";
        if self.improvised > 0 {
            self.improvised -= 1;
            return;
        }
        let mut depth = 1;
        while depth > 0 {
            match self.unplayed.pop() {
                Some(Word::Open) => depth += 1,
                Some(Word::Close) | None => depth -= 1,
                Some(Word::Pick(_)) => {}
            }
        }
    }

    fn take(&mut self, fits: impl Fn(Word) -> bool) -> Option<Word> {
        self.unplayed.pop_if(|word| self.improvised == 0 && fits(*word))
    }
}
