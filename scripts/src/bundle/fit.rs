//! Settles on the text of a bundle: as readable as the limit allows, with no unused import.

use super::findings::Squeeze;
use super::prove::compile::{Compiler, Goal, Remarks, UNUSED_IMPORTS};
use super::prove::{refuse, trim};
use super::refusal::{Refusal, Stop};
use super::write::draft::{Draft, Selection};
use crate::build::messages::Diagnostic;
use crate::workspace::judges::Takes;
use anyhow::Result;

/// A draft that fits, which is the last thing that the compiler was given, and what it said of it.
pub fn fit<'a>(
    mut selection: Selection<'a>,
    limit: usize,
    compiler: &mut Compiler,
) -> Result<(Draft<'a>, Remarks), Stop> {
    // `use num::*` and a call of `.max()` keep much that only rustc can show to be unused. For a
    // glob that is so common that it is asked first. For other imports it is rare enough to be paid
    // for with a second compilation.
    if selection.reach.guessed_through_a_glob {
        let draft = selection.draft(Squeeze::None);
        let said = compiler.lint(&draft.framed(), &[UNUSED_IMPORTS])?;
        if !said.iter().any(|said| said.is_error()) {
            selection =
                selection.without(trim::unused_imports(&draft, &said))?.unwrap_or(selection);
        }
    }
    let (selection, draft) = within(limit, selection, compiler)?;
    let lints: &[&str] = if draft.extents.is_empty() { &[] } else { &[UNUSED_IMPORTS] };
    let mut said = refuse::errors(&draft, compile(&draft, compiler, lints)?)?;
    if let Some(selection) = selection.without(trim::unused_imports(&draft, &said.warnings))? {
        let lean = selection.fitted(limit, Squeeze::OwnCompacted);
        if lean.text != draft.text {
            let of_lean = compile(&lean, compiler, &[])?;
            if of_lean.errors.is_empty() {
                return Ok((lean, of_lean));
            }
            said = refuse::errors(&draft, compile(&draft, compiler, &[])?)?;
        }
    }
    Ok((draft, said))
}

/// Gives up the layout of published crates first, then the methods that rustc finds unused, and
/// last the comments and the layout of the user's libraries.
fn within<'a>(
    limit: usize,
    selection: Selection<'a>,
    compiler: &mut Compiler,
) -> Result<(Selection<'a>, Draft<'a>), Stop> {
    let draft = selection.fitted(limit, Squeeze::PublishedCompacted);
    if draft.text.len() <= limit {
        return Ok((selection, draft));
    }
    // rustc finds dead code only in what compiles, so the edition is settled first.
    let said = compiler.compile(&draft.framed(), Goal::Check, &[])?;
    let is_in_a_crate = |error: &Diagnostic| {
        let source = error.place().and_then(|span| draft.source_of(span.byte_start));
        source.is_some_and(|source| !draft.sources.is_own(source.0))
    };
    // An error inside a published crate is nothing that the user can mend, unlike the size.
    if said.errors.iter().any(is_in_a_crate) {
        return Err(too_large(&draft));
    }
    refuse::errors(&draft, said)?;
    let selection = trim::trim(selection, compiler)?;
    let draft = selection.fitted(limit, Squeeze::OwnCompacted);
    if draft.text.len() > limit {
        return Err(too_large(&draft));
    }
    Ok((selection, draft))
}

fn too_large(draft: &Draft) -> Stop {
    Refusal::TooLarge { size: draft.text.len(), costs: draft.costs() }.into()
}

/// A snippet has no `main` that reads, so it is only checked.
pub fn compile(draft: &Draft, compiler: &mut Compiler, lints: &[&str]) -> Result<Remarks> {
    let goal = if draft.takes == Takes::Program { Goal::Executable } else { Goal::Check };
    compiler.compile(&draft.framed(), goal, lints)
}
