//! What the names in the rules stand for, among a function's parameters.

use super::signature::{Parameter, Scalar};
use crate::input::model::{Claim, Expr, Mention, Property, Relation, Rule, Structure, Term};
use crate::input::names::alike;

/// More named items than this are no tuple.
const WIDEST_TUPLE: usize = 26;

/// The rules, in the names that the fields will have.
pub struct TiedRules<'a> {
    parameters: &'a [Parameter],
    pub rules: Vec<Rule>,
}

impl<'a> TiedRules<'a> {
    /// The `rectangular` parameters have rows of one length, whether or not a rule says so.
    pub fn new(parameters: &'a [Parameter], rules: &[Rule], rectangular: &[String]) -> Self {
        let mut names = TiedRules { parameters, rules: rules.into() };
        names.rewrite(|_, mention| vec![respelled(parameters, mention)]);
        names.rewrite(|_, mention| of_all_nodes(parameters, mention));
        names.rewrite(|names, mention| names.of_fields(mention, rectangular));
        for rule in &mut names.rules {
            if !suits_types(parameters, &rule.claim) {
                rule.claim = Claim::Promise;
            }
        }
        names
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.rules.iter().any(|rule| rule.claim.names().contains(&name))
    }

    /// Whether a rule puts the values with this name in order.
    pub fn orders(&self, name: &str) -> bool {
        self.rules.iter().any(|rule| {
            matches!(&rule.claim, Claim::List(Structure::Increasing | Structure::Sorted, names) if names == &[name])
        })
    }

    /// The terms that a chain says a name is equal to.
    pub fn equals(&self, name: &str) -> Vec<&Term> {
        let mut equals = Vec::new();
        for rule in &self.rules {
            let Claim::Chain { groups, relations } = &rule.claim else { continue };
            let is_it = |term: &Term| matches!(term, Expr::Var(mention) if mention.name == name);
            let Some(at) = groups.iter().position(|group| group.iter().any(is_it)) else {
                continue;
            };
            let is_equal = |relation: &&Relation| **relation == Relation::Equal;
            let before = relations[..at].iter().rev().take_while(is_equal).count();
            let after = relations[at..].iter().take_while(is_equal).count();
            let others = groups[at - before..at].iter().chain(&groups[at + 1..=at + after]);
            equals.extend(others.flatten());
        }
        equals
    }

    /// How many items its innermost lists have, if rules name them one by one.
    pub fn tuple_width(&self, parameter: &Parameter) -> Option<usize> {
        let Parameter { name, depth: depth @ 1.., nodes: None, .. } = parameter else {
            return None;
        };
        let last = (0..WIDEST_TUPLE).rfind(|item| self.mentions(&format!("{name}.{item}")))?;
        let lengths = [length_name(name, depth - 1), format!("{name}.width")];
        let stated = lengths.iter().flat_map(|length| self.equals(length)).find_map(Expr::number);
        let stated = stated.map_or(0, |width| width.floor().clamp(0, WIDEST_TUPLE as i128));
        Some((stated as usize).max(last + 1))
    }

    /// A rule with a name that stands for several becomes a rule for each.
    fn rewrite(&mut self, meanings: impl Fn(&TiedRules, &Mention) -> Vec<Mention>) {
        let mut rules = Vec::new();
        for rule in &self.rules {
            let count = |name: &&str| meanings(self, &Mention::plain(name)).len();
            let versions = rule.claim.names().iter().map(count).max().unwrap_or(1);
            for version in 0..versions {
                let claim = rule.claim.replaced(&|mention| {
                    let mut all = meanings(self, mention);
                    all.swap_remove(version % all.len())
                });
                rules.push(Rule { claim, ..rule.clone() });
            }
        }
        self.rules = rules;
    }

    fn of_fields(&self, mention: &Mention, rectangular: &[String]) -> Vec<Mention> {
        let Some(parameter) = owner(self.parameters, &mention.name) else {
            return vec![mention.clone()];
        };
        let (name, width) = (&parameter.name, format!("{}.width", parameter.name));
        let has_width = self.mentions(&width) || rectangular.contains(name);
        if parameter.item == Scalar::Text && mention.name == length_name(name, parameter.depth) {
            vec![Mention::in_bars(name)]
        } else if mention.name == length_name(name, 1) && has_width {
            vec![Mention::plain(&width)]
        } else if mention.name == *name
            && let Some(items) = self.tuple_width(parameter)
        {
            let item = |item| Mention { name: format!("{name}.{item}"), ..mention.clone() };
            (0..items).map(item).collect()
        } else {
            vec![mention.clone()]
        }
    }
}

/// `grid.length`, then `grid.inner.length`, and so on inwards.
pub fn length_name(parameter: &str, level: usize) -> String {
    format!("{parameter}{}.length", ".inner".repeat(level))
}

/// The parameter that a name starts with. A statement's `maxJump` is the stub's `max_jump`.
pub fn owner<'a>(parameters: &'a [Parameter], name: &str) -> Option<&'a Parameter> {
    let first = name.split('.').next()?;
    parameters.iter().find(|parameter| alike(&parameter.name, first))
}

fn respelled(parameters: &[Parameter], mention: &Mention) -> Mention {
    let Some(parameter) = owner(parameters, &mention.name) else { return mention.clone() };
    let rest = mention.name.find('.').map_or("", |dot| &mention.name[dot..]);
    let rest = if rest == ".val" { "" } else { rest };
    Mention { name: format!("{}{rest}", parameter.name), ..mention.clone() }
}

/// `Node.val` and `Node.length` speak of every tree and linked list.
fn of_all_nodes(parameters: &[Parameter], mention: &Mention) -> Vec<Mention> {
    let with_nodes = parameters.iter().filter(|parameter| parameter.nodes.is_some());
    let names = with_nodes.filter_map(|parameter| match &*mention.name.to_lowercase() {
        "node.val" => Some(parameter.name.clone()),
        "node.length" => Some(length_name(&parameter.name, parameter.depth - 1)),
        _ => None,
    });
    let all: Vec<_> = names.map(|name| Mention { name, ..mention.clone() }).collect();
    if all.is_empty() { vec![mention.clone()] } else { all }
}

/// The signature settles each value's kind, so a rule that takes it for another is not enforced.
fn suits_types(parameters: &[Parameter], claim: &Claim) -> bool {
    let item = |name: &str| {
        let is_length = name.ends_with(".length") || name.ends_with(".width");
        if is_length { None } else { Some(&owner(parameters, name)?.item) }
    };
    let is_text = |name: &str| matches!(item(name), Some(Scalar::Text | Scalar::Char));
    match claim {
        Claim::Each(names, property) => names.iter().all(|name| match property {
            Property::ConsistsOf(_) | Property::Balanced => is_text(name),
            Property::Among(words) => {
                is_text(name) || words.iter().all(|word| word.parse::<i64>().is_ok())
            }
            Property::Real => item(name) == Some(&Scalar::Real),
            Property::Remainder { .. } | Property::Prime => true,
        }),
        Claim::Chain { relations, .. } if relations == &[Relation::Unequal] => true,
        _ => {
            let mut mentions = claim.terms().into_iter().flat_map(Expr::vars);
            mentions.all(|mention| {
                mention.bars || !mention.subscripts.is_empty() || !is_text(&mention.name)
            })
        }
    }
}
