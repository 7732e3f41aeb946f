//! Finding, shrinking and saving with a hand-written generator, and companions that fail.

use super::common::{counterexample, plant, program};
use crate::sandbox::{Sandbox, eventually};

const ONE_NUMBER: &str = "fn main() { generator::run(|g| println!(\"{}\", g.index(1000000))) }";

#[test]
fn a_find_is_the_same_on_any_number_of_cores_and_is_saved_once() {
    let sandbox = Sandbox::new().with("coins");
    for jobs in [1, 5] {
        assert_eq!(
            counterexample(&sandbox, "coins", &format!("--solution greedy --seed 7 --jobs {jobs}")),
            "6"
        );
    }
    let again = "stress coins --solution greedy --seed 7";
    sandbox.judge(again).exits(1).says("--seed 7").says("saved as testcases/coins/stress-1.in");
    let ran = sandbox.judge(again).exits(1).says("already saved as testcases/coins/stress-1.in");
    ran.says("warning: the solution already fails case");
    sandbox.judge("stress coins --runs 20").exits(0).says("no failure: 20 inputs ran");
}

#[test]
fn a_panic_in_a_thread_is_a_find() {
    let sandbox = Sandbox::new();
    let code = "fn main() { let _ = std::thread::spawn(|| { proconio::input! { n: u8 } assert!(n > 200) }).join(); }";
    sandbox.write("problems/p.rs", code);
    sandbox.write("problems/p/brute.rs", code);
    sandbox.judge("stress p").exits(2).says("the reference failed").says("n > 200");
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
fn a_failing_companion_is_blamed_and_nothing_is_saved() {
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
    sandbox.write("problems/p/gen.rs", "fn main() { generator::run(|g| { let n = g.index(4); g.assume(n < 2); println!(\"{n}\") }) }");
    sandbox.judge("stress p --runs 30 --seed 1").exits(0).says("`assume` rejected ");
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
