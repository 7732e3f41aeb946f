//! Guesses a number's ends: an earlier size that it stays within, or the samples' magnitude.

use super::guesser::Guesser;
use super::positions::limits;
use crate::input::case::REAL_PARTS;
use crate::input::model::{Expr, FieldId, Kind, Number, Structure};
use crate::input::plan::Purpose;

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
    let is_size = guesser.plan.purposes[field.0] == Purpose::Size;
    let is_cramped = least_possible > if is_size { most - 2 } else { most };
    let most = if is_cramped { most.max(least_possible + 8) } else { most };
    let mut most = most.max(room_needed(guesser, field));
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
    let is_size = guesser.plan.purposes[field.0] != Purpose::Value;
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
