//! What each piece of syntax does to the flow.

use super::state::{Flow, callee};
use crate::input::source::conditions::tests_end;
use crate::input::source::nodes::Node;
use crate::input::source::tokens::{arguments, is_read_value, mentions, reads_input, split};
use crate::input::source::variables::Value;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

impl Visit<'_> for Flow {
    fn visit_item(&mut self, _: &syn::Item) {}

    fn visit_block(&mut self, block: &syn::Block) {
        let outer = self.variables.in_scope.len();
        visit::visit_block(self, block);
        self.variables.in_scope.truncate(outer);
    }

    fn visit_local(&mut self, local: &syn::Local) {
        let pattern = if let syn::Pat::Type(typed) = &local.pat { &typed.pat } else { &local.pat };
        let Some(init) = &local.init else {
            return self.variables.declare(pattern, Value::default());
        };
        let parts = match (pattern, &*init.expr) {
            _ if self.obstacle.is_some() => return,
            (syn::Pat::Tuple(_), syn::Expr::Macro(call)) if is_read_value(&call.mac) => {
                return self.read_value(pattern.to_token_stream().into_iter().next(), &call.mac);
            }
            (syn::Pat::Tuple(names), syn::Expr::Tuple(values)) => {
                Vec::from_iter(names.elems.iter().zip(&values.elems))
            }
            whole => vec![whole],
        };
        let values =
            Vec::from_iter(parts.iter().map(|(name, expr)| self.initial_value(name, expr)));
        for ((pattern, _), value) in parts.into_iter().zip(values) {
            self.variables.declare(pattern, value);
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if !reads_input(call) || self.obstacle.is_some() {
            return arguments(call).iter().for_each(|argument| self.visit_expr(argument));
        } else if is_read_value(call) {
            return self.read_value(None, call);
        }
        self.followed.push(call.span().start().line);
        for entry in split(call.tokens.clone(), ',') {
            if let Err(cause) = self.entry(&entry) {
                return self.refuse(entry[0].span(), cause);
            }
        }
        self.nodes.push(Node::LineEnd);
    }

    fn visit_expr(&mut self, expr: &syn::Expr) {
        use syn::Expr::{Call, Closure, ForLoop, If, Loop, Match, MethodCall, Path, While};
        match expr {
            _ if self.obstacle.is_some() => {}
            ForLoop(turn) => {
                if mentions(&turn.expr, "read_value") > 0 {
                    self.visit_expr(&turn.expr);
                }
                self.each(expr, &turn.expr, Some(&turn.pat), |this| this.visit_block(&turn.body))
            }
            Loop(turn) => self.until(expr, &turn.body, false),
            While(turn) => match self.variables.countdown(turn) {
                None => self.until(expr, &turn.body, tests_end(&turn.cond)),
                count => self.times(expr, count, |this, _| this.visit_block(&turn.body)),
            },
            If(choice) => self.branch(choice),
            Match(choice) => self.matching(choice),
            syn::Expr::Continue(_) => self.nodes.push(Node::Skip),
            MethodCall(call) if call.method == "map" || call.method == "for_each" => {
                self.visit_expr(&call.receiver);
                if let Some(Closure(turn)) = call.args.first() {
                    self.each(expr, &call.receiver, turn.inputs.first(), |this| {
                        this.visit_expr(&turn.body)
                    });
                }
            }
            MethodCall(call) if call.method == "spawn" => self.spawn(&call.args),
            Call(call) if callee(&call.func) == "spawn" => self.spawn(&call.args),
            Closure(closure) => {
                if self.nested(|this| this.visit_expr(&closure.body)).iter().any(Node::reads) {
                    self.refuse(expr.span(), "input is read in a closure");
                }
            }
            MethodCall(call) => {
                visit::visit_expr(self, expr);
                self.call(&format!(".{}", call.method), self.values(&call.args), expr.span());
                self.variables.assign(expr);
            }
            Call(call) if matches!(*call.func, Path(_)) => {
                let arguments = self.values(&call.args);
                visit::visit_expr(self, expr);
                self.call(&callee(&call.func), arguments, expr.span());
            }
            _ => {
                visit::visit_expr(self, expr);
                self.variables.assign(expr);
            }
        }
        if matches!(expr, If(_) | Match(_) | Closure(_)) {
            self.variables.forget_changes(expr);
        }
    }
}
