//! Reads the settings whose values are more than a word or a size.

use super::comparison::AnyOrder;
use anyhow::{Context, Result, bail};
use toml_edit::Item;

/// It stands here, below `verdict/`, since a header may `expect` one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(clippy::upper_case_acronyms, reason = "as judges spell them")]
pub enum Verdict {
    AC,
    WA,
    TLE,
    MLE,
    OLE,
    RE,
    CE,
    /// No answer to compare with.
    NA,
    /// The settings, a test file or a checker is at fault, not the solution.
    JE,
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

/// The files that a solution uses in the place of stdin and stdout.
#[derive(Clone, Default)]
pub struct DataFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl DataFiles {
    pub fn are_used(&self) -> bool {
        self.input.is_some() || self.output.is_some()
    }
}

pub fn tolerance(value: &Item) -> Result<f64> {
    match value.as_float().or(value.as_integer().map(|whole| whole as f64)) {
        Some(error) if error > 0.0 && error < 1.0 => Ok(error),
        Some(error @ 10.0..1e300) => {
            bail!("{error:e} would accept anything; did you mean {:e}?", 1.0 / error)
        }
        _ => bail!("write a number above 0 and below 1, such as 1e-6"),
    }
}

pub fn any_order(value: &Item) -> Result<AnyOrder> {
    match (value.as_bool(), value.as_str()) {
        (Some(false), _) => Ok(AnyOrder::No),
        (Some(true), _) => Ok(AnyOrder::Outer),
        (_, Some("deep")) => Ok(AnyOrder::Deep),
        _ => bail!("write true, or \"deep\" for inner lists too"),
    }
}

pub fn expected(word: &str) -> Result<Option<Verdict>> {
    Ok(Some(match word {
        "AC" => return Ok(None),
        "WA" => Verdict::WA,
        "TLE" => Verdict::TLE,
        "MLE" => Verdict::MLE,
        "OLE" => Verdict::OLE,
        "RE" => Verdict::RE,
        _ => bail!("choose from \"AC\", \"WA\", \"TLE\", \"MLE\", \"OLE\", \"RE\""),
    }))
}

fn strings(value: &Item) -> Option<Vec<String>> {
    value.as_array()?.iter().map(|word| word.as_str().map(str::to_owned)).collect()
}

pub fn command(value: &Item) -> Result<Vec<String>> {
    let words = strings(value).filter(|words| !words.is_empty());
    words.context("write a command as an array, such as [\"python3\", \"check.py\"]")
}

/// Whether a name can only mean a file in the run's own folder.
pub fn is_plain_file_name(name: &str) -> bool {
    !["", ".", ".."].contains(&name) && name.len() < 200 && !name.contains(['/', '\\', '\0'])
}

pub fn data_files(value: &Item) -> Result<DataFiles> {
    let file = |name: &String| (name != "-").then(|| name.clone());
    match strings(value).as_deref() {
        Some([input, output]) if is_plain_file_name(input) && is_plain_file_name(output) => {
            Ok(DataFiles { input: file(input), output: file(output) })
        }
        _ => bail!(
            "write two names with no folder, such as [\"sum.in\", \"sum.out\"]; \
             \"-\" is stdin or stdout"
        ),
    }
}
