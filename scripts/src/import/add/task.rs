//! A problem as Competitive Companion posts it and cph stores it.

use crate::workspace::settings::is_plain_file_name;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    pub name: Option<String>,
    pub url: Option<String>,
    pub interactive: Option<bool>,
    /// In milliseconds.
    pub time_limit: Option<f64>,
    /// In megabytes.
    pub memory_limit: Option<f64>,
    pub tests: Vec<Test>,
    input: Option<Channel>,
    output: Option<Channel>,
    pub batch: Option<BatchId>,
    /// Made in cph's editor, with limits that no judge gave.
    pub local: Option<bool>,
    pub custom_checker_path: Option<String>,
}

#[derive(Deserialize)]
pub struct Test {
    pub input: String,
    pub output: Option<String>,
}

#[derive(Deserialize)]
pub struct BatchId {
    pub id: Option<String>,
}

#[derive(Deserialize)]
struct Channel {
    #[serde(rename = "type")]
    kind: String,
    #[serde(rename = "fileName")]
    file_name: Option<String>,
}

/// Where a solution reads and writes.
pub enum Channels {
    Standard,
    /// As the setting `files` names them: `-` is stdin or stdout.
    Files([String; 2]),
    /// Files that go by a pattern, or by a name that is not safe.
    UnnamedFiles,
}

impl Task {
    pub fn channels(&self) -> Channels {
        let name = |channel: &Option<Channel>| match channel {
            Some(channel) if !channel.kind.starts_with("std") => {
                channel.file_name.clone().filter(|name| is_plain_file_name(name))
            }
            _ => Some("-".to_owned()),
        };
        match [name(&self.input), name(&self.output)] {
            [Some(input), Some(output)] if input == "-" && output == "-" => Channels::Standard,
            [Some(input), Some(output)] => Channels::Files([input, output]),
            _ => Channels::UnnamedFiles,
        }
    }
}
