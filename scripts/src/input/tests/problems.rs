//! Hand-written problems, each with a validator that owes nothing to the model.

use super::common::Problem;
use super::validators::{Words, all_differ, connects, is_simple, validate};
use crate::generator::source::ChoiceSource;
use crate::input::recipes::name;
use std::collections::HashSet;

const E9: i64 = 1_000_000_000;
const E18: i64 = E9 * E9;

/// `input`, `constraints`, a part of some largest input's name, and the validator.
type Case = (&'static str, &'static str, &'static str, fn(&mut Words));

pub const PROBLEMS: [Case; 24] = [
    ("k n;a[n]", "1 <= k <= n <= 500;-10^18 <= a_i <= 10^18", "n = 500, all a equal", |w| {
        let (k, n) = (w.int(1..=500), w.int(1..=500));
        assert!(k <= n && w.ints(n, -E18..=E18).len() as i64 == n);
    }),
    (
        "n m;m times:; u v w",
        "1 <= n <= 40;0 <= m <= min(n*(n-1)/2, 7e2);1 <= u < v <= n;simple graph (u, v);1 <= w <= 1e9",
        "n = 40, m = 700",
        |w| {
            let n = w.int(1..=40);
            let edge = |w: &mut Words| (w.int(1..=n), w.int(1..=n), w.int(1..=E9));
            let edges: Vec<_> =
                (0..w.int(0..=700)).map(|_| edge(w)).map(|(u, v, _)| (u, v)).collect();
            assert!(is_simple(&edges) && edges.iter().all(|(u, v)| u < v));
        },
    ),
    (
        "n m;m times:; u v",
        "2 <= n <= 30;m <= 1000;0 <= u, v < n;simple graph (u, v);connected graph (u, v)",
        "n = 30, m = 435",
        |w| {
            let (n, m) = (w.int(2..=30), w.int(0..=1000));
            let edges = w.edges(m, 0..=n - 1);
            assert!(is_simple(&edges) && connects(&edges, 0, n));
        },
    ),
    (
        "t;t times:; n; n-1 times:;  u v",
        "1 <= t <= 100;1 <= n <= 300;sum of n <= 300;1 <= u, v <= n;tree (u, v)",
        "t = 1, n = 300, a path",
        |w| {
            let tree = |w: &mut Words| {
                let n = w.int(1..=300);
                assert!(connects(&w.edges(n - 1, 1..=n), 1, n));
                n
            };
            assert!((0..w.int(1..=100)).map(|_| tree(w)).sum::<i64>() <= 300);
        },
    ),
    ("h w;h times:; s", "1 <= h, w;h * w <= 900;|s| = w;s consists of .#", "h = 30, w = 30", |w| {
        let (height, width) = (w.int(1..=900), w.int(1..=900));
        assert!(height * width <= 900);
        assert!((0..height).all(|_| !w.text(width..=width, ".#").is_empty()));
    }),
    ("n;a[n]", "1 <= n <= 500;1 <= a <= n + 1;distinct a", "n = 500, a falling", |w| {
        let n = w.int(1..=500);
        assert!(all_differ(w.ints(n, 1..=n + 1)));
    }),
    (
        "h w k;k times:; x y",
        "1 <= h, w <= 20;0 <= k <= 1000;1 <= x <= h;1 <= y <= w;distinct (x, y)",
        "k = 400",
        |w| {
            let (height, width) = (w.int(1..=20), w.int(1..=20));
            let k = w.int(0..=1000);
            assert!(all_differ((0..k).map(|_| (w.int(1..=height), w.int(1..=width)))));
        },
    ),
    (
        "n q;a[n];q times, one of:; 1 x y; 2 l r; 3 x",
        "1 <= n, q <= 200;0 <= a, y <= 1e9;1 <= x <= n;1 <= l < r <= n",
        "only queries of kind 2",
        |w| {
            let (n, q) = (w.int(1..=200), w.int(1..=200));
            w.ints(n, 0..=E9);
            for _ in 0..q {
                match (w.int(1..=3), w.int(1..=n)) {
                    (1, _) => drop(w.int(0..=E9)),
                    (2, l) => drop(w.int(l + 1..=n)),
                    _ => {}
                }
            }
        },
    ),
    (
        "n m;n times:; k a[k]",
        "1 <= n, m <= 100;1 <= k <= m;sum of k <= 400;1 <= a <= m;a_i < a_{i+1}",
        "n = 100",
        |w| {
            let (n, m) = (w.int(1..=100), w.int(1..=100));
            let row = |w: &mut Words| {
                let k = w.int(1..=m);
                assert!(w.ints(k, 1..=m).is_sorted_by(|a, b| a < b));
                k
            };
            assert!((0..n).map(|_| row(w)).sum::<i64>() <= 400);
        },
    ),
    (
        "n r;n times:; x y",
        "1 <= n <= 50;0 < r <= 1.5;-r <= x < y <= 10;r, x, y are real",
        "n = 50",
        |w| {
            let (n, mut real) = (w.int(1..=50), || w.word().parse::<f64>().unwrap());
            let r = real();
            assert!(0.0 < r && r <= 1.5);
            assert!((0..n).map(|_| (real(), real())).all(|(x, y)| -r <= x && x < y && y <= 10.0));
        },
    ),
    ("until 0 0:; a b; s[a]", "0 <= a, b <= 2;s in {red, green}", "a = 2", |w| {
        while let (a, b) = (w.int(0..=2), w.int(0..=2))
            && (a, b) != (0, 0)
        {
            assert!((0..a).all(|_| ["red", "green"].contains(&w.word())));
        }
    }),
    ("n;p[n-1];q[n]", "2 <= n <= 300;1 <= p <= i;permutation q;n is even", "n = 300", |w| {
        let n = w.int(2..=300);
        assert!(n % 2 == 0 && (1..n).all(|i| w.int(1..=i) > 0) && all_differ(w.ints(n, 1..=n)));
    }),
    (
        "t;t times:; n; a[n]",
        "1 <= t <= 50;1 <= n <= 100;1 <= a;sum of a <= 1e3 per data set;sum of n <= 250",
        "t = 50, n = 5",
        |w| {
            let set = |w: &mut Words| {
                let n = w.int(1..=100);
                assert!(w.ints(n, 1..=1000).iter().sum::<i64>() <= 1000);
                n
            };
            assert!((0..w.int(1..=50)).map(|_| set(w)).sum::<i64>() <= 250);
        },
    ),
    (
        "n;n times:; s",
        "1 <= n <= 200;s consists of a-c;sum of |s| <= 2000;distinct s",
        "n = 1, |s| = 2000",
        |w| {
            let words: Vec<_> = (0..w.int(1..=200)).map(|_| w.text(1..=2000, "abc")).collect();
            assert!(words.concat().len() <= 2000 && all_differ(words));
        },
    ),
    ("n;a[n];b[n]", "1 <= n <= 45;1 <= a < b <= 10;distinct (a, b)", "n = 45", |w| {
        let n = w.int(1..=45);
        let (a, b) = (w.ints(n, 1..=10), w.ints(n, 1..=10));
        assert!(a.iter().zip(&b).all(|(a, b)| a < b) && all_differ(a.iter().zip(&b)));
    }),
    ("n m;c[n]", "1 <= n <= 100;1 <= m <= 1e4;1 <= c <= 500;sum of c = m", "n = 100", |w| {
        let (n, m) = (w.int(1..=100), w.int(1..=10_000));
        assert_eq!(w.ints(n, 1..=500).iter().sum::<i64>(), m);
    }),
    ("a b c k", "0 <= a, b, c;1 <= k <= a + b + c <= 2e9", "a = 2000000000", |w| {
        let sum: i64 = w.ints(3, 0..=2 * E9).iter().sum();
        assert!(w.int(1..=sum) <= 2 * E9 && sum <= 2 * E9);
    }),
    (
        "n m;m times:; u v",
        "1 <= n <= 15;0 <= m <= 1000;1 <= u, v <= n;u != v;distinct (u, v)",
        "n = 15, m = 210",
        |w| {
            let (n, m) = (w.int(1..=15), w.int(0..=1000));
            let edges = w.edges(m, 1..=n);
            assert!(edges.iter().all(|(u, v)| u != v) && all_differ(edges));
        },
    ),
    ("s;t", "2 <= |s| = |t| <= 100;s, t consist of 01;s != t", "|s| = 100", |w| {
        let (s, t) = (w.text(2..=100, "01"), w.text(2..=100, "01"));
        assert!(s.len() == t.len() && s != t);
    }),
    ("n;n-1 times:; d[n-i]", "2 <= n <= 16;d in {1, 5, 7}", "n = 16", |w| {
        let n = w.int(2..=16);
        assert!(w.ints(n * (n - 1) / 2, 1..=7).iter().all(|d| [1, 5, 7].contains(d)));
    }),
    ("n;a[2^n];x", "1 <= n <= 8;0 <= a <= x < 2^60;sorted a;x is odd", "n = 8", |w| {
        let n = w.int(1..=8);
        let (a, x) = (w.ints(1 << n, 0..=1 << 60), w.int(0..=(1 << 60) - 1));
        assert!(a.is_sorted() && a[a.len() - 1] <= x && x % 2 == 1);
    }),
    ("n k", r"1 \le n < 10^{100};1 ≤ k ≤ 3", "k = 3", |w| {
        assert!(!w.text(1..=100, "0123456789").starts_with('0') && w.int(1..=3) > 0);
    }),
    (
        "n q;q times, one of:; + t x; ? t",
        "1 <= n, q <= 100;1 <= t <= 1e9;|x| <= 1e9;x != 0;q >= n/2",
        "q = 100",
        |w| {
            let (n, q) = (w.int(1..=100), w.int(1..=100));
            assert!(2 * q >= n);
            for _ in 0..q {
                let (kind, _) = (w.word(), w.int(1..=E9));
                assert!(kind == "?" || kind == "+" && w.int(-E9..=E9) != 0);
            }
        },
    ),
    (
        "t;t times:; n m; a[n][m]",
        "1 <= t <= 20;2 <= n, m <= 100;sum of n*m <= 400;0 <= a <= 1",
        "t = 1, n = 20, m = 20",
        |w| {
            let grid = |w: &mut Words| {
                let cells = w.int(2..=100) * w.int(2..=100);
                w.ints(cells, 0..=1).len()
            };
            assert!((0..w.int(1..=20)).map(|_| grid(w)).sum::<usize>() <= 400);
        },
    ),
];

#[test]
fn small_inputs_are_valid_by_construction_and_stay_so_when_their_record_is_damaged() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (input, constraints, _, validator) in PROBLEMS {
        let problem = Problem::new(input, constraints);
        assert_eq!(problem.model.guessed, [""; 0], "{input}");
        assert_eq!(problem.model.not_enforced, [""; 0], "{input}");
        let drawn: Vec<_> = (0..150).filter_map(|number| problem.small(number * 3).ok()).collect();
        assert!(drawn.len() >= 147, "{constraints}: only {}", drawn.len());
        let different: HashSet<_> = drawn.iter().map(|(text, _)| text).collect();
        assert!(different.len() > 20, "{constraints}");
        for (text, record) in drawn {
            validate(&text, validator);
            assert_eq!(problem.draw(ChoiceSource::replay(&record), None).unwrap().0, text);
            if let Ok((damaged, _)) = problem.damaged(&record, &mut rng) {
                validate(&damaged, validator);
            }
        }
    }
}

#[test]
fn largest_inputs_are_valid_and_reach_the_limits() {
    for (input, constraints, expected, validator) in PROBLEMS {
        let problem @ Problem { model, plan } = &Problem::new(input, constraints);
        let mut names = Vec::new();
        for recipe in &problem.catalogue().largest {
            let stuck = |why| panic!("{constraints}: {recipe:?}: {why:?}");
            let text = problem.large(recipe).unwrap_or_else(stuck);
            validate(&text, validator);
            let values = crate::input::case::read(&model.shape, text.as_bytes()).unwrap();
            names.push(name(model, plan, &values, recipe));
        }
        let is_reached = names.iter().any(|name| name.contains(expected));
        assert!(is_reached, "{expected} is not in {names:#?}");
    }
}
