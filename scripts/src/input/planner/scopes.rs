//! Makes the plan, from the last value drawn back to the first. Each takes the facts that mention
//! it as its bounds, and leaves behind that none of its lows passes one of its highs. So
//! `1 <= u < v <= n` gives `v` the bounds `u+1` and `n`, then `u` has `n-1`, and `n` is at least 2.

use super::algebra::{bound_on, is_certain};
use super::facts::{Facts, Impossible};
use super::sums::{Need, budgets};
use super::{forks, lists, order, primes, room, tallies};
use crate::input::model::{
    BlockId, Expr, FieldId, Formula, Model, Number, Origin, Predicate, Relation, Repeat, Sought,
    Test, Var, Variety,
};
use crate::input::plan::{
    Bound, Budget, Demands, End, Fact, Plan, PlannedClause, Purpose, Range, ScopePlan, Step, Tally,
};

pub fn plan(model: &Model) -> Result<Plan, Impossible> {
    let mut facts = Facts::new(model);
    for constraint in &model.constraints {
        let (scope, origin) = (constraint.scope, constraint.origin);
        match &constraint.test {
            Test::Compare(predicate) => facts.state(scope, predicate.clone(), origin),
            Test::Has(field, _) => facts.state_domain(*field, origin)?,
            Test::LettersDiffer(field, variety) => {
                let longest = match (facts.domains[field.0].letters.len(), variety) {
                    (letters @ 1, _) | (letters @ 2.., Variety::All) => letters,
                    _ => continue,
                };
                let fits = Predicate::at_most(*field, Expr::whole(longest as i128));
                facts.state(scope, fits, origin);
            }
            _ => {
                for predicate in lists::of_items(model, constraint) {
                    facts.state(scope, predicate, origin);
                }
            }
        }
    }
    let ids: Vec<_> =
        model.shape.block_ids().filter(|&block| model.scope(block) == block).collect();
    ids.iter().try_for_each(|&scope| facts.narrow(scope))?;
    if primes::list_primes(model, &mut facts)? {
        ids.iter().try_for_each(|&scope| facts.narrow(scope))?;
    }
    let (clauses, tallies) = (forks::clauses(model), tallies::tallies(model, &facts.ranges));
    clauses.iter().for_each(|clause| room::for_clause(&mut facts, clause));
    let (purposes, budgets) = (order::purposes(model, &facts.ranges), budgets(model));
    for Budget { terms, bound, .. } in &budgets {
        let only_adds = terms.iter().all(|(_, term)| facts.ranges.of(term).low >= Number::ZERO);
        let high = if only_adds { facts.ranges.of(bound).high } else { Number::ENDLESS };
        facts.ranges.rooms.push(Range { high, ..Range::endless() });
    }
    let scopes = vec![ScopePlan::default(); model.shape.blocks.len()];
    let mut planner = Planner { model, facts, purposes, budgets, clauses, tallies, scopes };
    ids.iter().rev().try_for_each(|&scope| planner.scope(scope))?;
    ids.iter().for_each(|&scope| planner.settle(scope));
    let Planner { facts, purposes, budgets, clauses, tallies, scopes, .. } = planner;
    let disjoint_within = lists::disjoint(model).map(|(constraint, _)| constraint.scope).collect();
    Ok(Plan { scopes, budgets, clauses, tallies, disjoint_within, ranges: facts.ranges, purposes })
}

struct Planner<'a> {
    model: &'a Model,
    facts: Facts<'a>,
    purposes: Vec<Purpose>,
    budgets: Vec<Budget>,
    clauses: Vec<PlannedClause>,
    tallies: Vec<Tally>,
    scopes: Vec<ScopePlan>,
}

