//! Problems and their companions, as found under `problems/`.

use super::files::list;
use super::unedited;
use crate::text;
use anyhow::{Result, bail};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Cargo keeps the first four for its own folders, and the last is this tool's.
const RESERVED: [&str; 5] = ["build", "deps", "examples", "incremental", "judge"];

#[derive(Clone)]
pub struct Problem {
    pub name: String,
    pub solution: Source,
    /// Of several files for one role, the one that is taken comes first.
    pub companions: Vec<Source>,
    /// Why cargo cannot be told about it, if so.
    pub fault: Option<String>,
}

/// A file that is built into a program.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Source {
    /// The file's name without its ending.
    pub stem: String,
    pub path: PathBuf,
    pub role: Role,
    pub language: Language,
    /// Its executable's name, and for Rust its name in the manifest.
    pub target: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Language {
    Rust,
    Cpp,
    Python,
}

/// What a companion with a fixed name may also be written in, the preferred one first.
const OTHER_LANGUAGES: [(Language, &str); 2] = [(Language::Cpp, "cpp"), (Language::Python, "py")];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    /// `problems/NAME.rs`.
    Solution,
    /// The solution that `stress` trusts.
    Reference,
    Generator,
    Checker,
    Interactor,
    /// Any other file in the problem's folder.
    OtherSolution,
}

/// The companions whose role fixes their file's name.
const STEMS: [(Role, &str); 4] = [
    (Role::Reference, "brute"),
    (Role::Generator, "gen"),
    (Role::Checker, "checker"),
    (Role::Interactor, "interactor"),
];

impl Role {
    /// What cargo calls such a target.
    pub fn target_kind(self) -> &'static str {
        if self == Role::Solution { "bin" } else { "example" }
    }

    /// Whether it solves the problem, rather than making or judging cases.
    pub fn solves(self) -> bool {
        matches!(self, Role::Solution | Role::Reference | Role::OtherSolution)
    }
}

impl Source {
    pub fn solution(name: &str) -> Source {
        let path = format!("problems/{name}.rs").into();
        let (stem, target) = (name.into(), name.into());
        Source { stem, path, role: Role::Solution, language: Language::Rust, target }
    }

    pub fn companion(problem: &str, stem: &str) -> Source {
        let path = format!("problems/{problem}/{stem}.rs").into();
        let fixed = STEMS.iter().find(|(_, fixed)| *fixed == stem);
        let role = fixed.map_or(Role::OtherSolution, |&(role, _)| role);
        let target = format!("{problem}-{stem}");
        Source { stem: stem.into(), path, role, language: Language::Rust, target }
    }

    pub fn is_rust(&self) -> bool {
        self.language == Language::Rust
    }

    /// Where the reference, generator, checker or interactor of a problem is, or would be, in Rust.
    pub fn with_role(problem: &str, role: Role) -> Source {
        let (_, stem) =
            STEMS.iter().find(|(its, _)| *its == role).expect("a role with a fixed name");
        Source::companion(problem, stem)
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
    /// One that has no companions yet.
    pub fn new(name: &str) -> Problem {
        let solution = Source::solution(name);
        Problem { name: name.into(), solution, companions: Vec::new(), fault: None }
    }

    /// The file that is taken for a role.
    pub fn companion(&self, role: Role) -> Option<&Source> {
        self.files_for(role).next()
    }

    /// The one that is taken, and then those that are passed over.
    pub fn files_for(&self, role: Role) -> impl Iterator<Item = &Source> {
        self.companions.iter().filter(move |companion| companion.role == role)
    }

    /// The companions that solve the problem too, rightly or not.
    pub fn other_solutions(&self) -> impl Iterator<Item = &Source> {
        let reference = self.companion(Role::Reference);
        let is_solution = move |companion: &&Source| {
            companion.role == Role::OtherSolution || Some(*companion) == reference
        };
        self.companions.iter().filter(is_solution)
    }

    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        std::iter::once(&self.solution).chain(&self.companions)
    }

    /// Those that cargo builds.
    pub fn rust_sources(&self) -> impl Iterator<Item = &Source> {
        self.sources().filter(|source| source.is_rust())
    }

    pub fn cases_folder(&self) -> PathBuf {
        Path::new("testcases").join(&self.name)
    }
}

/// One of the programs that solve a problem.
#[derive(Clone, Copy)]
pub struct Solution<'a> {
    pub problem: &'a Problem,
    pub source: &'a Source,
}

