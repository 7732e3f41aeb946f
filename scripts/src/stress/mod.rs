//! `just stress`: find an input on which a solution fails, shrink it, and save it as a case.

mod derive;
mod format;
mod generator;
mod record;
mod search;
mod shrink;
mod trial;

pub use search::Budget;

use crate::report::detail::Detail;
use crate::report::{Screen, Style, say, warn};
use crate::units::{Size, count, show_duration};
use crate::verdict::lineup::{self, Entry};
use crate::verdict::{Judgement, Referee, Status, Verdict};
use crate::workspace::Workspace;
use crate::workspace::cargo::{Cargo, Profile};
use crate::workspace::cases::{Sample, Store, Stored};
use crate::workspace::problem::{GENERATOR, Kind, Problem, REFERENCE, Source};
use crate::workspace::settings::Settings;
use anyhow::{Result, bail, ensure};
use std::time::{Duration, Instant};
use trial::{Bench, Culprit, Failure, Setup};

/// Writes the missing `gen.rs` from the solution's `input!` calls, or else leaves a template.
pub fn write_generator(workspace: &Workspace, problem: &Problem) -> Result<()> {
    let settings = Settings::load(workspace, problem, &problem.solution)?;
    let (from, path) =
        (problem.solution.path.display(), Source::companion(&problem.name, GENERATOR).path);
    let code = workspace.read(&problem.solution.path)?;
    let file = syn::parse_file(&code).map_err(|error| {
        anyhow::anyhow!(
            "{from}:{}: {error}; `just test {}` has the details",
            error.span().start().line,
            problem.name
        )
    })?;
    let format = match settings.is_interactive(problem) {
        true => Err("the input is the interactor's to read".into()),
        false => format::read(&file),
    };
    match format {
        Ok(format) => workspace.create(&path, derive::generator(&format).as_bytes())?,
        Err(part) => {
            workspace.create(&path, workspace.template(GENERATOR)?.as_bytes())?;
            bail!(
                "cannot derive a generator from {from}: {part}\nfill in the template at {}, then run this again",
                path.display()
            );
        }
    }
    say(format!(
        "wrote {} from the solution's `input!`; edit its ranges to fit the statement",
        path.display()
    ));
    Ok(())
}

pub fn run(cargo: &Cargo, entry: Entry, budget: &Budget) -> Result<Status> {
    let problem = entry.problem;
    let generator = Source::companion(&problem.name, GENERATOR);
    Settings::load(cargo.workspace, problem, entry.source)?;
    let reference = problem.companion(REFERENCE).filter(|&source| source != entry.source);
    let entries: Vec<_> =
        [entry].into_iter().chain(reference.map(|source| Entry::new(problem, source))).collect();
    let (contestants, built) = lineup::prepare(cargo, &entries, Profile::Dev, Some(&generator))?;
    let mut referees = Vec::new();
    for (contestant, blame) in contestants.into_iter().zip([Status::Failed, Status::Faulty]) {
        match contestant.referee {
            Ok(referee) => referees.push(referee),
            Err(obstacle) => return Ok(explain(&problem.name, &obstacle).max(blame)),
        }
    }
    let executable = match lineup::executable(&built, &generator, Verdict::JE) {
        Ok(executable) => executable,
        Err(obstacle) => return Ok(explain(&problem.name, &obstacle)),
    };
    let solution = referees.remove(0);
    let reference = referees.pop().filter(|_| solution.interactor.is_none()).map(generous);
    let unchecked =
        reference.is_none() && solution.checker.is_none() && solution.interactor.is_none();
    let setup = Setup { solution, reference, generator: executable, cancel: cargo.cancel };

    say(format!("stressing {} with --seed {}", entry.source.path.display(), budget.seed));
    let started = Instant::now();
    let mut search = search::search(&setup, budget)?;
    if let Some((number, failure)) = search.first.take() {
        return conclude(&setup, entry, failure?, number + 1, budget.seed);
    }
    let ran = format!("{} ran in {}", count(search.ran, "input"), show_duration(started.elapsed()));
    if cargo.cancel.check().is_ok() {
        ensure!(search.ran > 0, "the generator is at fault: `assume` rejected every input");
    }
    if let Some(distinct) = search.few_distinct() {
        warn(format!(
            "the inputs repeat: only {} in all; draw more from the seed in {}",
            count(distinct, "different one"),
            generator.path.display()
        ));
    }
    if unchecked {
        let advice = format!("`just new {} --with brute` starts one", problem.name);
        warn(format!("answers went unchecked, as there is no reference; {advice}"));
        say(format!("no crash or exceeded limit: {ran}"));
    } else {
        Screen::Stdout.labelled(Style::Good, "no failure:", ran);
    }
    Ok(Status::Passed)
}

