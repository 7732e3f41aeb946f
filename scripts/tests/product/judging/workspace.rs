//! The files are the truth: the manifest, the settings, and problems that are broken.

use crate::sandbox::{ECHO, JUDGE, Sandbox, run};
use std::fs;

#[test]
fn a_changed_answer_fails_and_is_explained() {
    let sandbox = Sandbox::new().with("tiles");
    sandbox.write("testcases/tiles/1.out", "44\n");
    let mut from_a_subfolder = sandbox.command(JUDGE);
    from_a_subfolder.current_dir(sandbox.root.join("problems")).args(["test", "tiles.rs"]);
    let ran =
        run(&mut from_a_subfolder, "").exits(1).says("line 1, column 2: expected `44`, got `45`");
    ran.says("#@...#").says("just test tiles --case 1");
    sandbox.judge("test tils").exits(2).says("did you mean `tiles`?");
    run(sandbox.command(JUDGE).current_dir("/").arg("test"), "")
        .exits(2)
        .says("not inside a workspace");
}

#[test]
fn files_come_and_go_and_one_broken_problem_stops_no_other() {
    let sandbox = Sandbox::new();
    sandbox.edit("Cargo.toml", "[dependencies]", "# Mine.\n[dependencies]");
    for name in ["a", "a-b", "broken", "build", "my.file"] {
        sandbox.problem(name, "", ECHO);
        sandbox.case(&format!("{name}/1"), "1", "1");
    }
    sandbox.write("problems/util/mod.rs", "pub fn shared() {}");
    sandbox.write("problems/a-b/c.rs", ECHO);
    sandbox.judge("test broken").exits(0);
    sandbox.write("problems/broken.rs", "fn main() { let x: u8 = \"\"; }");
    sandbox.write("problems/a/b-c.rs", ECHO);
    let ran = sandbox.judge("test --json").exits(2);
    ran.gives(&[
        "a-b/1 AC",
        "a/ JE rename problems/a/b-c.rs",
        "broken/ CE mismatched types",
        "build/ JE rename",
        "my.file/ JE rename",
    ]);
    sandbox.judge("test broken a-b").exits(1).says("problems/broken.rs:1:25").says("a-b  1 AC");

    ["a", "broken", "build", "my.file"].iter().for_each(|name| {
        fs::remove_file(sandbox.root.join(format!("problems/{name}.rs"))).unwrap()
    });
    sandbox.judge("test").exits(0);
    let manifest = sandbox.read("Cargo.toml");
    assert!(
        manifest.contains("# Mine.") && !manifest.contains("broken") && !manifest.contains("util"),
        "{manifest}"
    );
    let written = || fs::metadata(sandbox.root.join("Cargo.toml")).unwrap().modified().unwrap();
    let before = written();
    sandbox.judge("test").exits(0);
    assert_eq!(written(), before);

    fs::remove_file(sandbox.root.join("problems/a-b.rs")).unwrap();
    sandbox.judge("test").exits(1).says("just new");
    run(sandbox.command("cargo").args(["metadata", "--no-deps", "--format-version=1"]), "")
        .exits(0);
}

#[test]
fn a_misplaced_module_is_told_where_to_go() {
    let sandbox = Sandbox::new();
    let code = "mod util; fn main() { util::answer() }";
    sandbox.write("problems/util/mod.rs", "pub fn answer() { println!(\"1\") }");
    sandbox.write("problems/p.rs", code);
    sandbox.write("problems/p/brute.rs", code);
    sandbox.write("problems/helper.rs", "pub fn help() {}");
    sandbox.case("p/1", "", "1");
    let attribute = "#[path = \"../util/mod.rs\"]";
    sandbox.judge("test --all").exits(1).says(attribute).says("shared code goes in problems/util/");
    sandbox.write("problems/p/brute.rs", format!("{attribute} {code}"));
    sandbox.judge("test p --all").exits(0);
}

#[test]
fn a_bad_setting_names_its_line_and_the_choices() {
    let sandbox = Sandbox::new();
    for (setting, advice) in [
        ("tolerance = 1e6", "`tolerance`: 1e6 would accept anything; did you mean 1e-6?"),
        ("tiem = \"1s\"", "`tiem`: no such setting (did you mean `time`?); there are url, judge"),
        ("time = 2", "`time`: write a time such as"),
        ("memory = \"lots\"", "`memory`: write a size such as"),
        ("compare = \"words\"", "`compare`: choose \"lines\", \"tokens\" or \"exact\""),
        ("judge = \"nowhere\"", "`judge`: unknown judge `nowhere`; choose from any, aoj, atcoder"),
        ("checker = \"check.py\"", "`checker`: write a command as an array"),
        ("expect = \"WA\"", "`expect`: it belongs in another solution's header"),
        ("time = 2s", ""),
    ] {
        sandbox.problem("p", &format!("url = \"x\"\n{setting}"), ECHO);
        sandbox.write(
            "problems/p.rs",
            format!("\u{feff}{}", sandbox.read("problems/p.rs").replace('\n', "\r\n")),
        );
        sandbox.judge("test --json").exits(2).gives(&[&format!("p/ JE problems/p.rs:3: {advice}")]);
    }
}

#[test]
fn no_header_panics_the_tool_or_changes_a_file() {
    let (sandbox, mut rng) = (Sandbox::new(), fastrand::Rng::with_seed(1));
    let keys = [
        "time",
        "memory",
        "stack",
        "output",
        "tolerance",
        "judge",
        "url",
        "checker",
        "compare",
        "[a]",
        "é",
        "```",
        "```toml",
        "",
    ];
    let values = [
        "\"1e999s\"",
        "\"-1MB\"",
        "nan",
        "[]",
        "[1]",
        "\"é\"",
        "\"",
        "{a=1}",
        "1e308",
        "\"\\u001b\"",
        "\"9999999999999GB\"",
        "'''",
    ];
    for problem in 0..300 {
        let lines: Vec<_> = (0..rng.usize(1..4))
            .map(|_| format!("{} = {}", rng.choice(keys).unwrap(), rng.choice(values).unwrap()))
            .collect();
        // The last key is never valid, so that nothing has to be compiled.
        sandbox.problem(&format!("p{problem}"), &format!("{}\nunknown = 1", lines.join("\n")), "");
    }
    let files = || {
        sandbox
            .list("problems")
            .iter()
            .map(|file| sandbox.read(&format!("problems/{file}")))
            .collect::<Vec<_>>()
    };
    let before = files();
    let results = sandbox.judge("test --json").exits(2).json();
    assert_eq!(results.len(), 300);
    assert!(results.iter().all(|result| result["message"].as_str().unwrap().contains(".rs:")));
    assert_eq!(files(), before);
}

#[test]
fn other_solutions_must_fail_as_they_say() {
    let sandbox = Sandbox::new().with("stones");
    sandbox
        .judge("test --all")
        .exits(0)
        .says("stones/greedy_from_holes  5 AC, 1 WA  (WA is expected)");
    sandbox.judge("test --all --case 1").exits(0);
    sandbox.edit("problems/stones/greedy_from_holes.rs", "\"WA\"", "\"TLE\"");
    sandbox.judge("test --all").exits(1).says("expects TLE, which no case gave");
    sandbox.judge("test").exits(0);
}
