//! `bundle`, `watch` and `listen`.

use crate::race::{median, race, shell, workspace};
use crate::sandbox::companion::{post, problem};
use std::time::Instant;

pub fn bundle() {
    let sandbox = workspace();
    let code = "use itertools::Itertools;\nfn main() { proconio::input! { a: [u32] }
        println!(\"{}\", a.iter().permutations(2).map(|p| p[0] * p[1]).sorted().tuple_windows().map(|(x, y)| y - x).join(\" \")) }";
    sandbox.problem("pairs", "", code);
    sandbox.case("pairs/1", "2 1 2", "0");
    for (problem, judge) in [("tiles", "codeforces"), ("tiles", "aoj"), ("pairs", "codeforces")] {
        let bundle = format!("just bundle {problem} --judge {judge}");
        shell(&sandbox, &bundle);
        let rustc = format!("rustc -O --edition 2021 target/submit/{problem}.rs");
        race(
            &sandbox,
            &format!("bundling {problem} for {judge}"),
            5,
            &[("rustc -O on the result", rustc), ("just bundle", bundle)],
        );
    }
}

pub fn watch() {
    let sandbox = workspace();
    let save = |round: usize| {
        sandbox.write(
            "problems/tiles.rs",
            format!("{}// {round}\n", sandbox.read("problems/tiles.rs")),
        )
    };
    let (mut rebuilds, mut verdicts) = (Vec::new(), Vec::new());
    for round in 0..9 {
        save(round);
        rebuilds.push(shell(&sandbox, "cargo build --bin tiles"));
        let watching = sandbox.start("watch tiles");
        watching.until("watching");
        let started = Instant::now();
        save(round);
        watching.until("passed");
        verdicts.push(started.elapsed().as_secs_f64());
    }
    let (rebuild, verdict) = (median(rebuilds), median(verdicts));
    println!("after a save (median of 9)\n  {:32} {rebuild:8.3} s", "cargo build --bin tiles");
    println!(
        "  {:32} {verdict:8.3} s  {:+.3} s",
        "the verdict under just watch",
        verdict - rebuild
    );
}

pub fn listen() {
    let sandbox = workspace();
    let (server, port) = sandbox.listen();
    let reply = |letter| {
        let started = Instant::now();
        assert_eq!(
            post(
                port,
                &problem("Task", &format!("https://atcoder.jp/contests/x/tasks/x_{letter}"))
            ),
            200
        );
        started.elapsed()
    };
    let slowest = ('a'..='z').map(reply).max().unwrap();
    server.until("x_z");
    println!(
        "26 posts back to back: the slowest reply took {slowest:.1?} of the extension's 500 ms"
    );
}
