//! Binds the rules that have alternatives, or that name an element, a letter or a neighbour.

use super::binder::{Binder, stated_words};
use super::earlier::{can_be_drawn, earlier_item, symmetry};
use super::links::{Comparison, links};
use crate::input::model::{
    BlockId, Claim, Clause, Element, Expr, FieldId, Formula, Kind, MOST_ELEMENTS, Mention,
    Predicate, Relation, Seat, Subscript, Term, Test, Var, Variety,
};
use crate::input::planner::hull;

pub fn either(binder: &mut Binder, ways: &[Vec<Claim>]) {
    let comparisons = |claim: &Claim| match claim {
        Claim::Chain { groups, relations } => {
            links(groups, relations).into_iter().map(|(comparison, _)| comparison).collect()
        }
        Claim::Letter { of, is_equal, letter } => vec![Comparison {
            left: Expr::Var(of.clone()),
            relation: if *is_equal { Relation::Equal } else { Relation::Unequal },
            right: Expr::whole(u32::from(*letter).into()),
            has_letter: true,
        }],
        _ => Vec::new(),
    };
    let ways: Vec<Vec<_>> =
        ways.iter().map(|way| way.iter().flat_map(comparisons).collect()).collect();
    let places = binder.places(&sides(&ways));
    binder.is_whole &= !places.is_empty();
    places.into_iter().for_each(|(scope, _)| bind_at(binder, scope, &ways))
}

fn sides(ways: &[Vec<Comparison>]) -> Vec<&Term> {
    ways.iter().flatten().flat_map(|comparison| [&comparison.left, &comparison.right]).collect()
}

/// Whether the subscripts say more than that each name stands for all its values, turn by turn.
pub fn needs_clause(binder: &Binder, scope: BlockId, terms: &[&Term]) -> bool {
    let mentions: Vec<_> = terms.iter().flat_map(|term| term.vars()).collect();
    let is_special = |mention: &&Mention| {
        let is_letter = binder.model.visible(scope, &mention.name).is_some_and(|field| {
            let lists = binder.model.shape.lists_around(field).len();
            binder.is_text(scope, mention) && mention.subscripts.len() > lists
        });
        is_letter || has_position(&mention.subscripts) || diagonal(mention).is_some()
    };
    mentions.iter().any(is_special) || !run_together(binder, scope, &mentions)
}

/// The depth of the first `i` of `a[i][i]`.
fn diagonal(mention: &Mention) -> Option<usize> {
    let (last, outer) = mention.subscripts.split_last()?;
    outer.iter().position(|other| other == last && last.offset() == Some(0))
}

/// As `a[1]` has, and `a[i]` has not.
fn has_position(subscripts: &[Subscript]) -> bool {
    subscripts.iter().any(|subscript| matches!(subscript, Subscript::At(_)))
}

/// Whether one list has one running letter throughout, as it has not in `a[i] + a[j]`.
fn run_together(binder: &Binder, scope: BlockId, mentions: &[&Mention]) -> bool {
    let mut runs = Vec::new();
    for mention in mentions {
        let Some(field) = binder.model.visible(scope, &mention.name) else { continue };
        let lists = binder.model.shape.lists_around(field);
        // With fewer subscripts than lists, there is no telling which is which.
        if lists.len() != mention.subscripts.len() {
            continue;
        }
        for (list, subscript) in lists.into_iter().zip(mention.subscripts.iter().rev()) {
            if let Subscript::Each { letter, .. } = subscript {
                runs.push((binder.model.scope(list), *letter));
            }
        }
    }
    runs.iter().all(|run| runs.iter().all(|other| run.0 != other.0 || run.1 == other.1))
}

/// `scope` sees all the names.
pub fn bind_at(binder: &mut Binder, scope: BlockId, ways: &[Vec<Comparison>]) {
    if let Some(field) = of_neighbouring_letters(binder, scope, ways) {
        binder.tests.push((scope, Test::LettersDiffer(field, Variety::Neighbours)));
    } else if let Some(clause) = symmetry(binder, scope, ways) {
        binder.tests.push((scope, Test::Clause(clause)));
    } else if let Some((scope, clause)) = clause(binder, scope, ways) {
        if clause.elements.is_empty() {
            let bounds = hull(&binder.model.shape, &clause.ways).into_iter();
            binder.tests.extend(bounds.map(|bound| (scope, Test::Compare(bound))));
        }
        binder.tests.push((scope, Test::Clause(clause)));
    } else {
        binder.is_whole = false;
    }
}

