//! Whether a string's letters are allowed, balanced, or differ.

use crate::input::model::{BRACKETS, Variety};

pub fn is_balanced(text: &str) -> bool {
    let mut awaited = Vec::new();
    for letter in text.chars() {
        if let Some(&(_, close)) = BRACKETS.iter().find(|pair| pair.0 == letter) {
            awaited.push(close);
        } else if BRACKETS.iter().any(|pair| pair.1 == letter) && awaited.pop() != Some(letter) {
            return false;
        }
    }
    awaited.is_empty()
}

pub fn consists_of(text: &str, letters: &[char]) -> bool {
    text.chars().all(|letter| letters.contains(&letter))
}

pub fn letters_differ(text: &str, variety: Variety) -> bool {
    match variety {
        Variety::Neighbours => text.chars().zip(text.chars().skip(1)).all(|(a, b)| a != b),
        Variety::All => text.char_indices().all(|(at, letter)| !text[..at].contains(letter)),
    }
}

/// The letter at a position from 1, if the string is that long.
pub fn letter_at(text: &str, position: i64) -> Option<char> {
    text.chars().nth(usize::try_from(position).ok()?.checked_sub(1)?)
}
