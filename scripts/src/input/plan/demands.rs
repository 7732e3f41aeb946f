//! What clauses and counts ask of a step, beyond its bounds. A written `gen.rs` knows none of it.

use super::fact::Bound;
use crate::input::model::{
    BlockId, Clause, Count, Element, FieldId, Formula, Origin, Predicate, Variety,
};

/// A set of one clause's elements, a bit for each.
pub type Elements = u8;

#[derive(Clone, Debug, Default)]
pub struct Demands {
    pub forks: Vec<Fork>,
    /// Positions in `Plan::tallies`.
    pub tallies: Vec<usize>,
    /// Those whose items end with its value.
    pub sides: Vec<Side>,
    /// Its span is the same at every turn of its list that no clause names.
    pub leave_span_steady: bool,
    pub stride: Option<Stride>,
    /// Its value differs from those of so many turns after it.
    pub apart: usize,
    /// Its values or letters that clauses name: each a position in `Plan::clauses`, and one among
    /// that clause's elements.
    pub elements: Vec<(usize, usize)>,
    /// The same, for those that stand for its value at the turn before.
    pub carried: Vec<(usize, usize)>,
    pub has_named_letters: bool,
    /// It has only the first so many of its domain's letters.
    pub letter_count: Option<Formula>,
    pub variety: Option<(Variety, Origin)>,
    /// The rule that balances its brackets.
    pub balance: Option<Origin>,
}

impl Demands {
    /// Whether there are none, so that its values can be drawn without a look at one another.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.forks.is_empty()
            && self.tallies.is_empty()
            && self.sides.is_empty()
            && !self.has_letter_rules()
    }

    #[inline]
    pub fn has_letter_rules(&self) -> bool {
        self.has_named_letters || self.variety.is_some() || self.balance.is_some()
    }
}

#[derive(Clone, Debug)]
pub struct PlannedClause {
    pub clause: Clause,
    pub scope: BlockId,
    pub origin: Origin,
}

/// A clause as one step sees it: its value must fit one of the ways.
#[derive(Clone, Debug)]
pub struct Fork {
    /// A position in `Plan::clauses`.
    pub clause: usize,
    pub ways: Vec<Way>,
    /// It counts only at these turns, innermost first.
    pub turns: Vec<(BlockId, Formula)>,
    /// It counts only once these are drawn.
    pub awaits: Elements,
    /// The clause's elements, if they are looked up among the earlier values.
    pub lookups: Vec<Element>,
    pub origin: Origin,
}

impl Fork {
    #[inline]
    pub fn is_of_neighbours(&self) -> bool {
        self.awaits != 0 && self.lookups.is_empty()
    }
}

/// One of two lists that have no item in common.
#[derive(Clone, Debug)]
pub struct Side {
    /// A position in `Plan::disjoint_within`.
    pub pair: usize,
    /// 0 or 1.
    pub number: usize,
    pub fields: Vec<FieldId>,
    /// The other list is whole before this one starts, so its own items need not be kept.
    pub comes_last: bool,
    pub origin: Origin,
}

/// Each part comes with the elements that it names, and is passed over until those are drawn.
#[derive(Clone, Debug, Default)]
pub struct Way {
    /// What must hold of the values before the step's.
    pub premises: Vec<(Elements, Predicate)>,
    pub bounds: Vec<(Elements, Bound)>,
    pub conditions: Vec<(Elements, Predicate)>,
}

/// How many ranks a value may rise from one turn to the next. It falls by negative ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stride {
    pub least: Option<i64>,
    pub most: Option<i64>,
    /// How many values of a turn take part in the rise, as `l` and `r` do under `r[i] < l[i+1]`.
    pub hops: i64,
}

/// All that the rules say of how often one thing comes in a turn of a scope.
#[derive(Clone, Debug)]
pub struct Tally {
    pub count: Count,
    pub scope: BlockId,
    /// At least so many values, letters or queries are drawn there.
    pub slots: Formula,
    pub origin: Origin,
}
