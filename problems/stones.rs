//! Minimum Moves to Spread Stones Over Grid (LeetCode 2850).
//!
//! Nine stones lie on a 3×3 grid, and a move takes one across an edge. Leave one in every cell
//! in the fewest moves. The input is any number of grids: nine integers, or LeetCode's brackets.
//!
//! A cell's last stone may as well stay: whichever stone would replace it can make its trip
//! instead, for no more. So pair the spare stones with the holes at the least total Manhattan
//! distance. Hand out the spares in a fixed order; then all that matters of the past is which
//! holes are filled, and a table over those subsets takes O(k·2^k) for k ≤ 8 holes.
//!
//! ```toml
//! url = "https://leetcode.com/problems/minimum-moves-to-spread-stones-over-grid/"
//! ```

use proconio::source::{Source, line::LineSource};
use std::io::{self, BufWriter, StdinLock, Write};
use std::{panic, process};

fn main() {
    report_errors(|| {
        let mut out = BufWriter::new(io::stdout().lock());
        let mut input = LineSource::new(io::stdin().lock());
        for number in 1.. {
            let grid = match read_grid(&mut input) {
                Ok(Some(grid)) => grid,
                Ok(None) if number > 1 => break,
                Ok(None) => return Err("grid 1: the input is empty".into()),
                Err(cause) => return Err(format!("grid {number}: {cause}")),
            };
            writeln!(out, "{}", Solution::minimum_moves(grid)).map_err(|e| e.to_string())?;
        }
        out.flush().map_err(|e| e.to_string())
    });
}

struct Solution;

impl Solution {
    pub fn minimum_moves(grid: Vec<Vec<i32>>) -> i32 {
        let (mut spares, mut holes) = (Vec::with_capacity(8), Vec::with_capacity(8));
        for (cell, &stones) in (0_i32..).zip(grid.iter().flatten()) {
            match stones {
                0 => holes.push((cell / 3, cell % 3)),
                _ => spares.extend((1..stones).map(|_| (cell / 3, cell % 3))),
            }
        }
        // fewest[set]: the moves that fill that set of holes with the first |set| spares.
        let (mut fewest, all) = ([0; 256], (1_usize << holes.len()) - 1);
        for set in 1..=all {
            let (y, x) = spares[set.count_ones() as usize - 1];
            let (mut best, mut rest) = (i32::MAX, set);
            while rest != 0 {
                let last = rest.trailing_zeros() as usize;
                let trip = (y - holes[last].0).abs() + (x - holes[last].1).abs();
                best = best.min(fewest[set ^ (1 << last)] + trip);
                rest &= rest - 1;
            }
            fewest[set] = best;
        }
        fewest[all]
    }
}

type Input = LineSource<StdinLock<'static>>;

fn read_grid(input: &mut Input) -> Result<Option<Vec<Vec<i32>>>, String> {
    let Some(first) = input.next_token() else { return Ok(None) };
    let mut cells = Vec::with_capacity(9);
    match first.trim_start_matches('\u{feff}') {
        "" => return read_grid(input),
        first if first.contains('\0') => return Err("the input is not UTF-8 (UTF-16?)".into()),
        first if first.starts_with(|c| ('+'..='9').contains(&c)) => cells.push(count(first)?),
        first => cells = read_brackets(first.to_owned(), input)?,
    }
    for read in cells.len()..9 {
        cells.push(count(input.next_token().ok_or_else(|| format!("only {read} of 9 numbers"))?)?);
    }
    match cells.iter().sum() {
        9 => Ok(Some(cells.chunks(3).map(<[i32]>::to_vec).collect())),
        total => Err(format!("it holds {total} stones, not 9")),
    }
}

/// Reads `Input: grid = [[1,1,0],[1,1,1],[1,2,1]]`, whose words are optional.
fn read_brackets(mut text: String, input: &mut Input) -> Result<Vec<i32>, String> {
    while text.matches([']', '］', '】']).count() < 4 && text.len() < 200 {
        let Some(more) = input.next_token() else { break };
        text = text + " " + more;
    }
    let plain = |c| "［【］】，：＝".chars().zip("[[]],:=".chars()).find(|pair| pair.0 == c);
    let text: String = text.chars().map(|c| plain(c).map_or(c, |pair| pair.1)).collect();
    let (words, list) = text.split_at(text.find('[').unwrap_or(text.len()));
    let label = words.replace(' ', "");
    if !["", "Input:", "输入:", "輸入:"].contains(&label.trim_end_matches("grid=")) {
        return Err(format!("stray text {:?}", words.split(' ').next().unwrap_or(words)));
    }
    let cells = list.split(['[', ']', ',', ' ']).filter(|cell| !cell.is_empty());
    let cells = cells.map(count).collect::<Result<Vec<_>, _>>()?;
    let shape = list.replace(|c: char| c.is_ascii_digit(), "n").replace(' ', "");
    if shape != "[[n,n,n],[n,n,n],[n,n,n]]" {
        return Err(format!("{list:?} is not three rows of three"));
    }
    Ok(cells)
}

fn count(token: &str) -> Result<i32, String> {
    let count = token.parse().ok().filter(|count| (0..=9).contains(count));
    count.ok_or_else(|| format!("a count is a whole number from 0 to 9, not {token:?}"))
}

/// Bad input ends in one line and status 2, even where proconio panics at it.
fn report_errors(solve: fn() -> Result<(), String>) {
    panic::set_hook(Box::new(|panic| match panic.to_string() {
        text if text.contains("UTF-8") => eprintln!("stones: the input is not UTF-8 (UTF-16?)"),
        text => eprintln!("{text}"),
    }));
    match panic::catch_unwind(solve) {
        Ok(Ok(())) => return,
        Ok(Err(error)) => eprintln!("stones: {error}"),
        Err(_) => {}
    }
    process::exit(2);
}