impl<'a> Solution<'a> {
    pub fn main(problem: &'a Problem) -> Solution<'a> {
        Solution { problem, source: &problem.solution }
    }

    /// The one that `--solution` names, with or without its folder and its ending; else the main.
    pub fn named(problem: &'a Problem, file: Option<&str>) -> Result<Solution<'a>> {
        let Some(file) = file else { return Ok(Solution::main(problem)) };
        let mut sources = problem.companions.iter().chain([&problem.solution]);
        let is_meant = |source: &&Source| {
            source.role.solves() && (source.stem == file || source.path.ends_with(file))
        };
        let Some(source) = sources.find(is_meant) else {
            let choices = problem.other_solutions().chain([&problem.solution]);
            let names = Vec::from_iter(choices.map(|source| source.stem.as_str())).join(", ");
            bail!("{} has no solution `{file}`; choose from {names}", problem.name);
        };
        Ok(Solution { problem, source })
    }

    /// `tiles`, or `tiles/brute`.
    pub fn title(&self) -> String {
        match self.source.role {
            Role::Solution => self.problem.name.clone(),
            _ => format!("{}/{}", self.problem.name, self.source.stem),
        }
    }
}

pub fn discover(root: &Path) -> Result<Vec<Problem>> {
    let folder = root.join("problems");
    let names = list(&folder)?;
    let present: HashSet<&str> = names.iter().map(String::as_str).collect();
    let mut problems = Vec::new();
    for name in names.iter().filter_map(|name| name.strip_suffix(".rs")) {
        let mut problem = Problem::new(name);
        if present.contains(name) {
            match companions(root, name) {
                Ok(companions) => problem.companions = companions,
                // It may hold a checker, without which a verdict would be wrong.
                Err(error) => problem.fault = Some(format!("{error:#}")),
            }
        }
        let misnamed = problem.rust_sources().find_map(|source| {
            Some(format!("rename {}: {}", source.path.display(), source.name_fault()?))
        });
        problem.fault = problem.fault.or(misnamed);
        problems.push(problem);
    }
    Ok(problems)
}

/// Hand-written Rust comes before C++ and Python, and Rust that is as the tool left it comes after.
fn companions(root: &Path, problem: &str) -> Result<Vec<Source>> {
    let folder = root.join("problems").join(problem);
    // A file of that name, such as an executable left by rustc, is no folder of companions.
    let files = if folder.is_file() { Vec::new() } else { list(&folder)? };
    let mut foreign = Vec::new();
    for (language, ending) in OTHER_LANGUAGES {
        for (_, stem) in STEMS {
            if files.contains(&format!("{stem}.{ending}")) {
                let rust = Source::companion(problem, stem);
                let path = rust.path.with_extension(ending);
                let target = format!("{}-{ending}", rust.target);
                foreign.push(Source { path, language, target, ..rust });
            }
        }
    }
    let gives_way = |rust: &Source| {
        foreign.iter().any(|rival| rival.role == rust.role) && is_unedited(&root.join(&rust.path))
    };
    let stems = files.iter().filter_map(|file| file.strip_suffix(".rs"));
    let rust = stems.filter(|&stem| stem != "mod").map(|stem| Source::companion(problem, stem));
    let (unedited, hand_written): (Vec<_>, Vec<_>) = rust.partition(gives_way);
    Ok([hand_written, foreign, unedited].concat())
}

fn is_unedited(path: &Path) -> bool {
    let code = text::read_source(path).unwrap_or_default();
    unedited::has_unbroken_seal(&code) || unedited::is_still_to_fill_in(&code)
}

/// The first program in a folder that has no solution beside it, where nothing would judge it.
pub fn first_misplaced(root: &Path) -> Result<Option<PathBuf>> {
    for folder in shared_folders(root)? {
        for file in list(&root.join(&folder))?.iter().filter(|file| file.ends_with(".rs")) {
            let code = std::fs::read(root.join(&folder).join(file)).unwrap_or_default();
            if code.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"fn main()")) {
                return Ok(Some(folder.join(file)));
            }
        }
    }
    Ok(None)
}

/// A folder in `problems/` with no solution beside it holds shared modules.
pub fn shared_folders(root: &Path) -> Result<Vec<PathBuf>> {
    let names = list(&root.join("problems"))?;
    let solved: HashSet<&str> = names.iter().filter_map(|name| name.strip_suffix(".rs")).collect();
    let is_alone = |name: &&String| !name.ends_with(".rs") && !solved.contains(name.as_str());
    let alone = names.iter().filter(is_alone).map(|name| Path::new("problems").join(name));
    Ok(alone.filter(|path| root.join(path).is_dir()).collect())
}
