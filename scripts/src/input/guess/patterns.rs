//! Guesses how values with no stated bounds relate: in order, distinct, or the edges of a graph.
//! A wrong guess hides bugs, so each needs more evidence than chance would give.

use super::guesser::Guesser;
use crate::input::model::{
    BlockId, Claim, Expr, FieldId, Formula, Kind, Model, ROOT, Relation, Structure, Test,
};
use crate::input::parse::show;
use crate::input::plan::Purpose;

/// Among more single values, some pair would be in order by chance alone.
const MOST_SINGLES: usize = 5;

/// `open` are the fields that no rule gave a high end.
pub fn guess_patterns(guesser: &mut Guesser, open: &[FieldId]) {
    let mut integers = open.to_vec();
    integers.retain(|&field| guesser.model.shape[field].kind == Kind::Integer);
    let mut in_graph = Vec::new();
    for pair in integers.windows(2) {
        let (first, second) = (pair[0], pair[1]);
        if guesser.model.shape[first].block == guesser.model.shape[second].block {
            if !in_graph.contains(&first) && guess_graph(guesser, first, second) {
                in_graph.extend([first, second]);
            }
            if in_graph.contains(&first) == in_graph.contains(&second) {
                guess_order(guesser, first, second);
            }
        }
    }
    let shape = &guesser.model.shape;
    let singles: Vec<_> =
        integers.iter().copied().filter(|&field| shape[field].block == ROOT).collect();
    if in_graph.is_empty() && guesser.samples.len() > 1 && singles.len() <= MOST_SINGLES {
        guess_singles(guesser, &singles);
    }
    for &field in open.iter().filter(|field| !in_graph.contains(field)) {
        guess_list(guesser, field);
    }
}

/// A later value that every sample keeps within an earlier one, or within a product of two.
fn guess_singles(guesser: &mut Guesser, singles: &[FieldId]) {
    for (at, &later) in singles.iter().enumerate() {
        if guesser.name(later) == "q" {
            continue;
        }
        let mut is_within = false;
        for &earlier in &singles[..at] {
            is_within |= guess_within(guesser, later, earlier);
        }
        let factors = match singles[..at] {
            [n] if guesser.model.shape.counts(n) && !guesser.model.shape.counts(later) => [n, n],
            [.., h, w] => [h, w],
            _ => continue,
        };
        if !is_within {
            guesser.relate(later, Relation::AtMost, Formula::from(factors[0]) * factors[1].into());
        }
    }
}

/// Says whether `later` now stays within `earlier`, by this guess or by a rule.
fn guess_within(guesser: &mut Guesser, later: FieldId, earlier: FieldId) -> bool {
    let is_compared =
        |pair: [FieldId; 2]| guesser.model.predicates().any(|(rule, _)| rule.fields() == pair);
    let (is_bounded, is_a_bound) = (is_compared([later, earlier]), is_compared([earlier, later]));
    if is_a_bound {
        return is_bounded;
    }
    // It takes more samples to believe that the two are never equal.
    if guesser.samples.len() > 2
        && (guesser.relate(later, Relation::Less, earlier.into()) || is_bounded)
    {
        return true;
    }
    guesser.relate(later, Relation::AtMost, earlier.into()) || is_bounded
}

/// The `n` of a field that goes up to it, as a vertex or a position does.
fn variable_limit(model: &Model, field: FieldId) -> Option<Formula> {
    model.vertices(&[field]).map(|(_, last)| last).filter(|last| last.number().is_none())
}

fn is_of_queries(Model { shape, .. }: &Model, list: BlockId) -> bool {
    shape.count(list).is_some_and(|count| shape.show(count).eq_ignore_ascii_case("q"))
}

/// Whether it is a counted list, and not that of the data sets.
fn is_of_rows(Model { shape, .. }: &Model, block: BlockId) -> bool {
    shape.count(block).is_some() && shape.data_sets() != Some(block)
}

/// Of the list that reads the fields.
fn guess_structure(guesser: &mut Guesser, structure: Structure, fields: &[FieldId]) -> bool {
    let (model, list) = (&guesser.model, guesser.model.scope_of(fields[0]));
    let names = fields.iter().map(|&field| model.shape[field].name.clone()).collect();
    let test = Test::List { structure, fields: fields.to_vec(), list };
    guesser.guess(fields[0], vec![test], Some(show(&Claim::List(structure, names))))
}

