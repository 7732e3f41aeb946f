//! What a story says of the input in passing: "You are given a permutation".

use super::names::{Names, Telling};
use super::reading::{ReadSentence, claims};
use super::rules::Context;
use crate::import::statement::sentences::has_any;
use crate::input::model::{Claim, Property, Relation, Structure};

/// A sentence with one of these tells what is given, up to the first of [`TASKS`].
const GIVENS: &str = "given|you have|the graph is|who form|给你|给定|给出|が与えられ";
const TASKS: &str = "return|determine|check|find|your task|create|construct|count |calculate|\
    print|output|choose|you can|you want|you need|you have to|you must|how many|if |请|返回|判断|求";

/// Something that an input may be said to be.
struct Feature {
    words: &'static str,
    /// What it is said of, as a slot of the tables.
    subject: &'static str,
    /// With `$` for that subject. Where it is empty, no rule can say it.
    rule: &'static str,
    is_kept_by: fn(&Claim) -> bool,
}

const FEATURES: [Feature; 11] = [
    Feature {
        words: "binary search tree| bst|二叉搜索树",
        subject: "only_row",
        rule: "increasing $",
        is_kept_by: |claim| is_list(claim, &[Structure::Increasing]),
    },
    Feature {
        words: " sorted|有序|已排序",
        subject: "only_row",
        rule: "sorted $",
        is_kept_by: |claim| is_list(claim, &[Structure::Sorted, Structure::Increasing]),
    },
    Feature {
        words: " distinct | unique |互不相同|相異なる",
        subject: "only_row",
        rule: "distinct $",
        is_kept_by: |claim| match claim {
            Claim::List(structure, _) => *structure != Structure::Sorted,
            Claim::Chain { relations, .. } => relations
                .iter()
                .any(|&relation| matches!(relation, Relation::Unequal | Relation::Less)),
            _ => matches!(claim, Claim::Either(_)),
        },
    },
    Feature {
        words: " permutation|順列|n exactly once",
        subject: "unpaired_row",
        rule: "permutation $",
        is_kept_by: |claim| is_list(claim, &[Structure::Permutation, Structure::Distinct]),
    },
    Feature {
        words: " prime numbers| primes",
        subject: "only_row",
        rule: "$ is prime",
        is_kept_by: |claim| matches!(claim, Claim::Each(_, Property::Prime)),
    },
    Feature {
        words: " bit string| binary string",
        subject: "only_string",
        rule: "$ consists of 01",
        is_kept_by: |claim| {
            matches!(claim, Claim::Each(_, Property::ConsistsOf(_) | Property::Among(_)))
        },
    },
    Feature {
        words: "simple graph|simple undirected|simple connected|graph is simple|単純無向|単純連結",
        subject: "edges",
        rule: "simple graph $",
        is_kept_by: |claim| {
            is_list(claim, &[Structure::SimpleGraph, Structure::Tree, Structure::Distinct])
        },
    },
    Feature {
        words: "connected graph|connected undirected|connected weighted|graph is connected|simple and connected|連結無向|连通图",
        subject: "edges",
        rule: "connected graph $",
        is_kept_by: |claim| is_list(claim, &[Structure::ConnectedGraph, Structure::Tree]),
    },
    Feature {
        words: "directed acyclic|acyclic directed|有向无环",
        subject: "edges",
        rule: "acyclic graph $",
        is_kept_by: |claim| is_list(claim, &[Structure::AcyclicGraph]),
    },
    Feature {
        words: "given a tree|given a rooted tree|given an undirected tree|form a tree",
        subject: "",
        rule: "",
        // Parents that come before their children, as in `p < i`, make one too.
        is_kept_by: |claim| {
            is_list(claim, &[Structure::Tree, Structure::ConnectedGraph])
                || claim.names().contains(&"i")
        },
    },
    Feature { words: " convex | simple polygon", subject: "", rule: "", is_kept_by: |_| false },
];

