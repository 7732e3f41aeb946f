//! Formats that are told in sentences, as on Codeforces.

use super::prose::told;

#[test]
fn each_sentence_gives_its_lines() {
    for (prose, sample, expected) in [
        ("The line has two integers cost and k (1≤cost,k≤9).", "3 4", "cost k"),
        ("The line has two integers u v — the ends.", "3 4", "u v"),
        ("The line has two integers n and k, n being the larger.", "4 3", "n k"),
        ("The first line has n. The next line has an array w of size n.", "2\n3 4", "n / w[n]"),
        (
            "The first line has n. The next line has n integers. Each of the next n lines has a and b.",
            "1\n7\n3 4",
            "n / c[n] / n times: /   a b",
        ),
        ("The first line has n. The next line has the prices c1,…,cn.", "2\n3 4", "n / c[n]"),
        (
            "The first line has g, the number of games. The first line of each game has x and y.",
            "2\n1 2\n3 4",
            "g / g times: /   x y",
        ),
        (
            "The first line has t, the number of test cases. Each line has an integer x.",
            "2\n1\n3",
            "t / t times: /   x",
        ),
        (
            "The first line has m. The next m lines contain a list of roads. \
             The i-th road is given by two integers u and v.",
            "1\n1 2",
            "m / m times: /   u v",
        ),
        (
            "The first line has t. Each test case has 2 lines, each with 3 characters.",
            "1\nabc\ndef",
            "t / t times: /   2 times: /     s",
        ),
        (
            "The first line has n. The next n lines have two integers each. \
             The i-th line has two integers low and top (1≤low≤top≤9).",
            "1\n1 2",
            "n / n times: /   low top",
        ),
        (
            "The first line has n. Each of the next n lines tells of a lamp, by two integers x and y.",
            "1\n1 2",
            "n / n times: /   x y",
        ),
        (
            "The first line has n. Each of the next n lines has an integer ki — the size of a bag, \
             followed by ki integers wi,j.",
            "2\n1 5\n2 6 7",
            "n / n times: /   k w[k]",
        ),
        ("The first line has s, the second line has z.", "ab\ncd", "s / z"),
        (
            "The first line has n. The next line has n integers age1,…,agen (1≤agei≤9).",
            "1\n4",
            "n / age[n]",
        ),
        ("The first line has n. The next line has n integers x1<x2<…<xn.", "2\n4 5", "n / x[n]"),
        (
            "The first line has n. The next line has n integers t1,…,tn, i-th of them a time.",
            "2\n4 5",
            "n / t[n]",
        ),
        (
            "The first line has n. The second line has n integers h1,1,h1,2,…,h1,n. \
             The third line has n integers h2,1,h2,2,…,h2,n.",
            "1\n4\n5",
            "n / h1[n] / h2[n]",
        ),
        ("The first line has n. The next line has n2 integers bi.", "4\n1 2", "n / b[n/2]"),
        ("The first line has n. The next line has 2n integers bi.", "0\n7", "n / b[2^n]"),
        (
            "The first line has n. The next line has n(n-1)2 integers bi.",
            "3\n1 2 3",
            "n / b[n*(n-1)/2]",
        ),
        (
            "The first line has m. Then m lines follow. The i-th line begins with an integer ki. \
             Then ki integers follow.",
            "2\n1 5\n2 6 7",
            "m / m times: /   k a[k]",
        ),
        (
            "The first line has n. Then come the shelves. The first line has an integer ki. \
             The next line has ki integers wi,1,…,wi,ki.",
            "2\n1\n5\n2\n6 7",
            "n / n times: /   k /   w[k]",
        ),
        (
            "The first line has n and m. Each of the following lines has two integers u and v.",
            "3 2\n1 2\n2 3",
            "n m / m times: /   u v",
        ),
        (
            "The first line has q. Each of the next q lines starts with an integer t.\n\n\
             If t=1, two integers l and r follow.\n\nIf t=2, an integer x follows.",
            "2\n1 4 5\n2 6",
            "q / q times, one of: /   1 l r /   2 x",
        ),
        (
            "On top stand n (1≤n≤9), the cats, and h (1≤h≤9), the height. \
             Below are the weights wi (1≤wi≤9).",
            "2 7\n4 5",
            "n h / w[n]",
        ),
    ] {
        assert_eq!(told(prose, sample).input.join(" / "), expected, "{prose}");
    }
}
