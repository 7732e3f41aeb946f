//! The solution and its crates as units that stay or go one by one.

use super::imports::{GLOB, Import, Path};
use super::items::RawItem;
use super::token::{Tokens, has_word};
use std::collections::HashMap;
use std::ops::{Index, Range};

pub type Id = usize;

/// The solution's top level, in which every inlined crate is a module.
pub const ROOT: Id = 0;

/// The module into which a crate's `#[macro_export]` macros move, to keep their names.
pub const EXPORTS: &str = "macro_exports";

#[derive(Clone, Default)]
pub enum Form {
    #[default]
    Module,
    Function,
    /// A type, constant or static.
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
        /// Its tokens no longer say what its children do.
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
    pub form: Form,
    pub name: String,
    pub tokens: Tokens,
    /// All of its tokens; or, for one with children, those before them.
    pub head: Tokens,
    /// For a module, the units that each name in it stands for.
    names: HashMap<String, Vec<Id>>,
    pub parent: Id,
    pub children: Vec<Id>,
    /// For a module, its glob imports.
    pub globs: Vec<Id>,
    /// For a glob import, the modules that it reads.
    pub reads: Vec<Id>,
    /// The module in which its names are looked up.
    pub scope: Id,
    /// The top module of its crate.
    pub krate: Id,
    /// Where it is in the solution's text, if it is written there.
    pub range: Option<Range<usize>>,
}

#[derive(Clone, Default)]
pub struct Graph {
    pub units: Vec<Unit>,
    /// `macro_rules!` by name, of every crate.
    macros: HashMap<String, Vec<Id>>,
    /// The names of the traits that have each method.
    pub traits_with: HashMap<String, Vec<String>>,
}

impl Index<Id> for Graph {
    type Output = Unit;

    fn index(&self, id: Id) -> &Unit {
        &self.units[id]
    }
}

impl Graph {
    /// It has the root, unlike the default.
    pub fn new() -> Graph {
        Graph { units: vec![Unit::default()], ..Graph::default() }
    }

    pub fn add(&mut self, parent: Id, form: Form, name: &str, tokens: Tokens) -> Id {
        let id = self.add_unwritten(parent, form, name, tokens);
        self.units[parent].children.push(id);
        id
    }

    /// A unit that can be found by name, but is no part of its parent's text.
    pub fn add_unwritten(&mut self, parent: Id, form: Form, name: &str, tokens: Tokens) -> Id {
        let id = self.units.len();
        let scope = if self.is_module(parent) { parent } else { self[parent].scope };
        if name == GLOB {
            self.units[scope].globs.push(id);
        } else if !name.is_empty() && !matches!(form, Form::Member { .. }) {
            self.define(scope, name, id);
        }
        self.units.push(Unit {
            form,
            name: name.into(),
            tokens,
            head: tokens,
            parent,
            scope,
            krate: self[parent].krate,
            ..Unit::default()
        });
        id
    }

    pub fn add_use(&mut self, module: Id, item: RawItem, imports: Vec<Import>, edited: bool) -> Id {
        let head = &item.tokens[..item.keyword_at];
        let public = has_word(head, "pub");
        let declaration = self.add(module, Form::Use { public, edited }, "", item.tokens);
        self.units[declaration].head = head;
        for import in imports {
            let name = import.name.clone();
            self.add(declaration, Form::Import(import), &name, &[]);
        }
        declaration
    }

    pub fn define(&mut self, module: Id, name: &str, id: Id) {
        self.units[module].names.entry(name.into()).or_default().push(id);
    }

    pub fn define_macro(&mut self, name: &str, id: Id) {
        self.macros.entry(name.into()).or_default().push(id);
    }

    pub fn define_method(&mut self, owner: &str, method: &str) {
        let owners = self.traits_with.entry(method.into()).or_default();
        if !owners.iter().any(|known| known == owner) {
            owners.push(owner.into());
        }
    }

    pub fn named(&self, module: Id, name: &str) -> &[Id] {
        self[module].names.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn macros_anywhere(&self, name: &str) -> &[Id] {
        self.macros.get(name).map_or(&[], Vec::as_slice)
    }

    /// The scope of `macro_rules!` is textual, so any in the crate may be meant.
    pub fn macros_named(&self, krate: Id, name: &str) -> Vec<Id> {
        self.macros_anywhere(name).iter().copied().filter(|&id| self[id].krate == krate).collect()
    }

    pub fn is_module(&self, id: Id) -> bool {
        matches!(self[id].form, Form::Module)
    }

    pub fn import(&self, id: Id) -> Option<&Import> {
        if let Form::Import(import) = &self[id].form { Some(import) } else { None }
    }

    pub fn is_public(&self, import: Id) -> bool {
        matches!(self[self[import].parent].form, Form::Use { public: true, .. })
    }
}
