//! Lists of numbers or letters, and numbers that stand alone.

use super::spot::{Spot, root};
use super::table::{Family, Table, Twist};

pub const SINGLES: Table = Table {
    families: &[
        Family::value("{} greatest", |spot| spot.last),
        Family::value("{} least", |spot| spot.first),
        Family::value("{} about half", |spot| spot.part_way(0.5)),
        Family::value("{} small", small),
        Family::value("{} nearly greatest", nearly_greatest),
        Family::value("{} of any magnitude", any_magnitude),
    ],
    twists: &[Twist::None],
};

pub const LISTS: Table = Table {
    families: &[
        Family::value("all {} equal (greatest)", |spot| spot.last),
        Family::value("all {} equal (least)", |spot| spot.first),
        Family::value("{} rising", |spot| spot.risen(spot.at)),
        Family::value("{} falling", |spot| spot.risen(spot.len - 1 - spot.at)),
        Family::value("{} at random", |spot| spot.any()),
        Family::value("one {} throughout", |spot| spot.keyed(0)),
        Family::value("few distinct {}", few_distinct),
        Family::value("{} in a zigzag", zigzag),
        Family::value("{} in an organ pipe", |spot| spot.risen(organ_pipe(spot))),
        Family::value("{} in a valley", |spot| spot.risen(spot.len - 1 - organ_pipe(spot))),
        Family::value("{} in long runs", |spot| spot.keyed(spot.at / root(spot.len))),
        Family::value("{} sorted but for one swap", sorted_but_one_swap),
        Family::value("{} in a sawtooth", sawtooth),
        Family::value("{} counting up", |spot| spot.above_first(spot.at as u64)),
        Family::value("{} counting down", |spot| spot.below_last(spot.at as u64)),
        Family::value("{} least or greatest", either_end),
        Family::value("{} small", small),
        Family::value("{} nearly greatest", nearly_greatest),
        Family::value("{} of all magnitudes", any_magnitude),
        Family::value("each {} twice", |spot| spot.keyed(spot.at % spot.len.div_ceil(2))),
        Family::value("{} least but for one", least_but_one),
        Family::value("{} mostly least", mostly_least),
        Family::value("{} rising, but the least last", |spot| turned(1, spot)),
        Family::value("{} rising, but the greatest first", |spot| turned(spot.len - 1, spot)),
    ],
    twists: &[Twist::None],
};

fn few_distinct(spot: &mut Spot) -> i64 {
    let key = spot.rng.usize(..3);
    spot.keyed(key)
}

/// Low and high in turn, closing in on the middle.
fn zigzag(spot: &mut Spot) -> i64 {
    let steps = spot.at / 2;
    spot.risen(if spot.at.is_multiple_of(2) { steps } else { spot.len - 1 - steps })
}

/// The item's rank in a list that rises to its middle and then falls.
fn organ_pipe(spot: &Spot) -> usize {
    (2 * spot.at).min(2 * (spot.len - 1 - spot.at) + 1)
}

fn sorted_but_one_swap(spot: &mut Spot) -> i64 {
    let mut dice = spot.dice(0);
    let (one, other) = (dice.usize(..spot.len), dice.usize(..spot.len));
    spot.risen(match spot.at {
        at if at == one => other,
        at if at == other => one,
        at => at,
    })
}

fn turned(places: usize, spot: &Spot) -> i64 {
    spot.risen((spot.at + places) % spot.len)
}

fn sawtooth(spot: &mut Spot) -> i64 {
    let tooth = root(spot.len);
    spot.risen(spot.at % tooth * tooth + spot.at / tooth)
}

fn either_end(spot: &mut Spot) -> i64 {
    if spot.rng.bool() { spot.first } else { spot.last }
}

fn least_but_one(spot: &mut Spot) -> i64 {
    if spot.at == spot.dice(0).usize(..spot.len) { spot.last } else { spot.first }
}

fn mostly_least(spot: &mut Spot) -> i64 {
    if spot.rng.u8(..4) == 0 { spot.any() } else { spot.first }
}

fn small(spot: &mut Spot) -> i64 {
    near_zero(spot, 3)
}

fn nearly_greatest(spot: &mut Spot) -> i64 {
    let distance = spot.rng.u64(..=spot.len as u64 + 2);
    spot.below_last(distance)
}

fn any_magnitude(spot: &mut Spot) -> i64 {
    let halvings = spot.rng.u32(..=spot.width().max(1).ilog2());
    near_zero(spot, spot.width() >> halvings)
}

fn near_zero(spot: &mut Spot, reach: u64) -> i64 {
    let zero = 0.clamp(spot.first, spot.last);
    let low = zero.saturating_sub_unsigned(reach).max(spot.first);
    let high = zero.saturating_add_unsigned(reach).min(spot.last);
    spot.rng.i64(low..=high)
}
