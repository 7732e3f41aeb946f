//! Starts a problem or a companion from its template.

use super::naming;
use crate::text::{clip, is_invisible, shell_word};
use crate::workspace::Workspace;
use crate::workspace::judges::Takes;
use crate::workspace::problem::{REFERENCE, Source};
use crate::workspace::settings::find_block;
use anyhow::{Result, anyhow, bail};

pub struct Header {
    title: String,
    /// Keys and their string values.
    settings: Vec<(&'static str, String)>,
}

impl Header {
    /// Settings without a value are left out.
    pub fn new<const N: usize>(
        title: &str,
        settings: [(&'static str, Option<String>); N],
    ) -> Header {
        let given = settings.into_iter().filter_map(|(key, text)| Some((key, text?)));
        Header { title: title.into(), settings: given.collect() }
    }

    /// The header's first line. No text can end the comment or open a block of settings.
    pub fn title_line(&self) -> String {
        let plain = self.title.replace(is_invisible, " ").replace('`', "'");
        format!("//! {}", clip(&plain.split_whitespace().collect::<Vec<_>>().join(" "), 200))
            .trim_end()
            .into()
    }

    /// A judge that takes a snippet has cases in LeetCode's notation, which proconio cannot read.
    fn template(&self, workspace: &Workspace) -> &'static str {
        let given = |key| self.settings.iter().find(|given| given.0 == key).map(|given| &*given.1);
        match workspace.judges.chosen(given("judge"), given("url")).takes {
            Takes::Snippet => "leetcode",
            _ => "solution",
        }
    }

    /// The template under this header. Settings in the template stay, unless given here.
    fn over(&self, template: &str) -> Result<String> {
        let mut body: Vec<_> = template.lines().collect();
        let mut settings: Vec<_> = self
            .settings
            .iter()
            .map(|(key, text)| format!("//! {key} = {}", quoted(text)))
            .collect();
        if let Some(block) = find_block(template)
            .map_err(|(line, cause)| anyhow!("the template, line {line}: {cause}"))?
        {
            let key = |line: &str| {
                line.trim()
                    .trim_start_matches("//!")
                    .split('=')
                    .next()
                    .unwrap_or("")
                    .trim()
                    .to_owned()
            };
            let own = body[block.clone()]
                .iter()
                .filter(|line| self.settings.iter().all(|given| given.0 != key(line)));
            settings.extend(own.map(|&line| line.to_owned()));
            body.drain(block.start - 1..=block.end);
        }
        let block = if settings.is_empty() {
            String::new()
        } else {
            format!("//!\n//! ```toml\n{}\n//! ```\n", settings.join("\n"))
        };
        Ok(format!("{}\n{block}\n{}\n", self.title_line(), body.join("\n").trim_start()))
    }
}

/// A TOML string on one line, with nothing in it that rustc minds in a comment.
fn quoted(text: &str) -> String {
    let escape = |c: char| {
        if is_invisible(c) || "\"\\".contains(c) {
            format!("\\u{:04X}", c as u32)
        } else {
            c.into()
        }
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

pub fn check_name(workspace: &Workspace, name: &str) -> Result<()> {
    let Some(why) = naming::objection(workspace, name) else { return Ok(()) };
    let arguments = if name.contains("://") {
        let short = naming::from_url(&workspace.judges, name).unwrap_or("NAME".into());
        format!("{short} --url {}", shell_word(name))
    } else {
        naming::available(workspace, name)
    };
    bail!("`{name}` cannot be a problem's name: {why}; try `just new {arguments}`")
}

pub fn check_companion(workspace: &Workspace, source: &Source) -> Result<()> {
    let is_twin = |other: &&Source| {
        other.kind == source.kind
            && other.path != source.path
            && other.target.to_lowercase() == source.target.to_lowercase()
    };
    let shared = (source.stem == "mod").then_some("mod.rs is for shared code");
    if let Some(fault) = source.name_fault().or(shared) {
        let advice = "the usual ones are brute, gen, checker and interactor";
        bail!("`{}` cannot be a companion's name: {fault}; {advice}", source.stem);
    }
    match workspace.problems.iter().flat_map(|problem| problem.sources()).find(is_twin) {
        Some(twin) => bail!(
            "{} would clash with {}; try `{}2`",
            source.path.display(),
            twin.path.display(),
            source.stem
        ),
        None => Ok(()),
    }
}

pub fn solution(workspace: &Workspace, name: &str, header: &Header) -> Result<Source> {
    let source = Source::solution(name);
    let template = workspace.template(header.template(workspace))?;
    workspace.create(&source.path, header.over(&template)?.as_bytes())?;
    Ok(source)
}

pub fn companion(workspace: &Workspace, source: &Source) -> Result<()> {
    let template = workspace.template(if source.is_helper() { &source.stem } else { REFERENCE })?;
    workspace.create(&source.path, template.as_bytes())
}
