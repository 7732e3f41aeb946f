//! Bundles, checked with a bare rustc that knows nothing of this project.

use crate::sandbox::{Sandbox, run};

const PRELUDE: &str = "use itertools::{Itertools, iproduct};\nuse proconio::input;\n";

/// Bundles, and runs the result on `input` without the tool's help.
#[track_caller]
fn bundled(sandbox: &Sandbox, name: &str, input: &str, answer: &str) -> String {
    sandbox.case(&format!("{name}/1"), input, answer);
    sandbox
        .judge(&format!("bundle {name} --judge codeforces"))
        .exits(0)
        .says("bytes; on codeforces, choose Rust 2021");
    let path = format!("target/submit/{name}.rs");
    run(sandbox.command("rustc").args(["--edition=2021", "-o", "bare", &path]), "").exits(0);
    assert_eq!(run(&mut sandbox.command(sandbox.root.join("bare")), input).stdout.trim(), answer);
    sandbox.read(&path)
}

#[test]
fn the_solution_comes_first_and_unchanged() {
    let sandbox = Sandbox::new().with("tiles");
    let source = format!("// 赤と黒 é\n{}// no line end", sandbox.read("problems/tiles.rs"))
        .replace('\n', "\r\n");
    sandbox.write("problems/tiles.rs", &source);
    let bundle = bundled(&sandbox, "tiles", "2 1 @.", "2");
    assert!(
        bundle.starts_with(&source) && bundle.len() < 32_000 && !bundle.contains("mod itertools")
    );
    assert!(
        bundle.contains("proconio 0.5.0")
            && bundle.contains("Copyright 2019 statiolake")
            && bundle.contains("Permission is hereby granted")
    );
    assert_eq!(sandbox.judge("bundle tiles --judge atcoder --stdout").exits(0).stdout, source);
}

