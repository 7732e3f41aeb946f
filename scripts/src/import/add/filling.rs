//! Fills what a source says into the solution's header, and starts its reading code.

use super::haul::Haul;
use crate::import::statement::{Description, OwnFormat, Terms};
use crate::input::code::{Printing, reading_program, with_reading_code};
use crate::input::model::Shape;
use crate::input::parse::parse;
use crate::workspace::Workspace;
use crate::workspace::cases::{self, Sample};
use crate::workspace::judges::Takes;
use crate::workspace::problem::{Problem, Solution};
use crate::workspace::settings::comparison::Mode;
use crate::workspace::settings::header::{self, Value};
use crate::workspace::settings::{Settings, fill_in};
use crate::workspace::templates::Template;
use anyhow::Result;

#[derive(Default)]
pub struct Filled {
    /// The settings that were absent, and are there now.
    pub settings: Vec<(&'static str, Value)>,
    /// The keys that the source gave too, but for which the header has another value.
    pub kept: Vec<&'static str>,
    /// Whether rules were written for a program's input whose format is unknown.
    pub lacks_input: bool,
    pub has_reading_code: bool,
    /// The reading code as a program, where there was no telling its place in the template.
    pub unplaced_code: Option<String>,
}

pub fn fill_header(workspace: &Workspace, problem: &Problem, haul: &Haul) -> Result<Filled> {
    if haul.statement.is_none() && haul.terms == Terms::default() {
        return Ok(Filled::default());
    }
    let present = Settings::load(workspace, Solution::main(problem))?;
    let judge = present.judge(&workspace.judges);
    let mut offered = settings_of(&haul.terms);
    // These two cannot stand together.
    let comparison = present.comparison(judge);
    offered.retain(|setting| match setting {
        ("tolerance", _) => comparison.mode != Mode::Exact,
        ("compare", Value::Text(mode)) => mode != "exact" || comparison.tolerance.is_none(),
        _ => true,
    });
    let Description { input, constraints } = description(workspace, problem, haul, &present)?;
    let (input, constraints) = (input.join("\n"), constraints.join("\n"));
    // The user's own rules may use other names than the page's.
    let model = match &present.constraints {
        _ if input.is_empty() || judge.takes == Takes::Snippet => None,
        Some(rules) => parse(&input, &rules.text).ok(),
        None => parse(&input, &constraints).ok(),
    };
    if model.is_some() {
        offered.push(("input", Value::Lines(input)));
    }
    if !constraints.is_empty() {
        offered.push(("constraints", Value::Lines(constraints)));
    }

    let is_unknown = model.is_none() && present.input.is_none() && judge.takes != Takes::Snippet;
    let is_dialogue = haul.terms.is_interactive || present.is_interactive(problem);
    let mut filled = Filled::default();
    let keys = fill_in(workspace, problem, &offered, |code| {
        let Some(model) = &model else { return Ok(code) };
        if !Template::SOLUTION.is_untouched_in(workspace, &problem.solution)? {
            return Ok(code);
        }
        let is_buffered = !is_dialogue && may_print_many_lines(&model.shape, haul);
        let printing = if is_buffered { Printing::Buffered } else { Printing::Direct };
        let (header, template) = header::split(&code);
        let Some(started) = with_reading_code(template, model, printing) else {
            filled.unplaced_code = Some(reading_program(model, printing));
            return Ok(code);
        };
        filled.has_reading_code = true;
        Ok(format!("{header}{started}"))
    })?;
    let code = workspace.read(&problem.solution.path)?;
    for setting @ (key, _) in offered {
        if keys.contains(&key) {
            filled.settings.push(setting);
        } else if !is_written_in(&code, &setting) {
            filled.kept.push(key);
        }
    }
    filled.lacks_input = is_unknown && keys.contains(&"constraints");
    Ok(filled)
}

/// Whether the header has the setting just as it would be filled in.
fn is_written_in(code: &str, setting: &(&str, Value)) -> bool {
    let Ok((alone, _)) = header::fill("", std::slice::from_ref(setting)) else { return false };
    alone.lines().all(|wanted| code.lines().any(|line| line == wanted))
}

/// Rows of the input may be queries or data sets, with an answer each, whatever the samples show.
fn may_print_many_lines(shape: &Shape, haul: &Haul) -> bool {
    let has_rows = shape.block_ids().skip(1).any(|block| !shape.is_row(block));
    let is_one_line = |sample: &Sample| {
        sample.answer.as_ref().is_some_and(|answer| !answer.trim_ascii().contains(&b'\n'))
    };
    has_rows || haul.samples.is_empty() || !haul.samples.iter().all(is_one_line)
}

fn settings_of(terms: &Terms) -> Vec<(&'static str, Value)> {
    let time = terms.time.map(|time| format!("{}s", time.as_millis() as f64 / 1000.0));
    let memory = terms.memory.map(|size| match size.0 % (1 << 20) {
        0 => format!("{}MB", size.0 >> 20),
        _ => format!("{}KB", size.0.div_ceil(1 << 10)),
    });
    let all = [
        ("url", terms.url.clone().map(Value::Text)),
        ("time", time.map(Value::Text)),
        ("memory", memory.map(Value::Text)),
        ("compare", terms.compare.map(|mode| Value::Text(mode.into()))),
        ("tolerance", terms.tolerance.filter(|&error| error < 1.0).map(Value::Number)),
        ("ignore_case", terms.ignore_case.then_some(Value::Flag(true))),
        ("any_order", terms.any_order.then_some(Value::Flag(true))),
        ("files", terms.files.clone().map(|names| Value::List(names.into()))),
    ];
    all.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

fn description(
    workspace: &Workspace,
    problem: &Problem,
    haul: &Haul,
    present: &Settings,
) -> Result<Description> {
    /// How many stored cases stand in for the samples of a page that has none.
    const MOST_CASES: usize = 5;
    let Some(statement) = &haul.statement else { return Ok(Description::default()) };
    let stored =
        if haul.samples.is_empty() { cases::find(workspace, problem)? } else { Vec::new() };
    let inputs = stored.iter().filter_map(|case| case.read_input(&workspace.root).ok());
    let inputs: Vec<_> = inputs.take(MOST_CASES).collect();
    let is_written = !Template::SOLUTION.is_untouched_in(workspace, &problem.solution)?;
    let code = workspace.read(&problem.solution.path)?;
    let input = present.input.as_ref().map(|input| input.text.as_str());
    Ok(statement.describe(&inputs, OwnFormat { input, code: is_written.then_some(&code) }))
}
