//! Finds the units that a solution can reach, by name, to a fixpoint.
//!
//! Paths are resolved through modules and imports. Methods cannot be without types, so a mention
//! of `.merge()` keeps every `merge` whose trait or type is kept. Erring that way costs only bytes.

use super::conditions::Condition;
use super::outside;
use crate::bundle::code::graph::{Form, Graph, Id, ROOT};
use crate::bundle::code::imports::{GLOB, Import, NEWER_PRELUDE, Path};
use crate::bundle::code::mentions::Mentions;
use crate::bundle::code::resolve::{Namespace, Resolved, follow_import, import_targets};
use crate::bundle::code::resolve::{link_globs, resolve, targets};
use crate::bundle::code::token::Token;
use std::cell::OnceCell;
use std::collections::HashSet;

/// Macros that read the machine that compiles them.
const READ_THE_MACHINE: [&str; 4] = ["include", "include_str", "include_bytes", "env"];

#[derive(Default)]
pub struct Reachable {
    /// With the imports inside kept functions added.
    pub graph: Graph,
    /// Each use of a proc macro in kept code.
    pub proc_macros: Vec<Id>,
    /// Each call of such a macro as `include!` in kept code, with its crate.
    pub machine_readers: Vec<(Id, String)>,
    /// A method's name alone made a glob import of the solution's keep a crate's trait.
    pub guessed_through_a_glob: bool,
    kept: Vec<bool>,
    /// Methods and imports that rustc has shown to be unused. No guess keeps them.
    pub unused: HashSet<Id>,
    /// The names of the methods and associated items that kept code mentions.
    mentioned: HashSet<String>,
    /// Units to scan, each in a module: a macro's body is read where it is called.
    pending: Vec<(Id, Id)>,
    scanned: HashSet<(Id, Id)>,
    /// For each impl and macro call, when it is needed.
    conditions: Vec<OnceCell<Condition>>,
}

impl Reachable {
    pub fn new(graph: &Graph, roots: &[Id], unused: &HashSet<Id>) -> Reachable {
        let mut reach = Reachable {
            graph: graph.clone(),
            kept: vec![false; graph.units.len()],
            unused: unused.clone(),
            conditions: vec![OnceCell::new(); graph.units.len()],
            ..Reachable::default()
        };
        for ([.., owner], method) in NEWER_PRELUDE {
            reach.graph.define_method(owner, method);
        }
        reach.kept[ROOT] = true;
        for &root in roots {
            reach.keep(root);
            if let Form::Member { .. } = graph[root].form {
                reach.mentioned.insert(graph[root].name.clone());
            }
        }
        reach.scan_pending();
        while reach.keep_what_follows(graph.units.len()) {
            reach.scan_pending();
        }
        reach
    }

    pub fn keeps(&self, id: Id) -> bool {
        self.kept[id]
    }

    fn keep(&mut self, id: Id) {
        let is_proc_macro = |target: &Id| matches!(self.graph[*target].form, Form::ProcMacro);
        if self.kept[id]
            || matches!(self.graph[id].form, Form::Off)
            || import_targets(&self.graph, id).iter().any(is_proc_macro)
        {
            return;
        }
        self.kept[id] = true;
        self.keep(self.graph[id].parent);
        if !matches!(self.graph[id].form, Form::Macro | Form::Module) {
            self.pending.push((id, self.graph[id].scope));
        }
    }

    fn scan_pending(&mut self) {
        while let Some((id, scope)) = self.pending.pop() {
            if self.scanned.insert((id, scope)) {
                self.scan(id, scope);
            }
        }
    }

    fn scan(&mut self, id: Id, scope: Id) {
        for found in follow_import(&self.graph, id) {
            self.arrive(found, scope);
        }
        let unit = &self.graph[id];
        let (krate, mut mentions) = (unit.krate, Mentions::of(unit.head));
        let is_call = matches!(unit.form, Form::Call { .. });
        mentions.dedup();
        self.keep_inner_imports(mentions.imports, scope);
        mentions.paths.iter().for_each(|path| self.follow_path(path, scope));
        mentions.macros.iter().for_each(|path| self.follow_macro(path, scope, krate));
        // Any argument may be the name of a method that a macro writes, or calls.
        if is_call || mentions.macros.iter().any(|path| self.names_methods(path, scope)) {
            mentions.members.extend(mentions.arguments.iter().map(|&name| name.into()));
        }
        // A macro may be handed to another, which calls it.
        for name in mentions.arguments {
            if !self.graph.macros_named(krate, name).is_empty() {
                self.follow_macro(&vec![name.into()], scope, krate);
            }
        }
        self.mentioned.extend(mentions.overrides);
        mentions.members.into_iter().for_each(|member| self.mention(member, scope));
    }

    /// Imports inside a function count for its whole module, which only keeps more.
    fn keep_inner_imports(&mut self, imports: Vec<Import>, scope: Id) {
        let first = self.graph.units.len();
        for import in imports {
            let name = import.name.clone();
            self.graph.add_unwritten(scope, Form::Import(import), &name, &[]);
            self.kept.push(false);
        }
        link_globs(&mut self.graph, first);
        (first..self.graph.units.len()).for_each(|import| self.keep(import));
    }

    fn follow_path(&mut self, path: &Path, scope: Id) {
        for found in resolve(&self.graph, scope, path, Namespace::Others) {
            match found.target {
                // A lone name is never a module: `num` is a variable, whatever crates there are.
                Some(target) if path.len() == 1 && self.graph.is_module(target) => continue,
                Some(_) => {}
                None => {
                    for member in outside::members(path, !found.via.is_empty()) {
                        self.mention(member.clone(), scope);
                    }
                }
            }
            self.arrive(found, scope);
        }
    }

