//! Reads an input's format from a solution's `input!` calls.

use super::census::{Census, arguments, reads_input};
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

impl Kind {
    pub fn is_one_of(&self, tokens: &[&str]) -> bool {
        matches!(self, Kind::Token(token) if tokens.contains(&token.as_str()))
    }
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
            let constants = self.constants.clone();
            self.visit_block(body);
            self.constants = constants;
            self.calls.pop();
        }
    }

    fn refuse(&mut self, span: Span, why: &str) {
        self.obstacle.get_or_insert(format!("line {}: {why}", span.start().line));
    }

    /// The steps that `visit` finds, kept apart from the others.
    fn nested(&mut self, visit: impl FnOnce(&mut Self)) -> Vec<Step> {
        let outer = std::mem::take(&mut self.steps);
        let names = (self.integers.clone(), self.constants.clone());
        visit(self);
        (self.integers, self.constants) = names;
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
            self.constants.remove(&name);
            if kind.is_one_of(&INTEGERS) {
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

    /// Reads in `body` happen once for each number in `range`.
    fn repeat(&mut self, range: &syn::Expr, body: impl FnOnce(&mut Self)) {
        let steps = self.nested(body);
        match self.turns(range) {
            _ if steps.is_empty() => {}
            Ok(times) => self.steps.push(Step::Repeat { times, steps }),
            Err(why) => self.refuse(range.span(), &why),
        }
    }

    /// Reads in `body` may or may not happen, so there must be none.
    fn maybe(&mut self, span: Span, body: impl FnOnce(&mut Self)) {
        if !self.nested(body).is_empty() {
            let why = "input is read under a condition, in a closure or in an open-ended loop";
            self.refuse(span, why);
        }
    }

    fn turns(&self, range: &syn::Expr) -> Result<Length, String> {
        let (start, end, limits) = match range {
            syn::Expr::Paren(inner) => return self.turns(&inner.expr),
            syn::Expr::Range(syn::ExprRange {
                start: Some(start), end: Some(end), limits, ..
            }) => (start, end, limits),
            _ => return Err("input is read in a loop that is not over a plain range".into()),
        };
        let mut times = self.length(end.to_token_stream())?;
        let start = self.length(start.to_token_stream())?;
        match (start.0.concat().as_str(), matches!(limits, syn::RangeLimits::Closed(_))) {
            ("0", false) | ("1", true) => {}
            ("1", false) => times.0.extend(["-".into(), "1".into()]),
            ("0", true) => times.0.extend(["+".into(), "1".into()]),
            _ => return Err("input is read in a loop that starts at neither 0 nor 1".into()),
        }
        Ok(times)
    }
}

impl Visit<'_> for Reader<'_> {
    fn visit_item(&mut self, _: &syn::Item) {}

    /// After `let n = 2 * n`, `n` is no longer what was read. A cast changes nothing.
    fn visit_local(&mut self, local: &syn::Local) {
        visit::visit_local(self, local);
        let init = local.init.as_ref().map(|init| &*init.expr);
        let value = init.and_then(|init| self.length(init.to_token_stream()).ok());
        let pattern: Vec<_> =
            local.pat.to_token_stream().into_iter().map(|token| token.to_string()).collect();
        for name in &pattern {
            self.constants.remove(name);
            if value.as_ref().is_none_or(|value| value.0 != [name.as_str()]) {
                self.integers.remove(name);
            }
        }
        // A template's `let t = 1;`, for a problem with one case in each input.
        if let (Some(syn::Expr::Lit(number)), [name, typed @ ..]) = (init, &pattern[..])
            && typed.first().is_none_or(|colon| colon == ":")
        {
            self.constants.insert(name.clone(), number.to_token_stream().to_string());
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if !reads_input(call) {
            return arguments(call).iter().for_each(|argument| self.visit_expr(argument));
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

    fn visit_expr(&mut self, expr: &syn::Expr) {
        use syn::Expr::{Call, Closure, ForLoop, If, Loop, Match, MethodCall, While};
        match expr {
            ForLoop(turn) => self.repeat(&turn.expr, |this| this.visit_block(&turn.body)),
            MethodCall(call) if call.method == "map" || call.method == "for_each" => {
                self.visit_expr(&call.receiver);
                if let Some(Closure(turn)) = call.args.first() {
                    self.repeat(&call.receiver, |this| this.visit_expr(&turn.body));
                }
            }
            // A thread, for its larger stack.
            MethodCall(call) if call.method == "spawn" => match call.args.first() {
                Some(Closure(body)) => self.visit_expr(&body.body),
                function => self.call(&function.to_token_stream().to_string()),
            },
            If(choice) => {
                self.visit_expr(&choice.cond);
                self.maybe(expr.span(), |this| {
                    this.visit_block(&choice.then_branch);
                    choice.else_branch.iter().for_each(|(_, other)| this.visit_expr(other));
                });
            }
            Match(choice) => {
                self.visit_expr(&choice.expr);
                self.maybe(expr.span(), |this| {
                    choice.arms.iter().for_each(|arm| this.visit_arm(arm))
                });
            }
            While(_) | Loop(_) | Closure(_) => {
                self.maybe(expr.span(), |this| visit::visit_expr(this, expr))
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
