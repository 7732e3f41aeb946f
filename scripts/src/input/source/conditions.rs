//! What a condition or a pattern says of the words that were read.

use super::census::changes_in;
use super::nodes::{Amount, Slot, Words};
use super::tokens::spell;
use super::variables::Variables;
use crate::input::model::Expr;
use syn::BinOp;

impl Variables {
    /// The read that an expression is, and the word of the input that a literal would then be.
    fn word_for(&self, expr: &syn::Expr, literal: &syn::Lit) -> Option<(usize, String)> {
        let value = self.value(expr);
        match literal {
            syn::Lit::Int(integer) => {
                let number = value.number?;
                // A `Usize1` is one less than its word.
                let (&Expr::Var(Slot::Read(read)), offset) = number.without_offset() else {
                    return None;
                };
                let compared = i128::from(integer.base10_parse::<i64>().ok()?);
                Some((read, (compared - offset.floor()).to_string()))
            }
            syn::Lit::Str(text) => Some((value.read?, text.value())),
            syn::Lit::Char(letter) => Some((value.read?, letter.value().into())),
            _ => None,
        }
    }

    /// The reads and words of `t == 1`, or of several such that `joint` joins.
    pub fn equalities(&self, expr: &syn::Expr, joint: fn(&BinOp) -> bool) -> Option<Words> {
        match unbracketed(expr) {
            syn::Expr::Binary(joined) if joint(&joined.op) => {
                let mut words = self.equalities(&joined.left, joint)?;
                words.extend(self.equalities(&joined.right, joint)?);
                Some(words)
            }
            syn::Expr::Binary(test) if matches!(test.op, BinOp::Eq(_)) => {
                self.equality(&test.left, &test.right)
            }
            _ => None,
        }
    }

    pub fn equality(&self, left: &syn::Expr, right: &syn::Expr) -> Option<Words> {
        match (left, right) {
            (syn::Expr::Tuple(ours), syn::Expr::Tuple(theirs)) => {
                let pairs = ours.elems.iter().zip(&theirs.elems).map(|(a, b)| self.equality(a, b));
                Some(pairs.collect::<Option<Vec<_>>>()?.concat())
            }
            (other, syn::Expr::Lit(word)) | (syn::Expr::Lit(word), other) => {
                Some(vec![self.word_for(other, &word.lit)?])
            }
            (other, syn::Expr::Unary(minus)) if matches!(minus.op, syn::UnOp::Neg(_)) => {
                let (read, word) = self.equality(other, &minus.expr)?.pop()?;
                Some(vec![(read, format!("-{word}"))])
            }
            _ => None,
        }
    }

    /// The reads and words that a pattern of literals takes.
    pub fn words(&self, tag: &syn::Expr, pattern: &syn::Pat) -> Option<Words> {
        match pattern {
            syn::Pat::Lit(literal) => Some(vec![self.word_for(tag, &literal.lit)?]),
            syn::Pat::Or(either) => {
                let cases = either.cases.iter().map(|case| self.words(tag, case));
                Some(cases.collect::<Option<Vec<_>>>()?.concat())
            }
            _ => None,
        }
    }

    /// The `t` of `while t > 0 { t -= 1; … }`.
    pub fn countdown(&self, turn: &syn::ExprWhile) -> Option<Amount> {
        let syn::Expr::Binary(test) = &*turn.cond else { return None };
        let name = spell(&test.left);
        let step = format!("{name} -= 1");
        let is_step = |statement: &syn::Stmt| spell(statement).trim_end_matches([' ', ';']) == step;
        let mut changes = changes_in(&syn::Expr::While(turn.clone()));
        changes.retain(|changed| *changed == name);
        let is_to_zero =
            matches!(test.op, BinOp::Gt(_) | BinOp::Ne(_)) && spell(&test.right) == "0";
        let counts_down = is_to_zero && changes.len() == 1 && turn.body.stmts.iter().any(is_step);
        if counts_down { self.value(&test.left).number } else { None }
    }
}

pub fn unbracketed(expr: &syn::Expr) -> &syn::Expr {
    if let syn::Expr::Paren(inner) = expr { unbracketed(&inner.expr) } else { expr }
}

pub fn tests_end(condition: &syn::Expr) -> bool {
    spell(condition).contains("is_stdin_empty")
}
