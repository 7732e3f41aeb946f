//! The table of verdicts. Failures are explained last, where the eye lands.

use super::cause;
use super::detail::{Detail, rerun};
use super::rules::RuleWarnings;
use super::standing::{closing_lines, per_cent, sum};
use crate::build::lineup::Checks;
use crate::report::progress;
use crate::report::screen::{Screen, Style, Window, error};
use crate::text::{clip, visible, width};
use crate::units::{count, grouped, show_duration};
use crate::verdict::Verdict::*;
use crate::verdict::scoreboard::Standing;
use crate::verdict::suite::{Contestant, Observer, Tally};
use crate::verdict::{Cause, Judgement, Keep, Status};
use crate::workspace::cases::Case;
use crate::workspace::problem::{Role, Solution};
use anyhow::Result;
use std::time::Duration;

/// Past this many results, a passing case gets no row.
const FULL_TABLE: usize = 50;
/// The rows that one solution may then have, for failures and close calls.
const NOTABLE_ROWS: usize = 5;
/// A case's name that is longer than this moves only its own row.
const WIDEST_NAME: usize = 24;
/// Solutions whose first failure is explained in full.
const EXPLAINED: usize = 2;

#[derive(Default)]
pub struct Table {
    screen: Screen,
    release: bool,
    /// Every run is shown whole.
    whole: bool,
    /// Says nothing unless something fails.
    quiet: bool,
    total: usize,
    done: usize,
    rows: Vec<String>,
    /// Of the longest name among the cases of the solution in hand, once it is known.
    name_width: Option<usize>,
    hidden_rows: usize,
    explanation: Option<String>,
    explanations: Vec<String>,
    rule_warnings: RuleWarnings,
    /// Of each scored problem.
    standings: Vec<Result<Standing>>,
    passed: usize,
    failed: Vec<String>,
}

impl Table {
    pub fn new(checks: Checks, keep: Keep) -> Table {
        Table { release: checks == Checks::Off, whole: keep == Keep::Whole, ..Table::default() }
    }

    pub fn failures_only(screen: Screen) -> Table {
        Table { screen, quiet: true, ..Table::new(Checks::Off, Keep::Brief) }
    }

    fn show_progress(&self, done: usize) {
        progress::show(&format!("judged {} of {}", grouped(done), count(self.total, "case")));
    }

    fn is_full(&self) -> bool {
        self.total <= FULL_TABLE && !self.quiet
    }

    /// `close_to` is the time limit, for a run that came near it.
    fn row(
        &self,
        case: Option<&Case>,
        judgement: &Judgement,
        close_to: Option<Duration>,
    ) -> String {
        let usage = judgement
            .usage
            .map(|used| format!("{:>7} {:>8}  ", show_duration(used.time), used.memory));
        let name =
            case.map(|case| format!("{:1$}  ", visible(&case.name), self.name_width.unwrap_or(0)));
        let score = judgement.score.map(|score| format!("score {score}  "));
        let relative = match judgement.verdict() {
            AC => judgement.relative.map(|relative| format!("relative {}  ", per_cent(relative))),
            _ => None,
        };
        let facts: String = [usage, name, score, relative].into_iter().flatten().collect();
        let note = match close_to {
            Some(limit) => {
                let note = format!("near the time limit of {}", show_duration(limit));
                self.screen.paint(Style::Warning, note)
            }
            None => {
                let room =
                    Window::get().columns.saturating_sub("  WA  …".chars().count() + width(&facts));
                let room = if case.is_some() { room.max(24) } else { 200 };
                clip(&visible(cause::message(&judgement.cause)), room)
            }
        };
        let verdict = judgement.verdict();
        let verdict = self.screen.paint(Style::of(verdict), format!("{verdict:3}"));
        format!("{}\n", format!("  {verdict} {facts}{note}").trim_end())
    }

    fn rerun(&self, solution: Solution, case: &Case) -> String {
        visible(rerun(solution, &case.name) + if self.release { " --release" } else { "" })
    }

