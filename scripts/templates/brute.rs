//! Another solution. As `brute.rs` it is the reference for `just stress`: slow, but surely right.

use proconio::input;

fn main() {
    input! {
        n: usize,
        a: [i64; n],
    }
    todo!("solve {a:?} in the plainest way");
}
