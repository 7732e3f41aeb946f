//! The constraints that look beyond one turn's values: at elements, neighbours, counts and routes.

use super::expr::Relation;
use super::predicate::Predicate;
use super::shape::{BlockId, FieldId, Formula};

/// How many elements one clause may name.
pub const MOST_ELEMENTS: usize = 8;

/// All the predicates of one of its `ways` hold. It says nothing while one of its elements does not
/// exist, as `a[2]` does not in a list of one.
#[derive(Clone, Debug, PartialEq)]
pub struct Clause {
    pub ways: Vec<Vec<Predicate>>,
    /// What each `Var::Element` stands for. They all have one kind of seat.
    pub elements: Vec<Element>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Element {
    pub field: FieldId,
    pub seat: Seat,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Seat {
    /// The turn before, in the field's list.
    Previous,
    /// One turn of each list between the clause's scope and the field, innermost first. With a
    /// `letter`, the element is the code of the letter at that position.
    At { turns: Vec<(BlockId, Formula)>, letter: Option<Formula> },
    /// So many of the field's values before the present turn: from 1, for the last, to `most`.
    Earlier { back: Formula, most: Formula },
}

impl Clause {
    #[inline]
    pub fn is_of_neighbours(&self) -> bool {
        self.elements.first().is_some_and(|element| matches!(element.seat, Seat::Previous))
    }

    #[inline]
    pub fn looks_back(&self) -> bool {
        self.elements.first().is_some_and(|element| matches!(element.seat, Seat::Earlier { .. }))
    }
}

impl Element {
    #[inline]
    pub fn turns(&self) -> &[(BlockId, Formula)] {
        if let Seat::At { turns, .. } = &self.seat { turns } else { &[] }
    }

    #[inline]
    pub fn letter(&self) -> Option<&Formula> {
        if let Seat::At { letter, .. } = &self.seat { letter.as_ref() } else { None }
    }
}

/// How often something comes within a turn of the constraint's scope.
#[derive(Clone, Debug, PartialEq)]
pub struct Count {
    pub sought: Sought,
    /// None is `Unequal`.
    pub bounds: Vec<(Relation, Formula)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Sought {
    Number(Vec<FieldId>, i64),
    /// One of the words that a field is among.
    Word(Vec<FieldId>, String),
    Letter(Vec<FieldId>, char),
    /// Any of these `When` blocks.
    Query(Vec<BlockId>),
}

impl Sought {
    pub fn fields(&self) -> &[FieldId] {
        match self {
            Sought::Number(fields, _) | Sought::Word(fields, _) | Sought::Letter(fields, _) => {
                fields
            }
            Sought::Query(_) => &[],
        }
    }
}

/// Directed edges lead from one vertex to another, or with no `to` to all.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub ends: [FieldId; 2],
    pub from: Formula,
    pub to: Option<Formula>,
}

/// How the letters of one string differ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variety {
    Neighbours,
    All,
}

/// Each kind of bracket, with its partner.
pub const BRACKETS: [(char, char); 4] = [('(', ')'), ('[', ']'), ('{', '}'), ('<', '>')];
