//! The rules of docs/architecture.md that a machine can check.

use crate::sandbox::{package, sources};
use proc_macro2::{TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use syn::visit::Visit;

/// A module may import those in earlier layers only.
const LAYERS: [&str; 9] = [
    "text units generator",
    "process",
    "input",
    "workspace",
    "build",
    "verdict",
    "stress bundle import",
    "report",
    "commands",
];

type Path = Vec<String>;

/// The paths that one file names, as written.
#[derive(Default)]
struct Names {
    used: Vec<Path>,
    /// What it passes on with `pub use`.
    exported: Vec<Path>,
    prints: bool,
    is_unsafe: bool,
}

impl Names {
    fn of(code: &str) -> Names {
        let mut names = Names::default();
        names.visit_file(&syn::parse_file(code).unwrap());
        names
    }

    /// Macros hide their paths from syn.
    fn scan(&mut self, tokens: TokenStream) {
        let mut path = Path::new();
        let mut continues = false;
        for token in tokens {
            match &token {
                TokenTree::Ident(name) if continues => path.push(name.to_string()),
                TokenTree::Ident(name) => {
                    self.used.push(std::mem::replace(&mut path, vec![name.to_string()]))
                }
                TokenTree::Group(group) => self.scan(group.stream()),
                _ => {}
            }
            continues = matches!(token, TokenTree::Punct(punct) if punct.as_char() == ':');
        }
        self.used.push(path);
    }
}

fn leaves(tree: &syn::UseTree, before: &[String]) -> Vec<Path> {
    let with = |name: &syn::Ident| [before, &[name.to_string()]].concat();
    match tree {
        syn::UseTree::Path(step) => leaves(&step.tree, &with(&step.ident)),
        syn::UseTree::Name(leaf) => vec![with(&leaf.ident)],
        syn::UseTree::Rename(leaf) => vec![with(&leaf.ident)],
        syn::UseTree::Glob(_) => vec![[before, &["*".into()]].concat()],
        syn::UseTree::Group(group) => {
            group.items.iter().flat_map(|tree| leaves(tree, before)).collect()
        }
    }
}

fn is_test(attributes: &[syn::Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        let text = quote::quote!(#attribute).to_string().replace(' ', "");
        text == "#[test]" || text == "#[cfg(test)]"
    })
}

impl Visit<'_> for Names {
    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Mod(syn::ItemMod { attrs, .. })
            | syn::Item::Fn(syn::ItemFn { attrs, .. })
                if is_test(attrs) => {}
            syn::Item::Use(item) if matches!(item.vis, syn::Visibility::Inherited) => {
                self.used.extend(leaves(&item.tree, &[]));
            }
            syn::Item::Use(item) => self.exported.extend(leaves(&item.tree, &[])),
            _ => syn::visit::visit_item(self, item),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.used.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.prints |= ["print", "println", "eprint", "eprintln", "dbg"]
            .iter()
            .any(|name| call.path.is_ident(name));
        self.scan(call.tokens.clone());
    }

    fn visit_expr_unsafe(&mut self, _: &syn::ExprUnsafe) {
        self.is_unsafe = true;
    }
}

/// Each file's names, by its module's path.
struct Crate(BTreeMap<Path, Names>);

impl Crate {
    /// The file that defines what `path` names in `from`, if it is one of ours.
    fn resolve(&self, from: &Path, path: &[String]) -> Option<Path> {
        let mut file = from.clone();
        for segment in path.iter().filter(|_| path.len() > 1) {
            let child = [&file[..], std::slice::from_ref(segment)].concat();
            match segment.as_str() {
                "crate" => file.clear(),
                "super" => drop(file.pop()),
                "self" => {}
                _ if self.0.contains_key(&child) => file = child,
                _ if segment == &path[0] => return None,
                _ => {
                    let passed_on =
                        self.0.get(&file)?.exported.iter().find(|own| own.last() == Some(segment));
                    return passed_on.map_or(Some(file.clone()), |own| self.resolve(&file, own));
                }
            }
        }
        Some(file).filter(|_| path.len() > 1)
    }

