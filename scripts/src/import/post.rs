//! Turns what Competitive Companion posts into a problem.

use super::add::as_file;
use super::add::task::{Channels, Task, Test};
use super::naming;
use super::scaffold::{self, Header};
use crate::workspace::cases::{Sample, Store, Stored};
use crate::workspace::judges::Takes;
use crate::workspace::problem::{Problem, Role, Solution, Source};
use crate::workspace::settings::header::Value;
use crate::workspace::settings::{Settings, fill_in};
use crate::workspace::{Workspace, manifest};
use anyhow::{Context, Result, ensure};

/// Past these a posted limit is absurd.
const MOST_MILLISECONDS: f64 = 8e7;
const MOST_MEGABYTES: f64 = 1e6;

pub struct Post {
    pub name: String,
    task: Task,
}

/// The posts so far of one click, which may be a whole contest.
#[derive(Default)]
pub struct Batch {
    id: Option<String>,
    urls: Vec<Option<String>>,
}

/// What became of a post.
pub struct Arrival {
    pub name: String,
    pub title: String,
    pub is_new: bool,
    /// How many cases were new.
    pub added: usize,
    pub caveats: Vec<Caveat>,
}

pub enum Caveat {
    /// With the interactor that was started.
    Interactive(std::path::PathBuf),
    /// As the setting `files` names them.
    UsesFiles([String; 2]),
    UsesUnnamedFiles,
    /// The settings that the header lacks could not be written, for this reason.
    HeaderKept(anyhow::Error),
    /// With the judge's name.
    TakesNoRust(String),
    /// This case has a posted input, and another answer.
    Disputed(String),
}

impl Post {
    /// Unlike a file of cph's, it must have a name and every answer.
    pub fn read(json: serde_json::Value) -> Result<Post> {
        let task: Task = serde_json::from_value(json)?;
        ensure!(task.tests.iter().all(|test| test.output.is_some()), "missing field `output`");
        Ok(Post { name: task.name.clone().context("missing field `name`")?, task })
    }

    pub fn import(&self, workspace: &Workspace, batch: &mut Batch) -> Result<Arrival> {
        let url = self.problem_url();
        let batch_id = self.task.batch.as_ref().and_then(|batch| batch.id.clone());
        if batch_id.is_none() || batch_id != batch.id {
            *batch = Batch { id: batch_id, urls: Vec::new() };
        }
        let (is_first, shares_url) = (batch.urls.is_empty(), batch.urls.contains(&url));
        batch.urls.push(url.clone());

        let judge = url.as_ref().and_then(|url| workspace.judges.at(url));
        let id = match &url {
            Some(url) if !shares_url => naming::from_url(&workspace.judges, url),
            _ => None,
        };
        let mut header = Header::new(&self.name, url.as_deref(), judge);
        let mut caveats = self.add_settings(&mut header);
        let known = find_known(workspace, url.as_deref(), id.as_deref(), &header);
        let name = match known {
            Some(problem) => problem.name.clone(),
            None => naming::available(workspace, id.as_ref().unwrap_or(&self.name)),
        };
        if let Some(problem) = known {
            let filled = fill_in(workspace, problem, &header.settings, Ok);
            caveats.extend(filled.err().map(Caveat::HeaderKept));
        } else {
            let interactor = (self.task.interactive == Some(true))
                .then(|| Source::with_role(&name, Role::Interactor));
            let stems = Vec::from_iter(interactor.iter().map(|source| source.stem.as_str()));
            scaffold::start(workspace, &name, &header, &stems, is_first)?;
            manifest::update(&workspace.root)?;
            caveats.extend(interactor.map(|source| Caveat::Interactive(source.path)));
        }
        let refusing = judge.filter(|judge| judge.takes == Takes::NoRust);
        caveats.extend(refusing.map(|judge| Caveat::TakesNoRust(judge.name.clone())));
        let added = self.store_cases(workspace, &name, &mut caveats)?;
        Ok(Arrival { name, title: header.title, is_new: known.is_none(), added, caveats })
    }

    /// Says how many were new.
    fn store_cases(
        &self,
        workspace: &Workspace,
        name: &str,
        caveats: &mut Vec<Caveat>,
    ) -> Result<usize> {
        let (mut store, mut added) = (Store::open(workspace, &Problem::new(name))?, 0);
        for Test { input, output } in &self.task.tests {
            let answer = output.as_deref().map(as_file);
            match store.add(&Sample { name: None, input: as_file(input), answer }, "")? {
                Stored::New(_) | Stored::Completed(_) => added += 1,
                Stored::Known(_) => {}
                Stored::Disputed(case) => caveats.push(Caveat::Disputed(case)),
            }
        }
        Ok(added)
    }

    /// Codeforces' page of all problems gives each its own URL, and an index before its title.
    fn problem_url(&self) -> Option<String> {
        let url = self.task.url.as_deref().filter(|url| !url.is_empty())?;
        let contest = url.split(['?', '#']).next()?.trim_end_matches('/').strip_suffix("/problems");
        let is_index =
            |word: &str| word.len() <= 3 && word.chars().all(|c| c.is_ascii_alphanumeric());
        Some(match (contest, self.name.split_once(". ")) {
            (Some(contest), Some((index, _))) if is_index(index) => {
                format!("{contest}/problem/{index}")
            }
            _ => url.into(),
        })
    }

    /// A limit that is absent, zero or absurd leaves the default.
    fn add_settings(&self, header: &mut Header) -> Vec<Caveat> {
        let sane =
            |limit: Option<f64>, most: f64| limit.filter(|limit| (1.0..=most).contains(limit));
        let time = sane(self.task.time_limit, MOST_MILLISECONDS)
            .map(|ms| format!("{}s", ms.ceil() / 1000.0));
        let memory =
            sane(self.task.memory_limit, MOST_MEGABYTES).map(|mb| format!("{}MB", mb.ceil()));
        header.settings.extend(time.map(|time| ("time", Value::Text(time))));
        header.settings.extend(memory.map(|memory| ("memory", Value::Text(memory))));
        match self.task.channels() {
            Channels::Standard => Vec::new(),
            Channels::Files(names) => {
                header.settings.push(("files", Value::List(names.to_vec())));
                vec![Caveat::UsesFiles(names)]
            }
            Channels::UnnamedFiles => vec![Caveat::UsesUnnamedFiles],
        }
    }
}

/// The problem that a post is for, if it is here already. `id` is absent if the URL does not tell
/// this problem from others, and then its title must.
fn find_known<'a>(
    workspace: &'a Workspace,
    url: Option<&str>,
    id: Option<&str>,
    header: &Header,
) -> Option<&'a Problem> {
    let has_title = |problem: &Problem| {
        let code = workspace.read(&problem.solution.path);
        code.is_ok_and(|code| code.lines().next() == Some(&header.title_line()))
    };
    let is_it = |problem: &&Problem| {
        let Ok(settings) = Settings::load(workspace, Solution::main(problem)) else {
            // Its URL cannot be read, which `just test` reports. Its name or its title may still tell.
            return id.map_or_else(|| has_title(problem), |id| problem.name == id);
        };
        match (settings.url.as_deref(), id) {
            (Some(stored), Some(id)) => {
                let has_id = naming::from_url(&workspace.judges, stored).as_deref() == Some(id);
                Some(stored) == url || has_id && has_title(problem)
            }
            (None, Some(id)) => problem.name == id,
            (stored, None) => stored == url && has_title(problem),
        }
    };
    workspace.problems.iter().filter(is_it).min_by_key(|problem| !has_title(problem))
}
