//! Listing, locking and writing files, so that a crash or a second run loses nothing.

use crate::text;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;
use walkdir::{DirEntry, WalkDir};

/// A folder's names in natural order, less litter. A folder that is not there has none.
pub fn list(folder: &Path) -> Result<Vec<String>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.with_context(|| format!("cannot read {}", folder.display()))?,
    };
    let mut names = Vec::new();
    for entry in entries {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| !is_litter(name));
    names.sort_by(|a, b| text::natural_order(a, b));
    Ok(names)
}

/// The files at any depth below a folder, sorted, less litter. Links are followed; a broken one is
/// a file.
pub fn below(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_littered =
        |path: &Path| is_litter(&path.file_name().unwrap_or_default().to_string_lossy());
    let is_wanted = |entry: &DirEntry| entry.depth() == 0 || !is_littered(entry.path());
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) if error.io_error().is_some_and(|e| e.kind() == ErrorKind::NotFound) => {
                let broken = error.path().filter(|path| path.is_symlink() && !is_littered(path));
                files.extend(broken.map(Path::to_owned));
            }
            Err(error) => return Err(error.into()),
        }
    }
    Ok(files)
}

/// Two paths that are not UTF-8 do not become one.
pub fn as_text(path: &Path) -> String {
    path.to_str().map_or_else(|| text::visible(path.as_os_str().as_encoded_bytes()), str::to_owned)
}

/// What editors and operating systems leave about.
pub fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#', '~']) || name.ends_with('~') || name == "__MACOSX"
}

/// Other runs of the tool wait to lock the same folder until the result is dropped.
pub fn lock(folder: &Path) -> Result<File> {
    let locked = fs::create_dir_all(folder).and_then(|()| File::open(folder));
    let locked = locked.and_then(|file| file.lock().map(|()| file));
    locked.with_context(|| format!("cannot lock {}", folder.display()))
}

/// Writes a new file whole or not at all, and never over another.
pub fn create(path: &Path, contents: &[u8]) -> Result<()> {
    draft(path, contents)?.persist_noclobber(path).map_err(|refused| refused.error)?;
    Ok(())
}

/// Files by their paths inside a folder, with their contents.
pub type Tree = Vec<(PathBuf, Vec<u8>)>;

/// Writes a new folder whole or not at all, and never over one that holds anything.
pub fn create_folder(path: &Path, tree: &Tree) -> Result<()> {
    let parent = path.parent().context("no folder to write in")?;
    fs::create_dir_all(parent)?;
    let hidden = tempfile::tempdir_in(parent)?;
    let draft = hidden.path().join("draft");
    for (inside, contents) in tree {
        create(&draft.join(inside), contents)?;
    }
    Ok(fs::rename(draft, path)?)
}

/// Replaces a file atomically; if it is a link, the file that it leads to.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let real = path.canonicalize().unwrap_or(path.to_owned());
    let replaced = draft(&real, contents).and_then(|draft| Ok(draft.persist(&real)?));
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
pub fn own_or_built_in(root: &Path, path: &str, built_in: &str) -> Result<String> {
    let copy = root.join(path);
    if copy.exists() {
        text::read_source(&copy).context(path.to_owned())
    } else {
        Ok(built_in.into())
    }
}
