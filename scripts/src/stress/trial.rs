//! One input, tried on the reference and then on the solution.

use super::generator::{Generator, Input};
use crate::process::{Cancel, Runner};
use crate::verdict::snippet::read_whole;
use crate::verdict::{Judgement, Referee, Verdict};
use anyhow::Result;
use std::path::Path;

pub struct Setup<'a> {
    pub solution: Referee<'a>,
    pub reference: Option<Referee<'a>>,
    pub generator: &'a Path,
    pub cancel: &'a Cancel,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Culprit {
    Solution,
    Reference,
}

pub struct Failure {
    pub culprit: Culprit,
    pub input: Input,
    pub answer: Option<Vec<u8>>,
    pub judgement: Judgement,
}

/// What one thread needs to try inputs.
pub struct Bench<'a> {
    setup: &'a Setup<'a>,
    runner: Runner,
    pub generator: Generator<'a>,
}

impl<'a> Bench<'a> {
    pub fn new(setup: &'a Setup<'a>) -> Result<Bench<'a>> {
        let (root, cancel) = (&setup.solution.workspace.root, setup.cancel);
        let generator = Generator { executable: setup.generator, root, cancel, alive: None };
        Ok(Bench { setup, runner: Runner::new(root, cancel)?, generator })
    }

    pub fn try_input(&mut self, input: Input) -> Result<Option<Failure>> {
        self.runner.set_input(&input.text)?;
        let mut answer = None;
        if let Some(reference) = &self.setup.reference {
            // With nothing to compare with, a clean run is NA.
            let judgement = reference.judge(&mut self.runner, None)?;
            if judgement.verdict() != Verdict::NA {
                return Ok(Some(Failure { culprit: Culprit::Reference, input, answer, judgement }));
            }
            answer = Some(read_whole(&self.runner.files.output)?);
        }
        let judgement = self.setup.solution.judge(&mut self.runner, answer.clone())?;
        let failed = !matches!(judgement.verdict(), Verdict::AC | Verdict::NA);
        Ok(failed.then_some(Failure { culprit: Culprit::Solution, input, answer, judgement }))
    }

    /// Finds the user's line for a panic inside a crate.
    pub fn locate(&mut self, failure: &mut Failure) -> Result<()> {
        let reference =
            self.setup.reference.as_ref().filter(|_| failure.culprit == Culprit::Reference);
        if failure.judgement.lacks_site() {
            self.runner.set_input(&failure.input.text)?;
            let referee = reference.unwrap_or(&self.setup.solution);
            failure.judgement =
                referee.locate(&mut self.runner, None, failure.judgement.clone())?;
        }
        Ok(())
    }
}
