//! Writes a format as the header's `input`, and names its values.

use super::item::{FormatItem, Part, Place, Run};
use crate::import::statement::description::names::{Name, Names, Pair, RUNNING};
use crate::import::statement::formulas::Symbol;

#[derive(Clone, Default)]
pub struct Layout {
    /// The lines of `input`.
    pub lines: Vec<String>,
    pub names: Names,
    /// What the drawing itself says: `|s| = w` of a grid's rows.
    pub rules: Vec<String>,
    /// For each of the names' `kinds`, the index of its line.
    pub form_lines: Vec<usize>,
    /// Whether the page leaves part of it open, so that only the sample's lines can confirm it.
    pub is_guess: bool,
}

impl Layout {
    /// `None` if a count is no formula of the values before it.
    pub fn new(format: &[FormatItem]) -> Option<Layout> {
        let mut layout = Layout::default();
        layout.write(format, "", 1)?;
        Some(layout)
    }

    /// Whether it is a count and that many test cases.
    pub fn counts_its_cases(&self) -> bool {
        let is_one_block = self.lines.iter().skip(2).all(|line| line.starts_with(' '));
        let is_counted =
            matches!(&self.lines[..], [count, block, ..] if count == "t" && block == "t times:");
        self.names.has_data_sets || (is_counted && is_one_block)
    }

    /// `first` is where the index of the innermost list starts.
    fn write(&mut self, items: &[FormatItem], indent: &str, first: i64) -> Option<()> {
        let mut is_line_open = false;
        for item in items {
            let Some(word) = self.word(&item.part, first) else {
                let Part::Run(run) = &item.part else { return None };
                self.write_block(run, indent)?;
                is_line_open = false;
                continue;
            };
            match self.lines.last_mut() {
                Some(line) if is_line_open && item.place != Place::NewLine => {
                    *line += &format!(" {word}")
                }
                _ => self.lines.push(format!("{indent}{word}")),
            }
            is_line_open = true;
        }
        Some(())
    }

    /// `n`, `a[n]`, or `s` for a row of characters. `None` for what takes lines of its own.
    fn word(&mut self, part: &Part, first: i64) -> Option<String> {
        let run = match part {
            Part::Value(symbol) => return Some(self.names.add(symbol, first)),
            Part::Literal(literal) => return Some(literal.clone()),
            Part::Run(run) if run.step != Place::NewLine => run,
            _ => return None,
        };
        let [FormatItem { part: Part::Value(symbol), .. }] = &run.body[..] else { return None };
        let count = self.count(run);
        if run.step == Place::AfterSpace {
            let name = self.names.add(symbol, run.first.parse().unwrap_or(1));
            return Some(format!("{name}[{}]", count?));
        }
        let mut row = symbol.clone();
        row.indices.pop();
        let name = self.names.add(&row, first);
        self.names.mark_text(&name);
        match count {
            Some(count) => self.rules.push(format!("|{name}| = {count}")),
            None => self.name_length(&name, &run.last)?,
        }
        Some(name)
    }

    /// In "a string of length n", where no value is `n`, that letter is the string's length.
    fn name_length(&mut self, string: &str, length: &str) -> Option<()> {
        let (letter, spelling) = match length.split_at_checked(1)? {
            (letter, "") => (letter, format!("|{string}|")),
            (letter, "+1") => (letter, format!("(|{string}|-1)")),
            _ => return None,
        };
        let symbol = Symbol::new(letter, "");
        self.names.all.push(Name { symbol, spelling, first: 1, is_text: false });
        Some(())
    }

    fn write_block(&mut self, run: &Run, indent: &str) -> Option<()> {
        let (count, inner) = (self.count(run)?, format!("{indent}  "));
        if let [FormatItem { part: Part::Choice(forms), .. }] = &run.body[..] {
            self.lines.push(format!("{indent}{count} times, one of:"));
            for form in forms {
                let words = form.iter().map(|item| self.word(&item.part, 1));
                let words: Vec<_> = words.collect::<Option<_>>()?;
                self.names.kinds.push(words[0].clone());
                self.form_lines.push(self.lines.len());
                self.lines.push(format!("{inner}{}", words.join(" ")));
            }
            return Some(());
        }
        self.lines.push(format!("{indent}{count} times:"));
        self.write(&run.body, &inner, run.first.parse().ok()?)?;
        let is_unindexed = |item: &FormatItem| matches!(&item.part, Part::Value(value) if value.indices.is_empty());
        self.names.has_data_sets |=
            self.names.all.first().is_some_and(|name| name.spelling == count)
                && self.lines.first() == Some(&count)
                && run.body.iter().any(is_unindexed);
        if let [
            FormatItem { part: Part::Value(u), .. },
            FormatItem { part: Part::Value(v), .. },
            ..,
        ] = &run.body[..]
        {
            let ends = [u, v].map(|end| self.names.add(end, 1));
            self.names.pairs.push(Pair { ends, count });
        }
        Some(())
    }

    fn count(&mut self, run: &Run) -> Option<String> {
        // A triangle's rows end or start at their own number.
        if run.last == RUNNING && self.names.is_index(RUNNING) {
            return Some(RUNNING.into());
        } else if let Some(first) = run.first.strip_suffix(&format!("+{RUNNING}")) {
            return Some(format!("{}-{RUNNING}", self.span(first, &run.last)?));
        }
        self.names.ranges.push((run.first.clone(), run.last.clone()));
        self.span(&run.first, &run.last)
    }

    /// How many indices there are from `first` to `last`.
    fn span(&self, first: &str, last: &str) -> Option<String> {
        let ending = last.rsplit_once(['+', '-']).and_then(|(head, number)| {
            let sign = if last[head.len()..].starts_with('-') { -1 } else { 1 };
            Some((head, sign * i64::from(number.parse::<i32>().ok()?)))
        });
        let (last, offset) = ending.unwrap_or((last, 0));
        let offset = offset + 1 - i64::from(first.parse::<i32>().ok()?);
        let last = self.names.write(&self.names.term(last)?)?;
        Some(match last.parse::<i32>() {
            Ok(number) => (i64::from(number) + offset).to_string(),
            Err(_) if offset == 0 => last,
            Err(_) => format!("{last}{offset:+}"),
        })
    }
}
