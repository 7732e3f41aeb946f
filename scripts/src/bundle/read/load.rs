//! Loads a solution, and each crate that it may need and the judge lacks, into one [`Graph`].

use super::cut::Cutter;
use super::flatten::{Flat, flatten};
use super::packages::{Metadata, Package};
use super::rewrite::Rewriter;
use crate::bundle::code::graph::{Graph, Id, Kind, ROOT};
use crate::bundle::code::tokens::{all_names, flat};
use crate::workspace::judges::{Edition, Judge};
use anyhow::{Context, Result, anyhow};
use proc_macro2::TokenStream;
use quote::ToTokens;
use serde::Deserialize;
use std::collections::{HashMap, HashSet};

pub struct Sources<'a> {
    pub solution: Flat,
    pub syntax: syn::File,
    pub graph: Graph,
    pub crates: Vec<Crate<'a>>,
    /// The judge's own crates that are named somewhere.
    pub provided: Vec<&'a Package>,
}

pub struct Crate<'a> {
    pub package: &'a Package,
    pub module: Id,
    /// Why it cannot be inlined, which matters only if it is reached.
    pub obstacle: Option<String>,
}

#[derive(Deserialize)]
struct Patch {
    package: String,
    version: String,
    old: String,
    new: String,
}

struct Loader<'a> {
    metadata: &'a Metadata,
    judge: &'a Judge,
    patches: Vec<Patch>,
    /// Names that an indirect dependency's module must not take.
    taken: HashSet<String>,
    graph: Graph,
    crates: Vec<Crate<'a>>,
    provided: Vec<&'a Package>,
}

pub fn load<'a>(
    solution: Flat,
    syntax: syn::File,
    metadata: &'a Metadata,
    judge: &'a Judge,
) -> Result<Sources<'a>> {
    let mut patches: HashMap<String, Vec<Patch>> =
        toml_edit::de::from_str(include_str!("patches.toml"))?;
    let names = all_names(syntax.to_token_stream());
    let mut loader = Loader {
        metadata,
        judge,
        patches: patches.remove("patch").unwrap_or_default(),
        taken: names.clone(),
        graph: Graph::new(),
        crates: Vec::new(),
        provided: Vec::new(),
    };
    let own_module = |name: &str| {
        syntax
            .items
            .iter()
            .any(|item| matches!(item, syn::Item::Mod(module) if module.ident == name))
    };
    let externs = loader
        .dependencies(None, &names.iter().filter(|name| !own_module(name)).cloned().collect());
    loader.cutter(ROOT, externs, Edition::E2024).cut(syntax.items.clone());
    loader.graph.link_globs();
    Ok(Sources {
        solution,
        syntax,
        graph: loader.graph,
        crates: loader.crates,
        provided: loader.provided,
    })
}

impl<'a> Loader<'a> {
    /// Loads those that `names` mentions, and gives their modules.
    fn dependencies(
        &mut self,
        of: Option<&Package>,
        names: &HashSet<String>,
    ) -> HashMap<String, String> {
        let (mut externs, mut new) = (HashMap::new(), Vec::new());
        for (name, package) in
            self.metadata.dependencies(of).into_iter().filter(|edge| names.contains(edge.0))
        {
            if package.is_provided_by(self.judge) {
                self.provided.push(package);
                continue;
            }
            let known = self.crates.iter().position(|known| known.package.id == package.id);
            let index = known.unwrap_or_else(|| {
                let mut module = name.to_owned();
                while !self.taken.insert(module.clone()) && of.is_some() {
                    module.push('_');
                }
                let module =
                    self.graph.add_unwritten(ROOT, Kind::Module, &module, TokenStream::new());
                self.graph.units[module].krate = module;
                self.crates.push(Crate { package, module, obstacle: None });
                new.push(self.crates.len() - 1);
                self.crates.len() - 1
            });
            externs.insert(name.into(), self.graph[self.crates[index].module].name.clone());
        }
        for index in new {
            let Crate { package, module, .. } = self.crates[index];
            let script = package.has("custom-build").then(|| "it has a build script".into());
            self.crates[index].obstacle =
                script.or(self.library(package, module).err().map(|error| format!("{error:#}")));
        }
        externs
    }

    fn library(&mut self, package: &Package, krate: Id) -> Result<()> {
        let target = package.library().context("it is not a library")?;
        let mut text = flatten(&target.src_path)?.text;
        for patch in self
            .patches
            .iter()
            .filter(|patch| patch.package == package.name && patch.version == package.version)
        {
            text = text.replace(&patch.old, &patch.new);
        }
        let tokens: TokenStream =
            text.parse().map_err(|error| anyhow!("its source does not parse: {error}"))?;
        if package.has("proc-macro") {
            for name in proc_macros(&syn::parse2(tokens)?) {
                self.graph.add(krate, Kind::ProcMacro, &name, TokenStream::new());
            }
            return Ok(());
        }
        let externs = self.dependencies(Some(package), &all_names(tokens.clone()));
        let rewriter = Rewriter {
            module: &self.graph[krate].name,
            features: self.metadata.features(package),
            externs: &externs,
        };
        let file: syn::File =
            syn::parse2(rewriter.rewrite(tokens)).context("its source does not parse")?;
        self.cutter(krate, externs, target.edition).cut(file.items);
        Ok(())
    }

    fn cutter(
        &mut self,
        krate: Id,
        externs: HashMap<String, String>,
        edition: Edition,
    ) -> Cutter<'_> {
        let needs_newer_prelude = edition >= Edition::E2021
            && self.judge.edition_choices().concat().contains(&Edition::E2018);
        Cutter {
            graph: &mut self.graph,
            krate,
            externs,
            needs_newer_prelude,
            imports_from_top: edition == Edition::E2015,
        }
    }
}

fn proc_macros(file: &syn::File) -> Vec<String> {
    let functions = file
        .items
        .iter()
        .filter_map(|item| if let syn::Item::Fn(function) = item { Some(function) } else { None });
    let names = functions.flat_map(|function| {
        function.attrs.iter().filter_map(|attribute| {
            match (&attribute.meta, attribute.path().get_ident()?.to_string().as_str()) {
                (syn::Meta::List(list), "proc_macro_derive") => {
                    Some(flat(list.tokens.clone()).first()?.to_string())
                }
                (_, "proc_macro" | "proc_macro_attribute") => Some(function.sig.ident.to_string()),
                _ => None,
            }
        })
    });
    names.collect()
}
