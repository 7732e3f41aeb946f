//! The solution and its crates as units that stay or go one by one, and what their paths name.

use super::imports::{GLOB, Import};
use super::mentions::{ABSOLUTE, Path};
use super::tokens::is_word;
use proc_macro2::TokenStream;
use std::collections::HashMap;
use std::ops::{Index, Range};

pub type Id = usize;

/// The solution's top level, in which every inlined crate is a module.
pub const ROOT: Id = 0;

/// The module into which a crate's `#[macro_export]` macros move, to keep their names.
pub const EXPORTS: &str = "macro_exports";

#[derive(Clone, Default)]
pub enum Kind {
    #[default]
    Module,
    /// A function, type, constant or static.
    Item,
    /// `type NAME = …`, with the paths on its right.
    Alias(Vec<Path>),
    Trait,
    Impl {
        header: Vec<Path>,
        of_trait: bool,
    },
    /// A part of a trait or an impl. An optional one stays only if its name is mentioned.
    Member {
        optional: bool,
    },
    /// One `use` declaration, whose children are its names.
    Use {
        public: bool,
        edited: bool,
    },
    Import(Import),
    Macro,
    /// A macro call in an item's place, with the headers of the impls that it writes.
    Call {
        headers: Vec<Vec<Path>>,
    },
    /// Has no name to be reached by, so it stays with its module.
    Anonymous,
    ProcMacro,
    /// Never compiled on a judge, like a test, so it reaches nothing.
    Off,
}

#[derive(Clone, Default)]
pub struct Unit {
    pub kind: Kind,
    pub name: String,
    /// All of it; or, for one with children, what stands before them.
    pub tokens: TokenStream,
    pub parent: Id,
    pub children: Vec<Id>,
    /// The module in which its names are looked up.
    pub scope: Id,
    /// The top module of its crate.
    pub krate: Id,
    /// Where it is in the solution's text, if it is written there.
    pub range: Option<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Namespace {
    Macros,
    Others,
    Both,
}

/// Where a path leads.
#[derive(Clone, Default)]
pub struct Found {
    /// Absent if outside the bundle, as in std.
    pub target: Option<Id>,
    /// The imports and modules on the way.
    pub via: Vec<Id>,
    /// The segments past the target, such as `new` in `Dsu::new`.
    pub members: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Graph {
    pub units: Vec<Unit>,
    names: HashMap<Id, HashMap<String, Vec<Id>>>,
    /// `macro_rules!` by crate and name: their scope is textual, so any in the crate may be meant.
    pub macros: HashMap<(Id, String), Vec<Id>>,
    /// The modules that each glob import reads.
    pub glob_targets: HashMap<Id, Vec<Id>>,
}

impl Index<Id> for Graph {
    type Output = Unit;

    fn index(&self, id: Id) -> &Unit {
        &self.units[id]
    }
}

impl Graph {
    pub fn new() -> Graph {
        Graph { units: vec![Unit::default()], ..Graph::default() }
    }

    pub fn add(&mut self, parent: Id, kind: Kind, name: &str, tokens: TokenStream) -> Id {
        let id = self.add_unwritten(parent, kind, name, tokens);
        self.units[parent].children.push(id);
        id
    }

    /// A unit that can be found by name, but is no part of its parent's text.
    pub fn add_unwritten(&mut self, parent: Id, kind: Kind, name: &str, tokens: TokenStream) -> Id {
        let id = self.units.len();
        let scope = if self.is_module(parent) { parent } else { self[parent].scope };
        if !name.is_empty() && !matches!(kind, Kind::Member { .. }) {
            self.define(scope, name, id);
        }
        self.units.push(Unit {
            kind,
            name: name.into(),
            tokens,
            parent,
            scope,
            krate: self[parent].krate,
            ..Unit::default()
        });
        id
    }

    pub fn add_use(
        &mut self,
        module: Id,
        prefix: TokenStream,
        imports: Vec<Import>,
        edited: bool,
    ) -> Id {
        let public = prefix.clone().into_iter().any(|token| is_word(Some(&token), &["pub"]));
        let declaration = self.add(module, Kind::Use { public, edited }, "", prefix);
        for import in imports {
            self.add(declaration, Kind::Import(import.clone()), &import.name, TokenStream::new());
        }
        declaration
    }

    pub fn define(&mut self, module: Id, name: &str, id: Id) {
        self.names.entry(module).or_default().entry(name.into()).or_default().push(id);
    }

    pub fn named(&self, module: Id, name: &str) -> &[Id] {
        self.names.get(&module).and_then(|names| names.get(name)).map_or(&[], Vec::as_slice)
    }

    pub fn is_module(&self, id: Id) -> bool {
        matches!(self[id].kind, Kind::Module)
    }

    pub fn import(&self, id: Id) -> Option<&Import> {
        if let Kind::Import(import) = &self[id].kind { Some(import) } else { None }
    }

