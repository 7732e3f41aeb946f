use crate::import::scaffold::{self, Header};
use crate::report::say;
use crate::verdict::Status;
use crate::workspace::Workspace;
use crate::workspace::problem::Source;
use anyhow::{Result, ensure};

/// Start a problem from scripts/templates/, or add companions to one
#[derive(clap::Args)]
pub struct Args {
    /// Letters, digits, `_` and `-`
    name: String,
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

pub fn run(args: &Args, workspace: &Workspace) -> Result<Status> {
    let name = &args.name;
    let judge = args.judge.as_ref().map(|judge| workspace.judges.named(judge)).transpose()?;
    let settings = [("url", args.url.clone()), ("judge", judge.map(|judge| judge.name.clone()))];
    let companions: Vec<_> = args
        .with
        .iter()
        .map(|file| Source::companion(name, file.trim().trim_end_matches(".rs")))
        .collect();
    let exists = workspace.problems.iter().any(|problem| problem.name == *name);
    if exists {
        ensure!(
            args.url.is_none() && judge.is_none(),
            "problems/{name}.rs exists; set `url` and `judge` in its header"
        );
        ensure!(
            !companions.is_empty(),
            "problems/{name}.rs exists; choose another name, or add companions with --with"
        );
    } else {
        scaffold::check_name(workspace, name)?;
    }
    companions.iter().try_for_each(|source| scaffold::check_companion(workspace, source))?;

    if !exists {
        let source = scaffold::solution(workspace, name, &Header::new(name, settings))?;
        say(format!("made {}", source.path.display()));
    }
    for source in &companions {
        let is_new = !workspace.root.join(&source.path).exists();
        if is_new {
            scaffold::companion(workspace, source)?;
        }
        say(format!("{} {}", if is_new { "made" } else { "kept" }, source.path.display()));
    }
    // So that `cargo run --bin NAME` works at once.
    Workspace::open(&workspace.root)?;
    let stresses = companions.iter().any(|source| ["brute", "gen"].contains(&source.stem.as_str()));
    say(match exists {
        true => format!(
            "next: fill it in, then just {} {name}",
            if stresses { "stress" } else { "test" }
        ),
        false => format!("next: just add {name}, then just watch {name}"),
    });
    Ok(Status::Passed)
}
