//! Cases as the site's console takes them: one bare value a line. A statement's form is read too.

use super::layout::Layout;
use super::signature::Scalar;
use super::tree::{choices_and_values, level_order};
use crate::input::case::{Current, Cursor, Misfit, Notation, REAL_PARTS, Values, show_real};
use crate::input::json::{JsonToken, Tokens};
use crate::input::model::{FieldId, Formula, Kind, ROOT, Shape, fields_of};
use crate::text::line_number;
use std::io::Write;
use std::iter::Peekable;

pub struct Console {
    /// With each parameter's name.
    pub(super) arguments: Vec<(String, Layout)>,
    /// What each shared width is taken to be where there is no row to tell.
    pub(super) widths: Vec<(FieldId, Formula)>,
}

impl Notation for Console {
    fn print(&self, shape: &Shape, values: &Values) -> Vec<u8> {
        let mut printer = Printer { shape, cursor: Cursor::new(values), text: Vec::new() };
        for (_, layout) in &self.arguments {
            printer.print(layout);
            printer.text.push(b'\n');
        }
        printer.text
    }

    fn read(&self, shape: &Shape, text: &[u8]) -> Result<Values, Misfit> {
        self.read_all(shape, text).map(|reader| reader.values)
    }

    /// The line where the field's argument starts.
    fn line_of(&self, shape: &Shape, text: &[u8], field: FieldId, _: usize) -> Option<usize> {
        let name = shape[field].name.split('.').next()?;
        let argument = self.arguments.iter().position(|argument| argument.0 == name)?;
        Some(line_number(text, self.read_all(shape, text).ok()?.starts[argument]))
    }
}

impl Console {
    fn read_all<'a>(&self, shape: &'a Shape, text: &'a [u8]) -> Result<Reader<'a>, Misfit> {
        let (tokens, values) = (Tokens::new(text).peekable(), Values::new(shape));
        let mut reader = Reader { shape, tokens, values, at: 0, starts: Vec::new() };
        let misfit = |at, cause| Misfit { line: line_number(text, at), cause, wrong_kind: None };
        for (name, layout) in &self.arguments {
            reader.skip_label();
            if let Err(wanted) = reader.read(layout) {
                return Err(misfit(reader.at, format!("`{name}` should have {wanted}")));
            }
        }
        if let Some((at, _)) = reader.tokens.next() {
            return Err(misfit(at, "more follows the last argument".into()));
        }
        reader.settle_lengths(&self.widths).map_err(|cause| misfit(0, cause))?;
        Ok(reader)
    }
}

struct Printer<'a> {
    shape: &'a Shape,
    cursor: Cursor<'a>,
    text: Vec<u8>,
}

impl Printer<'_> {
    fn print(&mut self, layout: &Layout) {
        match *layout {
            Layout::Value(field, ref item) => self.value(field, item),
            Layout::Row { text, .. } => self.value(text, &Scalar::Text),
            Layout::List { block, ref item, .. } => {
                let turns = self.cursor.turns(block);
                self.list(0..turns, |printer, _| printer.print(item));
            }
            Layout::Tuple { ref items, .. } => self.list(items, Printer::print),
            Layout::Tree { block, choice, value, order, .. } => {
                let nodes = self.cursor.turns(block);
                let [choices, values] = [choice, value]
                    .map(|field| Vec::from_iter((0..nodes).map(|_| self.cursor.number(field))));
                self.list(level_order(&choices, &values, order), |printer, item| match item {
                    Some(value) => printer.write(value),
                    None => printer.write("null"),
                });
            }
        }
    }

    fn value(&mut self, field: FieldId, item: &Scalar) {
        match self.shape[field].kind {
            Kind::Text => {
                let text = serde_json::Value::from(self.cursor.text(field));
                self.write(text);
            }
            Kind::Huge { .. } => {
                let digits = self.cursor.text(field);
                self.write(digits);
            }
            kind => match (kind, item, self.cursor.number(field)) {
                (Kind::Real { decimals }, _, parts) => self.write(show_real(parts, decimals)),
                (_, Scalar::Bool, number) => self.write(number != 0),
                (_, _, number) => self.write(number),
            },
        }
    }

    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, print: impl Fn(&mut Self, T)) {
        self.text.push(b'[');
        for (place, item) in items.into_iter().enumerate() {
            if place > 0 {
                self.text.push(b',');
            }
            print(self, item);
        }
        self.text.push(b']');
    }

    fn write(&mut self, value: impl std::fmt::Display) {
        write!(self.text, "{value}").expect("a vector takes any bytes");
    }
}

struct Reader<'a> {
    shape: &'a Shape,
    tokens: Peekable<Tokens<'a>>,
    values: Values,
    /// The offset of the latest token that was looked at.
    at: usize,
    /// The offset of each argument.
    starts: Vec<usize>,
}

/// The error is what should have come.
type Read<T> = Result<T, String>;

