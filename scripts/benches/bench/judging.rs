//! What `just test` itself costs.

use crate::race::{clone, peak_memory, peer, race, shell, workspace};
use crate::sandbox::{ECHO, Running};
use std::time::Instant;

const COMPETE_MANIFEST: &str = "[package]\nname = \"peer\"\nedition = \"2021\"\nversion = \"0.1.0\"\n[workspace]
[package.metadata.cargo-compete.bin]\npeer = { alias = \"a\", problem = \"https://atcoder.jp/contests/x/tasks/x\" }
[[bin]]\nname = \"peer\"\npath = \"../problems/tiles.rs\"\n[dependencies]\nproconio = \"=0.5.0\"\nitertools = \"=0.14.0\"\n[profile.dev]\nopt-level = 2";

pub fn many_cases() {
    let sandbox = workspace();
    sandbox.write("peer/Cargo.toml", COMPETE_MANIFEST);
    sandbox.write(
        "peer/compete.toml",
        "test-suite = \"{{ manifest_dir }}/a.yml\"\n[template]\nsrc = \"\"",
    );
    sandbox.write("peer/a.yml", "type: Batch\ntimelimit: 1s\nmatch: Lines\ncases: []\nextend:\n  - type: Text\n    path: ../testcases/tiles\n    in: /*.in\n    out: /*.out");
    std::fs::remove_dir_all(sandbox.root.join("testcases/tiles")).unwrap();
    let binary = "\"$CARGO_TARGET_DIR\"/debug/tiles";
    for (cases, rounds) in [(1000, 5), (10_000, 1)] {
        (0..cases).for_each(|case| sandbox.case(&format!("tiles/{case}"), "2 1\n@.\n0 0\n", "2\n"));
        let bash = format!("for f in testcases/tiles/*.in; do {binary} <$f >/dev/null; done");
        let mut entrants =
            vec![("bash loop, judging nothing", bash), ("just test", "just test tiles".into())];
        if cases == 1000 {
            let oj = peer(
                &sandbox,
                "oj",
                &format!("test -j 2 -t 1 --mle 32 -d testcases/tiles -c {binary}"),
            );
            entrants.extend(oj.map(|oj| ("oj test -j 2", oj)));
            let compete = peer(&sandbox, "cargo-compete", "compete test a");
            entrants.extend(compete.map(|compete| {
                (
                    "cargo compete test",
                    format!("cd peer; cargo fetch -q --offline; CARGO_NET_OFFLINE=true {compete}"),
                )
            }));
        }
        race(&sandbox, &format!("{cases} tiny cases"), rounds, &entrants);
    }
}

pub fn start_up() {
    let sandbox = workspace();
    for problems in [2, 500] {
        (2..problems).for_each(|number| sandbox.problem(&format!("p{number}"), "", ECHO));
        let entrants = [
            ("cargo run --bin tiles", "cargo run --bin tiles <testcases/tiles/1.in".into()),
            ("just test tiles", "just test tiles".into()),
        ];
        race(&sandbox, &format!("warm, with {problems} problems"), 15, &entrants);
    }
}

pub fn first_run() {
    let sandbox = clone();
    let cold = |command: &str| format!("rm -rf cold; export CARGO_TARGET_DIR=cold; {command}");
    let entrants = [
        ("cargo run --bin tiles", cold("cargo run --bin tiles <testcases/tiles/1.in")),
        ("just test", cold("just test")),
    ];
    shell(&sandbox, "cargo fetch");
    race(&sandbox, "the first run, with the crates downloaded", 3, &entrants);
}

pub fn last_saved() {
    let sandbox = workspace();
    (2..2000).for_each(|number| sandbox.problem(&format!("p{number}"), "", ECHO));
    (2..2000).for_each(|number| sandbox.date(&format!("problems/p{number}.rs"), 0));
    sandbox.write("problems/tiles.rs", sandbox.read("problems/tiles.rs"));
    let entrants = [
        ("just test tiles", "just test tiles".into()),
        ("just test --last", "just test --last".into()),
    ];
    race(&sandbox, "warm, with 2000 problems", 15, &entrants);
}

pub fn large_output() {
    let sandbox = workspace();
    let code = "fn main() { let block = \"12345\\n\".repeat(1 << 20); for _ in 0..10 { print!(\"{block}\") } }";
    sandbox.problem("large", "", code);
    sandbox.judge("test large").exits(1);
    let lines = |line: &str| line.repeat(10 << 20);
    println!("a 60 MB output: the whole command, and the tool's peak memory");
    for (name, answer, verdict) in [
        ("right", lines("12345\n"), "1 AC"),
        ("wrong at the end", lines("12345\n") + "6", "1 WA"),
        ("answer in CRLF", lines("12345\r\n"), "1 AC"),
    ] {
        sandbox.case("large/1", "", &answer);
        let started = Instant::now();
        let mut running = Running::start(sandbox.command(&sandbox.tool).args(["test", "large"]));
        let peak = peak_memory(&mut running.child);
        running.until(verdict);
        let share = (peak << 10) as f64 / (answer.len() + (60 << 20)) as f64;
        let memory = if peak == 0 {
            "(memory needs /proc)".into()
        } else {
            format!("{} MB, {share:.2}x the two files", peak >> 10)
        };
        println!("  {name:32} {:8.3} s  {memory}", started.elapsed().as_secs_f64());
    }
}
