//! The course of one `just stress`: build, learn the input, try small inputs and then the largest.

use super::conclude::conclude;
use super::findings::{
    Caveats, Conclusion, Ending, Findings, Largest, Listener, Notice, Skipped, Small,
};
use super::inputs::{Supply, drawn, file};
use super::largest::{LargeTrials, caveats, says_all};
use super::search::{Options, search};
use super::stored;
use super::trial::{Setup, Tried, Worker};
use crate::build::Builder;
use crate::build::lineup::{self, Checks, Runnable};
use crate::input::leetcode;
use crate::process::{Cancel, Cancelled};
use crate::verdict::{Cause, Judgement, Referee, Verdict};
use crate::workspace::model::{self, Drawable, ShapeSource};
use crate::workspace::problem::{Problem, Role, Solution, Source};
use crate::workspace::settings::Settings;
use crate::workspace::{Workspace, cases};
use anyhow::{Result, bail};
use std::time::Instant;

pub fn run(
    builder: &Builder,
    solution: Solution,
    options: &Options,
    listener: Listener,
) -> Result<Ending> {
    let (problem, workspace, cancel) = (solution.problem, builder.workspace, builder.cargo.cancel);
    let reference = problem.companion(Role::Reference);
    let reference = reference.filter(|&own| own != solution.source && !options.is_largest_only);
    let mut solutions = vec![solution];
    solutions.extend(reference.map(|source| Solution { problem, source }));
    let is_hand_written = file::is_hand_written(workspace, problem)?;
    let generator = problem.companion(Role::Generator).filter(|_| is_hand_written);
    let (prepared, generator) =
        lineup::prepare_with_generator(builder, &solutions, generator, Checks::On)?;
    let mut runnables = Vec::new();
    for prepared in prepared {
        match prepared {
            Ok(runnable) => runnables.push(runnable),
            Err(unready) => return Ok(unbuilt(unready.into(), runnables.is_empty())),
        }
    }
    let Runnable { settings, .. } = &runnables[0];
    let drawable = model::for_drawing(workspace, problem, settings)?;
    let rules = Some(&drawable).filter(|own| own.obstacle.is_none() && !own.model.rules.is_empty());
    let supply = match &generator {
        Some(Ok(compiled)) => Supply::Generator(&compiled.executable, rules),
        Some(Err(why)) => {
            return Ok(unbuilt(Cause::Uncompiled(Box::new(why.clone())).into(), false));
        }
        None => {
            follow_model(workspace, problem, settings, &drawable, listener)?;
            Supply::Model(&drawable)
        }
    };
    let referee = Referee::new(workspace, &runnables[0]);
    let reference = runnables
        .get(1)
        .map(|own| Referee::new(workspace, own))
        .filter(|_| referee.interactor.is_none());
    glance_at_cases(&referee, reference.as_ref(), problem, &drawable, cancel, listener)?;

    listener(Notice::Started { seed: options.seed });
    let setup = Setup::new(referee, reference, supply, cancel);
    let mut findings = Findings {
        is_hand_written,
        is_unchecked: setup.is_unchecked(),
        time_limit: setup.referee.limits.time,
        caveats: if is_hand_written {
            hand_written_caveats(settings, &drawable)
        } else {
            caveats(&drawable)
        },
        ..Findings::default()
    };
    if !options.is_largest_only {
        findings.small = Some(small(&setup, problem, options, listener)?);
    }
    if findings.small.as_ref().is_none_or(|small| small.end.is_none()) && cancel.check().is_ok() {
        findings.largest = Some(largest(&setup, problem, &drawable, options, listener)?);
    }
    Ok(Ending::Ran(Box::new(findings)))
}

fn unbuilt(judgement: Judgement, is_the_solution: bool) -> Ending {
    Ending::Unbuilt { judgement: Box::new(judgement), is_the_solution }
}

/// Nothing is guessed for such a generator, and with no shape only the `#` rules can be told.
fn hand_written_caveats(settings: &Settings, drawable: &Drawable) -> Caveats {
    let not_enforced = match drawable.obstacle {
        Some(_) => model::promises(settings),
        None => drawable.model.not_enforced.clone(),
    };
    Caveats { not_enforced, guessed: Vec::new() }
}

