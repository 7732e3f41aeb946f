//! `use` declarations, taken apart into single names and put together again.

use super::mentions::{ABSOLUTE, Path};
use super::tokens::name;

pub const GLOB: &str = "*";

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
        Import {
            path: path.iter().map(|&segment| segment.into()).collect(),
            name: name.into(),
            as_self: false,
        }
    }

    pub fn is_renamed(&self) -> bool {
        self.name != GLOB && self.path.last() != Some(&self.name)
    }

    /// The last word carries any `as`.
    fn words(&self) -> Vec<String> {
        let is_keyword = |word: &str| word == "gen" || syn::parse_str::<syn::Ident>(word).is_err();
        let spell = |word: &String| match word.as_str() {
            "crate" | "self" | "super" | "Self" | "_" | ABSOLUTE => word.clone(),
            _ => format!("{}{word}", if is_keyword(word) { "r#" } else { "" }),
        };
        let mut words: Vec<_> = self.path.iter().map(spell).collect();
        words.extend(
            self.as_self.then(|| "self".into()).or((self.name == GLOB).then(|| GLOB.into())),
        );
        if let (true, Some(last)) = (self.is_renamed(), words.last_mut()) {
            *last += &format!(" as {}", spell(&self.name));
        }
        words
    }
}

pub fn leaves(declaration: &syn::ItemUse) -> Vec<Import> {
    fn walk(tree: &syn::UseTree, mut path: Path, leaves: &mut Vec<Import>) {
        let (last, rename) = match tree {
            syn::UseTree::Path(step) => {
                path.push(name(&step.ident));
                return walk(&step.tree, path, leaves);
            }
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| walk(tree, path.clone(), leaves));
            }
            syn::UseTree::Glob(_) => {
                return leaves.push(Import { path, name: GLOB.into(), as_self: false });
            }
            syn::UseTree::Name(leaf) => (name(&leaf.ident), None),
            syn::UseTree::Rename(leaf) => (name(&leaf.ident), Some(name(&leaf.rename))),
        };
        let as_self = last == "self" && !path.is_empty();
        path.extend((!as_self).then_some(last));
        leaves.push(Import {
            name: rename.or(path.last().cloned()).unwrap_or_default(),
            path,
            as_self,
        });
    }
    let mut leaves = Vec::new();
    walk(
        &declaration.tree,
        declaration.leading_colon.iter().map(|_| ABSOLUTE.into()).collect(),
        &mut leaves,
    );
    leaves
}

/// What follows `use`, with shared prefixes written once.
pub fn tree(imports: &[&Import], comma: &str) -> String {
    fn write(paths: &[&[String]], comma: &str) -> String {
        let branches =
            paths.chunk_by(|a, b| a.len() > 1 && b.len() > 1 && a[0] == b[0]).map(|branch| {
                match branch[0] {
                    [leaf] => leaf.clone(),
                    path => format!(
                        "{}::{}",
                        path[0],
                        write(&branch.iter().map(|path| &path[1..]).collect::<Vec<_>>(), comma)
                    ),
                }
            });
        match &branches.collect::<Vec<_>>()[..] {
            [only] if only.split(' ').next() != Some("self") => only.clone(),
            several => format!("{{{}}}", several.join(comma)),
        }
    }
    let words: Vec<_> = imports.iter().map(|import| import.words()).collect();
    write(&words.iter().map(Vec::as_slice).collect::<Vec<_>>(), comma)
}
