//! The table of online judges, from `scripts/judges.toml`.

use super::settings::comparison::Mode;
use crate::text;
use crate::units::{Size, parse_stack};
use anyhow::{Result, anyhow};
use serde::{Deserialize, Deserializer, de::Error};
use std::collections::BTreeMap;
use toml_edit::{Array, InlineTable, Value};

pub const FILE: &str = "scripts/judges.toml";
pub const BUILT_IN: &str = include_str!("../../judges.toml");

/// The judge of a problem that names none.
pub const ANY: &str = "any";

/// The judge whose crates are taken where a solution's own judge lacks them.
pub const RICHEST: &str = "atcoder";

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Judge {
    #[serde(skip)]
    pub name: String,
    title: Option<String>,
    pub hosts: Vec<String>,
    pub prefix: Option<String>,
    pub rustc: RustVersion,
    /// Empty if unknown.
    editions: Vec<Edition>,
    pub crates: BTreeMap<String, Provided>,
    pub limit: usize,
    #[serde(deserialize_with = "stack")]
    pub stack: Size,
    pub cfg: Vec<String>,
    /// Its release profile has `lto = true`.
    pub lto: bool,
    /// Set for a solution at run time.
    pub variables: BTreeMap<String, String>,
    pub os: System,
    pub compare: Mode,
    pub ignore_case: bool,
    pub takes: Takes,
}

/// A crate that a judge has.
#[derive(Deserialize)]
#[serde(from = "WrittenCrate")]
pub struct Provided {
    /// None if unknown.
    pub version: Option<String>,
    pub features: Vec<String>,
    /// Its name in source, where that is not the package's.
    pub library: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "write \"1.2.3\", or a table with a `version`")]
enum WrittenCrate {
    Version(String),
    Table {
        version: String,
        #[serde(default)]
        features: Vec<String>,
        library: Option<String>,
    },
}

impl From<WrittenCrate> for Provided {
    fn from(written: WrittenCrate) -> Provided {
        let (version, features, library) = match written {
            WrittenCrate::Version(version) => (version, Vec::new(), None),
            WrittenCrate::Table { version, features, library } => (version, features, library),
        };
        Provided { version: Some(version).filter(|version| version != "*"), features, library }
    }
}

/// The operating system that a judge builds on.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum System {
    Linux,
    Windows,
}

impl Provided {
    /// The line of a manifest that asks for it.
    pub fn line(&self, name: &str) -> String {
        format!("{name} = {}", self.entries()[0])
    }

    /// The ways for a manifest to ask for it: that very version, and then any that is compatible.
    pub fn entries(&self) -> Vec<Value> {
        let entry = |version: String| match &self.features[..] {
            [] => version.into(),
            features => {
                let features = Value::from(Array::from_iter(features));
                InlineTable::from_iter([("version", version.into()), ("features", features)]).into()
            }
        };
        let version = self.version.as_deref().unwrap_or("*");
        let exact = (version.split('.').count() == 3).then(|| format!("={version}"));
        exact.into_iter().chain([version.to_owned()]).map(entry).collect()
    }
}

impl Judge {
    /// Its name in a sentence.
    pub fn title(&self) -> &str {
        self.title.as_deref().unwrap_or(&self.name)
    }

    /// The ways to submit, best first. Each is the editions that the file must then suit.
    pub fn edition_choices(&self) -> Vec<&[Edition]> {
        if self.editions.is_empty() {
            return vec![&[Edition::E2018, Edition::E2021, Edition::E2024]];
        }
        self.editions.chunks(1).collect()
    }
}

