//! The solutions' dependencies, from `cargo metadata`.

use crate::build::cargo::{Cargo, complaint};
use crate::build::messages::{self, Target};
use crate::workspace::judges::Judge;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::path::{Path, PathBuf};

#[derive(Deserialize)]
pub struct Metadata {
    packages: Vec<Package>,
    resolve: Resolve,
    target_directory: PathBuf,
}

#[derive(Deserialize)]
pub struct Package {
    pub id: String,
    pub name: String,
    pub version: String,
    pub license: Option<String>,
    pub authors: Vec<String>,
    pub manifest_path: PathBuf,
    source: Option<String>,
    targets: Vec<Target>,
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
    dep_kinds: Vec<EdgeKind>,
}

#[derive(Deserialize)]
struct EdgeKind {
    kind: Option<String>,
}

impl Metadata {
    pub fn load(cargo: &Cargo, host: &str) -> Result<Metadata> {
        let said = cargo.run(cargo.command().args([
            "metadata",
            "--format-version=1",
            "--filter-platform",
            host,
        ]))?;
        ensure!(said.success, "cargo cannot list the dependencies:\n{}", complaint(&said));
        serde_json::from_str(&said.stdout).context("cannot read `cargo metadata`")
    }

    fn node(&self, package: Option<&Package>) -> Option<&Node> {
        let id = package.map_or(&self.resolve.root, |package| &package.id);
        self.resolve.nodes.iter().find(|node| node.id == *id)
    }

    /// Those of `package`, or of the solutions, each with the name it goes by in source.
    pub fn dependencies(&self, package: Option<&Package>) -> Vec<(&str, &Package)> {
        let edges = self.node(package).into_iter().flat_map(|node| &node.deps);
        let normal = edges.filter(|edge| edge.dep_kinds.iter().any(|kind| kind.kind.is_none()));
        normal
            .filter_map(|edge| {
                Some((&*edge.name, self.packages.iter().find(|found| found.id == edge.pkg)?))
            })
            .collect()
    }

    pub fn features(&self, package: &Package) -> &[String] {
        self.node(Some(package)).map_or(&[], |node| &node.features)
    }

    /// Builds the crates that a judge provides, and gives rustc's arguments for using them.
    /// `rustc` is the compiler to use, if not the workspace's own.
    pub fn externs(
        &self,
        cargo: &Cargo,
        provided: &[&Package],
        rustc: Option<(&Path, String)>,
    ) -> Result<Vec<String>> {
        let mut arguments = Vec::new();
        if provided.is_empty() {
            return Ok(arguments);
        }
        let mut command = cargo.command();
        command.args(["build", "--release", "--ignore-rust-version", "--message-format=json"]);
        command.args(provided.iter().map(|package| format!("--package={}", package.id)));
        if let Some((path, version)) = rustc {
            command
                .env("RUSTC", path)
                .arg("--target-dir")
                .arg(self.target_directory.join(format!("rustc-{version}")));
        }
        let said = cargo.run(&mut command)?;
        ensure!(said.success, "cargo cannot build the judge's crates:\n{}", complaint(&said));
        for message in messages::parse(&said.stdout) {
            let Some(file) = message.filenames.first() else { continue };
            if provided.iter().any(|package| package.id == message.package_id)
                && message.target.kind != ["custom-build"]
            {
                arguments.push(format!("--extern={}={}", message.target.name, file.display()));
            }
            let folder = file.parent().unwrap_or(file);
            let folder =
                if folder.ends_with("deps") { folder.to_owned() } else { folder.join("deps") };
            arguments.push(format!("-Ldependency={}", folder.display()));
        }
        arguments.sort();
        arguments.dedup();
        Ok(arguments)
    }
}

impl Package {
    pub fn library(&self) -> Option<&Target> {
        self.targets.iter().find(|target| {
            target.kind.iter().any(|kind| kind.ends_with("lib") || kind == "proc-macro")
        })
    }

    pub fn has(&self, kind: &str) -> bool {
        self.targets.iter().any(|target| target.kind == [kind])
    }

    pub fn is_published(&self) -> bool {
        self.source.as_ref().is_some_and(|source| !source.starts_with("git+"))
    }

    /// Whether the judge has a version that cargo would count as compatible.
    pub fn is_provided_by(&self, judge: &Judge) -> bool {
        let series = |version: &str| {
            let parts = version.split('.').take(if version.starts_with("0.") { 2 } else { 1 });
            parts.collect::<Vec<_>>().join(".")
        };
        let fits = |theirs: &crate::workspace::judges::Provided| {
            theirs.version.as_ref().is_none_or(|theirs| series(theirs) == series(&self.version))
        };
        self.is_published() && judge.crates.get(&self.name).is_some_and(fits)
    }
}
