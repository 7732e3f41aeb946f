struct Solution;

// Paste LeetCode's block over this one. `just bundle` leaves out `main` and all below it.
impl Solution {
    pub fn solve(nums: Vec<i32>, k: i32) -> i32 {
        nums.iter().sum::<i32>() * k
    }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input = &mut text.as_str();
    // One `argument(input)` for each parameter.
    print_answer(Solution::solve(argument(input), argument(input)));
}

/// Reads `nums = [1,2]`, or just `[1,2]`.
fn argument<T: Value>(input: &mut &str) -> T {
    *input = input.trim_start_matches([',', ' ', '\r', '\n']);
    let after_name = input.trim_start_matches(|c: char| c.is_alphanumeric() || "_ ".contains(c));
    *input = after_name.strip_prefix('=').unwrap_or(input).trim_start();
    T::read(input)
}

trait Value {
    fn read(input: &mut &str) -> Self;
}

impl<T: Value> Value for Vec<T> {
    fn read(input: &mut &str) -> Self {
        *input = input.strip_prefix('[').expect("a list");
        let mut items = Vec::new();
        while !input.trim_start().starts_with(']') {
            items.push(argument(input));
        }
        *input = &input.trim_start()[1..];
        items
    }
}

macro_rules! scalars {
    ($($kind:ty)*) => {$(impl Value for $kind {
        fn read(input: &mut &str) -> Self {
            let end = input.find([',', ']', '\n']).unwrap_or(input.len());
            let quoted = input.strip_prefix('"').and_then(|rest| rest.split_once('"'));
            let (word, rest) = quoted.unwrap_or((input[..end].trim(), &input[end..]));
            *input = rest;
            word.parse().unwrap_or_else(|_| panic!("{word:?} is not a {}", stringify!($kind)))
        }
    })*};
}
scalars!(i32 i64 u32 f64 bool char String);

/// As LeetCode shows it: no spaces between items, and five decimals.
fn print_answer(answer: impl std::fmt::Debug) {
    let (mut shown, mut quote) = (String::new(), None);
    for c in format!("{answer:.5?}").chars() {
        if quote.map_or(c == '"' || c == '\'', |quote| c == quote) {
            quote = quote.xor(Some(c));
            shown.push('"');
        } else if c != ' ' || quote.is_some() {
            shown.push(c);
        }
    }
    println!("{shown}");
}
