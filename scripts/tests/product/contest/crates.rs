//! A judge's crate that a solution names is added to the manifest.

use crate::sandbox::{JUDGE, Sandbox, run};

fn naming(sandbox: &Sandbox, crates: &str, code: &str) {
    sandbox.write("scripts/judges.toml", format!("[own]\ncrates = {{ {crates} }}\n[atcoder]\ncrates = {{ maplit = \"1.0.2\", itertools = \"0.13.0\", superslice = \"1.0.0\" }}"));
    sandbox.problem("p", "judge = \"own\"", code);
    sandbox.case("p/1", "", "1");
}

#[test]
fn a_named_crate_arrives_at_the_judge_s_version() {
    let sandbox = Sandbox::new();
    let code = "#[macro_use] extern crate maplit; use itertools::Itertools; use superslice::Ext;
        fn main() { println!(\"{}\", btreeset![3, 5].into_iter().collect_vec().lower_bound(&4)) }";
    naming(&sandbox, "maplit = \"1.0.1\", superslice = \"*\"", code);
    let ran = sandbox
        .judge("test")
        .exits(0)
        .says("added maplit = \"=1.0.1\" to Cargo.toml, as own has it");
    ran.says("added superslice = \"=1.0.0\" to Cargo.toml, as atcoder has it");
    assert!(sandbox.read("Cargo.toml").contains("itertools = \"=0.14.0\""));
}

#[test]
fn one_that_cannot_be_fetched_leaves_all_as_it_was() {
    let sandbox = Sandbox::new();
    naming(&sandbox, "maplit = \"77.0.0\"", "fn main() {}");
    sandbox.judge("test").exits(1);
    let files = || ["Cargo.toml", "Cargo.lock"].map(|path| sandbox.read(path));
    let before = files();
    naming(&sandbox, "maplit = \"77.0.0\"", "use maplit::hashmap; fn main() {}");
    let ran = sandbox.judge("test").exits(1).says("[dependencies]: maplit = \"=77.0.0\"");
    assert!(files() == before && !ran.stdout.contains("cargo add"), "{}", ran.stdout);
}

#[test]
fn a_crate_is_missed_however_it_is_named() {
    let sandbox = Sandbox::new();
    for (code, is_missed) in [
        ("use num::*;", true),
        ("use num::Integer;", true),
        ("use num::integer::gcd;", true),
        ("use {nothing::A, num::Zero};", true),
        ("fn f() { ::num::pow(1, 2); }", true),
        ("fn f(_: num::BigInt) {}", true),
        ("extern crate num;", true),
        ("mod num {} use num::pow;", false),
        ("mod own {} fn f() { own::num::pow(); }", false),
    ] {
        naming(&sandbox, "num = \"77\"", &format!("{code} fn main() {{}}"));
        let ran = run(sandbox.command(JUDGE).arg("test").env("CARGO_NET_OFFLINE", "true"), "");
        assert_eq!(ran.stdout.contains("num = \"77\""), is_missed, "{code}\n{}", ran.stdout);
    }
}
