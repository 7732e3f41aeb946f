//! Ties the names in `constraints` to what a solution reads, whatever it calls that.

use crate::input::case::{Plain, broken_rule};
use crate::input::model::{FieldId, Mistake, Model, Rule, Shape};
use crate::input::parse::bind;
use crate::input::planner::plan;

/// More names than this are tried in their own order only.
const MOST_REORDERED: usize = 4;

/// How a list of `a` is often called.
const PLURALS: [&str; 8] = ["s", "v", "n", "_list", "_vec", "vec", "list", "_s"];

/// For each field, the name that the rules have for it.
type Ties = Vec<Option<String>>;

pub fn tie(shape: &Shape, rules: &[Rule], samples: &[&[u8]]) -> Result<Model, Mistake> {
    let mut names: Vec<String> = Vec::new();
    for name in rules.iter().flat_map(|rule| rule.claim.names()) {
        if !names.iter().any(|own| own == name) && (name != "i" || !shape.named("i").is_empty()) {
            names.push(name.into());
        }
    }
    let (mut ties, mut aliases): (Ties, Vec<(String, String)>) =
        (vec![None; shape.fields.len()], Vec::new());
    let ways: [fn(&Shape, FieldId, &str) -> bool; 4] = [
        |shape, field, name| shape[field].name == name,
        |shape, field, name| shape[field].name.eq_ignore_ascii_case(name),
        |shape, field, name| {
            letter_of(shape, field).is_some_and(|own| own.eq_ignore_ascii_case(name))
        },
        is_plural,
    ];
    for (way, name) in ways.iter().flat_map(|way| names.iter().map(move |name| (way, name))) {
        for field in shape.field_ids().filter(|&field| way(shape, field, name)) {
            let mut rivals = shape.field_ids().filter(|other| ties[other.0].as_ref() == Some(name));
            let is_taken =
                rivals.any(|other| sees(shape, field, other) || sees(shape, other, field));
            match &ties[field.0] {
                _ if is_taken => {}
                None => ties[field.0] = Some(name.clone()),
                Some(first) if !ties.contains(&Some(name.clone())) => {
                    aliases.push((name.clone(), first.clone()))
                }
                Some(_) => {}
            }
        }
    }
    aliases.retain(|alias| !ties.contains(&Some(alias.0.clone())));
    names.retain(|name| {
        !ties.contains(&Some(name.clone())) && !aliases.iter().any(|alias| alias.0 == *name)
    });
    let rename = |name: &str| {
        aliases.iter().find(|alias| alias.0 == name).map_or(name, |alias| &alias.1).to_owned()
    };
    let rules: Vec<_> = rules
        .iter()
        .map(|rule| Rule { claim: rule.claim.renamed(rename), ..rule.clone() })
        .collect();
    by_order(shape, &rules, &ties, &names, samples).map_or_else(|| tied(shape, &rules, &ties), Ok)
}

fn sees(shape: &Shape, inner: FieldId, outer: FieldId) -> bool {
    shape.holds(shape[outer].block, shape[inner].block)
}

/// The `r` of `lr.1`, `l_r.1` or `lrs.1`.
fn letter_of(shape: &Shape, field: FieldId) -> Option<String> {
    let (tuple, at) = shape[field].name.split_once('.')?;
    let in_tuple = |&own: &FieldId| {
        shape[own]
            .name
            .split_once('.')
            .is_some_and(|(own, at)| own == tuple && at.parse::<usize>().is_ok())
    };
    let (at, width): (usize, _) = (at.parse().ok()?, shape.field_ids().filter(in_tuple).count());
    let stems = [""].iter().chain(&PLURALS).filter_map(|plural| tuple.strip_suffix(plural));
    let spellings = stems.flat_map(|stem| {
        [stem.split('_').map(String::from).collect(), stem.chars().map(String::from).collect()]
    });
    spellings.into_iter().find(|parts: &Vec<_>| parts.len() == width)?.get(at).cloned()
}

fn is_plural(shape: &Shape, field: FieldId, name: &str) -> bool {
    let (own, name) = (shape[field].name.to_lowercase(), name.to_lowercase());
    let suffix = own.strip_prefix(&name).filter(|_| shape.list_of(shape[field].block).is_some());
    suffix.is_some_and(|suffix| PLURALS.contains(&suffix) || suffix == name || suffix == "i")
}

fn tied(shape: &Shape, rules: &[Rule], ties: &Ties) -> Result<Model, Mistake> {
    let mut shape = shape.clone();
    for (field, name) in shape.fields.iter_mut().zip(ties) {
        match name {
            Some(name) => field.name.clone_from(name),
            None if ties.contains(&Some(field.name.clone())) => field.name.push('\''),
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
    names: &[String],
    samples: &[&[u8]],
) -> Option<Model> {
    let mut fields: Vec<_> = shape.field_ids().filter(|field| ties[field.0].is_none()).collect();
    if fields.len() != names.len() {
        fields
            .retain(|&field| shape[field].name.rsplit_once('.').is_some_and(|(_, at)| at != "len"));
    }
    if fields.len() != names.len() || names.is_empty() {
        return None;
    }
    let promises = rules.iter().filter(|rule| rule.claim.names().is_empty()).count();
    let attempt = |order: &[usize]| {
        let mut ties = ties.clone();
        fields
            .iter()
            .zip(order)
            .for_each(|(field, &name)| ties[field.0] = Some(names[name].clone()));
        let model =
            tied(shape, rules, &ties).ok().filter(|model| model.not_enforced.len() <= promises)?;
        let agrees = samples.iter().all(|sample| broken_rule(&model, &Plain, sample) == Ok(None));
        (agrees && plan(&model).is_ok()).then_some(model)
    };
    attempt(&Vec::from_iter(0..names.len())).or_else(|| {
        let orders = if names.len() <= MOST_REORDERED { orders(names.len()) } else { Vec::new() };
        let mut models: Vec<_> = orders.iter().filter_map(|order| attempt(order)).collect();
        models.pop().filter(|_| models.is_empty())
    })
}

/// Every order of the numbers below `count`.
fn orders(count: usize) -> Vec<Vec<usize>> {
    let Some(last) = count.checked_sub(1) else { return vec![Vec::new()] };
    let with_last = |order: Vec<usize>| {
        (0..count).map(move |at| [&order[..at], &[last], &order[at..]].concat())
    };
    orders(last).into_iter().flat_map(with_last).collect()
}
