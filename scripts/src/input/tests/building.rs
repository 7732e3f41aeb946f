//! The rules on elements, counts, alternatives, strings and routes are built, not waited for.

use super::common::{Problem, stated};
use crate::input::code::generator_code;
use crate::input::planner::plan;
use fastrand::Rng;
use std::collections::BTreeSet;

const LIST: (&str, &str) = ("n k;a[n]", "1 <= n <= 150;0 <= k <= 1e9");
const WORD: (&str, &str) = ("s k", "1 <= |s| <= 200;1 <= k <= 200");
const GRID: (&str, &str) =
    ("t;t times:; h w; h times:;  row", "1 <= t <= 3;1 <= h, w <= 12;|row| = w");
const PAIRS: (&str, &str) = ("n;n times:; x y", "1 <= n <= 100");
const EDGES: (&str, &str) = ("n m s;m times:; u v", "1 <= n <= 40;0 <= m <= 150;1 <= s, u, v <= n");
const QUERIES: (&str, &str) = ("q;q times, one of:; 1 x; 2; 3 x", "1 <= q <= 100;0 <= x <= 9");
const TWO_LISTS: (&str, &str) =
    ("t;t times:; n m; a[n]; m times:;  s b", "1 <= t <= 3;1 <= n, m <= 40;1 <= s <= n");
const SQUARE: (&str, &str) = ("n;a[n][n]", "1 <= n <= 12");
const TRIANGLE: (&str, &str) = ("n;n-1 times:; d[n-i]", "2 <= n <= 15");

const CASES: [((&str, &str), &str); 70] = [
    (LIST, "0 <= a <= 1e9;a[1] = 0"),
    (LIST, "1 <= a <= 2;a[1] != a[n]"),
    (LIST, "1 <= a <= 9;a[1] < a[n]"),
    (LIST, "1 <= a <= 1e9;a[k] = 7;1 <= k <= n"),
    (LIST, "0 <= a <= k;increasing a;a[1] = 0;a[n] = k"),
    (LIST, "permutation a;a[n] = 1"),
    (LIST, "1 <= a <= 2;a[i] != a[i+1]"),
    (LIST, "1 <= a <= 3;a[i] != a[i+1];a[n] = 1"),
    (LIST, "1 <= a <= n;a[i] > a[i+1]"),
    (LIST, "0 <= a <= 1e9;|a[i] - a[i+1]| <= 1;a[1] = 0;a[n] = 0"),
    (LIST, "-1e9 <= a <= 1e9;|a[i] - a[i+1]| = 5"),
    (LIST, "0 <= a <= 1e9;count of 0 in a >= 1"),
    (LIST, "0 <= a <= 1;count of 1 in a = k"),
    (LIST, "0 <= a <= 9;sorted a;count of 0 in a >= 2"),
    (LIST, "1 <= a <= 1e9;1 <= k <= sum of a"),
    (LIST, "a = -1 or 1 <= a <= n"),
    (LIST, "2 <= a <= 1e9;a is prime;distinct a;n is prime"),
    (WORD, "s consists of 0-9;s[1] != \"0\" or |s| = 1"),
    (WORD, "s consists of ab;s[1] != s[|s|]"),
    (WORD, "s consists of 01;s[i] != s[i+1];s[|s|] = \"0\""),
    (WORD, "s consists of ox;count of o in s = k"),
    (WORD, "s consists of a-z;distinct s"),
    (WORD, "s consists of the first k of a-z"),
    (GRID, "row consists of the first h of A-Z"),
    (LIST, "a in {1, 2, 3};covering a"),
    (WORD, "s is balanced"),
    (WORD, "s consists of ()[]ab;s is balanced"),
    (WORD, "count of @ in s = 1"),
    (GRID, "row consists of .#@;count of @ in row = 1"),
    (GRID, "row consists of .#;row[1][1] = \".\";row[h][w] = \".\""),
    (GRID, "row consists of .#SG;count of S in row = 1;count of G in row = 1"),
    (GRID, "row consists of .#;count of . in row >= 2;count of # in row <= 5"),
    (GRID, "row consists of 0-9;distinct row;row[i][1] != \"0\";3 <= w"),
    (PAIRS, "-1 <= x, y <= 1;(x, y) != (0, 0)"),
    (PAIRS, "0 <= x, y <= 10;(x, y) != (0, 0);distinct (x, y)"),
    (PAIRS, "0 <= x, y <= 1;(x[i], y[i]) != (x[i+1], y[i+1])"),
    (PAIRS, "(x, y) = (-1, -1) or 1 <= x < y <= n"),
    (PAIRS, "1 <= x < y <= 300;y[i] < x[i+1]"),
    (PAIRS, "x in {L, R};0 <= y <= 1;count of L in x = 1"),
    (("a b c d", "1 <= a, b, c, d <= 2"), "(a, b) != (c, d)"),
    (QUERIES, "count of query 2 >= 1"),
    (QUERIES, "count of query 1 <= 3;count of query 3 = 2"),
    (EDGES, "acyclic graph (u, v)"),
    (EDGES, "acyclic graph (u, v);distinct (u, v);reachable (u, v) from s"),
    (EDGES, "reachable (u, v) from 1;u < v"),
    (EDGES, "reachable (u, v) from 1 to n;simple graph (u, v)"),
    (EDGES, "reachable (u, v) from s to n;acyclic graph (u, v)"),
    (EDGES, "reachable (u, v) from 1;distinct (u, v);u != v"),
    (TRIANGLE, "0 <= d <= 1e9;d[i][1] = 0;count of 5 in d >= 0"),
    (SQUARE, "0 <= a <= 9;a[i][i] = 0;a[i][j] != a[i][j+1]"),
    (SQUARE, "0 <= a <= 1e9;a[i][j] = a[j][i]"),
    (SQUARE, "i = j or 1 <= a <= 1e9;a[i][i] = 0;a[i][j] = a[j][i]"),
    (SQUARE, "2 <= n;1 <= a <= n;a[i][j] != i"),
    (LIST, "1 <= a <= k;1 <= k;covering a"),
    (LIST, "0 <= a <= 2;covering a"),
    (("n;p[n-1]", "1 <= n <= 100"), "parents p;p != i + 1"),
    (LIST, "1 <= k <= 1e4;0 <= a <= 1e9;a is a multiple of k"),
    (LIST, "1 <= k <= n;1 <= a <= 9;n is a multiple of k"),
    (PAIRS, "-1e9 <= x, y <= 1e9;x + y is odd"),
    (PAIRS, "1 <= x <= y <= 1e9;y - x is a multiple of n"),
    (PAIRS, "1 <= x, y <= 1e9;distinct x;distinct y;disjoint x, y"),
    (LIST, "a <= 3;parents a"),
    (LIST, "0 <= a <= 1e9;disjoint k, a"),
    (LIST, "0 <= a <= 1e9;a[1] = a[n] = 0"),
    (TWO_LISTS, "1 <= a, b <= 1000;disjoint a, b"),
    (TWO_LISTS, "1 <= a, b <= 1000;distinct a;distinct b;disjoint a, b"),
    (
        ("n m;n times:; a b;m times:; c d", "1 <= n, m <= 30"),
        "0 <= a, b, c, d <= 9;disjoint (a, b), (c, d)",
    ),
    (TWO_LISTS, "1 <= a <= 1e9;1 <= b <= a[s]"),
    (TWO_LISTS, "0 <= a <= 1e9;sorted a;0 <= b <= a[n]"),
    (("n q;l[n];q times:; t s", "1 <= n, q <= 40"), "1 <= l <= 9;1 <= s <= n;l[s] < t <= 10"),
];

