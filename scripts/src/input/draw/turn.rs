//! Draws the values that are directly in one turn of a scope, step by step.

use super::drawer::Drawer;
use super::forks::towards;
use super::letters;
use super::row::{Met, Span, Stuck, no_room};
use super::sizes::MOST_VALUES;
use crate::generator::Gen;
use crate::generator::source::Fill;
use crate::input::case::letter_at;
use crate::input::model::{BlockId, Kind, Seat, Structure, Test};
use crate::input::plan::{Purpose, Step};

/// How often the values of one turn are drawn before the whole input is given up.
const TRIES: usize = 8;

impl Drawer<'_> {
    /// If it fails, nothing is kept of them.
    pub fn direct_values(&mut self, g: &mut Gen, id: BlockId) -> Result<(), Stuck> {
        let (scope, fill) = (&self.plan.scopes[id.0], g.source.fill());
        let mut result = self.try_steps(g, id, 0);
        for retry in 1..TRIES {
            let Err(Stuck::Rejected(_)) = result else { break };
            g.source.set_fill(Some(Fill::Random));
            result = self.try_steps(g, id, retry);
            g.source.set_fill(fill);
        }
        result?;
        for step @ Step { field, .. } in &scope.steps {
            self.values.numbers[field.0].push(self.row.current.fields[field.0]);
            self.previous[field.0] = Some(self.row.ranks[field.0]);
            if self.model.shape[*field].kind.has_text() {
                self.size += self.row.texts[field.0].len();
                self.values.texts[field.0].push(self.row.texts[field.0].clone());
            }
            if !step.demands.tallies.is_empty() {
                self.tallies.record_value(step, &self.row);
            }
        }
        for (planned, met) in self.plan.clauses.iter().zip(&mut self.row.met) {
            for (slot, element) in planned.clause.elements.iter().enumerate() {
                if planned.scope == id && element.seat == Seat::Previous {
                    met.set(slot, self.row.current.fields[element.field.0]);
                }
            }
        }
        self.taken[id.0].iter_mut().for_each(|taken| taken.take(&self.row));
        if self.size > MOST_VALUES { Err(Stuck::TooLarge) } else { Ok(()) }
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
            if !step.demands.is_empty() {
                letters::verify(&self.row, step)?;
                self.meet_elements(step)?;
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
        if step.demands.is_empty() {
            let rank = self.chooser.rank(g, &mut self.row, step, later, span, retry);
            self.row.set_near(step, rank, span)?;
            return self.chooser.spell(g, &mut self.row, step);
        }
        let part = if retry == 0 { self.one_way(g, step, span) } else { span };
        let wished = self.chooser.rank(g, &mut self.row, step, later, part, retry);
        let rank = self.counted(g, step, wished, span);
        self.row.set_near(step, rank, span)?;
        self.chooser.spell(g, &mut self.row, step)?;
        self.mend_letters(g, step);
        Ok(())
    }

    /// The ranks within a step's bounds that keep its list in order, with room for the rest.
    fn span(&mut self, step: &Step, id: BlockId) -> Result<Span, Stuck> {
        let usual = self.row.bounded(step);
        let (mut first, last) = self.row.within_forks(step, usual);
        if let (Some(order), Some(previous)) = (step.order, self.previous[step.field.0]) {
            let gap = i64::from(order == Structure::Increasing);
            first = first.max(previous.saturating_add(gap));
        }
        if first > last {
            return Err(no_room(step));
        }
        let row = &mut self.row;
        row.shunned[step.field.0].clear();
        if step.demands.apart > 0 && !step.demands.forks.is_empty() {
            // A later turn with few values to choose from has one of them kept for it.
            let mut kept = std::mem::take(&mut row.shunned[step.field.0]);
            for (turns, (low, high)) in row.targets(step, usual) {
                let within = turns.unsigned_abs();
                if within <= step.demands.apart as u64
                    && high.abs_diff(low) < within
                    && first < last
                {
                    kept.push(low);
                }
            }
            row.shunned[step.field.0] = kept;
        }
        let (Some(stride), Some(list)) = (step.demands.stride, self.model.shape.list_of(id)) else {
            return Ok((first, last));
        };
        let place = row.place(Some(list));
        let end = ((place.len - 1 - place.at) as i64, usual);
        let targets = row.targets(step, usual);
        Ok(towards(stride, (first, last), targets, end))
    }

    /// Under `x = -1 or 1 <= x <= n`, an even draw would hardly ever give -1, so a way is picked first.
    fn one_way(&self, g: &mut Gen, step: &Step, span: Span) -> Span {
        let is_small = self.chooser.recipe.is_none();
        let is_random = g.source.fill() == Some(Fill::Random)
            && self.plan.purposes[step.field.0] == Purpose::Value
            && !self.chooser.wishes.covers(step.field);
        let mut forks = self.row.forks(step).filter(|fork| fork.ways.len() > 1);
        match forks.find(|fork| fork.ways.iter().all(|way| !way.bounds.is_empty())) {
            Some(fork) if is_small || is_random => {
                let way = &fork.ways[g.index(fork.ways.len())];
                self.row.way_span(step, fork, way, span).unwrap_or(span)
            }
            _ => span,
        }
    }

    /// The rank to take in the place of the one that is wished, for the sake of what is counted.
    fn counted(&mut self, g: &mut Gen, step: &Step, wished: i64, (first, last): Span) -> i64 {
        if step.demands.tallies.is_empty() || self.is_spelled(step) {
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

    fn is_spelled(&self, step: &Step) -> bool {
        self.model.shape[step.field].kind == Kind::Text && step.domain.words.is_empty()
    }

    fn mend_letters(&mut self, g: &mut Gen, step: &Step) {
        if self.is_spelled(step)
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
        for (planned, met) in self.plan.clauses.iter().zip(&mut self.row.met) {
            let is_of_neighbours = planned.clause.is_of_neighbours();
            if planned.scope == id && (!is_of_neighbours || self.row.current.positions[id.0] == 1) {
                *met = Met::default();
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

    /// Notes the elements that the step has just drawn, and holds a clause that has all its own.
    fn meet_elements(&mut self, step: &Step) -> Result<(), Stuck> {
        let (current, text) = (&self.row.current, &self.row.texts[step.field.0]);
        for (planned, met) in self.plan.clauses.iter().zip(&mut self.row.met) {
            let mut is_new = false;
            for (slot, element) in planned.clause.elements.iter().enumerate() {
                if element.field != step.field
                    || element.seat == Seat::Previous
                    || !current.is_at(element.turns())
                {
                    continue;
                }
                let value = match element.letter() {
                    Some(at) => letter_at(text, current.floor(at)).map(|letter| letter as i64),
                    None => Some(current.fields[step.field.0]),
                };
                value.into_iter().for_each(|value| met.set(slot, value));
                is_new = true;
            }
            let is_complete =
                is_new && met.known.count_ones() as usize == planned.clause.elements.len();
            if is_complete && !current.meets_one(&planned.clause.ways, &met.values) {
                return Err(Stuck::Rejected(planned.origin));
            }
        }
        Ok(())
    }
}
