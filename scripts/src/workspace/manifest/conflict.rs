//! Settles what git cannot: two clones that each added problems, and crates for them.

use super::targets::name;
use anyhow::{Result, bail};
use std::path::Path;
use toml_edit::{DocumentMut, Item};

/// Each side's version of a text that holds conflict markers.
fn sides(text: &str) -> Option<[String; 2]> {
    if !text.contains("<<<<<<< ") {
        return None;
    }
    let (mut ours, mut theirs) = (String::new(), String::new());
    let mut last_marker = None;
    for line in text.split_inclusive('\n') {
        match (line.get(..7), last_marker) {
            (marker @ Some("<<<<<<<" | "|||||||" | "=======" | ">>>>>>>"), _) => {
                last_marker = marker
            }
            (_, Some("<<<<<<<")) => ours += line,
            // The version that both started from.
            (_, Some("|||||||")) => {}
            (_, Some("=======")) => theirs += line,
            _ => {
                ours += line;
                theirs += line;
            }
        }
    }
    last_marker.and(Some([ours, theirs]))
}

/// Our side, with the targets and dependencies that only theirs has. None if there is no conflict.
pub fn settle_manifest(text: &str) -> Result<Option<DocumentMut>> {
    let Some([ours, theirs]) = sides(text) else { return Ok(None) };
    let (Ok(mut ours), Ok(theirs)) = (ours.parse::<DocumentMut>(), theirs.parse::<DocumentMut>())
    else {
        bail!("it holds a merge conflict; settle that by hand");
    };
    let same = |a: &Item, b: &Item| content(a) == content(b);
    for (key, their) in theirs.iter() {
        match (key, ours.get_mut(key)) {
            (_, None) => ours[key] = their.clone(),
            ("bin" | "example" | "test", Some(Item::ArrayOfTables(entries))) => {
                for entry in their.as_array_of_tables().into_iter().flatten() {
                    if entries.iter().all(|listed| name(listed) != name(entry)) {
                        entries.push(entry.clone());
                    }
                }
            }
            ("dependencies", Some(Item::Table(listed))) => {
                for (name, entry) in their.as_table().into_iter().flatten() {
                    if !same(listed.entry(name).or_insert(entry.clone()), entry) {
                        bail!("a merge gives `{name}` two versions; choose one by hand");
                    }
                }
            }
            (_, Some(our)) if same(our, their) => {}
            _ => bail!("it holds a merge conflict in [{key}]; settle that by hand"),
        }
    }
    Ok(Some(ours))
}

/// An item without its comments, its spacing and its place.
fn content(item: &Item) -> String {
    if let Some(table) = item.as_table_like() {
        return table.iter().map(|(key, item)| format!("{key:?}=({})", content(item))).collect();
    }
    item.clone().into_value().map(|value| value.decorated("", "").to_string()).unwrap_or_default()
}

/// Our side of `Cargo.lock`, if it holds a conflict; cargo adds what the other side's crates need.
/// Whatever else is wrong with that file is cargo's to report.
pub fn settled_lock_file(root: &Path) -> Option<String> {
    let [ours, _] = sides(&std::fs::read_to_string(root.join("Cargo.lock")).ok()?)?;
    Some(ours)
}

#[test]
fn only_what_both_sides_can_have_is_settled() {
    let conflict = |table: &str, ours: &str, theirs: &str| {
        let text =
            format!("{table}\n<<<<<<< HEAD\n{ours}\n||||||| base\n=======\n{theirs}\n>>>>>>> b\n");
        settle_manifest(&text).map(|settled| settled.unwrap().to_string())
    };
    let both = conflict("[dependencies]", "num = \"1\"", "rand = \"2\"");
    assert_eq!(both.unwrap(), "[dependencies]\nnum = \"1\"\nrand = \"2\"\n");
    let versions = conflict("[dependencies]", "num = \"1\"", "num = \"2\"");
    assert!(versions.unwrap_err().to_string().contains("`num` two versions"));
    let profile = conflict("[profile.dev]", "opt-level = 1", "opt-level = 3");
    assert!(profile.unwrap_err().to_string().contains("in [profile]"));
}
