//! The table of verdicts. Failures are explained last, where the eye lands.

use super::detail::Detail;
use super::{Screen, Style, progress};
use crate::text::{clip, visible};
use crate::units::{count, grouped, show_duration};
use crate::verdict::lineup::Contestant;
use crate::verdict::suite::{Observer, Tally};
use crate::verdict::{Judgement, Status, Verdict};
use crate::workspace::cases::Case;

/// Past this many results, a passing case gets no row.
const FULL_TABLE: usize = 50;
/// The rows that one solution may then have, for failures and close calls.
const NOTABLE_ROWS: usize = 5;
/// Solutions whose first failure is explained in full.
const EXPLAINED: usize = 2;

#[derive(Default)]
pub struct Table {
    screen: Screen,
    release: bool,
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
        Table { release, ..Table::default() }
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
        let entry = contestant.entry;
        let Some(case) = case else {
            return Detail::new(self.screen, &entry.title(), judgement).text;
        };
        let subject = format!("{}, case {}", entry.title(), case.name);
        let mut detail = Detail::new(self.screen, &subject, judgement);
        let release = if self.release { " --release" } else { "" };
        detail.field("rerun", [visible(entry.rerun(&case.name) + release)]);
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
            self.screen.paint(Style::Strong, visible(contestant.entry.title())),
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
        if passed { self.passed += 1 } else { self.failed.push(contestant.entry.title()) }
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
