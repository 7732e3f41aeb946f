//! One solution with its stored cases, and what is looked into beyond each verdict.

use super::judgement::{Cause, Judgement, Verdict};
use super::referee::Referee;
use super::snippet::{Keep, read_whole};
use super::{data_set, official};
use crate::build::lineup::Prepared;
use crate::build::tools::Tools;
use crate::input::case::broken_rule;
use crate::process::Runner;
use crate::text::fingerprint_of_lines;
use crate::units::Size;
use crate::workspace::cases::{self, Case};
use crate::workspace::model::{self, Known};
use crate::workspace::problem::{Role, Solution};
use crate::workspace::scores::Objective;
use crate::workspace::settings::Settings;
use crate::workspace::templates::Template;
use crate::workspace::{Workspace, files, saves};
use anyhow::Result;
use std::path::Path;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, SystemTime};

/// How many of a solution's first failures are looked into, which takes more runs.
const LOOKED_INTO: usize = 10;

/// A larger input is not checked against the constraints, which would slow its test.
const LARGEST_CHECKED: Size = Size::mb(16);

/// A solution and its cases.
pub struct Contestant<'a> {
    pub solution: Solution<'a>,
    pub expect: Option<Verdict>,
    /// Or why none of them will run.
    pub(super) entry: Result<Entry<'a>, Cause>,
    /// An input without an answer only has to run within the limits.
    answers_are_optional: bool,
    pub(super) has_every_case: bool,
    /// Present if its scores are compared and recorded.
    pub scoring: Option<Scoring>,
}

pub struct Scoring {
    /// As the header has it.
    pub objective: Option<Objective>,
    /// The text that was built, unless it was saved again during the build.
    pub source: Option<String>,
}

pub(super) struct Entry<'a> {
    solution: Solution<'a>,
    settings: Settings,
    referee: Referee<'a>,
    cases: Vec<Case>,
    /// The problem's input, read only once it is needed.
    model: OnceLock<Result<Option<Known>>>,
    /// The positions of the failures that have been looked into.
    looked_into: Mutex<Vec<usize>>,
}

impl<'a> Contestant<'a> {
    pub fn new(workspace: &'a Workspace, solution: Solution<'a>, prepared: Prepared) -> Self {
        Contestant {
            solution,
            expect: prepared.as_ref().ok().and_then(|runnable| runnable.settings.expect),
            entry: Entry::new(workspace, solution, prepared),
            answers_are_optional: false,
            has_every_case: true,
            scoring: None,
        }
    }

    /// For a scored problem, has its run compared with the best so far, and recorded.
    pub fn with_scoring(mut self, build_started: SystemTime) -> Contestant<'a> {
        if let Ok(Entry { settings, referee, .. }) = &self.entry
            && settings.is_scored()
        {
            let path = &self.solution.source.path;
            let source = referee.workspace.read(path).ok();
            let saved = saves::modified(&referee.workspace.root.join(path));
            let is_newer =
                saved.is_some_and(|saved| build_started < saved && saved <= SystemTime::now());
            let source = if is_newer { None } else { source };
            self.scoring = Some(Scoring { objective: settings.objective, source });
        }
        self
    }

    /// As the proof of a bundle: in an empty folder, and with no need for every answer.
    pub fn for_submission(mut self) -> Contestant<'a> {
        if let Ok(entry) = &mut self.entry {
            entry.referee.runs_apart = true;
        }
        Contestant { answers_are_optional: true, ..self }
    }

    /// Why the header's `input` or `constraints` cannot be used, which stops no test.
    pub fn input_mistake(&self) -> Option<&anyhow::Error> {
        self.entry.as_ref().ok().filter(|entry| entry.states_input())?.model().as_ref().err()
    }

    pub fn time_limit(&self) -> Option<Duration> {
        self.entry.as_ref().ok().map(|entry| entry.referee.limits.time)
    }

    /// Whether a case with this verdict leaves it passing. A solution that is known to be wrong may
    /// fail in any way of its own.
    pub fn gets_by_with(&self, verdict: Verdict) -> bool {
        match verdict {
            Verdict::AC => true,
            Verdict::NA => self.answers_are_optional,
            Verdict::CE | Verdict::JE => false,
            _ => self.expect.is_some(),
        }
    }

    pub fn is_the_template(&self) -> bool {
        let Ok(Entry { referee, solution, .. }) = &self.entry else { return false };
        Template::SOLUTION.is_untouched_in(referee.workspace, solution.source).unwrap_or(false)
    }

    pub fn cases(&self) -> &[Case] {
        self.entry.as_ref().map_or(&[], |entry| &entry.cases)
    }
}

