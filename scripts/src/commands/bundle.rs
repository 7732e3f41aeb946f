use super::common;
use crate::bundle::{self, Bundle, Request, Stage};
use crate::process::Cancel;
use crate::report::judging::Table;
use crate::report::{self, Screen};
use crate::stress::{self, findings::Notice};
use crate::text::shell_word;
use crate::verdict::Status;
use crate::workspace::choice::Choice;
use crate::workspace::files;
use crate::workspace::judges::Takes;
use crate::workspace::problem::{self, Solution};
use crate::workspace::settings::Settings;
use anyhow::{Context, Result, bail, ensure};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Make one file that the judge will accept, at target/submit/NAME.rs
#[derive(clap::Args)]
pub struct Args {
    /// The problem to bundle [default: the one saved last]
    name: Option<String>,
    /// Bundle problems/NAME/FILE.rs instead of the main solution
    #[arg(long, value_name = "FILE")]
    solution: Option<String>,
    /// A judge from scripts/judges.toml [default: the one in the solution's header]
    #[arg(long)]
    judge: Option<String>,
    /// Print the file, and nothing else, on stdout
    #[arg(long)]
    stdout: bool,
    /// Hand over a file that compiles and fits, even though cases fail
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args, root: &Path) -> Result<Status> {
    remove_old_file(root, args.name.as_deref())?;
    let (workspace, cancel) = (&common::open_in_step(root)?, Cancel::default());
    // With --stdout, the line that hands the file over names the problem.
    let problem = if args.stdout {
        Choice::of(workspace).one(args.name.as_deref())?
    } else {
        common::choose(workspace, args.name.as_deref())?
    };
    let solution = Solution::named(problem, args.solution.as_deref())?;
    let path = solution.source.path.display();
    ensure!(solution.source.is_rust(), "only Rust is bundled; submit {path} as it is");
    let settings = Settings::load(workspace, solution)?;
    let judge = match &args.judge {
        Some(name) => workspace.judges.named(name)?,
        None => settings.judge(&workspace.judges),
    };
    if judge.takes == Takes::NoRust {
        bail!("{} takes no Rust; name another judge with --judge", judge.name.to_uppercase());
    }
    let screen = if args.stdout { Screen::Stderr } else { Screen::Stdout };
    let builder = &common::builder(workspace, &cancel)?;
    let request = &Request { builder, solution, judge, tell: report::bundle::stage };
    let mut bundle = match request.bundle()? {
        Ok(bundle) => bundle,
        Err(refused) => {
            report::bundle::refused(request, &refused);
            return Ok(Status::Failed);
        }
    };
    let table = &mut Table::failures_only(screen);
    let cases = bundle::judge_cases(request, &bundle, common::cores(), table)?;
    if cases.tally.status != Status::Passed && !args.force {
        report::bundle::fails_its_cases(request, &args.flags());
        return Ok(cases.tally.status);
    }
    let place = hand_over(args, root, solution, &bundle.text)?;
    report::bundle::proven(request, screen, &bundle, &cases);
    report::bundle::ready(request, screen, &bundle, &place);
    if let Err(error) = try_largest(request, settings, &mut bundle) {
        cancel.check()?;
        report::warn(format!("the largest inputs were not tried: {error:#}"));
    }
    Ok(Status::Passed)
}

fn try_largest(request: &Request, settings: Settings, bundle: &mut Bundle) -> Result<()> {
    let Request { builder, solution, judge, .. } = *request;
    let as_judge = bundle.executable.clone();
    let with_overflow_checks = &mut || {
        report::bundle::stage(Stage::CompilingWithChecks);
        bundle.build_with_overflow_checks(&builder.cargo)
    };
    let builds = stress::Builds { judge, as_judge, with_overflow_checks };
    let listener = &|event: Notice| report::stress::event(solution, event);
    let findings =
        stress::try_largest(builder, solution, settings, builds, common::cores(), listener)?;
    report::stress::after_bundling(solution, &findings);
    report::bundle::separate_writes(findings.most_writes());
    Ok(())
}

impl Args {
    fn flags(&self) -> String {
        let mut flags = String::new();
        for (flag, value) in [("solution", &self.solution), ("judge", &self.judge)] {
            if let Some(value) = value {
                flags += &format!(" --{flag} {}", shell_word(value));
            }
        }
        flags + if self.stdout { " --stdout" } else { "" }
    }
}

fn file(root: &Path, problem: &str) -> PathBuf {
    root.join(format!("target/submit/{problem}.rs"))
}

/// So that no failure can leave an old file to be submitted by mistake. The manifest and the table
/// of judges may be what fails, so the problem is chosen without them.
fn remove_old_file(root: &Path, typed: Option<&str>) -> Result<()> {
    let problems = &problem::discover(root).unwrap_or_default();
    let chosen = Choice { root, problems }.one(typed).ok().map(|problem| problem.name.as_str());
    let Some(name) = chosen.or_else(|| Path::new(typed?).file_stem()?.to_str()) else {
        return Ok(());
    };
    match std::fs::remove_file(file(root, name)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => {
            removed.with_context(|| format!("cannot remove the old target/submit/{name}.rs"))
        }
    }
}

/// Says where the text went.
fn hand_over(args: &Args, root: &Path, solution: Solution, text: &str) -> Result<String> {
    if args.stdout {
        report::progress::clear();
        std::io::stdout().write_all(text.as_bytes())?;
        let which = if args.name.is_none() { &format!(" ({})", solution.title()) } else { "" };
        return Ok(format!("stdout{which}"));
    }
    let path = file(root, &solution.problem.name);
    files::replace(&path, text.as_bytes())?;
    Ok(path.strip_prefix(std::env::current_dir()?).unwrap_or(&path).display().to_string())
}
