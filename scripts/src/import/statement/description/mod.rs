//! Makes the header's `input` and `constraints` from a page.

mod format;
mod lengths;
mod names;
mod parameters;
mod passages;
mod phrases;
mod queries;
mod reading;
mod rules;
mod signature;
mod story;
mod trial;

use crate::import::statement::heading::Topic;
use crate::import::statement::page::Page;
use crate::import::statement::sentences::{has_any, sentences};
use crate::input::case::Notation;
use crate::input::infer::{Evidence, know};
use crate::input::leetcode;
use crate::input::model::Kind;
use format::Layout;
pub use format::fits_the_format;
use names::Names;
use passages::without_bullet;
use queries::{tell_edges_apart, tell_kinds_apart};
use reading::ReadSentence;
use rules::Reader;
use trial::{Trial, shape_shown};

/// What a statement says of its input, as the lines of the two settings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Description {
    /// Empty unless it reads every sample to its end.
    pub input: Vec<String>,
    pub constraints: Vec<String>,
}

/// How the user says that the input is laid out, which the rules must then fit.
#[derive(Clone, Copy, Default)]
pub struct OwnFormat<'a> {
    /// The header's `input`.
    pub input: Option<&'a str>,
    /// The solution, once it is more than the template.
    pub code: Option<&'a str>,
}

pub fn describe(page: &Page, samples: &[&[u8]], users_format: OwnFormat) -> Description {
    let reader = Reader::new();
    let (sentences, story) = (passages::gather(page, &reader), passages::story(page));
    let prose: Vec<_> = page.prose().flatten().map(String::as_str).collect();
    let first = samples.first().and_then(|sample| str::from_utf8(sample).ok());
    let layouts = first.map_or(Vec::new(), |sample| format::layouts(page, sample));
    let read = |names: &mut Names| reader.read(&sentences, names);
    let tried = |mut layout: Layout| {
        let shown = shape_shown(&layout.lines.join("\n"), samples)?;
        // Prose does not always say which values are strings, but a sample shows it.
        if !layout.names.tellings.is_empty() {
            let strings = shown.fields.iter().filter(|field| field.kind == Kind::Text);
            strings.for_each(|field| layout.names.mark_text(&field.name));
        }
        let mut readings = tell_kinds_apart(&mut layout, &read);
        readings.push(ReadSentence::implied(&layout.rules));
        story::add_vertex_bounds(&prose, &layout.names, &mut readings);
        story::add_trees(&prose, &layout.names, &mut readings);
        story::add_features(&story, &layout.names, &mut readings);
        story::doubt_directed_paths(&prose, &mut readings);
        tell_edges_apart(&mut layout, &mut readings);
        let input = layout.lines.join("\n");
        if users_format
            .input
            .is_some_and(|typed| !typed.split_whitespace().eq(input.split_whitespace()))
        {
            return None;
        }
        let constraints = Trial::new(readings).run(&input, samples)?.lines();
        let is_right = layout.rules.iter().all(|rule| constraints.contains(rule));
        is_right.then_some(Description { input: layout.lines, constraints })
    };
    layouts.into_iter().find_map(tried).unwrap_or_else(|| {
        let mut unknown = Layout { names: Names::open(), ..Layout::default() };
        let mut readings = tell_kinds_apart(&mut unknown, &read);
        story::add_features(&story, &Names::open(), &mut readings);
        let trial = Trial::new(readings);
        Description { input: Vec::new(), constraints: fitted(trial, users_format, samples).lines() }
    })
}

/// Tries the rules on the user's own format, if there is one.
fn fitted(trial: Trial, users_format: OwnFormat, samples: &[&[u8]]) -> Trial {
    if let Some(input) = users_format.input {
        let run = |samples| trial.clone().run(input, samples);
        run(samples).or_else(|| run(&[])).unwrap_or(trial)
    } else if let Some(code) = users_format.code {
        let model_of = |constraints: &str| {
            let known =
                know(&Evidence { input: None, constraints, code, is_interactive: false, samples })?;
            Ok((known.model, known.notation))
        };
        trial.run_on_code(&model_of, samples)
    } else {
        trial
    }
}

/// The `constraints` of a LeetCode page, whose names are those of the samples.
pub fn describe_parameters(page: &Page, samples: &[&[u8]]) -> Description {
    let bare = if page.is_bare() { page.sections(Topic::Task).next() } else { None };
    let section =
        page.sections(Topic::Constraints).chain(page.sections(Topic::Hint)).chain(bare).next();
    let written: Vec<_> =
        section.into_iter().flatten().flat_map(|line| sentences(without_bullet(line))).collect();
    let has_nodes = written.iter().any(|sentence| has_any(sentence, "Node.|node.| nodes |节点"));
    let parameters = signature::parameters(samples, has_nodes);
    if parameters.is_empty() {
        return Description::default();
    }
    let task = page.sections(Topic::Task).flatten().flat_map(|line| sentences(line));
    let task: Vec<_> = task.map(str::to_owned).collect();
    let trial = Trial::new(parameters::read(&Reader::new(), &parameters, &written, &task));
    let signature = leetcode::Signature { choices: vec![parameters] };
    let model_of = |constraints: &str| {
        let (model, console) = leetcode::model(&signature, constraints, samples)?;
        Ok((model, Box::new(console) as Box<dyn Notation>))
    };
    let trial = trial.run_on_code(&model_of, samples);
    Description { input: Vec::new(), constraints: trial.lines() }
}
