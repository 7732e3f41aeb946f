//! Guesses a number's ends: an earlier size that it stays within, or the samples' magnitude.

use super::guesser::Guesser;
use crate::input::case::REAL_PARTS;
use crate::input::model::{Expr, FieldId, Formula, Kind, Number, ROOT, Structure, Var};
use crate::input::plan::Role;

pub fn guess_number(guesser: &mut Guesser, field: FieldId) {
    let range = guesser.range(field);
    let is_huge = matches!(guesser.model.shape[field].kind, Kind::Huge { .. });
    let (least, most) = magnitude(guesser, field);
    let low = low_end(guesser, field, least);
    let least_possible = low.unwrap_or(range.low.ceil());
    let low = low.map(Expr::whole);
    if !range.high.is_endless() || is_huge {
        if low.is_some() {
            guesser.between(field, low, None);
        }
        return;
    }
    for limit in limits(guesser, field).into_iter().filter(|_| least >= 0) {
        if guesser.between(
            field,
            low.clone().map(|_| Expr::whole(least_possible.min(1))),
            Some(limit),
        ) {
            // So many values, and all so small, may name a kind of thing instead.
            if guesser.seen(field).len() > 16 && most <= 4 {
                guesser.between(field, None, Some(Expr::whole(most)));
            }
            return;
        }
    }
    // A length such as `n - 20`, or a stated rule, may need more than the samples show.
    let mut most = if least_possible > most - 2 && guesser.plan.roles[field.0] == Role::Size
        || least_possible > most
    {
        most.max(least_possible + 8)
    } else {
        most
    }
    .max(room_needed(guesser, field));
    while !guesser.between(field, low.clone(), Some(Expr::whole(most))) && most < i64::MAX.into() {
        most = most.max(1) * 1000;
    }
}

/// None if a rule gives one. That a length is not negative is no such rule: few lists may be empty.
fn low_end(guesser: &Guesser, field: FieldId, least: i128) -> Option<i128> {
    let (range, seen) = (guesser.range(field), guesser.seen(field));
    if range.low.is_endless() {
        return Some(least.min(range.high.floor()));
    }
    let empty = range.low.ceil();
    let may_be_empty = seen.contains(&(empty as i64)) || seen.is_empty() && empty == 1;
    let low = least.max(if may_be_empty { empty } else { empty + 1 }).min(range.high.floor());
    guesser.open_lows.contains(&field).then_some(low)
}

/// The ends that the samples suggest, or with none the type.
fn magnitude(guesser: &Guesser, field: FieldId) -> (i128, i128) {
    let (own, rust_type) = (&guesser.model.shape[field], guesser.rust_type(field));
    let parts = if matches!(own.kind, Kind::Real { .. }) { REAL_PARTS.into() } else { 1 };
    let seen: Vec<_> =
        guesser.seen(field).into_iter().map(|own| Number::fraction(own.into(), parts)).collect();
    let is_size = guesser.plan.roles[field.0] != Role::Value;
    let is_single = guesser.model.shape.list_of(own.block).is_none();
    let (Some(least), Some(most)) = (seen.iter().min(), seen.iter().max()) else {
        return match rust_type {
            _ if is_size || rust_type == "usize" && is_single => (1, 8),
            "usize" | "Usize1" | "Isize1" | "" => (1, 10),
            unsigned if unsigned.starts_with('u') => (0, 10),
            _ => (-10, 10),
        };
    };
    let (least, most) =
        (if *least > Number::ZERO { least.floor().max(1) } else { least.floor() }, most.ceil());
    let least = if seen.iter().any(|own| *own < Number::ONE) { least.min(0) } else { least };
    let is_known = guesser.samples.len() > 1;
    let low = match least {
        ..0 if is_known && least == -1 => -1,
        ..0 => least.min(-most),
        // Values that keep so close together, as years do, likely have a low end of their own.
        _ if is_known && !is_size && least >= 10 && most <= 10 * least => least,
        _ if is_known && (is_size || is_single) => least.min(2),
        _ => least.min(1),
    };
    let high = match most {
        _ if is_size => most.max(8),
        _ if is_known || seen.len() > 3 && most <= 2 => most,
        _ => most.max(10),
    };
    let most_of_type = match rust_type {
        "i8" => i8::MAX.into(),
        "u8" => u8::MAX.into(),
        _ => i128::MAX,
    };
    (low, high.max(if low < -1 { -low } else { low }).min(most_of_type))
}

