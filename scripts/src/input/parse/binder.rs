//! Collects the tests of one rule, and finds the places in the shape where its names have a meaning.

use super::joins::names_in;
use crate::input::model::{
    BlockId, Claim, Expr, FieldId, Formula, Kind, Mention, Model, Property, ROOT, Rule, Subscript,
    Term, Test, Var,
};
use crate::input::names::POSITIONS;

pub struct Binder<'a> {
    pub model: &'a Model,
    /// The rule as it was typed.
    pub text: &'a str,
    /// Whether `i` is a row and `j` a column, as they are beside `a[i][j]`.
    is_of_table: bool,
    pub tests: Vec<(BlockId, Test)>,
    /// Whether the tests say all that the rule does.
    pub is_whole: bool,
    /// The first reason why the rule does not suit the shape.
    pub refusal: Option<String>,
}

impl<'a> Binder<'a> {
    pub fn new(model: &'a Model, Rule { text, claim, .. }: &'a Rule) -> Binder<'a> {
        let is_cell = |mention: &Mention| {
            use Subscript::Each;
            matches!(mention.subscripts[..], [Each { letter: 'i', .. }, Each { letter: 'j', .. }])
        };
        let is_of_table = claim.terms().into_iter().flat_map(Expr::vars).any(is_cell)
            || claim.names().contains(&"j") && model.shape.named("j").is_empty();
        Binder { model, text, is_of_table, tests: Vec::new(), is_whole: true, refusal: None }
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
        let formulas = |scope| {
            let mut value = |mention: &Mention| {
                let earlier = || Some(earlier_list(self.model, scope, mention)?.into());
                self.value(scope, mention).or_else(earlier)
            };
            terms.iter().map(|term| term.replaced(&mut value)).collect::<Option<_>>()
        };
        scopes.filter_map(|scope| Some((scope, formulas(scope)?))).collect()
    }

    /// Whatever their subscripts, its names stand for their latest values.
    pub fn formula(&self, scope: BlockId, term: &Term) -> Option<Formula> {
        term.replaced(&mut |mention| self.value(scope, mention))
    }

    fn value(&self, scope: BlockId, mention: &Mention) -> Option<Formula> {
        let (shape, name) = (&self.model.shape, mention.name.as_str());
        if let Some(field) = self.model.visible(scope, name) {
            return Some(self.with_bars(mention, field, field.into()));
        } else if !POSITIONS.contains(&name) || !shape.named(name).is_empty() {
            return None;
        }
        let mut list = shape.list_of(scope)?;
        if self.is_of_table && name == "i" {
            list = shape.list_of(shape[list].parent?)?;
        }
        Some(Expr::Var(Var::Position(self.model.scope(list))))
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

/// The `l` of `l[s]`, if it is a list of numbers that is whole before a turn of the scope.
pub fn earlier_list(model: &Model, scope: BlockId, mention: &Mention) -> Option<FieldId> {
    let ([Subscript::At(_)], &[field]) =
        (&mention.subscripts[..], &model.shape.named(&mention.name)[..])
    else {
        return None;
    };
    let list = model.scope_of(field);
    let is_before = list < scope && model.holds(model.outwards(list).nth(1)?, scope);
    let is_of_numbers = model.shape.count(list).is_some() && !model.shape[field].kind.has_text();
    (is_before && is_of_numbers && !model.holds(list, scope)).then_some(field)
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
