use super::common;
use crate::build::{Profile, lineup};
use crate::process::Cancel;
use crate::report::judging::Detail;
use crate::report::problems::{self, Acceptance};
use crate::report::{Screen, building};
use crate::verdict::unjudged::{self, Ran};
use crate::verdict::{Cause, Judgement};
use crate::workspace::Workspace;
use crate::workspace::cases::{self, Case};
use crate::workspace::problem::Solution;
use anyhow::Result;
use std::io::{self, Write};
use std::path::Path;

/// Run a solution once, with the judge's stack and no other limit
#[derive(clap::Args)]
pub struct Args {
    /// The problem to run [default: the one saved last]
    name: Option<String>,
    /// Run problems/NAME/FILE.rs instead of the main solution
    #[arg(long, value_name = "FILE")]
    solution: Option<String>,
    /// Give it this case's input [default: stdin]
    #[arg(long)]
    case: Option<String>,
    /// Save the output as that case's answer, if it has none
    #[arg(long, requires = "case")]
    accept: bool,
    /// Build as the judge does, without overflow checks
    #[arg(long)]
    release: bool,
    /// Build for a debugger, and print the line that starts one
    #[arg(long, conflicts_with = "release")]
    debug: bool,
}

/// Gives the solution's own exit status.
pub fn run(args: &Args, root: &Path) -> Result<u8> {
    let (workspace, cancel) = (common::open_in_step(root)?, Cancel::default());
    let problem = common::choose(&workspace, args.name.as_deref())?;
    let solution = Solution::named(problem, args.solution.as_deref())?;
    let settings = lineup::settings_of(&workspace, solution)?;
    let judge = settings.judge(&workspace.judges);
    let case =
        args.case.as_deref().map(|name| cases::called(&workspace, problem, name)).transpose()?;
    let profile = if args.debug {
        Profile::Debugging
    } else if args.release {
        Profile::release_for(judge)
    } else {
        Profile::Dev
    };
    let builder = common::builder(&workspace, &cancel)?;
    let compiled = match builder.build_one(solution.source, judge, profile)? {
        Ok(compiled) => compiled,
        Err(uncompiled) => {
            let judgement = Judgement::from(Cause::Uncompiled(Box::new(uncompiled)));
            Screen::Stderr.raw(&Detail::new(Screen::Stderr, &solution.title(), &judgement).text);
            return Ok(judgement.verdict().status() as u8);
        }
    };
    if Screen::Stderr.is_terminal() {
        building::warnings(&compiled.warnings, &workspace.judges);
    }
    if args.debug {
        let input = case.as_ref().and_then(|case| Some(root.join(case.input.as_ref()?)));
        problems::debugger_line(&compiled.original, input.as_deref(), settings.limits(judge).stack);
    }
    let executable = &compiled.executable;
    let ran =
        unjudged::run(&workspace, executable, &settings, case.as_ref(), args.accept, &cancel)?;
    io::stdout().write_all(ran.output.as_deref().unwrap_or_default())?;
    io::stderr().write_all(&ran.stderr)?;
    if args.accept
        && let Some(case) = case
    {
        accept(&workspace, &case, &ran)?;
    }
    Ok(ran.status)
}

fn accept(workspace: &Workspace, case: &Case, ran: &Ran) -> Result<()> {
    let path = case.input.clone().unwrap_or_default().with_extension("out");
    problems::accepted(match (&case.answer, &ran.output) {
        (Some(answer), _) => Acceptance::HasAnswer(answer),
        (None, Some(output)) if ran.has_succeeded() => {
            workspace.create(&path, output)?;
            Acceptance::Saved(&path)
        }
        (None, _) => Acceptance::RunFailed,
    });
    Ok(())
}
