//! What a build says on its way, and the compiler's warnings.

use super::progress;
use super::screen::{Screen, Window, warn};
use crate::build::Event;
use crate::build::messages::Diagnostic;
use crate::text::{clip, visible};
use crate::units::count;
use crate::workspace::judges::Judges;
use crate::workspace::problem::Source;

const WARNINGS_SHOWN: usize = 4;
const UNUSED_VARIABLE: &str = "unused variable: ";

pub fn event(event: Event) {
    match event {
        Event::Working(line) => progress::show(line),
        Event::Idle => progress::clear(),
        Event::AddedCrate { line, judge } => {
            Screen::Stderr.say(format!("added {line} to Cargo.toml, as {judge} has it"));
        }
        Event::StraySetting(place) => warn(format!(
            "{}: this setting is ignored; put it between ```toml and ```",
            visible(place)
        )),
        Event::Took { taken, passed_over } => Screen::Stderr.say(took(taken, passed_over)),
    }
}

fn took(taken: Option<&Source>, passed_over: &[&Source]) -> String {
    let mut line = match taken {
        Some(source) => format!("using {}", source.path.display()),
        None => format!("using the header's `{}`", passed_over[0].stem),
    };
    for (at, source) in passed_over.iter().enumerate() {
        line += if at == 0 { ", not " } else { " or " };
        line += &source.path.file_name().unwrap_or_default().to_string_lossy();
    }
    line
}

/// A line each for the first few. Those about dead code come last, since templates are full of it.
pub fn warnings(warnings: &[Diagnostic], judges: &Judges) {
    let is_a_judge_s_cfg = |warning: &Diagnostic| {
        let mut names = judges.iter().flat_map(|judge| &judge.cfg);
        warning.is("unexpected_cfgs")
            && names.any(|name| warning.message.contains(&format!("`{name}`")))
    };
    let mut placed = Vec::new();
    let mut dead = Vec::new();
    // Code that so far only reads has many unused variables, and one line names them all.
    let mut unused = Vec::new();
    for warning in warnings.iter().filter(|warning| !is_a_judge_s_cfg(warning)) {
        let Some(place) = warning.place() else { continue };
        // What a shared module has to spare is no fault of this solution's.
        if warning.is("dead_code") && place.file_name.iter().count() > 2 {
            continue;
        }
        let variable = warning.message.strip_prefix(UNUSED_VARIABLE);
        unused.extend(variable);
        if ["dead_code", "unused_imports", "unused_macros"].iter().any(|lint| warning.is(lint)) {
            dead.push((warning, place));
        } else if variable.is_none() || unused.len() == 1 {
            placed.push((warning, place));
        }
    }
    placed.extend(dead);
    let columns = Window::get().columns - "warning: …".len();
    for (warning, place) in placed.iter().take(WARNINGS_SHOWN) {
        let mut message = warning.message.lines().next().unwrap_or("").to_owned();
        if message.starts_with(UNUSED_VARIABLE) && unused.len() > 1 {
            message = format!("unused variables: {}", unused.join(", "));
        }
        let line = format!("{}:{}: {message}", place.file_name.display(), place.line_start);
        warn(clip(&visible(line), columns.max(100)));
    }
    if let more @ 1.. = placed.len().saturating_sub(WARNINGS_SHOWN) {
        Screen::Stderr
            .say(format!("… and {}; `cargo check` shows all", count(more, "more warning")));
    }
}
