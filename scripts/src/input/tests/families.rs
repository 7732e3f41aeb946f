//! Every family keeps the rules at every size, is seldom dropped, and is the shape that it says.

use super::common::Problem;
use super::random::random_settings;
use crate::input::draw::Recipe;
use crate::input::family::{
    GRAPHS, GRIDS, LISTS, NUMBERS, POINTS, RANGES, SINGLES, STRINGS, TREES, TWINS, Twist,
};
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};

const EDGES: &str = "n m s;m times:; u v w";
const ENDS: &str = "2 <= n <= 60;0 <= m <= 150;1 <= s, u, v <= n;1 <= w <= 1e9";
const GRID: (&str, &str) = ("h w;h times:; s", "1 <= h, w <= 9;|s| = w;s consists of .#");
const WORDS: (&str, &str) = ("s;t", "1 <= |s|, |t| <= 13;s consists of a-c;t consists of a-c");
const PAIR: (&str, &str) = ("a b", "1 <= a, b <= 1e9");

/// Structures that random models seldom have room for.
fn roomy_settings() -> Vec<(String, String)> {
    let mut all: Vec<_> = [
        GRID,
        WORDS,
        PAIR,
        ("n;n times:; x y", "1 <= n <= 50;-99 <= x, y <= 99;distinct (x, y)"),
        ("n q;p[n];q times:; l r", "2 <= n, q <= 50;permutation p;1 <= l < r <= n"),
        (
            "t;t times:; n; n-1 times:;  u v",
            "1 <= t;2 <= n;sum of n <= 70;1 <= u, v <= n;tree (u, v)",
        ),
        ("n m;a[n][m]", "1 <= n, m <= 30;n * m <= 90;0 <= a <= 1"),
    ]
    .map(|(input, rules)| (input.to_string(), rules.to_string()))
    .into();
    let (simple, connected) = ("simple graph (u, v)", "connected graph (u, v)");
    for rules in ["u != v", simple, connected, &format!("{simple};{connected};u < v")] {
        all.push((EDGES.into(), format!("{ENDS};{rules}")));
    }
    all
}

#[test]
fn every_family_keeps_the_rules_at_every_rung_and_is_seldom_dropped() {
    let (mut rng, mut settings) = (Rng::with_seed(2), roomy_settings());
    settings.extend((0..30).map(|_| random_settings(&mut rng)));
    let mut kept_of_asked = BTreeMap::<_, (usize, usize)>::new();
    for (input, rules) in settings {
        let Ok(problem) = Problem::planned(&input, &rules) else { continue };
        let catalogue = problem.catalogue();
        let mut recipes = catalogue.single_changes();
        recipes.extend((0..20).map(|_| catalogue.mixed(&mut rng)));
        // Some random models have no valid input at a rung, which is no family's fault.
        let mut rungs = vec![3, 8, 17, catalogue.top];
        rungs.retain(|&rung| problem.large(&catalogue.at(&catalogue.plain, rung)).is_ok());
        for recipe in recipes {
            if let Some(&rung) = rng.choice(&rungs) {
                // It holds what is drawn against the checker of stored cases.
                let is_kept = problem.large(&catalogue.at(&recipe, rung)).is_ok();
                for pattern in &recipe.patterns {
                    let (kept, asked) = kept_of_asked.entry(pattern.family.name).or_default();
                    (*kept, *asked) = (*kept + usize::from(is_kept), *asked + 1);
                }
            }
        }
    }
    for table in [GRAPHS, GRIDS, LISTS, NUMBERS, POINTS, RANGES, SINGLES, STRINGS, TREES, TWINS] {
        for family in table.families {
            let (kept, asked) = kept_of_asked.get(family.name).copied().unwrap_or_default();
            assert!(asked > 0 && kept * 10 >= asked * 7, "{}: {kept} of {asked}", family.name);
        }
    }
}

/// The words of the family's input at the limits.
fn words((input, rules): (&str, &str), family: &str) -> Vec<String> {
    let problem = Problem::new(input, rules);
    let is_wanted = |recipe: &Recipe| {
        let first = recipe.patterns.first();
        first.is_some_and(|first| first.family.name.ends_with(family) && first.twist == Twist::None)
    };
    let recipe = problem.catalogue().single_changes().into_iter().find(is_wanted).expect(family);
    problem.large(&recipe).unwrap().split_whitespace().map(String::from).collect()
}

#[test]
fn each_shape_is_what_its_name_says() {
    let parents = ("n;p[n-1]", "2 <= n <= 8;1 <= p <= i");
    let order = ("n;p[n]", "1 <= n <= 7;permutation p");
    let ranges = ("n q;q times:; l r", "1 <= n <= 9;1 <= q <= 4;1 <= l <= r <= n");
    let tree = ("n;n-1 times:; u v", "2 <= n <= 5;1 <= u, v <= n;tree (u, v)");
    let graph = ("n m;m times:; u v", "1 <= n, m <= 6;1 <= u, v <= n;simple graph (u, v)");
    let points = ("n;n times:; x y", "1 <= n <= 4;0 <= x, y <= 100");
    let small_grid = (GRID.0, "1 <= h, w <= 5;|s| = w;s consists of .#");
    let word = ("s", "1 <= |s| <= 13;s consists of ab");
    for (settings, family, expected) in [
        (parents, "a caterpillar", "8 1 2 3 1 2 3 4"),
        (parents, "a broom", "8 1 2 3 4 5 5 5"),
        (parents, "a binary tree", "8 1 1 2 2 3 3 4"),
        (tree, "a star", "5 1 2 1 3 1 4 1 5"),
        (graph, "a complete graph", "4 6 1 2 1 3 2 3 1 4 2 4 3 4"),
        (graph, "a cycle", "6 6 1 2 2 3 3 4 4 5 5 6 6 1"),
        (graph, "many components", "6 6 1 2 1 3 2 3 4 5 4 6 5 6"),
        (order, "in a zigzag", "7 1 7 2 6 3 5 4"),
        (order, "in an organ pipe", "7 1 3 5 7 6 4 2"),
        (ranges, "nested ranges", "9 4 1 9 2 8 3 7 4 6"),
        (points, "on a falling line", "4 0 100 25 75 50 50 75 25"),
        (small_grid, "a snake", "5 5 ..... ####. ..... .#### ....."),
        (small_grid, "a spiral", "5 5 ..... ####. ...#. .###. ....."),
        (word, "a Fibonacci word", "abaababaabaab"),
        (word, "a Thue–Morse word", "abbabaabbaaba"),
        (PAIR, "prime", "999999937 999999929"),
        (PAIR, "with the most divisors", "931170240 931170240"),
        (PAIR, "the square of a prime", "999002449 998623201"),
        (PAIR, "Fibonacci's numbers", "701408733 433494437"),
    ] {
        assert_eq!(words(settings, family).join(" "), expected, "{family}");
    }
}

#[test]
fn twins_are_one_edit_apart() {
    let without = |word: &str, at: usize| format!("{}{}", &word[..at], &word[at + 1..]);
    let deletions = |word: &str| BTreeSet::from_iter((0..word.len()).map(|at| without(word, at)));
    let twins = |family| <[String; 2]>::try_from(words(WORDS, family)).unwrap();
    let [s, t] = twins("one changed letter apart");
    assert_eq!((s.len(), s.chars().zip(t.chars()).filter(|(a, b)| a != b).count()), (t.len(), 1));
    let [s, t] = twins("one deleted letter apart");
    assert!(deletions(&s).contains(&t), "{s} {t}");
    let [s, t] = twins("one added letter apart");
    assert!(deletions(&t).contains(&s), "{s} {t}");
}
