//! Takes a chain apart into comparisons of two terms.

use crate::input::model::{Relation, Term};

#[derive(Clone)]
pub struct Comparison {
    pub left: Term,
    pub relation: Relation,
    pub right: Term,
    /// Whether `right` is the code of a letter.
    pub has_letter: bool,
}

/// Each comparison that a chain makes, with the terms that it passes over.
pub fn links(groups: &[Vec<Term>], relations: &[Relation]) -> Vec<(Comparison, Vec<Term>)> {
    let mut links = Vec::new();
    let mut link = |lefts: &[Term], relation, rights: &[Term], between: &[Term]| {
        for left in lefts {
            for right in rights {
                let (left, right) = (left.clone(), right.clone());
                let comparison = Comparison { left, relation, right, has_letter: false };
                links.push((comparison, between.to_vec()));
            }
        }
    };
    // In `1 <= u != v <= n`, both `u` and `v` have both bounds.
    let (mut merged, mut orders) = (vec![groups[0].clone()], Vec::new());
    let are_named = |group: &[Term]| group.iter().all(|term| !term.vars().is_empty());
    for (&relation, group) in relations.iter().zip(&groups[1..]) {
        let last = merged.last_mut().expect("there is a first");
        if relation == Relation::Unequal && are_named(last) && are_named(group) {
            link(last, relation, group, &[]);
            last.extend_from_slice(group);
        } else {
            merged.push(group.clone());
            orders.push(relation);
        }
    }
    for first in 0..merged.len() {
        let mut relation = Relation::Equal;
        for last in first + 1..merged.len() {
            let Some(through) = relation.then(orders[last - 1]) else { break };
            relation = through;
            link(&merged[first], relation, &merged[last], &merged[first + 1..last].concat());
        }
    }
    links
}
