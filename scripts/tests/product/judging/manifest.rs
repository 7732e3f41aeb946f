//! `Cargo.toml` follows the files, and keeps what the user wrote in it.

use crate::sandbox::{ECHO, Sandbox, run};
use std::fs;

/// Any verb updates the manifest. This one then stops, with nothing compiled.
fn touch(sandbox: &Sandbox) -> String {
    sandbox.judge("test no-such-problem").exits(2).says("no problem is named");
    run(
        sandbox.command("cargo").args(["metadata", "--offline", "--format-version=1", "--no-deps"]),
        "",
    )
    .exits(0);
    sandbox.read("Cargo.toml")
}

fn append(sandbox: &Sandbox, text: &str) {
    sandbox.write("Cargo.toml", sandbox.read("Cargo.toml") + text);
}

#[test]
fn an_entry_written_by_hand_stays() {
    let sandbox = Sandbox::new();
    let entries = "[[bin]]\nname = \"abc300-a\"\npath = \"problems/abc300/a.rs\"\n\
                   [[bin]]\nname = \"p\"\npath = \"./problems/p.rs\"\n";
    sandbox.write("problems/abc300/a.rs", ECHO);
    sandbox.write("problems/p.rs", ECHO);
    sandbox.case("p/1", "", "");
    let advice =
        "problems/abc300/a.rs is not judged; to make it a problem, move it to problems/abc300_a.rs";
    let before = sandbox.read("Cargo.toml");
    sandbox.judge("test").exits(0).says(advice);
    sandbox.write("Cargo.toml", before + entries);
    sandbox.judge("test").exits(0).says(advice);
    let manifest = sandbox.read("Cargo.toml");
    assert!(entries.lines().all(|line| manifest.contains(line)), "{manifest}");
}

#[test]
fn comments_outlive_the_entry_below_them() {
    let sandbox = Sandbox::new();
    ["a", "b", "c"].iter().for_each(|name| sandbox.write(&format!("problems/{name}.rs"), ECHO));
    touch(&sandbox);
    for name in ["a", "c"] {
        let entry = format!("[[bin]]\nname = \"{name}\"");
        sandbox.edit("Cargo.toml", &entry, &format!("# Above {name}.\n{entry}"));
        fs::remove_file(sandbox.root.join(format!("problems/{name}.rs"))).unwrap();
    }
    let manifest = touch(&sandbox);
    assert_eq!(
        [manifest.matches("# Above").count(), manifest.matches("[[bin]]").count()],
        [2, 1],
        "{manifest}"
    );
}

#[test]
fn a_problem_s_own_tests_go_with_it() {
    let sandbox = Sandbox::new();
    for name in ["a", "b"] {
        sandbox.write(&format!("problems/{name}.rs"), ECHO);
        sandbox.write(&format!("problems/{name}/tests/main.rs"), "");
        append(
            &sandbox,
            &format!("[[test]]\nname = \"{name}\"\npath = \"problems/{name}/tests/main.rs\"\n"),
        );
    }
    sandbox.write("problems/util/tests/main.rs", "");
    append(&sandbox, "[[test]]\nname = \"util\"\npath = \"problems/util/tests/main.rs\"\n");
    touch(&sandbox);
    fs::remove_file(sandbox.root.join("problems/a.rs")).unwrap();
    let manifest = touch(&sandbox);
    assert!(manifest.contains("problems/util/tests"), "{manifest}");
    assert!(
        !manifest.contains("problems/a") && manifest.contains("problems/b/tests"),
        "{manifest}"
    );
}

#[test]
fn two_clones_that_each_add_a_problem_merge() {
    let sandbox = Sandbox::new();
    let git = |arguments: &str| {
        let who = [
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@localhost",
            "-c",
            "commit.gpgsign=false",
        ];
        run(sandbox.command("git").args(who).args(arguments.split(' ')), "")
    };
    let commit = |problem: &str| {
        sandbox.judge(&format!("new {problem}")).exits(0);
        git("add --all").exits(0);
        git("commit --message=more").exits(0);
    };
    git("init --initial-branch=main").exits(0);
    commit("a");
    git("switch --create other").exits(0);
    sandbox.library("theirs", "", "");
    commit("c --with checker");
    git("switch main").exits(0);
    sandbox.library("ours", "", "");
    commit("b");
    git("merge other").exits(1).says("CONFLICT");
    let manifest = touch(&sandbox);
    for line in ["problems/b.rs", "problems/c.rs", "problems/c/checker.rs", "ours = ", "theirs = "]
    {
        assert_eq!(manifest.matches(line).count(), 1, "{line} in\n{manifest}");
    }
}

#[test]
fn a_conflict_in_the_lock_file_alone_is_settled() {
    let sandbox = Sandbox::new().with("coins");
    touch(&sandbox);
    let clean = sandbox.read("Cargo.lock");
    sandbox.write(
        "Cargo.lock",
        format!("{clean}<<<<<<< HEAD\n=======\n[[package]]\n>>>>>>> theirs\n"),
    );
    touch(&sandbox);
    assert_eq!(sandbox.read("Cargo.lock"), clean);
}
