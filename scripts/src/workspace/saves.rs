//! When the user last saved each source.
//!
//! That is its time of modification, unless the tool wrote it last. Editors and cargo must see
//! such a write, so the file's time is left alone, and a note in `target/` says that it is ours.

use super::files;
use super::problem::Problem;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const NOTES: &str = "target/not-saves.json";

#[derive(Serialize, Deserialize)]
struct Note {
    written: SystemTime,
    /// The user's last save before that, if there was one.
    saved: Option<SystemTime>,
}

type Notes = HashMap<PathBuf, Note>;

/// Without them, as after `cargo clean`, every write counts as a save.
fn read_notes(root: &Path) -> Notes {
    let bytes = fs::read(root.join(NOTES)).unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or_default()
}

fn saved_at(notes: &Notes, root: &Path, path: &Path) -> Option<SystemTime> {
    let modified = modified(&root.join(path))?;
    match notes.get(path) {
        Some(note) if note.written == modified => note.saved,
        _ => Some(modified),
    }
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

/// The first of those saved last. None only if there are no problems.
pub fn last_saved<'a>(
    root: &Path,
    problems: impl IntoIterator<Item = &'a Problem, IntoIter: DoubleEndedIterator>,
) -> Option<&'a Problem> {
    let notes = read_notes(root);
    let saved = |problem: &&Problem| {
        problem.sources().filter_map(|source| saved_at(&notes, root, &source.path)).max()
    };
    problems.into_iter().rev().max_by_key(saved)
}

/// Runs `write`, which changes or creates the source at `path`, without that being a save.
pub fn write_unnoticed<T>(
    root: &Path,
    path: &Path,
    write: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let _lock = files::lock(&root.join("problems"))?;
    let mut notes = read_notes(root);
    let saved = saved_at(&notes, root, path);
    let result = write()?;
    if let Some(written) = modified(&root.join(path)) {
        notes.insert(path.into(), Note { written, saved });
    }
    notes.retain(|path, note| modified(&root.join(path)) == Some(note.written));
    files::replace(&root.join(NOTES), &serde_json::to_vec(&notes)?)?;
    Ok(result)
}
