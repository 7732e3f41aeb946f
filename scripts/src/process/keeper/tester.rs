//! A solution behind an official `tester`, which insists on starting the solution itself.
//!
//! What it starts is a stand-in: this binary, which hands its stdin and stdout to the keeper and
//! then only waits. So the keeper starts and measures the real solution, and conducts the same
//! dialogue as with an interactor.

use super::child::Child;
use super::clock::Clock;
use super::dialogue::{self, Partner};
use crate::process::sys::{self, Ready};
use crate::process::{Dialogue, End, Outcome, Program};
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::io::Read;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::process::Stdio;
use std::time::Duration;

/// The first argument that makes this binary a stand-in.
pub const STAND_IN: &str = "--stand-in";

/// Ends when the keeper closes the socket, which is when the solution has ended.
pub fn stand_in(socket: Option<OsString>) -> Result<()> {
    let socket = socket.and_then(|fd| fd.to_str()?.parse().ok());
    let mut socket = sys::inherit(socket.context("a stand-in is started only by a tester")?)?;
    sys::send_files(&socket, [sys::inherit(0)?, sys::inherit(1)?])?;
    socket.read_to_end(&mut Vec::new())?;
    Ok(())
}

pub fn conduct(
    solution: &Program,
    errors: Stdio,
    mut tester: Program,
    tester_stdio: [Stdio; 3],
    clock: &mut Clock,
) -> Result<Dialogue> {
    let (socket, stand_in_end) = UnixStream::pair()?;
    sys::set_nonblocking(&socket)?;
    sys::let_children_inherit(stand_in_end.as_raw_fd())?;
    let fd = stand_in_end.as_raw_fd().to_string();
    tester.command.extend([sys::own_binary()?.into(), STAND_IN.into(), fd.into()]);
    let mut tester = Child::start(&tester, tester_stdio);
    drop(stand_in_end);

    let awaited = || vec![Ready::Read(socket.as_raw_fd())];
    while tester.is_running()? && !sys::poll(&awaited(), Duration::ZERO)[0] {
        tester.supervise_briefly(clock, awaited())?;
    }
    let Ok([says, hears]) = sys::receive_files(&socket) else {
        return Ok(Dialogue {
            solution: Outcome::unstarted(End::Dismissed),
            interactor: tester.supervise(clock)?,
            interactor_ended_first: true,
            last_lines: Vec::new(),
        });
    };
    let (says, hears) = (says.into(), hears.into());
    let partner = Partner { child: tester, says, hears, stand_in: Some(socket) };
    dialogue::conduct(solution, errors, partner, clock)
}
