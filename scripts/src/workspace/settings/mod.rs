//! A problem's settings: the fenced TOML block in the `//!` header of its solution.

pub mod comparison;
pub mod header;
#[cfg(test)]
mod tests;
mod values;

pub use values::{DataFiles, Verdict, is_plain_file_name};

use super::judges::{Judge, Judges};
use super::problem::{Problem, Role, Solution};
use super::scores::Objective;
use super::tools::Package;
use super::{Workspace, files, saves};
use crate::process::{Limits, largest_stack};
use crate::text;
use crate::units::{Size, parse_duration, parse_stack};
use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use comparison::{AnyOrder, Comparison, Mode};
use header::{Flaw, KEYS};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;
use toml_edit::Item;

/// What the header says. The defaults, some of which are the judge's, come with the methods.
#[derive(Clone, Default)]
pub struct Settings {
    pub url: Option<String>,
    pub judge: Option<String>,
    time: Option<Duration>,
    memory: Option<Size>,
    stack: Option<Size>,
    output: Option<Size>,
    compare: Option<Mode>,
    tolerance: Option<f64>,
    ignore_case: Option<bool>,
    any_order: AnyOrder,
    pub checker: Option<Vec<String>>,
    pub interactor: Option<Vec<String>>,
    pub objective: Option<Objective>,
    /// The official tools, unless a checker or an interactor of the user's judges in their place.
    pub tools: Option<Package>,
    pub files: DataFiles,
    pub input: Option<Passage>,
    pub constraints: Option<Passage>,
    /// The verdict that some case must give a solution which is known to be wrong.
    pub expect: Option<Verdict>,
    /// The file and line of what looks like a setting, but stands outside the block.
    pub stray: Option<String>,
}

/// A setting of several lines, and where they are.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    pub text: String,
    pub path: PathBuf,
    /// The lines of the file that hold it, counted from 1.
    lines: Range<usize>,
}

impl Passage {
    /// The line of the file that holds this line of the text; both are counted from 1.
    pub fn line_in_file(&self, line: usize) -> usize {
        (self.lines.start + line.saturating_sub(1)).min(self.lines.end - 1)
    }
}

impl Settings {
    /// The problem's settings, and over them the solution's own if it is a companion.
    pub fn load(workspace: &Workspace, Solution { problem, source }: Solution) -> Result<Settings> {
        if let Some(fault) = &problem.fault {
            bail!("{fault}");
        }
        let mut settings = Settings::default();
        let companion = (source.role != Role::Solution).then_some(source);
        for source in [&problem.solution].into_iter().chain(companion) {
            let code = workspace.read(&source.path)?;
            let applied = settings.apply(&code, &source.path, source.role, &workspace.judges);
            applied.map_err(|flaw| flaw.located(&source.path))?;
        }
        let has_checker = settings.checker.is_some() || problem.companion(Role::Checker).is_some();
        if !has_checker && !settings.is_interactive(problem) {
            settings.tools = Package::of(&workspace.root, problem);
        }
        Ok(settings)
    }

