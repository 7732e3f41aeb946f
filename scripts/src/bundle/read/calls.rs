//! Learns which names and impls the macro calls among a crate's items add.

use crate::bundle::code::expansion::Expansion;
use crate::bundle::code::graph::{Form, Graph, Id};
use crate::bundle::code::token::{Token, inside, outside_brackets};
use std::collections::{HashMap, HashSet};

/// `units` are those of one crate, whose dependencies are in the graph already.
pub fn learn(graph: &mut Graph, units: &[Id]) {
    let mut bodies = HashMap::new();
    for &id in units {
        if let Form::Call { .. } = graph[id].form {
            let expansion = expand(graph, id, &mut bodies);
            record(graph, id, expansion);
        }
    }
}

/// From the call's arguments, the macros that they name, and those that any of these call.
/// `bodies` has each macro that has been read so far.
fn expand(graph: &Graph, call: Id, bodies: &mut HashMap<Id, Expansion>) -> Expansion {
    let mut expansion = Expansion::of(graph[call].tokens);
    expansion.calls.extend(arguments(graph[call].tokens).first().map(Token::name));
    let mut seen = HashSet::new();
    while let Some(name) = expansion.calls.pop() {
        if !seen.insert(name) {
            continue;
        }
        let nearby = graph.macros_named(graph[call].krate, name);
        let definitions = if nearby.is_empty() { graph.macros_anywhere(name) } else { &nearby };
        for &id in definitions.iter().filter(|&&id| matches!(graph[id].form, Form::Macro)) {
            let read = || Expansion::of(arguments(graph[id].tokens));
            expansion.include(bodies.entry(id).or_insert_with(read));
        }
    }
    expansion
}

/// What is in the last brackets: a call's arguments, or a definition's rules.
fn arguments(tokens: &[Token]) -> &[Token] {
    outside_brackets(tokens, 0)
        .filter(|&at| tokens[at].is_group())
        .last()
        .map_or(&[], |at| inside(tokens, at))
}

fn record(graph: &mut Graph, call: Id, mut expansion: Expansion) {
    let scope = graph[call].scope;
    let words = arguments(graph[call].tokens).iter().filter(|token| token.is_word());
    let words = once_each(words.map(Token::name).collect());
    let is_upper_case = |name: &str| name.starts_with(char::is_uppercase);
    let may_be_a_name = |word: &str| match is_upper_case(word) {
        true => expansion.names_in_upper_case,
        false => expansion.names_in_lower_case,
    };
    let mut names = words.clone();
    names.retain(|name| may_be_a_name(name) && graph.named(scope, name).is_empty());
    names.extend(&expansion.names);
    let names = once_each(names);
    if expansion.names_a_method {
        expansion.methods.extend(words.iter().filter(|word| !is_upper_case(word)));
    }
    for &name in &names {
        graph.define(scope, name, call);
        if is_upper_case(name) {
            expansion.methods.iter().for_each(|method| graph.define_method(name, method));
        }
    }
    if expansion.names_a_macro {
        // That macro has the name of one of its items, or else of any argument.
        for &name in if names.is_empty() { &words } else { &names } {
            graph.define_macro(name, call);
        }
    }
    expansion.headers.sort();
    expansion.headers.dedup();
    let headers = expansion.headers;
    let is_known = !names.is_empty() || !headers.is_empty();
    graph.units[call].form = if is_known { Form::Call { headers } } else { Form::Anonymous };
}

fn once_each(mut names: Vec<&str>) -> Vec<&str> {
    names.sort_unstable();
    names.dedup();
    names
}
