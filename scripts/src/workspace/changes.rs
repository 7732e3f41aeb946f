//! Notices when the files behind a verdict change.
//!
//! It looks at them again and again, since the system's notices miss too much: a linked file, a
//! folder that is replaced whole, and anything on WSL's `/mnt/c`.

use super::choice::Scope;
use super::problem::{Problem, discover, shared_folders};
use super::scores::{self, Objective};
use super::{files, judges, saves};
use crate::process::Cancel;
use crate::text::fingerprint;
use anyhow::Result;
use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant, SystemTime};

/// Between two looks; and a save that has paused for this long is over.
const PAUSE: Duration = Duration::from_millis(12);

/// Follows the saves in a [`Scope`], one round of judging after another.
pub struct Watcher {
    root: PathBuf,
    scope: Scope,
    /// All in the scope, and when their sources were modified.
    problems: Vec<Problem>,
    times: Vec<Option<SystemTime>>,
    current: Option<Watched>,
}

impl Watcher {
    pub fn new(root: &Path, scope: Scope) -> Watcher {
        Watcher { root: root.into(), scope, problems: Vec::new(), times: Vec::new(), current: None }
    }

    /// Whether it moves from problem to problem.
    pub fn follows(&self) -> bool {
        !matches!(self.scope, Scope::Problem(_))
    }

    /// Gives the problem to judge, if there is any, and notes how its files stand.
    pub fn begin_round(&mut self) -> Result<Option<Problem>> {
        let problem = self.last_saved()?;
        let earlier = self.current.take();
        self.current = problem.as_ref().map(|problem| Watched::new(&self.root, problem));
        if let (Some(current), Some(earlier)) = (&mut self.current, earlier)
            && current.problem.name == earlier.problem.name
        {
            // A build may add a crate to the manifest, so that is watched only from the build's end.
            let manifest = self.root.join("Cargo.toml");
            current.sources.note(earlier.sources.0.into_keys().filter(|path| *path != manifest));
        }
        Ok(problem)
    }

    /// Returns when the round's verdict is outdated, or fails on Ctrl-C. The judging ends by
    /// sending the files that it read.
    pub fn wait(&mut self, files_read: &Receiver<FilesRead>) -> Result<()> {
        let mut least_that_counts = Change::Edited;
        let mut pause = PAUSE;
        loop {
            std::thread::sleep(pause);
            Cancel::default().check()?;
            if let (Ok(files), Some(current)) = (files_read.try_recv(), &mut self.current) {
                current.include(files);
                least_that_counts = Change::Touched;
            }
            let started = Instant::now();
            let is_changed =
                self.current.as_ref().is_some_and(|now| now.change() >= least_that_counts);
            if is_changed || self.has_moved_on()? {
                std::thread::sleep(PAUSE);
                return Ok(());
            }
            // However many files there are, looking takes a small share of one core.
            pause = PAUSE.max(10 * started.elapsed());
        }
    }

    fn has_moved_on(&mut self) -> Result<bool> {
        if !self.follows() || self.times == self.modification_times() {
            return Ok(false);
        }
        let last = self.last_saved()?.map(|problem| problem.name);
        Ok(last.as_ref() != self.current.as_ref().map(|current| &current.problem.name))
    }

    fn last_saved(&mut self) -> Result<Option<Problem>> {
        let prefix = match &self.scope {
            Scope::Problem(problem) => return Ok(Some(Problem::clone(problem))),
            Scope::Prefix(prefix) => prefix.clone(),
        };
        // A write of the tool's own is whole, with its note, once this is ours.
        let _lock = files::lock(&self.root.join("problems"))?;
        self.problems = discover(&self.root)?;
        self.problems.retain(|problem| problem.name.starts_with(&prefix));
        self.times = self.modification_times();
        Ok(saves::last_saved(&self.root, &self.problems).cloned())
    }

    /// A new source shows in its folder's time.
    fn modification_times(&self) -> Vec<Option<SystemTime>> {
        let sources = self.problems.iter().flat_map(Problem::sources).map(|source| &*source.path);
        let folders =
            self.problems.iter().filter_map(|problem| problem.companions.first()?.path.parent());
        let paths = sources.chain(folders).chain([Path::new("problems")]);
        paths.map(|path| saves::modified(&self.root.join(path))).collect()
    }
}

/// Changes with any write, rename or replacement.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    length: u64,
    inode: u64,
    modified: Option<SystemTime>,
    changed: (i64, i64),
}

