//! `just run`.

use crate::sandbox::{JUDGE, Sandbox, run};

const DEEP: &str =
    "fn depth(n: u64) -> u64 { if n == 0 { 0 } else { std::hint::black_box(depth(n - 1)) + 1 } }
fn main() {
    proconio::input! { n: u64, status: i32 }
    eprint!(\"\\x1b[1m{n}\");
    print!(\"{} \\r\\n\", depth(n));
    if n == 13 { let _ = std::thread::spawn(|| panic!()).join(); }
    if status < 0 { std::process::abort() } else { std::process::exit(status) }
}";

#[test]
fn run_has_the_judge_s_stack_and_passes_all_through() {
    let sandbox = Sandbox::new();
    sandbox.problem("p", "time = \"1ms\"\nmemory = \"1MB\"", DEEP);
    let ran = run(sandbox.command(JUDGE).args(["run", "p"]), "1000000 7").exits(7);
    assert_eq!((&*ran.stdout, &*ran.stderr), ("1000000 \r\n", "\x1b[1m1000000"));
    run(sandbox.command(JUDGE).arg("run"), "1 -1").exits(128 + 6).says("p (saved last)");

    sandbox.write("testcases/p/good.in", "\u{feff}3 0\r\n");
    sandbox.write("testcases/p/bad.in", "3 1");
    sandbox.judge("run --case bad --accept").exits(1).says("nothing was saved");
    sandbox.write("testcases/p/bad.in", "13 0");
    sandbox.judge("run --case bad --accept").says("panicked").says("nothing was saved");
    assert_eq!(sandbox.judge("run --case good --accept").exits(0).stdout, "3 \r\n");
    sandbox.write("testcases/p/good.in", "4 0");
    sandbox.judge("run --case good --accept").exits(0).says("testcases/p/good.out is there");
    assert_eq!(sandbox.list("testcases/p"), ["bad.in", "good.in", "good.out"]);
    assert_eq!(sandbox.read("testcases/p/good.out"), "3 \r\n");
    sandbox.judge("run --case god").exits(2).says("did you mean `good`?");
}

#[test]
fn a_debug_build_has_its_variables() {
    let sandbox = Sandbox::new();
    sandbox.edit("Cargo.toml", "itertools", "# itertools");
    sandbox.edit("Cargo.toml", "proconio", "# proconio");
    sandbox.write(
        "problems/p.rs",
        "fn main() { let a_telling_name = 6 * 7; println!(\"{a_telling_name}\") }",
    );
    let ran = sandbox.judge("run p --debug").exits(0).says("42");
    let executable = sandbox.target.join("debugging/p");
    ran.says("to debug: (ulimit -s").says(executable.to_str().unwrap());
    let has_it =
        |path| memchr::memmem::find(&std::fs::read(path).unwrap(), b"a_telling_name").is_some();
    sandbox.judge("run p").exits(0);
    assert!(
        !has_it(sandbox.target.join("debug/p"))
            && (has_it(executable) || cfg!(target_os = "macos"))
    );
}
