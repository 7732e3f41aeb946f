use super::copy::{Browser, copied, describe, described};
use crate::import::statement::{OwnFormat, Statement};
use crate::input::parse::{parse, parse_rules};

const FORMAT: &str = "$N$ $M$ $X$\n$S$\n$A_1$ $…$ $A_N$\n$u_1$ $v_1$\n$⋮$\n$u_M$ $v_M$";
const SAMPLE: &str = "3 2 -4\nab\n1 2 3\n1 2\n2 3";

/// The lines for one sentence, with `; ` between them.
fn rules(sentence: &str) -> String {
    let mut lines = described(sentence, FORMAT, SAMPLE).constraints;
    lines.retain(|line| line != "|s| >= 1");
    lines.join("; ")
}

#[test]
fn formulas() {
    for (sentence, expected) in [
        ("$1≤N,M≤2×10^5$", "1 <= n, m <= 2e5"),
        ("$−10^{18}≤X≤200,000$", "-1e18 <= x <= 200000"),
        ("$0≤M≤min(N(N−1)/2,10^3)$", "0 <= m <= min(n*(n-1)/2, 1e3)"),
        ("$NM≤100$", "n*m <= 100"),
        ("$1≤N≤9,1≤M≤8$", "1 <= n <= 9; 1 <= m <= 8"),
        ("$1≤A_i≤i$ $(1≤i≤N)$", "1 <= a <= i"),
        ("$∣X∣≤100$", "-100 <= x <= 100"),
        ("$1≤∣S∣≤10$", "1 <= |s| <= 10"),
        ("$1≤A_1<A_2<⋯<A_N≤10^9$", "1 <= a <= 1e9; increasing a"),
        ("$A_i≤A_{i+1}$", "sorted a"),
        ("$1=A_1<⋯<A_N$", "1 <= a; increasing a; 1 = a[1]"),
        ("$A_1+⋯+A_N≤50$", "sum of a <= 50"),
        ("$u_i∈{1,2}$", "u in {1, 2}"),
        ("$u_i≠v_i$", "u != v"),
        ("$A_i≠A_j$ $(i≠j)$", "distinct a"),
        ("If $i≠j$, then $(u_i,v_i)≠(u_j,v_j)$.", "distinct (u, v)"),
        ("$(N,M)≠(0,0)$", "(n, m) != (0, 0)"),
    ] {
        assert_eq!(rules(sentence), expected, "{sentence}");
    }
}

#[test]
fn sentences_in_both_languages() {
    for (english, japanese, expected) in [
        ("All input values are integers.", "入力される値はすべて整数である。", ""),
        (
            "$N$ is an integer between $1$ and $9$, inclusive.",
            "$N$ は $1$ 以上 $9$ 以下の整数",
            "1 <= n <= 9",
        ),
        ("$M$ is even.", "$M$ は偶数", "m is even"),
        ("$N$ and $M$ are distinct.", "$N$ と $M$ は相異なる", "n != m"),
        ("All $A_i$ are different.", "$A_i$ はすべて異なる", "distinct a"),
        (
            "$A$ is a permutation of $(1,2,…,N)$.",
            "$A$ は $(1,2,…,N)$ の順列",
            "1 <= a <= n; permutation a",
        ),
        ("The given graph is a tree.", "与えられるグラフは木である", "tree (u, v)"),
        (
            "The graph is simple and connected.",
            "グラフは単純かつ連結",
            "simple graph (u, v); connected graph (u, v)",
        ),
        ("$S$ consists of a, b, and -.", "$S$ は a, b, - からなる", "s consists of ab-"),
        ("Each character of $S$ is a or b.", "$S$ の各文字は a または b", "s consists of ab"),
        ("$S$ is ab or cd.", "$S$ は ab, cd のいずれか", "s in {ab, cd}"),
        (
            "$S$ is a string of length $M$ consisting of lowercase English letters.",
            "$S$ は長さ $M$ の英小文字からなる文字列",
            "|s| = m; s consists of a-z",
        ),
    ] {
        assert_eq!([rules(english), rules(japanese)], [expected; 2], "{english}");
    }
}

