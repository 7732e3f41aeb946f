//! Gives a name that several kinds of query share one name for each, where its bounds differ.
//!
//! With `1 x` and `2 x`, "for queries of type 1, 1≤x≤N" needs `x1` and `x2`.

use super::format::Layout;
use super::rules::Reading;

pub fn tell_kinds_apart(layout: &mut Layout, readings: &mut [Reading]) {
    let forms: Vec<Form> = layout
        .forms
        .iter()
        .map(|(literal, line)| {
            let names = names_in(&layout.lines[*line]).into_iter().map(str::to_owned).collect();
            Form { literal: literal.clone(), line: *line, names }
        })
        .collect();
    let mut shared = Vec::new();
    for reading in readings.iter_mut().filter(|reading| !reading.kinds.is_empty()) {
        let (meant, others): (Vec<_>, Vec<_>) =
            forms.iter().partition(|form| reading.kinds.contains(&form.literal));
        let is_in = |forms: &[&Form], name: &str| forms.iter().any(|form| form.has(name));
        // A rule about no value of those queries would be taken to hold always.
        let count = reading.rules.len();
        reading.rules.retain(|rule| names_in(rule).iter().any(|name| is_in(&meant, name)));
        reading.is_whole &= reading.rules.len() == count;
        let names = reading.rules.iter().flat_map(|rule| names_in(rule));
        shared.extend(
            names.filter(|name| is_in(&meant, name) && is_in(&others, name)).map(str::to_owned),
        );
    }
    for form in &forms {
        layout.lines[form.line] = form.renamed(&layout.lines[form.line], &shared);
    }
    for reading in readings {
        let for_each_form = |rule: &String| -> Vec<String> {
            let own: Vec<_> = names_in(rule)
                .into_iter()
                .filter(|name| shared.iter().any(|one| one == name))
                .collect();
            let is_meant =
                |form: &&Form| reading.kinds.is_empty() || reading.kinds.contains(&form.literal);
            let having =
                forms.iter().filter(is_meant).filter(|form| own.iter().any(|name| form.has(name)));
            if own.is_empty() {
                vec![rule.clone()]
            } else {
                having.map(|form| form.renamed(rule, &shared)).collect()
            }
        };
        reading.rules = reading.rules.iter().flat_map(for_each_form).collect();
    }
}

struct Form {
    literal: String,
    line: usize,
    names: Vec<String>,
}

impl Form {
    fn has(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name)
    }

    fn renamed(&self, text: &str, shared: &[String]) -> String {
        let (head, literals) = text.split_at(literals_start(text));
        let part = |part: &str| {
            let name = part.trim_end_matches(|c| !is_in_name(c));
            match shared.iter().any(|one| one == name) && self.has(name) {
                true => format!("{name}{}{}", self.literal, &part[name.len()..]),
                false => part.to_owned(),
            }
        };
        head.split_inclusive(|c| !is_in_name(c)).map(part).collect::<String>() + literals
    }
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// From here on, a rule's letters are characters or words of the input.
fn literals_start(rule: &str) -> usize {
    rule.find(" consists of ").or(rule.find(" in {")).unwrap_or(rule.len())
}

fn names_in(rule: &str) -> Vec<&str> {
    let words = rule[..literals_start(rule)].split(|c| !is_in_name(c));
    words.filter(|word| word.starts_with(char::is_alphabetic)).collect()
}
