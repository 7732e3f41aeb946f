//! Tokens → text, as they were laid out or in as few bytes as will lex the same.

use crate::bundle::code::graph::Id;
use crate::bundle::code::lexer::lex;
use crate::bundle::code::token::{Class, Token};
use std::ops::Range;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Spacing {
    /// With all its comments.
    #[default]
    AsWritten,
    /// With its lines and their indentation.
    Uncommented,
    Compact,
}

/// From `at` on, the text came from this offset of this crate's source.
pub struct Mark {
    pub at: usize,
    pub krate: Id,
    pub offset: usize,
}

#[derive(Default)]
pub struct Printer {
    pub text: String,
    pub marks: Vec<Mark>,
    /// Where each unit of the crates ended up.
    pub extents: Vec<(Id, Range<usize>)>,
    pub spacing: Spacing,
    /// Whose tokens are being printed.
    pub krate: Id,
    /// The token that `text` ends with, if it does.
    last: Option<Token>,
    ends_in_a_comment: bool,
}

impl Printer {
    pub fn print(&mut self, tokens: &[Token]) {
        for token in tokens {
            let before = self.text.len();
            match self.spacing {
                Spacing::AsWritten => self.lead(token.lead),
                Spacing::Uncommented => self.lead_without_comments(token.lead),
                Spacing::Compact => {}
            }
            if self.text.len() == before && self.last.is_some_and(|last| would_fuse(&last, token)) {
                self.text.push(' ');
            }
            self.marks.push(Mark { at: self.text.len(), krate: self.krate, offset: token.start });
            self.text += token.text;
            self.last = Some(*token);
            self.ends_in_a_comment = self.spacing == Spacing::AsWritten && !token.trail.is_empty();
            if self.ends_in_a_comment {
                self.text += token.trail;
            }
        }
    }

    /// Text that is in no source. It ends with a space, a sign or a line's end.
    pub fn write(&mut self, text: &str) {
        self.lead(text);
        self.last = None;
    }

    /// Takes in the place of its text one that has some of the same tokens, in the same order.
    pub fn shorten(&mut self, shorter: String) {
        let (mut old, marks) = (lex(&self.text).iter(), std::mem::take(&mut self.marks));
        for token in lex(&shorter) {
            let Some(same) = old.find(|earlier| earlier.text == token.text) else { break };
            let mark = marks[..marks.partition_point(|mark| mark.at <= same.start)].last();
            self.marks.extend(mark.map(|mark| Mark { at: token.start, ..*mark }));
        }
        self.text = shorter;
    }

    fn lead(&mut self, lead: &str) {
        if std::mem::take(&mut self.ends_in_a_comment) && !lead.starts_with(['\r', '\n']) {
            self.text.push('\n');
        }
        self.text += lead;
    }

    /// Keeps one blank line of any, and the indentation.
    fn lead_without_comments(&mut self, lead: &str) {
        let Some((above, own_line)) = lead.rsplit_once('\n') else {
            return self.lead(if lead.is_empty() { "" } else { " " });
        };
        let has_blank_line = above.split('\n').skip(1).any(|line| line.trim().is_empty());
        let opens_a_block = self.text.ends_with('{');
        self.lead(if has_blank_line && !opens_a_block { "\n\n" } else { "\n" });
        self.text += &own_line[..own_line.len() - own_line.trim_start().len()];
    }
}

/// Whether two characters lex differently side by side.
fn fuse(last: u8, next: u8) -> bool {
    match next {
        b'=' => b".=!<>+-*/%^&|".contains(&last),
        b'>' => matches!(last, b'-' | b'=' | b'>'),
        b'/' => matches!(last, b'/' | b'*'),
        b':' | b'.' | b'&' | b'|' | b'<' | b'#' => last == next,
        _ => matches!((last, next), (b'/', b'*') | (b'<', b'-') | (b'#', b'"')),
    }
}

fn would_fuse(last: &Token, next: &Token) -> bool {
    let were_apart = !next.lead.is_empty() || !last.trail.is_empty();
    let first = next.text.as_bytes()[0];
    match (last.class, next.class) {
        (Class::Sign, _) => were_apart && fuse(last.text.as_bytes()[last.text.len() - 1], first),
        (Class::Literal, Class::Sign) => were_apart && matches!(first, b'.' | b'#'),
        (_, Class::Sign) => were_apart && first == b'#',
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proc_macro2::{TokenStream, TokenTree};

    /// Rust's own longest-match lexing of operators, over proc-macro2's tokens.
    fn lexemes(code: &str) -> Vec<String> {
        let operators =
            ":: -> => <- .. ... ..= == != <= >= && || << >> <<= >>= += -= *= /= %= ^= &= |=";
        let is_operator = |text: String| operators.split(' ').any(|known| known == text);
        let (mut lexemes, mut joint) = (Vec::<String>::new(), false);
        for token in code.parse::<TokenStream>().unwrap() {
            let piece = token.to_string();
            match lexemes.last_mut() {
                Some(last) if joint && is_operator(format!("{last}{piece}")) => *last += &piece,
                _ => lexemes.push(piece),
            }
            joint =
                matches!(token, TokenTree::Punct(p) if p.spacing() == proc_macro2::Spacing::Joint);
        }
        lexemes
    }

    fn printed(code: &str, spacing: Spacing) -> String {
        let mut printer = Printer { spacing, ..Printer::default() };
        printer.print(lex(code));
        printer.text
    }

    #[test]
    fn no_spacing_changes_what_proc_macro2_reads() {
        let pieces = "a r b é 1 1. 0.5 1e-3 'x' '\"' 'é' b'\\'' 'a \"s\" \"//\\\"\" r#\"\"/*\"# r#in # . \
                      .. ..= / * & && | < << > >= - -> = => : :: ! $ _ (a) /*/*'*/\"*/ //\"\n";
        let pieces: Vec<_> = pieces.split(' ').collect();
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let code = (0..4).map(|_| *rng.choice(&pieces).unwrap()).collect::<Vec<_>>().join(" ");
            for spacing in [Spacing::AsWritten, Spacing::Uncommented, Spacing::Compact] {
                assert_eq!(lexemes(&printed(&code, spacing)), lexemes(&code), "{code}");
            }
        }
    }

    #[test]
    fn lines_outlast_their_comments() {
        let code = "{\n\n  /// A.\n  a(1, /* b */ 2); // C.\n\n\n  // D.\n  e\n}";
        assert_eq!(printed(code, Spacing::AsWritten), code);
        assert_eq!(printed(code, Spacing::Uncommented), "{\n  a(1, 2);\n\n  e\n}");
        assert_eq!(printed(code, Spacing::Compact), "{a(1,2);e}");
    }
}
