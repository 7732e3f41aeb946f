//! Mends formulas that KaTeX drew, which a browser copies over several lines.
//!
//! | drawn | copied (`⏎` ends a line, `¦` is a zero-width space) |
//! |---|---|
//! | 10⁵ | `10 ⏎5⏎ ` |
//! | Aᵢ | `A ⏎i⏎¦⏎ ` |
//! | N/2 | `2⏎N⏎¦⏎ ` |
//! | ≠ | `⏎`, a private character, `⏎=` |
//!
//! Some browsers put a hidden copy in front of each formula, one symbol a line.

use super::tokens::is_east_asian;
use std::collections::HashSet;

/// One line of the copy, or several that a formula was spread over.
#[derive(Clone, Debug)]
pub struct Piece {
    /// The index of its first line.
    pub line: usize,
    pub text: String,
    /// Whether a script, a fraction or a `≠` was mended in it, which no sample has.
    pub is_mended: bool,
}

/// In bytes. A longer line is no script, and no symbol of a hidden copy.
const LONGEST_SCRIPT: usize = 60;
/// The lines that AtCoder's first formula, the score, follows.
const SCORES: [&str; 5] = ["Score : ", "Score: ", "配点 : ", "配点: ", "配点："];
/// How many symbols a hidden copy may have.
const LONGEST_COPY: usize = 150;

pub fn pieces(lines: &[&str], is_katex: bool) -> Vec<Piece> {
    let plain =
        |(line, text): (usize, &&str)| Piece { line, text: (*text).into(), is_mended: false };
    let plain: Vec<_> = lines.iter().enumerate().map(plain).collect();
    if !is_katex {
        return plain;
    }
    let mended = Mender::new(lines).mend(plain);
    let single = without_hidden_copies(&mended);
    if is_doubled(&mended, &single) { single } else { mended }
}

/// A formula starts a new line, so the text before it stops where no line would.
pub fn continues_on_next_line(text: &str) -> bool {
    let ends_in_hyphen = text.strip_suffix('-').is_some_and(|t| t.ends_with(char::is_alphabetic));
    ends_in_hyphen || text.ends_with(|c| " (（[「、，,はがをのさとにてで".contains(c))
}

/// Whether words run up to a line's end and a formula starts the next, more than by chance.
pub fn is_katex(lines: &[&str]) -> bool {
    let breaks_at_formula = |(line, next): &(&str, &str)| {
        let first_word = next.bytes().take_while(u8::is_ascii_alphabetic).count();
        let has_words = line.contains(|c: char| c.is_lowercase() || !c.is_ascii());
        line.ends_with(' ') && has_words && !next.trim().is_empty() && first_word < 2
    };
    let is_bound_by_a_power = |[base, _exponent, rest]: [&str; 3]| {
        base.contains(['≤', '≦', '<']) && base.ends_with("10 ") && rest.starts_with(' ')
    };
    let has_unspaced_lines = lines.iter().any(|line| line.ends_with(|c| c != ' '));
    let pairs = lines.windows(2).map(|pair| (pair[0], pair[1]));
    lines.iter().any(|line| line.trim() == "\u{200b}" || SCORES.contains(line))
        || triples(lines).any(is_bound_by_a_power)
        || (has_unspaced_lines && pairs.filter(breaks_at_formula).count() >= 3)
}

fn triples<'a>(lines: &[&'a str]) -> impl Iterator<Item = [&'a str; 3]> {
    lines.windows(3).map(|three| [three[0], three[1], three[2]])
}

/// The line that closes a subscript or a fraction. Its zero-width space may be lost, or a tab.
fn is_marker(line: &str) -> bool {
    line.chars().all(|c| c == '\u{200b}' || c == '\t')
}

struct Mender {
    done: Vec<Piece>,
    /// Where the markers' lines are gone altogether: the letters that have a letter for a script
    /// somewhere, so that their other scripts are subscripts too.
    indexed: HashSet<char>,
}

impl Mender {
    fn new(lines: &[&str]) -> Mender {
        let has_markers = triples(lines).any(|[script, marker, rest]| {
            !script.is_empty() && is_marker(marker) && rest.starts_with(' ')
        });
        if has_markers {
            return Mender { done: Vec::new(), indexed: HashSet::new() };
        }
        let indexed = triples(lines).filter_map(|[before, script, rest]| {
            let base = before.strip_suffix(' ')?.chars().last().filter(|c| c.is_alphabetic())?;
            let is_index = script.contains(char::is_alphabetic) || script == "1";
            (is_index && is_script(script) && rest.starts_with(' ')).then_some(base)
        });
        Mender { done: Vec::new(), indexed: indexed.collect() }
    }

