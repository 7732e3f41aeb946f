//! What the files say: problems, their settings and cases, the manifest, and cargo's builds.

pub mod cargo;
pub mod cases;
pub mod changes;
pub mod judges;
mod manifest;
pub mod problem;
pub mod settings;

use crate::text;
use anyhow::{Context, Result, bail};
use judges::Judges;
use problem::{CHECKER, GENERATOR, INTERACTOR, Problem};
use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use tempfile::{NamedTempFile, TempDir};

/// Paths inside a workspace are kept relative to its root, as they are shown.
pub struct Workspace {
    pub root: PathBuf,
    /// In natural order.
    pub problems: Vec<Problem>,
    pub judges: Judges,
}

impl Workspace {
    /// Opens the workspace that the current folder lies in.
    pub fn find() -> Result<Workspace> {
        let here = std::env::current_dir()?;
        let is_root =
            |dir: &&Path| dir.join("Cargo.toml").is_file() && dir.join("problems").is_dir();
        let advice = "this is not inside a workspace: go to a folder with Cargo.toml and problems/";
        Workspace::open(here.ancestors().find(is_root).context(advice)?)
    }

    /// Also brings the manifest into step with the files.
    pub fn open(root: &Path) -> Result<Workspace> {
        let mut problems = problem::discover(root)?;
        manifest::sync(root, &mut problems)?;
        let judges = Judges::parse(&data(root, judges::FILE, judges::BUILT_IN)?)?;
        Ok(Workspace { root: root.to_owned(), problems, judges })
    }

    /// The problem of that name; its file's path will do too.
    pub fn problem(&self, typed: &str) -> Result<&Problem> {
        let name = Path::new(typed).file_name().and_then(|name| name.to_str()).unwrap_or(typed);
        let name = name.strip_suffix(".rs").unwrap_or(name);
        if let Some(problem) = self.problems.iter().find(|problem| problem.name == name) {
            return Ok(problem);
        }
        let advice = match text::nearest(name, self.problems.iter().map(|problem| &*problem.name)) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => format!("start it with `just new {}`", text::shell_word(name)),
        };
        bail!("no problem is named `{name}`; {advice}")
    }

    pub fn read(&self, path: &Path) -> Result<String> {
        text::read_source(&self.root.join(path)).with_context(|| path.display().to_string())
    }

    /// The starting text for a solution or a companion, which the user may have edited.
    pub fn template(&self, name: &str) -> Result<String> {
        let built_in = match name {
            "solution" => include_str!("../../templates/solution.rs"),
            "leetcode" => include_str!("../../templates/leetcode.rs"),
            GENERATOR => include_str!("../../templates/gen.rs"),
            CHECKER => include_str!("../../templates/checker.rs"),
            INTERACTOR => include_str!("../../templates/interactor.rs"),
            _ => include_str!("../../templates/brute.rs"),
        };
        data(&self.root, &format!("scripts/templates/{name}.rs"), built_in)
    }

    /// Writes a new file whole or not at all, and never over another.
    pub fn create(&self, path: &Path, contents: &[u8]) -> Result<()> {
        let full = self.root.join(path);
        let created = draft(&full, contents)
            .and_then(|draft| Ok(draft.persist_noclobber(&full).map_err(|e| e.error)?));
        created.map(drop).with_context(|| format!("cannot create {}", path.display()))
    }

    /// A folder that is removed when dropped. Programs may be run from it, unlike from some /tmp.
    pub fn scratch(&self) -> Result<TempDir> {
        fs::create_dir_all(self.root.join("target"))?;
        Ok(TempDir::with_prefix_in("scratch-", self.root.join("target"))?)
    }
}

/// Replaces one of the tool's own files atomically.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let replaced =
        draft(path, contents).and_then(|draft| Ok(draft.persist(path).map_err(|e| e.error)?));
    replaced.map(drop).with_context(|| format!("cannot write {}", path.display()))
}

fn draft(path: &Path, contents: &[u8]) -> Result<NamedTempFile> {
    let folder = path.parent().context("no folder to write in")?;
    fs::create_dir_all(folder)?;
    let permissions =
        fs::metadata(path).map_or(fs::Permissions::from_mode(0o666), |old| old.permissions());
    let mut draft = tempfile::Builder::new().permissions(permissions).tempfile_in(folder)?;
    draft.write_all(contents)?;
    Ok(draft)
}

/// The workspace's own copy of a data file, or ours for a workspace without `scripts/`.
fn data(root: &Path, path: &str, built_in: &str) -> Result<String> {
    match root.join(path) {
        own if own.exists() => text::read_source(&own).context(path.to_owned()),
        _ => Ok(built_in.to_owned()),
    }
}

/// A folder's names in natural order, less what editors and operating systems leave about.
pub fn list(folder: &Path) -> Result<Vec<String>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.with_context(|| format!("cannot read {}", folder.display()))?,
    };
    let mut names = Vec::new();
    for entry in entries {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| !is_litter(name));
    alphanumeric_sort::sort_str_slice(&mut names);
    Ok(names)
}

pub fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#', '~']) || name.ends_with('~') || name == "__MACOSX"
}
