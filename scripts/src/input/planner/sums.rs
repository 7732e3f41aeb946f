//! A rule on a sum becomes a budget, of which each turn of a scope takes a share.

use crate::input::model::{BlockId, Expr, Formula, Item, Model, Number, Op, Relation, Test};
use crate::input::plan::{Budget, Ranges, ScopePlan, Share};

pub fn budgets(model: &Model) -> Vec<Budget> {
    let mut budgets = Vec::new();
    for constraint in &model.constraints {
        let Test::Sum { terms, relation, bound } = &constraint.test else { continue };
        let negations: &[bool] = match relation {
            Relation::Less | Relation::AtMost => &[false],
            Relation::Greater | Relation::AtLeast => &[true],
            Relation::Equal => &[false, true],
            Relation::Unequal => &[],
        };
        let gap = Expr::whole(matches!(relation, Relation::Less | Relation::Greater).into());
        for &is_negated in negations {
            let signed = |term: &Formula| {
                if is_negated { Expr::whole(0) - term.clone() } else { term.clone() }
            };
            budgets.push(Budget {
                scope: constraint.scope,
                bound: signed(bound) - gap.clone(),
                terms: terms.iter().map(|(scope, term)| (*scope, signed(term))).collect(),
                is_negated,
                origin: constraint.origin,
            });
        }
    }
    budgets
}

/// What one turn of a scope takes of a budget, with all that is inside it.
pub struct Need {
    pub budget: usize,
    /// The room that it must have, by its own values.
    pub room: Formula,
    charge: Formula,
    /// For finding its least and its most, where no count may pass for negative.
    least: Formula,
    most: Formula,
}

impl Need {
    /// None if it takes nothing. The `scopes` inside `id` are planned already.
    pub fn of(
        model: &Model,
        scopes: &[ScopePlan],
        id: BlockId,
        budgets: &[Budget],
        budget: usize,
    ) -> Option<Need> {
        let Budget { scope, terms, .. } = &budgets[budget];
        if !model.holds(*scope, id) {
            return None;
        }
        let term = terms.iter().find(|term| term.0 == id).map(|term| term.1.clone());
        let mut takes_any = term.is_some();
        let term = term.unwrap_or(Expr::whole(0));
        let (mut room, mut least, mut most) = (term.clone(), term.clone(), term.clone());
        let mut set_aside = Expr::whole(0);
        for item in model.inner_items(id) {
            let (kinds, count) = match item {
                Item::Block(list) => (vec![list], model.shape.count(list).cloned()),
                Item::OneOf(arms) => (arms, None),
                _ => continue,
            };
            let Some([low, high]) = of_one_turn(scopes, &kinds, budget) else { continue };
            // A query comes once. An `until` has one turn at least, and sets aside its own.
            set_aside = set_aside + count.clone().unwrap_or(Expr::whole(0)) * low.clone();
            let count = count.unwrap_or(Expr::whole(1));
            let turns = Expr::op(Op::Max, count.clone(), Expr::whole(0));
            room = room + count * low.clone();
            least = least + turns.clone() * low;
            most = most + turns * high;
            takes_any = true;
        }
        takes_any.then(|| Need { budget, room, charge: set_aside + term, least, most })
    }

    /// With the `ranges` that the scope's steps have left.
    pub fn share(self, ranges: &Ranges) -> Share {
        let (least, most) = (ranges.of(&self.least).low, ranges.of(&self.most).high);
        Share { budget: self.budget, charge: self.charge, least, most }
    }
}

/// The least and the most that a turn of one of the `kinds` takes. None if none takes anything.
fn of_one_turn(scopes: &[ScopePlan], kinds: &[BlockId], budget: usize) -> Option<[Formula; 2]> {
    let shares = || kinds.iter().map(|kind| scopes[kind.0].share(budget));
    let least = shares().map(|share| share.map_or(Number::ZERO, |share| share.least)).min()?;
    let most = shares().map(|share| share.map_or(Number::ZERO, |share| share.most)).max()?;
    shares().any(|share| share.is_some()).then_some([least, most].map(Expr::Number))
}
