//! Changes to the few published crates that cannot be inlined as they are.

use super::packages::Package;
use crate::build::messages::Target;
use std::path::Path;
use std::sync::LazyLock;
use toml_edit::DocumentMut;

/// Bindings to an operating system, which need not be the judge's.
const NATIVE: [&str; 5] = ["getrandom", "libc", "rustix", "winapi", "windows-sys"];

static EDITS: LazyLock<DocumentMut> =
    LazyLock::new(|| include_str!("edits.toml").parse().expect("the tests read it too"));

/// A file that needs the operating system or the processor's own instructions, and our text for
/// it, which builds anywhere with std alone.
pub fn stand_in(package: &Package) -> Option<(&'static str, &'static str)> {
    match (package.name.as_str(), package.series()) {
        _ if !package.is_published() => None,
        ("getrandom", "0.2" | "0.3") => Some(("src/lib.rs", include_str!("getrandom.rs.txt"))),
        ("rand_chacha", "0.3" | "0.9") => Some(("src/guts.rs", include_str!("chacha.rs.txt"))),
        _ => None,
    }
}

/// None for a package that calls the operating system, or links to a native library.
pub fn portable_library(package: &Package) -> Option<&Target> {
    let is_binding = package.is_published() && NATIVE.contains(&&*package.name);
    let is_native = package.links.is_some() || is_binding && stand_in(package).is_none();
    if is_native { None } else { package.library() }
}

/// The text of one of a package's files, as it goes into a bundle.
pub fn apply(package: &Package, path: &Path, mut text: String) -> String {
    if let Some((_, ours)) = stand_in(package).filter(|(file, _)| path.ends_with(file)) {
        return ours.into();
    }
    for edit in EDITS["edit"].as_array_of_tables().expect("the tests read it too") {
        let field = |key: &str| edit[key].as_str().expect("every field is a string");
        let is_of_version = [&*package.version, package.series()].contains(&field("version"));
        if field("package") == package.name && is_of_version && path.ends_with(field("file")) {
            text = text.replace(field("old"), field("new"));
        }
    }
    text
}
