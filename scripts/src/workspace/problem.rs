//! Problems and their companions, as found under `problems/`.

use super::list;
use anyhow::Result;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub const REFERENCE: &str = "brute";
pub const GENERATOR: &str = "gen";
pub const CHECKER: &str = "checker";
pub const INTERACTOR: &str = "interactor";

/// Cargo keeps the first four for its own folders, and the last is this tool's.
const RESERVED: [&str; 5] = ["build", "deps", "examples", "incremental", "judge"];

#[derive(Clone)]
pub struct Problem {
    pub name: String,
    pub solution: Source,
    pub companions: Vec<Source>,
    /// Why cargo cannot be told about it, if so.
    pub fault: Option<String>,
}

/// A file that cargo builds into a program.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Source {
    /// The file's name without `.rs`.
    pub stem: String,
    pub path: PathBuf,
    pub kind: Kind,
    /// Its name in the manifest.
    pub target: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Bin,
    Example,
}

impl Kind {
    pub fn word(self) -> &'static str {
        match self {
            Kind::Bin => "bin",
            Kind::Example => "example",
        }
    }
}

impl Source {
    pub fn solution(name: &str) -> Source {
        let path = format!("problems/{name}.rs").into();
        Source { stem: name.into(), path, kind: Kind::Bin, target: name.into() }
    }

    pub fn companion(problem: &str, stem: &str) -> Source {
        let path = format!("problems/{problem}/{stem}.rs").into();
        Source { stem: stem.into(), path, kind: Kind::Example, target: format!("{problem}-{stem}") }
    }

    /// Whether a companion makes or judges cases, rather than solving them.
    pub fn is_helper(&self) -> bool {
        [GENERATOR, CHECKER, INTERACTOR].contains(&self.stem.as_str())
    }

    /// Why cargo would choke on this file's name, if it would.
    pub fn name_fault(&self) -> Option<&'static str> {
        if self.stem.is_empty() || self.target.starts_with('-') {
            Some("a name starts with a letter or a digit")
        } else if !self.target.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-') {
            Some("a name has only letters, digits, `_` and `-`")
        } else if self.target.len() > 100 {
            Some("a name is at most 100 bytes long")
        } else {
            RESERVED.contains(&self.target.as_str()).then_some("cargo or the judge uses that name")
        }
    }
}

impl Problem {
    pub fn companion(&self, stem: &str) -> Option<&Source> {
        self.companions.iter().find(|companion| companion.stem == stem)
    }

    /// The companions that solve the problem too, rightly or not.
    pub fn other_solutions(&self) -> impl Iterator<Item = &Source> {
        self.companions.iter().filter(|companion| !companion.is_helper())
    }

    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        std::iter::once(&self.solution).chain(&self.companions)
    }

    pub fn cases_folder(&self) -> PathBuf {
        Path::new("testcases").join(&self.name)
    }
}

pub fn discover(root: &Path) -> Result<Vec<Problem>> {
    let folder = root.join("problems");
    let names = list(&folder)?;
    let present: HashSet<&str> = names.iter().map(String::as_str).collect();
    let mut problems = Vec::new();
    for name in names.iter().filter_map(|name| name.strip_suffix(".rs")) {
        let beside = if present.contains(name) {
            list(&folder.join(name)).unwrap_or_default()
        } else {
            Vec::new()
        };
        let stems = beside.iter().filter_map(|file| file.strip_suffix(".rs"));
        let companions =
            stems.filter(|&stem| stem != "mod").map(|stem| Source::companion(name, stem)).collect();
        let mut problem = Problem {
            name: name.into(),
            solution: Source::solution(name),
            companions,
            fault: None,
        };
        let fault = problem.sources().find_map(|source| {
            Some(format!("rename {}: {}", source.path.display(), source.name_fault()?))
        });
        problem.fault = fault;
        problems.push(problem);
    }
    Ok(problems)
}
