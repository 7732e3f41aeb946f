//! Which fields are sizes, and in what order the fields of a scope are drawn.

use crate::input::model::{BlockId, FieldId, Kind, Model, Test, fields_of};
use crate::input::plan::{LARGEST_SIZE, Purpose, Ranges};

pub fn purposes(model: &Model, ranges: &Ranges) -> Vec<Purpose> {
    let shape = &model.shape;
    let could_count = |field: FieldId| {
        let high = ranges.fields[field.0].high;
        shape[field].kind == Kind::Integer && (high.is_endless() || high <= LARGEST_SIZE.into())
    };
    let is_size = |field| shape.counts(field) || shape[field].kind == Kind::Text;
    let mut purposes: Vec<_> = shape
        .field_ids()
        .map(|field| if is_size(field) { Purpose::Size } else { Purpose::Value })
        .collect();
    let mut raise = |field: FieldId, purpose: Purpose| {
        if could_count(field) {
            purposes[field.0] = purposes[field.0].min(purpose);
        }
    };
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
pub fn draw_order(model: &Model, purposes: &[Purpose], scope: BlockId) -> Vec<FieldId> {
    let mut fields = model.fields_in(scope);
    fields.sort_by_key(|&field| {
        let structures =
            model.structures(field).map(|(structure, all)| (!structure.is_graph(), all.len()));
        (structures.min().unwrap_or((true, usize::MAX)), purposes[field.0])
    });
    fields
}
