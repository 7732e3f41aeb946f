//! What was tried, and what was made but not judged in full.

use super::inputs::Skipped;
use super::trial::Run;
use crate::input::case::BrokenRule;
use crate::input::recipes::Sizes;
use crate::text::fingerprint;
use crate::units::Size;
use crate::verdict::Verdict;
use std::collections::HashSet;
use std::time::Duration;

/// Distinct inputs are counted only this far: enough to tell that they vary.
const ENOUGH_VARIETY: usize = 1000;

#[derive(Default)]
pub struct Coverage {
    /// Inputs that the solution ran on.
    pub ran: usize,
    /// Those of them whose output nothing judged.
    pub unanswered: usize,
    /// By `assume`, or for breaking a rule.
    pub dropped: usize,
    /// The first rule that a hand-written generator broke.
    pub broken: Option<BrokenRule>,
    /// By the reference.
    pub refused: usize,
    /// A limit was passed, but only at a guessed size.
    pub excused: usize,
    /// The solution failed, but the reference could not say whether it refuses the input.
    pub unvouched: usize,
    pub skipped: Vec<Skipped>,
    pub largest: Option<Extent>,
    pub largest_checked: Option<Extent>,
    pub slowest: Duration,
    pub slowest_name: String,
    pub most_writes: u64,
    distinct: HashSet<u64>,
}

/// How large an input was.
#[derive(Clone)]
pub struct Extent {
    pub sizes: Sizes,
    pub bytes: Size,
}

impl Extent {
    /// Sizes decide, since long numbers make a long text of a short list.
    pub fn rank(&self) -> (u128, Size) {
        (self.sizes.bulk, self.bytes)
    }

    fn raise(&self, most: &mut Option<Extent>) {
        if most.as_ref().is_none_or(|most| self.rank() > most.rank()) {
            *most = Some(self.clone());
        }
    }
}

impl Coverage {
    pub fn count(&mut self, Run { input, judgement, .. }: &Run) {
        self.ran += 1;
        let extent = Extent { sizes: input.sizes.clone(), bytes: input.size() };
        extent.raise(&mut self.largest);
        if judgement.verdict() == Verdict::NA {
            self.unanswered += 1;
        } else {
            extent.raise(&mut self.largest_checked);
        }
        self.most_writes = self.most_writes.max(judgement.writes);
        let time = judgement.time();
        if time > self.slowest {
            (self.slowest, self.slowest_name) = (time, input.name.clone());
        }
        if input.name.is_empty() && self.distinct.len() < ENOUGH_VARIETY {
            self.distinct.insert(fingerprint(&input.text));
        }
    }

    pub fn skip(&mut self, why: Skipped) {
        let is_alike =
            |known: &Skipped| std::mem::discriminant(known) == std::mem::discriminant(&why);
        if !self.skipped.iter().any(is_alike) {
            self.skipped.push(why);
        }
    }

    /// How many small inputs differed, if that is suspiciously few.
    pub fn few_distinct(&self) -> Option<usize> {
        let distinct = self.distinct.len();
        let is_one = distinct == 1 && self.ran > 1;
        (is_one || distinct < ENOUGH_VARIETY && distinct * 20 < self.ran).then_some(distinct)
    }
}
