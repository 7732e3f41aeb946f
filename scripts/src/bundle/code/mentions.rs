//! What a piece of code names. It is read from tokens, so that macros hide nothing.

use super::imports::{self, ABSOLUTE, Import, Path};
use super::token::{Class, Token, absolute_path, is_macro_call, outside_brackets};
use super::token::{text_at, text_before, word_at};

#[derive(Default)]
pub struct Mentions {
    pub paths: Vec<Path>,
    pub macros: Vec<Path>,
    /// Methods and associated items, whose owners only the compiler could tell.
    pub members: Vec<String>,
    /// The functions in its bodies and macros. Each may override a trait's, which must then stay.
    pub overrides: Vec<String>,
    /// From `use` declarations in function bodies and macros.
    pub imports: Vec<Import>,
    /// The lone names in the arguments of macros.
    pub arguments: Vec<&'static str>,
    /// Where the arguments that are being read end.
    arguments_end: usize,
}

impl Mentions {
    pub fn of(tokens: &[Token]) -> Mentions {
        let opens_a_body = |token: &Token| token.text == "{" || token.text == "!";
        let first_body = tokens.iter().position(opens_a_body).unwrap_or(tokens.len());
        let (mut mentions, mut at) = (Mentions::default(), 0);
        while at < tokens.len() {
            at = match tokens[at].class {
                Class::Word => mentions.word(tokens, at, at > first_body),
                Class::Literal => {
                    mentions.format_string(tokens[at].text);
                    at + 1
                }
                Class::Lifetime | Class::Sign => at + 1,
            };
        }
        mentions
    }

    pub fn dedup(&mut self) {
        fn dedup<T: Ord>(list: &mut Vec<T>) {
            list.sort_unstable();
            list.dedup();
        }
        dedup(&mut self.paths);
        dedup(&mut self.macros);
        dedup(&mut self.members);
        dedup(&mut self.arguments);
    }

    /// Gives the position to go on from. `is_nested`: it is in a body or in a macro.
    fn word(&mut self, tokens: &[Token], at: usize, is_nested: bool) -> usize {
        let name = tokens[at].name();
        match (text_before(tokens, at), tokens[at].text) {
            ("$", _) => {}
            (_, "use") => return self.declaration(tokens, at).unwrap_or(at + 1),
            ("fn", _) if is_nested => self.overrides.push(name.into()),
            (".", _) if matches!(text_at(tokens, at + 1), "(" | "::" | "$") => {
                self.members.push(name.into());
            }
            ("fn" | ".", _) => {}
            _ => return self.path(tokens, at),
        }
        at + 1
    }

    fn declaration(&mut self, tokens: &[Token], at: usize) -> Option<usize> {
        let end = outside_brackets(tokens, at).find(|&end| tokens[end].text == ";")?;
        self.imports.extend(imports::leaves(&tokens[at + 1..end])?);
        Some(end)
    }

    fn path(&mut self, tokens: &[Token], start: usize) -> usize {
        let (mut path, mut last) = (vec![tokens[start].name().to_owned()], start);
        while text_at(tokens, last + 1) == "::" && absolute_path(tokens, last + 1).is_none() {
            let Some(segment) = word_at(tokens, last + 2) else { break };
            path.push(segment.into());
            last += 2;
        }
        // `::a::b` may start at the root, or go on from a type such as `Vec<T>` or `$type`.
        if text_before(tokens, start) == "::" {
            if !matches!(tokens[start].text, "std" | "core") {
                self.members.extend(path.clone());
            }
            path.insert(0, ABSOLUTE.into());
        }
        if is_macro_call(tokens, last) {
            self.arguments_end = self.arguments_end.max(last + 2 + tokens[last + 2].size);
            self.macros.push(path);
        } else {
            let is_argument = path.len() == 1 && start < self.arguments_end;
            if is_argument {
                self.arguments.push(tokens[start].name());
            }
            self.paths.push(path);
        }
        last + 1
    }

    /// `"{MOD}"` and `"{:WIDTH$}"` are uses.
    fn format_string(&mut self, literal: &str) {
        for braces in literal.split('{').skip(1).filter_map(|rest| rest.split_once('}')) {
            let words = braces.0.split(|c: char| !c.is_alphanumeric() && c != '_');
            let names = words.map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()));
            self.paths.extend(names.filter(|name| !name.is_empty()).map(|name| vec![name.into()]));
        }
    }
}

/// The paths in what follows `impl`, less its generic parameters and its bounds.
pub fn header_paths(header: &[Token]) -> Vec<Path> {
    let (parameters, start) = generic_parameters(header);
    let end = outside_brackets(header, start).find(|&at| matches!(header[at].text, "where" | "{"));
    let mut paths = Mentions::of(&header[start..end.unwrap_or(header.len())]).paths;
    paths.retain(|path| !parameters.contains(&path[0].as_str()) && path[0] != "for");
    paths
}

/// The names in the `<…>` that `header` may start with, and the position after it.
fn generic_parameters(header: &[Token]) -> (Vec<&'static str>, usize) {
    let mut names = Vec::new();
    let mut depth = 0;
    for at in outside_brackets(header, 0) {
        match (header[at].text, depth) {
            ("<", _) => depth += 1,
            (_, 0) => break,
            (">", 1) => return (names, at + 1),
            (">", _) => depth -= 1,
            (name, 1) if matches!(text_before(header, at), "<" | "," | "const") => names.push(name),
            _ => {}
        }
    }
    (names, 0)
}

/// The words that may be crates: each starts a path, or is imported bare.
pub fn possible_crates(tokens: &[Token]) -> Vec<&'static str> {
    let mut names = Vec::new();
    for (at, token) in tokens.iter().enumerate().filter(|token| token.1.is_word()) {
        let before = text_before(tokens, at);
        let may_be_one = match text_at(tokens, at + 1).as_bytes() {
            b"::" => before != "::" || absolute_path(tokens, at - 1).is_some(),
            b";" | b"as" => matches!(before, "use" | "crate" | "{" | "," | "::"),
            _ => false,
        };
        if may_be_one {
            names.push(token.name());
        }
    }
    names
}