    pub fn judge<'a>(&self, judges: &'a Judges) -> &'a Judge {
        judges.chosen(self.judge.as_deref(), self.url.as_deref())
    }

    pub fn is_interactive(&self, problem: &Problem) -> bool {
        let has_tester = self.tools.as_ref().is_some_and(|package| package.has_tester);
        has_tester || self.interactor.is_some() || problem.companion(Role::Interactor).is_some()
    }

    /// Whether its scores are compared from run to run.
    pub fn is_scored(&self) -> bool {
        self.objective.is_some() || self.tools.is_some()
    }

    pub fn limits(&self, judge: &Judge) -> Limits {
        Limits {
            time: self.time.unwrap_or(Duration::from_secs(2)),
            memory: self.memory.unwrap_or(Size::mb(256)),
            stack: self.stack.unwrap_or(judge.stack).min(largest_stack()),
            output: self.output.unwrap_or(Size::mb(64)),
        }
    }

    /// A `compare` in the header sets aside all of the judge's default.
    pub fn comparison(&self, judge: &Judge) -> Comparison {
        let mode = self.compare.or((self.any_order != AnyOrder::No).then_some(Mode::Values));
        Comparison {
            mode: mode.unwrap_or(judge.compare),
            tolerance: self.tolerance,
            ignore_case: self.ignore_case.unwrap_or(mode.is_none() && judge.ignore_case),
            any_order: self.any_order,
        }
    }

    fn apply(&mut self, code: &str, path: &Path, role: Role, judges: &Judges) -> Result<(), Flaw> {
        let block = header::find_block(code)?;
        if let Some(at) = header::stray_setting(code, &block.clone().unwrap_or_default()) {
            self.stray = Some(format!("{}:{}", path.display(), at + 1));
        }
        let Some(block) = block else { return Ok(()) };
        let toml = header::block_text(code, block.clone());
        let line = |offset: usize| block.start + text::line_number(toml.as_bytes(), offset);
        let table = header::parse_block(&toml, block.start)?;
        for (key, value) in table.iter() {
            let span = value.span().unwrap_or_default();
            // TOML drops a line end that follows the opening quotes.
            let first = line(span.start) + usize::from(toml[span.clone()].get(3..4) == Some("\n"));
            let passage = |text: &str| Passage {
                text: text.into(),
                path: path.into(),
                lines: first..line(span.end) + 1,
            };
            let set = self.set(key, value, role, judges, passage).and_then(|()| self.check());
            let at = table.key(key).and_then(|key| key.span()).unwrap_or_default().start;
            set.map_err(|cause| Flaw { line: line(at), cause: format!("`{key}`: {cause}") })?;
        }
        Ok(())
    }

    fn set(
        &mut self,
        key: &str,
        value: &Item,
        role: Role,
        judges: &Judges,
        passage: impl Fn(&str) -> Passage,
    ) -> Result<()> {
        // A value of the wrong type fails as a wrong string does, with the valid choices.
        let word = value.as_str().unwrap_or("");
        let size = || word.parse().map_err(Error::msg);
        let lines = || value.as_str().map(&passage).context("write its lines between ''' and '''");
        match key {
            "url" => self.url = Some(value.as_str().context("write it in quotes")?.into()),
            "judge" => self.judge = Some(judges.named(word)?.name.clone()),
            "time" => self.time = Some(parse_duration(word).map_err(Error::msg)?),
            "memory" => self.memory = Some(size()?),
            "output" => self.output = Some(size()?),
            "stack" => self.stack = Some(parse_stack(word).map_err(Error::msg)?),
            "compare" => self.compare = Some(word.to_owned().try_into().map_err(Error::msg)?),
            "tolerance" => self.tolerance = Some(values::tolerance(value)?),
            "ignore_case" => {
                self.ignore_case = Some(value.as_bool().context("write true or false")?)
            }
            "any_order" => self.any_order = values::any_order(value)?,
            "checker" => self.checker = Some(values::command(value)?),
            "interactor" => self.interactor = Some(values::command(value)?),
            "objective" => self.objective = Some(Objective::named(word)?),
            "files" => self.files = values::data_files(value)?,
            "input" => self.input = Some(lines()?),
            "constraints" => self.constraints = Some(lines()?),
            "expect" if role == Role::Solution => {
                bail!("it belongs in another solution's header, not the main one's")
            }
            "expect" => self.expect = values::expected(word)?,
            _ => match text::nearest(key, KEYS.split(", ")) {
                Some(near) => bail!("no such setting (did you mean `{near}`?); there are {KEYS}"),
                None => bail!("no such setting; there are {KEYS}"),
            },
        }
        Ok(())
    }

    /// Refuses two settings that contradict each other.
    fn check(&self) -> Result<()> {
        ensure!(
            self.compare != Some(Mode::Exact) || self.tolerance.is_none(),
            "\"exact\" allows no `tolerance`; drop one"
        );
        ensure!(
            self.any_order == AnyOrder::No || self.compare.is_none_or(|mode| mode == Mode::Values),
            "`any_order` needs compare = \"values\""
        );
        Ok(())
    }
}

/// Writes into a solution's header those of `settings` that it lacks, and gives their keys.
/// `rewrite` may change the code in the same atomic write, which is no save.
pub fn fill_in<'a>(
    workspace: &Workspace,
    problem: &Problem,
    settings: &[(&'a str, header::Value)],
    rewrite: impl FnOnce(String) -> Result<String>,
) -> Result<Vec<&'a str>> {
    let path = &problem.solution.path;
    saves::write_unnoticed(&workspace.root, path, || {
        let old = workspace.read(path)?;
        let (filled, keys) = header::fill(&old, settings).map_err(|flaw| flaw.located(path))?;
        let new = rewrite(filled)?;
        let checked = Settings::default().apply(&new, path, Role::Solution, &workspace.judges);
        checked.map_err(|flaw| anyhow!("{}: {}", path.display(), flaw.cause))?;
        if new != old {
            let full = workspace.root.join(path);
            let had_bom =
                std::fs::read(&full).is_ok_and(|bytes| bytes.starts_with(b"\xEF\xBB\xBF"));
            let bom = if had_bom { "\u{feff}" } else { "" };
            files::replace(&full, format!("{bom}{new}").as_bytes())?;
        }
        Ok(keys)
    })
}
