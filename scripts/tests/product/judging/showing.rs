//! How much of a run is shown, and which of the compiler's warnings.

use crate::sandbox::{ECHO, JUDGE, Sandbox, run};

/// Prints its input on both streams.
const TEE: &str = "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();
    eprint!(\"{}\", text.replace('r', \"e\")); print!(\"{text}\") }";

fn table(rows: usize, columns: usize) -> String {
    (0..rows).map(|row| format!("r{row}:{}|\n", "-".repeat(columns))).collect()
}

#[test]
fn one_case_is_shown_whole() {
    let sandbox = Sandbox::new();
    sandbox.problem("p", "", TEE);
    let text = table(39, 150);
    sandbox.case("p/right", &text, &text);
    sandbox.case("p/wrong", &text, text.replace('r', "a"));
    for (case, [inputs, answers]) in [("right", [3, 0]), ("wrong", [2, 1])] {
        let shown = sandbox.judge(&format!("test --case {case}")).stdout;
        for line in text.lines() {
            let count =
                |first: &str| shown.matches(&format!(" {}\n", line.replace('r', first))).count();
            assert_eq!(["r", "a", "e"].map(count), [inputs, answers, 1], "{line} in\n{shown}");
        }
    }
    let large = table(1000, 100);
    sandbox.case("p/large", &large, "");
    let ran = sandbox.judge("test --case large").says("all of it is in testcases/p/large.in");
    ran.says("target/runs/p/large.stdout").says("target/runs/p/large.stderr");
    assert_eq!(sandbox.read("target/runs/p/large.stdout"), large);
}

#[test]
fn the_short_report_uses_the_room_there_is() {
    let sandbox = Sandbox::new();
    sandbox.problem("p", "", TEE);
    let shown = |text: &str, columns: &str| {
        sandbox.case("p/1", text, "no");
        let ran = run(sandbox.command(JUDGE).arg("test").env("COLUMNS", columns), "").exits(1);
        text.lines().filter(|line| ran.stdout.contains(&format!(" {line}\n"))).count()
    };
    assert_eq!(shown(&table(21, 10), "80"), 21);
    assert_eq!(shown(&table(3, 72), "80"), 3);
    assert_eq!(shown(&table(3, 150), "80"), 0);
    assert_eq!(shown(&table(3, 150), "200"), 3);
    assert_eq!(shown(&table(100, 10), "80"), 4);

    sandbox.case("p/1", "a\n", format!("{}\nsecond\nthird\nfourth\n", "long".repeat(9)));
    let ran = sandbox.judge("test").says("4| fourth");
    let row = ran.stdout.lines().find(|line| line.starts_with("  WA")).unwrap();
    assert!(row.ends_with('…') && row.chars().count() == 80, "{row}");
    sandbox.judge("test --case 2").exits(2).says("there are 1");
}

#[test]
fn a_contest_s_first_slips_have_their_remedy() {
    let sandbox = Sandbox::new();
    sandbox.judge("new p").exits(0);
    sandbox.case("p/1", "3\n", "3\n");
    sandbox.judge("test").exits(1).says("still the template");
    sandbox.problem("p", "", "fn main() { (0..3).combinations(2); }");
    sandbox.judge("test").exits(1).says("write `use itertools::Itertools;`");
}

#[test]
fn warnings_are_shown_for_the_solution_in_hand() {
    let sandbox = Sandbox::new();
    for (age, name) in ["old", "new"].into_iter().enumerate() {
        sandbox.write(
            &format!("problems/{name}.rs"),
            ECHO.replace("{ ", &format!("{{\nlet {name} = 1; ")),
        );
        sandbox.date(&format!("problems/{name}.rs"), age as u64);
        sandbox.case(&format!("{name}/1"), "", "");
    }
    for _ in 0..2 {
        let said = sandbox.judge("test").exits(0).stderr;
        assert_eq!(said, "warning: problems/new.rs:2: unused variable: `new`\n");
    }
    sandbox.judge("test old").says("unused variable: `old`");
}
