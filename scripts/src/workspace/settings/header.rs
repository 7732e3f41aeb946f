//! The block of settings in a source's `//!` header: finding it, and writing into it.

use crate::text::is_invisible;
use std::ops::Range;
use std::path::Path;
use toml_edit::Document;

pub const KEYS: &str = "url, judge, time, memory, stack, output, compare, tolerance, \
    ignore_case, any_order, checker, interactor, objective, files, input, constraints, expect";

/// What is wrong, and on which line, counted from 1.
#[derive(Debug, PartialEq)]
pub struct Flaw {
    pub line: usize,
    pub cause: String,
}

impl Flaw {
    pub fn located(self, path: &Path) -> anyhow::Error {
        anyhow::anyhow!("{}:{}: {}", path.display(), self.line, self.cause)
    }
}

/// A setting's value, on its way into a header.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Text(String),
    /// Written over several lines, as `input` and `constraints` are.
    Lines(String),
    Number(f64),
    Flag(bool),
    List(Vec<String>),
}

/// The `//!` lines at the top, and the code after them.
pub fn split(code: &str) -> (&str, &str) {
    let in_header = |line: &&str| line.trim().is_empty() || line.trim().starts_with("//!");
    code.split_at(code.split_inclusive('\n').take_while(in_header).map(str::len).sum())
}

/// The lines between the block's fences, counted from 0.
pub fn find_block(code: &str) -> Result<Option<Range<usize>>, Flaw> {
    let flaw = |line, cause: &str| Err(Flaw { line, cause: cause.into() });
    if let Some(index) = misplaced_block(code) {
        let cause = "these settings would be ignored; start each of their lines with `//!`";
        return flaw(index + 1, cause);
    }
    let (mut block, mut start) = (None, None);
    // A module further down may have a header of its own.
    let in_header =
        |line: &&str| !["mod ", "pub ", "fn "].iter().any(|item| line.starts_with(item));
    for (index, line) in code.lines().take_while(in_header).enumerate() {
        match (line.trim().strip_prefix("//!").and_then(fence_label), start) {
            (Some(""), Some(first)) => (block, start) = (Some(first..index), None),
            (Some(label), None) if label.eq_ignore_ascii_case("toml") => {
                if block.is_some() {
                    return flaw(index + 1, "a second block of settings; merge the two");
                }
                start = Some(index + 1);
            }
            _ => {}
        }
    }
    start.map_or(Ok(block), |line| flaw(line, "the block of settings has no closing ``` line"))
}

fn fence_label(text: &str) -> Option<&str> {
    Some(text.trim().strip_prefix("```")?.trim_start_matches('`').trim())
}

/// The fence of a block that sets one of our keys, in a comment other than `//!`.
fn misplaced_block(code: &str) -> Option<usize> {
    let marks = [' ', '\t', '/', '*'];
    let opens = |line: &str| {
        let label = fence_label(line.trim_start_matches(marks).trim_start_matches('!'));
        !line.contains("//!") && label.is_some_and(|label| label.eq_ignore_ascii_case("toml"))
    };
    let sets_a_key = |line: &str| {
        let key = line.trim_start_matches(marks).split_once('=').map(|parts| parts.0.trim());
        KEYS.split(", ").any(|known| key == Some(known))
    };
    let lines: Vec<_> = code.lines().collect();
    (0..lines.len()).find(|&index| {
        let mut inside = lines[index + 1..].iter().take_while(|line| !line.contains("```"));
        lines[index].contains("```") && opens(lines[index]) && inside.any(|line| sets_a_key(line))
    })
}

/// The first line of the `//!` header, counted from 0, that reads as a setting but lies outside `block`.
pub fn stray_setting(code: &str, block: &Range<usize>) -> Option<usize> {
    let is_setting = |line: &str| {
        let text = line.trim().trim_start_matches("//!");
        let Some((key, value)) = text.split_once('=') else { return false };
        let value = value.trim();
        // Prose may say `output = the sum`, but it is no TOML.
        let is_toml = || ["'''", "\"\"\""].contains(&value) || Document::parse(text).is_ok();
        let is_example =
            ["input", "output"].contains(&key.trim()) && !value.starts_with(['"', '\'']);
        KEYS.split(", ").any(|known| known == key.trim()) && !is_example && is_toml()
    };
    let (header, _) = split(code);
    header.lines().enumerate().position(|(at, line)| !block.contains(&at) && is_setting(line))
}

/// The block as TOML, line for line.
pub fn block_text(code: &str, block: Range<usize>) -> String {
    let uncommented = |line: &str| {
        let text = line.trim().trim_start_matches("//!");
        format!("{}\n", text.strip_prefix(' ').unwrap_or(text))
    };
    code.lines().take(block.end).skip(block.start).map(uncommented).collect()
}

pub fn parse_block(toml: &str, first_line: usize) -> Result<Document<&str>, Flaw> {
    Document::parse(toml).map_err(|error| {
        let offset = error.span().unwrap_or_default().start;
        Flaw {
            line: first_line + crate::text::line_number(toml.as_bytes(), offset),
            cause: format!("{}; a setting looks like time = \"2s\"", error.message()),
        }
    })
}

