//! The calls that are the same on Linux and macOS.

use crate::process::{End, Limits, Outcome, Usage};
use crate::units::Size;
use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, RawFd};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

pub type Pid = libc::pid_t;

/// Bytes in a unit of `ru_maxrss`.
const MAXRSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

/// A running process at one moment.
#[derive(Default)]
pub struct Snapshot {
    pub usage: Usage,
    /// Some thread is computing, or would be if a core were free.
    pub runnable: bool,
}

/// Gives the command its stack and its cap on output, as far as the hard limits allow.
///
/// The hook also makes std fork. Under `posix_spawn` the child would share the keeper's memory
/// until it starts, and report all of that as its own.
pub fn confine(command: &mut Command, limits: Limits) {
    // The keeper enforces the time. This only ends what a killed keeper left behind.
    let orphan_seconds = 2 * limits.time.as_secs() + 30;
    give_stack(command, limits.stack);
    set_limit(command, libc::RLIMIT_FSIZE as _, limits.output.0 + 1);
    set_limit(command, libc::RLIMIT_CPU as _, orphan_seconds);
}

/// It will leave no core dump either.
pub fn give_stack(command: &mut Command, stack: Size) {
    set_limit(command, libc::RLIMIT_STACK as _, stack.0);
    set_limit(command, libc::RLIMIT_CORE as _, 0);
}

fn set_limit(command: &mut Command, resource: i64, size: u64) {
    // SAFETY: both calls only touch `limit`, and are safe between fork and exec.
    unsafe {
        command.pre_exec(move || {
            let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
            check(libc::getrlimit(resource as _, &mut limit))?;
            limit.rlim_cur = size.min(limit.rlim_max);
            check(libc::setrlimit(resource as _, &limit))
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

/// The columns and rows of the terminal, if stdout or stderr is one.
pub fn terminal_size() -> Option<(usize, usize)> {
    [libc::STDOUT_FILENO, libc::STDERR_FILENO].into_iter().find_map(|fd| {
        let mut size = libc::winsize { ws_row: 0, ws_col: 0, ws_xpixel: 0, ws_ypixel: 0 };
        // SAFETY: the call only writes to `size`.
        unsafe { libc::ioctl(fd, libc::TIOCGWINSZ, &mut size) };
        (size.ws_col > 0).then_some((size.ws_col.into(), size.ws_row.into()))
    })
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

#[derive(PartialEq)]
pub enum Wait {
    ForItsEnd,
    No,
}

/// Collects a child that has ended, or any child for -1. Fails when there is no such child.
pub fn reap(pid: Pid, wait: Wait) -> io::Result<Option<Outcome>> {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`.
    let mut used: libc::rusage = unsafe { std::mem::zeroed() };
    let flags = if wait == Wait::ForItsEnd { 0 } else { libc::WNOHANG };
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
    unsafe { command.pre_exec(move || files.into_iter().try_for_each(let_children_inherit)) };
}

pub fn let_children_inherit(fd: RawFd) -> io::Result<()> {
    // SAFETY: no memory is involved.
    check(unsafe { libc::fcntl(fd, libc::F_SETFD, 0) })
}

pub fn inherit(fd: RawFd) -> io::Result<File> {
    // SAFETY: the descriptor is open once `fcntl` accepts it, and is named to us only once.
    unsafe {
        check(libc::fcntl(fd, libc::F_SETFD, libc::FD_CLOEXEC))?;
        Ok(File::from_raw_fd(fd))
    }
}

pub(super) fn check(result: libc::c_int) -> io::Result<()> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
