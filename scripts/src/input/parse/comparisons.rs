//! Binds a chain, as one comparison for each two of its terms that it relates.

use super::binder::{Binder, earlier_list};
use super::clauses;
use super::links::{Comparison, links};
use crate::input::model::{
    BlockId, Expr, Formula, Mention, Predicate, Relation, Subscript, Term, Test, Var,
};

pub fn chain(binder: &mut Binder, groups: &[Vec<Term>], relations: &[Relation]) {
    // `1 <= a <= n <= 100` is where `n` gets its bounds; `1 <= u < v <= n` speaks of edges only.
    let is_fixed = |group: &Vec<Term>| group.iter().all(|term| term.vars().is_empty());
    let defines_all = is_fixed(&groups[0]) && is_fixed(&groups[groups.len() - 1]);
    let has_neighbours = offsets(&groups.iter().flatten().collect::<Vec<_>>()).len() > 1;
    for (comparison, between) in links(groups, relations) {
        let sides = [&comparison.left, &comparison.right];
        let places = binder.places(&sides);
        binder.is_whole &= !places.is_empty() || !between.is_empty();
        // The `a[i+1] <= 9` of `a[i] < a[i+1] <= 9` is meant of every value.
        let shifts = offsets(&sides);
        let is_shifted = shifts.len() > 1 || !has_neighbours && shifts.iter().any(|&by| by != 0);
        let (model, mentions) = (binder.model, [sides[0].vars(), sides[1].vars()].concat());
        let looks_back =
            |scope| mentions.iter().any(|mention| earlier_list(model, scope, mention).is_some());
        let is_pinned = comparison.relation == Relation::Equal
            && sides.iter().any(|side| side.number().is_some());
        for (scope, formulas) in places {
            // Terms that are not neighbours are compared only where none between them is read.
            let is_read = |term: &Term| {
                let is_inside = |place: &(BlockId, _)| binder.model.holds(scope, place.0);
                binder.formula(scope, term).is_some()
                    || !defines_all && binder.places(&[term]).iter().any(is_inside)
            };
            let is_skipped = match between.first() {
                // The plan carries no bound along a chain from a value that is looked up.
                Some(term) if binder.places(&[term]).iter().any(|place| looks_back(place.0)) => {
                    !looks_back(scope)
                }
                // Under `a[1] = a[n] = 0`, the first has to know its value when it is drawn.
                _ if is_pinned && clauses::needs_clause(binder, scope, &sides) => false,
                _ => between.iter().any(is_read),
            };
            if is_skipped {
                continue;
            }
            if is_shifted || clauses::needs_clause(binder, scope, &sides) {
                clauses::bind_at(binder, scope, &[vec![comparison.clone()]]);
            } else {
                compare(binder, scope, &comparison, formulas);
            }
        }
    }
}

/// The different amounts by which running subscripts are shifted, as 0 and 1 in `a[i] < a[i+1]`.
fn offsets(terms: &[&Term]) -> Vec<i64> {
    let mut offsets = Vec::new();
    for mention in terms.iter().flat_map(|term| term.vars()) {
        let offset = mention.subscripts.iter().filter_map(Subscript::offset);
        let offset = offset.reduce(|a, b| if b == 0 { a } else { b });
        offsets.extend(offset.filter(|offset| !offsets.contains(offset)));
    }
    offsets
}

fn compare(
    binder: &mut Binder,
    scope: BlockId,
    Comparison { left, relation, right, .. }: &Comparison,
    sides: Vec<Formula>,
) {
    let mut strings = [left.vars(), right.vars()].concat();
    strings.retain(|mention| binder.is_text(scope, mention));
    let test = match (&strings[..], &sides[..]) {
        ([], _) => Test::Compare(Predicate::new(sides[0].clone(), *relation, sides[1].clone())),
        ([_, _], &[Expr::Var(Var::Field(a)), Expr::Var(Var::Field(b))])
            if *relation == Relation::Unequal =>
        {
            Test::Differ(a, b)
        }
        ([Mention { name, .. }, ..], _) => {
            return binder.refuse(format!("`{name}` is a string; its length is `|{name}|`"));
        }
    };
    binder.tests.push((scope, test));
}
