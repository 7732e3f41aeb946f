//! Changes as few of a string's letters as it takes to keep the rules on them.

use super::row::{Row, Stuck};
use super::tallies::{Quota, Tallies};
use crate::generator::Gen;
use crate::input::case::{is_balanced, letters_differ};
use crate::input::model::{BRACKETS, Predicate, Sought, Var, Variety};
use crate::input::plan::{PlannedClause, Step};

pub fn mend(g: &mut Gen, clauses: &[PlannedClause], tallies: &Tallies, row: &mut Row, step: &Step) {
    let (demands, alphabet) = (&step.demands, row.letters(step));
    let counted: Vec<_> = demands
        .tallies
        .iter()
        .filter_map(|&tally| match tallies.plans[tally].count.sought {
            Sought::Letter(_, letter) => Some((letter, tallies.quotas[tally])),
            _ => None,
        })
        .collect();
    let mut spare = alphabet.to_vec();
    spare.retain(|letter| counted.iter().all(|(sought, _)| sought != letter));
    let mut word = Word {
        letters: row.texts[step.field.0].chars().collect(),
        fixed: Vec::new(),
        alphabet,
        spare,
    };
    for &(clause, slot) in &demands.elements {
        word.fix_letter(row, &clauses[clause], clause, slot);
    }
    for &(letter, quota) in &counted {
        word.remove_surplus(g, letter, quota.most);
    }
    for &(letter, quota) in &counted {
        word.plant(g, letter, quota.least, &counted);
    }
    match demands.variety {
        Some((Variety::All, _)) => word.make_distinct(),
        Some((Variety::Neighbours, _)) => word.part_neighbours(),
        None => {}
    }
    if demands.balance.is_some() {
        word.balance();
    }
    row.texts[step.field.0] = word.letters.into_iter().collect();
}

/// Mending for one rule may undo it for another, and then the string is drawn again.
pub fn verify(row: &Row, step: &Step) -> Result<(), Stuck> {
    let text = &row.texts[step.field.0];
    match (step.demands.variety, step.demands.balance) {
        (Some((variety, origin)), _) if !letters_differ(text, variety) => {
            Err(Stuck::Rejected(origin))
        }
        (_, Some(origin)) if !is_balanced(text) => Err(Stuck::Rejected(origin)),
        _ => Ok(()),
    }
}

struct Word<'a> {
    letters: Vec<char>,
    /// The places that a clause has settled.
    fixed: Vec<usize>,
    alphabet: &'a [char],
    /// The letters that are not counted.
    spare: Vec<char>,
}

