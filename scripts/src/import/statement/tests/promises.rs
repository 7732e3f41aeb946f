//! Promises outside the list of constraints, and bounds that differ between subtasks.

use super::copy::describe;

/// A page with `story`, whose sample is a list. The result has `; ` between the lines.
fn rules(story: &str, input: &str, output: &str, constraints: &str) -> String {
    let page = format!(
        "{story}\nInput\nThe first line has an integer n.\n\
         The second line has n integers a_1,…,a_n.\n{input}\nOutput\n{output}\n\
         Constraints\n{constraints}\nExample\nInput:\n3\n1 3 2\nOutput:\n6\n"
    );
    let found = describe(&page);
    assert_eq!(found.input, ["n", "a[n]"], "{page}");
    found.constraints.join("; ")
}

#[test]
fn a_pledge_counts_wherever_it_stands() {
    for (sentence, expected) in [
        ("It is guaranteed that n is odd.", "n is odd"),
        ("You may assume that a way exists.", "# You may assume that a way exists."),
        ("ここで、n は奇数であることが保証されます。", "n is odd"),
        ("解が存在すると仮定してよい。", "# 解が存在すると仮定してよい。"),
        ("数据保证 n 是奇数。", "n is odd"),
        ("数据保证有解。", "# 数据保证有解。"),
        ("It can be proved that a way exists.", ""),
        ("The constraints guarantee that the answer fits.", ""),
        ("It is not guaranteed that a way exists.", ""),
    ] {
        let places = [[sentence, "", ""], ["", sentence, ""], ["", "", sentence]];
        for [story, input, output] in places {
            assert_eq!(rules(story, input, output, ""), expected, "{story}|{input}|{output}");
        }
    }
}

#[test]
fn a_pledge_in_a_note_after_the_samples() {
    let page = "Input\nThe line has an integer n.\nOutput\nPrint it.\n\
                Example\nInputCopy\n3\nOutputCopy\n1\nNote\nHere n is 3. It is guaranteed that n is odd.";
    assert_eq!(describe(page).constraints, ["n is odd"]);
}

#[test]
fn a_pledge_that_announces_a_list_is_owned_up_to() {
    let story = "It is guaranteed that:\nno cat sleeps twice.";
    assert_eq!(rules(story, "", "", ""), "# It is guaranteed that:");
}

#[test]
fn input_counts_beside_the_constraints() {
    for (input, expected) in [
        ("Each number is unique.", "distinct a; 1 <= n <= 9"),
        ("No two cats share a bowl.", "# No two cats share a bowl.; 1 <= n <= 9"),
        ("The bowl stands at place 1.", "1 <= n <= 9"),
    ] {
        assert_eq!(rules("", input, "", r"1 \le n \le 9"), expected);
    }
}

#[test]
fn what_the_story_says_is_given() {
    for (story, constraints, expected) in [
        ("You are given a permutation.", "", "permutation a"),
        ("You are given each number from 1 to n exactly once.", "", "permutation a"),
        ("You are given n distinct numbers.", "", "distinct a"),
        ("You are given n distinct numbers.", "a is a permutation", "permutation a"),
        ("A way is guaranteed under the constraints.", "", ""),
        ("Given n numbers, count the distinct ones.", "", ""),
        ("You are given a convex chain.", "", "# You are given a convex chain."),
        ("You are given a sorted list.", "", "# You are given a sorted list."),
    ] {
        assert_eq!(rules(story, "", "", constraints), expected);
    }
}

#[test]
fn the_story_bounds_only_what_nothing_else_does() {
    let page = "There are N (1≤N≤500) cows. Choose a K (1≤K≤2).\n\
                Input\nThe line has two integers N and K (1≤K≤9).\nOutput\nPrint it.\n\
                Sample Input\n3 1\nSample Output\n1";
    assert_eq!(describe(page).constraints, ["1 <= k <= 9", "1 <= n <= 500"]);
}

#[test]
fn queries_with_the_names_of_edges_are_no_tree() {
    let page = "You are given a tree.\nInput\nThe first line has two integers n and q.\n\
                Each of the next n-1 lines has two integers a and b.\n\
                Each of the next q lines has two integers a and b.\nOutput\nPrint it.\n\
                Constraints\n1≤a,b≤n\nExample\nInput:\n2 2\n1 2\n1 1\n1 1\nOutput:\n0";
    let found = describe(page);
    assert_eq!(found.input, ["n q", "n-1 times:", "  a b", "q times:", "  a2 b2"]);
    assert_eq!(found.constraints, ["1 <= a, b <= n", "tree (a, b)", "1 <= a2, b2 <= n"]);
}

