//! Guesses what an input's strings are made of.

use std::collections::BTreeSet;

/// With more letters than this, strings are free text, where a few letters collide more often.
const FEW: usize = 6;

/// From the characters that the solution `spelled` out, and from sample inputs.
pub fn guess(spelled: &BTreeSet<char>, samples: &[String]) -> String {
    let mut letters = seen(samples);
    let kinds =
        [(char::is_ascii_lowercase as fn(&char) -> bool, "abc"), (char::is_ascii_uppercase, "ABC")];
    for (is_kind, few) in kinds {
        if letters.iter().filter(|letter| is_kind(letter)).count() > FEW {
            letters.retain(|letter| !is_kind(letter));
            letters.extend(few.chars());
        }
    }
    letters.extend(spelled);
    if letters.iter().any(|letter| ('2'..='9').contains(letter)) {
        letters.extend('0'..='9');
    }
    match String::from_iter(letters).as_str() {
        "" | "a" | "az" => "abc".into(),
        "A" | "AZ" => "ABC".into(),
        "#" | "." | "#." => ".#".into(),
        "0" | "1" => "01".into(),
        "(" | ")" => "()".into(),
        one if one.len() == 1 => format!("{one}{}", if one == "b" { 'a' } else { 'b' }),
        several => several.into(),
    }
}

/// Where every token is a number, the strings are of digits, and likely the longest tokens.
fn seen(samples: &[String]) -> BTreeSet<char> {
    let tokens = || samples.iter().flat_map(|sample| sample.split_whitespace());
    let is_number =
        |token: &str| token.contains(|c: char| c.is_ascii_digit()) && token.parse::<f64>().is_ok();
    let words: BTreeSet<_> =
        tokens().filter(|token| !is_number(token)).flat_map(str::chars).collect();
    if !words.is_empty() {
        return words;
    }
    let longest = tokens().map(str::len).max();
    tokens().filter(|token| Some(token.len()) == longest).flat_map(str::chars).collect()
}

#[test]
fn samples_show_what_the_solution_leaves_unsaid() {
    for (spelled, sample, alphabet) in [
        ("R", "4\nRRLR", "LR"),
        ("GS", "2 3\nS.#\n..G", "#.GS"),
        ("0", "1234", "0123456789"),
        ("1", "4\n0110", "01"),
        ("a", "2\nkeyboard\nmouse", "abc"),
        ("x", "keyboard 0.5", "abcx"),
        ("#", "", ".#"),
    ] {
        assert_eq!(guess(&spelled.chars().collect(), &[sample.into()]), alphabet);
    }
}