/// The `s` of `s[i] != s[i+1]`.
fn of_neighbouring_letters(
    binder: &Binder,
    scope: BlockId,
    ways: &[Vec<Comparison>],
) -> Option<FieldId> {
    let [way] = ways else { return None };
    let [Comparison { left: Expr::Var(a), relation: Relation::Unequal, right: Expr::Var(b), .. }] =
        &way[..]
    else {
        return None;
    };
    let field = binder.model.visible(scope, &a.name)?;
    let (ours, outer) = a.subscripts.split_last()?;
    let (theirs, others) = b.subscripts.split_last()?;
    let Subscript::Each { letter, offset } = *ours else { return None };
    let is_at = |offset| *theirs == Subscript::Each { letter, offset };
    let is_next = is_at(offset - 1) || is_at(offset + 1);
    let are_of_one_string = a.name == b.name && outer == others && !has_position(outer);
    let are_letters = binder.is_text(scope, a)
        && binder.is_text(scope, b)
        && outer.len() == binder.model.shape.lists_around(field).len()
        && stated_words(binder.model, field).is_none();
    (is_next && are_of_one_string && are_letters).then_some(field)
}

/// The clause, and the scope in each turn of which it holds. None if nothing can enforce the rule,
/// or if it is not clear, which is refused too.
fn clause(
    binder: &mut Binder,
    scope: BlockId,
    ways: &[Vec<Comparison>],
) -> Option<(BlockId, Clause)> {
    let model = binder.model;
    let mentions: Vec<_> = sides(ways).into_iter().flat_map(Expr::vars).collect();
    let shifts = mentions.iter().filter_map(|mention| mention.subscripts.last()?.offset());
    let latest = shifts.max().unwrap_or(0).max(0);
    let mut resolver =
        Resolver { binder, scope, latest, elements: Vec::new(), holders: Vec::new() };
    let mut resolve =
        |way: &Vec<Comparison>| way.iter().map(|part| resolver.predicate(part)).collect();
    let ways = ways.iter().map(&mut resolve).collect::<Option<Vec<Vec<_>>>>()?;
    let Resolver { elements, holders, .. } = resolver;

    let is_in_step = mentions.iter().any(|mention| diagonal(mention).is_some())
        || run_together(binder, scope, &mentions);
    let scope = holders.first().copied().unwrap_or(scope);
    let previous = elements.iter().filter(|element| element.seat == Seat::Previous).count();
    let is_visible = |var: Var| match var {
        Var::Field(field) => model.holds(model.scope_of(field), scope),
        Var::Position(list) => model.holds(list, scope) && latest == 0,
        _ => true,
    };
    let is_plain_enough = holders.iter().all(|&holder| holder == scope)
        && elements.len() <= MOST_ELEMENTS
        && (previous == 0 && latest == 0 || previous > 0 && previous == elements.len())
        && ways.iter().flatten().flat_map(Predicate::vars).all(is_visible)
        && is_in_step;
    let looks_back = elements.iter().any(|element| matches!(element.seat, Seat::Earlier { .. }));
    let clause = Clause { ways, elements };
    (is_plain_enough && (!looks_back || can_be_drawn(binder, scope, &clause)))
        .then_some((scope, clause))
}

/// Turns the mentions of one clause into fields and elements.
struct Resolver<'a, 'model> {
    binder: &'a mut Binder<'model>,
    scope: BlockId,
    /// The offset of the present turn: 1 where `a[i+1]` is named.
    latest: i64,
    elements: Vec<Element>,
    /// For each element, the scope that has one of it in each turn.
    holders: Vec<BlockId>,
}

impl Resolver<'_, '_> {
    fn predicate(&mut self, comparison: &Comparison) -> Option<Predicate> {
        let Comparison { left, relation, right, has_letter } = comparison;
        let is_text = |mention: &Mention| self.binder.is_text(self.scope, mention);
        let is_letter = |side: &Term| matches!(side, Expr::Var(mention) if is_text(mention));
        let are_letters = is_letter(left)
            && (*has_letter || is_letter(right))
            && matches!(relation, Relation::Equal | Relation::Unequal);
        let mut mentions = left.vars().into_iter().chain(right.vars());
        if !are_letters
            && let Some(Mention { name, .. }) =
                mentions.find(|&mention| *has_letter || is_text(mention))
        {
            let forms = format!("`{name}[1] != \"0\"` or `|{name}| <= 9`");
            let cause = format!("a string is compared as in {forms}, and a number with numbers");
            self.binder.refuse(cause);
            return None;
        }
        let left = left.replaced(&mut |mention| self.value(mention))?;
        let right = right.replaced(&mut |mention| self.value(mention))?;
        Some(Predicate::new(left, *relation, right))
    }

