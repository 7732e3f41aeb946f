//! One choice of a recipe, made another way.

use super::subjects::Subject;
use crate::generator::source::Fill;
use crate::input::draw::{Extent, Pattern, Queries, Recipe, Rivals, Spend};
use crate::input::family::{Family, SINGLES, Sizing, Twist};
use crate::input::model::FieldId;

#[derive(Clone)]
pub enum Change {
    Fill(Fill),
    Shape(Subject, &'static Family, Twist),
    Size(FieldId, Extent),
    Spend(Spend),
    Rivals(Rivals),
    Queries(Queries),
}

impl Change {
    pub fn applied_to(&self, recipe: &Recipe) -> Recipe {
        let mut recipe = recipe.clone();
        match *self {
            Change::Fill(fill) => recipe.fill = fill,
            Change::Shape(ref subject, family, twist) => shape(&mut recipe, subject, family, twist),
            Change::Size(size, extent) => recipe.set_extent(size, extent),
            Change::Spend(spend) => recipe.spend = spend,
            Change::Rivals(rivals) => recipe.rivals = rivals,
            Change::Queries(queries) => recipe.queries = queries,
        }
        recipe
    }
}

fn shape(recipe: &mut Recipe, subject: &Subject, family: &'static Family, twist: Twist) {
    add(recipe, Pattern { family, twist, fields: subject.fields.clone() });
    // A graph's shape is meant to be crossed from its first vertex to its last.
    let [greatest, least, ..] = SINGLES.families else { unreachable!("it has both") };
    for (&terminal, family) in subject.terminals.iter().zip([least, greatest]) {
        add(recipe, Pattern { family, twist: Twist::None, fields: vec![(terminal, 0)] });
    }
    let Some([first, second]) = subject.sizes else { return };
    let extents = match family.sizing {
        Sizing::Any => [Extent::Greatest, Extent::Greatest],
        // Only a first size that is short of its limit leaves room for a greater second.
        Sizing::Apart(more) if more > 0 => [Extent::Half, Extent::Beside(first, more)],
        Sizing::Apart(more) => [Extent::Greatest, Extent::Beside(first, more)],
        Sizing::Halved => [Extent::Greatest, Extent::Half],
        Sizing::FewestEdges => [Extent::Greatest, Extent::Least],
        Sizing::Dense => [Extent::CompleteWith(second), Extent::Greatest],
    };
    recipe.set_extent(first, extents[0]);
    recipe.set_extent(second, extents[1]);
}

/// Earlier patterns lose its fields, so that a name tells only of what took effect. A graph's
/// weights are the exception: few of its families wish for any.
fn add(recipe: &mut Recipe, pattern: Pattern) {
    let takes = |field: FieldId| {
        let is_weight = |part: usize| pattern.family.is_graph() && part == 2;
        pattern.fields.iter().any(|&(taken, part)| taken == field && !is_weight(part))
    };
    recipe.patterns.retain_mut(|earlier| {
        let is_graph = earlier.family.is_graph();
        let loses_an_end = earlier.fields.iter().any(|&(field, part)| part < 2 && takes(field));
        earlier.fields.retain(|&(field, _)| !takes(field));
        if is_graph { !loses_an_end } else { !earlier.fields.is_empty() }
    });
    recipe.patterns.push(pattern);
}
