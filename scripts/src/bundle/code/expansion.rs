//! What a macro call in an item's place would add to its module, guessed without expanding it.

use super::imports::Path;
use super::mentions::header_paths;
use super::token::{Token, inside, level, text_at, text_before, word_at};

/// What is found in a call's arguments, or in a macro's body.
#[derive(Clone, Default)]
pub struct Expansion {
    /// The items whose names are written out.
    pub names: Vec<&'static str>,
    /// Some function's or module's name is a parameter.
    pub names_in_lower_case: bool,
    /// Some type's or constant's name is.
    pub names_in_upper_case: bool,
    /// Some macro's name is.
    pub names_a_macro: bool,
    /// The methods of its traits.
    pub methods: Vec<&'static str>,
    /// Some such method's name is a parameter.
    pub names_a_method: bool,
    /// For each impl, the paths in its trait and its type.
    pub headers: Vec<Vec<Path>>,
    pub calls: Vec<&'static str>,
}

impl Expansion {
    pub fn of(tokens: &[Token]) -> Expansion {
        let (mut expansion, mut at) = (Expansion::default(), 0);
        while at < tokens.len() {
            at = match tokens[at].text {
                _ if !tokens[at].is_word() || text_before(tokens, at) == "$" => at + 1,
                "impl" | "fn" | "struct" | "enum" | "union" | "trait" | "type" | "const"
                | "static" | "mod" => expansion.item(tokens, at),
                "macro_rules" => {
                    expansion.names_a_macro |= text_at(tokens, at + 2) == "$";
                    at + 1
                }
                name => {
                    expansion.calls.extend((text_at(tokens, at + 1) == "!").then_some(name));
                    at + 1
                }
            };
        }
        expansion
    }

    /// Gives the position after the item whose keyword is at `at`.
    fn item(&mut self, tokens: &[Token], at: usize) -> usize {
        let mut last = at;
        for next in level(tokens, at) {
            last = next;
            if matches!(tokens[next].text, "{" | ";") {
                break;
            }
        }
        let end = last + tokens[last].size;
        let is_qualifier =
            |at: &usize| matches!(text_at(tokens, *at), "mut" | "ref" | "fn" | "unsafe");
        let name_at = (at + 1..).find(|at| !is_qualifier(at)).unwrap_or(at);
        let is_parameter = text_at(tokens, name_at) == "$";
        match (tokens[name_at - 1].text, word_at(tokens, name_at)) {
            ("impl", _) => self.headers.push(header_paths(&tokens[at + 1..end])),
            (_, Some(name)) => self.names.push(name),
            ("fn" | "mod", None) => self.names_in_lower_case |= is_parameter,
            (_, None) => self.names_in_upper_case |= is_parameter,
        }
        if tokens[at].text == "trait" {
            let body = inside(tokens, last);
            for name_at in (1..body.len()).filter(|&at| body[at - 1].text == "fn") {
                self.methods.extend(word_at(body, name_at));
                self.names_a_method |= body[name_at].text == "$";
            }
        }
        end
    }

    pub fn include(&mut self, other: &Expansion) {
        self.names.extend(&other.names);
        self.names_in_lower_case |= other.names_in_lower_case;
        self.names_in_upper_case |= other.names_in_upper_case;
        self.names_a_macro |= other.names_a_macro;
        self.methods.extend(&other.methods);
        self.names_a_method |= other.names_a_method;
        self.headers.extend(other.headers.iter().cloned());
        self.calls.extend(&other.calls);
    }
}
