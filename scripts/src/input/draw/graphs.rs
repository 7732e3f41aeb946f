//! Draws a whole list of edges, with all that the rules ask of them.

use super::edges::Demands;
use super::routes::{Journey, exchange, has_cycle, make_acyclic, make_reachable};
use super::row::Row;
use super::sizes::MOST_VALUES;
use super::value::Chooser;
use crate::generator::Gen;
use crate::generator::source::Fill;
use crate::input::model::{Formula, Relation};
use crate::input::plan::Edges;
use std::hint::select_unpredictable;

/// The tails and the heads of so many edges. They are drawn on vertices that are numbered from 1,
/// wherever the input's own start.
pub fn ends(
    g: &mut Gen,
    chooser: &mut Chooser,
    row: &Row,
    edges: &Edges,
    turns: usize,
) -> Option<(Vec<i64>, Vec<i64>)> {
    let [first, last] = [&edges.first, &edges.last].map(|end| row.current.value(end).floor());
    let vertices = (last - first + 1).clamp(0, i64::MAX.into()) as usize;
    let number = |vertex: &Formula| (row.current.value(vertex).floor() - first + 1).max(0) as usize;
    let journey = edges.route.as_ref().map(|route| Journey {
        from: number(&route.from),
        to: route.to.as_ref().map(number),
        is_acyclic: edges.is_acyclic,
        is_rising: matches!(edges.order, Some(Relation::Less | Relation::AtMost)),
    });
    let pairs = directed(g, chooser, edges, journey, vertices, turns)?;
    let vertex = |number: usize| (first + number as i128 - 1) as i64;
    Some(pairs.into_iter().map(|(u, v)| (vertex(u), vertex(v))).unzip())
}

/// `m` edges on the vertices from 1 to `n`, if there can be, each pointing as the rules ask.
fn directed(
    g: &mut Gen,
    chooser: &mut Chooser,
    edges: &Edges,
    journey: Option<Journey>,
    n: usize,
    m: usize,
) -> Option<Vec<(usize, usize)>> {
    let returns = if edges.is_two_way { returns(g, chooser, edges, n, m) } else { 0 };
    let journey = journey.filter(|journey| journey.to != Some(journey.from));
    let is_falling = matches!(edges.order, Some(Relation::Greater | Relation::AtLeast));
    let is_barred = |journey: &Journey| is_falling || n > MOST_VALUES || !journey.is_possible(n, m);
    if journey.as_ref().is_some_and(is_barred) {
        return None;
    }
    let is_filled = !chooser.wishes.covers(edges.ends[0]);
    let root = if is_filled { journey.as_ref().and_then(Journey::root) } else { None };
    let mut pairs = pairs(g, chooser, edges, root, n, m - returns)?;
    match journey {
        Some(_) if root.is_some() => {}
        Some(journey) => make_reachable(&mut pairs, n, journey),
        None if !edges.is_acyclic => {}
        None if !is_filled => {
            if has_cycle(&pairs) {
                make_acyclic(&mut pairs, 0);
            }
        }
        None => {
            let mixes = g.source.fill().is_none_or(|fill| fill == Fill::Random);
            make_acyclic(&mut pairs, if mixes { g.index(64) as u64 } else { 0 });
        }
    }
    for (u, v) in &mut pairs {
        match edges.order {
            Some(Relation::Less | Relation::AtMost) => (*u, *v) = (*u.min(v), *u.max(v)),
            Some(Relation::Greater | Relation::AtLeast) => (*u, *v) = (*u.max(v), *u.min(v)),
            _ => {}
        }
    }
    for at in 0..returns {
        let &(u, v) = pairs[..m - returns].get(at)?;
        pairs.push((v, u));
    }
    Some(pairs)
}

/// How many of the `m` edges lead straight back along another: in a large input, as few as may.
fn returns(g: &mut Gen, chooser: &Chooser, edges: &Edges, n: usize, m: usize) -> usize {
    let least = m.saturating_sub(n.saturating_mul(n.saturating_sub(1)) / 2);
    let most = (m / 2).min(if edges.is_connected { (m + 1).saturating_sub(n) } else { m });
    if chooser.recipe.is_some() { least } else { least + g.index(most.saturating_sub(least) + 1) }
}

/// The same, pointing any way, except that they lead from a `root` to all.
fn pairs(
    g: &mut Gen,
    chooser: &mut Chooser,
    edges: &Edges,
    root: Option<usize>,
    n: usize,
    m: usize,
) -> Option<Vec<(usize, usize)>> {
    let has_loops = !edges.is_simple
        && !edges.is_acyclic
        && matches!(edges.order, None | Some(Relation::AtMost | Relation::AtLeast));
    let most = if edges.is_simple || n < 1 + usize::from(!has_loops) {
        n.saturating_mul(n.saturating_sub(1)) / 2
    } else {
        m
    };
    if m > most || edges.is_connected && m + 1 < n {
        return None;
    }
    let demands = Demands { is_simple: edges.is_simple, is_connected: edges.is_connected };
    let wished = chooser.wishes.edges(edges.ends[0], demands, n, m);
    Some(wished.unwrap_or_else(|| filled(g, edges, has_loops, root, n, m)))
}

/// The edges of a small input, or of a plain fill.
fn filled(
    g: &mut Gen,
    edges: &Edges,
    has_loops: bool,
    root: Option<usize>,
    n: usize,
    m: usize,
) -> Vec<(usize, usize)> {
    let mut pairs = match (edges.is_simple, edges.is_connected) {
        (true, true) => g.connected_graph(n, m),
        (true, false) => g.graph(n, m),
        (false, true) => g.tree(n),
        (false, false) => Vec::new(),
    };
    if !edges.is_simple {
        pairs.extend(g.list(m - pairs.len(), |g| match (g.index(n) + 1, g.index(n) + 1) {
            (u, v) if u == v && !has_loops => (u, u % n + 1),
            pair => pair,
        }));
    }
    let mixes = mixes(g);
    g.group(|g| {
        if mixes {
            mix(g, &mut pairs, if edges.is_connected { n } else { 0 }, root);
        } else if let Some(root) = root {
            exchange(&mut pairs, 1, root);
        }
    });
    pairs
}

/// Renames the first `n` vertices, turns edges round, and changes their order. With a `root`, the
/// tree that the edges start with leads away from it.
fn mix(g: &mut Gen, pairs: &mut [(usize, usize)], n: usize, root: Option<usize>) {
    let mut names = g.permutation(n);
    if let Some(at) = names.iter().position(|&name| Some(name) == root) {
        names.swap(0, at);
    }
    let one_way = if root.is_some() { n - 1 } else { 0 };
    let rename = |vertex: usize| names.get(vertex - 1).copied().unwrap_or(vertex);
    let mut last = 0;
    g.list(pairs.len(), |g| {
        let (u, v) = (rename(pairs[last].0), rename(pairs[last].1));
        pairs[last] = select_unpredictable(g.bool() & (last >= one_way), (v, u), (u, v));
        pairs.swap(last, last - g.index(last + 1));
        last += 1;
    });
}

/// Whether to rename a tree's vertices. As it is drawn, each parent comes before its child, which
/// few statements promise.
pub fn mixes(g: &mut Gen) -> bool {
    g.source.fill().map_or_else(|| g.bool(), |fill| fill == Fill::Random)
}
