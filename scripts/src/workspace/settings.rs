//! A problem's settings: the fenced TOML block in the `//!` header of its solution.

use super::Workspace;
use super::judges::{Judge, Judges};
use super::problem::{INTERACTOR, Kind, Problem, Source};
use crate::process::Limits;
use crate::text;
use crate::units::{Size, parse_duration};
use anyhow::{Result, anyhow, bail, ensure};
use std::ops::Range;
use std::time::Duration;
use toml_edit::{Document, Item};

const KEYS: &str = "url, judge, time, memory, stack, output, compare, tolerance, ignore_case, \
                    checker, interactor, expect";

#[derive(Clone, Default)]
pub struct Settings {
    pub url: Option<String>,
    pub judge: Option<String>,
    time: Option<Duration>,
    memory: Option<Size>,
    stack: Option<Size>,
    output: Option<Size>,
    pub comparison: Comparison,
    pub checker: Option<Vec<String>>,
    pub interactor: Option<Vec<String>>,
    /// The verdict that some case must give, if not AC on all.
    pub expect: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub mode: Mode,
    pub tolerance: Option<f64>,
    pub ignore_case: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    Exact,
    #[default]
    Lines,
    Tokens,
}

impl Settings {
    /// The problem's settings, and over them those of `source` if it is a companion.
    pub fn load(workspace: &Workspace, problem: &Problem, source: &Source) -> Result<Settings> {
        if let Some(fault) = &problem.fault {
            bail!("{fault}");
        }
        let mut settings = Settings::default();
        for source in
            [&problem.solution].into_iter().chain(Some(source).filter(|s| s.kind == Kind::Example))
        {
            let applied =
                settings.apply(&workspace.read(&source.path)?, source.kind, &workspace.judges);
            applied
                .map_err(|(line, cause)| anyhow!("{}:{line}: {cause}", source.path.display()))?;
        }
        Ok(settings)
    }

    pub fn judge<'a>(&self, judges: &'a Judges) -> &'a Judge {
        judges.chosen(self.judge.as_deref(), self.url.as_deref())
    }

    pub fn is_interactive(&self, problem: &Problem) -> bool {
        self.interactor.is_some() || problem.companion(INTERACTOR).is_some()
    }

    pub fn limits(&self, judge: &Judge) -> Limits {
        Limits {
            time: self.time.unwrap_or(Duration::from_secs(2)),
            memory: self.memory.unwrap_or(Size::mb(256)),
            stack: self.stack.unwrap_or(judge.stack).min(crate::process::largest_stack()),
            output: self.output.unwrap_or(Size::mb(64)),
        }
    }

    fn apply(&mut self, code: &str, kind: Kind, judges: &Judges) -> Result<(), (usize, String)> {
        let Some(block) = find_block(code)? else { return Ok(()) };
        let toml = block_text(code, block.clone());
        let line = |span: Option<Range<usize>>| {
            block.start + text::line_number(toml.as_bytes(), span.unwrap_or_default().start)
        };
        let table = Document::parse(&toml).map_err(|error| {
            (line(error.span()), format!("{}; a setting looks like time = \"2s\"", error.message()))
        })?;
        for (key, value) in table.iter() {
            let at = line(table.key(key).and_then(|key| key.span()));
            self.set(key, value, kind, judges)
                .map_err(|cause| (at, format!("`{key}`: {cause}")))?;
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: &Item, kind: Kind, judges: &Judges) -> Result<()> {
        // A value of the wrong type fails as a wrong string does, with the valid choices.
        let word = value.as_str().unwrap_or("");
        let size = || word.parse().map_err(anyhow::Error::msg);
        match key {
            "url" if value.is_str() => self.url = Some(word.into()),
            "url" => bail!("write it in quotes"),
            "judge" => self.judge = Some(judges.named(word)?.name.clone()),
            "time" => self.time = Some(parse_duration(word).map_err(anyhow::Error::msg)?),
            "memory" => self.memory = Some(size()?),
            "output" => self.output = Some(size()?),
            "stack" => self.stack = Some(parse_stack(word).map_err(anyhow::Error::msg)?),
            "compare" => {
                self.comparison.mode = match word {
                    "lines" => Mode::Lines,
                    "tokens" => Mode::Tokens,
                    "exact" => Mode::Exact,
                    _ => bail!("choose \"lines\", \"tokens\" or \"exact\""),
                }
            }
            "tolerance" => self.comparison.tolerance = Some(tolerance(value)?),
            "ignore_case" => {
                self.comparison.ignore_case =
                    value.as_bool().ok_or(anyhow!("write true or false"))?;
            }
            "checker" => self.checker = Some(command(value)?),
            "interactor" => self.interactor = Some(command(value)?),
            "expect" => {
                ensure!(
                    kind == Kind::Example,
                    "it belongs in another solution's header, not the main one's"
                );
                let choices = ["AC", "WA", "TLE", "MLE", "OLE", "RE"];
                ensure!(choices.contains(&word), "choose from \"{}\"", choices.join("\", \""));
                self.expect = Some(word.to_owned()).filter(|word| word != "AC");
            }
            _ => match text::nearest(key, KEYS.split(", ")) {
                Some(nearest) => {
                    bail!("no such setting (did you mean `{nearest}`?); there are {KEYS}")
                }
                None => bail!("no such setting; there are {KEYS}"),
            },
        }
        let Comparison { mode, tolerance, .. } = self.comparison;
        ensure!(
            mode != Mode::Exact || tolerance.is_none(),
            "\"exact\" allows no `tolerance`; drop one"
        );
        Ok(())
    }
}

