//! `just listen` and `just watch`, and the whole path from a click to a submission.

use crate::sandbox::companion::{post, problem, request};
use crate::sandbox::{ECHO, Sandbox, eventually, is_alive, run};
use serde_json::json;
use std::net::TcpStream;

#[test]
fn from_a_click_to_a_submission() {
    let sandbox = Sandbox::new();
    let (server, port) = sandbox.listen();
    assert_eq!(
        post(port, &problem("G. Largest", "https://codeforces.com/contest/954/problem/G")),
        200
    );
    server.until("made problems/cf954_g.rs with 1 case");
    let path = "problems/cf954_g.rs";
    assert!(
        sandbox
            .read(path)
            .contains("//! judge = \"codeforces\"\n//! time = \"1.5s\"\n//! memory = \"64MB\"")
    );

    sandbox.judge("new cf954_g --with brute").exits(0);
    sandbox.write(
        "problems/cf954_g/brute.rs",
        sandbox.read(path).replace("sum::<i64>()", "max().unwrap()"),
    );
    sandbox.judge("test cf954_g").exits(1).says("expected `5`, got `8`");
    sandbox.judge("stress cf954_g").exits(1);
    assert_eq!(sandbox.read("testcases/cf954_g/stress-1.in").lines().next(), Some("2"));
    sandbox.edit(path, "sum::<i64>()", "max().unwrap()");
    sandbox.judge("test cf954_g").exits(0).says("2 AC");
    sandbox.judge("bundle cf954_g").exits(0).says("target/submit/cf954_g.rs").says("on codeforces");
    run(sandbox.command("rustc").args(["--edition=2021", "target/submit/cf954_g.rs"]), "").exits(0);
    assert_eq!(run(&mut sandbox.command(sandbox.root.join("cf954_g")), "2 -4 -9").stdout, "-4\n");

    let solved = sandbox.read(path);
    post(port, &problem("G. Largest", "https://codeforces.com/problemset/problem/954/G"));
    server.until("kept problems/cf954_g.rs with 0 new cases");
    assert_eq!(sandbox.read(path), solved);
}

#[test]
fn a_contest_arrives_whole_past_idlers_pages_and_bad_posts() {
    let sandbox = Sandbox::new();
    let (server, port) = sandbox.listen();
    let _idle = TcpStream::connect(("127.0.0.1", port)).unwrap();
    sandbox.judge(&format!("listen --port {port}")).exits(2).says("is taken");
    let (json, body) = ("Content-Type: application/json", problem("Evil", "").to_string());
    assert_eq!(request(port, &format!("Origin: https://example.com\r\n{json}"), &body), 403);
    assert_eq!(request(port, "Content-Type: text/plain", &body), 415);
    assert_eq!(request(port, json, &" ".repeat(17 << 20)), 413);
    assert_eq!(request(port, json, "{"), 400);
    for letter in 'a'..='z' {
        let mut posted =
            problem("题目", &format!("https://atcoder.jp/contests/abc300/tasks/abc300_{letter}"));
        match letter {
            'c' => assert_eq!(post(port, &json!({"name": "The bad one", "tests": 5})), 400),
            'd' => posted["input"] = json!({"type": "file", "fileName": "input.txt"}),
            'e' => posted["interactive"] = json!(true),
            _ => {}
        }
        assert_eq!(post(port, &posted), 200);
    }
    let said = server.until("abc300_z");
    assert!(
        said.contains("The bad one")
            && said.contains("abc300_d uses files")
            && said.contains("abc300_e is interactive"),
        "{said}"
    );
    assert_eq!(
        sandbox.list("testcases"),
        Vec::from_iter(('a'..='z').map(|letter| format!("abc300_{letter}")))
    );
}

#[test]
fn no_post_damages_the_workspace() {
    let (sandbox, mut rng) = (Sandbox::new(), fastrand::Rng::with_seed(1));
    let (server, port) = sandbox.listen();
    let before = sandbox.list(".");
    let pieces = [
        "C - Σ",
        "\"",
        "\n",
        "\r",
        "../",
        "```toml",
        "\\",
        "\u{202e}",
        "\u{1b}",
        "\0",
        "build",
        "*/",
        "a",
        "https://cses.fi/",
        "?id=",
        "1",
        "é",
    ];
    for _ in 0..60 {
        let mut text =
            || (0..rng.usize(..5)).map(|_| rng.choice(pieces).unwrap()).collect::<String>();
        let mut posted = problem(&text(), &text());
        posted["tests"][0]["input"] = json!(text());
        for limit in ["timeLimit", "memoryLimit"] {
            posted[limit] =
                rng.choice([json!(null), json!(0), json!(-1), json!(1e300), json!(2.5)]).unwrap();
        }
        assert_eq!(post(port, &posted), 200);
        assert!(!server.until("next:").contains(['\u{1b}', '\u{202e}']));
    }
    assert_eq!(
        sandbox.list(".").into_iter().filter(|name| name != "testcases").collect::<Vec<_>>(),
        before
    );
    // Every header is both Rust and settings: all of them compile as one crate, and none is JE.
    let modules = sandbox.list("problems").into_iter().enumerate().map(|(at, file)| {
        format!("mod m{at} {{ {} }}\n", sandbox.read(&format!("problems/{file}")))
    });
    let all = modules.collect::<String>() + ECHO;
    for file in sandbox.list("problems") {
        sandbox.judge(&format!("bundle {file} --judge poj")).says("POJ takes no Rust");
    }
    sandbox.write("problems/all.rs", all);
    sandbox.case("all/1", "", "");
    sandbox.judge("test all").exits(0);
}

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
