//! Planted bugs whose smallest failing input is known, and helpers that fail.

use crate::sandbox::{Sandbox, eventually, run};
use std::fs;

const ONE_NUMBER: &str = "fn main() { generator::run(|g| println!(\"{}\", g.index(1000000))) }";

fn program(input: &str, answer: &str) -> String {
    format!(
        "#![allow(unused)] use proconio::{{input, marker::*}}; use itertools::Itertools;\nfn main() {{ input! {{ {input} }} println!(\"{{:?}}\", {{ {answer} }}); }}"
    )
}

fn plant(sandbox: &Sandbox, name: &str, input: &str, wrong: &str, right: &str) {
    sandbox.write(&format!("problems/{name}.rs"), program(input, wrong));
    sandbox.write(&format!("problems/{name}/brute.rs"), program(input, right));
}

/// The input that is saved, as one line; the case is removed again.
fn counterexample(sandbox: &Sandbox, name: &str, flags: &str) -> String {
    sandbox.judge(&format!("stress {name} --runs 20000 {flags}")).exits(1).says("saved as");
    let path = format!("testcases/{name}/stress-1.in");
    let input = sandbox.read(&path);
    fs::remove_file(sandbox.root.join(&path)).unwrap();
    let _ = fs::remove_file(sandbox.root.join(path).with_extension("out"));
    input.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn planted_bugs_shrink_to_their_minimum_with_no_generator_written() {
    let (sandbox, array) = (Sandbox::new(), "n: usize, a: [i64; n]");
    // Each bug is a condition under which the solution is wrong.
    let bugs = [
        (array, "a.iter().all(|&x| x < 0)", "1 -1"),
        (array, "!a.iter().all_unique()", "2 0 0"),
        (array, "a.iter().sum::<i64>() > 25", "3 6 10 10"),
        (array, "a.iter().tuple_windows().any(|(x, y, z)| x < y && y > z && *z > 0)", "3 0 2 1"),
        ("a: u32, b: u32", "a > 3 && b == a + 1", "4 5"),
        ("n: usize, s: Chars", "s.windows(2).any(|pair| pair[0] > pair[1])", "2 ba"),
        ("s: String, t: Bytes", "s.len() == 3 && t.len() > 1", "aaa aa"),
        (
            "h: usize, w: usize, g: [Chars; h]",
            "g.iter().any(|row| row.iter().all(|&c| c == '#')) && h > 1",
            "2 1 . #",
        ),
        (
            "n: usize, m: usize, e: [(Usize1, Usize1); m]",
            "e.iter().any(|&(u, v)| u > v)",
            "2 1 2 1",
        ),
        (
            "h: usize, w: usize, a: [[u8; w]; h]",
            "(1..h).any(|y| (1..w).any(|x| a[y][x] > a[y - 1][x - 1]))",
            "2 2 0 0 0 1",
        ),
        ("n: usize, a: [i32; n], b: [i32; n - 1]", "b.iter().any(|&x| x > 6)", "2 0 0 7"),
        ("n: usize, k: usize, a: [u8; n]", "a[k - 1] > a[0]", "2 2 0 1"),
        ("h: usize, w: usize, c: (Usize1, Usize1)", "c.1 >= w || c.0 > c.1 + 1", "3 1 3 1"),
        ("s: String", "s.contains(\"YX\")", "YX"),
        ("n: usize, rows: [[u64]; n]", "rows.iter().any(|row| row.len() > 2)", "1 3 0 0 0"),
    ];
    for (number, (input, condition, smallest)) in bugs.iter().enumerate() {
        let name = format!("bug{number}");
        plant(&sandbox, &name, input, condition, "false");
        for seed in 1..=2 {
            assert_eq!(
                counterexample(&sandbox, &name, &format!("--seed {seed}")),
                *smallest,
                "{condition}, seed {seed}"
            );
        }
    }
}

#[test]
fn loops_of_cases_are_derived_and_conditions_are_not() {
    let sandbox = Sandbox::new();
    let solve = |answer: &str| {
        format!("fn solve() -> i64 {{ input! {{ g: usize, a: [i64; g] }} {answer} }}")
    };
    for (number, (main, smallest)) in [
        ("input! { t: usize } for _ in 0..t { let x = solve(); print!(\"{x} \") }", "1 1 -1"),
        ("input! { t: usize } (1..=t).for_each(|_| println!(\"{}\", solve()))", "1 1 -1"),
        (
            "input! { t: u8 } print!(\"{:?}\", (0..t).map(|_| solve()).collect::<Vec<_>>())",
            "1 1 -1",
        ),
        ("std::thread::Builder::new().spawn(|| print!(\"{}\", solve())).unwrap().join().unwrap()", "1 -1"),
("let t = 1; for _ in 0..t { if solve() < 0 { print!(\"No\") } }", "1 -1"),
        (
            "let t = 1; input! { t: u8 } for _ in 0..t { match solve() { x => print!(\"{x} \") } }",
            "1 1 -1",
        ),
    ]
    .into_iter()
    .enumerate()
    {
        let code =
            |answer| format!("use proconio::input;\nfn main() {{ {main} }}\n{}", solve(answer));
        sandbox.write(
            &format!("problems/p{number}.rs"),
            code("a.iter().fold(0, |best, &x| x.max(best))"),
        );
        sandbox.write(&format!("problems/p{number}/brute.rs"), code("*a.iter().max().unwrap()"));
        assert_eq!(counterexample(&sandbox, &format!("p{number}"), "--seed 1"), smallest, "{main}");
    }

    sandbox.write("problems/q.rs", "use proconio::input;\nfn main() { input! { kind: u8 }\nif kind == 1 { input! { _x: u8 } } }");
    sandbox
        .judge("stress q")
        .exits(2)
        .says("line 3: input is read under a condition")
        .says("problems/q/gen.rs");
    sandbox.write("problems/r.rs", "use proconio::input;\nfn main() { input! { n: usize } let n = 2 * n; input! { _a: [u8; n] } }");
    sandbox.judge("stress r").exits(2).says("the length `n` is not made of integers read earlier");
    sandbox.write("problems/r.rs", program("n: usize", "n"));
    sandbox.judge("stress r --runs 5").exits(0).says("wrote problems/r/gen.rs");
    sandbox.edit("problems/q/gen.rs", "1..=8", "1..=9");
    sandbox.write("problems/q.rs", program("n: usize", "n"));
    sandbox
        .judge("stress q")
        .exits(2)
        .says("the generator is at fault")
        .says("print this problem's input");
}

#[test]
fn derived_trees_are_trees() {
    let sandbox = Sandbox::new();
    let joins = "let mut part = (0..n).collect_vec(); for (u, v) in edges { let (a, b) = (part[u], part[v]); \
                 assert_ne!(a, b); part.iter_mut().filter(|p| **p == a).for_each(|p| *p = b) } n < 4";
    for (number, (input, edges)) in [
        ("n: usize, e: [(Usize1, Usize1, u8); n - 1]", "e.iter().map(|e| (e.0, e.1))"),
        ("n: usize, p: [Usize1; n - 1]", "(1..).zip(p)"),
        ("n: usize", "(1..n).map(|_| { input! { u: usize, v: usize, w: u8 } (u - 1, v - 1) })"),
    ]
    .into_iter()
    .enumerate()
    {
        let name = format!("p{number}");
        sandbox.write(
            &format!("problems/{name}.rs"),
            program(input, &format!("let edges = {edges}; {joins}")),
        );
        sandbox.write(&format!("problems/{name}/brute.rs"), program("n: usize", "n < 4"));
        sandbox
            .judge(&format!("stress {name} --runs 300 --seed 1"))
            .exits(0)
            .says("no failure: 300");
    }
}

#[test]
fn samples_lend_their_letters_and_check_the_reference() {
    let sandbox = Sandbox::new();
    plant(&sandbox, "p", "s: Chars", "s.iter().all(|&c| c == 'R')", "!s.contains(&'L')");
    sandbox.case("p/1", "RL", "false");
    let ran = sandbox.judge("stress p --runs 200").exits(0);
    assert!(!ran.stderr.contains("the reference"), "{}", ran.stderr);
    sandbox.case("p/2", "R", "false");
    sandbox
        .judge("stress p --runs 5")
        .says("the reference itself fails case 2: line 1")
        .says("just test p --case 2 --all");
}

#[test]
fn both_greedy_methods_are_caught_and_saved_once() {
    let sandbox = Sandbox::new().with("stones");
    for greedy in ["greedy_from_piles", "greedy_from_holes"] {
        let flags = |jobs| format!("--solution {greedy} --seed 7 --jobs {jobs}");
        let grid = counterexample(&sandbox, "stones", &flags(1));
        let counts: Vec<u32> = grid.split(' ').map(|count| count.parse().unwrap()).collect();
        assert_eq!((counts.len(), counts.iter().sum()), (9, 9));
        assert_eq!(counterexample(&sandbox, "stones", &flags(5)), grid);
    }
    let again = "stress stones --solution greedy_from_piles --seed 7";
    sandbox.judge(again).exits(1).says("--seed 7").says("saved as testcases/stones/stress-1.in");
    sandbox.judge(again).exits(1).says("already saved as testcases/stones/stress-1.in");
    sandbox.judge("test --case stress-1").exits(0);
    sandbox.judge("stress stones --runs 200").exits(0).says("200 inputs ran");
    let alone = |seed| {
        run(sandbox.command(sandbox.target.join("debug/examples/stones-gen")).arg(seed), "")
            .exits(0)
            .stdout
    };
    assert!(
        alone("1") == alone("1") && alone("1") != alone("2") && alone("1").lines().count() == 3
    );
}

#[test]
fn diagonal_steps_shrink_to_one_tiny_room() {
    let sandbox = Sandbox::new().with("tiles");
    sandbox.write("problems/tiles/diagonal.rs", sandbox.read("problems/tiles/brute.rs"));
    let diagonal = "let beside = iproduct!(0..h, 0..w).any(|(v, u)| y.abs_diff(v) < 2 && x.abs_diff(u) < 2 && room[v][u] == b'@') ||";
    sandbox.edit("problems/tiles/diagonal.rs", "let beside =", diagonal);
    for seed in 0..12 {
        let input =
            counterexample(&sandbox, "tiles", &format!("--solution diagonal --seed {seed}"));
        assert!(
            input.matches('@').count() == 1 && input.matches(['.', '#', '@']).count() <= 6,
            "seed {seed}: {input}"
        );
    }
}

#[test]
fn a_verdict_does_not_shrink_into_another() {
    let sandbox = Sandbox::new();
    plant(&sandbox, "p", "n: u64", "assert!(n > 0); n > 0", "false");
    sandbox.write("problems/p/gen.rs", ONE_NUMBER);
    assert_eq!(counterexample(&sandbox, "p", "--seed 1"), "1");
    sandbox.write("problems/p.rs", program("n: u64", "assert!(n == 0); true"));
    assert_eq!(counterexample(&sandbox, "p", "--seed 1"), "1");
}

#[test]
fn plain_loops_and_rejected_inputs_shrink_too() {
    let sandbox = Sandbox::new();
    plant(&sandbox, "p", "a: [u64]", "a.iter().any(|&x| x >= 900)", "false");
    sandbox.write(
        "problems/p/gen.rs",
        "fn main() { generator::run(|g| {
        let n = g.index(30);
        g.assume(n > 1);
        println!(\"{n}\");
        for _ in 0..n { println!(\"{}\", g.index(1000)) }
    }) }",
    );
    assert_eq!(counterexample(&sandbox, "p", "--seed 1"), "2 0 900");
}

#[test]
fn a_failing_helper_is_blamed_and_nothing_is_saved() {
    let sandbox = Sandbox::new();
    plant(&sandbox, "p", "n: usize", "n", "assert!(n < 3); n");
    sandbox
        .judge("stress p")
        .exits(2)
        .says("wrote problems/p/gen.rs")
        .says("the reference failed")
        .says("brute.rs:2");
    sandbox.write(
        "problems/p/gen.rs",
        "fn main() { generator::run(|g| println!(\"{}\", g.int(2..1))) }",
    );
    sandbox.judge("stress p").exits(2).says("the generator is at fault").says("gen.rs:1");
    for ignores_its_seed in
        ["fn main() { println!(\"1\") }", "fn main() { generator::run(|_| println!(\"1\")) }"]
    {
        sandbox.write("problems/p/gen.rs", ignores_its_seed);
        sandbox.judge("stress p --runs 30").exits(0).says("the inputs repeat");
    }
    assert!(sandbox.list("testcases").is_empty());
}

#[test]
fn without_a_reference_only_crashes_and_the_checker_count() {
    let sandbox = Sandbox::new();
    sandbox.write("problems/p.rs", program("n: usize", "n"));
    sandbox.judge("stress p --time 200ms").exits(0).says("answers went unchecked");
    sandbox.write("problems/p.rs", program("n: usize", "4 - n"));
    sandbox.judge("stress p").exits(1).says("subtract with overflow").says("with no answer");
    assert_eq!(
        (sandbox.list("testcases/p"), sandbox.read("testcases/p/stress-1.in")),
        (vec!["stress-1.in".into()], "5\n".into())
    );
    sandbox.problem("p", "checker = ['sh', '-c', '! grep -q 3 \"$1\"']", &program("n: usize", "n"));
    sandbox.judge("stress p").exits(1).says("the checker rejects it");
    assert_eq!(sandbox.read("testcases/p/stress-2.in"), "3\n");
}

#[test]
fn ctrl_c_keeps_the_best_so_far() {
    let sandbox = Sandbox::new();
    let hangs_on_zero = "if n == 0 { std::fs::write(\"shrinking\", \"\").unwrap(); loop {} } true";
    plant(&sandbox, "p", "n: u64", hangs_on_zero, "false");
    sandbox.problem("p", "time = \"100s\"", &program("n: u64", hangs_on_zero));
    sandbox.write("problems/p/gen.rs", ONE_NUMBER);
    let mut running = sandbox.start("stress p --seed 1");
    eventually("shrinking starts", || sandbox.root.join("shrinking").exists());
    assert_eq!(running.signal("INT"), Some(130));
    assert!(running.until("saved as").contains("cut short"));
    assert_eq!(sandbox.read("testcases/p/stress-1.out"), "false\n");
}
