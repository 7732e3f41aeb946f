//! Gathers from a problem's files what `input::infer` needs, and points its mistakes at the header.

use super::problem::{Problem, Solution};
use super::settings::Settings;
use super::templates::Template;
use super::{Workspace, cases};
use crate::input::infer::{self, Evidence};
pub use crate::input::infer::{Drawable, Known, ShapeSource};
use crate::input::model::{Claim, Mistake, Model, Setting};
use crate::input::parse::parse_rules;
use crate::input::planner::plan;
use anyhow::{Error, Result, anyhow};

/// Guesses need only a few small cases.
const MOST_SAMPLES: usize = 10;
const LARGEST_SAMPLE: u64 = 64 << 10;

/// The cases that `stress` saves are no evidence of what the statement allows.
pub const FOUND_PREFIX: &str = "stress-";

/// The model to check cases by, or to cut them into data sets; None if the shape is not known.
/// A header that says all costs no case. An error names the header's file and line.
pub fn for_cases(
    workspace: &Workspace,
    problem: &Problem,
    settings: &Settings,
) -> Result<Option<Known>> {
    let known = match know(workspace, problem, settings, &[]) {
        Ok(known) if known.is_all_stated() => known,
        _ => know(workspace, problem, settings, &samples(workspace, problem))?,
    };
    plan(&known.model).map_err(|mistake| located(settings, mistake))?;
    Ok(known.obstacle.is_none().then_some(known))
}

pub fn for_drawing(
    workspace: &Workspace,
    problem: &Problem,
    settings: &Settings,
) -> Result<Drawable> {
    let samples = samples(workspace, problem);
    let known = know(workspace, problem, settings, &samples)?;
    known.drawable(&samples).map_err(|mistake| located(settings, mistake))
}

fn know(
    workspace: &Workspace,
    problem: &Problem,
    settings: &Settings,
    samples: &[(String, Vec<u8>)],
) -> Result<Known> {
    let evidence = Evidence {
        input: settings.input.as_ref().map(|passage| passage.text.as_str()),
        constraints: constraints(settings),
        code: &workspace.read(&problem.solution.path)?,
        is_interactive: settings.is_interactive(problem),
        samples: &Vec::from_iter(samples.iter().map(|(_, text)| &text[..])),
    };
    infer::know(&evidence).map_err(|mistake| located(settings, mistake))
}

fn constraints(settings: &Settings) -> &str {
    settings.constraints.as_ref().map_or("", |passage| &passage.text)
}

/// The first small inputs with their cases' names. One that cannot be read is `just test`'s to report.
fn samples(workspace: &Workspace, problem: &Problem) -> Vec<(String, Vec<u8>)> {
    let cases = cases::find(workspace, problem).unwrap_or_default().into_iter();
    let sample = |case: cases::Case| {
        let size = workspace.root.join(case.input.as_ref()?).metadata().ok()?.len();
        if size > LARGEST_SAMPLE || case.name.starts_with(FOUND_PREFIX) {
            return None;
        }
        Some((case.name.clone(), case.read_input(&workspace.root).ok()?))
    };
    cases.filter_map(sample).take(MOST_SAMPLES).collect()
}

pub fn located(settings: &Settings, Mistake { setting, line, cause }: Mistake) -> Error {
    let passage = if setting == Setting::Input { &settings.input } else { &settings.constraints };
    let Some(passage) = passage else { return anyhow!("{cause}") };
    let (path, line) = (passage.path.display(), passage.line_in_file(line));
    anyhow!("{path}:{line}: `{}`: {cause}", setting.key())
}

/// The header's `#` lines, for when no shape is known to tie the rules to.
pub fn promises(settings: &Settings) -> Vec<String> {
    let rules = parse_rules(constraints(settings)).unwrap_or_default();
    let promises = rules.iter().filter(|rule| rule.claim == Claim::Promise);
    promises.map(|rule| rule.text.trim_start_matches('#').trim().into()).collect()
}

/// The model for a companion to read by: as the solution reads, or else as the header says.
pub fn for_companions(workspace: &Workspace, problem: &Problem) -> Result<Option<Model>> {
    let samples = samples(workspace, problem);
    let model_from = |settings: &Settings, source: ShapeSource| {
        let known = know(workspace, problem, settings, &samples).ok()?;
        (known.obstacle.is_none() && known.from == source).then_some(known.model)
    };
    if !Template::SOLUTION.is_untouched_in(workspace, &problem.solution)?
        && let Some(model) = model_from(&Settings::default(), ShapeSource::Reads)
    {
        return Ok(Some(model));
    }
    let settings = Settings::load(workspace, Solution::main(problem)).unwrap_or_default();
    Ok(model_from(&settings, ShapeSource::Header))
}
