//! Asks the reference for an answer. It is held to nothing but finishing, and may decline.

use super::inputs::Input;
use super::pace::Pace;
use crate::process::Runner;
use crate::units::Size;
use crate::verdict::snippet::read_whole;
use crate::verdict::{Cause, Judgement, Referee, Verdict};
use anyhow::Result;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// The exit status by which a reference says that the statement forbids an input.
const REFUSAL: i32 = 3;

pub struct Reference<'a> {
    pub referee: Referee<'a>,
    pace: Pace,
    /// Its quickest run in microseconds: starting up, which Python is slow at, costs no patience.
    start_up: AtomicU64,
    has_refused: AtomicBool,
    has_outlasted_a_tiny_input: AtomicBool,
}

pub enum Reply {
    /// With the time that it took beyond starting up.
    Answer(Vec<u8>, Duration),
    Refusal,
    Crash(Box<Judgement>),
    /// It was not asked, or needed more time or memory than it got.
    Nothing,
}

impl<'a> Reference<'a> {
    pub fn new(mut referee: Referee<'a>) -> Reference<'a> {
        referee.checker = None;
        referee.limits.time = (5 * referee.limits.time).max(Duration::from_secs(10));
        referee.limits.memory = referee.limits.memory.max(Size::mb(2048));
        Reference {
            referee,
            pace: Pace::default(),
            start_up: AtomicU64::new(u64::MAX),
            has_refused: AtomicBool::new(false),
            has_outlasted_a_tiny_input: AtomicBool::new(false),
        }
    }

    /// If so, an input that it has not answered may be one that it would refuse.
    pub fn has_refused(&self) -> bool {
        self.has_refused.load(Relaxed)
    }

    /// Not asked if it has been too slow on less.
    pub fn ask(&self, runner: &mut Runner, input: &Input, usual: Duration) -> Result<Reply> {
        // A tiny input gets all the time that there is, until that has once been in vain.
        let is_worth_waiting = input.is_tiny && !self.has_outlasted_a_tiny_input.load(Relaxed);
        let patience = if is_worth_waiting { self.referee.limits.time } else { usual };
        if patience.is_zero() || self.pace.takes(patience, input.reach) {
            return Ok(Reply::Nothing);
        }
        self.insist(runner, input, patience)
    }

    pub fn insist(&self, runner: &mut Runner, input: &Input, patience: Duration) -> Result<Reply> {
        let mut referee = self.referee.clone();
        referee.limits.time = patience + self.start_up();
        // With nothing to compare with, a clean run is NA.
        let judgement = referee.judge(runner, None)?;
        Ok(match judgement.verdict() {
            Verdict::NA => {
                self.start_up.fetch_min(judgement.time().as_micros() as u64, Relaxed);
                let time = judgement.time().saturating_sub(self.start_up());
                self.pace.note(input.reach, time);
                Reply::Answer(read_whole(&runner.files.output)?, time)
            }
            Verdict::TLE | Verdict::MLE | Verdict::OLE => {
                self.has_outlasted_a_tiny_input.fetch_or(input.is_tiny, Relaxed);
                self.pace.note(input.reach, patience);
                Reply::Nothing
            }
            _ if matches!(judgement.cause, Cause::Exited(REFUSAL)) => {
                self.has_refused.store(true, Relaxed);
                Reply::Refusal
            }
            _ => Reply::Crash(Box::new(judgement)),
        })
    }

    fn start_up(&self) -> Duration {
        match self.start_up.load(Relaxed) {
            u64::MAX => Duration::ZERO,
            micros => Duration::from_micros(micros),
        }
    }
}
