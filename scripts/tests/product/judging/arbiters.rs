//! Checkers and interactors.

use crate::sandbox::{ECHO, Sandbox};

#[test]
fn a_checker_s_own_failure_is_never_a_wrong_answer() {
    let sandbox = Sandbox::new();
    sandbox.problem("p", "time = \"100ms\"", ECHO);
    sandbox.write("problems/p/checker.rs", r#"fn main() {
        let [input, output, answer] = [1, 2, 3].map(|at| std::fs::read_to_string(std::env::args().nth(at).unwrap()).unwrap());
        eprintln!("saw {input} {output} {answer}");
        match output.as_str() {
            "panic" => panic!("oops"),
            "abort" => std::process::abort(),
            "hang" => std::thread::sleep(std::time::Duration::MAX),
            status => std::process::exit(status.parse().unwrap()),
        }
    }"#);
    "0 1 2 3 panic abort hang"
        .split(' ')
        .for_each(|act| sandbox.case(&format!("p/{act}"), format!("\u{feff}{act}"), "jury"));
    sandbox.judge("test --json").exits(2).gives(&[
        "p/0 AC",
        "p/1 WA saw 1 1 jury",
        "p/2 WA",
        "p/3 JE status 3",
        "p/panic JE oops",
        "p/abort JE SIGABRT",
        "p/hang JE in time",
    ]);
    sandbox.write("problems/p/checker.rs", "fn main() { nonsense }");
    sandbox.judge("test --json").exits(2).gives(&["p/ JE checker.rs does not compile"]);
}

#[test]
fn a_checker_may_be_any_command() {
    let sandbox = Sandbox::new();
    sandbox.write("check it.sh", "grep -q good \"$2\"");
    sandbox.write("check.py", "import sys\nsys.exit(int(open(sys.argv[2]).read()))");
    sandbox.case("p/good", "good", "");
    sandbox.case("p/one", "1", "");
    for (command, verdicts) in [
        ("'sh', 'check it.sh'", ["p/good AC", "p/one WA"]),
        ("'python3', 'check.py'", ["p/good JE ValueError", "p/one WA"]),
        ("'python3', 'absent.py'", ["p/good JE absent.py", "p/one JE"]),
        ("'./absent'", ["p/good JE cannot start", "p/one JE"]),
    ] {
        sandbox.problem("p", &format!("checker = [{command}]"), ECHO);
        sandbox.judge("test --json").gives(&verdicts);
    }
}

#[test]
fn a_dialogue_blames_the_side_that_failed_first() {
    let sandbox = Sandbox::new();
    sandbox.problem(
        "p",
        "time = \"1s\"\noutput = \"1MB\"",
        r#"use proconio::input;
        fn main() {
            assert!(!cfg!(debug_assertions), "built in release");
            input! { act: String }
            match act.as_str() {
                "bad_guess" | "bad_reply" => println!("{act}"),
                "no_flush" => print!("good"),
                "crash" => panic!("early"),
                "silent" => return,
                "spin" => loop {},
                "flood" => loop { println!("{}", " ".repeat(9999)) },
                _ => println!("good"),
            }
            input! { _reply: usize }
        }"#,
    );
    sandbox.write("problems/p/interactor.rs", r#"fn main() {
        let act = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
        std::fs::write(std::env::args().nth(2).unwrap(), "log").unwrap();
        println!("{act}");
        assert!(act != "own_crash");
        match std::io::stdin().lines().map(Result::unwrap).find(|line| !line.trim().is_empty()).as_deref() {
            Some("good") => return println!("1"),
            Some("bad_reply") => { println!("-1"); std::thread::sleep(std::time::Duration::from_millis(5)) }
            other => eprintln!("got {other:?}"),
        }
        std::process::exit(1)
    }"#);
    for act in "fine bad_guess bad_reply no_flush crash silent spin flood own_crash".split(' ') {
        sandbox.write(&format!("testcases/p/{act}.in"), act);
    }
    sandbox.judge("test --json").gives(&[
        "p/fine AC",
        "p/bad_guess WA got Some(\"bad_guess\")",
        "p/bad_reply WA",
        "p/no_flush TLE both sides were waiting",
        "p/crash RE early",
        "p/silent WA got None",
        "p/spin TLE CPU",
        "p/flood OLE",
        "p/own_crash JE",
    ]);
    sandbox
        .judge("test --case bad_guess")
        .says("interactor: bad_guess\n           solution:   bad_guess");
    sandbox.judge("test --case no_flush").says("interactor: no_flush");
}
