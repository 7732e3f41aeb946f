//! Turns what Competitive Companion posts into a problem.

use super::naming;
use super::scaffold::{self, Header};
use crate::report::{say, warn};
use crate::text::unix_lines;
use crate::units::count;
use crate::workspace::Workspace;
use crate::workspace::cases::{Sample, Store, Stored};
use crate::workspace::judges::Takes;
use crate::workspace::problem::{INTERACTOR, Problem, Source};
use crate::workspace::settings::Settings;
use anyhow::Result;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Post {
    pub name: String,
    url: Option<String>,
    interactive: Option<bool>,
    /// MB.
    memory_limit: Option<f64>,
    /// Milliseconds.
    time_limit: Option<f64>,
    tests: Vec<Test>,
    input: Option<Channel>,
    output: Option<Channel>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

#[derive(Deserialize)]
struct Channel {
    #[serde(rename = "type")]
    kind: String,
}

impl Post {
    pub fn import(&self, workspace: &Workspace) -> Result<()> {
        let (header, id) = (
            self.header(workspace),
            self.url().and_then(|url| naming::from_url(&workspace.judges, url)),
        );
        let known = workspace
            .problems
            .iter()
            .find(|problem| self.is(problem, workspace, &header, id.as_deref()));
        let name = known.map_or_else(
            || naming::available(workspace, id.as_ref().unwrap_or(&self.name)),
            |problem| problem.name.clone(),
        );
        let solution = known.map_or_else(
            || scaffold::solution(workspace, &name, &header),
            |problem| Ok(problem.solution.clone()),
        )?;
        let interactor = Source::companion(&name, INTERACTOR);
        let needs_interactor = self.interactive == Some(true) && known.is_none();
        if needs_interactor {
            scaffold::companion(workspace, &interactor)?;
        }
        let workspace = Workspace::open(&workspace.root)?;
        let (mut store, mut added) = (Store::open(&workspace, workspace.problem(&name)?)?, 0);
        for test in &self.tests {
            let [input, answer] = [&test.input, &test.output].map(|text| {
                unix_lines(
                    format!(
                        "{text}{}",
                        if text.is_empty() || text.ends_with('\n') { "" } else { "\n" }
                    )
                    .into_bytes(),
                )
            });
            match store.add(&Sample { name: None, input, answer: Some(answer) }, "")? {
                Stored::New(_) | Stored::Completed(_) => added += 1,
                Stored::Known(_) => {}
                Stored::Disputed(case) => warn(format!(
                    "{name}: case {case} has this input with another answer, which was kept"
                )),
            }
        }
        let (verb, noun) = if known.is_some() { ("kept", "new case") } else { ("made", "case") };
        say(format!(
            "{verb} {} with {} ({}); next: just watch {name}",
            solution.path.display(),
            count(added, noun),
            header.title_line().trim_start_matches("//!").trim()
        ));
        if needs_interactor {
            warn(format!(
                "{name} is interactive: write {}, and make the cases its input",
                interactor.path.display()
            ));
        }
        if [&self.input, &self.output]
            .into_iter()
            .flatten()
            .any(|channel| !channel.kind.starts_with("std"))
        {
            warn(format!(
                "{name} uses files on the judge instead of stdin and stdout; switch to them before you submit"
            ));
        }
        if let Some(judge) = self
            .url()
            .and_then(|url| workspace.judges.at(url))
            .filter(|judge| judge.takes == Takes::NoRust)
        {
            warn(format!("{name}: {} takes no Rust", judge.name.to_uppercase()));
        }
        Ok(())
    }

    fn url(&self) -> Option<&str> {
        self.url.as_deref().filter(|url| !url.is_empty())
    }

    /// A limit that is absent, zero or absurd leaves the default.
    fn header(&self, workspace: &Workspace) -> Header {
        let sane =
            |limit: Option<f64>, most: f64| limit.filter(|limit| (1.0..=most).contains(limit));
        let settings = [
            ("url", self.url().map(str::to_owned)),
            (
                "judge",
                self.url().and_then(|url| workspace.judges.at(url)).map(|judge| judge.name.clone()),
            ),
            ("time", sane(self.time_limit, 8e7).map(|ms| format!("{}s", ms.ceil() / 1000.0))),
            ("memory", sane(self.memory_limit, 1e6).map(|mb| format!("{}MB", mb.ceil()))),
        ];
        Header {
            title: self.name.clone(),
            settings: settings.into_iter().filter_map(|(key, text)| Some((key, text?))).collect(),
        }
    }

    /// By URL where the header has one; else by the name that it would get, or by the title.
    fn is(
        &self,
        problem: &Problem,
        workspace: &Workspace,
        header: &Header,
        id: Option<&str>,
    ) -> bool {
        let settings = Settings::load(workspace, problem, &problem.solution).unwrap_or_default();
        let same_title = || {
            workspace
                .read(&problem.solution.path)
                .is_ok_and(|code| code.lines().next() == Some(&header.title_line()))
        };
        match (settings.url.as_deref(), id) {
            (Some(url), Some(id)) => {
                let same_id =
                    naming::from_url(&workspace.judges, url).is_some_and(|theirs| theirs == id);
                Some(url) == self.url() || same_id && same_title()
            }
            (None, Some(id)) => problem.name == id,
            (url, None) => url == self.url() && same_title(),
        }
    }
}