    fn value(&mut self, mention: &Mention) -> Option<Formula> {
        let model = self.binder.model;
        let Some(field) = model.visible(self.scope, &mention.name) else {
            let Some(element) = earlier_item(self.binder, self.scope, mention) else {
                return self.binder.formula(self.scope, &Expr::Var(mention.clone()));
            };
            let (field, value) = (element.field, self.add(element, self.scope));
            return Some(self.binder.with_bars(mention, field, Expr::Var(value)));
        };
        if matches!(model.shape[field].kind, Kind::Huge { .. }) {
            return None;
        }
        let value = self.element(field, mention)?;
        Some(self.binder.with_bars(mention, field, Expr::Var(value)))
    }

    /// Notes the element, unless it is known already.
    fn add(&mut self, element: Element, holder: BlockId) -> Var {
        if !self.elements.contains(&element) {
            self.elements.push(element.clone());
            self.holders.push(holder);
        }
        let number = self.elements.iter().take_while(|&known| *known != element).count();
        Var::Element(element.field, number)
    }

    /// The element that the subscripts name, or the field itself for the value of the present turn.
    fn element(&mut self, field: FieldId, mention: &Mention) -> Option<Var> {
        let (model, binder) = (self.binder.model, &mut *self.binder);
        let (name, home) = (&mention.name, model.scope_of(field));
        let mut lists = model.shape.lists_around(field);
        let (mut subscripts, mut letter) = (&mention.subscripts[..], None);
        if binder.is_text(self.scope, mention) {
            let whole = format!("{name}{}", ["[i]", "[j]"][..lists.len().min(2)].concat());
            if subscripts.len() != lists.len() + 1 {
                binder.refuse(format!(
                    "`{whole}` is a whole string, and `{whole}[1]` its first letter"
                ));
                return None;
            }
            let [outer @ .., Subscript::At(position)] = subscripts else { return None };
            if stated_words(model, field).is_some() {
                return None;
            }
            (subscripts, letter) = (outer, Some(binder.formula(home, position)?));
        } else if subscripts.len() > lists.len() {
            // What looks like data sets may be the rows of one problem.
            lists.extend(model.shape.data_sets());
        }
        let is_table = lists.get(subscripts.len()).is_some_and(|&rows| model.shape.is_table(rows));
        if subscripts.len() > lists.len() || is_table && has_position(subscripts) {
            let form = format!("{name}{}", "[1]".repeat(lists.len()));
            binder.refuse(format!("one value of `{name}` is `{form}`"));
            return None;
        }

        let (mut turns, mut holder, mut is_previous) = (Vec::new(), home, false);
        for (depth, (subscript, &list)) in subscripts.iter().rev().zip(&lists).enumerate() {
            let list = model.scope(list);
            let outside = model.outwards(list).nth(1)?;
            let turn = match (subscript, diagonal(mention)) {
                (Subscript::At(turn), _) if turns.len() == depth => binder.formula(outside, turn),
                (_, Some(outer)) if depth == 0 => {
                    Some(Expr::Var(Var::Position(model.scope(lists[subscripts.len() - 1 - outer]))))
                }
                (Subscript::Each { offset, .. }, _) if depth == 0 && list == self.scope => {
                    is_previous = *offset == self.latest - 1;
                    if is_previous || *offset == self.latest { continue } else { None }
                }
                (Subscript::Each { offset: 0, .. }, _) => continue,
                _ => None,
            };
            turns.push((list, turn?));
            holder = outside;
        }
        // A bare name in the list of `a[i+1]` is `b[i]`.
        is_previous |= subscripts.is_empty() && home == self.scope && self.latest == 1;
        let is_fixed = !turns.is_empty() || letter.is_some();
        match (is_previous, is_fixed) {
            (true, true) => None,
            (true, false) => Some(self.add(Element { field, seat: Seat::Previous }, home)),
            (false, true) => {
                Some(self.add(Element { field, seat: Seat::At { turns, letter } }, holder))
            }
            (false, false) => Some(Var::Field(field)),
        }
    }
}
