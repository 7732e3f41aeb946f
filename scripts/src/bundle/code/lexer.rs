//! Text → tokens, with nothing lost: leads, texts and trails add up to the text again.
//!
//! proc-macro2 drops the layout and the comments that a bundle keeps, and took a third of the time
//! of bundling. This accepts any text, since mistakes are the compiler's to report.

use super::token::{Class, Token, Tokens, paired};

pub fn lex(text: &str) -> Tokens {
    let text: &'static str = text.to_owned().leak();
    let mut tokens = Vec::new();
    let (mut lead_start, mut start) = (0, gap(text, 0).end);
    while start < text.len() {
        let (class, end) = token(text, start);
        let next = gap(text, end);
        tokens.push(Token {
            class,
            text: &text[start..end],
            lead: if lead_start == start { "" } else { &text[lead_start..start] },
            trail: if end == next.trail_end { "" } else { &text[end..next.trail_end] },
            start,
            size: 1,
        });
        (lead_start, start) = (next.trail_end, next.end);
    }
    paired(tokens)
}

/// Tokens that are in no source, to stand where `place` stood.
pub fn lex_at(text: &str, place: &Token) -> Vec<Token> {
    let mut tokens = lex(text).to_vec();
    tokens.iter_mut().for_each(|token| token.start = place.start);
    if let Some(first) = tokens.first_mut() {
        first.lead = place.lead;
    }
    tokens
}

/// The spaces and comments between two tokens.
struct Gap {
    /// Up to here they belong to the token before.
    trail_end: usize,
    end: usize,
}

fn gap(text: &str, start: usize) -> Gap {
    let bytes = text.as_bytes();
    let (mut at, mut trail_end, mut on_first_line) = (start, start, true);
    while at < bytes.len() {
        match bytes[at] {
            b' ' | b'\t' | b'\r' | 0x0b | 0x0c => at += 1,
            b'\n' => (at, on_first_line) = (at + 1, false),
            b'/' if matches!(byte(bytes, at + 1), b'/' | b'*') => {
                let (opener, mark) = (bytes[at + 1], byte(bytes, at + 2));
                at = if opener == b'/' { line_end(bytes, at) } else { comment_end(bytes, at) };
                if mark == b'!' || (on_first_line && opener == b'/' && mark != b'/') {
                    trail_end = at;
                }
            }
            _ => break,
        }
    }
    Gap { trail_end, end: at }
}

/// Zero past the end.
fn byte(bytes: &[u8], at: usize) -> u8 {
    if at < bytes.len() { bytes[at] } else { 0 }
}

fn line_end(bytes: &[u8], mut at: usize) -> usize {
    while at < bytes.len() && bytes[at] != b'\n' {
        at += 1;
    }
    if bytes[at - 1] == b'\r' { at - 1 } else { at }
}

/// Block comments nest.
fn comment_end(bytes: &[u8], mut at: usize) -> usize {
    let mut depth = 0;
    while at < bytes.len() {
        match (bytes[at], byte(bytes, at + 1)) {
            (b'/', b'*') => (at, depth) = (at + 2, depth + 1),
            (b'*', b'/') if depth == 1 => return at + 2,
            (b'*', b'/') => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    at
}

fn token(text: &str, start: usize) -> (Class, usize) {
    let bytes = text.as_bytes();
    match (bytes[start], byte(bytes, start + 1)) {
        (b'0'..=b'9', _) => (Class::Literal, number_end(bytes, start)),
        (b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80.., _) => word_or_prefixed(bytes, start),
        (b'"', _) | (b'\'', b'\\') => (Class::Literal, quoted_end(bytes, start)),
        (b'\'', _) if text[start + 1..].chars().nth(1) == Some('\'') => {
            (Class::Literal, quoted_end(bytes, start))
        }
        (b'\'', _) => (Class::Lifetime, word_end(bytes, start + 1)),
        (b':', b':') | (b'-' | b'=', b'>') | (b'.', b'.') | (b'!', b'=') => {
            (Class::Sign, start + 2)
        }
        _ => (Class::Sign, start + 1),
    }
}

fn word_end(bytes: &[u8], mut at: usize) -> usize {
    while at < bytes.len()
        && matches!(bytes[at], b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | 0x80..)
    {
        at += 1;
    }
    at
}

/// A word may turn out to be the start of `b'x'`, `c"x"`, `r#"x"#` or `r#name`.
fn word_or_prefixed(bytes: &[u8], start: usize) -> (Class, usize) {
    let end = word_end(bytes, start);
    if !matches!(byte(bytes, end), b'"' | b'\'' | b'#') {
        return (Class::Word, end);
    }
    let hashes = bytes[end..].iter().take_while(|&&byte| byte == b'#').count();
    match (&bytes[start..end], hashes, byte(bytes, end + hashes)) {
        (b"b" | b"c", 0, b'"') | (b"b", 0, b'\'') => (Class::Literal, quoted_end(bytes, end)),
        (b"r" | b"br" | b"cr", _, b'"') => {
            let (closer, body) = ([b"\"", &bytes[end..end + hashes]].concat(), end + hashes + 1);
            let length = memchr::memmem::find(&bytes[body..], &closer);
            (Class::Literal, length.map_or(bytes.len(), |length| body + length + closer.len()))
        }
        (b"r", 1, _) => (Class::Word, word_end(bytes, end + 1)),
        _ => (Class::Word, end),
    }
}

fn quoted_end(bytes: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while at < bytes.len() && bytes[at] != bytes[start] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    word_end(bytes, bytes.len().min(at + 1))
}

/// The dot of `1.5` and of `1.` is the number's; that of `1..2` and of `1.max(2)` is not.
fn number_end(bytes: &[u8], start: usize) -> usize {
    let end = word_end(bytes, start);
    match (byte(bytes, end), byte(bytes, end + 1)) {
        (b'.', b'0'..=b'9') => word_end(bytes, end + 1),
        (b'.', next) if next != b'.' && word_end(bytes, end + 1) == end + 1 => end + 1,
        _ => end,
    }
}

#[test]
fn any_text_is_given_back_whole() {
    let pieces = "a r b c é 1 . ' \" # \\ / * ! : { ) \n \r \t".split(' ').collect::<Vec<_>>();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let text: String = (0..8).map(|_| *rng.choice(&pieces).unwrap()).collect();
        let tokens = lex(&text);
        let joined: String = tokens.iter().flat_map(|t| [t.lead, t.text, t.trail]).collect();
        let rest = text.strip_prefix(&joined).unwrap_or_else(|| panic!("{text:?}"));
        assert!(lex(rest).is_empty(), "{text:?}");
        assert!(tokens.iter().all(|token| text[token.start..token.end()] == *token.text));
    }
}
