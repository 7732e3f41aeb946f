//! What becomes of an input that fails: it is shrunk as far as its supply allows, and kept.

use super::findings::{Conclusion, Find, FoundOn, Keeping, Notice, Shrinking, Stage};
use super::inputs::{KeptFiles, Request};
use super::retrial::Retrial;
use super::search::{Failure, Search};
use super::trial::{Run, is_over_a_limit};
use crate::generator::source::Reach;
use crate::process::unless_interrupted;
use crate::verdict::{Cause, Verdict};
use crate::workspace::cases::{Sample, Store};
use crate::workspace::model::FOUND_PREFIX;
use crate::workspace::problem::Problem;
use anyhow::Result;

/// A longer input would slow every later `just test`, and nobody could read it.
const LARGEST_CASE: usize = 256 << 10;

/// How much work a find gets.
#[derive(Clone, Copy, PartialEq)]
pub enum Care {
    Full,
    /// It is kept as it is, and is never a case.
    Quick,
}

pub fn conclude(
    search: &Search,
    problem: &Problem,
    failure: Failure,
    seed: u64,
    care: Care,
) -> Result<Conclusion> {
    let Failure { stage, number, request, run } = failure;
    if run.judgement.verdict() == Verdict::JE {
        return Ok(Conclusion::JudgingFailed(run.judgement));
    }
    // At the edge of a limit a failure would come and go.
    let is_of_a_limit =
        is_over_a_limit(&run.judgement) || matches!(run.judgement.cause, Cause::StackOverflow(_));
    let mut source = found_on(stage, number, &run);
    let mut retrial = Retrial::new(search, run)?;
    let (mut shrinking, mut growth) = (Shrinking::Unwanted, None);
    match (&request, search.supply.catalogue()) {
        _ if care == Care::Quick => {}
        (Request::Small { .. }, _) => shrinking = retrial.shrink_by_record(seed)?,
        (Request::Large(recipe), Ok(catalogue)) if is_of_a_limit => {
            unless_interrupted(retrial.enlarge(catalogue, recipe))?;
            source = found_on(stage, number, &retrial.best);
            if retrial.best.judgement.verdict() == Verdict::TLE {
                (search.listener)(Notice::MeasuringGrowth);
                growth = unless_interrupted(retrial.growth(catalogue, recipe))?.flatten();
            }
        }
        (Request::Large(recipe), Ok(catalogue)) => {
            let length = retrial.best.input.text.len();
            unless_interrupted(retrial.shrink_by_size(catalogue, recipe))?;
            let input = &retrial.best.input;
            if input.text.len() < length {
                shrinking = Shrinking::BySize(input.sizes.clone(), input.size());
            }
        }
        _ => {}
    }
    unless_interrupted(retrial.locate())?;

    let Run { input, judgement, terms, .. } = retrial.best;
    let workspace = search.trial.solution.workspace;
    let lacks_answer = input.answer.is_none() && search.trial.solution.needs_answer();
    let fits_a_case = !is_of_a_limit && input.answer.is_some() && input.text.len() <= LARGEST_CASE;
    let keeping = if terms.is_small || fits_a_case && care == Care::Full {
        let sample = Sample { name: None, input: input.text, answer: input.answer };
        Keeping::Case(Store::open(workspace, problem)?.add(&sample, FOUND_PREFIX)?)
    } else {
        let files = KeptFiles { workspace, problem };
        files.write(&input)?;
        Keeping::File(files.path())
    };
    let find = Find { judgement, source, shrinking, growth, keeping, lacks_answer };
    Ok(Conclusion::Found(Box::new(find)))
}

fn found_on(stage: Stage, number: usize, run: &Run) -> FoundOn {
    let name = run.input.name.clone();
    match stage {
        Stage::Small => FoundOn::Small(number + 1),
        Stage::Kept => FoundOn::Kept(name),
        _ if run.input.reach == Some(Reach::ALL) => FoundOn::Largest(name),
        _ => FoundOn::Hunted(name),
    }
}
