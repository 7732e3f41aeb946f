//! Whatever is typed in `constraints` is understood as it was meant, or refused.

use super::random::random_settings;
use crate::input::model::{Kind, Mistake, Model, Test};
use crate::input::parse::{parse, parse_rule, parse_rules, show};
use fastrand::Rng;

const INPUT: &str = "n m k\nx y\ns\na[n]\nb[n]";

/// All that a model says, whatever its rules' texts.
fn meaning(model: &Model) -> (Vec<Kind>, Vec<(usize, Test)>, usize) {
    let kinds = model.shape.fields.iter().map(|field| field.kind).collect();
    let tests = model.constraints.iter().map(|stated| (stated.scope.0, stated.test.clone()));
    (kinds, tests.collect(), model.not_enforced.len())
}

fn model(constraints: &str) -> Result<Model, Mistake> {
    parse(INPUT, constraints)
}

#[test]
fn each_spelling_means_what_its_plain_form_does() {
    for (typed, plain) in [
        ("1 <= n <= 10, 1 <= a <= 1e9", "1 <= n <= 10\n1 <= a <= 1e9"),
        ("1 <= n <= 10; 1 <= a <= 1e9;", "1 <= n <= 10\n1 <= a <= 1e9"),
        ("1<=n<=10,1<=m,k<=9,", "1 <= n <= 10\n1 <= m, k <= 9"),
        ("k <= n, m <= x", "k <= n, m\nn, m <= x"),
        ("n <= 10, m <= 20", "n <= 10\nm <= 20"),
        ("1 <= k <= n, 1 <= a <= n", "1 <= k <= n\n1 <= a <= n"),
        ("1 <= k <= n, m <= x <= n", "1 <= k <= n\nm <= x <= n"),
        ("|s| = n, x != y", "|s| = n\nx != y"),
        ("k <= n, m >= k", "k <= n\nm >= k"),
        (
            "n <= 9, sum of a <= 50, distinct a, m is odd",
            "n <= 9\nsum of a <= 50\ndistinct a\nm is odd",
        ),
        ("s consists of a-b, |s| <= 9", "s consists of ab\n|s| <= 9"),
        ("1 <= n <= 9 and 1 <= m <= 9", "1 <= n <= 9\n1 <= m <= 9"),
        ("1 <= x != y <= n", "x != y\n1 <= x, y <= n"),
        ("x != y != k", "x != y\nx, y != k"),
        ("x <= 2,147,483,647", "x <= 2147483647"),
        ("-2,147,483,648 <= x <= 1,500, y <= 1,000", "-2147483648 <= x <= 1500\ny <= 1000"),
        ("x <= min(n, 200,000)", "x <= min(n, 200000)"),
        ("–5 <= x <= 1e+9", "-5 <= x <= 1000000000"),
        ("x <= 2×10⁹ + n²", "x <= 2000000000 + n^2"),
        ("abs(x - y) <= 5", "|x - y| <= 5"),
        ("1 <= a[i] <= b[i]", "1 <= a <= b"),
        ("1 <= a_i, b_j <= 9", "1 <= a, b <= 9"),
        ("a[i] < a[i+1]", "increasing a"),
        ("a[i] >= a[i - 1]", "sorted a"),
        ("(a_i, b_i) != (a_j, b_j)", "distinct (a, b)"),
        ("n <= 5 # or so; a < b", "n <= 5"),
        ("n <= 5 #note", "n <= 5"),
        ("s consists of .# # the walls", "s consists of .#"),
        ("s consists of . # @", "s consists of .#@"),
        ("s consists of # .", "s consists of #."),
        ("s consists of digits", "s consists of 0123456789"),
        ("s consists of Lowercase and digits", "s consists of a-z0-9"),
        ("s consists of [a-z]", "s consists of a-z"),
        ("s consists of [A-Z0-9]+", "s consists of A-Z0-9"),
        ("s consists of A–Z", "s consists of A-Z"),
        ("s consists of 'a'..'e'", "s consists of abcde"),
        ("s consists of a to e", "s consists of abcde"),
        ("s consists of a - e", "s consists of abcde"),
        ("s consists of 0,1", "s consists of 01"),
        ("s consists of {a , b , c}", "s consists of abc"),
        ("s consists of 'a' , 'b'", "s consists of ab"),
        ("k < n, n <= m", "k < n\nn <= m"),
        ("s consists of 0/1", "s consists of 01"),
        ("s consists of {0, 1}", "s consists of 01"),
        ("s consists of '(' or ')'", "s consists of ()"),
        ("s consists of a-z,A-Z", "s consists of a-zA-Z"),
        ("s consists of \".\",\"#\"", "s consists of .#"),
        ("x in {1, 2, ..., 5}", "x in {1, 2, 3, 4, 5}"),
        ("x in {1..5}", "x in {1, 2, 3, 4, 5}"),
        ("x in {1-5}", "x in {1, 2, 3, 4, 5}"),
        ("x in {0, 2, …, 6}", "x in {0, 2, 4, 6}"),
        ("x in {1, ..., n}", "1 <= x <= n"),
        ("x in {1..10^6}", "1 <= x <= 1e6"),
        ("x in {−1, 1}", "x in {-1, 1}"),
        ("x in {±1, 10^9}", "x in {-1, 1, 1000000000}"),
        ("s in {A, B, ..., D}", "s in {A, B, C, D}"),
    ] {
        let typed_model = model(typed).unwrap_or_else(|mistake| panic!("{mistake}"));
        assert_eq!(meaning(&typed_model), meaning(&model(plain).unwrap()), "{typed}");
    }
    let noted = parse("n m # the sizes\nm times: # edges\n  u v", "").unwrap();
    assert_eq!(noted.shape.fields.len(), 4);
}

