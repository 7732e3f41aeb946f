//! LeetCode's constraints, which speak of a method's parameters: `1 <= nums.length <= 100`.
//!
//! Each sentence is respelt in the notation of other judges, and then read like theirs.

use super::names::{Name, Names, Pair, RUNNING};
use super::rules::{Origin, Reader, Reading};
use crate::import::statement::formulas::{Symbol, raise_powers};
use std::borrow::Cow;

struct Parameter {
    name: String,
    /// How many lists lie within one another in it.
    depth: usize,
    is_text: bool,
}

/// What stands for `Node.val` and "the number of nodes" in a respelt sentence.
const NODE_VALUE: &str = "NodeValue";
const NODE_COUNT: &str = "NodeCount";
const NODE_COUNT_OPENINGS: [&str; 3] = ["number of nodes in ", "number of the nodes in ", "节点"];
/// How the names of trees and linked lists start, in lower case.
const NODE_NAMES: [&str; 8] = ["root", "head", "list", "tree", "subroot", "l1", "l2", "node"];
const MOST_PARAMETERS: usize = 20;

pub fn read(
    reader: &Reader,
    sentences: &[&str],
    task: &[String],
    samples: &[Cow<str>],
) -> Vec<Reading> {
    let parameters = parameters(samples);
    // A design problem's cases name nothing.
    if parameters.is_empty() {
        return Vec::new();
    }
    let mut names = names(&parameters);
    let are_flat = sentences.iter().all(|sentence| !sentence.contains('^'));
    let raised =
        |sentence: &str| if are_flat { raise_powers(sentence) } else { sentence.to_owned() };
    let mut respelt: Vec<_> =
        sentences.iter().map(|one| respell(&raised(one), &parameters)).collect();
    for line in task {
        for (at, _) in line.match_indices("[i] = [").take(MOST_PARAMETERS) {
            let list = line[..at].rsplit(' ').next().unwrap_or_default();
            let columns = line[at..].split_inclusive(']').take(2).collect::<String>();
            name_columns(&mut respell(&format!("{list}{columns}"), &parameters), &mut names);
        }
    }
    for sentence in &mut respelt {
        name_lengths(sentence, &mut names);
        name_columns(sentence, &mut names);
    }
    let respelt: Vec<_> = respelt.into_iter().map(|one| (Origin::Constraints, one)).collect();
    let mut readings = reader.read(&respelt, &mut names);
    for (reading, sentence) in readings.iter_mut().zip(sentences) {
        reading.sentence = raised(sentence);
        // No rule says that all the strings of a list are equally long.
        let rows = parameters.iter().filter(|one| one.is_text && one.depth > 0);
        let mut equal_rows = rows.map(|one| format!("|{0}| = |{0}|", one.name));
        reading.is_whole &=
            !equal_rows.any(|equal| reading.rules.iter().any(|rule| rule.contains(&equal)));
        reading.rules = reading.rules.iter().filter_map(|rule| without_identities(rule)).collect();
    }
    readings
}

/// The `name = value` pairs of the samples.
fn parameters(samples: &[Cow<str>]) -> Vec<Parameter> {
    let mut found = Vec::<Parameter>::new();
    for sample in samples {
        let mut is_quoted = false;
        for (at, c) in sample.char_indices() {
            is_quoted ^= c == '"' && !sample[..at].ends_with('\\');
            if c != '=' || is_quoted || found.len() == MOST_PARAMETERS {
                continue;
            }
            let name = sample[..at].trim_end().rsplit(|c: char| !c.is_ascii_alphanumeric()).next();
            let value = &sample[at + 1..];
            let first = value.trim_start_matches(['[', ' ', '\n']);
            let depth = value[..value.len() - first.len()].matches('[').count().min(3);
            let new = Parameter {
                name: name.unwrap_or_default().into(),
                depth,
                is_text: first.starts_with('"'),
            };
            // An empty list in one sample says less than a full one in the next.
            match found.iter_mut().find(|known| known.name == new.name) {
                Some(known) => {
                    (known.depth, known.is_text) =
                        (known.depth.max(depth), known.is_text || new.is_text)
                }
                None => found.push(new),
            }
        }
    }
    found
}

fn names(parameters: &[Parameter]) -> Names {
    let mut names = Names::default();
    let mut add = |base: &str, indices: &[&str], spelling: String, is_text: bool| {
        let symbol = Symbol::new(base, &indices.join(","));
        names.all.push(Name { symbol, spelling, first: 0, is_text });
    };
    let is_node = |one: &&Parameter| {
        NODE_NAMES.iter().any(|start| one.name.to_lowercase().starts_with(start))
    };
    let has_named_nodes = parameters.iter().any(|one| is_node(&one));
    for one @ Parameter { name, depth, is_text } in parameters {
        add(name, &vec![RUNNING; *depth], name.clone(), *is_text);
        add(&format!("{name}Length"), &[], format!("{name}.length"), false);
        add(&format!("{name}Inner"), &[], format!("{name}.inner.length"), false);
        for column in ["0", "1", "2", "3"].into_iter().filter(|_| *depth == 2) {
            add(name, &[RUNNING, column], format!("{name}.{column}"), *is_text);
        }
        if *depth == 1 && !is_text && (is_node(&one) || !has_named_nodes) {
            add(NODE_VALUE, &[], name.clone(), false);
            add(NODE_COUNT, &[], format!("{name}.length"), false);
        }
    }
    if parameters.iter().any(|one| one.name == "edges" && one.depth == 2) {
        names
            .pairs
            .push(Pair { ends: ["edges.0", "edges.1"].map(str::to_owned), count: String::new() });
    }
    names
}

