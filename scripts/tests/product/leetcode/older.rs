//! What users of release 1 have: its template, edited or not, and solutions with their own `main`.

use crate::sandbox::Sandbox;
use std::fs;

const OLD_TEMPLATE: &str = include_str!("../../fixtures/format-1/scripts/templates/leetcode.rs");

#[test]
fn an_edited_template_is_still_used_and_an_untouched_one_gives_way() {
    let sandbox = Sandbox::new();
    fs::remove_dir_all(sandbox.root.join("scripts/templates")).unwrap();
    sandbox.write("scripts/templates/leetcode.rs", format!("{OLD_TEMPLATE}// Mine.\n"));
    sandbox.judge("new old --url https://leetcode.com/problems/old/").exits(0);
    assert_eq!(sandbox.list("problems"), ["old.rs"]);
    sandbox.case("old/1", "nums = [2, -3], k = 4", "-4");
    let bundle = sandbox.judge("bundle old --stdout").exits(0).says("1 case passed").stdout;
    assert!(bundle.contains("pub fn solve") && !bundle.contains("input"), "{bundle}");

    sandbox.write("scripts/templates/leetcode.rs", OLD_TEMPLATE.replace('\n', "\r\n"));
    sandbox.judge("new leetcode --judge leetcode").exits(2).says("another name");
    sandbox.judge("new new --judge leetcode").exits(0).says("made problems/leetcode/");
    assert!(sandbox.read("problems/new.rs").contains("// LeetCode: begin"));

    sandbox.write("problems/leetcode/read.rs", "// Mine.");
    sandbox.judge("new newer --judge leetcode").exits(0);
    assert_eq!(sandbox.read("problems/leetcode/read.rs"), "// Mine.");
}
