//! Follows the code from `main`, and notes each read with the loops and choices around it.

mod choices;
mod entries;
mod loops;
mod state;
mod syntax;

use super::census::Census;
use super::nodes::{Followed, Obstacle};
use proc_macro2::Span;
use state::Flow;

pub fn follow(file: &syn::File) -> Followed {
    let mut flow = Flow::default();
    flow.census = Census::of(file);
    for constant in &flow.census.constants {
        let value = flow.variables.value(&constant.expr);
        flow.variables.in_scope.push((constant.ident.to_string(), value));
    }
    flow.call("main", Vec::new(), Span::call_site());
    let Flow { census, reads, nodes, followed, mut obstacle, .. } = flow;
    let lines = census.functions.iter().flat_map(|function| &function.contents.reading_lines);
    if let Some(&line) = lines.filter(|line| !followed.contains(line)).min() {
        obstacle.get_or_insert(Obstacle::at(line, "input is read away from `main`'s plain flow"));
    } else if reads.is_empty() {
        obstacle.get_or_insert(Obstacle::new("it has no `input!`"));
    }
    Followed { reads, nodes, obstacle, hints: census.hints }
}
