//! Crates: inlined, left to the judge, added, or refused.

use super::bundled;
use crate::sandbox::{JUDGE, Sandbox, run};

#[test]
fn num_is_added_and_inlined_and_an_unused_import_of_it_costs_nothing() {
    let sandbox = Sandbox::new();
    let code = "fn main() { println!(\"{}\", num::integer::gcd(12_u64, 18)) }";
    sandbox.write("problems/gcd.rs", code);
    let (bundle, said) = bundled(&sandbox, "gcd", "", "6");
    said.says("added num = \"=0.4.3\"");
    assert!(bundle.len() < 30_000, "{}", bundle.len());

    let body = "fn main() { println!(\"{}\", std::cmp::max(1, 2_i32.pow(3).abs())) }\n";
    let imports =
        "#[allow(unused_imports)]\nuse num::*;\nuse itertools::Itertools as _;\nuse num::BigInt;\n";
    sandbox.write("problems/unused.rs", format!("{imports}{body}"));
    assert_eq!(sandbox.judge("bundle unused --judge codeforces --stdout").exits(0).stdout, body);
}

#[test]
fn what_a_build_script_sets_holds_and_what_it_writes_is_refused() {
    let sandbox = Sandbox::new();
    let code = "#[cfg(all(quick, level = \"2\"))] pub fn f() -> u8 { 2 }
                #[cfg(not(quick))] pub fn f() -> u8 { 1 }
                pub mod made { include!(concat!(env!(\"OUT_DIR\"), \"/made.rs\")); }";
    sandbox.library("scripted", "", code);
    sandbox.write("scripted/build.rs", "fn main() {
        println!(\"cargo:rustc-cfg=quick\\ncargo:rustc-cfg=level=\\\"2\\\"\");
        std::fs::write(std::env::var(\"OUT_DIR\").unwrap() + \"/made.rs\", \"pub fn g() {}\").unwrap() }");
    sandbox.write("problems/p.rs", "fn main() { println!(\"{}\", scripted::f()) }");
    bundled(&sandbox, "p", "", "2");
    sandbox.write("problems/p.rs", "fn main() { scripted::made::g() }");
    sandbox
        .judge("bundle p")
        .exits(1)
        .says("scripted cannot be inlined: it has a build script that");
}

#[test]
fn a_judge_s_crate_goes_by_its_own_name_whatever_cargo_s_folders() {
    let sandbox = Sandbox::new();
    sandbox.edit("Cargo.toml", "itertools = \"=0.14.0\"", "");
    sandbox.depend("tools = { package = \"itertools\", version = \"=0.14.0\" }");
    let code = "fn main() { println!(\"{}\", tools::max([1, 2]).unwrap()) }\n";
    sandbox.write("problems/p.rs", code);
    let mut bundle = sandbox.command(JUDGE);
    bundle.args(["bundle", "p", "--judge", "atcoder", "--stdout"]);
    bundle.env("CARGO_TARGET_DIR", sandbox.target.join("new-layout"));
    bundle.env("RUSTC_BOOTSTRAP", "1").env("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "true");
    let file = run(&mut bundle, "").exits(0).stdout;
    assert_eq!(file, format!("{code}\nextern crate itertools as tools;\n"));
}

#[test]
fn another_version_than_the_judge_s_is_named_with_the_line_to_write() {
    let sandbox = Sandbox::new();
    let table =
        "[near]\ntitle = \"Near\"\neditions = [\"2021\"]\ncrates = { proconio = \"0.4.5\" }";
    sandbox.write("scripts/judges.toml", table);
    let advice = "Near has proconio 0.4.5, not 0.5.0; to use that, write in Cargo.toml: proconio = \"=0.4.5\"";
    sandbox.write("problems/p.rs", "fn main() { proconio::input! { _n: u8 } }");
    sandbox.judge("bundle p --judge near").exits(0).says(advice);
    sandbox.edit("problems/p.rs", "fn main", "#[proconio::derive_readable] struct P(u8);\nfn main");
    sandbox.judge("bundle p --judge near").exits(1).says("is a proc macro").says(advice);
}