/// `Problem` holds whatever is drawn against the checker of stored cases.
#[test]
fn each_rule_holds_in_small_inputs_in_the_largest_in_every_family_and_while_shrinking() {
    let (mut rng, mut failures) = (Rng::with_seed(1), Vec::new());
    for ((input, sizes), rules) in CASES {
        let problem = Problem::new(input, &format!("{sizes};{rules}"));
        assert_eq!(problem.model.not_enforced, [""; 0]);
        let mut drawn = Vec::new();
        for number in 0..30 {
            let small = problem.small(number * 3);
            if let Ok((_, record)) = &small {
                drawn.push(problem.damaged(record, &mut rng).is_ok());
            }
            drawn.push(small.is_ok());
        }
        let catalogue = problem.catalogue();
        let is_drawn = |recipe: &_| problem.large(recipe).is_ok();
        for recipe in catalogue.single_changes() {
            drawn.push(is_drawn(&catalogue.at(&recipe, catalogue.top)));
        }
        let stuck = drawn.iter().filter(|is_drawn| !**is_drawn).count();
        if stuck * 20 > drawn.len() || !catalogue.largest.iter().all(is_drawn) {
            let asked = drawn.len();
            failures.push(format!("{rules}: {stuck} of {asked} are stuck, or one of the largest"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn small_inputs(input: &str, rules: &str) -> BTreeSet<String> {
    let problem = Problem::new(input, rules);
    (0..200).map(|number| problem.small(number).unwrap().0.trim().replace('\n', " ")).collect()
}

#[test]
fn every_valid_input_of_a_tiny_problem_comes_up() {
    for (input, rules, all) in [
        ("x", "x = -1 or 1000 <= x <= 1001", "-1,1000,1001"),
        ("x", "x <= 12;x is prime", "11,2,3,5,7"),
        ("x", "2 <= x <= 20;x is a power of 2", "16,2,4,8"),
        ("a[3]", "0 <= a <= 1;count of 1 in a = 1", "0 0 1,0 1 0,1 0 0"),
        (
            "2 times:; row",
            "|row| = 2;row consists of .@;count of @ in row = 1",
            ".. .@,.. @.,.@ ..,@. ..",
        ),
        ("a[2][2]", "0 <= a <= 1;a[i][j] = a[j][i];a[i][i] = 0", "0 0 0 0,0 1 1 0"),
        ("a[2][2]", "1 <= a <= 2;a[i][j] != i", "2 2 1 1"),
        ("a[3]", "0 <= a <= 1;covering a", "0 0 1,0 1 0,0 1 1,1 0 0,1 0 1,1 1 0"),
        ("k s", "k <= 2;|s| = 1;s consists of the first k of x-z", "1 x,2 x,2 y"),
        ("p[2]", "parents p", "1 1,1 2,3 1"),
        ("a[2];b[1]", "0 <= a, b <= 1;disjoint a, b;a[1] = a[2]", "0 0 1,1 1 0"),
        ("n k", "1 <= k <= n <= 4;2 <= k;n is a multiple of k", "2 2,3 3,4 2,4 4"),
        (
            "l[2];1 times:; s t",
            "1 <= l, s <= 2;increasing l;1 <= t <= l[s]",
            "1 2 1 1,1 2 2 1,1 2 2 2",
        ),
        (
            "2 times:; u v",
            "1 <= u, v <= 2;reachable (u, v) from 2;u != v",
            "1 2 2 1,2 1 1 2,2 1 2 1",
        ),
        ("s", "|s| <= 4;s is balanced", "(()),(),()()"),
        ("2 times:; u v", "1 <= u, v <= 2;acyclic graph (u, v)", "1 2 1 2,2 1 2 1"),
    ] {
        assert_eq!(Vec::from_iter(small_inputs(input, rules)).join(","), all, "{rules}");
    }
}

#[test]
fn a_bound_that_holds_only_at_times_is_the_guess_for_the_rest() {
    let rules = "1 <= n <= 9;i = j or 1 <= a <= 1000;a[i][i] = 0;a[i][j] = a[j][i]";
    assert_eq!(Problem::new("n;a[n][n]", rules).model.guessed, ["0 <= a <= 1000"]);
}

#[test]
fn a_value_that_only_a_sum_bounds_reaches_that_sum() {
    let problem = Problem::new("x n;d[n]", "1 <= x <= 1e9;1 <= n <= 50;sum of d = x");
    assert_eq!(problem.model.guessed, ["1 <= d"]);
    let mut largest = problem.catalogue().largest.into_iter().map(|recipe| problem.large(&recipe));
    assert!(largest.any(|text| text.unwrap().starts_with("1000000000 50\n")));
}

#[test]
fn rules_that_cannot_hold_together_are_refused_by_a_line() {
    for (input, rules, line) in [
        ("n;a[n]", "1 <= n <= 9;1 <= a <= 9;a[1] = 0", 3),
        ("n;a[n]", "1 <= n <= 9;a[1] = 0;a[1] = 1", 2),
        ("n;a[n]", "5 <= n <= 9;0 <= a <= 3;a[i] > a[i+1]", 3),
        ("n;a[n]", "n = 1;a[1] != a[n]", 2),
        ("n;a[n]", "1 <= n <= 9;count of 0 in a >= 10", 2),
        ("n;a[n]", "1 <= n <= 9;1 <= a <= 9;count of 0 in a >= 1", 3),
        ("n;a[n]", "1 <= n <= 9;1 <= a <= 10;covering a", 3),
        ("s", "s consists of .#;count of @ in s = 1", 2),
        ("s", "|s| = 27;s consists of a-z;distinct s", 3),
        ("s", "|s| = 3;s is balanced", 1),
        ("x", "24 <= x <= 28;x is prime", 2),
        ("x", "1 <= x <= 9;x = 0 or x = 10", 2),
        ("n;1 times:; u v", "3 <= n;1 <= u, v <= n;reachable (u, v) from 1", 3),
    ] {
        let found = plan(&stated(input, rules)).map(|_| ()).map_err(|mistake| mistake.line);
        assert!(found == Err(line) || found == Err(rules.split(';').count()), "{rules}: {found:?}");
    }
}

#[test]
fn the_written_generator_lists_the_rules_that_it_does_not_keep() {
    let Problem { model, plan } =
        Problem::new("n;a[n]", "1 <= n <= 9;a <= 1e9;a is prime;a[1] = 2");
    let code = generator_code(&model, &plan, None);
    assert!(code.contains("a is prime.") && code.contains("a[1] = 2."), "{code}");
    assert!(code.len() < 600, "{code}");
}

#[test]
fn an_end_of_64_bits_is_drawn_and_one_beyond_is_said() {
    let problem = Problem::new("a[3]", "-2^63 <= a <= 2^63 - 1");
    let catalogue = problem.catalogue();
    let recipes = catalogue.single_changes().into_iter().chain(catalogue.largest.clone());
    let all: String = recipes.flat_map(|recipe| problem.large(&recipe)).collect();
    assert!(all.contains("-9223372036854775808") && problem.model.guessed.is_empty());
    for (rules, said) in [
        ("0 <= x <= 2^64 - 1", "x <= 9223372036854775807 (nothing more is drawn)"),
        ("-1e19 <= x <= 0", "-9223372036854775808 <= x (nothing less is drawn)"),
        ("0.5 <= x <= 1e12", "x <= 9223372036 (nothing more is drawn)"),
    ] {
        assert_eq!(Problem::new("x", rules).model.guessed, [said]);
    }
}
