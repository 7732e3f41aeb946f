use super::common::{self, Jobs};
use crate::build::Builder;
use crate::build::lineup::{self, Checks};
use crate::process::Cancel;
use crate::report::judging::{Json, Table};
use crate::report::{building, problems, tools};
use crate::verdict::suite::{self, Contestant};
use crate::verdict::{Keep, Status};
use crate::workspace::choice::Choice;
use crate::workspace::problem::{self, Problem, Solution};
use crate::workspace::{Workspace, saves};
use anyhow::Result;
use std::collections::HashSet;
use std::path::Path;
use std::time::SystemTime;

/// Build solutions and judge them on their cases in testcases/
#[derive(clap::Args)]
pub struct Args {
    /// Problems, contests, or letters of the current contest [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Judge only the problem that was saved last
    #[arg(long, conflicts_with = "names")]
    last: bool,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
pub struct Options {
    /// Run only this case, and show all of it
    #[arg(long)]
    case: Option<String>,
    /// Also judge the other solutions in problems/NAME/
    #[arg(long)]
    all: bool,
    /// Build as the judge does, without overflow checks
    #[arg(long)]
    release: bool,
    #[command(flatten)]
    jobs: Jobs,
    /// Print one JSON object for each result, and nothing else
    #[arg(long)]
    pub json: bool,
}

pub fn run(args: &Args, root: &Path) -> Result<Status> {
    let workspace = common::open_in_step(root)?;
    let chosen = chosen(args, &workspace)?;
    if args.names.is_empty() && !args.last {
        let stray = workspace.manifest.strays.first().cloned();
        if let Some(path) = stray.or(problem::first_misplaced(root)?) {
            problems::misplaced(&path);
        }
    }
    if chosen.is_empty() {
        problems::nothing_to_judge();
        return Ok(Status::Failed);
    }
    judge(&chosen, &args.options, &common::builder(&workspace, &Cancel::default())?)
}

fn chosen<'a>(args: &Args, workspace: &'a Workspace) -> Result<Vec<&'a Problem>> {
    if args.last {
        return Ok(vec![common::choose(workspace, None)?]);
    }
    let mut named = HashSet::new();
    for name in &args.names {
        let meant = Choice::of(workspace).matching(name)?;
        named.extend(meant.into_iter().map(|problem| &problem.name));
    }
    let is_chosen = |problem: &&Problem| named.is_empty() || named.contains(&problem.name);
    Ok(workspace.problems.iter().filter(is_chosen).collect())
}

pub fn judge<'a>(
    problems: &[&'a Problem],
    options: &Options,
    builder: &Builder<'a>,
) -> Result<Status> {
    let workspace = builder.workspace;
    let mut solutions = Vec::new();
    for &problem in problems {
        solutions.push(Solution::main(problem));
        if options.all && problem.fault.is_none() {
            solutions.extend(problem.other_solutions().map(|source| Solution { problem, source }));
        }
    }
    let checks = if options.release { Checks::Off } else { Checks::On };
    let build_started = SystemTime::now();
    let prepared = lineup::prepare(builder, &solutions, checks)?;

    let in_hand = saves::last_saved(&workspace.root, problems.iter().copied());
    for runnable in prepared.iter().flatten() {
        if in_hand.is_some_and(|problem| problem.solution == *runnable.solution.source) {
            building::warnings(&runnable.compiled.warnings, &workspace.judges);
        }
    }

    let mut contestants = Vec::new();
    for (solution, prepared) in solutions.into_iter().zip(prepared) {
        let contestant = Contestant::new(workspace, solution, prepared);
        contestants.push(contestant.with_scoring(build_started));
    }
    let mut jobs = options.jobs.get();
    if contestants.iter().any(|contestant| contestant.scoring.is_some()) && jobs > common::cores() {
        jobs = common::cores();
        tools::fewer_jobs(jobs);
    }
    if let Some(case) = &options.case {
        suite::narrow(&mut contestants, case)?;
    }
    let mut table =
        Table::new(checks, if options.case.is_some() { Keep::Whole } else { Keep::Brief });
    let observer: &mut dyn suite::Observer =
        if options.json { &mut Json::default() } else { &mut table };
    let tallies = suite::run(workspace, &contestants, jobs, builder.cargo.cancel, observer)?;
    Ok(tallies.iter().map(|tally| tally.status).max().unwrap_or(Status::Passed))
}
