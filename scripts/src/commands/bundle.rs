use super::common;
use crate::bundle::{Proven, Refusal, Request};
use crate::process::Cancel;
use crate::report::building::compiler_errors;
use crate::report::{Screen, Style, warn};
use crate::units::{count, grouped};
use crate::verdict::Status;
use crate::workspace::judges::{ANY, Judge, Takes};
use crate::workspace::problem::Solution;
use crate::workspace::settings::Settings;
use anyhow::{Result, ensure};
use std::io::{ErrorKind, Write};

/// Make one file that the judge will accept, at target/submit/NAME.rs
#[derive(clap::Args)]
pub struct Args {
    /// The problem to bundle
    name: Option<String>,
    /// A judge from scripts/judges.toml [default: the one in the solution's header]
    #[arg(long)]
    judge: Option<String>,
    /// Print the file, and nothing else, on stdout
    #[arg(long)]
    stdout: bool,
}

pub fn run(args: &Args, root: &std::path::Path) -> Result<Status> {
    let (workspace, cancel) = (&common::open_in_step(root)?, Cancel::default());
    let problem = common::choose(workspace, args.name.as_deref())?;
    let path = workspace.root.join(format!("target/submit/{}.rs", problem.name));
    // First of all, so that no failure can leave an old file to be submitted by mistake.
    match std::fs::remove_file(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        removed => removed?,
    }
    let settings = Settings::load(workspace, Solution::main(problem))?;
    let judge = match &args.judge {
        Some(name) => workspace.judges.named(name)?,
        None => settings.judge(&workspace.judges),
    };
    ensure!(
        judge.takes != Takes::NoRust,
        "{} takes no Rust; name another judge with --judge",
        judge.name.to_uppercase()
    );
    let screen = if args.stdout { Screen::Stderr } else { Screen::Stdout };
    let builder = &common::builder(workspace, &cancel)?;
    let request = Request { builder, problem, judge, jobs: common::cores(), screen };
    let proven = match request.prove() {
        Ok(proven) => proven,
        Err(error) => return Ok(show_refusal(&request, &error.downcast()?)),
    };
    let place = if args.stdout {
        std::io::stdout().write_all(proven.text.as_bytes())?;
        "stdout".into()
    } else {
        crate::workspace::files::replace(&path, proven.text.as_bytes())?;
        path.strip_prefix(std::env::current_dir()?).unwrap_or(&path).display().to_string()
    };
    show_proof(&request, &proven);
    let [size, limit] = [proven.text.len(), judge.limit].map(grouped);
    let choice = language(judge, &proven);
    screen.labelled(Style::Good, "ready:", format!("{place}, {size} of {limit} bytes; {choice}"));
    Ok(Status::Passed)
}

fn show_refusal(Request { problem, judge, .. }: &Request, refusal: &Refusal) -> Status {
    let headline = format!("{} for {}: {refusal}", problem.name, judge.name);
    Screen::Stderr.labelled(Style::Bad, "not bundled:", headline);
    Screen::Stderr.raw(&compiler_errors(&refusal.details));
    if judge.name == ANY && !refusal.details.is_empty() {
        Screen::Stderr.say("no judge is named, so the strictest is assumed; --judge names one");
    }
    refusal.status
}

fn show_proof(Request { problem, judge, screen, .. }: &Request, proven: &Proven) {
    let editions = Vec::from_iter(proven.editions.iter().map(ToString::to_string)).join(", ");
    let compiled = format!("compiled with rustc {} under edition {editions}", proven.rustc);
    if proven.cases == 0 {
        warn(format!("{} has no cases, so the bundle was compiled but never run", problem.name));
        screen.say(compiled);
    } else {
        screen.say(format!("{compiled}; {} passed", count(proven.cases, "case")));
    }
    if proven.rustc != judge.rustc {
        let checked = match (proven.rustc > judge.rustc, proven.lacks_clippy) {
            (true, false) => "; clippy found no call too new for it",
            (true, true) => ", and without clippy nothing checked for calls too new for it",
            (false, _) => "",
        };
        screen.say(format!("the judge's rustc {} was not available{checked}", judge.rustc));
    }
    for (name, ours) in &proven.provided {
        let theirs = judge.crates[name].version.as_deref().unwrap_or("*");
        if theirs == "*" {
            screen.say(format!("the judge's version of {name} is unknown; {ours} was used"));
        } else if !format!("{ours}.").starts_with(&format!("{theirs}.")) {
            warn(format!("the judge has {name} {theirs}, but {ours} was used"));
        }
    }
}

fn language(judge: &Judge, proven: &Proven) -> String {
    let site = if judge.name == ANY { "the judge" } else { &judge.name };
    match proven.editions[..] {
        [edition] => format!("on {site}, choose Rust {edition}"),
        _ => format!("on {site}, choose Rust"),
    }
}
