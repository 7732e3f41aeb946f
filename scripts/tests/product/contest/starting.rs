//! `just new`.

use crate::sandbox::{JUDGE, Ran, Sandbox, run};

#[test]
fn new_writes_files_that_compile_and_never_overwrites() {
    let sandbox = Sandbox::new();
    let url = "https://atcoder.jp/\"x\\\n```\u{202e}";
    let ran = run(
        sandbox.command(JUDGE).args([
            "new",
            "a",
            "--url",
            url,
            "--with",
            "brute,gen,checker,interactor",
        ]),
        "",
    );
    ran.exits(0)
        .says("made problems/a.rs")
        .says("made problems/a/interactor.rs")
        .says("next: just add a");
    run(sandbox.command("cargo").args(["check", "--bins", "--examples"]), "").exits(0);
    assert_eq!(
        sandbox.judge("bundle a --stdout").says("on atcoder").stdout,
        sandbox.read("problems/a.rs")
    );

    sandbox.write("problems/a/brute.rs", "mine");
    sandbox.judge("new a").exits(2).says("exists");
    sandbox
        .judge("new a --with brute,slow")
        .exits(0)
        .says("kept problems/a/brute.rs")
        .says("made problems/a/slow.rs");
    assert_eq!(sandbox.read("problems/a/brute.rs"), "mine");
    for (name, suggestion) in [
        ("A", "a_2"),
        ("build", "build_2"),
        ("Judge", "judge_2"),
        ("../x.y", "x_y"),
        ("con", "con_2"),
    ] {
        sandbox
            .judge(&format!("new {name}"))
            .exits(2)
            .says(&format!("try `just new {suggestion}`"));
    }
    sandbox
        .judge("new https://cses.fi/problemset/task/1068")
        .exits(2)
        .says("just new cses1068 --url");
    sandbox.judge("new b --with ../c").exits(2);
    sandbox.judge("new b --judge nowhere").exits(2);
    assert_eq!(sandbox.list("problems"), ["a", "a.rs"]);

    sandbox.write(
        "scripts/templates/solution.rs",
        "//! ```toml\n//! judge = \"cses\"\n//! time = \"3s\"\n//! ```\nfn main() {}",
    );
    sandbox.judge("new b --judge aoj").exits(0);
    assert_eq!(
        sandbox.read("problems/b.rs"),
        "//! b\n//!\n//! ```toml\n//! time = \"3s\"\n//! judge = \"aoj\"\n//! ```\nfn main() {}\n"
    );
}

#[test]
fn new_takes_several_names_or_a_url() {
    let sandbox = Sandbox::new();
    sandbox.judge("new x_a x_b x_c --judge atcoder").exits(0).says("made problems/x_c.rs");
    sandbox.judge("new --with checker").exits(0).says("made problems/x_a/checker.rs");
    sandbox.judge("new --url https://cses.fi/problemset/task/1068").exits(0);
    sandbox.judge("new --with checker").exits(0).says("made problems/cses1068/checker.rs");
    for refused in ["new", "new d x_a", "new d D", "new d e --url https://a.test/1", "new --url x"]
    {
        sandbox.judge(refused).exits(2);
    }
    assert_eq!(
        sandbox.list("problems"),
        ["cses1068", "cses1068.rs", "x_a", "x_a.rs", "x_b.rs", "x_c.rs"]
    );
}

#[test]
fn calls_at_the_same_time_all_arrive() {
    let sandbox = &Sandbox::new();
    let together = |call: &(dyn Fn(usize) -> Ran + Sync)| {
        std::thread::scope(|threads| {
            (0..8).for_each(|at| drop(threads.spawn(move || call(at).exits(0))))
        });
    };
    together(&|at| sandbox.judge(&format!("new p{at}")));
    let manifest = sandbox.read("Cargo.toml");
    assert!((0..8).all(|at| manifest.contains(&format!("problems/p{at}.rs"))), "{manifest}");
    together(&|at| {
        run(
            sandbox.command(JUDGE).args(["add", "p0"]),
            format!("Sample Input\n{at}\nSample Output\n{at}\n"),
        )
    });
    assert_eq!(sandbox.list("testcases/p0").len(), 16);
}
