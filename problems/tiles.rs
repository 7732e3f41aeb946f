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
//! ```

use proconio::{input, is_stdin_empty};
use std::io::{self, BufWriter, Write};
use std::{panic, process};

fn main() {
    report_errors(|| {
        let mut out = BufWriter::new(io::stdout().lock());
        for number in 1.. {
            let room = read_room().map_err(|cause| format!("room {number}: {cause}"))?;
            let Some(room) = room else { break };
            writeln!(out, "{}", reachable_tiles(room)).map_err(|e| e.to_string())?;
        }
        out.flush().map_err(|e| e.to_string())
    });
}

struct Room {
    /// Row after row, with a `#` between rows and a row of them above and below.
    tiles: Vec<u8>,
    /// The distance in `tiles` from a tile to the one below it.
    stride: usize,
    start: usize,
}

fn reachable_tiles(Room { mut tiles, stride, start }: Room) -> usize {
    let mut queue = vec![0_u32; tiles.len()];
    queue[0] = start as u32;
    let (mut visited, mut found) = (0, 1);
    while visited < found {
        let at = queue[visited] as usize;
        visited += 1;
        for next in [at - 1, at + 1, at - stride, at + stride] {
            // Always write, and keep it only if black: an `if` here is mispredicted half the time.
            queue[found] = next as u32;
            found += usize::from(tiles[next] == b'.');
            tiles[next] = b'#';
        }
    }
    found
}

/// The next room, or `None` at `0 0` or the end of the input.
fn read_room() -> Result<Option<Room>, String> {
    let Some(w) = token() else { return Ok(None) };
    let (w, h) = (side(&w)?, side(&token().ok_or("the height is missing")?)?);
    match (w, h) {
        (0, 0) => return Ok(None),
        (0, _) | (_, 0) => return Err(format!("the size is {w} {h}, but only `0 0` may be zero")),
        _ => {}
    }
    let (stride, mut start) = (w + 1, None);
    let mut tiles = vec![b'#'; stride];
    for y in 1..=h {
        let row = token().filter(|row| row.parse::<u16>().is_err());
        let row = row.ok_or_else(|| format!("row {y} of {h} is missing"))?;
        if !row.bytes().fold(true, |plain, tile| plain & matches!(tile, b'.' | b'#')) {
            for (x, tile) in row.match_indices(|tile| tile != '.' && tile != '#') {
                if tile != "@" {
                    return Err(format!("row {y} has {tile:?}, which is not `.`, `#` or `@`"));
                } else if start.replace(tiles.len() + x).is_some() {
                    return Err(format!("row {y} has a second `@`"));
                }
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
    let start = start.ok_or("no row has an `@`")?;
    Ok(Some(Room { tiles, stride, start }))
}

fn side(token: &str) -> Result<usize, String> {
    let side = token.parse().ok().filter(|&side| side <= 10_000);
    side.ok_or_else(|| format!("a side is a number from 1 to 10000, not {token:?}"))
}

/// The next token, less any byte-order mark.
fn token() -> Option<String> {
    while !is_stdin_empty() {
        input! { mut token: String }
        assert!(!token.starts_with('\0') && !token.ends_with('\0'), "UTF-8");
        if token.starts_with('\u{feff}') {
            token.remove(0);
        }
        if !token.is_empty() {
            return Some(token);
        }
    }
    None
}

/// Bad input ends in one line and status 2, even where proconio panics at it.
fn report_errors(solve: fn() -> Result<(), String>) {
    panic::set_hook(Box::new(|panic| match panic.to_string() {
        text if text.contains("UTF-8") => eprintln!("tiles: the input is not UTF-8 (UTF-16?)"),
        text => eprintln!("{text}"),
    }));
    match panic::catch_unwind(solve) {
        Ok(Ok(())) => return,
        Ok(Err(error)) => eprintln!("tiles: {error}"),
        Err(_) => {}
    }
    process::exit(2);
}
