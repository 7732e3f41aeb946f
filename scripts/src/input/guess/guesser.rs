//! Adds a guess to a model only if every sample agrees, and some input can still be drawn.

use crate::input::case::{Values, check};
use crate::input::model::{
    Constraint, FieldId, Formula, Kind, Model, Origin, Predicate, Relation, Test,
};
use crate::input::plan::{Plan, Range};
use crate::input::planner::plan;
use std::collections::BTreeSet;

/// What a solution's source suggests of its input.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The characters that it spells out, which its strings are likely made of.
    pub letters: BTreeSet<char>,
    /// The strings that it compares with.
    pub words: BTreeSet<String>,
    pub has_index: bool,
    /// It has an `s[2]` or an `s[..4]`, which a shorter string would not survive.
    pub has_fixed_index: bool,
}

pub struct Guesser<'a> {
    pub model: Model,
    pub plan: Plan,
    pub samples: &'a [Values],
    pub hints: &'a Hints,
    /// The counts that no rule gives a low end.
    pub open_lows: Vec<FieldId>,
}

impl Guesser<'_> {
    /// Says whether the guess was taken. It is tested wherever `field` is read.
    pub fn guess(&mut self, field: FieldId, tests: Vec<Test>, text: Option<String>) -> bool {
        let (scope, before) = (self.model.scope_of(field), self.model.constraints.len());
        let guessed = |test| Constraint { scope, test, origin: Origin::Guess };
        self.model.constraints.extend(tests.into_iter().map(guessed));
        let is_new = |constraint: &Constraint| {
            self.model.constraints[before..].iter().any(|new| std::ptr::eq(new, constraint))
        };
        let agree = self.samples.iter().all(|sample| check(&self.model, sample, &is_new).is_none());
        let Some(plan) = agree.then(|| plan(&self.model).ok()).flatten() else {
            self.model.constraints.truncate(before);
            return false;
        };
        self.plan = plan;
        self.model.guessed.extend(text.filter(|text| !self.model.guessed.contains(text)));
        true
    }

    /// `low <= field <= high`, of the ends that are given.
    pub fn between(&mut self, field: FieldId, low: Option<Formula>, high: Option<Formula>) -> bool {
        let shape = &self.model.shape;
        let (mut text, mut tests) = (shape.label(field), Vec::new());
        if let Some(low) = low {
            text = format!("{} <= {text}", shape.show(&low));
            tests.push(Test::Compare(Predicate::at_most(low, field)));
        }
        if let Some(high) = &high {
            text = format!("{text} <= {}", shape.show(high));
            tests.push(Test::Compare(Predicate::at_most(field, high.clone())));
        }
        let is_taken = self.guess(field, tests, Some(text));
        if is_taken && high.is_some() {
            self.model.guessed_highs.push(field);
        }
        is_taken
    }

    pub fn relate(&mut self, field: FieldId, relation: Relation, other: Formula) -> bool {
        let shape = &self.model.shape;
        let text = format!("{} {} {}", shape.label(field), relation.sign(), shape.show(&other));
        self.guess(field, vec![Test::Compare(Predicate::new(field, relation, other))], Some(text))
    }

    pub fn range(&self, field: FieldId) -> Range {
        self.plan.ranges.fields[field.0]
    }

    /// The field's stored numbers in all the samples.
    pub fn seen(&self, field: FieldId) -> Vec<i64> {
        self.samples.iter().flat_map(|sample| sample.numbers[field.0].iter().copied()).collect()
    }

    /// The earlier integers that can be seen from where a field is read, outermost first.
    pub fn integers_before(&self, field: FieldId) -> Vec<FieldId> {
        let model = &self.model;
        let is_visible =
            |&other: &FieldId| model.holds(model.scope_of(other), model.scope_of(field));
        let earlier = model.shape.field_ids().take(field.0).filter(is_visible);
        earlier.filter(|&other| model.shape[other].kind == Kind::Integer).collect()
    }

    pub fn name(&self, field: FieldId) -> String {
        self.model.shape[field].name.to_lowercase()
    }

    pub fn rust_type(&self, field: FieldId) -> &str {
        self.model.shape[field].rust_type.as_deref().unwrap_or("")
    }
}
