//! The header's `input` and `constraints`, and the `gen.rs` that follows them.

use super::common::{lines, program};
use crate::sandbox::Sandbox;

#[test]
fn a_mistake_stops_stress_with_its_file_and_line() {
    let sandbox = Sandbox::new();
    for (constraints, expected) in [
        ("1 <= n;n is lovely", "problems/p.rs:7: `constraints`: `n is lovely`"),
        (
            "1 <= n <= 9;n * n = 2 * n + 1",
            "problems/p.rs:7: `constraints`: `n * n = 2 * n + 1`: nothing satisfies it",
        ),
    ] {
        sandbox.problem(
            "p",
            &(lines("input", "n") + &lines("constraints", constraints)),
            "fn main() {}",
        );
        sandbox.judge("stress p").exits(2).says(expected);
    }
}

#[test]
fn gen_rs_follows_the_header_until_it_is_edited_and_keeps_the_rules_itself() {
    let sandbox = Sandbox::new();
    let input =
        "t;t times:; n m q; p[n]; a[n]; b[n]; m times:;  u v w; s; q times, one of:;  1 x;  2 l r";
    let rules = "1 <= t, n, q <= 9;sum of n <= 20;0 <= m <= min(n*(n-1)/2, 30);permutation p;-5 <= a < b <= 1e18;\
                 1 <= u < v <= n;simple graph (u, v);w is real;0 < w <= 1;s consists of .#;|s| = 2n;1 <= x <= n;\
                 1 <= l <= r <= n;# The answer is small.";
    sandbox.problem("p", &(lines("input", input) + &lines("constraints", rules)), "fn main() {}");
    sandbox.write("testcases/p/1.in", "1\n1 0 1\n1\n0\n1\n..\n1 2\n");
    let ran = sandbox
        .judge("stress p --runs 20")
        .exits(0)
        .says("wrote problems/p/gen.rs from the header");
    let ran = ran
        .says("case 1 breaks `1 <= x <= n`: x = 2, n = 1 on line 7")
        .says("not enforced: The answer is small.");
    assert!(!ran.stdout.contains("guessed:") && !ran.stdout.contains("rejected"), "{}", ran.stdout);
    assert!(
        ran.stdout.lines().last().unwrap().starts_with("largest tried: t = "),
        "{}",
        ran.stdout
    );
    assert!(!sandbox.judge("stress p --runs 1").exits(0).stdout.contains("wrote"));

    sandbox.edit("problems/p.rs", "sum of n <= 20", "sum of n <= 25");
    sandbox.judge("stress p --runs 1").exits(0).says("wrote problems/p/gen.rs");
    let edited = sandbox.read("problems/p/gen.rs") + "// Mine now.\n";
    assert!(edited.contains("= 25 - t;"), "{edited}");
    sandbox.write("problems/p/gen.rs", &edited);
    let ran = sandbox.judge("stress p --runs 150 --seed 1").exits(0).says("150 inputs ran");
    assert!(!ran.stderr.contains("gen.rs"), "{}", ran.stderr);

    sandbox.edit("problems/p.rs", "1 <= t, n, q <= 9", "1 <= n, q <= 9\n//! 1 <= t <= 1");
    sandbox
        .judge("stress p --runs 40 --seed 1")
        .exits(0)
        .says("one from gen.rs breaks `1 <= t <= 1`");
    assert_eq!(sandbox.read("problems/p/gen.rs"), edited);
}

#[test]
fn gen_rs_gives_up_an_input_where_the_rules_leave_no_room() {
    let sandbox = Sandbox::new();
    let kinds = [
        ("n a[n]", "1 <= n <= 5;n < a <= 99;sum of a <= 20"),
        ("h b[h][h-1]", "1 <= h <= 6;2 <= b <= 8;sum of b <= 20"),
        ("l r x", "1 <= l <= x <= r <= 9;x is even"),
        ("p q k c[k]", "1 <= k <= 3;1 <= p <= c <= q <= 9;c is odd;distinct c"),
        ("w d[w]", "1 <= w <= 4;d in {1, 2, 4, 8};d <= w;distinct d"),
        ("m;  m times:;   u v", "0 <= m <= 4;1 <= u < v <= m;connected graph (u, v)"),
        ("s j", "s consists of äö;1 <= j <= |s| <= 4"),
        ("z;  until 0:;   e", "1 <= z, e <= 4;sum of e <= 5"),
    ];
    // Each is a kind of query, so that one program serves them all.
    let arms = kinds.iter().enumerate().map(|(at, kind)| format!(" {at} {}", kind.0));
    let input = format!("1 times, one of:;{}", arms.collect::<Vec<_>>().join(";"));
    let rules = kinds.map(|kind| kind.1).join(";");
    sandbox.problem("p", &(lines("input", &input) + &lines("constraints", &rules)), "fn main() {}");
    sandbox.judge("stress p --runs 20 --seed 1").exits(0);
    sandbox.write("problems/p/gen.rs", sandbox.read("problems/p/gen.rs") + "// Mine now.\n");
    let ran = sandbox.judge("stress p --runs 400 --seed 1").exits(0).says("inputs ran");
    assert!(!(ran.stdout.clone() + &ran.stderr).contains("breaks"), "{}{}", ran.stdout, ran.stderr);
}

#[test]
fn a_reference_that_cannot_cope_with_large_values_is_not_blamed() {
    let sandbox = Sandbox::new();
    sandbox.problem("p", &lines("constraints", "1 <= N <= 10^18;1 <= z"), &program("n: u64", "n"));
    sandbox.write("problems/p/brute.rs", program("n: u64", "assert!(n < 1000); n"));
    let ran = sandbox.judge("stress p --runs 40 --seed 1").exits(0).says("inputs went unchecked");
    ran.says("not enforced: 1 <= z").says("N = 1000000000000000000");
}
