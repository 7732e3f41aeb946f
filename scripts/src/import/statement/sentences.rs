//! Cuts a line of prose into sentences.

use super::formulas::{lower_subscripts, raise_powers};

/// Their full stops end no sentence.
const ABBREVIATIONS: [&str; 7] = ["i.e.", "i. e.", "e.g.", "e. g.", "etc.", "resp.", "Mr."];

/// The words by which a sentence of the story, the output or a note makes a promise.
const PLEDGES: &str = "is guaranteed|'s guaranteed|are guaranteed|also guaranteed|we guarantee|\
    guarantees that|inputs guarantee|tests guarantee|is ensured|is assured|may assume|can assume|\
    safely assume|generated so|generated such|generated in such|designed so|\
    保証|仮定してよ|仮定して良|仮定してかま|仮定して構|保证|保證|可以假设|可以假定|可假设";
/// With these it is a question, a denial, or follows from the constraints.
const NO_PLEDGES: &str = "how many|if they are guaranteed|under the constraint|under these constraint|\
    under the given constraint|with the given constraint|this guarantees|\
    制約下|制約の下|制約より|制約から|保証されな|保証されていな|保証されません|保証はな|不保证";

/// In bytes: how much of a section is read. Few real ones have half as much.
const LONGEST_SECTION: usize = 4000;

/// Each keeps its full stop. One inside brackets, or before a word in small letters, ends nothing.
pub fn sentences(line: &str) -> Vec<&str> {
    let (mut found, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, c) in line.char_indices() {
        let end = at + c.len_utf8();
        let is_end = match c {
            '(' => {
                depth += 1;
                false
            }
            ')' => {
                depth = depth.saturating_sub(1);
                false
            }
            '。' => true,
            '.' | '!' | '?' => ends_a_sentence(&line[start..end], &line[end..]),
            _ => false,
        };
        if is_end && depth == 0 {
            found.push(line[start..end].trim());
            start = end;
        }
    }
    found.push(line[start..].trim());
    found.retain(|sentence| !sentence.is_empty());
    found
}

fn ends_a_sentence(before: &str, after: &str) -> bool {
    let next_word = after.strip_prefix(' ').map(str::trim_start);
    let is_name = |word: &str| {
        matches!(word.as_bytes(), [b'|', ..] | [b'a'..=b'z', b'_' | b' ', ..])
            && !before.ends_with(" .")
    };
    next_word
        .is_some_and(|word| word.starts_with(|c: char| c.is_ascii_uppercase()) || is_name(word))
        && !ABBREVIATIONS.iter().any(|short| before.ends_with(short))
}

/// Whether it says in so many words that it promises something.
pub fn is_pledge(sentence: &str) -> bool {
    let sentence = sentence.to_lowercase();
    has_any(&sentence, PLEDGES) && !has_any(&sentence, NO_PLEDGES)
}

/// Drops each pair of brackets that holds a relation.
pub fn without_bounds(sentence: &str) -> String {
    let (mut bare, mut opened) = (String::new(), Vec::new());
    for c in sentence.chars() {
        if c == '(' {
            opened.push(bare.len());
        }
        bare.push(c);
        if c == ')'
            && let Some(start) = opened.pop()
            && bare[start..].contains(['≤', '<', '≥', '>', '=', '∈', '≠'])
        {
            bare.truncate(start);
        }
    }
    bare
}

/// `|` parts the phrases.
pub fn has_any(text: &str, phrases: &str) -> bool {
    phrases.split('|').any(|phrase| text.contains(phrase))
}

/// Bounds the work on a section, whose sentences it is asked about in turn.
#[derive(Default)]
pub struct Allowance {
    bytes: usize,
}

impl Allowance {
    /// Whether the sentence is worth matching against a table.
    pub fn covers(&mut self, sentence: &str) -> bool {
        const LONGEST_SENTENCE: usize = 700;
        /// Each of these multiplies the ways to read it.
        const MOST_SIGNS: usize = 36;
        self.bytes += sentence.len().min(LONGEST_SENTENCE);
        self.bytes <= LONGEST_SECTION
            && sentence.len() <= LONGEST_SENTENCE
            && sentence.matches([',', '(', '≤', '<', '=']).count() <= MOST_SIGNS
    }
}

/// The sentences of a section, as far as they are worth matching.
pub fn within_allowance(paragraphs: &[String]) -> impl Iterator<Item = &str> {
    let mut allowance = Allowance::default();
    let all = paragraphs.iter().flat_map(|paragraph| sentences(paragraph));
    all.take_while(move |sentence| allowance.covers(sentence))
}

/// Joins the lines that Codeforces ends at each formula, and restores the formulas' scripts.
pub fn paragraphs(section: &[String]) -> Vec<String> {
    let mut paragraphs = Vec::<String>::new();
    let mut is_open = false;
    for line in section {
        // The items of a list of queries need no full stop.
        let is_a_form =
            matches!(line.as_bytes(), [b'"', b'1'..=b'9'] | [b'"', b'1'..=b'9', b' ', ..]);
        match paragraphs.last_mut() {
            Some(paragraph) if is_open && !line.is_empty() && !is_a_form => {
                if !line.starts_with([')', ',', '.', ';', ':', '-']) {
                    paragraph.push(' ');
                }
                paragraph.push_str(line);
            }
            _ => paragraphs.push(line.clone()),
        }
        is_open = !line.is_empty() && !line.ends_with(['.', ':', ';', '。']);
    }
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    unflattened(paragraphs)
}

/// Where no line has a script of its own, they were flattened.
pub fn unflattened(lines: Vec<String>) -> Vec<String> {
    let lacks = |sign| lines.iter().all(|line| !line.contains(sign));
    let (lacks_powers, lacks_subscripts) = (lacks('^'), lacks('_'));
    let restored = |line: &String| {
        if line.len() > LONGEST_SECTION {
            return line.clone();
        }
        let line = if lacks_powers { raise_powers(line) } else { line.clone() };
        if lacks_subscripts { lower_subscripts(&line) } else { line }
    };
    lines.iter().map(restored).collect()
}