    fn mend(mut self, pieces: Vec<Piece>) -> Vec<Piece> {
        for piece in pieces {
            let is_taken = match piece.text.split_at_checked(1) {
                Some((" ", rest)) => self.close_script(rest),
                Some(("=", rest)) => self.close_not_equal(rest),
                _ => false,
            };
            if !is_taken {
                self.done.push(piece);
            }
        }
        self.done
    }

    /// The text of the piece `back` places before the last.
    fn text(&self, back: usize) -> Option<&str> {
        Some(&self.done[self.done.len().checked_sub(back + 1)?].text)
    }

    /// Replaces the last `count` pieces with one.
    fn merge(&mut self, count: usize, text: String) {
        self.done.truncate(self.done.len() + 1 - count);
        if let Some(piece) = self.done.last_mut() {
            (piece.text, piece.is_mended) = (text, true);
        }
    }

    fn close_not_equal(&mut self, rest: &str) -> bool {
        let (Some(left), Some(stroke)) = (self.text(1), self.text(0)) else { return false };
        let is_stroke = matches!(stroke, "" | "\u{e020}" | "\u{338}");
        let is_formula =
            is_stroke && !left.is_empty() && !rest.starts_with('=') && left.len() < 1000;
        if is_formula {
            self.merge(2, format!("{left}≠{rest}"));
        }
        is_formula
    }

    fn close_script(&mut self, rest: &str) -> bool {
        let is_marked = self.text(0).is_some_and(is_marker);
        let mended = if is_marked { self.lowered() } else { self.raised() };
        let Some((count, text)) = mended.filter(|mended| mended.1.len() < 10_000) else {
            return false;
        };
        self.merge(count, text + rest);
        true
    }

    /// A power, or a subscript whose marker is gone; and how many pieces it takes.
    fn raised(&self) -> Option<(usize, String)> {
        let script = self.text(0).filter(|script| is_script(script))?;
        let base = self.text(1)?.strip_suffix(' ')?;
        let last = base.chars().last().filter(|&c| c.is_alphanumeric() || ")∣]".contains(c))?;
        // The space after `A_1` parts two formulas: it opens no script.
        if base.chars().rev().nth(1) == Some('_') || is_east_asian(last) {
            return None;
        }
        let sign = if self.indexed.contains(&last) { '_' } else { '^' };
        Some((2, format!("{base}{sign}{}", braced(script))))
    }

    /// A subscript, both scripts at once, or a fraction; and how many pieces it takes.
    fn lowered(&self) -> Option<(usize, String)> {
        if let Some(text) = self.text(1).and_then(with_fraction_as_subscript) {
            return Some((2, text));
        }
        let upper = self.text(1).filter(|script| is_script(script))?;
        let before = self.text(2).filter(|&before| !before.is_empty() && before != "Copy")?;
        if before == "∑" {
            return Some((4, format!("∑_{{{}}}^{}", self.text(3)?, braced(upper))));
        }
        let is_word = before.bytes().rev().take_while(u8::is_ascii_lowercase).count() >= 2;
        if before.ends_with(' ') || is_word || !is_script(before) {
            let base = before.strip_suffix(' ').unwrap_or(before);
            return Some((3, format!("{base}_{}", braced(upper))));
        }
        let (lower, base) = (before, self.text(3).and_then(|base| base.strip_suffix(' ')));
        let fraction = format!("{}/{}", grouped(upper), grouped(lower));
        Some(match base {
            Some(base) if ends_in_symbol(base) => {
                (4, format!("{base}_{}^{}", braced(lower), braced(upper)))
            }
            Some(base) => (4, format!("{base} {fraction}")),
            None => (3, fraction),
        })
    }
}

/// A second marker shows that what was taken for `x_2^N` is `x_{N/2}`.
fn with_fraction_as_subscript(text: &str) -> Option<String> {
    let (base, scripts) = text.rsplit_once('_')?;
    let (lower, upper) = scripts.split_once('^')?;
    let is_symbol = |script: &str| script.chars().count() == 1;
    (is_symbol(lower) && is_symbol(upper)).then(|| format!("{base}_{{{upper}/{lower}}}"))
}

