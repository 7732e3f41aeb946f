//! Inputs from a program of the user's. One that uses the generator library serves requests, as
//! the library's `serve.rs` describes. Any other is given a seed, and prints one input.
//! The official generator of a scored contest is such a program too, called in its own way.

use super::supply::{Input, Made, Maker, Request, Skipped, Supply};
use crate::build::tools::Tools;
use crate::generator::source::{Fill, Reach};
use crate::input::recipes::{Catalogue, SmallReach};
use crate::process::{Cancel, Cancelled, Runner, Subprocess};
use crate::text::last_words;
use crate::units::Size;
use crate::verdict::official;
use crate::workspace::Workspace;
use crate::workspace::model::Drawable;
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

const MOST_TIME: Duration = Duration::from_secs(10);
const MOST_MEMORY: Size = Size::mb(2048);
const MOST_OUTPUT: Size = Size::mb(256);
const END: &[u8] = b"\0\n";
const BLAME: &str = "the generator is at fault";

#[derive(Clone, Copy)]
pub struct Generator<'a> {
    pub executable: &'a Path,
    pub root: &'a Path,
    pub cancel: &'a Cancel,
    /// What its inputs must keep.
    pub rules: Option<&'a Drawable>,
}

impl<'a> Generator<'a> {
    /// It is run once, to see which kind it is.
    pub fn supply(
        self,
        small_reach: SmallReach,
        catalogue: Catalogue,
    ) -> Result<Box<dyn Supply + 'a>> {
        let (_, greeting) = self.start(0).context(BLAME)?;
        if !greeting.ends_with(END) {
            return Ok(Box::new(Seeded(Box::new(move |seed| self.printed_for(seed)))));
        }
        ensure!(greeting == END, "{BLAME}: it prints before `generator::run`; move that inside");
        Ok(Box::new(Served { generator: self, small_reach, catalogue }))
    }

    fn printed_for(&self, seed: u64) -> Result<Made> {
        let (_, text) = self.start(seed).context(BLAME)?;
        // Its sizes are its author's choice, and only its length tells how far they went.
        let reach = Some(Reach { len: text.len() as u64, int: 0 });
        Ok(Input { text, reach, is_tiny: true, ..Input::default() }.checked(self.rules))
    }

    /// With the first thing that it prints.
    fn start(&self, seed: u64) -> Result<(Subprocess, Vec<u8>)> {
        let mut command = Command::new(self.executable);
        command.arg(seed.to_string()).env("JUDGE_STRESS", "1").env_remove("RUST_BACKTRACE");
        let mut process = Subprocess::start(command.current_dir(self.root), self.cancel)?;
        let printed = reply(&mut process)?;
        Ok((process, printed))
    }
}

/// A program that takes nothing but a seed.
pub struct Seeded<'a>(Box<dyn Fn(u64) -> Result<Made> + Sync + 'a>);

impl Supply for Seeded<'_> {
    fn maker(&self) -> Maker<'_> {
        Box::new(|request| match request {
            Request::Small { seed, .. } => (self.0)(*seed),
            _ => Ok(Made::Unable(Skipped::NoLibrary)),
        })
    }
}

/// A scored contest's `gen`. Its inputs are valid whatever the header says.
pub fn official<'a>(workspace: &'a Workspace, tools: &'a Tools, cancel: &'a Cancel) -> Seeded<'a> {
    Seeded(Box::new(|seed| {
        let runner = &mut Runner::new(&workspace.root, cancel)?;
        let text = official::generate(workspace, runner, tools, &[seed])?.remove(0);
        Ok(Made::Input(Input { text, ..Input::default() }))
    }))
}

struct Served<'a> {
    generator: Generator<'a>,
    small_reach: SmallReach,
    catalogue: Catalogue,
}

