//! Ties rules to a shape: each name becomes the field that it means at each place.

use super::kinds::settle_kinds;
use crate::input::model::{
    BlockId, Claim, Comparison, Constraint, Expr, FieldId, Formula, Item, Kind, Mention, Mistake,
    Model, Origin, Property, ROOT, Relation, Repeat, Rule, Shape, Structure, Term, Test, Var,
    fields_of,
};

/// A rule that names no field, or that fits no place in the shape, is kept as not enforced.
pub fn bind(mut shape: Shape, rules: Vec<Rule>) -> Result<Model, Mistake> {
    settle_kinds(&mut shape, &rules);
    let scopes = shape.block_ids().collect();
    let (constraints, not_enforced, guessed, guessed_highs) = Default::default();
    let mut model =
        Model { shape, rules, constraints, not_enforced, guessed, guessed_highs, scopes };
    for names in model.rules.iter().flat_map(|rule| related(&rule.claim)).collect::<Vec<_>>() {
        join_lists(&mut model, &names);
    }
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

/// The sets of names whose values a claim compares with one another.
fn related(claim: &Claim) -> Vec<Vec<String>> {
    let names = |terms: &[&Term]| {
        terms.iter().flat_map(|term| term.vars()).map(|var| var.name.clone()).collect()
    };
    match claim {
        Claim::Chain { groups, .. } => {
            let pairs = groups.windows(2).flat_map(|pair| {
                pair[0].iter().flat_map(|left| pair[1].iter().map(move |right| [left, right]))
            });
            pairs.map(|pair| names(&pair)).collect()
        }
        Claim::Sum { terms, .. } => terms.iter().map(|term| names(&[term])).collect(),
        Claim::List(_, names) => vec![names.clone()],
        _ => Vec::new(),
    }
}

/// Makes one scope of the lists of equal length that hold these names.
fn join_lists(model: &mut Model, names: &[String]) {
    let fields: Vec<_> = names.iter().flat_map(|name| model.shape.named(name)).collect();
    let inwards = |model: &Model, field: FieldId| {
        let blocks: Vec<_> = model.shape.outwards(model.shape[field].block).collect();
        blocks.into_iter().rev()
    };
    for (&first, &second) in fields.iter().flat_map(|a| fields.iter().map(move |b| (a, b))) {
        if model.shape[first].name == model.shape[second].name
            || model.visible(model.scope_of(first), &model.shape[second].name).is_some()
            || model.visible(model.scope_of(second), &model.shape[first].name).is_some()
        {
            continue;
        }
        for (ours, theirs) in inwards(model, first).zip(inwards(model, second)) {
            let (ours, theirs) = (model.scope(ours), model.scope(theirs));
            let count = model.shape.count(ours);
            if ours != theirs && (count.is_none() || count != model.shape.count(theirs)) {
                break;
            }
            let joined = model.scopes.iter_mut().filter(|scope| **scope == ours.max(theirs));
            joined.for_each(|scope| *scope = ours.min(theirs));
        }
    }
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
            Claim::Sum { terms, bounds, per_data_set } => {
                for (term, bound) in terms.iter().flat_map(|a| bounds.iter().map(move |b| (a, b))) {
                    self.sum(term, bound, *per_data_set);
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
                for (left, right) in
                    groups[first].iter().flat_map(|a| groups[last].iter().map(move |b| (a, b)))
                {
                    let between = groups[first + 1..last].concat();
                    self.compare(left, relation, right, &between, defines_all)?;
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
                let is_inside =
                    |own: &(BlockId, _)| self.model.outwards(own.0).any(|outer| outer == scope);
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
                    Test::Compare(Comparison::new(sides[0].clone(), relation, sides[1].clone()))
                }
                ([_, _], &[Expr::Var(Var::Field(a)), Expr::Var(Var::Field(b))])
                    if relation == Relation::Unequal =>
                {
                    Test::Differ(a, b)
                }
                ([Mention { name, .. }, ..], _)
                    if self.model.shape.fields[0].rust_type.is_none() =>
                {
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
            Some((scope, bound))
                if terms
                    .iter()
                    .all(|(own, _)| model.outwards(*own).any(|outer| outer == scope)) =>
            {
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
            let is_ordered =
                |&field: &FieldId| matches!(shape[field].kind, Kind::Integer | Kind::Real { .. });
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
                None if shape.fields[0].rust_type.is_none()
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

    /// Each scope that reads one of the terms' names and can see all the others.
    fn places(&self, terms: &[&Term]) -> Vec<(BlockId, Vec<Formula>)> {
        let names: Vec<_> = terms.iter().flat_map(|term| term.vars()).collect();
        let fields = names.iter().flat_map(|var| self.model.shape.named(&var.name));
        let mut scopes: Vec<_> = fields.map(|field| self.model.scope_of(field)).collect();
        scopes.extend(names.is_empty().then_some(ROOT));
        scopes.sort();
        scopes.dedup();
        let formulas =
            |scope| terms.iter().map(|term| self.formula(scope, term)).collect::<Option<_>>();
        scopes.into_iter().filter_map(|scope| Some((scope, formulas(scope)?))).collect()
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

fn add_what_the_shape_implies(model: &mut Model) {
    let mut implied = Vec::new();
    for block in model.shape.block_ids() {
        let shape = &model.shape;
        match (&shape[block].repeat, shape[block].parent) {
            (Repeat::Times(count), Some(parent)) => {
                implied.push((
                    model.scope(parent),
                    Comparison::at_most(Expr::whole(0), count.clone()),
                ));
            }
            // A data set that starts like the terminator would be taken for it.
            (Repeat::Until(words), _) if !words.is_empty() => {
                let items = shape[block].items.iter().filter(|&item| *item != Item::LineEnd);
                let distance = |(word, item): (&String, &Item)| match *item {
                    Item::Field(field) if shape[field].kind != Kind::Text => {
                        Some((Formula::from(field) - Expr::whole(word.parse().ok()?)).abs())
                    }
                    _ => None,
                };
                let distances = words.iter().zip(items).take(8).map_while(distance);
                if let Some(sum) = distances.reduce(|sum, next| sum + next) {
                    implied.push((block, Comparison::new(sum, Relation::Unequal, Expr::whole(0))));
                }
            }
            _ => {}
        }
    }
    for field in model.shape.field_ids() {
        let is_choice = model.properties(field).any(|own| matches!(own, Property::Among(_)));
        if model.shape[field].kind == Kind::Text && !is_choice && !model.shape.has_empty_words {
            implied.push((model.scope_of(field), Comparison::at_most(Expr::whole(1), field)));
        }
    }
    let constraint =
        |(scope, own)| Constraint { scope, test: Test::Compare(own), origin: Origin::Shape };
    model.constraints.extend(implied.into_iter().map(constraint));
}
