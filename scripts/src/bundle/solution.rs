//! The user's own code in a bundle: as written, but for the few edits that one file needs.

use super::graph::{Id, Kind, Namespace, ROOT};
use super::library::{declaration, exposes_a_macro};
use super::load::Program;
use super::reach::Reach;
use super::tokens::{absolute_path, flat, name};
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

const SOLUTION: &str = "Solution";

/// The structs that LeetCode's own file defines, with their fields.
const FRAME: [(&str, &str); 3] =
    [(SOLUTION, ""), ("ListNode", "val next"), ("TreeNode", "val left right")];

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
            Shape::Snippet => format!("{text}{}", include_str!("data/leetcode.rs.txt")),
        }
    }
}

/// The units that stay whether or not anything names them.
pub fn roots(program: &Program, shape: Shape) -> Vec<Id> {
    let graph = &program.graph;
    let in_main_file = |id: Id| {
        let written = if graph.import(id).is_some() { graph[id].parent } else { id };
        graph[written].range.as_ref().is_some_and(|range| {
            !program.solution.inlined.iter().any(|file| file.contains(&range.start))
        })
    };
    let is_solution = |id: Id| match &graph[id].kind {
        Kind::Impl { header, .. } => header.last().is_some_and(|path| path[..] == [SOLUTION]),
        _ => false,
    };
    let is_root = |&id: &Id| match shape {
        Shape::Program => in_main_file(id) || graph[id].krate == ROOT && graph[id].name == "main",
        Shape::Snippet => {
            graph[id].krate == ROOT && (is_solution(id) || is_solution(graph[id].parent))
        }
    };
    (0..graph.units.len()).filter(is_root).collect()
}

pub fn write(program: &Program, reach: &Reach, shape: Shape) -> String {
    let text = &program.solution.text;
    let mut editor = Editor { program, reach, shape, scope: ROOT, edits: Vec::new() };
    editor.children(ROOT);
    editor.visit_file(&program.syntax);
    editor.absolute_paths(program.syntax.to_token_stream());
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
    if shape == Shape::Snippet { format!("{}\n", edited.trim()) } else { edited }
}

struct Editor<'a> {
    program: &'a Program<'a>,
    reach: &'a Reach,
    shape: Shape,
    scope: Id,
    edits: Vec<(Range<usize>, String)>,
}

impl Editor<'_> {
    fn children(&mut self, parent: Id) {
        let (graph, text) = (&self.reach.graph, &self.program.solution.text);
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
                        && self.program.solution.inlined.iter().all(is_own) => {}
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

    /// Whether it stands in for one of LeetCode's own types, or for that type's `new`.
    fn is_in_frame(&self, id: Id) -> bool {
        let (graph, unit) = (&self.reach.graph, &self.reach.graph[id]);
        let name = match &graph[unit.parent].kind {
            Kind::Impl { header, of_trait: false } if unit.name == "new" => {
                header.first().map(|path| &path[0]).filter(|&name| name != SOLUTION)
            }
            _ => Some(&unit.name).filter(|_| unit.parent == ROOT),
        };
        let is_theirs = |item: &syn::Item| {
            let syn::Item::Struct(own) = item else { return false };
            let fields: Vec<_> =
                own.fields.iter().map(|field| field.ident.to_token_stream().to_string()).collect();
            name.is_some_and(|name| own.ident == name && FRAME.contains(&(name, &fields.join(" "))))
        };
        self.shape == Shape::Snippet
            && unit.scope == ROOT
            && self.program.syntax.items.iter().any(is_theirs)
    }

    /// Takes whole lines where it can, and with `comments` those that lead up to it.
    fn delete(&mut self, range: Range<usize>, comments: bool) {
        let text = &self.program.solution.text;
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
                self.program.crates.iter().any(|krate| self.reach.graph[krate.module].name == name)
            };
            if let TokenTree::Group(group) = token {
                self.absolute_paths(group.stream());
            } else if absolute_path(&tokens, at).is_some_and(is_inlined) {
                let start = token.span().byte_range().start;
                let glued = self.program.solution.text[..start].ends_with(char::is_alphanumeric);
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