impl Planner<'_> {
    /// The scopes inside it are planned already.
    fn scope(&mut self, id: BlockId) -> Result<(), Impossible> {
        let model = self.model;
        let (blocks, inner) = (model.blocks_in(id), model.inner_items(id));
        let mut scope = ScopePlan { blocks, inner, ..ScopePlan::default() };
        let needs: Vec<_> = (0..self.budgets.len())
            .filter_map(|budget| Need::of(model, &self.scopes, id, &self.budgets, budget))
            .collect();
        for need in &needs {
            let Budget { scope, bound, origin, .. } = &self.budgets[need.budget];
            let room = if *scope == id { bound.clone() } else { Expr::Var(Var::Room(need.budget)) };
            self.facts.state(id, Predicate::at_most(need.room.clone(), room), *origin);
        }
        tallies::make_room(&mut self.facts, &self.scopes, &self.tallies, id)?;
        for field in order::draw_order(model, &self.purposes, id).into_iter().rev() {
            self.facts.narrow(id)?;
            scope.steps.insert(0, self.step(id, field));
        }
        self.add_demands(id, &mut scope);
        if let Some(origin) = scope.steps.iter().find_map(forks::hopeless) {
            return Err(Impossible(origin));
        }
        scope.shares = needs.into_iter().map(|need| need.share(&self.facts.ranges)).collect();
        let left = std::mem::take(&mut self.facts.lists[id.0]);
        match (model.shape[id].parent.map(|parent| model.scope(parent)), &model.shape[id].repeat) {
            (None, _) => {
                // No variable is left in them.
                let value = |constant: &Formula| constant.value(&|_| Number::ZERO);
                if let Some(fact) = left.iter().find(|fact| !fact.holds_with(value)) {
                    return Err(Impossible(fact.origin));
                }
            }
            (_, Repeat::When(_)) => scope.requires = left,
            (Some(parent), _) => {
                for fact in left {
                    if fact.vars().iter().any(|var| matches!(var, Var::Room(_))) {
                        scope.requires.push(fact);
                    } else {
                        self.hand_out(id, parent, fact);
                    }
                }
                for constraint in model.constraints.iter().filter(|stated| stated.scope == id) {
                    for predicate in lists::of_count(model, constraint, &scope.steps) {
                        self.facts.derive(parent, predicate, &[], constraint.origin);
                    }
                }
            }
        }
        self.scopes[id.0] = scope;
        Ok(())
    }

    /// What clauses and counts ask of the scope's steps, and so of the values around it.
    fn add_demands(&mut self, id: BlockId, scope: &mut ScopePlan) {
        let model = self.model;
        forks::add_forks(model, &self.clauses, &self.facts.ranges, &mut scope.steps);
        lists::add_sides(model, &mut scope.steps);
        for (number, tally) in self.tallies.iter().enumerate() {
            let sought = &tally.count.sought;
            let is_inside = |&arm: &BlockId| model.outwards(arm).nth(1) == Some(id);
            if matches!(sought, Sought::Query(arms) if arms.iter().any(is_inside)) {
                scope.query_tallies.push(number);
            }
            for step in scope.steps.iter_mut().filter(|step| sought.fields().contains(&step.field))
            {
                step.demands.tallies.push(number);
            }
        }
        for step in &mut scope.steps {
            forks::add_letter_rules(model, step);
            if let Some(outside) = model.outwards(id).nth(1) {
                let steady = room::visible_bounds(model, outside, &step.bounds);
                forks::leave_room_for_later_elements(step, &steady);
                room::for_list(&mut self.facts, id, outside, step);
            }
        }
    }

    fn step(&mut self, scope: BlockId, field: FieldId) -> Step {
        let about_it: Vec<_> =
            self.facts.lists[scope.0].extract_if(.., |fact| fact.mentions(field)).collect();
        let (mut bounds, mut conditions) = (Vec::new(), Vec::new());
        for fact in about_it {
            match bound_on(&fact, field, &self.facts.ranges) {
                Some(bound) => bounds.push(bound),
                None => conditions.push(fact),
            }
        }
        let bounds = self.tightest(field, bounds);
        let of = |end| bounds.iter().filter(move |bound| bound.end == end);
        for (low, high) in of(End::Low).flat_map(|low| of(End::High).map(move |high| (low, high))) {
            let is_strict = low.is_strict
                || high.is_strict
                || conditions.iter().any(|condition| self.takes_one(condition, field, low, high));
            let relation = if is_strict { Relation::Less } else { Relation::AtMost };
            let origin =
                if matches!(high.origin, Origin::Rule(_)) { high.origin } else { low.origin };
            let leaves_room = Predicate::new(low.formula.clone(), relation, high.formula.clone());
            self.facts.derive(scope, leaves_room, &[], origin);
        }
        let domain = self.facts.domains[field.0].clone();
        Step {
            field,
            domain,
            bounds,
            conditions,
            is_steady: false,
            is_in_column: false,
            order: None,
            demands: Demands::default(),
        }
    }

    /// Whether a condition is `u != v` with `u` between the same bounds, which then need two values.
    fn takes_one(&self, condition: &Fact, field: FieldId, low: &Bound, high: &Bound) -> bool {
        let Predicate { left, relation: Relation::Unequal, right } = &condition.predicate else {
            return false;
        };
        let other = if *left == field.into() { right } else { left };
        let is_stated = |wanted: Predicate| {
            let mut stated = self.model.predicates().map(|(stated, _)| stated);
            stated.any(|stated| *stated == wanted || stated.flipped() == wanted)
        };
        let is_last = matches!(other, Expr::Var(Var::Position(list)) if self.model.shape.count(*list) == Some(&high.formula));
        [left, right].contains(&&field.into())
            && condition.unless_zero.is_empty()
            && low.formula.number().is_some_and(|low| low <= self.facts.ranges.of(other).low)
            && (is_last || is_stated(Predicate::at_most(other.clone(), high.formula.clone())))
    }

    /// The bounds with the field's range among them, less each that another makes needless.
    fn tightest(&self, field: FieldId, bounds: Vec<Bound>) -> Vec<Bound> {
        let ranges = &self.facts.ranges;
        let range = ranges.fields[field.0];
        let mut candidates = bounds.clone();
        candidates.retain(|bound| !bound.formula.vars().is_empty());
        for (end, number) in [(End::Low, range.low), (End::High, range.high)] {
            if !number.is_endless() {
                let stated = bounds.iter().find(|bound| bound.end == end);
                let origin = stated.map_or(Origin::Shape, |bound| bound.origin);
                candidates.push(Bound {
                    end,
                    formula: Expr::Number(number),
                    is_strict: false,
                    origin,
                });
            }
        }
        let covers = |ours: &Bound, theirs: &Bound| {
            let relation =
                if theirs.is_strict && !ours.is_strict { Relation::Less } else { Relation::AtMost };
            let (lower, higher) =
                if ours.end == End::High { (ours, theirs) } else { (theirs, ours) };
            let predicate = Predicate::new(lower.formula.clone(), relation, higher.formula.clone());
            let fact =
                Fact { predicate, unless_zero: Vec::new(), origin: ours.origin, is_derived: true };
            ours.end == theirs.end && is_certain(&fact, ranges)
        };
        let mut kept: Vec<Bound> = Vec::new();
        for bound in candidates {
            if !kept.iter().any(|other| covers(other, &bound)) {
                kept.retain(|other| !covers(&bound, other));
                kept.push(bound);
            }
        }
        kept
    }

    /// Passes a fact that mentions none of a list's fields to the scope around the list.
    /// There it must hold with `i` at the list's first turn, and at its last.
    fn hand_out(&mut self, list: BlockId, parent: BlockId, fact: Fact) {
        let count = self.model.shape.count(list);
        let may_be_empty = count.filter(|count| self.facts.ranges.of(count).low < Number::ONE);
        for position in [Expr::whole(1)].iter().chain(count) {
            let at = |formula: &Formula| {
                let mut placed = formula.clone();
                for block in self.model.blocks_in(list) {
                    placed = placed.with(&Var::Position(block), position);
                }
                placed
            };
            let guards: Vec<_> =
                fact.unless_zero.iter().map(at).chain(may_be_empty.cloned()).collect();
            let Predicate { left, relation, right } = &fact.predicate;
            let placed = Predicate::new(at(left), *relation, at(right));
            self.facts.derive(parent, placed, &guards, fact.origin);
        }
    }

    /// With the ranges of all earlier values known, narrows the later ones and drops what is needless.
    fn settle(&mut self, id: BlockId) {
        let mut scope = std::mem::take(&mut self.scopes[id.0]);
        for step in &mut scope.steps {
            let field = step.field;
            for bound in step.bounds.iter().chain(forks::looked_up_bounds(step)) {
                let (reach, range) =
                    (self.facts.ranges.of(&bound.formula), &mut self.facts.ranges.fields[field.0]);
                match bound.end {
                    End::Low if reach.low <= range.high => range.low = range.low.max(reach.low),
                    End::High if reach.high >= range.low => range.high = range.high.min(reach.high),
                    _ => {}
                }
            }
            step.bounds = self.tightest(field, std::mem::take(&mut step.bounds));
            step.conditions.retain(|fact| {
                !is_certain(fact, &self.facts.ranges) && !self.facts.seems_certain(fact, field)
            });
            step.is_steady =
                step.bounds.iter().all(|bound| lists::is_steady(self.model, id, &bound.formula));
        }
        let mut ranges = self.facts.ranges.clone();
        if self.model.shape.list_of(id) == Some(id) {
            // The least that a turn needs of a sum was set aside for it.
            scope.shares.iter().for_each(|share| ranges.rooms[share.budget].low = share.least);
        }
        scope.requires.retain(|fact| !is_certain(fact, &ranges));
        lists::arrange(self.model, id, &mut scope);
        for step in &mut scope.steps {
            step.demands.leave_span_steady = forks::leave_span_steady(self.model, id, step);
        }
        self.scopes[id.0] = scope;
    }
}