/// Brings `gen.rs` into step, and fails if the model cannot give inputs.
fn follow_model(
    workspace: &Workspace,
    problem: &Problem,
    settings: &Settings,
    drawable: &Drawable,
    listener: Listener,
) -> Result<()> {
    if let Some(obstacle) = &drawable.obstacle {
        file::write(workspace, problem, drawable)?;
        let path = Source::with_role(&problem.name, Role::Generator).path;
        let is_framed = leetcode::signature(&workspace.read(&problem.solution.path)?).is_some();
        let other = if is_framed { "" } else { "give its header an `input`, or " };
        bail!(
            "cannot derive a generator from {}: {obstacle}\n{other}fill in the template at {}; then run this again",
            problem.solution.path.display(),
            path.display()
        );
    }
    drawn::ensure_satisfiable(drawable).map_err(|mistake| model::located(settings, mistake))?;
    if drawable.from != ShapeSource::Signature && file::write(workspace, problem, drawable)? {
        listener(Notice::WroteGenerator(drawable.from));
    }
    Ok(())
}

fn glance_at_cases(
    referee: &Referee,
    reference: Option<&Referee>,
    problem: &Problem,
    drawable: &Drawable,
    cancel: &Cancel,
    listener: Listener,
) -> Result<()> {
    let cases = cases::find(referee.workspace, problem)?;
    if drawable.obstacle.is_none() {
        stored::check_rules(drawable, &cases, &referee.workspace.root, listener);
    }
    if let Some((case, judgement)) =
        stored::first_failed(referee, &cases, &[Verdict::WA, Verdict::RE], cancel)?
    {
        listener(Notice::SolutionFails(case, &judgement));
    }
    if let Some(reference) = reference
        && let Some((case, judgement)) =
            stored::first_failed(reference, &cases, &[Verdict::WA], cancel)?
    {
        listener(Notice::ReferenceFails(case, &judgement));
    }
    Ok(())
}

fn small(setup: &Setup, problem: &Problem, options: &Options, listener: Listener) -> Result<Small> {
    let started = Instant::now();
    let mut search = search(setup, options, listener)?;
    let (elapsed, few_distinct) = (started.elapsed(), search.few_distinct());
    let mut end = None;
    if let Some((number, tried)) = search.first.take() {
        let conclusion = match tried? {
            Tried::Judged(trial) => conclude(setup, problem, trial, options.seed, listener)?,
            Tried::ReferenceFailed(trial) => {
                Conclusion::ReferenceFailed(Worker::new(setup)?.located(&trial, true)?)
            }
            Tried::Excused => unreachable!("an excused input ends no search"),
        };
        end = Some((number + 1, conclusion));
    }
    Ok(Small { coverage: search.coverage, elapsed, few_distinct, end })
}

fn largest(
    setup: &Setup,
    problem: &Problem,
    drawable: &Drawable,
    options: &Options,
    listener: Listener,
) -> Result<Largest> {
    let mut trials =
        LargeTrials::new(&setup.referee, problem, options.seed, setup.cancel, listener)?;
    let has_limits = drawable.model.has_stated_limits();
    let (generator, tries_model, unasked) = match setup.supply {
        Supply::Model(_) => (None, has_limits || options.is_largest_only, Skipped::NoLimits),
        Supply::Generator(executable, rules) => {
            let generator = Some((executable, rules)).filter(|_| options.is_largest_only);
            (generator, has_limits && says_all(drawable), Skipped::NotAsked)
        }
    };
    let mut result = if tries_model { trials.of_model(drawable) } else { Ok(()) };
    match generator {
        Some((executable, rules)) if result.is_ok() && trials.largest.find.is_none() => {
            result = trials.of_generator(executable, rules);
        }
        None if !tries_model => trials.skip(unasked),
        _ => {}
    }
    match result {
        Err(error) if !error.is::<Cancelled>() => Err(error),
        _ => Ok(trials.largest),
    }
}