    fn explain(&self, contestant: &Contestant, case: &Case, judgement: &Judgement) -> String {
        let solution = contestant.solution;
        let subject = format!("{}, case {}", solution.title(), case.name);
        let show = if self.whole { Detail::whole } else { Detail::new };
        let mut detail = show(self.screen, &subject, judgement);
        if let (Cause::NoAnswer(_), Role::Solution) = (&judgement.cause, solution.source.role) {
            let run = rerun(solution, &case.name).replacen("test", "run", 1);
            detail.field("hint", [visible(format!("if that output is right: {run} --accept"))]);
        }
        if matches!(judgement.verdict(), WA | RE) && contestant.is_the_template() {
            let name = &solution.problem.name;
            let advice = format!("it is still the template; `just add {name}` writes the reading");
            detail.field("hint", [visible(advice)]);
        }
        if !self.whole {
            detail.field("rerun", [self.rerun(solution, case)]);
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
        self.name_width.get_or_insert_with(|| {
            let names = contestant.cases().iter().map(|case| width(&case.name));
            names.max().unwrap_or(0).min(WIDEST_NAME)
        });
        self.rule_warnings.note(case, judgement);
        self.done += usize::from(case.is_some());
        self.show_progress(self.done);
        let passed = judgement.verdict() == AC;
        let failed = case.is_none() || !contestant.gets_by_with(judgement.verdict());
        // A scored solution is meant to use all of its time.
        let close_to = contestant.time_limit().filter(|&limit| {
            passed
                && contestant.scoring.is_none()
                && judgement.usage.is_some_and(|used| used.time > limit * 7 / 10)
        });
        if self.is_full() || ((failed || close_to.is_some()) && self.rows.len() < NOTABLE_ROWS) {
            let mut row = self.row(case, judgement, close_to);
            if passed && !self.whole {
                let rerun = case.map(|case| self.rerun(contestant.solution, case));
                row += &Detail::stderr_only(self.screen, judgement, rerun);
            }
            self.rows.push(row);
        } else {
            self.hidden_rows += usize::from(failed);
        }
        if (failed || self.whole) && self.explanation.is_none() {
            self.explanation = Some(match case {
                Some(case) => self.explain(contestant, case, judgement),
                None => Detail::new(self.screen, &contestant.solution.title(), judgement).text,
            });
        }
    }

    fn solution(&mut self, contestant: &Contestant, tally: &Tally) {
        let passed = tally.status == Status::Passed;
        let mut counts = Vec::new();
        for verdict in [AC, WA, TLE, MLE, OLE, RE, CE, NA, JE] {
            if let cases @ 1.. = tally.count(verdict) {
                let text = format!("{} {verdict}", grouped(cases));
                counts.push(self.screen.paint(Style::of(verdict), text));
            }
        }
        let title = self.screen.paint(Style::Strong, visible(contestant.solution.title()));
        let mut heading = format!("{title}  {}", counts.join(", "));
        if let Some(score) = tally.score {
            heading += &format!("  score {}", sum(score));
        }
        if let Some(expect) = contestant.expect {
            heading += &format!("  ({expect} is expected)");
        } else if !self.is_full() && !tally.cases.is_empty() {
            heading +=
                &format!("  (at most {}, {})", show_duration(tally.peak.time), tally.peak.memory);
        }
        self.name_width = None;
        let mut rows = std::mem::take(&mut self.rows).concat();
        if let hidden @ 1.. = std::mem::take(&mut self.hidden_rows) {
            rows += &format!("  … and {} more that failed\n", grouped(hidden));
        }
        if !(self.quiet && passed) {
            self.screen.raw(&format!("{}\n{rows}", heading.trim_end()));
        }
        self.rule_warnings.show(contestant);
        let explanation = self.explanation.take();
        if self.whole || self.explanations.len() < EXPLAINED {
            self.explanations.extend(explanation);
        }
        if passed { self.passed += 1 } else { self.failed.push(contestant.solution.title()) }
    }

    fn held_back(&mut self, results: usize) {
        self.show_progress(self.done + results);
    }

    fn standing(&mut self, standing: Result<Standing>) {
        self.standings.push(standing);
    }

    fn end(&mut self) {
        for explanation in &self.explanations {
            self.screen.raw(&format!("\n{explanation}"));
        }
        for standing in self.standings.iter().flatten() {
            // One case of one solution has been shown whole, and there is nothing to add up.
            if !self.whole || standing.runs.len() > 1 {
                self.screen.raw(&closing_lines(self.screen, standing));
            }
        }
        let solutions = count(self.passed + self.failed.len(), "solution");
        if !self.quiet && self.failed.is_empty() {
            let cases = count(self.total, "case");
            self.screen.labelled(Style::Good, "passed:", format!("{solutions}, {cases}"));
        } else if !self.quiet {
            let names = clip(&self.failed.join(", "), 50);
            let line = format!("{} of {solutions} ({names})", self.failed.len());
            self.screen.labelled(Style::Bad, "\nfailed:", line);
        }
        self.standings.iter().filter_map(|standing| standing.as_ref().err()).for_each(error);
    }
}
