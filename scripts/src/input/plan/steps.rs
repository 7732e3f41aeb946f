//! What a plan consists of.

use super::demands::{Demands, PlannedClause, Tally};
use super::domain::Domain;
use super::fact::{Bound, End, Fact};
use super::range::Ranges;
use crate::input::model::{
    BlockId, FieldId, Formula, Item, Kind, Model, Number, Origin, Relation, Route, Structure,
};

/// How many data sets an `until` has at most. No rule can say, so it is no limit to be slow at.
pub const OPEN_TURNS: usize = 3;

/// How to draw a valid input without going back: each value's bounds speak only of what is drawn
/// already, and leave room for all that is still to come.
#[derive(Clone, Debug)]
pub struct Plan {
    /// By block. Only a block that names a scope has anything to do.
    pub scopes: Vec<ScopePlan>,
    pub budgets: Vec<Budget>,
    pub clauses: Vec<PlannedClause>,
    pub tallies: Vec<Tally>,
    /// For each two lists that are disjoint, the scope with whose turns they start afresh.
    pub disjoint_within: Vec<BlockId>,
    pub ranges: Ranges,
    /// By field.
    pub purposes: Vec<Purpose>,
}

/// One turn: the steps in order, then what is inside.
#[derive(Clone, Debug, Default)]
pub struct ScopePlan {
    pub blocks: Vec<BlockId>,
    pub steps: Vec<Step>,
    pub inner: Vec<Item>,
    /// Whole columns that are drawn before the first turn.
    pub columns: Vec<Column>,
    /// Tuples that may not come twice, where no column sees to it.
    pub keys: Vec<Key>,
    /// What must hold for a turn to be possible, where nothing before it could see to that: of a
    /// kind of query, or of the room that earlier turns of a list have left of a sum.
    pub requires: Vec<Fact>,
    pub shares: Vec<Share>,
    /// Positions in `Plan::tallies`, of those that count its queries.
    pub query_tallies: Vec<usize>,
}

impl ScopePlan {
    /// Panics if the field is another scope's.
    pub fn step(&self, field: FieldId) -> &Step {
        self.steps.iter().find(|step| step.field == field).expect("each field has a step")
    }

    pub fn share(&self, budget: usize) -> Option<&Share> {
        self.shares.iter().find(|share| share.budget == budget)
    }
}

#[derive(Clone, Debug)]
pub struct Step {
    pub field: FieldId,
    pub domain: Domain,
    pub bounds: Vec<Bound>,
    /// What must hold too, and is no bound.
    pub conditions: Vec<Fact>,
    /// Whether its bounds are the same at every turn of its list.
    pub is_steady: bool,
    pub is_in_column: bool,
    /// `Increasing` or `Sorted`, where no column sees to it.
    pub order: Option<Structure>,
    pub demands: Demands,
}

impl Step {
    /// Whether it is a string that is made letter by letter, rather than picked among words.
    #[inline]
    pub fn is_spelled(&self, model: &Model) -> bool {
        model.shape[self.field].kind == Kind::Text && self.domain.words.is_empty()
    }

    pub fn bounds_at(&self, end: End) -> impl Iterator<Item = &Bound> {
        self.bounds.iter().filter(move |bound| bound.end == end)
    }

    /// The first and last rank within those of its bounds that are numbers.
    pub fn fixed_span(&self) -> (i128, i128) {
        let (mut first, mut last) = self.domain.ranks;
        for bound in &self.bounds {
            let Some(value) = bound.formula.number() else { continue };
            match bound.end {
                End::Low => first = first.max(self.domain.first_rank(value, bound.is_strict)),
                End::High => last = last.min(self.domain.last_rank(value, bound.is_strict)),
            }
        }
        (first, last)
    }
}

/// A number that may be larger counts nothing that a program could hold.
pub const LARGEST_SIZE: i64 = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    /// The input grows with it, so it starts small.
    Size,
    /// Values in a list go up to it, as vertices do to `n`.
    Limit,
    Value,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Column {
    /// With a structure that one name can have. A permutation is `Distinct`.
    Values(FieldId, Structure),
    Edges(Edges),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edges {
    pub ends: [FieldId; 2],
    pub first: Formula,
    pub last: Formula,
    pub is_tree: bool,
    pub is_connected: bool,
    pub is_simple: bool,
    /// How a rule relates the first end to the second.
    pub order: Option<Relation>,
    pub is_acyclic: bool,
    pub route: Option<Box<Route>>,
    /// Its edges are directed and only distinct, so `(v, u)` may come beside `(u, v)`.
    pub is_two_way: bool,
}

#[derive(Clone, Debug)]
pub struct Key {
    pub fields: Vec<FieldId>,
    /// `(u, v)` is `(v, u)`, as for the edges of a simple graph.
    pub is_unordered: bool,
    /// It starts afresh with this list.
    pub list: BlockId,
}

/// A sum that may not pass a bound. One that must reach a bound is kept with both negated.
#[derive(Clone, Debug)]
pub struct Budget {
    pub scope: BlockId,
    pub bound: Formula,
    pub terms: Vec<(BlockId, Formula)>,
    pub is_negated: bool,
    pub origin: Origin,
}

/// What one turn of a scope takes from a budget, with all that is inside it.
#[derive(Clone, Debug)]
pub struct Share {
    pub budget: usize,
    /// What is taken once its own values are drawn: their term, and the least that its counted
    /// lists will need. Each turn of those is given its least back.
    pub charge: Formula,
    pub least: Number,
    pub most: Number,
}
