//! Two numbers that belong together: a point `x y`, or a range `l r`.

use super::spot::{Spot, root};
use super::table::{Family, Table, Twist};
use std::f64::consts::TAU;

pub const POINTS: Table = Table {
    families: &[
        Family::value("{} on a level line", |spot| line(0, spot)),
        Family::value("{} on an upright line", |spot| line(1, spot)),
        Family::value("{} on a rising line", |spot| spot.above_first(even_steps(spot))),
        Family::value("{} on a falling line", falling_line),
        Family::value("{} convex, on a circle", circle),
        Family::value("{} convex, on a thin ellipse", thin_ellipse),
        Family::value("{} near a circle", near_circle),
        Family::value("{} on a lattice", lattice),
        Family::value("{} packed into a square", |spot| spot.above_first(cell(spot))),
        Family::value("{} in clusters", clusters),
    ],
    twists: &[Twist::None, Twist::Shuffled],
};

pub const WIDEST: Family =
    Family::value("the widest ranges", |spot| if spot.part == 0 { spot.first } else { spot.last });

pub const RANGES: Table = Table {
    families: &[
        WIDEST,
        Family::value("the narrowest ranges", narrowest),
        Family::value("wide ranges", wide),
        Family::value("nested ranges", |spot| nested(spot.at, spot)),
        Family::value("ever wider ranges", |spot| nested(spot.len - 1 - spot.at, spot)),
        Family::value("ranges from the start", from_the_start),
        Family::value("ranges to the end", to_the_end),
        Family::value("wide and narrow ranges in turn", wide_and_narrow),
    ],
    twists: &[Twist::None],
};

/// Whole steps, so that the points are exactly in line.
fn even_steps(spot: &Spot) -> u64 {
    spot.at as u64 * (spot.width() / spot.len as u64).max(1)
}

fn line(moving_part: usize, spot: &Spot) -> i64 {
    if spot.part == moving_part { spot.above_first(even_steps(spot)) } else { spot.keyed(0) }
}

fn falling_line(spot: &mut Spot) -> i64 {
    let distance = even_steps(spot);
    if spot.part == 0 { spot.above_first(distance) } else { spot.below_last(distance) }
}

/// `lag` is how far `y` trails `x`, in turns: a quarter gives a circle, and nearly none a sliver.
fn ellipse(turns: f64, lag: f64, spot: &Spot) -> i64 {
    spot.part_way(0.5 + 0.5 * (TAU * (turns - lag * spot.part as f64)).cos())
}

fn circle(spot: &mut Spot) -> i64 {
    ellipse(spot.at as f64 / spot.len as f64, 0.25, spot)
}

/// Most of them are just inside the hull.
fn near_circle(spot: &mut Spot) -> i64 {
    let jitter = (spot.width() / spot.len as u64 / 4 + 1) as i64;
    circle(spot).saturating_add(spot.rng.i64(-jitter..=jitter))
}

fn thin_ellipse(spot: &mut Spot) -> i64 {
    let turns = (spot.at as f64 + spot.dice(spot.at).f64()) / spot.len as f64;
    ellipse(turns, 0.02, spot)
}

fn side(spot: &Spot) -> u64 {
    root(spot.len - 1) as u64 + 1
}

/// The point's row or column, in the least square that holds them all.
fn cell(spot: &Spot) -> u64 {
    if spot.part == 0 { spot.at as u64 / side(spot) } else { spot.at as u64 % side(spot) }
}

fn lattice(spot: &mut Spot) -> i64 {
    spot.above_first(cell(spot) * (spot.width() / side(spot)).max(1))
}

fn clusters(spot: &mut Spot) -> i64 {
    let centre = spot.keyed(spot.at * 4 / spot.len * 2 + spot.part);
    let radius = 2 * side(spot) as i64;
    centre.saturating_add(spot.rng.i64(-radius..=radius))
}

/// Once `l` is drawn, the first value that `r` may have is next to it.
fn narrowest(spot: &mut Spot) -> i64 {
    if spot.part == 0 { spot.any() } else { spot.first }
}

fn from_the_start(spot: &mut Spot) -> i64 {
    if spot.part == 0 { spot.first } else { spot.any() }
}

fn to_the_end(spot: &mut Spot) -> i64 {
    if spot.part == 0 { spot.any() } else { spot.last }
}

fn inwards(distance: u64, spot: &Spot) -> i64 {
    if spot.part == 0 { spot.above_first(distance) } else { spot.below_last(distance) }
}

fn wide(spot: &mut Spot) -> i64 {
    inwards(spot.rng.u64(..=spot.width() / 8), spot)
}

/// `r` has only the room that `l` left, so the same distance is a greater part of it.
fn nested(depth: usize, spot: &Spot) -> i64 {
    let of_all = 0.5 * depth as f64 / spot.len as f64;
    let of_room = if spot.part == 0 { of_all } else { of_all / (1.0 - of_all) };
    inwards((spot.width() as f64 * of_room) as u64, spot)
}

fn wide_and_narrow(spot: &mut Spot) -> i64 {
    if spot.at.is_multiple_of(2) { wide(spot) } else { narrowest(spot) }
}
