//! `just new`.

use crate::sandbox::{JUDGE, Sandbox, run};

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
        "//! b\n//!\n//! ```toml\n//! judge = \"aoj\"\n//! time = \"3s\"\n//! ```\n\nfn main() {}\n"
    );
}

#[test]
fn a_leetcode_problem_reads_and_prints_as_leetcode_does() {
    let sandbox = Sandbox::new();
    sandbox.judge("new p --url https://leetcode.com/problems/p/").exits(0);
    sandbox.write("statement", "Example 1:\nInput: nums = [2, -3], k = 4\nOutput: -4");
    sandbox.judge("add p statement").exits(0);
    sandbox.case("p/bare", "[]\n7\n", "0");
    let bundle = sandbox.judge("bundle p --stdout").exits(0).says("2 cases passed").stdout;
    assert!(bundle.contains("pub fn solve") && !bundle.contains("input"), "{bundle}");

    for (number, (kind, value, shown)) in [
        ("Vec<Vec<char>>", "[[\"a\",\" \"],\n [], [\"]\"]]", "[[\"a\",\" \"],[],[\"]\"]]"),
        ("Vec<String>", "[\"\", \"it's = a, long one\"]", "[\"\",\"it's = a, long one\"]"),
        ("f64", "2.5", "2.50000"),
        ("bool", "true", "true"),
    ]
    .into_iter()
    .enumerate()
    {
        let name = format!("q{number}");
        sandbox.judge(&format!("new {name} --judge leetcode")).exits(0);
        let (path, call) =
            (format!("problems/{name}.rs"), "Solution::solve(argument(input), argument(input))");
        sandbox.edit(
            &path,
            call,
            &format!("(argument::<i64>(input), argument::<{kind}>(input)).1"),
        );
        sandbox.case(&format!("{name}/1"), format!("n = 1, my_value2 = {value}\n"), shown);
    }
    sandbox.judge("test").exits(0);
}
