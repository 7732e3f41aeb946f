//! The starting texts in `scripts/templates/`, which the user may have edited.

use super::problem::{Role, Source};
use super::settings::header;
use super::{Workspace, files};
use crate::input::leetcode::marked::Marked;
use crate::input::leetcode::stub;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// The code that LeetCode solutions share, and the line by which they use it.
pub const LEETCODE_FOLDER: &str = "problems/leetcode";
pub const LEETCODE_MODULE: &str = "mod leetcode;";

const LEETCODE_FILES: [(&str, &str); 9] = [
    ("call.rs", include_str!("../../leetcode/call.rs")),
    ("design.rs", include_str!("../../leetcode/design.rs")),
    ("entry.rs", include_str!("../../leetcode/entry.rs")),
    ("mod.rs", include_str!("../../leetcode/mod.rs")),
    ("print.rs", include_str!("../../leetcode/print.rs")),
    ("program.rs", include_str!("../../leetcode/program.rs")),
    ("read.rs", include_str!("../../leetcode/read.rs")),
    ("scan.rs", include_str!("../../leetcode/scan.rs")),
    ("site.rs", include_str!("../../leetcode/site.rs")),
];

/// The [`checksum`]s of the templates for LeetCode, a reference and a checker that earlier releases
/// had. A copy of one is no edit of the user's, so it gives way to today's.
const SUPERSEDED: [u64; 3] = [0x9549_53c5_7418_8247, 0x63a8_7820_ffa8_0230, 0x2d2a_2eb2_eac4_3c53];

#[derive(Clone, Copy)]
pub enum Template {
    For(Role),
    /// For a judge that takes an `impl Solution`.
    LeetCode,
}

impl Template {
    pub const SOLUTION: Template = Template::For(Role::Solution);

    pub fn text(self, workspace: &Workspace) -> Result<String> {
        use Role::*;
        let (name, built_in) = match self {
            Self::LeetCode => ("leetcode", include_str!("../../templates/leetcode.rs")),
            Self::For(Solution) => ("solution", include_str!("../../templates/solution.rs")),
            Self::For(Reference | OtherSolution) => {
                ("brute", include_str!("../../templates/brute.rs"))
            }
            Self::For(Generator) => ("gen", include_str!("../../templates/gen.rs")),
            Self::For(Checker) => ("checker", include_str!("../../templates/checker.rs")),
            Self::For(Interactor) => ("interactor", include_str!("../../templates/interactor.rs")),
        };
        let path = format!("scripts/templates/{name}.rs");
        let stored = files::own_or_built_in(&workspace.root, &path, built_in)?;
        Ok(if SUPERSEDED.contains(&checksum(&stored)) { built_in.into() } else { stored })
    }

    /// Whether the source is still this template, apart from its header and its line ends.
    pub fn is_untouched_in(self, workspace: &Workspace, source: &Source) -> Result<bool> {
        let (template, code) = (self.text(workspace)?, workspace.read(&source.path)?);
        let [template, code] = [&template, &code].map(|text| header::split(text).1.trim().lines());
        Ok(template.eq(code))
    }
}

/// The files of [`LEETCODE_FOLDER`] that are not there, each with its text.
pub fn missing_leetcode_files(workspace: &Workspace) -> Vec<(PathBuf, String)> {
    let all =
        LEETCODE_FILES.map(|(name, text)| (Path::new(LEETCODE_FOLDER).join(name), text.into()));
    all.into_iter().filter(|(path, _)| !workspace.root.join(path).exists()).collect()
}

/// Another solution of a problem in LeetCode's frame: that frame, around the solution's stub.
pub fn leetcode_companion(solution: &str) -> Option<String> {
    let Marked { call, code, .. } = Marked::find(solution)?;
    let (before, after) = (&solution[call.start..code.start], &solution[code.end..call.end]);
    let stub = stub(&solution[code.clone()]).unwrap_or(solution[code].into());
    Some(format!(
        "//! Another solution, as plain as can be.\n\n\
         #[path = \"../leetcode/mod.rs\"]\n{LEETCODE_MODULE}\n\n{before}{stub}{after}\n"
    ))
}

/// Unlike a fingerprint, it is the same in every build of the tool. White space does not count.
fn checksum(text: &str) -> u64 {
    let bytes = text.bytes().filter(|byte| !byte.is_ascii_whitespace());
    bytes.fold(0, |sum, byte| sum.wrapping_mul(1_000_003).wrapping_add(byte.into()))
}