impl Default for Judge {
    fn default() -> Judge {
        Judge {
            name: ANY.into(),
            title: None,
            hosts: Vec::new(),
            prefix: None,
            rustc: RustVersion(75),
            editions: Vec::new(),
            crates: BTreeMap::new(),
            limit: 64_000,
            stack: Size::mb(256),
            cfg: Vec::new(),
            lto: false,
            variables: BTreeMap::new(),
            os: System::Linux,
            compare: Mode::Lines,
            ignore_case: false,
            takes: Takes::Program,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Takes {
    Program,
    Snippet,
    NoRust,
}

#[derive(Clone, Copy, PartialEq, PartialOrd, Deserialize)]
pub enum Edition {
    #[serde(rename = "2015")]
    E2015 = 2015,
    #[serde(rename = "2018")]
    E2018 = 2018,
    #[serde(rename = "2021")]
    E2021 = 2021,
    #[serde(rename = "2024")]
    E2024 = 2024,
}

impl Edition {
    pub fn since(self) -> RustVersion {
        match self {
            Edition::E2015 => RustVersion(0),
            Edition::E2018 => RustVersion(31),
            Edition::E2021 => RustVersion(56),
            Edition::E2024 => RustVersion(85),
        }
    }
}

impl std::fmt::Display for Edition {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}", *self as u16)
    }
}

/// The N of Rust 1.N.
#[derive(Clone, Copy, PartialEq, PartialOrd, Deserialize)]
#[serde(try_from = "String")]
pub struct RustVersion(pub u32);

impl TryFrom<String> for RustVersion {
    type Error = &'static str;

    fn try_from(text: String) -> Result<RustVersion, &'static str> {
        let minor =
            text.strip_prefix("1.").and_then(|rest| rest.split(['.', '-']).next()?.parse().ok());
        minor.map(RustVersion).ok_or("write a version such as \"1.75\"")
    }
}

impl std::fmt::Display for RustVersion {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "1.{}", self.0)
    }
}

fn stack<'de, D: Deserializer<'de>>(from: D) -> Result<Size, D::Error> {
    parse_stack(&String::deserialize(from)?).map_err(D::Error::custom)
}

pub struct Judges(BTreeMap<String, Judge>);

impl Judges {
    pub fn parse(table: &str) -> Result<Judges> {
        let locate = |error: toml_edit::de::Error| {
            let line = text::line_number(table.as_bytes(), error.span().unwrap_or_default().start);
            anyhow!("{FILE}:{line}: {}", error.message())
        };
        let mut judges: BTreeMap<String, Judge> = toml_edit::de::from_str(table).map_err(locate)?;
        judges.entry(ANY.into()).or_default();
        judges.iter_mut().for_each(|(name, judge)| judge.name.clone_from(name));
        Ok(Judges(judges))
    }

    /// By its name, or by a URL of its own.
    pub fn named(&self, name: &str) -> Result<&Judge> {
        let found = self.0.values().find(|judge| judge.name.eq_ignore_ascii_case(name));
        found.or_else(|| self.at(name)).ok_or_else(|| {
            let usable = self.0.values().filter(|judge| judge.takes != Takes::NoRust);
            let names: Vec<_> = usable.map(|judge| judge.name.as_str()).collect();
            anyhow!("unknown judge `{name}`; choose from {}, or add it to {FILE}", names.join(", "))
        })
    }

    pub fn at(&self, url: &str) -> Option<&Judge> {
        let host = format!(".{}", split_url(url).0.to_lowercase());
        let holds_host = |domain: &String| host.ends_with(&format!(".{domain}"));
        self.iter().find(|judge| judge.hosts.iter().any(holds_host))
    }

    /// The one that is named, or else the one at the URL, or else [`ANY`].
    pub fn chosen(&self, name: Option<&str>, url: Option<&str>) -> &Judge {
        let named = name.and_then(|name| self.named(name).ok());
        named.or_else(|| self.at(url?)).unwrap_or(&self.0[ANY])
    }

    pub fn iter(&self) -> impl Iterator<Item = &Judge> {
        self.0.values()
    }
}

/// The host, and all that follows it and its port.
pub fn split_url(url: &str) -> (&str, &str) {
    let url = url.split_once("://").map_or(url, |(_scheme, rest)| rest);
    let (authority, rest) = url.split_at(url.find(['/', '?', '#']).unwrap_or(url.len()));
    (authority.split(':').next().unwrap_or(authority), rest)
}
