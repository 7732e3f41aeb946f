//! Turns what the compilers said, and what they cannot know, into refusals.

use super::compile::{self, Remarks};
use super::inspect::Inspector;
use crate::build::messages::Diagnostic;
use crate::bundle::findings::{Clippy, Proof};
use crate::bundle::refusal::Refusal;
use crate::bundle::write::draft::Draft;

pub fn errors(draft: &Draft, said: Remarks) -> Result<Remarks, Refusal> {
    if said.errors.is_empty() {
        return Ok(said);
    }
    Err(Refusal::Errors { edition: said.edition, errors: rendered(draft, &said.errors) })
}

/// What compiles here, but would not with the judge's release or on its system.
pub fn what_the_judge_lacks(
    draft: &Draft,
    inspector: &Inspector,
    said: &Remarks,
    proof: &Proof,
) -> Result<(), Refusal> {
    let unix_only = draft.placed(inspector.unix_only());
    if !unix_only.is_empty() {
        return Err(Refusal::UnixOnly(unix_only));
    }
    if proof.clippy == Clippy::NotNeeded {
        return Ok(());
    }
    let novelties = inspector.novelties(&|at| draft.source_of(at).map(|source| source.0));
    let novelties = novelties.map_err(|error| Refusal::Unusable(format!("{error:#}")))?;
    if novelties.is_empty() && said.too_new.is_empty() {
        return Ok(());
    }
    let (novelties, calls) = (draft.placed(novelties), rendered(draft, &said.too_new));
    Err(Refusal::TooNew { novelties, calls, proof: proof.clone() })
}

/// The compiler's messages, pointing at the sources and not at a file that will be gone.
fn rendered(draft: &Draft, said: &[Diagnostic]) -> Vec<String> {
    let render = |said: &Diagnostic| {
        let (text, span) = (said.rendered.clone()?, said.place());
        let place = span.and_then(|span| draft.place(span.byte_start));
        let (Some(span), Some(place)) = (span, place) else { return Some(text) };
        let in_bundle = format!("{}:{}:", compile::FILE, span.line_start);
        Some(text.replacen(&in_bundle, &format!("{place}:"), 1))
    };
    said.iter().filter_map(render).collect()
}
