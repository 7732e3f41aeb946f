//! Judges one run. `test`, `watch`, `stress` and `bundle` all come through here.

use super::compare;
use super::crash::{self, Panic, Printed};
use super::judgement::{Arbiter, Cause, Judgement, Seen, Verdict};
use super::official;
use super::snippet::{Keep, Snippet};
use super::testlib::{NamedFiles, remarks, ruling, save};
use crate::build::lineup::Runnable;
use crate::build::tools::Tools;
use crate::process::keeper::Files;
use crate::process::{End, Limits, Outcome, Program, Runner, Scratch};
use crate::units::Size;
use crate::workspace::Workspace;
use crate::workspace::cases::Case;
use crate::workspace::settings::DataFiles;
use crate::workspace::settings::comparison::Comparison;
use anyhow::Result;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek};
use std::path::PathBuf;
use std::time::Duration;

/// Enough of stderr to hold a panic's message and backtrace.
const STDERR_READ: u64 = 256 << 10;

/// One built solution, and the rules it is held to.
#[derive(Clone)]
pub struct Referee<'a> {
    pub workspace: &'a Workspace,
    pub executable: PathBuf,
    pub limits: Limits,
    pub comparison: Comparison,
    pub checker: Option<Vec<OsString>>,
    pub interactor: Option<Vec<OsString>>,
    /// With these, the checker is their `vis`, or the interactor their `tester`.
    pub tools: Option<Tools>,
    /// It runs in an empty folder, as on a judge, and not in the workspace's root.
    pub runs_apart: bool,
    pub keep: Keep,
    /// It fills in [`Judgement::writes`], which takes a little time.
    pub counts_writes: bool,
    files: DataFiles,
    variables: Vec<(String, String)>,
}

