//! Reads a table of phrases. Tables are part of the source, so a malformed one panics.

use std::collections::HashMap;

pub struct Table {
    pub kinds: HashMap<&'static str, Vec<PhraseRow>>,
}

pub struct PhraseRow {
    pub pattern: Vec<Element>,
    pub result: &'static str,
    /// Its kind and its line.
    #[cfg(test)]
    pub source: (&'static str, &'static str),
}

pub enum Element {
    Literal(&'static str),
    /// `label` is `kind`, perhaps with a digit.
    Slot {
        label: &'static str,
        kind: &'static str,
    },
    OneOf(Vec<Vec<Element>>),
}

impl Table {
    pub fn new(texts: &[&'static str]) -> Table {
        let (mut kinds, mut kind) = (HashMap::<_, Vec<PhraseRow>>::new(), "");
        for line in texts.iter().flat_map(|text| text.lines()) {
            if line.is_empty() || line.starts_with("//") {
                continue;
            } else if !line.starts_with(' ') {
                kind = line.strip_suffix(':').expect("a kind ends in a colon");
                continue;
            }
            let (mut rest, result) = line.rsplit_once(" =>").unwrap_or((line, ""));
            let pattern = sequence(&mut rest);
            assert!(rest.is_empty(), "a stray bracket in `{line}`");
            kinds.entry(kind).or_default().push(PhraseRow {
                pattern,
                result: result.trim(),
                #[cfg(test)]
                source: (kind, line),
            });
        }
        Table { kinds }
    }
}

/// The elements up to the end of the text, or of a choice.
fn sequence(rest: &mut &'static str) -> Vec<Element> {
    let mut elements = Vec::new();
    loop {
        *rest = rest.trim_start();
        let (element, after) = match rest.chars().next() {
            None | Some(')' | ']' | '|') => return elements,
            Some('(' | '[') => (choice(rest), *rest),
            Some('{') => {
                let (label, after) = rest[1..].split_once('}').expect("a slot is closed");
                let kind = label.trim_end_matches(|c: char| c.is_ascii_digit());
                (Element::Slot { label, kind }, after)
            }
            Some('\\') => (Element::Literal(&rest[1..2]), &rest[2..]),
            Some(_) => {
                let end = rest.find(|c| " ()[]{|\\".contains(c)).unwrap_or(rest.len());
                (Element::Literal(&rest[..end]), &rest[end..])
            }
        };
        elements.push(element);
        *rest = after;
    }
}

fn choice(rest: &mut &'static str) -> Element {
    let is_optional = rest.starts_with('[');
    let mut choices = Vec::new();
    while choices.is_empty() || rest.starts_with('|') {
        *rest = &rest[1..];
        choices.push(sequence(rest));
    }
    *rest = rest.strip_prefix(if is_optional { ']' } else { ')' }).expect("a choice is closed");
    if is_optional {
        choices.push(Vec::new());
    }
    Element::OneOf(choices)
}
