//! One input's values, apart from any notation: a column for each field and each block.

use crate::generator::source::SCRAMBLER;
use crate::input::model::{
    BlockId, Expr, FieldId, Formula, Kind, Number, Op, Predicate, Seat, Shape, Var,
};
use crate::text::fingerprint;

/// A real is kept as a whole number of these parts of one.
pub const REAL_PARTS: i64 = 1_000_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Values {
    /// By field, in reading order: an integer, a real in `REAL_PARTS`, or a string's length.
    /// What lies beyond 64 bits is kept as the nearest that fits.
    pub numbers: Vec<Vec<i64>>,
    /// By field, for `Text` and `Huge` ones.
    pub texts: Vec<Vec<String>>,
    /// By block: how many turns it took, each time it was reached. A query's is 0 or 1.
    pub turns: Vec<Vec<usize>>,
}

impl Values {
    pub fn new(shape: &Shape) -> Values {
        Values {
            numbers: vec![Vec::new(); shape.fields.len()],
            texts: vec![Vec::new(); shape.fields.len()],
            turns: vec![Vec::new(); shape.blocks.len()],
        }
    }

    pub fn push_text(&mut self, field: FieldId, text: String) {
        self.numbers[field.0].push(text.chars().count() as i64);
        self.texts[field.0].push(text);
    }

    /// The least and the greatest of a field's numbers, if it has any.
    pub fn extremes(&self, field: FieldId) -> Option<[i64; 2]> {
        let column = &self.numbers[field.0];
        let mut extremes = [*column.first()?; 2];
        for &number in column {
            extremes = [number.min(extremes[0]), number.max(extremes[1])];
        }
        Some(extremes)
    }
}

/// What stands for a string where only its sameness counts.
pub fn hash(text: &str) -> i64 {
    fingerprint(text.as_bytes()) as i64
}

/// The same for a tuple of numbers.
#[inline]
pub fn digest(numbers: impl IntoIterator<Item = i64>) -> i64 {
    let mix = |digest: i64, number| digest.wrapping_mul(SCRAMBLER as i64).wrapping_add(number);
    numbers.into_iter().fold(0, mix)
}

/// A place in [`Values`], for walking them along their shape.
pub struct Cursor<'a> {
    values: &'a Values,
    fields: Vec<usize>,
    blocks: Vec<usize>,
}

impl<'a> Cursor<'a> {
    pub fn new(values: &'a Values) -> Cursor<'a> {
        Cursor {
            values,
            fields: vec![0; values.numbers.len()],
            blocks: vec![0; values.turns.len()],
        }
    }

    /// Moves on to the field's next value, and gives its number.
    #[inline]
    pub fn number(&mut self, field: FieldId) -> i64 {
        self.fields[field.0] += 1;
        self.values.numbers[field.0][self.latest(field)]
    }

    /// Moves on to the field's next value, and gives its text.
    pub fn text(&mut self, field: FieldId) -> &'a str {
        self.fields[field.0] += 1;
        &self.values.texts[field.0][self.latest(field)]
    }

    pub fn turns(&mut self, block: BlockId) -> usize {
        self.blocks[block.0] += 1;
        self.values.turns[block.0][self.blocks[block.0] - 1]
    }

    /// How many of the field's values were given.
    pub fn passed(&self, field: FieldId) -> usize {
        self.fields[field.0]
    }

    /// Where in its column the value is that was given last.
    #[inline]
    pub fn latest(&self, field: FieldId) -> usize {
        self.fields[field.0] - 1
    }
}

/// What each variable is now, during a walk.
pub struct Current {
    pub fields: Vec<i64>,
    pub positions: Vec<usize>,
    pub rooms: Vec<Number>,
    is_real: Vec<bool>,
}

impl Current {
    pub fn new(shape: &Shape) -> Current {
        Current {
            fields: vec![0; shape.fields.len()],
            positions: vec![0; shape.blocks.len()],
            rooms: Vec::new(),
            is_real: shape
                .fields
                .iter()
                .map(|field| matches!(field.kind, Kind::Real { .. }))
                .collect(),
        }
    }

