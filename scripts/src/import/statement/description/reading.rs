//! A sentence of the statement, with the rules that were made of it.

use crate::input::model::{Claim, Expr, Mention, Number, Property, Relation, Rule};
use crate::input::parse::parse_rule;

#[derive(Clone, Debug, Default)]
pub struct ReadSentence {
    /// Empty for rules that no sentence states.
    pub text: String,
    pub rules: Vec<Rule>,
    /// Whether the rules say all that it does. If not, it stays as a `#` line.
    pub is_whole: bool,
    /// The literals of the queries that it is about, if not all.
    pub kinds: Vec<String>,
}

impl ReadSentence {
    /// `spelt` are rules in the header's notation. One that the header would refuse is left out.
    pub fn new(text: &str, spelt: &[impl AsRef<str>]) -> ReadSentence {
        let mut rules: Vec<_> = spelt.iter().filter_map(|line| rule(line.as_ref())).collect();
        let is_whole = rules.len() == spelt.len();
        rules.retain(|rule| !is_identity(&rule.claim));
        ReadSentence { text: text.into(), rules, is_whole, kinds: Vec::new() }
    }

    pub fn not_understood(text: &str) -> ReadSentence {
        ReadSentence { text: text.into(), ..ReadSentence::default() }
    }

    /// Rules that the format or a sample shows.
    pub fn implied(spelt: &[String]) -> ReadSentence {
        ReadSentence::new("", spelt)
    }

    pub fn drop_rules(&mut self, is_wrong: &dyn Fn(&Rule) -> bool) {
        let count = self.rules.len();
        self.rules.retain(|rule| !is_wrong(rule));
        self.is_whole &= self.rules.len() == count;
    }
}

/// Where `n` is only a name for a string's length, "of length n" has become `|s| = |s|`.
fn is_identity(claim: &Claim) -> bool {
    matches!(claim, Claim::Chain { groups, relations } if relations == &[Relation::Equal] && groups[0] == groups[1])
}

pub fn rule(spelt: &str) -> Option<Rule> {
    parse_rule(spelt, 1).ok()
}

pub fn claims(sentences: &[ReadSentence]) -> impl Iterator<Item = &Claim> {
    sentences.iter().flat_map(|sentence| &sentence.rules).map(|rule| &rule.claim)
}

/// The `s` of `|s| >= 1`, which only says that it is a string.
pub fn bare_string(claim: &Claim) -> Option<&str> {
    let Claim::Chain { groups, relations } = claim else { return None };
    let [left, right] = &groups[..] else { return None };
    match (&left[..], relations[0], &right[..]) {
        (
            [Expr::Var(Mention { name, bars: true, .. })],
            Relation::AtLeast,
            [Expr::Number(Number::ONE)],
        ) => Some(name),
        _ => None,
    }
}

/// The names whose characters it lists.
pub fn lettered_strings(claim: &Claim) -> &[String] {
    match claim {
        Claim::Each(names, Property::ConsistsOf(_)) => names,
        Claim::FirstLetters { string, .. } => std::slice::from_ref(string),
        _ => &[],
    }
}

pub fn is_of_edges(claim: &Claim) -> bool {
    match claim {
        Claim::List(structure, _) => structure.is_graph(),
        _ => matches!(claim, Claim::Reachable { .. }),
    }
}

pub fn mentions(claim: &Claim) -> Vec<&Mention> {
    claim.terms().into_iter().flat_map(Expr::vars).collect()
}
