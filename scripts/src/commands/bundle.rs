use crate::bundle::{Proven, Request};
use crate::report::{Screen, Style};
use crate::units::grouped;
use crate::verdict::Status;
use crate::workspace::cargo::Cargo;
use crate::workspace::judges::{ANY, Takes};
use crate::workspace::settings::Settings;
use anyhow::{Result, ensure};
use std::io::{ErrorKind, Write};

/// Make one file that the judge will accept, at target/submit/NAME.rs
#[derive(clap::Args)]
pub struct Args {
    /// The problem to bundle
    name: String,
    /// A judge from scripts/judges.toml [default: the one in the solution's header]
    #[arg(long)]
    judge: Option<String>,
    /// Print the file, and nothing else, on stdout
    #[arg(long)]
    stdout: bool,
}

pub fn run(args: &Args, cargo: &Cargo) -> Result<Status> {
    let workspace = cargo.workspace;
    let problem = workspace.problem(&args.name)?;
    let path = workspace.root.join(format!("target/submit/{}.rs", problem.name));
    // First of all, so that no failure can leave an old file to be submitted by mistake.
    std::fs::remove_file(&path)
        .or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })?;
    let settings = Settings::load(workspace, problem, &problem.solution)?;
    let judge = args
        .judge
        .as_ref()
        .map_or(Ok(settings.judge(&workspace.judges)), |name| workspace.judges.named(name))?;
    ensure!(
        judge.takes != Takes::NoRust,
        "{} takes no Rust; name another judge with --judge",
        judge.name.to_uppercase()
    );
    let screen = if args.stdout { Screen::Stderr } else { Screen::Stdout };
    let Proven { text, edition } =
        match (Request { cargo, problem, judge, jobs: super::cores(), screen }).prove()? {
            Ok(proven) => proven,
            Err(status) => return Ok(status),
        };
    let place = if args.stdout {
        std::io::stdout().write_all(text.as_bytes())?;
        "stdout".into()
    } else {
        crate::workspace::replace(&path, text.as_bytes())?;
        path.strip_prefix(std::env::current_dir()?).unwrap_or(&path).display().to_string()
    };
    let edition = edition.map(|edition| format!(" {edition}")).unwrap_or_default();
    let site = if judge.name == ANY { "the judge" } else { &judge.name };
    let (size, limit) = (grouped(text.len()), grouped(judge.limit));
    screen.labelled(
        Style::Good,
        "ready:",
        format!("{place}, {size} of {limit} bytes; on {site}, choose Rust{edition}"),
    );
    Ok(Status::Passed)
}
