//! The ways in which an input can be largest.

use crate::generator::source::{Fill, Reach};
use crate::input::model::{BlockId, FieldId, Number, Var, fields_of};
use crate::input::plan::{End, Plan, Purpose};

/// Up to here an input is tiny: any reference should manage it, and any solution be quick.
pub const TINY: Reach = Reach { len: 8, int: 10 };

/// One way to draw a largest input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strategy {
    pub fill: Fill,
    pub rivals: Rivals,
    pub spend: Spend,
    /// Only the kind of query at this place among its fellows.
    pub query: Option<usize>,
    /// Each `l` is at its least, and each `r` at its greatest.
    pub is_widest: bool,
    /// Every value whose high end is guessed stays tiny. Guessed sizes always do.
    pub is_timid: bool,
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

impl Strategy {
    pub fn of(fill: Fill) -> Strategy {
        Strategy {
            fill,
            rivals: Rivals::Balanced,
            spend: Spend::Usual,
            query: None,
            is_widest: false,
            is_timid: false,
        }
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

/// Whether the field is the `l` that a later `r` of its scope starts from.
pub fn starts_range(plan: &Plan, scope: BlockId, field: FieldId) -> bool {
    let bounds = plan.scopes[scope.0].steps.iter().flat_map(|step| &step.bounds);
    let mut lows = bounds.filter(|bound| bound.end == End::Low);
    plan.purposes[field.0] == Purpose::Value
        && lows.any(|low| low.formula.mentions(&Var::Field(field)))
}
