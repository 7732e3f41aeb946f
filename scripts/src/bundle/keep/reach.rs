//! Finds the units that a solution can reach, by name, to a fixpoint.
//!
//! Paths are resolved through modules and imports. Methods cannot be without types, so a mention
//! of `.merge()` keeps every `merge` whose trait or type is kept. Erring that way costs only bytes.

use crate::bundle::code::graph::{Found, Graph, Id, Kind, Namespace, ROOT};
use crate::bundle::code::imports::{GLOB, Import};
use crate::bundle::code::mentions::{Mentions, Path};
use crate::bundle::code::tokens::all_names;
use crate::bundle::read::cut::NEWER_PRELUDE;
use proc_macro2::TokenStream;
use std::collections::{BTreeSet, HashMap, HashSet};

/// Macros that read the machine that compiles them.
const ENVIRONMENTAL: [&str; 4] = ["include", "include_str", "include_bytes", "env"];

#[derive(Default)]
pub struct Reach {
    pub graph: Graph,
    pub kept: HashSet<Id>,
    /// The proc macros that kept code uses.
    pub proc_macros: BTreeSet<Id>,
    /// Calls of environmental macros in kept code, by crate.
    pub environmental: BTreeSet<(Id, String)>,
    /// Methods that rustc has shown to be unused.
    banned: HashSet<Id>,
    mentioned: HashSet<String>,
    /// Traits, by the names of their members.
    owners: HashMap<String, Vec<String>>,
    /// Units to scan, each in a module: a macro's body is read where it is called.
    pending: Vec<(Id, Id)>,
    scanned: HashSet<(Id, Id)>,
}

impl Reach {
    pub fn new(graph: &Graph, roots: &[Id], banned: &HashSet<Id>) -> Reach {
        let mut owners: HashMap<String, Vec<String>> = HashMap::new();
        for owner in graph.units.iter().filter(|unit| matches!(unit.kind, Kind::Trait)) {
            for &member in &owner.children {
                owners.entry(graph[member].name.clone()).or_default().push(owner.name.clone());
            }
        }
        for ([.., owner], method) in NEWER_PRELUDE {
            owners.entry(method.into()).or_default().push(owner.into());
        }
        let mut reach =
            Reach { graph: graph.clone(), banned: banned.clone(), owners, ..Reach::default() };
        reach.kept.insert(ROOT);
        for &root in roots {
            reach.keep(root);
            if let Kind::Member { .. } = reach.graph[root].kind {
                reach.mentioned.insert(reach.graph[root].name.clone());
            }
        }
        loop {
            while let Some((id, scope)) = reach.pending.pop() {
                if reach.scanned.insert((id, scope)) {
                    reach.scan(id, scope);
                }
            }
            let before = reach.kept.len();
            for id in 0..reach.graph.units.len() {
                if !reach.kept.contains(&id) && reach.follows_from_the_rest(id) {
                    reach.keep(id);
                }
            }
            if reach.kept.len() == before {
                return reach;
            }
        }
    }

    fn keep(&mut self, id: Id) {
        let is_proc_macro = |target: &Id| matches!(self.graph[*target].kind, Kind::ProcMacro);
        if self.kept.contains(&id)
            || matches!(self.graph[id].kind, Kind::Off)
            || self.graph.import_targets(id).iter().any(is_proc_macro)
        {
            return;
        }
        self.kept.insert(id);
        self.keep(self.graph[id].parent);
        if !matches!(self.graph[id].kind, Kind::Macro | Kind::Module) {
            self.pending.push((id, self.graph[id].scope));
        }
    }

    fn scan(&mut self, id: Id, scope: Id) {
        for found in self.graph.follow_import(id) {
            self.arrive(found, scope);
        }
        let unit = &self.graph[id];
        let mut mentions = Mentions::of(unit.tokens.clone());
        if let Kind::Call { .. } = unit.kind {
            mentions.members.extend(all_names(unit.tokens.clone()));
        }
        let local = |import: Import| {
            self.graph.add_unwritten(
                scope,
                Kind::Import(import.clone()),
                &import.name,
                TokenStream::new(),
            )
        };
        let imports: Vec<_> = mentions.imports.into_iter().map(local).collect();
        if imports.iter().any(|&import| self.graph[import].name == GLOB) {
            self.graph.link_globs();
        }
        imports.into_iter().for_each(|import| self.keep(import));
        mentions.paths.sort();
        mentions.paths.dedup();
        for path in mentions.paths {
            for found in self.graph.resolve(scope, &path, Namespace::Others) {
                // A lone name is never a module: `num` is a variable, whatever crates there are.
                if path.len() > 1
                    || !found.target.is_some_and(|target| self.graph.is_module(target))
                {
                    self.arrive(found, scope);
                }
            }
        }
        for path in mentions.macros {
            let name = path[path.len() - 1].clone();
            let founds = self.graph.resolve(scope, &path, Namespace::Macros);
            if ENVIRONMENTAL.contains(&name.as_str())
                && founds.iter().all(|found| found.target.is_none())
            {
                self.environmental.insert((self.graph[id].krate, name.clone()));
            }
            for found in founds {
                self.pending.extend(found.target.map(|body| (body, scope)));
                self.arrive(found, scope);
            }
            if name == "write" || name == "writeln" {
                self.mention("write_fmt".into(), scope);
            }
        }
        mentions.members.into_iter().for_each(|member| self.mention(member, scope));
    }

