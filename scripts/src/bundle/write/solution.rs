//! The user's own code in a bundle: as written, but for the few edits that one file needs.

use super::library::{declaration, exposes_a_macro};
use crate::bundle::code::graph::{Id, Kind, Namespace, ROOT};
use crate::bundle::code::tokens::{absolute_path, flat, name};
use crate::bundle::keep::reach::Reach;
use crate::bundle::read::load::Sources;
use crate::bundle::snippet;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

/// The one proc macro that is expanded here.
pub const FASTOUT: &str = "fastout";

const FASTOUT_PRELUDE: &str = r#"
    // #[fastout], written out: the buffer is flushed when this function returns.
    #[allow(unused_mut, unused_variables)]
    let mut fastout = ::std::io::BufWriter::new(::std::io::stdout().lock());
    #[allow(unused_macros)]
    macro_rules! print {
        ($($t:tt)*) => { ::std::io::Write::write_fmt(&mut fastout, format_args!($($t)*)).unwrap() };
    }
    #[allow(unused_macros)]
    macro_rules! println {
        () => { print!("\n") };
        ($($t:tt)*) => {{ print!($($t)*); print!("\n") }};
    }"#;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Program,
    /// `impl Solution` and what it needs, to be pasted into the middle of another file.
    Snippet,
}

impl Shape {
    /// The file that the judge compiles.
    pub fn framed(self, text: &str) -> String {
        match self {
            Shape::Program => text.into(),
            Shape::Snippet => snippet::framed(text),
        }
    }
}

/// The units that stay whether or not anything names them.
pub fn roots(sources: &Sources) -> Vec<Id> {
    let graph = &sources.graph;
    let in_main_file = |id: Id| {
        let written = if graph.import(id).is_some() { graph[id].parent } else { id };
        graph[written].range.as_ref().is_some_and(|range| {
            !sources.solution.inlined.iter().any(|file| file.contains(&range.start))
        })
    };
    let is_root =
        |&id: &Id| in_main_file(id) || graph[id].krate == ROOT && graph[id].name == "main";
    (0..graph.units.len()).filter(is_root).collect()
}

pub fn write(sources: &Sources, reach: &Reach, shape: Shape) -> String {
    let text = &sources.solution.text;
    let mut editor = Editor { sources, reach, shape, scope: ROOT, edits: Vec::new() };
    editor.children(ROOT);
    editor.visit_file(&sources.syntax);
    editor.absolute_paths(sources.syntax.to_token_stream());
    editor.edits.sort_by_key(|edit| (edit.0.start, std::cmp::Reverse(edit.0.end)));
    let (mut edited, mut copied) = (String::new(), 0);
    for (range, replacement) in editor.edits {
        // An edit inside something that has gone is moot.
        if range.start >= copied {
            edited += &text[copied..range.start];
            edited += &replacement;
        }
        copied = copied.max(range.end);
    }
    edited += &text[copied..];
    if shape == Shape::Snippet { snippet::tidied(edited) } else { edited }
}

struct Editor<'a> {
    sources: &'a Sources<'a>,
    reach: &'a Reach,
    shape: Shape,
    scope: Id,
    edits: Vec<(Range<usize>, String)>,
}

