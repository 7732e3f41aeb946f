//! Finds in a file the signs that `releases.toml` lists.

use super::releases::Sign;
use crate::text::rust_tokens;
use anyhow::Result;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, Pat, RangeLimits::HalfOpen, Token, Type};

/// Each with its offset. Any bare call counts as [`Sign::Prelude`], whatever is imported.
pub fn signs(code: &str) -> Result<Vec<(Sign, usize)>> {
    let mut finder = Finder::default();
    finder.visit_file(&syn::parse2(rust_tokens(code)?)?);
    Ok(finder.found)
}

#[derive(Default)]
struct Finder {
    found: Vec<(Sign, usize)>,
}

impl Finder {
    fn note(&mut self, form: &str, token: impl Spanned) {
        self.found.push((Sign::Syntax(form.into()), token.span().byte_range().start));
    }

    fn note_name(&mut self, sign: fn(String) -> Sign, name: &syn::Ident) {
        self.found.push((sign(name.to_string()), name.span().byte_range().start));
    }

    fn note_collect(&mut self, call: &syn::ExprMethodCall, target: &Type) {
        let Type::Tuple(tuple) = target else { return };
        match tuple.elems.len() {
            _ if call.method != "collect" => {}
            0 => {}
            2 => self.note("collect-pair", &call.method),
            _ => self.note("collect-tuple", &call.method),
        }
    }

    /// Most macros take expressions, between commas or after a semicolon; `matches!` a pattern too.
    fn macro_arguments(&mut self, input: ParseStream, has_pattern: bool) -> syn::Result<()> {
        while !input.is_empty() {
            self.visit_expr(&input.parse()?);
            input.parse::<Option<Token![,]>>()?;
            input.parse::<Option<Token![;]>>()?;
            if has_pattern {
                self.visit_pat(&Pat::parse_multi_with_leading_vert(input)?);
                break;
            }
        }
        Ok(())
    }
}

/// Whether a condition is a `let`, or has one among what its `&&`s join.
fn has_let(condition: &Expr) -> bool {
    match condition {
        Expr::Binary(both) => has_let(&both.right) || has_let(&both.left),
        _ => matches!(condition, Expr::Let(_)),
    }
}

impl Visit<'_> for Finder {
    fn visit_expr(&mut self, expr: &Expr) {
        let is_let = |side: &Expr| matches!(side, Expr::Let(_));
        match expr {
            Expr::Assign(assign) if matches!(*assign.left, Expr::Tuple(_) | Expr::Array(_)) => {
                self.note("destructuring-assignment", assign.eq_token);
            }
            Expr::Binary(both) if is_let(&both.left) || is_let(&both.right) => {
                self.note("let-chain", both.op);
            }
            Expr::Block(syn::ExprBlock { label: Some(label), .. }) => {
                self.note("labelled-block", label);
            }
            Expr::Call(call) => {
                if let Expr::Path(syn::ExprPath { path, qself: None, .. }) = &*call.func
                    && let (None, 1) = (path.leading_colon, path.segments.len())
                {
                    self.note_name(Sign::Prelude, &path.segments[0].ident);
                }
            }
            Expr::Closure(syn::ExprClosure { asyncness: Some(word), .. }) => {
                self.note("async-closure", word);
            }
            Expr::Const(block) => self.note("const-block", block.const_token),
            Expr::MethodCall(call) => {
                let argument = call.turbofish.as_ref().and_then(|turbofish| turbofish.args.first());
                if let Some(syn::GenericArgument::Type(target)) = argument {
                    self.note_collect(call, target);
                }
            }
            Expr::RawAddr(borrow) => self.note("raw-borrow", borrow.and_token),
            Expr::Repeat(array) if matches!(*array.len, Expr::Infer(_)) => {
                self.note("inferred-length", &array.len);
            }
            _ => {}
        }
        visit::visit_expr(self, expr);
    }

    fn visit_local(&mut self, local: &syn::Local) {
        if let Some(init) = &local.init {
            if let Some((word, _)) = &init.diverge {
                self.note("let-else", word);
            }
            if let (Expr::MethodCall(call), Pat::Type(typed)) = (&*init.expr, &local.pat)
                && call.turbofish.is_none()
            {
                self.note_collect(call, &typed.ty);
            }
        }
        visit::visit_local(self, local);
    }

    fn visit_pat(&mut self, pattern: &Pat) {
        match pattern {
            Pat::Range(syn::PatRange { limits: HalfOpen(dots), end: Some(_), .. }) => {
                self.note("exclusive-range-pattern", dots);
            }
            Pat::Guard(guarded) if has_let(&guarded.guard) => {
                self.note("if-let-guard", guarded.if_token);
            }
            _ => {}
        }
        visit::visit_pat(self, pattern);
    }

    fn visit_type_array(&mut self, array: &syn::TypeArray) {
        if let Expr::Infer(length) = &array.len {
            self.note("inferred-length", length);
        }
        visit::visit_type_array(self, array);
    }

    fn visit_lit_cstr(&mut self, literal: &syn::LitCStr) {
        self.note("c-string", literal);
    }

    fn visit_constraint(&mut self, constraint: &syn::Constraint) {
        self.note("associated-type-bound", &constraint.ident);
    }

    fn visit_precise_capture(&mut self, bound: &syn::PreciseCapture) {
        self.note("precise-capture", bound.use_token);
    }

    fn visit_item_foreign_mod(&mut self, block: &syn::ItemForeignMod) {
        if let Some(word) = block.unsafety {
            self.note("unsafe-extern", word);
        }
    }

    fn visit_trait_item(&mut self, item: &syn::TraitItem) {
        match item {
            syn::TraitItem::Type(alias) if !alias.generics.params.is_empty() => {
                self.note("generic-associated-type", &alias.ident);
            }
            syn::TraitItem::Fn(syn::TraitItemFn { sig, .. }) => {
                if let syn::ReturnType::Type(_, returned) = &sig.output
                    && let Type::ImplTrait(_) = **returned
                {
                    self.note("impl-trait-from-trait", &sig.ident);
                }
            }
            _ => {}
        }
        visit::visit_trait_item(self, item);
    }

    fn visit_signature(&mut self, signature: &syn::Signature) {
        let is_mut_ref = |input: &syn::FnArg| match input {
            syn::FnArg::Typed(argument) => {
                matches!(&*argument.ty, Type::Reference(to) if to.mutability.is_some())
            }
            syn::FnArg::Receiver(receiver) => {
                matches!(receiver.kind, syn::ReceiverKind::Reference(_, _, Some(_)))
            }
        };
        if signature.constness.is_some() && signature.inputs.iter().any(is_mut_ref) {
            self.note("mut-ref-in-const-fn", &signature.ident);
        }
        visit::visit_signature(self, signature);
    }

    fn visit_meta_list(&mut self, attribute: &syn::MetaList) {
        let Some(name) = attribute.path.get_ident() else { return };
        self.note_name(Sign::Attribute, name);
        let is_reason =
            |token| matches!(token, proc_macro2::TokenTree::Ident(word) if word == "reason");
        let is_lint = ["allow", "warn", "deny", "forbid"].iter().any(|level| name == level);
        if is_lint && attribute.tokens.clone().into_iter().any(is_reason) {
            self.note("lint-reason", name);
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let Some(name) = call.path.segments.last().map(|last| &last.ident) else { return };
        self.note_name(Sign::Macro, name);
        if name != "macro_rules" {
            // Arguments of any other form are not looked into.
            let arguments = |input: ParseStream| self.macro_arguments(input, name == "matches");
            let _ = arguments.parse2(call.tokens.clone());
        }
    }
}
