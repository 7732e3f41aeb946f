//! Follows a plan: each scope's steps, which `turn.rs` draws, then its lists and queries.

use super::columns::draw_column;
use super::forks::Target;
use super::keys::Taken;
use super::plain::{draw_plain, is_plain, lone_step};
use super::recipe::{Recipe, spent_on};
use super::row::{Row, Span, Stuck};
use super::sizes::MOST_VALUES;
use super::tallies::Tallies;
use super::value::Chooser;
use crate::generator::Gen;
use crate::generator::source::Fill;
use crate::input::case::Values;
use crate::input::model::{BlockId, Constraint, Item, Model, Number, Origin, ROOT, Test};
use crate::input::plan::{OPEN_TURNS, Plan, Share};

/// A small input, or one by a recipe. It meets all that the plan could resolve.
pub fn draw(
    model: &Model,
    plan: &Plan,
    g: &mut Gen,
    recipe: Option<&Recipe>,
) -> Result<Values, Stuck> {
    let is_difference = |constraint: &&Constraint| matches!(constraint.test, Test::Differ(..));
    let mut drawer = Drawer {
        model,
        plan,
        chooser: Chooser::new(model, plan, recipe),
        row: Row::new(model, plan),
        tallies: Tallies::new(&plan.tallies),
        taken: plan.scopes.iter().map(|_| Vec::new()).collect(),
        columns: vec![Vec::new(); model.shape.fields.len()],
        previous: vec![None; model.shape.fields.len()],
        lulls: vec![Lull::default(); model.shape.fields.len()],
        differences: model.constraints.iter().filter(is_difference).collect(),
        targets: Vec::new(),
        size: 0,
    };
    for (scope, taken) in plan.scopes.iter().zip(&mut drawer.taken) {
        taken.extend(scope.keys.iter().map(|key| Taken::new(model, key, &scope.steps)));
    }
    drawer.direct_values(g, ROOT)?;
    drawer.inside(g, ROOT)?;
    Ok(drawer.row.values)
}

pub struct Drawer<'a> {
    pub model: &'a Model,
    pub plan: &'a Plan,
    pub chooser: Chooser<'a>,
    pub row: Row,
    pub tallies: Tallies<'a>,
    /// By scope.
    pub taken: Vec<Vec<Taken<'a>>>,
    /// By field: the ranks that were drawn for the whole of its present list.
    pub columns: Vec<Vec<i64>>,
    /// By field: its rank at the turn before, in its present list.
    pub previous: Vec<Option<i64>>,
    /// By field.
    pub lulls: Vec<Lull>,
    /// Those that two strings are not the same.
    pub differences: Vec<&'a Constraint>,
    /// Those of the value that is being drawn. One list serves all values, to save allocating.
    pub targets: Vec<Target>,
    /// Values, letters and turns so far.
    pub size: usize,
}

/// A field's span, which nothing changes before a turn of its present list.
#[derive(Clone, Copy, Default)]
pub struct Lull {
    pub span: Span,
    pub until: usize,
}