fn is_script(line: &str) -> bool {
    let is_text = line.contains(|c| c == ' ' || is_east_asian(c));
    !line.is_empty() && line.len() <= LONGEST_SCRIPT && !is_text && !is_marker(line)
}

/// Whether it ends in a sum or a lone letter, which may carry both scripts.
fn ends_in_symbol(text: &str) -> bool {
    let letters = text.bytes().rev().take_while(u8::is_ascii_alphabetic).count();
    letters == 1 || text.ends_with(['∑', '∏'])
}

fn braced(script: &str) -> String {
    if script.chars().count() == 1 { script.into() } else { format!("{{{script}}}") }
}

fn grouped(term: &str) -> String {
    let is_one_value = term.chars().count() == 1 || term.bytes().all(|c| c.is_ascii_digit());
    if is_one_value { term.into() } else { format!("({term})") }
}

/// Whether enough sentences lost a hidden copy for it to be no accident.
fn is_doubled(mended: &[Piece], single: &[Piece]) -> bool {
    let before: HashSet<_> = mended.iter().map(|piece| (piece.line, &piece.text)).collect();
    let is_text = |text: &str| text.contains(|c: char| c.is_lowercase() || !c.is_ascii());
    let texts = || single.iter().filter(|piece| is_text(&piece.text));
    let shortened = texts().filter(|piece| !before.contains(&(piece.line, &piece.text))).count();
    let lines = Vec::from_iter(mended.iter().map(|piece| piece.text.as_str()));
    let repeats_its_score = triples(&lines)
        .any(|[label, points, again]| SCORES.contains(&label) && again.starts_with(points));
    repeats_its_score || (shortened >= 2 && shortened * 10 >= texts().count())
}

/// Works from the end, so that an output of `5` is not taken for part of a copy of `5` after it.
fn without_hidden_copies(pieces: &[Piece]) -> Vec<Piece> {
    let (mut single, mut rest) = (Vec::new(), pieces);
    while let [before @ .., piece] = rest {
        let start = before.len() - hidden_copy(before, &piece.text);
        single.push(Piece { line: rest[start].line, ..piece.clone() });
        rest = &before[..start];
    }
    single.reverse();
    single
}

/// How many of the last pieces spell the start of `text`. The order of symbols may differ.
fn hidden_copy(before: &[Piece], text: &str) -> usize {
    // An output of `No` is no copy of the start of `No way exists.`
    if matches!(text.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..]) && text.trim_end().contains(' ') {
        return 0;
    }
    let drawn: Vec<char> = symbols(text).take(LONGEST_COPY).collect();
    let weight = |c: &char| u64::from(*c).pow(2);
    let (mut length, mut difference, mut longest) = (0, 0_u64, 0);
    for (count, piece) in (1..=LONGEST_COPY).zip(before.iter().rev()) {
        let is_spacing = !piece.text.is_empty() && piece.text.trim().is_empty();
        let is_symbol = is_script(&piece.text) && !piece.is_mended;
        if !is_symbol && !is_spacing {
            break;
        }
        for symbol in symbols(&piece.text) {
            let Some(other) = drawn.get(length) else { return longest };
            difference = difference.wrapping_add(weight(&symbol)).wrapping_sub(weight(other));
            length += 1;
        }
        let spelt = || before[before.len() - count..].iter().flat_map(|piece| symbols(&piece.text));
        let is_spelt = || sorted(spelt()) == sorted(drawn[..length].iter().copied());
        let is_part = symbols(&piece.text).next().is_some() || text.starts_with(['(', '{']);
        if difference == 0 && length > 0 && is_part && is_spelt() {
            longest = count;
        }
    }
    longest
}

fn sorted(symbols: impl Iterator<Item = char>) -> Vec<char> {
    let mut symbols: Vec<_> = symbols.collect();
    symbols.sort_unstable();
    symbols
}

/// What both copies of a formula share: all but spacing, and the signs that mending writes.
fn symbols(text: &str) -> impl Iterator<Item = char> {
    let unprinted_operators = '\u{2061}'..='\u{2064}';
    let is_invisible = move |c: char| c.is_whitespace() || unprinted_operators.contains(&c);
    text.chars().filter(move |&c| !is_invisible(c) && !"_^{}()/\u{200b}".contains(c))
}
