//! Takes cases from a folder or a zip, in the layouts that judges and their tools use.
//!
//! A path inside only pairs the files and suggests a name. Nothing is ever written to it.

use super::Haul;
use crate::text::{decode, unix_lines};
use crate::units::{Size, count, grouped};
use crate::workspace::cases::Sample;
use crate::workspace::files::{is_litter, list};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Cursor, Read};
use std::path::Path;

/// For a statement, a zip, or the cases of a folder or a zip together.
pub const MOST_BYTES: Size = Size::mb(256);
const MOST_FILES: usize = 50_000;

pub fn read_capped(source: impl Read, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(most + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= most, "it holds more than {MOST_BYTES}, which is the limit");
    Ok(bytes)
}

fn check_count(files: usize) -> Result<()> {
    let most = grouped(MOST_FILES);
    ensure!(files <= MOST_FILES, "it holds more than {most} files, which is the limit");
    Ok(())
}

pub fn from_folder(root: &Path) -> Result<Haul> {
    let (mut files, mut folders, mut seen) = (BTreeMap::new(), vec![String::new()], 0);
    while let Some(folder) = folders.pop() {
        for name in list(&root.join(&folder))? {
            seen += 1;
            check_count(seen)?;
            let path = format!("{folder}{name}");
            // Links are not followed, since they may lead out of the folder.
            match fs::symlink_metadata(root.join(&path))? {
                found if found.is_dir() => folders.push(path + "/"),
                found if found.is_file() => drop(files.insert(path, found.len())),
                _ => {}
            }
        }
    }
    pair(&files, |path, most| read_capped(File::open(root.join(path))?, most))
}

/// One `NAME.in`, with the answer that lies beside it.
pub fn from_input(input: &Path) -> Result<Haul> {
    let mut files = BTreeMap::from([(input.display().to_string(), fs::metadata(input)?.len())]);
    for answer in ["out", "ans"].map(|extension| input.with_extension(extension)) {
        files
            .extend(fs::metadata(&answer).map(|found| (answer.display().to_string(), found.len())));
    }
    pair(&files, |path, most| read_capped(File::open(path)?, most))
}

pub fn from_zip(bytes: &[u8]) -> Result<Haul> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).context("it is a damaged zip")?;
    check_count(zip.len())?;
    let (mut files, mut indices) = (BTreeMap::new(), BTreeMap::new());
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index)?;
        let path = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
        let path = path.trim_start_matches("./").to_owned();
        ensure!(
            !path.starts_with('/') && !path.split('/').any(|part| part == ".."),
            "its path `{path}` leads outside the folder"
        );
        if entry.is_file() && !path.split('/').any(is_litter) {
            files.insert(path.clone(), entry.size());
            indices.insert(path, index);
        }
    }
    pair(&files, |path, most| read_capped(zip.by_index(indices[path])?, most))
}

/// `files` maps paths to sizes. `read` is given the bytes still allowed, as a zip may lie.
fn pair(
    files: &BTreeMap<String, u64>,
    mut read: impl FnMut(&str, u64) -> Result<Vec<u8>>,
) -> Result<Haul> {
    let mut cases: BTreeMap<String, [Option<&str>; 2]> = BTreeMap::new();
    for path in files.keys() {
        if let Some((key, side)) = role(path, |other| files.contains_key(other)) {
            cases.entry(key).or_default()[side] = Some(path);
        }
    }
    let mut cases = Vec::from_iter(cases);
    cases.sort_by(|a, b| alphanumeric_sort::compare_str(&a.0, &b.0));
    let total = cases
        .iter()
        .flat_map(|case| case.1)
        .flatten()
        .fold(0, |total, path| files[path].saturating_add(total));
    ensure!(
        total <= MOST_BYTES.0,
        "its cases come to {}, and the limit is {MOST_BYTES}",
        Size(total)
    );
    let mut allowed = MOST_BYTES.0;
    let mut load = |path: &str| {
        let bytes = read(path, allowed).inspect(|bytes| allowed -= bytes.len() as u64);
        bytes.and_then(decode).map(unix_lines).with_context(|| path.to_owned())
    };
    let (mut haul, mut orphans) = (Haul::default(), Vec::new());
    for (key, [input, answer]) in cases {
        match input {
            Some(input) => haul.samples.push(Sample {
                name: case_name(&key),
                input: load(input)?,
                answer: answer.map(&mut load).transpose()?,
            }),
            None => orphans.extend(answer),
        }
    }
    if let Some(first) = orphans.first() {
        let answers = count(orphans.len(), "answer");
        haul.remarks.push(format!("left out {answers} with no input, such as {first}"));
    }
    Ok(haul)
}

/// What a file shares with its other half, and whether it is the input (0) or the answer (1).
fn role(path: &str, exists: impl Fn(&str) -> bool) -> Option<(String, usize)> {
    let mut parts: Vec<_> = path.split('/').collect();
    let file = parts.pop()?;
    let folders = [["in", "input", "inputs"], ["out", "output", "outputs"]];
    let by_folder = folders.iter().position(|names| {
        parts.last().is_some_and(|last| names.contains(&last.to_lowercase().as_str()))
    });
    parts.truncate(parts.len() - usize::from(by_folder.is_some()));
    let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
    let (stem, side) = match extension.to_lowercase().as_str() {
        "in" => (stem, 0),
        "out" | "ans" => (stem, 1),
        "a" if exists(&path[..path.len() - 2]) => (stem, 1),
        _ if exists(&format!("{path}.a")) => (file, 0),
        "txt" | "" => (stem, by_folder?),
        _ => return None,
    };
    parts.push(stem);
    Some((parts.join("/"), side))
}

fn case_name(key: &str) -> Option<String> {
    let safe = |c: char| if c.is_alphanumeric() || "-_.".contains(c) { c } else { '_' };
    let name: String = key.rsplit('/').next()?.chars().map(safe).take(50).collect();
    Some(name.trim_start_matches(['.', '-']).to_owned()).filter(|name| !name.is_empty())
}
