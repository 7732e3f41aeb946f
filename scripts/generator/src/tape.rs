//! The record of a generator's choices: written always, and played back while shrinking.
//!
//! As text it is words: `VALUE/MAX` for a pick, and `(` and `)` around a group. A list is a group
//! of groups. Playback stays in step by them: a group that runs short goes on with zeros, and what
//! is left of one is skipped.

use std::fmt::Write;

/// More picks than this past the record's end mean a retry loop that zeros will never satisfy.
const MOST_MISSING: usize = 100_000;

/// The payload that unwinds out of an input that is given up.
pub struct Rejected;

pub fn reject() -> ! {
    std::panic::resume_unwind(Box::new(Rejected))
}

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Open,
    Close,
    Pick(u64),
}

#[derive(Default)]
pub struct Tape {
    /// What is still to be played back, last word first.
    script: Vec<Word>,
    /// Groups that are open here but absent from the script.
    improvised: usize,
    missing: usize,
    pub written: String,
}

impl Tape {
    pub fn playing(record: &str) -> Tape {
        let word = |word: &str| match word {
            "(" => Word::Open,
            ")" => Word::Close,
            _ => Word::Pick(word.parse().unwrap_or(0)),
        };
        Tape { script: record.split_whitespace().rev().map(word).collect(), ..Tape::default() }
    }

    /// Records `fresh`, or without it the script's next pick.
    pub fn pick(&mut self, max: u64, fresh: Option<u64>) -> u64 {
        let value =
            fresh.unwrap_or_else(|| match self.take(|word| matches!(word, Word::Pick(_))) {
                Some(Word::Pick(value)) => value.min(max),
                _ if self.missing == MOST_MISSING => reject(),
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
            match self.script.pop() {
                Some(Word::Open) => depth += 1,
                Some(Word::Close) | None => depth -= 1,
                Some(Word::Pick(_)) => {}
            }
        }
    }

    fn take(&mut self, fits: impl Fn(Word) -> bool) -> Option<Word> {
        self.script.pop_if(|word| self.improvised == 0 && fits(*word))
    }
}
