//! What a solution holds anywhere, reached from `main` or not: its reads, and the letters it names.

use std::collections::BTreeSet;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

#[derive(Default)]
pub struct Census {
    /// The lines that read input.
    pub reads: Vec<usize>,
    pub letters: BTreeSet<char>,
}

impl Visit<'_> for Census {
    fn visit_macro(&mut self, call: &syn::Macro) {
        if reads_input(call) {
            self.reads.push(call.span().start().line);
        }
        arguments(call).iter().for_each(|argument| self.visit_expr(argument));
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

/// Those of a macro that is called like a function, as `println!` is.
pub fn arguments(call: &syn::Macro) -> Punctuated<syn::Expr, syn::Token![,]> {
    call.parse_body_with(Punctuated::parse_terminated).unwrap_or_default()
}

pub fn reads_input(call: &syn::Macro) -> bool {
    let name = call.path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default();
    ["input", "input_interactive", "read_value"].contains(&name.as_str())
}
