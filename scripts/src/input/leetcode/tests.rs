use super::console::Console;
use super::*;
use crate::input::case::{Notation, broken_rule};
use crate::input::model::Model;
use crate::input::planner::plan;

const TREE: &str = "Option<Rc<RefCell<TreeNode>>>";

fn source(code: &str) -> String {
    format!("leetcode::solution! {{\n// LeetCode: begin\n{code}\n// LeetCode: end\n}}")
}

fn model_of(parameters: &str, constraints: &str, samples: &[&[u8]]) -> (Model, Console) {
    let source = source(&format!("impl Solution {{ pub fn f({parameters}) {{}} }}"));
    model(&signature(&source).unwrap().unwrap(), constraints, samples).unwrap()
}

#[test]
fn the_function_is_the_one_that_no_other_code_calls() {
    let choices = |code: &str| signature(&source(code)).unwrap().map(|found| found.choices);
    let cause = |code: &str| choices(code).unwrap_err().to_string();
    let helped = "type Grid = Vec<Vec<char>>;
        impl Solution { pub fn help(a: i32) { Self::help(a) } fn own(b: i32) {} }
        impl Solution { pub fn main(mut c: &mut Grid, r#type: f64) { [1].map(Solution::help) } }
        /** A stub's last words. */";
    let parameters = choices(helped).unwrap().concat();
    assert_eq!(Vec::from_iter(parameters.iter().map(|parameter| &parameter.name)), ["c", "type"]);
    assert!(cause("struct A; impl A { fn new() -> A { A } }").contains("a design problem"));
    assert!(cause("impl Solution { pub fn }").contains("is not Rust"));
    let circular = "type A = B; type B = A; impl Solution { pub fn f(a: A) {} }";
    assert_eq!(cause(circular), "the type of `a` is not supported");
    assert!(signature("// leetcode::solution! {}\nfn main() {}").is_none());
}

#[test]
fn a_stub_keeps_the_signature_and_what_it_names() {
    let code = format!(
        "use std::collections::HashMap;\nuse std::{{cell::RefCell, rc::Rc}};\ntype Tree = {TREE};\n\
         impl Solution {{\n    /// Deep.\n    pub fn depth(root: Tree) -> i32 {{ 7 }}\n}}"
    );
    let expected = format!(
        "use std::{{cell::RefCell, rc::Rc}};\n\ntype Tree = {TREE};\n\n\
         impl Solution {{\n    pub fn depth(root: Tree) -> i32 {{\n        todo!()\n    }}\n}}\n"
    );
    assert_eq!(stub(&code), Some(expected));
}

#[test]
fn a_case_is_printed_as_it_was_read_and_held_to_the_rules() {
    let edges = "edges.length = n - 1\nedges.inner.length = 2\n0 <= edges < n\n\
                 tree (edges.0, edges.1)";
    let ranges = "starts.length = ends.length\nstarts < ends";
    let lists = "lists: Vec<Option<Box<ListNode>>>";
    let tree = format!("root: {TREE}");
    for (parameters, constraints, keeps, breaks) in [
        ("max_jump: i64, on: bool", "1 <= maxJump", "3\ntrue\n", "0\nfalse\n"),
        ("x: Vec<f64>", "x <= 2.5", "[-1.25,2.50]\n", "[2.51]\n"),
        ("s: String", "s.length <= 2", "\"\\\"é\"\n", "\"abc\"\n"),
        ("words: Vec<String>", "words consists of a-b", "[\"\",\"ab\"]\n", "[\"c\"]\n"),
        ("bank: Vec<String>", "bank.width <= 1", "[\"a\",\"b\"]\n", "[\"ab\"]\n"),
        ("grid: Vec<Vec<char>>", "grid in {0, 1}", "[[\"0\"],[]]\n", "[[\"2\"]]\n"),
        ("grid: Vec<Vec<i32>>", "grid.width = grid.length", "[[1,2],[3,4]]\n", ""),
        ("edges: Vec<Vec<i32>>, n: i32", edges, "[[0,1],[2,1]]\n3\n", "[[0,1],[1,0]]\n3\n"),
        ("edges: Vec<Vec<i32>>, n: i32", edges, "[]\n1\n", ""),
        ("grid: Vec<Vec<i32>>", "grid.inner.length = 3", "[]\n", ""),
        ("starts: Vec<i32>, ends: Vec<i32>", ranges, "[1,5]\n[2,6]\n", "[1,5]\n[2,5]\n"),
        (lists, "sorted lists\nNode.length <= 2", "[[3,4],[],[1]]\n", "[[4,3]]\n"),
        (&tree, "increasing root", "[5,2,6,null,4]\n", "[5,2,6,null,7]\n"),
        (&tree, "0 <= Node.val <= 9", "[]\n", "[1,null,10]\n"),
    ] {
        let (model, console) = model_of(parameters, constraints, &[]);
        assert!(model.not_enforced.is_empty() && plan(&model).is_ok(), "{constraints}");
        let values = console.read(&model.shape, keeps.as_bytes()).unwrap();
        assert_eq!(String::from_utf8(console.print(&model.shape, &values)).unwrap(), keeps);
        let broken = |case: &str| broken_rule(&model, &console, case.as_bytes());
        assert_eq!(broken(keeps), Ok(None));
        assert!(breaks.is_empty() || broken(breaks).unwrap().is_some(), "{breaks}");
    }
}

#[test]
fn a_case_of_another_shape_is_refused() {
    let (model, console) = model_of("a: Vec<Vec<i32>>, k: i32", "a.width = k", &[]);
    let cause = |case: &str| {
        console.read(&model.shape, case.as_bytes()).map(drop).map_err(|misfit| misfit.to_string())
    };
    assert_eq!(cause("Input: a = [[1],\n\u{a0}[2]], k = 1"), Ok(()));
    assert_eq!(cause("[[1],\n[2,3]]\n1"), Err("line 2: `a` should have rows of one length".into()));
    assert_eq!(cause("[[1]]\n2"), Err("line 1: a list has 1 items, but k is 2".into()));
    assert_eq!(cause("[[1]]\n\"1\""), Err("line 2: `k` should have an integer here".into()));
    assert_eq!(cause("[[1]]\n1\n1"), Err("line 3: more follows the last argument".into()));
}

#[test]
fn the_samples_tell_whether_rows_have_one_length() {
    let (grid, rule) = ("grid: Vec<Vec<i32>>", "1 <= grid.inner.length <= 5");
    let guessed = |sample: &str| model_of(grid, rule, &[sample.as_bytes()]).0.guessed;
    assert_eq!(guessed("[[1,2],[3,4]]"), ["grid has rows of one length"]);
    assert!(guessed("[[1,2],[3]]").is_empty());
}

#[test]
fn a_rule_that_fits_no_parameter_is_not_enforced() {
    let (model, _) =
        model_of("s: String, k: i32", "1 <= m <= 5\n1 <= s <= 9\nk consists of a", &[]);
    assert_eq!(model.not_enforced, ["1 <= m <= 5", "1 <= s <= 9", "k consists of a"]);
}

#[test]
fn any_choices_make_a_tree_that_reads_back() {
    use tree::{Order, choices_and_values, level_order};
    let rng = &mut fastrand::Rng::with_seed(1);
    for order in [Order::AsAdded, Order::LeftToRight].repeat(1000) {
        let values: Vec<_> = (0..rng.i64(0..12)).collect();
        let choices: Vec<_> = values.iter().map(|&node| rng.i64(0..=node)).collect();
        let listed = level_order(&choices, &values, order);
        let (choices, dealt) = choices_and_values(&listed, order).unwrap();
        assert!(dealt == values || matches!(order, Order::AsAdded));
        assert_eq!(level_order(&choices, &dealt, order), listed);
    }
    let path = level_order(&vec![0; 100_000], &vec![7; 100_000], Order::LeftToRight);
    assert_eq!(path[..5], [Some(7), Some(7), None, Some(7), None]);
    assert_eq!(choices_and_values(&path, Order::LeftToRight).unwrap().1.len(), 100_000);
    assert_eq!(choices_and_values(&[Some(1), None, None, Some(2)], Order::AsAdded), None);
}
