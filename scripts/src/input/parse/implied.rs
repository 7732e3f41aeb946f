//! The constraints that no rule needs to state, since no input can be read otherwise.

use crate::input::model::{
    BlockId, Constraint, Expr, Formula, Item, Kind, Model, Origin, Predicate, Property, Relation,
    Repeat, Test,
};

pub fn add_what_the_shape_implies(model: &mut Model) {
    let shape = &model.shape.clone();
    for block in shape.block_ids() {
        match (&shape[block].repeat, shape[block].parent) {
            (Repeat::Times(count), Some(parent)) => {
                imply(
                    model,
                    model.scope(parent),
                    Predicate::at_most(Expr::whole(0), count.clone()),
                );
            }
            // A data set that starts like the terminator would be taken for it.
            (Repeat::Until(words), _) if !words.is_empty() => {
                let items = shape[block].items.iter().filter(|&item| *item != Item::LineEnd);
                let distance = |(word, item): (&String, &Item)| match *item {
                    Item::Field(field) if shape[field].kind != Kind::Text => {
                        Some((Formula::from(field) - Expr::whole(word.parse().ok()?)).abs())
                    }
                    _ => None,
                };
                let distances = words.iter().zip(items).take(8).map_while(distance);
                if let Some(sum) = distances.reduce(|sum, next| sum + next) {
                    imply(model, block, Predicate::new(sum, Relation::Unequal, Expr::whole(0)));
                }
            }
            _ => {}
        }
    }
    for field in shape.field_ids() {
        let is_choice =
            model.properties(field).any(|property| matches!(property, Property::Among(_)));
        if shape[field].kind == Kind::Text && !is_choice && !shape.has_empty_words {
            imply(model, model.scope_of(field), Predicate::at_most(Expr::whole(1), field));
        }
    }
}

pub fn imply(model: &mut Model, scope: BlockId, predicate: Predicate) {
    let test = Test::Compare(predicate);
    model.constraints.push(Constraint { scope, test, origin: Origin::Shape });
}
