//! What a rule says, as it is typed: it speaks of names, and knows no shape yet.

use super::expr::{Expr, Relation};

/// `n`, `|s|` or `a[1]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub name: String,
    pub bars: bool,
    /// Outermost first. A string's letter is the last.
    pub subscripts: Vec<Subscript>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Subscript {
    /// Every position in turn, as in `a[i]` or `a[j+1]`.
    Each { letter: char, offset: i64 },
    /// One position, from 1.
    At(Term),
}

impl Subscript {
    /// The 1 of `a[j+1]`. None for one position.
    #[inline]
    pub fn offset(&self) -> Option<i64> {
        if let Subscript::Each { offset, .. } = self { Some(*offset) } else { None }
    }
}

pub type Term = Expr<Mention>;

#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    /// `1 <= u, v <= n` has three groups, and a relation between each two.
    Chain { groups: Vec<Vec<Term>>, relations: Vec<Relation> },
    /// The sum of each term stands in each relation to its bound. `beside` holds the chains on
    /// either side of it, such as the `x <= 100` of `sum of a <= x <= 100`.
    Sum { terms: Vec<Term>, bounds: Vec<(Relation, Term)>, per_data_set: bool, beside: Vec<Claim> },
    /// How often something comes in a data set stands in each relation to its bound.
    Count { counted: Counted, bounds: Vec<(Relation, Term)> },
    /// `s[1] != "0"`.
    Letter { of: Mention, is_equal: bool, letter: char },
    /// All the chains and letters of one of the alternatives hold.
    Either(Vec<Vec<Claim>>),
    /// The same of each of the names.
    Each(Vec<String>, Property),
    /// `s consists of the first k of a-z`.
    FirstLetters { string: String, count: Term, letters: Vec<char> },
    /// Of a list, whose items are tuples if there are several names.
    List(Structure, Vec<String>),
    /// No item of one list is also an item of another. An item has one name, or is a tuple.
    Disjoint(Vec<Vec<String>>),
    /// `x + y is odd` or `n is a multiple of k`, which are no property of one value.
    Remainder { term: Term, of: Term, is: i64 },
    /// Along directed edges: to one vertex, or with none to all.
    Reachable { ends: [String; 2], from: Term, to: Option<Term> },
    /// `# any words`.
    Promise,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Counted {
    /// A number or a word among a name's values, or a letter in its strings.
    Value { word: String, name: String },
    /// The queries that start with this word.
    Query(String),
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
    Prime,
    /// Each bracket of a string has its partner.
    Balanced,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Structure {
    Distinct,
    Increasing,
    Sorted,
    Permutation,
    /// Each integer between its bounds comes at least once.
    Covering,
    /// Those of the vertices from 2 on, in a tree whose root is 1.
    Parents,
    Tree,
    SimpleGraph,
    ConnectedGraph,
    /// Its edges are directed.
    AcyclicGraph,
    /// Any edges. No rule says just this, but one on a route implies it.
    Graph,
}

impl Structure {
    pub const NAMES: [(&str, Structure); 10] = [
        ("distinct", Structure::Distinct),
        ("increasing", Structure::Increasing),
        ("sorted", Structure::Sorted),
        ("permutation", Structure::Permutation),
        ("covering", Structure::Covering),
        ("parents", Structure::Parents),
        ("tree", Structure::Tree),
        ("simple graph", Structure::SimpleGraph),
        ("connected graph", Structure::ConnectedGraph),
        ("acyclic graph", Structure::AcyclicGraph),
    ];

    pub fn name(self) -> &'static str {
        Structure::NAMES.iter().find(|named| named.1 == self).map_or("", |named| named.0)
    }

    pub fn is_graph(self) -> bool {
        use Structure::{AcyclicGraph, ConnectedGraph, Graph, SimpleGraph, Tree};
        matches!(self, Tree | SimpleGraph | ConnectedGraph | AcyclicGraph | Graph)
    }
}

impl Mention {
    #[inline]
    pub fn plain(name: &str) -> Mention {
        Mention { name: name.into(), bars: false, subscripts: Vec::new() }
    }

    #[inline]
    pub fn in_bars(name: &str) -> Mention {
        Mention { bars: true, ..Mention::plain(name) }
    }

    /// Its name, and then those within its subscripts.
    #[inline]
    pub fn names(&self) -> Vec<&str> {
        let mut names = vec![self.name.as_str()];
        for subscript in &self.subscripts {
            if let Subscript::At(position) = subscript {
                names.extend(position.vars().into_iter().flat_map(Mention::names));
            }
        }
        names
    }

