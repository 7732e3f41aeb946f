//! Where items and their attributes start and end. What is inside them is not parsed.

use super::token::{Class, Token, Tokens, inside, outside_brackets, text_at, word_at};

/// An item of a module, a trait or an impl.
#[derive(Clone, Copy)]
pub struct RawItem {
    /// With its attributes.
    pub tokens: Tokens,
    /// The position of `fn`, `impl` or the like; or of the path of a macro that is called.
    pub keyword_at: usize,
}

impl RawItem {
    pub fn keyword(&self) -> &'static str {
        text_at(self.tokens, self.keyword_at)
    }

    pub fn name(&self) -> &'static str {
        let between = matches!(text_at(self.tokens, self.keyword_at + 1), "mut" | "!");
        word_at(self.tokens, self.keyword_at + 1 + usize::from(between)).unwrap_or("")
    }

    /// What is in the brackets of each attribute, a module's inner ones included.
    pub fn attributes(&self) -> Vec<Tokens> {
        let mut found = attributes(self.tokens, 0, Placement::Outer).0;
        if self.keyword() == "mod"
            && let Some(body) = self.body_at()
        {
            found.extend(attributes(self.tokens, body + 1, Placement::Inner).0);
        }
        found
    }

    /// The position of the braces that it ends with.
    pub fn body_at(&self) -> Option<usize> {
        outside_brackets(self.tokens, self.keyword_at)
            .last()
            .filter(|&at| self.tokens[at].text == "{")
    }

    /// All that stands before the items in its braces, and those items.
    pub fn open(&self) -> Option<(Tokens, Vec<RawItem>)> {
        let first = attributes(self.tokens, self.body_at()? + 1, Placement::Inner).1;
        Some((&self.tokens[..first], split(&self.tokens[first..])))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    /// `#[…]`
    Outer,
    /// `#![…]`
    Inner,
}

impl Placement {
    /// Of the attribute whose `#` is at `at`.
    pub fn at(tokens: &[Token], at: usize) -> Placement {
        if text_at(tokens, at + 1) == "!" { Placement::Inner } else { Placement::Outer }
    }
}

/// What is in the brackets of each attribute from `at` on, and where the last one ends.
pub fn attributes(tokens: &[Token], mut at: usize, placement: Placement) -> (Vec<&[Token]>, usize) {
    let mut found = Vec::new();
    while text_at(tokens, at) == "#" && Placement::at(tokens, at) == placement {
        let bracket = at + 1 + usize::from(placement == Placement::Inner);
        if text_at(tokens, bracket) != "[" {
            break;
        }
        found.push(inside(tokens, bracket));
        at = bracket + tokens[bracket].size;
    }
    (found, at)
}

/// The items of a file, or of a group up to its closing bracket.
pub fn split(tokens: Tokens) -> Vec<RawItem> {
    let (mut items, mut start) = (Vec::new(), attributes(tokens, 0, Placement::Inner).1);
    while outside_brackets(tokens, start).next().is_some() {
        let keyword = keyword_at(tokens, start);
        let Some(end) = end_of_item(tokens, keyword) else { break };
        items.push(RawItem { tokens: &tokens[start..end], keyword_at: keyword - start });
        start = end;
    }
    items
}

/// Where the item or the statement that starts at `start` ends. None for what else an attribute
/// may stand before, such as a field or an arm, whose end only a parser could tell.
pub fn end_of_statement(tokens: &[Token], start: usize) -> Option<usize> {
    let at = keyword_at(tokens, start);
    let is_call = text_at(tokens, at + 1) == "!"
        && (text_at(tokens, at + 2) == "{"
            || outside_brackets(tokens, at).nth(3).is_some_and(|after| tokens[after].text == ";"));
    match text_at(tokens, at) {
        "const" | "enum" | "extern" | "fn" | "impl" | "let" | "macro_rules" | "mod" | "static"
        | "struct" | "trait" | "type" | "use" | "{" => {}
        _ if is_call => {}
        _ => return None,
    }
    let end = end_of_item(tokens, at)?;
    // In a macro, a parameter may stand for the body, and then that end is the next item's.
    let overshoots = outside_brackets(&tokens[..end], at).any(|at| tokens[at].text == "#");
    (!overshoots && !matches!(text_at(tokens, end), "," | "." | "?")).then_some(end)
}

/// Past the attributes, the visibility and the qualifiers.
fn keyword_at(tokens: &[Token], start: usize) -> usize {
    let mut at = attributes(tokens, start, Placement::Outer).1;
    loop {
        let has_abi = tokens.get(at + 1).is_some_and(|next| next.class == Class::Literal);
        at += match (text_at(tokens, at), text_at(tokens, at + 1)) {
            ("pub", "(") => 1 + tokens[at + 1].size,
            ("pub" | "unsafe" | "async", _) => 1,
            ("const", "fn" | "unsafe" | "async" | "extern") | ("extern", "fn") => 1,
            ("extern", _) if has_abi && text_at(tokens, at + 2) == "fn" => 2,
            _ => return at,
        };
    }
}

fn end_of_item(tokens: &[Token], keyword: usize) -> Option<usize> {
    let has_value = matches!(text_at(tokens, keyword), "const" | "let" | "static" | "type" | "use");
    outside_brackets(tokens, keyword).find_map(|at| {
        let end = at + tokens[at].size;
        match tokens[at].text.as_bytes() {
            b";" => Some(end),
            b"{" if !has_value => match text_at(tokens, end) {
                ";" => Some(end + 1),
                // The braces of `Matrix<{ N + 1 }>`.
                ">" | "," if at > keyword && tokens[at - 1].class == Class::Sign => None,
                _ => Some(end),
            },
            _ => None,
        }
    })
}

#[test]
fn items_end_where_syn_ends_them() {
    use syn::spanned::Spanned;
    let code = "#![allow(x)] use a::{b, c}; #[inline] pub(crate) const unsafe fn f() -> [u8; 2] {}
        const X: u8 = if true { 1 } else { 2 }; static mut Y: P = P { x: 1 }.f(); struct T(u8);
        impl<const N: usize> M<{ N }, { 1 }> where u8: A<B = u8>, {} m! { ; } a::m!(); m![];
        extern \"C\" { fn g(); } pub extern \"C\" fn h() {} extern crate k; macro_rules! n { () => {} }
        type Z = M<{ 1 }>; mod o { #![cfg(a)] } union U { a: u8 } unsafe impl Send for T {}";
    let ours = split(super::lexer::lex(code));
    let ranges = ours.iter().map(|item| item.tokens[0].start..item.tokens.last().unwrap().end());
    let theirs = syn::parse_file(code).unwrap().items;
    assert!(ranges.eq(theirs.iter().map(|item| item.span().byte_range())));
    let named = [1, 3, 12].map(|at| (ours[at].keyword(), ours[at].name()));
    assert_eq!(named, [("fn", "f"), ("static", "Y"), ("macro_rules", "n")]);
}
