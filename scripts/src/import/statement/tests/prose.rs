//! Bounds that are told in sentences, as on Codeforces.

use super::copy::describe;
use crate::import::statement::Description;

pub fn told(prose: &str, sample: &str) -> Description {
    describe(&format!(
        "Input\n{prose}\n\nOutput\nPrint it.\n\nExample\nInputCopy\n{sample}\nOutputCopy\n0"
    ))
}

/// Each row is what follows `opening`, and its lines of `constraints` with `; ` between them.
fn check(opening: &str, sample: &str, rows: &[(&str, &str)]) {
    for (rest, expected) in rows {
        let found = told(&format!("{opening} {rest}"), sample);
        assert!(!found.input.is_empty(), "{rest}");
        assert_eq!(found.constraints.join("; "), *expected, "{rest}");
    }
}

#[test]
fn lists() {
    check(
        "The first line has n. The second line has",
        "3\n1 2 3",
        &[
            ("n integers p1,…,pn — the permutation itself.", "permutation p"),
            ("n integers p1,…,pn — the ages in increasing order.", "increasing p"),
            ("n integers p1,…,pn. These integers are distinct.", "distinct p"),
            ("n integers p1,…,pn. These numbers form a permutation.", "permutation p"),
            ("n integers p1,…,pn — the sizes, 1≤pi≤9.", "1 <= p <= 9"),
            ("n integers p1,…,pn. The ages are not necessarily distinct.", ""),
            ("n integers p1,…,pn — the lengths of the rods in non-decreasing order.", "sorted p"),
            (
                "n integers p1,…,pn, where pi is the age of a cat. All ages are distinct.",
                "distinct p",
            ),
            ("n integers p1,…,pn. It is guaranteed that ∑i=1npi=6.", "sum of p = 6"),
            ("n integers p1,…,pn. If pi=1, it means that the door is open.", ""),
            ("n integers p1,…,pn. If pi=1, it means that n≤5.", "# If p_i=1, it means that n≤5."),
            ("n integers p1,…,pn.\n\nNote: n is odd.", "n is odd"),
            ("n integers p1,…,pn (p1=1).", "p[1] = 1"),
            ("n integers p1,…,pn. The gaps are distinct.", "# The gaps are distinct."),
            (
                "n integers p1,…,pn — the sizes, and n is an odd prime.",
                "# The second line has n integers p_1,…,p_n — the sizes, and n is an odd prime.",
            ),
        ],
    );
    let parents = "The first line has n. The second line has n-1 integers p2,…,pn";
    check(parents, "3\n1 2", &[("(1≤pi<i).", "1 <= p < (i+1)")]);
}

#[test]
fn sums() {
    check(
        "The first line has t. Each test case has two integers n and m.",
        "1\n3 2",
        &[
            ("The sum of n does not exceed 50 (∑n≤50).", "sum of n <= 50"),
            ("Also, ∑n≤50.", "sum of n <= 50"),
            ("The sums of n and m both do not exceed 50.", "sum of n, m <= 50"),
            ("The total area of boards is at most 50 (∑nm≤50).", "sum of n*m <= 50"),
            ("There is no limit on the sum of n.", ""),
            ("Also, 0≤m≤n(n-1)2.", "0 <= m <= n*(n-1)/2"),
        ],
    );
}

#[test]
fn a_flat_bound_is_the_smaller_reading_that_the_samples_keep() {
    let opening = "The line has two integers n and k";
    check(opening, "6 3", &[("(0≤k≤n2).", "0 <= k <= n/2"), ("(0≤k<2n).", "0 <= k < 2*n")]);
    check(opening, "6 30", &[("(0≤k≤n2).", "0 <= k <= n^2"), ("(0≤k<2n).", "0 <= k < 2^n")]);
    check(opening, "6 3", &[("(0≤k≤(n+1)n2).", "0 <= k <= (n+1)*n/2")]);
    check(opening, "6 3", &[("(0\u{2009}≤\u{2009}k\u{2009}≤\u{2009}n2).", "0 <= k <= n/2")]);
}

#[test]
fn parents_make_a_tree_only_if_each_comes_earlier() {
    let opening = "The first line has n. The second line has n-1 integers p2,…,pn";
    let promise = "The graph is a tree.";
    let kept = |bound| {
        let found = told(&format!("{opening} ({bound}). {promise}"), "3\n1 2");
        found.constraints.contains(&format!("# {promise}"))
    };
    assert!(kept("1≤pi≤n"));
    assert!(!kept("1≤pi<i"));
}

