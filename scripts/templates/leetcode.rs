mod leetcode;

// Paste the site's code between the two lines, in place of this example.
leetcode::solution! {
// LeetCode: begin
impl Solution {
    pub fn solve(nums: Vec<i32>, k: i32) -> i32 {
        nums.iter().sum::<i32>() * k
    }
}
// LeetCode: end
}
