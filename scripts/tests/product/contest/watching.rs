//! `just watch`.

use crate::sandbox::{ECHO, Sandbox, eventually, is_alive};

#[test]
fn watch_follows_saves_and_abandons_an_outdated_run() {
    let sandbox = Sandbox::new();
    sandbox.problem("p", "", ECHO);
    let mut watch = sandbox.start("watch p");
    watch.until("no cases");
    sandbox.case("p/1", "1", "2");
    watch.until("expected `2`, got `1`");

    sandbox.problem(
        "p",
        "time = \"1000s\"",
        "fn main() { std::fs::write(\"pid\", std::process::id().to_string()).unwrap(); loop {} }",
    );
    eventually("the slow run starts", || {
        std::fs::metadata(sandbox.root.join("pid")).is_ok_and(|file| file.len() > 0)
    });
    sandbox.write("problems/.p.rs.tmp", "mod util; fn main() { util::answer() }");
    sandbox.write("problems/util/mod.rs", "pub fn answer() { println!(\"2\") }");
    std::fs::rename(sandbox.root.join("problems/.p.rs.tmp"), sandbox.root.join("problems/p.rs"))
        .unwrap();
    watch.until("passed");
    assert!(!is_alive(&sandbox.read("pid")));

    sandbox.edit("problems/util/mod.rs", "2", "3");
    watch.until("got `3`");
    sandbox.write("problems/p/checker.rs", "fn main() {}");
    watch.until("passed");
    assert_eq!(watch.signal("INT"), Some(130));
}

#[test]
fn watch_sees_libraries_links_and_replaced_folders() {
    let sandbox = Sandbox::new();
    sandbox.library("mine", "", "pub const ANSWER: u8 = 1;");
    sandbox.write("elsewhere/p.rs", "fn main() { println!(\"{}\", mine::ANSWER) }");
    std::os::unix::fs::symlink("../elsewhere/p.rs", sandbox.root.join("problems/p.rs")).unwrap();
    sandbox.case("p/1", "", "1");
    let watch = sandbox.start("watch p");
    watch.until("watching");
    sandbox.edit("mine/src/lib.rs", "1", "2");
    watch.until("got `2`");
    sandbox.edit("elsewhere/p.rs", "ANSWER", "ANSWER + 1");
    watch.until("got `3`");
    for answer in ["4", "5"] {
        sandbox.write("new/p/1.in", "");
        sandbox.write("new/p/1.out", answer);
        sandbox.rename("testcases", &format!("old{answer}"));
        sandbox.rename("new", "testcases");
        watch.until(&format!("expected `{answer}`"));
    }
}

#[test]
fn watch_moves_on_to_whatever_is_saved() {
    let sandbox = Sandbox::new();
    let watch = sandbox.start("watch");
    watch.until("watching for a first problem");
    for name in ["a", "b", "a"] {
        sandbox.problem(name, "", ECHO);
        watch.until(&format!("watching {name}"));
    }
    sandbox.write("problems/b/brute.rs", ECHO);
    watch.until("watching b");
}
