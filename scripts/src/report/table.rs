//! The table of verdicts. Failures are explained last, where the eye lands.

use super::detail::Detail;
use super::{Screen, Style, progress};
use crate::text::{clip, shell_word, visible};
use crate::units::{count, grouped, show_duration};
use crate::verdict::lineup::Contestant;
use crate::verdict::suite::{Observer, Tally};
use crate::verdict::{Judgement, Status, Verdict};
use crate::workspace::cases::Case;
use crate::workspace::problem::Kind;

/// Past this many results, a passing case gets no row.
const FULL_TABLE: usize = 50;
/// The rows that one solution may then have, for failures and close calls.
const NOTABLE_ROWS: usize = 5;
/// Solutions whose first failure is explained in full.
const EXPLAINED: usize = 2;

pub struct Table {
    screen: Screen,
    /// What to add to `just test NAME` to run the same thing again.
    flags: &'static str,
    /// Says nothing unless something fails.
    quiet: bool,
    total: usize,
    done: usize,
    rows: Vec<String>,
    hidden_rows: usize,
    first_failure: Option<String>,
    explanations: Vec<String>,
    passed: usize,
    failed: Vec<String>,
}

impl Table {
    pub fn new(release: bool) -> Table {
        let (rows, explanations, failed, first_failure) = Default::default();
        let flags = if release { " --release" } else { "" };
        let (screen, quiet, total, done, hidden_rows, passed) = (Screen::Stdout, false, 0, 0, 0, 0);
        Table {
            screen,
            flags,
            quiet,
            total,
            done,
            rows,
            hidden_rows,
            first_failure,
            explanations,
            passed,
            failed,
        }
    }

    pub fn failures_only(screen: Screen) -> Table {
        Table { screen, quiet: true, ..Table::new(true) }
    }

    fn is_full(&self) -> bool {
        self.total <= FULL_TABLE && !self.quiet
    }

    fn row(&self, case: Option<&Case>, judgement: &Judgement, note: &str) -> String {
        let verdict =
            self.screen.paint(Style::of(judgement.verdict), format!("{:3}", judgement.verdict));
        let usage = judgement
            .usage
            .map(|used| format!("{:>7} {:>8}  ", show_duration(used.time), used.memory));
        let name = case.map(|case| format!("{:12}  ", visible(&case.name)));
        let row =
            format!("  {verdict} {}{}{note}", usage.unwrap_or_default(), name.unwrap_or_default());
        format!("{}\n", row.trim_end())
    }

    fn explain(
        &self,
        contestant: &Contestant,
        case: Option<&Case>,
        judgement: &Judgement,
    ) -> String {
        let case_name = case.map(|case| format!(", case {}", case.name)).unwrap_or_default();
        let mut detail =
            Detail::new(self.screen, &format!("{}{case_name}", title(contestant)), judgement);
        if let Some(case) = case {
            let all = if contestant.entry.source.kind == Kind::Example { " --all" } else { "" };
            let (problem, glue) = (
                &contestant.entry.problem.name,
                if case.name.starts_with('-') { "=" } else { " " },
            );
            detail.field(
                "rerun",
                [format!(
                    "just test {problem} --case{glue}{}{all}{}",
                    visible(shell_word(&case.name)),
                    self.flags
                )],
            );
        }
        detail.text
    }
}

impl Observer for Table {
    fn begin(&mut self, results: usize) {
        self.total = results;
        progress::show(&format!("judging {}", count(results, "case")));
    }

    fn result(&mut self, contestant: &Contestant, case: Option<&Case>, judgement: &Judgement) {
        self.done += usize::from(case.is_some());
        progress::show(&format!("judged {} of {}", grouped(self.done), count(self.total, "case")));
        let passed = judgement.verdict == Verdict::AC;
        let failed = !(passed || (case.is_some() && contestant.excuses(judgement.verdict)));
        let limit = contestant.referee.as_ref().ok().map(|referee| referee.limits.time);
        let close = limit.filter(|&limit| {
            passed && judgement.usage.is_some_and(|used| used.time > limit * 7 / 10)
        });
        if self.is_full() || ((failed || close.is_some()) && self.rows.len() < NOTABLE_ROWS) {
            let note = match close {
                Some(limit) => self.screen.paint(
                    Style::Warning,
                    format!("near the time limit of {}", show_duration(limit)),
                ),
                None => clip(&visible(&judgement.message), if case.is_some() { 60 } else { 200 }),
            };
            let mut row = self.row(case, judgement, &note);
            if passed {
                row += &Detail::stderr_only(self.screen, judgement);
            }
            self.rows.push(row);
        } else {
            self.hidden_rows += usize::from(failed);
        }
        if failed && self.first_failure.is_none() {
            self.first_failure = Some(self.explain(contestant, case, judgement));
        }
    }

    fn solution(&mut self, contestant: &Contestant, tally: &Tally) {
        let passed = tally.status == Status::Passed;
        let counts = tally.verdicts.iter().map(|(verdict, &cases)| {
            self.screen.paint(Style::of(*verdict), format!("{} {verdict}", grouped(cases)))
        });
        let mut heading = format!(
            "{}  {}",
            self.screen.paint(Style::Strong, visible(title(contestant))),
            counts.collect::<Vec<_>>().join(", ")
        );
        if let Some(expect) = &contestant.expect {
            heading += &format!("  ({expect} is expected)");
        } else if !self.is_full() && !tally.verdicts.is_empty() {
            heading +=
                &format!("  (at most {}, {})", show_duration(tally.peak.time), tally.peak.memory);
        }
        let mut rows = std::mem::take(&mut self.rows).concat();
        if let hidden @ 1.. = std::mem::take(&mut self.hidden_rows) {
            rows += &format!("  … and {} more that failed\n", grouped(hidden));
        }
        if !(self.quiet && passed) {
            self.screen.raw(&format!("{}\n{rows}", heading.trim_end()));
        }
        self.explanations
            .extend(self.first_failure.take().filter(|_| self.explanations.len() < EXPLAINED));
        if passed { self.passed += 1 } else { self.failed.push(title(contestant)) }
    }

    fn end(&mut self) {
        for explanation in &self.explanations {
            self.screen.raw(&format!("\n{explanation}"));
        }
        let solutions = count(self.passed + self.failed.len(), "solution");
        match self.failed.len() {
            _ if self.quiet => {}
            0 => self.screen.labelled(
                Style::Good,
                "passed:",
                format!("{solutions}, {}", count(self.total, "case")),
            ),
            failed => {
                let names = clip(&self.failed.join(", "), 50);
                self.screen.labelled(
                    Style::Bad,
                    "\nfailed:",
                    format!("{failed} of {solutions} ({names})"),
                );
            }
        }
    }
}

fn title(contestant: &Contestant) -> String {
    let (problem, source) = (contestant.entry.problem, contestant.entry.source);
    if source.kind == Kind::Bin {
        problem.name.clone()
    } else {
        format!("{}/{}", problem.name, source.stem)
    }
}
