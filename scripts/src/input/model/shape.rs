//! What an input holds, and in what order: fields, in blocks that repeat.

use super::expr::Expr;
use std::iter;
use std::ops::Index;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FieldId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockId(pub usize);

/// The block that is the whole input.
pub const ROOT: BlockId = BlockId(0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Var {
    /// The field's latest value, or for a string its length.
    Field(FieldId),
    /// The turn that a block is at, from 1.
    Position(BlockId),
    /// What is left of the sum with this number in a plan.
    Room(usize),
    /// The element with this number in a clause, which is one of this field's.
    Element(FieldId, usize),
}

pub type Formula = Expr<Var>;

impl From<FieldId> for Formula {
    fn from(field: FieldId) -> Formula {
        Expr::Var(Var::Field(field))
    }
}

#[derive(Clone, Debug)]
pub struct Shape {
    pub fields: Vec<Field>,
    /// A block comes after its parent.
    pub blocks: Vec<Block>,
    /// Whether its notation can write an empty string, as one with quotes can.
    pub has_empty_words: bool,
}

/// One place where a value is read. Two kinds of query may each have a field of the same name.
#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub block: BlockId,
    pub kind: Kind,
    /// What the solution reads it as, such as `u8` or `Usize1`, if the shape came from there.
    pub rust_type: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Integer,
    /// Printed with this many decimals.
    Real {
        decimals: u32,
    },
    /// An integer that may be too long for any of Rust's.
    Huge {
        digits: usize,
    },
    Text,
}

impl Kind {
    /// Whether its values are kept as text, beside their numbers.
    #[inline]
    pub fn has_text(self) -> bool {
        matches!(self, Kind::Text | Kind::Huge { .. })
    }
}

