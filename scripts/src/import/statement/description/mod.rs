//! Makes the header's `input` and `constraints` from a page.

mod format;
mod names;
mod parameters;
mod phrases;
mod queries;
mod rules;
mod signature;
mod trial;

use crate::import::statement::heading::Topic;
use crate::import::statement::page::Page;
use crate::import::statement::sentences::{paragraphs, sentences, unflattened};
use crate::input::case::Plain;
use crate::input::leetcode;
use crate::input::parse::parse_rules;
use crate::input::source::derive;
use crate::text::rust_tokens;
use crate::workspace::cases::Side;
use format::Layout;
use names::Names;
use queries::tell_kinds_apart;
use rules::{Origin, Reader, Reading, mark_strings};
use trial::Trial;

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

pub fn describe(page: &Page, samples: &[&[u8]], own: OwnFormat) -> Description {
    let (reader, sentences) = (Reader::new(), promises(page));
    let first_line = samples.first().and_then(|sample| str::from_utf8(sample).ok()?.lines().next());
    let layouts = first_line.map_or(Vec::new(), |line| format::layouts(page, line));
    let tried = |mut layout: Layout| {
        if !layout.names.tellings.is_empty() {
            // Prose does not always say which values are strings, but a sample shows it.
            let shown = Trial::new(Vec::new()).run(&layout.lines.join("\n"), samples)?;
            mark_strings(&mut layout.names, &shown.lines());
        }
        let mut readings = reader.read(&sentences, &mut layout.names);
        tell_kinds_apart(&mut layout, &mut readings);
        readings.push(Reading::implied(layout.rules.clone()));
        doubt_directed_paths(page, &mut readings);
        readings.extend(tree_of_the_task(page, &layout, &readings));
        let input = layout.lines.join("\n");
        if own.input.is_some_and(|own| !own.split_whitespace().eq(input.split_whitespace())) {
            return None;
        }
        let constraints = Trial::new(readings).run(&input, samples)?.lines();
        let is_right = layout.rules.iter().all(|rule| constraints.contains(rule));
        is_right.then_some(Description { input: layout.lines, constraints })
    };
    layouts.into_iter().find_map(tried).unwrap_or_else(|| {
        let mut readings = reader.read(&sentences, &mut Names::open());
        tell_kinds_apart(&mut Layout::default(), &mut readings);
        Description {
            input: Vec::new(),
            constraints: fitted(Trial::new(readings), own, samples).lines(),
        }
    })
}

/// Tries the rules on the user's own format, if there is one.
fn fitted(trial: Trial, own: OwnFormat, samples: &[&[u8]]) -> Trial {
    let syntax = |code| syn::parse2::<syn::File>(rust_tokens(code).ok()?).ok();
    if let Some(input) = own.input {
        let run = |samples| trial.clone().run(input, samples);
        run(samples).or_else(|| run(&[])).unwrap_or(trial)
    } else if let Some(file) = own.code.and_then(syntax) {
        let model_of =
            |rules: &str| Ok((derive(&file, &parse_rules(rules)?, samples)?.model, Plain));
        trial.run_on_code(model_of, samples)
    } else {
        trial
    }
}

/// `n-1` pairs in a task about a tree are its edges, even if no constraint repeats that.
fn tree_of_the_task(page: &Page, layout: &Layout, readings: &[Reading]) -> Option<Reading> {
    let [u, v] = &layout.names.pairs.iter().find(|pair| pair.count == "n-1")?.ends;
    let mut rules = readings.iter().flat_map(|reading| &reading.rules);
    let is_said = rules.any(|rule| rule.starts_with("tree") || rule.starts_with("connected"));
    let mut lines = page.prose().flatten();
    let has_tree = lines.any(|line| [" tree", "木"].iter().any(|word| line.contains(word)));
    (has_tree && !is_said).then(|| Reading::implied(vec![format!("tree ({u}, {v})")]))
}

/// `connected graph` takes no heed of directions, so it is less than what one-way roads promise.
fn doubt_directed_paths(page: &Page, readings: &mut [Reading]) {
    let mut lines = page.prose().flatten();
    if lines.any(|line| [" directed", "one-way", "有向"].iter().any(|word| line.contains(word))) {
        for reading in readings {
            reading.is_whole &= !reading.rules.iter().any(|rule| rule.starts_with("connected"));
        }
    }
}

/// The `constraints` of a LeetCode page, whose names are those of the samples.
pub fn describe_parameters(page: &Page, samples: &[&[u8]]) -> Description {
    let bare = page.sections(Topic::Task).filter(|_| page.is_bare());
    let section =
        page.sections(Topic::Constraints).chain(page.sections(Topic::Hint)).chain(bare).next();
    let written: Vec<_> =
        section.into_iter().flatten().flat_map(|line| sentences(without_bullet(line))).collect();
    let has_nodes = written
        .iter()
        .any(|one| ["Node.", "node.", " nodes ", "节点"].iter().any(|word| one.contains(word)));
    let parameters = signature::parameters(samples, has_nodes);
    if parameters.is_empty() {
        return Description::default();
    }
    let task = page.sections(Topic::Task).next().unwrap_or_default();
    let trial = Trial::new(parameters::read(&Reader::new(), &parameters, &written, task));
    let signature = leetcode::Signature { choices: vec![parameters] };
    let trial = trial.run_on_code(|rules| leetcode::model(&signature, rules, samples), samples);
    Description { input: Vec::new(), constraints: trial.lines() }
}

/// The sentences that may bound the input.
fn promises(page: &Page) -> Vec<(Origin, String)> {
    let cut = |origin: Origin, lines: Vec<String>| -> Vec<_> {
        lines
            .iter()
            .flat_map(|line| sentences(without_bullet(line)))
            .map(|one| (origin, one.to_owned()))
            .collect()
    };
    let as_listed =
        |lines: &[String]| if page.is_katex { lines.to_vec() } else { unflattened(lines.to_vec()) };
    let told = page.sections(Topic::Format(Side::Input)).next().map(|section| {
        let prose = format::without_drawings(section);
        cut(Origin::Input, if page.is_katex { prose } else { paragraphs(&prose) })
    });
    let is_promise = |(_, sentence): &(Origin, String)| {
        ["guarantee", "保証"].iter().any(|word| sentence.contains(word))
            || (!page.is_katex && sentence.contains(['≤', '<']))
    };
    match (page.sections(Topic::Constraints).next(), told) {
        (Some(listed), told) => {
            let besides = told.into_iter().flatten().filter(is_promise);
            besides.chain(cut(Origin::Constraints, as_listed(listed))).collect()
        }
        (None, Some(told)) => told,
        (None, None) if page.is_bare() => {
            cut(Origin::Input, page.sections(Topic::Task).flat_map(as_listed).collect())
        }
        (None, None) => Vec::new(),
    }
}

fn without_bullet(line: &str) -> &str {
    ["- ", "* ", "・", "•"].iter().find_map(|bullet| line.strip_prefix(bullet)).unwrap_or(line)
}
