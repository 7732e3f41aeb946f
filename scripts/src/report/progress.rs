//! One line on a terminal that says what is going on, and makes way for any other output.

use super::Screen;
use crate::text::{clip, visible};
use std::io::Write;
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

static ENABLED: LazyLock<bool> = LazyLock::new(|| Screen::Stderr.is_terminal());
static DRAWN: Mutex<Option<Instant>> = Mutex::new(None);

/// An empty text clears the line.
pub fn show(text: &str) {
    let Some(mut drawn) = ENABLED.then(|| DRAWN.lock().ok()).flatten() else { return };
    let due = match *drawn {
        Some(when) => text.is_empty() || when.elapsed() > Duration::from_millis(50),
        None => !text.is_empty(),
    };
    if due {
        let _ =
            std::io::stderr().write_all(format!("\r\x1b[K{}", clip(&visible(text), 70)).as_bytes());
        *drawn = (!text.is_empty()).then(Instant::now);
    }
}
