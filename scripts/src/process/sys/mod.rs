//! Safe wrappers for the system calls that std lacks. What differs by platform is one file each.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
pub use linux::*;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(target_os = "macos")]
pub use macos::*;
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
compile_error!("the judge runs on Linux and macOS; on Windows, use WSL");

use super::{End, Limits, Outcome, Usage};
use crate::units::Size;
use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, RawFd};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

pub type Pid = libc::pid_t;

/// A running process at one moment.
#[derive(Default)]
pub struct Sample {
    pub usage: Usage,
    /// Some thread is computing, or would be if a core were free.
    pub runnable: bool,
}

/// Gives the command its stack and its cap on output, as far as the hard limits allow.
///
/// The hook also makes std fork. Under `posix_spawn` the child would share the keeper's memory
/// until it starts, and report all of that as its own.
pub fn confine(command: &mut Command, limits: Limits) {
    let sizes = [
        (libc::RLIMIT_STACK, limits.stack.0),
        (libc::RLIMIT_FSIZE, limits.output.0 + 1),
        (libc::RLIMIT_CORE, 0),
    ];
    // SAFETY: both calls only touch `limit`, and the keeper has no other thread.
    unsafe {
        command.pre_exec(move || {
            sizes.iter().try_for_each(|&(resource, size)| {
                let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
                check(libc::getrlimit(resource, &mut limit))?;
                limit.rlim_cur = size.min(limit.rlim_max);
                check(libc::setrlimit(resource, &limit))
            })
        })
    };
}

/// The most stack that this system grants: about 64 MB on macOS.
pub fn largest_stack() -> Size {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: the call only writes to `limit`.
    unsafe { libc::getrlimit(libc::RLIMIT_STACK, &mut limit) };
    Size(limit.rlim_max)
}

/// Kills a child of ours, and the process group that it leads.
pub fn kill(pid: Pid) {
    // SAFETY: no memory is involved.
    unsafe { libc::kill(pid, libc::SIGKILL) };
    kill_group(pid);
}

pub fn kill_group(leader: Pid) {
    // SAFETY: no memory is involved.
    unsafe { libc::killpg(leader, libc::SIGKILL) };
}

/// Collects a child that has ended, or any child for -1. Fails when there is no such child.
pub fn reap(pid: Pid, wait: bool) -> io::Result<Option<Outcome>> {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`.
    let mut used: libc::rusage = unsafe { std::mem::zeroed() };
    let flags = if wait { 0 } else { libc::WNOHANG };
    // SAFETY: the call only writes to `status` and `used`.
    match unsafe { libc::wait4(pid, &mut status, flags, &mut used) } {
        0 => return Ok(None),
        result => check(result)?,
    }
    let end = match libc::WTERMSIG(status) {
        _ if libc::WIFEXITED(status) => End::Exited(libc::WEXITSTATUS(status)),
        libc::SIGXFSZ => End::TooMuchOutput,
        signal => End::Signalled(signal),
    };
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let system_time = duration(used.ru_stime);
    let memory = Size(used.ru_maxrss as u64 * MAXRSS_UNIT);
    let usage = Usage { time: duration(used.ru_utime) + system_time, memory };
    Ok(Some(Outcome { end, usage, system_time }))
}

pub enum Ready {
    Read(RawFd),
    Write(RawFd),
}

/// Waits until something is ready or closed, for `timeout` at most, and says which are.
pub fn poll(wanted: &[Ready], timeout: Duration) -> Vec<bool> {
    let entry = |ready: &Ready| match *ready {
        Ready::Read(fd) => libc::pollfd { fd, events: libc::POLLIN, revents: 0 },
        Ready::Write(fd) => libc::pollfd { fd, events: libc::POLLOUT, revents: 0 },
    };
    let mut entries: Vec<_> = wanted.iter().map(entry).collect();
    // SAFETY: the pointer and the length describe `entries`. A signal leaves nothing ready.
    unsafe { libc::poll(entries.as_mut_ptr(), entries.len() as _, timeout.as_millis() as _) };
    entries.iter().map(|entry| entry.revents != 0).collect()
}

pub fn set_nonblocking(pipe: &impl AsRawFd) -> io::Result<()> {
    // SAFETY: no memory is involved.
    check(unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) })
}

/// Lets the command inherit these files, and names them in its arguments for [`inherit`].
pub fn bequeath(command: &mut Command, files: [RawFd; 4]) {
    command.args(files.map(|fd| fd.to_string()));
    // SAFETY: `fcntl` is safe to call between fork and exec.
    unsafe {
        command.pre_exec(move || {
            files.iter().try_for_each(|&fd| check(libc::fcntl(fd, libc::F_SETFD, 0)))
        })
    };
}

pub fn inherit(fd: RawFd) -> io::Result<File> {
    // SAFETY: the descriptor is open once `fcntl` accepts it, and is named to us only once.
    unsafe {
        check(libc::fcntl(fd, libc::F_SETFD, libc::FD_CLOEXEC))?;
        Ok(File::from_raw_fd(fd))
    }
}

fn check(result: libc::c_int) -> io::Result<()> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
