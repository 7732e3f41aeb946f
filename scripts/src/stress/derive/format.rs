//! Reads an input's format from a solution's `input!` calls.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::{BTreeSet, HashMap, HashSet};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

pub const INTEGERS: [&str; 12] =
    ["usize", "u8", "u16", "u32", "u64", "u128", "isize", "i8", "i16", "i32", "i64", "i128"];
const OTHERS: [&str; 9] =
    ["Usize1", "Isize1", "f32", "f64", "bool", "char", "String", "Chars", "Bytes"];

pub struct Format {
    pub steps: Vec<Step>,
    /// The characters that the solution spells out, which its strings are likely made of.
    pub letters: BTreeSet<char>,
}

pub enum Step {
    Read { name: String, kind: Kind },
    Repeat { times: Length, steps: Vec<Step> },
}

pub enum Kind {
    /// One of the types above.
    Token(String),
    Tuple(Vec<Kind>),
    /// Without a length, it comes first in the input.
    Array(Box<Kind>, Option<Length>),
}

/// Arithmetic on literals and earlier integers, word by word.
pub struct Length(pub Vec<String>);

/// Or says which part cannot be derived.
pub fn read(file: &syn::File) -> Result<Format, String> {
    let functions = file.items.iter().filter_map(|item| match item {
        syn::Item::Fn(function) => Some((function.sig.ident.to_string(), &*function.block)),
        _ => None,
    });
    let constants = file.items.iter().filter_map(|item| match item {
        syn::Item::Const(constant) if matches!(*constant.expr, syn::Expr::Lit(_)) => {
            Some((constant.ident.to_string(), constant.expr.to_token_stream().to_string()))
        }
        _ => None,
    });
    let mut reader = Reader {
        functions: functions.collect(),
        constants: constants.collect(),
        ..Reader::default()
    };
    reader.call("main");
    let mut census = Census::default();
    census.visit_file(file);
    if let Some(&line) = census.reads.iter().find(|line| !reader.followed.contains(line)) {
        reader
            .obstacle
            .get_or_insert(format!("line {line} reads input away from `main`'s plain flow"));
    }
    match reader.obstacle {
        Some(obstacle) => Err(obstacle),
        None if reader.steps.is_empty() => Err("it has no `input!`".into()),
        None => Ok(Format { steps: reader.steps, letters: census.letters }),
    }
}

#[derive(Default)]
struct Census {
    reads: Vec<usize>,
    letters: BTreeSet<char>,
}

impl Visit<'_> for Census {
    fn visit_macro(&mut self, call: &syn::Macro) {
        if reads_input(call) {
            self.reads.push(call.span().start().line);
        }
        let arguments = syn::punctuated::Punctuated::<syn::Expr, syn::Token![,]>::parse_terminated;
        call.parse_body_with(arguments)
            .iter()
            .flatten()
            .for_each(|argument| self.visit_expr(argument));
    }

    /// A string that is searched for or compared with is input; one that is printed is not.
    fn visit_expr(&mut self, expr: &syn::Expr) {
        let operands = match expr {
            syn::Expr::MethodCall(call) if call.method != "expect" && call.method != "push_str" => {
                call.args.iter().collect()
            }
            syn::Expr::Binary(comparison) => vec![&*comparison.left, &*comparison.right],
            _ => Vec::new(),
        };
        for operand in operands {
            if let syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) = operand {
                self.letters.extend(text.value().chars().filter(char::is_ascii_graphic));
            }
        }
        visit::visit_expr(self, expr);
    }

    fn visit_lit(&mut self, literal: &syn::Lit) {
        let letter = match literal {
            syn::Lit::Char(letter) => letter.value(),
            syn::Lit::Byte(letter) => letter.value().into(),
            _ => return,
        };
        self.letters.extend(Some(letter).filter(char::is_ascii_graphic));
    }
}

fn reads_input(call: &syn::Macro) -> bool {
    let name = call.path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default();
    ["input", "input_interactive", "read_value"].contains(&name.as_str())
}

#[derive(Default)]
struct Reader<'a> {
    functions: HashMap<String, &'a syn::Block>,
    calls: Vec<String>,
    steps: Vec<Step>,
    integers: HashSet<String>,
    constants: HashMap<String, String>,
    followed: HashSet<usize>,
    obstacle: Option<String>,
}

impl<'a> Reader<'a> {
    fn call(&mut self, name: &str) {
        if let Some(&body) = self.functions.get(name)
            && !self.calls.iter().any(|call| call == name)
        {
            self.calls.push(name.into());
            self.visit_block(body);
            self.calls.pop();
        }
    }

    fn refuse(&mut self, span: Span, why: &str) {
        self.obstacle.get_or_insert(format!("line {}: {why}", span.start().line));
    }

    /// The steps that `visit` finds, kept apart from the others.
    fn nested(&mut self, visit: impl FnOnce(&mut Self)) -> Vec<Step> {
        let (outer, integers) = (std::mem::take(&mut self.steps), self.integers.clone());
        visit(self);
        self.integers = integers;
        std::mem::replace(&mut self.steps, outer)
    }

    fn field(&mut self, field: &[TokenTree]) -> Result<(), String> {
        let field = if field[0].to_string() == "mut" { &field[1..] } else { field };
        let [pattern, TokenTree::Punct(_), kind @ ..] = field else {
            return Err(format!("`{}` is not `name: type`", spell(field)));
        };
        let kind = self.kind(kind)?;
        // `(n, m): (usize, usize)` is as good as two fields.
        let fields = match (pattern, kind) {
            (TokenTree::Group(names), Kind::Tuple(kinds)) => {
                split(names.stream(), ',').iter().map(|name| spell(name)).zip(kinds).collect()
            }
            (name, kind) => vec![(name.to_string(), kind)],
        };
        for (name, kind) in fields {
            self.integers.remove(&name);
            if matches!(&kind, Kind::Token(token) if INTEGERS.contains(&token.as_str())) {
                self.integers.insert(name.clone());
            }
            self.steps.push(Step::Read { name, kind });
        }
        Ok(())
    }

