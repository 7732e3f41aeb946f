//! Takes cases from a folder or a zip, in the layouts that judges and their tools use.
//!
//! A path inside only pairs the files and suggests a name. Nothing is ever written to it.

use super::haul::{Haul, Remark, case_name};
use super::roles::role;
use super::tools;
use crate::text::{decode, unix_lines, visible};
use crate::units::{Size, grouped};
use crate::workspace::cases::{Sample, Side, agree};
use crate::workspace::files::{as_text, is_litter, list};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};
use zip::CompressionMethod;

/// For a zip, another tool's file, or the cases of a folder or a zip together.
pub const MOST_BYTES: Size = Size::mb(256);
const MOST_FILES: usize = 50_000;

/// Files by their paths inside the source, each with its size and with what opens it.
type Listing<Handle> = BTreeMap<String, (u64, Handle)>;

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

/// Links are not followed, since they may lead out of the folder.
pub fn from_folder(root: &Path) -> Result<Haul> {
    let is_wanted = |entry: &DirEntry| !is_litter(&entry.file_name().to_string_lossy());
    let mut files = Listing::new();
    let entries = WalkDir::new(root).min_depth(1).into_iter().filter_entry(is_wanted);
    for (seen, entry) in (1..).zip(entries) {
        check_count(seen)?;
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = as_text(entry.path().strip_prefix(root)?);
            files.insert(path, (entry.metadata()?.len(), entry.into_path()));
        }
    }
    from_disk(&files)
}

/// One `NAME.in` or `input1.txt`, with the answer that lies beside it. `None` for any other file.
pub fn from_input(input: &Path) -> Result<Option<Haul>> {
    let role_of = |path: &Path| role(&path.file_name()?.to_string_lossy(), |_| false);
    let Some((key, Side::Input)) = role_of(input) else { return Ok(None) };
    let folder = input.with_file_name(".");
    let beside = list(&folder)?.into_iter().map(|name| input.with_file_name(name));
    let answers = beside.filter(|path| role_of(path) == Some((key.clone(), Side::Output)));
    let mut files = Listing::new();
    for path in answers.chain([input.into()]) {
        files.insert(path.display().to_string(), (fs::metadata(&path)?.len(), path));
    }
    from_disk(&files).map(Some)
}

fn from_disk(files: &Listing<PathBuf>) -> Result<Haul> {
    pair(files, &mut |path, most| read_capped(File::open(path)?, most))
}

pub fn from_zip(bytes: &[u8]) -> Result<Haul> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).context("it is a damaged zip")?;
    check_count(zip.len())?;
    let mut files = Listing::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index)?;
        let path = path_in_zip(entry.name(), str::from_utf8(entry.name_raw()).is_ok());
        let leads_out = path.starts_with('/') || path.split('/').any(|part| part == "..");
        ensure!(!leads_out, "its path `{}` leads outside the folder", visible(&path));
        if entry.is_file() && !path.split('/').any(is_litter) {
            files.insert(path, (entry.size(), index));
        }
    }
    pair(&files, &mut |&index, most| {
        let entry = zip.by_index_raw(index)?;
        let is_plain =
            [CompressionMethod::Stored, CompressionMethod::Deflated].contains(&entry.compression());
        ensure!(
            is_plain && !entry.encrypted(),
            "it is locked, or packed in a way that is not supported; unzip it first, and add the folder"
        );
        drop(entry);
        read_capped(zip.by_index(index)?, most)
    })
}

/// Windows may part folders with `\`. But in Shift_JIS and GBK that byte also ends some characters,
/// so in a name that is not UTF-8 it parts nothing after one of those.
fn path_in_zip(name: &str, is_utf8: bool) -> String {
    let mut path = String::new();
    for c in name.chars() {
        let parts_folders = c == '\\'
            && (is_utf8 || path.ends_with(|last: char| last.is_ascii()) || path.is_empty());
        path.push(if parts_folders { '/' } else { c });
    }
    path.trim_start_matches("./").to_owned()
}

/// The files of one case. There may be several for a side: `1.out` and `1.ans`.
#[derive(Default)]
struct Halves<'a> {
    inputs: Vec<&'a str>,
    answers: Vec<&'a str>,
}

/// `read` is given the bytes still allowed, as a zip may lie about its sizes.
fn pair<Handle>(
    files: &Listing<Handle>,
    read: &mut dyn FnMut(&Handle, u64) -> Result<Vec<u8>>,
) -> Result<Haul> {
    let mut allowed = MOST_BYTES.0;
    let mut read =
        |path: &str| read(&files[path].1, allowed).inspect(|bytes| allowed -= bytes.len() as u64);
    if let Some(haul) = tools::find(&Vec::from_iter(files.keys().map(String::as_str)), &mut read)? {
        return Ok(haul);
    }
    let (mut cases, mut total) = (BTreeMap::<String, Halves>::new(), 0_u64);
    for (path, (size, _)) in files {
        let Some((key, side)) = role(path, |other| files.contains_key(other)) else { continue };
        let halves = cases.entry(key).or_default();
        match side {
            Side::Input => halves.inputs.push(path),
            Side::Output => halves.answers.push(path),
        }
        total = total.saturating_add(*size);
    }
    let total = Size(total);
    ensure!(total <= MOST_BYTES, "its cases come to {total}, and the limit is {MOST_BYTES}");
    let mut cases = Vec::from_iter(cases);
    cases.sort_by(|a, b| alphanumeric_sort::compare_str(&a.0, &b.0));
    let mut load =
        |path: &str| read(path).and_then(decode).map(unix_lines).with_context(|| visible(path));
    let (mut haul, mut lone) = (Haul::default(), Vec::new());
    for (key, Halves { inputs, answers }) in cases {
        match agreed(&inputs, "inputs", &mut load)? {
            Some(input) => {
                let answer = agreed(&answers, "answers", &mut load)?;
                haul.samples.push(Sample { name: case_name(&key), input, answer });
            }
            None => lone.extend(answers),
        }
    }
    haul.remarks.extend(lone.first().map(|&first| Remark::LoneAnswers(lone.len(), first.into())));
    Ok(haul)
}

/// The text that all these files hold, if there are any.
fn agreed(
    paths: &[&str],
    what: &str,
    load: &mut dyn FnMut(&str) -> Result<Vec<u8>>,
) -> Result<Option<Vec<u8>>> {
    let [others @ .., last] = paths else { return Ok(None) };
    let text = load(last)?;
    for other in others {
        if !agree(&load(other)?, &text) {
            let (first, second) = (visible(other), visible(last));
            bail!("two {what} disagree: {first} and {second}; delete the wrong one");
        }
    }
    Ok(Some(text))
}
