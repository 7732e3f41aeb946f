//! Keeps the manifest's `[[bin]]` and `[[example]]` entries in step with `problems/`.

use super::problem::{Kind, Problem, Source};
use crate::text;
use anyhow::{Context, Result};
use std::collections::HashMap;
use std::path::Path;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, value};

/// Gives a fault to each problem whose target name is taken, since one duplicate would make
/// cargo refuse the whole manifest.
pub fn sync(root: &Path, problems: &mut [Problem]) -> Result<()> {
    let path = root.join("Cargo.toml");
    let old = text::read_source(&path).context("Cargo.toml")?;
    let mut manifest: DocumentMut = old.parse().context("Cargo.toml")?;
    let mut changed = false;
    for kind in [Kind::Bin, Kind::Example] {
        let entries = manifest.get(kind.word()).cloned().unwrap_or_default();
        let entries = entries.into_array_of_tables().unwrap_or_default();
        let wanted = wanted(problems, kind, &entries);
        let ours = entries.iter().filter(|entry| is_ours(entry));
        let listed = ours.map(|entry| (field(entry, "name"), Path::new(field(entry, "path"))));
        let in_step = listed.eq(wanted.iter().map(|source| (&*source.target, &*source.path)));
        // Cargo refuses a package with no target, so the last problem's entry outlives its file.
        if !in_step && (kind == Kind::Example || !wanted.is_empty()) {
            manifest[kind.word()] = Item::ArrayOfTables(rebuilt(&entries, &wanted));
            changed = true;
        }
    }
    if changed {
        let new = manifest.to_string();
        let new = if old.contains("\r\n") {
            new.replace("\r\n", "\n").replace('\n', "\r\n")
        } else {
            new
        };
        super::replace(&path.canonicalize()?, new.as_bytes())?;
    }
    Ok(())
}

fn wanted(problems: &mut [Problem], kind: Kind, entries: &ArrayOfTables) -> Vec<Source> {
    let usable = |source: &&Source| source.kind == kind && source.name_fault().is_none();
    let files: HashMap<&Path, &str> = (problems.iter().flat_map(Problem::sources).filter(usable))
        .map(|source| (&*source.path, &*source.target))
        .collect();
    // A name stays with the file that has it now, so a newcomer cannot break a working problem.
    let mut owners: HashMap<String, String> = (entries.iter())
        .filter(|entry| {
            !is_ours(entry)
                || files.get(Path::new(field(entry, "path"))) == Some(&field(entry, "name"))
        })
        .map(|entry| (field(entry, "name").into(), field(entry, "path").into()))
        .collect();
    let mut wanted = Vec::new();
    for problem in problems {
        let mut clash = None;
        for source in problem.sources().filter(usable) {
            let path = source.path.display().to_string();
            let owner = owners.entry(source.target.clone()).or_insert_with(|| path.clone());
            if *owner == path {
                wanted.push(source.clone());
            } else {
                clash = Some(format!(
                    "rename {path}: cargo's name `{}` belongs to {owner}",
                    source.target
                ));
            }
        }
        problem.fault = problem.fault.take().or(clash);
    }
    wanted.sort_by(|a, b| a.target.cmp(&b.target));
    wanted
}

/// Entries that stay keep their comments and extra keys. Those pointing elsewhere are the user's.
fn rebuilt(entries: &ArrayOfTables, wanted: &[Source]) -> ArrayOfTables {
    let old: HashMap<_, _> =
        entries.iter().map(|entry| (Path::new(field(entry, "path")), entry)).collect();
    let mut tables: Vec<Table> = entries.iter().filter(|entry| !is_ours(entry)).cloned().collect();
    for source in wanted {
        let mut table = old.get(&*source.path).map_or_else(Table::new, |&table| table.clone());
        for (key, text) in
            [("name", source.target.clone()), ("path", source.path.display().to_string())]
        {
            if field(&table, key) != text {
                table[key] = value(text);
            }
        }
        tables.push(table);
    }
    let position = entries.iter().next().and_then(Table::position).unwrap_or(isize::MAX);
    tables.iter_mut().for_each(|table| table.set_position(Some(position)));
    tables.into_iter().collect()
}

fn is_ours(entry: &Table) -> bool {
    field(entry, "path").starts_with("problems/")
}

fn field<'a>(entry: &'a Table, key: &str) -> &'a str {
    entry.get(key).and_then(Item::as_str).unwrap_or("")
}