#[derive(Clone, Debug)]
pub struct Block {
    pub parent: Option<BlockId>,
    pub repeat: Repeat,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Repeat {
    Once,
    Times(Formula),
    /// Until these words, or with none until the end of the input.
    Until(Vec<String>),
    /// One kind of query: once if this word comes next.
    When(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Field(FieldId),
    Literal(String),
    Block(BlockId),
    /// Exactly one of these `When` blocks.
    OneOf(Vec<BlockId>),
    /// Reading ignores it.
    LineEnd,
}

impl Default for Shape {
    fn default() -> Shape {
        let root = Block { parent: None, repeat: Repeat::Once, items: Vec::new() };
        Shape { fields: Vec::new(), blocks: vec![root], has_empty_words: false }
    }
}

impl Shape {
    #[inline]
    pub fn add_field(&mut self, block: BlockId, name: &str, kind: Kind) -> FieldId {
        let field = FieldId(self.fields.len());
        self.fields.push(Field { name: name.into(), block, kind, rust_type: None });
        self.add_item(block, Item::Field(field));
        field
    }

    /// A `When` block joins the `OneOf` that its parent ends with, or starts one.
    #[inline]
    pub fn add_block(&mut self, parent: BlockId, repeat: Repeat) -> BlockId {
        let block = BlockId(self.blocks.len());
        let items = &mut self.blocks[parent.0].items;
        match (&repeat, items.last_mut()) {
            (Repeat::When(_), Some(Item::OneOf(arms))) => arms.push(block),
            (Repeat::When(_), _) => items.push(Item::OneOf(vec![block])),
            _ => items.push(Item::Block(block)),
        }
        self.blocks.push(Block { parent: Some(parent), repeat, items: Vec::new() });
        block
    }

    pub fn add_item(&mut self, block: BlockId, item: Item) {
        self.blocks[block.0].items.push(item);
    }

    pub fn field_ids(&self) -> impl DoubleEndedIterator<Item = FieldId> + use<> {
        (0..self.fields.len()).map(FieldId)
    }

    pub fn block_ids(&self) -> impl DoubleEndedIterator<Item = BlockId> + use<> {
        (0..self.blocks.len()).map(BlockId)
    }

    #[inline]
    pub fn named(&self, name: &str) -> Vec<FieldId> {
        self.field_ids().filter(|&field| self[field].name == name).collect()
    }

    /// The block itself, then each that holds it.
    pub fn outwards(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        iter::successors(Some(block), |&inner| self[inner].parent)
    }

    /// Whether `inner` is `outer`, or lies inside it.
    pub fn holds(&self, outer: BlockId, inner: BlockId) -> bool {
        self.outwards(inner).any(|block| block == outer)
    }

    /// The innermost block that repeats, from `block` outwards.
    pub fn list_of(&self, block: BlockId) -> Option<BlockId> {
        let repeats =
            |&outer: &BlockId| matches!(self[outer].repeat, Repeat::Times(_) | Repeat::Until(_));
        self.outwards(block).find(repeats)
    }

    /// The lists that hold a field within its data set, innermost first.
    #[inline]
    pub fn lists_around(&self, field: FieldId) -> Vec<BlockId> {
        let sets = self.data_sets();
        let is_list = |&block: &BlockId| self.list_of(block) == Some(block) && Some(block) != sets;
        self.outwards(self[field].block).filter(is_list).collect()
    }

    /// Whether each turn of the block is one row and nothing else, as in `a[h][w]`.
    pub fn is_table(&self, block: BlockId) -> bool {
        matches!(self[block].items[..], [Item::Block(row), Item::LineEnd] if self.is_row(row))
    }

    pub fn count(&self, block: BlockId) -> Option<&Formula> {
        if let Repeat::Times(count) = &self[block].repeat { Some(count) } else { None }
    }

    /// Whether the block is a list of single values on one line, as `a[n]` is.
    pub fn is_row(&self, block: BlockId) -> bool {
        self.count(block).is_some() && matches!(self[block].items[..], [Item::Field(_)])
    }

    /// The literal that starts a kind of query.
    pub fn leading_word(&self, arm: BlockId) -> &str {
        if let Repeat::When(word) = &self[arm].repeat { word } else { "" }
    }

    /// Whether the field is part of some block's count.
    #[inline]
    pub fn counts(&self, field: FieldId) -> bool {
        let mut counts = self.block_ids().filter_map(|block| self.count(block));
        counts.any(|count| count.mentions(&Var::Field(field)))
    }

    /// The block of `t times:` or `until …:`, if the input is nothing but its turns.
    pub fn data_sets(&self) -> Option<BlockId> {
        let items: Vec<_> =
            self[ROOT].items.iter().filter(|&item| *item != Item::LineEnd).collect();
        match items[..] {
            [&Item::Block(sets)] if matches!(self[sets].repeat, Repeat::Until(_)) => Some(sets),
            [&Item::Field(count), &Item::Block(sets)] => {
                // After these names come the rows or queries of one problem.
                let rows =
                    ["n", "m", "h", "k", "w", "q"].contains(&&*self[count].name.to_lowercase());
                let is_list = matches!(self[sets].items[..], [Item::Field(_) | Item::OneOf(_)]);
                (!rows && !is_list && self.count(sets) == Some(&count.into())).then_some(sets)
            }
            _ => None,
        }
    }

    /// A field's name, with bars if it stands for a length.
    #[inline]
    pub fn label(&self, field: FieldId) -> String {
        match &self[field] {
            Field { name, kind: Kind::Text, .. } => format!("|{name}|"),
            Field { name, .. } => name.clone(),
        }
    }

    #[inline]
    pub fn show(&self, formula: &Formula) -> String {
        formula.show(&|var| match *var {
            Var::Field(field) | Var::Element(field, _) => self.label(field),
            Var::Position(_) => "i".into(),
            Var::Room(_) => "room".into(),
        })
    }
}

impl Index<FieldId> for Shape {
    type Output = Field;

    fn index(&self, field: FieldId) -> &Field {
        &self.fields[field.0]
    }
}

impl Index<BlockId> for Shape {
    type Output = Block;

    fn index(&self, block: BlockId) -> &Block {
        &self.blocks[block.0]
    }
}

/// The fields that a formula mentions.
pub fn fields_of(formula: &Formula) -> Vec<FieldId> {
    let field = |var: &Var| if let Var::Field(field) = var { Some(*field) } else { None };
    formula.vars().into_iter().filter_map(field).collect()
}
