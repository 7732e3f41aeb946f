//! Where the site's code stands in a solution.

use crate::text::rust_tokens;
use proc_macro2::TokenTree;
use std::ops::Range;

pub const BEGIN: &str = "// LeetCode: begin";
pub const END: &str = "// LeetCode: end";

/// Byte ranges of a source.
pub struct Marked {
    /// All of `leetcode::solution! { … }`.
    pub call: Range<usize>,
    /// What stands between its braces.
    pub inside: Range<usize>,
    /// What stands between the marker lines; without them, all that is inside.
    pub code: Range<usize>,
}

impl Marked {
    /// None also for a source whose brackets or quotes are not closed.
    pub fn find(source: &str) -> Option<Marked> {
        let tokens = source.contains("leetcode::solution").then(|| rust_tokens(source).ok())??;
        let tokens: Vec<_> = tokens.into_iter().collect();
        // `leetcode`, `:`, `:`, `solution`, `!` and the body.
        let (call, inside) = tokens.windows(6).find_map(|window| {
            let [path @ .., TokenTree::Group(body)] = window else { return None };
            let (start, body) = (path[0].span().byte_range().start, body.span().byte_range());
            let is_call = source.get(start..body.start)?.trim_end() == "leetcode::solution!";
            is_call.then_some((start..body.end, body.start + 1..body.end - 1))
        })?;
        let text = &source[inside.clone()];
        let line_end = |at: usize| text[at..].find('\n').map_or(text.len(), |end| at + end + 1);
        let start = text.find(BEGIN).map_or(0, line_end);
        let end = text.rfind(END).filter(|&end| end >= start).unwrap_or(text.len());
        Some(Marked { call, code: inside.start + start..inside.start + end, inside })
    }
}

/// The items of the site's code, whose spans count from its start.
pub fn items(code: &str) -> Option<Vec<syn::Item>> {
    // A design problem's stub ends in a doc comment, which needs an item to belong to.
    let tokens = rust_tokens(&format!("{code}\nconst _: () = ();")).ok()?;
    Some(syn::parse2::<syn::File>(tokens).ok()?.items)
}
