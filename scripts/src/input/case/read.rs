//! Reads an input as proconio would: word by word, whatever the lines.

use super::values::{Current, REAL_PARTS, Values};
use crate::input::model::{BlockId, Field, FieldId, Item, Kind, ROOT, Repeat, Shape};
use crate::text::{clip, line_number, visible};
use std::fmt;

/// Why a text does not have a shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Misfit {
    pub line: usize,
    pub cause: String,
    /// The field that got a word of another kind, and that word.
    pub wrong_kind: Option<(FieldId, String)>,
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

/// The values of a text that has this shape to its very end.
pub fn read(shape: &Shape, text: &[u8]) -> Result<Values, Misfit> {
    Reader::new(shape, text).whole().map(|reader| reader.values)
}

/// The values of a text that starts with this shape.
pub fn read_start(shape: &Shape, text: &[u8]) -> Result<Values, Misfit> {
    let mut reader = Reader::new(shape, text);
    reader.block(ROOT).map(|()| reader.values)
}

/// The line of a field's value, by its place in the field's column.
pub fn line_of(shape: &Shape, text: &[u8], field: FieldId, place: usize) -> Option<usize> {
    let reader = Reader { watched: Some(Item::Field(field)), ..Reader::new(shape, text) };
    Some(line_number(text, *reader.whole().ok()?.marks.get(place)?))
}

/// Where each turn of a block starts, and then where the last one ends.
pub fn turn_offsets(shape: &Shape, text: &[u8], block: BlockId) -> Option<Vec<usize>> {
    let reader = Reader { watched: Some(Item::Block(block)), ..Reader::new(shape, text) };
    Some(reader.whole().ok()?.marks)
}

struct Reader<'a> {
    shape: &'a Shape,
    text: &'a [u8],
    /// Always at a word, or at the end.
    at: usize,
    values: Values,
    current: Current,
    /// Turns may read nothing, so the text's end alone would not stop a huge count.
    turns_left: usize,
    watched: Option<Item>,
    /// The offsets at which `watched` was met.
    marks: Vec<usize>,
}

