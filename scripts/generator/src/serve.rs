//! A generator's `main`: one input for a person, or many for the judge.
//!
//! The judge sets `JUDGE_STRESS` and keeps the process alive. It is greeted with `\0\n`, and asks
//! `new SEED SIZE` or `replay RECORD`, a line each. The reply is the input, `\0`, the record (or
//! `rejected`), and `\0\n`.

use crate::Gen;
use crate::tape::{Rejected, Tape};
use fastrand::Rng;
use std::panic::{self, AssertUnwindSafe};
use std::{env, io, process};

/// Runs `generate`, which prints one input with `println!`.
///
/// By hand: `cargo run --example NAME-gen SEED`.
pub fn run(mut generate: impl FnMut(&mut Gen)) {
    if env::var_os("JUDGE_STRESS").is_none() {
        let Ok(seed) = env::args().nth(1).map_or(Ok(0), |seed| seed.parse()) else {
            eprintln!("the argument is a seed: a whole number such as 7");
            process::exit(2);
        };
        if attempt(&mut generate, fresh(seed, u64::MAX)).is_none() {
            eprintln!("`assume` rejected this seed's input; try another");
            process::exit(1);
        }
        return;
    }
    println!("\0");
    for request in io::stdin().lines().map_while(Result::ok) {
        let g = match request.strip_prefix("replay") {
            Some(record) => {
                Gen { tape: Tape::playing(record), rng: None, size: 0, recent: Vec::new() }
            }
            None => {
                let mut numbers = request.split(' ').filter_map(|word| word.parse().ok());
                fresh(numbers.next().unwrap_or(0), numbers.next().unwrap_or(0))
            }
        };
        let reply = format!("\0{}\0\n", attempt(&mut generate, g).as_deref().unwrap_or("rejected"));
        print!("{reply}");
    }
}

pub(crate) fn fresh(seed: u64, size: u64) -> Gen {
    Gen { tape: Tape::default(), rng: Some(Rng::with_seed(seed)), size, recent: Vec::new() }
}

/// The record, unless the input was given up.
fn attempt(generate: &mut impl FnMut(&mut Gen), mut g: Gen) -> Option<String> {
    match panic::catch_unwind(AssertUnwindSafe(|| generate(&mut g))) {
        Ok(()) => Some(g.tape.written),
        Err(payload) if payload.is::<Rejected>() => None,
        Err(payload) => panic::resume_unwind(payload),
    }
}
