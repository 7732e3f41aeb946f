//! The inside of one `input!`: its names, types and lengths.

use super::state::Flow;
use crate::input::model::{Expr, Kind};
use crate::input::parse::{MOST_DEPTH, MOST_FIELDS};
use crate::input::source::nodes::{Amount, Node, Read, Slot};
use crate::input::source::tokens::{spell_all, split};
use crate::input::source::variables::Value;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

const INTEGERS: [&str; 14] = [
    "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize",
    "Usize1", "Isize1",
];
const TEXTS: [&str; 5] = ["String", "Chars", "Bytes", "char", "bool"];

/// The nodes that read one type, and what a variable of that type then holds.
#[derive(Default)]
struct Typed {
    nodes: Vec<Node>,
    value: Value,
}

impl Flow {
    /// `name: type`, where the name may be a tuple of names.
    pub fn entry(&mut self, entry: &[TokenTree]) -> Result<(), String> {
        match entry {
            [first, rest @ ..] if first.to_string() == "mut" => self.entry(rest),
            [pattern, colon, kind @ ..] if colon.to_string() == ":" => self.bind(pattern, kind),
            [first, _, ..] if ["from", "source"].contains(&&*first.to_string()) => Ok(()),
            _ => Err(format!("`{}` is not `name: type`", spell_all(entry))),
        }
    }

    /// Reads a value, and declares the variables of a pattern that may nest as its type does.
    pub fn bind(&mut self, pattern: &TokenTree, kind: &[TokenTree]) -> Result<(), String> {
        if let (TokenTree::Group(patterns), Some(kinds)) = (pattern, tuple_parts(kind)) {
            for (part, kind) in split(patterns.stream(), ',').iter().zip(kinds) {
                let name_after_any_mut = &part[part.len() - 1];
                self.bind(name_after_any_mut, &kind)?;
            }
        } else {
            let value = self.read(&pattern.to_string(), kind)?;
            self.variables.in_scope.push((pattern.to_string(), value));
        }
        Ok(())
    }

    pub fn read(&mut self, name: &str, kind: &[TokenTree]) -> Result<Value, String> {
        let Typed { mut nodes, value } = self.typed(name.trim_start_matches("r#"), kind, 0)?;
        // Single values share a line, as they do in statements; a list or a string has its own.
        if value.length.is_some() || nodes.iter().any(|node| matches!(node, Node::List { .. })) {
            nodes.insert(0, Node::LineEnd);
            nodes.push(Node::LineEnd);
        }
        self.nodes.extend(nodes);
        Ok(value)
    }

    fn typed(&mut self, name: &str, kind: &[TokenTree], depth: usize) -> Result<Typed, String> {
        if depth > MOST_DEPTH {
            return Err(format!("types may nest {MOST_DEPTH} deep at most"));
        }
        if let Some(parts) = tuple_parts(kind) {
            let mut tuple = Typed::default();
            for (at, part) in parts.iter().enumerate() {
                tuple.nodes.extend(self.typed(&format!("{name}.{at}"), part, depth + 1)?.nodes);
            }
            return Ok(tuple);
        }
        match kind {
            [TokenTree::Group(array)] => self.array(name, array.stream(), depth),
            [.., TokenTree::Ident(last)] => self.word(name, &last.to_string()),
            _ => Err(unknown(&spell_all(kind).replace(' ', "").replace(',', ", "))),
        }
    }

    /// `[item; length]`, or `[item]`, which reads its own length first.
    fn array(&mut self, name: &str, inside: TokenStream, depth: usize) -> Result<Typed, String> {
        let parts = split(inside, ';');
        let mut nodes = Vec::new();
        let count = if let Some(length) = parts.get(1) {
            self.length(length)?
        } else {
            let length = self.word(&format!("{name}.len"), "usize")?;
            nodes = length.nodes;
            length.value.number.expect("it is an integer")
        };
        let mut item = self.typed(name, parts.first().map_or(&[], Vec::as_slice), depth + 1)?;
        if item.nodes.len() > 1 || item.value.length.is_some() {
            item.nodes.push(Node::LineEnd);
        }
        self.lists += 1;
        nodes.push(Node::List { number: self.lists, count: count.clone(), body: item.nodes });
        Ok(Typed { nodes, value: Value::list(Some(count)) })
    }

    /// A type that takes one word of the input.
    fn word(&mut self, name: &str, spelling: &str) -> Result<Typed, String> {
        // The macro that proconio grew out of spells its markers in lower case.
        let mut known = INTEGERS.into_iter().chain(TEXTS);
        let rust_type =
            known.find(|known| known.eq_ignore_ascii_case(spelling)).unwrap_or(spelling);
        let kind = match rust_type {
            "f32" | "f64" => Kind::Real { decimals: 1 },
            _ if INTEGERS.contains(&rust_type) => Kind::Integer,
            _ if TEXTS.contains(&rust_type) => Kind::Text,
            _ => return Err(unknown(rust_type)),
        };
        if self.reads.len() == MOST_FIELDS {
            return Err(format!("it reads in more than {MOST_FIELDS} places"));
        }
        let read = self.reads.len();
        self.reads.push(Read { name: name.into(), rust_type: rust_type.into(), kind });

        let amount = Expr::Var(Slot::Read(read));
        let value = match rust_type {
            "Usize1" | "Isize1" => Value::number(Some(amount - Expr::whole(1))),
            "String" | "Chars" | "Bytes" => Value::list(Some(amount)),
            _ if kind == Kind::Integer => Value::number(Some(amount)),
            _ => Value::default(),
        };
        Ok(Typed { nodes: vec![Node::Read(read)], value: Value { read: Some(read), ..value } })
    }

    fn length(&self, tokens: &[TokenTree]) -> Result<Amount, String> {
        let text = spell_all(tokens);
        let expr = syn::parse2(tokens.iter().cloned().collect()).ok();
        let length = expr.and_then(|expr| self.variables.value(&expr).number);
        length.ok_or(format!("the length `{text}` is not made of integers read earlier"))
    }
}

fn tuple_parts(kind: &[TokenTree]) -> Option<Vec<Vec<TokenTree>>> {
    let [TokenTree::Group(group)] = kind else { return None };
    (group.delimiter() == Delimiter::Parenthesis).then(|| split(group.stream(), ','))
}

fn unknown(rust_type: &str) -> String {
    format!("there is no way to make up a `{rust_type}`")
}
