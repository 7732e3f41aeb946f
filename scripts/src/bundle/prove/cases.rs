//! Runs a bundle's executable on the problem's cases.

use super::crlf::{self, CrlfFailure};
use crate::build::lineup;
use crate::bundle::findings::Bundle;
use crate::bundle::stages::Request;
use crate::verdict::Referee;
use crate::verdict::suite::{self, Contestant, Observer, Tally};
use crate::workspace::cases;
use crate::workspace::judges::System;
use crate::workspace::settings::Settings;
use anyhow::Result;
use std::num::NonZero;

#[derive(Default)]
pub struct CaseResults {
    pub tally: Tally,
    /// A case that passes only while its lines end in a bare line feed.
    pub fails_with_crlf: Option<CrlfFailure>,
}

pub fn judge(
    request: &Request,
    bundle: &Bundle,
    jobs: NonZero<usize>,
    observer: &mut dyn Observer,
) -> Result<CaseResults> {
    let Request { builder, solution, judge, .. } = *request;
    let (workspace, cancel) = (builder.workspace, builder.cargo.cancel);
    if cases::find(workspace, solution.problem).is_ok_and(|cases| cases.is_empty()) {
        return Ok(CaseResults::default());
    }
    let mut settings = Settings::load(workspace, solution)?;
    // A failure that its header expects is a failure on the judge all the same.
    settings.expect = None;
    let prepared =
        lineup::prepare_built(builder, solution, settings, judge, bundle.executable.clone())?;
    let referee = prepared.as_ref().ok().map(|runnable| Referee::new(workspace, runnable));
    let contestants = [Contestant::new(workspace, solution, prepared).for_submission()];
    let cases = contestants[0].cases();
    let with_crlf = || match referee {
        // In a dialogue it is the interactor that ends the lines.
        Some(mut referee) if judge.os == System::Windows && referee.interactor.is_none() => {
            referee.runs_apart = true;
            crlf::first_failure(&referee, cases, cancel)
        }
        _ => Ok(None),
    };
    // Side by side, so that a slow case is not waited for twice.
    let (tallies, with_crlf) = std::thread::scope(|scope| {
        let with_crlf = scope.spawn(with_crlf);
        let tallies = suite::run(workspace, &contestants, jobs, cancel, observer);
        (tallies, with_crlf.join().expect("it does not panic"))
    });
    let tally = tallies?.remove(0);
    let passes_as_stored =
        |failure: &CrlfFailure| tally.failures().all(|(case, _)| *case != failure.case);
    Ok(CaseResults { fails_with_crlf: with_crlf?.filter(passes_as_stored), tally })
}