/// "unlimited" is more than any judge's memory limit lets a stack grow.
pub fn parse_stack(text: &str) -> Result<Size, String> {
    if text == "unlimited" { Ok(Size::mb(4096)) } else { text.parse() }
}

fn tolerance(value: &Item) -> Result<f64> {
    match value.as_float().or(value.as_integer().map(|whole| whole as f64)) {
        Some(error) if error > 0.0 && error < 1.0 => Ok(error),
        Some(error @ 10.0..1e300) => {
            bail!("{error:e} would accept anything; did you mean {:e}?", 1.0 / error)
        }
        _ => bail!("write a number above 0 and below 1, such as 1e-6"),
    }
}

fn command(value: &Item) -> Result<Vec<String>> {
    let words = value.as_array().filter(|words| !words.is_empty());
    let words =
        words.and_then(|words| words.iter().map(|word| word.as_str().map(str::to_owned)).collect());
    words.ok_or(anyhow!("write a command as an array, such as [\"python3\", \"check.py\"]"))
}

/// The lines between the block's fences, counted from 0.
pub fn find_block(code: &str) -> Result<Option<Range<usize>>, (usize, String)> {
    let (mut block, mut start) = (None, None);
    // A module further down may have a header of its own.
    let in_header =
        |line: &&str| !["mod ", "pub ", "fn "].iter().any(|item| line.starts_with(item));
    for (index, line) in code.lines().take_while(in_header).enumerate() {
        let Some(comment) = line.trim().strip_prefix("//!") else { continue };
        let fence =
            comment.trim().strip_prefix("```").map(|label| label.trim_start_matches('`').trim());
        match (fence, start) {
            (Some(""), Some(first)) => (block, start) = (Some(first..index), None),
            (Some(label), None) if label.eq_ignore_ascii_case("toml") => {
                if block.is_some() {
                    return Err((index + 1, "a second block of settings; merge the two".into()));
                }
                start = Some(index + 1);
            }
            _ => {}
        }
    }
    start.map_or(Ok(block), |line| {
        Err((line, "the block of settings has no closing ``` line".into()))
    })
}

fn block_text(code: &str, block: Range<usize>) -> String {
    let lines = code.lines().take(block.end).skip(block.start);
    lines.map(|line| format!("{}\n", line.trim().trim_start_matches("//!"))).collect()
}