impl<'a> Reader<'a> {
    fn new(shape: &'a Shape, text: &'a [u8]) -> Reader<'a> {
        let mut reader = Reader {
            shape,
            text,
            at: if text.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 },
            values: Values::new(shape),
            current: Current::new(shape),
            turns_left: 1_000_000 + 8 * text.len(),
            watched: None,
            marks: Vec::new(),
        };
        reader.advance(0);
        reader
    }

    fn whole(mut self) -> Result<Self, Misfit> {
        self.block(ROOT)?;
        match self.peek() {
            [] => Ok(self),
            word => Err(self.misfit(format!("`{}` is left over at the end", shown(word)))),
        }
    }

    fn block(&mut self, block: BlockId) -> Result<(), Misfit> {
        let shape = self.shape;
        for item in &shape[block].items {
            match item {
                Item::Field(field) => self.field(*field)?,
                Item::Literal(word) if self.eat(word) => {}
                Item::Literal(word) => return Err(self.expected(&format!("`{word}`"))),
                Item::Block(inner) => self.list(*inner)?,
                Item::OneOf(arms) => self.query(arms)?,
                Item::LineEnd => {}
            }
        }
        Ok(())
    }

    fn list(&mut self, block: BlockId) -> Result<(), Misfit> {
        let shape = self.shape;
        let count = shape.count(block).map(|count| (count, self.current.value(count).floor()));
        if let Some((count, turns @ ..0)) = count {
            return Err(self.misfit(format!("the length {} is {turns}", shape.show(count))));
        }
        let is_watched = self.watched == Some(Item::Block(block));
        let mut turns = 0;
        loop {
            if is_watched {
                self.marks.push(self.at);
            }
            let is_over = match &shape[block].repeat {
                Repeat::Until(words) => self.peek().is_empty() || self.eat_all(words),
                _ => count.is_none_or(|(_, count)| turns as i128 == count),
            };
            if is_over {
                self.values.turns[block.0].push(turns);
                return Ok(());
            }
            let turns_left = self.turns_left.checked_sub(1);
            self.turns_left = turns_left.ok_or_else(|| self.misfit("a list never ends".into()))?;
            turns += 1;
            self.current.positions[block.0] = turns;
            self.block(block)?;
        }
    }

    fn query(&mut self, arms: &[BlockId]) -> Result<(), Misfit> {
        let shape = self.shape;
        let Some(&chosen) = arms.iter().find(|&&arm| self.eat(shape.leading_word(arm))) else {
            let words: Vec<_> = arms.iter().map(|&arm| shape.leading_word(arm)).collect();
            return Err(self.expected(&format!("a kind of query ({})", words.join(", "))));
        };
        for &arm in arms {
            self.values.turns[arm.0].push(usize::from(arm == chosen));
        }
        self.block(chosen)
    }

    fn field(&mut self, field: FieldId) -> Result<(), Misfit> {
        let (word, Field { name, kind, .. }) = (self.peek(), &self.shape[field]);
        if word.is_empty() {
            return Err(self.expected(name));
        }
        let text = || String::from_utf8_lossy(word);
        let number = match kind {
            Kind::Integer | Kind::Huge { .. } => integer(word),
            Kind::Real { .. } => real(&text()),
            Kind::Text => Some(text().chars().count() as i64),
        };
        let Some(number) = number else {
            let wanted = if matches!(kind, Kind::Real { .. }) { "a number" } else { "an integer" };
            let misfit = self.expected(&format!("{wanted} for {name}"));
            return Err(Misfit { wrong_kind: Some((field, text().into())), ..misfit });
        };
        if kind.has_text() {
            self.values.texts[field.0].push(text().into());
        }
        if matches!(self.watched, Some(Item::Field(watched)) if watched == field) {
            self.marks.push(self.at);
        }
        self.values.numbers[field.0].push(number);
        self.current.fields[field.0] = number;
        self.advance(word.len());
        Ok(())
    }

    fn peek(&self) -> &'a [u8] {
        let rest = &self.text[self.at..];
        &rest[..rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len())]
    }

    fn advance(&mut self, bytes: usize) {
        self.at = self.text.len() - self.text[self.at + bytes..].trim_ascii_start().len();
    }

    fn eat(&mut self, word: &str) -> bool {
        let is_next = self.peek() == word.as_bytes();
        if is_next {
            self.advance(word.len());
        }
        is_next
    }

    fn eat_all(&mut self, words: &[String]) -> bool {
        let start = self.at;
        let are_next = !words.is_empty() && words.iter().all(|word| self.eat(word));
        if !are_next {
            self.at = start;
        }
        are_next
    }

    fn expected(&self, what: &str) -> Misfit {
        self.misfit(match self.peek() {
            [] => format!("it ends where {what} should be"),
            word => format!("expected {what}, got `{}`", shown(word)),
        })
    }

    fn misfit(&self, cause: String) -> Misfit {
        let at = self.at.min(self.text.trim_ascii_end().len());
        Misfit { line: line_number(self.text, at), cause, wrong_kind: None }
    }
}

fn shown(word: &[u8]) -> String {
    clip(&visible(&word[..word.len().min(100)]), 20)
}

fn integer(word: &[u8]) -> Option<i64> {
    let (sign, digits) = match word {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    let append = |number: i64, digit: &u8| {
        let digit = digit.is_ascii_digit().then(|| i64::from(digit - b'0'))?;
        Some(number.saturating_mul(10).saturating_add(sign * digit))
    };
    if digits.is_empty() { None } else { digits.iter().try_fold(0, append) }
}

/// In `REAL_PARTS`. Plain decimals are read exactly, which a float cannot do near 10^9.
fn real(word: &str) -> Option<i64> {
    let (whole, decimals) = word.split_once('.').unwrap_or((word, ""));
    let float = word.parse::<f64>().ok().filter(|float| float.is_finite())?;
    match integer(format!("{whole}{decimals:0<9}").as_bytes()) {
        Some(exact) if decimals.len() <= 9 => Some(exact),
        _ => Some((float * REAL_PARTS as f64).round() as i64),
    }
}
