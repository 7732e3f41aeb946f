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
//! input = '''
//! until end:
//!   grid[3][3]
//! '''
//! constraints = '''
//! 0 <= grid <= 9
//! sum of grid = 9 per data set
//! '''
//! ```

use itertools::{Itertools, iproduct};
use proconio::input;
use proconio::source::{Source, once::OnceSource};
use std::io::{self, BufWriter, Read, Write};

fn main() -> io::Result<()> {
    let mut source = OnceSource::new(io::Cursor::new(read_text()?));
    let mut out = BufWriter::new(io::stdout());
    for number in 1.. {
        match read_grid(&mut source) {
            Ok(grid) => writeln!(out, "{}", Solution::minimum_moves(grid))?,
            Err(cause) => fail(out, &format!("grid {number}: {cause}")),
        }
        if source.is_empty() {
            break;
        }
    }
    out.flush()
}

struct Solution;

impl Solution {
    pub fn minimum_moves(grid: Vec<Vec<i32>>) -> i32 {
        let cells = iproduct!(0..3_usize, 0..3_usize);
        let holes = cells.clone().filter(|&(y, x)| grid[y][x] == 0).collect_vec();
        let spares = cells.flat_map(|(y, x)| (1..grid[y][x]).map(move |_| (y, x))).collect_vec();

        // fewest[set]: the moves that fill that set of holes with the first |set| spares.
        let mut fewest = vec![0; 1 << holes.len()];
        for set in 1..fewest.len() {
            let (y, x) = spares[set.count_ones() as usize - 1];
            let trip = |hole: usize| y.abs_diff(holes[hole].0) + x.abs_diff(holes[hole].1);
            let filled = (0..holes.len()).filter(|hole| set >> hole & 1 == 1);
            fewest[set] = filled.map(|last| fewest[set ^ (1 << last)] + trip(last)).min().unwrap();
        }
        fewest[fewest.len() - 1] as i32
    }
}

// On a judge, `input! { grid: [[i32; 3]; 3] }` is all the reading there is.
// What follows also takes LeetCode's brackets, and says what is wrong with an input.

type Input = OnceSource<io::Cursor<String>>;

/// All of stdin, less any byte-order mark. Bytes that are not UTF-8 become U+FFFD.
fn read_text() -> io::Result<String> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).replace('\u{feff}', " "))
}

fn read_grid(source: &mut Input) -> Result<Vec<Vec<i32>>, String> {
    let first = token(source)?.ok_or("the input is empty")?;
    let is_number = first.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c));
    let mut cells = Vec::with_capacity(9);
    match is_number {
        true => cells.push(count(&first)?),
        false => cells = read_brackets(first, source)?,
    }
    for read in cells.len()..9 {
        cells.push(count(&token(source)?.ok_or_else(|| format!("only {read} of 9 numbers"))?)?);
    }
    match cells.iter().sum() {
        9 => Ok(cells.chunks(3).map(Vec::from).collect()),
        total => Err(format!("it holds {total} stones, not 9")),
    }
}

/// Reads `Input: grid = [[1,1,0],[1,1,1],[1,2,1]]`, whose words are optional.
fn read_brackets(first: String, source: &mut Input) -> Result<Vec<i32>, String> {
    let mut text = narrow(&first);
    while text.matches(']').count() < 4 && text.len() < 200 {
        let Some(more) = token(source)? else { break };
        text = text + " " + &narrow(&more);
    }
    let (words, list) = text.split_at(text.find('[').unwrap_or(text.len()));
    let label = words.replace(' ', "");
    if !["", "Input:", "输入:", "輸入:"].contains(&label.trim_end_matches("grid=")) {
        return Err(format!("stray text {first:?}"));
    }
    let cells = list.split(['[', ']', ',', ' ']).filter(|cell| !cell.is_empty());
    let cells = cells.map(count).try_collect()?;
    match list.replace(|c: char| c.is_ascii_digit(), "n").replace(' ', "").as_str() {
        "[[n,n,n],[n,n,n],[n,n,n]]" => Ok(cells),
        _ => Err(format!("{list:?} is not three rows of three")),
    }
}

/// With ASCII in the place of full-width punctuation.
fn narrow(text: &str) -> String {
    let pairs = "［【］】，：＝".chars().zip("[[]],:=".chars());
    pairs.fold(text.into(), |text, (wide, plain)| text.replace(wide, &plain.to_string()))
}

fn count(token: &str) -> Result<i32, String> {
    let count = token.parse().ok().filter(|count| (0..=9).contains(count));
    count.ok_or_else(|| format!("a count is a whole number from 0 to 9, not {token:?}"))
}

fn token(source: &mut Input) -> Result<Option<String>, String> {
    if source.is_empty() {
        return Ok(None);
    }
    input! { from source, word: String }
    match word.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        true => Err("the input is not UTF-8 (UTF-16?)".into()),
        false => Ok(Some(word)),
    }
}

/// The answers so far are printed first.
fn fail(mut out: impl Write, cause: &str) -> ! {
    let _ = out.flush();
    eprintln!("stones: {cause}");
    std::process::exit(2)
}