impl<'a> Referee<'a> {
    pub fn new(workspace: &'a Workspace, runnable: &Runnable) -> Referee<'a> {
        let Runnable { settings, judge, tools, .. } = runnable;
        let (checker, interactor) = match tools {
            Some(Tools { tester: Some(tester), .. }) => (None, Some(vec![tester.into()])),
            Some(Tools { vis: Some(vis), .. }) => (Some(vec![vis.into()]), None),
            _ => (runnable.checker.clone(), runnable.interactor.clone()),
        };
        Referee {
            workspace,
            executable: runnable.compiled.executable.clone(),
            limits: settings.limits(judge),
            comparison: settings.comparison(judge),
            checker,
            interactor,
            tools: tools.clone(),
            runs_apart: settings.files.are_used(),
            keep: Keep::Brief,
            counts_writes: false,
            files: settings.files.clone(),
            variables: judge.variables.clone().into_iter().collect(),
        }
    }

    /// Neither a checker nor an interactor can judge in an answer's place.
    pub fn needs_answer(&self) -> bool {
        self.checker.is_none() && self.interactor.is_none()
    }

    pub fn judge_case(&self, runner: &mut Runner, case: &Case) -> Result<Judgement> {
        let mut judgement = match self.load(runner, case) {
            Ok(answer) => self.judge(runner, answer)?,
            Err(error) => Cause::from(error).into(),
        };
        if let Cause::NoAnswer(path) = &mut judgement.cause {
            *path = case.input.as_ref().map(|input| input.with_extension("out"));
        }
        Ok(judgement)
    }

    /// Gives the input to `runner`, and returns the answer.
    pub fn load(&self, runner: &mut Runner, case: &Case) -> Result<Option<Vec<u8>>> {
        let as_judged = |text| self.comparison.as_judged(text);
        runner.set_input(&as_judged(case.read_input(&self.workspace.root)?))?;
        Ok(case.read_answer(&self.workspace.root)?.map(as_judged))
    }

    /// Judges a run on the input that `runner` holds.
    pub fn judge(&self, runner: &mut Runner, answer: Option<Vec<u8>>) -> Result<Judgement> {
        let most = self.keep.bytes();
        let answer_seen = answer.as_ref().map(|answer| Snippet::head_of(answer, most));
        let mut judgement = match &self.interactor {
            Some(interactor) => {
                self.interact(runner, interactor, answer.as_deref(), self.program())?
            }
            None => self.solve(runner, answer)?,
        };
        let seen = &mut judgement.seen;
        seen.stderr = Snippet::tail(&runner.files.errors, most)?;
        let hides_panic = match judgement.cause {
            Cause::Panic { .. } => self.keep == Keep::Brief,
            // It only means that the tester hung up.
            Cause::Rejected { by: Arbiter::Tester, .. } => true,
            _ => false,
        };
        if hides_panic && let Some(panic) = Panic::find(&seen.stderr.text()) {
            seen.stderr.bytes = panic.before.into();
        }
        if self.keep == Keep::Whole || judgement.cause.verdict() != Verdict::AC {
            (seen.input, seen.answer) = (Snippet::head(&runner.files.input, most)?, answer_seen);
            if self.interactor.is_none() {
                seen.output = Snippet::head(&runner.files.output, most)?;
            }
        }
        Ok(judgement)
    }

    /// For a panic inside a crate, runs the input that `runner` holds once more, with a backtrace,
    /// to find the user's line. Any other judgement comes back as it is.
    pub fn locate(
        &self,
        runner: &mut Runner,
        answer: Option<&[u8]>,
        judgement: Judgement,
    ) -> Result<Judgement> {
        let Cause::Panic { message, site: None } = judgement.cause else { return Ok(judgement) };
        let mut traced = self.program();
        traced.variables.push(("RUST_BACKTRACE".into(), "1".into()));
        traced.limits.time += Duration::from_secs(5);
        traced.limits.memory.0 += Size::mb(512).0;
        traced.limits.output.0 += STDERR_READ;
        match &self.interactor {
            Some(interactor) => drop(self.interact(runner, interactor, answer, traced)?),
            None => drop(self.run(runner, traced)?),
        }
        let site = crash::site_in_backtrace(&stderr(runner)?, &self.workspace.root);
        Ok(Judgement { cause: Cause::Panic { message, site }, ..judgement })
    }

    fn program(&self) -> Program {
        let mut program = Program::new(vec![self.executable.clone().into()], self.limits);
        program.variables = self.variables.clone();
        program.reads_stdin = self.files.input.is_none();
        program
    }

    /// Gives `program` a folder of its own, with its input file, if it is to have one.
    fn set_apart(&self, runner: &Runner, program: &mut Program) -> Result<Option<Scratch>> {
        if !self.runs_apart {
            return Ok(None);
        }
        let folder = self.workspace.scratch()?;
        if let Some(name) = &self.files.input {
            save(&runner.files.input, &folder.path().join(name))?;
        }
        program.folder = Some(folder.path().into());
        Ok(Some(folder))
    }

    /// Leaves the output with `runner`. Also names the output file, if that was not written.
    fn run(&self, runner: &mut Runner, mut program: Program) -> Result<(Outcome, Option<String>)> {
        let folder = self.set_apart(runner, &mut program)?;
        let outcome = runner.solve(program)?;
        let (Some(folder), Some(name)) = (folder, &self.files.output) else {
            return Ok((outcome, None));
        };
        let Ok(mut written) = File::open(folder.path().join(name)) else {
            return Ok((outcome, Some(name.clone())));
        };
        let mut output = &runner.files.output;
        output.set_len(0)?;
        output.rewind()?;
        io::copy(&mut written, &mut output)?;
        Ok((outcome, None))
    }

    fn solve(&self, runner: &mut Runner, answer: Option<Vec<u8>>) -> Result<Judgement> {
        let writes_before = if self.counts_writes { runner.writes() } else { 0 };
        let (outcome, unwritten) = self.run(runner, self.program())?;
        let writes = if self.counts_writes { writes_of_output(runner, writes_before)? } else { 0 };
        let usage = Some(outcome.usage);
        if let Some(crash) = self.crash(runner, &outcome, answer.as_deref())? {
            return Ok(Judgement { usage, writes, ..crash.into() });
        }
        let Files { input, output, .. } = &runner.files;
        let judgement = match (unwritten, &self.checker, answer) {
            (Some(name), ..) => Cause::NoOutputFile(name).into(),
            (_, None, None) => Cause::NoAnswer(None).into(),
            (_, None, Some(answer)) => {
                let difference = compare::difference(answer, output, self.comparison)?;
                difference.map_or(Cause::Accepted, |found| Cause::Differs(Box::new(found))).into()
            }
            (_, Some(checker), answer) => {
                let files = NamedFiles::new(self.workspace, input, answer.as_deref())?;
                files.set_output(output)?;
                self.check(runner, checker, &files, answer.is_some())?
            }
        };
        Ok(Judgement { usage, writes, ..self.unless_panicked(runner, judgement)? })
    }

    /// A thread can panic without ending the program. Unless all was right, that is the cause.
    fn unless_panicked(&self, runner: &Runner, judgement: Judgement) -> Result<Judgement> {
        if matches!(judgement.verdict(), Verdict::WA | Verdict::NA)
            && let Some(panic) = Panic::find(&stderr(runner)?)
        {
            return Ok(panic.cause(&self.workspace.root).into());
        }
        Ok(judgement)
    }

    fn check(
        &self,
        runner: &mut Runner,
        checker: &[OsString],
        files: &NamedFiles,
        has_answer: bool,
    ) -> Result<Judgement> {
        if self.tools.is_some() {
            return official::score(runner, checker, files, &self.limits);
        }
        let outcome = runner.check(files.program(checker, &self.limits))?;
        Ok(ruling(Arbiter::Checker, &outcome.end, &remarks(runner)?, has_answer))
    }

    fn crash(
        &self,
        runner: &Runner,
        outcome: &Outcome,
        answer: Option<&[u8]>,
    ) -> Result<Option<Cause>> {
        let errors = runner.files.errors.metadata()?.len();
        let output =
            if self.interactor.is_some() { 0 } else { runner.files.output.metadata()?.len() };
        let surplus = answer.map_or(0, |answer| output.saturating_sub(2 * answer.len() as u64));
        let printed = Printed { most: Size(output.max(errors)), surplus: Size(surplus + errors) };
        let stderr = if outcome.end.is_success() { String::new() } else { stderr(runner)? };
        Ok(crash::diagnose(outcome, &self.limits, printed, &stderr, &self.workspace.root))
    }

    fn interact(
        &self,
        runner: &mut Runner,
        interactor: &[OsString],
        answer: Option<&[u8]>,
        mut solution: Program,
    ) -> Result<Judgement> {
        let files = NamedFiles::new(self.workspace, &runner.files.input, answer)?;
        let _folder = self.set_apart(runner, &mut solution)?;
        // In a dialogue, no rejection is put down to a missing answer.
        let has_answer = true;
        let (dialogue, ruled);
        if self.tools.is_some() {
            let tester = official::program(interactor, &files, &self.limits);
            dialogue = runner.behind_tester(solution, tester)?;
            ruled = official::ruling(Arbiter::Tester, &dialogue.interactor.end, &remarks(runner)?);
        } else {
            dialogue = runner.interact(solution, files.program(interactor, &self.limits))?;
            let (end, said) = (&dialogue.interactor.end, remarks(runner)?);
            ruled = ruling(Arbiter::Interactor, end, &said, has_answer);
        }
        let solution_slept = dialogue.solution.end == End::Asleep;
        let interactor_slept = dialogue.interactor.end == End::Asleep;
        let accepts = ruled.verdict() == Verdict::AC;
        let judgement = match (self.crash(runner, &dialogue.solution, None)?, &self.checker) {
            _ if dialogue.interactor_ended_first && !accepts => ruled,
            // Had it been waiting for the solution, it would have woken at the solution's end.
            _ if solution_slept && interactor_slept => ruled,
            _ if solution_slept && !dialogue.interactor_ended_first => Cause::Deadlock.into(),
            (Some(crash), _) => crash.into(),
            (None, Some(checker)) if accepts => self.check(runner, checker, &files, has_answer)?,
            (None, _) => self.unless_panicked(runner, ruled)?,
        };
        let seen = Seen { dialogue: dialogue.last_lines, ..Seen::default() };
        Ok(Judgement { usage: Some(dialogue.solution.usage), seen, ..judgement })
    }
}

/// At least this many since `before` went to the output: each byte on stderr may have been one.
fn writes_of_output(runner: &Runner, before: u64) -> Result<u64> {
    let (output, errors) = (runner.files.output.metadata()?, runner.files.errors.metadata()?);
    // The keeper's reply is one too.
    let others = before + errors.len() + 1;
    Ok(runner.writes().saturating_sub(others).min(output.len()))
}

fn stderr(runner: &Runner) -> Result<String> {
    Ok(Snippet::tail(&runner.files.errors, STDERR_READ)?.text())
}