#[test]
fn letters_that_look_like_a_list_stay_letters() {
    for letters in ["#.", "[]", "[()]", "(?)", "atcoder", "+-*/", ",.", "ox-", "or", "a.,", "<>^v"]
    {
        let claim = parse_rule(&format!("s consists of {letters}"), 1).unwrap().claim;
        assert_eq!(show(&claim), format!("s consists of {letters}"));
    }
}

#[test]
fn a_bound_with_decimals_makes_a_real() {
    for (rule, kind) in [
        ("0.5 <= x <= 2.5", Kind::Real { decimals: 2 }),
        ("1e-6 <= x", Kind::Real { decimals: 6 }),
        ("0.0 <= x <= 1.0", Kind::Real { decimals: 2 }),
        ("-0.125 < x < 1", Kind::Real { decimals: 3 }),
        ("1 <= x <= 1.5e5", Kind::Integer),
        ("x <= 5/2", Kind::Integer),
        ("x <= 0.5*n", Kind::Integer),
        ("0.5 <= y <= x <= 9", Kind::Integer),
    ] {
        let shape = model(rule).unwrap().shape;
        assert_eq!(shape[shape.named("x")[0]].kind, kind, "{rule}");
    }
}

#[test]
fn what_is_not_clear_is_refused_with_its_line_and_cause() {
    for (typed, cause) in [
        ("1 <= k <= n, a <= 1e9", "`n, a` may share their bounds"),
        ("k <= n, x <= y", "write one rule a line"),
        ("k <= n, m <= 9", "write one rule a line"),
        ("x <= 2,5", "a comma stands between two numbers"),
        ("n <= 10,100 <= a", "a comma stands between two numbers"),
        ("x <= min(n, 1,500)", "put a space after a comma"),
        ("x = -1, y = -1 or 1 <= x, y", "write `and` for a comma"),
        ("- 1 <= n <= 9", "drop the dash"),
        ("n <= 2.10^5", "write a product with `*`"),
        ("n <= 0x10", "in decimal"),
        ("s consists of a, b, |s| <= 9", "a line of their own"),
        ("s consists of a-c; 0 =< n =< 9", "a line of their own"),
        ("s consists of a-c, n <> 3", "`n <> 3` is no rule"),
        ("a <= i, x <= y", "write one rule a line"),
        ("s consists of letters", "give the letters themselves"),
        ("s consists of Small letters", "give the letters themselves"),
        ("s consists of .,#", "put a space after each comma"),
        ("x in {1, 2, 4, ..., 64}", "its steps are not clear"),
        ("x in {0/1}", "`0/1` is not clear"),
        ("x in {-1, n}", "write `x = -1 or x = n`"),
        ("s_i in {a, b}", "write `s consists of ab`"),
        ("a[0] = 1", "positions count from 1"),
        ("a_1 = 0", "did you mean `a[1]`?"),
        ("a[1] is even", "only be said of all of `a`"),
        ("n[1] = 0", "one value of `n` is `n`"),
        ("s consists of 01; s[1] = 0", "`s[1] != \"0\"`"),
        ("s != \"abc\"", "only one letter can stand in quotes"),
        ("x = 1 or 2", "the nearest form is `x = -1 or 1 <= x <= n`"),
        ("count of query 2 >= 1", "no line under `one of:` starts with `2`"),
        ("count of k in a = 1", "`k` is no integer"),
    ] {
        let mistake = model(&format!("\n{typed}")).expect_err(typed);
        assert!(mistake.line == 2 && mistake.cause.contains(cause), "{mistake}");
    }
    let of_rows = parse("h\nh times:\n row", "row[1] != \"0\"").unwrap_err();
    assert!(of_rows.cause.contains("`row[i][1]` its first letter"), "{of_rows}");
}

#[test]
fn what_is_clear_but_cannot_be_built_is_owned_up_to() {
    for rule in
        ["a_i + a_j <= 9", "a_i != b_j", "a[i] < a[i+2]", "a[1] <= a[i]", "sum of a[1] <= 5"]
    {
        assert_eq!(model(rule).unwrap().not_enforced, [rule]);
    }
    let table = parse("n\na[n][n]", "a[i][j] <= a[j][i]\na[i][j] < a[i+1][j]").unwrap();
    assert_eq!(table.not_enforced.len(), 2);
}

