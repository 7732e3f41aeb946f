//! The two streams, their colours and their size.

use super::progress;
use crate::process::terminal_size;
use crate::text::visible;
use crate::verdict::Verdict;
use std::io::{IsTerminal, Write};

#[derive(Clone, Copy)]
pub enum Style {
    Good = 32,
    Bad = 31,
    Warning = 33,
    Strong = 1,
    Faint = 2,
}

impl Style {
    pub fn of(verdict: Verdict) -> Style {
        match verdict {
            Verdict::AC => Style::Good,
            Verdict::NA | Verdict::JE => Style::Warning,
            _ => Style::Bad,
        }
    }
}

/// How much room there is.
#[derive(Clone, Copy)]
pub struct Window {
    pub columns: usize,
    pub rows: usize,
}

impl Window {
    /// The terminal's size; without one, `COLUMNS` and `LINES`, or else 80 by 24.
    pub fn get() -> Window {
        let variable = |name: &str| std::env::var(name).ok()?.parse().ok();
        let (columns, rows) = terminal_size().unwrap_or_else(|| {
            (variable("COLUMNS").unwrap_or(80), variable("LINES").unwrap_or(24))
        });
        Window { columns: columns.clamp(40, 400), rows: rows.clamp(24, 200) }
    }
}

#[derive(Clone, Copy, Default)]
pub enum Screen {
    #[default]
    Stdout,
    Stderr,
}

impl Screen {
    pub fn is_terminal(self) -> bool {
        let attached = match self {
            Screen::Stdout => std::io::stdout().is_terminal(),
            Screen::Stderr => std::io::stderr().is_terminal(),
        };
        attached && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
    }

    pub fn paint(self, style: Style, text: impl std::fmt::Display) -> String {
        let has_colour =
            self.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
        if has_colour { format!("\x1b[{}m{text}\x1b[0m", style as u8) } else { text.to_string() }
    }

    /// Prints text that is already safe. A closed pipe must not change the exit status.
    pub fn raw(self, text: &str) {
        progress::clear();
        let stream: &mut dyn Write = match self {
            Screen::Stdout => &mut std::io::stdout(),
            Screen::Stderr => &mut std::io::stderr(),
        };
        // Flushed, so that stdout keeps its place among what goes to stderr.
        let _ = stream.write_all(text.as_bytes()).and_then(|()| stream.flush());
    }

    pub fn say(self, text: impl AsRef<str>) {
        self.raw(&(safe_lines(text.as_ref()) + "\n"));
    }

    pub fn labelled(self, style: Style, label: &str, text: impl AsRef<str>) {
        self.raw(&format!("{} {}\n", self.paint(style, label), safe_lines(text.as_ref())));
    }
}

pub fn say(text: impl AsRef<str>) {
    Screen::Stdout.say(text);
}

pub fn warn(text: impl AsRef<str>) {
    Screen::Stderr.labelled(Style::Warning, "warning:", text);
}

pub fn error(error: &anyhow::Error) {
    Screen::Stderr.labelled(Style::Bad, "error:", format!("{error:#}"));
}

fn safe_lines(text: &str) -> String {
    text.lines().map(visible).collect::<Vec<_>>().join("\n")
}
