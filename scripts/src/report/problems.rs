//! What `new`, `watch` and `run` say, and what any verb says of the workspace.

use super::screen::{Screen, Style, say, warn};
use crate::import::scaffold::Started;
use crate::text::{shell_word, visible};
use crate::units::Size;
use crate::workspace::problem::{Problem, Role};
use std::path::Path;

/// Names the problem that a verb chose. On stderr, since stdout may be the verb's product.
pub fn chosen(problem: &Problem) {
    let name = Screen::Stderr.paint(Style::Strong, visible(&problem.name));
    Screen::Stderr.raw(&format!("{name} (saved last)\n"));
}

pub fn misplaced(path: &Path) {
    let inside = path.strip_prefix("problems").unwrap_or(path).with_extension("");
    let name = inside.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("_");
    let path = path.display();
    warn(format!("{path} is not judged; to make it a problem, move it to problems/{name}.rs"));
}

pub fn nothing_to_judge() {
    warn("there is nothing to judge; start a problem with `just new NAME`");
}

pub fn nothing_to_watch() {
    Screen::Stderr
        .say("watching for a first problem, from `just new` or `just listen`; Ctrl-C stops");
}

pub fn started(problems: &[Started]) {
    for (path, is_new) in problems.iter().flat_map(|started| &started.files) {
        say(format!("{} {}", if *is_new { "made" } else { "kept" }, path.display()));
    }
    let Some(Started { name, is_new, roles, .. }) = problems.first() else { return };
    let stresses = roles.iter().any(|role| matches!(role, Role::Reference | Role::Generator));
    if *is_new {
        return say(format!("next: just add {name} and paste its page, then just watch"));
    }
    say(format!("next: fill it in, then just {} {name}", if stresses { "stress" } else { "test" }));
}

/// `just new` alone takes a letter as a name.
pub fn not_a_letter(Started { name, files, .. }: &Started, namesake: &Problem) {
    let meant = &namesake.name;
    warn(format!("`{name}` is a new problem, and not {meant}; `just new` needs the whole name"));
    let made = files.iter().filter(|file| file.1).map(|file| shell_word(&file.0.to_string_lossy()));
    Screen::Stderr.say(format!("to undo: rm {}", Vec::from_iter(made).join(" ")));
}

pub fn clear_screen() {
    if Screen::Stdout.is_terminal() {
        Screen::Stdout.raw("\x1b[H\x1b[2J");
    }
}

pub fn watching(problem: &Problem, follows: bool) {
    let more = if follows { ", and whichever you save next" } else { "" };
    Screen::Stderr.say(format!("watching {}{more}; Ctrl-C stops", problem.name));
}

pub fn debugger_line(executable: &Path, input: Option<&Path>, stack: Size) {
    let word = |path: &Path| shell_word(&path.to_string_lossy());
    let (debugger, flag, redirect) = if cfg!(target_os = "macos") {
        ("rust-lldb", "-o", "settings set target.input-path")
    } else {
        ("rust-gdb", "-ex", "set args <")
    };
    let mut start = debugger.to_owned();
    if let Some(input) = input {
        start += &format!(" {flag} {}", shell_word(&format!("{redirect} {}", word(input))));
    }
    let line = format!("(ulimit -s {}; {start} {})", stack.0 >> 10, word(executable));
    Screen::Stderr.labelled(Style::Strong, "to debug:", line);
}

/// What came of `--accept`.
pub enum Acceptance<'a> {
    Saved(&'a Path),
    HasAnswer(&'a Path),
    RunFailed,
}

pub fn accepted(acceptance: Acceptance) {
    match acceptance {
        Acceptance::Saved(path) => {
            Screen::Stderr.say(format!("saved the output as {}", path.display()))
        }
        Acceptance::HasAnswer(path) => {
            warn(format!("nothing was saved: {} is there; delete it first", path.display()));
        }
        Acceptance::RunFailed => warn("nothing was saved, since the run failed"),
    }
}
