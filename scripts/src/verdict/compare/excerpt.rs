//! The lines around one place in a text.

use super::bytes::is_space;
use crate::text::line_number;

/// How many bytes of a token are quoted on each side of the place.
const TOKEN_BEFORE: usize = 12;
const TOKEN_AFTER: usize = 40;

/// How much of a line is kept on each side of the place: more than any terminal shows.
const REACH: usize = 400;

#[derive(Clone)]
pub struct Excerpt {
    pub line: usize,
    pub column: usize,
    /// The place, in bytes from the start of a row's `bytes`.
    pub offset: usize,
    pub rows: Vec<ExcerptLine>,
    pub lines_after: usize,
    pub found: Found,
}

#[derive(Clone)]
pub struct ExcerptLine {
    pub number: usize,
    pub bytes: Vec<u8>,
    pub cut_before: usize,
    pub cut_after: usize,
}

/// What stands at the place.
#[derive(Clone)]
pub struct Found {
    /// The token that it lies in or that ends there; empty if there is none.
    pub token: Vec<u8>,
    pub gap: Option<Gap>,
}

/// What stands at a place where no token goes on.
#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    EmptyText,
    End,
    WhiteSpace(u8),
}

impl Excerpt {
    pub fn new(text: &[u8], at: usize) -> Excerpt {
        let line_start =
            |end: usize| memchr::memrchr(b'\n', &text[..end]).map_or(0, |newline| newline + 1);
        let (line, start) = (line_number(text, at), line_start(at));
        // Bytes that go on a character are not counted.
        let column = text[start..at].iter().filter(|&&byte| byte & 0xc0 != 0x80).count() + 1;
        let left = (at - start).saturating_sub(REACH);
        let (mut number, mut from) =
            if line > 1 { (line - 1, line_start(start - 1)) } else { (1, 0) };
        let last_line = line + line_number(&text[at..], (text.len() - at).saturating_sub(1)) - 1;
        // A note that two lines are left out would save only one.
        let last_shown = if last_line <= line + 3 { last_line } else { line + 1 };
        let mut rows = Vec::new();
        while number <= last_shown && from < text.len() {
            let end =
                memchr::memchr(b'\n', &text[from..]).map_or(text.len(), |length| from + length);
            let (first, last) = ((from + left).min(end), (from + left + 2 * REACH).min(end));
            let bytes = text[first..last].into();
            rows.push(ExcerptLine {
                number,
                bytes,
                cut_before: first - from,
                cut_after: end - last,
            });
            (number, from) = (number + 1, end + 1);
        }
        let lines_after = last_line - last_shown;
        let offset = at - start - left;
        Excerpt { line, column, offset, rows, lines_after, found: Found::new(text, at) }
    }
}

impl Found {
    fn new(text: &[u8], at: usize) -> Found {
        let in_token = |byte: &&u8| !is_space(**byte);
        let before = text[..at].iter().rev().take(TOKEN_BEFORE).take_while(in_token).count();
        let after = text[at..].iter().take(TOKEN_AFTER).take_while(in_token).count();
        let gap = match text.get(at) {
            _ if after > 0 => None,
            None if text.is_empty() => Some(Gap::EmptyText),
            None => Some(Gap::End),
            Some(&byte) => Some(Gap::WhiteSpace(byte)),
        };
        Found { token: text[at - before..at + after].into(), gap }
    }
}
