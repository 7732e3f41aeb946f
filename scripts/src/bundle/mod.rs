//! `just bundle`: one file for one judge, proven before it is handed over.
//!
//! `load` reads the solution and its crates into a `graph` of units, `reach` finds those that are
//! needed, `assemble` writes them out, and `compile` and the ordinary judge prove the result.

mod assemble;
mod compile;
mod cut;
mod flatten;
mod graph;
mod imports;
mod library;
mod licence;
mod load;
mod mentions;
mod packages;
mod reach;
mod rewrite;
mod solution;
mod tokens;
mod toolchain;
mod trim;

use crate::report::detail::compiler_errors;
use crate::report::{Screen, Style, Table, progress, warn};
use crate::units::{count, grouped};
use crate::verdict::Status;
use crate::verdict::lineup::{self, Entry};
use crate::verdict::suite::Suite;
use crate::workspace::cargo::{Cargo, Profile};
use crate::workspace::cases;
use crate::workspace::judges::{ANY, Edition, Judge, Takes};
use crate::workspace::problem::Problem;
use anyhow::Result;
use compile::{Compiler, Rejection};
use packages::Metadata;
use solution::Shape;
use std::collections::HashSet;
use std::num::NonZero;
use toolchain::Rustc;

pub struct Request<'a> {
    pub cargo: &'a Cargo<'a>,
    pub problem: &'a Problem,
    pub judge: &'a Judge,
    pub jobs: NonZero<usize>,
    /// Where the report goes.
    pub screen: Screen,
}

pub struct Proven {
    pub text: String,
    /// The one to choose on the judge, where that is known.
    pub edition: Option<Edition>,
}

