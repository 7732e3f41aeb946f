//! Planted bugs whose smallest failing input is known. No program runs: a bug is a condition.

use super::passes::shrink;
use crate::input::case::{Plain, broken_rule};
use crate::stress::inputs::{Drawn, Input, Request, Supply, seed_of};
use crate::workspace::model::Drawable;
use anyhow::Result;
use std::time::Duration;

type Bug = fn(&[i64], &str) -> bool;

fn smallest(input: &str, constraints: &str, bug: Bug, seed: u64) -> String {
    let drawable = Drawable::stated(input, constraints);
    let drawn = Drawn::new(&drawable, seed);
    let mut best = String::new();
    let mut fails = |input: Input| -> Result<bool> {
        assert_eq!(broken_rule(&drawable.model, &Plain, &input.text), Ok(None));
        let text = String::from_utf8(input.text)?.split_whitespace().collect::<Vec<_>>().join(" ");
        let numbers: Vec<_> = text.split(' ').filter_map(|word| word.parse().ok()).collect();
        let has_failed = bug(&numbers, &text);
        if has_failed {
            best = text;
        }
        Ok(has_failed)
    };
    let mut maker = drawn.maker();
    let first = (0..20_000).find_map(|number| {
        let request = Request::Small { seed: seed_of(seed, number), number: number as u64 };
        let input = maker(&request).unwrap().input()?;
        fails(input.clone()).unwrap().then_some(input)
    });
    let (first, hour) = (first.expect(constraints), Duration::from_secs(3600));
    assert_eq!(shrink(maker, &mut fails, &first, seed, hour).unwrap(), Some(true));
    best
}

#[test]
fn planted_bugs_shrink_to_their_minimum_through_valid_inputs_only() {
    let (list, signed) = ("n;a[n]", "1 <= n <= 2e5;-10 <= a <= 10");
    let bugs: [(&str, &str, Bug, &str); 14] = [
        (list, signed, |v, _| v[1..].iter().all(|&x| x < 0), "1 -1"),
        (list, signed, |v, _| (2..v.len()).any(|at| v[1..at].contains(&v[at])), "2 0 0"),
        (list, signed, |v, _| v[1..].iter().sum::<i64>() > 25, "3 6 10 10"),
        (
            list,
            signed,
            |v, _| v[1..].windows(3).any(|w| w[0] < w[1] && w[1] > w[2] && w[2] > 0),
            "3 0 2 1",
        ),
        (
            list,
            "1 <= n <= 2e5;1 <= a <= 1e9",
            |v, _| v[1..].iter().sum::<i64>() >= 1 << 31,
            "3 147483648 1000000000 1000000000",
        ),
        (
            list,
            "1 <= n <= 2e5;1 <= a <= 1e9;distinct a",
            |v, _| v[1..].windows(2).any(|w| w[0] > w[1]),
            "2 2 1",
        ),
        ("a b", "0 <= a, b <= 1e18", |v, _| v[0] > 3 && v[1] == v[0] + 1, "4 5"),
        (
            "n k;a[n]",
            "1 <= k <= n <= 2e5;0 <= a <= 9",
            |v, _| v[1 + v[1] as usize] > v[2],
            "2 2 0 1",
        ),
        ("n;s", "1 <= n <= 99;|s| = n;s consists of a-z", |_, text| text.contains("ba"), "2 ba"),
        (
            "h w;h times:; s",
            "1 <= h, w <= 9;|s| = w;s consists of .#",
            |v, text| v[0] > 1 && text.ends_with('#'),
            "2 1 . #",
        ),
        ("n;n times:; k a[k]", "1 <= n <= 9;0 <= k, a <= 9", |v, _| v[1] > 2, "1 3 0 0 0"),
        (
            "t;t times:; n; a[n]",
            "1 <= t, n;sum of n <= 2e5;-9 <= a <= 9",
            |v, _| v.contains(&-3),
            "1 1 -3",
        ),
        (
            "n;n-1 times:; u v",
            "1 <= n <= 2e5;1 <= u < v <= n;tree (u, v)",
            |v, _| v[1..].chunks(2).any(|edge| edge[0] > 1),
            "3 1 2 2 3",
        ),
        (
            "n q;q times, one of:; 1 x; 2 l r",
            "1 <= n, q <= 2e5;1 <= x <= n;1 <= l < r <= n",
            |_, text| text.ends_with(" 2 2 3"),
            "3 1 2 2 3",
        ),
    ];
    for (input, constraints, bug, expected) in bugs {
        for seed in 1..=2 {
            let found = smallest(input, constraints, bug, seed);
            assert_eq!(found, expected, "{constraints}, seed {seed}");
        }
    }
}
