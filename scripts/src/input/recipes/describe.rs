//! Names an input by what it holds, in the header's own terms: `n = 200000, a in a zigzag`.

use crate::generator::source::Fill;
use crate::input::case::Values;
use crate::input::draw::{Pattern, Queries, QueryOrder, Recipe};
use crate::input::family::Twist;
use crate::input::model::{FieldId, Item, Kind, Model, ROOT, Shape};
use crate::input::plan::{Column, Edges, Plan, Purpose};
use std::fmt;

const MOST_SIZES: usize = 4;
const MOST_FILLS: usize = 2;

/// Each size of an input with its greatest value; or if there are none, each single integer.
#[derive(Clone, Debug, Default)]
pub struct Sizes {
    pub named: Vec<(String, i64)>,
    /// Their product, by which inputs compare. Many data sets do not make any one of them large.
    pub bulk: u128,
}

impl Sizes {
    pub fn of(model: &Model, plan: &Plan, values: &Values) -> Sizes {
        let shape = &model.shape;
        let is_size = |&field: &FieldId| {
            let is_short_word =
                shape[field].kind == Kind::Text && plan.ranges.fields[field.0].high <= 10.into();
            plan.purposes[field.0] != Purpose::Value && !is_short_word
        };
        let is_single = |&field: &FieldId| {
            shape[field].block == ROOT && !matches!(shape[field].kind, Kind::Real { .. })
        };
        let mut fields: Vec<_> = shape.field_ids().filter(is_size).collect();
        if fields.is_empty() {
            fields.extend(shape.field_ids().filter(is_single));
        }
        let counts_data_sets =
            |field: FieldId| shape.data_sets().is_some() && shape[field].block == ROOT;
        let mut sizes = Sizes { named: Vec::new(), bulk: 1 };
        for &field in fields.iter().take(MOST_SIZES) {
            let Some([_, greatest]) = values.extremes(field) else { continue };
            let is_huge = matches!(shape[field].kind, Kind::Huge { .. });
            let texts = if is_huge { &values.texts[field.0][..] } else { &[] };
            match texts.iter().map(String::len).max() {
                Some(digits) if digits > 18 => {
                    sizes.add(format!("digits of {}", shape[field].name), digits as i64);
                    sizes.bulk = sizes.bulk.saturating_mul(1 << 60);
                }
                _ if counts_data_sets(field) && fields.len() > 1 => {
                    sizes.named.push((shape.label(field), greatest));
                }
                _ => sizes.add(shape.label(field), greatest),
            }
        }
        sizes
    }

    fn add(&mut self, label: String, size: i64) {
        self.bulk = self.bulk.saturating_mul(size.max(0) as u128 + 1);
        self.named.push((label, size));
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let each: Vec<_> =
            self.named.iter().map(|(name, size)| format!("{name} = {size}")).collect();
        f.write_str(&each.join(", "))
    }
}

pub fn name(model: &Model, plan: &Plan, values: &Values, recipe: &Recipe) -> String {
    let shape = &model.shape;
    let is_patterned = |field| recipe.patterns.iter().any(|pattern| pattern.covers(field));
    let mut graphs = Vec::new();
    for column in plan.scopes.iter().flat_map(|scope| &scope.columns) {
        if let Column::Edges(edges) = column {
            graphs.push(edges);
        }
    }
    let mut parts = vec![Sizes::of(model, plan, values).to_string()];
    parts.extend(recipe.patterns.iter().map(|pattern| of_pattern(shape, pattern)));
    let filled_graphs = graphs.iter().filter(|edges| !is_patterned(edges.ends[0]));
    parts.extend(filled_graphs.filter_map(|edges| of_filled_graph(edges, recipe.fill)));
    parts.extend(of_queries(shape, recipe.queries));
    let is_filled = |&field: &FieldId| {
        let is_end = graphs.iter().any(|edges| edges.ends.contains(&field));
        let is_list = plan.purposes[field.0] == Purpose::Value && values.numbers[field.0].len() > 1;
        !is_end && !is_patterned(field) && (is_list || shape[field].kind == Kind::Text)
    };
    // Beside a family, random values go without saying.
    if recipe.patterns.is_empty() || recipe.fill != Fill::Random {
        let filled = shape.field_ids().filter(is_filled);
        let fills = filled.filter_map(|field| of_fill(shape, values, field, recipe.fill));
        parts.extend(fills.take(MOST_FILLS));
    }
    parts.retain(|part| !part.is_empty());
    parts.dedup();
    parts.join(", ")
}

fn of_pattern(shape: &Shape, pattern: &Pattern) -> String {
    let mut names = Vec::new();
    for &(field, _) in &pattern.fields {
        let name = shape[field].name.trim_end_matches(".shape");
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let twist = match pattern.twist {
        Twist::None => "",
        Twist::Swapped => " (symbols swapped)",
        Twist::Reversed => " (reversed)",
        Twist::Shuffled => " (shuffled)",
    };
    pattern.family.name.replace("{}", &names.join(" and ")) + twist
}

fn of_filled_graph(edges: &Edges, fill: Fill) -> Option<String> {
    let tree = match fill {
        Fill::Greatest => "a path",
        Fill::Least => "a star",
        Fill::Random if !edges.is_connected => return None,
        _ => "a random tree",
    };
    Some(if edges.is_tree { tree.into() } else { format!("{tree} and more edges") })
}

fn of_queries(shape: &Shape, queries: Queries) -> Option<String> {
    let mut items = shape.blocks.iter().flat_map(|block| &block.items);
    let arms =
        items.find_map(|item| if let Item::OneOf(arms) = item { Some(arms) } else { None })?;
    let mut kinds: Vec<_> =
        queries.among(arms.len()).map(|kind| shape.leading_word(arms[kind])).collect();
    Some(match queries.order {
        QueryOrder::Mixed if kinds.len() == arms.len() => return None,
        QueryOrder::Mixed => format!("only queries of kind {}", kinds.join(" and ")),
        QueryOrder::InTurn => format!("queries {} in turn", kinds.join(" and ")),
        QueryOrder::Phases | QueryOrder::PhasesBackwards => {
            if queries.order == QueryOrder::PhasesBackwards {
                kinds.reverse();
            }
            format!("queries of kind {}", kinds.join(" and then "))
        }
    })
}

fn of_fill(shape: &Shape, values: &Values, field: FieldId, fill: Fill) -> Option<String> {
    let (name, numbers) = (&shape[field].name, &values.numbers[field.0]);
    if let Some(text) = values.texts[field.0].first() {
        let is_one_letter =
            text.len() > 1 && text.as_bytes()[1..] == text.as_bytes()[..text.len() - 1];
        return is_one_letter.then(|| format!("{name} of one letter"));
    }
    // A binary tree's helper field, whose least values hang each node from the one before.
    if let Some(tree) = name.strip_suffix(".shape") {
        return (fill == Fill::Least).then(|| format!("{tree} a path"));
    }
    let (first, last) = (numbers.first()?, numbers.last()?);
    let are_equal = || values.extremes(field) == Some([*first; 2]);
    Some(match fill {
        Fill::Greatest if are_equal() => format!("all {name} equal (greatest)"),
        Fill::Least if are_equal() => format!("all {name} equal (least)"),
        Fill::Random => format!("{name} at random"),
        _ if first < last => format!("{name} rising"),
        _ if first > last => format!("{name} falling"),
        _ => return None,
    })
}
