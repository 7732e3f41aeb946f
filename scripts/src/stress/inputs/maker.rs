//! One thread's supply of small inputs, wherever they come from.

use super::drawn;
use super::made::Made;
use super::program::Generator;
use crate::generator::source::Fill;
use crate::input::case::broken_rule;
use crate::process::Cancel;
use crate::workspace::model::Drawable;
use anyhow::Result;
use std::path::Path;

#[derive(Clone, Copy)]
pub enum Supply<'a> {
    Model(&'a Drawable),
    /// A hand-written generator's executable, and the model whose rules its inputs must keep.
    Generator(&'a Path, Option<&'a Drawable>),
}

pub enum Maker<'a> {
    Model(&'a Drawable),
    Generator(Generator<'a>, Option<&'a Drawable>),
}

impl<'a> Maker<'a> {
    pub fn new(supply: Supply<'a>, root: &'a Path, cancel: &'a Cancel) -> Maker<'a> {
        match supply {
            Supply::Model(drawable) => Maker::Model(drawable),
            Supply::Generator(executable, rules) => {
                Maker::Generator(Generator::new(executable, root, cancel), rules)
            }
        }
    }

    pub fn fresh(&mut self, seed: u64, number: u64) -> Result<Made> {
        match self {
            Maker::Model(drawable) => Ok(drawn::fresh(drawable, seed, number)),
            Maker::Generator(program, rules) => {
                Ok(checked(program.ask(&format!("new {seed} {number}"), seed)?, *rules))
            }
        }
    }

    pub fn replay(&mut self, record: &str) -> Result<Made> {
        match self {
            Maker::Model(drawable) => Ok(drawn::replay(drawable, record)),
            Maker::Generator(program, rules) => {
                Ok(checked(program.ask(&format!("replay {record}"), 0)?, *rules))
            }
        }
    }
}

/// A generator's input with every length at its greatest.
pub fn at_its_ends(
    program: &mut Generator,
    rules: Option<&Drawable>,
    seed: u64,
    fill: Fill,
) -> Result<Made> {
    Ok(checked(program.ask(&format!("largest {seed} {}", fill as usize), seed)?, rules))
}

/// An input of another shape is let through, as a stored case is.
fn checked(made: Made, rules: Option<&Drawable>) -> Made {
    let (Made::Input(input), Some(Drawable { model, notation, .. })) = (&made, rules) else {
        return made;
    };
    match broken_rule(model, &**notation, &input.text) {
        Ok(Some(broken)) => Made::Rejected(Some(broken)),
        _ => made,
    }
}
