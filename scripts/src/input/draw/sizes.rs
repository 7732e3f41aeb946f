//! Chooses a size as a recipe wants it, leaving room for the sizes that come after it.

use super::recipe::{Extent, Recipe, Rivals, Spend, spent_on};
use super::row::Row;
use crate::generator::Gen;
use crate::input::model::{BlockId, Formula, Item, Model, Number, Var};
use crate::input::plan::{End, Plan, Purpose, Step, boundary};

/// No judge's input has more values, or letters.
pub const MOST_VALUES: usize = 25_000_000;

#[derive(Clone, Copy)]
pub struct Sizer<'a> {
    pub model: &'a Model,
    pub plan: &'a Plan,
    pub recipe: &'a Recipe,
}

impl Sizer<'_> {
    /// `later` are the steps that follow in its scope.
    pub fn rank(
        &self,
        g: &mut Gen,
        row: &mut Row,
        step: &Step,
        later: &[Step],
        (first, last): (i64, i64),
    ) -> i64 {
        let rank_of = |size: i64| {
            let is_strict = false;
            step.domain.last_rank(size.into(), is_strict).clamp(first.into(), last.into()) as i64
        };
        let reach = self.reach(row, step);
        let allowed = self.turns_to_spend(row, step).unwrap_or(i64::MAX).min(reach);
        let greatest = self.leaving_room(row, step, later, (first, rank_of(allowed)));
        let room = greatest - first;
        match self.recipe.extent(step.field) {
            Extent::Least => first,
            Extent::Root => first + room.isqrt(),
            Extent::Half => first + room / 2,
            Extent::Greatest => greatest,
            Extent::Any => {
                let halvings = g.index(room.max(1).ilog2() as usize + 1);
                first + g.index((room >> halvings) as usize + 1) as i64
            }
            Extent::Beside(other, more) => {
                rank_of(row.current.fields[other.0].saturating_add(more))
            }
            Extent::CompleteWith(edges) => {
                let most = self.plan.ranges.fields[edges.0].high.floor();
                let edges = most.clamp(0, reach.min(MOST_VALUES as i64).into()) as i64;
                rank_of((2 * edges).isqrt() + 1).min(greatest)
            }
        }
    }

    /// Sizes that share a sum share the recipe's reach too, so that a rung bounds the whole input.
    fn reach(&self, row: &Row, step: &Step) -> i64 {
        let mut reach = self.recipe.reach.len.min(i64::MAX as u64) as i64;
        for scope in self.model.outwards(self.model.scope_of(step.field)) {
            if spent_on(self.plan, scope).is_some() {
                reach /= row.lengths[scope.0].max(1) as i64;
            }
        }
        reach.max(1)
    }

    /// Where the step counts a list that is to be short: how many turns use up their sum.
    fn turns_to_spend(&self, row: &Row, step: &Step) -> Option<i64> {
        let count = Formula::from(step.field);
        let inner = &self.plan.scopes[self.model.scope_of(step.field).0].inner;
        inner.iter().find_map(|item| match *item {
            Item::Block(list)
                if self.model.shape.count(list) == Some(&count) && self.is_short(list) =>
            {
                Some(self.few_turns(row, list))
            }
            _ => None,
        })
    }

    pub fn is_short(&self, list: BlockId) -> bool {
        let is_data_sets = self.model.shape.data_sets() == Some(list);
        let has_sum = spent_on(self.plan, list).is_some();
        match self.recipe.spend {
            Spend::Usual => is_data_sets && has_sum,
            Spend::OnFew => is_data_sets || has_sum,
            Spend::OnMany => false,
        }
    }

    /// As few turns as use up the list's sum, or one if it has none.
    fn few_turns(&self, row: &Row, list: BlockId) -> i64 {
        let Some((index, most_for_one)) = spent_on(self.plan, list) else { return 1 };
        let budget = &self.plan.budgets[index];
        let is_opened = self.model.shape[list].parent != Some(budget.scope);
        let room = if is_opened {
            row.current.rooms[index]
        } else {
            self.plan.ranges.of(&budget.bound).high
        };
        let room = room.min(Number::whole(self.recipe.reach.len.into()));
        (room / most_for_one.max(Number::ONE)).floor().clamp(1, MOST_VALUES as i128) as i64
    }

    /// The greatest rank that leaves the later sizes what the recipe wants for them.
    fn leaving_room(
        &self,
        row: &mut Row,
        step: &Step,
        later: &[Step],
        (first, last): (i64, i64),
    ) -> i64 {
        let inner = self.plan.scopes.iter().filter(|scope| {
            let parent = scope.blocks.first().and_then(|&block| self.model.shape[block].parent);
            parent.is_some_and(|parent| self.model.scope(parent) == self.model.scope_of(step.field))
        });
        let mut greatest = last;
        for rival in later.iter().chain(inner.flat_map(|scope| &scope.steps)) {
            if self.plan.purposes[rival.field.0] == Purpose::Value
                || highs_by(rival, step).next().is_none()
            {
                continue;
            }
            let mut room_at = |rank: i64| self.room_for(rival, row, (step, rank), later);
            let best = room_at(first);
            let mut is_enough = |rank: i128| match self.recipe.rivals {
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

    /// How great a rival can be if the step has this rank, and all between them are least.
    fn room_for(
        &self,
        rival: &Step,
        row: &mut Row,
        (step, rank): (&Step, i64),
        later: &[Step],
    ) -> i128 {
        row.set(step, rank);
        for between in later.iter().take_while(|between| between.field != rival.field) {
            let (least, most) = row.span(between);
            if least <= most {
                row.set(between, least);
            }
        }
        let most = self.plan.ranges.fields[rival.field.0].high;
        highs_by(rival, step).map(|high| row.current.value(high)).fold(most, Number::min).floor()
    }
}

/// The rival's high bounds that depend on the step.
fn highs_by<'a>(rival: &'a Step, step: &Step) -> impl Iterator<Item = &'a Formula> + use<'a> {
    let field = Var::Field(step.field);
    let highs = rival.bounds_at(End::High).map(|high| &high.formula);
    highs.filter(move |high| high.mentions(&field))
}
