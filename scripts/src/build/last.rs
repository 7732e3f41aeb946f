//! Spares asking cargo for the very build that was made last, which is most of a warm `just test`.
//!
//! What cargo said is kept, with a digest of all that it went by. Only a build of the root package
//! alone is kept: a library or a build script of the user's may depend on files that nothing lists.

use super::config;
use super::freshness::Artifact;
use super::messages::{self, Message};
use crate::text::fingerprint;
use crate::workspace::files;
use anyhow::Result;
use std::path::Path;
use std::process::Command;
use std::time::SystemTime;
use std::{env, fs};

/// A line with the digest, and then cargo's messages.
const FILE: &str = "target/last-build";

pub struct LastBuild<'a> {
    root: &'a Path,
    /// Of the command, the environment, and the files that steer cargo and rustup.
    settings: u64,
}

impl<'a> LastBuild<'a> {
    /// Call it before `command` runs, so that what changes meanwhile counts as a change.
    pub fn of(root: &'a Path, command: &Command) -> LastBuild<'a> {
        let mut steering = config::files(root);
        let of_the_package = ["Cargo.toml", "Cargo.lock", "build.rs", "src/lib.rs"];
        steering.extend(of_the_package.map(|name| root.join(name)));
        steering.push(config::home("RUSTUP_HOME", ".rustup").join("settings.toml"));
        for folder in root.ancestors() {
            steering.extend([folder.join("rust-toolchain"), folder.join("rust-toolchain.toml")]);
        }
        let mut settings = format!("{command:?} {:?}", Vec::from_iter(env::vars_os()));
        for file in steering {
            settings += &format!(" {:?}", fs::read(file).ok().map(|bytes| fingerprint(&bytes)));
        }
        LastBuild { root, settings: fingerprint(settings.as_bytes()) }
    }

    /// Its messages, if it had these settings and its programs still match their sources.
    pub fn recall(&self) -> Option<Vec<Message>> {
        let kept = fs::read_to_string(self.root.join(FILE)).ok()?;
        let (digest, said) = kept.split_once('\n')?;
        let mut messages: Vec<Message> = messages::parse(said);
        messages.iter_mut().for_each(|message| message.fresh = true);
        let has_receipt = |built: &Artifact| built.is_current(SystemTime::now()).unwrap_or(false);
        let artifacts = Artifact::all(&messages, self.root);
        (digest == self.digest(&artifacts) && artifacts.iter().all(has_receipt)).then_some(messages)
    }

    /// `said` is the output of a build with no error, and `messages` are read from it.
    pub fn keep(&self, said: &str, messages: &[Message]) -> Result<()> {
        let manifest = self.root.join("Cargo.toml");
        let is_plain = |message: &Message| {
            message.manifest_path == manifest && message.target.kind != ["custom-build"]
        };
        if !messages.iter().filter(|message| message.is_local()).all(is_plain) {
            return Ok(());
        }
        let digest = self.digest(&Artifact::all(messages, self.root));
        files::replace(&self.root.join(FILE), format!("{digest}\n{said}").as_bytes())
    }

    fn digest(&self, artifacts: &[Artifact]) -> String {
        let artifacts: Vec<u8> = artifacts.iter().flat_map(Artifact::digest).collect();
        format!("{:x} {:x}", self.settings, fingerprint(&artifacts))
    }
}
