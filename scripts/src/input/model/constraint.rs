//! A shape with what is known of its values: rules tied to fields, and guesses.

use super::claim::{Property, Structure};
use super::clause::{Clause, Count, Route, Sought, Variety};
use super::expr::{Expr, Op, Relation};
use super::predicate::Predicate;
use super::rule::Rule;
use super::shape::{BlockId, FieldId, Formula, Item, Shape, Var};

#[derive(Clone, Debug)]
pub struct Model {
    pub shape: Shape,
    pub rules: Vec<Rule>,
    pub constraints: Vec<Constraint>,
    /// Each `#` line, and each rule that ties to nothing.
    pub not_enforced: Vec<String>,
    /// What was made up for want of a rule, in the form of rules.
    pub guessed: Vec<String>,
    /// The fields whose high end is among the guesses.
    pub guessed_highs: Vec<FieldId>,
    /// For each block, the first of those that it takes its turns with. See [`Model::scope`].
    pub scopes: Vec<BlockId>,
}

#[derive(Clone, Debug)]
pub struct Constraint {
    /// It is tested once for each turn of this scope.
    pub scope: BlockId,
    pub test: Test,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// A position in [`Model::rules`].
    Rule(usize),
    /// No input can be read otherwise: a count is not negative, a word not empty.
    Shape,
    Guess,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    Compare(Predicate),
    /// The terms, each once a turn of its scope, add up within a turn of the constraint's.
    Sum {
        terms: Vec<(BlockId, Formula)>,
        relation: Relation,
        bound: Formula,
    },
    Has(FieldId, Property),
    /// Two strings are not the same.
    Differ(FieldId, FieldId),
    /// Of the values from the first turn of `list` to its last.
    List {
        structure: Structure,
        fields: Vec<FieldId>,
        list: BlockId,
    },
    /// No item of the one list is an item of the other. The fields of each share a scope.
    Disjoint([Vec<FieldId>; 2]),
    Clause(Clause),
    Count(Count),
    /// Its edges are the turns of the constraint's scope.
    Route(Route),
    LettersDiffer(FieldId, Variety),
    /// A string has only the first so many of these letters.
    FirstLetters(FieldId, Formula, Vec<char>),
}

impl Test {
    /// Whether a written `gen.rs` keeps it. The others are only built into the tool's own drawing.
    pub fn is_basic(&self) -> bool {
        match self {
            Test::Has(_, property) => !matches!(property, Property::Prime | Property::Balanced),
            Test::List { structure, .. } => {
                use Structure::{AcyclicGraph, Covering, Graph, Parents};
                !matches!(structure, AcyclicGraph | Graph | Covering | Parents)
            }
            Test::Compare(_) | Test::Sum { .. } | Test::Differ(..) => true,
            Test::Disjoint(_)
            | Test::Clause(_)
            | Test::Count(_)
            | Test::Route(_)
            | Test::LettersDiffer(..)
            | Test::FirstLetters(..) => false,
        }
    }
}

impl Model {
    /// Lists of one length that a rule relates, as `a <= b` does `a[n]` and `b[n]`, take their
    /// turns together. Such blocks are one scope, named by the first; any other is its own.
    pub fn scope(&self, block: BlockId) -> BlockId {
        self.scopes[block.0]
    }

    pub fn scope_of(&self, field: FieldId) -> BlockId {
        self.scope(self.shape[field].block)
    }

    pub fn blocks_in(&self, scope: BlockId) -> Vec<BlockId> {
        self.shape.block_ids().filter(|&block| self.scope(block) == scope).collect()
    }

    pub fn fields_in(&self, scope: BlockId) -> Vec<FieldId> {
        self.shape.field_ids().filter(|&field| self.scope_of(field) == scope).collect()
    }

