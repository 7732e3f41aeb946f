//! Remembers where a program was slow, so that no more time goes on inputs that reach as far.

use crate::generator::source::Reach;
use std::sync::Mutex;
use std::time::Duration;

/// No caller waits less than this, so quicker runs need no remembering.
const SLOW: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Pace(Mutex<Vec<(Reach, Duration)>>);

impl Pace {
    pub fn note(&self, reach: Option<Reach>, time: Duration) {
        if let Some(reach) = reach
            && time >= SLOW
            && !self.takes(time, Some(reach))
        {
            self.0.lock().expect("no worker panics").push((reach, time));
        }
    }

    /// Whether it has taken this long on an input that reached no farther.
    pub fn takes(&self, time: Duration, reach: Option<Reach>) -> bool {
        let Some(reach) = reach else { return false };
        let is_within = |at: &Reach| at.len <= reach.len && at.int <= reach.int;
        let slow_runs = self.0.lock().expect("no worker panics");
        slow_runs.iter().any(|(at, took)| is_within(at) && *took >= time)
    }
}
