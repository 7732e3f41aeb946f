//! Chooses one value within its span: for a small input, or as a recipe wants it.

use super::recipe::{QueryOrder, Recipe, TINY};
use super::row::{Row, Stuck};
use super::sizes::{MOST_VALUES, Sizer};
use super::wishes::Wishes;
use crate::generator::Gen;
use crate::generator::source::Fill;
use crate::input::family::Place;
use crate::input::model::{FieldId, Kind, Model};
use crate::input::plan::{Plan, Purpose, Step};

pub struct Chooser<'a> {
    pub model: &'a Model,
    plan: &'a Plan,
    /// None for a small input.
    pub recipe: Option<&'a Recipe>,
    pub wishes: Wishes<'a>,
}

impl<'a> Chooser<'a> {
    pub fn new(model: &'a Model, plan: &'a Plan, recipe: Option<&'a Recipe>) -> Chooser<'a> {
        Chooser { model, plan, recipe, wishes: Wishes::new(model, recipe) }
    }

    pub fn sizer(&self) -> Option<Sizer<'a>> {
        self.recipe.map(|recipe| Sizer { model: self.model, plan: self.plan, recipe })
    }

    /// `later` are the steps that follow in its scope. A `retry` gives up on the recipe by degrees.
    #[inline]
    pub fn rank(
        &mut self,
        g: &mut Gen,
        row: &mut Row,
        step: &Step,
        later: &[Step],
        span: (i64, i64),
        retry: usize,
    ) -> i64 {
        let ((first, last), field) = (span, step.field);
        let purpose =
            if step.domain.words.is_empty() { self.plan.purposes[field.0] } else { Purpose::Value };
        let Some(sizer) = self.sizer() else {
            return match purpose {
                _ if step.domain.choices.is_some() && !step.domain.are_primes => {
                    first + g.index((last - first + 1) as usize) as i64
                }
                Purpose::Size if first >= 0 => g.len(first as usize..=last as usize) as i64,
                _ => g.int(first..=last),
            };
        };
        if self.model.guessed_highs.contains(&field)
            && (purpose != Purpose::Value || sizer.recipe.is_timid || self.is_single(field))
        {
            let simplest = 0.clamp(first, last);
            return last.min(simplest.saturating_add(TINY.len as i64));
        }
        match purpose {
            _ if first == last => last,
            Purpose::Value if retry == 0 => self.value(g, row, field, span),
            Purpose::Value => g.int(first..=last),
            _ if retry > 3 => {
                first + g.index(TINY.len.min(last.abs_diff(first)) as usize + 1) as i64
            }
            _ => sizer.rank(g, row, step, later, span).saturating_sub(retry as i64).max(first),
        }
    }

    fn is_single(&self, field: FieldId) -> bool {
        let shape = &self.model.shape;
        let list = shape.list_of(self.model.scope_of(field));
        list.is_none() || list == shape.data_sets()
    }

    /// One that is no size: what its family wishes, or else what `g` gives.
    #[inline]
    pub fn value(&mut self, g: &mut Gen, row: &Row, field: FieldId, span: (i64, i64)) -> i64 {
        let (first, last) = self.within_reach(span, 0);
        self.wishes.rank(field, row, (first, last)).unwrap_or_else(|| g.int(first..=last))
    }

    /// The part of a span that the recipe reaches, or more if that is too few values.
    #[inline]
    pub fn within_reach(&self, (first, last): (i64, i64), values: usize) -> (i64, i64) {
        match self.recipe {
            Some(recipe) if recipe.reach.int < u64::MAX => {
                let (simplest, reach) = (0.clamp(first, last), recipe.reach.int.max(values as u64));
                let low = simplest.saturating_sub_unsigned(reach);
                (low.max(first), simplest.saturating_add_unsigned(reach).min(last))
            }
            _ => (first, last),
        }
    }

    /// Which of so many kinds of query to try first, at this place in their list.
    pub fn query(&self, g: &mut Gen, kinds: usize, Place { at, len }: Place) -> usize {
        let Some(Recipe { queries, .. }) = self.recipe else { return g.index(kinds) };
        let wanted = queries.among(kinds).count().max(1);
        let nth = match queries.order {
            QueryOrder::Mixed => g.index(wanted),
            QueryOrder::Phases => at * wanted / len,
            QueryOrder::PhasesBackwards => wanted - 1 - at * wanted / len,
            QueryOrder::InTurn => at % wanted,
        };
        queries.among(kinds).nth(nth).unwrap_or(0)
    }

    /// Gives a string or a huge integer its text, once its rank is set.
    pub fn spell(&mut self, g: &mut Gen, row: &mut Row, step: &Step) -> Result<(), Stuck> {
        let (at, domain) = (step.field.0, &step.domain);
        let number = row.current.fields[at];
        row.texts[at] = match self.model.shape[step.field].kind {
            Kind::Text if !domain.words.is_empty() => domain.words[row.ranks[at] as usize].clone(),
            Kind::Text if number as usize > MOST_VALUES => return Err(Stuck::TooLarge),
            Kind::Text => self.word(g, row, step, number as usize),
            Kind::Huge { digits } if number >= 10_i64.pow(17) && self.is_unrelated(step) => {
                let text = self.huge(g, number, digits);
                row.current.fields[at] = text.parse().unwrap_or(i64::MAX);
                text
            }
            Kind::Huge { .. } => number.to_string(),
            Kind::Integer | Kind::Real { .. } => return Ok(()),
        };
        Ok(())
    }

    fn word(&mut self, g: &mut Gen, row: &Row, step: &Step, len: usize) -> String {
        let letters = row.letters(step);
        if let Some(wished) = self.wishes.word(step.field, row, len, letters) {
            return wished;
        }
        // Short strings of many letters would seldom repeat one.
        let is_rich = letters.len() > 4 && self.recipe.is_none();
        let few = if is_rich && !g.bool() { 3 } else { letters.len() };
        g.string(len, &String::from_iter(&letters[..few]))
    }

    /// It starts as `number` does, and goes on to at most so many digits.
    fn huge(&self, g: &mut Gen, number: i64, digits: usize) -> String {
        let reach = self.recipe.map_or(u64::MAX, |recipe| recipe.reach.len).min(MOST_VALUES as u64);
        let more = g.len(0..=digits.min(reach as usize).saturating_sub(19));
        let is_greatest = g.source.fill() == Some(Fill::Greatest);
        let start = if is_greatest { "9".repeat(19) } else { number.to_string() };
        start + &g.string(more, "0123456789")
    }

    /// Arithmetic ends at 64 bits, so only a value that is compared with no other may go beyond.
    fn is_unrelated(&self, step: &Step) -> bool {
        step.domain.is_plain() && !self.model.is_compared(step.field)
    }
}
