//! What the solution's variables hold, as far as that is arithmetic on what was read.

use super::census::{changed_by, changes_in};
use super::nodes::Amount;
use super::tokens::{is_read_value, macro_name, spell};
use crate::input::model::{Expr, Op};
use std::ops::Range;
use syn::BinOp;
use syn::spanned::Spanned;

/// `n *= n`, again and again, would double an amount's size each time.
const MOST_MENTIONS: usize = 16;

#[derive(Clone, Default)]
pub struct Value {
    pub number: Option<Amount>,
    /// Of a vector or a string.
    pub length: Option<Amount>,
    /// The read whose word it is.
    pub read: Option<usize>,
}

impl Value {
    pub fn number(number: Option<Amount>) -> Value {
        let number = number.filter(|amount| amount.vars().len() <= MOST_MENTIONS);
        Value { number, ..Value::default() }
    }

    pub fn list(length: Option<Amount>) -> Value {
        Value { length, ..Value::default() }
    }
}

#[derive(Default)]
pub struct Variables {
    /// By name, innermost last.
    pub in_scope: Vec<(String, Value)>,
    /// What each `read_value!` gave, by its place in the source.
    pub of_calls: Vec<(Range<usize>, Value)>,
}

impl Variables {
    pub fn declare(&mut self, pattern: &syn::Pat, value: Value) {
        match pattern {
            syn::Pat::Ident(name) => self.in_scope.push((name.ident.to_string(), value)),
            syn::Pat::Type(typed) => self.declare(&typed.pat, value),
            syn::Pat::Reference(reference) => self.declare(&reference.pat, value),
            syn::Pat::Tuple(tuple) => {
                tuple.elems.iter().for_each(|part| self.declare(part, Value::default()))
            }
            _ => {}
        }
    }

    /// Follows `n = …` and `n *= …`.
    pub fn assign(&mut self, expr: &syn::Expr) {
        let value = match expr {
            syn::Expr::Assign(assignment) => self.value(&assignment.right),
            syn::Expr::Binary(operation) => Value::number(self.arithmetic(operation)),
            _ => Value::default(),
        };
        if let Some(name) = changed_by(expr) {
            self.set(&name, value);
        }
    }

    /// Forgets whatever code that may run any number of times changes.
    pub fn forget_changes(&mut self, expr: &syn::Expr) {
        changes_in(expr).iter().for_each(|name| self.set(name, Value::default()));
    }

    fn set(&mut self, name: &str, value: Value) {
        if let Some((_, held)) = self.in_scope.iter_mut().rfind(|(known, _)| known == name) {
            *held = value;
        }
    }

    pub fn value(&self, expr: &syn::Expr) -> Value {
        match expr {
            syn::Expr::Paren(bracketed) => self.value(&bracketed.expr),
            syn::Expr::Group(group) => self.value(&group.expr),
            syn::Expr::Cast(cast) => self.value(&cast.expr),
            syn::Expr::Reference(reference) => self.value(&reference.expr),
            syn::Expr::Unary(unary) if matches!(unary.op, syn::UnOp::Deref(_)) => {
                self.value(&unary.expr)
            }
            syn::Expr::Index(slice) if spell(&slice.index) == ".." => self.value(&slice.expr),
            syn::Expr::Path(name) => {
                let innermost = self.in_scope.iter().rfind(|(known, _)| name.path.is_ident(known));
                innermost.map(|(_, value)| value.clone()).unwrap_or_default()
            }
            syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(integer), .. }) => {
                Value::number(integer.base10_parse().ok().map(Expr::whole))
            }
            syn::Expr::Binary(operation) => Value::number(self.arithmetic(operation)),
            syn::Expr::Range(range) => Value::list(self.length_of(range)),
            syn::Expr::Repeat(array) => Value::list(self.value(&array.len).number),
            syn::Expr::Macro(call) if is_read_value(&call.mac) => {
                let place = call.mac.span().byte_range();
                let latest = self.of_calls.iter().rfind(|(range, _)| *range == place);
                latest.map(|(_, value)| value.clone()).unwrap_or_default()
            }
            syn::Expr::Macro(call) if macro_name(&call.mac) == "vec" => {
                let tokens = &call.mac.tokens;
                let array = syn::parse2(quote::quote!([#tokens]));
                array.map(|array| self.value(&array)).unwrap_or_default()
            }
            syn::Expr::MethodCall(call) => self.method(call),
            _ => Value::default(),
        }
    }

    fn length_of(&self, range: &syn::ExprRange) -> Option<Amount> {
        let start = self.value(range.start.as_ref()?).number?;
        let end = self.value(range.end.as_ref()?).number?;
        let is_closed = matches!(range.limits, syn::RangeLimits::Closed(_));
        Some(end - start + Expr::whole(is_closed.into()))
    }

    fn method(&self, call: &syn::ExprMethodCall) -> Value {
        let receiver = self.value(&call.receiver);
        let argument = || self.value(call.args.first()?).number;
        let with_argument = |op, left: Option<Amount>| Some(Expr::op(op, left?, argument()?));
        match &*call.method.to_string() {
            "len" => Value::number(receiver.length),
            "pow" => Value::number(with_argument(Op::Pow, receiver.number)),
            "min" => Value::number(with_argument(Op::Min, receiver.number)),
            "max" => Value::number(with_argument(Op::Max, receiver.number)),
            "as_str" | "as_ref" | "clone" | "into" | "try_into" | "unwrap" => receiver,
            "iter" | "iter_mut" | "into_iter" | "enumerate" | "rev" | "map" | "collect" => {
                Value::list(receiver.length)
            }
            "take" => Value::list(argument()),
            "skip" => Value::list(with_argument(Op::Sub, receiver.length)),
            _ => Value::default(),
        }
    }

    fn arithmetic(&self, operation: &syn::ExprBinary) -> Option<Amount> {
        let left = self.value(&operation.left).number?;
        let right = self.value(&operation.right).number?;
        Some(match operation.op {
            BinOp::Add(_) | BinOp::AddAssign(_) => left + right,
            BinOp::Sub(_) | BinOp::SubAssign(_) => left - right,
            BinOp::Mul(_) | BinOp::MulAssign(_) => left * right,
            BinOp::Div(_) | BinOp::DivAssign(_) => Expr::op(Op::Quotient, left, right),
            BinOp::Shl(_) | BinOp::ShlAssign(_) => left * Expr::op(Op::Pow, Expr::whole(2), right),
            _ => return None,
        })
    }
}
