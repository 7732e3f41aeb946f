//! What is read from a bundle's text, with nothing compiled.

use super::inspect::Inspector;
use super::releases::added_after;
use crate::workspace::judges::{Judge, RustVersion, System};

fn judge(rustc: u32, os: System) -> Judge {
    let mut judge = Judge::default();
    (judge.rustc, judge.os, judge.cfg) = (RustVersion(rustc), os, vec!["ONLINE_JUDGE".into()]);
    judge
}

/// The releases that `body` needs, of those after `rustc`.
fn needs(rustc: u32, body: &str) -> Vec<u32> {
    let (text, judge) = (format!("fn main() {{ {body} }}"), judge(rustc, System::Linux));
    let found = Inspector::new(&text, &judge).novelties(&|_| None).unwrap();
    found.iter().map(|found| found.0.since.0).collect()
}

#[test]
fn each_row_of_the_table_is_found_until_its_release() {
    let examples: Vec<_> = include_str!("../../../tests/fixtures/novelties.txt").lines().collect();
    assert_eq!(examples.len(), added_after(RustVersion(0)).len());
    for example in examples {
        let (since, body) = example.strip_prefix("1.").unwrap().split_once(' ').unwrap();
        let since: u32 = since.parse().unwrap();
        assert_eq!(needs(since - 1, body), [since], "{body}");
        assert_eq!(needs(since, body), [0; 0], "{body}");
    }
}

#[test]
fn what_only_looks_new_passes() {
    for body in [
        "use std::mem::size_of; size_of::<u8>();",
        "use std::mem::*; size_of::<u8>();",
        "std::mem::size_of::<u8>(); a.size_of(1);",
        "fn size_of(a: u8) {} size_of(1);",
        "thread_local! { static A: u8 = const { 1 }; }",
        "match x { 0..=9 | 10.. => a[0..10], [a, ..] => 1 }",
        "let (a, b): (Vec<u8>, Vec<u8>) = i.unzip(); let (): () = i.collect(); i.collect::<Vec<(u8, u8)>>();",
        "#[cfg(not(ONLINE_JUDGE))] { size_of::<u8>(); }",
    ] {
        assert_eq!(needs(75, body), [0; 0], "{body}");
    }
}

fn names(found: Vec<(String, usize)>) -> String {
    Vec::from_iter(found.into_iter().map(|found| found.0)).join(" ")
}

#[test]
fn windows_lacks_what_only_unix_has() {
    for (text, lacked) in [
        ("use std::os::unix::io::FromRawFd;", "std::os::unix"),
        ("use std::{fs::File, os::{raw::c_int, fd::FromRawFd}};", "std::os::fd"),
        ("use std::os; fn f() { os::linux::x() }", "std::os::linux"),
        ("extern \"C\" { fn mmap(a: usize) -> usize; fn getchar() -> i32; }", "mmap"),
        ("fn f() { File::open(\"/dev/stdin\") }", "/dev/stdin"),
        (
            "#[cfg(not(unix))] use std::os::fd; #[cfg(ONLINE_JUDGE)] use std::os::unix;",
            "std::os::fd std::os::unix",
        ),
        (
            "#[cfg(unix)] use std::os::unix; #[cfg(target_os = \"linux\")] fn f() { std::os::fd::x() }",
            "",
        ),
        ("mod m { #![cfg(not(windows))] use a; use std::os::unix; } // std::os::unix", ""),
        ("use std::os::raw; fn mmap() {} mod os { mod unix {} } use os::unix;", ""),
    ] {
        assert_eq!(names(Inspector::new(text, &judge(89, System::Windows)).unix_only()), lacked);
        assert_eq!(names(Inspector::new(text, &judge(89, System::Linux)).unix_only()), "");
    }
}

#[test]
fn only_prints_that_will_run_count() {
    for (text, printing) in [
        (
            "fn f() { let x = dbg!(1); std::eprintln!(); println!(\"dbg!()\"); } // dbg!()",
            "dbg eprintln",
        ),
        (
            "fn f() { #[cfg(debug_assertions)] eprintln!(); #[cfg(feature = \"local\")] { dbg!(); } eprint!(); }",
            "eprint",
        ),
        (
            "fn f() { if cfg!(debug_assertions) { dbg!(); } if !cfg!(ONLINE_JUDGE) && a { dbg!(); } }",
            "",
        ),
        ("fn f() { eprint!(); eprintln!(\"why\"); std::process::exit(2) }", "eprint"),
        ("fn f() { if cfg!(debug_assertions) || a { dbg!(); } }", "dbg"),
        (
            "macro_rules! a { () => { dbg!() } } macro_rules! b { () => { a!() } } fn f() { b!() }",
            "b",
        ),
        ("macro_rules! unused { () => { eprintln!() } } #[test] fn t() { dbg!() }", ""),
        (
            "macro_rules! dbg { () => { #[cfg(debug_assertions)] eprintln!() } } fn f() { dbg!() }",
            "",
        ),
    ] {
        let judge = judge(89, System::Linux);
        assert_eq!(names(Inspector::new(text, &judge).debug_prints()), printing, "{text}");
    }
}
