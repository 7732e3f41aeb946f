//! Holds values against a model's constraints. It shares nothing with the way they are drawn.

use super::breach::{Breach, Spot, show};
use super::duties::{Duties, duties};
use super::letters::{consists_of, is_balanced, letter_at, letters_differ};
use super::sweep::is_surely_kept;
use super::values::{Current, Cursor, Values, hash};
use crate::generator::source::NumberSet;
use crate::input::model::{
    BlockId, Clause, Constraint, Element, FieldId, MOST_ELEMENTS, Model, Number, Predicate,
    Property, ROOT, Relation, Sought, Test, fields_of, is_prime,
};

/// The first breach of the constraints that are `wanted`.
pub fn check(
    model: &Model,
    values: &Values,
    wanted: &dyn Fn(&Constraint) -> bool,
) -> Option<Breach> {
    let mut constraints = Vec::new();
    for constraint in &model.constraints {
        if wanted(constraint) && !is_surely_kept(model, values, constraint) {
            constraints.push(constraint);
        }
    }
    if constraints.is_empty() {
        return None;
    }
    let mut checker = Checker {
        model,
        values,
        duties: &duties(model, &constraints),
        cursor: Cursor::new(values),
        current: Current::new(&model.shape),
        memories: constraints.iter().map(|_| Memory::default()).collect(),
        primes: NumberSet::default(),
    };
    checker.turn(ROOT).err()
}

/// What one constraint has seen so far.
#[derive(Default)]
pub struct Memory {
    /// A sum or a count.
    total: Number,
    /// The numbers of each item of a list in turn; a string's is a hash.
    pub items: Vec<i64>,
    /// How many items each of two disjoint lists had in the earlier turns.
    pub passed: [usize; 2],
    /// Those of a clause that have been met, each with its place in its column.
    elements: [Option<(i64, usize)>; MOST_ELEMENTS],
}

