//! A candidate is kept only if its record is simpler and it still fails alike. The passes repeat
//! until none helps. They run on one thread, so a seed fixes the result.

use super::record::{Indices, Record};
use crate::process::{Cancelled, unless_interrupted};
use crate::stress::inputs::{Input, Made, Maker, Request, seed_of};
use crate::text::fingerprint;
use anyhow::Result;
use std::collections::HashSet;
use std::time::{Duration, Instant};

/// How many later picks of the same range a pick is paired with.
const PARTNERS: usize = 6;

/// Whether an input fails as the first did. The last one that does is the result.
type Fails<'a> = &'a mut dyn FnMut(Input) -> Result<bool>;

/// Says whether it ran to the end, and was not stopped by the clock or Ctrl-C.
/// None if the input has no record to shrink by.
pub fn shrink<'a>(
    maker: Maker<'a>,
    fails: Fails<'a>,
    first: &Input,
    seed: u64,
    most_time: Duration,
) -> Result<Option<bool>> {
    let Some(record) = record_of(first) else { return Ok(None) };
    let (picks, text, deadline) = (record.picks(), first.text.clone(), Instant::now() + most_time);
    let tried = HashSet::new();
    let mut shrinker = Shrinker { maker, fails, text, picks, record, tried, deadline };
    Ok(Some(unless_interrupted(shrinker.run(seed))?.is_some()))
}

fn record_of(input: &Input) -> Option<Record> {
    Record::parse(input.record.as_ref()?)
}

struct Shrinker<'a> {
    maker: Maker<'a>,
    fails: Fails<'a>,
    /// The best input so far, and its record.
    text: Vec<u8>,
    record: Record,
    picks: Vec<(u64, u64)>,
    tried: HashSet<u64>,
    deadline: Instant,
}

type Pass<'a> = fn(&mut Shrinker<'a>, usize) -> Result<()>;

