//! Shapes from `input!` calls, the names that are tied to them, and what is guessed.

use crate::input::case::read_start;
use crate::input::guess::complete;
use crate::input::infer::{Evidence, know, syntax};
use crate::input::model::{BlockId, Item, Kind, ROOT, Repeat, Shape};
use crate::input::parse::parse_rules;
use crate::input::source::{Derived, derive};

fn derived(code: &str, constraints: &str, samples: &[&str]) -> Derived {
    let code =
        if code.contains("fn main") { code.into() } else { format!("fn main() {{ {code} }}") };
    let samples: Vec<_> = samples.iter().map(|sample| sample.as_bytes()).collect();
    let rules = parse_rules(&constraints.replace(';', "\n")).unwrap();
    derive(syntax(&code), &rules, &samples).unwrap()
}

/// On one line: `n n(a) q(1: x | 2: l r)`.
fn outline(shape: &Shape, block: BlockId) -> String {
    let item = |item: &Item| match item {
        Item::Field(field) => Some(shape[*field].name.clone()),
        Item::Block(list) => Some(match &shape[*list].repeat {
            Repeat::Times(count) => format!("{}({})", shape.show(count), outline(shape, *list)),
            other => format!("{other:?}({})", outline(shape, *list)).replace('"', ""),
        }),
        Item::OneOf(arms) => {
            let arm =
                |&arm: &BlockId| format!("{}: {}", shape.leading_word(arm), outline(shape, arm));
            Some(arms.iter().map(arm).collect::<Vec<_>>().join(" | "))
        }
        _ => None,
    };
    shape[block].items.iter().filter_map(item).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_shape_follows_loops_calls_and_queries() {
    let queries = |body: &str| format!("input! {{ q: usize }} for _ in 0..q {{ {body} }}");
    let solve = |main: &str| format!("fn main() {{ {main} }} fn solve() {{ input! {{ x: i64 }} }}");
    for (code, sample, expected) in [
        ("input! { n: usize, e: [(Usize1, i64); n - 1], r: [[u8]; 2] }".into(), "", "n n-1(e.0 e.1) 2(r.len r.len(r))"),
        ("input! { mut n: usize } n *= 2; input! { a: [i64; n] }".into(), "", "n n*2(a)"),
        ("input! { n: Usize1 } let m = 1 << n; input! { a: [u8; m as usize] }".into(), "", "n 2^(n-1)(a)"),
        ("input! { n: usize } for i in 0..n - 1 { input! { a: [u8; n - 1 - i] } }".into(), "", "n n-1(n-1-(i-1)(a))"),
        ("input! { n: usize } let mut v = vec![0; n]; for x in &mut v { input! { y: u8 } }".into(), "", "n n(y)"),
        ("let mut n: usize = read_value!(usize); let a: Vec<u8> = read_value!([u8; n]);".into(), "", "n n(a)"),
        ("let (h, w): (u8, u8) = read_value!((u8, u8)); input! { a: [[u8; w]; h] }".into(), "", "h w h(w(a))"),
        ("let (n, k) = (read_value!(u8) as usize - 1, read_value!(u8)); input! { a: [u8; n] }".into(), "", "n k n-1(a)"),
        ("let n = read_value!(u8); let a = (0..n).map(|_| read_value!(u8)).collect();".into(), "", "n n(a)"),
        (solve("for _ in 0..read_value!(usize) { solve() }"), "", "value value(x)"),
        ("input! { (k, (mut n, _)): (u8, (usize, u8)), e: [((u8, u8), i8); n] }".into(), "", "k n unused n(e.0.0 e.0.1 e.1)"),
        (solve("input! { t: u8 } (1..=t).for_each(|_| solve())"), "", "t t(x)"),
        (solve("input! { mut t: u8 } while t > 0 { t -= 1; solve() }"), "", "t t(x)"),
        (solve("let t = 1; for _ in 0..t { solve() }"), "", "1(x)"),
        (format!("#[cfg(local)] fn solve() {{ input! {{ y: u8 }} }}\n{}", solve("solve()")), "", "x"),
        (solve("Builder::new().spawn(|| solve()).unwrap().join()"), "", "x"),
        ("loop { input! { w: u8, h: u8 } if w == 0 && h == 0 { break } input! { s: [Chars; h] } }".into(), "", "Until([0, 0])(w h h(s))"),
        ("while !is_stdin_empty() { input! { a: u8 } }".into(), "", "Until([])(a)"),
        (queries("input! { t: u8 } match t { 1 => { input! { x: u8 } } 2 | 3 => {} _ => unreachable!() }"), "", "q q(1: x | 2:  | 3: )"),
        (queries("input! { t: u8, x: u8 } if t == 1 { input! { y: u8 } }"), "2\n1 5 6\n3 4", "q q(1: x y | 3: x)"),
        (queries("input! { t: Usize1 } if t == 0 { input! { x: u8 } continue } input! { l: u8, r: u8 }"), "", "q q(1: x | 2: l r)"),
        (queries("input! { t: u8 } if t == 1 { input! { x: u8 } } else if t == 2 { } else { input! { y: u8 } }"), "", "q q(1: x | 2:  | 3: y)"),
        (queries("input! { s: String } match s.as_str() { \"add\" => { input! { x: u8 } } _ => {} }"), "2\nadd 1\npop", "q q(add: x | pop: )"),
        (queries("input! { n: usize } if n == 0 { continue } input! { a: [u8; n] }"), "", "q q(n n(a))"),
    ] {
        let Derived { model, obstacle, .. } = derived(&code, "", &[sample]);
        assert_eq!((outline(&model.shape, ROOT), obstacle), (expected.into(), None), "{code}");
    }
}

#[test]
fn what_comes_before_an_obstacle_is_kept() {
    for (code, kept, cause) in [
        (
            "input! { n: usize, p: Two<u8, u8> }",
            "n",
            "line 1: there is no way to make up a `Two<u8, u8>`",
        ),
        (
            "input! { n: usize }\nif n > 5 { input! { x: u8 } }",
            "n",
            "line 2: input is read under a condition",
        ),
        (
            "input! { mut n: usize } if f() { n += 1 } input! { a: [u8; n] }",
            "n",
            "the length `n` is not made of",
        ),
        ("input! { n: usize } while f() { input! { a: u8 } }", "n", "a loop with no plain end"),
        ("println!()", "", "it has no `input!`"),
    ] {
        let Derived { model, obstacle, .. } = derived(code, "", &[]);
        assert_eq!(outline(&model.shape, ROOT), kept);
        let obstacle = obstacle.expect(code).to_string();
        assert!(obstacle.contains(cause), "{obstacle}");
    }
}

/// Were either exponential, this would not end.
#[test]
fn functions_that_each_call_the_next_twice_take_linear_time() {
    let chain: String =
        (0..60).map(|at| format!("fn f{at}() {{ f{0}(); f{0}(); }}", at + 1)).collect();
    let start = format!("fn main() {{ input! {{ n: u8 }} f0() }} {chain}");
    let with = |last: &str| derived(&format!("{start} fn f60() {{ {last} }}"), "", &[]);
    assert_eq!(with("").obstacle, None);
    assert!(with("input! { x: u8 }").obstacle.is_some());
}

#[test]
fn names_are_tied_by_name_by_letters_and_by_order() {
    let graph = "1 <= N <= 9;1 <= M <= 9;1 <= U < V <= N";
    for (reads, constraints, sample, expected, loose) in [
        ("_n: usize, m: usize, uv: [(u8, u8); m]", graph, "", "N M M(U V)", 0),
        ("n: usize, m: usize, edges: [(u8, u8); m]", graph, "3 1 1 2", "N M M(U V)", 0),
        ("n: usize, edges: [(u8, u8); n]", "edges.1 <= n", "", "n n(edges.0 edges.1)", 0),
        ("n: usize, xs: [u8; n], y: u8", "x <= n", "", "n n(x) y", 0),
        ("len: usize, take: usize", "1 <= k <= n", "5 2", "n k", 0),
        ("n: usize, p: u8, q: u8", "1 <= n;x <= 5", "", "n p q", 1),
    ] {
        let samples = Vec::from_iter(Some(sample).filter(|sample| !sample.is_empty()));
        let model = derived(&format!("input! {{ {reads} }}"), constraints, &samples).model;
        assert_eq!(outline(&model.shape, ROOT), expected);
        assert_eq!(model.not_enforced.len(), loose, "{expected}");
    }
}

#[test]
fn guesses_use_what_the_samples_show() {
    for (code, samples, expected) in [
        (
            "input! { n: usize, a: [i32; n] }",
            &["2 1000000000 1000000000"][..],
            "1 <= n <= 8; 1 <= a <= 1000000000",
        ),
        ("input! { n: usize, s: Chars }", &["2 ABBA"], "s consists of AB; |s| = 2*n"),
        ("input! { s: String } s == \"red\" || s == \"green\";", &["red"], "s in {green, red}"),
        (
            "input! { n: usize, m: usize, e: [(usize, usize); m] } d[u]",
            &["3 2 1 2 2 3"],
            "1 <= e.0 <= n; 1 <= e.1 <= n; simple graph (e.0, e.1)",
        ),
        ("input! { n: usize, e: [(Usize1, Usize1); n - 1] }", &[], "tree (e.0, e.1)"),
        ("input! { n: usize, p: [Usize1; n - 1] }", &[], "1 <= p <= i"),
        ("input! { n: usize, p: [usize; n] }", &["3 2 3 1", "4 4 1 2 3"], "permutation p"),
        ("input! { n: usize, l: usize, r: usize }", &[], "1 <= r <= n; l <= r"),
        ("input! { h: usize, w: usize, c: (Usize1, Usize1) }", &[], "1 <= c.0 <= h; 1 <= c.1 <= w"),
        ("input! { n: usize, a: [u8; n - 20] }", &[], "21 <= n <= 29"),
    ] {
        let Derived { model, hints, .. } = derived(code, "", samples);
        let read = |sample: &&str| read_start(&model.shape, sample.as_bytes()).unwrap();
        let values: Vec<_> = samples.iter().map(read).collect();
        let guessed = complete(model, &values, &hints).unwrap().0.guessed.join("; ");
        assert!(guessed.contains(expected), "{code}: {guessed}");
    }
}

#[test]
fn bars_are_an_absolute_value_where_the_solution_reads_a_number() {
    let kind = |reads: &str, constraints: &str, sample: &str| {
        let code = &format!("fn main() {{ input! {{ n: usize, {reads} }} }}");
        let samples = &Vec::from_iter((!sample.is_empty()).then_some(sample.as_bytes()));
        let input = Some("n\na[n]");
        let known = know(&Evidence { input, constraints, code, samples, ..Evidence::default() });
        known.unwrap().model.shape.fields[1].kind
    };
    for (reads, constraints, sample, expected) in [
        ("a: [i64; n]", "|a| <= 1000", "", Kind::Integer),
        ("xs: [i32; n]", "n <= 9\n|A| <= 1000", "2 -5 1000", Kind::Integer),
        ("a: [i64; n]", "|a| <= 1000\na != 0", "1 7", Kind::Integer),
        ("a: [f64; n]", "|a| <= 1000", "1 0.5", Kind::Real { decimals: 1 }),
        ("a: [String; n]", "|a| <= 1000", "1 7", Kind::Text),
        ("a: [i64; n]", "|a| <= 1000", "1 word", Kind::Text),
        ("a: [u64; n]", "|a| <= 18", "1 123456", Kind::Text),
        ("a: [u64; n]", "|a| <= 18\na consists of 01", "1 1", Kind::Text),
    ] {
        assert_eq!(kind(reads, constraints, sample), expected, "{reads} | {constraints}");
    }
}
