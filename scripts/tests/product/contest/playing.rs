//! A whole contest, in which no problem's name is ever typed.

use crate::sandbox::companion::{post, problem};
use crate::sandbox::{Sandbox, run};
use serde_json::json;

#[test]
fn three_problems_from_listen_to_bundle() {
    let sandbox = Sandbox::new();
    let (server, port) = sandbox.listen();
    for (letter, input, output) in
        [("A", "3\n1 5 2\n", "5\n"), ("B", "4 1\n1 2\n", "3\n"), ("C", "10\n", "4 6\n")]
    {
        let mut posted = problem(
            &format!("{letter}. Task"),
            &format!("https://codeforces.com/contest/9/problem/{letter}"),
        );
        (posted["tests"], posted["batch"]) =
            (json!([{"input": input, "output": output}]), json!({"id": "one"}));
        post(port, &posted);
        server.until("made");
    }
    // What an editor does: it keeps the header, and saves.
    let save = |letter: &str, code: &str| {
        let path = format!("problems/cf9_{letter}.rs");
        let old = sandbox.read(&path);
        let header: String =
            old.split_inclusive('\n').take_while(|line| line.starts_with("//!")).collect();
        sandbox.write(&path, header + code);
    };
    let submitted = |call: &str, input: &str| {
        sandbox.write("submitted.rs", sandbox.judge(call).exits(0).stdout);
        run(sandbox.command("rustc").args(["--edition=2021", "submitted.rs"]), "").exits(0);
        run(&mut sandbox.command(sandbox.root.join("submitted")), input).stdout
    };
    let watch = sandbox.start("watch");
    assert!(watch.until("watching cf9_a").contains("expected `5`, got `8`"));

    let largest = |start: &str| {
        format!(
            "fn main() {{ proconio::input! {{ n: usize, a: [i64; n] }} println!(\"{{}}\", a.into_iter().fold({start}, i64::max)) }}"
        )
    };
    save("a", &largest("0"));
    watch.until("passed");
    sandbox.judge("new --with brute").exits(0);
    sandbox.write("problems/cf9_a/brute.rs", largest("i64::MIN"));
    sandbox.write("testcases/cf9_a/negative.in", "2\n-3 4\n");
    sandbox.judge("stress --seed 1").exits(1).says("saved as testcases/cf9_a/stress-1.in");
    save("a", &largest("i64::MIN"));
    assert_eq!(submitted("bundle --stdout", "2 -4 -9"), "-4\n");

    save(
        "b",
        "fn main() { proconio::input! { n: usize, edges: [(usize, usize)] }
        let mut parts = ac_library::Dsu::new(n);
        edges.iter().for_each(|edge| { parts.merge(edge.0 - 1, edge.1 - 1); });
        println!(\"{}\", parts.groups().len()) }",
    );
    assert!(watch.until("cf9_b  1 AC").contains("added ac-library-rs = \"=0.2.0\""));
    assert_eq!(submitted("bundle --stdout", "5 2 1 2 2 3"), "3\n");

    // Any two numbers with that sum are right.
    save("c", "fn main() { proconio::input! { n: u32 } println!(\"1 {}\", n - 1) }");
    watch.until("watching cf9_c");
    sandbox.judge("bundle").exits(1).says("--force");
    assert_eq!(submitted("bundle --force --stdout", "7"), "1 6\n");
    sandbox.judge("test b").exits(0).says("cf9_b  1 AC");
}
