use super::common;
use crate::import::archive::{self, MOST_BYTES, read_capped};
use crate::import::{Haul, paste, statement};
use crate::process::{self, Cancel};
use crate::report::{say, warn};
use crate::text::{clip, visible};
use crate::units::count;
use crate::verdict::Status;
use crate::workspace::cases::{Sample, Store, Stored};
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::{IsTerminal, stdin};
use std::path::{Path, PathBuf};

/// How many cases are shown one by one.
const SHOWN: usize = 12;

/// Add cases from a statement's text, a folder, a zip, or a paste
#[derive(clap::Args)]
pub struct Args {
    /// The problem to add them to
    name: Option<String>,
    /// A statement, a folder, a zip or a .in file [default: stdin, with a prompt in a terminal]
    source: Option<PathBuf>,
}

pub fn run(args: &Args, root: &Path) -> Result<Status> {
    let workspace = &common::open_in_step(root)?;
    let problem = common::choose(workspace, args.name.as_deref())?;
    let source = args.source.as_deref().filter(|&path| path.as_os_str() != "-");
    let shown = source.map_or("stdin".into(), |path| path.display().to_string());
    let haul = gather(source).with_context(|| format!("nothing was added from {shown}"))?;
    process::catch_interrupts()?;
    let (mut store, mut added) = (Store::open(workspace, problem)?, 0);
    for (at, sample) in haul.samples.iter().enumerate() {
        Cancel::default().check()?;
        let stored = store.add(sample, "")?;
        added += usize::from(matches!(stored, Stored::New(_) | Stored::Completed(_)));
        match stored {
            Stored::Disputed(case) => warn(format!(
                "skipped {}: {}/{case}.in has this input with another answer; \
                 edit that answer to change it",
                preview(sample),
                problem.cases_folder().display()
            )),
            _ if at >= SHOWN => {}
            Stored::New(case) | Stored::Completed(case) => {
                say(format!("took {case}: {}", preview(sample)))
            }
            Stored::Known(case) => {
                say(format!("skipped, already there as {case}: {}", preview(sample)))
            }
        }
    }
    haul.remarks.iter().take(SHOWN).for_each(warn);
    say(format!(
        "{} in {}/; next: just test {}",
        count(added, "new case"),
        problem.cases_folder().display(),
        problem.name
    ));
    Ok(Status::Passed)
}

fn gather(source: Option<&Path>) -> Result<Haul> {
    let from_files = |haul: Haul| {
        ensure!(
            !haul.samples.is_empty(),
            "found no cases: no NAME.in, no in/NAME.txt, and no NAME beside NAME.a"
        );
        Ok(haul)
    };
    let bytes = match source {
        Some(folder) if folder.is_dir() => return from_files(archive::from_folder(folder)?),
        Some(file) if file.extension().is_some_and(|extension| extension == "in") => {
            return archive::from_input(file);
        }
        Some(file) => read_capped(File::open(file)?, MOST_BYTES.0)?,
        None if stdin().is_terminal() => return paste::prompt(),
        None => read_capped(stdin(), MOST_BYTES.0)?,
    };
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06") {
        return from_files(archive::from_zip(&bytes)?);
    }
    let haul = statement::read(bytes)?;
    ensure!(
        !haul.samples.is_empty(),
        "found no samples under headings such as `Sample Input`; \
         with no SOURCE, you can paste a case at a prompt"
    );
    Ok(haul)
}

fn preview(sample: &Sample) -> String {
    let brief = |text: &[u8]| clip(&visible(text[..text.len().min(200)].trim_ascii_end()), 28);
    format!(
        "{} → {}",
        brief(&sample.input),
        sample.answer.as_deref().map_or("(no answer)".into(), brief)
    )
}
