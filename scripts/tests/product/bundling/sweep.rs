//! The long checks of bundling, which `just sweep` runs.

use crate::sandbox::{Sandbox, run, sources};
use serde_json::Value;
use std::fs;
use std::path::Path;

/// Each doctest that is meant to compile, as a program, and whether it is meant to run.
fn doctests(source: &str) -> Vec<(String, bool)> {
    let comments = source
        .lines()
        .map(|line| line.trim().strip_prefix("///").or(line.trim().strip_prefix("//!")));
    let (mut tests, mut open) = (Vec::new(), None::<(&str, String)>);
    for comment in comments {
        // The end of a comment closes a block that its author left open.
        let line = comment.map_or(if open.is_some() { "```" } else { "" }, str::trim);
        match (line.strip_prefix("```"), open.take()) {
            (Some(label), None) => open = Some((label, String::new())),
            (Some(_), Some((label @ ("" | "rust" | "no_run" | "should_panic"), code))) => {
                // A solution has no feature of this name, so take the example out of its guard.
                let code = match code.split_once("#[cfg(feature = \"derive\")]\n{") {
                    Some((before, guarded)) => {
                        format!("{before}{}", guarded.trim_end().strip_suffix('}').unwrap())
                    }
                    None => code,
                };
                let (crates, code): (Vec<_>, Vec<_>) =
                    code.lines().partition(|line| line.contains("extern crate"));
                let code = if code.iter().any(|line| line.contains("fn main")) {
                    code.join("\n")
                } else {
                    format!("fn main() {{\n{}\n}}", code.join("\n"))
                };
                tests
                    .push((format!("{}\n{code}", crates.join("\n")), matches!(label, "" | "rust")));
            }
            (None, Some((label, code))) => {
                open = Some((
                    label,
                    format!(
                        "{code}{}\n",
                        line.strip_prefix("# ").unwrap_or(if line == "#" { "" } else { line })
                    ),
                ))
            }
            _ => {}
        }
    }
    tests
}

fn sweep(package: &str, at_least: usize, half: impl Fn(usize) -> bool) {
    let sandbox = Sandbox::new();
    sandbox.edit("Cargo.toml", "[dependencies]\n", "[dependencies]\nac-library-rs = \"=0.2.0\"\n");
    let metadata: Value = serde_json::from_str(
        &run(sandbox.command("cargo").args(["metadata", "--format-version=1"]), "").exits(0).stdout,
    )
    .unwrap();
    let found = metadata["packages"]
        .as_array()
        .unwrap()
        .iter()
        .find(|found| found["name"] == package)
        .unwrap();
    let mut files =
        sources(&Path::new(found["manifest_path"].as_str().unwrap()).with_file_name("src"));
    files.sort();
    let tests: Vec<_> =
        files.iter().flat_map(|file| doctests(&fs::read_to_string(file).unwrap())).collect();
    assert!(tests.len() >= at_least, "{package} has only {} doctests", tests.len());
    // Every edition, and no clippy. Any output will do, since each asserts for itself.
    sandbox.write("scripts/judges.toml", "[sweep]\nrustc = \"1.999\"\nlimit = 128000");
    let (mut failures, mut passed) = (Vec::new(), 0);
    for (_, (code, runs)) in tests.iter().enumerate().filter(|test| half(test.0)) {
        sandbox.problem("p", "checker = [\"true\"]", code);
        sandbox.case("p/1", "", "");
        if !runs {
            fs::remove_dir_all(sandbox.root.join("testcases")).unwrap();
        }
        match sandbox.judge("bundle p --judge sweep") {
            ran if ran.status == Some(0) => passed += 1,
            ran if ran.stderr.contains("`derive_readable` is a proc macro") => {}
            ran => failures.push(format!("{code}\n{}{}", ran.stdout, ran.stderr)),
        }
    }
    println!("{package}: {passed} bundled and passed, of {} doctests in all", tests.len());
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures.join("\n\n"));
}

#[test]
#[ignore = "slow"]
fn itertools_doctests_even() {
    sweep("itertools", 180, |number| number % 2 == 0);
}

#[test]
#[ignore = "slow"]
fn itertools_doctests_odd() {
    sweep("itertools", 180, |number| number % 2 == 1);
}

#[test]
#[ignore = "slow"]
fn proconio_doctests() {
    sweep("proconio", 15, |_| true);
}

#[test]
#[ignore = "slow"]
fn ac_library_doctests() {
    sweep("ac-library-rs", 20, |_| true);
}

#[test]
#[ignore = "slow"]
fn both_problems_bundle_for_every_judge() {
    let sandbox = Sandbox::new().with("tiles").with("stones");
    for judge in
        "any aoj atcoder codeforces cses dmoj kattis library-checker luogu yukicoder".split(' ')
    {
        for problem in ["tiles", "stones"] {
            let size = sandbox
                .judge(&format!("bundle {problem} --judge {judge} --stdout"))
                .exits(0)
                .stdout
                .len();
            assert!(size < 32_000, "{problem} for {judge}: {size}");
        }
    }
}
