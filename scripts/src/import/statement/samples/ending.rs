//! Decides where a sample's output ends, since an explanation may follow it with no heading.
//!
//! The evidence, from the strongest: a footer; a line like one that an output starts with, or that
//! the statement says to print; a formula or typeset text; and last how much it reads like English.

use super::block::Block;
use super::wording::{
    has_typeset_text, is_afterword, is_calculation, is_opener, is_sentence, shape,
    starts_a_sentence, word_count, words,
};
use crate::import::statement::formulas::{Piece, continues_on_next_line};
use crate::import::statement::heading::{Topic, is_copy_button};
use crate::import::statement::page::Page;
use crate::workspace::cases::Side;
use std::collections::HashSet;

/// A line of a sample that could not be read for certain.
#[derive(Debug, PartialEq)]
pub struct Doubt {
    /// From 1.
    pub line: usize,
    pub text: String,
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    KeptInOutput,
    TakenForExplanation,
    /// Where input and output were run together.
    StartsOutput,
    /// It is no value that a LeetCode method could return.
    SkipsExample,
}

/// From this many words on, a sentence is seldom a program's.
const LONG: usize = 5;
/// How many pieces are enough to tell a sentence.
const MOST_PIECES: usize = 12;
/// In bytes: how much of what the statement says of the output is searched.
const LONGEST_DESCRIPTION: usize = 8000;

pub struct Evidence<'a> {
    page: &'a Page<'a>,
    /// The words of the statement's section on the output.
    described: String,
    /// The shapes of the lines that outputs start with.
    openings: HashSet<String>,
    /// Whether some output starts with plain data.
    has_plain_output: bool,
}

/// What a line is taken for.
#[derive(Clone, Copy, PartialEq)]
enum LineKind {
    Data,
    LikelyData,
    LikelyProse,
    Prose,
}

