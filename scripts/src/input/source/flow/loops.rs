//! Loops that read: a list, if its length is known, or data sets up to a terminator.

use super::state::Flow;
use crate::input::model::Expr;
use crate::input::source::conditions::unbracketed;
use crate::input::source::nodes::{Amount, Node, Slot};
use crate::input::source::variables::Value;
use syn::spanned::Spanned;
use syn::visit::Visit;

impl Flow {
    /// The reads in `body` happen once for each item of `range`.
    pub fn each(
        &mut self,
        whole: &syn::Expr,
        range: &syn::Expr,
        pattern: Option<&syn::Pat>,
        body: impl FnOnce(&mut Self),
    ) {
        let count = self.variables.value(range).length;
        let start = match unbracketed(range) {
            syn::Expr::Range(syn::ExprRange { start: Some(start), .. }) => {
                self.variables.value(start).number
            }
            _ => None,
        };
        self.times(whole, count, |this, turn| {
            let value = Value::number(start.map(|start| start + turn - Expr::whole(1)));
            if let Some(pattern) = pattern {
                this.variables.declare(pattern, value);
            }
            body(this);
        });
    }

    pub fn times(
        &mut self,
        whole: &syn::Expr,
        count: Option<Amount>,
        body: impl FnOnce(&mut Self, Amount),
    ) {
        self.variables.forget_changes(whole);
        self.lists += 1;
        let number = self.lists;
        let body = self.nested(|this| body(this, Expr::Var(Slot::Turn(number))));
        let cause = "input is read in a loop whose length is not made of integers read earlier";
        match count {
            _ if !body.iter().any(Node::reads) => {}
            Some(count) => self.nodes.push(Node::List { number, count, body }),
            None => self.refuse(whole.span(), cause),
        }
    }

    /// A `loop` that breaks at a terminator, or `while !is_stdin_empty()`.
    pub fn until(&mut self, whole: &syn::Expr, block: &syn::Block, ends_with_input: bool) {
        self.variables.forget_changes(whole);
        let body = self.nested(|this| this.visit_block(block));
        match terminator(&body) {
            _ if !body.iter().any(Node::reads) => {}
            Some(words) => self.nodes.push(Node::Until { words, body }),
            None if ends_with_input => self.nodes.push(Node::Until { words: Vec::new(), body }),
            None => self.refuse(whole.span(), "input is read in a loop with no plain end"),
        }
    }
}

/// The words at which the loop is left, if only single values are read before that. A value that
/// is not tested is taken to be 0.
fn terminator(body: &[Node]) -> Option<Vec<String>> {
    let mut reads = Vec::new();
    for node in body {
        match node {
            Node::Read(read) => reads.push(*read),
            Node::Exit(tested) => {
                let word = |read| match tested.iter().find(|(compared, _)| compared == read) {
                    Some((_, word)) => word.clone(),
                    None => "0".into(),
                };
                return Some(reads.iter().map(word).collect());
            }
            _ if node.reads() => return None,
            _ => {}
        }
    }
    None
}