fn guess_graph(guesser: &mut Guesser, u: FieldId, v: FieldId) -> bool {
    let (model, list) = (&guesser.model, guesser.model.scope_of(u));
    let Some(n) = variable_limit(model, u) else { return false };
    if !is_of_rows(model, list) || variable_limit(model, v).as_ref() != Some(&n) {
        return false;
    }
    if model.structures(u).chain(model.structures(v)).next().is_some() {
        return true;
    }
    let count = model.shape.count(list);
    let (is_tree, is_of_points) = (count == Some(&(n.clone() - Expr::whole(1))), count == Some(&n));
    let counts_queries = is_of_queries(model, list);
    if is_tree && guess_structure(guesser, Structure::Tree, &[u, v]) {
        return true;
    }
    if guesser.seen(u).is_empty() || counts_queries || is_of_points && guesser.samples.len() < 2 {
        return false;
    }
    let is_simple = guess_structure(guesser, Structure::SimpleGraph, &[u, v]);
    let is_connected =
        guesser.samples.len() > 1 && guess_structure(guesser, Structure::ConnectedGraph, &[u, v]);
    if !is_simple {
        guesser.relate(u, Relation::Unequal, v.into());
    }
    is_simple || is_connected
}

fn guess_order(guesser: &mut Guesser, first: FieldId, second: FieldId) {
    let names = [first, second].map(|field| guesser.name(field));
    let is_range = names == ["l", "r"] || names == ["lr.0", "lr.1"];
    let seen = guesser.seen(first).len();
    let is_listed = guesser.model.shape.list_of(guesser.model.shape[first].block).is_some();
    let are_values =
        [first, second].iter().all(|field| guesser.plan.purposes[field.0] == Purpose::Value);
    let has_evidence = seen >= if is_listed { 5 } else { 3 };
    if !(is_range || has_evidence && are_values) {
        return;
    }
    let strict = has_evidence && guesser.relate(first, Relation::Less, second.into());
    let ordered = strict || guesser.relate(first, Relation::AtMost, second.into());
    let is_position = |field| variable_limit(&guesser.model, field).is_some();
    let is_free = guesser.model.structures(first).next().is_none();
    if !ordered && is_free && is_position(first) && is_position(second) {
        guesser.relate(first, Relation::Unequal, second.into());
    }
}

fn guess_list(guesser: &mut Guesser, field: FieldId) {
    let (model, list) = (&guesser.model, guesser.model.scope_of(field));
    let turns = guesser.samples.iter().flat_map(|sample| &sample.turns[list.0]);
    let neighbours: usize = turns.map(|turns| turns.saturating_sub(1)).sum();
    let is_free = is_of_rows(model, list)
        && model.shape[field].kind == Kind::Integer
        && model.structures(field).next().is_none()
        && !model.shape.counts(field);
    if !is_free || is_of_queries(model, list) || guesser.samples.len() < 2 || neighbours < 4 {
        return;
    }
    let is_position = variable_limit(model, field).is_some();
    let likely = [Structure::Permutation, Structure::Increasing, Structure::Sorted];
    let is_found = likely.iter().any(|&structure| guess_structure(guesser, structure, &[field]));
    if !is_found && is_position {
        guess_structure(guesser, Structure::Distinct, &[field]);
    }
}

/// `distinct a` of a grid may mean each row or all of it. Where the samples allow, it is all.
pub fn widen_distinct(guesser: &mut Guesser) {
    for constraint in guesser.model.constraints.clone() {
        let Test::List { structure: Structure::Distinct, fields, list } = constraint.test else {
            continue;
        };
        if let Some(outer) = guesser.model.shape[list].parent
            && is_of_rows(&guesser.model, outer)
            && guesser.model.fields_in(outer).is_empty()
            && !guesser.samples.is_empty()
        {
            let (field, list) = (fields[0], guesser.model.scope(outer));
            let test = Test::List { structure: Structure::Distinct, fields, list };
            guesser.guess(field, vec![test], None);
        }
    }
}
