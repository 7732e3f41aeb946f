use super::test::{self, Options};
use crate::process::{Cancel, Cancelled};
use crate::report::{self, Screen};
use crate::verdict::Status;
use crate::workspace::Workspace;
use crate::workspace::changes::Changes;
use anyhow::Result;

/// Judge a problem again on every save, until Ctrl-C
#[derive(clap::Args)]
pub struct Args {
    /// The problem to watch
    name: String,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: &Args, workspace: &Workspace) -> Result<Status> {
    let problem = workspace.problem(&args.name)?;
    let changes = Changes::watch(workspace, problem)?;
    loop {
        if Screen::Stdout.is_terminal() && !args.options.json {
            Screen::Stdout.raw("\x1b[H\x1b[2J");
        }
        let outdated = Cancel::default();
        std::thread::scope(|scope| {
            scope.spawn(|| {
                let judged = Workspace::open(&workspace.root).and_then(|workspace| {
                    test::judge(
                        std::slice::from_ref(&problem.name),
                        &args.options,
                        &super::cargo(&workspace, &outdated),
                    )
                });
                match judged {
                    Err(error) if error.is::<Cancelled>() => return,
                    Err(error) => report::error(&error),
                    Ok(_) => {}
                }
                Screen::Stderr.say(format!("watching {}; Ctrl-C stops", problem.name));
            });
            let saved = changes.wait();
            outdated.cancel();
            saved
        })?;
    }
}