impl Word<'_> {
    /// Tries the letters in turn, from the one that is there, until the clause can still hold.
    fn fix_letter(&mut self, row: &mut Row, planned: &PlannedClause, clause: usize, slot: usize) {
        let element = &planned.clause.elements[slot];
        let Some(position) = element.letter() else { return };
        if !row.current.is_at(element.turns()) {
            return;
        }
        let Some(at) = usize::try_from(row.current.floor(position).saturating_sub(1))
            .ok()
            .filter(|&at| at < self.letters.len())
        else {
            return;
        };
        let others = if self.fixed.contains(&at) { &[][..] } else { self.alphabet };
        // A letter that is counted would upset its count, so the others come first.
        let in_turn = others.iter().filter(|letter| self.spare.contains(letter)).chain(others);
        for letter in [self.letters[at]].into_iter().chain(in_turn.copied()) {
            let met = &mut row.met[clause];
            met.set(slot, letter as i64);
            let is_unknown = |var| matches!(var, Var::Element(_, slot) if !met.has(1 << slot));
            let may_hold = |part: &Predicate| {
                part.vars().into_iter().any(is_unknown) || row.current.meets(part, &met.values)
            };
            if planned.clause.ways.iter().any(|way| way.iter().all(may_hold)) {
                self.letters[at] = letter;
                break;
            }
        }
        self.fixed.push(at);
    }

    fn free_places(&self, is_wanted: impl Fn(char) -> bool) -> Vec<usize> {
        (0..self.letters.len())
            .filter(|at| is_wanted(self.letters[*at]) && !self.fixed.contains(at))
            .collect()
    }

    fn count(&self, letter: char) -> usize {
        self.letters.iter().filter(|&&found| found == letter).count()
    }

    fn remove_surplus(&mut self, g: &mut Gen, letter: char, most: usize) {
        let surplus = self.count(letter).saturating_sub(most);
        let mut others =
            if self.spare.is_empty() { self.alphabet.to_vec() } else { self.spare.clone() };
        others.retain(|&other| other != letter);
        if surplus == 0 || others.is_empty() {
            return;
        }
        let mut places = self.free_places(|found| found == letter);
        let kept = places.len().saturating_sub(surplus);
        pick(g, &mut places, kept);
        for &at in &places[kept..] {
            self.letters[at] = others[at % others.len()];
        }
    }

    fn plant(&mut self, g: &mut Gen, letter: char, least: usize, counted: &[(char, Quota)]) {
        let lacking = least.saturating_sub(self.count(letter));
        if lacking == 0 {
            return;
        }
        let mut places = self.free_places(|found| self.spare.contains(&found));
        // Failing those, the places of a counted letter that has more than it needs.
        for &(other, quota) in counted.iter().filter(|(other, _)| *other != letter) {
            let excess = self.count(other).saturating_sub(quota.least);
            places.extend(self.free_places(|found| found == other).into_iter().take(excess));
        }
        let lacking = lacking.min(places.len());
        pick(g, &mut places, lacking);
        places[..lacking].iter().for_each(|&at| self.letters[at] = letter);
    }

    fn make_distinct(&mut self) {
        let mut unused = self.alphabet.to_vec();
        unused.retain(|letter| !self.letters.contains(letter));
        for at in self.free_places(|_| true) {
            if self.count(self.letters[at]) > 1
                && let Some(letter) = unused.pop()
            {
                self.letters[at] = letter;
            }
        }
    }

    /// It works outwards from a settled letter, since with two letters that one decides all.
    fn part_neighbours(&mut self) {
        let start = self.fixed.first().copied().unwrap_or(0);
        let forwards = (start + 1..self.letters.len()).map(|at| (at - 1, at, at + 1));
        let backwards = (0..start).rev().map(|at| (at + 1, at, at.wrapping_sub(1)));
        for (done, at, next) in forwards.chain(backwards) {
            let ahead = self.fixed.contains(&next).then(|| self.letters[next]);
            let is_apart = |letter: &char| *letter != self.letters[done] && Some(*letter) != ahead;
            if !is_apart(&self.letters[at]) && !self.fixed.contains(&at) {
                let other = self.spare.iter().chain(self.alphabet).copied().find(is_apart);
                self.letters[at] = other.unwrap_or(self.letters[at]);
            }
        }
    }

    /// A bracket is turned round where it has nothing to close, or would have no room to be closed.
    fn balance(&mut self) {
        let mut kinds = BRACKETS.to_vec();
        kinds.retain(|(open, close)| self.alphabet.contains(open) && self.alphabet.contains(close));
        let is_bracket =
            |letter: char| BRACKETS.iter().any(|&(open, close)| letter == open || letter == close);
        let filler = self.alphabet.iter().copied().find(|&letter| !is_bracket(letter));
        let (mut awaited, length) = (Vec::new(), self.letters.len());
        for (at, letter) in self.letters.iter_mut().enumerate() {
            // The places after this one that the open brackets do not need.
            let room = (length - at - 1) as isize - awaited.len() as isize;
            if room >= 0 && !is_bracket(*letter) {
                continue;
            }
            let kind =
                kinds.iter().find(|kind| *letter == kind.0 || *letter == kind.1).or(kinds.first());
            match kind {
                Some(&(open, close)) if room > 0 && (*letter == open || awaited.is_empty()) => {
                    *letter = open;
                    awaited.push(close);
                }
                _ => *letter = awaited.pop().or(filler).unwrap_or(*letter),
            }
        }
    }
}

/// Moves so many of the places to the front, each with the same chance.
fn pick(g: &mut Gen, places: &mut [usize], count: usize) {
    g.group(|g| (0..count).for_each(|at| places.swap(at, at + g.index(places.len() - at))));
}
