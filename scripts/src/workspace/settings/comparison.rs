//! How an output is compared with its answer.

use crate::text::unix_lines;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub mode: Mode,
    pub tolerance: Option<f64>,
    pub ignore_case: bool,
    /// Only for [`Mode::Values`].
    pub any_order: AnyOrder,
}

impl Comparison {
    /// A stored input or answer as a judge would have it: with LF, unless every byte counts.
    pub fn as_judged(self, text: Vec<u8>) -> Vec<u8> {
        if self.mode == Mode::Exact { text } else { unix_lines(text) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub enum Mode {
    Exact,
    #[default]
    Lines,
    /// Line breaks count; runs of spaces and blank lines do not.
    LooseLines,
    Tokens,
    /// JSON values, as LeetCode prints them.
    Values,
}

/// Which lists are compared as multisets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AnyOrder {
    #[default]
    No,
    Outer,
    Deep,
}

impl TryFrom<String> for Mode {
    type Error = &'static str;

    fn try_from(word: String) -> Result<Mode, &'static str> {
        match word.as_str() {
            "exact" => Ok(Mode::Exact),
            "lines" => Ok(Mode::Lines),
            "loose-lines" => Ok(Mode::LooseLines),
            "tokens" => Ok(Mode::Tokens),
            "values" => Ok(Mode::Values),
            _ => Err("choose \"lines\", \"tokens\" or \"exact\"; or \"loose-lines\" or \"values\""),
        }
    }
}
