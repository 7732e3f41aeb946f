//! `use` declarations, taken apart into single names and put together again.

use super::token::{Token, between_commas, inside, text_at, word_at};
use std::collections::HashMap;

pub type Path = Vec<String>;

/// The modules of a crate's inlined dependencies, by the names that it knows them by.
pub type Externs = HashMap<String, String>;

/// The first segment of a path that began with `::`.
pub const ABSOLUTE: &str = "";

pub const GLOB: &str = "*";

/// The traits that edition 2021 added to the prelude, each with its method.
pub const NEWER_PRELUDE: [([&str; 3], &str); 3] = [
    (["std", "convert", "TryFrom"], "try_from"),
    (["std", "convert", "TryInto"], "try_into"),
    (["std", "iter", "FromIterator"], "from_iter"),
];

#[derive(Clone, PartialEq)]
pub struct Import {
    pub path: Path,
    /// The name that it binds, or [`GLOB`].
    pub name: String,
    /// It was written `a::{self}`, which leaves out any function or macro `a`.
    pub as_self: bool,
}

impl Import {
    pub fn new(path: &[&str], name: &str) -> Import {
        let path = path.iter().map(|&segment| segment.into()).collect();
        Import { path, name: name.into(), as_self: false }
    }

    pub fn is_renamed(&self) -> bool {
        self.name != GLOB && self.path.last() != Some(&self.name)
    }

    /// The last word carries any `as`.
    pub fn words(&self) -> Vec<String> {
        let mut words: Vec<_> = self.path.iter().map(|segment| spelled(segment)).collect();
        if self.as_self {
            words.push("self".into());
        } else if self.name == GLOB {
            words.push(GLOB.into());
        }
        if self.is_renamed()
            && let Some(last) = words.last_mut()
        {
            *last += &format!(" as {}", spelled(&self.name));
        }
        words
    }
}

/// A name as it must be written: with `r#` if it is a keyword.
pub fn spelled(name: &str) -> String {
    let is_raw = match name {
        "crate" | "self" | "super" | "Self" | "_" | ABSOLUTE => false,
        _ => name == "gen" || syn::parse_str::<syn::Ident>(name).is_err(),
    };
    format!("{}{name}", if is_raw { "r#" } else { "" })
}

/// The names of what stands between `use` and `;`. None if a macro's parameter is among them.
pub fn leaves(tree: &[Token]) -> Option<Vec<Import>> {
    let mut leaves = Vec::new();
    collect(tree, Path::new(), &mut leaves).map(|()| leaves)
}

fn collect(mut tree: &[Token], mut path: Path, leaves: &mut Vec<Import>) -> Option<()> {
    if text_at(tree, 0) == "::" {
        path.push(ABSOLUTE.into());
        tree = &tree[1..];
    }
    while text_at(tree, 1) == "::" {
        path.push(word_at(tree, 0)?.into());
        tree = &tree[2..];
    }
    match text_at(tree, 0) {
        "{" => {
            for branch in between_commas(inside(tree, 0)) {
                collect(branch, path.clone(), leaves)?;
            }
        }
        GLOB => leaves.push(Import { path, name: GLOB.into(), as_self: false }),
        _ => {
            let last = word_at(tree, 0)?;
            let as_self = last == "self" && !path.is_empty();
            if !as_self {
                path.push(last.into());
            }
            let name = if tree.len() > 1 { word_at(tree, 2)? } else { path.last()? }.into();
            leaves.push(Import { name, path, as_self });
        }
    }
    Some(())
}

/// What follows `use`, with shared prefixes written once.
pub fn tree(imports: &[&Import]) -> String {
    let words: Vec<_> = imports.iter().map(|import| import.words()).collect();
    branches(&words.iter().map(Vec::as_slice).collect::<Vec<_>>())
}

fn branches(paths: &[&[String]]) -> String {
    let share_a_prefix = |a: &&[String], b: &&[String]| a.len() > 1 && b.len() > 1 && a[0] == b[0];
    let written = paths.chunk_by(share_a_prefix).map(|branch| match branch[0] {
        [leaf] => leaf.clone(),
        path => {
            let rests: Vec<_> = branch.iter().map(|path| &path[1..]).collect();
            format!("{}::{}", path[0], branches(&rests))
        }
    });
    match &written.collect::<Vec<_>>()[..] {
        [only] if only.split(' ').next() != Some("self") => only.clone(),
        several => format!("{{{}}}", several.join(", ")),
    }
}

#[test]
fn a_declaration_is_put_together_as_it_was() {
    for written in ["a", "::a::b as _", "a::{self as b, c::*, r#gen::{d, e}}", "{a::b, c}"] {
        let leaves = leaves(super::lexer::lex(written)).unwrap();
        assert_eq!(tree(&Vec::from_iter(&leaves)), written);
    }
    assert!(leaves(super::lexer::lex("a::$name")).is_none());
}
