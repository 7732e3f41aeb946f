//! Draws inputs as `stress` does, for the tests to look at.

use crate::generator::Gen;
use crate::generator::source::ChoiceSource;
use crate::input::case::{Notation, Plain, broken_rule, check, read};
use crate::input::draw::{Recipe, Stuck, draw};
use crate::input::guess::{Hints, complete};
use crate::input::model::{Mistake, Model};
use crate::input::parse::parse;
use crate::input::plan::Plan;
use crate::input::recipes::{Catalogue, SmallReach};

/// The text and its record.
type Drawn = Result<(String, String), Stuck>;

pub struct Problem {
    pub model: Model,
    pub plan: Plan,
}

/// In both settings, `;` stands for a line end.
pub fn parsed(input: &str, constraints: &str) -> Result<Model, Mistake> {
    parse(&input.replace(';', "\n"), &constraints.replace(';', "\n"))
}

pub fn stated(input: &str, constraints: &str) -> Model {
    parsed(input, constraints).unwrap_or_else(|why| panic!("{input} | {constraints}: {why}"))
}

impl Problem {
    pub fn new(input: &str, rules: &str) -> Problem {
        Problem::planned(input, rules).unwrap_or_else(|why| panic!("{input} | {rules}: {why}"))
    }

    /// Fails where the rules contradict one another.
    pub fn planned(input: &str, rules: &str) -> Result<Problem, Mistake> {
        let (model, plan) = complete(stated(input, rules), &[], &Hints::default())?;
        Ok(Problem { model, plan })
    }

    /// Whatever is drawn must be valid with no help from a final check.
    pub fn draw(&self, source: ChoiceSource, recipe: Option<&Recipe>) -> Drawn {
        let mut g = Gen::new(source);
        let values = draw(&self.model, &self.plan, &mut g, recipe)?;
        let text = String::from_utf8(Plain.print(&self.model.shape, &values)).unwrap();
        let rules = Vec::from_iter(self.model.rules.iter().map(|rule| &rule.text));
        let shown = format!("{rules:?}\n{}", crate::text::clip(&text, 300));
        assert_eq!(check(&self.model, &values, &|_| true), None, "{shown}");
        assert!(read(&self.model.shape, text.as_bytes()) == Ok(values), "{shown}");
        assert_eq!(broken_rule(&self.model, &Plain, text.as_bytes()), Ok(None));
        Ok((text, g.source.record().unwrap_or_default()))
    }

    pub fn small(&self, number: u64) -> Drawn {
        self.draw(ChoiceSource::fresh(number, SmallReach::of(&self.model.shape).at(number)), None)
    }

    pub fn large(&self, recipe: &Recipe) -> Result<String, Stuck> {
        Ok(self.draw(ChoiceSource::largest(recipe.seed, recipe.fill), Some(recipe))?.0)
    }

    pub fn catalogue(&self) -> Catalogue {
        Catalogue::of_model(&self.model, &self.plan, 1)
    }

    /// What shrinking might make of a record: one word of it changed or gone.
    pub fn damaged(&self, record: &str, rng: &mut fastrand::Rng) -> Drawn {
        let mut words: Vec<_> = record.split(' ').collect();
        let at = rng.usize(..words.len());
        words[at] = rng.choice(["", "0", "0", "1", "3", "(", ")"]).unwrap();
        self.draw(ChoiceSource::replay(&words.join(" ")), None)
    }
}
