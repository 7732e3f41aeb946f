//! LeetCode's constraints, which speak of a method's parameters: `1 <= nums.length <= 100`.
//!
//! Each sentence is respelt in the notation of other judges, and then read like theirs.

use super::lengths;
use super::names::{Name, Names, Pair, RUNNING};
use super::reading::ReadSentence;
use super::rules::{Passage, Reader};
use super::story::add_features;
use crate::import::statement::formulas::{Symbol, raise_powers};
use crate::import::statement::sentences::is_pledge;
use crate::input::leetcode::{Parameter, Scalar};

/// What stands for `Node.val` and "the number of nodes" in a respelt sentence.
const NODE_VALUE: &str = "NodeValue";
const NODE_COUNT: &str = "NodeCount";
const NODE_COUNT_OPENINGS: [&str; 3] = ["number of nodes in ", "number of the nodes in ", "节点"];
/// How many lines are searched for names, and how many names one may give.
const MOST_LINES: usize = 50;
const MOST_NAMES: usize = 10;

/// `listed` are the sentences of the constraints.
pub fn read(
    reader: &Reader,
    parameters: &[Parameter],
    listed: &[&str],
    story: &[String],
) -> Vec<ReadSentence> {
    let mut names = names(parameters);
    let pledges = story.iter().map(String::as_str).filter(|sentence| is_pledge(sentence));
    let all = listed.iter().map(|&text| (Passage::Constraints, text));
    let all: Vec<_> = all.chain(pledges.map(|text| (Passage::Pledge, text))).collect();
    let are_flat = all.iter().all(|(_, text)| !text.contains('^'));
    // Each sentence as a `#` line would have it, and as it is read.
    let (mut texts, mut respelt) = (Vec::new(), Vec::new());
    for (passage, text) in all {
        let text = if are_flat { raise_powers(text) } else { text.to_owned() };
        respelt.push((passage, respell(&text, parameters)));
        texts.push(text);
    }
    for sentence in story.iter().take(MOST_LINES) {
        for (at, _) in sentence.match_indices("[i] = [").take(MOST_NAMES) {
            let list = sentence[..at].rsplit(' ').next().unwrap_or_default();
            let columns = sentence[at..].split_inclusive(']').take(2).collect::<String>();
            name_columns(&mut respell(&format!("{list}{columns}"), parameters), &mut names);
        }
        for equation in lengths::stated(sentence, parameters).into_iter().take(MOST_NAMES) {
            respelt.push((Passage::Constraints, respell(&equation, parameters)));
            texts.push(sentence.clone());
        }
    }
    for (_, sentence) in respelt.iter_mut().take(MOST_LINES) {
        name_lengths(sentence, &mut names);
        name_columns(sentence, &mut names);
    }
    for (_, sentence) in respelt.iter_mut().take(MOST_LINES) {
        name_by_length(sentence, &mut names);
    }
    let mut read = reader.read(&respelt, &mut names);
    read.iter_mut().zip(texts).for_each(|(sentence, text)| sentence.text = text);
    add_features(story, &names, &mut read);
    read
}