/// Distinct values need a range as wide as their list is long.
fn room_needed(guesser: &Guesser, field: FieldId) -> i128 {
    let model = &guesser.model;
    let is_distinct = model.structures(field).any(|(structure, _)| structure != Structure::Sorted);
    let count = model.shape.count(model.scope_of(field)).filter(|_| is_distinct);
    count
        .map(|count| guesser.plan.ranges.of(count).high)
        .filter(|most| !most.is_endless())
        .map_or(0, |most| 2 * most.floor())
}

/// What the field may be a position in, likeliest first. The samples then decide.
fn limits(guesser: &Guesser, field: FieldId) -> Vec<Formula> {
    let (model, shape) = (&guesser.model, &guesser.model.shape);
    let (block, name) = (shape[field].block, guesser.name(field));
    let is_index = guesser.rust_type(field).ends_with('1');
    let has_samples = !guesser.seen(field).is_empty();
    let list = shape.list_of(block).filter(|&list| Some(list) != shape.data_sets());
    let fellows = model.fields_in(model.scope(block));
    let is_likely = match list {
        _ if shape[field].kind != Kind::Integer => false,
        _ if is_index => true,
        None if !has_samples => ["k", "l", "r"].contains(&&*name) && !shape.counts(field),
        None => {
            name == "k"
                || guesser.hints.has_index
                    && (!shape.counts(field) || guesser.samples.len() > 1)
                    && !["m", "w", "q", "n"].contains(&&*name)
        }
        Some(_) if !has_samples => {
            guesser.rust_type(field) == "usize" && !shape.counts(field) && !shape.is_row(block)
        }
        Some(_) => {
            guesser.samples.len() > 1
                || guesser.hints.has_index
                    && (fellows.len() > 1 || guesser.rust_type(field) == "usize")
        }
    };
    let is_size = |own: &FieldId| {
        let is_named = ["n", "m", "h", "w", "r", "c"].contains(&&*guesser.name(*own))
            && !fellows.contains(own)
            || guesser.name(*own) == "n";
        let is_small = guesser.range(*own).high <= Number::whole(10_000_000);
        let is_outside = list.is_none() || model.scope_of(*own) != model.scope(block);
        let counts_sets =
            shape.data_sets().is_some_and(|sets| shape.count(sets) == Some(&(*own).into()));
        is_outside
            && is_small
            && !counts_sets
            && (is_named
                || guesser.plan.roles[own.0] != Role::Value
                || is_index && !guesser.rust_type(*own).ends_with('1'))
    };
    let mut sizes = if is_likely { guesser.integers_before(field) } else { Vec::new() };
    sizes.retain(is_size);
    // The edges' own number limits no vertex, though a small sample may look so.
    let count = list.and_then(|list| shape.count(list));
    if let Some(at) = sizes.iter().position(|&own| count == Some(&own.into())) {
        let last = sizes.remove(at);
        sizes.push(last);
    }
    // After `h` and `w`, two positions in a row are a cell.
    let is_column = fellows
        .iter()
        .filter(|&&own| own < field && !sizes.contains(&own) && !shape.counts(own))
        .count()
        % 2
        == 1;
    if is_column && sizes.len() > 1 && ["h", "r"].contains(&&*guesser.name(sizes[0])) {
        sizes.swap(0, 1);
    }
    let mut limits: Vec<Formula> = sizes.iter().map(|&own| own.into()).collect();
    let is_parent = shape.is_row(block)
        && limits.iter().any(|n| shape.count(block) == Some(&(n.clone() - Expr::whole(1))));
    if is_parent {
        limits.insert(0, Expr::Var(Var::Position(block)));
    }
    // A position in a string that was read before it.
    let strings = shape
        .field_ids()
        .take(field.0)
        .filter(|&own| shape[own].kind == Kind::Text && shape[own].block == ROOT);
    limits.extend(strings.filter(|_| is_likely && (has_samples || is_index)).map(Formula::from));
    limits
}
