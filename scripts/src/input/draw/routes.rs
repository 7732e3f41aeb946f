//! Turns and renames a graph's edges, so that they close no cycle and lead where they must.

use crate::generator::source::SCRAMBLER;
use crate::input::case::{Adjacency, Numbering};

/// The vertices count from 1.
type Pair = (usize, usize);

/// Points each edge along one order of the vertices, which `salt` picks. With 0 it is their own.
pub fn make_acyclic(pairs: &mut [Pair], salt: u64) {
    // Multiplying by an odd number gives different vertices different keys.
    let key = |vertex: usize| (vertex as u64).wrapping_mul(salt.wrapping_mul(SCRAMBLER) | 1);
    for (u, v) in pairs {
        if key(*u) > key(*v) {
            std::mem::swap(u, v);
        }
    }
}

pub fn has_cycle(pairs: &[Pair]) -> bool {
    let ends: Vec<_> = pairs.iter().flat_map(|&(u, v)| [u as i64, v as i64]).collect();
    Numbering::of(&[&ends]).adjacency(&ends).has_cycle()
}

/// What must be reached, and how freely the edges may point.
pub struct Journey {
    pub from: usize,
    /// With none, every vertex, and then the graph is connected already.
    pub to: Option<usize>,
    pub is_acyclic: bool,
    /// Each edge must lead to a greater vertex, so the journey is from the first and to the last.
    pub is_rising: bool,
}

impl Journey {
    /// Its start, where a tree from there is all that it asks for.
    pub fn root(&self) -> Option<usize> {
        (self.to.is_none() && !self.is_acyclic && !self.is_rising).then_some(self.from)
    }

    /// With `m` edges on `n` vertices.
    pub fn is_possible(&self, n: usize, m: usize) -> bool {
        let are_vertices = [self.from].iter().chain(&self.to).all(|end| (1..=n).contains(end));
        let is_end_to_end = self.from == 1 && self.to.is_none_or(|to| to == n);
        are_vertices && (m > 0 || self.to.is_none()) && (is_end_to_end || !self.is_rising)
    }
}

/// The journey must be possible.
pub fn make_reachable(
    pairs: &mut [Pair],
    n: usize,
    Journey { from, to, is_acyclic, is_rising }: Journey,
) {
    if to.is_some() {
        match pairs.iter().find(|(u, v)| u != v) {
            None => pairs.iter_mut().take(1).for_each(|pair| *pair = (from, to.unwrap_or(from))),
            Some(&(u, _)) if !pairs.iter().any(|&(a, b)| a != b && (a == from || b == from)) => {
                exchange(pairs, u, from)
            }
            Some(_) => {}
        }
    }
    let both_ways = pairs.iter().flat_map(|&(u, v)| [(u as u32, v as u32), (v as u32, u as u32)]);
    let mut order = Adjacency::new(n + 1, &both_ways.collect::<Vec<_>>()).reached_from(from as u32);
    let farthest = order[order.len() - 1] as usize;
    if let Some(to) = to.filter(|&to| !order.contains(&(to as u32))) {
        exchange(pairs, farthest, to);
        *order.last_mut().expect("it holds the start") = to as u32;
    }

    // Each vertex's place in the order, from 1. Those out of reach come just before the farthest.
    let mut places = vec![0; n + 1];
    let last = order.pop().expect("it holds the start") as usize;
    places[last] = n as u32;
    order.iter().zip(1..).for_each(|(&vertex, place)| places[vertex as usize] = place);
    let unreached = places[1..].iter_mut().filter(|place| **place == 0);
    unreached.zip(order.len() as u32 + 1..).for_each(|(place, next)| *place = next);

    // An edge is turned if all must be, or if no other leads onwards into its tail.
    let mut is_entered = vec![false; n + 1];
    for &(_, v) in pairs.iter().filter(|&&(u, v)| places[u] < places[v]) {
        is_entered[v] = true;
    }
    for (u, v) in pairs {
        if places[*u] > places[*v] && (is_acyclic || !std::mem::replace(&mut is_entered[*u], true))
        {
            std::mem::swap(u, v);
        }
        if is_rising {
            (*u, *v) = (places[*u] as usize, places[*v] as usize);
        }
    }
}

/// Gives two vertices each other's names.
pub fn exchange(pairs: &mut [Pair], a: usize, b: usize) {
    let renamed = |vertex| {
        if vertex == a {
            b
        } else if vertex == b {
            a
        } else {
            vertex
        }
    };
    pairs.iter_mut().for_each(|(u, v)| (*u, *v) = (renamed(*u), renamed(*v)));
}