/// `grid[i][j]` as `grid_{i,j}`, `s.length` as `|s|`, and `nums.length` as `numsLength`.
fn respell(sentence: &str, parameters: &[Parameter]) -> String {
    let sentence =
        with_node_count(sentence).replace("Node.val", NODE_VALUE).replace("node.val", NODE_VALUE);
    let (mut respelt, mut rest) = (String::new(), sentence.as_str());
    while let Some(start) = rest.find(|c: char| c.is_ascii_alphabetic()) {
        let length = rest[start..].bytes().take_while(u8::is_ascii_alphanumeric).count();
        let (word, mut after) = rest[start..].split_at(length);
        respelt += &rest[..start];
        let mut indices = Vec::new();
        while let Some((index, later)) =
            after.strip_prefix('[').and_then(|inside| inside.split_once(']'))
        {
            indices.push(index);
            after = later;
        }
        let parameter = parameters.iter().find(|parameter| parameter.name == word);
        let measured = after.strip_prefix(".length").map(|later| later.trim_start_matches("()"));
        respelt += &match (parameter.filter(|_| measured.is_some()), indices.len()) {
            (Some(one), depth) if one.is_text && depth == one.depth => format!("|{word}|"),
            (Some(_), 0) => format!("{word}Length"),
            (Some(_), 1) => format!("{word}Inner"),
            (Some(_), _) => format!("{word}.deep"),
            (None, 0) => word.into(),
            (None, _) => format!("{word}_{{{}}}", indices.join(",")),
        };
        rest = measured.filter(|_| parameter.is_some()).unwrap_or(after);
    }
    respelt + rest
}

/// `The number of nodes in the tree is …` as `NodeCount is …`.
fn with_node_count(sentence: &str) -> String {
    let is_count = NODE_COUNT_OPENINGS.iter().any(|words| sentence.contains(words));
    let verbs = [" is ", " will be ", " are ", "在", "的范围", "范围", "为"];
    let verb = verbs.iter().filter_map(|verb| sentence.find(verb)).min();
    match verb.filter(|&at| is_count && (sentence.is_ascii() || sentence[..at].contains('数'))) {
        Some(at) => format!("{NODE_COUNT}{}", &sentence[at..]),
        None => sentence.into(),
    }
}

/// After `n == nums.length`, a letter that is no parameter stands for that length.
fn name_lengths(sentence: &mut String, names: &mut Names) {
    let equation = sentence.replacen(&format!("{NODE_COUNT} is "), &format!("{NODE_COUNT} = "), 1);
    for equal in equation.trim_end_matches('.').split(['≤', '<']).filter(|part| part.contains('='))
    {
        let sides: Vec<_> = equal.split('=').map(str::trim).collect();
        let is_letters =
            |side: &&&str| !side.is_empty() && side.bytes().all(|c| c.is_ascii_lowercase());
        let Some(&letters) = sides.iter().find(is_letters) else { continue };
        // Rows that are all as long as one letter says make a grid.
        for name in names.all.iter_mut().filter(|name| sides.contains(&name.symbol.base.as_str())) {
            name.spelling = name.spelling.replace(".inner.length", ".width");
        }
        let length = sides
            .iter()
            .find_map(|side| names.write(&names.term(side)?).filter(|_| *side != letters));
        if let Some(spelling) =
            length.filter(|_| names.term(letters).and_then(|term| names.write(&term)).is_none())
        {
            names.all.push(Name {
                symbol: Symbol::new(letters, ""),
                spelling,
                first: 0,
                is_text: false,
            });
            sentence.clone_from(&equation);
        }
    }
}

/// After `edges[i] = [ai, bi]`, `ai` is `edges.0`, and the sentence says how long a row is.
fn name_columns(sentence: &mut String, names: &mut Names) {
    let Some((list, columns)) = sentence.trim_end_matches('.').split_once("_{i} = [") else {
        return;
    };
    let Some(columns) =
        columns.strip_suffix(']').filter(|_| names.spelt(&format!("{list}.0")).is_some())
    else {
        return;
    };
    for (at, column) in columns.split(',').map(str::trim).enumerate().take(MOST_PARAMETERS) {
        let spelling = format!("{list}.{at}");
        let symbol = Symbol::new(column, "");
        if names.all.iter().all(|name| name.symbol != symbol) {
            names.all.push(Name { symbol, spelling, first: 0, is_text: false });
        }
    }
    *sentence = format!("{list}Inner = {}", columns.split(',').count());
}

/// `n == nums.length` has become `nums.length = nums.length`, which says nothing.
fn without_identities(rule: &str) -> Option<String> {
    let mut words = Vec::new();
    for word in rule.split(' ') {
        match words[..] {
            [.., same, "="] if same == word => drop(words.pop()),
            _ => words.push(word),
        }
    }
    (words.len() > 1).then(|| words.join(" "))
}
