//! `just stress`: find an input on which a solution fails, shrink it, and save it as a case.

mod derive;
mod find;
mod generator;
mod record;
mod reference;
mod search;
mod shrink;
mod trial;

pub use derive::{lacks_generator, write_generator};
pub use search::Budget;

use crate::build::lineup::{self, Checks};
use crate::build::{Builder, Profile};
use crate::report::judging::Detail;
use crate::report::{Screen, Style, say, warn};
use crate::units::{count, show_duration};
use crate::verdict::{Cause, Judgement, Referee, Status};
use crate::workspace::problem::{Role, Solution, Source};
use crate::workspace::settings::Settings;
use anyhow::{Result, ensure};
use std::time::Instant;
use trial::Setup;

pub fn run(builder: &Builder, entry: Solution, budget: &Budget) -> Result<Status> {
    let (problem, workspace, cargo) = (entry.problem, builder.workspace, builder.cargo);
    let generator = Source::with_role(&problem.name, Role::Generator);
    let judge = Settings::load(workspace, entry)?.judge(&workspace.judges);
    let reference = problem.companion(Role::Reference).filter(|&source| source != entry.source);
    let entries: Vec<_> =
        [entry].into_iter().chain(reference.map(|source| Solution { problem, source })).collect();
    let mut referees = Vec::new();
    for (prepared, blame) in lineup::prepare(builder, &entries, Checks::On)?
        .into_iter()
        .zip([Status::Failed, Status::Faulty])
    {
        match prepared {
            Ok(runnable) => referees.push(Referee::new(workspace, &runnable)),
            Err(obstacle) => return Ok(explain(&problem.name, &obstacle.into()).max(blame)),
        }
    }
    let executable = &match builder.build_one(&generator, judge, &Profile::Dev)? {
        Ok(compiled) => compiled.executable,
        Err(uncompiled) => {
            return Ok(explain(&problem.name, &Cause::Uncompiled(Box::new(uncompiled)).into()));
        }
    };
    let solution = referees.remove(0);
    let referee = referees.pop().filter(|_| solution.interactor.is_none());
    if let Some(referee) = &referee {
        reference::warn_if_wrong(referee, entries[1], cargo.cancel)?;
    }
    let reference = referee.map(reference::generous);
    let unchecked = reference.is_none() && solution.needs_answer();
    let setup = Setup { solution, reference, generator: executable, cancel: cargo.cancel };

    say(format!("stressing {} with --seed {}", entry.source.path.display(), budget.seed));
    let started = Instant::now();
    let mut search = search::search(&setup, budget)?;
    if let Some((number, failure)) = search.first.take() {
        return find::conclude(&setup, entry, failure?, number + 1, budget.seed);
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

fn explain(subject: &str, judgement: &Judgement) -> Status {
    Screen::Stdout.raw(&Detail::new(Screen::Stdout, subject, judgement).text);
    judgement.verdict().status()
}
