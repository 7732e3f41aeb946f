//! What a path names, through modules, imports and globs.

use super::graph::{Form, Graph, Id, ROOT};
use super::imports::{ABSOLUTE, GLOB};

#[derive(Clone, Copy, PartialEq)]
pub enum Namespace {
    Macros,
    Others,
    Both,
}

/// Where a path leads.
#[derive(Default)]
pub struct Resolved {
    /// Absent if outside the bundle, as in std.
    pub target: Option<Id>,
    /// The imports and modules on the way.
    pub via: Vec<Id>,
    /// The segments past the target, such as `new` in `Dsu::new`.
    pub members: Vec<String>,
}

impl Resolved {
    fn at(target: Id) -> Resolved {
        Resolved { target: Some(target), ..Resolved::default() }
    }

    fn after(self, steps: &[Id]) -> Resolved {
        if steps.is_empty() { self } else { Resolved { via: [steps, &self.via].concat(), ..self } }
    }
}

/// Finds what the globs from `first` on read. One may depend on another, so it repeats until
/// nothing changes.
pub fn link_globs(graph: &mut Graph, first: Id) {
    let globs: Vec<_> = (first..graph.units.len()).filter(|&id| graph[id].name == GLOB).collect();
    let mut changed = true;
    while changed {
        changed = false;
        for &glob in &globs {
            for target in import_targets(graph, glob) {
                if graph.is_module(target) && !graph[glob].reads.contains(&target) {
                    graph.units[glob].reads.push(target);
                    changed = true;
                }
            }
        }
    }
}

pub fn import_targets(graph: &Graph, id: Id) -> Vec<Id> {
    follow_import(graph, id).into_iter().filter_map(|found| found.target).collect()
}

/// Nothing, for a unit that is no import.
pub fn follow_import(graph: &Graph, id: Id) -> Vec<Resolved> {
    let Some(import) = graph.import(id) else { return Vec::new() };
    let mut walker = Walker { graph, following: vec![id] };
    let mut found = walker.walk(graph[id].scope, &import.path, Namespace::Both);
    // `coalesce::*` reads the module, not the function of that name.
    let is_module = |found: &Resolved| found.target.is_some_and(|target| graph.is_module(target));
    if import.name == GLOB && found.iter().any(is_module) {
        found.retain(is_module);
    }
    found
}

/// Everything that `path` may name: shadowing is ignored, which only keeps more.
pub fn resolve(graph: &Graph, scope: Id, path: &[String], namespace: Namespace) -> Vec<Resolved> {
    Walker { graph, following: Vec::new() }.walk(scope, path, namespace)
}

/// The units of the bundle that `path` may name.
pub fn targets(graph: &Graph, scope: Id, path: &[String], namespace: Namespace) -> Vec<Id> {
    resolve(graph, scope, path, namespace).into_iter().filter_map(|found| found.target).collect()
}

struct Walker<'a> {
    graph: &'a Graph,
    /// The imports that are being resolved, which cannot name themselves.
    following: Vec<Id>,
}

impl Walker<'_> {
    fn walk(&mut self, scope: Id, path: &[String], namespace: Namespace) -> Vec<Resolved> {
        let graph = self.graph;
        let mut trails = vec![Resolved::at(scope)];
        for (at, segment) in path.iter().enumerate() {
            let namespace = if at + 1 == path.len() { namespace } else { Namespace::Others };
            for mut trail in std::mem::take(&mut trails) {
                let Some(module) = trail.target.filter(|&target| graph.is_module(target)) else {
                    trail.members.push(segment.clone());
                    trails.push(trail);
                    continue;
                };
                let mut steps = match segment.as_str() {
                    "crate" | ABSOLUTE => vec![Resolved::at(ROOT)],
                    "self" => vec![Resolved::at(module)],
                    "super" => vec![Resolved::at(graph[module].scope)],
                    name => self.look_up(module, name, namespace),
                };
                if at + 1 < path.len() {
                    let is_function = |id: Id| matches!(graph[id].form, Form::Function);
                    steps.retain(|step| !step.target.is_some_and(is_function));
                }
                if path.len() == 1 && namespace != Namespace::Others {
                    let textual = graph.macros_named(graph[scope].krate, segment);
                    steps.extend(textual.into_iter().map(Resolved::at));
                }
                if steps.is_empty() {
                    steps.push(Resolved::default());
                }
                if at > 0 {
                    trail.via.push(module);
                }
                trails.extend(steps.into_iter().map(|step| step.after(&trail.via)));
            }
        }
        trails
    }

    /// Looks in `start`, and in every module that a chain of globs leads to from there.
    fn look_up(&mut self, start: Id, name: &str, namespace: Namespace) -> Vec<Resolved> {
        let graph = self.graph;
        // Each with the glob of `start` that its chain begins with.
        let (mut modules, mut next, mut found) = (vec![(start, None)], 0, Vec::new());
        while let Some(&(module, first_glob)) = modules.get(next) {
            for &id in graph.named(module, name) {
                let ends = self.ends_of(id, start, namespace);
                found.extend(ends.into_iter().map(|end| end.after(Option::as_slice(&first_glob))));
            }
            for &glob in graph[module].globs.iter().filter(|&&glob| self.is_visible(glob, start)) {
                for &target in &graph[glob].reads {
                    if modules.iter().all(|known| known.0 != target) {
                        modules.push((target, first_glob.or(Some(glob))));
                    }
                }
            }
            next += 1;
        }
        found
    }

    /// What a unit with the wanted name stands for, as seen from a module.
    fn ends_of(&mut self, id: Id, from: Id, namespace: Namespace) -> Vec<Resolved> {
        let unit = &self.graph[id];
        match (&unit.form, namespace) {
            (Form::Import(_), _) if self.following.contains(&id) || !self.is_visible(id, from) => {
                Vec::new()
            }
            (Form::Import(import), _) => {
                self.following.push(id);
                let ends = self.walk(unit.scope, &import.path, namespace);
                self.following.pop();
                ends.into_iter().map(|end| end.after(&[id])).collect()
            }
            (Form::ProcMacro, _) | (Form::Macro, Namespace::Macros) => vec![Resolved::at(id)],
            (Form::Macro, Namespace::Others) | (_, Namespace::Macros) => Vec::new(),
            _ => vec![Resolved::at(id)],
        }
    }

    fn is_visible(&self, import: Id, from: Id) -> bool {
        let graph = self.graph;
        let outward = |&module: &Id| (module != ROOT).then(|| graph[module].scope);
        let mut around = std::iter::successors(Some(from), outward);
        graph.is_public(import) || around.any(|module| module == graph[import].scope)
    }
}
