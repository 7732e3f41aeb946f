//! Small pieces cut from large files, enough to explain a verdict.

use super::compare::{self, Mismatch, is_space};
use super::{Evidence, Judgement, Verdict};
use crate::text::{clip, line_number, visible};
use crate::units::grouped;
use crate::workspace::settings::Comparison;
use std::fs::File;
use std::io::{BufReader, Read, Result, Seek, SeekFrom};
use std::os::unix::fs::FileExt;

/// The start or the end of a file.
#[derive(Clone, Default)]
pub struct Snippet {
    pub bytes: Vec<u8>,
    pub left_out: u64,
}

impl Snippet {
    pub fn head(file: &File, most: u64) -> Result<Snippet> {
        Snippet::cut(file, most, false)
    }

    pub fn tail(file: &File, most: u64) -> Result<Snippet> {
        Snippet::cut(file, most, true)
    }

    fn cut(file: &File, most: u64, from_end: bool) -> Result<Snippet> {
        let length = file.metadata()?.len();
        let mut bytes = vec![0; length.min(most) as usize];
        let left_out = length.saturating_sub(most);
        file.read_exact_at(&mut bytes, if from_end { left_out } else { 0 })?;
        Ok(Snippet { bytes, left_out })
    }
}

pub fn read_whole(file: &File) -> Result<Vec<u8>> {
    Ok(Snippet::head(file, u64::MAX)?.bytes)
}

/// A line of the user's source.
#[derive(Clone)]
pub struct Site {
    pub path: String,
    pub line: usize,
    pub code: String,
}

#[derive(Clone)]
pub struct Difference {
    pub expected: Excerpt,
    pub got: Excerpt,
}

/// A window on a text, around one place in it.
#[derive(Clone)]
pub struct Excerpt {
    pub line: usize,
    pub column: usize,
    /// The place, in bytes from the window's left edge.
    pub offset: usize,
    pub rows: Vec<Row>,
    pub lines_after: usize,
    /// What stands at the place, in words.
    found: String,
}

#[derive(Clone)]
pub struct Row {
    pub number: usize,
    pub bytes: Vec<u8>,
    pub cut_before: usize,
    pub cut_after: usize,
}

const WINDOW: usize = 48;

impl Excerpt {
    fn new(text: &[u8], at: usize) -> Excerpt {
        let line_start =
            |end: usize| memchr::memrchr(b'\n', &text[..end]).map_or(0, |newline| newline + 1);
        let (line, start) = (line_number(text, at), line_start(at));
        let is_char_start = |byte: &&u8| **byte & 0xc0 != 0x80;
        let column = text[start..at].iter().filter(is_char_start).count() + 1;
        let mut left = if at - start < WINDOW - 8 { 0 } else { at - start - WINDOW / 2 };
        left += text[start + left..at].iter().take_while(|byte| !is_char_start(byte)).count();
        let (mut number, mut from) =
            if line > 1 { (line - 1, line_start(start - 1)) } else { (1, 0) };
        let mut rows = Vec::new();
        while number <= line + 1 && from < text.len() {
            let end =
                memchr::memchr(b'\n', &text[from..]).map_or(text.len(), |length| from + length);
            let (first, last) = ((from + left).min(end), (from + left + WINDOW).min(end));
            rows.push(Row {
                number,
                bytes: text[first..last].into(),
                cut_before: first - from,
                cut_after: end - last,
            });
            (number, from) = (number + 1, end + 1);
        }
        let rest = text.get(from..).unwrap_or_default();
        let lines_after = if rest.is_empty() { 0 } else { line_number(rest, rest.len() - 1) };
        Excerpt {
            line,
            column,
            offset: at - start - left,
            rows,
            lines_after,
            found: describe(text, at),
        }
    }
}

fn describe(text: &[u8], at: usize) -> String {
    let in_token = |byte: &&u8| !is_space(**byte);
    let before = text[..at].iter().rev().take(12).take_while(in_token).count();
    let after = text[at..].iter().take(40).take_while(in_token).count();
    let token = || format!("`{}`", clip(&visible(&text[at - before..at + after]), 24));
    let what = match text.get(at) {
        _ if after > 0 => return token(),
        None if text.is_empty() => "nothing".into(),
        None => "the end".into(),
        Some(b'\n') => "a line end".into(),
        Some(b' ') => "a space".into(),
        Some(&byte) => format!("`{}`", visible([byte])),
    };
    if before > 0 { format!("{} then {what}", token()) } else { what }
}

/// AC, or WA with the first difference. Only one of the two texts is in memory at a time.
pub fn compare(answer: Vec<u8>, output: &File, how: Comparison) -> Result<Judgement> {
    let from = |at: Mismatch, how| {
        let mut file = output;
        file.seek(SeekFrom::Start(at.got as u64))?;
        let reader = BufReader::with_capacity((answer.len() + 64).min(64 << 10), file.by_ref());
        compare::first_mismatch(&answer[at.expected..], reader, how)
    };
    let Some(at) = from(Mismatch { expected: 0, got: 0 }, how)? else {
        return Ok(Judgement::new(Verdict::AC, ""));
    };
    // All before this token matched, so a gentler comparison can start from it.
    let begun = answer[..at.expected]
        .iter()
        .rev()
        .take(at.got)
        .take_while(|&&byte| !is_space(byte))
        .count();
    let token = Mismatch { expected: at.expected - begun, got: at.got - begun };
    let fractional = answer.contains(&b'.');
    let mut gentler = compare::alternatives(how)
        .into_iter()
        .filter(|other| fractional || other.0.tolerance == how.tolerance);
    let hint = gentler
        .find(|other| matches!(from(token, other.0), Ok(None)))
        .map(|other| other.1.to_owned());
    let expected = Excerpt::new(&answer, at.expected);
    drop(answer);
    let got = Excerpt::new(&read_whole(output)?, at.got);
    let place = format!("line {}, column {}", grouped(got.line), grouped(got.column));
    let brief = |found: &str| found.replace(" then a line end", "").replace(" then the end", "");
    let message = match (brief(&expected.found), brief(&got.found)) {
        (ours, theirs)
            if ours != theirs && !theirs.contains(" then ") && !ours.contains(" then ") =>
        {
            format!("{place}: expected {ours}, got {theirs}")
        }
        _ => format!("{place}: expected {}, got {}", expected.found, got.found),
    };
    let evidence = Evidence::Difference(Box::new(Difference { expected, got }));
    Ok(Judgement { hint, ..Judgement::new(Verdict::WA, message).because(evidence) })
}
