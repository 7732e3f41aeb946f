//! Tokens in a flat list, each with the spaces and comments around it.

/// Sources are read once and needed to the end, so their texts and tokens are never freed.
pub type Tokens = &'static [Token];

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    /// A name or a keyword.
    Word,
    Literal,
    Lifetime,
    /// A bracket, one of `::`, `->`, `=>`, `..` and `!=`, or a single character.
    Sign,
}

#[derive(Clone, Copy)]
pub struct Token {
    pub class: Class,
    pub text: &'static str,
    /// The spaces and comments that lead up to it.
    pub lead: &'static str,
    /// The comments that stay with it: one that ends its line, or those that start with `//!`.
    pub trail: &'static str,
    /// The offset of `text` in its source.
    pub start: usize,
    /// 1; or for an opening bracket, the tokens of its group, both brackets included.
    pub size: usize,
}

impl Token {
    pub fn is_word(&self) -> bool {
        matches!(self.class, Class::Word)
    }

    pub fn is_group(&self) -> bool {
        self.size > 1
    }

    /// Without any `r#`.
    pub fn name(&self) -> &'static str {
        if let [b'r', b'#', ..] = self.text.as_bytes() { &self.text[2..] } else { self.text }
    }

    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// Empty past the end.
pub fn text_at(tokens: &[Token], at: usize) -> &'static str {
    if at < tokens.len() { tokens[at].text } else { "" }
}

/// Empty at the start.
pub fn text_before(tokens: &[Token], at: usize) -> &'static str {
    text_at(tokens, at.wrapping_sub(1))
}

pub fn word_at(tokens: &[Token], at: usize) -> Option<&'static str> {
    (at < tokens.len() && tokens[at].is_word()).then(|| tokens[at].name())
}

/// What stands between the brackets that open at `at`; nothing if none do.
pub fn inside(tokens: &[Token], at: usize) -> &[Token] {
    match tokens.get(at) {
        Some(open) if open.is_group() => &tokens[at + 1..at + open.size - 1],
        _ => &[],
    }
}

/// The positions from `start` on that are in no further brackets, up to the end of their group.
pub fn outside_brackets(tokens: &[Token], start: usize) -> impl Iterator<Item = usize> {
    let mut next = start;
    std::iter::from_fn(move || {
        let at = next;
        if matches!(text_at(tokens, at).as_bytes(), [] | [b')' | b']' | b'}']) {
            return None;
        }
        next += tokens[at].size;
        Some(at)
    })
}

/// The parts of a list.
pub fn between_commas(tokens: &[Token]) -> Vec<&[Token]> {
    let commas = outside_brackets(tokens, 0).filter(|&at| tokens[at].text == ",");
    let (mut parts, mut start) = (Vec::new(), 0);
    for end in commas.chain([tokens.len()]) {
        if start < end {
            parts.push(&tokens[start..end]);
        }
        start = end + 1;
    }
    parts
}

/// As they were written, less the comments that trail them.
pub fn as_written(tokens: &[Token]) -> String {
    String::from_iter(tokens.iter().flat_map(|token| [token.lead, token.text])).trim().into()
}

pub fn has_word(tokens: &[Token], word: &str) -> bool {
    tokens.iter().any(|token| token.text.len() == word.len() && token.text == word)
}

/// Whether these texts come one after another at `at`.
pub fn reads(tokens: &[Token], at: usize, texts: &[&str]) -> bool {
    texts.iter().enumerate().all(|(offset, text)| text_at(tokens, at + offset) == *text)
}

/// Whether `NAME!(…)` starts at `at`.
pub fn is_macro_call(tokens: &[Token], at: usize) -> bool {
    text_at(tokens, at + 1) == "!"
        && tokens.get(at + 2).is_some_and(Token::is_group)
        && !BEFORE_A_PATH.contains(&tokens[at].text)
}

/// The keywords that a path may follow.
const BEFORE_A_PATH: [&str; 16] = [
    "as", "const", "dyn", "else", "for", "if", "impl", "in", "let", "match", "mut", "pub",
    "return", "use", "where", "while",
];

/// Whether the `::` at `at` goes on from a name, as opposed to starting a path.
fn continues_a_name(tokens: &[Token], at: usize) -> bool {
    word_at(tokens, at.wrapping_sub(1)).is_some_and(|word| !BEFORE_A_PATH.contains(&word))
}

/// The crate that `::NAME` names at `at`, if a path starts there.
pub fn absolute_path(tokens: &[Token], at: usize) -> Option<&'static str> {
    let is_path = text_at(tokens, at + 2) == "::" || text_before(tokens, at) == "use";
    let starts = text_at(tokens, at) == "::" && is_path && !continues_a_name(tokens, at);
    if starts { word_at(tokens, at + 1) } else { None }
}

/// Sets the size of each group. A bracket without its partner counts as a plain sign.
pub fn paired(mut tokens: Vec<Token>) -> Tokens {
    let (list, mut open, mut at) = (&mut tokens[..], Vec::new(), 0);
    while at < list.len() {
        list[at].size = 1;
        match list[at].text.as_bytes() {
            [b'(' | b'[' | b'{'] => open.push(at),
            [b')' | b']' | b'}'] => {
                if let Some(start) = open.pop() {
                    list[start].size = at + 1 - start;
                }
            }
            _ => {}
        }
        at += 1;
    }
    tokens.leak()
}
