//! A line of `constraints` as it is typed: it speaks of names, and knows no shape yet.

use super::expr::{Expr, Relation};
use crate::text::{clip, visible};
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// Within the setting, from 1.
    pub line: usize,
    pub text: String,
    pub claim: Claim,
}

/// `n`, or with bars `|s|`.
#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub name: String,
    pub bars: bool,
}

pub type Term = Expr<Mention>;

#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    /// `1 <= u, v <= n` has three groups, and a relation between each two.
    Chain { groups: Vec<Vec<Term>>, relations: Vec<Relation> },
    /// The sum of each term stands in each relation to its bound. `beside` holds the chains on
    /// either side of it, such as the `x <= 100` of `sum of a <= x <= 100`.
    Sum { terms: Vec<Term>, bounds: Vec<(Relation, Term)>, per_data_set: bool, beside: Vec<Claim> },
    /// The same of each of the names.
    Each(Vec<String>, Property),
    /// Of a list, whose items are tuples if there are several names.
    List(Structure, Vec<String>),
    /// `# any words`.
    Promise,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    ConsistsOf(Vec<char>),
    Among(Vec<String>),
    /// Of a number, or of a string's length. Odd is remainder 1 of 2.
    Remainder {
        of: i64,
        is: i64,
    },
    Real,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Structure {
    Distinct,
    Increasing,
    Sorted,
    Permutation,
    Tree,
    SimpleGraph,
    ConnectedGraph,
}

impl Structure {
    pub const NAMES: [(&str, Structure); 7] = [
        ("distinct", Structure::Distinct),
        ("increasing", Structure::Increasing),
        ("sorted", Structure::Sorted),
        ("permutation", Structure::Permutation),
        ("tree", Structure::Tree),
        ("simple graph", Structure::SimpleGraph),
        ("connected graph", Structure::ConnectedGraph),
    ];

    pub fn name(self) -> &'static str {
        Structure::NAMES.iter().find(|named| named.1 == self).map_or("", |named| named.0)
    }

    pub fn is_graph(self) -> bool {
        matches!(self, Structure::Tree | Structure::SimpleGraph | Structure::ConnectedGraph)
    }
}

impl Claim {
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Claim::Chain { groups, .. } => groups.iter().flatten().collect(),
            Claim::Sum { terms, bounds, beside, .. } => {
                let own = terms.iter().chain(bounds.iter().map(|bound| &bound.1));
                own.chain(beside.iter().flat_map(Claim::terms)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The same claim, of the names that `rename` gives.
    pub fn renamed(&self, rename: impl Fn(&str) -> String) -> Claim {
        self.replaced(&|own| Mention { name: rename(&own.name), bars: own.bars })
    }

    /// The same claim, with what `meaning` gives in the place of each mention.
    pub fn replaced(&self, meaning: &dyn Fn(&Mention) -> Mention) -> Claim {
        let term = |term: &Term| {
            term.replaced(&mut |own| Some(Expr::Var(meaning(own)))).expect("every name is replaced")
        };
        let rename = |name: &String| meaning(&Mention { name: name.clone(), bars: false }).name;
        let terms = |terms: &Vec<Term>| terms.iter().map(term).collect();
        let names = |names: &[String]| names.iter().map(rename).collect();
        match self {
            Claim::Chain { groups, relations } => Claim::Chain {
                groups: groups.iter().map(terms).collect(),
                relations: relations.clone(),
            },
            Claim::Sum { terms: summed, bounds, per_data_set, beside } => Claim::Sum {
                terms: terms(summed),
                bounds: bounds.iter().map(|(relation, bound)| (*relation, term(bound))).collect(),
                per_data_set: *per_data_set,
                beside: beside.iter().map(|chain| chain.replaced(meaning)).collect(),
            },
            Claim::Each(own, property) => Claim::Each(names(own), property.clone()),
            Claim::List(structure, own) => Claim::List(*structure, names(own)),
            Claim::Promise => Claim::Promise,
        }
    }

    /// Each mention of a name, in order. A position `i` is among them.
    pub fn names(&self) -> Vec<&str> {
        match self {
            Claim::Each(names, _) | Claim::List(_, names) => {
                names.iter().map(|name| &**name).collect()
            }
            _ => self.terms().into_iter().flat_map(Expr::vars).map(|var| &*var.name).collect(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Input,
    Constraints,
}

impl Setting {
    pub fn key(self) -> &'static str {
        match self {
            Setting::Input => "input",
            Setting::Constraints => "constraints",
        }
    }
}

/// Something wrong in one of the two settings.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub setting: Setting,
    /// Within the setting, from 1.
    pub line: usize,
    /// What is wrong, and the nearest valid form.
    pub cause: String,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}`, line {}: {}", self.setting.key(), self.line, self.cause)
    }
}

impl std::error::Error for Mistake {}

impl Mistake {
    /// It quotes the `text` of the line that it is in.
    pub fn in_line(setting: Setting, line: usize, text: &str, cause: impl fmt::Display) -> Mistake {
        Mistake { setting, line, cause: format!("`{}`: {cause}", visible(clip(text, 60))) }
    }
}

impl Rule {
    pub fn mistake(&self, cause: impl fmt::Display) -> Mistake {
        Mistake::in_line(Setting::Constraints, self.line, &self.text, cause)
    }
}
