//! Gives a name that several kinds of query share one name for each, where its bounds differ.
//!
//! With `1 x` and `2 x`, "for queries of type 1, 1≤x≤N" needs `x1` and `x2`.

use super::format::Layout;
use super::names::Names;
use super::reading::{ReadSentence, claims, is_of_edges};
use crate::input::model::{Claim, Rule};
use crate::input::parse::show;
use std::slice::from_ref;

/// One kind of query.
struct Form {
    literal: String,
    /// Its place among the lines of `input`.
    line: usize,
    names: Vec<String>,
}

/// Reads the sentences, and renames the values in `layout` as their rules need.
pub fn tell_kinds_apart(
    layout: &mut Layout,
    read: &dyn Fn(&mut Names) -> Vec<ReadSentence>,
) -> Vec<ReadSentence> {
    let form = |(literal, &line): (&String, &usize)| {
        let words = layout.lines[line].split(|c| !is_in_name(c)).filter(|word| !word.is_empty());
        Form { literal: literal.clone(), line, names: words.map(str::to_owned).collect() }
    };
    let forms: Vec<_> = layout.names.kinds.iter().zip(&layout.form_lines).map(form).collect();
    let mut sentences = read(&mut layout.names);
    for sentence in sentences.iter_mut().filter(|sentence| !sentence.kinds.is_empty()) {
        let meant: Vec<_> =
            forms.iter().filter(|form| sentence.kinds.contains(&form.literal)).collect();
        sentence.is_whole &= !meant.is_empty();
        // A rule about no value of those queries would be taken to hold always.
        sentence.drop_rules(&|rule| !meant.iter().any(|form| names_any(rule, &form.names)));
    }
    let shared = bounded_differently(&forms, &sentences);
    if shared.is_empty() {
        return sentences;
    }
    // The rules on shared names are read again for each form, with the names that it gives them.
    for sentence in &mut sentences {
        sentence.rules.retain(|rule| !names_any(rule, &shared));
    }
    for form in &forms {
        let (mut names, mut numbered) = (layout.names.clone(), Vec::new());
        for name in &mut names.all {
            if shared.contains(&name.spelling) && form.names.contains(&name.spelling) {
                name.spelling += &form.literal;
                numbered.push(name.spelling.clone());
            }
        }
        for (sentence, again) in sentences.iter_mut().zip(read(&mut names)) {
            if sentence.kinds.is_empty() || sentence.kinds.contains(&form.literal) {
                let rules = again.rules.into_iter();
                sentence.rules.extend(rules.filter(|rule| names_any(rule, &numbered)));
            }
        }
        layout.lines[form.line] = with_numbers(&layout.lines[form.line], &shared, &form.literal);
    }
    sentences
}

/// The names that several forms have, and not all under the same rules.
fn bounded_differently(forms: &[Form], sentences: &[ReadSentence]) -> Vec<String> {
    let rules_on = |name: &String, form: &Form| -> Vec<&str> {
        let own = sentences.iter().filter(|sentence| sentence.kinds.contains(&form.literal));
        let rules = own.flat_map(|sentence| &sentence.rules);
        rules.filter(|rule| names_any(rule, from_ref(name))).map(|rule| &*rule.text).collect()
    };
    let differs = |name: &&String| {
        let with_it = forms.iter().filter(|form| form.names.contains(name));
        let rules: Vec<_> = with_it.map(|form| rules_on(name, form)).collect();
        rules.iter().any(|own| *own != rules[0])
    };
    forms.iter().flat_map(|form| &form.names).filter(differs).cloned().collect()
}

/// Where queries have the same names as the edges before them, `tree (a, b)` would hold of the
/// queries too. They become `a2 b2`, with the same bounds.
pub fn tell_edges_apart(layout: &mut Layout, sentences: &mut Vec<ReadSentence>) {
    let Some(graph) = claims(sentences).find(|claim| is_of_edges(claim)) else { return };
    let ends: Vec<_> = graph.names()[..2].iter().map(|&end| end.to_owned()).collect();
    let (mut block, mut block_of_edges, mut shared) = (String::new(), None, Vec::new());
    let mut block_of_queries = String::new();
    for line in &mut layout.lines {
        let named = |end: &&String| line.split_whitespace().any(|word| word == *end);
        let named: Vec<_> = ends.iter().filter(named).cloned().collect();
        if line.ends_with(':') {
            block.clone_from(line);
        } else if line.starts_with(' ')
            && !named.is_empty()
            && *block_of_edges.get_or_insert(block.clone()) != block
        {
            *line = with_numbers(line, &named, "2");
            shared.extend(named);
            block_of_queries.clone_from(&block);
        }
    }
    let numbered = |name: &str| {
        if shared.iter().any(|end| end == name) { format!("{name}2") } else { name.into() }
    };
    let rules = sentences.iter().flat_map(|sentence| &sentence.rules);
    let bounds =
        rules.filter(|rule| matches!(rule.claim, Claim::Chain { .. }) && names_any(rule, &shared));
    let copies: Vec<_> = bounds.map(|rule| show(&rule.claim.renamed(numbered))).collect();
    sentences.push(ReadSentence::implied(&copies));
    // With `k <= m`, the `k` pairs are most likely chosen from the `m` edges.
    let blocks = [block_of_queries, block_of_edges.unwrap_or_default()];
    let counts = blocks.each_ref().map(|block| block.trim().trim_end_matches(" times:"));
    if claims(sentences).any(|claim| claim.names() == counts) {
        let doubt =
            format!("Each ({}2, {}2) may have to be another of the edges.", ends[0], ends[1]);
        sentences.push(ReadSentence::not_understood(&doubt));
    }
}

fn names_any(rule: &Rule, names: &[String]) -> bool {
    names.iter().any(|name| rule.claim.names().contains(&name.as_str()))
}

/// A line of `input`, with `literal` after each of the `shared` names.
fn with_numbers(line: &str, shared: &[String], literal: &str) -> String {
    let numbered = |part: &str| {
        let name = part.trim_end_matches(|c| !is_in_name(c));
        let number = if shared.iter().any(|known| known == name) { literal } else { "" };
        format!("{name}{number}{}", &part[name.len()..])
    };
    line.split_inclusive(|c| !is_in_name(c)).map(numbered).collect()
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}
