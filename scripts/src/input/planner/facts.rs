//! The facts of each scope, and the ranges that follow from them.

use super::algebra::{bound_on, is_certain, split};
use super::domains::domain_of;
use crate::input::model::{
    BlockId, FieldId, Formula, Kind, Model, Number, Origin, Predicate, Relation, Var,
};
use crate::input::plan::{Domain, End, Fact, Range, Ranges, boundary};

/// Facts that follow from others are dropped past these sizes; the final check then stands in.
const MOST_FACTS: usize = 400;
const MOST_VARS: usize = 16;

/// How many values at a range's end are tried against a fact that cannot be solved.
const PROBES: i64 = 64;

/// Nothing satisfies the constraint with this origin, together with the others.
#[derive(Clone, Copy, Debug)]
pub struct Impossible(pub Origin);

pub struct Facts<'a> {
    pub model: &'a Model,
    /// By scope.
    pub lists: Vec<Vec<Fact>>,
    pub ranges: Ranges,
    pub domains: Vec<Domain>,
    /// The scope that was narrowed last, if that went as far as it can and no fact has come since.
    pub narrowest: Option<BlockId>,
}

impl<'a> Facts<'a> {
    pub fn new(model: &'a Model) -> Facts<'a> {
        let shape = &model.shape;
        Facts {
            model,
            lists: vec![Vec::new(); shape.blocks.len()],
            ranges: Ranges::new(shape),
            domains: shape.field_ids().map(|field| domain_of(model, field)).collect(),
            narrowest: None,
        }
    }

    pub fn state(&mut self, scope: BlockId, predicate: Predicate, origin: Origin) {
        for fact in split(&self.model.shape, predicate, origin) {
            if !self.lists[scope.0].iter().any(|known| known.predicate == fact.predicate) {
                self.lists[scope.0].push(fact);
                self.narrowest = None;
            }
        }
    }

    pub fn derive(
        &mut self,
        scope: BlockId,
        predicate: Predicate,
        unless_zero: &[Formula],
        origin: Origin,
    ) {
        for fact in split(&self.model.shape, predicate, origin) {
            let fact = Fact { unless_zero: unless_zero.to_vec(), is_derived: true, ..fact };
            let list = &mut self.lists[scope.0];
            let is_known = list.iter().any(|known| {
                known.predicate == fact.predicate
                    && (known.unless_zero.is_empty() || known.unless_zero == unless_zero)
            });
            if !is_known
                && list.len() < MOST_FACTS
                && fact.vars().len() <= MOST_VARS
                && !is_certain(&fact, &self.ranges)
            {
                list.push(fact);
                self.narrowest = None;
            }
        }
    }

    /// Narrows the ranges of a scope's own fields. Outer ones stay, as its list may be empty.
    pub fn narrow(&mut self, scope: BlockId) -> Result<(), Impossible> {
        if self.narrowest == Some(scope) {
            return Ok(());
        }
        self.narrowest = None;
        // Each round carries a bound one link along a chain; a circle of `<` would never settle.
        for _ in 0..12 {
            let mut changed = false;
            for fact in self.lists[scope.0].clone() {
                for field in fact.predicate.fields() {
                    if self.model.scope_of(field) == scope {
                        let range = self.narrowed(field, &fact).ok_or(Impossible(fact.origin))?;
                        changed |= self.ranges.fields[field.0] != range;
                        self.ranges.fields[field.0] = range;
                    }
                }
            }
            if !changed {
                self.narrowest = Some(scope);
                break;
            }
        }
        Ok(())
    }

    fn narrowed(&self, field: FieldId, fact: &Fact) -> Option<Range> {
        let (domain, mut range) = (&self.domains[field.0], self.ranges.fields[field.0]);
        let (mut first, mut last) = domain.ranks_within(range.low, range.high);
        let before = (first, last);
        if let Some(bound) = bound_on(fact, field, &self.ranges) {
            let reach = self.ranges.of(&bound.formula);
            match bound.end {
                End::Low if reach.low > range.low || bound.is_strict => {
                    let is_strict = bound.is_strict && !reach.low.is_endless();
                    first = first.max(domain.first_rank(reach.low, is_strict));
                    range.low = range.low.max(reach.low);
                }
                End::High if reach.high < range.high || bound.is_strict => {
                    let is_strict = bound.is_strict && !reach.high.is_endless();
                    last = last.min(domain.last_rank(reach.high, is_strict));
                    range.high = range.high.min(reach.high);
                }
                _ => {}
            }
        } else if first <= last && is_about(fact, field) {
            let holds = |rank: i128| self.holds_at(fact, field, rank as i64);
            let is_exception = fact.predicate.relation == Relation::Unequal;
            (first, last) = trimmed(first, last, is_exception, &holds);
        }
        if first > last {
            return None;
        }
        // An end past 64 bits stays as stated, for whoever chooses a type by it.
        let is_far =
            |end: Number| end.floor().abs() >= i128::from(i64::MAX) && domain.choices.is_none();
        if !is_far(range.low) || first != before.0 {
            range.low = domain.value(first as i64);
        }
        if !is_far(range.high) || last != before.1 {
            range.high = domain.value(last as i64);
        }
        Some(range)
    }

    fn holds_at(&self, fact: &Fact, field: FieldId, rank: i64) -> bool {
        fact.holds_with(|formula| formula.value(&|_| self.domains[field.0].value(rank)))
    }

    /// Whether a derived fact about one field, such as `n-1 <= n*(n-1)/2`, shows no exception.
    pub fn seems_certain(&self, fact: &Fact, field: FieldId) -> bool {
        let (domain, range) = (&self.domains[field.0], self.ranges.fields[field.0]);
        let (first, last) = domain.ranks_within(range.low, range.high);
        let near = (0..i128::from(PROBES))
            .flat_map(|step| [first + step, last - step, step, -step, 1 << step]);
        let mut ranks = near.filter(|rank| (first..=last).contains(rank));
        fact.is_derived
            && is_about(fact, field)
            && ranks.all(|rank| self.holds_at(fact, field, rank as i64))
    }

    /// What a field's properties allow, as facts.
    pub fn state_domain(&mut self, field: FieldId, origin: Origin) -> Result<(), Impossible> {
        let (scope, domain) = (self.model.scope_of(field), self.domains[field.0].clone());
        if let Some(choices) = &domain.choices {
            let last = choices.len().checked_sub(1).ok_or(Impossible(origin))?;
            let [low, high] = [0, last as i64].map(|rank| Formula::Number(domain.value(rank)));
            self.state(scope, Predicate::at_most(low, field), origin);
            self.state(scope, Predicate::at_most(field, high), origin);
        } else if self.model.shape[field].kind == Kind::Text {
            self.state(scope, Predicate::at_most(Formula::whole(0), field), origin);
        }
        Ok(())
    }
}

fn is_about(fact: &Fact, field: FieldId) -> bool {
    fact.vars().iter().all(|&var| var == Var::Field(field))
}

type RankTest<'a> = &'a dyn Fn(i128) -> bool;

/// Cuts off the ends at which `holds` fails, taking it to hold on one stretch.
fn trimmed(first: i128, last: i128, is_exception: bool, holds: RankTest) -> (i128, i128) {
    let starts = [first, 0.clamp(first, last)].into_iter();
    let near = starts.flat_map(|start| (start..=last).take(PROBES as usize));
    let Some(inside) = near.chain([last]).find(|&rank| holds(rank)) else {
        // Only a short range has been tried whole.
        return if last - first < i128::from(PROBES) { (1, 0) } else { (first, last) };
    };
    let edge = |end: i128| {
        if holds(end) {
            end
        } else if is_exception {
            end + (inside - end).signum()
        } else {
            boundary(inside, end, holds)
        }
    };
    (edge(first), edge(last))
}
