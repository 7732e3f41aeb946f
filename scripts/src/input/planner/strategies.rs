//! Which inputs to try: how far the small ones reach, and the ways of being largest.

use crate::generator::source::{Fill, Reach};
use crate::input::draw::{Rivals, Spend, Strategy, TINY, spent_on, starts_range};
use crate::input::model::{Expr, FieldId, Item, Kind, Model, Number, Var, fields_of};
use crate::input::plan::{End, Plan, Purpose, Step};

/// For the small input with this number. Sizes grow slowly and stay small, as a brute force needs,
/// while from the start every fourth input has values anywhere within their bounds.
pub fn reach(model: &Model, number: u64) -> Reach {
    let shape = &model.shape;
    let depth = |field: FieldId| {
        let lists =
            shape.outwards(shape[field].block).filter(|&block| shape.list_of(block) == Some(block));
        lists.count() + usize::from(shape[field].kind == Kind::Text)
    };
    let depth = shape.field_ids().map(depth).max().unwrap_or(0).max(1);
    let len = match number % 7 {
        6 if number > 200 => {
            (((number / 8).min(400) as f64).powf(1.0 / depth as f64) as u64).clamp(TINY.len, 100)
        }
        _ => (2 + number / 8).min(TINY.len - 1),
    };
    let int = match number % 8 {
        3 | 7 => u64::MAX,
        0 => 2,
        2 if number > 50 => 100,
        6 if number > 100 => 10_000,
        _ => (2 + number / 2).min(TINY.int),
    };
    Reach { len, int }
}

/// The ways of being largest that can make a difference to this model, likeliest finds first.
pub fn strategies(model: &Model, plan: &Plan) -> Vec<Strategy> {
    let (random, greatest) = (Strategy::of(Fill::Random), Strategy::of(Fill::Greatest));
    let steps = || plan.scopes.iter().flat_map(|scope| &scope.steps);
    let mut all = Vec::from(Fill::ALL.map(Strategy::of));
    for list in model.shape.block_ids().filter(|&list| spent_on(plan, list).is_some()) {
        let spend =
            if model.shape.data_sets() == Some(list) { Spend::OnMany } else { Spend::OnFew };
        all.extend([Strategy { spend, ..random }, Strategy { spend, ..greatest }]);
    }
    if model.shape.data_sets().is_some() {
        all.push(Strategy { spend: Spend::OnFew, ..random });
    }
    if steps().any(|step| has_rival(plan, step)) {
        all.extend([Rivals::First, Rivals::Last].map(|rivals| Strategy { rivals, ..random }));
    }
    let is_widest = steps().any(|step| starts_range(plan, model.scope_of(step.field), step.field));
    all.extend(is_widest.then_some(Strategy { is_widest, ..greatest }));
    let items = model.shape.blocks.iter().flat_map(|block| &block.items);
    let kinds = items.map(|item| if let Item::OneOf(arms) = item { arms.len() } else { 0 }).max();
    for query in (0..kinds.filter(|&kinds| kinds > 1).unwrap_or(0)).map(Some) {
        all.extend([Strategy { query, ..random }, Strategy { query, is_widest, ..greatest }]);
    }
    let mut distinct = Vec::new();
    for strategy in all {
        if !distinct.contains(&strategy) {
            distinct.push(strategy);
        }
    }
    distinct
}

/// Whether a size's high end may fall as an earlier size rises.
fn has_rival(plan: &Plan, step: &Step) -> bool {
    let is_size = |field: FieldId| plan.purposes[field.0] != Purpose::Value;
    let mut highs = step.bounds_at(End::High);
    is_size(step.field)
        && highs.any(|high| {
            fields_of(&high.formula).into_iter().filter(|&other| is_size(other)).any(|other| {
                let at = |end: Number| {
                    high.formula.value(&|var| match *var {
                        Var::Field(own) if own == other => end,
                        _ => plan.ranges.of(&Expr::Var(*var)).high,
                    })
                };
                let range = plan.ranges.fields[other.0];
                at(range.high) < at(range.low)
            })
        })
}
