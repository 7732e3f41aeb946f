//! Text on its way in from a user's file, and on its way out to a terminal or a shell.

use anyhow::{Context, Result, anyhow};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use std::path::Path;

/// Drops a byte-order mark and turns UTF-16 into UTF-8. Any other bytes stay as they are.
pub fn decode(mut bytes: Vec<u8>) -> Result<Vec<u8>> {
    let (encoding, mark) = match (Encoding::for_bom(&bytes), &bytes[..]) {
        (_, [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..]) => {
            return Err(anyhow!("it is UTF-32; save it as UTF-8"));
        }
        (Some(found), _) => found,
        (None, [1..=127, 0, 1..=127, 0, ..]) => (UTF_16LE, 0),
        (None, [0, 1..=127, 0, 1..=127, ..]) => (UTF_16BE, 0),
        (None, _) => return Ok(bytes),
    };
    bytes.drain(..mark);
    if encoding == encoding_rs::UTF_8 {
        return Ok(bytes);
    }
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
    Ok(text.context("it is damaged UTF-16; save it as UTF-8")?.into_owned().into_bytes())
}

/// Turns CRLF into LF.
pub fn unix_lines(mut bytes: Vec<u8>) -> Vec<u8> {
    let Some(first) = memchr::memchr(b'\r', &bytes) else { return bytes };
    let mut kept = first;
    for at in first..bytes.len() {
        if !bytes[at..].starts_with(b"\r\n") {
            bytes[kept] = bytes[at];
            kept += 1;
        }
    }
    bytes.truncate(kept);
    bytes
}

/// Reads Rust or TOML, which their own tools accept only as UTF-8.
pub fn read_source(path: &Path) -> Result<String> {
    let text = String::from_utf8(std::fs::read(path)?).ok().filter(|text| !text.contains('\0'));
    let text = text.context("it is not UTF-8 (UTF-16?); save it as UTF-8")?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// Spells out whatever a terminal would obey or hide, line ends included.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for c in chunk.valid().chars() {
            if is_invisible(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
        }
        shown.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")));
    }
    shown
}

pub fn is_invisible(c: char) -> bool {
    let formatting = matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{feff}');
    formatting || c.is_control() || (c.is_whitespace() && c != ' ')
}

/// The first `most` characters, and `…` if there were more.
pub fn clip(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The last lines of a failed program's stderr, less blank ones and Rust's note on backtraces.
pub fn last_words(stderr: &str, most: usize) -> Vec<String> {
    let says_something = |line: &&str| !line.is_empty() && !line.starts_with("note: run with");
    let lines: Vec<_> = stderr.lines().map(str::trim).filter(says_something).collect();
    lines[lines.len().saturating_sub(most)..].iter().map(|line| clip(line, 160)).collect()
}

/// One word of a command that can be pasted into a shell.
pub fn shell_word(word: &str) -> String {
    match word.chars().all(|c| c.is_alphanumeric() || "_-./".contains(c)) {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

/// The choice that `typed` is likely a slip for.
pub fn nearest<'a>(typed: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let slips = |choice: &str| strsim::damerau_levenshtein(&typed, &choice.to_lowercase());
    let close = |choice: &&str| slips(choice) <= typed.len().div_ceil(3) || choice.contains(&typed);
    choices.into_iter().filter(close).min_by_key(|choice| slips(choice))
}

/// The number, from 1, of the line that holds a byte offset.
pub fn line_number(text: &[u8], offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text[..offset.min(text.len())]).count() + 1
}
