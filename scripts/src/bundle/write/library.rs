//! Writes what is kept of the inlined crates: compact, one item a line.

use crate::bundle::code::graph::{EXPORTS, Id, Kind};
use crate::bundle::code::imports;
use crate::bundle::code::tokens::compact;
use crate::bundle::keep::reach::Reach;
use std::ops::Range;

pub struct Writer<'a> {
    pub reach: &'a Reach,
    pub text: String,
    /// Where each unit ended up.
    pub places: Vec<(Id, Range<usize>)>,
}

impl Writer<'_> {
    pub fn write(&mut self, id: Id) {
        let (graph, start) = (&self.reach.graph, self.text.len());
        let unit = &graph[id];
        if !self.reach.kept.contains(&id) {
            return;
        }
        match unit.kind {
            Kind::Use { .. } => self.text += &declaration(self.reach, id, ","),
            Kind::Module | Kind::Trait | Kind::Impl { .. } => {
                self.text += &compact(unit.tokens.clone());
                if graph.is_module(id) {
                    let name =
                        imports::tree(&[&imports::Import::new(&[&unit.name], &unit.name)], "");
                    self.text +=
                        &format!("{}mod {name}", if unit.tokens.is_empty() { "" } else { " " });
                }
                self.text.push('{');
                unit.children.iter().for_each(|&child| self.write(child));
                self.text.truncate(self.text.trim_end().len());
                self.text.push('}');
            }
            _ => self.text += &compact(unit.tokens.clone()),
        }
        if graph.is_module(unit.parent) && !matches!(unit.kind, Kind::Use { .. }) {
            self.text.push('\n');
        }
        self.places.push((id, start..self.text.len()));
    }
}

/// A `use` declaration with its kept names, or nothing.
pub fn declaration(reach: &Reach, id: Id, comma: &str) -> String {
    let graph = &reach.graph;
    let kept: Vec<_> = graph[id]
        .children
        .iter()
        .filter(|child| reach.kept.contains(child))
        .filter_map(|&child| graph.import(child))
        .collect();
    let mut prefix = compact(graph[id].tokens.clone());
    if exposes_a_macro(reach, id) {
        prefix += "(crate)";
    }
    if !prefix.is_empty() {
        prefix.push(' ');
    }
    if kept.is_empty() {
        String::new()
    } else {
        format!("{prefix}use {};", imports::tree(&kept, comma))
    }
}

/// A macro that is no longer `#[macro_export]` cannot be imported with a plain `pub`.
pub fn exposes_a_macro(reach: &Reach, declaration: Id) -> bool {
    let graph = &reach.graph;
    let mut targets =
        graph[declaration].children.iter().flat_map(|&import| graph.import_targets(import));
    compact(graph[declaration].tokens.clone()).ends_with("pub")
        && targets.any(|target| graph[graph[target].parent].name == EXPORTS)
}
