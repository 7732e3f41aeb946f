//! Small programs with planted bugs.

use crate::sandbox::Sandbox;
use std::fs;

/// `mode()` is the text of the file `mode`, so that one build can serve many runs.
pub fn program(input: &str, answer: &str) -> String {
    let mode = "fn mode() -> String { std::fs::read_to_string(\"mode\").unwrap() }";
    format!(
        "#![allow(unused)] use proconio::{{input, marker::*}}; {mode}\nfn main() {{ input! {{ {input} }} println!(\"{{:?}}\", {{ {answer} }}); }}"
    )
}

pub fn plant(sandbox: &Sandbox, name: &str, input: &str, wrong: &str, right: &str) {
    sandbox.write(&format!("problems/{name}.rs"), program(input, wrong));
    sandbox.write(&format!("problems/{name}/brute.rs"), program(input, right));
}

/// A setting of several lines, with `;` for their ends.
pub fn lines(key: &str, text: &str) -> String {
    format!("{key} = '''\n{}\n'''\n", text.replace(';', "\n"))
}

/// The input that is saved, as one line; the case is removed again.
pub fn counterexample(sandbox: &Sandbox, name: &str, flags: &str) -> String {
    sandbox.judge(&format!("stress {name} --runs 20000 {flags}")).exits(1).says("saved as");
    let path = format!("testcases/{name}/stress-1.in");
    let input = sandbox.read(&path);
    fs::remove_file(sandbox.root.join(&path)).unwrap();
    let _ = fs::remove_file(sandbox.root.join(path).with_extension("out"));
    input.split_whitespace().collect::<Vec<_>>().join(" ")
}