#[test]
fn what_is_not_wholly_understood_stays_as_words() {
    for (sentence, expected) in [
        ("$N$ is lucky.", "# N is lucky."),
        ("$S$ contains at least one vowel.", "# S contains at least one vowel."),
        ("$A_i≤9$ $(2≤i≤N)$", "# A_i≤9 (2≤i≤N)"),
        ("$A_i≠u_j$", "# A_i≠u_j"),
        ("If $N$ is lucky, then $M≤2$.", "# If N is lucky, then M≤2."),
        ("$1≤M≤N≤A_1$", "1 <= m <= n; # 1≤M≤N≤A_1"),
        (
            "$S$ is a string of length $2$ that is no palindrome.",
            "|s| = 2; # S is a string of length 2 that is no palindrome.",
        ),
        // The sample breaks these.
        ("$1≤X≤9$", "# 1≤X≤9"),
        ("$N$ is even.", "# N is even."),
    ] {
        assert_eq!(rules(sentence), expected);
    }
}

#[test]
fn fractions_and_sums_as_katex_draws_them() {
    let page = "Constraints\n0≤M≤ \n2\nN(N−1)\n\u{200b}\n \n∑ \ni=1\nN\n\u{200b}\n A \ni\n\u{200b}\n ≤9\n\
                i=1\n∑\nN\n\u{200b}\n B \ni\n\u{200b}\n =M";
    assert_eq!(
        describe(page).constraints,
        ["0 <= m <= (n*(n-1))/2", "sum of a <= 9", "sum of b = m"]
    );
    let page = "Constraints\nN is even.\n0≤y \n2\nN\n\u{200b}\n \n\u{200b}\n ≤9\n1≤K≤5";
    assert_eq!(describe(page).constraints, ["n is even", "# 0≤y_{N/2}≤9", "1 <= k <= 5"]);
}

#[test]
fn constraints_alone_in_any_notation() {
    for text in [
        "Constraints\n- $1 \\leq N \\le 2 \\times 10^{5}$\n- $0 \\le A_i \\lt 2^{30}$",
        "1 <= N <= 2*10^5\n0 <= A_i < 2^30",
        "制約\n1 ≦ N ≦ 2×10⁵\n0 ≦ Ai < 2³⁰",
        "1≤𝑛≤2⋅105\n0≤𝑎𝑖<230",
    ] {
        assert_eq!(describe(text).constraints, ["1 <= n <= 2e5", "0 <= a < 2^30"], "{text}");
    }
    assert_eq!(
        describe("1≤n≤100\n1≤m≤1000\n1≤k≤250").constraints,
        ["1 <= n <= 100", "1 <= m <= 1000", "1 <= k <= 250"]
    );
}

#[test]
fn rules_must_fit_the_headers_own_input_and_the_stored_cases() {
    let statement = Statement::read("1 <= N <= 9\n1 <= K <= 9\n5 <= A_i <= 9".into()).unwrap();
    let with = |format| statement.describe(&[b"2\n3 4\n".into()], format).constraints;
    let by_header = with(OwnFormat { input: Some("n\na[n]"), code: None });
    assert_eq!(by_header, ["1 <= n <= 9", "# 1 ≤ K ≤ 9", "# 5 ≤ A_i ≤ 9"]);
    let code = "fn main() { input! { n: usize, a: [u8; n] } }";
    let by_code = with(OwnFormat { input: None, code: Some(code) });
    assert_eq!(by_code, ["1 <= n <= 9", "1 <= k <= 9", "# 5 ≤ A_i ≤ 9"]);
}

#[test]
fn leetcodes_parameters() {
    let sample = "root = [1,null,2], s = \"ab\", note = \"k=b\", words = [\"x\"], grid = [[1]], edges = [[0,1]], k = 1";
    for (sentences, expected) in [
        (
            "1 <= words.length <= 105\n-231 <= k <= 231 - 1",
            "1 <= words.length <= 1e5; -2^31 <= k <= 2^31-1",
        ),
        ("1 <= s.length, words[i].length <= 50", "1 <= |s|, |words| <= 50"),
        ("s consists of only lowercase English letters.", "s consists of a-z"),
        ("words[i] 由小写英文字母组成", "words consists of a-z"),
        ("s[i] is either 'a' or 'b'.", "s consists of ab"),
        ("The number of nodes in the tree is in the range [0, 104].", "0 <= root.length <= 1e4"),
        ("-100 <= Node.val <= 100", "-100 <= root <= 100"),
        (
            "m == grid.length\nn == grid[i].length\n1 <= m, n <= 9",
            "1 <= grid.length, grid.width <= 9",
        ),
        ("0 <= grid[i][j] <= k", "0 <= grid <= k"),
        ("edges[i] = [ai, bi]\nai != bi", "edges.inner.length = 2; edges.0 != edges.1"),
        ("All the values of words are unique.", "distinct words"),
        ("n == words[i].length\n1 <= n <= 9", "1 <= words.width <= 9"),
        ("root is a valid binary search tree.\n0 <= Node.val", "increasing root; 0 <= root"),
        ("root is balanced.", "# root is balanced."),
        ("2 <= k <= 9", "# 2 ≤ k ≤ 9"),
    ] {
        let page = format!(
            "Example 1:\nInput: {sample}\nOutput: 1\nConstraints:\n\n{sentences}\nFollow up: 1 <= k"
        );
        assert_eq!(describe(&page).constraints.join("; "), expected);
    }
}

