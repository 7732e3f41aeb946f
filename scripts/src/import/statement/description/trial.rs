//! Tries what was read of a statement on its samples. A rule that fails goes back to being words.

use super::reading::{ReadSentence, bare_string, claims, lettered_strings, mentions, rule};
use crate::input::case::{Notation, Plain, broken_rule, read};
use crate::input::guess::fit_kinds;
use crate::input::model::{
    Claim, Expr, Kind, Mistake, Model, Op, Property, Relation, Rule, Setting, Shape,
};
use crate::input::parse::{parse, show};
use crate::input::planner::plan;
use crate::text::clip;

/// In columns. No promise is longer, though a paste may be.
const LONGEST_LINE: usize = 1000;
/// The header holds 200 lines at most, and a sentence may give several.
const MOST_SENTENCES: usize = 80;

type ModelOf<'a> = dyn Fn(&str) -> Result<(Model, Box<dyn Notation>), Mistake> + 'a;

/// The sentences, with the rules that are still believed.
#[derive(Clone)]
pub struct Trial {
    sentences: Vec<ReadSentence>,
}

/// `input` with the kinds that the samples show. `None` if it does not read each to its end.
pub fn shape_shown(input: &str, samples: &[&[u8]]) -> Option<Shape> {
    let mut model = parse(input, "").ok()?;
    fit_kinds(&mut model, &Plain, samples);
    samples.iter().all(|sample| read(&model.shape, sample).is_ok()).then_some(model.shape)
}

impl Trial {
    pub fn new(mut sentences: Vec<ReadSentence>) -> Trial {
        sentences.retain(|sentence| !sentence.is_whole || !sentence.rules.is_empty());
        if sentences.len() > MOST_SENTENCES {
            let left = sentences.drain(MOST_SENTENCES..).count();
            let note = format!("The statement has {left} more sentences.");
            sentences.push(ReadSentence::not_understood(&note));
        }
        Trial { sentences }
    }

    /// `None` if `input` does not read every sample to its end, whatever the rules.
    pub fn run(mut self, input: &str, samples: &[&[u8]]) -> Option<Trial> {
        let shown = shape_shown(input, samples)?;
        let mut retyped = Vec::new();
        // Each round drops a rule or settles the kind of a value.
        loop {
            let rules = self.rules();
            let model = match parse(input, &setting(&rules)) {
                Ok(model) => model,
                Err(mistake) => {
                    self.drop_rule(blamed(&rules, &mistake)?);
                    continue;
                }
            };
            let misfit = samples.iter().find_map(|sample| read(&model.shape, sample).err());
            if let Some(misfit) = misfit {
                let (field, _) = misfit.wrong_kind?;
                if retyped.contains(&field) {
                    return None;
                }
                self.retype(&shown[field].name, shown[field].kind);
                retyped.push(field);
                continue;
            }
            let unenforced = rules.iter().find(|rule| model.not_enforced.contains(&rule.text));
            match unenforced.or_else(|| failing_rule(&rules, &model, &Plain, samples)) {
                Some(rule) => self.drop_rule(rule),
                None => return Some(self),
            }
        }
    }

    /// Where the shape comes from code: `model_of` ties the constraints to it.
    pub fn run_on_code(mut self, model_of: &ModelOf, samples: &[&[u8]]) -> Trial {
        loop {
            let rules = self.rules();
            let failing = match model_of(&setting(&rules)) {
                Ok((model, notation)) => failing_rule(&rules, &model, &*notation, samples),
                Err(mistake) => blamed(&rules, &mistake),
            };
            match failing {
                Some(rule) => self.drop_rule(rule),
                None => return self,
            }
        }
    }

    /// Says that a value is a real or a string, as a sample shows.
    fn retype(&mut self, name: &str, kind: Kind) {
        let spelt = if kind == Kind::Text {
            self.drop_rules(&|rule| takes_for_a_number(&rule.claim, name));
            format!("|{name}| >= 1")
        } else {
            format!("{name} is real")
        };
        self.sentences.push(ReadSentence::implied(&[spelt]));
    }

    /// Gives it its other reading instead, if it has one, or else keeps what it can of it.
    fn drop_rule(&mut self, wrong: &Rule) {
        let (other, part) = (with_power(wrong), without_last_item(wrong));
        for sentence in &mut self.sentences {
            while let Some(at) = sentence.rules.iter().position(|rule| rule == wrong) {
                sentence.rules.splice(at..=at, other.clone().or(part.clone()));
                sentence.is_whole &= other.is_some();
            }
        }
    }

    fn drop_rules(&mut self, is_wrong: &dyn Fn(&Rule) -> bool) {
        self.sentences.iter_mut().for_each(|sentence| sentence.drop_rules(is_wrong));
    }

