//! `just bundle`: one file for one judge, proven before it is handed over.
//!
//! `load` reads the solution and its crates into a `graph` of units, `reach` finds those that are
//! needed, `assemble` writes them out, and `compile` and the ordinary judge prove the result.

mod code;
mod keep;
mod prove;
mod read;
mod refusal;
mod snippet;
mod write;

pub use refusal::Refusal;

use crate::build::{Builder, Profile, lineup};
use crate::report::judging::{Table, cause};
use crate::report::{Screen, progress};
use crate::units::grouped;
use crate::verdict::Status;
use crate::verdict::suite::{self, Contestant};
use crate::workspace::cases;
use crate::workspace::judges::{Edition, Judge, Takes, Version};
use crate::workspace::problem::{Problem, Solution};
use crate::workspace::settings::Settings;
use anyhow::{Result, bail};
use prove::compile::{Compiler, Goal};
use prove::toolchain::Rustc;
use prove::trim;
use read::packages::Metadata;
use read::{flatten, load};
use std::collections::HashSet;
use std::num::NonZero;
use write::assemble::assemble;
use write::solution::Shape;

pub struct Request<'a> {
    pub builder: &'a Builder<'a>,
    pub problem: &'a Problem,
    pub judge: &'a Judge,
    pub jobs: NonZero<usize>,
    /// Where failing cases are shown.
    pub screen: Screen,
}

/// A bundle, and how far its proof goes.
pub struct Proven {
    pub text: String,
    pub rustc: Version,
    pub editions: Vec<Edition>,
    /// Nothing looked for calls that the judge's standard library lacks.
    pub lacks_clippy: bool,
    /// The judge's own crates that it uses, each with the version that stood in for it.
    pub provided: Vec<(String, String)>,
    pub cases: usize,
}

impl<'a> Request<'a> {
    /// Fails with a [`Refusal`] if the solution is at fault.
    pub fn prove(&self) -> Result<Proven> {
        let (proven, compiler) = match self.build() {
            Err(error) if error.is::<Refusal>() => {
                // Errors in the solution itself are best shown at its own lines.
                let built =
                    self.builder.build_one(&self.problem.solution, self.judge, &Profile::Dev)?;
                return Err(match built.err().as_ref().map(cause::compiler_errors) {
                    Some(errors) => Refusal::new("it does not compile").with(errors).into(),
                    None => error,
                });
            }
            built => built?,
        };
        if proven.cases > 0 {
            self.judge_cases(&compiler)?;
        }
        Ok(proven)
    }

    /// All of the proof but running the cases, on the executable that the compiler then holds.
    fn build(&self) -> Result<(Proven, Compiler<'a>)> {
        let Request { builder, problem, judge, .. } = *self;
        let cargo = &builder.cargo;
        progress::show("bundling");
        let unreadable = |error: anyhow::Error| Refusal::new(format!("{error:#}"));
        let path = cargo.root.join(&problem.solution.path);
        let edit = if judge.takes == Takes::Snippet { snippet::unwrapped } else { |text| text };
        let flat = flatten::flatten_edited(&path, edit).map_err(unreadable)?;
        let syntax = syn::parse_str(&flat.text).map_err(|error| unreadable(error.into()))?;
        let own = Rustc::own(cargo)?;
        let metadata = Metadata::load(cargo, &own.host)?;
        let sources = load::load(flat, syntax, &metadata, judge)?;
        let shape = if judge.takes == Takes::Snippet { Shape::Snippet } else { Shape::Program };
        let mut bundle = assemble(&sources, shape, &HashSet::new())?;

        let mut compiler = Compiler::new(cargo, judge, own, &metadata, &sources.provided)?;
        progress::show("compiling the bundle");
        if bundle.text.len() > judge.limit {
            bundle = trim::trim(bundle, &sources, shape, &mut compiler)?;
        }
        if bundle.text.len() > judge.limit {
            let [size, limit] = [bundle.text.len(), judge.limit].map(grouped);
            let headline =
                format!("it is {size} bytes, and the limit is {limit}. What costs most:");
            bail!(Refusal::new(headline).with(vec![bundle.costs]));
        }
        match shape {
            Shape::Program => compiler.compile(&bundle.text, Goal::Executable)?,
            // A snippet cannot read input, so its cases are run on the whole solution.
            Shape::Snippet => {
                compiler.compile(&snippet::framed(&bundle.text), Goal::Check)?;
                let whole = match snippet::with_main(&bundle.text, &sources, cargo.root) {
                    Some(program) => program,
                    None => assemble(&sources, Shape::Program, &HashSet::new())?.text,
                };
                compiler.compile(&whole, Goal::Executable)?;
            }
        }
        let provided = sources.provided.iter();
        let proven = Proven {
            text: bundle.text,
            rustc: compiler.rustc.version,
            editions: compiler.editions.to_vec(),
            lacks_clippy: compiler.lacks_clippy,
            provided: provided.map(|used| (used.name.clone(), used.version.clone())).collect(),
            cases: cases::find(builder.workspace, problem)?.len(),
        };
        Ok((proven, compiler))
    }

    fn judge_cases(&self, compiler: &Compiler) -> Result<()> {
        let (workspace, solution) = (self.builder.workspace, Solution::main(self.problem));
        let settings = Settings::load(workspace, solution)?;
        let prepared = lineup::prepare_built(
            self.builder,
            solution,
            settings,
            self.judge,
            compiler.executable(),
        )?;
        let contestants = [Contestant::new(workspace, solution, prepared).for_submission()];
        let table = &mut Table::failures_only(self.screen);
        match suite::run(workspace, &contestants, self.jobs, self.builder.cargo.cancel, table)? {
            Status::Passed => Ok(()),
            status => bail!(Refusal { status, ..Refusal::new("it does not pass its cases") }),
        }
    }
}
