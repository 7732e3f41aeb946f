//! What the rules on elements, counts, alternatives, strings and routes say of a stored case.

use super::common::stated;
use crate::input::case::{Plain, broken_rule};
use crate::input::model::is_prime;

const LIST: &str = "n;a[n]";
const GRID: &str = "h w;h times:; row";
const EDGES: &str = "n m;m times:; u v";
const LOOKUPS: &str = "n q;l[n];q times:; s t";
const QUERIES: &str = "q;q times, one of:; 1 x; 2";

#[test]
fn a_case_keeps_a_rule_or_is_told_how_it_breaks_it() {
    for (input, rules, kept, broken, expected) in [
        (LIST, "a[1] = 0", "2 0 5", "2\n5\n0", "a = 5 on line 2"),
        (LIST, "a[1] != a[n]", "3 1 1 2", "3\n1\n2\n1", "a = 1, a = 1 on line 4"),
        (LIST, "a[2] > n", "1 0", "2 9 2", "n = 2, a = 2"),
        (LIST, "a[i] != a[i+1]", "3 1 2 1", "3\n1\n2\n2", "a = 2, a = 2 on line 4"),
        (LIST, "|a[i] - a[i+1]| <= 1", "3 1 2 2", "3 1 2 0", "a = 0, a = 2"),
        (LIST, "0 < a[i] < a[i+1] < 9", "2 1 8", "1 9", "a = 9"),
        (LIST, "count of 0 in a >= 1", "2 1 0", "2 1 1", "the count is 0"),
        ("n k;a[n]", "1 <= k <= sum of a", "2 3 1 2", "2 4 1 2", "the sum is 3"),
        ("n;n times:; l r", "r[i] < l[i+1]", "2 1 2 3 4", "2 1 3 3 4", "l = 3, r = 3"),
        ("n;a[n][n]", "a[i][i] = 0", "2 0 1 1 0", "2 0 1 1 7", "a = 7"),
        ("t;t times:; n; a[n]", "a[n] = 1", "2 1 1 2 0 1", "2 1 1 2 1 0", "a = 0"),
        ("s", "s[1] != \"0\" or |s| = 1", "0", "01", "s = 01"),
        ("s", "s consists of ab;s[1] = s[|s|]", "aba", "abb", "s = abb"),
        ("s", "s consists of ab;s[i] != s[i+1]", "abab", "abba", "s = abba"),
        ("s", "s consists of a-z;distinct s", "abc", "abca", "s = abca"),
        ("s", "s consists of ()[];s is balanced", "([])()", "([)]", "s = ([)]"),
        (GRID, "row[h][w] = \".\"", "2 2 ## #.", "2 2 .. .#", "row = .#"),
        (GRID, "row[i][1] = \".\"", "2 2 .# ..", "2 2 .. #.", "row = #."),
        (GRID, "count of @ in row = 1", "2 2 .. .@", "2 2 @. .@", "the count is 2"),
        ("until 0:; h; h times:;  row", "count of @ in row = 1", "1 @ 1 @ 0", "1 @ 1 . 0", "is 0"),
        (QUERIES, "count of query 2 >= 1", "2 1 5 2", "1 1 2", "the count is 0"),
        ("n x", "x = -1 or 1 <= x <= n", "3 -1", "3 0", "x = 0, n = 3"),
        ("x y", "(x, y) != (0, 0)", "0 1", "0 0", "y = 0, x = 0"),
        ("n;a[n][n]", "a[i][j] = a[j][i]", "2 0 1 1 5", "3 0 1 2 1 0 3 2 4 0", "a = 4, a = 3"),
        ("n;a[n][n]", "i = j or 1 <= a", "2 0 1 1 0", "2 0 1 0 0", "a = 0"),
        ("n;a[n][n]", "a[i][j] != i", "2 2 2 1 1", "2 2 1 1 1", "a = 1"),
        (LOOKUPS, "1 <= t <= l[s]", "2 1 5 9 2 9", "2 1 5 9 1 9", "t = 9, l = 5"),
        (LOOKUPS, "0 <= s <= t <= l[n]", "2 1 5 9 9 9", "2 1 9 5 1 9", "t = 9, l = 5"),
        ("n m;a[n]", "1 <= a <= m;covering a", "3 2 2 1 2", "3 3 3 1 3", "2 does not come"),
        ("n;p[n-1]", "parents p", "4 3 1 2", "4 3 2 1", "p = 2 closes a cycle"),
        ("t;t times:; a[2]; b[1]", "disjoint a, b", "2 1 1 2 2 2 1", "1 1 2 2", "b = 2 is in both"),
        (
            "a b;2 times:; c d",
            "disjoint (a, b), (c, d)",
            "1 2 2 1 1 1",
            "1 2 2 1 1 2",
            "c = 1, d = 2",
        ),
        ("k s", "s consists of the first k of A-Z", "2 ABBA", "2 ABC", "s = ABC, k = 2"),
        ("x y", "x + y is odd", "-3 0", "-3 1", "y = 1, x = -3"),
        ("n k", "n is a multiple of k", "12 4", "12 5", "k = 5, n = 12"),
        ("x", "x is prime", "1000000007", "3215031751", "x = 3215031751"),
        (EDGES, "acyclic graph (u, v)", "3 3 1 2 2 3 1 3", "3 3 1 2 2 3 3 1", "close a cycle"),
        (
            EDGES,
            "1 <= u, v <= n;reachable (u, v) from 1",
            "3 2 1 3 3 2",
            "3 2 1 3 2 3",
            "from 1 to 2",
        ),
        (EDGES, "reachable (u, v) from 1 to n", "3 1 1 3", "3 2 3 1 1 2", "from 1 to 3"),
    ] {
        let model = stated(input, rules);
        assert!(model.not_enforced.is_empty(), "{rules}");
        assert_eq!(broken_rule(&model, &Plain, kept.as_bytes()), Ok(None), "{rules}");
        let broken = broken_rule(&model, &Plain, broken.as_bytes()).unwrap().expect(rules);
        assert!(broken.to_string().contains(expected), "{broken}");
    }
}

