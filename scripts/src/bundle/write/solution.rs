//! The user's own code in a bundle: as written, but for the few edits that one file needs.

use super::library::rewritten_use;
use super::printer::{Mark, Printer};
use crate::bundle::code::graph::{Form, Id, ROOT};
use crate::bundle::code::resolve::{Namespace, targets};
use crate::bundle::code::token::{Token, absolute_path};
use crate::bundle::keep::reach::Reachable;
use crate::bundle::read::load::Sources;
use crate::bundle::snippet;
use crate::workspace::judges::Takes;
use std::ops::Range;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

/// What becomes of those that lead up to something that is deleted.
#[derive(PartialEq)]
enum Comments {
    Stay,
    GoToo,
}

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

/// Starts `printer`'s text.
pub fn write(sources: &Sources, reach: &Reachable, takes: Takes, printer: &mut Printer) {
    let text = &sources.solution.text;
    let mut editor = Editor { sources, reach, takes, scope: ROOT, edits: Vec::new() };
    editor.children(ROOT);
    editor.visit_file(&sources.syntax);
    editor.absolute_paths();
    editor.edits.sort_by_key(|edit| (edit.0.start, std::cmp::Reverse(edit.0.end)));
    let mut copied = 0;
    for (range, replacement) in editor.edits {
        // An edit inside something that has gone is moot.
        if range.start >= copied {
            copy(sources, copied..range.start, printer);
            printer.marks.push(Mark { at: printer.text.len(), krate: ROOT, offset: range.start });
            printer.text += &replacement;
        }
        copied = copied.max(range.end);
    }
    copy(sources, copied..text.len(), printer);
    if takes == Takes::Snippet {
        printer.shorten(snippet::tidied(printer.text.clone()));
    }
}

/// Copies a part of the solution, with a mark for each token in it.
fn copy(sources: &Sources, part: Range<usize>, printer: &mut Printer) {
    let [first, end] =
        [part.start, part.end].map(|at| sources.tokens.partition_point(|t| t.start < at));
    for token in &sources.tokens[first..end] {
        let at = printer.text.len() + token.start - part.start;
        printer.marks.push(Mark { at, krate: ROOT, offset: token.start });
    }
    printer.text += &sources.solution.text[part];
}

fn as_text(tokens: &[Token]) -> String {
    let mut printer = Printer::default();
    printer.print(tokens);
    printer.text.split_off(tokens.first().map_or(0, |first| first.lead.len()))
}

struct Editor<'a> {
    sources: &'a Sources<'a>,
    reach: &'a Reachable,
    takes: Takes,
    scope: Id,
    edits: Vec<(Range<usize>, String)>,
}

impl Editor<'_> {
    fn children(&mut self, parent: Id) {
        let (graph, text) = (&self.reach.graph, &self.sources.solution.text);
        for &id in &graph[parent].children {
            let (unit, is_kept) = (&graph[id], self.reach.keeps(id));
            let is_use = matches!(unit.form, Form::Use { .. });
            let rewritten = is_use.then(|| rewritten_use(self.reach, id)).flatten();
            let Some(range) = unit.range.clone() else {
                if is_kept && let Some(tokens) = rewritten {
                    let end =
                        graph[parent].range.as_ref().map_or(text.len(), |module| module.end - 1);
                    let import = format!("\n#[allow(unused_imports)]\n{}\n", as_text(&tokens));
                    self.edits.push((end..end, import));
                }
                continue;
            };
            let is_in_main_file = !self.sources.solution.is_inlined(range.start);
            match (&unit.form, rewritten) {
                (Form::Off, _) if self.takes == Takes::Program && is_in_main_file => {}
                (_, Some(tokens)) if tokens.is_empty() => self
                    .delete(range, if is_in_main_file { Comments::Stay } else { Comments::GoToo }),
                _ if !is_kept || self.is_in_frame(id) => self.delete(range, Comments::GoToo),
                (_, Some(tokens)) => self.edits.push((range, as_text(&tokens))),
                _ if is_use => {}
                _ => self.children(id),
            }
        }
    }

    fn is_in_frame(&self, id: Id) -> bool {
        self.takes == Takes::Snippet && snippet::is_in_frame(self.sources, id)
    }

    /// Takes whole lines where it can.
    fn delete(&mut self, range: Range<usize>, comments: Comments) {
        let text = &self.sources.solution.text;
        let line_start = |end: usize| text[..end].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end =
            |start: usize| text[start..].find('\n').map_or(text.len(), |length| start + length + 1);
        let is_blank = |part: Range<usize>| text[part].trim().is_empty();
        let mut start = line_start(range.start);
        let mut end = line_end(range.end.min(text.len()));
        if !is_blank(start..range.start) || !is_blank(range.end..end) {
            return self.edits.push((range, String::new()));
        }
        let above = |start: usize| text[line_start(start.saturating_sub(1))..start].trim();
        while comments == Comments::GoToo
            && above(start).starts_with("//")
            && !above(start).starts_with("//!")
        {
            start = line_start(start - 1);
        }
        let needs_no_gap = above(start).is_empty() || above(start).ends_with('{');
        if needs_no_gap && is_blank(end..line_end(end)) {
            end = line_end(end);
        }
        self.edits.push((start..end, String::new()));
    }

    /// `::itertools::…` names a crate, and must now name its module.
    fn absolute_paths(&mut self) {
        let Sources { tokens, crates, graph, .. } = self.sources;
        let is_inlined = |name: &str| crates.iter().any(|krate| graph[krate.module].name == name);
        for at in (0..tokens.len()).filter(|&at| absolute_path(tokens, at).is_some_and(is_inlined))
        {
            let start = tokens[at].start;
            let glued = self.sources.solution.text[..start].ends_with(char::is_alphanumeric);
            self.edits.push((start..start, if glued { " crate" } else { "crate" }.into()));
        }
    }

    fn expand_fastout(&mut self, attributes: &[syn::Attribute], body: &syn::Block) {
        let graph = &self.reach.graph;
        let is_fastout =
            |id: Id| matches!(graph[id].form, Form::ProcMacro) && graph[id].name == FASTOUT;
        for attribute in attributes {
            let segments = attribute.path().segments.iter();
            let path: Vec<_> = segments.map(|segment| segment.ident.unraw().to_string()).collect();
            if targets(graph, self.scope, &path, Namespace::Macros).into_iter().any(is_fastout) {
                let inside = body.brace_token.span.open().byte_range().end;
                self.delete(attribute.span().byte_range(), Comments::Stay);
                self.edits.push((inside..inside, FASTOUT_PRELUDE.into()));
            }
        }
    }
}

impl Visit<'_> for Editor<'_> {
    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        if self.takes == Takes::Snippet && matches!(attribute.style, syn::AttrStyle::Inner(_)) {
            self.delete(attribute.span().byte_range(), Comments::Stay);
        }
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        let (outer, graph) = (self.scope, &self.reach.graph);
        let namesakes = graph.named(outer, &module.ident.unraw().to_string());
        self.scope = namesakes.iter().copied().find(|&id| graph.is_module(id)).unwrap_or(outer);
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
