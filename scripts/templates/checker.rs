//! Decides whether an output is right. Exit 0 accepts, 1 rejects, and stderr says why.

use proconio::{input, source::once::OnceSource};
use std::{env, fs, process};

fn main() {
    let read = |arg| fs::read(env::args().nth(arg).unwrap()).unwrap();
    let [input, output, answer] = [1, 2, 3].map(read);
    input! { from OnceSource::new(&input[..]), n: usize }
    // A panic counts as the checker's own failure, so do not trust the output to parse.
    let [output, answer] = [&output, &answer].map(|bytes| String::from_utf8_lossy(bytes));
    if let Err(why) = check(n, &output, &answer) {
        eprintln!("{why}");
        process::exit(1);
    }
}

fn check(n: usize, output: &str, answer: &str) -> Result<(), String> {
    todo!("check {output:?} for n = {n}; the case's own answer is {answer:?}")
}
