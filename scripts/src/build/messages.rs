//! What cargo and rustc report as JSON, as far as the tool reads it.
//!
//! The crate `cargo_metadata` has all of this, at a cost to the first build that is not worth it.

use crate::workspace::judges::Edition;
use serde::Deserialize;
use std::path::PathBuf;

/// What is kept of another language's errors.
const MOST_FOREIGN_LINES: usize = 200;

/// A finished target, or one thing that rustc said of a target.
#[derive(Deserialize)]
pub struct Message {
    pub package_id: String,
    pub manifest_path: PathBuf,
    pub target: Target,
    #[serde(default)]
    pub filenames: Vec<PathBuf>,
    pub executable: Option<PathBuf>,
    /// Cargo found nothing to do for it.
    #[serde(default)]
    pub fresh: bool,
    #[serde(rename = "message")]
    pub diagnostic: Option<Diagnostic>,
}

/// What a build script told cargo.
#[derive(Deserialize)]
pub struct ScriptRun {
    pub package_id: String,
    pub cfgs: Vec<String>,
}

#[derive(Deserialize)]
pub struct Target {
    pub name: String,
    pub kind: Vec<String>,
    pub src_path: PathBuf,
    pub edition: Edition,
}

#[derive(Clone, Deserialize)]
pub struct Diagnostic {
    pub level: String,
    pub message: String,
    pub code: Option<Code>,
    pub spans: Vec<Span>,
    pub rendered: Option<String>,
}

#[derive(Clone, Deserialize)]
pub struct Code {
    pub code: String,
}

#[derive(Clone, Deserialize)]
pub struct Span {
    pub file_name: PathBuf,
    pub line_start: usize,
    pub byte_start: usize,
    pub byte_end: usize,
    pub is_primary: bool,
}

impl Message {
    /// Whether its sources are the user's, and so may change.
    pub fn is_local(&self) -> bool {
        self.package_id.starts_with("path+")
    }
}

impl Diagnostic {
    /// All that another language's compiler said, as one error.
    pub fn foreign_error(said: &str) -> Diagnostic {
        let rendered = Some(said.split_inclusive('\n').take(MOST_FOREIGN_LINES).collect());
        let level = "error".into();
        Diagnostic { level, message: String::new(), code: None, spans: Vec::new(), rendered }
    }

    pub fn is_error(&self) -> bool {
        self.level.starts_with("error") && !self.message.starts_with("aborting due to")
    }

    /// Whether it has this error code, or comes from this lint.
    pub fn is(&self, code: &str) -> bool {
        self.code.as_ref().is_some_and(|given| given.code == code)
    }

    pub fn place(&self) -> Option<&Span> {
        self.spans.iter().find(|span| span.is_primary)
    }
}

/// Those of the lines that are a `T`.
pub fn parse<T: serde::de::DeserializeOwned>(said: &str) -> Vec<T> {
    said.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
}
