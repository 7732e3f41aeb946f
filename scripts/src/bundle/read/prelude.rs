//! The imports that a crate did not need as a crate, and that its modules need in a bundle.

use crate::bundle::code::graph::{Form, Graph, Id, ROOT};
use crate::bundle::code::imports::{Externs, GLOB, Import, NEWER_PRELUDE};
use crate::bundle::code::items::RawItem;
use crate::bundle::code::lexer::lex;

/// For code that counts on the prelude of edition 2021, where the judge may use 2018.
pub fn newer() -> Vec<Import> {
    NEWER_PRELUDE.iter().map(|(path, _)| Import::new(path, path[2])).collect()
}

/// Gives each module the crates in `externs`, and the `imports`, unless it has those names already.
pub fn spread(graph: &mut Graph, modules: &[Id], externs: &Externs, mut imports: Vec<Import>) {
    imports.extend(externs.iter().map(|(name, module)| Import::new(&["crate", module], name)));
    imports.sort_by(|a, b| (&a.path, &a.name).cmp(&(&b.path, &b.name)));
    imports.dedup();
    for &module in modules {
        let is_missing = |import: &&Import| {
            // The crates are modules of the root already.
            let is_there = module == ROOT && externs.contains_key(&import.name);
            import.name == GLOB || !(is_there || has_type(graph, module, &import.name))
        };
        let missing = imports.iter().filter(is_missing).cloned().collect();
        declare(graph, module, "", missing);
    }
}

/// Adds a `use` declaration that is in no source. `prefix` is its attributes and its visibility.
pub fn declare(graph: &mut Graph, module: Id, prefix: &str, imports: Vec<Import>) {
    let tokens = lex(&format!("\n{prefix}use"));
    let edited = true;
    graph.add_use(module, RawItem { tokens, keyword_at: tokens.len() - 1 }, imports, edited);
}

/// A function or a macro of the same name as a crate does not hide it.
fn has_type(graph: &Graph, module: Id, name: &str) -> bool {
    let is_type = |&id: &Id| match &graph[id].form {
        Form::Function | Form::Macro => false,
        // As in `use getrandom::getrandom`.
        Form::Import(import) => import.path.len() == 1 || import.path[0] != name,
        _ => true,
    };
    graph.named(module, name).iter().any(is_type)
}
