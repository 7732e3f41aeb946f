//! Chooses one value within its span: for a small input, or as a strategy wants it.

use super::row::{Row, Stuck};
use super::strategy::{Rivals, Spend, Strategy, TINY, spent_on, starts_range};
use crate::generator::Gen;
use crate::generator::source::Fill;
use crate::input::model::{BlockId, Formula, Item, Kind, Model, Number, Var};
use crate::input::plan::{End, Plan, Purpose, Step, boundary};

/// No judge's input has more values, or letters.
pub const MOST_VALUES: usize = 25_000_000;

pub struct Chooser<'a> {
    pub model: &'a Model,
    pub plan: &'a Plan,
    pub strategy: Option<Strategy>,
}

impl Chooser<'_> {
    /// `later` are the steps that follow in its scope. A `retry` gives up on the strategy.
    #[inline]
    pub fn rank(
        &self,
        g: &mut Gen,
        row: &mut Row,
        step: &Step,
        later: &[Step],
        span: (i64, i64),
        retry: usize,
    ) -> i64 {
        let ((first, last), field) = (span, step.field);
        let purpose =
            if step.domain.words.is_empty() { self.plan.purposes[field.0] } else { Purpose::Value };
        let Some(strategy) = self.strategy else {
            return match purpose {
                _ if step.domain.choices.is_some() => {
                    first + g.index((last - first + 1) as usize) as i64
                }
                Purpose::Size if first >= 0 => g.len(first as usize..=last as usize) as i64,
                _ => g.int(first..=last),
            };
        };
        let scope = self.model.scope_of(field);
        let is_single = || {
            self.model
                .shape
                .list_of(scope)
                .is_none_or(|list| Some(list) == self.model.shape.data_sets())
        };
        if self.model.guessed_highs.contains(&field)
            && (purpose != Purpose::Value || strategy.is_timid || is_single())
        {
            let least = 0.clamp(first, last);
            return last.min(least.saturating_add(TINY.len as i64));
        }
        match purpose {
            Purpose::Value
                if strategy.is_widest && retry == 0 && starts_range(self.plan, scope, field) =>
            {
                first
            }
            Purpose::Value => g.int(first..=last),
            _ if retry > 3 => g.int(first..=last),
            _ if first == last => last,
            _ => {
                let greatest =
                    self.turns_to_spend(row, step, strategy).unwrap_or(last).clamp(first, last);
                let greatest =
                    self.leaving_room(row, step, later, (first, greatest), strategy.rivals);
                greatest.saturating_sub(retry as i64).max(first)
            }
        }
    }

    /// Where the step counts a list that is to be short: how many turns use up their sum.
    fn turns_to_spend(&self, row: &Row, step: &Step, strategy: Strategy) -> Option<i64> {
        let inner = &self.plan.scopes[self.model.scope_of(step.field).0].inner;
        let list = inner.iter().find_map(|item| match *item {
            Item::Block(list)
                if self.model.shape.count(list) == Some(&Formula::from(step.field)) =>
            {
                Some(list).filter(|&list| self.is_short(list, strategy))
            }
            _ => None,
        })?;
        Some(self.few_turns(row, list))
    }

    pub fn is_short(&self, list: BlockId, strategy: Strategy) -> bool {
        let (is_data_sets, has_sum) =
            (self.model.shape.data_sets() == Some(list), spent_on(self.plan, list).is_some());
        match strategy.spend {
            Spend::Usual => is_data_sets && has_sum,
            Spend::OnFew => is_data_sets || has_sum,
            Spend::OnMany => false,
        }
    }

    /// As few turns as use up the list's sum, or one if it has none.
    pub fn few_turns(&self, row: &Row, list: BlockId) -> i64 {
        let turns = spent_on(self.plan, list).map(|(budget, most)| {
            let own = &self.plan.budgets[budget];
            let is_open = self.model.shape[list].parent != Some(own.scope);
            let room = if is_open {
                row.current.rooms[budget]
            } else {
                self.plan.ranges.of(&own.bound).high
            };
            (room / most.max(Number::ONE)).floor()
        });
        turns.unwrap_or(1).clamp(1, MOST_VALUES as i128) as i64
    }

    /// The greatest rank that leaves the later sizes what the strategy wants for them.
    fn leaving_room(
        &self,
        row: &mut Row,
        step: &Step,
        later: &[Step],
        (first, last): (i64, i64),
        rivals: Rivals,
    ) -> i64 {
        let is_rival = |other: &&Step| {
            let mut highs = other.bounds_at(End::High);
            self.plan.purposes[other.field.0] != Purpose::Value
                && highs.any(|high| high.formula.mentions(&Var::Field(step.field)))
        };
        let inner = self.plan.scopes.iter().filter(|scope| {
            let parent = scope.blocks.first().and_then(|&block| self.model.shape[block].parent);
            parent.is_some_and(|parent| self.model.scope(parent) == self.model.scope_of(step.field))
        });
        let mut greatest = last;
        for rival in later.iter().chain(inner.flat_map(|scope| &scope.steps)).filter(is_rival) {
            let mut room_at = |rank: i64| {
                row.set(step, rank);
                for between in later.iter().take_while(|own| own.field != rival.field) {
                    let (least, most) = row.span(between);
                    if least <= most {
                        row.set(between, least);
                    }
                }
                let highs = rival.bounds_at(End::High);
                let steady = highs.filter(|high| high.formula.mentions(&Var::Field(step.field)));
                let most = self.plan.ranges.fields[rival.field.0].high;
                steady.map(|high| row.current.value(&high.formula)).fold(most, Number::min).floor()
            };
            let best = room_at(first);
            let mut is_enough = |rank: i128| match rivals {
                Rivals::First => true,
                Rivals::Balanced => room_at(rank as i64) >= best.min(rank),
                Rivals::Last => room_at(rank as i64) >= best,
            };
            if !is_enough(greatest.into()) {
                greatest = boundary(first.into(), greatest.into(), is_enough) as i64;
            }
        }
        greatest
    }

    /// Gives a string or a huge integer its text, once its rank is set.
    pub fn spell(&self, g: &mut Gen, row: &mut Row, step: &Step) -> Result<(), Stuck> {
        let (at, domain) = (step.field.0, &step.domain);
        let number = row.current.fields[at];
        row.texts[at] = match self.model.shape[step.field].kind {
            Kind::Text if !domain.words.is_empty() => domain.words[row.ranks[at] as usize].clone(),
            Kind::Text if number as usize > MOST_VALUES => return Err(Stuck::TooLarge),
            Kind::Text => {
                // Short strings of many letters would seldom repeat one.
                let is_rich = domain.letters.len() > 4 && self.strategy.is_none();
                let few = if is_rich && !g.bool() { 3 } else { domain.letters.len() };
                g.string(number as usize, &String::from_iter(&domain.letters[..few]))
            }
            Kind::Huge { digits } if number >= 10_i64.pow(17) && self.is_unrelated(step) => {
                let more = g.len(0..=digits.saturating_sub(19).min(MOST_VALUES));
                let start = if g.source.fill() == Some(Fill::Greatest) {
                    "9".repeat(19)
                } else {
                    number.to_string()
                };
                let text = start + &g.string(more, "0123456789");
                row.current.fields[at] = text.parse().unwrap_or(i64::MAX);
                text
            }
            Kind::Huge { .. } => number.to_string(),
            Kind::Integer | Kind::Real { .. } => return Ok(()),
        };
        Ok(())
    }

    /// Arithmetic ends at 64 bits, so only a value that is compared with no other may go beyond.
    fn is_unrelated(&self, step: &Step) -> bool {
        step.domain.is_plain() && !self.model.is_compared(step.field)
    }
}
