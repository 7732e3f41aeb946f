//! An `if` or a `match` on a word that was read: the kinds of query, or the end of a loop.

use super::state::Flow;
use crate::input::source::conditions::{tests_end, unbracketed};
use crate::input::source::nodes::{Node, Words};
use crate::input::source::tokens::spell;
use proc_macro2::Span;
use syn::BinOp;
use syn::spanned::Spanned;
use syn::visit::Visit;

/// What a branch reads, and the words for which it is taken if it tests for some.
struct Arm {
    words: Option<Words>,
    nodes: Vec<Node>,
}

impl Flow {
    pub fn branch(&mut self, choice: &syn::ExprIf) {
        self.visit_expr(&choice.cond);
        self.note_exit(choice);
        let mut then = Some(self.nested(|this| this.visit_block(&choice.then_branch)));
        let mut other = match &choice.else_branch {
            Some((_, other)) => self.arm(other),
            None => Some(Vec::new()),
        };
        let words = match unbracketed(&choice.cond) {
            syn::Expr::Binary(unequal) if matches!(unequal.op, BinOp::Ne(_)) => {
                std::mem::swap(&mut then, &mut other);
                self.variables.equality(&unequal.left, &unequal.right)
            }
            condition => self.variables.equalities(condition, |op| matches!(op, BinOp::Or(_))),
        };
        self.choose(choice.span(), vec![Arm { words, nodes: then.unwrap_or_default() }], other);
    }

    /// Of `if n == 0 && m == 0 { break }`, or of a `break` at the end of the input.
    fn note_exit(&mut self, choice: &syn::ExprIf) {
        let leaves = choice.then_branch.stmts.iter().any(|statement| {
            matches!(statement, syn::Stmt::Expr(syn::Expr::Break(_) | syn::Expr::Return(_), _))
        });
        match self.variables.equalities(&choice.cond, |op| matches!(op, BinOp::And(_))) {
            Some(words) if leaves => self.nodes.push(Node::Exit(words)),
            None if leaves && tests_end(&choice.cond) => self.nodes.push(Node::Exit(Vec::new())),
            _ => {}
        }
    }

    pub fn matching(&mut self, choice: &syn::ExprMatch) {
        self.visit_expr(&choice.expr);
        let (mut arms, mut other) = (Vec::new(), None);
        for arm in &choice.arms {
            let words = self.variables.words(&choice.expr, &arm.pat);
            if other.is_none() && matches!(arm.pat, syn::Pat::Wild(_) | syn::Pat::Ident(_)) {
                other = self.arm(&arm.body);
            } else if let Some(nodes) = self.arm(&arm.body) {
                arms.push(Arm { words, nodes });
            }
        }
        self.choose(choice.span(), arms, other);
    }

    /// None if all it does is panic.
    fn arm(&mut self, body: &syn::Expr) -> Option<Vec<Node>> {
        let text = spell(body);
        let start = text.trim_start_matches(['{', ' ']);
        let panics = ["unreachable !", "panic !", "unimplemented !"];
        if panics.iter().any(|call| start.starts_with(call)) {
            return None;
        }
        Some(self.nested(|this| this.visit_expr(body)))
    }

    fn choose(&mut self, span: Span, arms: Vec<Arm>, other: Option<Vec<Node>>) {
        let nodes = Vec::from_iter(arms.iter().map(|arm| &arm.nodes).chain(&other).flatten());
        match tested_read(&arms) {
            Some(tag) if !nodes.is_empty() => {
                let mut by_word = Vec::new();
                for Arm { words, nodes } in arms {
                    for (_, word) in words.unwrap_or_default() {
                        by_word.push((word, nodes.clone()));
                    }
                }
                let line = span.start().line;
                self.nodes.push(Node::Choice { tag, arms: by_word, other, line });
            }
            None if nodes.into_iter().any(Node::reads) => {
                self.refuse(span, "input is read under a condition that is not a query's type")
            }
            _ => {}
        }
    }
}

/// The one read whose word all the arms test.
fn tested_read(arms: &[Arm]) -> Option<usize> {
    let words = arms.iter().map(|arm| arm.words.clone()).collect::<Option<Vec<_>>>()?.concat();
    let (first, _) = words.first()?;
    words.iter().all(|(read, _)| read == first).then_some(*first)
}
