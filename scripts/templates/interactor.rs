//! Plays the judge's side: stdin is what the solution prints, and stdout is what it reads.
//! Exit 0 accepts, 1 rejects, and stderr says why.

use proconio::{input, source::once::OnceSource};
use std::{env, fs, io, process};

fn main() {
    let case = fs::read(env::args().nth(1).unwrap()).unwrap();
    input! { from OnceSource::new(&case[..]), secret: String }
    if let Err(why) = play(&secret, io::stdin().lines().map_while(Result::ok)) {
        eprintln!("{why}");
        process::exit(1);
    }
}

/// Reply to each of `_queries` with `println!`.
fn play(secret: &str, _queries: impl Iterator<Item = String>) -> Result<(), String> {
    todo!("play the dialogue for {secret:?}")
}
