//! Lists of one length that a rule relates, as `a <= b` does `a[n]` and `b[n]`, become one scope.

use crate::input::model::{BlockId, Claim, FieldId, Model, Term};

pub fn join_related_lists(model: &mut Model) {
    for rule in model.rules.clone() {
        for names in related(&rule.claim) {
            let fields: Vec<_> = names.iter().flat_map(|name| model.shape.named(name)).collect();
            for &first in &fields {
                fields.iter().for_each(|&second| join(model, first, second));
            }
        }
    }
}

/// Each mention of a name, in order.
pub fn names_in(terms: &[&Term]) -> Vec<String> {
    terms.iter().flat_map(|term| term.vars()).map(|var| var.name.clone()).collect()
}

/// The sets of names whose values a claim compares with one another.
fn related(claim: &Claim) -> Vec<Vec<String>> {
    match claim {
        Claim::Chain { groups, .. } => {
            let mut sets = Vec::new();
            for neighbours in groups.windows(2) {
                for left in &neighbours[0] {
                    sets.extend(neighbours[1].iter().map(|right| names_in(&[left, right])));
                }
            }
            sets
        }
        Claim::Sum { terms, beside, .. } => {
            let summed = terms.iter().map(|term| names_in(&[term]));
            summed.chain(beside.iter().flat_map(related)).collect()
        }
        Claim::Either(ways) if ways.len() == 1 => ways[0].iter().flat_map(related).collect(),
        Claim::Disjoint(lists) => lists.clone(),
        Claim::Either(_) | Claim::List(..) | Claim::Remainder { .. } | Claim::Reachable { .. } => {
            vec![claim.names().into_iter().map(String::from).collect()]
        }
        _ => Vec::new(),
    }
}

/// Joins the lists around two fields, from the outermost inwards, while their lengths are equal.
fn join(model: &mut Model, first: FieldId, second: FieldId) {
    let sees = |field, other: FieldId| {
        model.visible(model.scope_of(field), &model.shape[other].name).is_some()
    };
    if sees(first, second) || sees(second, first) {
        return;
    }
    let [ours, theirs] = [first, second].map(|field| inwards(model, model.shape[field].block));
    for (ours, theirs) in ours.into_iter().zip(theirs) {
        let (ours, theirs) = (model.scope(ours), model.scope(theirs));
        let count = model.shape.count(ours);
        if ours != theirs && (count.is_none() || count != model.shape.count(theirs)) {
            break;
        }
        let joined = model.scopes.iter_mut().filter(|scope| **scope == ours.max(theirs));
        joined.for_each(|scope| *scope = ours.min(theirs));
    }
}

/// The scope of a block and those around it, outermost first.
pub fn inwards(model: &Model, block: BlockId) -> Vec<BlockId> {
    let mut scopes: Vec<_> = model.outwards(block).collect();
    scopes.reverse();
    scopes
}
