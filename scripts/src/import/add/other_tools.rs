//! The test files of cargo-compete (`testcases/a.yml`) and cph (`.cph/*.prob`).

use super::archive;
use super::haul::{Haul, Remark, as_file, case_name};
use super::task::{Channels, Task, Test};
use crate::import::statement::ErrorKind;
use crate::text::decode;
use crate::units::parse_duration;
use crate::workspace::cases::Sample;
use anyhow::{Context, Result, bail, ensure};
use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;

pub fn is_cargo_compete(start: &[u8]) -> bool {
    let mut lines = start.split(|&byte| byte == b'\n').take(5).map(<[u8]>::trim_ascii_end);
    lines.any(|line| line == b"type: Batch" || line == b"type: Interactive")
}

pub fn is_cph(start: &[u8]) -> bool {
    start.trim_ascii_start().starts_with(b"{")
        && memchr::memmem::find(start, b"\"tests\"").is_some()
}

pub fn from_cph(bytes: Vec<u8>) -> Result<Haul> {
    let task: Task = serde_json::from_slice(&decode(bytes)?).context("it is no file of cph's")?;
    let is_written = |text: &str| !text.trim().is_empty();
    let mut haul = Haul::default();
    for Test { input, output } in &task.tests {
        let answer = output.as_deref().filter(|output| is_written(output)).map(as_file);
        // The editor starts each new case with two empty boxes.
        if is_written(input) || answer.is_some() {
            haul.samples.push(Sample { name: None, input: as_file(input), answer });
        }
    }
    if task.local != Some(true) {
        haul.terms.url = task.url.clone().filter(|url| url.starts_with("http"));
        haul.terms.time = task.time_limit.and_then(|ms| parse_duration(&format!("{ms}ms")).ok());
        haul.terms.memory = task.memory_limit.and_then(|mb| format!("{mb}MB").parse().ok());
        haul.terms.is_interactive = task.interactive == Some(true);
    }
    let checker = task.custom_checker_path.clone().filter(|path| is_written(path));
    haul.remarks.extend(checker.map(Remark::ForeignChecker));
    match task.channels() {
        Channels::Standard => {}
        Channels::Files(names) => haul.terms.files = Some(names),
        Channels::UnnamedFiles => haul.remarks.push(Remark::UnnamedFiles),
    }
    Ok(haul)
}

/// `folder` is the file's own, where the cases that it names under `extend` lie.
pub fn from_cargo_compete(bytes: Vec<u8>, folder: Option<&Path>) -> Result<Haul> {
    let text = String::from_utf8(decode(bytes)?).ok().context("it is not UTF-8")?;
    let yaml = Yaml::parse(&text).context("it is no file of cargo-compete's")?;
    let mut haul = Haul::default();
    match yaml.get("/type") {
        Some("Batch") => {}
        Some("Interactive") => haul.terms.is_interactive = true,
        _ => bail!("it is no file of cargo-compete's: it has no `type: Batch`"),
    }
    haul.terms.time = yaml.get("/timelimit").map(duration).transpose()?;
    take_comparison(&yaml, &mut haul)?;
    haul.remarks.extend(setting_of_cases(&yaml, "timelimit"));
    haul.remarks.extend(setting_of_cases(&yaml, "match"));
    for number in 0..yaml.length("/cases") {
        let field = |key: &str| yaml.get(&format!("/cases/{number}/{key}"));
        let input = field("in").with_context(|| format!("case {} has no `in`", number + 1))?;
        let (name, answer) = (field("name").and_then(case_name), field("out").map(as_file));
        haul.samples.push(Sample { name, input: as_file(input), answer });
    }
    for number in 0..yaml.length("/extend") {
        // The file names its folder even before the system tests are downloaded into it.
        if let (Some(folder), Some(path)) = (folder, yaml.get(&format!("/extend/{number}/path")))
            && folder.join(path).is_dir()
        {
            let mut more = archive::from_folder(&folder.join(path))?;
            haul.samples.append(&mut more.samples);
            haul.remarks.append(&mut more.remarks);
        }
    }
    Ok(haul)
}

