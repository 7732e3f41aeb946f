//! Talks to a running generator. The generator library's `serve.rs` describes the protocol.

use super::made::{Input, Made};
use crate::process::{Cancel, Subprocess};
use crate::text::last_words;
use crate::units::Size;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

const MOST_TIME: Duration = Duration::from_secs(10);
const MOST_MEMORY: Size = Size::mb(2048);
const MOST_OUTPUT: Size = Size::mb(256);
const END: &[u8] = b"\0\n";

pub struct Generator<'a> {
    executable: &'a Path,
    root: &'a Path,
    cancel: &'a Cancel,
    alive: Option<Subprocess>,
}

impl<'a> Generator<'a> {
    pub fn new(executable: &'a Path, root: &'a Path, cancel: &'a Cancel) -> Generator<'a> {
        Generator { executable, root, cancel, alive: None }
    }

    /// One that does not use the library is given only the seed.
    pub fn ask(&mut self, request: &str, seed: u64) -> Result<Made> {
        let mut process = match self.alive.take() {
            Some(process) => process,
            None => {
                let mut command = Command::new(self.executable);
                command.arg(seed.to_string()).env("JUDGE_STRESS", "1").env_remove("RUST_BACKTRACE");
                let mut process = Subprocess::start(command.current_dir(self.root), self.cancel)?;
                let greeting = reply(&mut process)?;
                // A program of the user's own making prints one input for the seed, and ends.
                if !greeting.ends_with(END) {
                    return Ok(Made::Input(Input { text: greeting, ..Input::default() }));
                }
                ensure!(greeting == END, "it prints before `generator::run`; move that inside");
                process
            }
        };
        process.send(&format!("{request}\n"));
        let mut text = reply(&mut process)?;
        let length = text.strip_suffix(END).and_then(|body| memchr::memrchr(0, body));
        let record = text.split_off(length.context("it ended in the middle of an input")?);
        let record = String::from_utf8_lossy(&record[1..record.len() - END.len()]).into_owned();
        self.alive = Some(process);
        Ok(match &*record {
            "rejected" => Made::Rejected(None),
            "too large" => Made::TooLarge,
            _ => Made::Input(Input { text, record: Some(record), ..Input::default() }),
        })
    }
}

/// What is printed up to an end mark, or up to a clean exit.
fn reply(process: &mut Subprocess) -> Result<Vec<u8>> {
    let (started, mut printed) = (Instant::now(), Vec::new());
    while process.read(&mut printed)? {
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
                process.usage().memory < MOST_MEMORY,
                "it used more than {MOST_MEMORY} of memory"
            );
        }
    }
    let status = process.wait()?;
    ensure!(
        status.success(),
        "it crashed ({status})\n{}",
        last_words(&process.stderr(2000)?, 8).join("\n")
    );
    Ok(printed)
}
