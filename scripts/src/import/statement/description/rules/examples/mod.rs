//! Runs the example sentences, which between them need every row of the tables.
//!
//! In a file of examples, `constraints: FORMAT`, `input: FORMAT` or `beside: FORMAT` gives the
//! passage of the indented sentences under it, on a page whose Input section starts so.
//! Each is followed by ` =>` and
//! its rules, and by `#` if it also stays as words. `s` and `w` are strings.

use super::{Passage, Reader, TABLES};
use crate::import::statement::description::format::layouts;
use crate::import::statement::description::names::Names;
use crate::import::statement::description::phrases::unused_rows;
use crate::import::statement::page::Page;
use crate::import::statement::sentences::sentences;

const EXAMPLES: [&str; 11] = [
    include_str!("common.txt"),
    include_str!("english.txt"),
    include_str!("strings.txt"),
    include_str!("graphs.txt"),
    include_str!("counts.txt"),
    include_str!("japanese.txt"),
    include_str!("chinese.txt"),
    include_str!("remarks.txt"),
    include_str!("prose.txt"),
    include_str!("sums.txt"),
    include_str!("gists.txt"),
];

fn names(format: &str) -> Names {
    let text = format!("Input\n{}\nOutput\nPrint it.", format.replace(" / ", "\n"));
    let layout = layouts(&Page::new(&text), "").into_iter().next();
    let mut names = layout.unwrap_or_else(|| panic!("no format in `{format}`")).names;
    ["s", "w"].iter().for_each(|string| names.mark_text(string));
    names
}

/// Where the examples under a line stand.
struct Place<'a> {
    section: &'a str,
    format: &'a str,
    names: Names,
}

impl Place<'_> {
    fn result(&self, reader: &Reader, example: &str) -> String {
        let passage = match self.section {
            "constraints" => Passage::Constraints,
            "input" => Passage::Input,
            "beside" => Passage::BesideConstraints,
            _ => return format!("{:?}", reader.share(example).unwrap()),
        };
        let read = if passage == Passage::Constraints {
            reader.read_once(&[(passage, example.into())], &self.names)
        } else {
            let before = sentences(self.format);
            let all = before.iter().copied().chain(sentences(example));
            let all: Vec<_> = all.map(|text| (passage, text.to_owned())).collect();
            let names = names(&format!("{} /  / {example}", self.format));
            reader.read_once(&all, &names).split_off(before.len())
        };
        let rules = read.iter().flat_map(|sentence| &sentence.rules).map(|rule| rule.text.as_str());
        let words = read.iter().any(|sentence| !sentence.is_whole).then_some("#");
        Vec::from_iter(rules.chain(words)).join("; ")
    }
}

#[test]
fn each_example_gives_its_rules_and_each_row_has_an_example() {
    let (reader, mut wrong) = (Reader::new(), Vec::new());
    let unused = unused_rows(&TABLES, || {
        for group in EXAMPLES.iter().flat_map(|file| file.split("\n\n")) {
            let mut lines = group.lines();
            let (section, format) = lines.next().unwrap().split_once(": ").unwrap();
            let place = Place { section, format, names: names(format) };
            for (example, expected) in lines.map(|line| line.rsplit_once(" =>").unwrap()) {
                let found = place.result(&reader, example.trim());
                if found != expected.trim() {
                    wrong.push(format!("{example} => {found}"));
                }
            }
        }
    });
    assert!(
        wrong.is_empty() && unused.is_empty(),
        "got:\n{}\nrows with no example:\n{}",
        wrong.join("\n"),
        unused.join("\n")
    );
}
