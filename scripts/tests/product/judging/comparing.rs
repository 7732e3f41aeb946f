//! Outputs against answers, and test files as people save them.

use crate::sandbox::{ECHO, Sandbox, utf16};

/// Prints its input with `R` as a carriage return and `F` as the byte 0xff.
const PRINT: &str = "use std::io::*; fn main() {
    let bytes = stdin().bytes().map(|byte| match byte.unwrap() { b'R' => 13, b'F' => 255, byte => byte });
    stdout().write_all(&bytes.collect::<Vec<_>>()).unwrap();
}";

#[test]
fn each_mode_forgives_what_it_says() {
    let sandbox = Sandbox::new();
    let modes = [
        "",
        "compare = \"tokens\"",
        "compare = \"exact\"",
        "tolerance = 1e-6",
        "ignore_case = true",
    ];
    let table = [
        ("1R\n", "1\n", "AC AC WA AC AC"),
        ("1 \n", "1\n", "AC AC WA AC AC"),
        ("1\n", "1\r\n", "AC AC WA AC AC"),
        ("1", "1 \n\n", "AC AC WA AC AC"),
        ("1\n2", "1 2", "WA AC WA AC WA"),
        ("\n1", "1", "WA AC WA AC WA"),
        ("nan", "1.0", "WA WA WA WA WA"),
        ("0.500001", "0.5", "WA WA WA AC WA"),
        ("YES", "Yes", "WA WA WA WA AC"),
        ("F", "1", "WA WA WA WA WA"),
        ("", "1", "WA WA WA WA WA"),
    ];
    for (at, (printed, answer, _)) in table.iter().enumerate() {
        sandbox.case(&format!("p/{at}"), printed, answer);
    }
    for (column, settings) in modes.iter().enumerate() {
        sandbox.problem("p", settings, PRINT);
        let ran = sandbox.judge("test --json");
        let verdicts: Vec<_> = ran
            .json()
            .iter()
            .map(|result| result["verdict"].to_string().replace('"', ""))
            .collect();
        assert_eq!(verdicts, table.map(|row| row.2.split(' ').nth(column).unwrap()), "{settings}");
        if column == 0 {
            ran.gives(&[
                "p/4 WA only white space differs",
                "p/5 WA only white space differs",
                "p/7 WA tolerance = 1e-6 would",
                "p/8 WA ignore_case = true would",
                "p/9 WA got `\\xff`",
                "p/10 WA got nothing",
            ]);
        }
    }
}

#[test]
fn any_failure_fits_one_screen() {
    let sandbox = Sandbox::new();
    sandbox.problem("p", "", ECHO);
    let many = |separator: &str, count: usize, word: &dyn Fn(usize) -> usize| {
        (0..count).map(|at| format!("{}{separator}", word(at))).collect::<String>()
    };
    sandbox.case("p/lines", many("\n", 100, &|at| at), many("\n", 100, &|at| at + 1));
    sandbox.case(
        "p/token",
        many(" ", 100_000, &|at| usize::from(at == 70_000)),
        many(" ", 100_000, &|_| 0),
    );
    sandbox.problem("wide", "", ECHO);
    sandbox.rename("testcases/p/token.in", "token.in");
    sandbox.rename("testcases/p/token.out", "token.out");
    sandbox.case("wide/token", sandbox.read("token.in"), sandbox.read("token.out"));
    let lines = sandbox
        .judge("test p")
        .exits(1)
        .says("line 1, column 1: expected `1`, got `0`")
        .says("98 more lines");
    let token = sandbox
        .judge("test wide")
        .says("line 1, column 140,001")
        .says("0 0 1 0 0")
        .says("just test wide --case token");
    (0..200).for_each(|case| sandbox.case(&format!("p/{case}"), "1", "2"));
    let failing = sandbox.judge("test p").exits(1).says("201 WA");
    (0..200).for_each(|case| sandbox.case(&format!("p/{case}"), "1", "1"));
    for ran in [lines, token, failing, sandbox.judge("test p").says("200 AC")] {
        assert!(
            ran.stdout.lines().count() <= 24
                && ran.stdout.lines().all(|line| line.chars().count() <= 100),
            "{}",
            ran.stdout
        );
    }
}

#[test]
fn files_as_people_save_them() {
    let sandbox = Sandbox::new();
    sandbox.problem(
        "p",
        "",
        "fn main() { println!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap().len()) }",
    );
    sandbox.case("p/10", "\u{feff}a\r\n", "\u{feff}2\r\n");
    sandbox.case("p/2", utf16("a\r\n"), utf16("2\r\n"));
    sandbox.case("p/edge", "", "0");
    sandbox.write("testcases/p/1.in", "abc");
    sandbox.write("testcases/p/1.ans", "3");
    for litter in [
        ".DS_Store",
        "._1.in",
        "1.in~",
        ".1.in.swp",
        "#1.in#",
        "Thumbs.db",
        "1.in.bak",
        "notes.txt",
    ] {
        sandbox.write(&format!("testcases/p/{litter}"), "?");
    }
    let order: Vec<_> = sandbox
        .judge("test --json")
        .exits(0)
        .json()
        .iter()
        .map(|result| result["case"].clone())
        .collect();
    assert_eq!(order, ["1", "2", "10", "edge"]);

    sandbox.write("testcases/p/3.in", "");
    sandbox.judge("test --json").exits(1).gives(&["p/3 NA testcases/p/3.out is missing"]);
    sandbox.write("testcases/p/4.out", "");
    sandbox.case("p/5", b"\xff\xfe\x00\xd8", "");
    sandbox.judge("test --json").exits(2).gives(&["p/4 JE 4.in is missing", "p/5 JE UTF-16"]);
    sandbox.problem("bare", "", ECHO);
    sandbox.judge("test bare --json").exits(1).gives(&["bare/ NA no cases in testcases/bare/"]);
    sandbox.judge("test p --case egde").exits(2).says("did you mean `edge`?");
}

#[test]
fn no_stored_case_is_passed_over() {
    let sandbox = Sandbox::new();
    sandbox.problem("p", "compare = \"exact\"", ECHO);
    sandbox.case("p/1", "99", "99");
    sandbox.write("testcases/p/1.ans", "3");
    sandbox.case("p/2", "7\n", "7\n");
    sandbox.write("testcases/p/2.ans", "7\r\n");
    sandbox.case("p/secret/deep/1", "1", "2");
    sandbox.case("p/zeros", "ab", "a\0b\0");
    sandbox.judge("test --json").exits(2).gives(&[
        "p/1 JE two answers disagree: testcases/p/1.out and testcases/p/1.ans",
        "p/2 AC",
        "p/secret/deep/1 WA",
        "p/zeros WA",
    ]);
    sandbox.judge("test --case testcases/p/secret/deep/1.in").exits(1).says("p  1 WA");
}

#[test]
fn a_judge_compares_as_it_does_at_home() {
    let sandbox = Sandbox::new();
    sandbox.case("p/case", "hello\nworld!", "Hello World!");
    sandbox.case("p/breaks", "a\nb", "a b");
    sandbox.case("p/gaps", "\na  b\n\nc", "a b\nc");
    for (settings, verdicts) in [
        ("judge = \"kattis\"", ["p/case AC", "p/breaks AC", "p/gaps AC"]),
        ("judge = \"dmoj\"", ["p/case WA", "p/breaks WA", "p/gaps AC"]),
        ("judge = \"kattis\"\ncompare = \"lines\"", ["p/case WA", "p/breaks WA", "p/gaps WA"]),
    ] {
        sandbox.problem("p", settings, ECHO);
        sandbox.judge("test --json").gives(&verdicts);
    }
}
