use super::Jobs;
use crate::report::{Json, Table, warn};
use crate::verdict::Status;
use crate::verdict::lineup::{self, Entry};
use crate::verdict::suite::Suite;
use crate::workspace::cargo::{Cargo, Profile};
use anyhow::Result;

/// Build solutions and judge them on their cases in testcases/
#[derive(clap::Args)]
pub struct Args {
    /// The problems to judge [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
pub struct Options {
    /// Run only this case
    #[arg(long)]
    case: Option<String>,
    /// Also judge the other solutions in problems/NAME/
    #[arg(long)]
    all: bool,
    /// Build as a judge does, without overflow checks
    #[arg(long)]
    release: bool,
    #[command(flatten)]
    jobs: Jobs,
    /// Print one JSON object for each result, and nothing else
    #[arg(long)]
    pub json: bool,
}

pub fn run(args: &Args, cargo: &Cargo) -> Result<Status> {
    judge(&args.names, &args.options, cargo)
}

pub fn judge(names: &[String], options: &Options, cargo: &Cargo) -> Result<Status> {
    let workspace = cargo.workspace;
    let named =
        names.iter().map(|name| Ok(&workspace.problem(name)?.name)).collect::<Result<Vec<_>>>()?;
    let mut entries = Vec::new();
    for problem in workspace
        .problems
        .iter()
        .filter(|problem| named.is_empty() || named.contains(&&problem.name))
    {
        let others = problem.other_solutions().filter(|_| options.all && problem.fault.is_none());
        entries.extend(
            [&problem.solution].into_iter().chain(others).map(|source| Entry::new(problem, source)),
        );
    }
    if entries.is_empty() {
        warn("there is nothing to judge; start a problem with `just new NAME`");
        return Ok(Status::Failed);
    }
    let profile = if options.release { Profile::Release } else { Profile::Dev };
    let (contestants, _) = lineup::prepare(cargo, &entries, profile, None)?;
    let suite = Suite::new(workspace, contestants, options.case.as_deref())?;
    match options.json {
        true => suite.run(options.jobs.get(), cargo.cancel, &mut Json),
        false => suite.run(options.jobs.get(), cargo.cancel, &mut Table::new(options.release)),
    }
}
