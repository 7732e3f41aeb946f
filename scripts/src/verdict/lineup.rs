//! Gets solutions ready to be judged: their settings read, they and their helpers built.

use super::{Evidence, Judgement, Referee, Verdict};
use crate::workspace::cargo::{Built, Cargo, Profile};
use crate::workspace::judges::Judge;
use crate::workspace::problem::{CHECKER, INTERACTOR, Problem, Source};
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
        let helpers = [(CHECKER, &settings.checker), (INTERACTOR, &settings.interactor)];
        dev.extend(
            helpers
                .iter()
                .filter(|helper| helper.1.is_none())
                .filter_map(|helper| entry.problem.companion(helper.0)),
        );
        // proconio may wait for the end of the input in release only, which a dialogue must not hide.
        let interactive = settings.is_interactive(entry.problem);
        let group =
            if interactive || profile == Profile::Release { &mut release } else { &mut dev };
        group.extend(Some(entry.source).filter(|_| entry.bundle.is_none()));
    }
    let mut built = cargo.build(&dev, Profile::Dev)?;
    built.extend(cargo.build(&release, Profile::Release)?);
    let contestants = entries.iter().zip(settings).map(|(&entry, settings)| {
        let expect = settings.as_ref().ok().and_then(|settings| settings.expect.clone());
        let referee = settings.map_err(Judgement::from).and_then(|settings| {
            let helper = |role, command: &Option<Vec<String>>| match (
                command,
                entry.problem.companion(role),
            ) {
                (Some(command), _) => Ok(Some(command.iter().map(OsString::from).collect())),
                (None, Some(source)) => {
                    executable(&built, source, Verdict::JE).map(|path| Some(vec![path.into()]))
                }
                (None, None) => Ok(None),
            };
            let (executable, judge) = match entry.bundle {
                Some(bundle) => bundle,
                None => (
                    executable(&built, entry.source, Verdict::CE)?,
                    settings.judge(&workspace.judges),
                ),
            };
            Ok(Referee {
                workspace,
                executable: executable.into(),
                limits: settings.limits(judge),
                comparison: settings.comparison,
                checker: helper(CHECKER, &settings.checker)?,
                interactor: helper(INTERACTOR, &settings.interactor)?,
            })
        });
        Contestant { entry, expect, referee }
    });
    Ok((contestants.collect(), built))
}

pub fn executable<'a>(
    built: &'a HashMap<Source, Built>,
    source: &Source,
    verdict: Verdict,
) -> Result<&'a Path, Judgement> {
    built[source].as_deref().map_err(|errors| {
        let message = format!("{} does not compile", source.path.display());
        Judgement::new(verdict, message).because(Evidence::Compiler(errors.clone()))
    })
}
