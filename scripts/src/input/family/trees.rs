//! Trees, as each vertex's parent. They serve for a list of parents and for a list of edges.

use super::spot::root;
use super::table::{Family, Make, Sizing, Table, Twist};
use fastrand::Rng;

pub const TREES: Table = Table {
    families: &[
        tree("a path", |_, child, _| child - 1),
        tree("a star", |_, _, _| 0),
        tree("a caterpillar", caterpillar),
        tree("a broom", |_, child, n| (child - 1).min(n / 2)),
        tree("a binary tree", |_, child, _| (child - 1) / 2),
        tree("a deep random tree", |rng, child, _| child - rng.usize(1..=child.min(8))),
        tree("a random tree", |rng, child, _| rng.usize(..child)),
        tree("two paths from the root", |_, child, _| child.saturating_sub(2)),
        tree("a spider", |_, child, n| child.saturating_sub(root(n))),
        tree("a star of stars", |_, child, n| (child - 1) / root(n)),
        tree("a comb", |_, child, _| (child - 1) / 2 * 2),
    ],
    twists: &[Twist::None, Twist::Reversed, Twist::Shuffled],
};

/// For LeetCode's `TreeNode`, whose nodes each choose a free place, counted from the newest.
pub const BINARY_TREES: Table = Table {
    families: &[
        Family::value("{} a path to the left", |_| 0),
        Family::value("{} a path to the right", |_| 1),
        Family::value("{} a path in a zigzag", |spot| spot.at as i64 % 2),
        Family::value("{} deep and random", |spot| spot.rng.i64(0..4)),
        Family::value("{} shallow", |spot| spot.any()),
    ],
    twists: &[Twist::None],
};

const fn tree(name: &'static str, parent: fn(&mut Rng, usize, usize) -> usize) -> Family {
    Family::new(name, Make::Parent(parent)).sized(Sizing::Apart(-1))
}

/// The whole spine comes first, and then a leg for each of its vertices.
fn caterpillar(_: &mut Rng, child: usize, n: usize) -> usize {
    let spine = n.div_ceil(2);
    if child < spine { child - 1 } else { child - spine }
}
