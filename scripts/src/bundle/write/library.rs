//! Writes what is kept of the inlined crates.

use super::printer::{Printer, Spacing};
use crate::bundle::code::graph::{EXPORTS, Form, Id};
use crate::bundle::code::imports::{self, GLOB};
use crate::bundle::code::lexer::lex_at;
use crate::bundle::code::resolve::import_targets;
use crate::bundle::code::token::Token;
use crate::bundle::keep::reach::Reachable;

pub fn write(reach: &Reachable, id: Id, printer: &mut Printer) {
    if !reach.keeps(id) {
        return;
    }
    let (unit, start) = (&reach.graph[id], printer.text.len());
    match unit.form {
        Form::Use { .. } => {
            printer.print(rewritten_use(reach, id).as_deref().unwrap_or(unit.tokens))
        }
        Form::Module | Form::Trait | Form::Impl { .. } => {
            printer.print(unit.head);
            unit.children.iter().for_each(|&child| write(reach, child, printer));
            printer.print(&unit.tokens[unit.tokens.len().saturating_sub(1)..]);
        }
        _ => printer.print(unit.tokens),
    }
    let has_own_line = reach.graph.is_module(unit.parent) && !matches!(unit.form, Form::Use { .. });
    if has_own_line && printer.spacing == Spacing::Compact {
        printer.write("\n");
    }
    printer.extents.push((id, start..printer.text.len()));
}

/// A `use` declaration with its kept names, which may be none; None if it can stay as it is.
pub fn rewritten_use(reach: &Reachable, id: Id) -> Option<Vec<Token>> {
    let (graph, unit) = (&reach.graph, &reach.graph[id]);
    let kept = unit.children.iter().filter(|&&child| reach.keeps(child));
    let kept: Vec<_> = kept.filter_map(|&child| graph.import(child)).collect();
    if kept.is_empty() {
        return Some(Vec::new());
    }
    let (mut tokens, keyword) = (unit.head.to_vec(), &unit.tokens[unit.head.len()]);
    if let Some(&public) = unit.head.last().filter(|last| last.text == "pub")
        && imports_what_is_private_now(reach, id)
    {
        tokens.pop();
        tokens.extend(lex_at("pub(crate)", &public));
    } else if matches!(unit.form, Form::Use { edited: false, .. })
        && kept.len() == unit.children.len()
    {
        return None;
    }
    tokens.extend(lex_at(&format!("use {};", imports::tree(&kept)), keyword));
    Some(tokens)
}

/// Neither a crate's module nor a macro without its `#[macro_export]` can be passed on with `pub`.
fn imports_what_is_private_now(reach: &Reachable, declaration: Id) -> bool {
    let graph = &reach.graph;
    let is_named = |&&import: &&Id| reach.keeps(import) && graph[import].name != GLOB;
    let kept = graph[declaration].children.iter().filter(is_named);
    let mut targets = kept.flat_map(|&import| import_targets(graph, import));
    targets.any(|id| graph[id].krate == id || graph[graph[id].parent].name == EXPORTS)
}
