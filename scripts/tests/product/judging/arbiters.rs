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
        "p/panic JE 101: panicked at problems/p/checker.rs:5:24: oops",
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
            input! { act: String }
            match act.as_str() {
                "bad_guess" | "bad_reply" => println!("{act}"),
                "no_flush" => print!("good"),
                "crash" => panic!("early"),
                "underflow" => println!("{}", std::hint::black_box(0_u32) - 1),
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
    for act in
        "fine bad_guess bad_reply no_flush crash underflow silent spin flood own_crash".split(' ')
    {
        sandbox.write(&format!("testcases/p/{act}.in"), act);
    }
    sandbox.judge("test --json").gives(&[
        "p/fine AC",
        "p/bad_guess WA got Some(\"bad_guess\")",
        "p/bad_reply WA",
        "p/no_flush TLE both sides were waiting",
        "p/crash RE early",
        "p/underflow RE subtract with overflow",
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

#[test]
fn a_dialogue_that_moves_is_not_asleep() {
    let sandbox = Sandbox::new();
    let answers =
        "fn main() { std::io::stdin().lines().for_each(|line| println!(\"{}\", line.unwrap())) }";
    sandbox.problem("p", "time = \"100ms\"", answers);
    // As on a busy machine, each message waits a while for the process that passes it on.
    let asks = "for turn in $(seq 40); do
        kill -s STOP $PPID; echo $turn; (sleep 0.05; kill -s CONT $PPID) & read reply
    done";
    sandbox.write("ask.sh", asks);
    sandbox.edit("problems/p.rs", "//! time", "//! interactor = ['sh', 'ask.sh']\n//! time");
    sandbox.write("testcases/p/1.in", "");
    sandbox.judge("test").exits(0);
}

#[test]
fn points_are_shown_and_summed() {
    let sandbox = Sandbox::new();
    let checker = "read status words < \"$2\"; echo \"$words\" >&2; exit $status";
    sandbox.write("check.sh", checker);
    sandbox.problem("p", "checker = [\"sh\", \"check.sh\"]", ECHO);
    let says = [
        "7 points 2.5",
        "0 Score = 100",
        "0 partially correct (0)",
        "9 partially correct (9)",
        "42",
    ];
    for (case, said) in says.iter().enumerate() {
        sandbox.case(&format!("p/{case}"), format!("{said}\n"), "");
    }
    let ran = sandbox.judge("test --json").gives(&[
        "p/0 AC",
        "p/1 AC",
        "p/2 WA",
        "p/3 WA",
        "p/4 JE INPUT ANSWER FEEDBACK_DIR",
    ]);
    let scores: Vec<_> = ran.json().iter().map(|result| result["score"].as_f64()).collect();
    assert_eq!(scores, [Some(2.5), Some(100.0), Some(0.0), Some(9.0), None]);
    sandbox.judge("test").says("score 2.5").says("1 JE  score 111.5");
}

#[test]
fn points_from_an_interactor_hide_no_failure() {
    let sandbox = Sandbox::new();
    sandbox.write("play.sh", "cat \"$1\"; read reply || exit 1; echo points 5 >&2; exit 7");
    let code = "fn main() {
        proconio::input! { act: String }
        if act == \"thread\" { return drop(std::thread::spawn(|| panic!(\"unseen\")).join()) }
        println!(\"hello\");
        while act == \"spin\" {}
    }";
    sandbox.problem("p", "time = \"200ms\"\ninteractor = ['sh', 'play.sh']", code);
    ["fine", "spin", "thread"]
        .iter()
        .for_each(|act| sandbox.write(&format!("testcases/p/{act}.in"), format!("{act}\n")));
    sandbox.judge("test --json").gives(&["p/fine AC", "p/spin TLE", "p/thread RE unseen"]);
}
