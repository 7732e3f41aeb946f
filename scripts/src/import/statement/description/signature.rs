//! A LeetCode method's parameters, as far as the samples show them: `nums = [1,2], k = 3`.

use crate::input::leetcode::{Nodes, Parameter, Scalar};

const MOST_PARAMETERS: usize = 20;
/// How the names of trees and of linked lists start, in lower case.
const TREES: [&str; 4] = ["root", "tree", "subroot", "node"];
const LINKED_LISTS: [&str; 4] = ["head", "list", "l1", "l2"];

/// Nothing for a design problem, whose cases have no names. `has_nodes` says that the statement
/// speaks of nodes, so that some list is a tree or a linked list.
pub fn parameters(samples: &[&[u8]], has_nodes: bool) -> Vec<Parameter> {
    let mut found = Vec::<Parameter>::new();
    for new in samples.iter().flat_map(|sample| assignments(&String::from_utf8_lossy(sample))) {
        // An empty list in one sample says less than a full one in the next.
        match found.iter_mut().find(|known| known.name == new.name) {
            Some(known) if matches!(known.item, Scalar::Integer(_)) => {
                (known.depth, known.item) = (known.depth.max(new.depth), new.item);
            }
            Some(_) => {}
            None => found.push(new),
        }
    }
    found.truncate(MOST_PARAMETERS);
    let starts_so = |names: &[&str], one: &Parameter| {
        names.iter().any(|start| one.name.to_lowercase().starts_with(start))
    };
    let are_named = found.iter().any(|one| starts_so(&TREES, one) || starts_so(&LINKED_LISTS, one));
    for one in found.iter_mut().filter(|one| (has_nodes || one.name == "root") && one.depth > 0) {
        if starts_so(&LINKED_LISTS, one) {
            one.nodes = Some(Nodes::List);
        } else if one.depth == 1 && (starts_so(&TREES, one) || !are_named) {
            one.nodes = Some(Nodes::Tree);
        }
    }
    found
}

fn assignments(sample: &str) -> Vec<Parameter> {
    let mut is_quoted = false;
    let signs = sample.char_indices().filter(|&(at, c)| {
        is_quoted ^= c == '"' && !sample[..at].ends_with('\\');
        c == '=' && !is_quoted
    });
    let parameter = |(at, _): (usize, char)| {
        let name = sample[..at].trim_end().rsplit(|c: char| !c.is_ascii_alphanumeric()).next();
        let value = &sample[at + 1..];
        let first = value.trim_start_matches(['[', ' ', '\n']);
        let item =
            match first.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-').chars().next()
            {
                Some('"') => Scalar::Text,
                Some('.') => Scalar::Real,
                Some('t' | 'f') => Scalar::Bool,
                _ => Scalar::Integer("i64".into()),
            };
        let depth = value[..value.len() - first.len()].matches('[').count().min(3);
        Parameter { name: name.unwrap_or_default().into(), depth, item, nodes: None }
    };
    signs.take(MOST_PARAMETERS).map(parameter).collect()
}
