//! The reference, with no search in it: sweep the room again and again, and turn every `.` beside
//! an `@` into an `@`, until a sweep changes nothing. O((W·H)²).

use itertools::iproduct;
use proconio::{input, is_stdin_empty, marker::Bytes};

fn main() {
    while !is_stdin_empty() {
        input! { w: usize, h: usize, mut room: [Bytes; h] }
        if w == 0 {
            break;
        }
        let mut reached = 1;
        loop {
            let before = reached;
            for (y, x) in iproduct!(0..h, 0..w) {
                let beside = (y > 0 && room[y - 1][x] == b'@')
                    || (x > 0 && room[y][x - 1] == b'@')
                    || (y + 1 < h && room[y + 1][x] == b'@')
                    || (x + 1 < w && room[y][x + 1] == b'@');
                if beside && room[y][x] == b'.' {
                    room[y][x] = b'@';
                    reached += 1;
                }
            }
            if reached == before {
                break;
            }
        }
        println!("{reached}");
    }
}
