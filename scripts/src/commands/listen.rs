use crate::import::server;
use crate::process::interrupt;
use crate::report::{self, say};
use crate::verdict::Status;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use std::time::Duration;

/// Receive problems from the Competitive Companion browser extension, until Ctrl-C
#[derive(clap::Args)]
pub struct Args {
    /// The extension posts to 1327, 4244, 6174, 10042, 10043, 10045 and 27121
    #[arg(long, default_value_t = 10043)]
    port: u16,
}

pub fn run(args: &Args, workspace: &Workspace) -> Result<Status> {
    let (port, posts) = server::serve(args.port)?;
    let advice = "click Competitive Companion's button on a problem or a contest";
    say(format!("listening on localhost:{port}; {advice}"));
    loop {
        // An answered post is written even after Ctrl-C: the extension will not send it again.
        let post = match posts.recv_timeout(Duration::from_millis(50)) {
            Ok(post) => post,
            Err(_) if interrupt().is_some() => return Ok(Status::Passed),
            Err(_) => continue,
        };
        let imported = post.and_then(|post| {
            let imported =
                Workspace::open(&workspace.root).and_then(|workspace| post.import(&workspace));
            imported.with_context(|| format!("cannot take {:?}", post.name))
        });
        imported.unwrap_or_else(|error| report::error(&error));
    }
}
