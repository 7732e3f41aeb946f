//! For `just bundle`: the kept find and the largest inputs, on the finished file.

use super::conclude::Care;
use super::course::Course;
use super::findings::{Caveats, Findings, Listener};
use super::inputs::{Drawn, KeptFiles, Skipped, choice, file};
use super::trial::Trial;
use crate::build::Builder;
use crate::build::lineup;
use crate::verdict::Referee;
use crate::workspace::judges::Judge;
use crate::workspace::model;
use crate::workspace::problem::Solution;
use crate::workspace::settings::Settings;
use anyhow::{Result, bail};
use std::num::NonZero;
use std::path::PathBuf;

/// The bundle's two executables.
pub struct Builds<'a> {
    pub judge: &'a Judge,
    pub as_judge: PathBuf,
    /// Called only if there is an input to run.
    pub with_overflow_checks: &'a mut dyn FnMut() -> Result<PathBuf>,
}

pub fn try_largest(
    builder: &Builder,
    solution: Solution,
    settings: Settings,
    builds: Builds,
    jobs: NonZero<usize>,
    listener: Listener,
) -> Result<Findings> {
    let (workspace, problem) = (builder.workspace, solution.problem);
    let files = KeptFiles { workspace, problem };
    let mut findings = Findings { kept_path: files.path(), ..Findings::default() };
    // Official tools score only what their own generator makes.
    let has_limits = settings.constraints.is_some() && settings.tools.is_none();
    if !has_limits && !workspace.root.join(files.path()).exists() {
        return Ok(findings);
    }
    let drawable = model::for_drawing(workspace, problem, &settings)?;
    let (kept, drawn) =
        (files.read(choice::rules(&drawable)), Drawn::with_large_inputs(&drawable, 0));
    let mut can_draw = false;
    match &drawable.obstacle {
        _ if !has_limits => {}
        Some(obstacle) => findings.large.skip(Skipped::NoShape(obstacle.to_string())),
        None if file::is_hand_written(workspace, problem)? && !choice::says_all(&drawable) => {
            findings.large.skip(Skipped::NotAsked);
        }
        None => can_draw = true,
    }
    if kept.is_none() && !can_draw {
        return Ok(findings);
    }

    let checked = (builds.with_overflow_checks)()?;
    let Ok(runnable) = lineup::prepare_built(builder, solution, settings, builds.judge, checked)?
    else {
        bail!("its checker or its interactor does not compile");
    };
    let mut referee = Referee::new(workspace, &runnable);
    referee.runs_apart = true;
    referee.counts_writes = true;
    findings.time_limit = referee.limits.time;
    findings.caveats = Caveats::of(&drawable.model);
    let as_judge = || Ok(builds.as_judge.clone());
    let trial = &Trial::new(referee, None, &as_judge, builder.cargo.cancel);
    let mut course =
        Course { trial, problem, seed: 0, jobs, care: Care::Quick, listener, findings };
    course.try_kept(kept)?;
    if can_draw {
        course.try_large(&[Box::new(drawn)], None)?;
    }
    Ok(course.findings)
}
