//! Prints one random input for `just stress`. docs/stress.md lists what `g` can draw.

use generator::spaced;

fn main() {
    generator::run(|g| {
        let n = g.len(1..=8);
        println!("{n}");
        println!("{}", spaced(g.list(n, |g| g.int(-10..=10))));
        todo!("print this problem's input above, then delete this line");
    });
}