fn names(parameters: &[Parameter]) -> Names {
    let mut names = Names::default();
    let mut add = |base: &str, indices: &[&str], spelling: String, is_text: bool| {
        let symbol = Symbol::new(base, &indices.join(","));
        names.all.push(Name { symbol, spelling, first: 0, is_text });
    };
    for Parameter { name, depth, item, nodes } in parameters {
        let is_text = *item == Scalar::Text;
        add(name, &vec![RUNNING; *depth], name.clone(), is_text);
        add(&format!("{name}Length"), &[], format!("{name}.length"), false);
        add(&format!("{name}Inner"), &[], format!("{name}.inner.length"), false);
        if *depth == 2 {
            for column in ["0", "1", "2", "3"] {
                add(name, &[RUNNING, column], format!("{name}.{column}"), is_text);
            }
        }
        if nodes.is_some() {
            add(NODE_VALUE, &[], name.clone(), false);
            add(NODE_COUNT, &[], format!("{name}.length"), false);
        }
    }
    if parameters.iter().any(|list| list.name == "edges" && list.depth == 2) {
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
        let mut measured = None;
        if let (Some(parameter), Some(later)) = (parameter, after.strip_prefix(".length")) {
            (measured, after) = (Some(parameter), later.trim_start_matches("()"));
        }
        respelt += &match (measured, indices.len()) {
            (Some(strings), depth) if strings.item == Scalar::Text && depth == strings.depth => {
                format!("|{word}|")
            }
            (Some(_), 0) => format!("{word}Length"),
            (Some(_), 1) => format!("{word}Inner"),
            (Some(_), _) => format!("{word}.deep"),
            (None, 0) => word.into(),
            (None, _) => format!("{word}_{{{}}}", indices.join(",")),
        };
        rest = after;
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
            |side: &str| !side.is_empty() && side.bytes().all(|c| c.is_ascii_lowercase());
        let Some(&letters) = sides.iter().find(|side| is_letters(side)) else { continue };
        // Rows that are all as long as one letter says make a grid.
        for name in names.all.iter_mut().filter(|name| sides.contains(&name.symbol.base.as_str())) {
            name.spelling = name.spelling.replace(".inner.length", ".width");
        }
        let is_list = |name: &&str| names.spelt(name).is_some_and(|name| name.depth() > 0);
        let strings =
            sides.iter().find_map(|side| side.strip_prefix('|')?.strip_suffix('|').filter(is_list));
        let length = match strings {
            Some(strings) => Some(format!("{strings}.width")),
            None => sides
                .iter()
                .filter(|&&side| side != letters)
                .find_map(|side| names.write(&names.term(side)?)),
        };
        let is_taken = names.term(letters).and_then(|term| names.write(&term)).is_some();
        if let Some(spelling) = length
            && !is_taken
        {
            names.all.push(Name {
                symbol: Symbol::new(letters, ""),
                spelling,
                first: 0,
                is_text: false,
            });
            *sentence = strings.map_or(equation.clone(), |strings| {
                equation.replace(&format!("|{strings}|"), letters)
            });
        }
    }
}

/// After `nums.length == n + 1` or `nums.length == 3 * n`, a letter that stands for nothing else is
/// worked out from that length.
fn name_by_length(sentence: &mut String, names: &mut Names) {
    let words: Vec<_> = sentence.trim_end_matches('.').split(' ').collect();
    let (length, letter, inverse, left) = match words[..] {
        [length, "=", letter, "+", step] => (length, letter, format!("-{step}"), String::new()),
        [length, "=", letter, "-", step] => (length, letter, format!("+{step}"), String::new()),
        [length, "=", factor, "*", letter] => {
            (length, letter, format!("/{factor}"), format!("{length} is a multiple of {factor}"))
        }
        _ => return,
    };
    let is_free = matches!(letter.as_bytes(), [b'k'..=b'z']) && names.family(letter).is_empty();
    if let Some(length) = names.term(length).and_then(|term| names.write(&term))
        && is_free
        && inverse[1..].parse::<u8>().is_ok()
    {
        let (symbol, spelling) = (Symbol::new(letter, ""), format!("({length}{inverse})"));
        names.all.push(Name { symbol, spelling, first: 0, is_text: false });
        *sentence = left;
    }
}

/// After `edges[i] = [ai, bi]`, `ai` is `edges.0`, and the sentence says how long a row is.
fn name_columns(sentence: &mut String, names: &mut Names) {
    let Some((list, columns)) = sentence.trim_end_matches('.').split_once("_{i} = [") else {
        return;
    };
    let (Some(columns), Some(_)) = (columns.strip_suffix(']'), names.spelt(&format!("{list}.0")))
    else {
        return;
    };
    for (at, column) in columns.split(',').map(str::trim).enumerate().take(MOST_NAMES) {
        let spelling = format!("{list}.{at}");
        let symbol = Symbol::new(column, "");
        if names.all.iter().all(|name| name.symbol != symbol) {
            names.all.push(Name { symbol, spelling, first: 0, is_text: false });
        }
    }
    *sentence = format!("{list}Inner = {}", columns.split(',').count());
}
