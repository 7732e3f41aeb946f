//! A problem's model from all that tells of it: the header, else the solution, and the samples.

use super::case::{Notation, Plain, broken_rule, read_start};
use super::guess::{
    Hints, adopt_read_numbers, adopt_sampled_integers, complete, doubtful_strings, fit_kinds,
};
use super::leetcode;
use super::model::{Field, Mistake, Model};
use super::parse::{constrain, doubtful_commas, parse_rules, parse_shape, verbatim};
use super::plan::Plan;
use super::source::{Derived, Obstacle, derive};
use crate::text::rust_tokens;

#[derive(Clone, Copy, Default)]
pub struct Evidence<'a> {
    /// The header's two settings.
    pub input: Option<&'a str>,
    pub constraints: &'a str,
    /// The solution's source.
    pub code: &'a str,
    pub is_interactive: bool,
    pub samples: &'a [&'a [u8]],
}

/// What is known of a problem's input without guessing.
pub struct Known {
    pub model: Model,
    pub notation: Box<dyn Notation>,
    pub from: ShapeSource,
    /// Why the model stops short of the whole input, if it does.
    pub obstacle: Option<Obstacle>,
    hints: Hints,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ShapeSource {
    Header,
    /// The solution's `input!` calls.
    Reads,
    /// A LeetCode solution's function.
    Signature,
}

/// A model with a bound for every value, stated or guessed, and its plan.
pub struct Drawable {
    pub model: Model,
    pub plan: Plan,
    pub notation: Box<dyn Notation>,
    pub from: ShapeSource,
    pub obstacle: Option<Obstacle>,
}

/// Letters and words such as `1/2` are taken as they stand where more samples keep them so.
pub fn know(evidence: &Evidence) -> Result<Known, Mistake> {
    let as_meant = settled(evidence);
    let (mut constraints, mut respelled) = (String::new(), Vec::new());
    for line in evidence.constraints.lines() {
        let other = verbatim(line);
        constraints += &format!("{}\n", other.as_deref().unwrap_or(line));
        respelled.extend(other);
    }
    let kept_by = |known: &Known| {
        let keeps = |sample| broken_rule(&known.model, &*known.notation, sample) == Ok(None);
        evidence.samples.iter().filter(|sample| keeps(sample)).count()
    };
    if !respelled.is_empty()
        && let Ok(mut known) = settled(&Evidence { constraints: &constraints, ..*evidence })
        && kept_by(&known) > as_meant.as_ref().map_or(0, kept_by)
    {
        known.model.guessed.extend(respelled);
        return Ok(known);
    }
    as_meant
}

/// A doubtful comma is guessed to join two names. Beside `input`, that needs samples, which all agree.
fn settled(evidence: &Evidence) -> Result<Known, Mistake> {
    let mut known = from_best_source(evidence)?;
    for comma in doubtful_commas(&known.model) {
        let breaks_it = |sample: &&[u8]| {
            let broken = broken_rule(&known.model, &*known.notation, sample);
            matches!(broken, Ok(Some(broken)) if broken.text == comma.rule.text)
        };
        let is_borne_out = !evidence.samples.is_empty() && !evidence.samples.iter().any(breaks_it);
        if known.from == ShapeSource::Header && !is_borne_out {
            return Err(comma.mistake());
        }
        let guess = format!("{} share their bounds in {}", comma.names, comma.rule.text);
        known.model.guessed.push(guess);
    }
    Ok(known)
}

fn from_best_source(evidence: &Evidence) -> Result<Known, Mistake> {
    let known = |model, notation, from| Known {
        model,
        notation,
        from,
        obstacle: None,
        hints: Hints::default(),
    };
    if let Some(input) = evidence.input {
        return Ok(known(stated(input, evidence)?, Box::new(Plain), ShapeSource::Header));
    }
    let file = match leetcode::signature(evidence.code) {
        Some(Ok(signature)) => {
            let (model, console) =
                leetcode::model(&signature, evidence.constraints, evidence.samples)?;
            return Ok(known(model, Box::new(console), ShapeSource::Signature));
        }
        Some(Err(obstacle)) => Err(obstacle),
        None if evidence.is_interactive => {
            Err(Obstacle::new("the input is the interactor's to read"))
        }
        None => syntax(evidence.code),
    };
    let Derived { model, hints, obstacle } =
        derive(file, &parse_rules(evidence.constraints)?, evidence.samples)?;
    Ok(Known { model, notation: Box::new(Plain), from: ShapeSource::Reads, obstacle, hints })
}

impl Known {
    /// Whether the header leaves nothing for the samples or the solution to settle.
    pub fn is_all_stated(&self) -> bool {
        let is_stated = |field: &Field| {
            let mut rules = self.model.rules.iter();
            field.rust_type.is_none()
                && rules.any(|rule| rule.claim.names().contains(&&*field.name))
        };
        self.from == ShapeSource::Header
            && self.model.shape.fields.iter().all(is_stated)
            && self.model.rules.iter().all(|rule| verbatim(&rule.text).is_none())
    }