    fn kind(&self, tokens: &[TokenTree]) -> Result<Kind, String> {
        match tokens {
            [TokenTree::Group(group)] if group.delimiter() == Delimiter::Parenthesis => {
                split(group.stream(), ',')
                    .iter()
                    .map(|part| self.kind(part))
                    .collect::<Result<_, _>>()
                    .map(Kind::Tuple)
            }
            [TokenTree::Group(group)] => {
                let parts = split(group.stream(), ';');
                let length = parts
                    .get(1)
                    .map(|length| self.length(length.iter().cloned().collect()))
                    .transpose()?;
                Ok(Kind::Array(
                    Box::new(self.kind(parts.first().map_or(&[], |part| part))?),
                    length,
                ))
            }
            [.., TokenTree::Ident(name)]
                if INTEGERS.iter().chain(&OTHERS).any(|known| name == known) =>
            {
                Ok(Kind::Token(name.to_string()))
            }
            _ => Err(format!("there is no way to make up a `{}`", spell(tokens))),
        }
    }

    fn length(&self, tokens: TokenStream) -> Result<Length, String> {
        let mut words = Vec::new();
        for token in tokens.clone() {
            let word = token.to_string();
            match token {
                TokenTree::Group(group) => words.extend(
                    [vec!["(".into()], self.length(group.stream())?.0, vec![")".into()]].concat(),
                ),
                // Every integer that a length names is generated as a `usize`, so casts can go.
                TokenTree::Ident(_) if word == "as" || INTEGERS.contains(&word.as_str()) => {}
                TokenTree::Ident(_) if self.constants.contains_key(&word) => {
                    words.push(self.constants[&word].clone())
                }
                TokenTree::Ident(_) if self.integers.contains(&word) => words.push(word),
                TokenTree::Literal(_) => words.push(word),
                TokenTree::Punct(_) if "+-*/<".contains(&word) => words.push(word),
                _ => {
                    return Err(format!(
                        "the length `{tokens}` is not made of integers read earlier"
                    ));
                }
            }
        }
        Ok(Length(words))
    }

    fn turns(&self, range: &syn::Expr) -> Result<Length, String> {
        let syn::Expr::Range(syn::ExprRange { start: Some(start), end: Some(end), limits, .. }) =
            range
        else {
            return Err("input is read in a loop that is not over a plain range".into());
        };
        let (mut times, start) =
            (self.length(end.to_token_stream())?, self.length(start.to_token_stream())?);
        match (start.0.concat().as_str(), matches!(limits, syn::RangeLimits::Closed(_))) {
            ("0", false) | ("1", true) => {}
            ("1", false) => times.0.extend(["-".into(), "1".into()]),
            ("0", true) => times.0.extend(["+".into(), "1".into()]),
            _ => return Err("input is read in a loop that starts at neither 0 nor 1".into()),
        }
        Ok(times)
    }
}

impl<'a> Visit<'a> for Reader<'a> {
    fn visit_item(&mut self, _: &'a syn::Item) {}

    /// After `let n = 2 * n`, `n` is no longer what was read. A cast changes nothing.
    fn visit_local(&mut self, local: &'a syn::Local) {
        visit::visit_local(self, local);
        let value =
            local.init.as_ref().and_then(|init| self.length(init.expr.to_token_stream()).ok());
        for name in local.pat.to_token_stream().into_iter().map(|token| token.to_string()) {
            if value.as_ref().is_none_or(|value| value.0 != [name.as_str()]) {
                self.integers.remove(&name);
            }
        }
    }

    fn visit_macro(&mut self, call: &'a syn::Macro) {
        if !reads_input(call) {
            return;
        }
        self.followed.insert(call.span().start().line);
        if call.path.segments.last().is_some_and(|last| last.ident == "read_value") {
            return self.refuse(call.span(), "only `input!` is understood, not `read_value!`");
        }
        for field in split(call.tokens.clone(), ',') {
            if let Err(why) = self.field(&field) {
                self.refuse(field[0].span(), &why);
            }
        }
    }

    fn visit_expr(&mut self, expr: &'a syn::Expr) {
        use syn::Expr::{Call, Closure, ForLoop, If, Loop, Match, While};
        match expr {
            ForLoop(turn) => {
                let steps = self.nested(|this| this.visit_block(&turn.body));
                match self.turns(&turn.expr) {
                    _ if steps.is_empty() => {}
                    Ok(times) => self.steps.push(Step::Repeat { times, steps }),
                    Err(why) => self.refuse(expr.span(), &why),
                }
            }
            If(_) | Match(_) | While(_) | Loop(_) | Closure(_) => {
                if !self.nested(|this| visit::visit_expr(this, expr)).is_empty() {
                    self.refuse(
                        expr.span(),
                        "input is read under a condition, in a closure or in an open-ended loop",
                    );
                }
            }
            Call(call) => {
                visit::visit_expr(self, expr);
                self.call(&call.func.to_token_stream().to_string());
            }
            _ => visit::visit_expr(self, expr),
        }
    }
}

fn split(tokens: TokenStream, separator: char) -> Vec<Vec<TokenTree>> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let parts = tokens
        .split(|token| matches!(token, TokenTree::Punct(punct) if punct.as_char() == separator));
    parts.filter(|part| !part.is_empty()).map(<[_]>::to_vec).collect()
}

fn spell(tokens: &[TokenTree]) -> String {
    tokens.iter().cloned().collect::<TokenStream>().to_string()
}
