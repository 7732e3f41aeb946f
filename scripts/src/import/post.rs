//! Turns what Competitive Companion posts into a problem.

use super::naming;
use super::scaffold::{self, Header};
use crate::report::{say, warn};
use crate::text::unix_lines;
use crate::units::count;
use crate::workspace::Workspace;
use crate::workspace::cases::{Sample, Store, Stored};
use crate::workspace::judges::{Judge, Takes};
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
        let judge = self.url().and_then(|url| workspace.judges.at(url));
        let id = self.url().and_then(|url| naming::from_url(&workspace.judges, url));
        let header = self.header(judge);
        let is_same = |problem: &&Problem| self.is(problem, workspace, &header, id.as_deref());
        let known = workspace.problems.iter().find(is_same);
        let name = match known {
            Some(problem) => problem.name.clone(),
            None => naming::available(workspace, id.as_ref().unwrap_or(&self.name)),
        };
        let mut warnings = Vec::new();
        if known.is_none() {
            scaffold::solution(workspace, &name, &header)?;
        }
        if known.is_none() && self.interactive == Some(true) {
            let interactor = Source::companion(&name, INTERACTOR);
            scaffold::companion(workspace, &interactor)?;
            let path = interactor.path.display();
            warnings.push(format!("is interactive: write {path}, and make the cases its input"));
        }
        if [&self.input, &self.output].into_iter().flatten().any(|way| !way.kind.starts_with("std"))
        {
            let advice = "switch to them before you submit";
            warnings.push(format!("uses files on the judge instead of stdin and stdout; {advice}"));
        }
        if let Some(judge) = judge.filter(|judge| judge.takes == Takes::NoRust) {
            warnings
                .push(format!("cannot be submitted: {} takes no Rust", judge.name.to_uppercase()));
        }
        let added = self.store_cases(&Workspace::open(&workspace.root)?, &name)?;
        let (verb, noun) = if known.is_some() { ("kept", "new case") } else { ("made", "case") };
        say(format!(
            "{verb} problems/{name}.rs with {} ({}); next: just watch {name}",
            count(added, noun),
            header.title_line().trim_start_matches("//!").trim()
        ));
        warnings.iter().for_each(|warning| warn(format!("{name} {warning}")));
        Ok(())
    }

    /// Says how many were new.
    fn store_cases(&self, workspace: &Workspace, name: &str) -> Result<usize> {
        let as_file = |text: &str| {
            let end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            unix_lines(format!("{text}{end}").into_bytes())
        };
        let mut store = Store::open(workspace, workspace.problem(name)?)?;
        let mut added = 0;
        for Test { input, output } in &self.tests {
            let sample =
                Sample { name: None, input: as_file(input), answer: Some(as_file(output)) };
            match store.add(&sample, "")? {
                Stored::New(_) | Stored::Completed(_) => added += 1,
                Stored::Known(_) => {}
                Stored::Disputed(case) => warn(format!(
                    "{name}: case {case} has this input with another answer, which was kept"
                )),
            }
        }
        Ok(added)
    }

    fn url(&self) -> Option<&str> {
        self.url.as_deref().filter(|url| !url.is_empty())
    }

    /// A limit that is absent, zero or absurd leaves the default.
    fn header(&self, judge: Option<&Judge>) -> Header {
        let sane =
            |limit: Option<f64>, most: f64| limit.filter(|limit| (1.0..=most).contains(limit));
        let settings = [
            ("url", self.url().map(str::to_owned)),
            ("judge", judge.map(|judge| judge.name.clone())),
            ("time", sane(self.time_limit, 8e7).map(|ms| format!("{}s", ms.ceil() / 1000.0))),
            ("memory", sane(self.memory_limit, 1e6).map(|mb| format!("{}MB", mb.ceil()))),
        ];
        Header::new(&self.name, settings)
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
