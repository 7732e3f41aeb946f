//! Holds values against a model's constraints. It shares nothing with the way they are drawn.

use super::lists::flaw_of;
use super::values::{Current, Cursor, REAL_PARTS, Values};
use crate::input::model::{
    BlockId, Constraint, FieldId, Formula, Item, Kind, Model, Number, Origin, Property, ROOT,
    Structure, Test, fields_of,
};
use crate::text::{clip, visible};
use std::hash::{DefaultHasher, Hash, Hasher};

/// A constraint that some value does not meet.
#[derive(Clone, Debug, PartialEq)]
pub struct Breach {
    pub origin: Origin,
    /// The values at fault, such as `k = 5, n = 3`.
    pub values: String,
    /// The one that is read last, and its place in its column.
    pub place: Option<(FieldId, usize)>,
}

/// The first breach of the constraints that are `wanted`.
pub fn check(
    model: &Model,
    values: &Values,
    wanted: impl Fn(&Constraint) -> bool,
) -> Option<Breach> {
    let constraints: Vec<_> = model.constraints.iter().filter(|own| wanted(own)).collect();
    if constraints.is_empty() {
        return None;
    }
    let duties: Vec<_> =
        model.shape.block_ids().map(|scope| Duties::of(model, &constraints, scope)).collect();
    let mut checker = Checker {
        model,
        values,
        duties: &duties,
        cursor: Cursor::new(values),
        current: Current::new(&model.shape),
        sums: vec![Number::ZERO; constraints.len()],
        lists: constraints.iter().map(|_| List::default()).collect(),
    };
    checker.turn(ROOT).err()
}

