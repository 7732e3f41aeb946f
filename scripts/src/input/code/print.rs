//! The `print!` calls of a `gen.rs`, each gathered word by word.

use super::names::Lines;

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
        match word.chars().all(|c| c.is_ascii_graphic() && !"{}\"\\".contains(c)) {
            true => self.words.push(word.into()),
            false => self.argument(&format!("{word:?}")),
        }
    }

    pub fn argument(&mut self, expression: &str) {
        self.words.push("{}".into());
        self.arguments += &format!(", {expression}");
    }

    pub fn flush(&mut self, lines: &mut Lines, ends_line: bool) {
        let (words, arguments) =
            (std::mem::take(&mut self.words).join(" "), std::mem::take(&mut self.arguments));
        match (&self.buffer, ends_line) {
            (_, false) if words.is_empty() => {}
            (None, true) if words.is_empty() => lines.add("println!();"),
            (None, true) => lines.add(format!("println!(\"{words}\"{arguments});")),
            (None, false) => lines.add(format!("print!(\"{words} \"{arguments});")),
            (Some(text), true) if words.is_empty() => lines.add(format!("{text}.push('\\n');")),
            (Some(text), _) => {
                lines.add(format!(
                    "{text} += &format!(\"{words}{}\"{arguments});",
                    if ends_line { "\\n" } else { " " }
                ));
            }
        }
    }
}
