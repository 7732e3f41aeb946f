//! A model from a solution's `input!` calls, checked against the samples before it is trusted.

use super::flow::follow;
use super::lower::{Lowered, lower, named_words};
use super::nodes::{Followed, Obstacle, Read};
use super::tie::tie;
use crate::input::case::read_start;
use crate::input::guess::Hints;
use crate::input::model::{Claim, Mistake, Model, Property, Rule};

/// How many words of the samples are tried as kinds of query.
const MOST_OTHER_WORDS: usize = 12;

pub struct Derived {
    /// With an obstacle, it holds only what is read before that.
    pub model: Model,
    pub hints: Hints,
    pub obstacle: Option<Obstacle>,
}

/// With no file to follow, the model has no field, and still owns up to the rules.
pub fn derive(
    file: Result<syn::File, Obstacle>,
    rules: &[Rule],
    samples: &[&[u8]],
) -> Result<Derived, Mistake> {
    let code = match file {
        Ok(file) => follow(&file),
        Err(obstacle) => Followed { obstacle: Some(obstacle), ..Followed::default() },
    };
    let named_only = lower(&code, Vec::new());
    let is_type_of_query = |&read: &usize| named_only.arms_of(read).next().is_some();
    let tags = Vec::from_iter((0..code.reads.len()).filter(is_type_of_query));
    let (mut others, mut guessed) = (Vec::new(), Vec::new());
    for &tag in &tags {
        let mut words = stated_words(&code.reads[tag], rules);
        words.extend(sampled_words(&code, &tags, tag, samples));
        if let Some(word) = missing_word(&code, &words, tag) {
            guessed.push(format!("{} may be {word}", code.reads[tag].name));
            words.push(word);
        }
        others.extend(words.into_iter().map(|word| (tag, word)));
    }
    let Lowered { shape, obstacle, .. } = lower(&code, others);
    let is_tag = |name: &&str| {
        tags.iter().any(|&tag| code.reads[tag].name.eq_ignore_ascii_case(name))
            && shape.named(name).is_empty()
    };
    // The kinds of query already say all that a rule on their type does.
    let says_more = |rule: &&Rule| {
        matches!(rule.claim, Claim::Promise | Claim::Count { .. })
            || !rule.claim.names().iter().all(is_tag)
    };
    let rules: Vec<_> = rules.iter().filter(says_more).cloned().collect();
    let mut fitting = samples.to_vec();
    fitting.retain(|sample| read_start(&shape, sample).is_ok());
    let mut model = tie(&shape, &rules, &fitting)?;
    model.guessed = guessed;
    Ok(Derived { model, hints: code.hints, obstacle: obstacle.or(code.obstacle) })
}

/// Those of `t in {1, 2, 3}`.
fn stated_words(tag: &Read, rules: &[Rule]) -> Vec<String> {
    let mut stated = Vec::new();
    for rule in rules {
        if let Claim::Each(names, Property::Among(words)) = &rule.claim
            && names.iter().any(|name| name.eq_ignore_ascii_case(&tag.name))
        {
            stated.extend_from_slice(words);
        }
    }
    stated
}

/// Lets every short word that starts a line of a sample start a query, and keeps those that then do.
fn sampled_words(code: &Followed, tags: &[usize], tag: usize, samples: &[&[u8]]) -> Vec<String> {
    let mut candidates = Vec::new();
    let lines = samples.iter().flat_map(|sample| sample.split(|&byte| byte == b'\n'));
    for word in lines.filter_map(|line| str::from_utf8(line).ok()?.split_whitespace().next()) {
        let is_short = word.parse::<u64>().map_or(word.len() <= 12, |number| number < 10);
        if is_short && candidates.len() < MOST_OTHER_WORDS && !candidates.contains(&word) {
            candidates.push(word);
        }
    }
    let with_each = |&tag: &usize| candidates.iter().map(move |&word| (tag, word.into()));
    let trial = lower(code, tags.iter().flat_map(with_each).collect());
    let read = Vec::from_iter(samples.iter().flat_map(|sample| read_start(&trial.shape, sample)));
    let taken =
        trial.arms_of(tag).filter(|arm| read.iter().any(|values| values.turns[arm.0].contains(&1)));
    taken.map(|arm| trial.shape.leading_word(arm).into()).collect()
}

/// The next number, if an `else` that reads, or the only other branch, has no word yet.
fn missing_word(code: &Followed, others: &[String], tag: usize) -> Option<String> {
    let named = named_words(tag, &code.nodes);
    let numbers: Vec<i64> = named.iter().map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let next = (1..).find(|number| !numbers.contains(number))?.to_string();
    let trial = lower(code, vec![(tag, next.clone())]);
    let arm = trial.arms_of(tag).find(|&arm| trial.shape.leading_word(arm) == next)?;
    let is_needed = named.len() == 1 || trial.shape[arm].items.len() > 1;
    (is_needed && others.iter().all(|word| named.contains(word))).then_some(next)
}
