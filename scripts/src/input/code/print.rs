//! The `print!` calls of a `gen.rs`, each gathered word by word.

use super::names::Lines;

#[derive(PartialEq)]
pub enum Line {
    Ends,
    GoesOn,
}

/// What is still to be printed of a line, and where.
#[derive(Default)]
pub struct Print {
    /// A list that takes its turns with an earlier one is printed later, from this variable.
    pub buffer: Option<String>,
    pub words: Vec<String>,
    arguments: String,
}

impl Print {
    pub fn to(buffer: &Option<String>) -> Print {
        Print { buffer: buffer.clone(), ..Print::default() }
    }

    pub fn literal(&mut self, word: &str) {
        if word.chars().all(|c| c.is_ascii_graphic() && !"{}\"\\".contains(c)) {
            self.words.push(word.into());
        } else {
            self.argument(&format!("{word:?}"));
        }
    }

    pub fn argument(&mut self, expression: &str) {
        self.words.push("{}".into());
        self.arguments += &format!(", {expression}");
    }

    pub fn flush(&mut self, lines: &mut Lines, line: Line) {
        let ends_line = line == Line::Ends;
        let words = std::mem::take(&mut self.words).join(" ");
        let arguments = std::mem::take(&mut self.arguments);
        let end = if ends_line { "\\n" } else { " " };
        lines.add(match &self.buffer {
            _ if words.is_empty() && !ends_line => return,
            None if words.is_empty() => "println!();".into(),
            None if ends_line => format!("println!(\"{words}\"{arguments});"),
            None => format!("print!(\"{words} \"{arguments});"),
            Some(text) if words.is_empty() => format!("{text}.push('\\n');"),
            Some(text) => format!("{text} += &format!(\"{words}{end}\"{arguments});"),
        });
    }
}
