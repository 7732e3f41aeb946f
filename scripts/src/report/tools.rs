//! What `just add` says of a scored contest's official tools, and of their seeds.

use super::screen::{say, warn};
use crate::units::{count, grouped};
use crate::workspace::cases::Stored;
use crate::workspace::problem::Problem;
use crate::workspace::settings::Settings;
use crate::workspace::tools;
use std::num::NonZero;

/// `settings` are absent if the header has a mistake, which `just test` will name.
pub fn kept(problem: &Problem, settings: Option<&Settings>) {
    say(format!("kept the official tools in {}/", tools::folder(problem).display()));
    let Some(settings) = settings else { return };
    if settings.tools.is_none() {
        warn("they will score nothing until you remove the problem's own checker or interactor");
    } else if settings.objective.is_none() {
        say("a higher score counts as better; if not, set objective = \"min\" in the header");
    }
}

pub fn added(problem: &Problem, stored: &[Stored]) {
    let name = &problem.name;
    if stored.is_empty() {
        return say(format!("they hold no inputs; next: just add {name} --seeds 0..100"));
    }
    let new = stored.iter().filter(|stored| matches!(stored, Stored::New(_))).count();
    let known = match stored.len() - new {
        0 => String::new(),
        known => format!(", {} already there", grouped(known)),
    };
    let folder = problem.cases_folder();
    let added = count(new, "new case");
    say(format!("{added} in {}/{known}; next: just test {name}", folder.display()));
}

pub fn fewer_jobs(cores: NonZero<usize>) {
    warn(format!(
        "scored cases run {cores} at a time, since sharing a core would cost them points"
    ));
}