fn take_comparison(yaml: &Yaml, haul: &mut Haul) -> Result<()> {
    let error = |kind: &str| -> Result<Option<f64>> {
        let error = yaml.get(&format!("/match/Float/{kind}_error")).map(str::parse::<f64>);
        let error = error.transpose().context("`match` has an error that is no number")?;
        Ok(error.filter(|&error| error > 0.0))
    };
    (haul.terms.tolerance, haul.terms.sole_error) = match (error("absolute")?, error("relative")?) {
        // One tolerance stands for both errors, so the stricter is the safe one.
        (Some(absolute), Some(relative)) => (Some(absolute.min(relative)), None),
        (Some(absolute), None) => (Some(absolute), Some(ErrorKind::Absolute)),
        (None, Some(relative)) => (Some(relative), Some(ErrorKind::Relative)),
        (None, None) => (None, None),
    };
    match yaml.get("/match") {
        Some("Exact") => haul.terms.compare = Some("exact"),
        Some("SplitWhitespace") => haul.terms.compare = Some("tokens"),
        Some("Lines") | None => {}
        Some(other) => haul.remarks.push(Remark::UnknownComparison(other.into())),
    }
    let checker = yaml.get("/match/Checker/cmd");
    haul.remarks.extend(checker.map(|command| Remark::ForeignChecker(command.into())));
    Ok(())
}

/// A header's settings hold for every case, so one that only some have cannot be taken.
fn setting_of_cases(yaml: &Yaml, key: &'static str) -> Option<Remark> {
    let mut names = Vec::new();
    for (list, label) in [("/cases", "name"), ("/extend", "path")] {
        for number in 0..yaml.length(list) {
            let setting = format!("{list}/{number}/{key}");
            if yaml.get(&setting).is_some() || yaml.length(&setting) > 0 {
                let name = yaml.get(&format!("{list}/{number}/{label}"));
                names.push(name.map_or(format!("case {}", number + 1), str::to_owned));
            }
        }
    }
    (!names.is_empty()).then_some(Remark::SettingOfCases(key, names))
}

/// `2s 500ms`.
fn duration(text: &str) -> Result<Duration> {
    let parts = parse_duration(text).or_else(|_| text.split(' ').map(parse_duration).sum());
    parts.map_err(|advice| anyhow::anyhow!("`timelimit`: {advice}"))
}

/// A document by paths such as `/cases/0/in`. Scalars stay text, so that `007` keeps its zeros.
#[derive(Default)]
struct Yaml {
    scalars: HashMap<String, String>,
    lengths: HashMap<String, usize>,
}

impl Yaml {
    const DEEPEST: usize = 10;

    fn parse(text: &str) -> Result<Yaml> {
        let (mut yaml, mut parser) = (Yaml::default(), Parser::new_from_str(text));
        // The path of each list and map that is being read, and whether it is a map.
        let mut open: Vec<(String, bool)> = Vec::new();
        // In a map, the key whose value comes next.
        let mut key = None;
        loop {
            let (event, place) = parser.next_token()?;
            let line = place.line();
            let awaits_key = key.is_none() && matches!(open.last(), Some((_, true)));
            match event {
                Event::StreamEnd => return Ok(yaml),
                Event::Scalar(text, ..) if awaits_key => key = Some(text),
                Event::Scalar(text, style, ..) => {
                    let path = yaml.next_path(&open, key.take());
                    if style != TScalarStyle::Plain || !matches!(&*text, "" | "~" | "null") {
                        yaml.scalars.insert(path, text);
                    }
                }
                Event::MappingStart(..) | Event::SequenceStart(..) => {
                    ensure!(open.len() < Yaml::DEEPEST, "line {line} is nested too deep");
                    let path = yaml.next_path(&open, key.take());
                    open.push((path, matches!(event, Event::MappingStart(..))));
                }
                Event::MappingEnd | Event::SequenceEnd => {
                    open.pop();
                    key = None;
                }
                Event::Alias(_) => bail!("line {line} has an alias; write its value out"),
                _ => {}
            }
        }
    }

    /// Counts one more item of the innermost list or map, and gives its path.
    fn next_path(&mut self, open: &[(String, bool)], key: Option<String>) -> String {
        let Some((within, _)) = open.last() else { return String::new() };
        let number = self.length(within);
        self.lengths.insert(within.clone(), number + 1);
        format!("{within}/{}", key.unwrap_or(number.to_string()))
    }

    fn get(&self, path: &str) -> Option<&str> {
        self.scalars.get(path).map(String::as_str)
    }

    fn length(&self, path: &str) -> usize {
        self.lengths.get(path).copied().unwrap_or(0)
    }
}
