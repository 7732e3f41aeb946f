//! Whether a list has a structure, such as distinct, in order, or the edges of a graph.

use super::routes::Numbering;
use super::values::{Values, digest};
use crate::generator::source::NumberSet;
use crate::input::model::{FieldId, Structure};
use std::ops::Range;

/// What is wrong with a list, and at which item if one is to blame.
pub struct Flaw {
    pub item: Option<usize>,
    pub cause: String,
}

fn flaw(item: usize, cause: &str) -> Flaw {
    Flaw { item: Some(item), cause: cause.into() }
}

/// `items` holds `width` numbers for each item. `range` is that of the vertices or of the values
/// to cover, or for a permutation starts at its least value.
pub fn flaw_of(
    structure: Structure,
    items: &[i64],
    width: usize,
    range: (i64, i64),
) -> Option<Flaw> {
    let out_of_order = |is_wrong: fn(&[i64]) -> bool| {
        items
            .windows(2)
            .position(is_wrong)
            .map(|at| flaw(at + 1, &format!("follows {}", items[at])))
    };
    match structure {
        Structure::Increasing => out_of_order(|pair| pair[0] >= pair[1]),
        Structure::Sorted => out_of_order(|pair| pair[0] > pair[1]),
        Structure::Distinct => repeated(items, width),
        Structure::Permutation => {
            let range = range.0..range.0 + items.len() as i64;
            let mut is_seen = vec![false; items.len()];
            for (at, item) in items.iter().enumerate() {
                if !range.contains(item) {
                    return Some(flaw(
                        at,
                        &format!("is outside {} to {}", range.start, range.end - 1),
                    ));
                } else if std::mem::replace(&mut is_seen[(item - range.start) as usize], true) {
                    return Some(flaw(at, "comes twice"));
                }
            }
            None
        }
        Structure::Covering => {
            let cause = format!("{} does not come", first_missing(items, range)?);
            Some(Flaw { item: None, cause })
        }
        Structure::Parents => {
            let ends: Vec<_> = items.iter().zip(2..).map(|(&up, child)| [up, child]).collect();
            apart(ends.as_flattened(), (1, items.len() as i64 + 1), Cycles::Forbidden)
        }
        Structure::SimpleGraph => {
            let to_itself = items.chunks(2).position(|edge| edge[0] == edge[1]);
            let ends = |edge: &[i64]| [edge[0].min(edge[1]), edge[0].max(edge[1])];
            let ends: Vec<_> = items.chunks_exact(2).map(ends).collect();
            to_itself.map(|at| flaw(at, "is a loop")).or_else(|| repeated(ends.as_flattened(), 2))
        }
        Structure::AcyclicGraph if Numbering::of(&[items]).adjacency(items).has_cycle() => {
            Some(Flaw { item: None, cause: "the edges close a cycle".into() })
        }
        Structure::AcyclicGraph | Structure::Graph => None,
        Structure::Tree => apart(items, range, Cycles::Forbidden),
        Structure::ConnectedGraph => apart(items, range, Cycles::Allowed),
    }
}

/// The least integer of a range that is not among the items.
fn first_missing(items: &[i64], (first, last): (i64, i64)) -> Option<i64> {
    let mut is_seen = vec![false; items.len() + 1];
    for item in items.iter().filter(|&&item| item >= first) {
        if let Some(is_seen) = is_seen.get_mut(item.abs_diff(first) as usize) {
            *is_seen = true;
        }
    }
    (first..=last).zip(is_seen).find(|(_, is_seen)| !is_seen).map(|(value, _)| value)
}

/// The place of an item of the second list that the first has too. Each is a part of its columns.
pub fn shared(
    values: &Values,
    lists: &[Vec<FieldId>; 2],
    parts: [Range<usize>; 2],
) -> Option<usize> {
    let item = |list: usize, at: usize| {
        digest(lists[list].iter().map(|field| values.numbers[field.0][at]))
    };
    // Sorting is quicker than a set, as in `repeated`.
    let [ours, theirs] = [0, 1].map(|list| {
        let mut items: Vec<_> = parts[list].clone().map(|at| item(list, at)).collect();
        items.sort_unstable();
        items
    });
    let (mut one, mut other) = (0, 0);
    while ours.get(one)? != theirs.get(other)? {
        let is_behind = ours[one] < theirs[other];
        (one, other) = (one + usize::from(is_behind), other + usize::from(!is_behind));
    }
    parts[1].clone().find(|&at| ours.binary_search(&item(1, at)).is_ok())
}

fn repeated(items: &[i64], width: usize) -> Option<Flaw> {
    // A set of millions is slow to look into, and sorting nearly always shows that none comes twice.
    let mut digests: Vec<_> =
        items.chunks(width).map(|item| digest(item.iter().copied())).collect();
    digests.sort_unstable();
    if digests.is_sorted_by(|one, next| one < next) {
        return None;
    }
    let mut seen = NumberSet::with_capacity_and_hasher(items.len() / width, Default::default());
    items.chunks(width).position(|item| !seen.insert(item)).map(|at| flaw(at, "comes twice"))
}

#[derive(PartialEq)]
enum Cycles {
    Allowed,
    Forbidden,
}

fn apart(ends: &[i64], (first, last): (i64, i64), cycles: Cycles) -> Option<Flaw> {
    let (vertices, edges) = (i128::from(last) - i128::from(first) + 1, ends.len() / 2);
    let in_pieces = || {
        Some(Flaw {
            item: None,
            cause: format!("{edges} edges do not connect {vertices} vertices"),
        })
    };
    if vertices > edges as i128 + 1 {
        return in_pieces();
    }
    let mut leaders: Vec<u32> = (0..vertices.max(0) as u32).collect();
    let mut pieces = leaders.len();
    for (at, edge) in ends.chunks(2).enumerate() {
        if edge.iter().any(|end| !(first..=last).contains(end)) {
            return Some(flaw(at, &format!("is outside {first} to {last}")));
        }
        if join(&mut leaders, (edge[0] - first) as u32, (edge[1] - first) as u32) {
            pieces -= 1;
        } else if cycles == Cycles::Forbidden {
            return Some(flaw(at, "closes a cycle"));
        }
    }
    if pieces > 1 { in_pieces() } else { None }
}

/// Makes one component of two vertices', and says whether they were apart. Each of the `leaders`
/// is a step towards the vertex that stands for a component.
#[inline]
pub fn join(leaders: &mut [u32], one: u32, other: u32) -> bool {
    let (one, other) = (leader(leaders, one), leader(leaders, other));
    leaders[one.max(other) as usize] = one.min(other);
    one != other
}

#[inline]
fn leader(leaders: &mut [u32], mut vertex: u32) -> u32 {
    while leaders[vertex as usize] != vertex {
        leaders[vertex as usize] = leaders[leaders[vertex as usize] as usize];
        vertex = leaders[vertex as usize];
    }
    vertex
}
