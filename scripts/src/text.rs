//! Text on its way in from a user's file, and on its way out to a terminal or a shell.

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs::Encoding;
use proc_macro2::{TokenStream, TokenTree};
use std::hash::{DefaultHasher, Hasher};
use std::path::Path;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// How deep brackets may nest in Rust that the tool reads. rustc itself crashes near 1,200.
pub const DEEPEST_NESTING: usize = 256;

/// A file with a byte-order mark becomes UTF-8 without one. Any other bytes stay as they are.
pub fn decode(bytes: Vec<u8>) -> Result<Vec<u8>> {
    let Some((encoding, mark)) = Encoding::for_bom(&bytes) else { return Ok(bytes) };
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
    let text = text.with_context(|| format!("it is damaged {}; save it as UTF-8", encoding.name()));
    Ok(text?.into_owned().into_bytes())
}

/// Turns CRLF into LF.
pub fn unix_lines(mut bytes: Vec<u8>) -> Vec<u8> {
    let Some(first) = memchr::memchr(b'\r', &bytes) else { return bytes };
    let mut kept = first;
    for at in first..bytes.len() {
        if bytes[at] != b'\r' || bytes.get(at + 1) != Some(&b'\n') {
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

/// Lexes Rust, and refuses nesting that would overflow the stack of whatever walks it.
pub fn rust_tokens(code: &str) -> Result<TokenStream> {
    let tokens: TokenStream = code.parse().map_err(|error: proc_macro2::LexError| {
        anyhow!("line {}: a bracket or a quote is not closed", error.span().start().line)
    })?;
    let mut pending = vec![(tokens.clone(), 0)];
    while let Some((tokens, depth)) = pending.pop() {
        for token in tokens {
            let TokenTree::Group(group) = token else { continue };
            ensure!(
                depth < DEEPEST_NESTING,
                "line {}: brackets nest more than {DEEPEST_NESTING} deep, which is the limit",
                group.span().start().line
            );
            pending.push((group.stream(), depth + 1));
        }
    }
    Ok(tokens)
}

/// Equal for equal bytes, in every run of one build of the tool.
pub fn fingerprint(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

/// Blind to white space at the ends of lines and of the text. It is stored with scores, so it is the
/// same in every release: FNV-1a.
pub fn fingerprint_of_lines(text: &[u8]) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for line in text.trim_ascii_end().split(|&byte| byte == b'\n') {
        for &byte in line.trim_ascii_end().iter().chain(b"\n") {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }
    hash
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

/// The columns that it takes on a terminal.
pub fn width(text: &str) -> usize {
    text.width()
}

/// What fits in `columns`, and `…` if there was more.
pub fn clip(text: &str, columns: usize) -> String {
    let mut used = 0;
    for (at, c) in text.char_indices() {
        used += c.width().unwrap_or(0).max(1);
        if used > columns {
            return format!("{}…", &text[..at]);
        }
    }
    text.to_owned()
}

/// The last lines of a failed program's stderr, less blank ones and Rust's note on backtraces.
pub fn last_words(stderr: &str, most: usize) -> Vec<String> {
    let says_something = |line: &&str| !line.is_empty() && !line.starts_with("note: run with");
    let lines: Vec<_> = stderr.lines().map(str::trim).filter(says_something).collect();
    lines[lines.len().saturating_sub(most)..].iter().map(|line| clip(line, 160)).collect()
}

/// One word of a command that can be pasted into a shell.
pub fn shell_word(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-./".contains(c));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

/// The choice that `typed` is likely a slip for.
pub fn nearest<'a>(typed: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let slips = |choice: &str| strsim::damerau_levenshtein(&typed, &choice.to_lowercase());
    // A name of one letter is one slip from any other, and a part of many.
    let most_slips = typed.len().div_ceil(3).min(typed.len().saturating_sub(1));
    let close =
        |choice: &&str| slips(choice) <= most_slips || typed.len() > 1 && choice.contains(&typed);
    choices.into_iter().filter(close).min_by_key(|choice| slips(choice))
}

pub fn finite_number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The order in which `2` comes before `10`.
pub fn natural_order(a: &str, b: &str) -> std::cmp::Ordering {
    alphanumeric_sort::compare_str(a, b)
}

/// The number, from 1, of the line that holds a byte offset.
pub fn line_number(text: &[u8], offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text[..offset.min(text.len())]).count() + 1
}
