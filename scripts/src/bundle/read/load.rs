//! Loads a solution, and each crate that it may need and the judge lacks, into one [`Graph`].

use super::cut::Cutter;
use super::flatten::{Flat, flatten};
use super::packages::{Cfgs, Metadata, Package};
use super::rewrite::Rewriter;
use super::{patches, prelude};
use crate::build::Cargo;
use crate::bundle::code::graph::{Form, Graph, Id, ROOT};
use crate::bundle::code::imports::{Externs, spelled};
use crate::bundle::code::items;
use crate::bundle::code::lexer::lex;
use crate::bundle::code::mentions::possible_crates;
use crate::bundle::code::resolve::link_globs;
use crate::bundle::code::token::{Tokens, has_word, text_at, word_at};
use crate::bundle::refusal::Hindrance;
use crate::workspace::judges::{Edition, Judge};
use anyhow::Result;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// All the code that a bundle is made from.
pub struct Sources<'a> {
    /// The workspace's folder, and its licence.
    pub root: PathBuf,
    pub licence: Option<&'a str>,
    pub solution: Flat,
    pub syntax: syn::File,
    pub tokens: Tokens,
    pub graph: Graph,
    pub crates: Vec<Crate<'a>>,
    /// The judge's own crates that are named somewhere, each with the name it goes by there.
    pub provided: Vec<(&'a str, &'a Package)>,
}

pub struct Crate<'a> {
    pub package: &'a Package,
    pub module: Id,
    pub source: Flat,
    /// It matters only if the crate is reached.
    pub hindrance: Option<Hindrance>,
    is_read: bool,
}

impl Sources<'_> {
    /// None for the solution.
    pub fn crate_at(&self, module: Id) -> Option<&Crate<'_>> {
        self.crates.iter().find(|krate| krate.module == module)
    }

    /// Whether the crate at `module` is the solution or a library of the user's.
    pub fn is_own(&self, module: Id) -> bool {
        self.crate_at(module).is_none_or(|krate| !krate.package.is_published())
    }
}

struct Dependency<'a> {
    name: &'a str,
    package: &'a Package,
    /// Its position among the crates, unless the judge has it.
    index: Option<usize>,
}

struct Loader<'a, 'b> {
    cargo: &'b Cargo<'b>,
    metadata: &'a Metadata,
    judge: &'b Judge,
    /// Names that an indirect dependency's module must not take.
    taken: HashSet<String>,
    cfgs: Cfgs,
    graph: Graph,
    crates: Vec<Crate<'a>>,
    provided: Vec<(&'a str, &'a Package)>,
}

pub fn load<'a>(
    cargo: &Cargo,
    metadata: &'a Metadata,
    judge: &Judge,
    (solution, syntax): (Flat, syn::File),
) -> Result<Sources<'a>> {
    let tokens = lex(&solution.text);
    let words = tokens.iter().filter(|token| token.is_word());
    let mut loader = Loader {
        cargo,
        metadata,
        judge,
        taken: words.map(|word| word.name().to_owned()).collect(),
        cfgs: Cfgs::new(),
        graph: Graph::new(),
        crates: Vec::new(),
        provided: Vec::new(),
    };
    // A module of the solution's hides a crate of its name.
    let modules: Vec<_> =
        items::split(tokens).into_iter().filter(|item| item.keyword() == "mod").collect();
    let mut names = possible_crates(tokens);
    names.retain(|name| modules.iter().all(|module| module.name() != *name));
    let dependencies = loader.declare_dependencies(None, &|name| names.contains(&name));
    let externs = loader.read_dependencies(&dependencies, None)?;
    loader.cutter(ROOT, &externs, Edition::E2024).cut_solution(tokens);
    let Loader { mut graph, crates, provided, .. } = loader;
    link_globs(&mut graph, ROOT);
    let licence = metadata.root().and_then(|package| package.license.as_deref());
    let root = cargo.root.into();
    Ok(Sources { root, licence, solution, syntax, tokens, graph, crates, provided })
}

