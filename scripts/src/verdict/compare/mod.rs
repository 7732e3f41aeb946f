//! An output against its answer: the first difference that counts, and what would forgive it.

mod bytes;
pub mod excerpt;
mod values;

use super::snippet::read_whole;
use crate::input::json::is_values;
use crate::workspace::settings::comparison::{AnyOrder, Comparison, Mode};
use bytes::{Mismatch, first_mismatch, is_space};
use excerpt::Excerpt;
use std::fs::File;
use std::io::{BufReader, Read, Result, Seek, SeekFrom};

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
    Values,
    AnyOrder,
    AnyOrderDeep,
}

impl Leniency {
    const OF_BYTES: [Leniency; 5] = [
        Leniency::Lines,
        Leniency::Tokens,
        Leniency::IgnoreCase,
        Leniency::TokensIgnoringCase,
        Leniency::Tolerance,
    ];
    const OF_VALUES: [Leniency; 4] =
        [Leniency::Values, Leniency::IgnoreCase, Leniency::AnyOrder, Leniency::AnyOrderDeep];

    /// None if it would be no gentler than `how`.
    fn applied_to(self, how: Comparison) -> Option<Comparison> {
        let tokens = Comparison { mode: Mode::Tokens, ..how };
        let values = Comparison { mode: Mode::Values, ..how };
        let gentler = match self {
            Leniency::Lines if how.mode == Mode::Exact => Comparison { mode: Mode::Lines, ..how },
            Leniency::Lines => how,
            Leniency::Tokens => tokens,
            Leniency::IgnoreCase => Comparison { ignore_case: true, ..how },
            Leniency::TokensIgnoringCase => Comparison { ignore_case: true, ..tokens },
            Leniency::Tolerance => Comparison { tolerance: how.tolerance.or(Some(1e-6)), ..tokens },
            Leniency::Values => values,
            Leniency::AnyOrder if how.any_order == AnyOrder::Deep => how,
            Leniency::AnyOrder => Comparison { any_order: AnyOrder::Outer, ..values },
            Leniency::AnyOrderDeep => Comparison { any_order: AnyOrder::Deep, ..values },
        };
        Some(gentler).filter(|&gentler| gentler != how)
    }
}

/// None if the output is right.
pub fn difference(answer: Vec<u8>, output: &File, how: Comparison) -> Result<Option<Difference>> {
    if how.mode == Mode::Values {
        // Most right outputs are written just as their answers are.
        if mismatch_from(START, &answer, output, Comparison::default())?.is_none() {
            return Ok(None);
        } else if is_values(&answer) {
            let output = read_whole(output)?;
            return Ok(values::first_mismatch(&answer, &output, how).map(|at| Difference {
                expected: Excerpt::new(&answer, at.expected),
                got: Excerpt::new(&output, at.got),
                forgiven_by: forgiving_values(&answer, &output, how),
            }));
        }
    }
    bytes_difference(answer, output, how)
}

const START: Mismatch = Mismatch { expected: 0, got: 0 };

fn mismatch_from(
    at: Mismatch,
    answer: &[u8],
    mut output: &File,
    how: Comparison,
) -> Result<Option<Mismatch>> {
    output.seek(SeekFrom::Start(at.got as u64))?;
    let reader = BufReader::with_capacity((answer.len() + 64).min(64 << 10), output);
    first_mismatch(&answer[at.expected..], reader, how)
}

/// Only one of the two texts is in memory at a time, unless the answer is a list in brackets.
fn bytes_difference(
    answer: Vec<u8>,
    mut output: &File,
    how: Comparison,
) -> Result<Option<Difference>> {
    let from = |at, how| mismatch_from(at, &answer, output, how);
    let Some(at) = from(START, how)? else { return Ok(None) };
    // All before this token matched, so a gentler comparison can start from it.
    let before = answer[..at.expected].iter().rev().take(at.got);
    let begun = before.take_while(|&&byte| !is_space(byte)).count();
    let has_fractions = memchr::memchr(b'.', &answer).is_some();
    let mut forgiven_by = Leniency::OF_BYTES.into_iter().find(|&leniency| {
        let forgives = |gentler| matches!(from(at.before(begun), gentler), Ok(None));
        (has_fractions || leniency != Leniency::Tolerance)
            && leniency.applied_to(how).is_some_and(forgives)
    });
    if forgiven_by.is_none() && answer.starts_with(b"[") && is_values(&answer) {
        forgiven_by = forgiving_values(&answer, &read_whole(output)?, how);
    }
    let expected = Excerpt::new(&answer, at.expected);
    // The output takes the answer's memory, since fresh pages cost more than the reading does.
    let mut got = answer;
    got.clear();
    output.rewind()?;
    output.read_to_end(&mut got)?;
    Ok(Some(Difference { expected, got: Excerpt::new(&got, at.got), forgiven_by }))
}

fn forgiving_values(answer: &[u8], output: &[u8], how: Comparison) -> Option<Leniency> {
    Leniency::OF_VALUES.into_iter().find(|leniency| {
        let gentler = leniency.applied_to(how).filter(|gentler| gentler.mode == Mode::Values);
        gentler.is_some_and(|gentler| values::first_mismatch(answer, output, gentler).is_none())
    })
}