/// The code with those of `settings` that it lacks, and their keys. Nothing else in it changes.
pub fn fill<'a>(code: &str, settings: &[(&'a str, Value)]) -> Result<(String, Vec<&'a str>), Flaw> {
    let block = find_block(code)?;
    let toml = block.clone().map(|block| block_text(code, block)).unwrap_or_default();
    let present = parse_block(&toml, block.as_ref().map_or(0, |block| block.start))?;
    let absent: Vec<_> = settings.iter().filter(|(key, _)| !present.contains_key(key)).collect();
    if absent.is_empty() {
        return Ok((code.into(), Vec::new()));
    }
    let mut added =
        commented(&absent.iter().map(|(key, value)| line(key, value)).collect::<String>());
    let at = match block {
        Some(block) => code.split_inclusive('\n').take(block.end).map(str::len).sum(),
        None => {
            let header = split(code).0.trim_end();
            let block = format!("//! ```toml\n{added}//! ```");
            added = if header.is_empty() { block + "\n\n" } else { format!("\n//!\n{block}") };
            header.len()
        }
    };
    if code.contains("\r\n") {
        added = added.replace('\n', "\r\n");
    }
    let keys = absent.iter().map(|setting| setting.0).collect();
    Ok(([&code[..at], &added, &code[at..]].concat(), keys))
}

/// The code less these keys, for settings that are to replace a template's.
pub fn without(code: &str, keys: &[&str]) -> Result<String, Flaw> {
    let Some(block) = find_block(code)? else { return Ok(code.into()) };
    let toml = block_text(code, block.clone());
    let mut table = parse_block(&toml, block.start)?.into_mut();
    table.retain(|key, _| !keys.contains(&key));
    let lines: Vec<_> = code.split_inclusive('\n').collect();
    let [before, after] = [&lines[..block.start], &lines[block.end..]].map(<[_]>::concat);
    Ok(before + &commented(&table.to_string()) + &after)
}

fn commented(toml: &str) -> String {
    toml.lines().map(|line| format!("//! {line}").trim_end().to_owned() + "\n").collect()
}

fn line(key: &str, value: &Value) -> String {
    let value = match value {
        Value::Text(text) => quoted(text),
        Value::Lines(text) => over_lines(text),
        Value::Number(number) => format!("{number:e}"),
        Value::Flag(flag) => flag.to_string(),
        Value::List(items) => {
            format!("[{}]", items.iter().map(|item| quoted(item)).collect::<Vec<_>>().join(", "))
        }
    };
    format!("{key} = {value}\n")
}

/// A TOML string on one line, with nothing in it that rustc minds in a comment.
fn quoted(text: &str) -> String {
    format!("\"{}\"", escaped(text))
}

fn escaped(text: &str) -> String {
    let escape = |c: char| {
        let is_unsafe = is_invisible(c) || "\"\\`".contains(c);
        if is_unsafe { format!("\\u{:04X}", c as u32) } else { c.into() }
    };
    text.chars().map(escape).collect()
}

/// Between `'''`, unless the text could end that string or the block.
fn over_lines(text: &str) -> String {
    let is_plain = !text.contains("'''")
        && !text.contains("```")
        && !text.contains(|c| c != '\n' && is_invisible(c));
    if is_plain {
        return format!("'''\n{}\n'''", text.trim_end());
    }
    let lines: Vec<_> = text.trim_end().split('\n').map(escaped).collect();
    format!("\"\"\"\n{}\n\"\"\"", lines.join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn filling_adds_only_what_is_absent() {
        let settings = [("time", Value::Text("3s".into())), ("tolerance", Value::Number(1e-6))];
        let block = "//! ```toml\n//! time = \"3s\"\n//! tolerance = 1e-6\n//! ```\n";
        for (before, after) in [
            ("fn main() {}", format!("{block}\nfn main() {{}}")),
            ("//! A\n\nfn main() {}", format!("//! A\n//!\n{block}\nfn main() {{}}")),
            (
                "//! ```toml\n//! time='1s' # mine\n//! ```\n",
                "//! ```toml\n//! time='1s' # mine\n//! tolerance = 1e-6\n//! ```\n".into(),
            ),
        ] {
            assert_eq!(fill(before, &settings).unwrap().0, after);
            if before.contains('\n') {
                let windows = |text: &str| text.replace('\n', "\r\n");
                assert_eq!(fill(&windows(before), &settings).unwrap().0, windows(&after));
            }
        }
    }

    #[test]
    fn any_text_is_read_back_as_it_was_written() {
        let pieces =
            ["a", " b", "\n", "'''", "```", "\"", "\\", "\u{202e}", "\rc", "//!", "é", "#"];
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let text: String = (0..rng.usize(..6)).map(|_| rng.choice(pieces).unwrap()).collect();
            let lines = format!("n{text}.\n");
            let settings =
                [("url", Value::Text(text.clone())), ("input", Value::Lines(lines.clone()))];
            let (code, _) = fill("fn main() {}", &settings).unwrap();
            assert!(!code.contains(['\r', '\u{202e}']), "{code}");
            assert_eq!(split(&code).1, "fn main() {}");
            let toml = block_text(&code, find_block(&code).unwrap().unwrap());
            let table = parse_block(&toml, 0).unwrap();
            assert_eq!(table["url"].as_str(), Some(&*text));
            assert_eq!(table["input"].as_str(), Some(&*lines));
        }
    }

    #[test]
    fn settings_in_another_kind_of_comment_are_refused() {
        for mark in ["///", "//", " *", ""] {
            let code = format!(
                "mod a;\n{mark} ```toml\n{mark} # Mine.\n{mark} time = \"1s\"\n{mark} ```\n"
            );
            let flaw = find_block(&code).unwrap_err();
            assert!(flaw.line == 2 && flaw.cause.contains("`//!`"), "{mark}: {flaw:?}");
        }
        assert_eq!(find_block("/// ```toml\n/// serde = \"1\"\n/// ```\nfn f() {}"), Ok(None));
        assert_eq!(find_block("// //! ```toml\n// //! time = \"1s\"\n// //! ```"), Ok(None));
    }
}
