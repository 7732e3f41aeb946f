use super::copy::{describe, described};

/// `expected` has ` / ` between its lines.
fn check(format: &str, sample: &str, expected: &str) {
    assert_eq!(described("", format, sample).input.join(" / "), expected, "{format}");
}

#[test]
fn lists_rows_and_grids() {
    check("$N$ $K$\n$A_1$ $A_2$ $…$ $A_N$", "2 5\n3 4", "n k / a[n]");
    check("$N$\n$A_0$ $…$ $A_{N−1}$\n$P_2$ $…$ $P_N$", "2\n3 4\n1", "n / a[n] / p[n-1]");
    check("$N$\n$A_1$ $…$ $A_{2N}$", "1\n3 4", "n / a[2*n]");
    check("$M$\n$u_1$ $v_1$\n$⋮$\n$u_M$ $v_M$", "2\n1 2\n2 3", "m / m times: /   u v");
    check(
        "$H$ $W$\n$A_{11}$ $...$ $A_{1W}$\n$:$\n$A_{H1}$ $...$ $A_{HW}$",
        "1 2\n3 4",
        "h w / h times: /   a[w]",
    );
    check(
        "$B_{1,1}$ $B_{1,2}$\n$B_{2,1}$ $B_{2,2}$\n$B_{3,1}$ $B_{3,2}$",
        "1 2\n3 4\n5 6",
        "3 times: /   b[2]",
    );
    check("$x_1$ $y_1$ $x_2$ $s_x$", "1 2 3 4", "x1 y1 x2 sx");
    check("$N$ $n$", "1 2", "n nn");
}

#[test]
fn ragged_lists() {
    let format = "$N$\n$L_1$ $a_{1,1}$ $…$ $a_{1,L_1}$\n$⋮$\n$L_N$ $a_{N,1}$ $…$ $a_{N,L_N}$";
    check(format, "2\n1 7\n2 8 9", "n / n times: /   l a[l]");
}

#[test]
fn the_samples_say_whether_cells_touch() {
    for row in
        ["$S_{R,1}S_{R,2}…S_{R,W}$", "$S_{R,1}$$S_{R,2}$$…$$S_{R,W}$", "$S_{R,1}$ $…$ $S_{R,W}$"]
    {
        let format = format!("$H$ $W$\n{}\n$⋮$\n{}", row.replace('R', "1"), row.replace('R', "H"));
        let grid = described("$S_{i,j}$ is # or ..", &format, "2 3\n#.#\n...");
        assert_eq!(grid.input, ["h w", "h times:", "  s"], "{format}");
        assert_eq!(grid.constraints, ["s consists of #.", "|s| = w"]);
    }
}

#[test]
fn test_cases_and_queries() {
    let cases =
        "$T$\n$case_1$\n$⋮$\n$case_T$\nEach test case is given as follows:\n\n$N$\n$A_1$ $…$ $A_N$";
    check(cases, "2\n1\n5\n2\n6 7", "t / t times: /   n /   a[n]");
    let queries = "$Q$\n$query_1$\n$⋮$\n$query_Q$\nEach query has one of these forms:\n\n$1$ $x$ $y$\n$2$ $x$\n$3$";
    check(queries, "3\n3\n1 4 5\n2 6", "q / q times, one of: /   1 x y /   2 x /   3");
    let bounds =
        "For each query of the first type, $1≤x≤5$.\n$1≤x≤9$ for queries of type $2$.\n$y≥0$";
    let apart = described(bounds, queries, "2\n1 4 5\n2 6");
    assert_eq!(apart.input[2..], ["  1 x1 y", "  2 x2", "  3"]);
    assert_eq!(apart.constraints, ["1 <= x1 <= 5", "1 <= x2 <= 9", "y >= 0"]);
}

#[test]
fn the_forms_of_a_query_may_be_listed_in_the_task() {
    let page = "Problem Statement\nHandle these.\n1 x: add x.\n2: print the sum.\nInput\nQ\nQuery_1\n:\nQuery_Q\n\
                Output\nThe sums.\nSample Input 1\n2\n1 5\n2\nSample Output 1\n5";
    assert_eq!(describe(page).input, ["q", "q times, one of:", "  1 x", "  2"]);
}

#[test]
fn a_format_that_does_not_read_a_sample_to_its_end_is_dropped() {
    for sample in ["2\n3", "2\n3 4 5"] {
        let found = described("$1≤N≤9$", "$N$\n$A_1$ $…$ $A_N$", sample);
        assert_eq!(
            (found.input.len(), &found.constraints[..]),
            (0, &["1 <= n <= 9".to_owned()][..])
        );
    }
}

#[test]
fn a_sample_shows_what_is_no_integer() {
    assert_eq!(described("", "$S$ $X$", "abc 2.5").constraints, ["|s| >= 1", "x is real"]);
}

#[test]
fn a_format_told_in_sentences() {
    let page = "Input\nThe first line contains one integer t\n(1≤t≤104\n) — the number of test cases.\n\n\
        The first line of each test case contains two integers n\nand m\n(2≤n≤2⋅105\n; 1≤m≤100\n).\n\n\
        The second line contains n\ndistinct integers 𝑎1,𝑎2,…,𝑎𝑛\n(0≤𝑎𝑖<230\n) — the lamps.\n\n\
        The third line contains a binary string s\nof length n\n.\n\n\
        Each of the next m\nlines contains two integers li\nand ri\n(1≤li≤ri≤n\n). No two of them nest.\n\n\
        It is guaranteed that the sum of n\nover all test cases does not exceed 2⋅105\n.\n\n\
        Output\nPrint it.\n\nExample\nInputCopy\n1\n2 1\n5 6\n01\n1 2\nOutputCopy\n3";
    let found = describe(page);
    assert_eq!(
        found.input.join(" / "),
        "t / t times: /   n m /   a[n] /   s /   m times: /     l r"
    );
    assert_eq!(
        found.constraints.join("; "),
        "1 <= t <= 1e4; 2 <= n <= 2e5; 1 <= m <= 100; distinct a; 0 <= a < 2^30; s consists of 01; \
         |s| = n; 1 <= l <= r <= n; # No two of them nest.; sum of n <= 2e5"
    );
}
