//! Guesses a number's ends: an earlier size that it stays within, or the samples' magnitude.

use super::guesser::Guesser;
use super::positions::limits;
use crate::input::case::REAL_PARTS;
use crate::input::model::{Expr, FieldId, Kind, Number, Structure};
use crate::input::plan::{End, Purpose, Range};

/// Lists this long show most faults, and can be read at a glance.
const SMALL_SIZE: i128 = 8;
const SMALL_VALUE: i128 = 10;

pub fn guess_number(guesser: &mut Guesser, field: FieldId) {
    let (least, most) = likely_ends(guesser, field);
    let (least, highest) = conditional_ends(guesser, field, (least, most));
    let mut low = missing_low_end(guesser, field, least);
    // A low end and a bound on the sum make a high end.
    if let Some(end) = low
        && is_summed(guesser, field)
        && guesser.between(field, Some(Expr::whole(end)), None)
    {
        low = None;
    }
    let is_huge = matches!(guesser.model.shape[field].kind, Kind::Huge { .. });
    if is_huge || !guesser.range(field).high.is_endless() {
        if low.is_some() {
            guesser.between(field, low.map(Expr::whole), None);
        }
    } else if least < 0 || highest > most || !guess_position(guesser, field, low, most) {
        guess_fixed_ends(guesser, field, low, highest);
    }
}

/// Whether a rule keeps the sum of its values from growing.
fn is_summed(guesser: &Guesser, field: FieldId) -> bool {
    let mut limits = guesser.plan.budgets.iter().filter(|budget| !budget.is_negated);
    limits.any(|budget| budget.terms.iter().any(|(_, term)| *term == field.into()))
}

/// Widens two ends to the bounds that hold only at times, as under `i = j or 1 <= c <= 1000`.
fn conditional_ends(guesser: &Guesser, field: FieldId, mut ends: (i128, i128)) -> (i128, i128) {
    let step = guesser.plan.scopes[guesser.model.scope_of(field).0].step(field);
    let forks = &step.demands.forks;
    if forks.iter().all(|fork| fork.ways.len() == 1) {
        return ends;
    }
    for (_, bound) in forks.iter().flat_map(|fork| &fork.ways).flat_map(|way| &way.bounds) {
        let Range { low, high } = guesser.plan.ranges.of(&bound.formula);
        match bound.end {
            End::Low if !low.is_endless() => ends.0 = ends.0.min(low.floor()),
            End::High if !high.is_endless() => ends.1 = ends.1.max(high.ceil()),
            _ => {}
        }
    }
    ends
}

/// Says whether the field now goes up to some earlier size.
fn guess_position(guesser: &mut Guesser, field: FieldId, low: Option<i128>, most: i128) -> bool {
    let first = low.map(|low| Expr::whole(low.min(1)));
    let mut limits = limits(guesser, field).into_iter();
    let is_position = limits.any(|limit| guesser.between(field, first.clone(), Some(limit)));
    // So many values, and all so small, may name a kind of thing instead.
    if is_position && guesser.seen(field).len() > 16 && most <= 4 {
        guesser.between(field, None, Some(Expr::whole(most)));
    }
    is_position
}

fn guess_fixed_ends(guesser: &mut Guesser, field: FieldId, low: Option<i128>, most: i128) {
    // A length such as `n - 20`, or a stated rule, may need more than the samples show.
    let least = low.unwrap_or(guesser.range(field).low.ceil());
    let room_to_vary = if guesser.plan.purposes[field.0] == Purpose::Size { 2 } else { 0 };
    let is_cramped = least > most - room_to_vary;
    let mut high = if is_cramped { least + SMALL_SIZE } else { most };
    high = high.max(room_to_be_distinct(guesser, field));
    // Rules on other values may need more still.
    while !guesser.between(field, low.map(Expr::whole), Some(Expr::whole(high)))
        && high < i64::MAX.into()
    {
        high = high.max(1) * 1000;
    }
}

/// None if a rule gives one. That a length is not negative is no such rule: few lists may be empty.
fn missing_low_end(guesser: &Guesser, field: FieldId, least: i128) -> Option<i128> {
    let (range, seen) = (guesser.range(field), guesser.seen(field));
    if range.low.is_endless() {
        return Some(least.min(range.high.floor()));
    } else if !guesser.open_lows.contains(&field) {
        return None;
    }
    // The value at which its list is empty: 1 for the `n` of `n - 1` edges.
    let empty = range.low.ceil();
    let may_be_empty = seen.contains(&(empty as i64)) || seen.is_empty() && empty == 1;
    let shortest = if may_be_empty { empty } else { empty + 1 };
    Some(least.max(shortest).min(range.high.floor()))
}

/// The ends that the samples suggest, or with none the type.
fn likely_ends(guesser: &Guesser, field: FieldId) -> (i128, i128) {
    let (shape, rust_type) = (&guesser.model.shape, guesser.rust_type(field));
    let parts = if matches!(shape[field].kind, Kind::Real { .. }) { REAL_PARTS.into() } else { 1 };
    let number = |stored: i64| Number::fraction(stored.into(), parts);
    let seen: Vec<_> = guesser.seen(field).into_iter().map(number).collect();
    let is_size = guesser.plan.purposes[field.0] != Purpose::Value;
    let is_single = shape.list_of(shape[field].block).is_none();
    let (Some(least), Some(most)) = (seen.iter().min(), seen.iter().max()) else {
        return match rust_type {
            _ if is_size || rust_type == "usize" && is_single => (1, SMALL_SIZE),
            "usize" | "Usize1" | "Isize1" | "" => (1, SMALL_VALUE),
            unsigned if unsigned.starts_with('u') => (0, SMALL_VALUE),
            _ => (-SMALL_VALUE, SMALL_VALUE),
        };
    };
    let (least, most) = (least.floor(), most.ceil());
    // One sample shows too little to keep close to.
    let has_several = guesser.samples.len() > 1;
    let low = match least {
        // A lone -1 is likely a mark for "none".
        -1 if has_several => -1,
        ..0 => least.min(-most),
        // Values that keep so close together, as years do, likely have a low end of their own.
        10.. if has_several && !is_size && most <= 10 * least => least,
        _ if has_several && (is_size || is_single) => least.min(2),
        _ => least.min(1),
    };
    let are_flags = seen.len() > 3 && most <= 2;
    let high = match most {
        _ if is_size => most.max(SMALL_SIZE),
        _ if has_several || are_flags => most,
        _ => most.max(SMALL_VALUE),
    };
    let mirrored_low = if low < -1 { -low } else { low };
    let most_of_type = match rust_type {
        "i8" => i8::MAX.into(),
        "u8" => u8::MAX.into(),
        _ => i128::MAX,
    };
    (low, high.max(mirrored_low).min(most_of_type))
}

/// Distinct values need a range wider than their list is long.
fn room_to_be_distinct(guesser: &Guesser, field: FieldId) -> i128 {
    let model = &guesser.model;
    let may_repeat = [Structure::Sorted, Structure::Covering];
    let is_distinct =
        model.structures(field).any(|(structure, _)| !may_repeat.contains(&structure));
    let Some(count) = model.shape.count(model.scope_of(field)) else { return 0 };
    let longest = guesser.plan.ranges.of(count).high;
    if is_distinct && !longest.is_endless() { 2 * longest.floor() } else { 0 }
}
