//! What a list's structure asks of its values and its length, and how it is drawn.

use super::algebra::tightest;
use crate::input::model::{
    BlockId, Constraint, Expr, FieldId, Formula, Kind, Model, Op, Predicate, Relation, Route,
    Structure, Test, Var,
};
use crate::input::plan::{Column, Edges, End, Key, ScopePlan, Side, Step};

/// What holds of each item.
pub fn of_items(model: &Model, constraint: &Constraint) -> Vec<Predicate> {
    let Test::List { structure, fields, list } = &constraint.test else { return Vec::new() };
    let range = match structure {
        Structure::Permutation => model.shape.count(*list).map(|count| {
            let start = i128::from(model.permutation_start(fields[0]));
            (Expr::whole(start), count.clone() + Expr::whole(start - 1))
        }),
        _ if structure.is_graph() => model.vertices(fields),
        _ => None,
    };
    let mut predicates = Vec::new();
    for (&field, (first, last)) in fields.iter().zip(range.iter().cycle()) {
        predicates.push(Predicate::at_most(first.clone(), field));
        predicates.push(Predicate::at_most(field, last.clone()));
    }
    if matches!(structure, Structure::SimpleGraph | Structure::AcyclicGraph) {
        predicates.push(Predicate::new(fields[0], Relation::Unequal, fields[1]));
    }
    predicates
}

/// What holds of the number of items, given the steps that draw one.
pub fn of_count(model: &Model, constraint: &Constraint, steps: &[Step]) -> Vec<Predicate> {
    if let Test::Route(route) = &constraint.test {
        return of_route(model, constraint.scope, route);
    }
    let Test::List { structure, fields, list } = &constraint.test else { return Vec::new() };
    let count = match model.shape.count(*list) {
        Some(count) if *list == constraint.scope => count.clone(),
        _ => return Vec::new(),
    };
    let one = || Formula::whole(1);
    let vertices = if fields.len() == 2 { model.vertices(fields) } else { None };
    let is_also = |wanted| model.structures(fields[0]).any(|found| found == (wanted, &fields[..]));
    let is_of_edges = || relation(model, fields).is_some() || route(model, fields).is_some();
    let vertices = vertices.map(|(first, last)| last - first + one());
    let pairs = |n: Formula, other: i128| n.clone() * (n + Expr::whole(other));
    let half = |twice| twice / Expr::whole(2);
    let most = match (structure, vertices) {
        (Structure::Tree, Some(n)) => {
            return vec![Predicate::new(count, Relation::Equal, n - one())];
        }
        (Structure::ConnectedGraph, Some(n)) => return vec![Predicate::at_most(n - one(), count)],
        (Structure::Covering, _) => {
            let width = model.extent(fields[0]).map(|(first, last)| last - first + one());
            return Vec::from_iter(width.map(|width| Predicate::at_most(width, count)));
        }
        (Structure::SimpleGraph, Some(n)) => Some(half(pairs(n, -1))),
        (Structure::Distinct, Some(n)) if is_also(Structure::AcyclicGraph) => {
            Some(half(pairs(n, -1)))
        }
        (Structure::Distinct, Some(n)) if is_of_edges() => Some(match relation(model, fields) {
            Some(Relation::Less | Relation::Greater) => half(pairs(n, -1)),
            Some(Relation::Unequal) | None => pairs(n, -1),
            Some(Relation::Equal) => n,
            Some(Relation::AtMost | Relation::AtLeast) => half(pairs(n, 1)),
        }),
        (Structure::Distinct | Structure::Increasing | Structure::Permutation, _) => {
            let drawing = steps.iter().filter(|step| fields.contains(&step.field));
            let widths: Option<Vec<_>> = drawing.map(|step| width(model, step)).collect();
            widths.and_then(|widths| widths.into_iter().reduce(|all, next| all * next))
        }
        _ => None,
    };
    most.map(|most| Predicate::at_most(count, most)).into_iter().collect()
}

