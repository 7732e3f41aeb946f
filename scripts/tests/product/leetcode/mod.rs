//! LeetCode's problems, from pasted code and a pasted statement.

mod kinds;
mod notation;
mod older;
mod stressing;

use crate::sandbox::{Sandbox, package};
use std::fs;

const BEGIN: &str = "// LeetCode: begin\n";
const END: &str = "// LeetCode: end\n";

/// A file of `tests/fixtures/leetcode`.
fn fixture(name: &str) -> String {
    fs::read_to_string(package().join("tests/fixtures/leetcode").join(name)).unwrap()
}

impl Sandbox {
    /// Puts `code` between the marker lines of a file.
    fn paste(&self, path: &str, code: &str) {
        let text = self.read(path);
        let (before, after) = (text.split_once(BEGIN).unwrap().0, text.split_once(END).unwrap().1);
        self.write(path, format!("{before}{BEGIN}{code}{END}{after}"));
    }

    fn leetcode(&self, name: &str, code: &str) {
        self.judge(&format!("new {name} --judge leetcode")).exits(0);
        self.paste(&format!("problems/{name}.rs"), code);
    }

    /// The problem with this name among the fixtures, from its code and its statement.
    fn pasted(&self, name: &str) {
        self.leetcode(name, &fixture(&format!("{name}.rs")));
        self.write("statement", fixture(&format!("{name}.txt")));
        self.judge(&format!("add {name} statement")).exits(0);
    }
}
