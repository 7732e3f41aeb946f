//! Which fields and blocks of a shape hold each part of an argument.

use super::signature::Scalar;
use super::tree::Order;
use crate::input::model::{BlockId, FieldId};

pub enum Layout {
    Value(FieldId, Scalar),
    /// Strings of one length.
    Row {
        text: FieldId,
        width: FieldId,
    },
    List {
        length: FieldId,
        block: BlockId,
        item: Box<Layout>,
    },
    /// A list whose items have a name each, as `edges.0` and `edges.1`.
    Tuple {
        length: FieldId,
        items: Vec<Layout>,
    },
    /// As in `tree`.
    Tree {
        length: FieldId,
        block: BlockId,
        choice: FieldId,
        value: FieldId,
        order: Order,
    },
}
