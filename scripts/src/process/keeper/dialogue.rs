//! A solution and an interactor, with the keeper passing their words along.
//!
//! Standing in the middle settles who failed first. When the solution fails, the interactor is not
//! told until it has dealt with all that was said and is waiting for more. So if it objects before
//! then, it objects to the solution's words and not to its silence.

use super::child::Child;
use super::clock::Clock;
use crate::process::sys::{self, Ready};
use crate::process::{Dialogue, End, Program, Speaker};
use anyhow::{Context, Result};
use std::collections::VecDeque;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::process::Stdio;
use std::time::Duration;

const LINES_KEPT: usize = 200;
const LINE_BYTES_KEPT: usize = 200;

/// How an interactor may end and still accept: testlib's `_ok`, and its `quitp`.
const ACCEPTING: [End; 2] = [End::Exited(0), End::Exited(7)];

/// Ticks of stillness after which the interactor is taken to be waiting for the solution.
const SETTLED: u32 = 5;

/// The side that a solution talks to, which is running already.
pub struct Partner {
    pub child: Child,
    pub says: PipeReader,
    pub hears: PipeWriter,
    /// For a tester: once this is closed, it sees the solution as ended.
    pub stand_in: Option<UnixStream>,
}

impl Partner {
    pub fn interactor(program: &Program, remarks: Stdio) -> io::Result<Partner> {
        let (says, stdout) = io::pipe()?;
        let (stdin, hears) = io::pipe()?;
        let child = Child::start(program, [stdin.into(), stdout.into(), remarks]);
        Ok(Partner { child, says, hears, stand_in: None })
    }
}

pub fn conduct(
    solution: &Program,
    errors: Stdio,
    partner: Partner,
    clock: &mut Clock,
) -> Result<Dialogue> {
    let Partner { child: mut interactor, says, hears, mut stand_in } = partner;
    let most_output = solution.limits.output.0;
    let (from_solution, stdout) = io::pipe()?;
    let (stdin, to_solution) = io::pipe()?;
    let mut asks = Relay::new(Speaker::Solution, from_solution, hears)?;
    let mut replies = Relay::new(Speaker::Interactor, says, to_solution)?;
    let mut solution = Child::start(solution, [stdin.into(), stdout.into(), errors]);
    let mut transcript = Transcript::default();
    let mut still_ticks = 0;
    let mut interactor_ended_first = false;
    loop {
        let (solving, judging) = (solution.is_running()?, interactor.is_running()?);
        let moved = asks.pass(&mut transcript, solving) | replies.pass(&mut transcript, judging);
        if moved {
            still_ticks = 0;
        }
        if asks.total > most_output {
            solution.stop(End::TooMuchOutput);
        }
        if let Some(outcome) = &interactor.outcome {
            interactor_ended_first |= !asks.hung_up;
            if ACCEPTING.contains(&outcome.end) {
                replies.hang_up()
            } else {
                solution.stop(End::Dismissed)
            }
        } else if stand_in.is_some() {
            // A tester may close the solution's input, and then wait for it to end.
            replies.hang_up();
        }
        match &solution.outcome {
            _ if !solving && !judging && !moved => break,
            Some(outcome) if outcome.end.is_success() || still_ticks >= SETTLED => asks.hang_up(),
            _ => {}
        }
        if asks.hung_up {
            stand_in = None;
        }
        let pipes = || [asks.awaited(), replies.awaited()].into_iter().flatten().collect();
        if (solving || judging)
            && let Some(elapsed) = clock.wait(pipes())?
        {
            let computing = solution.inspect() | interactor.inspect();
            // Asked last: two sides that wait for us to pass a word on are not asleep.
            if computing || sys::poll(&pipes(), Duration::ZERO).contains(&true) {
                still_ticks = 0;
            } else {
                still_ticks += 1;
                if solving { solution.slept(elapsed) } else { interactor.slept(elapsed) }
            }
        }
    }
    let outcome = |child: &Child| child.outcome.clone().context("a side has no outcome");
    let (mut solution, interactor) = (outcome(&solution)?, outcome(&interactor)?);
    if asks.total > most_output {
        solution.end = End::TooMuchOutput;
    }
    let last_lines = transcript.lines.into();
    Ok(Dialogue { solution, interactor, interactor_ended_first, last_lines })
}

/// One direction of the dialogue.
struct Relay {
    speaker: Speaker,
    from: Option<PipeReader>,
    to: Option<PipeWriter>,
    pending: Vec<u8>,
    total: u64,
    hung_up: bool,
}

impl Relay {
    fn new(speaker: Speaker, from: PipeReader, to: PipeWriter) -> io::Result<Relay> {
        sys::set_nonblocking(&from)?;
        sys::set_nonblocking(&to)?;
        let (from, to) = (Some(from), Some(to));
        Ok(Relay { speaker, from, to, pending: Vec::new(), total: 0, hung_up: false })
    }

    /// Moves what it can without waiting. Words for a listener that has gone are dropped.
    fn pass(&mut self, transcript: &mut Transcript, speaker_runs: bool) -> bool {
        let mut moved = false;
        if let (Some(from), []) = (&mut self.from, &self.pending[..]) {
            let mut buffer = [0; 16 << 10];
            match from.read(&mut buffer) {
                Ok(length @ 1..) => {
                    transcript.record(self.speaker, &buffer[..length]);
                    self.pending.extend(&buffer[..length]);
                    self.total += length as u64;
                    moved = true;
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock && speaker_runs => {}
                _ => self.from = None,
            }
        }
        if !self.pending.is_empty() {
            match self.to.as_mut().map(|to| to.write(&self.pending)) {
                Some(Ok(length)) => drop(self.pending.drain(..length)),
                Some(Err(error)) if error.kind() == ErrorKind::WouldBlock => return moved,
                _ => self.pending.clear(),
            }
            moved = true;
        }
        moved
    }

    /// Lets the listener see the end, once it has been given everything.
    fn hang_up(&mut self) {
        if self.from.is_none() && self.pending.is_empty() {
            (self.to, self.hung_up) = (None, true);
        }
    }

    fn awaited(&self) -> Option<Ready> {
        if self.pending.is_empty() {
            return Some(Ready::Read(self.from.as_ref()?.as_raw_fd()));
        }
        Some(Ready::Write(self.to.as_ref()?.as_raw_fd()))
    }
}

#[derive(Default)]
struct Transcript {
    lines: VecDeque<(Speaker, Vec<u8>)>,
    mid_line: bool,
}

impl Transcript {
    fn record(&mut self, speaker: Speaker, words: &[u8]) {
        for piece in words.split_inclusive(|&byte| byte == b'\n') {
            if !self.mid_line || self.lines.back().is_none_or(|line| line.0 != speaker) {
                self.lines.push_back((speaker, Vec::new()));
            }
            if let Some((_, line)) = self.lines.back_mut() {
                let room = LINE_BYTES_KEPT - line.len();
                line.extend(piece.iter().take_while(|&&byte| byte != b'\n').take(room));
            }
            self.mid_line = !piece.ends_with(b"\n");
            if self.lines.len() > LINES_KEPT {
                self.lines.pop_front();
            }
        }
    }
}
