//! The steps that most verbs start with.

use crate::build::Builder;
use crate::process::Cancel;
use crate::report;
use crate::workspace::choice::Choice;
use crate::workspace::problem::Problem;
use crate::workspace::{Workspace, manifest};
use anyhow::Result;
use std::num::NonZero;
use std::path::Path;

#[derive(clap::Args)]
pub struct Jobs {
    /// How many to run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
}

impl Jobs {
    pub fn get(&self) -> NonZero<usize> {
        self.jobs.unwrap_or_else(cores)
    }
}

pub fn cores() -> NonZero<usize> {
    std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}

/// Opens the workspace, and brings its manifest into step with the files.
pub fn open_in_step(root: &Path) -> Result<Workspace> {
    let workspace = Workspace::open(root)?;
    if workspace.manifest.is_outdated {
        manifest::update(root)?;
    }
    Ok(workspace)
}

/// The problem that was typed; or else the one saved last, which is then named.
pub fn choose<'a>(workspace: &'a Workspace, typed: Option<&str>) -> Result<&'a Problem> {
    let problem = Choice::of(workspace).one(typed)?;
    if typed.is_none() {
        report::problems::chosen(problem);
    }
    Ok(problem)
}

pub fn builder<'a>(workspace: &'a Workspace, cancel: &'a Cancel) -> Result<Builder<'a>> {
    Builder::new(workspace, cancel, report::building::event)
}
