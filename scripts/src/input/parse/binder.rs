//! Collects the tests of one rule, and finds the places in the shape where its names have a meaning.

use super::joins::names_in;
use crate::input::model::{
    BlockId, Claim, Expr, FieldId, Formula, Kind, Mention, Model, Property, ROOT, Term, Test, Var,
};

pub struct Binder<'a> {
    pub model: &'a Model,
    /// The rule as it was typed.
    pub text: &'a str,
    pub tests: Vec<(BlockId, Test)>,
    /// Whether the tests say all that the rule does.
    pub is_whole: bool,
    /// The first reason why the rule does not suit the shape.
    pub refusal: Option<String>,
}

impl<'a> Binder<'a> {
    pub fn new(model: &'a Model, text: &'a str) -> Binder<'a> {
        Binder { model, text, tests: Vec::new(), is_whole: true, refusal: None }
    }

    pub fn refuse(&mut self, cause: String) {
        self.is_whole = false;
        self.refusal.get_or_insert(cause);
    }

    /// Each scope that reads one of the terms' names and can see all the others.
    pub fn places(&self, terms: &[&Term]) -> Vec<(BlockId, Vec<Formula>)> {
        let (shape, names) = (&self.model.shape, names_in(terms));
        let mut is_place = vec![false; shape.blocks.len()];
        is_place[ROOT.0] = names.is_empty();
        for field in shape.field_ids().filter(|&field| names.contains(&shape[field].name)) {
            is_place[self.model.scope_of(field).0] = true;
        }
        let scopes = shape.block_ids().filter(|scope| is_place[scope.0]);
        let formulas =
            |scope| terms.iter().map(|term| self.formula(scope, term)).collect::<Option<_>>();
        scopes.filter_map(|scope| Some((scope, formulas(scope)?))).collect()
    }

    /// Whatever their subscripts, its names stand for their latest values.
    pub fn formula(&self, scope: BlockId, term: &Term) -> Option<Formula> {
        let shape = &self.model.shape;
        term.replaced(&mut |mention| match self.model.visible(scope, &mention.name) {
            Some(field) => Some(self.with_bars(mention, field, field.into())),
            None if mention.name == "i" && shape.named("i").is_empty() => {
                Some(Expr::Var(Var::Position(self.model.scope(shape.list_of(scope)?))))
            }
            None => None,
        })
    }

    /// A string's value is its length already, so only a number's bars do anything.
    pub fn with_bars(&self, mention: &Mention, field: FieldId, value: Formula) -> Formula {
        if mention.bars && self.model.shape[field].kind != Kind::Text { value.abs() } else { value }
    }

    /// Whether a mention is of a string or of one of its letters, and not of its length.
    pub fn is_text(&self, scope: BlockId, mention: &Mention) -> bool {
        let field = self.model.visible(scope, &mention.name);
        !mention.bars && field.is_some_and(|field| self.model.shape[field].kind == Kind::Text)
    }
}

/// The properties that any rule gives a name, bound yet or not.
pub fn stated<'a>(model: &'a Model, name: &'a String) -> impl Iterator<Item = &'a Property> {
    model.rules.iter().filter_map(move |rule| match &rule.claim {
        Claim::Each(names, property) if names.contains(name) => Some(property),
        _ => None,
    })
}

/// The words that a field is among, if a rule lists them.
pub fn stated_words(model: &Model, field: FieldId) -> Option<&Vec<String>> {
    stated(model, &model.shape[field].name).find_map(|property| match property {
        Property::Among(words) => Some(words),
        _ => None,
    })
}
