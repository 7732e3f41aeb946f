//! What one source gave.

use crate::import::statement::{Doubt, Statement, Terms};
use crate::text::unix_lines;
use crate::workspace::cases::Sample;
use crate::workspace::files::Tree;
use std::mem;

/// In characters.
const LONGEST_CASE_NAME: usize = 50;

#[derive(Debug, Default)]
pub struct Haul {
    pub samples: Vec<Sample>,
    pub remarks: Vec<Remark>,
    pub terms: Terms,
    /// Where the source was one, for what it says of the input.
    pub statement: Option<Statement>,
    /// A scored contest's official package, whose inputs are the samples.
    pub tools: Option<Tree>,
}

/// What was left out or guessed at, for the user to check.
#[derive(Debug, PartialEq)]
pub enum Remark {
    Unsure(Doubt),
    /// How many answers have no input, and the path of one.
    LoneAnswers(usize, String),
    /// A way to compare outputs that no setting has.
    UnknownComparison(String),
    /// Another tool's checker, which is called in its own way.
    ForeignChecker(String),
    /// A key of cargo-compete's that is set for these cases alone.
    SettingOfCases(&'static str, Vec<String>),
    UnnamedFiles,
}

impl From<Statement> for Haul {
    fn from(mut statement: Statement) -> Haul {
        Haul {
            samples: statement.samples.clone(),
            remarks: mem::take(&mut statement.doubts).into_iter().map(Remark::Unsure).collect(),
            terms: statement.terms.clone(),
            statement: Some(statement),
            tools: None,
        }
    }
}

/// The text of a case as a file holds it: its last line ended too.
pub fn as_file(text: &str) -> Vec<u8> {
    let end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    unix_lines(format!("{text}{end}").into_bytes())
}

/// A name for a case, from its name elsewhere.
pub fn case_name(other: &str) -> Option<String> {
    let safe = |c: char| if c.is_alphanumeric() || "-_.".contains(c) { c } else { '_' };
    let name: String =
        other.rsplit('/').next()?.chars().map(safe).take(LONGEST_CASE_NAME).collect();
    Some(name.trim_start_matches(['.', '-']).to_owned()).filter(|name| !name.is_empty())
}
