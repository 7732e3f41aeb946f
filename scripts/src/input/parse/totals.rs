//! Binds sums and counts, each to the outermost scope that can see its bounds.

use super::binder::{Binder, stated_words};
use super::joins::inwards;
use super::scanner::name_of_all;
use crate::input::model::{
    BlockId, Count, Counted, Kind, Model, ROOT, Relation, Repeat, Sought, Term, Test,
};

/// Whether no name in it is one element, or a neighbour.
pub fn is_of_all(term: &Term) -> bool {
    term.vars().into_iter().all(|mention| name_of_all(mention.clone()).is_ok())
}

pub fn sum(binder: &mut Binder, term: &Term, relation: Relation, bound: &Term, per_data_set: bool) {
    let model = binder.model;
    let places = binder.places(&[term]).into_iter();
    let terms: Vec<_> = places.map(|(scope, mut formulas)| (scope, formulas.remove(0))).collect();
    let whole = terms.first().and_then(|(first, _)| {
        let scopes = inwards(model, *first);
        // The outermost list holds the data sets, unless the sum is over that very list.
        let has_sets = scopes.len() > 2 || scopes.get(1).copied() == model.shape.data_sets();
        let outside = usize::from(per_data_set && has_sets && scopes.len() > 1);
        let mut scopes = scopes.into_iter().skip(outside);
        scopes.find_map(|scope| Some((scope, binder.formula(scope, bound)?)))
    });
    let holds_all = |scope| {
        terms.iter().all(|term| model.holds(scope, term.0)) && is_of_all(term) && is_of_all(bound)
    };
    match whole {
        Some((scope, bound)) if holds_all(scope) => {
            binder.tests.push((scope, Test::Sum { terms, relation, bound }));
        }
        _ => binder.is_whole = false,
    }
}

pub fn count(binder: &mut Binder, counted: &Counted, bounds: &[(Relation, Term)]) {
    let model = binder.model;
    let sought = match sought(model, counted) {
        Ok(sought) => sought,
        Err(cause) => return binder.refuse(cause),
    };
    let homes: Vec<_> = match &sought {
        Sought::Query(arms) => arms.clone(),
        _ => sought.fields().iter().map(|&field| model.scope_of(field)).collect(),
    };
    // Where each data set has one number, they are the rows of one problem.
    let is_letter = matches!(sought, Sought::Letter(..));
    let sets = model.shape.data_sets().filter(|&sets| is_letter || !homes.contains(&sets));
    let outermost = sets.unwrap_or(ROOT);
    let bounds_at = |scope| -> Option<Vec<_>> {
        let bound = |(relation, term): &(Relation, Term)| {
            let is_fit = *relation != Relation::Unequal && is_of_all(term);
            if is_fit { Some((*relation, binder.formula(scope, term)?)) } else { None }
        };
        bounds.iter().map(bound).collect()
    };
    let scopes = inwards(model, homes[0]).into_iter().skip_while(|&scope| scope != outermost);
    let mut scopes = scopes.filter(|&scope| homes.iter().all(|&home| model.holds(scope, home)));
    match scopes.find_map(|scope| Some((scope, bounds_at(scope)?))) {
        Some((scope, bounds)) if is_letter || !homes.contains(&scope) => {
            binder.tests.push((scope, Test::Count(Count { sought, bounds })))
        }
        _ => binder.is_whole = false,
    }
}

/// It has one field or kind of query at least.
fn sought(model: &Model, counted: &Counted) -> Result<Sought, String> {
    let shape = &model.shape;
    let (word, name) = match counted {
        Counted::Value { word, name } => (word, name),
        Counted::Query(word) => {
            let is_arm = |&block: &BlockId| shape[block].repeat == Repeat::When(word.clone());
            let arms: Vec<_> = shape.block_ids().filter(is_arm).collect();
            if arms.is_empty() {
                return Err(format!("no line under `one of:` starts with `{word}`"));
            }
            return Ok(Sought::Query(arms));
        }
    };
    let fields = shape.named(name);
    let first = *fields.first().ok_or_else(|| format!("nothing is called `{name}`"))?;
    let letters: Vec<_> = word.chars().collect();
    match (shape[first].kind, stated_words(model, first), &letters[..], word.parse()) {
        (Kind::Text, Some(words), ..) if words.contains(word) => {
            Ok(Sought::Word(fields, word.clone()))
        }
        (Kind::Text, None, &[letter], _) => Ok(Sought::Letter(fields, letter)),
        (Kind::Integer, .., Ok(number)) => Ok(Sought::Number(fields, number)),
        (Kind::Text, Some(_), ..) => Err(format!("`{word}` is not one of the words of `{name}`")),
        (Kind::Text, ..) => {
            Err("only one letter can be counted, as in `count of @ in row = 1`".into())
        }
        _ => Err(format!(
            "`{word}` is no integer; if `{name}` is a string, say so as in `{name} consists of a-z`"
        )),
    }
}
