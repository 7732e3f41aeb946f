//! A problem's best scores, and the source of its best run. Both lie with its cases.

use super::problem::Problem;
use super::{Workspace, files};
use crate::text;
use anyhow::{Context, Result, bail, ensure};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

const HEADING: &str = "\
# Scores on each input: the best so far, the last whole run's, and the best whole run's.
# A line goes by the input's fingerprint, not by the case's name. Delete the file to start afresh.
# case       objective         best         last     best run  fingerprint
";

/// The last line, without which the file has been cut short.
const END: &str = "# end";

/// Which way is better.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Objective {
    #[default]
    Max,
    Min,
}

/// What came of one run on one input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Attempt {
    Scored(f64),
    Failed,
}

impl Objective {
    pub const ALL: [Objective; 2] = [Objective::Max, Objective::Min];

    pub fn named(name: &str) -> Result<Objective> {
        match name {
            "max" => Ok(Objective::Max),
            "min" => Ok(Objective::Min),
            _ => bail!("write \"max\" if a higher score is better, or \"min\""),
        }
    }

    pub fn name(self) -> &'static str {
        if self == Objective::Max { "max" } else { "min" }
    }

    pub fn prefers(self, attempt: Attempt, other: Attempt) -> bool {
        match (attempt, other) {
            (Attempt::Scored(a), Attempt::Scored(b)) if self == Objective::Max => a > b,
            (Attempt::Scored(a), Attempt::Scored(b)) => a < b,
            (Attempt::Scored(_), Attempt::Failed) => true,
            (Attempt::Failed, _) => false,
        }
    }
}

impl Attempt {
    pub fn score(self) -> Option<f64> {
        if let Attempt::Scored(score) = self { Some(score) } else { None }
    }

    /// Per cent of the `best`, which it does not beat. So under either objective, that is the
    /// score nearer to zero over the other.
    pub fn relative_to(self, best: Option<Attempt>) -> f64 {
        let (Attempt::Scored(score), Some(Attempt::Scored(best))) = (self, best) else {
            return 0.0;
        };
        if score == best {
            100.0
        } else if score * best <= 0.0 {
            0.0
        } else {
            100.0 * score.abs().min(best.abs()) / score.abs().max(best.abs())
        }
    }
}

impl std::fmt::Display for Attempt {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(&self.score().map_or("failed".into(), |score| score.to_string()))
    }
}

/// What is known of one input.
#[derive(Default)]
pub struct Record {
    /// The name that it last had, for whoever reads the file.
    pub case: String,
    pub best: Option<Attempt>,
    pub last: Option<Attempt>,
    pub best_run: Option<Attempt>,
}

/// The scores under one objective.
pub struct Scores {
    objective: Objective,
    /// By the input's [`text::fingerprint_of_lines`].
    pub records: HashMap<u64, Record>,
    /// The file's lines for the other objective, which are kept as they are.
    other_lines: Vec<String>,
}

pub fn file(problem: &Problem) -> PathBuf {
    problem.cases_folder().join("scores.txt")
}

pub fn best_source(problem: &Problem, objective: Objective) -> PathBuf {
    problem.cases_folder().join(format!("best-{}.rs", objective.name()))
}

impl Scores {
    pub fn read(workspace: &Workspace, problem: &Problem, objective: Objective) -> Result<Scores> {
        let mut scores = Scores { objective, records: HashMap::new(), other_lines: Vec::new() };
        let path = file(problem);
        if !workspace.root.join(&path).exists() {
            return Ok(scores);
        }
        let text = workspace.read(&path)?;
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let flawed =
                |flaw| format!("{}:{number}: this line {flaw}; mend or delete it", path.display());
            let (its_objective, input, record) =
                parse(line).with_context(|| flawed("is damaged"))?;
            if its_objective != objective {
                scores.other_lines.push(line.into());
            } else if scores.records.insert(input, record).is_some() {
                bail!(flawed("repeats an input"));
            }
        }
        ensure!(
            text.lines().any(|line| line.trim() == END),
            "{} is cut short; delete it, or add the line `{END}` to go on with what is left",
            path.display()
        );
        Ok(scores)
    }

    /// Makes `attempt` the input's best, if it is better.
    pub fn offer(&mut self, input: u64, attempt: Attempt) -> &mut Record {
        let record = self.records.entry(input).or_default();
        if self.objective.prefers(attempt, record.best.unwrap_or(Attempt::Failed)) {
            record.best = Some(attempt);
        }
        record
    }

    pub fn write(&self, root: &Path, problem: &Problem) -> Result<()> {
        let mut lines = self.other_lines.clone();
        let objective = self.objective.name();
        for (input, Record { case, best, last, best_run }) in &self.records {
            let [best, last, best_run] = [best, last, best_run]
                .map(|attempt| attempt.map_or("-".into(), |attempt| attempt.to_string()));
            let case = text::visible(case);
            lines.push(format!(
                "{case:12} {objective:9} {best:>12} {last:>12} {best_run:>12}  {input:016x}"
            ));
        }
        lines.sort_unstable();
        let text = format!("{HEADING}{}\n{END}\n", lines.join("\n"));
        files::replace(&root.join(file(problem)), text.as_bytes())
    }
}

/// A case's name may hold spaces, so the columns are counted from the end.
fn parse(line: &str) -> Option<(Objective, u64, Record)> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let [case @ .., objective, best, last, best_run, input] = &words[..] else { return None };
    if input.len() != 16 {
        return None;
    }
    let mut record = Record { case: case.join(" "), ..Record::default() };
    let attempts = [&mut record.best, &mut record.last, &mut record.best_run];
    for (attempt, word) in attempts.into_iter().zip([best, last, best_run]) {
        *attempt = match *word {
            "-" => None,
            "failed" => Some(Attempt::Failed),
            _ => Some(Attempt::Scored(text::finite_number(word)?)),
        };
    }
    Some((Objective::named(objective).ok()?, u64::from_str_radix(input, 16).ok()?, record))
}

#[test]
fn relative_is_a_share_of_the_best() {
    for (score, best, relative) in [
        (50.0, 200.0, 25.0),
        (200.0, 50.0, 25.0),
        (0.0, 0.0, 100.0),
        (0.0, 7.0, 0.0),
        (7.0, 0.0, 0.0),
        (-8.0, -2.0, 25.0),
        (-1.0, 1.0, 0.0),
    ] {
        assert_eq!(Attempt::Scored(score).relative_to(Some(Attempt::Scored(best))), relative);
    }
    assert_eq!(Attempt::Failed.relative_to(None), 0.0);
}

/// Stored scores go by it, so it can never change.
#[test]
fn an_input_s_fingerprint_lasts() {
    for input in ["3 4\n5\n", "3 4 \r\n5", "3 4\n5\n\n"] {
        assert_eq!(text::fingerprint_of_lines(input.as_bytes()), 0x09c8_5e07_efe8_577b);
    }
}
