//! All that a supply can make beyond small inputs: the largest, the rungs of size, and the choices.

use super::change::Change;
use super::largest::{largest, other_rivals, other_spends, query_kinds};
use super::subjects::{Subject, subjects};
use crate::generator::source::{Fill, Reach};
use crate::input::draw::{Extent, MOST_VALUES, Queries, QueryOrder, Recipe, Spend, spent_on};
use crate::input::model::{FieldId, Kind, Model};
use crate::input::plan::{Plan, Purpose};
use fastrand::Rng;

/// How far the ladder goes where nothing says what the limits are.
const OPEN_TOP: u64 = 1 << 17;

/// Sizes alone are worth as much of a hunt's time as this many changes.
const LEAST_VARIETY: usize = 30;

/// Past so many kinds of query, subsets are too many, and only single kinds and pairs are tried.
const MOST_KINDS_IN_SUBSETS: usize = 4;

pub struct Catalogue {
    /// Always tried. Empty if the limits are not known, and then only the ladder goes on up.
    pub largest: Vec<Recipe>,
    /// What every other recipe is a change of.
    pub plain: Recipe,
    /// Each is the ways to make one choice.
    choices: Vec<Vec<Change>>,
    scale: Scale,
    /// The rung at which every size is at its limit.
    pub top: u64,
}

/// What a rung bounds.
#[derive(Clone, Copy, PartialEq)]
enum Scale {
    Sizes,
    /// An input with no sizes is large by its values.
    Values,
}

impl Catalogue {
    pub fn of_model(model: &Model, plan: &Plan, seed: u64) -> Catalogue {
        let shape = &model.shape;
        let is_stated = |field: &FieldId| !model.guessed_highs.contains(field);
        let high = |field: FieldId| plan.ranges.fields[field.0].high.floor().max(0);
        let is_size = |&field: &FieldId| {
            let range = plan.ranges.fields[field.0];
            plan.purposes[field.0] != Purpose::Value && range.low < range.high
        };
        let sizes: Vec<_> = shape.field_ids().filter(is_stated).filter(is_size).collect();
        let mut tops: Vec<_> = sizes.iter().map(|&size| high(size)).collect();
        for field in &shape.fields {
            if let Kind::Huge { digits } = field.kind {
                tops.push(digits as i128);
            }
        }
        for (budget, _) in shape.block_ids().filter_map(|list| spent_on(plan, list)) {
            tops.push(plan.ranges.of(&plan.budgets[budget].bound).high.floor());
        }
        let (scale, top) = match tops.into_iter().max() {
            Some(top) => (Scale::Sizes, top.min(MOST_VALUES as i128)),
            None => {
                (Scale::Values, shape.field_ids().filter(is_stated).map(high).max().unwrap_or(1))
            }
        };

        let mut plain = Recipe::of(Fill::Random, seed);
        if shape.data_sets().is_some() && sizes.len() > 1 {
            plain.spend = Spend::OnFew;
        }
        let mut choices: Vec<_> = subjects(model, plan).iter().map(shapes).collect();
        choices.extend(sizes.iter().map(|&size| extents(size)));
        choices.push(queries(query_kinds(model)));
        let mut spends = other_spends(model, plan);
        if !spends.is_empty() {
            spends.push(Spend::Usual);
        }
        choices.push(spends.into_iter().map(Change::Spend).collect());
        choices.push(other_rivals(plan).iter().copied().map(Change::Rivals).collect());
        choices.push(Fill::ALL.map(Change::Fill).into());
        choices.retain(|ways| !ways.is_empty());
        let top = top.clamp(1, i64::MAX.into()) as u64;
        Catalogue { largest: largest(model, plan, seed), plain, choices, scale, top }
    }

    /// For a `gen.rs`, which knows sizes and fills but no families.
    pub fn of_fills(goes_to_its_ends: bool, seed: u64) -> Catalogue {
        let fills = if goes_to_its_ends { &Fill::ALL[..] } else { &[] };
        Catalogue {
            largest: fills.iter().map(|&fill| Recipe::of(fill, seed)).collect(),
            plain: Recipe::of(Fill::Random, seed),
            choices: vec![Fill::ALL.map(Change::Fill).into()],
            scale: Scale::Sizes,
            top: if goes_to_its_ends { MOST_VALUES as u64 } else { OPEN_TOP },
        }
    }

    pub fn knows_limits(&self) -> bool {
        !self.largest.is_empty()
    }

