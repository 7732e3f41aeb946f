//! A scored contest's official tools: one cargo package, kept unchanged in `problems/NAME/tools/`.

use super::files::{self, Tree};
use super::problem::Problem;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

const TESTER: &str = "src/bin/tester.rs";

#[derive(Clone)]
pub struct Package {
    pub folder: PathBuf,
    /// Then the task is interactive.
    pub has_tester: bool,
}

/// Whether a folder is such a package, going by the files that it `has`.
pub fn is_package(has: &dyn Fn(&str) -> bool) -> bool {
    has("Cargo.toml") && (has("src/bin/vis.rs") || has(TESTER))
}

pub fn folder(problem: &Problem) -> PathBuf {
    Path::new("problems").join(&problem.name).join("tools")
}

impl Package {
    pub fn of(root: &Path, problem: &Problem) -> Option<Package> {
        let folder = folder(problem);
        let has = |file: &str| root.join(&folder).join(file).is_file();
        is_package(&has).then(|| Package { has_tester: has(TESTER), folder: folder.clone() })
    }

    /// All that a build of it may read.
    pub fn sources(&self, root: &Path) -> Result<Tree> {
        let (folder, mut sources) = (root.join(&self.folder), Tree::new());
        for name in files::list(&folder)? {
            if ["in", "out", "target", "vis.html"].contains(&name.as_str()) {
                continue;
            }
            for path in files::below(&folder.join(name))? {
                let contents = fs::read(&path).with_context(|| path.display().to_string())?;
                sources.push((path.strip_prefix(&folder)?.to_owned(), contents));
            }
        }
        Ok(sources)
    }
}

/// Keeps a package with the problem, unless the same programs are there already.
pub fn keep(root: &Path, problem: &Problem, package: &Tree) -> Result<()> {
    let folder = folder(problem);
    let (full, shown) = (root.join(&folder), folder.display());
    if !full.exists() {
        let created = files::create_folder(&full, package);
        return created.with_context(|| format!("cannot create {shown}"));
    }
    for (path, contents) in package {
        let is_code = path.starts_with("src") || path.ends_with("Cargo.toml");
        ensure!(
            !is_code || fs::read(full.join(path)).is_ok_and(|kept| kept == *contents),
            "nothing was added: {shown}/ holds other tools; to replace them, delete it first"
        );
    }
    Ok(())
}
