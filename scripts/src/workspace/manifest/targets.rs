//! The manifest's `[[bin]]` and `[[example]]` entries.

use crate::workspace::problem::{Problem, Role, Source};
use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, value};

/// One role for each of the two kinds of target.
const ROLES: [Role; 2] = [Role::Solution, Role::OtherSolution];

/// Lists each source that can be listed, and says whether that changed anything. A problem whose
/// target name is taken gets a fault, since one duplicate would make cargo refuse the manifest.
pub fn follow(root: &Path, manifest: &mut DocumentMut, problems: &mut [Problem]) -> bool {
    let mut changed = drop_orphaned_tests(root, manifest);
    for kind in ROLES.map(Role::target_kind) {
        let entries = entries(manifest, kind);
        let sources = paths(problems, kind);
        let (ours, theirs): (Vec<_>, Vec<_>) =
            entries.iter().partition(|entry| is_ours(root, kind, entry, &sources));
        let wanted = wanted(problems, kind, &ours, &theirs);
        let listed = ours.iter().map(|entry| (name(entry), path(entry)));
        let in_step = listed.eq(wanted.iter().map(|source| (&*source.target, source.path.clone())));
        // Cargo refuses a package with no target, so the last problem's entry outlives its file.
        let is_last =
            kind == Role::Solution.target_kind() && wanted.is_empty() && theirs.is_empty();
        if !in_step && !is_last {
            let (tables, loose_comments) = rebuilt(&entries, &ours, theirs, &wanted);
            manifest[kind] = Item::ArrayOfTables(tables);
            let trailing = manifest.trailing().as_str().unwrap_or("").to_owned();
            manifest.set_trailing(loose_comments + &trailing);
            changed = true;
        }
    }
    changed
}

/// Whether the manifest lists just the problems' sources, to the letter as [`follow`] writes them.
/// That is the usual case, and spares parsing thousands of entries at every start.
pub fn are_as_written(root: &Path, manifest: &str, problems: &[Problem]) -> bool {
    let sources = in_order(problems.iter().flat_map(Problem::rust_sources).collect());
    let mut entries = String::new();
    for Source { target, path, role, .. } in &sources {
        let (kind, path) = (role.target_kind(), path.display());
        entries += &format!("\n[[{kind}]]\nname = \"{target}\"\npath = \"{path}\"\n");
    }
    let has_clash = sources.windows(2).any(|pair| pair[0].target == pair[1].target);
    if has_clash || problems.iter().any(|problem| problem.fault.is_some()) {
        return false;
    }
    let rest = manifest.strip_suffix(&entries).map(str::parse::<DocumentMut>);
    let Some(Ok(mut rest)) = rest else { return false };
    let lists_more = ROLES.iter().any(|role| rest.contains_key(role.target_kind()));
    !lists_more && !drop_orphaned_tests(root, &mut rest)
}

/// As the manifest lists them: the solutions, and then their companions, each by name.
fn in_order(mut sources: Vec<&Source>) -> Vec<&Source> {
    sources.sort_by_key(|source| (source.role != Role::Solution, &source.target));
    sources
}

/// A `[[test]]` in `problems/NAME/tests/` goes with its own file, or along with the problem NAME.
fn drop_orphaned_tests(root: &Path, manifest: &mut DocumentMut) -> bool {
    let bins = entries(manifest, Role::Solution.target_kind());
    let Some(tests) = manifest.get_mut("test").and_then(Item::as_array_of_tables_mut) else {
        return false;
    };
    let is_gone = |path: &Path| !root.join(path).exists();
    let is_orphaned = |entry: &Table| {
        let file = path(entry);
        let folder: PathBuf = file.iter().take(2).collect();
        let solution = folder.with_extension("rs");
        let is_going = is_gone(&solution) && bins.iter().any(|bin| path(bin) == solution);
        file.starts_with("problems")
            && file.starts_with(folder.join("tests"))
            && (is_going || is_gone(&file))
    };
    let before = tests.len();
    tests.retain(|entry| !is_orphaned(entry));
    tests.len() < before
}

/// The programs under `problems/` that the user listed as `[[bin]]`, and that are no problems.
pub fn strays(root: &Path, manifest: &DocumentMut, problems: &[Problem]) -> Vec<PathBuf> {
    let kind = Role::Solution.target_kind();
    let sources = paths(problems, kind);
    let listed = manifest.get(kind).and_then(Item::as_array_of_tables).into_iter().flatten();
    let theirs = listed.filter(|entry| !is_ours(root, kind, entry, &sources));
    theirs.map(path).filter(|path| path.starts_with("problems")).collect()
}

