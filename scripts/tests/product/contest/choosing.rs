//! Which problems a name means, and which is meant with none.

use crate::sandbox::{ECHO, JUDGE, Sandbox, run};

/// The problems that a call judges. Their header is refused, so nothing has to be compiled.
fn judged(sandbox: &Sandbox, call: &str) -> String {
    let results = sandbox.judge(&format!("{call} --json")).json();
    results.iter().map(|result| result["problem"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_name_is_a_problem_then_a_contest_then_a_letter() {
    let sandbox = Sandbox::new();
    for (age, name) in
        ["b", "abc1", "abc1_a", "abc1_c", "abc10_a", "abc10_b", "abc10_c"].iter().enumerate()
    {
        sandbox.problem(name, "refused = 1", ECHO);
        sandbox.date(&format!("problems/{name}.rs"), age as u64);
    }
    for (call, problems) in [
        ("test abc1", "abc1"),
        ("test abc10", "abc10_a abc10_b abc10_c"),
        ("test b", "b"),
        ("test a C", "abc10_a abc10_c"),
        ("test --last", "abc10_c"),
    ] {
        assert_eq!(judged(&sandbox, call), problems, "{call}");
    }
    sandbox.judge("stress abc10").exits(2).says("choose one of abc10_a, abc10_b, abc10_c");
    sandbox.write("problems/abc1_a/brute.rs", ECHO);
    assert_eq!(judged(&sandbox, "test c"), "abc1_c");
    sandbox.judge("bundle").exits(2).says("abc1_a (saved last)");

    sandbox.judge("test z").exits(2).says("start it with `just new z`");
    sandbox.judge("new c --with brute").exits(0).says("`c` is a new problem, and not abc1_c");
    sandbox.judge("test a").exits(2).says("did you mean `abc1_a`?");
}

#[test]
fn what_the_tool_writes_is_no_save() {
    let sandbox = Sandbox::new();
    sandbox.judge("new a b").exits(0);
    let page =
        "Time Limit: 3 sec / Memory Limit: 64 MB\nSample Input 1\n1\n1\nSample Output 1\n1\n";
    run(sandbox.command(JUDGE).args(["add", "b"]), page).exits(0);
    assert!(sandbox.read("problems/b.rs").contains("time = \"3s\""));
    sandbox.judge("new b --with gen").exits(0);
    sandbox.judge("new --with x").says("a (saved last)");
    sandbox.date("problems/a.rs", 0);
    sandbox.date("problems/a/x.rs", 0);
    sandbox.edit("problems/b/gen.rs", "fn main", "\nfn main");
    sandbox.judge("new --with x").says("b (saved last)");
}
