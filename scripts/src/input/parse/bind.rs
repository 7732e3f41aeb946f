//! Ties rules to a shape: each name becomes the field that it means at each place.

use super::implied::add_what_the_shape_implies;
use super::joins::{join_related_lists, names_in};
use super::kinds::settle_kinds;
use crate::input::model::{
    BlockId, Claim, Constraint, Expr, FieldId, Formula, Kind, Mention, Mistake, Model, Origin,
    Predicate, ROOT, Relation, Rule, Shape, Structure, Term, Test, Var, fields_of,
};

/// A rule that names no field, or that fits no place in the shape, is kept as not enforced.
pub fn bind(mut shape: Shape, rules: Vec<Rule>) -> Result<Model, Mistake> {
    settle_kinds(&mut shape, &rules);
    let scopes = shape.block_ids().collect();
    let (constraints, not_enforced, guessed, guessed_highs) = Default::default();
    let mut model =
        Model { shape, rules, constraints, not_enforced, guessed, guessed_highs, scopes };
    join_related_lists(&mut model);
    for (number, rule) in model.rules.clone().iter().enumerate() {
        let mut binder = Binder { model: &model, tests: Vec::new(), is_whole: true };
        binder.claim(&rule.claim).map_err(|cause| rule.mistake(cause))?;
        let Binder { tests, is_whole, .. } = binder;
        if !is_whole {
            model.not_enforced.push(rule.text.trim_start_matches('#').trim().into());
        }
        let origin = Origin::Rule(number);
        model.constraints.extend(tests.into_iter().map(|(scope, test)| Constraint {
            scope,
            test,
            origin,
        }));
    }
    add_what_the_shape_implies(&mut model);
    Ok(model)
}

struct Binder<'a> {
    model: &'a Model,
    tests: Vec<(BlockId, Test)>,
    /// Whether the tests say all that the rule does.
    is_whole: bool,
}