    fn imports(&self, file: &Path) -> BTreeSet<Path> {
        self.0[file]
            .used
            .iter()
            .filter_map(|path| self.resolve(file, path))
            .filter(|other| other != file)
            .collect()
    }

    fn breaches(&self) -> Vec<String> {
        let layer =
            |file: &Path| LAYERS.iter().position(|row| row.split(' ').any(|name| name == file[0]));
        let mut breaches = Vec::new();
        for (file, names) in self.0.iter().filter(|file| !file.0.is_empty()) {
            let mut breach = |what: String| breaches.push(format!("{} {what}", file.join("::")));
            let exported = names.exported.iter().filter_map(|path| self.resolve(file, path));
            for other in
                self.imports(file).into_iter().chain(exported).filter(|other| !other.is_empty())
            {
                if other[0] != file[0] && layer(&other) >= layer(file) {
                    breach(format!("imports {} from its own layer or above", other.join("::")));
                }
            }
            for other in self
                .imports(file)
                .iter()
                .filter(|&other| file < other && self.imports(other).contains(file))
            {
                breach(format!("and {} import each other", other.join("::")));
            }
            let uses_libc = names.used.iter().any(|path| path.len() > 1 && path[0] == "libc");
            if (names.is_unsafe || uses_libc) && file[0] != "process" {
                breach("uses libc or unsafe".into());
            }
            // The generator library is also a program of its own, whose job is to print.
            if names.prints && file[0] != "generator" {
                breach("prints past report/".into());
            }
        }
        breaches
    }

    fn new<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Crate {
        let module = |path: &str| {
            let parts = path.trim_end_matches(".rs").split('/');
            parts.filter(|part| !["mod", "main"].contains(part)).map(str::to_owned).collect()
        };
        Crate(files.into_iter().map(|(path, code)| (module(path), Names::of(code))).collect())
    }
}

#[test]
fn the_tool_keeps_to_its_layers() {
    let root = package().join("src");
    let is_test_file = |path: &str| path.ends_with("tests.rs") || path.contains("/tests/");
    let files: Vec<_> = (sources(&root).iter())
        .map(|path| (path.strip_prefix(&root).unwrap().display().to_string(), path))
        .filter(|(name, _)| name.ends_with(".rs") && name != "lib.rs" && !is_test_file(name))
        .map(|(name, path)| (name, std::fs::read_to_string(path).unwrap()))
        .collect();
    let tool = Crate::new(files.iter().map(|(name, code)| (name.as_str(), code.as_str())));
    assert_eq!(tool.breaches(), [""; 0]);
    let imports: usize = tool.0.keys().map(|file| tool.imports(file).len()).sum();
    assert!(imports > 300, "only {imports} imports were seen");
}

#[test]
fn each_kind_of_breach_is_seen() {
    for (code, breach) in [
        ("use crate::{text::clip, report::say};", "verdict::a imports report from"),
        ("fn f() { super::super::report::say() }", "verdict::a imports report from"),
        ("fn f() { vec![crate::report::say()]; }", "verdict::a imports report from"),
        ("pub use crate::report::say;", "verdict::a imports report from"),
        ("use super::B;", "verdict::a and verdict::b import each other"),
        ("fn f() { unsafe {} }", "verdict::a uses libc"),
        ("fn f() { println!() }", "verdict::a prints"),
    ] {
        let others = [
            ("main.rs", ""),
            ("text.rs", ""),
            ("report/mod.rs", ""),
            ("verdict/mod.rs", "pub use b::B;"),
            ("verdict/b.rs", "use super::a::A;"),
        ];
        assert_eq!(
            Crate::new(others.into_iter().chain([("verdict/a.rs", "")])).breaches(),
            [""; 0]
        );
        let found = Crate::new(others.into_iter().chain([("verdict/a.rs", code)])).breaches();
        assert!(found.len() == 1 && found[0].starts_with(breach), "{code}: {found:?}");
    }
}
