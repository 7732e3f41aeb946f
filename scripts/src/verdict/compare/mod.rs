//! An output against its answer: the first difference that counts, and what would forgive it.

mod bytes;
pub mod excerpt;

use super::snippet::read_whole;
use crate::workspace::settings::comparison::{Comparison, Mode};
use bytes::{Mismatch, first_mismatch, is_space};
use excerpt::Excerpt;
use std::fs::File;
use std::io::{BufReader, Result, Seek, SeekFrom};

#[derive(Clone)]
pub struct Difference {
    pub expected: Excerpt,
    pub got: Excerpt,
    /// The least change of settings that would accept the output.
    pub forgiven_by: Option<Leniency>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Leniency {
    Lines,
    Tokens,
    IgnoreCase,
    TokensIgnoringCase,
    Tolerance,
}

impl Leniency {
    const ALL: [Leniency; 5] = [
        Leniency::Lines,
        Leniency::Tokens,
        Leniency::IgnoreCase,
        Leniency::TokensIgnoringCase,
        Leniency::Tolerance,
    ];

    /// None if it would be no gentler than `how`.
    fn applied_to(self, how: Comparison) -> Option<Comparison> {
        let tokens = Comparison { mode: Mode::Tokens, ..how };
        let gentler = match self {
            Leniency::Lines if how.mode == Mode::Exact => Comparison { mode: Mode::Lines, ..how },
            Leniency::Lines => how,
            Leniency::Tokens => tokens,
            Leniency::IgnoreCase => Comparison { ignore_case: true, ..how },
            Leniency::TokensIgnoringCase => Comparison { ignore_case: true, ..tokens },
            Leniency::Tolerance => Comparison { tolerance: how.tolerance.or(Some(1e-6)), ..tokens },
        };
        Some(gentler).filter(|&gentler| gentler != how)
    }
}

/// None if the output is right. Only one of the two texts is in memory at a time.
pub fn difference(
    answer: Vec<u8>,
    mut output: &File,
    how: Comparison,
) -> Result<Option<Difference>> {
    let mut from = |at: Mismatch, how| {
        output.seek(SeekFrom::Start(at.got as u64))?;
        let reader = BufReader::with_capacity((answer.len() + 64).min(64 << 10), output);
        first_mismatch(&answer[at.expected..], reader, how)
    };
    let Some(at) = from(Mismatch { expected: 0, got: 0 }, how)? else { return Ok(None) };
    // All before this token matched, so a gentler comparison can start from it.
    let before = answer[..at.expected].iter().rev().take(at.got);
    let begun = before.take_while(|&&byte| !is_space(byte)).count();
    let token = Mismatch { expected: at.expected - begun, got: at.got - begun };
    let has_fractions = memchr::memchr(b'.', &answer).is_some();
    let forgiven_by = Leniency::ALL.into_iter().find(|&leniency| {
        let gentler =
            leniency.applied_to(how).filter(|_| has_fractions || leniency != Leniency::Tolerance);
        gentler.is_some_and(|gentler| matches!(from(token, gentler), Ok(None)))
    });
    let expected = Excerpt::new(&answer, at.expected);
    drop(answer);
    Ok(Some(Difference { expected, got: Excerpt::new(&read_whole(output)?, at.got), forgiven_by }))
}