/// Keeps only the case of that name, to be shown whole, and the contestants that have it.
pub fn narrow(contestants: &mut Vec<Contestant>, name: &str) -> Result<()> {
    let mut others = Vec::new();
    contestants.retain_mut(|contestant| {
        contestant.has_every_case = false;
        let Ok(entry) = &mut contestant.entry else { return true };
        entry.referee.keep = Keep::Whole;
        others.extend(entry.cases.extract_if(.., |case| !case.is_called(name)));
        !entry.cases.is_empty()
    });
    if contestants.is_empty() { Err(cases::unknown(name, &others)) } else { Ok(()) }
}

impl<'a> Entry<'a> {
    fn new(
        workspace: &'a Workspace,
        solution: Solution<'a>,
        prepared: Prepared,
    ) -> Result<Self, Cause> {
        let runnable = prepared?;
        let cases = cases::find(workspace, solution.problem)?;
        let referee = Referee::new(workspace, &runnable);
        let (model, looked_into) = Default::default();
        Ok(Entry { solution, settings: runnable.settings, referee, cases, model, looked_into })
    }

    pub fn judge(&self, runner: &mut Runner, position: usize) -> Result<Judgement> {
        let (referee, case) = (&self.referee, &self.cases[position]);
        let mut judgement = referee.judge_case(runner, case)?;
        if judgement.usage.is_none() {
            return Ok(judgement);
        }
        if referee.keep == Keep::Whole {
            self.add_paths(&mut judgement, runner, case)?;
        }
        if self.settings.is_scored() {
            judgement.input_id = Some(fingerprint_of_lines(&read_whole(&runner.files.input)?));
        }
        if self.states_input()
            && runner.files.input.metadata()?.len() <= LARGEST_CHECKED.0
            && let Ok(Some(Known { model, notation, .. })) = self.model()
        {
            // An input in another form breaks no rule that can be named.
            let broken = broken_rule(model, &**notation, &read_whole(&runner.files.input)?);
            judgement.broken_rule = broken.ok().flatten().map(Box::new);
        }
        let has_failed = !matches!(judgement.verdict(), Verdict::AC | Verdict::NA | Verdict::JE);
        if has_failed && self.is_among_the_first(position) {
            let answer = case.read_answer(&referee.workspace.root)?;
            judgement = referee.locate(runner, answer.as_deref(), judgement)?;
            if let Ok(Some(Known { model, .. })) = self.model() {
                let found =
                    data_set::find(referee, runner, &model.shape, answer.as_deref(), &judgement)?;
                judgement.data_set = found.map(Box::new);
            }
        }
        Ok(judgement)
    }

    /// Says where the picture, and each text that is too long to show, can be read. Those that are
    /// the run's own are saved for that.
    fn add_paths(&self, judgement: &mut Judgement, runner: &mut Runner, case: &Case) -> Result<()> {
        let Referee { workspace, tools, limits, .. } = &self.referee;
        let folder = Path::new("target/runs").join(self.solution.title());
        let keep = |extension: &str, contents: &[u8]| {
            let path = folder.join(format!("{}.{extension}", case.name));
            files::replace(&workspace.root.join(&path), contents).map(|()| Some(path))
        };
        let seen = &mut judgement.seen;
        seen.input.file = case.input.clone();
        if let Some(answer) = &mut seen.answer {
            answer.file = case.answer.clone();
        }
        if seen.output.left_out > 0 {
            seen.output.file = keep("stdout", &read_whole(&runner.files.output)?)?;
        }
        if seen.stderr.left_out > 0 {
            seen.stderr.file = keep("stderr", &read_whole(&runner.files.errors)?)?;
        }
        if judgement.score.is_some()
            && let Some(Tools { vis: Some(vis), .. }) = tools
            && let Some(picture) = official::picture(workspace, runner, vis, limits)?
        {
            seen.picture = keep("html", &picture)?;
        }
        Ok(())
    }

    /// A companion shares the main solution's cases, and one word about them is enough.
    fn states_input(&self) -> bool {
        let is_stated = self.settings.input.is_some() || self.settings.constraints.is_some();
        is_stated && self.solution.source.role == Role::Solution
    }

    fn model(&self) -> &Result<Option<Known>> {
        let (workspace, problem) = (self.referee.workspace, self.solution.problem);
        self.model.get_or_init(|| model::for_cases(workspace, problem, &self.settings))
    }

    /// True for the first few failures in the order of the cases, whichever thread ends first.
    fn is_among_the_first(&self, position: usize) -> bool {
        let mut known = self.looked_into.lock().expect("nothing panics with it");
        let is_early = known.iter().filter(|&&earlier| earlier < position).count() < LOOKED_INTO;
        if is_early {
            known.push(position);
        }
        is_early
    }
}