    fn follow_macro(&mut self, path: &Path, scope: Id, krate: Id) {
        let name = path[path.len() - 1].as_str();
        let founds = resolve(&self.graph, scope, path, Namespace::Macros);
        if READ_THE_MACHINE.contains(&name) && founds.iter().all(|found| found.target.is_none()) {
            self.machine_readers.push((krate, name.into()));
        }
        for found in founds {
            self.pending.extend(found.target.map(|body| (body, scope)));
            self.arrive(found, scope);
        }
        if name == "write" || name == "writeln" {
            self.mention("write_fmt".into(), scope);
        }
    }

    /// Whether a macro has `fn $name` or `.$name` in it.
    fn names_methods(&self, path: &Path, scope: Id) -> bool {
        let names_one = |pair: &[Token]| {
            matches!(pair[1].text.as_bytes(), b"$") && matches!(pair[0].text, "fn" | ".")
        };
        let macros = targets(&self.graph, scope, path, Namespace::Macros);
        macros.iter().any(|&id| self.graph[id].tokens.windows(2).any(names_one))
    }

    fn arrive(&mut self, found: Resolved, scope: Id) {
        match found.target {
            Some(target) if matches!(self.graph[target].form, Form::ProcMacro) => {
                self.proc_macros.push(target)
            }
            target => found.via.into_iter().chain(target).for_each(|id| self.keep(id)),
        }
        if found.target.is_some() {
            found.members.into_iter().for_each(|member| self.mention(member, scope));
        }
    }

    /// A method call uses its trait's import without naming it.
    fn mention(&mut self, member: String, scope: Id) {
        for owner in self.graph.traits_with.get(&member).cloned().unwrap_or_default() {
            for found in resolve(&self.graph, scope, &[owner], Namespace::Others) {
                if !found.via.iter().any(|import| self.unused.contains(import)) {
                    let is_own_glob =
                        |&id: &Id| self.graph[id].name == GLOB && self.graph[id].krate == ROOT;
                    self.guessed_through_a_glob |= found.via.first().is_some_and(is_own_glob)
                        && found.target.is_some_and(|target| self.graph[target].krate != ROOT);
                    found.via.into_iter().chain(found.target).for_each(|id| self.keep(id));
                }
            }
        }
        self.mentioned.insert(member);
    }

    /// Keeps those of the first `units` that no path leads to, and says whether there were any.
    fn keep_what_follows(&mut self, units: usize) -> bool {
        let mut any = false;
        for id in 0..units {
            if !self.kept[id] && self.follows_from_the_rest(id) && !self.unused.contains(&id) {
                self.keep(id);
                any |= self.kept[id];
            }
        }
        any
    }

    fn follows_from_the_rest(&self, id: Id) -> bool {
        let (graph, unit) = (&self.graph, &self.graph[id]);
        let is_needed =
            |of: &dyn Fn() -> Condition| self.conditions[id].get_or_init(of).holds(&self.kept);
        match &unit.form {
            Form::Import(import) if import.name == GLOB => self.is_glob_needed(id),
            // An impl lives in the crate of its trait or of its type.
            _ if !self.kept[unit.krate] => false,
            Form::Anonymous => self.kept[unit.scope],
            Form::Member { .. } => self.kept[unit.parent] && self.is_wanted(id),
            Form::Impl { header, of_trait } => {
                is_needed(&|| Condition::of_impl(graph, id, header))
                    && (*of_trait || unit.children.iter().any(|&member| self.is_wanted(member)))
            }
            Form::Call { headers } => is_needed(&|| Condition::of_call(graph, id, headers)),
            Form::Import(import) if self.kept[unit.scope] => self.may_bring_in_methods(id, import),
            _ => false,
        }
    }

    fn is_glob_needed(&self, id: Id) -> bool {
        let glob = &self.graph[id];
        match &glob.reads[..] {
            // It reads an enum, or something outside the bundle.
            [] => self.kept[glob.scope],
            modules => {
                (self.kept[glob.scope] || self.graph.is_public(id))
                    && modules.iter().any(|&module| self.kept[module])
            }
        }
    }

    /// For the traits that [`Reachable::mention`] cannot find: outside ones, and renamed ones.
    fn may_bring_in_methods(&self, id: Id, import: &Import) -> bool {
        if import.name.starts_with(char::is_lowercase) {
            return false;
        }
        let may_be_a_trait =
            |&id: &Id| matches!(self.graph[id].form, Form::Trait | Form::Call { .. });
        match &import_targets(&self.graph, id)[..] {
            [] => outside::may_be_a_used_trait(import, &self.mentioned),
            imported => import.is_renamed() && imported.iter().any(may_be_a_trait),
        }
    }

    fn is_wanted(&self, member: Id) -> bool {
        let unit = &self.graph[member];
        match unit.form {
            Form::Member { optional: true } => {
                self.mentioned.contains(&unit.name) && !self.unused.contains(&member)
            }
            Form::Member { optional: false } => {
                self.declaration_of(member).is_none_or(|declared| self.is_wanted(declared))
            }
            _ => false,
        }
    }

    /// For a member of an impl of one of the bundle's traits, that trait's own member.
    fn declaration_of(&self, member: Id) -> Option<Id> {
        let (graph, unit) = (&self.graph, &self.graph[member]);
        let Form::Impl { header, of_trait: true } = &graph[unit.parent].form else { return None };
        let mut traits = targets(graph, unit.scope, header.first()?, Namespace::Others);
        traits.retain(|&owner| matches!(graph[owner].form, Form::Trait));
        let members = traits.iter().flat_map(|&owner| &graph[owner].children);
        members.copied().find(|&id| graph[id].name == unit.name)
    }
}
