//! Ties the names in `constraints` to what a solution reads, whatever it calls that.

use crate::input::case::{Plain, broken_rule};
use crate::input::model::{FieldId, Mistake, Model, Rule, Shape};
use crate::input::names::{POSITIONS, alike};
use crate::input::parse::bind;
use crate::input::planner::plan;

/// More names than this are tried in their own order only.
const MOST_REORDERED: usize = 4;

/// How a list of `a` is often called.
const PLURALS: [&str; 8] = ["s", "v", "n", "_list", "_vec", "vec", "list", "_s"];

/// For each field, the name that the rules have for it.
type Ties<'a> = Vec<Option<&'a str>>;

pub fn tie(shape: &Shape, rules: &[Rule], samples: &[&[u8]]) -> Result<Model, Mistake> {
    let mut names: Vec<&str> = Vec::new();
    for name in rules.iter().flat_map(|rule| rule.claim.names()) {
        let is_position = POSITIONS.contains(&name) && shape.named(name).is_empty();
        if !names.contains(&name) && !is_position {
            names.push(name);
        }
    }
    let (ties, aliases) = by_spelling(shape, &names);
    let other_name =
        |name: &str| aliases.iter().find(|(alias, _)| *alias == name).map(|(_, other)| *other);
    names.retain(|name| !ties.contains(&Some(name)) && other_name(name).is_none());
    let mut rules = rules.to_vec();
    for rule in &mut rules {
        rule.claim = rule.claim.renamed(|name| other_name(name).unwrap_or(name).into());
    }
    by_order(shape, &rules, &ties, &names, samples).map_or_else(|| tied(shape, &rules, &ties), Ok)
}

/// Also gives each name whose only field is another name's, with that other name.
fn by_spelling<'a>(shape: &Shape, names: &[&'a str]) -> (Ties<'a>, Vec<(&'a str, &'a str)>) {
    let mut ties: Ties = vec![None; shape.fields.len()];
    let mut aliases = Vec::new();
    let likeliest_first: [fn(&Shape, FieldId, &str) -> bool; 5] = [
        |shape, field, name| shape[field].name == name,
        |shape, field, name| shape[field].name.eq_ignore_ascii_case(name),
        |shape, field, name| alike(&shape[field].name, name),
        |shape, field, name| letter_of(shape, field).is_some_and(|letter| alike(&letter, name)),
        is_plural,
    ];
    for is_called in likeliest_first {
        for &name in names {
            for field in shape.field_ids().filter(|&field| is_called(shape, field, name)) {
                let mut rivals = shape.field_ids().filter(|other| ties[other.0] == Some(name));
                if rivals.any(|other| sees(shape, field, other) || sees(shape, other, field)) {
                    continue;
                }
                match ties[field.0] {
                    None => ties[field.0] = Some(name),
                    Some(first) => aliases.push((name, first)),
                }
            }
        }
    }
    aliases.retain(|&(name, _)| !ties.contains(&Some(name)));
    (ties, aliases)
}

fn sees(shape: &Shape, inner: FieldId, outer: FieldId) -> bool {
    shape.holds(shape[outer].block, shape[inner].block)
}

/// The `r` of `lr.1`, `l_r.1` or `lrs.1`.
fn letter_of(shape: &Shape, field: FieldId) -> Option<String> {
    let part_of_tuple = |field: FieldId| {
        let (tuple, place) = shape[field].name.split_once('.')?;
        Some((tuple, place.parse::<usize>().ok()?))
    };
    let (tuple, place) = part_of_tuple(field)?;
    let width =
        shape.field_ids().filter_map(part_of_tuple).filter(|(other, _)| *other == tuple).count();
    for stem in [""].iter().chain(&PLURALS).filter_map(|plural| tuple.strip_suffix(plural)) {
        if stem.split('_').count() == width {
            return stem.split('_').nth(place).map(String::from);
        } else if stem.chars().count() == width {
            return stem.chars().nth(place).map(String::from);
        }
    }
    None
}

fn is_plural(shape: &Shape, field: FieldId, name: &str) -> bool {
    let (variable, name) = (shape[field].name.to_lowercase(), name.to_lowercase());
    let Some(suffix) = variable.strip_prefix(&name) else { return false };
    let is_list = shape.list_of(shape[field].block).is_some();
    is_list && (PLURALS.contains(&suffix) || suffix == name || suffix == "i")
}

fn tied(shape: &Shape, rules: &[Rule], ties: &Ties) -> Result<Model, Mistake> {
    let mut shape = shape.clone();
    for (field, name) in shape.fields.iter_mut().zip(ties) {
        match name {
            Some(name) => field.name = name.to_string(),
            None if ties.contains(&Some(field.name.as_str())) => field.name.push('\''),
            None => {}
        }
    }
    bind(shape, rules.to_vec())
}

/// Where as many names as fields are left: in their order if the samples agree, or else in the one
/// order that they do agree with.
fn by_order(
    shape: &Shape,
    rules: &[Rule],
    ties: &Ties,
    names: &[&str],
    samples: &[&[u8]],
) -> Option<Model> {
    let mut fields: Vec<_> = shape.field_ids().filter(|field| ties[field.0].is_none()).collect();
    if fields.len() != names.len() {
        let is_part_of_tuple = |name: &str| name.contains('.') && !name.ends_with(".len");
        fields.retain(|&field| is_part_of_tuple(&shape[field].name));
    }
    if fields.len() != names.len() || names.is_empty() {
        return None;
    }
    let promises = rules.iter().filter(|rule| rule.claim.names().is_empty()).count();
    let attempt = |order: &[usize]| {
        let mut ties = ties.clone();
        for (field, &name) in fields.iter().zip(order) {
            ties[field.0] = Some(names[name]);
        }
        let model = tied(shape, rules, &ties).ok()?;
        let agrees = samples.iter().all(|sample| broken_rule(&model, &Plain, sample) == Ok(None));
        (model.not_enforced.len() <= promises && agrees && plan(&model).is_ok()).then_some(model)
    };
    let as_they_come = attempt(&Vec::from_iter(0..names.len()));
    if as_they_come.is_some() || names.len() > MOST_REORDERED {
        return as_they_come;
    }
    let mut models = Vec::from_iter(orders(names.len()).iter().filter_map(|order| attempt(order)));
    if models.len() == 1 { models.pop() } else { None }
}

/// Every order of the numbers below `count`.
fn orders(count: usize) -> Vec<Vec<usize>> {
    let Some(last) = count.checked_sub(1) else { return vec![Vec::new()] };
    let with_last = |order: Vec<usize>| {
        (0..count).map(move |at| [&order[..at], &[last], &order[at..]].concat())
    };
    orders(last).into_iter().flat_map(with_last).collect()
}