#[test]
fn itertools_fits() {
    let sandbox = Sandbox::new();
    sandbox.write("problems/five.rs", format!("{PRELUDE}fn main() {{ input! {{ a: [u32] }}
        let rising = a.iter().permutations(2).filter(|p| p.iter().tuple_windows().all(|(x, y)| x < y)).count();
        println!(\"{{rising}} {{}} {{}}\", a.iter().sorted().join(\",\"), iproduct!(&a, &a).count()); }}"));
    let size = bundled(&sandbox, "five", "3 3 1 2", "3 1,2,3 9").len();
    assert!(size < 30_000, "{size}");
    sandbox.write("problems/many.rs", format!("{PRELUDE}fn main() {{ input! {{ a: [u32] }} let i = || a.iter().copied();
        let counts = [i().permutations(2).count(), i().combinations(2).count(), i().tuple_windows::<(_, _)>().count(),
            i().tuple_combinations::<(_, _)>().count(), i().unique().count(), i().dedup().count(), i().counts().len(),
            i().chunk_by(|x| *x).into_iter().count(), i().cartesian_product(i()).count(), iproduct!(i(), i()).count(),
            itertools::izip!(i(), i()).count(), (0..2).map(|_| i()).multi_cartesian_product().count(),
            i().position_max().unwrap(), i().minmax().into_option().unwrap().1 as usize, i().sorted().collect_vec().len()];
        println!(\"{{}}\", counts.iter().join(\" \")); }}"));
    bundled(&sandbox, "many", "3 1 1 2", "6 3 2 3 2 2 2 2 9 9 3 9 2 2 3");
}

#[test]
fn modules_and_paths_as_rustc_reads_them() {
    let sandbox = Sandbox::new();
    sandbox.library("mine", "[dependencies]\nitertools = \"0.14\"\n[features]\nslow = []", "
        extern crate alloc;
        pub mod prelude { pub use crate::{shout, dsu::*}; }
        pub mod dsu {
            use itertools::Itertools;
            const MOD: u32 = 7;
            pub struct Dsu;
            impl Dsu {
                #[cfg(not(feature = \"slow\"))]
                pub fn merge(&self) -> alloc::string::String { format!(\"{MOD}{}\", [1, 2].iter().join(\"\")) }
                #[cfg(feature = \"slow\")]
                pub fn merge(&self) -> String { never_compiled() }
                pub fn never_called(&self) {}
            }
        }
        #[macro_export] macro_rules! shout { () => { $crate::dsu::Dsu.merge() } }");
    sandbox.write("problems/util/mod.rs", "pub mod bar;\n#[path = \"odd name.rs\"]\npub mod odd;\n\n/// Not needed.\npub fn never_called() {}\n");
    sandbox.write("problems/util/odd name.rs", "pub fn read() -> u8 { input! { x: u8 } x }");
    sandbox.write("problems/util/bar.rs", "pub mod inline { pub mod leaf; }");
    sandbox.write("problems/util/bar/inline/leaf.rs", "use ::itertools::Itertools;\n// Mine, and kept.\npub fn text() -> String { itertools::repeat_n(0, 2).join(\"-\") }");
    sandbox.write("problems/p.rs", "#[macro_use] extern crate proconio;\nuse itertools::{self, EitherOrBoth};\nuse mine::prelude::*;\nuse proconio::{fastout as quick, marker::Chars};\nmod util;\n
        #[quick]\nfn main() { let x: u64 = util::odd::read().try_into().unwrap(); print!(\"{x} \"); println!(\"{} {} {}\", util::bar::inline::leaf::text(), shout!(), ::mine::dsu::Dsu.merge()); println!(); }");
    let bundle = bundled(&sandbox, "p", "5", "5 0-0 712 712");
    assert!(
        bundle.contains("// Mine, and kept.")
            && !bundle.contains("never_")
            && !bundle.contains("Not needed"),
        "{bundle}"
    );
    for judge in ["any", "atcoder"] {
        sandbox.judge(&format!("bundle p --judge {judge}")).exits(0);
    }

    // `merge` also names a large part of itertools, which only rustc can show to be unused.
    sandbox.write(
        "scripts/judges.toml",
        format!("[small]\nlimit = {}\neditions = [\"2021\"]", bundle.len() - 3000),
    );
    sandbox.judge("bundle p --judge small").exits(0);
    sandbox.edit("scripts/judges.toml", "\"2021\"", "\"2021\", \"2024\"");
    sandbox.edit("problems/p.rs", "println!();", "if let Some(_) = Some(1) && true {}");
    sandbox.judge("bundle p --judge small").exits(0).says("choose Rust 2024");
    sandbox.write("scripts/judges.toml", "[small]\nlimit = 5000\neditions = [\"2024\"]");
    sandbox.judge("bundle p --judge small").exits(1).says("the limit is 5,000").says("proconio (");
    sandbox.write("scripts/judges.toml", "[small]\nlimt = 5000");
    sandbox
        .judge("bundle p --judge small")
        .exits(2)
        .says("scripts/judges.toml:2: unknown field `limt`");
}

#[test]
fn a_failure_hands_over_no_file() {
    let sandbox = Sandbox::new();
    sandbox.library("scripted", "", "pub fn f() {}");
    sandbox.write("scripted/build.rs", "fn main() {}");
    sandbox.case("p/1", "", "4");
    let editions_differ = "fn main() { println!(\"{}\", std::mem::size_of_val(&[0_u32].into_iter().next().unwrap())) }";
    for (code, judge, status, cause) in [
        (editions_differ, "cses", 1, "expected `4`, got `8`"),
        (
            "fn main() { if let Some(x) = Some(4) && x > 0 { println!(\"4\") } }",
            "aoj",
            1,
            "edition 2018",
        ),
        (
            "fn main() { let _: u8 = [4].into_iter().max().unwrap(); }",
            "aoj",
            1,
            "write `IntoIterator::into_iter(a)`",
        ),
        ("fn main() { println!(\"{}\", 16_u32.isqrt()) }", "cses", 1, "isqrt"),
        ("fn main() { nonsense }", "luogu", 1, "problems/p.rs:1:13"),
        ("fn main() {", "luogu", 1, "problems/p.rs:1:"),
        (
            "#[proconio::derive_readable] struct P(u8); fn main() {}",
            "luogu",
            1,
            "`derive_readable` is a proc macro",
        ),
        (
            "fn main() { scripted::f() }",
            "luogu",
            1,
            "scripted cannot be inlined: it has a build script",
        ),
        ("fn main() { include_str!(\"p.rs\"); }", "luogu", 1, "`include_str!`"),
        ("fn main() {}", "leetcode", 1, "no `impl Solution`"),
        ("fn main() {}", "topcoder", 2, "choose from any, aoj, atcoder"),
        (
            "//! ```toml\n//! url = \"http://poj.org/problem?id=1979\"\n//! ```\nfn main() {}",
            "",
            2,
            "POJ takes no Rust",
        ),
    ] {
        sandbox.write("problems/p.rs", code);
        sandbox.write("target/submit/p.rs", "stale");
        let flag = if judge.is_empty() { String::new() } else { format!(" --judge {judge}") };
        sandbox.judge(&format!("bundle p{flag}")).exits(status).says(cause);
        assert!(
            sandbox.list("target/submit").is_empty() && sandbox.list("target") == ["submit"],
            "{code}"
        );
    }
    sandbox.write(
        "problems/p.rs",
        "fn main() { if let Some(x) = Some(4) && x > 0 { println!(\"4\") } }",
    );
    sandbox.judge("bundle p --judge codeforces").exits(0).says("choose Rust 2024");
    sandbox
        .write("problems/untried.rs", "fn main() { let scripted = 1; println!(\"{scripted}\") }");
    sandbox.judge("bundle untried").exits(0).says("has no cases");
}

#[test]
fn leetcode_gets_only_what_impl_solution_needs() {
    let sandbox = Sandbox::new().with("stones");
    sandbox.edit(
        "problems/stones.rs",
        "use proconio",
        "#![allow(dead_code)]\nuse itertools::Itertools;\nuse proconio",
    );
    sandbox.edit("problems/stones.rs", "fewest[all]\n    }\n}", "same(fewest[all])\n    }\n}\n\n// A helper.\nfn same(x: i32) -> i32 { [x].iter().sorted().sum() }");
    let snippet = sandbox.judge("bundle stones --stdout").exits(0).stdout;
    assert!(
        snippet.contains("pub fn minimum_moves")
            && snippet.contains("// A helper.")
            && snippet.contains("use itertools"),
        "{snippet}"
    );
    for unwanted in ["fn main", "struct Solution", "proconio", "io::", "read_grid", "//!", "#!["] {
        assert!(!snippet.contains(unwanted), "{unwanted} in\n{snippet}");
    }
    sandbox.write("problems/own.rs", "struct Solution { tree: TreeNode }\nstruct TreeNode { sum: i32 }
        struct ListNode { val: i32, next: Option<Box<ListNode>> }
        impl Solution { fn new(list: ListNode) -> Self { Self { tree: TreeNode { sum: list.val } } } }
        fn main() {}");
    let snippet = sandbox.judge("bundle own --judge leetcode --stdout").exits(0).stdout;
    let kept = ["Solution", "TreeNode", "ListNode"]
        .map(|name| snippet.contains(&format!("struct {name}")));
    assert_eq!(kept, [true, true, false], "{snippet}");
}
