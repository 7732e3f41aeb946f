//! What is judged is what the sources say now, whatever the clocks say.

use crate::sandbox::{Sandbox, eventually, package, run};
use std::fs;

/// Moves a file with an old time over `path`.
fn swap_in(sandbox: &Sandbox, path: &str, code: &str) {
    sandbox.write("older", code);
    sandbox.date("older", 0);
    sandbox.rename("older", path);
}

#[test]
fn an_older_file_moved_into_place_is_compiled() {
    let sandbox = Sandbox::new();
    let main =
        |own| format!("mod util; fn main() {{ println!(\"{own}{{}}{{}}\", util::X, mine::X) }}");
    sandbox.library("mine", "", "mod inner; pub use inner::X;");
    sandbox.write("mine/src/inner.rs", "pub const X: u8 = 1;");
    sandbox.write("problems/util/mod.rs", "pub const X: u8 = 1;");
    sandbox.write("problems/p.rs", main(1));
    sandbox.case("p/1", "", "111");
    sandbox.judge("test").exits(0);
    swap_in(&sandbox, "problems/p.rs", &main(2));
    let modified = || fs::metadata(sandbox.root.join("problems/p.rs")).unwrap().modified().unwrap();
    let before = modified();
    sandbox.judge("test").exits(1).says("got `211`");
    assert_eq!(modified(), before);
    swap_in(&sandbox, "problems/util/mod.rs", "pub const X: u8 = 2;");
    assert_eq!(sandbox.judge("run p").stdout, "221\n");

    // The solution is compiled anyway, and would be linked with the old library.
    swap_in(&sandbox, "mine/src/inner.rs", "pub const X: u8 = 2;");
    sandbox.write("problems/p.rs", main(3));
    sandbox.judge("test").says("got `322`");

    // Cargo builds another version behind our back, and then ours returns.
    sandbox.write("problems/p.rs", main(4));
    run(sandbox.command("cargo").args(["build", "--bin", "p"]), "").exits(0);
    swap_in(&sandbox, "problems/p.rs", &main(3));
    sandbox.judge("test").says("got `322`");

    let built = || fs::metadata(sandbox.target.join("debug/p")).unwrap().modified().unwrap();
    let before = built();
    sandbox.judge("test").says("got `322`");
    assert_eq!(built(), before, "nothing changed, so nothing is compiled");
}

#[test]
fn a_run_keeps_its_own_executables() {
    let sandbox = Sandbox::new();
    let waits = "fn main() {
        std::fs::write(\"started\", \"\").unwrap();
        while std::fs::metadata(\"go\").is_err() { std::thread::sleep(std::time::Duration::from_millis(5)) }
        println!(\"old\");
    }";
    sandbox.problem("p", "time = \"100s\"", waits);
    ["1", "2"].iter().for_each(|case| sandbox.case(&format!("p/{case}"), "", "old"));
    let running = sandbox.start("test --jobs 1");
    eventually("the first case starts", || sandbox.root.join("started").exists());
    sandbox.write("problems/p.rs", "fn main() { println!(\"new\") }");
    sandbox.judge("test").exits(1).says("got `new`");
    fs::remove_file(sandbox.target.join("debug/p")).unwrap();
    sandbox.write("go", "");
    running.until("p  2 AC");
}

#[test]
fn the_tool_itself_is_built_by_content_wherever_cargo_puts_it() {
    let sandbox = Sandbox::new();
    let says = |word| format!("fn main() {{ println!(\"{word}\") }}");
    let host = run(sandbox.command("rustc").arg("-vV"), "").stdout;
    let host = host.lines().find_map(|line| line.strip_prefix("host: ")).unwrap();
    sandbox.write(".cargo/config.toml", format!("[build]\ntarget = \"{host}\""));
    sandbox.write(
        "Cargo.toml",
        "[workspace]\nmembers = [\"scripts\"]\n[profile.tool]\ninherits = \"dev\"",
    );
    sandbox.write("scripts/Cargo.toml", "[package]\nname = \"judge\"\nversion = \"0.1.0\"");
    sandbox.write("scripts/src/main.rs", says("first"));
    sandbox.write("scripts/leetcode/mod.rs", "");
    fs::copy(package().join("run"), sandbox.root.join("scripts/run")).unwrap();
    let start = |folder: &str| {
        let mut script = sandbox.command("sh");
        script.arg(sandbox.root.join("scripts/run")).current_dir(sandbox.root.join(folder));
        run(script.env("CARGO_TARGET_DIR", "relative"), "")
    };
    assert_eq!(start("").exits(0).says("first").stderr, "Building the judge. This happens once.\n");
    assert_eq!(start("problems").says("first").stderr, "");
    swap_in(&sandbox, "scripts/src/main.rs", &says("second"));
    start("").exits(0).says("second");
    sandbox.write("scripts/src/main.rs", "fn main() { nonsense }");
    start("").exits(2).says("cannot find value `nonsense`");
}

#[test]
fn another_problem_s_errors_hide_no_module() {
    let sandbox = Sandbox::new();
    sandbox.write("problems/util/mod.rs", "pub const X: u8 = 1;");
    sandbox.write("problems/with_util.rs", "mod util; fn main() { println!(\"{}\", util::X) }");
    sandbox.write("problems/unfinished.rs", "fn main() { nonsense }");
    sandbox.case("with_util/1", "", "1");
    let _ = fs::remove_file(sandbox.target.join("debug/with_util.d"));
    sandbox.judge("test --json").gives(&["with_util/1 AC", "unfinished/ CE"]);
    swap_in(&sandbox, "problems/util/mod.rs", "pub const X: u8 = 2;");
    sandbox.judge("test --json").gives(&["with_util/1 WA"]);
}