/// Long lists are checked many turns at a time, and must fare as each turn alone would.
#[test]
fn one_bad_turn_is_found_anywhere_in_a_long_list() {
    /// Of the turn from 1, its value, the value before it, and `n`.
    type Holds = fn(i128, i128, Option<i128>, i128) -> bool;
    let rules: [(&str, Holds); 6] = [
        ("0 <= a <= n", |_, a, _, n| 0 <= a && a <= n),
        ("a < i + 3", |i, a, _, _| a < i + 3),
        ("a * a != 4 * n", |_, a, _, n| a * a != 4 * n),
        ("a + a + a >= -6", |_, a, _, _| 3 * a >= -6),
        ("a = -1 or 1 <= a <= n", |_, a, _, n| a == -1 || 1 <= a && a <= n),
        ("|a[i] - a[i+1]| <= 1", |_, a, before, _| before.is_none_or(|b| (a - b).abs() <= 1)),
    ];
    let (mut rng, mut verdicts) = (fastrand::Rng::with_seed(1), [0, 0]);
    for (rule, holds) in rules {
        let model = stated("t;t times:; n; a[n]", rule);
        for _ in 0..40 {
            let (sets, mut is_valid) = (rng.usize(1..=2), true);
            let mut text = sets.to_string();
            for _ in 0..sets {
                let n = rng.choice([1, 2, 1024, 1025, 2500]).unwrap();
                let mut list: Vec<_> = (0..n).map(|_| rng.i128(1..=2.min(n as i128))).collect();
                let anywhere = rng.usize(..n);
                let at = rng.choice([0, 1023, 1024, n - 1, anywhere]).unwrap().min(n - 1);
                list[at] = rng.choice([-1 << 62, -3, -1, 0, 1, 2, 4, 64, 100, 1 << 62]).unwrap();
                text += &format!("\n{n}\n");
                for (at, &a) in list.iter().enumerate() {
                    let before = at.checked_sub(1).map(|before| list[before]);
                    is_valid &= holds(at as i128 + 1, a, before, n as i128);
                    text += &format!("{a} ");
                }
            }
            let broken = broken_rule(&model, &Plain, text.as_bytes()).unwrap();
            assert_eq!(broken.is_none(), is_valid, "{rule}: {broken:?}");
            verdicts[usize::from(is_valid)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
}

#[test]
fn a_long_sum_is_held_to_its_bound_exactly() {
    let model = stated("n k;a[n]", "sum of a = k");
    let mut rng = fastrand::Rng::with_seed(1);
    for n in [0, 1, 1024, 1025, 2500] {
        let list: Vec<_> = (0..n).map(|_| rng.i64(-1 << 50..1 << 50)).collect();
        let words = Vec::from_iter(list.iter().map(i64::to_string)).join(" ");
        for error in [-1, 0, 1] {
            let text = format!("{n} {}\n{words}", list.iter().sum::<i64>() + error);
            let broken = broken_rule(&model, &Plain, text.as_bytes()).unwrap();
            assert_eq!(broken.is_none(), error == 0, "{n} values: {broken:?}");
        }
    }
}

#[test]
fn primes_are_those_that_trial_division_finds() {
    let by_division = |n: i64| n > 1 && (2..=n.isqrt()).all(|factor| n % factor != 0);
    for number in (-2..5000).chain((1 << 32) - 200..(1 << 32) + 200) {
        assert_eq!(is_prime(number), by_division(number), "{number}");
    }
    assert!(is_prime((1 << 61) - 1) && !is_prime(1_000_000_007 * 998_244_353));
}
