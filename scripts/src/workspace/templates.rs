//! The starting texts in `scripts/templates/`, which the user may have edited.

use super::problem::{Role, Source};
use super::settings::header;
use super::{Workspace, files};
use anyhow::Result;

#[derive(Clone, Copy, PartialEq)]
pub enum Template {
    Solution,
    /// For a judge that takes an `impl Solution`.
    LeetCode,
    Reference,
    Generator,
    Checker,
    Interactor,
}

impl Template {
    pub fn for_role(role: Role) -> Template {
        match role {
            Role::Solution => Template::Solution,
            Role::Reference | Role::OtherSolution => Template::Reference,
            Role::Generator => Template::Generator,
            Role::Checker => Template::Checker,
            Role::Interactor => Template::Interactor,
        }
    }

    pub fn text(self, workspace: &Workspace) -> Result<String> {
        let (name, built_in) = match self {
            Template::Solution => ("solution", include_str!("../../templates/solution.rs")),
            Template::LeetCode => ("leetcode", include_str!("../../templates/leetcode.rs")),
            Template::Reference => ("brute", include_str!("../../templates/brute.rs")),
            Template::Generator => ("gen", include_str!("../../templates/gen.rs")),
            Template::Checker => ("checker", include_str!("../../templates/checker.rs")),
            Template::Interactor => ("interactor", include_str!("../../templates/interactor.rs")),
        };
        files::own_or_built_in(&workspace.root, &format!("scripts/templates/{name}.rs"), built_in)
    }

    /// Whether the source is still this template, apart from its header and its line ends.
    pub fn is_untouched_in(self, workspace: &Workspace, source: &Source) -> Result<bool> {
        let (template, code) = (self.text(workspace)?, workspace.read(&source.path)?);
        let [template, code] = [&template, &code].map(|text| header::split(text).1.trim().lines());
        Ok(template.eq(code))
    }
}