/// Its ends are vertices, and between two different ones there is an edge at least.
fn of_route(model: &Model, list: BlockId, Route { ends, from, to }: &Route) -> Vec<Predicate> {
    let mut predicates = Vec::new();
    if let Some((first, last)) = model.vertices(ends) {
        for end in [from].into_iter().chain(to) {
            predicates.push(Predicate::at_most(first.clone(), end.clone()));
            predicates.push(Predicate::at_most(end.clone(), last.clone()));
        }
    }
    if let (Some(to), Some(count)) = (to, model.shape.count(list)) {
        let edges = Expr::op(Op::Min, (to.clone() - from.clone()).abs(), Expr::whole(1));
        predicates.push(Predicate::at_most(edges, count.clone()));
    }
    predicates
}

fn route<'a>(model: &'a Model, ends: &[FieldId]) -> Option<&'a Route> {
    model.constraints.iter().find_map(|constraint| match &constraint.test {
        Test::Route(route) if route.ends == ends => Some(route),
        _ => None,
    })
}

/// How a rule relates the first of two fields to the second.
fn relation(model: &Model, pair: &[FieldId]) -> Option<Relation> {
    let mut of_first = model.predicates_of(pair[0]).into_iter();
    of_first.find(|rule| rule.right == pair[1].into()).map(|rule| rule.relation)
}

/// At most how many different values a step draws in one list.
fn width(model: &Model, step: &Step) -> Option<Formula> {
    if step.domain.choices.is_some() {
        let (first, last) = step.fixed_span();
        return Some(Expr::whole((last - first + 1).max(0)));
    }
    let end = |end: End| {
        let mut formulas: Vec<_> = step.bounds_at(end).map(|bound| bound.formula.clone()).collect();
        formulas.retain(|formula| is_steady(model, model.scope_of(step.field), formula));
        tightest(end, formulas)
    };
    let (low, high) = (end(End::Low)?, end(End::High)?);
    match model.shape[step.field].kind {
        Kind::Text if step.domain.letters.len() > 1 => {
            Some(Expr::op(Op::Pow, Expr::whole(step.domain.letters.len() as i128), high))
        }
        Kind::Text | Kind::Real { .. } => None,
        _ => Some((high - low) / Expr::whole(step.domain.step.into()) + Expr::whole(1)),
    }
}

/// Whether a formula keeps its value from one turn of a scope to the next.
pub fn is_steady(model: &Model, scope: BlockId, formula: &Formula) -> bool {
    formula.vars().into_iter().all(|var| match *var {
        Var::Field(field) => model.scope_of(field) != scope,
        Var::Position(block) => model.scope(block) != scope,
        Var::Room(_) | Var::Element(..) => false,
    })
}

/// Draws a structure as a whole column where its bounds allow, and else item by item.
pub fn arrange(model: &Model, id: BlockId, scope: &mut ScopePlan) {
    let mut lists = Vec::new();
    for constraint in model.constraints.iter().filter(|constraint| constraint.scope == id) {
        if let Test::List { structure, fields, list } = &constraint.test {
            lists.push((*structure, fields, *list));
        }
    }
    lists.sort_by_key(|&(structure, fields, _)| precedence(structure, fields));
    for &(structure, fields, list) in &lists {
        let has = |wanted| lists.contains(&(wanted, fields, list));
        let is_distinct = has(Structure::Distinct) || has(Structure::Permutation);
        let is_column_only = matches!(structure, Structure::Covering | Structure::Parents);
        let column = match structure {
            _ if structure.is_graph() => edges(model, fields, &has).map(Column::Edges),
            _ if fields.len() > 1 => None,
            _ if is_column_only => Some(Column::Values(fields[0], structure)),
            _ if has(Structure::Increasing) || has(Structure::Sorted) && is_distinct => {
                Some(Column::Values(fields[0], Structure::Increasing))
            }
            Structure::Sorted => Some(Column::Values(fields[0], structure)),
            _ if has(Structure::Sorted) => continue,
            _ => Some(Column::Values(fields[0], Structure::Distinct)),
        };
        if column.as_ref().is_some_and(|column| scope.columns.contains(column)) && list == id {
            continue;
        }
        let mut steps: Vec<_> =
            scope.steps.iter_mut().filter(|step| fields.contains(&step.field)).collect();
        let is_free = |step: &&mut Step| {
            let is_end = structure.is_graph() && step.domain.is_plain();
            !step.is_in_column && (is_end || is_column_only || is_plain(model, step))
        };
        let is_whole_list = list == id && steps.len() == fields.len() && steps.iter().all(is_free);
        // A column of distinct values or simple edges makes every tuple with them distinct.
        let has_distinct_column =
            list == id && scope.columns.iter().any(|column| makes_distinct(column, fields));
        let may_repeat = is_column_only
            || structure.is_graph()
                && !matches!(structure, Structure::Tree | Structure::SimpleGraph);
        match column {
            Some(column) if is_whole_list => {
                steps.iter_mut().for_each(|step| step.is_in_column = true);
                scope.columns.push(column);
            }
            Some(Column::Values(_, order @ (Structure::Increasing | Structure::Sorted))) => {
                steps.iter_mut().for_each(|step| step.order = Some(order));
            }
            _ if has_distinct_column || may_repeat => {}
            _ => {
                let is_unordered = structure.is_graph();
                scope.keys.push(Key { fields: fields.clone(), is_unordered, list });
            }
        }
    }
}

