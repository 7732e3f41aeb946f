//! Linux: measurements come from /proc, and a subreaper catches what leaves its process group.

use super::unix::{Pid, Snapshot, Wait, check, kill, reap};
use crate::process::Usage;
use crate::units::Size;
use std::fs::{self, File};
use std::io;
use std::os::fd::FromRawFd;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

/// WSL 1, the one Linux that will not do, is found out by [`anonymous_file`].
pub fn check_platform() -> io::Result<()> {
    Ok(())
}

/// A file with no name, so that nothing can be left behind.
pub fn anonymous_file() -> io::Result<File> {
    // SAFETY: the name ends in NUL, and the new descriptor has no other owner.
    unsafe {
        let fd = libc::memfd_create(c"judge".as_ptr(), libc::MFD_CLOEXEC);
        if fd < 0 && io::Error::last_os_error().raw_os_error() == Some(libc::ENOSYS) {
            return Err(io::Error::other("this system has no memfd, like WSL 1; use WSL 2"));
        }
        check(fd)?;
        Ok(File::from_raw_fd(fd))
    }
}

/// This path holds even if the tool is rebuilt while `watch` runs.
pub fn own_binary() -> io::Result<PathBuf> {
    Ok(format!("/proc/{}/exe", std::process::id()).into())
}

/// Has the system kill the command when the thread that starts it ends, even by `kill -9`.
pub fn end_with_parent(command: &mut Command) {
    // SAFETY: `prctl` is safe to call between fork and exec, and no memory is involved.
    unsafe { command.pre_exec(|| check(libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL))) };
}

pub fn adopt_orphans() {
    // SAFETY: no memory is involved.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1) };
}

/// Kills every remaining child. Each death may hand over more, hence the loop.
pub fn kill_orphans() {
    while let Ok(ended) = reap(-1, Wait::No) {
        if ended.is_none() {
            let children = children_of(std::process::id());
            children.iter().for_each(|&child| kill(child));
            children.iter().for_each(|&child| drop(reap(child, Wait::ForItsEnd)));
        }
    }
}

pub fn snapshot(pid: Pid) -> Snapshot {
    let Some(stat) = Stat::read(format!("/proc/{pid}")) else { return Snapshot::default() };
    // SAFETY: no memory is involved.
    let [ticks_a_second, page] =
        [libc::_SC_CLK_TCK, libc::_SC_PAGESIZE].map(|name| unsafe { libc::sysconf(name) } as u64);
    // In user mode and in the system, for itself and for the children that it has waited for.
    let ticks: u64 = (14..=17).map(|field| stat.number(field)).sum();
    let time = Duration::from_millis(ticks * 1000 / ticks_a_second);
    let threads = || fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let runnable = stat.is_runnable()
        || threads().filter_map(|thread| Stat::read(thread.path())).any(|stat| stat.is_runnable());
    Snapshot { usage: Usage { time, memory: Size(stat.number(24) * page) }, runnable }
}

pub fn stack_in_use(pid: Pid) -> Option<Size> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmStk:"))?.parse().ok()
}

/// The calls of `write` by a process, and by the children that it has waited for.
pub fn writes(pid: Pid) -> Option<u64> {
    let counts = fs::read_to_string(format!("/proc/{pid}/io")).ok()?;
    counts.lines().find_map(|line| line.strip_prefix("syscw: "))?.parse().ok()
}

fn children_of(parent: u32) -> Vec<Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let children = entries.filter_map(|entry| {
        let pid = entry.file_name().to_str()?.parse().ok()?;
        (Stat::read(entry.path())?.number(4) == u64::from(parent)).then_some(pid)
    });
    children.collect()
}

/// The fields of a `stat` file from the third on, numbered as in proc(5).
struct Stat(Vec<String>);

impl Stat {
    fn read(folder: impl AsRef<Path>) -> Option<Stat> {
        let bytes = fs::read(folder.as_ref().join("stat")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        Some(Stat(text.rsplit_once(") ")?.1.split(' ').map(str::to_owned).collect()))
    }

    fn number(&self, field: usize) -> u64 {
        self.0.get(field - 3).and_then(|text| text.parse().ok()).unwrap_or(0)
    }

    fn is_runnable(&self) -> bool {
        matches!(self.0[0].as_str(), "R" | "D")
    }
}