#[test]
fn a_promise_in_leetcodes_first_sentence() {
    for (task, sample, expected) in [
        (
            "Given the root of a binary search tree, return its depth.",
            "root = [2,1,3]",
            "increasing root",
        ),
        ("Given a sorted array nums, find its mode.", "nums = [1,1,2]", "sorted nums"),
        (
            "Given the root of a tree, determine if it is a binary search tree.",
            "root = [2,1,3]",
            "",
        ),
        (
            "Given two sorted arrays, merge them.",
            "a = [1], b = [2]",
            "# Given two sorted arrays, merge them.",
        ),
    ] {
        let page = format!("{task}\nExample 1:\nInput: {sample}\nOutput: 1");
        assert_eq!(describe(&page).constraints.join("; "), expected);
    }
}

#[test]
fn whatever_is_written_can_be_read_back() {
    let pieces: Vec<_> = "N|A_i|A_N|S|≤|≤|<|≠|=|,| |1|10^9|…|(|)|{|}|\n|∑|-|min| is | consists of | or |は|a|é|_|^|\u{200b}\n |∣"
        .split('|')
        .collect();
    let (mut rng, mut rules) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..300 {
        let mut noise =
            || (0..rng.usize(..4)).map(|_| pieces[rng.usize(..pieces.len())]).collect::<String>();
        let page = format!(
            "Constraints\n{}1≤N{}\n{}{}\nInput\nN S{}\nA_1 … A_N\nOutput\nSample Input 1\n1 a\n2\nSample Output 1\n3",
            noise(),
            noise(),
            noise(),
            noise(),
            noise()
        );
        let found = describe(&page);
        let (input, constraints) = (found.input.join("\n"), found.constraints.join("\n"));
        let read = if input.is_empty() {
            parse_rules(&constraints).err()
        } else {
            parse(&input, &constraints).err()
        };
        assert!(read.is_none(), "{page}\n{read:?}");
        rules += found.constraints.iter().filter(|line| line.contains("<=")).count();
    }
    assert!(rules > 20, "{rules}");
}

#[test]
fn what_only_looks_like_a_heading_a_range_or_a_kind() {
    let rules = |constraints, format, sample| described(constraints, format, sample).constraints;
    assert_eq!(rules("$1≤A,C≤9$\n$A≠C$", "$A$ $C$", "1 2"), ["1 <= a, c <= 9", "a != c"]);
    assert_eq!(rules("Each character of $S$ is +, -, or =.", "$S$", "+-"), ["s consists of +=-"]);
}

#[test]
fn spaces_at_line_ends_may_be_trimmed_or_added() {
    let page = "Score : $100$ points\nConstraints\n$1≤N≤10^5$\n$1≤A_i≤10^9$\n\
                Input\nIt has the following format:\n\n$N$\n$A_1$ $…$ $A_N$\nOutput\nPrint it.\n\
                Sample Input 1\nCopy\n2\n3 4\nSample Output 1\nCopy\n7\nFor $i=1$, take it.\n";
    let read = |text: String| {
        let statement = Statement::read(text.into_bytes()).unwrap();
        (statement.describe(&[], OwnFormat::default()), statement.samples)
    };
    let page = copied(page, Browser::Plain);
    let (description, samples) = read(page.clone());
    assert_eq!(description.constraints, ["1 <= n <= 1e5", "1 <= a <= 1e9"]);
    assert_eq!(samples[0].answer.as_deref(), Some(&b"7\n"[..]));
    let trimmed = page.lines().flat_map(|line| [line.trim_end_matches(' '), "\n"]).collect();
    for text in [trimmed, page.replace('\n', " \n")] {
        assert_eq!(read(text), (description.clone(), samples.clone()));
    }
}