impl<'a> Reader<'a> {
    fn peek(&mut self) -> Option<&JsonToken<'a>> {
        let (at, token) = self.tokens.peek()?;
        self.at = *at;
        Some(token)
    }

    fn eat(&mut self, token: JsonToken) -> bool {
        self.peek() == Some(&token) && self.tokens.next().is_some()
    }

    /// Passes over `, nums =` before an argument, and notes where its value starts.
    fn skip_label(&mut self) {
        self.eat(JsonToken::Sign(b','));
        loop {
            let mut after = self.tokens.clone();
            let (_name, sign) = (after.next(), after.next());
            let Some((_, JsonToken::Sign(b'=' | b':'))) = sign else { break };
            self.tokens = after;
        }
        // Looking at the value moves `at` there.
        self.peek();
        self.starts.push(self.at);
    }

    fn read(&mut self, layout: &Layout) -> Read<()> {
        let (length, count) = match *layout {
            Layout::Value(field, _) => return self.value(field),
            Layout::Row { text, width } => {
                self.value(text)?;
                (width, self.values.numbers[text.0].last().map_or(0, |&length| length as usize))
            }
            Layout::List { length, block, ref item } => {
                let turns = self.list(&mut |reader, _| reader.read(item))?;
                self.values.turns[block.0].push(turns);
                (length, turns)
            }
            Layout::Tuple { length, ref items } => {
                let wanted = || format!("lists of {}", items.len());
                let count =
                    self.list(&mut |reader, at| reader.read(items.get(at).ok_or_else(wanted)?))?;
                (length, Some(count).filter(|&count| count == items.len()).ok_or_else(wanted)?)
            }
            Layout::Tree { length, block, choice, value, order } => {
                let mut listed = Vec::new();
                self.list(&mut |reader, _| {
                    let is_null = reader.eat(JsonToken::Word("null"));
                    listed.push(if is_null { None } else { Some(reader.integer()?) });
                    Ok(())
                })?;
                let (choices, values) =
                    choices_and_values(&listed, order).ok_or("a parent for each node")?;
                self.values.turns[block.0].push(values.len());
                self.values.numbers[choice.0].extend(choices);
                self.values.numbers[value.0].extend(&values);
                (length, values.len())
            }
        };
        let lengths = &mut self.values.numbers[length.0];
        let is_shared = self.shape[length].block == ROOT;
        if !is_shared || lengths.is_empty() {
            lengths.push(count as i64);
        } else if lengths[0] != count as i64 {
            return Err("rows of one length".into());
        }
        Ok(())
    }

    fn list(&mut self, item: &mut dyn FnMut(&mut Self, usize) -> Read<()>) -> Read<usize> {
        if !self.eat(JsonToken::Sign(b'[')) {
            return Err("a list here".into());
        }
        let mut count = 0;
        while !self.eat(JsonToken::Sign(b']')) {
            if count > 0 && !self.eat(JsonToken::Sign(b',')) {
                return Err("`,` or `]` here".into());
            }
            item(self, count)?;
            count += 1;
        }
        Ok(count)
    }

    fn integer(&mut self) -> Read<i64> {
        let number = match self.peek() {
            Some(&JsonToken::Integer(digits, near)) => digits.parse().unwrap_or(near as i64),
            Some(JsonToken::Word(word @ ("true" | "false"))) => (*word == "true").into(),
            _ => return Err("an integer here".into()),
        };
        self.tokens.next();
        Ok(number)
    }

    fn value(&mut self, field: FieldId) -> Read<()> {
        match (self.shape[field].kind, self.peek().cloned()) {
            (Kind::Text, Some(JsonToken::Text(text))) => self.values.push_text(field, text.into()),
            (Kind::Text, _) => return Err("a string here".into()),
            (Kind::Real { .. }, token) => {
                let real = token.and_then(|token| token.number()).ok_or("a number here")?;
                self.values.numbers[field.0].push((real * REAL_PARTS as f64).round() as i64);
            }
            (kind, _) => {
                let number = self.integer()?;
                self.values.numbers[field.0].push(number);
                let is_huge = matches!(kind, Kind::Huge { .. });
                if is_huge {
                    self.values.texts[field.0].push(number.to_string());
                }
                return Ok(());
            }
        }
        self.tokens.next();
        Ok(())
    }

    /// Gives a grid with no rows its width, and checks the lengths that other arguments fix.
    fn settle_lengths(&mut self, widths: &[(FieldId, Formula)]) -> Result<(), String> {
        let (shape, mut current) = (self.shape, Current::new(self.shape));
        for field in shape.field_ids().filter(|&field| shape[field].block == ROOT) {
            let width = widths.iter().find(|width| width.0 == field);
            let unseen = width.map_or(0, |width| current.value(&width.1).floor() as i64);
            self.values.numbers[field.0].resize(1, unseen);
            current.fields[field.0] = self.values.numbers[field.0][0];
        }
        for block in shape.block_ids() {
            let Some(count) = shape.count(block) else { continue };
            if fields_of(count).iter().any(|&field| shape[field].block != ROOT) {
                continue;
            }
            let wanted = current.value(count).floor();
            let turns = &self.values.turns[block.0];
            if let Some(found) = turns.iter().find(|&&turns| turns as i128 != wanted) {
                let count = shape.show(count);
                return Err(format!("a list has {found} items, but {count} is {wanted}"));
            }
        }
        Ok(())
    }
}
