//! Gets solutions ready to be judged: their settings read, they and their helpers built.

use super::{Evidence, Judgement, Referee, Verdict};
use crate::text::shell_word;
use crate::workspace::Workspace;
use crate::workspace::cargo::{Built, Cargo, Profile};
use crate::workspace::judges::Judge;
use crate::workspace::problem::{CHECKER, INTERACTOR, Kind, Problem, Source};
use crate::workspace::settings::Settings;
use anyhow::Result;
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::Path;

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub problem: &'a Problem,
    pub source: &'a Source,
    /// A bundle to run in the source's place, and the judge it is for.
    pub bundle: Option<(&'a Path, &'a Judge)>,
}

impl<'a> Entry<'a> {
    pub fn new(problem: &'a Problem, source: &'a Source) -> Entry<'a> {
        Entry { problem, source, bundle: None }
    }

    /// `tiles`, or `tiles/brute`.
    pub fn title(&self) -> String {
        match self.source.kind {
            Kind::Bin => self.problem.name.clone(),
            Kind::Example => format!("{}/{}", self.problem.name, self.source.stem),
        }
    }

    /// The command that judges it on one case.
    pub fn rerun(&self, case: &str) -> String {
        let glue = if case.starts_with('-') { "=" } else { " " };
        let all = if self.source.kind == Kind::Example { " --all" } else { "" };
        format!("just test {} --case{glue}{}{all}", self.problem.name, shell_word(case))
    }
}

pub struct Contestant<'a> {
    pub entry: Entry<'a>,
    pub expect: Option<String>,
    /// Or the CE or JE that keeps it from running.
    pub referee: Result<Referee<'a>, Judgement>,
}

/// Builds everything in one go for each profile, `extra` included.
pub fn prepare<'a>(
    cargo: &Cargo<'a>,
    entries: &[Entry<'a>],
    profile: Profile,
    extra: Option<&Source>,
) -> Result<(Vec<Contestant<'a>>, HashMap<Source, Built>)> {
    let workspace = cargo.workspace;
    let settings: Vec<_> = entries
        .iter()
        .map(|entry| Settings::load(workspace, entry.problem, entry.source))
        .collect();
    let (mut dev, mut release) = (Vec::from_iter(extra), Vec::new());
    for (entry, settings) in entries.iter().zip(&settings) {
        let Ok(settings) = settings else { continue };
        for (role, command) in [(CHECKER, &settings.checker), (INTERACTOR, &settings.interactor)] {
            dev.extend(entry.problem.companion(role).filter(|_| command.is_none()));
        }
        if entry.bundle.is_some() {
            continue;
        }
        // Only in release may proconio wait for the end of the input, which stalls a dialogue.
        if profile == Profile::Release || settings.is_interactive(entry.problem) {
            release.push(entry.source);
        } else {
            dev.push(entry.source);
        }
    }
    let mut built = cargo.build(&dev, Profile::Dev)?;
    built.extend(cargo.build(&release, Profile::Release)?);
    let contestants = entries.iter().zip(settings).map(|(&entry, settings)| match settings {
        Ok(settings) => {
            let referee = referee(workspace, entry, &settings, &built);
            Contestant { entry, expect: settings.expect, referee }
        }
        Err(error) => Contestant { entry, expect: None, referee: Err(error.into()) },
    });
    Ok((contestants.collect(), built))
}

fn referee<'a>(
    workspace: &'a Workspace,
    entry: Entry,
    settings: &Settings,
    built: &HashMap<Source, Built>,
) -> Result<Referee<'a>, Judgement> {
    let helper =
        |role, command: &Option<Vec<String>>| match (command, entry.problem.companion(role)) {
            (Some(command), _) => Ok(Some(command.iter().map(OsString::from).collect())),
            (None, Some(source)) => {
                executable(built, source, Verdict::JE).map(|path| Some(vec![path.into()]))
            }
            (None, None) => Ok(None),
        };
    let (executable, judge) = match entry.bundle {
        Some(bundle) => bundle,
        None => (executable(built, entry.source, Verdict::CE)?, settings.judge(&workspace.judges)),
    };
    Ok(Referee {
        workspace,
        executable: executable.into(),
        limits: settings.limits(judge),
        comparison: settings.comparison,
        checker: helper(CHECKER, &settings.checker)?,
        interactor: helper(INTERACTOR, &settings.interactor)?,
    })
}

pub fn executable<'a>(
    built: &'a HashMap<Source, Built>,
    source: &Source,
    verdict: Verdict,
) -> Result<&'a Path, Judgement> {
    built[source].as_deref().map_err(|errors| {
        let message = format!("{} does not compile", source.path.display());
        let judgement =
            Judgement::new(verdict, message).because(Evidence::Compiler(errors.clone()));
        Judgement { hint: layout_hint(source, errors).map(String::from), ..judgement }
    })
}

/// For errors that come from where a file lies, which rustc cannot know.
fn layout_hint(source: &Source, errors: &[String]) -> Option<&'static str> {
    let has = |code| errors.iter().any(|error| error.starts_with(&format!("error[{code}]")));
    if has("E0583") && source.kind == Kind::Example {
        Some("from a companion, write `#[path = \"../util/mod.rs\"] mod util;` for shared code")
    } else {
        has("E0601")
            .then_some("each file here is a program; shared code goes in problems/util/mod.rs")
    }
}
