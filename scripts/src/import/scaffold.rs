//! Starts a problem or a companion from its template.

use super::naming;
use crate::input::code::{Printing, with_reading_code};
use crate::text::{clip, is_invisible, shell_word};
use crate::workspace::judges::{Judge, Takes};
use crate::workspace::problem::{Problem, Role, Source};
use crate::workspace::settings::header::{self, Flaw, Value};
use crate::workspace::templates::{self, LEETCODE_FOLDER, LEETCODE_MODULE, Template};
use crate::workspace::{Workspace, files, model, saves};
use anyhow::{Result, bail, ensure};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub struct Header {
    /// No text in it can end the comment or open a block of settings.
    pub title: String,
    pub settings: Vec<(&'static str, Value)>,
}

/// A problem that was started, or given companions.
pub struct Started {
    pub name: String,
    pub is_new: bool,
    /// Each file, and whether it was made now.
    pub files: Vec<(PathBuf, bool)>,
    pub roles: Vec<Role>,
}

impl Header {
    pub fn new(title: &str, url: Option<&str>, judge: Option<&Judge>) -> Header {
        let plain = title.replace(is_invisible, " ").replace('`', "'");
        let title = clip(&plain.split_whitespace().collect::<Vec<_>>().join(" "), 200);
        let given = [("url", url), ("judge", judge.map(|judge| &*judge.name))].into_iter();
        let settings = given.filter_map(|(key, text)| Some((key, Value::Text(text?.into()))));
        Header { title, settings: settings.collect() }
    }

    pub fn title_line(&self) -> String {
        format!("//! {}", self.title).trim_end().into()
    }

    /// A judge that takes a snippet has cases in LeetCode's notation, which proconio cannot read.
    fn template(&self, workspace: &Workspace) -> Template {
        let given = |key| match self.settings.iter().find(|(name, _)| *name == key) {
            Some((_, Value::Text(text))) => Some(text.as_str()),
            _ => None,
        };
        match workspace.judges.chosen(given("judge"), given("url")).takes {
            Takes::Snippet => Template::LeetCode,
            _ => Template::SOLUTION,
        }
    }

    /// The template under this header. Settings in the template stay, unless given here.
    fn over(&self, template: &str) -> Result<String, Flaw> {
        let keys: Vec<_> = self.settings.iter().map(|setting| setting.0).collect();
        let template = header::without(&template.replace("\r\n", "\n"), &keys)?;
        let gap = if template.trim_start().starts_with("//!") { "//!" } else { "" };
        let code = format!("{}\n{gap}\n{}\n", self.title_line(), template.trim());
        Ok(header::fill(&code, &self.settings)?.0)
    }
}

/// Refuses, before anything is written, what [`start`] could not do for one of these problems.
pub fn check(
    workspace: &Workspace,
    names: &[String],
    stems: &[&str],
    has_settings: bool,
) -> Result<()> {
    let mut seen = HashSet::new();
    for name in names {
        ensure!(seen.insert(name.to_lowercase()), "`{name}` is named twice");
        match workspace.problem(name) {
            Some(_) if has_settings => {
                bail!("problems/{name}.rs exists; set `url` and `judge` in its header")
            }
            Some(_) if stems.is_empty() => {
                bail!(
                    "problems/{name}.rs exists; choose another name, or add companions with --with"
                )
            }
            Some(_) => {}
            None => check_name(workspace, name)?,
        }
        for stem in stems {
            check_companion(workspace, &Source::companion(name, stem))?;
        }
    }
    Ok(())
}

/// Writes the solution and the companions that are not there yet. Of several problems that come
/// together only the first counts as saved, so that it is the current one.
pub fn start(
    workspace: &Workspace,
    name: &str,
    header: &Header,
    stems: &[&str],
    is_first: bool,
) -> Result<Started> {
    let create = |source: &Source, code: String| {
        let write = || workspace.create(&source.path, code.as_bytes());
        if is_first && source.role != Role::Generator {
            write()
        } else {
            saves::write_unnoticed(&workspace.root, &source.path, write)
        }
    };
    let is_new = workspace.problem(name).is_none();
    let mut started = Started { name: name.into(), is_new, files: Vec::new(), roles: Vec::new() };
    if is_new {
        let (source, template) = (Source::solution(name), header.template(workspace));
        let code = header.over(&template.text(workspace)?);
        let code = code.map_err(|flaw| flaw.located(Path::new("the template")))?;
        let shared = write_shared_code(workspace, name, &code)?;
        create(&source, code)?;
        started.files.extend([source.path].into_iter().chain(shared).map(|path| (path, true)));
    }
    for source in stems.iter().map(|stem| Source::companion(name, stem)) {
        let is_missing = !workspace.root.join(&source.path).exists();
        if is_missing {
            let code = companion_text(workspace, name, source.role)?;
            let shared = write_shared_code(workspace, name, &code)?;
            started.files.extend(shared.map(|path| (path, true)));
            create(&source, code)?;
        }
        started.roles.push(source.role);
        started.files.push((source.path, is_missing));
    }
    Ok(started)
}

/// Another solution or a checker starts with the problem's own reading code, if that is known.
fn companion_text(workspace: &Workspace, name: &str, role: Role) -> Result<String> {
    if role.solves()
        && let Ok(solution) = workspace.read(&Source::solution(name).path)
        && let Some(code) = templates::leetcode_companion(&solution)
    {
        return Ok(code);
    }
    let template = Template::For(role).text(workspace)?;
    if (role.solves() || role == Role::Checker)
        && let Some(problem) = workspace.problem(name)
        && let Some(model) = model::for_companions(workspace, problem)?
        && let Some(code) = with_reading_code(&template, &model, Printing::Direct)
    {
        return Ok(code);
    }
    Ok(template)
}

/// Writes what is missing of the module that a problem's `code` uses, and then gives its folder.
fn write_shared_code(workspace: &Workspace, name: &str, code: &str) -> Result<Option<PathBuf>> {
    if !code.contains(LEETCODE_MODULE) {
        return Ok(None);
    }
    ensure!(
        name != "leetcode" && workspace.problem("leetcode").is_none(),
        "{LEETCODE_FOLDER}/ is for the code that LeetCode's problems share; \
         give the problem `leetcode` another name"
    );
    let _lock = files::lock(&workspace.root.join(LEETCODE_FOLDER))?;
    let missing = templates::missing_leetcode_files(workspace);
    for (path, text) in &missing {
        workspace.create(path, text.as_bytes())?;
    }
    Ok((!missing.is_empty()).then(|| format!("{LEETCODE_FOLDER}/").into()))
}

fn check_name(workspace: &Workspace, name: &str) -> Result<()> {
    let Some(why) = naming::objection(workspace, name) else { return Ok(()) };
    let arguments = if name.contains("://") {
        let short = naming::from_url(&workspace.judges, name).unwrap_or("NAME".into());
        format!("{short} --url {}", shell_word(name))
    } else {
        naming::available(workspace, name)
    };
    bail!("`{name}` cannot be a problem's name: {why}; try `just new {arguments}`")
}

fn check_companion(workspace: &Workspace, source: &Source) -> Result<()> {
    let is_twin = |other: &&Source| {
        other.role != Role::Solution
            && other.path != source.path
            && other.target.to_lowercase() == source.target.to_lowercase()
    };
    let shared = (source.stem == "mod").then_some("mod.rs is for shared code");
    if let Some(fault) = source.name_fault().or(shared) {
        let advice = "the usual ones are brute, gen, checker and interactor";
        bail!("`{}` cannot be a companion's name: {fault}; {advice}", source.stem);
    }
    if let Some(twin) = workspace.problems.iter().flat_map(Problem::sources).find(is_twin) {
        let (path, twin) = (source.path.display(), twin.path.display());
        bail!("{path} would clash with {twin}; try `{}2`", source.stem);
    }
    Ok(())
}
