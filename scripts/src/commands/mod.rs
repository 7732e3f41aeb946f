//! The command line. Each verb has a file that wires the other modules together.

mod add;
mod bundle;
mod listen;
mod new;
mod stress;
mod test;
mod watch;

use crate::process::{self, Cancel};
use crate::report::progress;
use crate::verdict::Status;
use crate::workspace::Workspace;
use crate::workspace::cargo::Cargo;
use anyhow::Result;
use clap::Parser;
use std::num::NonZero;

/// Judges, stress-tests and bundles the solutions in problems/.
///
/// Exit status: 0 if all passed; 1 if a solution failed or could not be judged; 2 if the call,
/// the settings or a helper program is at fault.
#[derive(Parser)]
#[command(version)]
enum Verb {
    Test(test::Args),
    Watch(watch::Args),
    Stress(stress::Args),
    Bundle(bundle::Args),
    New(new::Args),
    Add(add::Args),
    Listen(listen::Args),
}

#[derive(clap::Args)]
struct Jobs {
    /// How many to run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
}

impl Jobs {
    fn get(&self) -> NonZero<usize> {
        self.jobs.unwrap_or_else(cores)
    }
}

pub fn run() -> Result<Status> {
    let verb = Verb::parse();
    let workspace = Workspace::find()?;
    // `add` waits on the terminal, and catches interrupts only once it has something to write.
    if !matches!(verb, Verb::Add(_)) {
        process::catch_interrupts()?;
    }
    let cancel = Cancel::default();
    let cargo = cargo(&workspace, &cancel);
    match verb {
        Verb::Test(args) => test::run(&args, &cargo),
        Verb::Watch(args) => watch::run(&args, &workspace),
        Verb::Stress(args) => stress::run(&args, &cargo),
        Verb::Bundle(args) => bundle::run(&args, &cargo),
        Verb::New(args) => new::run(&args, &workspace),
        Verb::Add(args) => add::run(&args, &workspace),
        Verb::Listen(args) => listen::run(&args, &workspace),
    }
}

fn cargo<'a>(workspace: &'a Workspace, cancel: &'a Cancel) -> Cargo<'a> {
    Cargo { workspace, cancel, progress: &progress::show }
}

fn cores() -> NonZero<usize> {
    std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}
