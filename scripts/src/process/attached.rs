//! A program run for a person: on the terminal's own streams, with no limit but its stack.

use super::cancel::{Cancel, TICK};
use super::sys::{self, Ready};
use crate::units::Size;
use anyhow::{Context, Result};
use std::io::BufRead;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

/// Gives its exit status as a shell would: 128 + N for signal N.
pub fn run_attached(command: &mut Command, stack: Size, cancel: &Cancel) -> Result<u8> {
    sys::give_stack(command, stack);
    sys::end_with_parent(command);
    let child = command.spawn();
    let mut child = child.with_context(|| format!("cannot run {:?}", command.get_program()))?;
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status.code().unwrap_or(128 + status.signal().unwrap_or(0)) as u8);
        }
        if cancel.check().is_err() {
            child.kill()?;
        }
        std::thread::sleep(TICK / 5);
    }
}

/// All of stdin, unless Ctrl-C comes first.
pub fn read_stdin(cancel: &Cancel) -> Result<Vec<u8>> {
    let mut stdin = std::io::stdin().lock();
    let mut bytes = Vec::new();
    loop {
        cancel.check()?;
        if sys::poll(&[Ready::Read(libc::STDIN_FILENO)], TICK)[0] {
            let more = stdin.fill_buf()?;
            bytes.extend(more);
            match more.len() {
                0 => return Ok(bytes),
                length => stdin.consume(length),
            }
        }
    }
}
