//! `watch` and `listen`.

use crate::race::{median, shell, workspace};
use crate::sandbox::companion::{post, problem};
use std::time::Instant;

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
