//! Which fields are sizes, and in what order the fields of a scope are drawn.

use super::forks::positions_in;
use super::lists::precedence;
use crate::input::model::{
    BlockId, Count, Element, FieldId, Kind, Model, Predicate, Sought, Test, fields_of,
};
use crate::input::plan::{LARGEST_SIZE, Purpose, Ranges};

pub fn purposes(model: &Model, ranges: &Ranges) -> Vec<Purpose> {
    let shape = &model.shape;
    let could_count = |field: FieldId| {
        let high = ranges.fields[field.0].high;
        shape[field].kind == Kind::Integer && (high.is_endless() || high <= LARGEST_SIZE.into())
    };
    let is_size = |field| shape.counts(field) || shape[field].kind == Kind::Text;
    let purpose = |field| if is_size(field) { Purpose::Size } else { Purpose::Value };
    let mut purposes: Vec<_> = shape.field_ids().map(purpose).collect();
    let mut raise = |field: FieldId, purpose: Purpose| {
        if could_count(field) {
            purposes[field.0] = purposes[field.0].min(purpose);
        }
    };
    for string in shape.field_ids() {
        for other in spelled_after(model, string) {
            if model.scope_of(other) == model.scope_of(string) {
                raise(other, Purpose::Size);
            }
        }
    }
    for constraint in &model.constraints {
        match &constraint.test {
            Test::Compare(predicate) => {
                let fields = predicate.fields();
                for &field in &fields {
                    // The `n` of `|s| = n` or of `m <= n*(n-1)/2`.
                    if fields.iter().any(|&other| other > field && is_size(other)) {
                        raise(field, Purpose::Size);
                    } else if model.scope_of(field) != constraint.scope {
                        raise(field, Purpose::Limit);
                    }
                }
            }
            Test::List { structure, fields, .. } if structure.is_graph() => {
                let last = model.vertices(fields).map(|(_, last)| fields_of(&last));
                last.into_iter().flatten().for_each(|field| raise(field, Purpose::Size));
            }
            _ => {}
        }
    }
    purposes
}

/// A list's structure comes first, then sizes, since either is hard to fit to the rest.
/// A string comes last if rules on its letters name other values, and the `s` of `l[s]` before all.
pub fn draw_order(model: &Model, purposes: &[Purpose], scope: BlockId) -> Vec<FieldId> {
    let (mut fields, mut positions) = (model.fields_in(scope), Vec::new());
    for constraint in model.constraints.iter().filter(|constraint| constraint.scope == scope) {
        if let Test::Clause(clause) = &constraint.test {
            positions.extend(positions_in(clause));
        }
    }
    fields.sort_by_key(|&field| {
        let structures = model.structures(field).map(|(structure, all)| precedence(structure, all));
        let by_structure = structures.min().unwrap_or(usize::MAX);
        let is_beside = |&other: &FieldId| other != field && model.scope_of(other) == scope;
        let comes_last = spelled_after(model, field).iter().any(is_beside);
        (!positions.contains(&field), comes_last, by_structure, purposes[field.0])
    });
    fields
}

/// The fields in the rules on a string's letters, as `k` is in `count of a in s = k`.
fn spelled_after(model: &Model, string: FieldId) -> Vec<FieldId> {
    let mut fields = Vec::new();
    for constraint in &model.constraints {
        match &constraint.test {
            Test::Count(Count { sought: Sought::Letter(of, _), bounds })
                if of.contains(&string) =>
            {
                fields.extend(bounds.iter().flat_map(|(_, bound)| fields_of(bound)));
            }
            Test::FirstLetters(of, count, _) if *of == string => fields.extend(fields_of(count)),
            Test::Clause(clause) => {
                let elements = clause.elements.iter().filter(|element| element.field == string);
                for position in elements.filter_map(Element::letter) {
                    fields.extend(fields_of(position));
                    fields.extend(clause.ways.iter().flatten().flat_map(Predicate::fields));
                }
            }
            _ => {}
        }
    }
    fields
}