#[test]
fn strings() {
    check(
        "The first line has n. The second line has a string",
        "2\nab",
        &[
            ("s. Each letter is either 'a' or 'b' — a win or a loss.", "s consists of ab"),
            ("s of n letters a and b.", "|s| = n; s consists of ab"),
            ("s consisting of lowercase letters (a-c).", "s consists of a-c"),
            ("s. The i-th letter is 'a' if she won. Otherwise it is 'b'.", "s consists of ab"),
            ("s. s contains only lowercase letters.", "s consists of a-z"),
            ("s of even length.", "|s| >= 1; |s| is even"),
            ("s consisting of at most 9 lowercase letters.", "|s| <= 9; s consists of a-z"),
            ("s. Its length is from 1 to 9.", "1 <= |s| <= 9"),
            ("s. The sum of the string lengths is at most 9.", "sum of |s| <= 9"),
            (
                "s. Each letter is one of the first n.",
                "|s| >= 1; # Each letter is one of the first n.",
            ),
        ],
    );
}

#[test]
fn paths_along_one_way_roads_are_more_than_a_connected_graph() {
    let promise = "It is possible to get from any town to any other.";
    let kept = |roads| {
        let prose = format!(
            "The first line has m, the number of {roads}. \
             Each of the next m lines has two integers x and y. {promise}"
        );
        told(&prose, "2\n1 2\n2 1").constraints.contains(&format!("# {promise}"))
    };
    assert!(kept("one-way roads"));
    assert!(!kept("roads"));
}

#[test]
fn graphs_and_points() {
    check(
        "The first line has m. Each of the next m lines has two integers x and y.",
        "2\n1 2\n2 3",
        &[
            ("No road is listed twice.", "simple graph (x, y)"),
            ("There is at most one road between any two towns.", "simple graph (x, y)"),
            ("Each ordered pair occurs at most once.", "distinct (x, y)"),
            (
                "The graph is connected and has neither loops nor parallel edges.",
                "connected graph (x, y); simple graph (x, y)",
            ),
            ("There are no loops.", "x != y"),
            ("No two lamps share the same cell.", "distinct (x, y)"),
            ("The graph may have loops and parallel edges.", ""),
            ("No two lamps share the same row.", "# No two lamps share the same row."),
        ],
    );
}

#[test]
fn flat_subscripts_and_powers() {
    check(
        "The first line has n. The second line has n integers",
        "3\n0 2 0",
        &[
            ("a1,…,an (ai≠ai+1).", "a[i] != a[i+1]"),
            ("a0,…,an-1 (a0=an-1=0).", "a[1] = a[n] = 0"),
            ("ai (0≤ai<1050).", "0 <= a < 10^50"),
            ("ai (0≤ai<1024).", "0 <= a < 1024"),
            ("ai (0≤ai<1048576).", "0 <= a < 1048576"),
        ],
    );
    check(
        "The first line has n. Each of the next n lines has three integers ui, vi and wi",
        "1\n1 2 3",
        &[("(ui≠vi,1≤wi≤9).", "u != v; 1 <= w <= 9")],
    );
}

#[test]
fn bounds_under_a_kind_of_query_hold_only_there() {
    let found = told(
        "The first line has q. Each of the next q lines starts with an integer t.\n\n\
         If t=1, an integer x follows (1≤x≤5).\n\nIf t=2, an integer x follows (6≤x≤9).",
        "2\n1 4\n2 6",
    );
    assert_eq!(found.constraints, ["1 <= x1 <= 5", "6 <= x2 <= 9"]);

    let listed = told(
        "The first line has q. Each of the next q lines is one of these\n\
         \"1 k x\" (1≤k≤3, 1≤x≤5) — paint it\n\"2 k x\" (1≤k≤3, 6≤x≤9) — sell it",
        "2\n1 1 4\n2 1 6",
    );
    assert_eq!(listed.input[2..], ["  1 k x1", "  2 k x2"]);
    assert_eq!(listed.constraints, ["1 <= k <= 3", "1 <= x1 <= 5", "6 <= x2 <= 9"]);
}

#[test]
fn a_quote_without_its_partner_is_no_letter() {
    let found = told("The line has a string s consisting of letters \"a\" and \"b.", "ab");
    assert_eq!(found.constraints.len(), 2, "{found:?}");
    assert_eq!(found.constraints[0], "|s| >= 1");
    assert!(found.constraints[1].starts_with("# The line"));
}