fn is_list(claim: &Claim, structures: &[Structure]) -> bool {
    matches!(claim, Claim::List(structure, _) if structures.contains(structure))
}

/// Adds each feature of what is given that nothing in `read` has yet. It is a rule if only one
/// value can be meant, and otherwise stays as words.
pub fn add_features(story: &[String], names: &Names, read: &mut Vec<ReadSentence>) {
    // Of single numbers none of these can be said.
    if !names.is_open && names.all.iter().all(|name| name.depth() == 0 && !name.is_text) {
        return;
    }
    let context = Context::new(names, &[]);
    for sentence in story {
        let lower = sentence.to_lowercase();
        let task = TASKS.split('|').filter_map(|verb| lower.find(verb)).min();
        let given = &lower[..task.unwrap_or(lower.len())];
        if !has_any(given, GIVENS) {
            continue;
        }
        // Such a list is sorted only in part, or the other way.
        let is_plain =
            !has_any(given, "rotat|non-increasing|decreasing order|descending|not |旋转")
                || given.contains("non-decreasing");
        for feature in FEATURES.iter().filter(|feature| has_any(given, feature.words)) {
            let is_owned_up = |other: &ReadSentence| {
                !other.is_whole && has_any(&other.text.to_lowercase(), feature.words)
            };
            if claims(read).any(feature.is_kept_by) {
                continue;
            }
            match context.subject(feature.subject) {
                Some(subject) if is_plain => {
                    read.push(ReadSentence::new(sentence, &[feature.rule.replace('$', &subject)]))
                }
                _ if read.iter().any(is_owned_up) => {}
                _ => read.push(ReadSentence::not_understood(sentence)),
            }
        }
    }
}

/// `n-1` pairs in a task about a tree or a network are its edges, even if no constraint says so.
pub fn add_trees(page: &[&str], names: &Names, read: &mut Vec<ReadSentence>) {
    if !page.iter().any(|line| has_any(line, " tree| edge| road| connect|木")) {
        return;
    }
    for pair in names.pairs.iter().filter(|pair| pair.count == "n-1") {
        let is_said =
            |claim: &Claim| is_list(claim, &[Structure::Tree]) && claim.names() == pair.ends;
        if !claims(read).any(is_said) {
            read.push(ReadSentence::implied(&[format!("tree ({})", pair.ends.join(", "))]));
        }
    }
}

/// Where the `n` vertices are numbered from 1, a page may give the ends of an edge no other bound.
pub fn add_vertex_bounds(page: &[&str], names: &Names, read: &mut Vec<ReadSentence>) {
    let is_numbering =
        |line: &&str| has_any(&line.replace(' ', ""), "numbered1,2,…,n.|numberedfrom1ton.");
    if !page.iter().any(is_numbering) {
        return;
    }
    for pair in &names.pairs {
        let is_bound = |claim: &Claim| match claim {
            Claim::Chain { relations, .. } if relations != &[Relation::Unequal] => {
                pair.ends.iter().any(|end| claim.names().contains(&end.as_str()))
            }
            _ => false,
        };
        let speaks_of_vertices = |telling: &Telling| {
            telling.letters.starts_with(&pair.ends) && has_any(&telling.sentence, "between|from ")
        };
        if names.tellings.iter().any(speaks_of_vertices) && !claims(read).any(is_bound) {
            read.push(ReadSentence::implied(&[format!("1 <= {} <= n", pair.ends.join(", "))]));
        }
    }
}

/// `connected graph` takes no heed of directions, so it is less than what one-way roads promise.
pub fn doubt_directed_paths(page: &[&str], read: &mut [ReadSentence]) {
    if page.iter().any(|line| has_any(line, " directed|one-way|有向")) {
        for sentence in read {
            let mut rules = sentence.rules.iter();
            sentence.is_whole &=
                !rules.any(|rule| is_list(&rule.claim, &[Structure::ConnectedGraph]));
        }
    }
}
