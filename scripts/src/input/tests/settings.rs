//! The two settings: their mistakes, and what they say of a stored case.

use super::common::{parsed, stated};
use crate::input::case::{DataSets, Plain, broken_rule};
use crate::input::code::{Printing, reading_program};
use crate::input::parse::parse;
use crate::input::planner::plan;

#[test]
fn a_mistake_gives_its_line_and_the_nearest_valid_form() {
    for (input, constraints, expected) in [
        ("n;a[m]", "", "`input`, line 2: `a[m]`: `m` is no single value read before it"),
        ("n;n times; a", "", "line 2: `n times`: indented lines follow only `m times:`"),
        ("n;n times:;a", "", "line 2: `n times:`: indent the lines"),
        ("n;n times:;   a;  b", "", "line 4: `b`: it is indented like no line above it"),
        ("n;a[n", "", "`]` is missing at the end; a line is like"),
        ("n n", "", "`n` is read twice"),
        (
            "q;q times, one of:; 1 x; 1 y",
            "",
            "line 4: `1 y`: each kind starts with a literal of its own",
        ),
        ("", "", "it names no value"),
        (
            "n",
            ";1 <= n <=",
            "`constraints`, line 2: `1 <= n <=`: a number or a name is missing at the end; the nearest form is `1 <= k <= n <= 2e5`",
        ),
        ("n;a[n]", "distnct a", "the nearest form is `distinct a`"),
        ("n;a[n]", "a are distinct", "the nearest form is `distinct a`"),
        (
            "s",
            "s consists of lowercase letters",
            "give the letters themselves; the nearest form is `s consists of a-z`",
        ),
        ("n", "the sum of n is at most 5", "the nearest form is `sum of n <= 2e5`"),
        ("n;a[n]", "tree a", "an edge has two ends"),
        ("count", "1 <= cuont", "`input` has no `cuont`; did you mean `count`?"),
        ("n k", "1 <= m", "`input` has no `m`; it has n, k"),
        ("s", "s consists of ab;s <= 5", "line 2: `s <= 5`: `s` is a string; its length is `|s|`"),
        ("a b", "distinct (a, b)", "`a` is one value, not a list"),
        ("n", "1 <= n <= 9;n >= 10", "line 2: `n >= 10`: nothing satisfies it"),
        ("n k", "1 <= n <= 5;n < k <= 1", "line 2: `n < k <= 1`: nothing satisfies it"),
        (
            "n;a[n]",
            "5 <= n <= 9;1 <= a <= 3;distinct a",
            "line 3: `distinct a`: nothing satisfies it",
        ),
        ("n", "n = 3;n is even", "nothing satisfies it"),
    ] {
        let model = parsed(input, constraints);
        let mistake = model.and_then(|model| plan(&model)).expect_err(expected).to_string();
        assert!(mistake.contains(expected), "{mistake}");
    }
}

#[test]
fn sizes_past_the_limits_are_refused_and_no_text_panics() {
    let deep: String = (0..50).map(|depth| format!("{}2 times:\n", " ".repeat(depth))).collect();
    for (input, constraints) in [
        (deep + &" ".repeat(50) + "a", String::new()),
        ("n".into(), "(".repeat(100_000)),
        ("n".into(), "n > 0\n".repeat(500)),
    ] {
        assert!(parse(&input, &constraints).is_err());
    }
    let mut rng = fastrand::Rng::with_seed(1);
    let pieces = [
        "n", "a", "i", "0", "1", "1e40", "0.5", "10^", "^", "-", "/", "*", "|", "(", ")", ",",
        " <= ", " < ", " = ", " != ", "min(", "sum of ", "_{", "é", "\n",
    ];
    let mut usable = 0;
    for _ in 0..8000 {
        let rules: String = (0..rng.usize(3..8)).map(|_| rng.choice(pieces).unwrap()).collect();
        if let Ok(model) = parse("n\na[n]", &rules) {
            usable +=
                usize::from(plan(&model).is_ok() && broken_rule(&model, &Plain, b"2 0 -9").is_ok());
        }
    }
    assert!(usable > 20, "{usable}");
}

