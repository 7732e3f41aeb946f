//! Strings, grids, permutations, partitions, trees and graphs, all made of lists and indices.

use super::choices::Gen;
use super::sequences::NEIGHBOURS;
use super::source::{Fill, NumberSet};

impl Gen {
    /// `len` characters of `alphabet`. Repeat one there to make it likelier.
    #[track_caller]
    pub fn string(&mut self, len: usize, alphabet: &str) -> String {
        let alphabet: Vec<char> = alphabet.chars().collect();
        self.list(len, |g| alphabet[g.filled_index(alphabet.len())]).into_iter().collect()
    }

    /// `height` rows of `width` cells.
    pub fn grid<T>(
        &mut self,
        height: usize,
        width: usize,
        mut cell: impl FnMut(&mut Gen) -> T,
    ) -> Vec<Vec<T>> {
        self.list(height, |g| g.list(width, &mut cell))
    }

    /// The numbers 1 to `n` in some order. Shrinks towards sorted.
    pub fn permutation(&mut self, n: usize) -> Vec<usize> {
        if self.source.fill().is_some() {
            return self.distinct(n, 1..=n);
        }
        let mut order: Vec<usize> = Vec::with_capacity(n);
        self.list(n, |g| {
            let last = order.len();
            order.push(last + 1);
            order.swap(last, last - g.index(last + 1));
        });
        order
    }

    /// `parts` numbers, none negative, that add up to `total`. Panics if there are no parts.
    #[track_caller]
    #[inline]
    pub fn split(&mut self, total: usize, parts: usize) -> Vec<usize> {
        assert!(parts > 0, "a total needs at least one part");
        let mut cuts = self.list(parts - 1, |g| g.filled_index(total + 1));
        cuts.extend([0, total]);
        cuts.sort_unstable();
        cuts.windows(2).map(|pair| pair[1] - pair[0]).collect()
    }

    /// The edges of a tree on vertices 1 to `n`, each as (parent, child) with parent < child.
    pub fn tree(&mut self, n: usize) -> Vec<(usize, usize)> {
        let mut child = 1;
        self.list(n.saturating_sub(1), |g| {
            child += 1;
            (g.int(1..child), child)
        })
    }

    /// `m` distinct edges (u, v) with 1 ≤ u < v ≤ `n`. Panics if there are not that many.
    #[track_caller]
    pub fn graph(&mut self, n: usize, m: usize) -> Vec<(usize, usize)> {
        // A largest graph that is not random holds a path or a star, as far as its edges go.
        let is_ordered = self.source.fill().is_some_and(|fill| fill != Fill::Random);
        let tree = if is_ordered { self.tree(n.min(m + 1)) } else { Vec::new() };
        self.more_edges(tree, n, m)
    }

    /// As [`graph`](Gen::graph), and connected. Panics if `m` is under `n` − 1.
    #[track_caller]
    pub fn connected_graph(&mut self, n: usize, m: usize) -> Vec<(usize, usize)> {
        assert!(m + 1 >= n, "{m} edges cannot connect {n} vertices");
        let tree = self.tree(n);
        self.more_edges(tree, n, m)
    }

    #[track_caller]
    fn more_edges(
        &mut self,
        mut edges: Vec<(usize, usize)>,
        n: usize,
        m: usize,
    ) -> Vec<(usize, usize)> {
        let pairs = n.saturating_mul(n.saturating_sub(1)) / 2;
        assert!(m <= pairs, "{n} vertices cannot have {m} distinct edges");
        if self.source.fill().is_some() && n / 16 <= m {
            return self.ranked_edges(edges, pairs, m);
        }
        let mut taken = NumberSet::default();
        if m > edges.len() {
            taken.reserve(m);
            taken.extend(edges.iter().copied());
        }
        let mut untried = (1..=n).flat_map(|u| (u + 1..=n).map(move |v| (u, v)));
        edges.extend(self.list(m - edges.len(), |g| {
            // Step on from a taken pair instead of drawing again, so that any record ends.
            let (u, v) = (g.index(n) + 1, g.index(n) + 1);
            let near = (v..=n).take(NEIGHBOURS).filter(|&v| v != u).map(|v| (u.min(v), u.max(v)));
            near.chain(&mut untried)
                .find(|&edge| taken.insert(edge))
                .expect("there are enough pairs")
        }));
        edges
    }

