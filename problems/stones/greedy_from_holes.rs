//! Wrong: each hole in reading order takes a stone from the nearest pile, the first on a tie.
//!
//! An early hole can drain a pile that a later one needed more. In `3 2 0 / 0 1 0 / 0 3 0` the
//! bottom pile is spent before the last hole's turn, so a stone comes to it from the far corner:
//! 9 moves, where 7 would do.
//!
//! ```toml
//! expect = "WA"
//! ```

use proconio::{input, is_stdin_empty};

fn main() {
    while !is_stdin_empty() {
        input! { mut grid: [usize; 9] }
        let mut moves = 0;
        for hole in 0..9_usize {
            if grid[hole] == 0 {
                let trip =
                    |pile: usize| (pile / 3).abs_diff(hole / 3) + (pile % 3).abs_diff(hole % 3);
                let piles = (0..9).filter(|&pile| grid[pile] > 1);
                let nearest = piles.min_by_key(|&pile| trip(pile)).unwrap();
                grid[nearest] -= 1;
                moves += trip(nearest);
            }
        }
        println!("{moves}");
    }
}
