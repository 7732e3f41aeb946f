//! Which problems a typed name means, and which one is meant when none is typed.

use super::problem::Problem;
use super::{Workspace, saves};
use crate::text;
use anyhow::{Context, Result, bail};
use std::path::Path;

/// It needs no manifest and no judges, so it works while those are broken.
#[derive(Clone, Copy)]
pub struct Choice<'a> {
    pub root: &'a Path,
    pub problems: &'a [Problem],
}

impl<'a> Choice<'a> {
    pub fn of(workspace: &'a Workspace) -> Choice<'a> {
        Choice { root: &workspace.root, problems: &workspace.problems }
    }

    /// A problem's name or its file's path; else a contest; else a letter of the current contest.
    pub fn matching(self, typed: &str) -> Result<Vec<&'a Problem>> {
        let name = Path::new(typed).file_name().and_then(|name| name.to_str()).unwrap_or(typed);
        let name = name.strip_suffix(".rs").unwrap_or(name);
        if let Some(problem) = self.problems.iter().find(|problem| problem.name == name) {
            return Ok(vec![problem]);
        }
        let contest = format!("{name}_");
        let of_contest: Vec<_> =
            self.problems.iter().filter(|problem| problem.name.starts_with(&contest)).collect();
        if !of_contest.is_empty() {
            return Ok(of_contest);
        }
        if let Ok(current) = self.current()
            && let Some(problem) = self.by_letter(name, current)
        {
            return Ok(vec![problem]);
        }
        let of_any_contest = self.problems.iter().filter(|problem| has_letter(problem, name));
        let likeliest = saves::last_saved(self.root, of_any_contest).map(|problem| &*problem.name);
        let nearest = || text::nearest(name, self.problems.iter().map(|problem| &*problem.name));
        let advice = match likeliest.or_else(nearest) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => format!("start it with `just new {}`", text::shell_word(name)),
        };
        bail!("no problem is named `{name}`; {advice}")
    }

    /// For a verb that acts on one problem.
    pub fn one(self, typed: Option<&str>) -> Result<&'a Problem> {
        let Some(typed) = typed else { return self.current() };
        match self.matching(typed)?[..] {
            [problem] => Ok(problem),
            ref several => {
                let names: Vec<_> = several.iter().map(|problem| problem.name.as_str()).collect();
                let names = text::clip(&names.join(", "), 120);
                bail!("`{typed}` is a contest; choose one of {names}")
            }
        }
    }

    /// The problem whose solution or companion was saved last.
    pub fn current(self) -> Result<&'a Problem> {
        let last = saves::last_saved(self.root, self.problems);
        last.context("there is no problem yet; start one with `just new NAME` or `just listen`")
    }

    /// The problem with that letter in the `current` problem's contest.
    pub fn by_letter(self, letter: &str, current: &Problem) -> Option<&'a Problem> {
        let contest = contest_of(current)?;
        let mut problems = self.problems.iter();
        problems.find(|problem| contest_of(problem) == Some(contest) && has_letter(problem, letter))
    }
}

fn contest_of(problem: &Problem) -> Option<&str> {
    problem.name.rsplit_once('_').map(|(contest, _)| contest)
}

fn has_letter(problem: &Problem, letter: &str) -> bool {
    problem.name.rsplit_once('_').is_some_and(|(_, last)| last.eq_ignore_ascii_case(letter))
}

/// The problems that `watch` moves among.
pub enum Scope {
    /// Those whose names start so, which may still be arriving: a contest, or all.
    Prefix(String),
    Problem(Box<Problem>),
}

impl Scope {
    pub fn new(workspace: &Workspace, typed: Option<&str>) -> Result<Scope> {
        let Some(typed) = typed else { return Ok(Scope::Prefix(String::new())) };
        let first = Choice::of(workspace).matching(typed)?[0];
        let contest = format!("{typed}_");
        if first.name.starts_with(&contest) {
            return Ok(Scope::Prefix(contest));
        }
        Ok(Scope::Problem(Box::new(first.clone())))
    }
}