impl Drawer<'_> {
    fn inside(&mut self, g: &mut Gen, id: BlockId) -> Result<(), Stuck> {
        let scope = &self.plan.scopes[id.0];
        scope.shares.iter().for_each(|share| self.charge(id, share));
        for item in &scope.inner {
            match item {
                Item::Block(list) => self.list(g, *list)?,
                Item::OneOf(arms) => self.query(g, &scope.query_tallies, arms)?,
                _ => {}
            }
        }
        for (pair, &scope) in self.plan.disjoint_within.iter().enumerate() {
            if scope == id {
                self.row.claimed[pair] = Default::default();
            }
        }
        self.tallies.end_turn(id, &self.row.current)
    }

    #[inline(always)]
    fn charge(&mut self, id: BlockId, share: &Share) {
        let (budget, current) = (&self.plan.budgets[share.budget], &mut self.row.current);
        let room = if budget.scope == id {
            current.value(&budget.bound)
        } else {
            current.rooms[share.budget]
        };
        current.rooms[share.budget] = room - current.value(&share.charge);
    }

    fn list(&mut self, g: &mut Gen, id: BlockId) -> Result<(), Stuck> {
        let (scope, turns) = (&self.plan.scopes[id.0], self.count(g, id)?);
        self.start_list(g, id, turns)?;
        let is_timid = self.chooser.recipe.is_some_and(|recipe| recipe.is_timid);
        if !is_timid && is_plain(self.model, self.plan, scope) {
            return draw_plain(g, &mut self.chooser, &mut self.row, scope, &mut self.columns);
        }
        let shared = |share: &&Share| self.plan.budgets[share.budget].scope != id;
        let shares: Vec<_> = scope
            .shares
            .iter()
            .filter(shared)
            .map(|share| (share, self.is_even(id, share)))
            .collect();
        let (mut kept_back, before) = (vec![Number::ZERO; shares.len()], self.size);
        let has_tally = self.plan.tallies.iter().any(|tally| tally.scope == id);
        let is_leaf = scope.inner.is_empty() && !has_tally;
        let lone =
            if is_leaf && !is_timid { lone_step(self.model, self.plan, scope) } else { None };
        g.try_each(turns, |g, turn| {
            self.row.go_to(scope, turn);
            for (&(share, is_even), kept) in shares.iter().zip(&mut kept_back) {
                let room = &mut self.row.current.rooms[share.budget];
                if is_even {
                    let spare = *room + *kept;
                    *room = Number::whole(spare.floor() / (turns - turn) as i128);
                    *kept = spare - *room;
                }
                *room = *room + share.least;
            }
            if !lone.is_some_and(|step| self.lone_number(g, id, step)) {
                self.direct_values(g, id)?;
            }
            if is_leaf {
                scope.shares.iter().for_each(|share| self.charge(id, share));
            } else {
                self.inside(g, id)?;
            }
            // A recipe's turns are alike, so the first tells whether all will fit.
            let are_alike = self.chooser.recipe.is_some() && shares.is_empty();
            if turn == 0 && are_alike && (self.size - before).saturating_mul(turns) > MOST_VALUES {
                return Err(Stuck::TooLarge);
            }
            Ok(())
        })
    }

    fn count(&mut self, g: &mut Gen, id: BlockId) -> Result<usize, Stuck> {
        if let Some(count) = self.model.shape.count(id) {
            let turns = self.row.current.value(count).floor().min(MOST_VALUES as i128 + 1);
            return usize::try_from(turns).map_err(|_| Stuck::Rejected(Origin::Shape));
        }
        let (shares, rooms) = (&self.plan.scopes[id.0].shares, &mut self.row.current.rooms);
        let shares = || shares.iter().filter(|share| self.plan.budgets[share.budget].scope != id);
        let affordable = shares()
            .filter(|share| share.least > Number::ZERO)
            .map(|share| (rooms[share.budget] / share.least).floor());
        let turns = match (self.chooser.sizer(), affordable.min()) {
            (None, most) => {
                g.len(1..=most.unwrap_or(i128::MAX).clamp(1, OPEN_TURNS as i128) as usize)
            }
            (Some(sizer), Some(most)) if !sizer.is_short(id) => {
                most.min(sizer.recipe.reach.len.into()).clamp(1, MOST_VALUES as i128) as usize
            }
            _ => 1,
        };
        shares().for_each(|share| {
            rooms[share.budget] = rooms[share.budget] - share.least * (turns as i64).into()
        });
        Ok(turns)
    }

    fn start_list(&mut self, g: &mut Gen, id: BlockId, turns: usize) -> Result<(), Stuck> {
        let scope = &self.plan.scopes[id.0];
        self.size += turns * scope.steps.len().max(1);
        if self.size > MOST_VALUES {
            return Err(Stuck::TooLarge);
        }
        for &block in &scope.blocks {
            self.row.values.turns[block.0].push(turns);
            self.row.lengths[block.0] = turns;
            self.chooser.wishes.start_list(block);
        }
        self.taken
            .iter_mut()
            .flatten()
            .filter(|taken| taken.key.list == id)
            .for_each(|taken| taken.restart(turns));
        for step in self
            .plan
            .scopes
            .iter()
            .flat_map(|scope| &scope.steps)
            .filter(|step| step.order.is_some())
        {
            if self.model.shape.list_of(self.model.scope_of(step.field)) == Some(id) {
                self.previous[step.field.0] = None;
            }
        }
        for step in &scope.steps {
            self.lulls[step.field.0].until = 0;
            for side in step.demands.sides.iter().filter(|side| !side.comes_last) {
                self.row.claimed[side.pair][side.number].reserve(turns);
            }
        }
        for column in &scope.columns {
            for (field, ranks) in draw_column(g, &mut self.chooser, &mut self.row, scope, column)? {
                self.columns[field.0] = ranks;
            }
        }
        Ok(())
    }

    /// Whether each turn gets an equal part of a sum, rather than all that is left.
    fn is_even(&self, id: BlockId, share: &Share) -> bool {
        let Some(sizer) = self.chooser.sizer() else { return false };
        let is_of_sizes = spent_on(self.plan, id).is_some();
        let is_greedy =
            if is_of_sizes { sizer.is_short(id) } else { sizer.recipe.fill == Fill::Falling };
        !is_greedy && !self.plan.budgets[share.budget].is_negated
    }

    /// Where the chosen kind has no room, the next is taken.
    fn query(&mut self, g: &mut Gen, tallies: &[usize], arms: &[BlockId]) -> Result<(), Stuck> {
        let place = self.row.place(self.model.shape.list_of(arms[0]));
        let wished = self.chooser.query(g, arms.len(), place);
        let first = self.counted_kind(g, tallies, arms, wished);
        let mut stuck = Stuck::Rejected(Origin::Shape);
        for &arm in arms.iter().cycle().skip(first).take(arms.len()) {
            let mut requires = self.plan.scopes[arm.0].requires.iter();
            let drawn = match requires.find(|fact| !fact.holds(&self.row.current)) {
                Some(unmet) => Err(Stuck::Rejected(unmet.origin)),
                None => self.direct_values(g, arm),
            };
            if let Err(why) = drawn {
                stuck = why;
                continue;
            }
            arms.iter()
                .for_each(|&kind| self.row.values.turns[kind.0].push(usize::from(kind == arm)));
            for &tally in tallies {
                let found = self.tallies.is_of_query(tally, arm).into();
                self.tallies.record(tally, found, 1, &self.row.current);
            }
            return self.inside(g, arm);
        }
        Err(stuck)
    }

    /// The kind to take in the place of the one that is wished, for the sake of what is counted.
    fn counted_kind(
        &mut self,
        g: &mut Gen,
        tallies: &[usize],
        arms: &[BlockId],
        wished: usize,
    ) -> usize {
        if tallies.is_empty() {
            return wished;
        }
        self.tallies.share_out(g, tallies, 1, &self.row.current);
        if tallies.iter().all(|&tally| self.tallies.quotas[tally].is_indifferent()) {
            return wished;
        }
        let quota = |kind: usize| {
            let tally = tallies.iter().find(|&&tally| self.tallies.is_of_query(tally, arms[kind]));
            tally.map(|&tally| self.tallies.quotas[tally])
        };
        let in_turn = || (wished..arms.len()).chain(0..wished);
        let needed = in_turn().find(|&kind| quota(kind).is_some_and(|quota| quota.least > 0));
        let welcome = || in_turn().find(|&kind| quota(kind).is_none_or(|quota| quota.most > 0));
        let allowed = || in_turn().find(|&kind| quota(kind).is_none_or(|quota| !quota.is_spent));
        needed.or_else(welcome).or_else(allowed).unwrap_or(wished)
    }
}
