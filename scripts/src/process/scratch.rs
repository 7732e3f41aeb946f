//! A folder for one run's files. It goes when dropped, or after `kill -9` with the next sweep.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use tempfile::TempDir;

const PREFIX: &str = "scratch-";

pub struct Scratch {
    folder: TempDir,
    /// The system lets go of it however we end, which is how a sweep tells that we have.
    _lock: File,
}

impl Scratch {
    pub fn new(parent: &Path) -> io::Result<Scratch> {
        fs::create_dir_all(parent)?;
        loop {
            let folder = TempDir::with_prefix_in(PREFIX, parent)?;
            // Another run may sweep it before it is locked.
            let lock = match File::open(folder.path()) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                opened => opened?,
            };
            lock.lock()?;
            if folder.path().exists() {
                return Ok(Scratch { folder, _lock: lock });
            }
        }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Removes the folders of runs that were killed. One that resists is left for the next sweep.
    pub fn sweep(parent: &Path) {
        for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
            if entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
                && let Ok(lock) = File::open(entry.path())
                && lock.try_lock().is_ok()
            {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
    }
}
