//! Makes the header's `input` and `constraints` from a page.

mod format;
mod names;
mod parameters;
mod phrases;
mod queries;
mod rules;
mod trial;

use crate::import::statement::heading::Topic;
use crate::import::statement::page::Page;
use crate::import::statement::sentences::{paragraphs, sentences, unflattened};
use crate::workspace::cases::Side;
use format::Layout;
use names::Names;
use queries::tell_kinds_apart;
use rules::{Origin, Reader, Reading};
use trial::Trial;

/// What a statement says of its input, as the lines of the two settings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Description {
    /// Empty unless it reads every sample to its end.
    pub input: Vec<String>,
    pub constraints: Vec<String>,
}

/// `own_input` is the header's, which the rules must then fit.
pub fn describe(page: &Page, samples: &[&[u8]], own_input: Option<&str>) -> Description {
    let (reader, sentences) = (Reader::new(), promises(page));
    let first_line = samples.first().and_then(|sample| str::from_utf8(sample).ok()?.lines().next());
    let layouts = first_line.map_or(Vec::new(), |line| format::layouts(page, line));
    let tried = |mut layout: Layout| {
        let mut readings = reader.read(&sentences, &mut layout.names);
        tell_kinds_apart(&mut layout, &mut readings);
        readings.push(Reading::implied(layout.rules.clone()));
        let input = layout.lines.join("\n");
        let is_wanted =
            own_input.is_none_or(|own| own.split_whitespace().eq(input.split_whitespace()));
        let trial = is_wanted.then(|| Trial::new(readings).run(&input, samples))??;
        let constraints = trial.lines();
        let is_right = layout.rules.iter().all(|rule| constraints.contains(rule));
        is_right.then_some(Description { input: layout.lines, constraints })
    };
    layouts.into_iter().find_map(tried).unwrap_or_else(|| {
        let mut readings = reader.read(&sentences, &mut Names::open());
        tell_kinds_apart(&mut Layout::default(), &mut readings);
        let fitted = |samples| Trial::new(readings.clone()).run(own_input?, samples);
        let trial =
            fitted(samples).or_else(|| fitted(&[])).unwrap_or_else(|| Trial::new(readings.clone()));
        Description { input: Vec::new(), constraints: trial.lines() }
    })
}

/// The `constraints` of a LeetCode page, whose names are those of the first sample.
pub fn describe_parameters(page: &Page, samples: &[&[u8]]) -> Description {
    let bare = page.sections(Topic::Task).filter(|_| page.is_bare());
    let section =
        page.sections(Topic::Constraints).chain(page.sections(Topic::Hint)).chain(bare).next();
    let texts: Vec<_> = samples.iter().map(|sample| String::from_utf8_lossy(sample)).collect();
    let written: Vec<_> =
        section.into_iter().flatten().flat_map(|line| sentences(without_bullet(line))).collect();
    let task = page.sections(Topic::Task).next().unwrap_or_default();
    let readings = parameters::read(&Reader::new(), &written, task, &texts);
    Description { input: Vec::new(), constraints: Trial::new(readings).lines() }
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
    let on_input = page.sections(Topic::Format(Side::Input)).next();
    match (page.sections(Topic::Constraints).next(), on_input) {
        (Some(listed), _) => cut(Origin::Constraints, as_listed(listed)),
        (None, Some(told)) => {
            let prose = format::without_drawings(told);
            cut(Origin::Input, if page.is_katex { prose } else { paragraphs(&prose) })
        }
        (None, None) if page.is_bare() => {
            cut(Origin::Input, page.sections(Topic::Task).flat_map(as_listed).collect())
        }
        (None, None) => Vec::new(),
    }
}

fn without_bullet(line: &str) -> &str {
    ["- ", "* ", "・", "•"].iter().find_map(|bullet| line.strip_prefix(bullet)).unwrap_or(line)
}