/// What is to be done in one scope. A constraint comes with its number.
#[derive(Default)]
struct Duties<'a> {
    blocks: Vec<BlockId>,
    fields: Vec<FieldId>,
    inner: Vec<BlockId>,
    tests: Vec<(usize, &'a Constraint)>,
    terms: Vec<(usize, &'a Formula)>,
    sums: Vec<(usize, &'a Constraint)>,
    /// Those whose list ends with this scope's last turn.
    lists: Vec<(usize, &'a Constraint)>,
}

impl<'a> Duties<'a> {
    fn of(model: &Model, constraints: &[&'a Constraint], scope: BlockId) -> Duties<'a> {
        let mut duties = Duties {
            blocks: model.blocks_in(scope),
            fields: model.fields_in(scope),
            ..Duties::default()
        };
        for item in model.inner_items(scope) {
            match item {
                Item::Block(block) => duties.inner.push(block),
                Item::OneOf(arms) => duties.inner.extend(arms),
                _ => {}
            }
        }
        for (number, &constraint) in constraints.iter().enumerate() {
            let own = (constraint.scope == scope).then_some((number, constraint));
            match &constraint.test {
                Test::Sum { terms, .. } => {
                    duties.sums.extend(own);
                    duties.terms.extend(
                        terms.iter().filter(|term| term.0 == scope).map(|term| (number, &term.1)),
                    );
                }
                Test::List { list, .. } => {
                    duties.tests.extend(own);
                    duties.lists.extend((*list == scope).then_some((number, constraint)));
                }
                _ => duties.tests.extend(own),
            }
        }
        duties
    }
}

#[derive(Default)]
struct List {
    /// The numbers of each item in turn; a string's is a hash.
    items: Vec<i64>,
    /// For each item, the places of its values in their columns.
    places: Vec<usize>,
}

struct Checker<'a> {
    model: &'a Model,
    values: &'a Values,
    duties: &'a [Duties<'a>],
    cursor: Cursor<'a>,
    current: Current,
    sums: Vec<Number>,
    lists: Vec<List>,
}

impl Checker<'_> {
    fn turn(&mut self, scope: BlockId) -> Result<(), Breach> {
        let duties = &self.duties[scope.0];
        for &field in &duties.fields {
            self.current.fields[field.0] = self.cursor.number(field);
        }
        for &(number, constraint) in &duties.tests {
            self.test(number, constraint)?;
        }
        for &(number, term) in &duties.terms {
            self.sums[number] = self.sums[number] + self.current.value(term);
        }
        for &inner in &duties.inner {
            for position in 1..=self.cursor.turns(inner) {
                for block in &self.duties[inner.0].blocks {
                    self.current.positions[block.0] = position;
                }
                self.turn(inner)?;
            }
            for &(number, constraint) in &self.duties[inner.0].lists {
                self.end_list(number, constraint)?;
            }
        }
        duties.sums.iter().try_for_each(|&(number, constraint)| self.end_sum(number, constraint))
    }

    fn test(&mut self, number: usize, constraint: &Constraint) -> Result<(), Breach> {
        let fields = match &constraint.test {
            Test::Compare(own) => {
                if own.relation.holds(self.current.value(&own.left), self.current.value(&own.right))
                {
                    return Ok(());
                }
                own.fields()
            }
            Test::Has(field, property) if !self.has(*field, property) => vec![*field],
            Test::Differ(a, b) if self.text(*a) == self.text(*b) => vec![*a, *b],
            Test::List { fields, .. } => {
                for &field in fields {
                    let key = self.text(field).map_or(self.current.fields[field.0], hash);
                    self.lists[number].items.push(key);
                    self.lists[number].places.push(self.cursor.latest(field));
                }
                return Ok(());
            }
            _ => return Ok(()),
        };
        let in_order = self.model.shape.field_ids().filter(|field| fields.contains(field));
        let mut places: Vec<_> = in_order.map(|field| (field, self.cursor.latest(field))).collect();
        let as_length = matches!(constraint.test, Test::Compare(_));
        let shown: Vec<_> = places.iter().rev().map(|&place| self.show(place, as_length)).collect();
        Err(Breach { origin: constraint.origin, values: shown.join(", "), place: places.pop() })
    }

    fn has(&self, field: FieldId, property: &Property) -> bool {
        let number = self.current.fields[field.0];
        match (property, self.text(field)) {
            (Property::ConsistsOf(letters), text) => {
                text.unwrap_or("").chars().all(|own| letters.contains(&own))
            }
            (Property::Among(words), Some(text)) => words.iter().any(|word| word == text),
            (Property::Among(words), None) => {
                let value = self.current.value(&field.into());
                words
                    .iter()
                    .any(|word| word.parse().is_ok_and(|own: i64| Number::from(own) == value))
            }
            // Past 64 bits the number that is kept is not the one that was read.
            (Property::Remainder { of, is }, _) => {
                number.rem_euclid(*of) == *is || number == i64::MAX
            }
            (Property::Real, _) => true,
        }
    }

    fn end_sum(&mut self, number: usize, constraint: &Constraint) -> Result<(), Breach> {
        let Test::Sum { terms, relation, bound } = &constraint.test else { return Ok(()) };
        let sum = std::mem::replace(&mut self.sums[number], Number::ZERO);
        if relation.holds(sum, self.current.value(bound)) {
            return Ok(());
        }
        let last = fields_of(&terms[0].1).pop().filter(|&field| self.cursor.has_passed(field));
        let place = last.map(|field| (field, self.cursor.latest(field)));
        Err(Breach { origin: constraint.origin, values: format!("the sum is {sum}"), place })
    }

    fn end_list(&mut self, number: usize, constraint: &Constraint) -> Result<(), Breach> {
        let Test::List { structure, fields, .. } = &constraint.test else { return Ok(()) };
        let List { items, places } = std::mem::take(&mut self.lists[number]);
        let value = |end: &Formula| {
            self.current.value(end).floor().clamp(i64::MIN.into(), i64::MAX.into()) as i64
        };
        let least = items.iter().copied().min().unwrap_or(1);
        let range = match structure {
            Structure::Permutation => (self.model.permutation_start(fields[0]), 0),
            _ if !structure.is_graph() => (0, 0),
            _ => match self.model.vertices(fields) {
                Some((first, last)) => (value(&first), value(&last)),
                None => (least.clamp(0, 1), items.iter().copied().max().unwrap_or(1)),
            },
        };
        let Some(flaw) = flaw_of(*structure, &items, fields.len(), range) else { return Ok(()) };
        let item = flaw.item.unwrap_or((places.len() / fields.len()).saturating_sub(1));
        let mut places: Vec<_> =
            fields.iter().copied().zip(places.into_iter().skip(item * fields.len())).collect();
        let shown: Vec<_> = places.iter().map(|&place| self.show(place, false)).collect();
        let values = match flaw.item {
            Some(_) => format!("{} {}", shown.join(", "), flaw.cause),
            None => flaw.cause,
        };
        Err(Breach { origin: constraint.origin, values, place: places.pop() })
    }

    fn text(&self, field: FieldId) -> Option<&str> {
        self.values.texts[field.0].get(self.cursor.latest(field)).map(String::as_str)
    }

    fn show(&self, (field, place): (FieldId, usize), as_length: bool) -> String {
        let (own, number) = (&self.model.shape[field], self.values.numbers[field.0][place]);
        match own.kind {
            Kind::Text if as_length => format!("|{}| = {number}", own.name),
            Kind::Text | Kind::Huge { .. } => {
                format!("{} = {}", own.name, visible(clip(&self.values.texts[field.0][place], 30)))
            }
            Kind::Real { .. } => format!("{} = {}", own.name, number as f64 / REAL_PARTS as f64),
            Kind::Integer if number == i64::MAX => format!("{} = {number} or more", own.name),
            Kind::Integer => format!("{} = {number}", own.name),
        }
    }
}

pub fn hash(text: &str) -> i64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish() as i64
}
