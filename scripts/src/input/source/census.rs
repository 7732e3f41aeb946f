//! What a solution holds anywhere, reached from `main` or not: functions, reads, and literals.

use super::tokens::{arguments, reads_input, spell};
use crate::input::guess::Hints;
use std::rc::Rc;
use syn::BinOp;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

#[derive(Default)]
pub struct Census {
    pub functions: Vec<Rc<Function>>,
    pub constants: Vec<syn::ItemConst>,
    /// The functions that read input, themselves or through others.
    pub readers: Vec<Rc<Function>>,
    pub hints: Hints,
    /// Those of the function that is being visited.
    contents: Contents,
}

pub struct Function {
    /// What an `impl` holds has a dot before its name.
    pub name: String,
    pub signature: syn::Signature,
    pub body: syn::Block,
    pub contents: Contents,
}

#[derive(Default)]
pub struct Contents {
    pub reading_lines: Vec<usize>,
    /// Each name that may be a function's.
    callees: Vec<String>,
    /// A variable's name for each place that may change it.
    changed: Vec<String>,
}

impl Census {
    pub fn of(file: &syn::File) -> Census {
        let mut census = Census::default();
        file.items.iter().for_each(|item| census.visit_item(item));
        let mut others = census.functions.clone();
        let reads = |function: &mut Rc<Function>| !function.contents.reading_lines.is_empty();
        let mut waiting = Vec::from_iter(others.extract_if(.., reads));
        while let Some(reader) = waiting.pop() {
            let calls_it = |other: &mut Rc<Function>| other.contents.callees.contains(&reader.name);
            waiting.extend(others.extract_if(.., calls_it));
            census.readers.push(reader);
        }
        census
    }

    /// It replaces an earlier one of its name, which may be under another `cfg`.
    fn add_function(&mut self, name: String, signature: syn::Signature, body: syn::Block) {
        let outer = std::mem::take(&mut self.contents);
        self.visit_block(&body);
        let contents = std::mem::replace(&mut self.contents, outer);
        self.functions.retain(|earlier| earlier.name != name);
        self.functions.push(Rc::new(Function { name, signature, body, contents }));
    }

    /// A string that is searched for or compared with is input; one that is printed is not.
    fn searched(&mut self, operand: &syn::Expr) -> Option<String> {
        let syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) = operand else {
            return None;
        };
        self.hints.letters.extend(text.value().chars().filter(char::is_ascii_graphic));
        Some(text.value())
    }

    fn compared(&mut self, operand: &syn::Expr) {
        let is_word = |text: &String| !text.is_empty() && !text.contains(char::is_whitespace);
        let word = self.searched(operand).filter(is_word);
        self.hints.words.extend(word);
    }
}

impl Visit<'_> for Census {
    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Fn(syn::ItemFn { sig, block, .. }) => {
                self.add_function(sig.ident.to_string(), sig.clone(), (**block).clone())
            }
            syn::Item::Const(constant) => self.constants.push(constant.clone()),
            syn::Item::Mod(module) if module.ident != "tests" => self.visit_item_mod(module),
            syn::Item::Impl(block) => self.visit_item_impl(block),
            _ => {}
        }
    }

    fn visit_impl_item(&mut self, member: &syn::ImplItem) {
        let syn::ImplItem::Fn(method) = member else { return };
        let name = format!(".{}", method.sig.ident);
        if self.functions.iter().all(|earlier| earlier.name != name) {
            self.add_function(name, method.sig.clone(), method.block.clone());
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if reads_input(call) {
            self.contents.reading_lines.push(call.span().start().line);
        }
        arguments(call).iter().for_each(|argument| self.visit_expr(argument));
    }

    fn visit_expr(&mut self, expr: &syn::Expr) {
        self.contents.changed.extend(changed_by(expr));
        match expr {
            syn::Expr::MethodCall(call) => {
                self.contents.callees.push(format!(".{}", call.method));
                if !["expect", "push_str", "join"].iter().any(|prints| call.method == prints) {
                    call.args.iter().for_each(|argument| drop(self.searched(argument)));
                }
            }
            syn::Expr::Binary(predicate) => {
                self.compared(&predicate.left);
                self.compared(&predicate.right);
            }
            syn::Expr::Path(path) => self.contents.callees.push(function_name(&path.path)),
            syn::Expr::Index(index) => {
                self.hints.has_fixed_index |= match &*index.index {
                    syn::Expr::Lit(position) => spell(position) != "0",
                    other => matches!(other, syn::Expr::Range(_)),
                };
                self.hints.has_index = true;
            }
            _ => {}
        }
        visit::visit_expr(self, expr);
    }

    fn visit_pat(&mut self, pattern: &syn::Pat) {
        if let syn::Pat::Lit(literal) = pattern {
            self.compared(&syn::Expr::Lit(literal.clone()));
        }
        visit::visit_pat(self, pattern);
    }

    fn visit_lit(&mut self, literal: &syn::Lit) {
        let letter = match literal {
            syn::Lit::Char(letter) => letter.value(),
            syn::Lit::Byte(letter) => letter.value().into(),
            _ => return,
        };
        self.hints.letters.extend(Some(letter).filter(char::is_ascii_graphic));
    }
}

/// A variable's name for each place in `expr` that may change it.
pub fn changes_in(expr: &syn::Expr) -> Vec<String> {
    let mut census = Census::default();
    census.visit_expr(expr);
    census.contents.changed
}

/// The variable that an assignment changes, or that `&mut` or a method may.
pub fn changed_by(expr: &syn::Expr) -> Option<String> {
    let resizes = |method| ["push", "pop", "insert", "remove", "dedup"].contains(&&*spell(method));
    let place = match expr {
        syn::Expr::Assign(assignment) => &assignment.left,
        syn::Expr::Binary(operation) if assigns(&operation.op) => &operation.left,
        syn::Expr::Reference(reference) if reference.mutability.is_some() => &reference.expr,
        syn::Expr::MethodCall(call) if resizes(&call.method) => &call.receiver,
        _ => return None,
    };
    let syn::Expr::Path(path) = &**place else { return None };
    Some(path.path.get_ident()?.to_string())
}

/// As `+=` does, and `<=` does not.
fn assigns(op: &BinOp) -> bool {
    let compares = matches!(op, BinOp::Eq(_) | BinOp::Ne(_) | BinOp::Le(_) | BinOp::Ge(_));
    !compares && spell(op).ends_with('=')
}

/// The [`Function::name`] of what a path may name.
pub fn function_name(path: &syn::Path) -> String {
    let mut names = path.segments.iter().rev().map(|segment| segment.ident.to_string());
    let name = names.next().unwrap_or_default();
    let is_of_type = names.next().is_some_and(|owner| owner.starts_with(char::is_uppercase));
    if is_of_type { format!(".{name}") } else { name }
}
