//! The long checks of bundling, which `just sweep` runs.

use super::bundled;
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

/// `counts` are those of its doctests, and of those in this half that must pass.
fn sweep(package: &str, counts: (usize, usize), half: impl Fn(usize) -> bool) {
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
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures.join("\n\n"));
    assert_eq!((tests.len(), passed), counts, "{package}");
}

#[test]
#[ignore = "slow"]
fn itertools_doctests_even() {
    sweep("itertools", (192, 96), |number| number % 2 == 0);
}

#[test]
#[ignore = "slow"]
fn itertools_doctests_odd() {
    sweep("itertools", (192, 96), |number| number % 2 == 1);
}

#[test]
#[ignore = "slow"]
fn proconio_doctests() {
    sweep("proconio", (17, 16), |_| true);
}

#[test]
#[ignore = "slow"]
fn ac_library_doctests() {
    sweep("ac-library-rs", (25, 25), |_| true);
}

#[test]
#[ignore = "slow"]
fn a_problem_bundles_for_every_judge() {
    let sandbox = Sandbox::new().with("coins");
    let table: toml_edit::DocumentMut = sandbox.read("scripts/judges.toml").parse().unwrap();
    let judges: Vec<_> = table.iter().filter(|judge| judge.1.get("takes").is_none()).collect();
    assert_eq!(judges.len(), 16);
    for (judge, _) in judges {
        sandbox.judge(&format!("bundle coins --judge {judge}")).exits(0).says("2 cases passed");
    }
}

/// The real crates, built by cargo, are the oracle for the files that stand in for theirs.
#[test]
#[ignore = "slow"]
fn rand_gives_the_same_numbers_in_a_bundle() {
    for (version, fresh, draw) in [("=0.9.2", "rng", "random"), ("0.8.5", "thread_rng", "r#gen")] {
        let sandbox = Sandbox::new();
        sandbox.depend(&format!("rand = \"{version}\""));
        let code = format!(
            "use rand::prelude::*;
            fn main() {{
                assert_ne!(rand::{fresh}().{draw}::<u128>(), rand::{fresh}().{draw}::<u128>());
                let (mut seeded, mut order) = (StdRng::seed_from_u64(1), Vec::from_iter(0..500));
                order.shuffle(&mut seeded);
                println!(\"{{order:?}} {{}}\", seeded.{draw}::<u64>());
            }}"
        );
        sandbox.write("problems/p.rs", code);
        let real = sandbox.judge("run p").exits(0).stdout;
        let bundle = bundled(&sandbox, "p", "", real.trim()).0;
        assert!(bundle.contains("portable code stands in") && !bundle.contains("libc"));
    }
}

#[test]
#[ignore = "slow"]
fn petgraph_is_a_file_or_too_large_with_its_costs() {
    let sandbox = Sandbox::new();
    sandbox.depend("petgraph = \"=0.8.2\"");
    let sets = "let mut sets = petgraph::unionfind::UnionFind::<usize>::new(2); sets.union(0, 1);";
    sandbox.write(
        "problems/sets.rs",
        format!("fn main() {{ {sets} println!(\"{{}}\", sets.equiv(0, 1)) }}"),
    );
    bundled(&sandbox, "sets", "", "true");
    let parts = "fn main() { let graph = petgraph::Graph::<(), ()>::from_edges([(0, 1)]);
                 println!(\"{}\", petgraph::algo::kosaraju_scc(&graph).len()) }";
    sandbox.write("problems/parts.rs", parts);
    sandbox.case("parts/1", "", "2");
    sandbox.judge("bundle parts --judge library-checker").exits(0).says("1 case passed");
    sandbox.write("scripts/judges.toml", "[small]\nlimit = 30000\neditions = [\"2021\"]");
    sandbox.judge("bundle parts --judge small").exits(1).says("petgraph (");
}

/// This machine's rustc stands for the release that each example needs, or a later one.
#[test]
#[ignore = "slow"]
fn each_example_of_what_is_new_is_rust() {
    let (sandbox, examples) = (Sandbox::new(), include_str!("../../fixtures/novelties.txt"));
    let own = run(sandbox.command("rustc").arg("--version"), "").stdout;
    let minor = |version: &str| version.split('.').nth(1).unwrap().parse::<u32>().unwrap();
    let examples = examples.lines().map(|line| line.split_once(' ').unwrap());
    let known = examples.filter(|example| minor(example.0) <= minor(&own));
    let blocks: String = known.map(|example| format!("{{ {} }};\n", example.1)).collect();
    sandbox.write("new.rs", format!("fn main() {{\n{blocks}}}"));
    run(sandbox.command("rustc").args(["--edition=2024", "--emit=metadata", "new.rs"]), "")
        .exits(0);
}
