//! Gets solutions ready to run: their settings read, they and their checkers built.

use super::builder::{Builder, Built, Compiled, Order, Uncompiled};
use super::cargo::Event;
use super::profile::Profile;
use super::tools::{self, Tools};
use crate::workspace::Workspace;
use crate::workspace::judges::Judge;
use crate::workspace::problem::{Problem, Role, Solution, Source};
use crate::workspace::settings::Settings;
use anyhow::Result;
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// A solution with all that it takes to judge it.
pub struct Runnable<'a> {
    pub solution: Solution<'a>,
    pub settings: Settings,
    pub judge: &'a Judge,
    pub compiled: Compiled,
    pub checker: Option<Vec<OsString>>,
    pub interactor: Option<Vec<OsString>>,
    pub tools: Option<Tools>,
}

/// What keeps a solution from running.
pub enum Unready {
    Settings(anyhow::Error),
    /// The solution, its checker or its interactor.
    Uncompiled(Box<Uncompiled>),
}

pub type Prepared<'a> = Result<Runnable<'a>, Unready>;

#[derive(Clone, Copy, PartialEq)]
pub enum Checks {
    /// An overflow panics.
    On,
    /// Built as its judge builds it.
    Off,
}

/// One result for each solution, in order. Cargo runs once for each profile that they need.
pub fn prepare<'a>(
    builder: &Builder<'a>,
    solutions: &[Solution<'a>],
    checks: Checks,
) -> Result<Vec<Prepared<'a>>> {
    Ok(prepare_with_generator(builder, solutions, None, checks)?.0)
}

/// The generator is built in the same run of cargo, if any solution's settings can be read.
pub fn prepare_with_generator<'a>(
    builder: &Builder<'a>,
    solutions: &[Solution<'a>],
    generator: Option<&'a Source>,
    checks: Checks,
) -> Result<(Vec<Prepared<'a>>, Option<Built>)> {
    let workspace = builder.workspace;
    let settings =
        Vec::from_iter(solutions.iter().map(|&solution| settings_of(workspace, solution)));
    let mut orders = Vec::new();
    for (&Solution { problem, source }, settings) in solutions.iter().zip(&settings) {
        let Ok(settings) = settings else { continue };
        let judge = settings.judge(&workspace.judges);
        if let Some(place) = &settings.stray {
            builder.announce(place.as_ref(), Event::StraySetting(place));
        }
        for source in [source].into_iter().chain(generator) {
            announce_among_rivals(builder, problem, source);
        }
        for source in arbiters(builder, problem, settings).into_iter().chain(generator) {
            orders.push(Order { source, judge, profile: Profile::Dev });
        }
        let profile = match checks {
            Checks::Off => Profile::release_for(judge),
            // An overflow check would cost it time, and so points.
            Checks::On if settings.is_scored() => Profile::release_for(judge),
            Checks::On if settings.is_interactive(problem) => Profile::Dialogue,
            Checks::On => Profile::Dev,
        };
        orders.push(Order { source, judge, profile });
    }
    let mut built = builder.build(&orders)?;
    let prepared = solutions.iter().zip(settings).map(|(&solution, settings)| {
        let settings = settings.map_err(Unready::Settings)?;
        let judge = settings.judge(&workspace.judges);
        assemble(builder, solution, settings, judge, compiled(&built, solution.source)?, &built)
    });
    let prepared = prepared.collect();
    builder.cargo.cancel.check()?;
    Ok((prepared, generator.and_then(|source| built.remove(source))))
}

/// Only Rust has a header, so a reference in another language has its problem's settings.
pub fn settings_of(workspace: &Workspace, solution: Solution) -> Result<Settings> {
    let with_header =
        if solution.source.is_rust() { solution } else { Solution::main(solution.problem) };
    Settings::load(workspace, with_header)
}

/// For an executable that was built elsewhere, as a bundle's is: builds only the checker and the
/// interactor.
pub fn prepare_built<'a>(
    builder: &Builder<'a>,
    solution: Solution<'a>,
    settings: Settings,
    judge: &'a Judge,
    executable: PathBuf,
) -> Result<Prepared<'a>> {
    let arbiters = arbiters(builder, solution.problem, &settings).into_iter();
    let orders = arbiters.map(|source| Order { source, judge, profile: Profile::Dev });
    let built = builder.build(&Vec::from_iter(orders))?;
    let compiled = Compiled { original: executable.clone(), executable, warnings: Vec::new() };
    Ok(assemble(builder, solution, settings, judge, compiled, &built))
}

/// The checker and the interactor that are companions, and that the header does not replace.
fn arbiters<'a>(builder: &Builder, problem: &'a Problem, settings: &Settings) -> Vec<&'a Source> {
    let mut arbiters = Vec::new();
    let in_header = [&settings.checker, &settings.interactor];
    for (role, setting) in [Role::Checker, Role::Interactor].into_iter().zip(in_header) {
        let mut files: Vec<_> = problem.files_for(role).collect();
        if let Some(command) = setting {
            files.retain(|file| !command.iter().any(|word| Path::new(word).ends_with(&file.path)));
            if let Some(first) = files.first() {
                builder.announce(&first.path, Event::Took { taken: None, passed_over: &files });
            }
        } else if let [taken, passed_over @ ..] = &files[..] {
            // A file in another language may have been left there with no thought of this.
            if !taken.is_rust() || !passed_over.is_empty() {
                builder.announce(&taken.path, Event::Took { taken: Some(taken), passed_over });
            }
            arbiters.push(*taken);
        }
    }
    arbiters
}

fn announce_among_rivals(builder: &Builder, problem: &Problem, taken: &Source) {
    let rivals: Vec<_> = problem.files_for(taken.role).filter(|&file| file != taken).collect();
    if taken.role != Role::OtherSolution && !rivals.is_empty() {
        builder.announce(&taken.path, Event::Took { taken: Some(taken), passed_over: &rivals });
    }
}

fn compiled(built: &HashMap<Source, Built>, source: &Source) -> Result<Compiled, Unready> {
    built[source].clone().map_err(|uncompiled| Unready::Uncompiled(Box::new(uncompiled)))
}

fn assemble<'a>(
    builder: &Builder,
    solution: Solution<'a>,
    settings: Settings,
    judge: &'a Judge,
    program: Compiled,
    built: &HashMap<Source, Built>,
) -> Prepared<'a> {
    let command = |role, in_header: &Option<Vec<String>>| {
        if let Some(words) = in_header {
            let paths = words.iter().map(|word| builder.workspace.root.join(word));
            builder.files_read().note(paths.filter(|path| path.is_file()));
            return Ok(Some(words.iter().map(OsString::from).collect()));
        }
        let Some(source) = solution.problem.companion(role) else { return Ok(None) };
        compiled(built, source).map(|arbiter| Some(vec![arbiter.executable.into()]))
    };
    let checker = command(Role::Checker, &settings.checker)?;
    let interactor = command(Role::Interactor, &settings.interactor)?;
    let tools = settings.tools.as_ref().map(|package| tools::build(builder, package));
    let tools = tools.transpose().map_err(Unready::Settings)?;
    Ok(Runnable { solution, settings, judge, compiled: program, checker, interactor, tools })
}
