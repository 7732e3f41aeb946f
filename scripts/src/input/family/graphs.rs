//! Graphs. Edges lead away from vertex 0, so each shape holds for a directed graph too. Where a
//! family gives too few, `draw` adds short chords, which keep a long graph long.

use super::table::{Edge, Family, Make, Sizing, Table, Twist};
use fastrand::Rng;

pub const GRAPHS: Table = Table {
    families: &[
        graph("a path with short chords", |_, n, _| path(n)),
        graph("a path with chords", path_with_chords),
        graph("a cycle", cycle).sized(Sizing::Apart(0)),
        graph("a complete graph", |_, n, m| cliques(n, n, m)).sized(Sizing::Dense),
        graph("the fewest edges", |_, _, _| Vec::new()).sized(Sizing::FewestEdges),
        graph("many components", |_, n, m| cliques((2 * m).div_ceil(n) + 1, n, m)),
        graph("layers", |_, n, m| layers(m.div_ceil(n).max(2), n, m)),
        graph("a few wide layers", |_, n, m| layers(m.isqrt() / 2 + 1, n, m)),
        graph("a long thin grid", |_, n, m| grid(6, n.min(m / 2 + 1))),
        graph("a long thin grid with light rungs", grid_with_light_rungs),
        graph("a square grid", square_grid),
        graph("a chain of triangles", chain_of_triangles),
        graph("a hub among random edges", hub),
        graph("a hub that is reached ever more cheaply", cheapening_hub),
        graph("a sparse random graph", random).sized(Sizing::Apart(0)),
        graph("a dense random graph", random).sized(Sizing::Dense),
        graph("a random graph with all edges forwards", forwards),
    ],
    twists: &[Twist::None, Twist::Reversed, Twist::Shuffled],
};

const fn graph(name: &'static str, edges: fn(&mut Rng, usize, usize) -> Vec<Edge>) -> Family {
    Family::new(name, Make::Edges(edges))
}

fn path(n: usize) -> Vec<Edge> {
    (1..n).map(|to| Edge::new(to - 1, to)).collect()
}

fn random(rng: &mut Rng, n: usize, m: usize) -> Vec<Edge> {
    (0..m).map(|_| Edge::new(rng.usize(..n), rng.usize(..n))).collect()
}

fn forwards(rng: &mut Rng, n: usize, m: usize) -> Vec<Edge> {
    let ordered =
        |edge: Edge| Edge { from: edge.from.min(edge.to), to: edge.from.max(edge.to), ..edge };
    random(rng, n, m).into_iter().map(ordered).collect()
}

fn path_with_chords(rng: &mut Rng, n: usize, m: usize) -> Vec<Edge> {
    let length = n.min(m - m / 8);
    [path(length), forwards(rng, length, m + 1 - length)].concat()
}

fn cycle(_: &mut Rng, n: usize, m: usize) -> Vec<Edge> {
    let length = n.min(m);
    (0..length).map(|from| Edge::new(from, (from + 1) % length)).collect()
}

fn cliques(size: usize, n: usize, m: usize) -> Vec<Edge> {
    let into = |to: usize| (to / size * size..to).map(move |from| Edge::new(from, to));
    (0..n).flat_map(into).take(m).collect()
}

/// Each layer is joined to the whole of the next, so the paths are countless.
fn layers(width: usize, n: usize, m: usize) -> Vec<Edge> {
    let layer_before = |to: usize| match (to - 1) / width {
        0 => 0..1,
        layer => (layer - 1) * width + 1..layer * width + 1,
    };
    (1..n).flat_map(|to| layer_before(to).map(move |from| Edge::new(from, to))).take(m).collect()
}

fn grid(width: usize, n: usize) -> Vec<Edge> {
    let mut edges = Vec::new();
    for to in 1..n {
        if to % width > 0 {
            edges.push(Edge::new(to - 1, to));
        }
        if to >= width {
            edges.push(Edge::new(to - width, to));
        }
    }
    edges
}

/// A way with more edges is often the shorter here, so a method that relaxes edges in the order of
/// a queue improves each vertex again and again.
fn grid_with_light_rungs(_: &mut Rng, n: usize, m: usize) -> Vec<Edge> {
    let mut edges = grid(10, n.min(m / 2 + 1));
    for rung in edges.iter_mut().filter(|edge| edge.from + 1 == edge.to) {
        rung.weight = Some(0);
    }
    edges
}

fn square_grid(_: &mut Rng, n: usize, m: usize) -> Vec<Edge> {
    let vertices = n.min(m / 2 + 1);
    grid(vertices.isqrt(), vertices)
}

/// As a directed graph it is all one component, with long ways round.
fn chain_of_triangles(_: &mut Rng, n: usize, m: usize) -> Vec<Edge> {
    let triangle = |a: usize| [Edge::new(a, a + 1), Edge::new(a + 1, a + 2), Edge::new(a + 2, a)];
    (0..n.saturating_sub(2)).step_by(2).flat_map(triangle).take(m).collect()
}

/// Half of its edges lead in, and half out.
fn hub(rng: &mut Rng, n: usize, m: usize) -> Vec<Edge> {
    let (vertices, mut edges) = (n.min(m - m / 4), Vec::new());
    let hub = vertices / 2;
    edges.extend((0..hub).map(|from| Edge::new(from, hub)));
    edges.extend((hub + 1..vertices).map(|to| Edge::new(hub, to)));
    edges.extend(random(rng, vertices, m - edges.len()));
    edges
}

/// Each farther neighbour of the source has a cheaper way to the hub. Dijkstra's method queues the
/// hub once for each, and is quadratic if it then goes through the hub's edges every time.
fn cheapening_hub(_: &mut Rng, n: usize, m: usize) -> Vec<Edge> {
    let (ways, mut edges) = ((n / 2).min(m / 3), Vec::new());
    let hub = ways + 1;
    for way in 1..=ways {
        edges.push(Edge { weight: Some(way as u32), ..Edge::new(0, way) });
        edges.push(Edge { weight: Some(2 * (ways - way) as u32), ..Edge::new(way, hub) });
    }
    edges.extend((hub + 1..n).take(m).map(|to| Edge::new(hub, to)));
    edges
}
