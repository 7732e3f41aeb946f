//! What a macro call in an item's place would add to its module, guessed without expanding it.

use super::imports::Path;
use super::mentions::header_paths;
use super::token::{Token, inside, outside_brackets, text_at, text_before, word_at};

/// What is found in a call's arguments, or in a macro's body.
#[derive(Default)]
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
        let mut expansion = Expansion::default();
        let mut at = 0;
        while at < tokens.len() {
            match tokens[at].text {
                _ if !tokens[at].is_word() || text_before(tokens, at) == "$" => {}
                "impl" | "fn" | "struct" | "enum" | "union" | "trait" | "type" | "const"
                | "static" | "mod" => {
                    let item = item_at(tokens, at);
                    expansion.add_item(item);
                    at += item.len() - 1;
                }
                "macro_rules" => expansion.names_a_macro |= text_at(tokens, at + 2) == "$",
                name if text_at(tokens, at + 1) == "!" => expansion.calls.push(name),
                _ => {}
            }
            at += 1;
        }
        expansion
    }

    fn add_item(&mut self, item: &[Token]) {
        // The name comes later in `static mut X`, `static ref X` and `const unsafe fn f`.
        let mut name_at = 1;
        while matches!(text_at(item, name_at), "mut" | "ref" | "fn" | "unsafe") {
            name_at += 1;
        }
        let is_parameter = text_at(item, name_at) == "$";
        match (text_before(item, name_at), word_at(item, name_at)) {
            ("impl", _) => self.headers.push(header_paths(&item[1..])),
            (_, Some(name)) => self.names.push(name),
            ("fn" | "mod", None) => self.names_in_lower_case |= is_parameter,
            (_, None) => self.names_in_upper_case |= is_parameter,
        }
        if item[0].text == "trait" {
            let body = inside(item, outside_brackets(item, 0).last().unwrap_or(0));
            for name_at in (1..body.len()).filter(|&at| text_before(body, at) == "fn") {
                self.methods.extend(word_at(body, name_at));
                self.names_a_method |= body[name_at].text == "$";
            }
        }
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

/// From the keyword at `start` through the first `{…}` or `;`, or else to the end of its group.
fn item_at(tokens: &[Token], start: usize) -> &[Token] {
    let mut end = start;
    for at in outside_brackets(tokens, start) {
        end = at + tokens[at].size;
        if matches!(tokens[at].text, "{" | ";") {
            break;
        }
    }
    &tokens[start..end]
}
