//! `just add --seeds`: more cases, from a scored contest's official generator.

use super::common;
use crate::build;
use crate::process::{Cancel, Runner};
use crate::report::{self, progress};
use crate::units::grouped;
use crate::verdict::official;
use crate::workspace::Workspace;
use crate::workspace::cases::{Sample, Store};
use crate::workspace::problem::Problem;
use crate::workspace::tools::Package;
use anyhow::{Context, Result};
use std::ops::RangeInclusive;

const MOST: u64 = 50_000;
/// How many seeds one run of the generator is given, so that memory stays flat.
const BATCH: usize = 20;

pub type Seeds = RangeInclusive<u64>;

/// `100..1000`, `100..=999` or `7`, which mean what they do in Rust.
pub fn parse(text: &str) -> Result<Seeds, String> {
    let number = |text: &str| text.trim().replace('_', "").parse::<u64>().ok();
    let (first, last) = match text.split_once("..") {
        None => (number(text), number(text)),
        Some((first, rest)) => match rest.strip_prefix('=') {
            Some(last) => (number(first), number(last)),
            None => (number(first), number(rest).and_then(|end| end.checked_sub(1))),
        },
    };
    match first.zip(last) {
        Some((first, last)) if first <= last && last - first < MOST => Ok(first..=last),
        Some((first, last)) if first <= last => {
            Err(format!("the limit is {} seeds at a time", grouped(MOST as usize)))
        }
        _ => Err("write a seed, or a range such as 100..1000, which ends at 999".into()),
    }
}

/// A case is named for its seed, as the official inputs are.
pub fn add(workspace: &Workspace, problem: &Problem, seeds: Seeds) -> Result<()> {
    let (name, cancel) = (&problem.name, &Cancel::default());
    let package = Package::of(&workspace.root, problem).with_context(|| {
        format!("--seeds needs the contest's official tools; first: just add {name} tools.zip")
    })?;
    let tools = build::tools::build(&common::builder(workspace, cancel)?, &package)?;
    let runner = &mut Runner::new(&workspace.root, cancel)?;
    let (mut store, mut stored) = (Store::open(workspace, problem)?, Vec::new());
    let seeds = Vec::from_iter(seeds);
    for batch in seeds.chunks(BATCH) {
        let (made, all) = (grouped(stored.len()), grouped(seeds.len()));
        progress::show(&format!("made {made} of {all} inputs"));
        let inputs = official::generate(workspace, runner, &tools, batch)?;
        for (seed, input) in batch.iter().zip(inputs) {
            let sample = Sample { name: Some(format!("{seed:04}")), input, answer: None };
            stored.push(store.add(&sample, "")?);
        }
    }
    report::tools::added(problem, &stored);
    Ok(())
}
