//! The hunt: how long a whole run takes.

use crate::race::{shell, workspace};
use crate::stress::{LIST, header, template};

pub fn whole_runs() {
    let sandbox = workspace();
    let exponential = "fn main() {
        proconio::input! { n: usize, a: [i64; n] }
        fn best(a: &[i64]) -> i64 {
            let [first, rest @ ..] = std::hint::black_box(a) else { return 0 };
            best(rest).max(first + best(rest))
        }
        println!(\"{}\", best(&a));
    }";
    sandbox.problem("sum", &header(LIST, "1 <= n <= 2e5;1 <= a <= 1e9"), &template());
    println!("a default `just stress` of a quick, right solution (one run each)");
    for (name, reference) in [("a quick", template()), ("an exponential", exponential.into())] {
        sandbox.write("problems/sum/brute.rs", reference);
        shell(&sandbox, "just stress sum --runs 1");
        let seconds = shell(&sandbox, "just stress sum --seed 1 > said");
        let said = sandbox.read("said");
        let checked = said.lines().find(|line| line.starts_with("answers checked")).unwrap();
        println!("  {:32} {seconds:8.3} s  {checked}", format!("{name} reference"));
    }
}
