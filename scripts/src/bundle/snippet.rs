//! What is particular to LeetCode, which takes a snippet and compiles it in a frame of its own.

use super::code::graph::{Id, Kind, ROOT};
use super::read::load::Sources;
use anyhow::{Result, ensure};
use quote::ToTokens;

const SOLUTION: &str = "Solution";

/// The structs that LeetCode's own file defines, with their fields.
const FRAME: [(&str, &str); 3] =
    [(SOLUTION, ""), ("ListNode", "val next"), ("TreeNode", "val left right")];

/// The file that the judge compiles.
pub fn framed(snippet: &str) -> String {
    format!("{snippet}{}", include_str!("leetcode.rs.txt"))
}

/// The units that the site calls. An error is shown as the reason why there is no file.
pub fn roots(sources: &Sources) -> Result<Vec<Id>> {
    let graph = &sources.graph;
    let is_solution = |id: Id| match &graph[id].kind {
        Kind::Impl { header, .. } => header.last().is_some_and(|path| path[..] == [SOLUTION]),
        _ => false,
    };
    let is_root =
        |&id: &Id| graph[id].krate == ROOT && (is_solution(id) || is_solution(graph[id].parent));
    let roots: Vec<_> = (0..graph.units.len()).filter(is_root).collect();
    ensure!(
        !roots.is_empty(),
        "it has no `impl Solution`; for a design problem, paste your struct and its impl by hand"
    );
    Ok(roots)
}

/// Whether a unit stands in for one of LeetCode's own types, or for that type's `new`.
pub fn is_in_frame(sources: &Sources, id: Id) -> bool {
    let (graph, unit) = (&sources.graph, &sources.graph[id]);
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
    unit.scope == ROOT && sources.syntax.items.iter().any(is_theirs)
}
