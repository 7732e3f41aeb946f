//! Compares an output with its answer. The output is streamed, so it costs no memory.
//!
//! Every mode runs through equal bytes at full speed, and asks only at a difference whether it is
//! one that the mode forgives.

use crate::text::finite_number;
use crate::workspace::settings::comparison::{Comparison, Mode};
use std::io::{BufRead, Result};

/// Byte offsets of the first difference that counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mismatch {
    pub expected: usize,
    pub got: usize,
}

impl Mismatch {
    /// The same place, moved back over bytes that both sides share.
    pub fn before(self, shared: usize) -> Mismatch {
        Mismatch { expected: self.expected - shared, got: self.got - shared }
    }
}

const LONGEST_NUMBER: usize = 4096;

pub fn first_mismatch(
    expected: &[u8],
    got: impl BufRead,
    how: Comparison,
) -> Result<Option<Mismatch>> {
    let mut pair = Pair { expected, got, at: Mismatch { expected: 0, got: 0 } };
    let by_tokens = how.mode == Mode::Tokens || how.tolerance.is_some();
    loop {
        let shared = pair.skip_shared(how.ignore_case)?;
        let here = pair.at;
        let forgiven = match pair.peek()? {
            [None, None] => return Ok(None),
            _ if how.mode == Mode::LooseLines && !by_tokens => pair.skip_loose_gaps()?,
            next if by_tokens => {
                let shared = &expected[here.expected - shared..here.expected];
                let begun = shared.iter().rev().take_while(|&&byte| !is_space(byte)).count();
                let both_end = next.iter().all(|byte| byte.is_none_or(is_space));
                if (begun == 0 || both_end) && pair.skip(is_space)? {
                    continue;
                }
                if !pair.skip_close_numbers(begun, how.tolerance)? {
                    return Ok(Some(here.before(begun)));
                }
                true
            }
            _ if how.mode == Mode::Exact => false,
            _ => pair.skip_line_ends()?,
        };
        if !forgiven {
            return Ok(Some(here));
        }
    }
}

pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

struct Pair<'a, R> {
    expected: &'a [u8],
    got: R,
    at: Mismatch,
}

impl<R: BufRead> Pair<'_, R> {
    fn peek(&mut self) -> Result<[Option<u8>; 2]> {
        Ok([self.expected.get(self.at.expected).copied(), self.got.fill_buf()?.first().copied()])
    }

    fn advance(&mut self, expected: usize, got: usize) {
        self.got.consume(got);
        self.at = Mismatch { expected: self.at.expected + expected, got: self.at.got + got };
    }

    fn skip_shared(&mut self, ignore_case: bool) -> Result<usize> {
        let start = self.at.expected;
        loop {
            let (ours, theirs) = (&self.expected[self.at.expected..], self.got.fill_buf()?);
            let length = shared_length(ours, theirs, ignore_case);
            let stopped = length == 0 || length < theirs.len();
            self.advance(length, length);
            if stopped {
                return Ok(self.at.expected - start);
            }
        }
    }

    /// Skips such bytes on both sides, and says whether there were any.
    fn skip(&mut self, skipped: impl Fn(u8) -> bool) -> Result<bool> {
        let start = self.at;
        loop {
            match self.peek()?.map(|byte| usize::from(byte.is_some_and(&skipped))) {
                [0, 0] => return Ok(self.at != start),
                [expected, got] => self.advance(expected, got),
            }
        }
    }

    fn skip_line_ends(&mut self) -> Result<bool> {
        self.skip(|byte| matches!(byte, b' ' | b'\t' | b'\r'))?;
        Ok(match self.peek()? {
            [Some(b'\n'), Some(b'\n')] => true,
            [None, _] | [_, None] => {
                self.skip(is_space)?;
                self.peek()? == [None, None]
            }
            _ => false,
        })
    }

    /// Skips the white space on both sides, if it separates alike: both within a line, or both
    /// across lines.
    fn skip_loose_gaps(&mut self) -> Result<bool> {
        let shared = self.expected[..self.at.expected].iter().rev();
        let shared: Vec<_> = shared.take_while(|&&byte| is_space(byte)).collect();
        let at_start = shared.len() == self.at.expected;
        if shared.is_empty() && !at_start && !self.peek()?.iter().all(|b| b.is_none_or(is_space)) {
            return Ok(false);
        }
        let start = self.at;
        // For each side, whether its gap has a line end.
        let mut broke = [at_start || shared.contains(&&b'\n'); 2];
        loop {
            let gaps = self.peek()?.map(|byte| byte.filter(|&byte| is_space(byte)));
            if gaps == [None, None] {
                let is_alike = broke[0] == broke[1] || self.peek()? == [None, None];
                return Ok(self.at != start && is_alike);
            }
            broke = [0, 1].map(|side| broke[side] || gaps[side] == Some(b'\n'));
            self.advance(gaps[0].is_some().into(), gaps[1].is_some().into());
        }
    }

    /// Skips the rest of two tokens whose first `begun` bytes were shared, if they are close.
    fn skip_close_numbers(&mut self, begun: usize, tolerance: Option<f64>) -> Result<bool> {
        let Some(tolerance) = tolerance else { return Ok(false) };
        let rest = &self.expected[self.at.expected - begun..];
        let ours = &rest[..rest.iter().position(|&byte| is_space(byte)).unwrap_or(rest.len())];
        let Some(expected) = number(ours) else { return Ok(false) };
        let mut theirs = Vec::with_capacity(32);
        theirs.extend(&ours[..begun]);
        while let [_, Some(byte)] = self.peek()?
            && !is_space(byte)
        {
            if theirs.len() > LONGEST_NUMBER {
                return Ok(false);
            }
            theirs.push(byte);
            self.advance(0, 1);
        }
        self.advance(ours.len() - begun, 0);
        Ok(number(&theirs).is_some_and(|got| is_close(expected, got, tolerance)))
    }
}

