//! Rewrites a library's tokens, macro bodies included, for its new life as a module.

use crate::bundle::code::tokens::{
    absolute_path, flat, is_punct, is_word, name, starts_with_colons,
};
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::quote;
use std::collections::HashMap;

pub struct Rewriter<'a> {
    /// The module that the crate becomes.
    pub module: &'a str,
    pub features: &'a [String],
    /// The modules of its inlined dependencies, by the names it knows them by.
    pub externs: &'a HashMap<String, String>,
}

/// A `cfg` predicate, once features are settled. The rest is the judge's to decide.
enum Truth {
    Known(bool),
    Open(TokenStream),
}

impl Truth {
    fn tokens(self) -> TokenStream {
        match self {
            Truth::Known(true) => quote!(all()),
            Truth::Known(false) => quote!(any()),
            Truth::Open(tokens) => tokens,
        }
    }
}

impl Rewriter<'_> {
    /// Code whose `cfg` is false is left marked `#[cfg(any())]`, for whoever can see its extent.
    pub fn rewrite(&self, tokens: TokenStream) -> TokenStream {
        let (tokens, mut out, mut at) = (flat(tokens), Vec::new(), 0);
        let ident = |name: &str| Ident::new(name, Span::call_site());
        while let Some(token) = tokens.get(at) {
            let rest = &tokens[at + 1..];
            at += 1;
            match token {
                TokenTree::Punct(hash) if hash.as_char() == '#' => {
                    let inner = usize::from(is_punct(rest.first(), '!'));
                    match rest.get(inner) {
                        Some(TokenTree::Group(body)) if body.delimiter() == Delimiter::Bracket => {
                            let bang = rest[..inner].first();
                            out.extend(
                                self.attribute(body.stream())
                                    .iter()
                                    .flat_map(|kept| quote!(# #bang [#kept])),
                            );
                            at += inner + 1;
                        }
                        _ => out.push(token.clone()),
                    }
                }
                TokenTree::Punct(dollar)
                    if dollar.as_char() == '$' && is_word(rest.first(), &["crate"]) => {}
                TokenTree::Punct(colon) if colon.as_char() == ':' => {
                    match absolute_path(&tokens, at - 1) {
                        Some(name) if name == "alloc" || self.externs.contains_key(&name) => {
                            let module = self.externs.get(&name).map(|module| ident(module));
                            out.extend(
                                module.map_or(quote!(::std), |module| quote!(crate::#module)),
                            );
                            at += 2;
                        }
                        _ => out.push(token.clone()),
                    }
                }
                TokenTree::Ident(word)
                    if word == "crate"
                        && (starts_with_colons(rest) || is_word(rest.first(), &["as"])) =>
                {
                    let module = ident(self.module);
                    out.extend(quote!(crate::#module));
                }
                TokenTree::Ident(word) if word == "gen" => {
                    out.push(Ident::new_raw("gen", word.span()).into())
                }
                TokenTree::Ident(word) if word == "cfg" && is_punct(rest.first(), '!') => {
                    out.push(token.clone());
                    if let Some(TokenTree::Group(predicate)) = rest.get(1) {
                        let predicate = self.settle(&flat(predicate.stream())).tokens();
                        out.extend(quote!(!(#predicate)));
                        at += 2;
                    }
                }
                TokenTree::Group(group) => {
                    out.push(Group::new(group.delimiter(), self.rewrite(group.stream())).into())
                }
                _ => out.push(token.clone()),
            }
        }
        out.into_iter().collect()
    }

    /// What is left of an attribute: those that only speak to people or to lints go.
    fn attribute(&self, body: TokenStream) -> Vec<TokenStream> {
        let mut tokens = body.clone().into_iter();
        let (Some(TokenTree::Ident(head)), second) = (tokens.next(), tokens.next()) else {
            return vec![body];
        };
        let arguments = match second {
            Some(TokenTree::Group(group)) => flat(group.stream()),
            _ => Vec::new(),
        };
        match name(&head).as_str() {
            // A pattern in a macro, such as `#[doc = $text:expr]`, must go on matching.
            _ if body.clone().into_iter().any(|token| is_punct(Some(&token), ':'))
                && head == "doc" =>
            {
                vec![body]
            }
            "doc" | "must_use" | "deprecated" | "warn" | "deny" | "forbid" | "rustfmt"
            | "clippy" | "path" => Vec::new(),
            "inline" if arguments.is_empty() => Vec::new(),
            "allow" | "expect" => {
                let mere_warnings = [
                    "clippy",
                    "deprecated",
                    "dead_code",
                    "missing_docs",
                    "unused",
                    "non_",
                    "reason",
                ];
                let matters = |lint: &&[TokenTree]| {
                    !mere_warnings.iter().any(|known| lint[0].to_string().starts_with(known))
                };
                commas(&arguments).filter(matters).map(|lint| quote!(allow(#(#lint)*))).collect()
            }
            "test" => vec![quote!(cfg(any()))],
            "cfg" => match self.settle(&arguments) {
                Truth::Known(true) => Vec::new(),
                truth => {
                    let predicate = truth.tokens();
                    vec![quote!(cfg(#predicate))]
                }
            },
            "cfg_attr" => {
                let mut parts = commas(&arguments);
                let truth = self.settle(parts.next().unwrap_or_default());
                let kept = parts.flat_map(|part| self.attribute(part.iter().cloned().collect()));
                match truth {
                    Truth::Known(holds) => kept.filter(|_| holds).collect(),
                    Truth::Open(predicate) => {
                        kept.map(|kept| quote!(cfg_attr(#predicate, #kept))).collect()
                    }
                }
            }
            _ => vec![self.rewrite(body)],
        }
    }

    fn settle(&self, predicate: &[TokenTree]) -> Truth {
        match predicate {
            [word] if is_word(Some(word), &["test", "doc", "doctest", "docsrs"]) => {
                Truth::Known(false)
            }
            [word, _, TokenTree::Literal(feature)] if is_word(Some(word), &["feature"]) => {
                Truth::Known(
                    self.features.iter().any(|own| own == feature.to_string().trim_matches('"')),
                )
            }
            [TokenTree::Ident(operator), TokenTree::Group(operands)] => {
                let (mut open, decisive) = (Vec::new(), operator == "any");
                for operand in commas(&flat(operands.stream())) {
                    match self.settle(operand) {
                        Truth::Known(holds) if operator == "not" => return Truth::Known(!holds),
                        Truth::Known(holds) if holds == decisive => return Truth::Known(holds),
                        Truth::Known(_) => {}
                        Truth::Open(tokens) => open.push(tokens),
                    }
                }
                if open.is_empty() {
                    Truth::Known(!decisive)
                } else {
                    Truth::Open(quote!(#operator(#(#open),*)))
                }
            }
            _ => Truth::Open(predicate.iter().cloned().collect()),
        }
    }
}

fn commas(tokens: &[TokenTree]) -> impl Iterator<Item = &[TokenTree]> {
    tokens.split(|token| is_punct(Some(token), ',')).filter(|part| !part.is_empty())
}
