//! Where the inlined crates are from, and the notices that their licences ask to be kept.

use crate::bundle::read::load::{Crate, Sources};
use crate::bundle::read::packages::Package;
use crate::bundle::read::patches;
use crate::text::{read_source, visible};
use crate::workspace::files::list;
use crate::workspace::judges::Takes;

/// How far into a file its copyright is looked for.
const TOP_LINES: usize = 20;

/// As comments. The MIT text stands once for all the crates that offer it.
pub fn notices(crates: &[&Crate], sources: &Sources, takes: Takes) -> String {
    let (mut text, mut mit) = (String::new(), false);
    for Crate { package, .. } in crates {
        let title = format!("{} {}", package.name, package.version);
        let address = package.repository.as_ref().map(|url| format!("  {url}\n"));
        let is_own_in_a_snippet = takes == Takes::Snippet && !package.is_published();
        if is_own_in_a_snippet || is_under_the_workspace_s_licence(package, sources) {
            text.extend(address.map(|address| format!("{title}\n{address}")));
            continue;
        }
        let unstated = if package.is_published() { "licence below" } else { "a local crate" };
        let licence = package.license.as_deref().unwrap_or(unstated);
        text += &format!("{title} ({licence})\n{}", address.unwrap_or_default());
        if let Some((file, _)) = patches::stand_in(package) {
            text += &format!("  Changed: portable code stands in for its {file}.\n");
        }
        let files = licence_files(package);
        if licence.split([' ', '/', '(', ')']).any(|name| name == "MIT") {
            mit = true;
            text += &format!("  {}\n", copyright(package, &files));
        } else if licence.contains("Apache-2.0") {
            text += &format!("  {}\n", copyright(package, &files));
            text += "  https://www.apache.org/licenses/LICENSE-2.0\n";
        } else if !["CC0", "Unlicense", "0BSD"].iter().any(|free| licence.contains(free)) {
            text += &files.concat();
        }
    }
    if mit {
        text += "\nThose that offer the MIT licence are used under it:\n\n";
        text += include_str!("MIT.txt");
    }
    text.lines().map(|line| format!("// {}", visible(line)).trim_end().to_owned() + "\n").collect()
}

/// Such a crate is the user's own, who owes no notice to themselves.
fn is_under_the_workspace_s_licence(package: &Package, sources: &Sources) -> bool {
    let is_root = package.manifest_path == sources.root.join("Cargo.toml");
    let is_inside = package.is_by_path() && package.manifest_path.starts_with(&sources.root);
    let names_no_other = package.license.is_none() || package.license.as_deref() == sources.licence;
    is_root || is_inside && names_no_other && licence_files(package).is_empty()
}

fn licence_files(package: &Package) -> Vec<String> {
    let folder = package.manifest_path.with_file_name("");
    let is_licence = |name: &str| {
        (name.starts_with("LICEN") || name.starts_with("COPYING")) && !name.contains("APACHE")
    };
    let mut names = list(&folder).unwrap_or_default();
    names.retain(|name| is_licence(&name.to_uppercase()));
    names.iter().filter_map(|name| read_source(&folder.join(name)).ok()).collect()
}

/// From a licence file, or else from the top of the source, or else from the manifest's authors.
fn copyright(package: &Package, files: &[String]) -> String {
    let source = package.library().and_then(|library| read_source(&library.src_path).ok());
    for line in files.iter().chain(&source).flat_map(|text| text.lines().take(TOP_LINES)) {
        let line = line.trim_start_matches(['/', '!', '*', ' ']);
        if line.starts_with("Copyright") {
            return line.into();
        }
    }
    format!("Copyright its authors {}", package.authors.join(", "))
}
