//! A problem's input model, from its header, its solution and its samples.

use super::problem::{Problem, Solution};
use super::settings::{Settings, header};
use super::templates::Template;
use super::{Workspace, cases};
use crate::input::case::{Misfit, Notation, Plain, read_start};
use crate::input::code::{Stub, reading_code};
use crate::input::guess::{Hints, complete, fit_kinds};
use crate::input::leetcode;
use crate::input::model::{Claim, Field, Mistake, Model, Setting};
use crate::input::parse::{parse, parse_rules};
use crate::input::plan::Plan;
use crate::input::planner::plan;
use crate::input::source::{Derived, Obstacle, derive};
use crate::text::rust_tokens;
use anyhow::{Error, Result, anyhow};

/// Guesses need only a few small cases.
const MOST_SAMPLES: usize = 10;
const LARGEST_SAMPLE: u64 = 64 << 10;

/// The cases that `stress` saves are no evidence of what the statement allows.
pub const FOUND_PREFIX: &str = "stress-";

/// What is known of a problem's input without guessing.
pub struct Known {
    pub model: Model,
    pub notation: Box<dyn Notation>,
    pub from: ShapeSource,
    /// Why the model stops short of the whole input, if it does.
    pub obstacle: Option<Obstacle>,
    hints: Hints,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ShapeSource {
    Header,
    /// The solution's `input!` calls.
    Reads,
    /// A LeetCode solution's function.
    Signature,
}

/// A model with a bound for every value, stated or guessed, and its plan.
pub struct Drawable {
    pub model: Model,
    pub plan: Plan,
    pub notation: Box<dyn Notation>,
    pub from: ShapeSource,
    pub obstacle: Option<Obstacle>,
}

/// The model to check cases by, or to cut them into data sets; None if the shape is not known.
/// A header that says all costs no other file. An error names the header's file and line.
pub fn for_cases(
    workspace: &Workspace,
    problem: &Problem,
    settings: &Settings,
) -> Result<Option<Known>> {
    let mut known = know(workspace, problem, settings, &[])?;
    let is_ruled = |field: &Field| {
        known.model.rules.iter().any(|rule| rule.claim.names().contains(&&*field.name))
    };
    if known.from != ShapeSource::Header || !known.model.shape.fields.iter().all(is_ruled) {
        known = know(workspace, problem, settings, &samples(workspace, problem))?;
    }
    plan(&known.model).map_err(|mistake| located(settings, mistake))?;
    Ok(Some(known).filter(|known| known.obstacle.is_none()))
}

pub fn for_drawing(
    workspace: &Workspace,
    problem: &Problem,
    settings: &Settings,
) -> Result<Drawable> {
    let samples = samples(workspace, problem);
    let Known { model, notation, from, mut obstacle, hints } =
        know(workspace, problem, settings, &samples)?;
    // A solution need not read its input to the end.
    let read = |(_, text): &(String, Vec<u8>)| match from {
        ShapeSource::Reads => read_start(&model.shape, text),
        _ => notation.read(&model.shape, text),
    };
    let results: Vec<_> = samples.iter().map(read).collect();
    if let Some(Err(misfit)) = results.first().filter(|_| from != ShapeSource::Header)
        && results.iter().all(Result::is_err)
    {
        obstacle.get_or_insert(unread(&samples[0].0, misfit));
    }
    let values: Vec<_> = results.into_iter().flatten().collect();
    let (model, plan) =
        complete(model, &values, &hints).map_err(|mistake| located(settings, mistake))?;
    Ok(Drawable { model, plan, notation, from, obstacle })
}

fn unread(case: &str, misfit: &Misfit) -> Obstacle {
    Obstacle { line: None, cause: format!("what it reads does not fit case {case}: {misfit}") }
}

fn know(
    workspace: &Workspace,
    problem: &Problem,
    settings: &Settings,
    samples: &[(String, Vec<u8>)],
) -> Result<Known> {
    let texts: Vec<_> = samples.iter().map(|sample| &sample.1[..]).collect();
    let constraints = settings.constraints.as_ref().map_or("", |passage| &passage.text);
    let at_its_line = |mistake| located(settings, mistake);
    if let Some(input) = &settings.input {
        let mut model = parse(&input.text, constraints).map_err(at_its_line)?;
        fit_kinds(&mut model, &Plain, &texts);
        let (notation, hints) = (Box::new(Plain), Hints::default());
        return Ok(Known { model, notation, from: ShapeSource::Header, obstacle: None, hints });
    }
    let code = workspace.read(&problem.solution.path)?;
    let file = match leetcode::signature(&code) {
        Some(Ok(signature)) => {
            let (model, console) =
                leetcode::model(&signature, constraints, &texts).map_err(at_its_line)?;
            let (notation, hints) = (Box::new(console), Hints::default());
            return Ok(Known {
                model,
                notation,
                from: ShapeSource::Signature,
                obstacle: None,
                hints,
            });
        }
        Some(Err(unsupported)) => Err(Obstacle { line: None, cause: unsupported.to_string() }),
        None if settings.is_interactive(problem) => {
            Err(Obstacle { line: None, cause: "the input is the interactor's to read".into() })
        }
        None => syntax(&code),
    };
    let rules = parse_rules(constraints).map_err(at_its_line)?;
    let (file, unparsed) = match file {
        Ok(file) => (file, None),
        Err(obstacle) => (syn::parse_file("")?, Some(obstacle)),
    };
    let Derived { model, hints, obstacle } = derive(&file, &rules, &texts).map_err(at_its_line)?;
    Ok(Known {
        model,
        notation: Box::new(Plain),
        from: ShapeSource::Reads,
        obstacle: unparsed.or(obstacle),
        hints,
    })
}

fn syntax(code: &str) -> Result<syn::File, Obstacle> {
    let tokens =
        rust_tokens(code).map_err(|error| Obstacle { line: None, cause: error.to_string() })?;
    syn::parse2(tokens).map_err(|error| Obstacle {
        line: Some(error.span().start().line),
        cause: error.to_string(),
    })
}

/// The first small inputs with their cases' names. One that cannot be read is `just test`'s to report.
fn samples(workspace: &Workspace, problem: &Problem) -> Vec<(String, Vec<u8>)> {
    let cases = cases::find(workspace, problem).unwrap_or_default().into_iter();
    let sample = |case: cases::Case| {
        let size = workspace.root.join(case.input.as_ref()?).metadata().ok()?.len();
        let is_sample = size <= LARGEST_SAMPLE && !case.name.starts_with(FOUND_PREFIX);
        Some((case.name.clone(), is_sample.then(|| case.read_input(&workspace.root).ok())??))
    };
    cases.filter_map(sample).take(MOST_SAMPLES).collect()
}

pub fn located(settings: &Settings, Mistake { setting, line, cause }: Mistake) -> Error {
    let passage = if setting == Setting::Input { &settings.input } else { &settings.constraints };
    match passage {
        Some(own) => anyhow!(
            "{}:{}: `{}`: {cause}",
            own.path.display(),
            own.line_in_file(line),
            setting.key()
        ),
        None => anyhow!("{cause}"),
    }
}

/// The header's `#` lines, for when no shape is known to tie the rules to.
pub fn promises(settings: &Settings) -> Vec<String> {
    let rules = settings
        .constraints
        .as_ref()
        .and_then(|own| parse_rules(&own.text).ok())
        .unwrap_or_default();
    let promises = rules.iter().filter(|rule| rule.claim == Claim::Promise);
    promises.map(|rule| rule.text.trim_start_matches('#').trim().into()).collect()
}

/// A new `brute.rs` that reads as the solution does, or else as the header says.
/// None if neither tells, or the user's own template does not start from `n` and `a`.
pub fn reference_code(workspace: &Workspace, problem: &Problem) -> Result<Option<String>> {
    let template = Template::Reference.text(workspace)?;
    let settings = Settings::load(workspace, Solution::main(problem)).unwrap_or_default();
    let is_written = !Template::Solution.is_untouched_in(workspace, &problem.solution)?;
    let samples = samples(workspace, problem);
    let known = |settings: &Settings| {
        know(workspace, problem, settings, &samples).ok().filter(|known| known.obstacle.is_none())
    };
    let own = known(&Settings::default()).filter(|_| is_written);
    let known = own.or_else(|| known(&settings).filter(|known| known.from == ShapeSource::Header));
    let heading = header::split(&template).0.trim_end();
    let code =
        known.map(|known| format!("{heading}\n\n{}", reading_code(&known.model, Stub::Todo)));
    Ok(code.filter(|_| template.contains("a: [i64; n]")))
}