    #[inline]
    fn replaced(&self, meaning: Meaning) -> Mention {
        let subscript = |subscript: &Subscript| match subscript {
            Subscript::At(position) => Subscript::At(replaced_term(position, meaning)),
            each => each.clone(),
        };
        Mention { subscripts: self.subscripts.iter().map(subscript).collect(), ..meaning(self) }
    }
}

type Meaning<'a> = &'a dyn Fn(&Mention) -> Mention;

#[inline]
fn replaced_term(term: &Term, meaning: Meaning) -> Term {
    term.replaced(&mut |mention| Some(Expr::Var(mention.replaced(meaning))))
        .expect("every name is replaced")
}

impl Claim {
    /// A chain of two terms.
    #[inline]
    pub fn comparison(left: Term, relation: Relation, right: Term) -> Claim {
        Claim::Chain { groups: vec![vec![left], vec![right]], relations: vec![relation] }
    }

    #[inline]
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Claim::Chain { groups, .. } => groups.iter().flatten().collect(),
            Claim::Sum { terms, bounds, beside, .. } => {
                let compared = terms.iter().chain(bounds.iter().map(|bound| &bound.1));
                compared.chain(beside.iter().flat_map(Claim::terms)).collect()
            }
            Claim::Count { bounds, .. } => bounds.iter().map(|bound| &bound.1).collect(),
            Claim::Either(ways) => ways.iter().flatten().flat_map(Claim::terms).collect(),
            Claim::Remainder { term, of, .. } => vec![term, of],
            Claim::FirstLetters { count, .. } => vec![count],
            Claim::Reachable { from, to, .. } => [from].into_iter().chain(to).collect(),
            _ => Vec::new(),
        }
    }

    /// Each mention of a name, in order. The positions `i` and `j` are among them.
    #[inline]
    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = match self {
            Claim::Each(names, _) | Claim::List(_, names) => {
                names.iter().map(String::as_str).collect()
            }
            Claim::Disjoint(lists) => lists.iter().flatten().map(String::as_str).collect(),
            Claim::Reachable { ends: [u, v], .. } => vec![u, v],
            Claim::Count { counted: Counted::Value { name, .. }, .. } => vec![name],
            Claim::FirstLetters { string, .. } => vec![string],
            Claim::Letter { of, .. } => of.names(),
            Claim::Either(ways) => return ways.iter().flatten().flat_map(Claim::names).collect(),
            _ => Vec::new(),
        };
        names.extend(self.terms().into_iter().flat_map(Expr::vars).flat_map(Mention::names));
        names
    }

    /// The same claim, of the names that `rename` gives.
    pub fn renamed(&self, rename: impl Fn(&str) -> String) -> Claim {
        self.replaced(&|mention| Mention { name: rename(&mention.name), ..mention.clone() })
    }

    /// The same claim, with the name and bars that `meaning` gives in the place of each mention's.
    #[inline]
    pub fn replaced(&self, meaning: Meaning) -> Claim {
        let replace = |term: &mut Term| *term = replaced_term(term, meaning);
        let rename = |name: &mut String| *name = meaning(&Mention::plain(name)).name;
        let within = |claim: &mut Claim| *claim = claim.replaced(meaning);
        let mut claim = self.clone();
        match &mut claim {
            Claim::Chain { groups, .. } => groups.iter_mut().flatten().for_each(replace),
            Claim::Sum { terms, bounds, beside, .. } => {
                terms.iter_mut().for_each(replace);
                bounds.iter_mut().for_each(|bound| replace(&mut bound.1));
                beside.iter_mut().for_each(within);
            }
            Claim::Count { counted, bounds } => {
                if let Counted::Value { name, .. } = counted {
                    rename(name);
                }
                bounds.iter_mut().for_each(|bound| replace(&mut bound.1));
            }
            Claim::Letter { of, .. } => *of = of.replaced(meaning),
            Claim::Either(ways) => ways.iter_mut().flatten().for_each(within),
            Claim::Each(names, _) | Claim::List(_, names) => names.iter_mut().for_each(rename),
            Claim::FirstLetters { string, count, .. } => {
                rename(string);
                replace(count);
            }
            Claim::Disjoint(lists) => lists.iter_mut().flatten().for_each(rename),
            Claim::Remainder { term, of, .. } => [term, of].into_iter().for_each(replace),
            Claim::Reachable { ends, from, to } => {
                ends.iter_mut().for_each(rename);
                [from].into_iter().chain(to).for_each(replace);
            }
            Claim::Promise => {}
        }
        claim
    }
}
