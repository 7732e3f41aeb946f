//! Looks at code as tokens, which is all that the inside of a macro is.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::punctuated::Punctuated;

pub type Arguments = Punctuated<syn::Expr, syn::Token![,]>;

/// With a space between each two tokens.
pub fn spell(code: &dyn ToTokens) -> String {
    code.to_token_stream().to_string()
}

pub fn spell_all(tokens: &[TokenTree]) -> String {
    TokenStream::from_iter(tokens.to_vec()).to_string()
}

/// A comma inside `Two<u8, u8>` separates nothing.
pub fn split(tokens: TokenStream, separator: char) -> Vec<Vec<TokenTree>> {
    let tokens = Vec::from_iter(tokens);
    let mut open = 0_usize;
    let parts = tokens.split(|token| {
        let TokenTree::Punct(punct) = token else { return false };
        match punct.as_char() {
            '<' if separator == ',' => open += 1,
            '>' => open = open.saturating_sub(1),
            _ => {}
        }
        punct.as_char() == separator && open == 0
    });
    parts.filter(|part| !part.is_empty()).map(<[_]>::to_vec).collect()
}

/// How often the code has this name, in a format string too.
pub fn mentions(code: &dyn ToTokens, name: &str) -> usize {
    let count = |token| match token {
        TokenTree::Ident(word) => usize::from(word == name),
        TokenTree::Group(group) => mentions(&group.stream(), name),
        TokenTree::Literal(text) => {
            let text = text.to_string().replace(':', "}");
            text.matches(&format!("{{{name}}}")).count()
        }
        TokenTree::Punct(_) => 0,
    };
    code.to_token_stream().into_iter().map(count).sum()
}

/// The macro that a statement consists of.
pub fn called_macro(statement: &syn::Stmt) -> Option<(String, &syn::Macro)> {
    let call = match statement {
        syn::Stmt::Macro(syn::StmtMacro { mac, .. })
        | syn::Stmt::Expr(syn::Expr::Macro(syn::ExprMacro { mac, .. }), _) => mac,
        _ => return None,
    };
    Some((macro_name(call), call))
}

/// Those of a macro that is called like a function, as `println!` is.
pub fn arguments(call: &syn::Macro) -> Arguments {
    call.parse_body_with(Punctuated::parse_terminated).unwrap_or_default()
}

/// All but `self`.
pub fn typed_parameters(signature: &syn::Signature) -> impl Iterator<Item = &syn::PatType> {
    signature.inputs.iter().filter_map(|parameter| match parameter {
        syn::FnArg::Typed(typed) => Some(typed),
        syn::FnArg::Receiver(_) => None,
    })
}

pub fn macro_name(call: &syn::Macro) -> String {
    call.path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default()
}

pub fn reads_input(call: &syn::Macro) -> bool {
    let names = ["input", "input_interactive", "read_value", "read_value_interactive"];
    names.contains(&macro_name(call).as_str())
}

pub fn is_read_value(call: &syn::Macro) -> bool {
    macro_name(call).starts_with("read_value")
}
