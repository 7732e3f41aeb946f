//! Names an input by what it holds, in the header's own terms: `n = 200000, all a equal`.

use super::strategy::Strategy;
use crate::generator::source::Fill;
use crate::input::case::Values;
use crate::input::model::{FieldId, Item, Kind, Model, ROOT};
use crate::input::plan::{Column, Plan, Purpose};

const MOST_NAMED: usize = 4;

/// Each size with its greatest value; or if there are none, each single integer.
pub fn sizes(model: &Model, plan: &Plan, values: &Values) -> String {
    let shape = &model.shape;
    let is_size = |field: &FieldId| {
        let has_letters =
            shape[*field].kind != Kind::Text || plan.ranges.fields[field.0].high > 10.into();
        plan.purposes[field.0] != Purpose::Value && has_letters
    };
    let mut fields: Vec<_> = shape.field_ids().filter(is_size).collect();
    if fields.is_empty() {
        fields.extend(shape.field_ids().filter(|&own| {
            shape[own].block == ROOT && matches!(shape[own].kind, Kind::Integer | Kind::Text)
        }));
    }
    let greatest = |field: FieldId| {
        Some(format!("{} = {}", shape.label(field), values.numbers[field.0].iter().max()?))
    };
    fields.into_iter().filter_map(greatest).take(MOST_NAMED).collect::<Vec<_>>().join(", ")
}

pub fn name(model: &Model, plan: &Plan, values: &Values, strategy: Strategy) -> String {
    let shape = &model.shape;
    let mut parts = Vec::from_iter(Some(sizes(model, plan, values)).filter(|own| !own.is_empty()));
    let columns = plan.scopes.iter().flat_map(|scope| &scope.columns);
    let graphs: Vec<_> = columns
        .filter_map(|own| if let Column::Edges(edges) = own { Some(edges) } else { None })
        .collect();
    for edges in graphs.iter().filter(|edges| edges.is_connected || strategy.fill != Fill::Random) {
        let tree = match strategy.fill {
            Fill::Greatest => "a path",
            Fill::Least => "a star",
            _ => "a random tree",
        };
        parts.push(if edges.is_tree { tree.into() } else { format!("{tree} and more edges") });
    }
    for item in shape.blocks.iter().flat_map(|block| &block.items) {
        if let (Item::OneOf(arms), Some(query)) = (item, strategy.query) {
            parts.push(format!(
                "only queries of kind {}",
                shape.leading_word(arms[query % arms.len()])
            ));
        }
    }
    let is_listed = |field: &FieldId| {
        let is_end = graphs.iter().any(|edges| edges.ends.contains(field));
        let is_value =
            plan.purposes[field.0] == Purpose::Value && values.numbers[field.0].len() > 1;
        !is_end && (is_value || shape[*field].kind == Kind::Text)
    };
    let listed = shape
        .field_ids()
        .filter(is_listed)
        .filter_map(|field| pattern(model, values, field, strategy));
    parts.extend(listed.take(2));
    parts.extend(strategy.is_widest.then(|| "the widest ranges".into()));
    parts.dedup();
    parts.join(", ")
}

fn pattern(model: &Model, values: &Values, field: FieldId, strategy: Strategy) -> Option<String> {
    let (name, numbers) = (&model.shape[field].name, &values.numbers[field.0]);
    if let Some(text) = values.texts[field.0].first() {
        let is_one_letter = text.len() > 1 && text.chars().all(|letter| text.starts_with(letter));
        return is_one_letter.then(|| format!("{name} of one letter"));
    }
    // A binary tree's helper field, whose least values hang each node from the one before.
    if let Some(tree) = name.strip_suffix(".shape") {
        return (strategy.fill == Fill::Least).then(|| format!("{tree} a path"));
    }
    let (first, last) = (numbers.first()?, numbers.last()?);
    Some(match strategy.fill {
        Fill::Greatest if numbers.iter().all(|own| own == first) => {
            format!("all {name} equal (greatest)")
        }
        Fill::Least if numbers.iter().all(|own| own == first) => {
            format!("all {name} equal (least)")
        }
        Fill::Random => format!("{name} at random"),
        _ if first < last => format!("{name} rising"),
        _ if first > last => format!("{name} falling"),
        _ => return None,
    })
}
