//! What becomes of a failing input: it is shrunk, shown, and saved as a case.

use super::trial::{Bench, Culprit, Failure, Setup};
use super::{derive, explain, shrink};
use crate::report::say;
use crate::units::{Size, count};
use crate::verdict::{Referee, Status, Verdict};
use crate::workspace::cases::{Sample, Store, Stored};
use crate::workspace::problem::Solution;
use crate::workspace::problem::{Role, Source};
use anyhow::{Result, bail};

pub fn conclude(
    setup: &Setup,
    entry: Solution,
    mut failure: Failure,
    ran: usize,
    seed: u64,
) -> Result<Status> {
    let mut bench = Bench::new(setup)?;
    let ran = count(ran, "input");
    if failure.culprit == Culprit::Reference {
        bench.locate(&mut failure)?;
        explain("the reference", &failure.judgement);
        let path = Source::with_role(&entry.problem.name, Role::Reference).path;
        let advice = format!("mend {}, or gen.rs if that input is not valid", path.display());
        bail!("the reference failed after {ran}, so nothing was saved; {advice}");
    }
    if failure.judgement.verdict() == Verdict::JE {
        explain("the judging", &failure.judgement);
        bail!("the judging failed after {ran}, so nothing was saved");
    }
    let shrunk = shrink_and_describe(&mut bench, &mut failure, seed)?;
    if setup.cancel.check().is_ok() {
        bench.locate(&mut failure)?;
    }
    say(format!("found after {ran}; {shrunk}"));
    explain(&entry.source.stem, &failure.judgement);
    save(&setup.solution, entry, failure)?;
    Ok(Status::Failed)
}

fn shrink_and_describe(bench: &mut Bench, failure: &mut Failure, seed: u64) -> Result<String> {
    let Some(record) = failure.input.record() else {
        return Ok("not shrunk, as gen.rs does not use the generator library".into());
    };
    let found = Size(failure.input.text.len() as u64);
    let cut = if shrink::shrink(bench, failure, record, seed)? { "" } else { " (cut short)" };
    Ok(match Size(failure.input.text.len() as u64) {
        left if left < found => format!("shrunk from {found} to {left}{cut}"),
        _ => format!("nothing shorter failed{cut}"),
    })
}

fn save(referee: &Referee, entry: Solution, failure: Failure) -> Result<()> {
    let lacks_answer = failure.answer.is_none() && referee.needs_answer();
    let sample = Sample { name: None, input: failure.input.text, answer: failure.answer };
    let (what, case) =
        match Store::open(referee.workspace, entry.problem)?.add(&sample, "stress-")? {
            Stored::New(case) | Stored::Completed(case) => ("saved as", case),
            Stored::Known(case) => ("already saved as", case),
            Stored::Disputed(case) => {
                ("already saved, with an answer that is not the reference's, as", case)
            }
        };
    let note = if lacks_answer { ", with no answer: write its .out" } else { "" };
    say(format!("{what} {}/{case}.in{note}", entry.problem.cases_folder().display()));
    let generator = Source::with_role(&entry.problem.name, Role::Generator).path;
    if referee.workspace.read(&generator).is_ok_and(|code| code.starts_with(derive::HEADER)) {
        let path = generator.display();
        say(format!("if the statement forbids this input, delete the case and edit {path}"));
    }
    say(format!("next: {}", crate::report::judging::rerun(entry, &case)));
    Ok(())
}