impl Editor<'_> {
    fn children(&mut self, parent: Id) {
        let (graph, text) = (&self.reach.graph, &self.sources.solution.text);
        for &id in &graph[parent].children {
            let is_kept = |id: &Id| self.reach.kept.contains(id);
            let (unit, rewritten) = (&graph[id], || declaration(self.reach, id, ", "));
            let Some(range) = unit.range.clone() else {
                if is_kept(&id) {
                    let end =
                        graph[parent].range.as_ref().map_or(text.len(), |module| module.end - 1);
                    let import = format!("\n#[allow(unused_imports)]\n{}\n", rewritten());
                    self.edits.push((end..end, import));
                }
                continue;
            };
            let is_own = |file: &Range<usize>| !file.contains(&range.start);
            match unit.kind {
                Kind::Off
                    if self.shape == Shape::Program
                        && self.sources.solution.inlined.iter().all(is_own) => {}
                _ if !is_kept(&id) || self.is_in_frame(id) => self.delete(range, true),
                Kind::Use { .. } if !unit.children.iter().any(is_kept) => self.delete(range, false),
                Kind::Use { edited, .. }
                    if edited
                        || !unit.children.iter().all(is_kept)
                        || exposes_a_macro(self.reach, id) =>
                {
                    self.edits.push((range, rewritten()));
                }
                Kind::Use { .. } => {}
                _ => self.children(id),
            }
        }
    }

    fn is_in_frame(&self, id: Id) -> bool {
        self.shape == Shape::Snippet && snippet::is_in_frame(self.sources, id)
    }

    /// Takes whole lines where it can, and with `comments` those that lead up to it.
    fn delete(&mut self, range: Range<usize>, comments: bool) {
        let text = &self.sources.solution.text;
        let line_start = |end: usize| text[..end].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end =
            |start: usize| text[start..].find('\n').map_or(text.len(), |length| start + length + 1);
        let (mut start, mut end) = (line_start(range.start), line_end(range.end.min(text.len())));
        if !text[start..range.start].trim().is_empty() || !text[range.end..end].trim().is_empty() {
            return self.edits.push((range, String::new()));
        }
        let above = |start: usize| text[line_start(start.saturating_sub(1))..start].trim();
        while comments && above(start).starts_with("//") && !above(start).starts_with("//!") {
            start = line_start(start - 1);
        }
        if (above(start).is_empty() || above(start).ends_with('{'))
            && text[end..line_end(end)].trim().is_empty()
        {
            end = line_end(end);
        }
        self.edits.push((start..end, String::new()));
    }

    /// `::itertools::…` names a crate, and must now name its module.
    fn absolute_paths(&mut self, tokens: TokenStream) {
        let tokens = flat(tokens);
        for (at, token) in tokens.iter().enumerate() {
            let is_inlined = |name: String| {
                self.sources.crates.iter().any(|krate| self.reach.graph[krate.module].name == name)
            };
            if let TokenTree::Group(group) = token {
                self.absolute_paths(group.stream());
            } else if absolute_path(&tokens, at).is_some_and(is_inlined) {
                let start = token.span().byte_range().start;
                let glued = self.sources.solution.text[..start].ends_with(char::is_alphanumeric);
                self.edits.push((start..start, if glued { " crate" } else { "crate" }.into()));
            }
        }
    }

    fn expand_fastout(&mut self, attributes: &[syn::Attribute], body: &syn::Block) {
        let graph = &self.reach.graph;
        for attribute in attributes {
            let path: Vec<_> =
                attribute.path().segments.iter().map(|segment| name(&segment.ident)).collect();
            let mut targets = graph
                .resolve(self.scope, &path, Namespace::Macros)
                .into_iter()
                .filter_map(|found| found.target);
            if targets.any(|target| {
                matches!(graph[target].kind, Kind::ProcMacro) && graph[target].name == FASTOUT
            }) {
                let inside = body.brace_token.span.open().byte_range().end;
                self.delete(attribute.span().byte_range(), false);
                self.edits.push((inside..inside, FASTOUT_PRELUDE.into()));
            }
        }
    }
}

impl Visit<'_> for Editor<'_> {
    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        if self.shape == Shape::Snippet && matches!(attribute.style, syn::AttrStyle::Inner(_)) {
            self.delete(attribute.span().byte_range(), false);
        }
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        let (outer, graph) = (self.scope, &self.reach.graph);
        self.scope = graph
            .named(outer, &name(&module.ident))
            .iter()
            .copied()
            .find(|&id| graph.is_module(id))
            .unwrap_or(outer);
        visit::visit_item_mod(self, module);
        self.scope = outer;
    }

    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.expand_fastout(&function.attrs, &function.block);
        visit::visit_item_fn(self, function);
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        self.expand_fastout(&method.attrs, &method.block);
        visit::visit_impl_item_fn(self, method);
    }
}
