//! Ending work early, on Ctrl-C or when it is outdated, by ordinary returns that clean up.

use anyhow::Result;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

/// How often a running program is measured, and a cancellation looked for.
pub const TICK: Duration = Duration::from_millis(10);

static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From here on, a signal to stop cancels all work instead of ending the process.
pub fn catch_interrupts() -> std::io::Result<()> {
    for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
        signal_hook::flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)?;
    }
    Ok(())
}

/// The signal that asked the tool to stop, if one has.
pub fn interrupt() -> Option<u8> {
    Some(SIGNAL.load(Relaxed) as u8).filter(|&signal| signal != 0)
}

#[derive(Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        if self.0.load(Relaxed) || interrupt().is_some() { Err(Cancelled) } else { Ok(()) }
    }
}

#[derive(Debug)]
pub struct Cancelled;

impl std::fmt::Display for Cancelled {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Cancelled {}

/// Ctrl-C ends the work, and what was found so far is still kept.
pub fn unless_interrupted<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is::<Cancelled>() => Ok(None),
        result => result.map(Some),
    }
}
