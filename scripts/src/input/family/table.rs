//! What a table of families consists of.

use super::spot::Spot;
use fastrand::Rng;

pub struct Table {
    pub families: &'static [Family],
    /// Each family is tried with each of these.
    pub twists: &'static [Twist],
}

#[derive(Debug)]
pub struct Family {
    /// As a find prints it. `{}` stands for the names of its fields.
    pub name: &'static str,
    pub make: Make,
    pub sizing: Sizing,
}

#[derive(Clone, Copy, Debug)]
pub enum Make {
    /// One number or letter at a time.
    Value(fn(&mut Spot) -> i64),
    /// So many numbers up to a limit, for those that are costly to find. A list picks among them.
    Pool(fn(limit: u64, count: usize) -> Vec<u64>),
    /// A vertex's parent, which comes before it. Vertices count from 0.
    Parent(fn(&mut Rng, child: usize, n: usize) -> usize),
    /// About `m` edges on the vertices from 0 to `n - 1`, those that matter most first.
    Edges(fn(&mut Rng, n: usize, m: usize) -> Vec<Edge>),
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    /// Above the least weight that is allowed, if the shape depends on it.
    pub weight: Option<u32>,
}

impl Edge {
    #[inline]
    pub fn new(from: usize, to: usize) -> Edge {
        Edge { from: from as u32, to: to as u32, weight: None }
    }
}

/// What a family needs of two sizes: vertices and edges, or the lengths of two strings.
#[derive(Clone, Copy, Debug)]
pub enum Sizing {
    Any,
    /// The second is the first plus this.
    Apart(i64),
    /// The second is about half of its greatest.
    Halved,
    FewestEdges,
    /// So few vertices that nearly every pair is an edge.
    Dense,
}

/// A step of its own, after a family has made its shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Twist {
    None,
    /// Its two symbols change places.
    Swapped,
    /// Edges point the other way, and come last first.
    Reversed,
    /// Vertices get other labels, and edges or points another order.
    Shuffled,
}

impl Family {
    pub const fn new(name: &'static str, make: Make) -> Family {
        Family { name, make, sizing: Sizing::Any }
    }

    pub const fn value(name: &'static str, value: fn(&mut Spot) -> i64) -> Family {
        Family::new(name, Make::Value(value))
    }

    pub fn is_graph(&self) -> bool {
        matches!(self.make, Make::Parent(_) | Make::Edges(_))
    }

    pub const fn sized(self, sizing: Sizing) -> Family {
        Family { sizing, ..self }
    }
}
