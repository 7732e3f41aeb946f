//! A solution's reads as they stand in its code, before they are made into a shape.

use crate::input::guess::Hints;
use crate::input::model::{Expr, Kind};
use std::fmt;

/// What is read up to the first obstacle.
#[derive(Default)]
pub struct Followed {
    pub reads: Vec<Read>,
    pub nodes: Vec<Node>,
    pub obstacle: Option<Obstacle>,
    pub hints: Hints,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    /// The read with this number.
    Read(usize),
    /// The turn of the list with this number, from 1.
    Turn(usize),
}

pub type Amount = Expr<Slot>;

/// Reads, each with a word that it is compared with.
pub type Words = Vec<(usize, String)>;

pub struct Read {
    pub name: String,
    pub rust_type: String,
    pub kind: Kind,
}

#[derive(Clone)]
pub enum Node {
    Read(usize),
    List {
        number: usize,
        count: Amount,
        body: Vec<Node>,
    },
    Until {
        words: Vec<String>,
        body: Vec<Node>,
    },
    /// By the word that `tag` read. `other` is for any other word, unless the code panics there.
    Choice {
        tag: usize,
        arms: Vec<(String, Vec<Node>)>,
        other: Option<Vec<Node>>,
        line: usize,
    },
    /// `continue`: nothing more is read in this turn.
    Skip,
    /// `break`, if these reads gave these words; with none, at the end of the input.
    Exit(Words),
    LineEnd,
}

impl Node {
    pub fn reads(&self) -> bool {
        match self {
            Node::Read(_) | Node::List { .. } | Node::Until { .. } => true,
            Node::Choice { .. } => self.children().any(Node::reads),
            _ => false,
        }
    }

    pub fn children(&self) -> Box<dyn Iterator<Item = &Node> + '_> {
        match self {
            Node::List { body, .. } | Node::Until { body, .. } => Box::new(body.iter()),
            Node::Choice { arms, other, .. } => {
                Box::new(arms.iter().map(|(_, body)| body).chain(other).flatten())
            }
            _ => Box::new([].iter()),
        }
    }
}

/// Where following the code stopped, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle(String);

impl Obstacle {
    pub fn new(cause: impl fmt::Display) -> Obstacle {
        Obstacle(cause.to_string())
    }

    pub fn at(line: usize, cause: impl fmt::Display) -> Obstacle {
        Obstacle(format!("line {line}: {cause}"))
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
