//! Judges one run. `test`, `watch`, `stress` and `bundle` all come through here.

use super::crash::{self, Panic, Printed};
use super::evidence::{self, Snippet};
use super::testlib::{Papers, ruling};
use super::{Evidence, Judgement, Verdict};
use crate::process::{End, Limits, Outcome, Program, Runner};
use crate::text::unix_lines;
use crate::units::Size;
use crate::workspace::Workspace;
use crate::workspace::cases::{self, Case};
use crate::workspace::settings::{Comparison, Mode};
use anyhow::{Result, anyhow};
use std::ffi::OsString;
use std::path::PathBuf;

/// Enough of stderr to hold a panic's message and backtrace.
const STDERR_READ: u64 = 256 << 10;
const KEPT: u64 = 2000;

/// One built solution, and the rules it is held to.
#[derive(Clone)]
pub struct Referee<'a> {
    pub workspace: &'a Workspace,
    pub executable: PathBuf,
    pub limits: Limits,
    pub comparison: Comparison,
    pub checker: Option<Vec<OsString>>,
    pub interactor: Option<Vec<OsString>>,
}

impl Referee<'_> {
    /// Neither a checker nor an interactor can judge in an answer's place.
    pub fn needs_answer(&self) -> bool {
        self.checker.is_none() && self.interactor.is_none()
    }

    pub fn judge_case(&self, runner: &mut Runner, case: &Case) -> Result<Judgement> {
        match self.load(runner, case) {
            Ok(answer) => self.judge(runner, answer),
            Err(error) => Ok(error.into()),
        }
    }

    /// Gives the input to `runner`, and returns the answer.
    pub fn load(&self, runner: &mut Runner, case: &Case) -> Result<Option<Vec<u8>>> {
        let read = |path: &PathBuf| cases::read(&self.workspace.root, path);
        let Some(input) = &case.input else {
            let answer = case.answer.clone().unwrap_or_default();
            return Err(anyhow!("{} has no input: {}.in is missing", answer.display(), case.name));
        };
        let input = read(input)?;
        runner.set_input(&if self.comparison.mode == Mode::Exact {
            input
        } else {
            unix_lines(input)
        })?;
        case.answer.as_ref().map(read).transpose()
    }

    /// Judges a run on the input that `runner` holds.
    pub fn judge(&self, runner: &mut Runner, answer: Option<Vec<u8>>) -> Result<Judgement> {
        let (outcome, mut judgement) = match &self.interactor {
            Some(interactor) => {
                self.interact(runner, interactor, answer.as_deref(), self.program())?
            }
            None => {
                let outcome = runner.solve(self.program())?;
                let judgement = match self.crash(runner, &outcome, answer.as_deref())? {
                    Some(crash) => crash,
                    None => self.assess_output(runner, answer)?,
                };
                (outcome, judgement)
            }
        };
        judgement.usage = Some(outcome.usage);
        judgement.stderr = Snippet::tail(&runner.files.errors, KEPT)?;
        if let Evidence::Panic(_) = judgement.evidence
            && let Some(panic) = Panic::find(&String::from_utf8_lossy(&judgement.stderr.bytes))
        {
            judgement.stderr.bytes = panic.before.into();
        }
        if judgement.verdict != Verdict::AC {
            judgement.input = Snippet::head(&runner.files.input, KEPT)?;
        }
        Ok(judgement)
    }

    /// For a panic inside a crate, reruns the input with a backtrace to find the user's line.
    pub fn locate(
        &self,
        runner: &mut Runner,
        answer: Option<&[u8]>,
        judgement: &mut Judgement,
    ) -> Result<()> {
        let mut traced = Program { backtrace: true, ..self.program() };
        traced.limits.time += std::time::Duration::from_secs(5);
        traced.limits.memory.0 += Size::mb(512).0;
        traced.limits.output.0 += STDERR_READ;
        match &self.interactor {
            Some(interactor) => drop(self.interact(runner, interactor, answer, traced)?),
            None => drop(runner.solve(traced)?),
        }
        judgement.evidence =
            Evidence::Panic(crash::site_in_backtrace(&stderr(runner)?, &self.workspace.root));
        Ok(())
    }

    fn program(&self) -> Program {
        Program {
            command: vec![self.executable.clone().into()],
            limits: self.limits,
            backtrace: false,
        }
    }

    fn crash(
        &self,
        runner: &Runner,
        outcome: &Outcome,
        answer: Option<&[u8]>,
    ) -> Result<Option<Judgement>> {
        let errors = runner.files.errors.metadata()?.len();
        let output =
            if self.interactor.is_some() { 0 } else { runner.files.output.metadata()?.len() };
        let surplus = answer.map_or(0, |answer| output.saturating_sub(2 * answer.len() as u64));
        let printed = Printed { most: Size(output.max(errors)), surplus: Size(surplus + errors) };
        let stderr = if outcome.end.is_success() { String::new() } else { stderr(runner)? };
        Ok(crash::diagnose(outcome, &self.limits, printed, &stderr, &self.workspace.root))
    }

    fn assess_output(&self, runner: &mut Runner, answer: Option<Vec<u8>>) -> Result<Judgement> {
        let judgement = match (&self.checker, answer) {
            (None, Some(answer)) => {
                return Ok(evidence::compare(answer, &runner.files.output, self.comparison)?);
            }
            (None, None) => Judgement::new(Verdict::NA, "no answer to compare with"),
            (Some(checker), answer) => {
                let papers = Papers::new(self.workspace, &runner.files.input, answer.as_deref())?;
                papers.copy("output", &runner.files.output)?;
                let mut judgement = ruling(
                    "checker",
                    &runner.check(papers.program(checker, &self.limits))?,
                    runner,
                )?;
                if answer.is_none() && judgement.verdict != Verdict::AC {
                    judgement.hint =
                        Some("there is no answer, so the checker was given an empty file".into());
                }
                judgement
            }
        };
        Ok(judgement.because(Evidence::Output(Snippet::head(&runner.files.output, KEPT)?)))
    }

    fn interact(
        &self,
        runner: &mut Runner,
        interactor: &[OsString],
        answer: Option<&[u8]>,
        solution: Program,
    ) -> Result<(Outcome, Judgement)> {
        let papers = Papers::new(self.workspace, &runner.files.input, answer)?;
        let dialogue = runner.interact(solution, papers.program(interactor, &self.limits))?;
        let ruled = ruling("interactor", &dialogue.interactor, runner)?;
        let objected_first = dialogue.interactor_ended_first && ruled.verdict != Verdict::AC;
        let mut judgement = match (self.crash(runner, &dialogue.solution, None)?, &self.checker) {
            _ if objected_first => ruled,
            _ if dialogue.solution.end == End::Asleep && !dialogue.interactor_ended_first => {
                let hint = "end each message with a line end and flush it; \
                            #[fastout] and BufWriter hold it back";
                Judgement::new(Verdict::TLE, "both sides were waiting for the other").hint(hint)
            }
            (Some(crash), _) => crash,
            (None, Some(checker)) if ruled.verdict == Verdict::AC => {
                ruling("checker", &runner.check(papers.program(checker, &self.limits))?, runner)?
            }
            (None, _) => ruled,
        };
        judgement.dialogue = dialogue.last_lines;
        Ok((dialogue.solution, judgement))
    }
}

fn stderr(runner: &Runner) -> Result<String> {
    Ok(String::from_utf8_lossy(&Snippet::tail(&runner.files.errors, STDERR_READ)?.bytes)
        .into_owned())
}
