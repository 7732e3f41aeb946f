//! One run, explained: in one screen, or whole.

use super::cause;
use super::lines::{self, Room};
use super::standing::per_cent;
use crate::process::Speaker;
use crate::report::screen::{Screen, Style, Window};
use crate::report::uncompiled;
use crate::text::{shell_word, visible};
use crate::units::grouped;
use crate::verdict::compare::excerpt::Excerpt;
use crate::verdict::judgement::DataSet;
use crate::verdict::snippet::Snippet;
use crate::verdict::{Cause, Judgement, Verdict};
use crate::workspace::problem::{Role, Solution};

/// The indent and the label.
const MARGIN: usize = 11;

pub struct Detail {
    screen: Screen,
    window: Window,
    pub text: String,
}

/// The command that judges a solution on one case, and shows that case whole.
pub fn rerun(Solution { problem, source }: Solution, case: &str) -> String {
    let glue = if case.starts_with('-') { "=" } else { " " };
    let all = if source.role == Role::Solution { "" } else { " --all" };
    format!("just test {} --case{glue}{}{all}", problem.name, shell_word(case))
}

impl Detail {
    /// As much as one screen holds.
    pub fn new(screen: Screen, subject: &str, judgement: &Judgement) -> Detail {
        let (mut detail, seen) = (Detail::headed(screen, subject, judgement), &judgement.seen);
        let input = judgement.data_set.as_ref().map_or(&seen.input, |set| &set.input);
        detail.field("input", lines::head(input, detail.room(24, 4)));
        match (&judgement.data_set, &judgement.cause) {
            (Some(set), _) => detail.data_set(set),
            (_, Cause::Differs(found)) => detail.difference(&found.expected, &found.got),
            (_, Cause::Rejected { .. } | Cause::NoAnswer(_) | Cause::ArbiterFailed { .. }) => {
                detail.field("got", lines::head(&seen.output, detail.room(8, 5)));
            }
            _ => {}
        }
        detail.dialogue(judgement, detail.room(8, 8));
        detail.text += &Detail::stderr_only(screen, judgement, None);
        detail.conclude(judgement);
        detail
    }

    /// All that the judgement holds.
    pub fn whole(screen: Screen, subject: &str, judgement: &Judgement) -> Detail {
        let (mut detail, seen) = (Detail::headed(screen, subject, judgement), &judgement.seen);
        if judgement.usage.is_some() {
            let all = |snippet: &Snippet| lines::head_or_nothing(snippet, Room::UNLIMITED);
            detail.field("input", all(&seen.input));
            detail.field("answer", seen.answer.as_ref().map(all).unwrap_or_default());
            if seen.dialogue.is_empty() {
                detail.field("output", all(&seen.output));
            }
            detail.dialogue(judgement, Room::UNLIMITED);
            detail.field("stderr", lines::tail(&seen.stderr, Room::UNLIMITED));
        }
        if let Cause::Differs(difference) = &judgement.cause {
            detail.difference(&difference.expected, &difference.got);
        }
        detail.conclude(judgement);
        detail
    }

    /// The end of stderr, which is where the trouble is. If that is not all, `rerun` shows it whole.
    pub fn stderr_only(screen: Screen, judgement: &Judgement, rerun: Option<String>) -> String {
        if judgement.seen.stderr.bytes.is_empty() {
            return String::new();
        }
        let mut detail = Detail { screen, window: Window::get(), text: String::new() };
        let room = Room { whole: detail.window.rows - 10, ..detail.room(0, 7) };
        detail.field("stderr", lines::tail(&judgement.seen.stderr, room));
        if !lines::fits(&judgement.seen.stderr, room) {
            detail.field("whole", rerun);
        }
        detail.text
    }

    /// Lines that are safe to print, with a label in the margin of the first.
    pub fn field(&mut self, label: &str, lines: impl IntoIterator<Item = String>) {
        let mut margin = self.screen.paint(Style::Faint, format!("{label:8}"));
        for line in lines {
            self.text += &format!("  {margin} {line}\n");
            margin = " ".repeat(8);
        }
    }

    fn headed(screen: Screen, subject: &str, judgement: &Judgement) -> Detail {
        let verdict = screen.paint(Style::of(judgement.verdict()), judgement.verdict());
        let set = judgement.data_set.as_ref();
        let set =
            set.map(|set| format!(", data set {} of {}", grouped(set.number), grouped(set.count)));
        let subject = screen.paint(Style::Strong, visible(subject) + &set.unwrap_or_default());
        let message = visible(cause::message(&judgement.cause));
        let text =
            format!("{verdict} {subject}{}{message}\n", if message.is_empty() { "" } else { ": " });
        Detail { screen, window: Window::get(), text }
    }

    /// The lines are for a terminal of 24 rows; a taller one gets more.
    fn room(&self, whole: usize, part: usize) -> Room {
        let spare = self.window.rows - 24;
        Room {
            columns: self.window.columns - MARGIN,
            whole: whole + spare / 2,
            part: part + spare / 3,
        }
    }

    /// Its answer and its output: whole if they are short, or else around where they part.
    fn data_set(&mut self, set: &DataSet) {
        let room = self.room(6, 5);
        let is_short =
            [&set.answer, &set.output].into_iter().flatten().all(|text| lines::fits(text, room));
        if !is_short && let Some([expected, got]) = &set.excerpts {
            return self.difference(expected, got);
        }
        for (label, text) in [("expected", &set.answer), ("got", &set.output)] {
            if let Some(text) = text {
                self.field(label, lines::head_or_nothing(text, room));
            }
        }
    }

    fn difference(&mut self, expected: &Excerpt, got: &Excerpt) {
        let last = [expected, got].map(|side| side.rows.last().map_or(0, |row| row.number));
        let digits = last[0].max(last[1]).to_string().len();
        let (columns, caret) = (self.window.columns - MARGIN, self.screen.paint(Style::Bad, "^"));
        self.field("expected", lines::excerpt(expected, digits, columns, None));
        self.field("got", lines::excerpt(got, digits, columns, Some(&caret)));
    }

    fn dialogue(&mut self, judgement: &Judgement, room: Room) {
        let all = &judgement.seen.dialogue;
        let spoken = all[all.len().saturating_sub(room.part)..].iter().map(|(speaker, words)| {
            let name = if *speaker == Speaker::Solution { "solution:" } else { "interactor:" };
            room.fit(&format!("{name:11} {}", visible(words)))
        });
        self.field("dialogue", spoken);
    }

    /// Where in the source, and what to do.
    fn conclude(&mut self, judgement: &Judgement) {
        match &judgement.cause {
            Cause::Panic { site: Some(site), .. } => {
                let place = visible(format!("{}:{}", site.path, site.line));
                self.field("at", [place, self.room(1, 1).fit(&visible(&site.code))]);
            }
            Cause::Uncompiled(source) => {
                self.text += &uncompiled::first_errors(&uncompiled::errors(source));
            }
            _ => {}
        }
        self.field("score", judgement.score.map(|score| score.to_string()));
        if judgement.verdict() == Verdict::AC {
            self.field("relative", judgement.relative.map(per_cent));
        }
        let picture = judgement.seen.picture.as_ref();
        self.field("picture", picture.map(|path| visible(path.display().to_string())));
        self.field("hint", cause::hints(judgement).map(visible));
    }
}
