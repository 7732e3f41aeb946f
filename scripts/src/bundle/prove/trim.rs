//! For a bundle that is too large: rustc knows which of the same-named methods are really called.

use super::compile::{Compiler, Goal};
use crate::bundle::read::load::Sources;
use crate::bundle::write::assemble::{Bundle, assemble};
use crate::bundle::write::solution::Shape;
use anyhow::Result;
use std::collections::HashSet;

const ROUNDS: usize = 6;

pub fn trim(
    whole: Bundle,
    sources: &Sources,
    shape: Shape,
    compiler: &mut Compiler,
) -> Result<Bundle> {
    let framed = shape.framed(&whole.text);
    // rustc finds dead code only in what compiles, so the edition is settled first.
    compiler.compile(&framed, Goal::Check)?;
    let said = compiler.lint(&framed)?;
    let dead: Vec<_> = said
        .iter()
        .filter(|said| said.is("dead_code"))
        .flat_map(|said| &said.spans)
        .filter(|span| span.is_primary)
        .collect();
    let is_dead = |place: &std::ops::Range<usize>| {
        // The span is a name; it must be the method's own, not that of something inside it.
        let body =
            whole.text[place.clone()].find(['{', '=']).map_or(place.end, |at| place.start + at);
        dead.iter().any(|span| (place.start..body).contains(&span.byte_start))
    };
    let mut banned: HashSet<_> =
        whole.methods.iter().filter(|method| is_dead(&method.1)).map(|method| method.0).collect();
    // An unused impl must still compile, and may call a method that is dead: put those back.
    for _ in 0..ROUNDS {
        if banned.is_empty() {
            break;
        }
        let trimmed = assemble(sources, shape, &banned)?;
        let said = compiler.lint(&shape.framed(&trimmed.text))?;
        let errors: String = said
            .iter()
            .filter(|said| said.level == "error")
            .map(|said| said.message.as_str())
            .collect();
        if errors.is_empty() {
            return Ok(trimmed);
        }
        banned.retain(|&method| !errors.contains(&format!("`{}`", sources.graph[method].name)));
    }
    Ok(whole)
}
