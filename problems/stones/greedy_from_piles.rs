//! Wrong: each pile in reading order fills the holes nearest to it until it is spent.
//!
//! An early pile can take a hole that a later one needed more. In `1 2 2 / 1 1 0 / 0 1 1` the
//! middle pile takes the hole on the right, and sends the corner pile across the grid: 2 + 4
//! moves, where 3 + 1 would do.
//!
//! ```toml
//! expect = "WA"
//! ```

use proconio::{input, is_stdin_empty};
use std::collections::VecDeque;

fn main() {
    while !is_stdin_empty() {
        input! { mut grid: [usize; 9] }
        let moves: usize = (0..9).map(|pile| spread(&mut grid, pile)).sum();
        println!("{moves}");
    }
}

/// Searches breadth-first from the pile: down, up, right, left.
fn spread(grid: &mut [usize], pile: usize) -> usize {
    let mut seen = [false; 9];
    let mut queue = VecDeque::from([(pile / 3, pile % 3, 0)]);
    let mut moves = 0;
    while let Some((y, x, steps)) = queue.pop_front() {
        if y > 2 || x > 2 || seen[3 * y + x] {
            continue;
        }
        seen[3 * y + x] = true;
        if grid[3 * y + x] == 0 && grid[pile] > 1 {
            grid[3 * y + x] = 1;
            grid[pile] -= 1;
            moves += steps;
        }
        let (up, left) = (y.wrapping_sub(1), x.wrapping_sub(1));
        queue.extend([(y + 1, x), (up, x), (y, x + 1), (y, left)].map(|(y, x)| (y, x, steps + 1)));
    }
    moves
}