impl Supply for Served<'_> {
    fn maker(&self) -> Maker<'_> {
        let mut alive = None;
        Box::new(move |request| match self.make(&mut alive, request) {
            Ok(Made::Input(input)) => {
                Ok(self.described(input, request).checked(self.generator.rules))
            }
            Err(error) if matches!(request, Request::Large(_)) && !error.is::<Cancelled>() => {
                Ok(Made::Unable(Skipped::GeneratorFailed(format!("{error:#}"))))
            }
            other => other.context(BLAME),
        })
    }

    fn catalogue(&self) -> Result<&Catalogue, Skipped> {
        Ok(&self.catalogue)
    }
}

impl Served<'_> {
    /// `alive` is the process that served the last request, unless it failed.
    fn make(&self, alive: &mut Option<Subprocess>, request: &Request) -> Result<Made> {
        let mut process = match alive.take() {
            Some(process) => process,
            None => self.generator.start(0)?.0,
        };
        process.send(&self.line_for(request));
        let (text, record) = input_and_record(reply(&mut process)?)?;
        *alive = Some(process);
        Ok(match &*record {
            "rejected" => Made::Dropped(None),
            "too large" => Made::Unable(Skipped::TooLarge),
            _ => Made::Input(Input { text, record: Some(record), ..Input::default() }),
        })
    }

    fn line_for(&self, request: &Request) -> String {
        match request {
            Request::Small { seed, number } => {
                let Reach { len, int } = self.small_reach.at(*number);
                format!("small {seed} {len} {int}\n")
            }
            Request::Large(recipe) => {
                let Reach { len, int } = recipe.reach;
                format!("large {} {len} {int} {}\n", recipe.seed, recipe.fill as usize)
            }
            Request::Replay(record) => format!("replay {record}\n"),
        }
    }

    fn described(&self, input: Input, request: &Request) -> Input {
        let recipe = match request {
            Request::Small { number, .. } => {
                return input.small(self.small_reach.at(*number));
            }
            Request::Replay(_) => return input,
            Request::Large(recipe) => recipe,
        };
        let lengths = match recipe.reach.len {
            u64::MAX => "every length at its greatest".into(),
            len => format!("lengths up to {len}"),
        };
        let values = match recipe.fill {
            Fill::Random => "at random",
            Fill::Greatest => "all greatest",
            Fill::Least => "all least",
            Fill::Rising => "rising",
            Fill::Falling => "falling",
        };
        Input {
            record: None,
            reach: Some(recipe.reach),
            has_guessed_size: !self.catalogue.knows_limits(),
            name: format!("{lengths}, values {values}"),
            ..input
        }
    }
}

/// A served reply is the input, a zero byte, the record, and the end mark.
fn input_and_record(mut reply: Vec<u8>) -> Result<(Vec<u8>, String)> {
    let unfinished = "it ended in the middle of an input";
    let both = reply.strip_suffix(END).context(unfinished)?;
    let input_end = memchr::memrchr(0, both).context(unfinished)?;
    let record = String::from_utf8_lossy(&both[input_end + 1..]).into_owned();
    reply.truncate(input_end);
    Ok((reply, record))
}

/// What is printed up to an end mark, or up to a clean exit.
fn reply(process: &mut Subprocess) -> Result<Vec<u8>> {
    let (started, mut printed) = (Instant::now(), Vec::new());
    while process.read(&mut printed)? {
        if printed.ends_with(END) {
            return Ok(printed);
        }
        let size = Size(printed.len() as u64);
        ensure!(size <= MOST_OUTPUT, "it printed more than {MOST_OUTPUT} for one input");
        let time = started.elapsed();
        ensure!(time < MOST_TIME, "it took more than {} s over one input", MOST_TIME.as_secs());
        if time > Duration::from_millis(20) {
            let memory = process.usage().memory;
            ensure!(memory < MOST_MEMORY, "it used more than {MOST_MEMORY} of memory");
        }
    }
    let status = process.wait()?;
    if !status.success() {
        bail!("it crashed ({status})\n{}", last_words(&process.stderr(2000)?, 8).join("\n"));
    }
    Ok(printed)
}
