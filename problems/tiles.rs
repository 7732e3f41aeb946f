//! Red and Black (ICPC Japan Domestic 2004): count the black tiles within walking distance.
//!
//! A room is `W H`, then H rows of `.` (black), `#` (blocked) and one `@` (black, where you
//! stand). A step crosses an edge between two black tiles. Rooms follow one another until `0 0`.
//!
//! The answer is the size of the connected component around `@`, so flood it. Blocking each tile
//! as it is found counts it exactly once, and a frame of `#` stands in for bounds checks.
//! O(W·H) time and memory, with no recursion.
//!
//! ```toml
//! url = "https://onlinejudge.u-aizu.ac.jp/problems/1130"
//! judge = "aoj"
//! time = "1s"
//! memory = "32MB"
//! input = '''
//! until 0 0:
//!   w h
//!   h times:
//!     row
//! '''
//! constraints = '''
//! 1 <= w, h <= 20
//! row consists of .#@
//! |row| = w
//! # A room has exactly one @.
//! '''
//! ```

use itertools::Itertools;
use proconio::{input, is_stdin_empty};
use std::collections::VecDeque;
use std::io::{self, BufWriter, Write};
use std::panic;

fn main() -> io::Result<()> {
    hush_proconio();
    let mut out = BufWriter::new(io::stdout());
    for number in 1.. {
        match read_room() {
            Ok(Some(room)) => writeln!(out, "{}", reachable_tiles(room))?,
            Ok(None) => break,
            Err(cause) => fail(out, &format!("room {number}: {cause}")),
        }
    }
    out.flush()
}

struct Room {
    /// Row after row, with a `#` between rows and a row of them above and below.
    tiles: Vec<u8>,
    /// The distance in `tiles` from a tile to the one below it.
    stride: usize,
    start: usize,
}

fn reachable_tiles(Room { mut tiles, stride, start }: Room) -> usize {
    let mut queue = VecDeque::with_capacity(2 * stride);
    queue.push_back(start);
    let mut reached = 0;
    while let Some(at) = queue.pop_front() {
        reached += 1;
        for next in [at - 1, at + 1, at - stride, at + stride] {
            if tiles[next] == b'.' {
                tiles[next] = b'#';
                queue.push_back(next);
            }
        }
    }
    reached
}

// On a judge, `input! { w: usize, h: usize, rows: [Bytes; h] }` is all the reading there is.
// What follows also checks the input, and says what is wrong with it.

/// The next room, or `None` at `0 0` or the end of the input.
fn read_room() -> Result<Option<Room>, String> {
    let Some(w) = token()? else { return Ok(None) };
    let (w, h) = match (side(&w)?, side(&token()?.ok_or("the height is missing")?)?) {
        (0, 0) => return Ok(None),
        (w @ 1.., h @ 1..) => (w, h),
        (w, h) => return Err(format!("the size is {w} {h}, but only `0 0` may be zero")),
    };
    let (stride, mut start) = (w + 1, None);
    let mut tiles = Vec::with_capacity((h + 2) * stride);
    tiles.resize(stride, b'#');
    for y in 1..=h {
        let row = token()?.filter(|row| !row.starts_with(|c: char| c.is_ascii_digit()));
        let row = row.ok_or_else(|| format!("row {y} of {h} is missing"))?;
        for x in row.bytes().positions(|tile| !matches!(tile, b'.' | b'#')) {
            let tile: String = row[x..].chars().take(1).collect();
            if tile != "@" {
                return Err(format!("row {y} has {tile:?}, which is not `.`, `#` or `@`"));
            } else if start.replace(tiles.len() + x).is_some() {
                return Err(format!("row {y} has a second `@`"));
            }
        }
        if row.len() != w {
            let hint = match row.len() {
                1 if h == 1 => "; the width comes first, and a row has no spaces",
                1 => "; write a row without spaces",
                n if n == h && y == 1 => "; the width comes first in `W H`",
                _ => "",
            };
            return Err(format!("row {y} is {} wide, not {w}{hint}", row.len()));
        }
        tiles.extend(row.as_bytes());
        tiles.push(b'#');
    }
    tiles.resize(tiles.len() + stride, b'#');
    Ok(Some(Room { tiles, stride, start: start.ok_or("no row has an `@`")? }))
}

fn side(token: &str) -> Result<usize, String> {
    match token.parse() {
        Ok(side @ 0..=10_000) => Ok(side),
        _ if token.contains('\0') => Err(NOT_UTF8.into()),
        _ => Err(format!("a side is a number from 1 to 10000, not {token:?}")),
    }
}

const NOT_UTF8: &str = "the input is not UTF-8 (UTF-16?)";

/// The next token, less any byte-order mark.
fn token() -> Result<Option<String>, String> {
    if panic::catch_unwind(is_stdin_empty).or(Err(NOT_UTF8))? {
        return Ok(None);
    }
    input! { word: String }
    match word.strip_prefix('\u{feff}') {
        Some("") => token(),
        Some(rest) => Ok(Some(rest.into())),
        None => Ok(Some(word)),
    }
}

/// It panics at bytes that are not UTF-8, for which `token` has plainer words.
fn hush_proconio() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !panic.to_string().contains("UTF-8") {
            report(panic);
        }
    }));
}

/// The answers so far are printed first.
fn fail(mut out: impl Write, cause: &str) -> ! {
    let _ = out.flush();
    eprintln!("tiles: {cause}");
    std::process::exit(2)
}