/// Each constraint that two lists share no item, with their fields.
pub fn disjoint(model: &Model) -> impl Iterator<Item = (&Constraint, &[Vec<FieldId>; 2])> {
    model.constraints.iter().filter_map(|constraint| match &constraint.test {
        Test::Disjoint(lists) => Some((constraint, lists)),
        _ => None,
    })
}

/// `steps` are those of one scope, in order.
pub fn add_sides(model: &Model, steps: &mut [Step]) {
    for (pair, (&Constraint { origin, scope, .. }, lists)) in disjoint(model).enumerate() {
        // Each is the scope directly inside the rule's, if the list is in one.
        let branches = lists.each_ref().map(|fields| {
            model.outwards(model.scope_of(fields[0])).take_while(|&outer| outer != scope).last()
        });
        let are_lists =
            branches.iter().flatten().all(|&branch| model.shape.count(branch).is_some());
        for (number, fields) in lists.iter().enumerate() {
            if let Some(last) = steps.iter_mut().rfind(|step| fields.contains(&step.field)) {
                let comes_last = are_lists && branches[number] > branches[1 - number];
                let fields = fields.clone();
                last.demands.sides.push(Side { pair, number, fields, comes_last, origin });
            }
        }
    }
}

/// The lower, the sooner a structure is seen to: graphs first, and then those of fewer fields.
pub fn precedence(structure: Structure, fields: &[FieldId]) -> usize {
    if structure.is_graph() { 0 } else { fields.len() }
}

/// All that is asked of the edges with these ends. None if their vertices are not known.
fn edges(model: &Model, ends: &[FieldId], has: &dyn Fn(Structure) -> bool) -> Option<Edges> {
    let (first, last) = model.vertices(ends)?;
    let (order, route) = (relation(model, ends), route(model, ends).cloned().map(Box::new));
    let (is_tree, is_acyclic) = (has(Structure::Tree), has(Structure::AcyclicGraph));
    let is_distinct = has(Structure::Distinct) || has(Structure::Permutation);
    let is_one_way = is_tree || is_acyclic || has(Structure::SimpleGraph);
    let may_turn = !is_one_way && matches!(order, None | Some(Relation::Unequal));
    Some(Edges {
        ends: [ends[0], ends[1]],
        first,
        last,
        is_tree,
        is_connected: is_tree || has(Structure::ConnectedGraph),
        is_simple: is_tree || is_distinct || has(Structure::SimpleGraph),
        order,
        is_acyclic,
        is_two_way: is_distinct && route.is_some() && may_turn,
        route,
    })
}

/// Whether it is a number that nothing but steady bounds holds back.
fn is_plain(model: &Model, step: &Step) -> bool {
    let is_number = !model.shape[step.field].kind.has_text();
    let has_fixed_choices = step.domain.choices.is_none()
        || step.bounds.iter().all(|bound| bound.formula.vars().is_empty());
    let has_only_bounds = step.conditions.is_empty() && step.demands.is_empty();
    step.is_steady && has_only_bounds && is_number && has_fixed_choices
}

fn makes_distinct(column: &Column, fields: &[FieldId]) -> bool {
    match column {
        Column::Values(field, structure) => {
            matches!(structure, Structure::Distinct | Structure::Increasing)
                && fields.contains(field)
        }
        Column::Edges(edges) => edges.ends.iter().all(|end| fields.contains(end)),
    }
}