impl<'a> Shrinker<'a> {
    fn run(&mut self, seed: u64) -> Result<()> {
        let passes: [Pass<'a>; 4] =
            [Self::delete_items, Self::delete_loose, Self::lower, Self::trade];
        loop {
            let before = self.picks.clone();
            for pass in passes {
                let mut position = 0;
                while position < self.picks.len() {
                    pass(self, position)?;
                    position += 1;
                }
            }
            if self.picks == before && !self.restart(seed)? {
                return Ok(());
            }
        }
    }

    fn value(&self, position: usize) -> u64 {
        self.picks.get(position).map_or(0, |pick| pick.0)
    }

    /// Treats the pick as a length: lowers it, and tries each place to take the items from.
    fn delete_items(&mut self, position: usize) -> Result<()> {
        let mut count = self.value(position);
        while count > 0 {
            let mut start = 0;
            while let Some(length) = self.value(position).checked_sub(count) {
                let lowered = self.record.with(&[(position, length)]);
                let Some(shorter) = self.as_played(&lowered)? else { break };
                let Some(cut) = lowered.cut_like(&shorter, start, Indices::Stay) else {
                    if start == 0 && count == self.value(position) {
                        return Ok(());
                    }
                    break;
                };
                let renumbered = lowered
                    .cut_like(&shorter, start, Indices::FollowTheirItems)
                    .expect("it cuts the same");
                if !self.attempt(&cut)? && !self.attempt(&renumbered.with(&[(position, length)]))? {
                    start += count as usize;
                }
            }
            count /= 2;
        }
        Ok(())
    }

    /// The same for a plain loop, whose turns left no groups in the record.
    fn delete_loose(&mut self, position: usize) -> Result<()> {
        for count in 1..=4 {
            let mut gap = 0;
            while let Some(length) = self.value(position).checked_sub(1) {
                let lowered = self.record.with(&[(position, length)]);
                let Some(cut) = lowered.without_after(position, gap, count) else { break };
                let picks = self.picks.len();
                let is_no_shorter = |played: Record| played.picks().len() >= picks;
                if gap == 0 && self.as_played(&lowered)?.is_none_or(is_no_shorter) {
                    return Ok(());
                }
                gap += usize::from(!self.attempt(&cut)?);
            }
        }
        Ok(())
    }

    /// Lowers the pick alone, then with its equals, then with a neighbour by the same amount.
    fn lower(&mut self, position: usize) -> Result<()> {
        self.lower_together(&[position])?;
        let Some(&pick) = self.picks.get(position) else { return Ok(()) };
        let equals: Vec<_> =
            (position..self.picks.len()).filter(|&other| self.picks[other] == pick).collect();
        self.lower_together(&equals)?;
        for other in self.partners(position).into_iter().take(2) {
            self.lower_together(&[position, other])?;
        }
        Ok(())
    }

    fn lower_together(&mut self, positions: &[usize]) -> Result<()> {
        let room = |this: &Self| positions.iter().map(|&at| this.value(at)).min().unwrap_or(0);
        let lower_by = |this: &mut Self, step: u64| {
            if step == 0 || step > room(this) {
                return Ok(false);
            }
            let lowered = Vec::from_iter(positions.iter().map(|&at| (at, this.value(at) - step)));
            this.attempt(&this.record.with(&lowered))
        };
        // The smallest values first, since failures are often not monotonic; then ever finer steps.
        for target in 0..3 {
            if lower_by(self, room(self).saturating_sub(target))? {
                return Ok(());
            }
        }
        let mut step = (room(self) / 2).max(1).checked_next_power_of_two().unwrap_or(1 << 63);
        while step > 0 {
            if !lower_by(self, step)? {
                step /= 2;
            }
        }
        Ok(())
    }

    /// Swaps the pick with a later one, or hands its value on, so that an item may become needless.
    fn trade(&mut self, position: usize) -> Result<()> {
        for other in self.partners(position) {
            let Some(&(theirs, max)) = self.picks.get(other) else { break };
            let ours = self.value(position);
            let moved = ours.min(max - theirs);
            let swapped = [(position, theirs), (other, ours)];
            let handed_on = [(position, ours - moved), (other, theirs + moved)];
            let has_swapped = theirs < ours && self.attempt(&self.record.with(&swapped))?;
            if !has_swapped && moved > 0 {
                self.attempt(&self.record.with(&handed_on))?;
            }
        }
        Ok(())
    }

    fn partners(&self, position: usize) -> Vec<usize> {
        let alike = |&other: &usize| self.picks[other].1 == self.picks[position].1;
        (position + 1..self.picks.len()).filter(alike).take(PARTNERS).collect()
    }

    /// No small step helps, but a shorter failure may lie elsewhere: tries fresh shorter inputs.
    fn restart(&mut self, seed: u64) -> Result<bool> {
        let limit = self.tried.len() + 300;
        for number in 0..3000 {
            let request =
                Request::Small { seed: seed_of(!seed, number), number: number as u64 % 300 };
            let input = self.make(&request)?;
            let shorter = |input: &Input| {
                record_of(input).is_some_and(|record| record.picks().len() < self.picks.len())
            };
            if self.consider(input.filter(shorter))? {
                return Ok(true);
            }
            if self.tried.len() > limit {
                break;
            }
        }
        Ok(false)
    }

    fn attempt(&mut self, candidate: &Record) -> Result<bool> {
        let input = self.play(candidate)?;
        self.consider(input)
    }

    fn play(&mut self, record: &Record) -> Result<Option<Input>> {
        self.check_clock()?;
        self.make(&Request::Replay(record.text()))
    }

    /// The choices that are really made when `record` is played back.
    fn as_played(&mut self, record: &Record) -> Result<Option<Record>> {
        Ok(self.play(record)?.as_ref().and_then(record_of))
    }

    /// A generator that crashes on a candidate costs that candidate, not the failure already found.
    fn make(&mut self, request: &Request) -> Result<Option<Input>> {
        match (self.maker)(request) {
            Err(error) if error.is::<Cancelled>() => Err(error),
            made => Ok(made.ok().and_then(Made::input)),
        }
    }

    fn check_clock(&self) -> Result<(), Cancelled> {
        if Instant::now() > self.deadline { Err(Cancelled) } else { Ok(()) }
    }

    fn consider(&mut self, input: Option<Input>) -> Result<bool> {
        self.check_clock()?;
        let Some(input) = input else { return Ok(false) };
        let Some(record) = record_of(&input) else { return Ok(false) };
        // Fewer picks are simpler, and then smaller ones, the earliest first.
        let picks = record.picks();
        if (picks.len(), &picks) >= (self.picks.len(), &self.picks) {
            return Ok(false);
        }
        if input.text != self.text {
            let text = input.text.clone();
            if !self.tried.insert(fingerprint(&text)) || !(self.fails)(input)? {
                return Ok(false);
            }
            self.text = text;
        }
        (self.picks, self.record) = (picks, record);
        Ok(true)
    }
}