/// The reference is there for its answers, so it is held to no more than finishing.
fn generous(mut reference: Referee) -> Referee {
    reference.checker = None;
    reference.limits.time = (5 * reference.limits.time).max(Duration::from_secs(10));
    reference.limits.memory = reference.limits.memory.max(Size::mb(2048));
    reference
}

fn explain(subject: &str, judgement: &Judgement) -> Status {
    Screen::Stdout.raw(&Detail::new(Screen::Stdout, subject, judgement).text);
    judgement.verdict.status()
}

fn conclude(
    setup: &Setup,
    entry: Entry,
    mut failure: Failure,
    ran: usize,
    seed: u64,
) -> Result<Status> {
    let mut bench = Bench::new(setup)?;
    let (name, ran, found) = (&entry.problem.name, count(ran, "input"), failure.input.text.len());
    if failure.culprit == Culprit::Reference || failure.judgement.verdict == Verdict::JE {
        bench.locate(&mut failure)?;
        let blamed =
            if failure.culprit == Culprit::Reference { "the reference" } else { "the judging" };
        explain(blamed, &failure.judgement);
        let source = Source::companion(name, REFERENCE).path;
        let advice = format!("; mend {}, or gen.rs if that input is not valid", source.display());
        bail!(
            "{blamed} failed after {ran}, so nothing was saved{}",
            if failure.culprit == Culprit::Reference { &advice } else { "" }
        );
    }
    let shrunk = match failure.input.record() {
        None => "not shrunk, as gen.rs does not use the generator library".into(),
        Some(record) => {
            let finished = shrink::shrink(&mut bench, &mut failure, record, seed)?;
            let (left, cut) =
                (failure.input.text.len(), if finished { "" } else { " (cut short)" });
            match left < found {
                true => format!("shrunk from {} to {}{cut}", Size(found as u64), Size(left as u64)),
                false => format!("nothing shorter failed{cut}"),
            }
        }
    };
    if setup.cancel.check().is_ok() {
        bench.locate(&mut failure)?;
    }
    say(format!("found after {ran}; {shrunk}"));
    explain(&entry.source.stem, &failure.judgement);
    let lacks_answer = failure.answer.is_none()
        && setup.solution.checker.is_none()
        && setup.solution.interactor.is_none();
    let sample = Sample { name: None, input: failure.input.text, answer: failure.answer };
    let (what, case) =
        match Store::open(setup.solution.workspace, entry.problem)?.add(&sample, "stress-")? {
            Stored::New(case) | Stored::Completed(case) => ("saved as", case),
            Stored::Known(case) => ("already saved as", case),
            Stored::Disputed(case) => {
                ("already saved, with an answer that is not the reference's, as", case)
            }
        };
    let (folder, all) = (
        entry.problem.cases_folder(),
        if entry.source.kind == Kind::Example { " --all" } else { "" },
    );
    let note = if lacks_answer { ", with no answer: write its .out" } else { "" };
    say(format!("{what} {}/{case}.in{note}", folder.display()));
    let generator = Source::companion(name, GENERATOR).path;
    if setup.solution.workspace.read(&generator).is_ok_and(|code| code.starts_with(derive::HEADER))
    {
        let path = generator.display();
        say(format!("if the statement forbids this input, delete the case and edit {path}"));
    }
    say(format!("next: just test {name} --case {}{all}", crate::text::shell_word(&case)));
    Ok(Status::Failed)
}
