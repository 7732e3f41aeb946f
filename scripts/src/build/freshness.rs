//! Settles by content whether what cargo calls fresh was built from today's sources.
//!
//! Cargo goes by times, so an older file that is moved over a source leaves the old program in
//! place. Beside each thing that we see compiled goes a receipt: a digest of it and of its sources.
//! What cargo skips must match its receipt, or is compiled again.

use super::messages::Message;
use crate::text::fingerprint;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// A program or a library that was built from the user's files.
pub struct Artifact {
    pub path: PathBuf,
    /// The crate's top file first.
    pub sources: Vec<PathBuf>,
    has_every_source: bool,
    was_skipped: bool,
}

impl Artifact {
    pub fn all(messages: &[Message], root: &Path) -> Vec<Artifact> {
        messages.iter().filter_map(|message| Artifact::of(message, root)).collect()
    }

    fn of(message: &Message, root: &Path) -> Option<Artifact> {
        if !message.is_local() {
            return None;
        }
        let path = message.executable.as_ref().or(message.filenames.first())?.clone();
        let top_file = message.target.src_path.clone();
        let mut artifact = Artifact::at(path, vec![top_file], root, message.fresh);
        // Nothing lists a build script's modules, and it rarely has any.
        artifact.has_every_source |= message.target.kind == ["custom-build"];
        Some(artifact)
    }

    /// It is made of `sources`, and of those that its compiler listed beside it.
    pub fn at(path: PathBuf, mut sources: Vec<PathBuf>, root: &Path, was_skipped: bool) -> Self {
        let listed = listed_sources(&path);
        sources.extend(listed.iter().map(|source| root.join(source)));
        Artifact { path, sources, has_every_source: !listed.is_empty(), was_skipped }
    }

    pub fn changed_since(&self, moment: SystemTime) -> impl Iterator<Item = &PathBuf> {
        self.sources.iter().filter(move |source| {
            let Ok(file) = fs::metadata(source) else { return false };
            let changed = Duration::new(file.ctime() as u64, file.ctime_nsec() as u32);
            (moment..=SystemTime::now()).contains(&(SystemTime::UNIX_EPOCH + changed))
        })
    }

    /// Writes the receipt of one that was just compiled, and checks that of one that was skipped.
    pub fn is_current(&self, build_started: SystemTime) -> Result<bool> {
        let receipt = self.path.with_extension("sources");
        let digest = self.digest();
        if self.was_skipped {
            return Ok(fs::read(receipt).is_ok_and(|written| written == digest));
        }
        // There is no telling which version of a source that changed meanwhile was compiled.
        let is_sure = self.has_every_source && self.changed_since(build_started).next().is_none();
        let written = fs::write(&receipt, if is_sure { &digest[..] } else { &[] });
        written.with_context(|| format!("cannot write {}", receipt.display()))?;
        Ok(true)
    }

    pub fn digest(&self) -> [u8; 8] {
        let built = fs::metadata(&self.path).ok().map(|file| (file.len(), file.modified().ok()));
        let contents = |source| fs::read(source).ok().map(|bytes| fingerprint(&bytes));
        let sources: Vec<_> = self.sources.iter().map(contents).collect();
        fingerprint(format!("{built:?} {sources:?}").as_bytes()).to_le_bytes()
    }

    /// Makes cargo compile it again, for as long as the result lives.
    pub fn outdate(&self) -> Result<Postdated> {
        let source = &self.sources[0];
        let postdate = || -> std::io::Result<Postdated> {
            let file = File::open(source)?;
            let real = file.metadata()?.modified()?;
            let built = fs::metadata(&self.path)?.modified()?;
            // Two seconds is the coarsest clock that a disk has.
            file.set_modified(built.max(SystemTime::now()) + Duration::from_secs(2))?;
            Ok(Postdated { given: file.metadata()?.modified()?, file, real })
        };
        postdate().with_context(|| format!("cannot have {} compiled again", source.display()))
    }
}

/// A source with a later time than its own, which it gets back when this is dropped.
pub struct Postdated {
    file: File,
    real: SystemTime,
    given: SystemTime,
}

impl Drop for Postdated {
    fn drop(&mut self) {
        // A save in the meantime has a time of its own.
        if self.file.metadata().and_then(|file| file.modified()).ok() == Some(self.given) {
            let _ = self.file.set_modified(self.real);
        }
    }
}

/// From the make rule beside the artifact: `NAME.d`, where a library drops its `lib`.
fn listed_sources(artifact: &Path) -> Vec<PathBuf> {
    let stem = artifact.file_stem().unwrap_or_default().to_string_lossy();
    let read = |name: &str| fs::read_to_string(artifact.with_file_name(format!("{name}.d"))).ok();
    let rules = read(&stem).or_else(|| read(stem.strip_prefix("lib")?));
    prerequisites(&rules.unwrap_or_default())
}

/// Those of the first rule.
fn prerequisites(rules: &str) -> Vec<PathBuf> {
    // A NUL stands in for each space that is part of a path.
    let rules = rules.replace("\\\n", " ").replace("\\ ", "\0");
    let first_rule = rules.lines().next().unwrap_or("");
    let (_target, listed) = first_rule.split_once(": ").unwrap_or_default();
    let paths = listed.split(' ').filter(|path| !path.is_empty());
    paths.map(|path| path.replace('\0', " ").into()).collect()
}

#[test]
fn a_rule_s_paths_may_hold_spaces() {
    let listed =
        prerequisites("/my\\ work/target/debug/a: /my\\ work/a.rs lib/b.rs\n\nlib/b.rs:\n");
    assert_eq!(listed, ["/my work/a.rs", "lib/b.rs"].map(PathBuf::from));
}
