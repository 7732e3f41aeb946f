//! Inputs that are drawn from a model, in this process.

use super::supply::{Input, Made, Maker, Request, Skipped, Supply, seed_of};
use crate::generator::Gen;
use crate::generator::source::ChoiceSource;
use crate::input::case::{Values, check};
use crate::input::draw::{Recipe, Spend, Stuck, draw};
use crate::input::model::{Mistake, Origin};
use crate::input::planner::unsatisfiable;
use crate::input::recipes::{Catalogue, Sizes, SmallReach, name};
use crate::workspace::model::Drawable;
use anyhow::Result;

/// If none of so many small draws is valid, no search will get far.
const MOST_DRAWS: u64 = 2000;

/// How many seeds one recipe gets, where its inputs break a rule.
const SEEDS: usize = 3;

pub struct Drawn<'a> {
    drawable: &'a Drawable,
    small_reach: SmallReach,
    catalogue: Result<Catalogue, Skipped>,
}

impl Supply for Drawn<'_> {
    fn maker(&self) -> Maker<'_> {
        Box::new(|request| {
            let drawn = match request {
                Request::Small { seed, number } => self.small(*seed, *number),
                Request::Large(recipe) => self.large(recipe),
                Request::Replay(record) => self.recorded(ChoiceSource::replay(record)),
            };
            Ok(match drawn {
                Ok(input) => Made::Input(input),
                Err(Stuck::Rejected(_)) => Made::Dropped(None),
                Err(Stuck::TooLarge) => Made::Unable(Skipped::TooLarge),
            })
        })
    }

    fn catalogue(&self) -> Result<&Catalogue, Skipped> {
        self.catalogue.as_ref().map_err(Skipped::clone)
    }
}

impl<'a> Drawn<'a> {
    /// With no stated limit it offers no large inputs.
    pub fn new(drawable: &'a Drawable, seed: u64) -> Drawn<'a> {
        if drawable.model.has_stated_limits() {
            return Drawn::with_large_inputs(drawable, seed);
        }
        let small_reach = SmallReach::of(&drawable.model.shape);
        Drawn { drawable, small_reach, catalogue: Err(Skipped::NoLimits) }
    }

    pub fn with_large_inputs(drawable: &'a Drawable, seed: u64) -> Drawn<'a> {
        let Drawable { model, plan, .. } = drawable;
        let catalogue = Ok(Catalogue::of_model(model, plan, seed));
        Drawn { drawable, small_reach: SmallReach::of(&model.shape), catalogue }
    }

    /// Blames the rule that is broken most often, if no valid input can be drawn.
    pub fn ensure_satisfiable(&self) -> Result<(), Mistake> {
        let mut breaches = vec![0; self.drawable.model.rules.len()];
        for number in 0..MOST_DRAWS {
            match self.small(number, number) {
                Ok(_) | Err(Stuck::TooLarge) => return Ok(()),
                Err(Stuck::Rejected(Origin::Rule(rule))) => breaches[rule] += 1,
                Err(Stuck::Rejected(_)) => {}
            }
        }
        let broken = (0..breaches.len()).filter(|&rule| breaches[rule] > 0);
        let worst = broken.max_by_key(|&rule| breaches[rule]);
        Err(unsatisfiable(&self.drawable.model, worst.map_or(Origin::Shape, Origin::Rule)))
    }

    fn has_guesses(&self) -> bool {
        !self.drawable.model.guessed_highs.is_empty()
    }

    fn small(&self, seed: u64, number: u64) -> Result<Input, Stuck> {
        let reach = self.small_reach.at(number);
        let input = self.recorded(ChoiceSource::fresh(seed, reach))?.small(reach);
        Ok(Input { has_guessed_size: self.has_guesses() && !input.is_tiny, ..input })
    }

    fn recorded(&self, source: ChoiceSource) -> Result<Input, Stuck> {
        let mut g = Gen::new(source);
        let values = self.valid_values(&mut g, None)?;
        Ok(Input { record: g.source.record(), ..self.printed(&values) })
    }

    fn large(&self, recipe: &Recipe) -> Result<Input, Stuck> {
        let Drawable { model, plan, .. } = self.drawable;
        let attempt = |seed| {
            let source = ChoiceSource::largest(seed_of(recipe.seed, seed), recipe.fill);
            self.valid_values(&mut Gen::new(source), Some(recipe))
        };
        let mut attempts = (0..SEEDS).map(attempt);
        let values = match attempts.find(|drawn| !matches!(drawn, Err(Stuck::Rejected(_)))) {
            // With no rule on their sum, one data set can still be as large as allowed.
            Some(Err(Stuck::TooLarge)) if recipe.spend != Spend::OnFew => {
                return self.large(&Recipe { spend: Spend::OnFew, ..recipe.clone() });
            }
            Some(drawn) => drawn?,
            None => return Err(Stuck::Rejected(Origin::Shape)),
        };
        let is_within_stated_limits = recipe.is_timid && !model.rules.is_empty();
        Ok(Input {
            reach: Some(recipe.reach),
            has_guessed_size: self.has_guesses() && !is_within_stated_limits,
            name: name(model, plan, &values, recipe),
            ..self.printed(&values)
        })
    }

    /// The check shares nothing with the drawing, and catches what the plan could not resolve.
    fn valid_values(&self, g: &mut Gen, recipe: Option<&Recipe>) -> Result<Values, Stuck> {
        let Drawable { model, plan, .. } = self.drawable;
        let values = draw(model, plan, g, recipe)?;
        match check(model, &values, &|_| true) {
            Some(breach) => Err(Stuck::Rejected(breach.origin)),
            None => Ok(values),
        }
    }

    fn printed(&self, values: &Values) -> Input {
        let Drawable { model, plan, notation, .. } = self.drawable;
        let (text, sizes) = (notation.print(&model.shape, values), Sizes::of(model, plan, values));
        Input { text, sizes, ..Input::default() }
    }
}