    /// Guesses what the rules leave open. Each sample comes with the name of its case.
    pub fn drawable(self, samples: &[(String, Vec<u8>)]) -> Result<Drawable, Mistake> {
        let Known { model, notation, from, mut obstacle, hints } = self;
        let (mut values, mut misfits) = (Vec::new(), Vec::new());
        for (case, text) in samples {
            let read = match from {
                // A solution need not read its input to the end.
                ShapeSource::Reads => read_start(&model.shape, text),
                _ => notation.read(&model.shape, text),
            };
            match read {
                Ok(read) => values.push(read),
                Err(why) => misfits.push(format!("what it reads does not fit case {case}: {why}")),
            }
        }
        if from != ShapeSource::Header && values.is_empty() && obstacle.is_none() {
            obstacle = misfits.first().map(Obstacle::new);
        }
        let (model, plan) = complete(model, &values, &hints)?;
        Ok(Drawable { model, plan, notation, from, obstacle })
    }
}

/// The header's model, with the kinds that the samples and the solution show.
fn stated(input: &str, evidence: &Evidence) -> Result<Model, Mistake> {
    let fitted = |shape| {
        let mut model = constrain(shape, evidence.constraints)?;
        fit_kinds(&mut model, &Plain, evidence.samples);
        Ok(model)
    };
    let mut shape = parse_shape(input)?;
    let by_rules = fitted(shape.clone());
    if by_rules.as_ref().is_ok_and(|model| doubtful_strings(model).is_empty()) {
        return by_rules;
    }
    let rules = parse_rules(evidence.constraints)?;
    let Ok(Derived { model: read, .. }) = derive(syntax(evidence.code), &rules, evidence.samples)
    else {
        return by_rules;
    };
    adopt_read_numbers(&mut shape, &read);
    if let Ok(by_rules) = &by_rules {
        adopt_sampled_integers(&mut shape, by_rules, &read.shape, evidence.samples);
    }
    // The solution may be the template still, or read a string of digits as a number.
    let agrees = |model: &Model| {
        evidence.samples.iter().all(|sample| broken_rule(model, &Plain, sample) == Ok(None))
    };
    match fitted(shape) {
        Ok(model) if agrees(&model) || !by_rules.as_ref().is_ok_and(agrees) => Ok(model),
        _ => by_rules,
    }
}

pub fn syntax(code: &str) -> Result<syn::File, Obstacle> {
    let tokens = rust_tokens(code).map_err(Obstacle::new)?;
    syn::parse2(tokens).map_err(|error| Obstacle::at(error.span().start().line, error))
}

#[cfg(test)]
impl Drawable {
    /// From a header alone. In both settings, `;` stands for a line end.
    pub fn stated(input: &str, constraints: &str) -> Drawable {
        let (input, constraints) = (input.replace(';', "\n"), &constraints.replace(';', "\n"));
        let evidence = Evidence { input: Some(&input), constraints, ..Evidence::default() };
        know(&evidence).and_then(|known| known.drawable(&[])).unwrap()
    }
}
