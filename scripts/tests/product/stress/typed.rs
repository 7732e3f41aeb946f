//! Rules as people type them, seen from the solution's side: what it is given, and what it never is.

use super::common::{lines, program};
use crate::sandbox::{Ran, Sandbox};

/// `reads` are the entries of the solution's `input!`, and it panics unless `expected` holds.
fn stress(input: &str, rule: &str, reads: &str, expected: &str) -> Ran {
    let sandbox = Sandbox::new();
    let header = format!("{}constraints = '''\n{rule}\n'''", lines("input", input));
    sandbox.problem("p", &header, &program(reads, &format!("assert!({expected}, \"it came\")")));
    sandbox.judge("stress p --runs 100 --seed 1")
}

fn is_always(input: &str, rule: &str, reads: &str, condition: &str) -> Ran {
    stress(input, rule, reads, condition).exits(0)
}

fn is_sometimes(input: &str, rule: &str, reads: &str, condition: &str) {
    stress(input, rule, reads, &format!("!({condition})")).exits(1).says("it came");
}

#[test]
fn a_comma_may_part_two_rules() {
    let rules = "1 <= n <= 10, 1 <= a <= 1e9";
    is_sometimes("n;a[n]", rules, "n: usize, a: [u64; n]", "n == 10 && a[0] > 10");
}

#[test]
fn a_comma_may_group_digits() {
    is_sometimes("x", "1 <= x <= 2,147,483,647", "x: i32", "x == i32::MAX");
}

#[test]
fn bars_around_what_is_read_as_a_number_are_its_absolute_value() {
    is_always("a", "|a| <= 1000", "a: i64", "a.abs() <= 1000");
}

#[test]
fn bounds_with_decimals_give_reals() {
    is_sometimes("x", "0.5 <= x <= 2.5", "x: f64", "x.fract() != 0.0");
}

#[test]
fn a_class_of_letters_is_not_its_own_letters() {
    let rules = "1 <= |s| <= 9\ns consists of digits";
    is_always("s", rules, "s: Bytes", "s.iter().all(u8::is_ascii_digit)");
}

#[test]
fn dots_in_a_set_stand_for_numbers() {
    is_always("x", "x in {1, 2, ..., 9}", "x: u8", "1 <= x && x <= 9");
}

#[test]
fn the_ends_of_64_bits_are_drawn_or_owned_up_to() {
    is_always("x", "0 <= x <= 2^64 - 1", "x: u64", "true").says("nothing more is drawn");
    is_sometimes("x", "-2^63 <= x <= 0", "x: i64", "x == i64::MIN");
}

#[test]
fn subscripts_raised_digits_and_notes_are_read() {
    let rules = "1 <= n <= 5 # small\n1 <= a[i] <= 10⁹";
    is_sometimes("n;a[n]", rules, "n: usize, a: [u64; n]", "a[0] == 1_000_000_000");
}

#[test]
fn settings_in_a_fence_of_no_language_get_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("problems/p.rs", "//! ```\n//! time = \"1s\"\n//! ```\nfn main() {}");
    sandbox.case("p/1", "", "");
    sandbox.judge("test p").exits(0).says("warning: problems/p.rs:2");
}

#[test]
fn a_typed_read_value_and_nested_tuples_give_a_shape() {
    let sandbox = Sandbox::new();
    let code = "fn main() {
        let n: usize = proconio::read_value!(usize);
        proconio::input! { _rows: [(u8, (u8, u8)); n] }
    }";
    sandbox.problem("p", &lines("constraints", "1 <= n <= 5"), code);
    sandbox.judge("stress p --runs 20 --seed 1").exits(0).says("20 inputs ran");
}
