//! `just stress` with nothing but the pasted code and the pasted statement.

use super::fixture;
use crate::sandbox::Sandbox;

#[test]
fn the_largest_input_exposes_a_quadratic_search() {
    let sandbox = Sandbox::new();
    sandbox.pasted("twins");
    sandbox.judge("test twins").exits(0);
    sandbox.judge("stress twins --runs 20").exits(1).says("TLE").says("nums.length = 100000");
    let found: Vec<i32> = serde_json::from_str(&sandbox.read("target/largest/twins.in")).unwrap();
    assert_eq!(found.len(), 100_000);
    assert!(found.iter().all(|value| value.abs() <= 1_000_000_000));
}

#[test]
fn search_trees_are_valid_and_a_wrong_solution_s_shrinks() {
    let sandbox = Sandbox::new();
    sandbox.pasted("height");
    sandbox.judge("new height --with brute").exits(0);
    let brute = "problems/height/brute.rs";
    assert!(sandbox.read(brute).contains("pub fn height(root: Option<Rc<RefCell<TreeNode>>>)"));
    sandbox.paste(brute, &fixture("height.rs"));
    sandbox.judge("stress height --runs 50 --seed 1").exits(0).says("root.length = 10000");

    sandbox.edit("problems/height.rs", "Self::height(right.clone())", "right.is_some().into()");
    sandbox.judge("stress height --seed 1").exits(1).says("WA");
    let found = sandbox.read("testcases/height/stress-1.in");
    let found: Vec<Option<i32>> = serde_json::from_str(&found).unwrap();
    assert_eq!(found.iter().flatten().count(), 3, "{found:?}");
}

#[test]
fn a_design_problem_is_left_to_a_generator() {
    let sandbox = Sandbox::new();
    sandbox.pasted("tally");
    sandbox.judge("stress tally").exits(2).says("design problem").says("problems/tally/gen.rs");
    let calls = r##"println!(r#"["MarkTally","isFull"] [[{}],[]]"#, g.int(-1..=9))"##;
    sandbox.write("problems/tally/gen.rs", format!("fn main() {{ generator::run(|g| {calls}); }}"));
    sandbox.judge("stress tally --runs 5").exits(0).says("5 inputs");
}
