//! Binds the rules on whole lists: their structure, their routes, and what two of them share.

use super::binder::{Binder, stated};
use crate::input::model::{
    BlockId, Clause, Expr, FieldId, Kind, Mention, Predicate, Property, ROOT, Relation, Route,
    Structure, Term, Test, Variety, fields_of,
};

fn places_of(binder: &Binder, names: &[String]) -> Vec<(BlockId, Vec<FieldId>)> {
    let terms: Vec<_> = names.iter().map(|name| Expr::Var(Mention::plain(name))).collect();
    let places = binder.places(&terms.iter().collect::<Vec<_>>()).into_iter();
    places.map(|(scope, formulas)| (scope, formulas.iter().flat_map(fields_of).collect())).collect()
}

pub fn list(binder: &mut Binder, structure: Structure, names: &[String]) {
    let (shape, places) = (&binder.model.shape, places_of(binder, names));
    binder.is_whole &= !places.is_empty();
    for (scope, fields) in places {
        let are_all =
            |is_fit: fn(Kind) -> bool| fields.iter().all(|&field| is_fit(shape[field].kind));
        let are_ordered = are_all(|kind| !kind.has_text());
        let fits = fields.len() == names.len()
            && match structure {
                Structure::Distinct => true,
                Structure::Increasing | Structure::Sorted => are_ordered,
                Structure::Covering | Structure::Parents => {
                    let is_covered = |property: &Property| {
                        structure == Structure::Covering && matches!(property, Property::Among(_))
                    };
                    shape.count(scope).is_some()
                        && are_all(|kind| kind == Kind::Integer)
                        && stated(binder.model, &names[0]).all(is_covered)
                }
                _ => are_all(|kind| kind == Kind::Integer),
            };
        let is_one_string = names.len() == 1 && are_all(|kind| kind == Kind::Text);
        match shape.list_of(scope).map(|list| binder.model.scope(list)) {
            Some(list) if fits => {
                // A written `gen.rs` makes no tree, but keeps these bounds.
                if let (Structure::Parents, Some(count)) = (structure, shape.count(list)) {
                    let (root, last) = (Expr::whole(1), count.clone() + Expr::whole(1));
                    let bounds =
                        [Predicate::at_most(root, fields[0]), Predicate::at_most(fields[0], last)];
                    binder.tests.extend(bounds.map(|bound| (scope, Test::Compare(bound))));
                }
                binder.tests.push((scope, Test::List { structure, fields, list }))
            }
            None if fits && is_one_string => {
                binder.tests.push((scope, Test::LettersDiffer(fields[0], Variety::All)))
            }
            None if are_ordered && names.iter().all(|name| shape.named(name).len() == 1) => {
                let advice = "for two values write `a != b` or `a < b`";
                binder.refuse(format!("`{}` is one value, not a list; {advice}", names[0]))
            }
            _ => binder.is_whole = false,
        }
    }
}

pub fn reachable(binder: &mut Binder, ends: &[String; 2], from: &Term, to: Option<&Term>) {
    list(binder, if to.is_some() { Structure::Graph } else { Structure::ConnectedGraph }, ends);
    for (scope, test) in binder.tests.clone() {
        let Test::List { fields, list, .. } = test else { continue };
        let route = || {
            let outside = binder.model.outwards(scope).nth(1)?;
            let to = match to {
                Some(to) => Some(binder.formula(outside, to)?),
                None => None,
            };
            Some(Route { ends: [fields[0], fields[1]], from: binder.formula(outside, from)?, to })
        };
        match route() {
            Some(route) if list == scope => binder.tests.push((scope, Test::Route(route))),
            _ => binder.is_whole = false,
        }
    }
}

/// Within each data set.
pub fn disjoint(binder: &mut Binder, ours: &[String], theirs: &[String]) {
    let (model, places) = (binder.model, [ours, theirs].map(|names| places_of(binder, names)));
    let is_item = |(scope, fields): &(BlockId, Vec<FieldId>)| {
        let is_there =
            |&field| model.scope_of(field) == *scope && model.shape[field].kind == Kind::Integer;
        fields.len() == ours.len() && fields.iter().all(is_there)
    };
    if places.iter().any(|places| places.is_empty() || !places.iter().all(is_item)) {
        binder.is_whole = false;
        return;
    }
    for (home, ours) in &places[0] {
        for (other_home, theirs) in &places[1] {
            let holds_both =
                |&sets: &BlockId| model.holds(sets, *home) && model.holds(sets, *other_home);
            let whole = model.shape.data_sets().filter(holds_both).unwrap_or(ROOT);
            // Drawing knows an item only once its turn is over, so two of one turn need a rule too.
            if home == other_home {
                let differs = |(&a, &b)| vec![Predicate::new(a, Relation::Unequal, b)];
                let ways = ours.iter().zip(theirs).map(differs).collect();
                binder.tests.push((*home, Test::Clause(Clause { ways, elements: Vec::new() })));
            }
            if [*home, *other_home] != [whole; 2] {
                binder.tests.push((whole, Test::Disjoint([ours.clone(), theirs.clone()])));
            }
        }
    }
}
