//! The stages of making a bundle, in order.

use super::findings::{Bundle, OtherVersion, ProvidedCrate, Squeeze};
use super::prove::compile::{Compiler, EXECUTABLE, Goal};
use super::prove::inspect::Inspector;
use super::prove::refuse;
use super::prove::toolchain::Toolchains;
use super::read::flatten::{Flat, flatten};
use super::read::load::{Crate, load};
use super::read::packages::{Metadata, Package};
use super::refusal::{Refusal, Refused, Stop};
use super::write::draft::{Draft, Selection};
use super::{fit, snippet};
use crate::build::{Builder, Profile};
use crate::text::rust_tokens;
use crate::workspace::judges::{Judge, Takes};
use crate::workspace::problem::Solution;
use anyhow::Result;
use std::collections::HashSet;
use std::path::Path;
use std::thread;

#[derive(Clone, Copy)]
pub enum Stage {
    Reading,
    Compiling,
    CompilingWithChecks,
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub builder: &'a Builder<'a>,
    pub solution: Solution<'a>,
    pub judge: &'a Judge,
    pub tell: fn(Stage),
}

impl Request<'_> {
    /// A file that fits and compiles. Its cases are still to be run.
    pub fn bundle(&self) -> Result<Result<Bundle, Refused>> {
        let mut other_versions = Vec::new();
        let refusal = match self.attempt(&mut other_versions) {
            Ok(bundle) => return Ok(Ok(bundle)),
            Err(Stop::Failed(error)) => return Err(error),
            Err(Stop::Refused(refusal)) => refusal,
        };
        if let Refusal::Errors { .. } | Refusal::Unusable(_) | Refusal::NotInlinable { .. } =
            refusal
        {
            // Cargo shows the solution's own errors best, and adds a crate that the manifest lacks.
            let manifest = || self.builder.workspace.read("Cargo.toml".as_ref());
            let before = manifest()?;
            match self.builder.build_one(self.solution.source, self.judge, Profile::Dev)? {
                Ok(_) if manifest()? != before => return self.bundle(),
                Ok(_) => {}
                Err(uncompiled) => {
                    let refusal = Refusal::Uncompiled(Box::new(uncompiled));
                    return Ok(Err(Refused { refusal, other_versions: Vec::new() }));
                }
            }
        }
        Ok(Err(Refused { refusal, other_versions }))
    }

    fn attempt(&self, other_versions: &mut Vec<OtherVersion>) -> Result<Bundle, Stop> {
        let (cargo, judge) = (&self.builder.cargo, self.judge);
        (self.tell)(Stage::Reading);
        let (solution, tools) = thread::scope(|scope| {
            let tools = scope.spawn(|| Toolchains::with_metadata(cargo, judge.rustc));
            (self.read_solution(), tools.join().expect("it does not panic"))
        });
        let solution = solution.map_err(|error| Refusal::Unusable(format!("{error:#}")))?;
        let (toolchains, metadata) = tools?;
        let sources = load(cargo, &metadata, judge, solution)?;
        let selection = Selection::new(&sources, judge.takes, &HashSet::new())?;
        *other_versions = self.other_versions(&selection.crates(), &metadata);
        selection.check_inlinable()?;

        let provided: Vec<_> = sources.provided.iter().map(|provided| provided.1).collect();
        let mut compiler = Compiler::new(cargo, judge, toolchains, (&metadata, &provided))?;
        (self.tell)(Stage::Compiling);
        let (draft, said) = fit::fit(selection, judge.limit, &mut compiler)?;
        let framed = draft.framed();
        let inspector = Inspector::new(&framed, judge);
        refuse::what_the_judge_lacks(&draft, &inspector, &said, &compiler.proof)?;
        if judge.takes == Takes::Snippet {
            self.compile_with_main(&draft, &mut compiler)?;
        }
        let mut debug_prints = inspector.debug_prints();
        debug_prints.retain(|&(_, at)| draft.is_the_user_s(at));
        Ok(Bundle {
            debug_prints: draft.placed(debug_prints),
            provided: provided.iter().map(|package| self.provided(package, &metadata)).collect(),
            other_versions: self.other_versions(&draft.crates, &metadata),
            executable: compiler.folder.path().join(EXECUTABLE),
            checked_build: compiler.checked_build(),
            squeeze: draft.squeeze,
            text: draft.text,
            proof: compiler.proof,
            folder: compiler.folder,
        })
    }

    fn read_solution(&self) -> Result<(Flat, syn::File)> {
        let path = self.builder.workspace.root.join(&self.solution.source.path);
        let is_marked = |file: &Path| self.judge.takes == Takes::Snippet && file == path;
        let flat = flatten(&path, &|file, text| {
            if is_marked(file) { snippet::unwrapped(text) } else { text }
        })?;
        let syntax = syn::parse2(rust_tokens(&flat.text)?)?;
        Ok((flat, syntax))
    }

    /// A snippet cannot read input, so its cases are run with our `main`, or else with its own.
    fn compile_with_main(&self, snippet: &Draft, compiler: &mut Compiler) -> Result<(), Stop> {
        let (sources, root) = (snippet.sources, &self.builder.workspace.root);
        if let Some(text) = snippet::with_main(&snippet.text, sources, root) {
            let said = compiler.compile(&text, Goal::Executable, &[])?;
            refuse::errors(snippet, said)?;
            return Ok(());
        }
        let whole = Selection::new(sources, Takes::Program, &HashSet::new())?;
        whole.check_inlinable()?;
        let draft = whole.draft(Squeeze::None);
        refuse::errors(&draft, fit::compile(&draft, compiler, &[])?)?;
        Ok(())
    }

    fn provided(&self, package: &Package, metadata: &Metadata) -> ProvidedCrate {
        let theirs = &self.judge.crates[&package.name];
        let mut doubtful_features = metadata.extra_features(package);
        doubtful_features
            .retain(|name| theirs.version.is_some() && !theirs.features.contains(name));
        let (name, version) = (package.name.clone(), package.version.clone());
        ProvidedCrate { name, version, doubtful_features }
    }

    /// Of the crates in the manifest, since only their versions are the user's to change.
    fn other_versions(&self, inlined: &[&Crate], metadata: &Metadata) -> Vec<OtherVersion> {
        let mut others = Vec::new();
        for (_, package @ Package { id, name, version, .. }) in metadata.dependencies(None) {
            let is_inlined = inlined.iter().any(|krate| krate.package.id == *id);
            if is_inlined && package.namesake_at(self.judge).is_some() {
                others.push(OtherVersion { name: name.clone(), ours: version.clone() });
            }
        }
        others
    }
}
