//! Ties rules to a shape: each name becomes the field that it means at each place.

use super::binder::{Binder, stated};
use super::implied::add_what_the_shape_implies;
use super::joins::join_related_lists;
use super::kinds::{is_plain_integer, settle_kinds};
use super::{clauses, comparisons, show, totals};
use crate::input::model::{
    BRACKETS, BlockId, Claim, Constraint, Expr, FieldId, Formula, Kind, Mention, Mistake, Model,
    Origin, Predicate, Property, ROOT, Route, Rule, Shape, Structure, Term, Test, Variety,
    fields_of,
};

/// A rule that names no field, or that fits no place in the shape, is kept as not enforced.
/// One that does not suit the header's shape is a mistake. With a shape that is taken from a
/// solution, it too is only not enforced.
pub fn bind(mut shape: Shape, rules: Vec<Rule>) -> Result<Model, Mistake> {
    settle_kinds(&mut shape, &rules);
    let is_from_header = shape.fields.iter().any(|field| field.rust_type.is_none());
    let scopes = shape.block_ids().collect();
    let (constraints, not_enforced, guessed, guessed_highs) = Default::default();
    let mut model =
        Model { shape, rules, constraints, not_enforced, guessed, guessed_highs, scopes };
    join_related_lists(&mut model);
    for (number, rule) in model.rules.clone().iter().enumerate() {
        let mut binder = Binder::new(&model, &rule.text);
        claim(&mut binder, &rule.claim);
        let Binder { tests, is_whole, refusal, .. } = binder;
        if is_from_header && let Some(cause) = refusal {
            return Err(rule.mistake(cause));
        }
        if !is_whole {
            model.not_enforced.push(rule.text.trim_start_matches('#').trim().into());
        }
        for (scope, test) in tests {
            model.constraints.push(Constraint { scope, test, origin: Origin::Rule(number) });
        }
    }
    add_what_the_shape_implies(&mut model);
    Ok(model)
}

fn claim(binder: &mut Binder, stated: &Claim) {
    match stated {
        Claim::Promise => binder.is_whole = false,
        Claim::Chain { groups, relations } => comparisons::chain(binder, groups, relations),
        Claim::Sum { terms, bounds, per_data_set, beside } => {
            beside.iter().for_each(|chain| claim(binder, chain));
            for term in terms {
                for (relation, bound) in bounds {
                    totals::sum(binder, term, *relation, bound, *per_data_set);
                }
            }
        }
        Claim::Count { counted, bounds } => totals::count(binder, counted, bounds),
        Claim::Letter { .. } => clauses::either(binder, &[vec![stated.clone()]]),
        Claim::Either(ways) if ways.len() == 1 => {
            ways[0].iter().for_each(|part| claim(binder, part))
        }
        Claim::Either(ways) => clauses::either(binder, ways),
        Claim::Each(names, property) => {
            for name in names {
                let fields = binder.model.shape.named(name);
                binder.is_whole &= !fields.is_empty();
                fields.into_iter().for_each(|field| has(binder, field, property));
            }
        }
        Claim::List(structure, names) => list(binder, *structure, names),
        Claim::Reachable { ends, from, to } => reachable(binder, ends, from, to.as_ref()),
    }
}

fn has(binder: &mut Binder, field: FieldId, property: &Property) {
    let (model, scope) = (binder.model, binder.model.scope_of(field));
    let (name, kind) = (&model.shape[field].name, model.shape[field].kind);
    let mut tests = vec![Test::Has(field, property.clone())];
    match property {
        Property::Among(words) => {
            let is_value = |word: &&String| {
                !model.shape.named(word).is_empty() && !binder.text.contains(['"', '\''])
            };
            if let Some(value) = words.iter().find(is_value)
                && let Some(number) = words.iter().find(|word| is_plain_integer(word))
            {
                let form = format!("{name} = {number} or {name} = {value}");
                return binder.refuse(format!("a set holds no names; write `{form}`"));
            }
            let is_of_letters =
                ["_i", "[i]"].iter().any(|end| binder.text.contains(&format!("{name}{end}")));
            if is_of_letters && scope == ROOT {
                let letters = Property::ConsistsOf(words.concat().chars().collect());
                let form = show(&Claim::Each(vec![name.clone()], letters));
                return binder
                    .refuse(format!("`{name}` is no list; for its letters write `{form}`"));
            }
        }
        Property::Prime if kind != Kind::Integer => {
            return binder.refuse(format!("`{name}` is no integer of 64 bits"));
        }
        Property::Prime => tests.push(Test::Compare(Predicate::at_most(Formula::whole(2), field))),
        Property::Balanced => {
            let is_bracket = |c: &char| BRACKETS.iter().any(|pair| [pair.0, pair.1].contains(c));
            let letters = stated(model, name).find_map(|property| match property {
                Property::ConsistsOf(letters) => Some(letters),
                _ => None,
            });
            if letters.is_none() {
                tests.push(Test::Has(field, Property::ConsistsOf(vec!['(', ')'])));
            }
            if letters.is_none_or(|letters| letters.iter().all(is_bracket)) {
                tests.push(Test::Has(field, Property::Remainder { of: 2, is: 0 }));
            }
        }
        _ => {}
    }
    binder.tests.extend(tests.into_iter().map(|test| (scope, test)));
}

fn places_of(binder: &Binder, names: &[String]) -> Vec<(BlockId, Vec<FieldId>)> {
    let terms: Vec<_> = names.iter().map(|name| Expr::Var(Mention::plain(name))).collect();
    let places = binder.places(&terms.iter().collect::<Vec<_>>()).into_iter();
    places.map(|(scope, formulas)| (scope, formulas.iter().flat_map(fields_of).collect())).collect()
}

fn list(binder: &mut Binder, structure: Structure, names: &[String]) {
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
                _ => are_all(|kind| kind == Kind::Integer),
            };
        let is_one_string = names.len() == 1 && are_all(|kind| kind == Kind::Text);
        match shape.list_of(scope).map(|list| binder.model.scope(list)) {
            Some(list) if fits => {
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

fn reachable(binder: &mut Binder, ends: &[String; 2], from: &Term, to: Option<&Term>) {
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
