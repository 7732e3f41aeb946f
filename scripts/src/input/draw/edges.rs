//! Makes a family's edges into a graph that the rules allow: so many, simple, connected.

use super::recipe::Pattern;
use crate::generator::source::NumberSet;
use crate::input::case::join;
use crate::input::family::{Edge, Make, Twist};
use fastrand::Rng;

#[derive(Clone, Copy)]
pub struct Demands {
    pub is_simple: bool,
    pub is_connected: bool,
}

impl Demands {
    pub const NONE: Demands = Demands { is_simple: false, is_connected: false };
}

/// Exactly `m` edges on the vertices from 0 to `n - 1`. The demands must be possible.
pub fn graph(rng: &mut Rng, pattern: &Pattern, demands: Demands, n: usize, m: usize) -> Vec<Edge> {
    // More vertices than the edges can touch would only cost time.
    let n = n.min(2 * m);
    let mut edges = match pattern.family.make {
        _ if n < 2 => return vec![Edge::new(0, 0); m],
        Make::Parent(parent) => {
            let n = n.min(m + 1);
            (1..n).map(|child| Edge::new(parent(rng, child, n), child)).collect()
        }
        Make::Edges(edges) => edges(rng, n, m),
        Make::Value(_) | Make::Pool(_) => Vec::new(),
    };
    let is_tree = matches!(pattern.family.make, Make::Parent(_)) && edges.len() == m;
    if !is_tree {
        edges = mended(edges, demands, n, m);
    }
    match pattern.twist {
        Twist::Reversed => {
            edges.reverse();
            edges.iter_mut().for_each(turn_round);
        }
        Twist::Shuffled => shuffle(rng, &mut edges, n, is_tree),
        Twist::None | Twist::Swapped => {}
    }
    edges
}

fn turn_round(edge: &mut Edge) {
    (edge.from, edge.to) = (edge.to, edge.from);
}

/// Any other graph than a tree may be directed and start at vertex 0, so it keeps both.
fn shuffle(rng: &mut Rng, edges: &mut [Edge], n: usize, is_tree: bool) {
    let mut labels: Vec<_> = (0..n as u32).collect();
    rng.shuffle(&mut labels[usize::from(!is_tree)..]);
    rng.shuffle(edges);
    for edge in edges {
        (edge.from, edge.to) = (labels[edge.from as usize], labels[edge.to as usize]);
        if is_tree && rng.bool() {
            turn_round(edge);
        }
    }
}

/// Keeps the wished edges that it can, joins what is apart, and fills up with short chords.
fn mended(mut wished: Vec<Edge>, demands: Demands, n: usize, m: usize) -> Vec<Edge> {
    let mut pairs = demands.is_simple.then(|| Pairs::new(&wished, n, m));
    let mut is_new = |edge: &Edge| pairs.as_mut().is_none_or(|pairs| pairs.insert(edge));
    wished.retain(|edge| edge.from != edge.to && edge.from.max(edge.to) < n as u32 && is_new(edge));

    let mut leaders: Vec<_> = (0..n as u32).collect();
    let mut joins = |edge: &Edge| demands.is_connected && join(&mut leaders, edge.from, edge.to);
    // How many more edges may be taken that are not needed to connect it.
    let mut spare = if demands.is_connected { m + 1 - n } else { m };
    let mut edges = wished;
    edges.retain(|edge| {
        let is_needed = joins(edge);
        let is_spare = !is_needed && spare > 0;
        spare -= usize::from(is_spare);
        is_needed || is_spare
    });
    edges.extend((1..n).map(|to| Edge::new(to - 1, to)).filter(|edge| joins(edge) && is_new(edge)));

    let gaps = (2..n).chain([1]).cycle();
    let chords = gaps.flat_map(|gap| (gap..n).map(move |to| Edge::new(to - gap, to)));
    edges.extend(chords.filter(is_new).take(spare));
    edges
}

/// The pairs of vertices that an edge joins already.
struct Pairs {
    /// Most edges join vertices that are less than this apart. A table of those pairs is much
    /// quicker to look into than a set of millions.
    band: usize,
    short: Vec<bool>,
    long: NumberSet<u64>,
}

impl Pairs {
    /// Empty, with room for these edges.
    fn new(edges: &[Edge], n: usize, m: usize) -> Pairs {
        let (band, mut long) = (n.min(8 * m / n), NumberSet::default());
        long.reserve(
            edges.iter().filter(|edge| edge.from.abs_diff(edge.to) >= band as u32).count(),
        );
        Pairs { band, short: vec![false; n * band], long }
    }

    /// Says whether it was new.
    #[inline]
    fn insert(&mut self, edge: &Edge) -> bool {
        let (high, gap) = (edge.from.max(edge.to) as usize, edge.from.abs_diff(edge.to) as usize);
        if gap < self.band {
            !std::mem::replace(&mut self.short[high * self.band + gap], true)
        } else {
            self.long.insert((high as u64) << 32 | gap as u64)
        }
    }
}