fn entries(manifest: &DocumentMut, kind: &str) -> ArrayOfTables {
    manifest.get(kind).cloned().unwrap_or_default().into_array_of_tables().unwrap_or_default()
}

fn paths(problems: &[Problem], kind: &str) -> HashSet<PathBuf> {
    let sources = problems.iter().flat_map(Problem::rust_sources);
    let of_kind = sources.filter(|source| source.role.target_kind() == kind);
    of_kind.map(|source| source.path.clone()).collect()
}

/// An entry is ours to change if it is for one of `sources`, or for what was one.
fn is_ours(root: &Path, kind: &str, entry: &Table, sources: &HashSet<PathBuf>) -> bool {
    let path = path(entry);
    let was_companion = || {
        let [problem, stem] = [path.parent().and_then(Path::file_name), path.file_stem()]
            .map(|name| name.unwrap_or_default().to_string_lossy());
        let source = Source::companion(&problem, &stem);
        (source.role.target_kind(), &*source.target, &source.path) == (kind, name(entry), &path)
    };
    sources.contains(&path)
        || path.starts_with("problems") && (!root.join(&path).exists() || was_companion())
}

/// The sources to list as `kind`. A problem with a name that another file has gets a fault.
fn wanted(problems: &mut [Problem], kind: &str, ours: &[&Table], theirs: &[&Table]) -> Vec<Source> {
    let usable =
        |source: &&Source| source.role.target_kind() == kind && source.name_fault().is_none();
    let sources = problems.iter().flat_map(Problem::rust_sources).filter(usable);
    let targets: HashMap<&Path, &str> =
        sources.map(|source| (&*source.path, &*source.target)).collect();
    // A name stays with the file that has it now, so a newcomer cannot break a working problem.
    let current = ours.iter().filter(|entry| targets.get(&*path(entry)) == Some(&name(entry)));
    let mut owners: HashMap<String, PathBuf> =
        current.chain(theirs).map(|entry| (name(entry).into(), path(entry))).collect();
    let mut wanted = Vec::new();
    for problem in problems {
        let mut clash = None;
        for source in problem.rust_sources().filter(usable) {
            let owner = owners.entry(source.target.clone()).or_insert_with(|| source.path.clone());
            if *owner == source.path {
                wanted.push(source.clone());
            } else {
                let (path, owner) = (source.path.display(), owner.display());
                let target = &source.target;
                clash = Some(format!("rename {path}: cargo's name `{target}` belongs to {owner}"));
            }
        }
        problem.fault = problem.fault.take().or(clash);
    }
    in_order(wanted.iter().collect()).into_iter().cloned().collect()
}

/// Entries that stay keep their comments and extra keys. The comments above one that goes move
/// down to the next entry; those with none after them are returned.
fn rebuilt(
    entries: &ArrayOfTables,
    ours: &[&Table],
    theirs: Vec<&Table>,
    wanted: &[Source],
) -> (ArrayOfTables, String) {
    let staying: HashSet<_> = wanted.iter().map(|source| source.path.clone()).collect();
    let mut old = HashMap::new();
    let mut comments = String::new();
    for &entry in ours {
        let above = entry.decor().prefix().and_then(|text| text.as_str()).unwrap_or("");
        if staying.contains(&path(entry)) {
            let mut entry = entry.clone();
            if !comments.is_empty() {
                entry.decor_mut().set_prefix(std::mem::take(&mut comments) + above);
            }
            old.insert(path(&entry), entry);
        } else if above.contains('#') {
            comments += above;
        }
    }
    let mut tables: Vec<Table> = theirs.into_iter().cloned().collect();
    for source in wanted {
        let mut table = old.remove(&source.path).unwrap_or_default();
        if name(&table) != source.target {
            table["name"] = value(&source.target);
        }
        if path(&table) != source.path {
            table["path"] = value(source.path.display().to_string());
        }
        tables.push(table);
    }
    let position = entries.iter().next().and_then(Table::position).unwrap_or(isize::MAX);
    tables.iter_mut().for_each(|table| table.set_position(Some(position)));
    (tables.into_iter().collect(), comments)
}

pub fn name(entry: &Table) -> &str {
    entry.get("name").and_then(Item::as_str).unwrap_or("")
}

/// Without any `./`.
fn path(entry: &Table) -> PathBuf {
    let written = Path::new(entry.get("path").and_then(Item::as_str).unwrap_or(""));
    written.components().filter(|part| *part != Component::CurDir).collect()
}
