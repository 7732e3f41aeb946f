//! An input as it comes from either maker, or why none came.

use crate::generator::source::Reach;
use crate::input::case::BrokenRule;
use crate::input::draw::TINY;

#[derive(Clone, Default)]
pub struct Input {
    pub text: Vec<u8>,
    /// The choices that made it, as text. Absent if they were not recorded.
    pub record: Option<String>,
    /// How far it was let go, if it was drawn afresh from a model.
    pub reach: Option<Reach>,
    /// Such as `n = 200000, q = 5`, if a model tells.
    pub sizes: Option<String>,
}

impl Input {
    /// Whether a model let it go past tiny.
    pub fn is_grown(&self) -> bool {
        self.reach.is_some_and(|reach| reach.len > TINY.len || reach.int > TINY.int)
    }
}

pub enum Made {
    Input(Input),
    /// By `assume`, or for breaking a rule; a hand-written generator is told which.
    Rejected(Option<BrokenRule>),
    TooLarge,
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
