//! Prints values as a judge would: with single spaces, and an empty line for an empty list.

use super::values::{Cursor, REAL_PARTS, Values};
use crate::input::model::{BlockId, Item, Kind, ROOT, Repeat, Shape};

pub fn print(shape: &Shape, values: &Values) -> Vec<u8> {
    let mut printer = Printer { shape, cursor: Cursor::new(values), text: Vec::new() };
    printer.block(ROOT);
    printer.end_line();
    printer.text
}

/// A real that is kept in `REAL_PARTS`, cut to so many decimals.
pub fn show_real(parts: i64, decimals: u32) -> String {
    let (sign, size) = (if parts < 0 { "-" } else { "" }, parts.unsigned_abs());
    let fraction = format!(".{:09}", size % REAL_PARTS as u64);
    let fraction = fraction[..=decimals as usize].trim_end_matches('.');
    format!("{sign}{}{fraction}", size / REAL_PARTS as u64)
}

/// Each word is followed by a space, which the end of a line replaces.
struct Printer<'a> {
    shape: &'a Shape,
    cursor: Cursor<'a>,
    text: Vec<u8>,
}

impl Printer<'_> {
    fn block(&mut self, block: BlockId) {
        let shape = self.shape;
        for item in &shape[block].items {
            match *item {
                Item::Field(field) => match shape[field].kind {
                    Kind::Integer => {
                        let number = self.cursor.number(field);
                        self.word(itoa::Buffer::new().format(number));
                    }
                    Kind::Real { decimals } => {
                        let real = show_real(self.cursor.number(field), decimals);
                        self.word(&real);
                    }
                    Kind::Text | Kind::Huge { .. } => {
                        let text = self.cursor.text(field);
                        self.word(text);
                    }
                },
                Item::Literal(ref word) => self.word(word),
                Item::Block(inner) => self.turns(inner),
                Item::OneOf(ref arms) => arms.iter().for_each(|&arm| self.turns(arm)),
                Item::LineEnd => self.end_line(),
            }
        }
    }

    fn turns(&mut self, block: BlockId) {
        let (repeat, turns) = (&self.shape[block].repeat, self.cursor.turns(block));
        for _ in 0..turns {
            if let Repeat::When(word) = repeat {
                self.word(word);
            }
            self.block(block);
        }
        // A solution that reads by line expects one even for a list of nothing.
        if turns == 0 && self.shape.is_row(block) && self.text.last() != Some(&b' ') {
            self.text.push(b' ');
        }
        if let Repeat::Until(words) = repeat {
            words.iter().for_each(|word| self.word(word));
            self.end_line();
        }
    }

    fn word(&mut self, word: &str) {
        self.text.extend_from_slice(word.as_bytes());
        self.text.push(b' ');
    }

    fn end_line(&mut self) {
        if let Some(last @ b' ') = self.text.last_mut() {
            *last = b'\n';
        }
    }
}
