//! Guesses what an integer may be a position in: a list, a grid, a graph's vertices or a string.

use super::guesser::Guesser;
use crate::input::model::{Expr, FieldId, Formula, Kind, ROOT, Var};
use crate::input::plan::{LARGEST_SIZE, Purpose};

/// The high ends that a field may have, likeliest first. The samples then decide.
pub fn limits(guesser: &Guesser, field: FieldId) -> Vec<Formula> {
    if !may_be_a_position(guesser, field) {
        return Vec::new();
    }
    let shape = &guesser.model.shape;
    let block = shape[field].block;
    let mut limits: Vec<_> = sizes(guesser, field).into_iter().map(Formula::from).collect();
    let is_parent = shape.is_row(block)
        && limits.iter().any(|n| shape.count(block) == Some(&(n.clone() - Expr::whole(1))));
    if is_parent {
        limits.insert(0, Expr::Var(Var::Position(block)));
    }
    if !guesser.seen(field).is_empty() || is_from_one(guesser, field) {
        let is_string =
            |&other: &FieldId| shape[other].kind == Kind::Text && shape[other].block == ROOT;
        limits.extend(shape.field_ids().take(field.0).filter(is_string).map(Formula::from));
    }
    limits
}

fn may_be_a_position(guesser: &Guesser, field: FieldId) -> bool {
    let (model, shape) = (&guesser.model, &guesser.model.shape);
    let (name, is_count) = (guesser.name(field), shape.counts(field));
    let (has_samples, has_several) = (!guesser.seen(field).is_empty(), guesser.samples.len() > 1);
    let (is_usize, has_index) = (guesser.rust_type(field) == "usize", guesser.hints.has_index);
    match shape.lists_around(field).first() {
        _ if shape[field].kind != Kind::Integer => false,
        _ if is_from_one(guesser, field) => true,
        None if !has_samples => ["k", "l", "r"].contains(&&*name) && !is_count,
        None if name == "k" => true,
        None => has_index && (!is_count || has_several) && !["m", "w", "q", "n"].contains(&&*name),
        Some(_) if !has_samples => is_usize && !is_count && !shape.is_row(shape[field].block),
        Some(_) => {
            let is_in_a_tuple = model.fields_in(model.scope_of(field)).len() > 1;
            has_several || has_index && (is_in_a_tuple || is_usize)
        }
    }
}

/// The earlier integers that it may go up to, likeliest first.
fn sizes(guesser: &Guesser, field: FieldId) -> Vec<FieldId> {
    let (model, shape) = (&guesser.model, &guesser.model.shape);
    let mut sizes = guesser.integers_before(field);
    sizes.retain(|&size| may_limit(guesser, size, field));
    // The edges' own number limits no vertex, though a small sample may look so.
    let count = shape.lists_around(field).first().and_then(|&list| shape.count(list));
    if let Some(at) = sizes.iter().position(|&size| count == Some(&size.into())) {
        let last = sizes.remove(at);
        sizes.push(last);
    }
    // After `h` and `w`, two positions in a row are a cell.
    let is_earlier_value =
        |&other: &FieldId| other < field && !sizes.contains(&other) && !shape.counts(other);
    let earlier = model.fields_in(model.scope_of(field)).into_iter().filter(is_earlier_value);
    let is_column = earlier.count() % 2 == 1;
    if is_column && sizes.len() > 1 && ["h", "r"].contains(&&*guesser.name(sizes[0])) {
        sizes.swap(0, 1);
    }
    sizes
}

fn may_limit(guesser: &Guesser, size: FieldId, field: FieldId) -> bool {
    let (model, shape, name) = (&guesser.model, &guesser.model.shape, guesser.name(size));
    let is_beside = model.scope_of(size) == model.scope_of(field);
    let is_in_its_list = is_beside && !shape.lists_around(field).is_empty();
    let counts_sets = shape.data_sets().is_some_and(|sets| shape.count(sets) == Some(&size.into()));
    if is_in_its_list || counts_sets || guesser.range(size).high > LARGEST_SIZE.into() {
        return false;
    }
    name == "n"
        || !is_beside && ["m", "h", "w", "r", "c"].contains(&&*name)
        || guesser.plan.purposes[size.0] != Purpose::Value
        || is_from_one(guesser, field) && !is_from_one(guesser, size)
}

/// Whether the solution reads it as `Usize1` or `Isize1`.
fn is_from_one(guesser: &Guesser, field: FieldId) -> bool {
    guesser.rust_type(field).ends_with('1')
}
