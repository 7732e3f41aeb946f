//! What the checker asks of a list once it has all of it: a structure, a route, or no shared item.

use super::breach::{Breach, show};
use super::check::Checker;
use super::lists::{Flaw, flaw_of, shared};
use super::routes::unreached;
use crate::input::model::{Constraint, FieldId, Route, Structure, Test};

impl Checker<'_> {
    pub fn disjoint(
        &mut self,
        number: usize,
        constraint: &Constraint,
        lists: &[Vec<FieldId>; 2],
    ) -> Result<(), Breach> {
        let ends = [self.cursor.passed(lists[0][0]), self.cursor.passed(lists[1][0])];
        let starts = std::mem::replace(&mut self.memories[number].passed, ends);
        let parts = [starts[0]..ends[0], starts[1]..ends[1]];
        let Some(at) = shared(self.values, lists, parts) else { return Ok(()) };
        let spots = lists[1].iter().rev().map(|&field| (field, at)).collect();
        let breach = self.breach(constraint, &[], spots);
        Err(Breach { values: breach.values + " is in both lists", ..breach })
    }

    pub fn end_list(&mut self, number: usize, constraint: &Constraint) -> Result<(), Breach> {
        let items = std::mem::take(&mut self.memories[number].items);
        let (fields, flaw) = match &constraint.test {
            Test::List { structure, fields, .. } => {
                let range = match structure {
                    Structure::Permutation => (self.model.permutation_start(fields[0]), 0),
                    Structure::Covering => match self.model.extent(fields[0]) {
                        Some((low, high)) => (self.current.floor(&low), self.current.floor(&high)),
                        None => return Ok(()),
                    },
                    _ if structure.is_graph() => self.vertices(fields, &items),
                    _ => (0, 0),
                };
                (&fields[..], flaw_of(*structure, &items, fields.len(), range))
            }
            Test::Route(route) => (&route.ends[..], self.flaw_of_route(route, &items)),
            _ => return Ok(()),
        };
        let Some(flaw) = flaw else { return Ok(()) };
        let count = items.len() / fields.len();
        let later_items = flaw.item.map_or(0, |item| count - 1 - item);
        let mut spots = Vec::new();
        for &field in fields {
            if count > 0 && self.model.scope_of(field) == constraint.scope {
                spots.push((field, self.cursor.latest(field) - later_items));
            }
        }
        let shown: Vec<_> =
            spots.iter().map(|&spot| show(&self.model.shape, self.values, spot, false)).collect();
        let values = match flaw.item {
            Some(_) => format!("{} {}", shown.join(", "), flaw.cause),
            None => flaw.cause,
        };
        Err(Breach { origin: constraint.origin, values, place: spots.pop() })
    }

    fn flaw_of_route(&self, route: &Route, ends: &[i64]) -> Option<Flaw> {
        let (from, (first, last)) =
            (self.current.floor(&route.from), self.vertices(&route.ends, ends));
        let goals: Vec<_> = match &route.to {
            Some(to) => vec![self.current.floor(to)],
            // With more vertices than these, one of these is out of reach already.
            None => (first..=last).take(ends.len() / 2 + 2).collect(),
        };
        let goal = unreached(ends, from, &goals)?;
        Some(Flaw { item: None, cause: format!("no path leads from {from} to {goal}") })
    }

    /// The first and the last: by the rules, or else by the edges' `ends`.
    fn vertices(&self, fields: &[FieldId], ends: &[i64]) -> (i64, i64) {
        match self.model.vertices(fields) {
            Some((first, last)) => (self.current.floor(&first), self.current.floor(&last)),
            None => (
                ends.iter().min().map_or(1, |least| (*least).clamp(0, 1)),
                ends.iter().copied().max().unwrap_or(1),
            ),
        }
    }
}