impl Request<'_> {
    /// The proven file; or, with the reason already shown, the exit status.
    pub fn prove(&self) -> Result<Result<Proven, Status>> {
        let Request { cargo, problem, judge, .. } = *self;
        progress::show("bundling");
        let parsed = flatten::flatten(&cargo.workspace.root.join(&problem.solution.path));
        let (flat, syntax) = match parsed.and_then(|flat| Ok((syn::parse_str(&flat.text)?, flat))) {
            Ok((syntax, flat)) => (flat, syntax),
            Err(error) => {
                return self.refuse(Rejection {
                    headline: format!("{error:#}"),
                    errors: self.own_errors()?,
                });
            }
        };
        let own = Rustc::own(cargo)?;
        let metadata = Metadata::load(cargo, &own.host)?;
        let program = load::load(flat, syntax, &metadata, judge)?;
        let (shape, frame) = match judge.takes {
            Takes::Snippet => (Shape::Snippet, include_str!("data/leetcode.rs.txt")),
            _ => (Shape::Program, ""),
        };
        let assemble = |shape| assemble::assemble(&program, shape, &HashSet::new());
        // A snippet cannot read input, so its cases are run on the whole solution.
        let assembled = assemble(shape).and_then(|bundle| {
            Ok((bundle, (shape == Shape::Snippet).then(|| assemble(Shape::Program)).transpose()?))
        });
        let (mut bundle, whole) = match assembled {
            Ok(bundles) => bundles,
            Err(error) => {
                return self.refuse(Rejection { headline: error.to_string(), errors: Vec::new() });
            }
        };
        let mut compiler = Compiler::new(cargo, judge, own, &metadata, &program.provided)?;
        progress::show("compiling the bundle");
        if bundle.text.len() > judge.limit {
            bundle = trim::trim(bundle, &program, shape, &compiler, frame)?;
        }
        if bundle.text.len() > judge.limit {
            let (size, limit) = (grouped(bundle.text.len()), grouped(judge.limit));
            return self.refuse(Rejection {
                headline: format!("it is {size} bytes, and the limit is {limit}. What costs most:"),
                errors: vec![bundle.costs],
            });
        }
        let framed = format!("{}{frame}", bundle.text);
        for (text, link) in [(&framed, whole.is_none())]
            .into_iter()
            .chain(whole.as_ref().map(|whole| (&whole.text, true)))
        {
            if let Some(rejection) = compiler.compile(text, link)? {
                return match self.own_errors()? {
                    errors if errors.is_empty() => self.refuse(rejection),
                    errors => {
                        self.refuse(Rejection { headline: "it does not compile".into(), errors })
                    }
                };
            }
        }
        let cases = cases::find(cargo.workspace, problem)?.len();
        if cases == 0 {
            warn(format!(
                "{} has no cases, so the bundle was compiled but never run",
                problem.name
            ));
        } else if let failed @ (Status::Failed | Status::Faulty) = self.judge_cases(&compiler)? {
            return self
                .refuse(Rejection {
                    headline: "it does not pass its cases".into(),
                    errors: Vec::new(),
                })
                .map(|_| Err(failed));
        }
        self.describe_proof(&compiler, &program, cases);
        let edition = Some(compiler.editions[0]).filter(|_| compiler.editions.len() == 1);
        Ok(Ok(Proven { text: bundle.text, edition }))
    }

    fn judge_cases(&self, compiler: &Compiler) -> Result<Status> {
        let executable = compiler.executable();
        let entry = Entry {
            bundle: Some((&executable, self.judge)),
            ..Entry::new(self.problem, &self.problem.solution)
        };
        let (contestants, _) = lineup::prepare(self.cargo, &[entry], Profile::Release, None)?;
        Suite::new(self.cargo.workspace, contestants, None)?.run(
            self.jobs,
            self.cargo.cancel,
            &mut Table::failures_only(self.screen),
        )
    }

    /// Errors in the solution itself are best shown at its own lines.
    fn own_errors(&self) -> Result<Vec<String>> {
        let built = self.cargo.build(&[&self.problem.solution], Profile::Dev)?;
        Ok(built.into_values().filter_map(Result::err).flatten().collect())
    }

    fn refuse(&self, Rejection { headline, errors }: Rejection) -> Result<Result<Proven, Status>> {
        let Request { problem, judge, .. } = self;
        Screen::Stderr.labelled(
            Style::Bad,
            "not bundled:",
            format!("{} for {}: {headline}", problem.name, judge.name),
        );
        Screen::Stderr.raw(&compiler_errors(&errors));
        if judge.name == ANY && !errors.is_empty() {
            Screen::Stderr.say("no judge is named, so the strictest is assumed; --judge names one");
        }
        Ok(Err(Status::Failed))
    }

    fn describe_proof(&self, compiler: &Compiler, program: &load::Program, cases: usize) {
        let (judge, used) = (self.judge, compiler.rustc.version);
        let editions: Vec<_> = compiler.editions.iter().map(ToString::to_string).collect();
        let passed =
            if cases == 0 { String::new() } else { format!("; {} passed", count(cases, "case")) };
        self.screen.say(format!(
            "compiled with rustc {used} under edition {}{passed}",
            editions.join(", ")
        ));
        if used != judge.rustc {
            let checked = match (used > judge.rustc, compiler.lacks_clippy) {
                (true, false) => "; clippy found no call too new for it",
                (true, true) => ", and without clippy nothing checked for calls too new for it",
                (false, _) => "",
            };
            self.screen
                .say(format!("the judge's rustc {} was not available{checked}", judge.rustc));
        }
        for package in &program.provided {
            match package.version_at(judge) {
                Some("*") => self.screen.say(format!(
                    "the judge's version of {} is unknown; {} was used",
                    package.name, package.version
                )),
                Some(theirs)
                    if !format!("{}.", package.version).starts_with(&format!("{theirs}.")) =>
                {
                    warn(format!(
                        "the judge has {} {theirs}, but {} was used",
                        package.name, package.version
                    ));
                }
                _ => {}
            }
        }
    }
}
