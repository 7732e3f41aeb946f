//! What a strategy asks, and what a supply answers.

use crate::generator::source::Reach;
use crate::input::case::{BrokenRule, broken_rule, check};
use crate::input::draw::{Recipe, TINY};
use crate::input::model::Origin;
use crate::input::recipes::{Catalogue, Sizes};
use crate::units::Size;
use crate::workspace::model::Drawable;
use anyhow::Result;

#[derive(Clone)]
pub enum Request {
    /// The higher its number in a search, the farther it may reach.
    Small {
        seed: u64,
        number: u64,
    },
    Large(Recipe),
    /// An earlier input again, by its record of choices. A kept find needs none.
    Replay(String),
}

pub trait Supply: Sync {
    /// Each thread needs one of its own.
    fn maker(&self) -> Maker<'_>;

    /// The large inputs that it can make, or why there are none.
    fn catalogue(&self) -> Result<&Catalogue, Skipped> {
        Err(Skipped::NoLibrary)
    }
}

pub type Maker<'a> = Box<dyn FnMut(&Request) -> Result<Made> + 'a>;

pub enum Made {
    /// It keeps the rules.
    Input(Input),
    /// By `assume`, or for breaking a rule. A generator of the user's is told which.
    Dropped(Option<BrokenRule>),
    Unable(Skipped),
}

#[derive(Clone, PartialEq)]
pub enum Skipped {
    NoLimits,
    /// The header has limits, but no shape is known to give them to.
    NoShape(String),
    /// The generator is hand-written, and `--max` was not given.
    NotAsked,
    /// It does not use the library, so it has no ends to go to.
    NoLibrary,
    TooLarge,
    GeneratorFailed(String),
}

#[derive(Clone, Default)]
pub struct Input {
    pub text: Vec<u8>,
    /// The choices that made it, as text. Absent if they were not recorded.
    pub record: Option<String>,
    /// How far it was let go, where that is known.
    pub reach: Option<Reach>,
    /// Any reference must manage it, so one that crashes on it is at fault.
    pub is_tiny: bool,
    /// No stated limit allows its size, so it cannot show that a solution is too slow or too large.
    pub has_guessed_size: bool,
    pub sizes: Sizes,
    /// Such as `n = 200000, a in a zigzag`. Empty for a small input.
    pub name: String,
    /// One that came with it.
    pub answer: Option<Vec<u8>>,
}

impl Input {
    pub fn size(&self) -> Size {
        Size(self.text.len() as u64)
    }

    pub fn small(self, reach: Reach) -> Input {
        let is_tiny = reach.len <= TINY.len && reach.int <= TINY.int;
        Input { reach: Some(reach), is_tiny, ..self }
    }

    /// For an input that was not drawn from these rules: holds it to them, and learns its sizes.
    /// One of another shape is let through, as a stored case is.
    pub fn checked(mut self, rules: Option<&Drawable>) -> Made {
        if let Some(Drawable { model, plan, notation, .. }) = rules
            && let Ok(values) = notation.read(&model.shape, &self.text)
        {
            if check(model, &values, &|rule| matches!(rule.origin, Origin::Rule(_))).is_some() {
                return Made::Dropped(broken_rule(model, &**notation, &self.text).ok().flatten());
            }
            self.sizes = Sizes::of(model, plan, &values);
        }
        Made::Input(self)
    }
}

impl Made {
    pub fn input(self) -> Option<Input> {
        if let Made::Input(input) = self { Some(input) } else { None }
    }
}

/// Input number `number` of a search depends on nothing else than this.
pub fn seed_of(seed: u64, number: usize) -> u64 {
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..) ^ number as u64).u64(..)
}
