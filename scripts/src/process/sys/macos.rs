//! macOS: measurements come from libproc. With no subreaper, the process group is all we can kill.

use super::{Pid, Sample};
use crate::process::Usage;
use crate::units::Size;
use std::fs::File;
use std::io;
use std::time::Duration;

pub use std::env::current_exe as own_binary;

pub const MAXRSS_UNIT: u64 = 1;

pub fn anonymous_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub fn adopt_orphans() {}

pub fn kill_orphans() {}

#[allow(deprecated, reason = "libc points to another crate for this one call")]
pub fn sample(pid: Pid) -> Sample {
    let size = size_of::<libc::proc_taskinfo>() as libc::c_int;
    let mut base = libc::mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: all zeros is a valid `proc_taskinfo`, and each call writes within its own struct.
    let task = unsafe {
        let mut task: libc::proc_taskinfo = std::mem::zeroed();
        libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size);
        libc::mach_timebase_info(&mut base);
        task
    };
    // The times are in Mach ticks, which are nanoseconds only on Intel.
    let ticks = task.pti_total_user + task.pti_total_system;
    let time = Duration::from_nanos(ticks * u64::from(base.numer) / u64::from(base.denom));
    let usage = Usage { time, memory: Size(task.pti_resident_size) };
    Sample { usage, runnable: task.pti_numrunning > 0 }
}

pub fn stack_in_use(_: Pid) -> Option<Size> {
    None
}
