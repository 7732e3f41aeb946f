//! The cases in `testcases/NAME/`: finding, reading and adding them.

use super::problem::Problem;
use super::{Workspace, files};
use crate::text::{self, fingerprint_of_lines};
use anyhow::{Context, Result, bail};
use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::path::{Path, PathBuf};

/// At least one of the files exists.
#[derive(Clone, Default)]
pub struct Case {
    /// `1`, or `secret/1` in a subfolder.
    pub name: String,
    pub input: Option<PathBuf>,
    pub answer: Option<PathBuf>,
    /// Second files for the input and the answer, such as `1.ans` beside `1.out`.
    other_inputs: Vec<PathBuf>,
    other_answers: Vec<PathBuf>,
}

impl Case {
    pub fn read_input(&self, root: &Path) -> Result<Vec<u8>> {
        let Some(input) = &self.input else {
            let answer = self.answer.clone().unwrap_or_default();
            bail!("{} has no input: {}.in is missing", answer.display(), self.name);
        };
        read_agreed(root, input, &self.other_inputs, "inputs")
    }

    pub fn read_answer(&self, root: &Path) -> Result<Option<Vec<u8>>> {
        let read = |answer: &PathBuf| read_agreed(root, answer, &self.other_answers, "answers");
        self.answer.as_ref().map(read).transpose()
    }

    /// By its name, or by the path of its input as a shell completes it.
    pub fn is_called(&self, typed: &str) -> bool {
        let is_its_path = |input: &PathBuf| {
            let in_testcases: PathBuf = input.iter().skip(1).collect();
            let in_its_folder: PathBuf = input.iter().skip(2).collect();
            Path::new(typed.trim_start_matches("./")) == in_its_folder
                || Path::new(typed).ends_with(in_testcases)
        };
        self.name == typed || self.input.as_ref().is_some_and(is_its_path)
    }
}

fn read_agreed(root: &Path, path: &Path, twins: &[PathBuf], what: &str) -> Result<Vec<u8>> {
    let text = read(root, path)?;
    for twin in twins {
        if !agree(&read(root, twin)?, &text) {
            let (first, second) = (path.display(), twin.display());
            bail!("two {what} disagree: {first} and {second}; delete the wrong one");
        }
    }
    Ok(text)
}

/// White space at the ends of lines does not count.
pub fn agree(one: &[u8], other: &[u8]) -> bool {
    fingerprint_of_lines(one) == fingerprint_of_lines(other)
}

/// At any depth, in natural order.
pub fn find(workspace: &Workspace, problem: &Problem) -> Result<Vec<Case>> {
    let folder = problem.cases_folder();
    let full = workspace.root.join(&folder);
    let mut cases = HashMap::<String, Case>::new();
    // Backwards, so that `1.out` comes before `1.ans`.
    for path in files::below(&full)?.iter().rev() {
        let inside = path.strip_prefix(&full)?;
        let extension = inside.extension().unwrap_or_default().to_ascii_lowercase();
        if extension != "in" && extension != "out" && extension != "ans" {
            continue;
        }
        let name = files::as_text(&inside.with_extension(""));
        let case = cases.entry(name.clone()).or_insert(Case { name, ..Case::default() });
        let path = folder.join(inside);
        let (first, others) = if extension == "in" {
            (&mut case.input, &mut case.other_inputs)
        } else {
            (&mut case.answer, &mut case.other_answers)
        };
        if first.is_none() { *first = Some(path) } else { others.push(path) }
    }
    let mut cases: Vec<Case> = cases.into_values().collect();
    cases.sort_by(|a, b| text::natural_order(&a.name, &b.name));
    Ok(cases)
}

pub fn called(workspace: &Workspace, problem: &Problem, typed: &str) -> Result<Case> {
    let all = find(workspace, problem)?;
    all.iter().find(|case| case.is_called(typed)).cloned().ok_or_else(|| unknown(typed, &all))
}

/// The error for a name that none of `cases` has.
pub fn unknown(typed: &str, cases: &[Case]) -> anyhow::Error {
    let names: Vec<_> = cases.iter().map(|case| case.name.as_str()).collect();
    let advice = match text::nearest(typed, names.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if names.is_empty() => "there is none yet".into(),
        None => format!("there are {}", text::clip(&names.join(", "), 40)),
    };
    anyhow::anyhow!("no case is named `{typed}`; {advice}")
}

/// A case's file as UTF-8 without a byte-order mark, as a real judge's would be.
pub fn read(root: &Path, path: &Path) -> Result<Vec<u8>> {
    let bytes = std::fs::read(root.join(path)).map_err(anyhow::Error::from);
    bytes.and_then(text::decode).with_context(|| format!("cannot read {}", path.display()))
}

/// Which half of a case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Input,
    Output,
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
    /// Keeps another run from taking the same names.
    _lock: File,
}

impl<'a> Store<'a> {
    pub fn open(workspace: &'a Workspace, problem: &Problem) -> Result<Store<'a>> {
        let folder = problem.cases_folder();
        let _lock = files::lock(&workspace.root.join(&folder))?;
        let (mut by_input, mut names) = (HashMap::new(), HashSet::new());
        for case in find(workspace, problem)? {
            names.insert(case.name.to_lowercase());
            if let Some(Ok(input)) = case.input.as_ref().map(|path| read(&workspace.root, path)) {
                by_input.insert(fingerprint_of_lines(&input), case);
            }
        }
        Ok(Store { workspace, folder, by_input, names, numbers: HashMap::new(), _lock })
    }

    /// Whether a case has this input already.
    pub fn knows(&self, input: &[u8]) -> bool {
        self.by_input.contains_key(&fingerprint_of_lines(input))
    }

    /// A sample without a name of its own is called `prefix` and the first free number.
    pub fn add(&mut self, sample: &Sample, prefix: &str) -> Result<Stored> {
        let key = fingerprint_of_lines(&sample.input);
        let mut case = match self.by_input.get(&key) {
            Some(known) => known.clone(),
            None => Case { name: self.free_name(sample, prefix), ..Case::default() },
        };
        let name = case.name.clone();
        let stored = match (&case.answer, &sample.answer) {
            _ if case.input.is_none() => Stored::New(name),
            (None, Some(_)) => Stored::Completed(name),
            (Some(old), Some(new)) if !agree(&read(&self.workspace.root, old)?, new) => {
                Stored::Disputed(name)
            }
            _ => Stored::Known(name),
        };
        let create = |extension: &str, contents: &[u8]| {
            let path = self.folder.join(format!("{}.{extension}", case.name));
            self.workspace.create(&path, contents).map(|()| Some(path))
        };
        if case.input.is_none() {
            case.input = create("in", &sample.input)?;
        }
        if let (None, Some(answer)) = (&case.answer, &sample.answer) {
            case.answer = create("out", answer)?;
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
            let name = format!("{prefix}{number}");
            if is_free(&name) {
                return name;
            }
        }
    }
}
