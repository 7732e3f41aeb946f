//! The cases in `testcases/NAME/`: finding, reading and adding them.

use super::problem::Problem;
use super::{Workspace, list};
use crate::text;
use anyhow::{Context, Result};
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

pub const EXTENSIONS: [&str; 3] = ["in", "out", "ans"];

/// At least one of the files exists.
#[derive(Clone, Default)]
pub struct Case {
    pub name: String,
    pub input: Option<PathBuf>,
    pub answer: Option<PathBuf>,
}

pub fn find(workspace: &Workspace, problem: &Problem) -> Result<Vec<Case>> {
    let folder = problem.cases_folder();
    let mut cases: HashMap<String, Case> = HashMap::new();
    for file in list(&workspace.root.join(&folder))? {
        let Some((name, extension)) = file.rsplit_once('.') else { continue };
        let extension = extension.to_lowercase();
        if EXTENSIONS.contains(&extension.as_str()) {
            let case = cases
                .entry(name.into())
                .or_insert_with(|| Case { name: name.into(), ..Case::default() });
            let slot = if extension == "in" { &mut case.input } else { &mut case.answer };
            // `.out` is listed after `.ans`, and so wins.
            *slot = Some(folder.join(&file));
        }
    }
    let mut cases: Vec<Case> = cases.into_values().collect();
    cases.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    Ok(cases)
}

/// A case's file as UTF-8 without a byte-order mark, as a real judge's would be.
pub fn read(root: &Path, path: &Path) -> Result<Vec<u8>> {
    let bytes = std::fs::read(root.join(path)).map_err(anyhow::Error::from);
    bytes.and_then(text::decode).with_context(|| format!("cannot read {}", path.display()))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    /// The name it came with, if any.
    pub name: Option<String>,
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

/// What became of a sample, with the name of its case.
pub enum Stored {
    New(String),
    /// The input was there, and now has its answer.
    Completed(String),
    Known(String),
    /// The input is there with another answer, which was kept.
    Disputed(String),
}

/// Adds cases to a problem, never twice and never over another.
pub struct Store<'a> {
    workspace: &'a Workspace,
    folder: PathBuf,
    by_input: HashMap<u64, Case>,
    /// In lower case, for disks that ignore it.
    names: HashSet<String>,
    /// The last number given after each prefix.
    numbers: HashMap<String, usize>,
}

impl<'a> Store<'a> {
    pub fn open(workspace: &'a Workspace, problem: &Problem) -> Result<Store<'a>> {
        let cases = find(workspace, problem)?;
        let names = cases.iter().map(|case| case.name.to_lowercase()).collect();
        let keyed = cases.into_iter().filter_map(|case| {
            Some((fingerprint(&read(&workspace.root, case.input.as_ref()?).ok()?), case))
        });
        Ok(Store {
            workspace,
            folder: problem.cases_folder(),
            by_input: keyed.collect(),
            names,
            numbers: HashMap::new(),
        })
    }

    /// A sample without a name of its own is called `prefix` and the first free number.
    pub fn add(&mut self, sample: &Sample, prefix: &str) -> Result<Stored> {
        let key = fingerprint(&sample.input);
        let known = self.by_input.get(&key).cloned();
        let mut case = known
            .clone()
            .unwrap_or_else(|| Case { name: self.free_name(sample, prefix), ..Case::default() });
        let name = case.name.clone();
        let stored = match (&known, &case.answer, &sample.answer) {
            (None, ..) => Stored::New(name),
            (_, None, Some(_)) => Stored::Completed(name),
            (_, Some(old), Some(new))
                if fingerprint(&read(&self.workspace.root, old)?) != fingerprint(new) =>
            {
                Stored::Disputed(name)
            }
            _ => Stored::Known(name),
        };
        let files = [
            (&mut case.input, "in", Some(&sample.input)),
            (&mut case.answer, "out", sample.answer.as_ref()),
        ];
        for (slot, extension, contents) in files {
            if let (None, Some(contents)) = (&slot, contents) {
                let path = self.folder.join(format!("{}.{extension}", case.name));
                self.workspace.create(&path, contents)?;
                *slot = Some(path);
            }
        }
        self.names.insert(case.name.to_lowercase());
        self.by_input.insert(key, case);
        Ok(stored)
    }

    fn free_name(&mut self, sample: &Sample, prefix: &str) -> String {
        let is_free = |name: &String| !self.names.contains(&name.to_lowercase());
        let prefix = match &sample.name {
            Some(name) if is_free(name) => return name.clone(),
            Some(name) => format!("{name}-"),
            None => prefix.to_owned(),
        };
        let number =
            self.numbers.entry(prefix.clone()).or_insert(usize::from(sample.name.is_some()));
        loop {
            *number += 1;
            if let Some(name) = Some(format!("{prefix}{number}")).filter(is_free) {
                return name;
            }
        }
    }
}

/// The same for two texts that differ only in white space at the ends of lines and of the text.
fn fingerprint(text: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.trim_ascii_end()
        .split(|&byte| byte == b'\n')
        .for_each(|line| line.trim_ascii_end().hash(&mut hasher));
    hasher.finish()
}
