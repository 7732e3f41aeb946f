use super::common;
use crate::import::naming;
use crate::import::scaffold::{self, Header};
use crate::report::problems;
use crate::verdict::Status;
use crate::workspace::choice::Choice;
use crate::workspace::{Workspace, manifest};
use anyhow::{Context, Result, bail};
use std::path::Path;

/// Start problems from scripts/templates/, or add companions to one
#[derive(clap::Args)]
pub struct Args {
    /// Letters, digits, `_` and `-` [default: from --url; for --with, the problem saved last]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Where it will be submitted: a judge from scripts/judges.toml
    #[arg(long)]
    judge: Option<String>,
    /// Where its statement is; this also picks the judge
    #[arg(long)]
    url: Option<String>,
    /// Companions to add: brute, gen, checker, interactor, or a name for another solution
    #[arg(long, value_delimiter = ',', value_name = "FILES")]
    with: Vec<String>,
}

pub fn run(args: &Args, root: &Path) -> Result<Status> {
    let workspace = common::open_in_step(root)?;
    let judge = args.judge.as_ref().map(|judge| workspace.judges.named(judge)).transpose()?;
    let names = names(args, &workspace)?;
    let stems: Vec<_> = args.with.iter().map(|file| file.trim().trim_end_matches(".rs")).collect();
    let header = |name: &str| Header::new(name, args.url.as_deref(), judge);
    scaffold::check(&workspace, &names, &stems, args.url.is_some() || judge.is_some())?;
    // Found first, since a new problem becomes the current one.
    let choice = Choice::of(&workspace);
    let current = choice.current().ok();
    let mut started = Vec::new();
    for (position, name) in names.iter().enumerate() {
        started.push(scaffold::start(&workspace, name, &header(name), &stems, position == 0)?);
    }
    // So that `cargo run --bin NAME` works at once.
    manifest::update(root)?;
    problems::started(&started);
    for problem in started.iter().filter(|problem| problem.is_new) {
        if let Some(namesake) = current.and_then(|current| choice.by_letter(&problem.name, current))
        {
            problems::not_a_letter(problem, namesake);
        }
    }
    Ok(Status::Passed)
}

fn names(args: &Args, workspace: &Workspace) -> Result<Vec<String>> {
    Ok(match (&args.names[..], &args.url) {
        ([], Some(url)) => {
            let name = naming::from_url(&workspace.judges, url);
            vec![name.context("that URL holds no id; name the problem: `just new NAME --url …`")?]
        }
        ([], None) if !args.with.is_empty() => vec![common::choose(workspace, None)?.name.clone()],
        ([], None) => bail!("name the problem: `just new NAME`, or `just new --url URL`"),
        ([_, _, ..], Some(_)) => bail!("a URL is one problem's; give one NAME with it"),
        (names, _) => names.to_vec(),
    })
}
