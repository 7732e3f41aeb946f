//! Sets up one `just stress`: builds, learns the input, and chooses the supplies.

use super::conclude::Care;
use super::course::Course;
use super::findings::{Caveats, Ending, Findings, Listener, Notice};
use super::inputs::choice::{self, Supplies};
use super::inputs::{self, Drawn, Generator, KeptFiles, file};
use super::stored;
use super::trial::Trial;
use crate::build::Builder;
use crate::build::lineup::{self, Checks, Runnable};
use crate::input::leetcode;
use crate::verdict::{Cause, Referee};
use crate::workspace::Workspace;
use crate::workspace::model::{self, Drawable, ShapeSource};
use crate::workspace::problem::{Problem, Role, Solution, Source};
use crate::workspace::settings::Settings;
use anyhow::{Result, bail};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

/// For the small inputs, and again for the hunt.
const USUAL_TIME: Duration = Duration::from_secs(10);

pub struct Options {
    pub seed: u64,
    pub runs: Option<NonZero<usize>>,
    pub time: Option<Duration>,
    pub jobs: NonZero<usize>,
    /// `--max`: no small inputs.
    pub is_hunt_only: bool,
}

impl Options {
    /// With `--runs` there is no hunt, so that a script's time does not depend on the clock.
    fn hunt_time(&self) -> Option<Duration> {
        if self.runs.is_some() { None } else { self.time.or(Some(USUAL_TIME)) }
    }

    /// Whether a hand-written generator is taken to the ends of its ranges.
    fn goes_to_the_ends(&self, drawable: &Drawable) -> bool {
        self.is_hunt_only || self.runs.is_none() && choice::states_limits(drawable)
    }
}

pub fn run(
    builder: &Builder,
    solution: Solution,
    options: &Options,
    listener: Listener,
) -> Result<Ending> {
    let (problem, workspace, cancel) = (solution.problem, builder.workspace, builder.cargo.cancel);
    let reference = problem.companion(Role::Reference);
    let reference = reference.filter(|&source| source != solution.source);
    let mut solutions = vec![solution];
    solutions.extend(reference.map(|source| Solution { problem, source }));
    let is_hand_written = file::is_hand_written(workspace, problem)?;
    let generator = if is_hand_written { problem.companion(Role::Generator) } else { None };
    let (prepared, built_generator) =
        lineup::prepare_with_generator(builder, &solutions, generator, Checks::On)?;
    let mut runnables = Vec::new();
    for prepared in prepared {
        match prepared {
            Ok(runnable) => runnables.push(runnable),
            Err(unready) => return Ok(unbuilt(unready.into(), runnables.is_empty())),
        }
    }

    let Runnable { settings, tools, .. } = &runnables[0];
    let drawable = model::for_drawing(workspace, problem, settings)?;
    let rules = choice::rules(&drawable);
    let Options { seed, jobs, .. } = *options;
    let (supplies, caveats): (Supplies, _) = match (&built_generator, tools) {
        (Some(Ok(built)), _) => {
            let (executable, root) = (&built.executable, &workspace.root);
            let program = Generator { executable, root, cancel, rules };
            let goes_to_its_ends = options.goes_to_the_ends(&drawable);
            let supplies = choice::with_generator(program, &drawable, seed, goes_to_its_ends)?;
            (supplies, hand_written_caveats(settings, &drawable))
        }
        (Some(Err(why)), _) => return Ok(unbuilt(Cause::Uncompiled(Box::new(why.clone())), false)),
        (None, Some(tools)) => {
            (vec![Box::new(inputs::official(workspace, tools, cancel))], Caveats::default())
        }
        (None, None) => {
            let drawn = follow_model(workspace, problem, settings, &drawable, options, listener)?;
            (vec![Box::new(drawn)], Caveats::of(&drawable.model))
        }
    };

    let referee = Referee::new(workspace, &runnables[0]);
    let mut second_opinion = runnables.get(1).map(|runnable| Referee::new(workspace, runnable));
    if referee.interactor.is_some() || tools.is_some() {
        second_opinion = None;
    }
    stored::glance(&referee, second_opinion.as_ref(), problem, &drawable, cancel, listener)?;

    let kept = KeptFiles { workspace, problem };
    let findings = Findings {
        kept_path: kept.path(),
        caveats,
        generator: generator.map(|source| source.path.clone()),
        reference: second_opinion.as_ref().and(reference).map(|source| source.path.clone()),
        time_limit: referee.limits.time,
        ..Findings::default()
    };
    let as_judge = || build_as_judge(builder, solution);
    let trial = &Trial::new(referee, second_opinion, &as_judge, cancel);
    let mut course = Course { trial, problem, seed, jobs, care: Care::Full, listener, findings };
    listener(Notice::Started { seed });
    course.try_kept(kept.read(rules))?;
    if !options.is_hunt_only {
        let runs = options.runs.map_or(usize::MAX, NonZero::get);
        course.try_small(&*supplies[0], runs, options.time.or(options.hunt_time()))?;
    }
    course.try_large(&supplies, options.hunt_time())?;
    Ok(Ending::Ran(Box::new(course.findings)))
}

fn build_as_judge(builder: &Builder, solution: Solution) -> Result<PathBuf> {
    let Some(Ok(runnable)) = lineup::prepare(builder, &[solution], Checks::Off)?.pop() else {
        let name = &solution.problem.name;
        bail!(
            "a limit was passed, but the judge's build does not compile; see `just test {name} --release`"
        );
    };
    Ok(runnable.compiled.executable)
}

fn unbuilt(cause: Cause, is_the_solution: bool) -> Ending {
    Ending::Unbuilt { judgement: Box::new(cause.into()), is_the_solution }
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
fn follow_model<'a>(
    workspace: &Workspace,
    problem: &Problem,
    settings: &Settings,
    drawable: &'a Drawable,
    options: &Options,
    listener: Listener,
) -> Result<Drawn<'a>> {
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
    let drawn = if options.is_hunt_only {
        Drawn::with_large_inputs(drawable, options.seed)
    } else {
        Drawn::new(drawable, options.seed)
    };
    drawn.ensure_satisfiable().map_err(|mistake| model::located(settings, mistake))?;
    if drawable.from != ShapeSource::Signature && file::write(workspace, problem, drawable)? {
        listener(Notice::WroteGenerator(drawable.from));
    }
    Ok(drawn)
}