#[test]
fn a_broken_rule_is_named_with_its_value_and_line() {
    let edges = "n m;m times:; u v";
    for (input, constraints, case, expected) in [
        ("n k", "1 <= k <= n", "3\r\n\r\n5\r\n", "`1 <= k <= n`: k = 5, n = 3 on line 3"),
        (
            "n;a[n]",
            "a <= 1e9",
            "2\n1\n99999999999999999999",
            "a = 9223372036854775807 or more on line 3",
        ),
        ("n;a[n]", "distinct a", "3\n1\n2\n1", "a = 1 comes twice on line 4"),
        ("n;a[n]", "increasing a", "2\n2 2", "a = 2 follows 2 on line 2"),
        ("n;a[n]", "permutation a", "2\n1 3", "a = 3 is outside 1 to 2"),
        ("n;a[n];b[n]", "a <= b", "2\n1 5\n2 4", "b = 4, a = 5 on line 3"),
        ("x;a[2]", "sum of a <= x <= 5", "6\n1 1", "x = 6 on line 1"),
        ("t;t times:; n", "2 <= n <= sum of n <= 5", "2\n3\n1", "n = 1 on line 3"),
        ("t;t times:; n", "sum of n <= 5", "2\n3\n3", "the sum is 6 on line 3"),
        ("n;s", "s consists of a-z;|s| = n", "2\nabc", "`|s| = n`: |s| = 3, n = 2 on line 2"),
        ("s", "s consists of .#", "..x", "s = ..x on line 1"),
        ("x", "x is real;x < 0.5", "0.50", "x = 0.5 on line 1"),
        (
            edges,
            "1 <= u, v <= n;tree (u, v)",
            "3 2\n1 2\n2 1",
            "u = 2, v = 1 closes a cycle on line 3",
        ),
        (edges, "simple graph (u, v)", "3 2\n1 2\n2 1", "comes twice on line 3"),
        (
            edges,
            "1 <= u < v <= n;connected graph (u, v)",
            "3 1\n1 2",
            "1 edges do not connect 3 vertices",
        ),
        ("n;n times, one of:; 1 l; 2 l r", "1 <= l <= r <= n", "1\n1 2", "l = 2, n = 1 on line 2"),
    ] {
        let broken = broken_rule(&stated(input, constraints), &Plain, case.as_bytes());
        let broken = broken.unwrap().expect(expected).to_string();
        assert!(broken.contains(expected), "{broken}");
    }
    for (case, expected) in [
        ("2\n1", "line 2: it ends where a should be"),
        ("1\n1\n2", "line 3: `2` is left over"),
        ("1 x", "expected an integer for a, got `x`"),
        ("-1", "the length n is -1"),
    ] {
        let misfit =
            broken_rule(&stated("n;a[n]", ""), &Plain, case.as_bytes()).unwrap_err().to_string();
        assert!(misfit.contains(expected), "{misfit}");
    }
}

#[test]
fn a_rule_on_an_empty_list_holds() {
    let model =
        stated("n m;m times:; u v", "1 <= u < v <= n;simple graph (u, v);connected graph (u, v)");
    assert_eq!(broken_rule(&model, &Plain, b"1 0"), Ok(None));
}

#[test]
fn what_no_rule_can_enforce_is_listed() {
    let model = stated("n m;a[n];b[m]", "# The answer fits.;a < b;1 <= a");
    assert_eq!(model.not_enforced, ["The answer fits.", "a < b"]);
}

#[test]
fn a_case_is_cut_into_data_sets_that_stand_alone() {
    for (input, case, second) in [
        ("t;t times:; n; a[n]", "3\n1\n5\n2\n6 7\n0\n", "1\n2\n6 7\n"),
        ("until 0 0:; w h", "1 0\n0 2\n3 3\n0 0\n", "0 2\n0 0\n"),
        ("until 0 0:; w h", "1 0\n0 2\n3 3", "0 2\n0 0\n"),
        ("until end:; a[2]", "1 2\n\n3 4\n5 6", "3 4\n"),
    ] {
        let model = stated(input, "");
        let sets = DataSets::cut(&model.shape, case.as_bytes()).unwrap();
        assert_eq!((sets.count(), sets.input(1..2)), (3, second.into()));
    }
    assert!(DataSets::cut(&stated("n;n times:; x y", "").shape, b"1\n2 3").is_none());
    assert!(DataSets::cut(&stated("until end:; a", "").shape, b"[[1]]").is_none());
}

#[test]
fn reading_code_has_the_statements_names_and_types_that_are_wide_enough() {
    let model = stated(
        "N type;A[N];N times:; u v;N times:; k c[k];S",
        "1 <= N <= 2e5;0 <= type < 2^64;|A| <= 1e9;1 <= u, v <= N;S consists of a-z",
    );
    let code = reading_program(&model, Printing::Direct);
    for line in [
        "n: usize,",
        "type_: u64,",
        "a: [i64; n],",
        "uv: [(usize, usize); n],",
        "c: [[i64]; n],",
        "s: Chars,",
    ] {
        assert!(code.contains(line), "{line}\n{code}");
    }
}
