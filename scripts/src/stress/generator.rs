//! Talks to a running generator. The generator library's `serve.rs` describes the protocol.

use super::record::Record;
use crate::process::{Cancel, Subprocess};
use crate::text::last_words;
use crate::units::Size;
use anyhow::{Context, Result, ensure};
use std::hash::{DefaultHasher, Hasher};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

const MOST_TIME: Duration = Duration::from_secs(10);
const MOST_MEMORY: Size = Size::mb(2048);
const MOST_OUTPUT: Size = Size::mb(256);
const END: &[u8] = b"\0\n";

#[derive(Clone)]
pub struct Input {
    pub text: Vec<u8>,
    /// As the generator wrote it. Absent if it does not use the library.
    record: Option<String>,
}

impl Input {
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        hasher.write(&self.text);
        hasher.finish()
    }

    pub fn record(&self) -> Option<Record> {
        Record::parse(self.record.as_ref()?)
    }
}

pub struct Generator<'a> {
    pub executable: &'a Path,
    pub root: &'a Path,
    pub cancel: &'a Cancel,
    pub alive: Option<Subprocess>,
}

impl Generator<'_> {
    /// None if the generator gave this input up.
    pub fn fresh(&mut self, seed: u64, size: u64) -> Result<Option<Input>> {
        self.ask(&format!("new {seed} {size}\n"), seed)
    }

    pub fn replay(&mut self, record: &Record) -> Result<Option<Input>> {
        self.ask(&format!("replay{}\n", record.script()), 0)
    }

    fn ask(&mut self, request: &str, seed: u64) -> Result<Option<Input>> {
        let mut helper = match self.alive.take() {
            Some(helper) => helper,
            None => {
                let mut command = Command::new(self.executable);
                command.arg(seed.to_string()).env("JUDGE_STRESS", "1").env_remove("RUST_BACKTRACE");
                let mut helper = Subprocess::start(command.current_dir(self.root), self.cancel)?;
                let greeting = reply(&mut helper)?;
                // A program of the user's own making prints one input for the seed, and ends.
                if !greeting.ends_with(END) {
                    return Ok(Some(Input { text: greeting, record: None }));
                }
                ensure!(greeting == END, "it prints before `generator::run`; move that inside");
                helper
            }
        };
        helper.send(request);
        let mut text = reply(&mut helper)?;
        let length = text.strip_suffix(END).and_then(|body| memchr::memrchr(0, body));
        let record = text.split_off(length.context("it ended in the middle of an input")?);
        let record = String::from_utf8_lossy(&record[1..record.len() - END.len()]).into_owned();
        self.alive = Some(helper);
        Ok((record != "rejected").then_some(Input { text, record: Some(record) }))
    }
}

/// What is printed up to an end mark, or up to a clean exit.
fn reply(helper: &mut Subprocess) -> Result<Vec<u8>> {
    let (started, mut printed) = (Instant::now(), Vec::new());
    while helper.read(&mut printed)? {
        if printed.ends_with(END) {
            return Ok(printed);
        }
        ensure!(
            printed.len() as u64 <= MOST_OUTPUT.0,
            "it printed more than {MOST_OUTPUT} for one input"
        );
        if started.elapsed() > Duration::from_millis(20) {
            ensure!(
                started.elapsed() < MOST_TIME,
                "it took more than {} s over one input",
                MOST_TIME.as_secs()
            );
            ensure!(
                helper.usage().memory < MOST_MEMORY,
                "it used more than {MOST_MEMORY} of memory"
            );
        }
    }
    let status = helper.wait()?;
    ensure!(
        status.success(),
        "it crashed ({status})\n{}",
        last_words(&helper.stderr(2000)?, 8).join("\n")
    );
    Ok(printed)
}