pub struct Checker<'a> {
    pub model: &'a Model,
    pub values: &'a Values,
    duties: &'a [Duties<'a>],
    pub cursor: Cursor<'a>,
    pub current: Current,
    /// By constraint.
    pub memories: Vec<Memory>,
    /// Those that were proved already.
    primes: NumberSet<i64>,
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
            self.add(number, self.current.value(term));
        }
        for &(number, sought, field) in &duties.tallies {
            self.add(number, field.map_or(1, |field| self.occurrences(sought, field)).into());
        }
        for &(number, slot, element) in &duties.elements {
            if self.current.is_at(element.turns()) {
                self.memories[number].elements[slot] = self.element(element);
            }
        }
        for &inner in &duties.inner {
            for position in 1..=self.cursor.turns(inner) {
                for block in &self.duties[inner.0].blocks {
                    self.current.positions[block.0] = position;
                }
                self.turn(inner)?;
            }
            for &(number, constraint) in &self.duties[inner.0].at_list_end {
                self.end_list(number, constraint)?;
            }
        }
        duties
            .at_turn_end
            .iter()
            .try_for_each(|&(number, constraint)| self.end_turn(number, constraint))
    }

    #[inline]
    fn add(&mut self, number: usize, amount: Number) {
        self.memories[number].total = self.memories[number].total + amount;
    }

    fn test(&mut self, number: usize, constraint: &Constraint) -> Result<(), Breach> {
        let at_fault = match &constraint.test {
            Test::Compare(predicate) if !self.current.meets(predicate, &[]) => predicate.fields(),
            Test::Has(field, property) if !self.has(*field, property) => vec![*field],
            Test::Differ(a, b) if self.text(*a) == self.text(*b) => vec![*a, *b],
            Test::LettersDiffer(field, variety)
                if !letters_differ(self.text(*field).unwrap_or(""), *variety) =>
            {
                vec![*field]
            }
            Test::FirstLetters(field, count, letters)
                if !consists_of(
                    self.text(*field).unwrap_or(""),
                    self.current.first_of(letters, count),
                ) =>
            {
                [fields_of(count), vec![*field]].concat()
            }
            Test::Clause(clause) if clause.looks_back() => {
                for (slot, element) in clause.elements.iter().enumerate() {
                    self.memories[number].elements[slot] = self.earlier(element, constraint.scope);
                }
                return self.clause(number, constraint, clause);
            }
            Test::Clause(clause) => {
                if !clause.is_of_neighbours() || self.current.positions[constraint.scope.0] > 1 {
                    self.clause(number, constraint, clause)?;
                }
                for (slot, element) in clause.elements.iter().enumerate() {
                    self.memories[number].elements[slot] = self.element(element);
                }
                return Ok(());
            }
            Test::List { fields, .. } => return self.add_item(number, fields),
            Test::Route(route) => return self.add_item(number, &route.ends),
            _ => return Ok(()),
        };
        Err(self.breach(constraint, &at_fault, Vec::new()))
    }

    /// It shows the latest value of each of the `fields`, and the values at the other `spots`.
    #[cold]
    pub fn breach(
        &self,
        constraint: &Constraint,
        fields: &[FieldId],
        mut spots: Vec<Spot>,
    ) -> Breach {
        let in_order = self.model.shape.field_ids().filter(|field| fields.contains(field));
        spots.extend(in_order.map(|field| (field, self.cursor.latest(field))));
        spots.dedup();
        let as_length = matches!(constraint.test, Test::Compare(_));
        let shown: Vec<_> = spots
            .iter()
            .rev()
            .map(|&spot| show(&self.model.shape, self.values, spot, as_length))
            .collect();
        Breach { origin: constraint.origin, values: shown.join(", "), place: spots.pop() }
    }

    #[inline(always)]
    fn add_item(&mut self, number: usize, fields: &[FieldId]) -> Result<(), Breach> {
        for &field in fields {
            let key = self.text(field).map_or(self.current.fields[field.0], hash);
            self.memories[number].items.push(key);
        }
        Ok(())
    }

    /// Its value at this turn. None if it is a letter past the string's end.
    #[inline]
    fn element(&self, element: &Element) -> Option<(i64, usize)> {
        let value = match element.letter() {
            Some(at) => letter_at(self.text(element.field)?, self.current.floor(at))? as i64,
            None => self.current.fields[element.field.0],
        };
        Some((value, self.cursor.latest(element.field)))
    }

    /// None if there is no such value, as seen from this turn of a scope.
    fn earlier(&self, Element { field, seat }: &Element, scope: BlockId) -> Option<(i64, usize)> {
        let in_this_turn = usize::from(self.model.scope_of(*field) == scope);
        let place = self.current.place_of(seat, self.cursor.passed(*field) - in_this_turn)?;
        Some((self.values.numbers[field.0][place], place))
    }

    fn clause(
        &mut self,
        number: usize,
        constraint: &Constraint,
        clause: &Clause,
    ) -> Result<(), Breach> {
        let met = &self.memories[number].elements[..clause.elements.len()];
        let mut elements = [0; MOST_ELEMENTS];
        for (slot, element) in met.iter().enumerate() {
            let Some((value, _)) = element else { return Ok(()) };
            elements[slot] = *value;
        }
        if self.current.meets_one(&clause.ways, &elements) {
            return Ok(());
        }
        let fields: Vec<_> = clause.ways.iter().flatten().flat_map(Predicate::fields).collect();
        let spots = clause.elements.iter().zip(met.iter().flatten());
        Err(self.breach(
            constraint,
            &fields,
            spots.map(|(element, met)| (element.field, met.1)).collect(),
        ))
    }

    fn occurrences(&self, sought: &Sought, field: FieldId) -> i64 {
        match sought {
            Sought::Number(_, number) => (self.current.fields[field.0] == *number).into(),
            Sought::Word(_, word) => (self.text(field) == Some(word)).into(),
            Sought::Letter(_, letter) => {
                self.text(field).unwrap_or("").chars().filter(|c| c == letter).count() as i64
            }
            Sought::Query(_) => 0,
        }
    }

    fn has(&mut self, field: FieldId, property: &Property) -> bool {
        let number = self.current.fields[field.0];
        match (property, self.text(field)) {
            (Property::ConsistsOf(letters), text) => consists_of(text.unwrap_or(""), letters),
            (Property::Among(words), Some(text)) => words.iter().any(|word| word == text),
            (Property::Among(words), None) => {
                let value = self.current.value(&field.into());
                words
                    .iter()
                    .any(|word| word.parse().is_ok_and(|choice: i64| value == choice.into()))
            }
            // Past 64 bits the number that is kept is not the one that was read.
            (Property::Remainder { .. } | Property::Prime, _) if number == i64::MAX => true,
            (Property::Remainder { of, is }, _) => number.rem_euclid(*of) == *is,
            (Property::Prime, _) => {
                self.primes.contains(&number) || is_prime(number) && self.primes.insert(number)
            }
            (Property::Balanced, text) => is_balanced(text.unwrap_or("")),
            (Property::Real, _) => true,
        }
    }

    fn end_turn(&mut self, number: usize, constraint: &Constraint) -> Result<(), Breach> {
        let total = std::mem::take(&mut self.memories[number].total);
        let breaks = |relation: &Relation, bound| !relation.holds(total, self.current.value(bound));
        let (what, last) = match &constraint.test {
            Test::Sum { terms, relation, bound } if breaks(relation, bound) => {
                ("sum", fields_of(&terms[0].1).pop())
            }
            Test::Count(count)
                if count.bounds.iter().any(|(relation, bound)| breaks(relation, bound)) =>
            {
                ("count", count.sought.fields().last().copied())
            }
            Test::Clause(clause) => {
                self.clause(number, constraint, clause)?;
                self.memories[number].elements = Default::default();
                return Ok(());
            }
            Test::Disjoint(lists) => return self.disjoint(number, constraint, lists),
            _ => return Ok(()),
        };
        let last = last.filter(|&field| self.cursor.passed(field) > 0);
        let place = last.map(|field| (field, self.cursor.latest(field)));
        Err(Breach { origin: constraint.origin, values: format!("the {what} is {total}"), place })
    }

    fn text(&self, field: FieldId) -> Option<&str> {
        self.values.texts[field.0].get(self.cursor.latest(field)).map(String::as_str)
    }
}
