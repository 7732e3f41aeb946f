//! Draws the values that are directly in one turn of a scope, step by step.

use super::drawer::Drawer;
use super::letters;
use super::row::{Span, Stuck, no_room};
use super::sizes::MOST_VALUES;
use crate::generator::Gen;
use crate::generator::source::Fill;
use crate::input::case::letter_at;
use crate::input::model::{BlockId, Test};
use crate::input::plan::{PlannedClause, Step};

/// How often the values of one turn are drawn before the whole input is given up.
const TRIES: usize = 8;

impl Drawer<'_> {
    /// If it fails, nothing is kept of them.
    pub fn direct_values(&mut self, g: &mut Gen, id: BlockId) -> Result<(), Stuck> {
        let scope = &self.plan.scopes[id.0];
        if let Err(stuck) = self.try_steps(g, id, 0) {
            self.retry_steps(g, id, stuck)?;
        }
        for step @ Step { field, .. } in &scope.steps {
            self.keep_number(step);
            if self.model.shape[*field].kind.has_text() {
                self.size += self.row.texts[field.0].len();
                self.row.values.texts[field.0].push(self.row.texts[field.0].clone());
            }
        }
        for taken in &mut self.taken[id.0] {
            taken.take(&self.row);
        }
        if self.size > MOST_VALUES { Err(Stuck::TooLarge) } else { Ok(()) }
    }

    /// The quick way to a later turn of a list of lone numbers. If it says false, nothing is kept.
    pub fn lone_number(&mut self, g: &mut Gen, id: BlockId, step: &Step) -> bool {
        let is_named = !step.demands.elements.is_empty() && !self.is_in_lull(step, id);
        if is_named || self.row.current.positions[id.0] == 1 {
            return false;
        }
        let Ok(span) = self.span(step, id) else { return false };
        let part = self.one_way(g, step, span);
        let wished = self.chooser.value(g, &self.row, step.field, part);
        let rank = self.counted(g, step, wished, span);
        let is_set = self.row.set_near(step, rank, span).is_ok();
        if is_set {
            self.keep_number(step);
        }
        is_set
    }

    #[inline(always)]
    fn keep_number(&mut self, step: &Step) {
        let (field, number) = (step.field.0, self.row.current.fields[step.field.0]);
        self.row.values.numbers[field].push(number);
        self.previous[field] = Some(self.row.ranks[field]);
        if !step.demands.tallies.is_empty() {
            self.tallies.record_value(step, &self.row);
        }
        step.demands.sides.iter().for_each(|side| self.row.claim(side));
        for &(clause, slot) in &step.demands.carried {
            self.row.met[clause].set(slot, number);
        }
    }

    #[cold]
    fn retry_steps(&mut self, g: &mut Gen, id: BlockId, stuck: Stuck) -> Result<(), Stuck> {
        let (fill, mut result) = (g.source.fill(), Err(stuck));
        g.source.set_fill(Some(Fill::Random));
        for retry in 1..TRIES {
            let Err(Stuck::Rejected(_)) = result else { break };
            result = self.try_steps(g, id, retry);
        }
        g.source.set_fill(fill);
        result
    }

    fn try_steps(&mut self, g: &mut Gen, id: BlockId, retry: usize) -> Result<(), Stuck> {
        self.tallies.start_turn(id);
        self.forget_elements(id, retry);
        let steps = &self.plan.scopes[id.0].steps;
        for (at, step) in steps.iter().enumerate() {
            if step.is_in_column {
                let rank = self.columns[step.field.0][self.row.current.positions[id.0] - 1];
                self.row.set_given(step, rank)?;
            } else {
                self.value(g, id, step, &steps[at + 1..], retry)?;
            }
            self.keep_distinct(g, id, step)?;
            if step.demands.has_letter_rules() {
                letters::verify(&self.row, step)?;
            }
            if !self.is_in_lull(step, id) {
                for &(clause, slot) in &step.demands.elements {
                    self.meet_element(step, clause, slot)?;
                }
            }
        }
        for constraint in &self.differences {
            if let Test::Differ(a, b) = constraint.test
                && constraint.scope == id
                && self.row.texts[a.0] == self.row.texts[b.0]
            {
                return Err(Stuck::Rejected(constraint.origin));
            }
        }
        Ok(())
    }

    /// `later` are the steps that follow in its scope.
    fn value(
        &mut self,
        g: &mut Gen,
        id: BlockId,
        step: &Step,
        later: &[Step],
        retry: usize,
    ) -> Result<(), Stuck> {
        let span = self.span(step, id)?;
        let part = if retry == 0 { self.one_way(g, step, span) } else { span };
        let wished = self.chooser.rank(g, &mut self.row, step, later, part, retry);
        let rank = self.counted(g, step, wished, span);
        self.row.set_near(step, rank, span)?;
        if self.model.shape[step.field].kind.has_text() {
            self.chooser.spell(g, &mut self.row, step)?;
            self.mend_letters(g, step);
        }
        Ok(())
    }

    /// The rank to take in the place of the one that is wished, for the sake of what is counted.
    fn counted(&mut self, g: &mut Gen, step: &Step, wished: i64, (first, last): Span) -> i64 {
        if step.demands.tallies.is_empty() || step.is_spelled(self.model) {
            return wished;
        }
        self.tallies.share_out(g, &step.demands.tallies, 1, &self.row.current);
        let mut rank = wished;
        for &tally in &step.demands.tallies {
            let (Some(sought), quota) =
                (self.tallies.rank(tally, step), self.tallies.quotas[tally])
            else {
                continue;
            };
            // A list in order cannot come back for a value that it has passed.
            let is_last_chance = step.order.is_some()
                && rank >= sought
                && self.tallies.is_needed(tally, &self.row.current);
            if quota.is_spent {
                self.row.shunned[step.field.0].push(sought);
            } else if (quota.least > 0 || is_last_chance) && (first..=last).contains(&sought) {
                return sought;
            } else if quota.most == 0 && rank == sought {
                rank = if sought < last { sought + 1 } else { first };
            }
        }
        rank
    }

    fn mend_letters(&mut self, g: &mut Gen, step: &Step) {
        if step.is_spelled(self.model)
            && (step.demands.has_letter_rules() || !step.demands.tallies.is_empty())
        {
            let length = self.row.current.fields[step.field.0] as usize;
            self.tallies.share_out(g, &step.demands.tallies, length, &self.row.current);
            letters::mend(g, &self.plan.clauses, &self.tallies, &mut self.row, step);
        }
    }

    /// Moves the step's value off any tuple that ends with it and has come already.
    fn keep_distinct(&mut self, g: &mut Gen, id: BlockId, step: &Step) -> Result<(), Stuck> {
        for key in 0..self.taken[id.0].len() {
            let taken = &mut self.taken[id.0][key];
            let ends_here = taken.steps.last().is_some_and(|last| last.field == step.field);
            if ends_here && !taken.is_free(&self.row) {
                let is_found = taken.make_free(&mut self.row);
                self.mend_letters(g, step);
                if !is_found || !self.taken[id.0][key].is_free(&self.row) {
                    return Err(no_room(step));
                }
            }
        }
        Ok(())
    }

    /// Those that this turn will draw: all of its own clauses', and on a retry any of an outer one's.
    #[inline]
    fn forget_elements(&mut self, id: BlockId, retry: usize) {
        for (number, planned) in self.plan.clauses.iter().enumerate() {
            let met = &mut self.row.met[number];
            let is_of_neighbours = planned.clause.is_of_neighbours();
            if planned.scope == id && (!is_of_neighbours || self.row.current.positions[id.0] == 1) {
                met.known = 0;
            } else if retry > 0 && !is_of_neighbours {
                for (slot, element) in planned.clause.elements.iter().enumerate() {
                    if self.model.scope_of(element.field) == id
                        && self.row.current.is_at(element.turns())
                    {
                        met.known &= !(1 << slot);
                    }
                }
            }
        }
    }

    /// Notes an element, if the step has just drawn it, and holds a clause that has all its own.
    #[inline]
    fn meet_element(&mut self, step: &Step, number: usize, slot: usize) -> Result<(), Stuck> {
        let PlannedClause { clause, origin, .. } = &self.plan.clauses[number];
        let (current, element) = (&self.row.current, &clause.elements[slot]);
        if !current.is_at(element.turns()) {
            return Ok(());
        }
        let met = &mut self.row.met[number];
        if let Some(position) = element.letter() {
            if let Some(letter) = letter_at(&self.row.texts[step.field.0], current.floor(position))
            {
                met.set(slot, letter as i64);
            }
        } else {
            met.set(slot, current.fields[step.field.0]);
        }
        let is_complete = met.known.count_ones() as usize == clause.elements.len();
        if is_complete && !current.meets_one(&clause.ways, &met.values) {
            return Err(Stuck::Rejected(*origin));
        }
        Ok(())
    }
}
