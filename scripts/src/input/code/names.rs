//! A statement's names, made into Rust's.

use crate::input::model::{FieldId, Shape};

pub struct Identifiers {
    /// By field. Fields of one name have one variable.
    variables: Vec<String>,
    taken: Vec<String>,
}

impl Identifiers {
    /// No field gets one of the `taken` names.
    pub fn new(shape: &Shape, taken: Vec<String>) -> Identifiers {
        let mut names = Identifiers { variables: Vec::new(), taken };
        for field in &shape.fields {
            let first = shape.named(&field.name)[0];
            let variable =
                names.variables.get(first.0).cloned().unwrap_or_else(|| names.fresh(&field.name));
            names.variables.push(variable);
        }
        names
    }

    pub fn of(&self, field: FieldId) -> &str {
        &self.variables[field.0]
    }

    /// A variable like `name` that nothing has yet.
    pub fn fresh(&mut self, name: &str) -> String {
        let words =
            name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut base = words.collect::<Vec<_>>().join("_").to_ascii_lowercase();
        if !base.starts_with(|c: char| c.is_ascii_alphabetic()) {
            base.insert(0, 'v');
        }
        // `gen` is reserved from the 2024 edition on, which syn does not know of.
        if syn::parse_str::<syn::Ident>(&base).is_err() || base == "gen" {
            base.push('_');
        }
        let numbered = (2..).map(|number| format!("{base}{number}"));
        let mut candidates = [base.clone()].into_iter().chain(numbered);
        let free =
            candidates.find(|name| !self.taken.contains(name)).expect("the numbers never end");
        self.taken.push(free.clone());
        free
    }
}

/// Code, line by line, indented by its braces.
#[derive(Default)]
pub struct Lines {
    pub text: String,
    depth: usize,
}

impl Lines {
    pub fn add(&mut self, lines: impl AsRef<str>) {
        for line in lines.as_ref().lines().map(str::trim_start) {
            let is_code = !line.starts_with("//");
            self.depth -= usize::from(line.starts_with('}'));
            self.text += &format!("{}{line}\n", "    ".repeat(self.depth));
            self.depth += usize::from(is_code && line.ends_with('{'));
        }
    }
}

/// `200_000`.
pub fn literal(number: i128) -> String {
    let mut text = number.to_string();
    let digits = text.trim_start_matches('-').len();
    if digits > 4 {
        let end = text.len();
        (3..digits).step_by(3).for_each(|from_end| text.insert(end - from_end, '_'));
    }
    text
}