    #[inline(always)]
    pub fn value(&self, formula: &Formula) -> Number {
        match self.integer(formula, &[]) {
            Some(integer) => integer.into(),
            None => self.exact(formula, &[]),
        }
    }

    /// `elements` holds the stored numbers of the clause that the formula is part of.
    #[cold]
    pub fn exact(&self, formula: &Formula, elements: &[i64]) -> Number {
        let number = |field: FieldId, stored: i64| {
            let parts = if self.is_real[field.0] { REAL_PARTS } else { 1 };
            Number::fraction(stored.into(), parts.into())
        };
        formula.value(&|var| match *var {
            Var::Field(field) => number(field, self.fields[field.0]),
            Var::Element(field, element) => number(field, elements[element]),
            Var::Position(block) => (self.positions[block.0] as i64).into(),
            Var::Room(sum) => self.rooms[sum],
        })
    }

    /// The same as `exact` in a fraction of the time, if 64-bit integers are enough to work it out.
    #[inline(always)]
    pub fn integer(&self, formula: &Formula, elements: &[i64]) -> Option<i64> {
        match formula {
            Expr::Number(number) => number.integer(),
            Expr::Var(Var::Field(field) | Var::Element(field, _)) if self.is_real[field.0] => None,
            Expr::Var(Var::Field(field)) => Some(self.fields[field.0]),
            Expr::Var(Var::Element(_, element)) => Some(elements[*element]),
            Expr::Var(Var::Position(block)) => Some(self.positions[block.0] as i64),
            Expr::Var(Var::Room(sum)) => self.rooms[*sum].integer(),
            Expr::Op(op, left, right) => self.applied(*op, left, right, elements),
        }
    }

    /// Apart from `integer`, so that its quick cases are inlined.
    #[inline(never)]
    fn applied(&self, op: Op, left: &Formula, right: &Formula, elements: &[i64]) -> Option<i64> {
        op.apply_to_integers(self.integer(left, elements)?, self.integer(right, elements)?)
    }

    pub fn meets(&self, Predicate { left, relation, right }: &Predicate, elements: &[i64]) -> bool {
        match (self.integer(left, elements), self.integer(right, elements)) {
            (Some(left), Some(right)) => relation.holds(left, right),
            _ => relation.holds(self.exact(left, elements), self.exact(right, elements)),
        }
    }

    #[inline]
    pub fn meets_one(&self, ways: &[Vec<Predicate>], elements: &[i64]) -> bool {
        'ways: for way in ways {
            for part in way {
                if !self.meets(part, elements) {
                    continue 'ways;
                }
            }
            return true;
        }
        false
    }

    /// Whether each of these lists is at the turn that its formula gives.
    #[inline]
    pub fn is_at(&self, turns: &[(BlockId, Formula)]) -> bool {
        for (list, turn) in turns {
            if self.floor(turn) != self.positions[list.0] as i64 {
                return false;
            }
        }
        true
    }

    /// The first so many letters, or all if there are fewer.
    pub fn first_of<'a>(&self, letters: &'a [char], count: &Formula) -> &'a [char] {
        &letters[..self.floor(count).clamp(0, letters.len() as i64) as usize]
    }

    /// Where in its column an `Earlier` seat is, if so many values came before the present turn.
    pub fn place_of(&self, seat: &Seat, before: usize) -> Option<usize> {
        let Seat::Earlier { back, most } = seat else { return None };
        let back = self.floor(back);
        if (1..=self.floor(most)).contains(&back) {
            before.checked_sub(back as usize)
        } else {
            None
        }
    }

    /// Rounded down, or the nearest that fits 64 bits.
    #[inline]
    pub fn floor(&self, formula: &Formula) -> i64 {
        let exactly = || self.exact(formula, &[]).floor().clamp(i64::MIN.into(), i64::MAX.into());
        self.integer(formula, &[]).unwrap_or_else(|| exactly() as i64)
    }
}
