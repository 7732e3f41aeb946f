//! The table of what each release of Rust added, from `releases.toml`.

use crate::workspace::judges::RustVersion;
use serde::Deserialize;
use std::sync::LazyLock;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Novelty {
    pub since: RustVersion,
    pub sign: Sign,
    pub what: String,
    /// What to write for an older compiler.
    pub instead: String,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Sign {
    /// A function that is called without a path or an import.
    Prelude(String),
    Attribute(String),
    Macro(String),
    /// A form of syntax, by the name that `syntax.rs` gives it.
    Syntax(String),
}

#[derive(Deserialize)]
struct Releases {
    added: Vec<Novelty>,
}

static RELEASES: LazyLock<Releases> = LazyLock::new(|| {
    toml_edit::de::from_str(include_str!("releases.toml")).expect("the tests read it too")
});

pub fn added_after(version: RustVersion) -> Vec<&'static Novelty> {
    RELEASES.added.iter().filter(|novelty| novelty.since > version).collect()
}