#[test]
fn pairs_that_are_no_more_than_the_edges_may_be_among_them() {
    let page = "Input\nThe first line has two integers m and k.\n\
                Each of the next m lines has two integers a and b.\n\
                Each of the next k lines has two integers a and b.\nOutput\nPrint it.\n\
                Constraints\n1≤k≤m\n1≤a,b≤9\nThe graph is simple.\n\
                Example\nInput:\n1 1\n1 2\n1 2\nOutput:\n0";
    let doubt = "# Each (a2, b2) may have to be another of the edges.";
    assert_eq!(describe(page).constraints.last().unwrap(), doubt);
}

#[test]
fn a_letter_that_only_names_a_length_needs_no_equation() {
    let page = "Input\nThe only line has a string of length n.\nOutput\nPrint it.\n\
                Constraints\n1≤n≤9\nExample\nInput:\nab\nOutput:\n0";
    assert_eq!(describe(page).constraints, ["1 <= |s| <= 9"]);
}

#[test]
fn subtasks_give_their_widest_bounds() {
    for (constraints, expected) in [
        ("Subtask 1 [20%]\n1≤n≤9\nSubtask 2 [80%]\n1≤n≤500", "1 <= n <= 500"),
        ("Subtask 1 [80%]\n1≤n≤500\n1≤a_i≤3\nSubtask 2 [20%]\n1≤n≤9", "1 <= n <= 500"),
        ("Subtask 1 [20%]\nn≤9\nn is odd\nFor all subtasks:\n1≤n≤500", "1 <= n <= 500"),
        (
            "For all subtasks:\n1≤a_i≤7\nSubtask 1 [20%]\n1≤n≤9\nSubtask 2 [80%]\n1≤n≤500",
            "1 <= a <= 7; 1 <= n <= 500",
        ),
        (
            "1≤n≤500\nSubtask 1 [20%]\nn≤9\nSubtask 2 [80%]\nNo additional constraints.",
            "1 <= n <= 500",
        ),
        ("对于 30% 的数据，n≤9；对于 100% 的数据，1≤n≤500。", "1 <= n <= 500"),
        (
            "对于 30% 的数据，n≤9。\n对于 100% 的数据，1≤n≤500，1≤a_i≤7。",
            "1 <= n <= 500; 1 <= a <= 7",
        ),
        // No subtask has both at once.
        (
            "Subtask 1\n1≤n≤9\n1≤a_i≤70\nSubtask 2\n1≤n≤500\n1≤a_i≤7",
            "1 <= a <= 70; # 1≤a_i≤70; 1 <= n <= 500; # 1≤n≤500",
        ),
        // Of the other tests nothing is known.
        ("Subtask 1 [20%]\n1≤n≤9", "# 1≤n≤9"),
    ] {
        assert_eq!(rules("", "", "", constraints), expected, "{constraints}");
    }
}

#[test]
fn a_length_that_leetcodes_story_names() {
    for (story, constraints, expected) in [
        ("You get an array nums of length n.", "1 <= n <= 9", "1 <= nums.length <= 9"),
        ("给你一个长度为 n 的数组 nums 。", "1 <= n <= 9", "1 <= nums.length <= 9"),
        (
            "You get nums and cost, both of size n.",
            "n <= 9",
            "nums.length <= 9; cost.length = nums.length",
        ),
        ("You get an array nums of length k.", "k <= 9", "k <= 9; nums.length = k"),
        ("You get an m x n matrix grid.", "m, n <= 9", "grid.length, grid.width <= 9"),
        ("", "nums.length == n + 1\n1 <= n <= 9", "1 <= (nums.length-1) <= 9"),
        ("It is guaranteed that k is even.", "", "k is even"),
        ("", "nums[0] == 4", "nums[1] = 4"),
    ] {
        let page = format!(
            "{story}\nExample 1:\nInput: nums = [4,5], cost = [1,1], grid = [[1]], k = 2\n\
             Output: 1\nConstraints:\n{constraints}"
        );
        assert_eq!(describe(&page).constraints.join("; "), expected);
    }
}

#[test]
fn the_sample_tells_a_permutation_in_each_row_from_one_of_the_whole_table() {
    let rules = |promise: &str, sample: &str| {
        let page = format!(
            "Constraints\n{promise}\nInput\nN M\na_{{1,1}} … a_{{1,N}}\n⋮\na_{{M,1}} … a_{{M,N}}\n\
             Output\nPrint it.\nSample Input 1\n2 2\n{sample}\nSample Output 1\n1\n"
        );
        describe(&page).constraints.join("; ")
    };
    let of_rows = rules("a_{i,1},…,a_{i,N} is a permutation of 1,…,N.", "1 2\n2 1");
    assert_eq!(of_rows, "1 <= a <= n; permutation a");
    let of_all = rules("a_{i,j} are a permutation of 1,…,NM.", "1 4\n2 3");
    assert!(!of_all.contains("permutation a") && of_all.contains("# "), "{of_all}");
}
