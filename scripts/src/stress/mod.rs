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

use crate::report::detail::Detail;
use crate::report::{Screen, Style, say, warn};
use crate::units::{count, show_duration};
use crate::verdict::lineup::{self, Entry};
use crate::verdict::{Judgement, Status, Verdict};
use crate::workspace::cargo::{Cargo, Profile};
use crate::workspace::problem::{GENERATOR, REFERENCE, Source};
use crate::workspace::settings::Settings;
use anyhow::{Result, ensure};
use std::time::Instant;
use trial::Setup;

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
    judgement.verdict.status()
}