    /// Those that the header gets, each once.
    fn rules(&self) -> Vec<Rule> {
        let mut rules = Vec::new();
        for rule in self.sentences.iter().flat_map(|sentence| &sentence.rules) {
            if !rules.contains(rule) && !self.is_said_better(rule) {
                rules.push(rule.clone());
            }
        }
        rules
    }

    /// Whether it only says that a value is a string, as another rule does too.
    fn is_said_better(&self, rule: &Rule) -> bool {
        let Some(string) = bare_string(&rule.claim) else { return false };
        claims(&self.sentences).filter(|&claim| *claim != rule.claim).any(|claim| {
            lettered_strings(claim).iter().any(|name| name == string)
                || mentions(claim).iter().any(|mention| mention.bars && mention.name == string)
        })
    }

    /// The lines of `constraints`, in the statement's order.
    pub fn lines(&self) -> Vec<String> {
        let (believed, mut lines) = (self.rules(), Vec::new());
        for sentence in &self.sentences {
            let rules = sentence.rules.iter().filter(|rule| believed.contains(rule));
            let mut new: Vec<_> = rules.map(|rule| rule.text.clone()).collect();
            if !sentence.is_whole && !sentence.text.is_empty() && !repeats(&sentence.text, &lines) {
                new.push(format!("# {}", clip(&sentence.text, LONGEST_LINE)));
            }
            for line in new {
                if !lines.contains(&line) {
                    lines.push(line);
                }
            }
        }
        lines
    }
}

/// Whether it only puts "it is guaranteed that" before a `#` line among `lines`.
fn repeats(sentence: &str, lines: &[String]) -> bool {
    let Some((_, promise)) = sentence.split_once(" that ") else { return false };
    lines.iter().any(|line| line.eq_ignore_ascii_case(&format!("# {promise}")))
}

/// The text of `constraints`, with one rule a line.
fn setting(rules: &[Rule]) -> String {
    rules.iter().map(|rule| format!("{}\n", rule.text)).collect()
}

fn blamed<'a>(rules: &'a [Rule], mistake: &Mistake) -> Option<&'a Rule> {
    match mistake.setting {
        Setting::Constraints => rules.get(mistake.line.checked_sub(1)?),
        Setting::Input => None,
    }
}

/// The one of `rules` that a sample breaks, or that nothing can satisfy.
fn failing_rule<'a>(
    rules: &'a [Rule],
    model: &Model,
    notation: &dyn Notation,
    samples: &[&[u8]],
) -> Option<&'a Rule> {
    match samples.iter().find_map(|sample| broken_rule(model, notation, sample).ok()?) {
        Some(broken) => rules.get(model.rules[broken.rule].line - 1),
        None => blamed(rules, &plan(model).err()?),
    }
}

fn takes_for_a_number(claim: &Claim, name: &str) -> bool {
    match claim {
        Claim::Each(names, Property::Real) => names == &[name],
        // Strings can differ too.
        Claim::Chain { relations, .. } if relations.contains(&Relation::Unequal) => false,
        _ => mentions(claim).iter().any(|mention| mention.name == name && !mention.bars),
    }
}

/// The `0 <= l <= r` of `0 <= l <= r <= a[n]`.
fn without_last_item(longer: &Rule) -> Option<Rule> {
    let Claim::Chain { groups, relations } = &longer.claim else { return None };
    let ([rest @ .., last], [kept @ .., _]) = (&groups[..], &relations[..]) else { return None };
    if kept.is_empty()
        || last.iter().flat_map(Expr::vars).all(|mention| mention.subscripts.is_empty())
    {
        return None;
    }
    rule(&show(&Claim::Chain { groups: rest.to_vec(), relations: kept.to_vec() }))
}

/// Flattened, a bound of `2^k` looks like `2*k`, and `n^2` like `n/2`. The smaller is tried first.
fn with_power(smaller: &Rule) -> Option<Rule> {
    let Claim::Chain { groups, relations } = &smaller.claim else { return None };
    let ([bound], Relation::Less | Relation::AtMost | Relation::Equal) =
        (&groups.last()?[..], relations.last()?)
    else {
        return None;
    };
    let (Expr::Op(op, left, right), offset) = bound.without_offset() else { return None };
    let sign = match (op, &**left, &**right, offset.floor()) {
        (Op::Mul, Expr::Number(base), Expr::Var(_), -1..=0) if base.floor() == 2 => '*',
        (Op::Div, Expr::Var(_), Expr::Number(exponent), 0) if exponent.floor() <= 4 => '/',
        _ => return None,
    };
    let (before, after) = smaller.text.rsplit_once(sign)?;
    rule(&format!("{before}^{after}"))
}
