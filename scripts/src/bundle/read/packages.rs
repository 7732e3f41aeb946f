//! The solutions' dependencies, from `cargo metadata`.

use crate::build::messages::{self, ScriptRun, Target};
use crate::build::{Cargo, Profile};
use crate::workspace::judges::{Judge, Provided};
use anyhow::{Context, Result};
use serde::Deserialize;
use std::collections::HashMap;
use std::path::PathBuf;

/// By package id. Each is `name` or `name="value"`.
pub type Cfgs = HashMap<String, Vec<String>>;

#[derive(Deserialize)]
pub struct Metadata {
    packages: Vec<Package>,
    resolve: Resolve,
    pub target_directory: PathBuf,
}

#[derive(Deserialize)]
pub struct Package {
    pub id: String,
    pub name: String,
    pub version: String,
    pub license: Option<String>,
    pub repository: Option<String>,
    pub authors: Vec<String>,
    pub manifest_path: PathBuf,
    source: Option<String>,
    targets: Vec<Target>,
    /// The native library that it links to.
    pub links: Option<String>,
    features: HashMap<String, Vec<String>>,
    dependencies: Vec<Wish>,
}

/// A dependency as the manifest asks for it.
#[derive(Deserialize)]
struct Wish {
    name: String,
    features: Vec<String>,
}

#[derive(Deserialize)]
struct Resolve {
    nodes: Vec<Node>,
    root: String,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    deps: Vec<Edge>,
    features: Vec<String>,
}

#[derive(Deserialize)]
struct Edge {
    name: String,
    pkg: String,
    /// The `kind` of each is null for a normal dependency.
    dep_kinds: Vec<serde_json::Value>,
}

impl Metadata {
    pub fn load(cargo: &Cargo, host: &str) -> Result<Metadata> {
        let mut command = cargo.command();
        command.args(["metadata", "--format-version=1", "--filter-platform", host]);
        let said = cargo.stdout_of(&mut command, "list the dependencies")?;
        serde_json::from_str(&said).context("cannot read `cargo metadata`")
    }

    fn node(&self, package: Option<&Package>) -> Option<&Node> {
        let id = package.map_or(&self.resolve.root, |package| &package.id);
        self.resolve.nodes.iter().find(|node| node.id == *id)
    }

    fn package(&self, id: &str) -> Option<&Package> {
        self.packages.iter().find(|package| package.id == id)
    }

    /// The package of the solutions.
    pub fn root(&self) -> Option<&Package> {
        self.package(&self.resolve.root)
    }

    /// Those of `package`, or of the solutions, each with the name it goes by in source. The
    /// solutions also have their own package's `src/lib.rs`.
    pub fn dependencies(&self, package: Option<&Package>) -> Vec<(&str, &Package)> {
        let edges = self.node(package).into_iter().flat_map(|node| &node.deps);
        let normal = edges.filter(|edge| edge.dep_kinds.iter().any(|dep| dep["kind"].is_null()));
        let mut found: Vec<_> =
            normal.filter_map(|edge| Some((&*edge.name, self.package(&edge.pkg)?))).collect();
        if package.is_none()
            && let Some(root) = self.root()
        {
            found.extend(root.library().map(|library| (&*library.name, root)));
        }
        found
    }

    pub fn features(&self, package: &Package) -> &[String] {
        self.node(Some(package)).map_or(&[], |node| &node.features)
    }

    /// The features that the manifest asks of a dependency, less its default ones.
    pub fn extra_features(&self, package: &Package) -> Vec<String> {
        let mut defaults = vec!["default"];
        let mut next = 0;
        while let Some(&feature) = defaults.get(next) {
            let implied = package.features.get(feature).into_iter().flatten();
            let new: Vec<_> = implied.filter(|name| !defaults.contains(&name.as_str())).collect();
            defaults.extend(new.into_iter().map(String::as_str));
            next += 1;
        }
        let wishes = self.root().into_iter().flat_map(|root| &root.dependencies);
        let asked = wishes.filter(|wish| wish.name == package.name).flat_map(|wish| &wish.features);
        asked.filter(|feature| !defaults.contains(&feature.as_str())).cloned().collect()
    }

    /// The `cfg`s that build scripts set, by package, for a dependency and all that it needs.
    pub fn build_script_cfgs(cargo: &Cargo, dependency: &Package) -> Result<Cfgs> {
        // This is the build that `just test` makes, so most often there is nothing to do.
        let mut command = Profile::Dev.build_command(cargo)?;
        command.arg("--lib").arg(format!("--package={}", dependency.id));
        let said = cargo.stdout_of(&mut command, "build the crates")?;
        let runs: Vec<ScriptRun> = messages::parse(&said);
        Ok(runs.into_iter().map(|run| (run.package_id, run.cfgs)).collect())
    }
}

impl Package {
    pub fn library(&self) -> Option<&Target> {
        self.targets.iter().find(|target| {
            target.kind.iter().any(|kind| kind.ends_with("lib") || kind == "proc-macro")
        })
    }

    fn has(&self, kind: &str) -> bool {
        self.targets.iter().any(|target| target.kind == [kind])
    }

    pub fn is_proc_macro(&self) -> bool {
        self.has("proc-macro")
    }

    pub fn has_build_script(&self) -> bool {
        self.has("custom-build")
    }

    /// It comes from a registry. Any other crate, by path or from git, counts as the user's.
    pub fn is_published(&self) -> bool {
        self.source.as_ref().is_some_and(|source| !source.starts_with("git+"))
    }

    /// It is neither from a registry nor from git.
    pub fn is_by_path(&self) -> bool {
        self.source.is_none()
    }

    pub fn series(&self) -> &str {
        series(&self.version)
    }

    /// The judge's row for a crate of this name, whatever its version.
    pub fn namesake_at<'a>(&self, judge: &'a Judge) -> Option<&'a Provided> {
        if self.is_published() { judge.crates.get(&self.name) } else { None }
    }

    /// Whether the judge has a version that cargo would count as compatible.
    pub fn is_provided_by(&self, judge: &Judge) -> bool {
        let theirs = self.namesake_at(judge).map(|theirs| theirs.version.as_deref());
        theirs.is_some_and(|version| version.is_none_or(|version| series(version) == self.series()))
    }
}

/// The part of a version that compatible ones share: `1` of 1.2.3, and `0.2` of 0.2.3.
fn series(version: &str) -> &str {
    let end = version.match_indices('.').nth(usize::from(version.starts_with("0.")));
    end.map_or(version, |end| &version[..end.0])
}
