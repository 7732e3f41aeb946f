//! A binary tree as two lists that any values will do for, so that it can be drawn and shrunk.
//!
//! Nodes are added one by one. The `i`th has `i` free places to go, and its choice is counted from
//! the newest: so choices of 0 make a path. Each node has the value at its own place in the list,
//! unless the tree is a search tree.

use std::collections::VecDeque;

/// The order in which the values are dealt out to the nodes.
#[derive(Clone, Copy)]
pub enum Order {
    /// Taking a node away leaves the others their values, which suits shrinking.
    AsAdded,
    /// Increasing values make a search tree.
    LeftToRight,
}

/// Place 0 is the root's; `2k + 1` and `2k + 2` are those of the children of node `k`.
type Places = [Option<usize>];

/// The values in level order, where `None` is a `null`.
pub fn level_order(choices: &[i64], values: &[i64], order: Order) -> Vec<Option<i64>> {
    let (mut places, mut free) = (vec![None; 2 * choices.len() + 1], vec![0]);
    for (node, &choice) in choices.iter().enumerate() {
        places[free.swap_remove(node.saturating_sub(choice as usize))] = Some(node);
        free.extend([2 * node + 2, 2 * node + 1]);
    }
    let mut by_node = vec![0; values.len()];
    for (node, &value) in nodes(&places, order).into_iter().zip(values) {
        by_node[node] = value;
    }
    let (mut listed, mut waiting) = (Vec::new(), VecDeque::from([0]));
    while let Some(place) = waiting.pop_front() {
        listed.push(places[place].map(|node| by_node[node]));
        waiting.extend(places[place].into_iter().flat_map(|node| [2 * node + 1, 2 * node + 2]));
    }
    while listed.last() == Some(&None) {
        listed.pop();
    }
    listed
}

/// The choices and values that give this level order. None if a node of it has no parent.
pub fn choices_and_values(listed: &[Option<i64>], order: Order) -> Option<(Vec<i64>, Vec<i64>)> {
    let by_node: Vec<_> = listed.iter().flatten().collect();
    let mut places = vec![None; 2 * by_node.len() + 1];
    // The free places as `level_order` keeps them, and where each place stands among those.
    let (mut free, mut positions, mut choices) = (vec![0], vec![0], Vec::new());
    let taken = (0..listed.len()).filter(|&place| listed[place].is_some());
    for (node, place) in taken.enumerate() {
        let position = *positions.get(place)?;
        positions[free[node]] = position;
        free.swap_remove(position);
        free.extend([2 * node + 2, 2 * node + 1]);
        positions.extend([node + 1, node]);
        places[place] = Some(node);
        choices.push((node - position) as i64);
    }
    Some((choices, nodes(&places, order).into_iter().map(|node| *by_node[node]).collect()))
}

fn nodes(places: &Places, order: Order) -> Vec<usize> {
    if let Order::AsAdded = order {
        return (0..places.len() / 2).collect();
    }
    let (mut left_to_right, mut above, mut place) = (Vec::new(), Vec::new(), 0);
    loop {
        while let Some(node) = places[place] {
            above.push(node);
            place = 2 * node + 1;
        }
        let Some(node) = above.pop() else { return left_to_right };
        left_to_right.push(node);
        place = 2 * node + 2;
    }
}