pub fn is_close(expected: f64, got: f64, tolerance: f64) -> bool {
    // The bound is included, so leave room for the rounding of both decimals.
    (got - expected).abs() <= (tolerance + 2.0 * f64::EPSILON) * expected.abs().max(1.0)
}

fn shared_length(ours: &[u8], theirs: &[u8], ignore_case: bool) -> usize {
    let mut at = 0;
    let end = ours.len().min(theirs.len());
    // Whole blocks are compared by the standard library, which is optimised where this is not.
    if ours[..end] == theirs[..end] {
        return end;
    }
    const BLOCK: usize = 64;
    while at < end
        && (ours[at] == theirs[at] || ignore_case && ours[at].eq_ignore_ascii_case(&theirs[at]))
    {
        at += 1;
        while at % BLOCK == 0 && at + BLOCK <= end && ours[at..at + BLOCK] == theirs[at..at + BLOCK]
        {
            at += BLOCK;
        }
    }
    at
}

fn number(token: &[u8]) -> Option<f64> {
    finite_number(str::from_utf8(token).ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::BufReader;

    /// The modes as the manual words them, on whole strings.
    fn oracle(expected: &str, got: &str, how: Comparison) -> bool {
        let fold = |text: &str| if how.ignore_case { text.to_lowercase() } else { text.to_owned() };
        let (expected, got) = (fold(expected), fold(got));
        let lines = |text: &str| {
            text.trim_end().split('\n').map(|line| line.trim_end().to_owned()).collect::<Vec<_>>()
        };
        let words = |text: &str| {
            let lines =
                text.split('\n').map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
            lines.filter(|line| !line.is_empty()).collect::<Vec<_>>()
        };
        let [ours, theirs] =
            [&expected, &got].map(|text| text.split_whitespace().collect::<Vec<_>>());
        let close =
            |(a, b): (&&str, &&str)| match (a.parse::<f64>(), b.parse::<f64>(), how.tolerance) {
                (Ok(a), Ok(b), Some(error)) => (a - b).abs() <= error * a.abs().max(1.0),
                _ => a == b,
            };
        match how.mode {
            Mode::Exact => expected == got,
            Mode::Lines | Mode::Values => lines(&expected) == lines(&got),
            Mode::LooseLines => words(&expected) == words(&got),
            Mode::Tokens => ours.len() == theirs.len() && ours.iter().zip(&theirs).all(close),
        }
    }

    #[test]
    fn agrees_with_the_plain_definitions() {
        let mut rng = fastrand::Rng::with_seed(1);
        let long = "7 ".repeat(70);
        let pieces =
            ["1", "0", ".", "a", "A", " ", " ", "\n", "\n", "\r\n", "\t", "", "1.0", &long];
        let mut accepted = 0;
        for _ in 0..30_000 {
            let mut parts: Vec<_> =
                (0..rng.usize(1..7)).map(|_| rng.choice(pieces).unwrap()).collect();
            let expected = parts.concat();
            for _ in 0..rng.usize(1..3) {
                let at = rng.usize(..parts.len());
                parts.splice(at..at + rng.usize(..2), rng.choice(pieces));
            }
            let got = parts.concat();
            let mode =
                rng.choice([Mode::Exact, Mode::Lines, Mode::LooseLines, Mode::Tokens]).unwrap();
            let tolerance = (mode == Mode::Tokens && rng.bool()).then_some(0.0321);
            let how =
                Comparison { mode, tolerance, ignore_case: rng.bool(), ..Comparison::default() };
            let reader = BufReader::with_capacity(rng.choice([1, 3, 500]).unwrap(), got.as_bytes());
            let same = first_mismatch(expected.as_bytes(), reader, how).unwrap().is_none();
            assert_eq!(same, oracle(&expected, &got, how), "{expected:?} {got:?} {how:?}");
            accepted += usize::from(same);
        }
        assert!(accepted > 3000, "{accepted}");
    }

    #[test]
    fn tolerance_includes_its_bound_and_only_finite_numbers() {
        let how = Comparison { tolerance: Some(1e-6), ..Comparison::default() };
        for (expected, got, same) in [
            ("0.3", "0.300001", true),
            ("0.3", "0.3000011", false),
            ("2000000", "2000002", true),
            ("2000000", "2000002.1", false),
            ("0", "-0.000001", true),
            ("1.0", "nan", false),
            ("1e999", "inf", false),
        ] {
            let found = first_mismatch(expected.as_bytes(), got.as_bytes(), how).unwrap();
            assert_eq!(found.is_none(), same, "{expected} {got}");
        }
    }
}