impl Binder<'_> {
    fn claim(&mut self, claim: &Claim) -> Result<(), String> {
        match claim {
            Claim::Promise => self.is_whole = false,
            Claim::Chain { groups, relations } => self.chain(groups, relations)?,
            Claim::Sum { terms, bounds, per_data_set, beside } => {
                beside.iter().try_for_each(|chain| self.claim(chain))?;
                for term in terms {
                    bounds.iter().for_each(|bound| self.sum(term, bound, *per_data_set));
                }
            }
            Claim::Each(names, property) => {
                for fields in names.iter().map(|name| self.model.shape.named(name)) {
                    self.is_whole &= !fields.is_empty();
                    let has =
                        |field| (self.model.scope_of(field), Test::Has(field, property.clone()));
                    self.tests.extend(fields.into_iter().map(has));
                }
            }
            Claim::List(structure, names) => self.list(*structure, names)?,
        }
        Ok(())
    }

    fn chain(&mut self, groups: &[Vec<Term>], relations: &[Relation]) -> Result<(), String> {
        // `1 <= a <= n <= 100` is where `n` gets its bounds; `1 <= u < v <= n` speaks of edges only.
        let is_fixed = |group: &Vec<Term>| group.iter().all(|term| term.vars().is_empty());
        let defines_all = is_fixed(&groups[0]) && is_fixed(&groups[groups.len() - 1]);
        for first in 0..groups.len() {
            let mut relation = Relation::Equal;
            for last in first + 1..groups.len() {
                let Some(through) = relation.then(relations[last - 1]) else { break };
                relation = through;
                let between = groups[first + 1..last].concat();
                for left in &groups[first] {
                    for right in &groups[last] {
                        self.compare(left, relation, right, &between, defines_all)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Terms that are not neighbours are compared only where no term `between` them is read.
    fn compare(
        &mut self,
        left: &Term,
        relation: Relation,
        right: &Term,
        between: &[Term],
        defines_all: bool,
    ) -> Result<(), String> {
        let places = self.places(&[left, right]);
        self.is_whole &= !places.is_empty() || !between.is_empty();
        for (scope, sides) in places {
            let is_read = |term: &Term| {
                let is_inside = |own: &(BlockId, _)| self.model.holds(scope, own.0);
                self.formula(scope, term).is_some()
                    || !defines_all && self.places(&[term]).iter().any(is_inside)
            };
            if between.iter().any(is_read) {
                continue;
            }
            let is_string = |var: &&Mention| {
                let field = self.model.visible(scope, &var.name);
                !var.bars && field.is_some_and(|field| self.model.shape[field].kind == Kind::Text)
            };
            let strings: Vec<_> =
                [left.vars(), right.vars()].concat().into_iter().filter(is_string).collect();
            let test = match (&strings[..], &sides[..]) {
                ([], _) => {
                    Test::Compare(Predicate::new(sides[0].clone(), relation, sides[1].clone()))
                }
                ([_, _], &[Expr::Var(Var::Field(a)), Expr::Var(Var::Field(b))])
                    if relation == Relation::Unequal =>
                {
                    Test::Differ(a, b)
                }
                ([Mention { name, .. }, ..], _) if self.is_from_header() => {
                    return Err(format!("`{name}` is a string; its length is `|{name}|`"));
                }
                _ => {
                    self.is_whole = false;
                    continue;
                }
            };
            self.tests.push((scope, test));
        }
        Ok(())
    }

    fn sum(&mut self, term: &Term, (relation, bound): &(Relation, Term), per_data_set: bool) {
        let model = self.model;
        let terms: Vec<_> = self
            .places(&[term])
            .into_iter()
            .map(|(scope, mut own)| (scope, own.remove(0)))
            .collect();
        let whole = terms.first().and_then(|(first, _)| {
            let mut scopes: Vec<_> = model.outwards(*first).collect();
            scopes.reverse();
            // The outermost list holds the data sets, unless the sum is over that very list.
            let has_sets = scopes.len() > 2 || scopes.get(1).copied() == model.shape.data_sets();
            let outside = usize::from(per_data_set && has_sets && scopes.len() > 1);
            scopes
                .into_iter()
                .skip(outside)
                .find_map(|scope| Some((scope, self.formula(scope, bound)?)))
        });
        match whole {
            Some((scope, bound)) if terms.iter().all(|(own, _)| model.holds(scope, *own)) => {
                self.tests.push((scope, Test::Sum { terms, relation: *relation, bound }));
            }
            _ => self.is_whole = false,
        }
    }

    fn list(&mut self, structure: Structure, names: &[String]) -> Result<(), String> {
        let shape = &self.model.shape;
        let term = |name: &String| Expr::Var(Mention { name: name.clone(), bars: false });
        let terms: Vec<_> = names.iter().map(term).collect();
        let places = self.places(&terms.iter().collect::<Vec<_>>());
        self.is_whole &= !places.is_empty();
        for (scope, formulas) in places {
            let fields: Vec<_> = formulas.iter().flat_map(fields_of).collect();
            let is_integer = |&field: &FieldId| shape[field].kind == Kind::Integer;
            let is_ordered = |&field: &FieldId| !shape[field].kind.has_text();
            let fits = fields.len() == names.len()
                && match structure {
                    Structure::Distinct => true,
                    Structure::Increasing | Structure::Sorted => fields.iter().all(is_ordered),
                    _ => fields.iter().all(is_integer),
                };
            match shape.list_of(scope).map(|list| self.model.scope(list)) {
                Some(list) if fits => {
                    self.tests.push((scope, Test::List { structure, fields, list }))
                }
                None if self.is_from_header()
                    && names.iter().all(|name| shape.named(name).len() == 1)
                    && fields.iter().all(is_ordered) =>
                {
                    return Err(format!(
                        "`{}` is one value, not a list; for two values write `a != b` or `a < b`",
                        names[0]
                    ));
                }
                _ => self.is_whole = false,
            }
        }
        Ok(())
    }

    /// A rule that does not suit the header's shape is a mistake. With a shape that is taken from a
    /// solution, it is only not enforced.
    fn is_from_header(&self) -> bool {
        self.model.shape.fields[0].rust_type.is_none()
    }

    /// Each scope that reads one of the terms' names and can see all the others.
    fn places(&self, terms: &[&Term]) -> Vec<(BlockId, Vec<Formula>)> {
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

    fn formula(&self, scope: BlockId, term: &Term) -> Option<Formula> {
        let shape = &self.model.shape;
        term.replaced(&mut |Mention { name, bars }| match self.model.visible(scope, name) {
            Some(field) if *bars && shape[field].kind != Kind::Text => {
                Some(Formula::from(field).abs())
            }
            Some(field) => Some(field.into()),
            None if name == "i" && shape.named(name).is_empty() => {
                Some(Expr::Var(Var::Position(self.model.scope(shape.list_of(scope)?))))
            }
            None => None,
        })
    }
}
