//! Stores a haul's cases.

use super::haul::Haul;
use crate::process::Cancel;
use crate::workspace::Workspace;
use crate::workspace::cases::{self, Sample, Store, Stored};
use crate::workspace::problem::Problem;
use anyhow::Result;

/// Whether it is a page that shares no sample with a problem that has some.
pub fn is_another_problems(workspace: &Workspace, problem: &Problem, haul: &Haul) -> Result<bool> {
    let is_a_page = haul.statement.is_some() && !haul.samples.is_empty();
    if !is_a_page || cases::find(workspace, problem)?.is_empty() {
        return Ok(false);
    }
    let store = Store::open(workspace, problem)?;
    Ok(!haul.samples.iter().any(|sample| store.knows(&sample.input)))
}

/// What became of each sample.
pub fn store(workspace: &Workspace, problem: &Problem, samples: &[Sample]) -> Result<Vec<Stored>> {
    if samples.is_empty() {
        return Ok(Vec::new());
    }
    let mut store = Store::open(workspace, problem)?;
    let add = |sample| {
        Cancel::default().check()?;
        store.add(sample, "")
    };
    samples.iter().map(add).collect()
}
