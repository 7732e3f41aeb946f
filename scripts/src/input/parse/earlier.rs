//! Binds the values that a rule looks up among those before it: `t <= l[s]`, `a[i][j] = a[j][i]`.

use super::binder::{Binder, earlier_list};
use super::links::Comparison;
use crate::input::model::{
    BlockId, Clause, Element, Expr, Formula, Mention, Predicate, Relation, Seat, Subscript, Var,
};
use crate::input::planner::positions_in;

/// The `l[s]` of `t <= l[s]`.
pub fn earlier_item(binder: &Binder, scope: BlockId, mention: &Mention) -> Option<Element> {
    let (model, field) = (binder.model, earlier_list(binder.model, scope, mention)?);
    let [Subscript::At(position)] = &mention.subscripts[..] else { return None };
    if position.vars().iter().any(|inner| !inner.subscripts.is_empty()) {
        return None;
    }
    let most = model.shape.count(model.scope_of(field))?.clone();
    let back = most.clone() - binder.formula(scope, position)? + Formula::whole(1);
    Some(Element { field, seat: Seat::Earlier { back, most } })
}

/// Whether a clause that looks back has a value to draw once all that it looks up is known.
pub fn can_be_drawn(binder: &Binder, scope: BlockId, clause: &Clause) -> bool {
    let is_earlier = |element: &Element| matches!(element.seat, Seat::Earlier { .. });
    let positions = positions_in(clause);
    let mut fields = clause.ways.iter().flatten().flat_map(Predicate::fields);
    clause.elements.iter().all(is_earlier)
        && fields.any(|field| binder.model.scope_of(field) == scope && !positions.contains(&field))
}

/// `a[i][j] = a[j][i]` of a square table: each value below the diagonal repeats an earlier one.
pub fn symmetry(binder: &Binder, scope: BlockId, ways: &[Vec<Comparison>]) -> Option<Clause> {
    let (model, [way]) = (binder.model, ways) else { return None };
    let [Comparison { left: Expr::Var(a), relation: Relation::Equal, right: Expr::Var(b), .. }] =
        &way[..]
    else {
        return None;
    };
    let field = model.visible(scope, &a.name)?;
    let (&[columns, rows], [i, j]) = (&model.shape.lists_around(field)[..], &a.subscripts[..])
    else {
        return None;
    };
    let mirrored = Mention { subscripts: vec![j.clone(), i.clone()], ..Mention::plain(&a.name) };
    let are_running = i != j && i.offset() == Some(0) && j.offset() == Some(0);
    let side = model.shape.count(rows).filter(|&side| model.shape.count(columns) == Some(side))?;
    if *b != mirrored || a.bars || !are_running || model.shape[field].kind.has_text() {
        return None;
    }
    let position = |list| Expr::Var(Var::Position(model.scope(list)));
    let back = (position(rows) - position(columns)) * (side.clone() - Formula::whole(1));
    let seat = Seat::Earlier { back, most: Formula::whole(i64::MAX.into()) };
    let repeats = Predicate::new(field, Relation::Equal, Expr::Var(Var::Element(field, 0)));
    Some(Clause { ways: vec![vec![repeats]], elements: vec![Element { field, seat }] })
}