    /// The `Block` and `OneOf` items that start a scope directly inside this one.
    pub fn inner_items(&self, scope: BlockId) -> Vec<Item> {
        let items = self.blocks_in(scope).into_iter().flat_map(|block| &self.shape[block].items);
        let starts_scope = |item: &&Item| match item {
            Item::Block(block) => self.scope(*block) == *block,
            other => matches!(other, Item::OneOf(_)),
        };
        items.filter(starts_scope).cloned().collect()
    }

    /// The scope itself, then each that holds it.
    pub fn outwards(&self, scope: BlockId) -> impl Iterator<Item = BlockId> {
        self.shape.outwards(scope).map(|block| self.scope(block))
    }

    /// Whether the scope `inner` is `outer`, or lies inside it.
    pub fn holds(&self, outer: BlockId, inner: BlockId) -> bool {
        self.outwards(inner).any(|scope| scope == outer)
    }

    /// The field that a name means in a scope.
    #[inline]
    pub fn visible(&self, scope: BlockId, name: &str) -> Option<FieldId> {
        let named = self.shape.named(name);
        self.outwards(scope)
            .find_map(|outer| named.iter().copied().find(|&field| self.scope_of(field) == outer))
    }

    pub fn predicates(&self) -> impl Iterator<Item = (&Predicate, &Constraint)> {
        self.constraints.iter().filter_map(|constraint| match &constraint.test {
            Test::Compare(predicate) => Some((predicate, constraint)),
            _ => None,
        })
    }

    pub fn properties(&self, field: FieldId) -> impl Iterator<Item = &Property> {
        self.constraints.iter().filter_map(move |constraint| match &constraint.test {
            Test::Has(of, property) if *of == field => Some(property),
            _ => None,
        })
    }

    /// The structures that a field is part of, each with all its fields.
    pub fn structures(&self, field: FieldId) -> impl Iterator<Item = (Structure, &[FieldId])> {
        self.constraints.iter().filter_map(move |constraint| match &constraint.test {
            Test::List { structure, fields, .. } if fields.contains(&field) => {
                Some((*structure, &fields[..]))
            }
            _ => None,
        })
    }

    #[inline]
    pub fn is_end_of_edge(&self, field: FieldId) -> bool {
        self.structures(field).any(|(structure, _)| structure.is_graph())
    }

    /// The same with only the constraints that a written `gen.rs` keeps. Each rule that has another
    /// is listed as not enforced.
    #[inline]
    pub fn basic(&self) -> Model {
        let mut basic = self.clone();
        for constraint in basic.constraints.extract_if(.., |constraint| !constraint.test.is_basic())
        {
            if let Origin::Rule(rule) = constraint.origin
                && !basic.not_enforced.contains(&self.rules[rule].text)
            {
                basic.not_enforced.push(self.rules[rule].text.clone());
            }
        }
        basic
    }

    /// The letters that rules count in a string, or ask for at some position.
    #[inline]
    pub fn named_letters(&self, field: FieldId) -> Vec<char> {
        let mut letters = Vec::new();
        for constraint in &self.constraints {
            match &constraint.test {
                Test::Count(Count { sought: Sought::Letter(fields, letter), .. })
                    if fields.contains(&field) =>
                {
                    letters.push(*letter)
                }
                Test::Clause(clause) => {
                    for Predicate { left, right, .. } in clause.ways.iter().flatten() {
                        if let (&Expr::Var(Var::Element(of, slot)), Some(code)) =
                            (left, right.number())
                            && of == field
                            && clause.elements[slot].letter().is_some()
                        {
                            letters.extend(char::from_u32(code.floor() as u32));
                        }
                    }
                }
                _ => {}
            }
        }
        letters
    }

    /// Whether a rule bounds something, and did not leave it to a guess.
    #[inline]
    pub fn has_stated_limits(&self) -> bool {
        let is_stated =
            self.constraints.iter().any(|stated| matches!(stated.origin, Origin::Rule(_)));
        is_stated && self.shape.field_ids().any(|field| !self.guessed_highs.contains(&field))
    }

