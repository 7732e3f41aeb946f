//! Sorts the constraints by where the checker has to look at them.

use crate::input::model::{
    BlockId, Constraint, Element, FieldId, Formula, Item, Model, Sought, Test,
};

/// What is to be done in one scope. Each duty comes with the number of its constraint.
#[derive(Default)]
pub struct Duties<'a> {
    pub blocks: Vec<BlockId>,
    pub fields: Vec<FieldId>,
    pub inner: Vec<BlockId>,
    /// Once a turn's own values are read.
    pub tests: Vec<(usize, &'a Constraint)>,
    pub terms: Vec<(usize, &'a Formula)>,
    /// What is counted here, and in which field unless it is a query.
    pub tallies: Vec<(usize, &'a Sought, Option<FieldId>)>,
    /// Those that may be read here, each with its number in its clause.
    pub elements: Vec<(usize, usize, &'a Element)>,
    /// Once all that is inside the turn is read too.
    pub at_turn_end: Vec<(usize, &'a Constraint)>,
    /// After this scope's last turn.
    pub at_list_end: Vec<(usize, &'a Constraint)>,
}

/// By block.
pub fn duties<'a>(model: &Model, constraints: &[&'a Constraint]) -> Vec<Duties<'a>> {
    let mut all: Vec<_> = model.shape.block_ids().map(|scope| walk_only(model, scope)).collect();
    for (number, &constraint) in constraints.iter().enumerate() {
        let (duty, scope) = ((number, constraint), constraint.scope.0);
        match &constraint.test {
            Test::Sum { terms, .. } => {
                all[scope].at_turn_end.push(duty);
                terms.iter().for_each(|(home, term)| all[home.0].terms.push((number, term)));
            }
            Test::Count(count) => {
                all[scope].at_turn_end.push(duty);
                if let Sought::Query(arms) = &count.sought {
                    arms.iter()
                        .for_each(|arm| all[arm.0].tallies.push((number, &count.sought, None)));
                }
                for &field in count.sought.fields() {
                    all[model.scope_of(field).0].tallies.push((number, &count.sought, Some(field)));
                }
            }
            Test::Disjoint(_) => all[scope].at_turn_end.push(duty),
            Test::Clause(clause) if clause.looks_back() => all[scope].tests.push(duty),
            Test::Clause(clause) if !clause.is_of_neighbours() && !clause.elements.is_empty() => {
                all[scope].at_turn_end.push(duty);
                for (slot, element) in clause.elements.iter().enumerate() {
                    all[model.scope_of(element.field).0].elements.push((number, slot, element));
                }
            }
            Test::List { list, .. } => {
                all[scope].tests.push(duty);
                all[list.0].at_list_end.push(duty);
            }
            Test::Route(_) => {
                all[scope].tests.push(duty);
                all[scope].at_list_end.push(duty);
            }
            _ => all[scope].tests.push(duty),
        }
    }
    all
}

fn walk_only<'a>(model: &Model, scope: BlockId) -> Duties<'a> {
    let mut inner = Vec::new();
    for item in model.inner_items(scope) {
        match item {
            Item::Block(block) => inner.push(block),
            Item::OneOf(arms) => inner.extend(arms),
            _ => {}
        }
    }
    let (blocks, fields) = (model.blocks_in(scope), model.fields_in(scope));
    Duties { blocks, fields, inner, ..Duties::default() }
}
