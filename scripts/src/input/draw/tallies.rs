//! Spreads what is counted over a data set, so that its count ends within its bounds.

use super::row::{Row, Stuck};
use crate::generator::Gen;
use crate::input::case::Current;
use crate::input::model::{BlockId, Relation, Sought};
use crate::input::plan::{Step, Tally};

pub struct Tallies<'a> {
    pub plans: &'a [Tally],
    /// By tally. None until the present turn of its scope first asks.
    left: Vec<Option<Left>>,
    /// By tally, for the value or the string that is being drawn.
    pub quotas: Vec<Quota>,
}

#[derive(Clone, Copy)]
struct Left {
    /// How many more must come, and how many more may.
    needed: i64,
    allowed: i64,
    slots: i64,
}

/// One item's fair part of what is left.
#[derive(Clone, Copy, Default)]
pub struct Quota {
    pub least: usize,
    pub most: usize,
    /// Even one more would break the rule.
    pub is_spent: bool,
}

impl Quota {
    /// Whether one slot may as well hold what is counted as not.
    pub fn is_indifferent(self) -> bool {
        self.least == 0 && self.most > 0
    }
}

/// More than any input has slots.
const PLENTY: i64 = 1 << 36;

impl<'a> Tallies<'a> {
    pub fn new(plans: &'a [Tally]) -> Tallies<'a> {
        Tallies {
            plans,
            left: vec![None; plans.len()],
            quotas: vec![Quota::default(); plans.len()],
        }
    }

    #[inline]
    pub fn start_turn(&mut self, scope: BlockId) {
        for (tally, plan) in self.plans.iter().enumerate() {
            if plan.scope == scope {
                self.left[tally] = None;
            }
        }
    }

    #[inline]
    pub fn end_turn(&mut self, scope: BlockId, current: &Current) -> Result<(), Stuck> {
        for (tally, plan) in self.plans.iter().enumerate().filter(|(_, plan)| plan.scope == scope) {
            let left = self.left(tally, current);
            if left.needed > 0 || left.allowed < 0 {
                return Err(Stuck::Rejected(plan.origin));
            }
        }
        Ok(())
    }

    #[inline]
    fn left(&mut self, tally: usize, current: &Current) -> &mut Left {
        match &mut self.left[tally] {
            Some(left) => left,
            unasked => unasked.insert(at_start(&self.plans[tally], current)),
        }
    }

    /// Sets the quotas of an item that has `room` slots.
    pub fn share_out(&mut self, g: &mut Gen, tallies: &[usize], room: usize, current: &Current) {
        // The slots, here and in all, that the tallies before this one need.
        let (mut taken_here, mut taken) = (0, 0);
        for &tally in tallies {
            let Left { needed, allowed, slots } = *self.left(tally, current);
            let (needed, here) = (needed.max(0), room as i64 - taken_here);
            let slots = (slots - taken).max(here).max(1);
            // Rounding at random gives each slot the same chance.
            let dice =
                if needed > 0 || allowed < slots { g.index(slots as usize) as i64 } else { 0 };
            let part = |count: i64| match count {
                ..=0 => 0,
                _ if count >= slots => here as usize,
                _ => ((count * here + dice) / slots) as usize,
            };
            self.quotas[tally] =
                Quota { least: part(needed), most: part(allowed), is_spent: allowed <= 0 };
            taken_here += self.quotas[tally].least as i64;
            taken += needed;
        }
    }

    /// `found` of an item's `room` slots hold what is counted.
    #[inline]
    pub fn record(&mut self, tally: usize, found: usize, room: usize, current: &Current) {
        let left = self.left(tally, current);
        left.needed -= found as i64;
        left.allowed -= found as i64;
        left.slots -= room as i64;
    }

    pub fn record_value(&mut self, step: &Step, row: &Row) {
        for &tally in &step.demands.tallies {
            let (found, room) = match self.plans[tally].count.sought {
                Sought::Letter(_, letter) => {
                    let letters = row.texts[step.field.0].chars();
                    (
                        letters.filter(|&found| found == letter).count(),
                        row.current.fields[step.field.0] as usize,
                    )
                }
                _ => (usize::from(self.rank(tally, step) == Some(row.ranks[step.field.0])), 1),
            };
            self.record(tally, found, room, &row.current);
        }
    }

    /// That of the number or the word that is counted. None for a letter.
    #[inline]
    pub fn rank(&self, tally: usize, step: &Step) -> Option<i64> {
        match &self.plans[tally].count.sought {
            Sought::Number(_, number) => step.domain.rank_of(*number),
            Sought::Word(_, word) => {
                step.domain.words.iter().position(|known| known == word).map(|at| at as i64)
            }
            Sought::Letter(..) | Sought::Query(_) => None,
        }
    }

    pub fn is_of_query(&self, tally: usize, arm: BlockId) -> bool {
        matches!(&self.plans[tally].count.sought, Sought::Query(arms) if arms.contains(&arm))
    }

    pub fn is_needed(&mut self, tally: usize, current: &Current) -> bool {
        self.left(tally, current).needed > 0
    }
}

#[cold]
fn at_start(tally: &Tally, current: &Current) -> Left {
    let (mut needed, mut allowed) = (0, i128::from(PLENTY));
    for (relation, bound) in &tally.count.bounds {
        let bound = current.value(bound);
        match relation {
            Relation::Less => allowed = allowed.min(bound.ceil() - 1),
            Relation::AtMost => allowed = allowed.min(bound.floor()),
            Relation::AtLeast => needed = needed.max(bound.ceil()),
            Relation::Greater => needed = needed.max(bound.floor() + 1),
            _ => (needed, allowed) = (needed.max(bound.ceil()), allowed.min(bound.floor())),
        }
    }
    let within = |count: i128| count.clamp(-1, PLENTY.into()) as i64;
    let slots = within(current.value(&tally.slots).floor());
    Left { needed: within(needed), allowed: within(allowed), slots }
}