    /// The predicates that have a field alone on one side, each turned to have it on the left.
    pub fn predicates_of(&self, field: FieldId) -> Vec<Predicate> {
        let (alone, mut found) = (Formula::from(field), Vec::new());
        for (predicate, _) in self.predicates() {
            if predicate.left == alone {
                found.push(predicate.clone());
            }
            if predicate.right == alone {
                found.push(predicate.flipped());
            }
        }
        found
    }

    /// Whether a predicate has this field and some other in it.
    pub fn is_compared(&self, field: FieldId) -> bool {
        let mut compared = self.predicates().map(|(predicate, _)| predicate.fields());
        compared.any(|fields| fields.len() > 1 && fields.contains(&field))
    }

    /// A permutation counts from 1, unless a rule lets its values be 0.
    pub fn permutation_start(&self, field: FieldId) -> i64 {
        let from_zero = Predicate::new(field, Relation::AtLeast, Formula::whole(0));
        if self.predicates_of(field).contains(&from_zero) { 0 } else { 1 }
    }

    /// The first and last vertex of the edges `(u, v)`, where their bounds tell.
    pub fn vertices(&self, ends: &[FieldId]) -> Option<(Formula, Formula)> {
        let (mut lows, mut highs) = (Vec::new(), Vec::new());
        for &end in ends {
            // `u <= n` says more of the vertices than `u <= 2e5` does.
            let [low, high] = self.outer_limits(end, self.scope_of(ends[0])).map(|limits| {
                limits.iter().find(|limit| limit.number().is_none()).or(limits.first()).cloned()
            });
            lows.extend(low);
            highs.extend(high);
        }
        let offset = |limit: &Formula| limit.number().unwrap_or(limit.without_offset().1);
        let first = lows.into_iter().min_by_key(offset);
        // A formula such as `n` goes before any number.
        let last = highs.into_iter().max_by_key(|high| (high.number().is_none(), offset(high)));
        if let Some(last) = last {
            return Some((first?, last));
        }
        self.structures(ends[0]).find(|(structure, _)| *structure == Structure::Tree)?;
        let first = first.unwrap_or(Formula::whole(1));
        Some((first.clone(), self.shape.count(self.scope_of(ends[0]))?.clone() + first))
    }

    /// A field's least and greatest value, by its set and by its bounds from outside its list.
    #[inline]
    pub fn extent(&self, field: FieldId) -> Option<(Formula, Formula)> {
        let [mut lows, mut highs] = self.outer_limits(field, self.scope_of(field));
        for property in self.properties(field) {
            let Property::Among(words) = property else { continue };
            let numbers = || words.iter().filter_map(|word| word.parse::<i128>().ok());
            lows.extend(numbers().min().map(Formula::whole));
            highs.extend(numbers().max().map(Formula::whole));
        }
        let low = lows.into_iter().reduce(|all, next| Expr::op(Op::Max, all, next));
        low.zip(highs.into_iter().reduce(|all, next| Expr::op(Op::Min, all, next)))
    }

    /// A field's low ends and its high ends, in terms of what is read outside `scope`.
    fn outer_limits(&self, field: FieldId, scope: BlockId) -> [Vec<Formula>; 2] {
        let is_outside =
            |var: &Var| matches!(*var, Var::Field(other) if self.scope_of(other) != scope);
        let (mut lows, mut highs) = (Vec::new(), Vec::new());
        for Predicate { relation, right, .. } in self.predicates_of(field) {
            match relation {
                _ if !right.vars().into_iter().all(is_outside) => {}
                Relation::Greater => lows.push(right + Formula::whole(1)),
                Relation::AtLeast => lows.push(right),
                Relation::AtMost => highs.push(right),
                Relation::Less => highs.push(right - Formula::whole(1)),
                Relation::Equal | Relation::Unequal => {}
            }
        }
        [lows, highs]
    }
}