    /// For a largest input, with no hashing: numbers the pairs that `tree` leaves free, by their
    /// greater end and then their lesser, and takes an increasing list of those numbers.
    fn ranked_edges(
        &mut self,
        mut tree: Vec<(usize, usize)>,
        pairs: usize,
        m: usize,
    ) -> Vec<(usize, usize)> {
        let in_tree = tree.len();
        let (mut v, mut before) = (2, 0);
        for rank in self.increasing(m - in_tree, 0..pairs - in_tree) {
            let free = |v: usize| v - 1 - usize::from(v - 2 < in_tree);
            while rank >= before + free(v) {
                (v, before) = (v + 1, before + free(v));
            }
            let u = rank - before + 1;
            tree.push((u + usize::from(v - 2 < in_tree && u >= tree[v - 2].0), v));
        }
        tree
    }
}

#[cfg(test)]
mod tests {
    use super::super::source::{ChoiceSource, Reach};
    use super::*;
    use std::collections::HashSet;

    fn fresh(seed: u64, number: u64) -> Gen {
        Gen::new(ChoiceSource::fresh(seed, Reach { len: 2 + number / 8, int: 2 + number.pow(3) }))
    }

    fn check_promises(g: &mut Gen) -> String {
        let (n, number) = (g.len(1..=7), g.int(-3..100));
        assert!((1..=7).contains(&n) && (-3..100).contains(&number));
        let mut order = g.permutation(n);
        let parts = g.split(9, n);
        let m = g.len(n - 1..=n * (n - 1) / 2);
        let edges = g.connected_graph(n, m);
        let drawn = format!("{number} {order:?} {parts:?} {edges:?} {}", g.int::<i64>(..));
        let (distinct, increasing) = (g.distinct(n, -3..=3), g.increasing(n, 1..=7));
        let sorted = g.sorted(n, u64::MIN..=u64::MAX);
        assert_eq!(
            distinct.iter().filter(|value| (-3..=3).contains(*value)).collect::<HashSet<_>>().len(),
            n
        );
        assert!(
            increasing.is_sorted_by(|a, b| a < b) && increasing[0] >= 1 && increasing[n - 1] <= 7
        );
        assert!(sorted.is_sorted() && sorted.len() == n);
        order.sort_unstable();
        assert_eq!(order, Vec::from_iter(1..=n));
        assert_eq!((parts.len(), parts.iter().sum()), (n, 9));
        assert_eq!(edges.iter().collect::<HashSet<_>>().len(), m);
        assert!(edges.iter().all(|&(u, v)| 1 <= u && u < v && v <= n));
        assert!(
            (2..=n).all(|vertex| edges.iter().any(|edge| edge.1 == vertex)),
            "each has a way down to 1"
        );
        drawn
    }

    #[test]
    fn a_record_replays_exactly_and_a_damaged_one_keeps_every_promise() {
        let mut rng = fastrand::Rng::with_seed(1);
        let replay = |words: &[&str]| Gen::new(ChoiceSource::replay(&words.join(" ")));
        for seed in 0..2000 {
            let mut g = fresh(seed, seed);
            let drawn = check_promises(&mut g);
            let record = g.source.record().unwrap();
            let mut words: Vec<_> = record.split(' ').collect();
            assert_eq!(check_promises(&mut replay(&words)), drawn);
            let at = rng.usize(..words.len());
            words[at] = rng.choice(["", "0", "3", "99", "(", ")"]).unwrap();
            check_promises(&mut replay(&words));
        }
    }

    #[test]
    fn a_largest_input_keeps_every_promise_at_the_ends_of_its_ranges() {
        let largest = |fill| Gen::new(ChoiceSource::largest(1, fill));
        for fill in Fill::ALL {
            check_promises(&mut largest(fill));
            assert_eq!(largest(fill).len(1..=200_000), 200_000);
        }
        let values = |fill| largest(fill).list(3, |g| g.int(-5..=5));
        assert_eq!(Fill::ALL.map(values)[1..], [[5, 5, 5], [-5, -5, -5], [-5, 0, 5], [5, 0, -5]]);
        assert_eq!(largest(Fill::Greatest).tree(4), [(1, 2), (2, 3), (3, 4)]);
        assert_eq!(largest(Fill::Least).tree(4), [(1, 2), (1, 3), (1, 4)]);
        assert_eq!(largest(Fill::Least).string(3, "xy"), "xxx");
    }

    #[test]
    fn integers_start_small_and_then_favour_the_edges() {
        let draws =
            |size| (0..400).map(move |seed| fresh(seed, size).int(-1_000_000..=1_000_000_i64));
        assert!(draws(0).all(|value| value.abs() <= 2));
        for edge in [-1_000_000, 0, 1_000_000] {
            assert!(draws(1000).filter(|&value| value == edge).count() >= 5, "{edge}");
        }
    }
}
