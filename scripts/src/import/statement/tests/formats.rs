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

#[test]
fn triangular_tables() {
    let upper = "$N$\n$A_{1,2}$ $A_{1,3}$ $…$ $A_{1,N}$\n$A_{2,3}$ $…$ $A_{2,N}$\n$⋮$\n$A_{N−1,N}$";
    check(upper, "3\n1 2\n3", "n / n-1 times: /   a[n-i]");
    check(
        &upper.replace(",N}", ",2N}").replace("{N−", "{2N−"),
        "2\n1 2 3\n4 5\n6",
        "n / 2*n-1 times: /   a[2*n-i]",
    );
    let lower = "$N$\n$A_{1,1}$\n$A_{2,1}$ $A_{2,2}$\n$⋮$\n$A_{N,1}$ $…$ $A_{N,N}$";
    check(lower, "2\n1\n2 3", "n / n times: /   a[i]");
    assert_eq!(described("$0≤A_{i,j}≤9$", lower, "2\n1\n2 3").constraints, ["0 <= a <= 9"]);
}

/// `section` is as it was copied. `expected` is empty where no format must be written.
fn check_copied(section: &str, sample: &str, expected: &str) {
    let page =
        format!("Input\n{section}\nOutput\nPrint it.\nSample Input\n{sample}\nSample Output\n0");
    assert_eq!(describe(&page).input.join(" / "), expected, "{section}");
}

#[test]
fn formats_left_as_tex() {
    let queries = "$N~Q$\n$a _ 0$ $\\ldots$ $a _ {N - 1}$\n$\\mathrm{Query}_0$\n$\\hspace{9pt} \\vdots$\n\
                   $\\mathrm{Query}_{Q - 1}$\nEach is one of these.\n0 $p$ $x$\n1 $p$";
    check_copied(queries, "2 1\n5 6\n1 0", "n q / a[n] / q times, one of: /   0 p x /   1 p");
    check_copied(
        "$N$\n$a_{00}$ ... $a_{0,{N-1}}$\n:\n$a_{ {N-1}, 0 }$ ... $a_{ {N-1}, {N-1} }$",
        "2\n1 2\n3 4",
        "n / n times: /   a[n]",
    );
    check_copied("$T$\n$A$ $B$\n$\\vdots$\n$A$ $B$", "2\n1 2\n3 4", "t / t times: /   a b");
    let case = "$N$\n$x_0$ ... $x_{N-1}$\n";
    check_copied(
        &format!("$T$\n{case}{case}$\\vdots$"),
        "1\n2\n3 4",
        "t / t times: /   n /   x[n]",
    );
    let page = "Constraints\n$K \\in \\lbrace 2, 3 \\rbrace$\nInput\n$K$\nSample Input\n2\nSample Output\n0";
    assert_eq!(describe(page).constraints, ["k in {2, 3}"]);
}

#[test]
fn formats_with_flat_subscripts() {
    check_copied(
        "N M\nage1 x1\n:\nageM xM\nw0 ... wN-1",
        "2 1\n3 4\n5 6",
        "n m / m times: /   age x / w[n]",
    );
    check_copied("H W\nc1,1...c1,W\n...\ncH,1...cH,W", "1 2\n.#", "h w / h times: /   c");
    check_copied(
        "W H\nC11C12 ... C1W\nC21C22 ... C2W\n...\nCH1CH2 ... CHW",
        "2 1\nA0",
        "w h / h times: /   c",
    );
    check_copied("n (人数)\nb1 ... bn (点数)", "2\n3 4", "n / b[n]");
}

#[test]
fn any_name_may_stand_for_a_later_drawing() {
    let later = "\nEach is given so.\nm\nx1 ... xm";
    for first in [
        "n\nr1\n...\nrn",
        "n\nRoute 1\nRoute 2\n...\nRoute n",
        "n\nThe 1st route\n.\n.\nThe n-th route",
    ] {
        check_copied(&format!("{first}{later}"), "2\n1\n5\n2\n6 7", "n / n times: /   m /   x[m]");
    }
}

#[test]
fn data_sets_that_only_a_sentence_repeats() {
    let sets = |said: &str| format!("{said}\nn k\nb1 ... bn");
    let ended = sets("There are multiple datasets. Two zeros mark the end of the input.");
    check_copied(&ended, "1 5\n3\n2 5\n3 4\n0 0", "until 0 0: /   n k /   b[n]");
    check_copied(
        &sets("入力は複数のデータセットからなる。"),
        "1 5\n3",
        "until end: /   n k /   b[n]",
    );
    let counted = sets("The first line has the number of test cases.");
    check_copied(&counted, "1\n1 5\n3", "t / t times: /   n k /   b[n]");
    check_copied(
        "Each dataset is a word in a line. A # terminates the input.",
        "ab\ncd\n#",
        "until \"#\": /   s",
    );
    let once = sets("The value k is the number of tests that each program is run on.");
    check_copied(&once, "1 5\n3", "n k / b[n]");
    // Word by word, this sample would pass for three data sets.
    check_copied("There are multiple datasets.\nx y", "1 2 3\n4 5 6", "");
    check_copied("x y", "1 2\n3 4", "");
}

#[test]
fn queries_and_rows_told_in_prose() {
    let told =
        |rest: &str| format!("The first line has an integer q.\nThen there are q lines {rest}");
    for (rest, sample, expected) in [
        (
            "of queries. Each is \"1 a b\" or \"2 k\".",
            "2\n2 5\n1 3 4",
            "q times, one of: /   1 a b /   2 k",
        ),
        (
            "of queries. Each is \"push x\" or \"pop\".",
            "2\npush 5\npop",
            "q times, one of: /   push x /   pop",
        ),
        ("of queries:\n1lr — add;\n2x — ask.", "1\n1 3 4", "q times, one of: /   1 l r /   2 x"),
        ("describing the grid.", "2\n01\n10", "q times: /   s"),
        ("describing the grid.", "2\n0 1\n1 0", "q times: /   a[q]"),
        ("describing the roads.", "2\n1 2\n2 3", "q times: /   a b"),
    ] {
        check_copied(&told(rest), sample, &format!("q / {expected}"));
    }
    let japanese = "1 行目には整数 N，M が書かれている．\n続く M 行は道を表す．各行には整数 ui，vi が書かれている．";
    check_copied(japanese, "3 1\n1 2", "n m / m times: /   u v");
}

#[test]
fn a_letter_that_is_never_read_may_be_a_strings_length() {
    let found = describe(
        "Input\nThe first line has a string of length n, and the second line has a pattern of length m.\n\
         Constraints\n1 \\le m \\le n \\le 10^6\nExample\nInput:\nabc\nb\n\nOutput:\n1",
    );
    assert_eq!(found.input, ["s", "t"]);
    assert_eq!(found.constraints, ["1 <= |t| <= |s| <= 1e6"]);
}
