//! What is proven of a file, and that no file is handed over without it.

use crate::sandbox::{ECHO, JUDGE, Sandbox, run};
use std::os::unix::fs::PermissionsExt;

#[test]
fn a_failure_hands_over_no_file() {
    let sandbox = Sandbox::new();
    sandbox.case("p/1", "4", "4");
    let editions_differ = "fn main() { println!(\"{}\", std::mem::size_of_val(&[0_u32].into_iter().next().unwrap())) }";
    let reads_its_case =
        "fn main() { print!(\"{}\", std::fs::read_to_string(\"testcases/p/1.in\").unwrap()) }";
    let nested = format!("fn main() {{ {}1{}; }}", "(".repeat(300), ")".repeat(300));
    for (code, judge, status, cause) in [
        (editions_differ, "cses", 1, "expected `4`, got `8`"),
        (reads_its_case, "luogu", 1, "NotFound"),
        (
            "fn main() { let _: u8 = [4].into_iter().max().unwrap(); }",
            "aoj",
            1,
            "write `IntoIterator::into_iter(a)`",
        ),
        ("fn main() { println!(\"{}\", 16_u32.isqrt()) }", "cses", 1, "isqrt"),
        ("fn main() {\n#[cfg(atcoder)] let _: u8 = \"\"; }", "atcoder", 1, "problems/p.rs:2:29"),
        (
            "\nuse std::os::unix::io::RawFd; fn main() {}",
            "codeforces --force",
            1,
            "p.rs:2: `std::os::unix`",
        ),
        ("fn main() { nonsense }", "luogu --force", 1, "problems/p.rs:1:13"),
        ("fn main() {", "luogu", 1, "problems/p.rs:1:"),
        (&nested, "luogu", 1, "nest more than 256 deep"),
        ("fn main() { include_str!(\"p.rs\"); }", "luogu", 1, "`include_str!`"),
        ("fn main() {}", "leetcode", 1, "no `impl Solution`"),
        ("fn main() {}", "topcoder", 2, "choose from any, aoj, atcoder"),
        ("fn main() {}", "poj", 2, "POJ takes no Rust"),
    ] {
        sandbox.write("problems/p.rs", code);
        sandbox.write("target/submit/p.rs", "stale");
        sandbox.judge(&format!("bundle p --judge {judge}")).exits(status).says(cause);
        let scratch = sandbox.list("target").into_iter().filter(|name| name.starts_with("scratch"));
        assert!(sandbox.list("target/submit").is_empty() && scratch.count() == 0, "{code}");
    }
}

#[test]
fn the_old_file_goes_however_early_it_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("problems/abc1_a.rs", ECHO);
    for (file, broken, cause) in [
        (
            "scripts/judges.toml",
            "[small]\nlimt = 5000",
            "scripts/judges.toml:2: unknown field `limt`",
        ),
        ("Cargo.toml", "[package", "Cargo.toml"),
    ] {
        sandbox.write(file, broken);
        for call in ["bundle", "bundle a", "bundle abc1_a", "bundle problems/abc1_a.rs"] {
            sandbox.write("target/submit/abc1_a.rs", "stale");
            sandbox.write("target/submit/other.rs", "another's");
            sandbox.judge(call).exits(2).says(cause);
            assert_eq!(sandbox.list("target/submit"), ["other.rs"], "{call}");
        }
    }
}

#[test]
fn what_is_too_new_is_refused_without_the_judge_s_compiler() {
    let sandbox = Sandbox::new();
    // No machine has this release.
    sandbox.write("scripts/judges.toml", "[any]\nrustc = \"1.61\"\neditions = [\"2021\"]");
    sandbox.write(
        "problems/p.rs",
        "fn main() {
        let rows: [Vec<u8>; 2] = [const { Vec::new() }; 2];
        if let 0..10 = rows.len() { println!(\"{}\", size_of::<u8>()) } }",
    );
    let said = sandbox.judge("bundle p").exits(1);
    let said = said.says("problems/p.rs:2: a `const { … }` block came with 1.79");
    let said =
        said.says("p.rs:3: a pattern such as `0..10`").says("p.rs:3: `size_of` without a path");
    assert!(said.says("defaults hold").stderr.ends_with("rustup toolchain install 1.61\n"));

    sandbox.write("problems/p.rs", "fn main() {}");
    for (clippy, cause) in [
        ("exit 1", "without clippy nothing checked"),
        (
            "[ \"$1\" = --version ] || { echo it crashed >&2; exit 1; }",
            "failed: the compiler failed: it crashed",
        ),
    ] {
        sandbox.write("bin/clippy-driver", format!("#!/bin/sh\n{clippy}\n"));
        let (bin, executable) = (sandbox.root.join("bin"), PermissionsExt::from_mode(0o755));
        std::fs::set_permissions(bin.join("clippy-driver"), executable).unwrap();
        let path = format!("{}:{}", bin.display(), std::env::var("PATH").unwrap());
        let said = run(sandbox.command(JUDGE).args(["bundle", "p"]).env("PATH", path), "");
        said.exits(0).says(cause).says("has no cases").says("rustup toolchain install 1.61");
    }
}

#[test]
fn there_is_always_a_way_to_submit() {
    let sandbox = Sandbox::new();
    sandbox.write("problems/p.rs", ECHO);
    sandbox.case("p/1", "1", "1");
    sandbox.write("testcases/p/stress-1.in", "2");
    sandbox
        .judge("bundle p --judge luogu")
        .exits(0)
        .says("1 case passed; 1 with no answer only ran");
    sandbox.case("p/many", "1 2", "2 1");
    sandbox.judge("bundle p --judge luogu").exits(1).says("just bundle p --judge luogu --force");
    assert!(sandbox.list("target/submit").is_empty());
    sandbox.judge("bundle p --judge luogu --force").exits(0).says("its cases: many (WA)");
    assert_eq!(sandbox.read("target/submit/p.rs"), ECHO);
}

#[test]
fn an_overflow_on_a_largest_input_is_a_warning() {
    let sandbox = Sandbox::new();
    let code = "fn main() { let line = std::io::stdin().lines().next().unwrap().unwrap();
                let n: u32 = line.trim().parse().unwrap(); println!(\"{}\", n * n) }";
    sandbox.problem("p", "input = 'n'\nconstraints = '1 <= n <= 1e9'", code);
    sandbox.case("p/1", "3", "9");
    let said = sandbox.judge("bundle p --judge luogu").exits(0);
    let said = said.says("warning: RE on a largest input").says("overflow");
    assert!(said.stdout.lines().last().unwrap().starts_with("ready:"));
    assert!(!said.stderr.contains("--release"), "that build would not show it");
    assert!(sandbox.read("target/submit/p.rs").ends_with(code));
}
