//! Ties rules to a shape: each name becomes the field that it means at each place.

use super::binder::{Binder, stated};
use super::implied::add_what_the_shape_implies;
use super::joins::join_related_lists;
use super::kinds::{is_plain_integer, settle_kinds};
use super::totals::is_of_all;
use super::{clauses, comparisons, show, structures, totals};
use crate::input::model::{
    BRACKETS, Claim, Clause, Constraint, Expr, FieldId, Formula, Kind, Mistake, Model, Op, Origin,
    Predicate, Property, ROOT, Relation, Rule, Shape, Term, Test, fields_of,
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
        let mut binder = Binder::new(&model, rule);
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
        Claim::FirstLetters { string, count, letters } => {
            first_letters(binder, string, count, letters)
        }
        Claim::List(structure, names) => structures::list(binder, *structure, names),
        Claim::Disjoint(lists) => {
            for (at, ours) in lists.iter().enumerate() {
                lists[at + 1..]
                    .iter()
                    .for_each(|theirs| structures::disjoint(binder, ours, theirs));
            }
        }
        Claim::Remainder { term, of, is } => remainder(binder, term, of, *is),
        Claim::Reachable { ends, from, to } => {
            structures::reachable(binder, ends, from, to.as_ref())
        }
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

fn first_letters(binder: &mut Binder, string: &str, count: &Term, letters: &[char]) {
    let fields = binder.model.shape.named(string);
    binder.is_whole &= !fields.is_empty();
    for field in fields {
        has(binder, field, &Property::ConsistsOf(letters.into()));
        let scope = binder.model.scope_of(field);
        let (Some(count), true) = (binder.formula(scope, count), is_of_all(count)) else {
            binder.is_whole = false;
            continue;
        };
        binder
            .tests
            .push((scope, Test::Compare(Predicate::at_most(Formula::whole(1), count.clone()))));
        binder.tests.push((scope, Test::FirstLetters(field, count, letters.into())));
    }
}

fn remainder(binder: &mut Binder, term: &Term, of: &Term, is: i64) {
    let places = binder.places(&[term, of]);
    binder.is_whole &= !places.is_empty();
    for (scope, sides) in places {
        let (shape, [dividend, divisor]) = (&binder.model.shape, [&sides[0], &sides[1]]);
        let mut fields = fields_of(dividend).into_iter().chain(fields_of(divisor));
        if clauses::needs_clause(binder, scope, &[term, of])
            || !is_of_all(term)
            || !is_of_all(of)
            || fields.any(|field| shape[field].kind != Kind::Integer)
        {
            binder.is_whole = false;
            continue;
        }
        let quotient = Expr::op(Op::Quotient, dividend.clone(), divisor.clone());
        let multiple = divisor.clone() * quotient + Formula::whole(is.into());
        let ways = vec![vec![Predicate::new(dividend.clone(), Relation::Equal, multiple)]];
        binder.tests.push((scope, Test::Clause(Clause { ways, elements: Vec::new() })));
    }
}
