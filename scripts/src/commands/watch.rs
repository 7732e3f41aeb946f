use super::common;
use super::test::{self, Options};
use crate::process::{Cancel, Cancelled, deep_thread};
use crate::report::{self, problems};
use crate::verdict::Status;
use crate::workspace::changes::{FilesRead, Watcher};
use crate::workspace::choice::{Choice, Scope};
use crate::workspace::problem::Problem;
use anyhow::Result;
use std::path::Path;
use std::sync::mpsc;

/// Judge a problem again on every save, until Ctrl-C
#[derive(clap::Args)]
pub struct Args {
    /// A problem, or a contest to follow [default: whichever is saved last]
    name: Option<String>,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: &Args, root: &Path) -> Result<Status> {
    let workspace = common::open_in_step(root)?;
    let scope = Scope::new(&workspace, args.name.as_deref())?;
    let mut watcher = Watcher::new(root, scope);
    loop {
        let problem = watcher.begin_round()?;
        if !args.options.json {
            problems::clear_screen();
        }
        let (outdated, follows) = (Cancel::default(), watcher.follows());
        let (done, files_read) = mpsc::channel();
        std::thread::scope(|threads| {
            deep_thread().spawn_scoped(threads, || match &problem {
                Some(problem) => drop(done.send(judge(problem, follows, args, root, &outdated))),
                None => problems::nothing_to_watch(),
            })?;
            let changed = watcher.wait(&files_read);
            outdated.cancel();
            changed
        })?;
    }
}

/// Gives the files that the verdict depends on.
fn judge(
    problem: &Problem,
    follows: bool,
    args: &Args,
    root: &Path,
    outdated: &Cancel,
) -> FilesRead {
    if follows {
        problems::chosen(problem);
    }
    let mut files_read = FilesRead::default();
    files_read.note([root.join("Cargo.toml")]);
    let judged = common::open_in_step(root).and_then(|workspace| {
        files_read.note([root.join("Cargo.toml")]);
        let builder = common::builder(&workspace, outdated)?;
        let problem = Choice::of(&workspace).one(Some(&problem.name))?;
        let judged = test::judge(&[problem], &args.options, &builder);
        files_read.extend(builder.files_read().clone());
        judged
    });
    match judged {
        Err(error) if error.is::<Cancelled>() => return files_read,
        Err(error) => report::error(&error),
        Ok(_) => {}
    }
    problems::watching(problem, follows);
    files_read
}