impl<'a> Loader<'a, '_> {
    /// Gives each that the judge lacks a module, which stays empty unless it is read.
    fn declare_dependencies(
        &mut self,
        of: Option<&Package>,
        is_wanted: &dyn Fn(&str) -> bool,
    ) -> Vec<Dependency<'a>> {
        let edges = self.metadata.dependencies(of).into_iter().filter(|edge| is_wanted(edge.0));
        let declare = |(name, package): (&'a str, &'a Package)| {
            let known = self.crates.iter().position(|known| known.package.id == package.id);
            let index = (!package.is_provided_by(self.judge))
                .then(|| known.unwrap_or_else(|| self.add_crate(name, package, of.is_none())));
            Dependency { name, package, index }
        };
        edges.map(declare).collect()
    }

    /// `under` is the one of the solution's own dependencies that leads to these.
    fn read_dependencies(
        &mut self,
        dependencies: &[Dependency<'a>],
        under: Option<&'a Package>,
    ) -> Result<Externs> {
        for &Dependency { name, package, index } in dependencies {
            match index {
                None => self.provide(name, package),
                Some(index) if self.crates[index].is_read => {}
                Some(index) => self.read_crate(index, under.unwrap_or(package))?,
            }
        }
        Ok(self.externs(dependencies))
    }

    fn externs(&self, dependencies: &[Dependency]) -> Externs {
        let module = |index: usize| self.graph[self.crates[index].module].name.clone();
        let named = |krate: &Dependency| Some((krate.name.into(), module(krate.index?)));
        dependencies.iter().filter_map(named).collect()
    }

    fn provide(&mut self, name: &'a str, package: &'a Package) {
        if self.provided.iter().any(|known| known.0 == name && known.1.id == package.id) {
            return;
        }
        self.provided.push((name, package));
        if !package.is_proc_macro() {
            return;
        }
        // What a proc macro writes may name other crates, as num-derive's names num-traits.
        let Some(library) = package.library() else { return };
        let source = flatten(&library.src_path, &|_, text| text).unwrap_or_default();
        let names = possible_crates(lex(&source.text));
        for (name, other) in self.metadata.dependencies(None) {
            if names.contains(&name) && other.is_provided_by(self.judge) {
                self.provide(name, other);
            }
        }
    }

    /// The solution's own dependencies keep their names, since its text is not rewritten.
    fn add_crate(&mut self, name: &str, package: &'a Package, is_direct: bool) -> usize {
        let mut name = name.to_owned();
        while !self.taken.insert(name.clone()) && !is_direct {
            name.push('_');
        }
        let module = self.graph.add_unwritten(ROOT, Form::Module, &name, &[]);
        self.graph.units[module].krate = module;
        let source = Flat::default();
        self.crates.push(Crate { package, module, source, hindrance: None, is_read: false });
        self.crates.len() - 1
    }

    fn read_crate(&mut self, index: usize, under: &'a Package) -> Result<()> {
        let Crate { package, module, .. } = self.crates[index];
        self.crates[index].is_read = true;
        let Some(library) = patches::portable_library(package) else {
            self.crates[index].hindrance = Some(Hindrance::Native);
            return Ok(());
        };
        let name = spelled(&self.graph[module].name);
        let patched = |path: &Path, text| patches::apply(package, path, text);
        let source = match flatten(&library.src_path, &patched) {
            Ok(source) => source,
            Err(error) => {
                self.crates[index].hindrance = Some(Hindrance::Unreadable(format!("{error:#}")));
                return Ok(());
            }
        };
        if package.is_proc_macro() {
            for name in proc_macros(lex(&source.text)) {
                self.graph.add(module, Form::ProcMacro, name, &[]);
            }
            return Ok(());
        }
        self.crates[index].source = source.into_module(&name);
        let tokens = lex(&self.crates[index].source.text);
        let mut dependencies = self.declare_dependencies(Some(package), &|_| true);
        let (externs, cfgs) = (self.externs(&dependencies), self.script_cfgs(package, under)?);
        let rewriter = Rewriter {
            module: &name,
            facts: &|name, value| self.fact(package, &cfgs, name, value),
            externs: &externs,
            paths_from_top: library.edition == Edition::E2015,
            drops_remarks: package.is_published(),
        };
        let tokens = rewriter.rewrite(tokens);
        // Cargo also lists those that only code under a feature that is off names.
        dependencies.retain(|&Dependency { name, .. }| {
            has_word(tokens, name)
                || externs.get(name).is_some_and(|module| has_word(tokens, module))
        });
        let externs = self.read_dependencies(&dependencies, Some(under))?;
        self.cutter(module, &externs, library.edition).cut_crate(tokens);
        Ok(())
    }

    fn script_cfgs(&mut self, package: &Package, under: &Package) -> Result<Vec<String>> {
        let is_needed = package.has_build_script() && patches::stand_in(package).is_none();
        if is_needed && !self.cfgs.contains_key(&package.id) {
            self.cfgs.extend(Metadata::build_script_cfgs(self.cargo, under)?);
        }
        Ok(self.cfgs.get(&package.id).cloned().unwrap_or_default())
    }

    /// What depends on the judge's machine or flags is left to its compiler.
    fn fact(&self, of: &Package, cfgs: &[String], name: &str, value: Option<&str>) -> Option<bool> {
        let written = value.map_or(name.to_owned(), |value| format!("{name}=\"{value}\""));
        match name {
            "feature" => Some(self.metadata.features(of).iter().any(|on| Some(&**on) == value)),
            "test" | "doc" | "doctest" | "docsrs" | "false" => Some(false),
            _ if cfgs.contains(&written) || name == "true" => Some(true),
            "unix" | "windows" | "debug_assertions" | "overflow_checks" | "panic" => None,
            _ if name.starts_with("target_") || !of.is_published() => None,
            _ => Some(false),
        }
    }

    fn cutter<'c>(&'c mut self, krate: Id, externs: &'c Externs, edition: Edition) -> Cutter<'c> {
        let lacks_newer_prelude = edition >= Edition::E2021
            && self.judge.edition_choices().concat().contains(&Edition::E2018);
        Cutter {
            graph: &mut self.graph,
            krate,
            externs,
            imports_from_top: edition == Edition::E2015,
            prelude: if lacks_newer_prelude { prelude::newer() } else { Vec::new() },
        }
    }
}

fn proc_macros(tokens: Tokens) -> Vec<&'static str> {
    let name_of = |item: items::RawItem| {
        item.attributes().iter().find_map(|attribute| match text_at(attribute, 0) {
            "proc_macro_derive" => word_at(attribute, 2),
            "proc_macro" | "proc_macro_attribute" => Some(item.name()),
            _ => None,
        })
    };
    items::split(tokens).into_iter().filter_map(name_of).collect()
}