impl Stamp {
    fn of(path: &Path) -> Option<Stamp> {
        let file = fs::metadata(path).ok()?;
        let (modified, changed) = (file.modified().ok(), (file.ctime(), file.ctime_nsec()));
        Some(Stamp { length: file.len(), inode: file.ino(), modified, changed })
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Snapshot {
    stamp: Stamp,
    contents: u64,
}

impl Snapshot {
    /// The file is read only if it may differ from the `known` one.
    fn of(path: &Path, known: Option<Snapshot>) -> Option<Snapshot> {
        let stamp = Stamp::of(path)?;
        let read = || Some(Snapshot { stamp, contents: fingerprint(&fs::read(path).ok()?) });
        known.filter(|known| known.stamp == stamp).or_else(read)
    }
}

/// Files, each as it was when it was read.
#[derive(Clone, Default)]
pub struct FilesRead(HashMap<PathBuf, Option<Snapshot>>);

impl FilesRead {
    pub fn note(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        for path in paths {
            let snapshot = Snapshot::of(&path, self.0.get(&path).copied().flatten());
            self.0.insert(path, snapshot);
        }
    }

    /// For files that changed while they were being read: whatever they hold now is news.
    pub fn doubt(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        self.0.extend(paths.into_iter().map(|path| (path, None)));
    }

    pub fn extend(&mut self, later: FilesRead) {
        self.0.extend(later.0);
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    None,
    /// A source has another time and the same text. A build does that too, while it lasts.
    Touched,
    Edited,
}

impl Change {
    fn since(then: Option<Snapshot>, path: &Path) -> Change {
        match (then, Snapshot::of(path, then)) {
            (Some(then), Some(now)) if then.contents != now.contents => Change::Edited,
            (Some(then), Some(now)) if then.stamp.modified != now.stamp.modified => Change::Touched,
            (Some(_), Some(_)) | (None, None) => Change::None,
            (Some(_), None) | (None, Some(_)) => Change::Edited,
        }
    }
}

/// One problem's files at one moment.
struct Watched {
    root: PathBuf,
    problem: Problem,
    sources: FilesRead,
    /// Cases can be large, so they are never read here.
    cases: Vec<(PathBuf, Option<Stamp>)>,
    shared_folders: Vec<PathBuf>,
}

impl Watched {
    fn new(root: &Path, problem: &Problem) -> Watched {
        let (root, problem) = (root.to_owned(), problem.clone());
        // What cannot be listed is the verdict's to report, here and below.
        let shared_folders = shared_folders(&root).unwrap_or_default();
        let (sources, cases) = Default::default();
        let mut watched = Watched { root, problem, sources, cases, shared_folders };
        watched.cases = watched.cases_now();
        watched.sources.note(watched.sources_now());
        watched
    }

    /// Adds the files that are news. Of those only the text counts, since a build may set times.
    fn include(&mut self, files: FilesRead) {
        for (path, read) in files.0 {
            let now = Snapshot::of(&path, read);
            let is_same = now.map(|file| file.contents) == read.map(|file| file.contents);
            self.sources.0.entry(path).or_insert(if is_same { now } else { read });
        }
    }

    /// How the files differ now from that moment.
    fn change(&self) -> Change {
        let is_new = |path: &PathBuf| !self.sources.0.contains_key(path);
        if self.cases != self.cases_now() || self.sources_now().iter().any(is_new) {
            return Change::Edited;
        }
        let changes = self.sources.0.iter().map(|(path, &then)| Change::since(then, path));
        changes.max().unwrap_or(Change::None)
    }

    fn sources_now(&self) -> Vec<PathBuf> {
        let is_program = |path: &PathBuf| {
            let extension = path.extension().and_then(OsStr::to_str);
            matches!(extension, None | Some("rs" | "cpp" | "py" | "sh"))
        };
        let companions = Path::new("problems").join(&self.problem.name);
        let folders =
            self.shared_folders.iter().chain([&companions]).map(|path| self.root.join(path));
        let inside = folders.flat_map(|folder| files::below(&folder).unwrap_or_default());
        let single = [&self.problem.solution.path, Path::new(judges::FILE)];
        inside.filter(is_program).chain(single.map(|path| self.root.join(path))).collect()
    }

    fn cases_now(&self) -> Vec<(PathBuf, Option<Stamp>)> {
        let mut paths =
            files::below(&self.root.join(self.problem.cases_folder())).unwrap_or_default();
        // Judging itself writes these.
        let sources = Objective::ALL.map(|objective| scores::best_source(&self.problem, objective));
        for written in sources.into_iter().chain([scores::file(&self.problem)]) {
            paths.retain(|path| !path.ends_with(&written));
        }
        paths.into_iter().map(|path| (path.clone(), Stamp::of(&path))).collect()
    }
}
