//! All the choices behind an input that is not a small one. The same recipe gives the same input.

use crate::generator::source::{Fill, Reach};
use crate::input::family::{Family, Twist};
use crate::input::model::{BlockId, FieldId, Number, fields_of};
use crate::input::plan::{Plan, Purpose};

/// Up to here an input is tiny: any reference should manage it, and any solution be quick.
pub const TINY: Reach = Reach { len: 8, int: 10 };

#[derive(Clone, Debug)]
pub struct Recipe {
    pub seed: u64,
    /// No size is greater than `len`, and no value farther than `int` from its simplest.
    pub reach: Reach,
    /// For each field that no pattern covers.
    pub fill: Fill,
    /// Of two that cover a field, the later counts.
    pub patterns: Vec<Pattern>,
    /// A size that is not among these is at its greatest.
    pub extents: Vec<(FieldId, Extent)>,
    pub rivals: Rivals,
    pub spend: Spend,
    pub queries: Queries,
    /// Every value whose high end is guessed stays tiny. Guessed sizes always do.
    pub is_timid: bool,
}

/// A family, given to some fields.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub family: &'static Family,
    pub twist: Twist,
    /// Each with its part, such as 0 for `x` and 1 for `y`. The weight of an edge is part 2.
    pub fields: Vec<(FieldId, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    Least,
    /// About the square root of its greatest.
    Root,
    Half,
    Greatest,
    /// Of any magnitude, and anew each time it is drawn.
    Any,
    /// An earlier size plus this.
    Beside(FieldId, i64),
    /// As many vertices as the greatest of this size can join in all pairs.
    CompleteWith(FieldId),
}

/// Which is greatest, of sizes that limit one another as in `h * w <= 1e6`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rivals {
    Balanced,
    First,
    Last,
}

/// How many turns share a sum of sizes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spend {
    /// Few data sets, but many rows.
    Usual,
    OnFew,
    OnMany,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Queries {
    /// A bit for each kind, in the order of the header.
    pub kinds: u64,
    pub order: QueryOrder,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum QueryOrder {
    Mixed,
    /// All of one kind, then all of the next.
    Phases,
    PhasesBackwards,
    InTurn,
}

impl Queries {
    pub const MIXED: Queries = Queries { kinds: u64::MAX, order: QueryOrder::Mixed };

    /// Those that are asked for, of so many kinds.
    pub fn among(self, kinds: usize) -> impl Iterator<Item = usize> + Clone {
        let bit_of = |kind: usize| 1 << (kind % 64);
        (0..kinds).filter(move |&kind| self.kinds & bit_of(kind) != 0)
    }
}

impl Recipe {
    /// With every size at its greatest.
    pub fn of(fill: Fill, seed: u64) -> Recipe {
        Recipe {
            seed,
            reach: Reach::ALL,
            fill,
            patterns: Vec::new(),
            extents: Vec::new(),
            rivals: Rivals::Balanced,
            spend: Spend::Usual,
            queries: Queries::MIXED,
            is_timid: false,
        }
    }

    pub fn extent(&self, size: FieldId) -> Extent {
        let found = self.extents.iter().find(|(field, _)| *field == size);
        found.map_or(Extent::Greatest, |&(_, extent)| extent)
    }

    pub fn set_extent(&mut self, size: FieldId, extent: Extent) {
        self.extents.retain(|(field, _)| *field != size);
        self.extents.push((size, extent));
    }
}

impl Pattern {
    pub fn covers(&self, field: FieldId) -> bool {
        self.fields.iter().any(|&(covered, _)| covered == field)
    }
}

/// The budget of sizes that a list's turns share, and the most that one of them can take.
pub fn spent_on(plan: &Plan, list: BlockId) -> Option<(usize, Number)> {
    let share = plan.scopes[list.0].shares.iter().find(|share| {
        let budget = &plan.budgets[share.budget];
        let mut fields = budget.terms.iter().flat_map(|(_, term)| fields_of(term));
        budget.scope != list
            && !budget.is_negated
            && fields.any(|field| plan.purposes[field.0] != Purpose::Value)
    });
    share.map(|share| (share.budget, share.most))
}
