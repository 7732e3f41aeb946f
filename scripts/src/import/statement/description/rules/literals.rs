//! Reads the characters and words that a sentence spells out, such as `'#'` or `red`.

use crate::import::statement::description::phrases::Match;

/// Stand for a literal `$` and `-` until the rule is whole, since those mean something in a result.
const ESCAPES: [(char, char); 2] = [('$', '\u{e001}'), ('-', '\u{e002}')];

/// `None` for another kind of phrase.
pub fn read(kind: &str, text: &str) -> Option<Vec<Match>> {
    let is_character = |found: &Match| found.result.chars().count() == 1;
    let is_plain = |found: &Match| found.result.contains(char::is_alphanumeric);
    let characters = |all: Vec<Match>| all.into_iter().filter(is_character);
    Some(match kind {
        "literal" => literals(text),
        "quoted" => quoted(text),
        "character" => characters(literals(text)).collect(),
        "quoted_character" => characters(quoted(text)).collect(),
        "plain" => characters(literals(text)).filter(is_plain).collect(),
        "sign" => characters(literals(text)).filter(|found| !is_plain(found)).collect(),
        "whole_alphabet" => Vec::from_iter(whole_alphabet(text)),
        "prefix" => affixes(text, |before, _after| (before + 1).to_string()),
        "suffix" => affixes(text, |_before, after| match after {
            0 => "|$|".into(),
            _ => format!("|$|-{after}"),
        }),
        _ => return None,
    })
}

/// All 26 letters of one case, in a row or as `a, b, …, z`.
fn whole_alphabet(text: &str) -> Option<Match> {
    let end = text.find(['z', 'Z'])? + 1;
    let spelt = text[..end].replace([',', ' '], "").to_ascii_lowercase();
    let is_whole = spelt.chars().eq('a'..='z') || ["ab…z", "abc…z"].contains(&spelt.as_str());
    let range = if text.starts_with('A') { "A-Z" } else { "a-z" };
    is_whole.then(|| Match { end, result: range.into() })
}

/// The rules that put a word of several characters at one end of the string `$`. A character's
/// `position` follows from how many come before it in the word, and how many after.
fn affixes(text: &str, position: fn(usize, usize) -> String) -> Vec<Match> {
    let mut all = Vec::new();
    for Match { end, result: word } in literals(text) {
        let length = word.chars().count();
        let mut rules = vec![format!("|$| >= {length}")];
        for (before, letter) in word.chars().enumerate() {
            rules.push(format!("$[{}] = \"{letter}\"", position(before, length - 1 - before)));
        }
        if length > 1 {
            all.push(Match { end, result: rules.join("\n") });
        }
    }
    all
}

fn escaped(text: &str) -> String {
    text.chars().map(|c| ESCAPES.iter().find(|pair| pair.0 == c).map_or(c, |pair| pair.1)).collect()
}

/// Among characters, a literal `-` goes last, where it makes no range.
pub fn unescaped(rule: &str) -> String {
    let [(dollar, for_dollar), (hyphen, for_hyphen)] = ESCAPES;
    let rule = rule.replace(for_dollar, &dollar.to_string());
    if rule.contains(" consists of ") && rule.contains(for_hyphen) {
        format!("{}{hyphen}", rule.replace(for_hyphen, ""))
    } else {
        rule.replace(for_hyphen, &hyphen.to_string())
    }
}

/// A word, a number or one sign, with or without quotes.
fn literals(text: &str) -> Vec<Match> {
    let word = |text: &str| text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let lengths = match text.bytes().next() {
        Some(b'-') if word(&text[1..]) > 0 => vec![1, 1 + word(&text[1..])],
        // It opens a remark or a bound, as in `n characters (1≤n≤9)`.
        Some(b'(') if word(&text[1..]) > 0 => Vec::new(),
        Some(first) if first.is_ascii_graphic() => vec![word(text).max(1)],
        _ => Vec::new(),
    };
    // Nor is a quote that lacks its partner, or the stroke of `and/or`.
    let is_joiner =
        |end: usize| matches!(&text[..end], "," | "and" | "or" | "\"") || text.starts_with("/or");
    let bare = lengths
        .into_iter()
        .filter(|&end| !is_joiner(end))
        .map(|end| Match { end, result: escaped(&text[..end]) });
    quoted(text)
        .into_iter()
        .filter(|found| !found.result.contains([' ', ',']))
        .chain(bare)
        .collect()
}

fn quoted(text: &str) -> Vec<Match> {
    let inside =
        ['"', '\'', '`'].into_iter().find_map(|quote| text.strip_prefix(quote)?.split_once(quote));
    let inside =
        inside.map(|(inside, _)| inside).filter(|inside| !inside.is_empty() && inside.is_ascii());
    Vec::from_iter(inside.map(|inside| Match { end: inside.len() + 2, result: escaped(inside) }))
}