    pub fn is_public(&self, import: Id) -> bool {
        matches!(self[self[import].parent].kind, Kind::Use { public: true, .. })
    }

    fn is_visible(&self, import: Id, from: Id) -> bool {
        let mut around = std::iter::successors(Some(from), |&module| {
            (module != ROOT).then(|| self[module].scope)
        });
        self.is_public(import) || around.any(|module| module == self[import].scope)
    }

    /// Finds what the globs read. One may depend on another, so it repeats until nothing changes.
    pub fn link_globs(&mut self) {
        let globs: Vec<_> = (0..self.units.len()).filter(|&id| self[id].name == GLOB).collect();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &glob in &globs {
                let modules: Vec<_> = self
                    .import_targets(glob)
                    .into_iter()
                    .filter(|&target| self.is_module(target))
                    .collect();
                let known = self.glob_targets.entry(glob).or_default();
                for module in modules {
                    if !known.contains(&module) {
                        known.push(module);
                        changed = true;
                    }
                }
            }
        }
    }

    pub fn import_targets(&self, id: Id) -> Vec<Id> {
        self.follow_import(id).into_iter().filter_map(|found| found.target).collect()
    }

    pub fn follow_import(&self, id: Id) -> Vec<Found> {
        let Some(import) = self.import(id) else { return Vec::new() };
        let mut found = self.walk(self[id].scope, &import.path, Namespace::Both, &mut vec![id]);
        // `coalesce::*` reads the module, not the function of that name.
        let is_module = |found: &Found| found.target.is_some_and(|target| self.is_module(target));
        if import.name == GLOB && found.iter().any(is_module) {
            found.retain(is_module);
        }
        found
    }

    /// Everything that `path` may name: shadowing is ignored, which only keeps more.
    pub fn resolve(&self, scope: Id, path: &[String], namespace: Namespace) -> Vec<Found> {
        self.walk(scope, path, namespace, &mut Vec::new())
    }

    /// `following` holds the imports that are being resolved, which cannot name themselves.
    fn walk(
        &self,
        scope: Id,
        path: &[String],
        namespace: Namespace,
        following: &mut Vec<Id>,
    ) -> Vec<Found> {
        let mut trails = vec![Found { target: Some(scope), ..Found::default() }];
        for (at, segment) in path.iter().enumerate() {
            let namespace = if at + 1 == path.len() { namespace } else { Namespace::Others };
            for mut trail in std::mem::take(&mut trails) {
                let Some(module) = trail.target.filter(|&target| self.is_module(target)) else {
                    trail.members.push(segment.clone());
                    trails.push(trail);
                    continue;
                };
                let jump = |target| vec![Found { target: Some(target), ..Found::default() }];
                let mut steps = match segment.as_str() {
                    "crate" | ABSOLUTE => jump(ROOT),
                    "self" => jump(module),
                    "super" => jump(self[module].scope),
                    name => self.look_up(module, name, namespace, following),
                };
                if path.len() == 1 && namespace != Namespace::Others {
                    let textual = self.macros.get(&(self[scope].krate, segment.clone()));
                    steps.extend(textual.into_iter().flatten().flat_map(|&id| jump(id)));
                }
                if steps.is_empty() {
                    steps.push(Found::default());
                }
                trail.via.extend((at > 0).then_some(module));
                trails.extend(
                    steps
                        .into_iter()
                        .map(|step| Found { via: [&trail.via[..], &step.via].concat(), ..step }),
                );
            }
        }
        trails
    }

    fn look_up(
        &self,
        module: Id,
        name: &str,
        namespace: Namespace,
        following: &mut Vec<Id>,
    ) -> Vec<Found> {
        let (mut modules, mut next, mut found) = (vec![module], 0, Vec::new());
        while let Some(&module) = modules.get(next) {
            for &id in self.named(module, name) {
                match (&self[id].kind, namespace) {
                    (Kind::Import(_), _)
                        if following.contains(&id) || !self.is_visible(id, modules[0]) => {}
                    (Kind::Import(import), _) => {
                        following.push(id);
                        let ends = self.walk(module, &import.path, namespace, following);
                        following.pop();
                        found.extend(
                            ends.into_iter()
                                .map(|end| Found { via: [&[id], &end.via[..]].concat(), ..end }),
                        );
                    }
                    (Kind::ProcMacro, _)
                    | (_, Namespace::Both)
                    | (Kind::Macro, Namespace::Macros) => {
                        found.push(Found { target: Some(id), ..Found::default() });
                    }
                    (Kind::Macro, _) | (_, Namespace::Macros) => {}
                    _ => found.push(Found { target: Some(id), ..Found::default() }),
                }
            }
            for &target in self
                .named(module, GLOB)
                .iter()
                .filter_map(|glob| self.glob_targets.get(glob))
                .flatten()
            {
                if !modules.contains(&target) {
                    modules.push(target);
                }
            }
            next += 1;
        }
        found
    }
}
