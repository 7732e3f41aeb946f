//! A scored contest's official tools: how each is called, and what its words mean.

use super::crash::Panic;
use super::judgement::{Arbiter, Breakdown, Cause, Judgement};
use super::testlib::{NamedFiles, SCORE, arbiter_limits, last_remarks, number_after, remarks};
use crate::build::tools::Tools;
use crate::process::{End, Limits, Program, Runner};
use crate::units::Size;
use crate::workspace::{Workspace, cases, files};
use anyhow::{Context, Result, bail};
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::Duration;

/// For one run of `gen`, which should be given no more than some tens of seeds.
const GENERATING: Limits = Limits {
    time: Duration::from_secs(20),
    memory: Size::mb(2048),
    stack: Size::mb(256),
    output: Size::mb(256),
};

/// A `tester` or a `vis`, to be run beside `files`, where `vis.html` will do no harm.
pub fn program(command: &[OsString], files: &NamedFiles, solution: &Limits) -> Program {
    let folder = Some(files.folder().into());
    Program { folder, ..Program::new(command.into(), arbiter_limits(solution)) }
}

/// Has `vis` score the output in `files`, and draw it there.
pub fn score(
    runner: &mut Runner,
    vis: &[OsString],
    files: &NamedFiles,
    solution: &Limits,
) -> Result<Judgement> {
    let mut vis = program(vis, files, solution);
    vis.command.extend(["input".into(), "output".into()]);
    let outcome = runner.check(vis)?;
    Ok(ruling(Arbiter::Vis, &outcome.end, &remarks(runner)?))
}

/// The page that `vis` draws of the run that `runner` holds, if it draws one.
pub fn picture(
    workspace: &Workspace,
    runner: &mut Runner,
    vis: &Path,
    solution: &Limits,
) -> Result<Option<Vec<u8>>> {
    let files = NamedFiles::new(workspace, &runner.files.input, None)?;
    files.set_output(&runner.files.output)?;
    score(runner, &[vis.into()], &files, solution)?;
    Ok(fs::read(files.folder().join("vis.html")).ok())
}

/// They end well even for an invalid output, to which they give a reason and a score of 0.
pub fn ruling(by: Arbiter, end: &End, said: &str) -> Judgement {
    let reason: Vec<_> = said.lines().filter(|line| !line.trim().starts_with(SCORE)).collect();
    let remarks = last_remarks(&reason.join("\n"));
    let failed = |how| Cause::ArbiterFailed { by, how, remarks: remarks.clone() }.into();
    let rejected = Cause::Rejected { by, remarks: remarks.clone(), had_answer: true };
    let has_exited = matches!(end, End::Exited(_)) && Panic::find(said).is_none();
    match number_after(SCORE, said) {
        Some(0.0) if has_exited => Judgement { score: Some(0.0), ..rejected.into() },
        _ if !end.is_success() => failed(Breakdown::Ended(end.clone())),
        None => failed(Breakdown::NoScore),
        score => Judgement { score, ..Cause::Accepted.into() },
    }
}

/// One input for each seed.
pub fn generate(
    workspace: &Workspace,
    runner: &mut Runner,
    tools: &Tools,
    seeds: &[u64],
) -> Result<Vec<Vec<u8>>> {
    let generator = tools.generator.as_ref().context("the official tools have no `gen`")?;
    let scratch = workspace.scratch()?;
    let (folder, made) = (scratch.path(), scratch.path().join("in"));
    let lines: String = seeds.iter().map(|seed| format!("{seed}\n")).collect();
    fs::write(folder.join("seeds.txt"), lines)?;
    let program = Program::new(vec![generator.into(), "seeds.txt".into()], GENERATING);
    let outcome = runner.check(Program { folder: Some(folder.into()), ..program })?;
    let names = files::list(&made)?;
    let fault = match outcome.end {
        End::Exited(0) if names.len() == seeds.len() => {
            return names.iter().map(|name| cases::read(&made, name.as_ref())).collect();
        }
        End::Exited(0) => "did not write an input for each seed",
        End::OutOfTime | End::Asleep => "did not finish in time",
        _ => "crashed",
    };
    let said: String =
        last_remarks(&remarks(runner)?).iter().map(|line| format!("\n{line}")).collect();
    bail!("from seed {} on, the official `gen` {fault}{said}", seeds[0])
}

#[test]
fn only_a_good_end_with_a_score_passes() {
    use super::judgement::Verdict::*;
    for (end, said, verdict, score) in [
        (End::Exited(0), "Score = 1234\n", AC, Some(1234.0)),
        (End::Exited(0), "Not reachable\r\nScore = 9\r\nturns = 3", AC, Some(9.0)),
        (End::Exited(0), "cannot parse\nScore = 99\nScore = 0", WA, Some(0.0)),
        (End::Exited(1), "out of range\nScore = 0", WA, Some(0.0)),
        (End::Exited(0), "Usage: vis <input> <output>", JE, None),
        (End::Exited(0), "Score = NaN", JE, None),
        (End::Exited(101), "Score = 5\nthread 'main' panicked at a.rs:1:1:\nno", JE, None),
        (End::Exited(101), "Score = 0\nthread 'main' panicked at a.rs:1:1:\nno", JE, None),
        (End::OutOfTime, "Score = 5", JE, None),
    ] {
        let ruled = ruling(Arbiter::Vis, &end, said);
        assert_eq!((ruled.verdict(), ruled.score), (verdict, score), "{said}");
    }
}
