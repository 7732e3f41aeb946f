//! Names alone keep too much. rustc knows which imports and methods are really used.

use super::compile::{Compiler, DEAD_CODE, UNUSED_IMPORTS};
use crate::build::messages::{Diagnostic, Span};
use crate::bundle::code::graph::{Form, Id, ROOT};
use crate::bundle::code::resolve::import_targets;
use crate::bundle::findings::Squeeze;
use crate::bundle::refusal::Stop;
use crate::bundle::write::draft::{Draft, Selection};
use std::collections::HashSet;

/// How often methods are put back before trimming is given up.
const ROUNDS: usize = 6;

/// For a bundle that is too large, and that compiles.
pub fn trim<'a>(selection: Selection<'a>, compiler: &Compiler) -> Result<Selection<'a>, Stop> {
    let lint = |draft: &Draft| compiler.lint(&draft.framed(), &[UNUSED_IMPORTS, DEAD_CODE]);
    let draft = selection.draft(Squeeze::OwnCompacted);
    let said = lint(&draft)?;
    let mut unused = &unused_imports(&draft, &said) | &dead_methods(&draft, &said);
    unused.extend(&selection.reach.unused);
    // An unused impl must still compile, and may call a method that is dead: put those back.
    for _ in 0..ROUNDS {
        let trimmed = Selection::new(selection.sources, selection.takes, &unused)?;
        let said = lint(&trimmed.draft(Squeeze::OwnCompacted))?;
        let errors: String =
            said.iter().filter(|said| said.is_error()).map(|said| &*said.message).collect();
        if errors.is_empty() {
            return Ok(trimmed);
        }
        let before = unused.len();
        unused.retain(|&id| !errors.contains(&format!("`{}`", trimmed.reach.graph[id].name)));
        if unused.len() == before {
            break;
        }
    }
    Ok(selection)
}

fn spans<'a>(said: &'a [Diagnostic], lint: &'a str) -> impl Iterator<Item = &'a Span> {
    let spans = said.iter().filter(move |said| said.is(lint)).flat_map(|said| &said.spans);
    spans.filter(|span| span.is_primary)
}

/// The solution's imports from inlined crates, of those that rustc calls unused.
pub fn unused_imports(draft: &Draft, said: &[Diagnostic]) -> HashSet<Id> {
    let (graph, mut unused) = (&draft.sources.graph, HashSet::new());
    for span in spans(said, UNUSED_IMPORTS) {
        let Some((ROOT, offset)) = draft.source_of(span.byte_start) else { continue };
        let written = draft.text.get(span.byte_start..span.byte_end).unwrap_or("");
        let written: String = written.split_whitespace().collect();
        // The span is the end of a path, with or without its `*` or its `as`.
        let ends_so = |words: &[String]| {
            format!("::{}", words.join("::").replace(' ', "")).ends_with(&format!("::{written}"))
        };
        for id in 0..graph.units.len() {
            let Some(import) = graph.import(id) else { continue };
            let declaration = graph[graph[id].parent].range.as_ref();
            if declaration.is_some_and(|range| range.contains(&offset))
                && (ends_so(&import.words()) || ends_so(&import.path))
                && import_targets(graph, id).iter().any(|&target| graph[target].krate != ROOT)
            {
                unused.insert(id);
            }
        }
    }
    unused
}

fn dead_methods(draft: &Draft, said: &[Diagnostic]) -> HashSet<Id> {
    let dead: Vec<_> = spans(said, DEAD_CODE).map(|span| span.byte_start).collect();
    let is_optional =
        |id: Id| matches!(draft.sources.graph[id].form, Form::Member { optional: true });
    let methods = draft.extents.iter().filter(|extent| is_optional(extent.0));
    let dead_ones = methods.filter(|(_, extent)| {
        // The span is a name; it must be the method's own, not that of something inside it.
        let head = draft.text[extent.clone()].find(['{', '=']).unwrap_or(extent.len());
        dead.iter().any(|at| (extent.start..extent.start + head).contains(at))
    });
    dead_ones.map(|method| method.0).collect()
}