impl<'a> Evidence<'a> {
    pub fn new(page: &'a Page<'a>, blocks: &[Block]) -> Evidence<'a> {
        let lines = page.sections(Topic::Format(Side::Output)).flatten();
        let description: String =
            lines.flat_map(|line| line.chars().chain([' '])).take(LONGEST_DESCRIPTION).collect();
        let outputs = blocks.iter().filter(|block| block.side == Side::Output);
        let firsts = outputs.filter_map(|block| match block.inline {
            "" => page.lines[block.body.clone()].first().copied(),
            inline => Some(inline),
        });
        let firsts: Vec<_> = firsts.filter(|line| !is_long_prose(line)).collect();
        Evidence {
            page,
            described: words(&description),
            openings: firsts.iter().map(|line| shape(line)).collect(),
            has_plain_output: firsts.iter().any(|line| word_count(line) < 3),
        }
    }

    /// How many lines of the block's body are the output.
    pub fn output_length(&self, block: &Block) -> (usize, Option<Doubt>) {
        let place = |line| self.page.pieces.partition_point(|piece| piece.line < line);
        let pieces = &self.page.pieces[place(block.body.start)..place(block.body.end)];
        let (mut shapes, mut doubt) = (HashSet::new(), None);
        let mut has_phrases = word_count(block.inline) >= 3;
        for (at, piece) in pieces.iter().enumerate() {
            let is_first = piece.line == block.body.start && block.inline.is_empty();
            let is_new = shapes.insert(shape(&piece.text)) || piece.is_mended;
            let kind = if is_afterword(&piece.text) {
                LineKind::Prose
            } else if is_first {
                self.read_first(&pieces[at..])
            } else if !is_new && !has_typeset_text(&piece.text) {
                LineKind::Data
            } else {
                self.read_later(block, &pieces[at..], has_phrases)
            };
            let is_kept = matches!(kind, LineKind::Data | LineKind::LikelyData);
            if matches!(kind, LineKind::LikelyData | LineKind::LikelyProse) {
                let fate = if is_kept { Fate::KeptInOutput } else { Fate::TakenForExplanation };
                doubt = Some(Doubt { line: piece.line + 1, text: piece.text.clone(), fate });
            }
            if !is_kept {
                return (piece.line - block.body.start, doubt);
            }
            let is_phrase = word_count(&piece.text) >= 3 || is_calculation(&piece.text);
            has_phrases |= is_phrase && !self.is_described(&piece.text);
        }
        (block.body.len(), doubt)
    }

    /// The line under an output's heading is data, unless the output is empty and its explanation
    /// comes first.
    fn read_first(&self, pieces: &[Piece]) -> LineKind {
        let line = self.whole_line(pieces);
        // Where no output starts with plain data, the program may well print sentences.
        if !self.has_plain_output || self.is_described(&line) {
            return LineKind::Data;
        }
        // A space at the end of a lone value seems to join it to the explanation.
        if is_lone_value(&pieces[0].text) && !is_opener(&line) {
            return LineKind::Data;
        }
        let is_short_prose = self.page.is_katex && word_count(&line) >= 3 && is_sentence(&line);
        if is_short_prose || is_long_prose(&line) { LineKind::LikelyProse } else { LineKind::Data }
    }

    /// `has_phrases` is whether the output so far has lines that read like English.
    fn read_later(&self, block: &Block, pieces: &[Piece], has_phrases: bool) -> LineKind {
        let (piece, line) = (&pieces[0], self.whole_line(pieces));
        let is_cut_short = self.page.is_trimmed && self.page.is_katex && is_opener(&piece.text);
        if piece.is_mended || is_cut_short {
            return LineKind::Prose;
        } else if self.is_like_data(pieces, &line) {
            return LineKind::Data;
        }
        let follows_gap = self.page.lines[piece.line - 1].trim().is_empty();
        let is_long = is_long_prose(&line);
        // Codeforces gives each explanation a heading, and AtCoder none.
        if self.page.lines[block.heading].trim().eq_ignore_ascii_case("OutputCopy") {
            let is_prose = is_long && follows_gap && !has_phrases;
            return if is_prose { LineKind::Prose } else { LineKind::Data };
        }
        if has_typeset_text(&line) {
            return LineKind::Prose;
        }
        let is_atcoder = self.page.is_katex || self.has_button(block);
        let is_wordy = word_count(&line) >= 3 || is_sentence(&line) || is_calculation(&line);
        // With its last space trimmed, a sentence looks short where its first formula starts.
        let may_be_cut = is_atcoder && self.page.is_trimmed && !is_wordy;
        if may_be_cut && starts_a_sentence(&line) && has_a_sentence_end(pieces) {
            return LineKind::LikelyProse;
        }
        let is_last =
            pieces[1..].iter().take(MOST_PIECES).all(|later| later.text.trim().is_empty());
        let stands_apart = follows_gap || (is_last && block.number.is_some());
        let runs_into_formula = line.len() > piece.text.len();
        if has_phrases {
            // Among sentences that the program prints, one more says little.
            match (is_long, follows_gap) {
                (true, true) => LineKind::LikelyProse,
                (true, false) if is_atcoder => LineKind::LikelyProse,
                (true, false) if is_last => LineKind::LikelyData,
                (false, true) if is_wordy => LineKind::LikelyData,
                _ => LineKind::Data,
            }
        } else if is_long || (is_wordy && is_atcoder) {
            LineKind::Prose
        } else if (is_wordy && stands_apart) || (is_atcoder && runs_into_formula) {
            LineKind::LikelyProse
        } else if (is_wordy && is_last) || (follows_gap && line.trim().contains(' ')) {
            LineKind::LikelyData
        } else {
            LineKind::Data
        }
    }

    /// Numbers alone, a grid's next row, a line like some output's first, or words that the statement asks for.
    fn is_like_data(&self, pieces: &[Piece], line: &str) -> bool {
        let text = &pieces[0].text;
        let line_shape = shape(text);
        // A space at the end of an output's last line seems to join it to the explanation.
        let ends_here = is_lone_value(text)
            && !is_calculation(text)
            && text.ends_with(' ')
            && pieces.get(1).is_some_and(|next| starts_a_sentence(&next.text));
        let is_row = !text.contains(' ')
            && !starts_a_sentence(text)
            && text.is_ascii()
            && text.len() == self.page.lines[pieces[0].line - 1].len();
        let has_formula = line.len() > text.len() && is_sentence(line);
        line_shape.is_empty()
            || is_row
            || self.openings.contains(&line_shape)
            || (self.is_described(line) && !has_formula)
            || ends_here
    }

    fn has_button(&self, block: &Block) -> bool {
        block.number.is_some() && is_copy_button(self.page.lines[block.heading + 1])
    }

    /// The line that the first piece starts, across the formulas in it.
    fn whole_line(&self, pieces: &[Piece]) -> String {
        let mut line = String::new();
        for piece in pieces.iter().take(MOST_PIECES) {
            line += &piece.text;
            if !self.page.is_katex || !continues_on_next_line(&piece.text) {
                break;
            }
        }
        line
    }

    /// Whether the statement says to print these words.
    fn is_described(&self, line: &str) -> bool {
        let words = words(line);
        // An explanation may repeat the statement's own order.
        let is_order = [" Print ", " Output ", " Note "].iter().any(|verb| words.starts_with(verb));
        words.len() > 3 && !is_order && !has_typeset_text(line) && self.described.contains(&words)
    }
}

fn has_a_sentence_end(pieces: &[Piece]) -> bool {
    let mut near = pieces.iter().take(MOST_PIECES);
    near.any(|piece| piece.text.ends_with(['.', ':']) || piece.text.contains('。'))
}

fn is_lone_value(text: &str) -> bool {
    word_count(text) < 2 && !has_typeset_text(text)
}

fn is_long_prose(line: &str) -> bool {
    let is_japanese_or_chinese = line.contains(['。', '，', '、', '．']);
    is_japanese_or_chinese
        || (word_count(line) >= LONG && is_sentence(line))
        || word_count(line) >= 2 * LONG
}