#[test]
fn a_value_may_have_a_keywords_name() {
    for rule in ["parents.length <= 5", "covering is even", "disjoint, n <= 9", "tree+1 <= n"] {
        assert_eq!(show(&parse_rule(rule, 1).unwrap().claim), rule);
    }
}

#[test]
fn a_claim_is_shown_as_it_is_typed() {
    for rule in [
        "0 <= l, r < n*(n-1)/2",
        "1 <= k <= sum of a",
        "1 <= sum of n, m <= 200000 per data set",
        "sum of a <= x <= 100",
        "1 <= count of # in s <= k",
        "count of query 2 >= 1",
        "row[h][w] = \".\"",
        "|a[i]-a[i+1]| <= 1",
        "|x-1| <= 5",
        "x = -1 or 1 <= x <= n",
        "(x, y) != (0, 0)",
        "s consists of a-zA-Z.",
        "s consists of \"0\" \",\" \"1\"",
        "s, t are balanced",
        "c in {\"1-3\", \"...\"}",
        "reachable (u, v) from 1 to n",
        "acyclic graph (u, v)",
        "covering a",
        "s consists of the first k of A-Z",
        "disjoint a, b, k",
        "disjoint (a, b), (c, d)",
        "x+y is odd",
        "r-l is a multiple of d",
    ] {
        assert_eq!(show(&parse_rule(rule, 1).unwrap().claim), rule);
    }
}

/// One way in which people type what the first text says.
const RESPELLINGS: [(&str, &[&str]); 17] = [
    ("<=", &["≤", "≦", r"\le ", r"\leq ", "=<", "< ="]),
    (">=", &["≥", r"\ge ", "=>"]),
    ("!=", &["≠", r"\neq ", "<>", "/="]),
    (" = ", &[" == ", "="]),
    (" <= ", &["<=", "  <=\t"]),
    ("*", &["×", " * ", r" \times ", "·"]),
    ("-1", &["−1", "–1"]),
    (
        "1000000000",
        &[
            "1e9",
            "10^9",
            "10⁹",
            "10**9",
            "10^{9}",
            "1,000,000,000",
            "1_000_000_000",
            "1 000 000 000",
            "1'000'000'000",
            "1E+9",
        ],
    ),
    ("1152921504606846976", &["2^60", "2⁶⁰", "1,152,921,504,606,846,976", "1<<60"]),
    (
        "a-c",
        &[
            "[a-c]",
            "a–c",
            "a, b, c",
            "a,b,c",
            "'a', 'b' and 'c'",
            "{a, b, c}",
            "a..c",
            "a to c",
            "\"abc\"",
            "a/b/c",
            "a~c",
            "a b c",
            "letters a-c",
        ],
    ),
    (
        "{1, 2, 4}",
        &[
            "{1,2,4}",
            "{ 1, 2, 4 }",
            "{1 2 4}",
            "{1; 2; 4}",
            "{1;2;4}",
            "[1, 2, 4]",
            "{1|2|4}",
            "{2^0, 2^1, 2^2}",
        ],
    ),
    (" in {", &[" ∈ {", " IN {"]),
    ("[i]", &["_i", "_{i}", "[ i ]"]),
    ("[i+1]", &["_{i+1}", "[i + 1]"]),
    (" or ", &[" OR ", " || ", ", or "]),
    ("distinct", &["Distinct", "unique", "all distinct"]),
    (", ", &[",", " , "]),
];

fn respelled(rng: &mut Rng, rules: &str) -> String {
    let mut text = String::new();
    for rule in rules.split_terminator(';') {
        let mut rule = rule.to_owned();
        for (plain, others) in RESPELLINGS {
            if rng.u8(..12) == 0 {
                rule = rule.replace(plain, rng.choice(others).unwrap());
            }
        }
        let ends = ["\n", "\n", "\r\n", "\n\n  ", ", ", "; ", " # as stated\n", "  # 1 <= n\n"];
        text += &(rule + rng.choice(ends).unwrap());
    }
    text.trim_end_matches([',', ';', ' ']).into()
}

#[test]
fn a_respelled_header_gives_the_same_model_or_a_refusal() {
    let (mut rng, mut understood, mut refused) = (Rng::with_seed(1), 0, 0);
    for _ in 0..150 {
        let (input, rules) = random_settings(&mut rng);
        let (input, plain) = (input.replace(';', "\n"), rules.replace(';', "\n"));
        let meant = meaning(&parse(&input, &plain).unwrap());
        for rule in parse_rules(&plain).unwrap() {
            let read_back = parse_rule(&show(&rule.claim), 1).unwrap();
            assert_eq!(read_back.claim, rule.claim, "{}", rule.text);
        }
        for _ in 0..4 {
            let typed = respelled(&mut rng, &rules);
            match parse(&input, &typed) {
                Ok(model) => {
                    assert!(meaning(&model) == meant, "{plain}\nwas typed as\n{typed}");
                    understood += 1;
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(understood > 300 && refused > 10, "{understood} understood, {refused} refused");
}
