//! What has been met so far on the way from `main`, and the steps into a call or a block.

use crate::input::source::census::{Census, function_name};
use crate::input::source::nodes::{Node, Obstacle, Read};
use crate::input::source::tokens::{Arguments, split, typed_parameters};
use crate::input::source::variables::{Value, Variables};
use proc_macro2::{Span, TokenTree};
use syn::spanned::Spanned;
use syn::visit::Visit;

/// Only functions that read are followed, and these bound the work on those.
const MOST_CALLS: usize = 1000;
const MOST_CALL_DEPTH: usize = 64;

#[derive(Default)]
pub struct Flow {
    pub census: Census,
    pub reads: Vec<Read>,
    /// How many lists have been met.
    pub lists: usize,
    pub variables: Variables,
    pub nodes: Vec<Node>,
    /// The functions that are being followed, outermost first.
    calls: Vec<String>,
    /// How many calls have been followed in all.
    called: usize,
    /// The lines whose reads were met.
    pub followed: Vec<usize>,
    pub obstacle: Option<Obstacle>,
    /// The variable that the next `read_value!` is for.
    next_name: Option<String>,
}

impl Flow {
    pub fn refuse(&mut self, span: Span, cause: impl Into<String>) {
        self.obstacle.get_or_insert(Obstacle::at(span.start().line, cause.into()));
    }

    pub fn call(&mut self, name: &str, arguments: Vec<Value>, span: Span) {
        let reader = self.census.readers.iter().find(|reader| reader.name == name);
        let Some(function) = reader.cloned() else { return };
        self.called += 1;
        let is_recursive = self.calls.iter().any(|caller| caller == name);
        if is_recursive || self.calls.len() > MOST_CALL_DEPTH || self.called > MOST_CALLS {
            let cause = format!("`{name}` reads input, and is called too often to follow");
            return self.refuse(span, cause);
        }
        self.calls.push(name.into());
        self.next_name = None;
        let outer = self.variables.in_scope.len();
        for (parameter, value) in typed_parameters(&function.signature).zip(arguments) {
            self.variables.declare(&parameter.pat, value);
        }
        self.visit_block(&function.body);
        self.variables.in_scope.truncate(outer);
        self.calls.pop();
    }

    /// A thread, for its larger stack, runs its closure or function once.
    pub fn spawn(&mut self, arguments: &Arguments) {
        for function in arguments {
            match function {
                syn::Expr::Closure(closure) => self.visit_expr(&closure.body),
                _ => self.call(&callee(function), Vec::new(), function.span()),
            }
        }
    }

    pub fn values(&self, arguments: &Arguments) -> Vec<Value> {
        arguments.iter().map(|argument| self.variables.value(argument)).collect()
    }

    /// The nodes that `visit` finds, kept apart from the others.
    pub fn nested(&mut self, visit: impl FnOnce(&mut Self)) -> Vec<Node> {
        let outer = std::mem::take(&mut self.nodes);
        let variables = self.variables.in_scope.clone();
        visit(self);
        self.variables.in_scope = variables;
        std::mem::replace(&mut self.nodes, outer)
    }

    /// What a `let` gives one of its patterns. A `read_value!` in it is named after the variable.
    pub fn initial_value(&mut self, pattern: &syn::Pat, expr: &syn::Expr) -> Value {
        if let syn::Pat::Ident(variable) = pattern {
            self.next_name = Some(variable.ident.to_string());
        }
        self.visit_expr(expr);
        self.next_name = None;
        self.variables.value(expr)
    }

    /// `tuple` is the pattern of a `let (n, m) = read_value!(…)`.
    pub fn read_value(&mut self, tuple: Option<TokenTree>, call: &syn::Macro) {
        self.followed.push(call.span().start().line);
        let kind = split(call.tokens.clone(), ',').pop().unwrap_or_default();
        let name = self.next_name.take().unwrap_or("value".into());
        let read = match tuple {
            Some(pattern) => self.bind(&pattern, &kind),
            None => self.read(&name, &kind).map(|value| {
                self.variables.of_calls.push((call.span().byte_range(), value));
            }),
        };
        if let Err(cause) = read {
            self.refuse(call.span(), cause);
        }
    }
}

pub fn callee(function: &syn::Expr) -> String {
    let syn::Expr::Path(named) = function else { return String::new() };
    function_name(&named.path)
}
