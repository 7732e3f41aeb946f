//! The reference: try every order of the spare stones against the fixed list of holes.
//! O(k·k!) for k ≤ 8 holes.

use itertools::Itertools;
use proconio::{input, is_stdin_empty};

fn main() {
    while !is_stdin_empty() {
        input! { grid: [usize; 9] }
        let holes = (0..9).filter(|&cell| grid[cell] == 0).collect_vec();
        let spares = (0..9).flat_map(|cell| (1..grid[cell]).map(move |_| cell));
        let moves = |order: Vec<usize>| order.into_iter().zip(&holes).map(distance).sum::<usize>();
        let fewest = spares.permutations(holes.len()).map(moves).min();
        println!("{}", fewest.unwrap());
    }
}

fn distance((from, &to): (usize, &usize)) -> usize {
    (from / 3).abs_diff(to / 3) + (from % 3).abs_diff(to % 3)
}
