//! One grid: nine stones split among nine cells.

use generator::{lines, spaced};

fn main() {
    generator::run(|g| println!("{}", lines(g.split(9, 9).chunks(3).map(spaced))));
}
