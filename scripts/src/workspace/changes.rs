//! Notices when a problem's files are saved.

use super::problem::Problem;
use super::{Workspace, cases, is_litter};
use crate::process::Cancel;
use anyhow::{Context, Result};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// One save is several events. It is over when they pause for this long.
const PAUSE: Duration = Duration::from_millis(25);

pub struct Changes {
    events: Receiver<()>,
    _watcher: RecommendedWatcher,
}

impl Changes {
    /// Watches folders, not files, since many editors save by renaming a new file into place.
    pub fn watch(workspace: &Workspace, problem: &Problem) -> Result<Changes> {
        let (sender, events) = mpsc::channel();
        let (root, name) = (workspace.root.clone(), problem.name.clone());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let Ok(event) = event else { return };
            if event.need_rescan()
                || !event.kind.is_access()
                    && event.paths.iter().any(|path| concerns(&root, &name, path))
            {
                let _ = sender.send(());
            }
        })?;
        for folder in ["problems", "testcases"] {
            std::fs::create_dir_all(workspace.root.join(folder))?;
            let watched = watcher.watch(&workspace.root.join(folder), RecursiveMode::Recursive);
            watched.with_context(|| format!("cannot watch {folder}/"))?;
        }
        Ok(Changes { events, _watcher: watcher })
    }

    /// Returns after the next save, or fails on Ctrl-C.
    pub fn wait(&self) -> Result<()> {
        while self.events.recv_timeout(PAUSE).is_err() {
            Cancel::default().check()?;
        }
        while self.events.recv_timeout(PAUSE).is_ok() {
            Cancel::default().check()?;
        }
        Ok(())
    }
}

fn concerns(root: &Path, name: &str, path: &Path) -> bool {
    let parts: Vec<_> =
        path.strip_prefix(root).into_iter().flatten().filter_map(|part| part.to_str()).collect();
    let has_extension = |known: &[&str]| {
        path.extension()
            .is_some_and(|own| known.iter().any(|known| own.eq_ignore_ascii_case(known)))
    };
    match parts[..] {
        [.., file] if is_litter(file) => false,
        ["testcases", folder] => folder == name,
        ["testcases", folder, _] => folder == name && has_extension(&cases::EXTENSIONS),
        ["problems", file] => file.strip_suffix(".rs").unwrap_or(file) == name,
        ["problems", folder, ..] if folder == name => {
            has_extension(&["rs", "py", "sh"]) || path.extension().is_none() && path.is_file()
        }
        // A folder with no solution beside it holds shared modules.
        ["problems", folder, ..] => {
            has_extension(&["rs"]) && !root.join(format!("problems/{folder}.rs")).exists()
        }
        _ => false,
    }
}