    fn arrive(&mut self, found: Found, scope: Id) {
        match found.target {
            Some(target) if matches!(self.graph[target].kind, Kind::ProcMacro) => {
                self.proc_macros.insert(target);
            }
            target => found.via.into_iter().chain(target).for_each(|id| self.keep(id)),
        }
        found.members.into_iter().for_each(|member| self.mention(member, scope));
    }

    /// A method call uses its trait's import without naming it.
    fn mention(&mut self, member: String, scope: Id) {
        for owner in self.owners.get(&member).cloned().unwrap_or_default() {
            for found in self.graph.resolve(scope, &[owner], Namespace::Others) {
                found.via.into_iter().chain(found.target).for_each(|id| self.keep(id));
            }
        }
        self.mentioned.insert(member);
    }

    /// The units that no path leads to.
    fn follows_from_the_rest(&self, id: Id) -> bool {
        let unit = &self.graph[id];
        let parent_kept = self.kept.contains(&unit.parent);
        let scope_kept = self.kept.contains(&unit.scope);
        match &unit.kind {
            Kind::Anonymous => scope_kept,
            Kind::Member { .. } => parent_kept && self.is_wanted(id),
            Kind::Impl { header, of_trait } => {
                (*of_trait || unit.children.iter().any(|&member| self.is_wanted(member)))
                    && self.are_kept(unit.scope, header).unwrap_or(scope_kept)
            }
            Kind::Call { headers } => headers.iter().any(|header| {
                self.are_kept(unit.scope, header).unwrap_or_else(|| {
                    let arguments = Mentions::of(unit.tokens.clone()).paths;
                    let local =
                        arguments.chunks(1).filter_map(|path| self.are_kept(unit.scope, path));
                    local.max().unwrap_or(self.kept.contains(&unit.krate))
                })
            }),
            Kind::Import(import) if import.name == GLOB => {
                match self.graph.glob_targets.get(&id).map_or(&[][..], Vec::as_slice) {
                    [] => scope_kept,
                    modules => {
                        (scope_kept || self.graph.is_public(id))
                            && modules.iter().any(|module| self.kept.contains(module))
                    }
                }
            }
            Kind::Import(import) if scope_kept && !import.name.starts_with(char::is_lowercase) => {
                match &self.graph.import_targets(id)[..] {
                    [] => self.may_be_a_used_trait(import),
                    targets => {
                        import.is_renamed()
                            && targets
                                .iter()
                                .any(|&target| matches!(self.graph[target].kind, Kind::Trait))
                    }
                }
            }
            _ => false,
        }
    }

    fn is_wanted(&self, member: Id) -> bool {
        let unit = &self.graph[member];
        let overridden = || {
            let Kind::Impl { header, of_trait: true } = &self.graph[unit.parent].kind else {
                return None;
            };
            let traits = self.graph.resolve(unit.scope, header.first()?, Namespace::Others);
            let mut members = traits
                .iter()
                .filter_map(|found| found.target)
                .flat_map(|owner| &self.graph[owner].children);
            members.find(|&&provided| self.graph[provided].name == unit.name).copied()
        };
        match unit.kind {
            Kind::Member { optional: true } => {
                self.mentioned.contains(&unit.name) && !self.banned.contains(&member)
            }
            Kind::Member { optional: false } => {
                overridden().is_none_or(|provided| self.is_wanted(provided))
            }
            _ => false,
        }
    }

    /// Whether all the types and traits that `paths` name are kept; None if none is the bundle's.
    fn are_kept(&self, scope: Id, paths: &[Path]) -> Option<bool> {
        let is_kept = |target: Id| match &self.graph[target].kind {
            Kind::Alias(paths) if !self.kept.contains(&target) => {
                let others: Vec<_> = paths
                    .iter()
                    .filter(|path| path[..] != [self.graph[target].name.clone()])
                    .cloned()
                    .collect();
                self.are_kept(self.graph[target].scope, &others)
            }
            Kind::Module => None,
            _ => Some(self.kept.contains(&target)),
        };
        let each = |path: &Path| {
            self.graph
                .resolve(scope, path, Namespace::Others)
                .iter()
                .filter_map(|found| is_kept(found.target?))
                .max()
        };
        paths.iter().filter_map(each).min()
    }

    /// Of an import from outside the bundle, all we have is its path.
    fn may_be_a_used_trait(&self, import: &Import) -> bool {
        let mentions = |starts: &[&str]| {
            self.mentioned.iter().any(|name| starts.iter().any(|start| name.starts_with(start)))
        };
        let path: Vec<_> = import.path.iter().map(String::as_str).collect();
        match path[..] {
            _ if import.is_renamed() => true,
            [_, "io", "Write"] => mentions(&["write", "flush"]),
            [_, "io", "Read" | "BufRead" | "Seek"] => mentions(&[
                "read",
                "lines",
                "bytes",
                "split",
                "take",
                "chain",
                "fill_buf",
                "consume",
                "se",
                "rewind",
                "by_ref",
                "skip_until",
                "stream",
            ]),
            [
                "std" | "core" | "alloc",
                "io" | "collections" | "cell" | "rc" | "sync" | "marker" | "vec" | "boxed",
                ..,
            ] => false,
            _ => !NEWER_PRELUDE.iter().any(|known| known.0[1..] == path[1..]),
        }
    }
}