    /// How many single changes it has.
    pub fn variety(&self) -> usize {
        self.choices.iter().map(Vec::len).sum::<usize>().max(LEAST_VARIETY)
    }

    /// From tiny to the top: each power of two, and halfway to the next.
    pub fn coarse_ladder(&self) -> Vec<u64> {
        self.rungs(|power| vec![power, power + power / 2])
    }

    /// With each power's neighbours too.
    pub fn ladder(&self) -> Vec<u64> {
        self.rungs(|power| vec![power - 1, power, power + 1, power + power / 2])
    }

    fn rungs(&self, around: fn(u64) -> Vec<u64>) -> Vec<u64> {
        let mut rungs = vec![1, 2, 3, 4, 5, 6];
        rungs.extend((3..63).flat_map(|exponent| around(1 << exponent)));
        rungs.retain(|&rung| rung < self.top);
        rungs.push(self.top);
        rungs
    }

    pub fn at(&self, recipe: &Recipe, rung: u64) -> Recipe {
        let is_at_limits = rung >= self.top && self.knows_limits();
        let bound = if is_at_limits { u64::MAX } else { rung };
        let reach = match self.scale {
            Scale::Sizes => Reach { len: bound, int: recipe.reach.int.max(bound) },
            Scale::Values => Reach { len: u64::MAX, int: bound },
        };
        Recipe { reach, ..recipe.clone() }
    }

    /// With values no greater than its sizes, as a reference that counts up to them needs.
    pub fn with_small_values_at(&self, recipe: &Recipe, rung: u64) -> Recipe {
        self.at(&Recipe { reach: Reach { len: 0, int: 0 }, ..recipe.clone() }, rung)
    }

    pub fn has_small_values(&self, recipe: &Recipe) -> bool {
        self.scale == Scale::Sizes && recipe.reach.int < u64::MAX
    }

    pub fn rung_of(&self, recipe: &Recipe) -> u64 {
        let Reach { len, int } = recipe.reach;
        self.top.min(if self.scale == Scale::Sizes { len } else { int })
    }

    /// Each change of the plain recipe. The choices take turns, so that stopping early is fair.
    pub fn single_changes(&self) -> Vec<Recipe> {
        let most = self.choices.iter().map(Vec::len).max().unwrap_or(0);
        let changes =
            (0..most).flat_map(|way| self.choices.iter().filter_map(move |ways| ways.get(way)));
        changes.map(|change| change.applied_to(&self.plain)).collect()
    }

    /// With one choice made anew.
    pub fn varied(&self, recipe: &Recipe, rng: &mut Rng) -> Recipe {
        let ways = &self.choices[rng.usize(..self.choices.len())];
        ways[rng.usize(..ways.len())].applied_to(recipe)
    }

    /// A few changes at once, and a seed of its own.
    pub fn mixed(&self, rng: &mut Rng) -> Recipe {
        let mut recipe = Recipe { seed: rng.u64(..), ..self.plain.clone() };
        for _ in 0..rng.usize(1..=5) {
            recipe = self.varied(&recipe, rng);
        }
        recipe
    }
}

fn shapes(subject: &Subject) -> Vec<Change> {
    let mut changes = Vec::new();
    for &twist in subject.table.twists {
        let families = subject.table.families.iter();
        changes.extend(families.map(|family| Change::Shape(subject.clone(), family, twist)));
    }
    changes
}

fn extents(size: FieldId) -> Vec<Change> {
    let all = [Extent::Least, Extent::Half, Extent::Root, Extent::Any, Extent::Greatest];
    all.map(|extent| Change::Size(size, extent)).into()
}

fn queries(kinds: usize) -> Vec<Change> {
    let mut subsets = Vec::new();
    if kinds <= MOST_KINDS_IN_SUBSETS {
        subsets.extend((1..1 << kinds).rev());
    } else {
        subsets.push(u64::MAX);
        for one in 0..kinds {
            subsets.extend((0..=one).map(|other| 1 << one | 1 << other));
        }
    }
    let mut changes = Vec::new();
    for kinds in subsets {
        use QueryOrder::{InTurn, Mixed, Phases, PhasesBackwards};
        let is_single = kinds.is_power_of_two();
        let orders =
            if is_single { &[Mixed][..] } else { &[Phases, PhasesBackwards, InTurn, Mixed] };
        changes.extend(orders.iter().map(|&order| Change::Queries(Queries { kinds, order })));
    }
    changes
}
