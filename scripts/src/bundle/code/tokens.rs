//! Looking at tokens, and printing them in as few bytes as will lex the same.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use std::collections::HashSet;

pub fn flat(tokens: TokenStream) -> Vec<TokenTree> {
    tokens.into_iter().collect()
}

pub fn is_punct(token: Option<&TokenTree>, c: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == c)
}

pub fn is_word(token: Option<&TokenTree>, words: &[&str]) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if words.iter().any(|word| ident == word))
}

pub fn is_braces(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

pub fn starts_with_colons(tokens: &[TokenTree]) -> bool {
    let [TokenTree::Punct(first), second, ..] = tokens else { return false };
    first.as_char() == ':' && first.spacing() == Spacing::Joint && is_punct(Some(second), ':')
}

/// The name without any `r#`.
pub fn name(ident: &proc_macro2::Ident) -> String {
    let name = ident.to_string();
    name.strip_prefix("r#").map(str::to_owned).unwrap_or(name)
}

/// The crate that `::NAME` names at `at`, if a path starts there.
pub fn absolute_path(tokens: &[TokenTree], at: usize) -> Option<String> {
    let [_, _, TokenTree::Ident(ident), rest @ ..] = &tokens[at..] else { return None };
    let before = at.checked_sub(1).map(|before| &tokens[before]);
    let keywords = [
        "use", "as", "impl", "dyn", "for", "in", "mut", "const", "return", "where", "else", "let",
        "match", "if", "while",
    ];
    let continues = matches!(before, Some(TokenTree::Ident(_))) && !is_word(before, &keywords);
    let is_path = starts_with_colons(rest) || is_word(before, &["use"]);
    (starts_with_colons(&tokens[at..]) && is_path && !continues).then(|| name(ident))
}

pub fn all_names(tokens: TokenStream) -> HashSet<String> {
    let (mut names, mut pending) = (HashSet::new(), vec![tokens]);
    while let Some(tokens) = pending.pop() {
        for token in tokens {
            match token {
                TokenTree::Ident(ident) => drop(names.insert(name(&ident))),
                TokenTree::Group(group) => pending.push(group.stream()),
                _ => {}
            }
        }
    }
    names
}

/// The pairs of characters that lex differently side by side.
const FUSING: &str =
    "// /* */ :: -> => <- .. .= == != <= >= && || << >> += -= *= /= %= ^= &= |= ## #\"";

pub fn compact(tokens: TokenStream) -> String {
    let mut text = String::new();
    append(tokens, &mut text);
    text
}

fn append(tokens: TokenStream, text: &mut String) {
    let is_wordy = |c: char| c.is_alphanumeric() || c == '_' || !c.is_ascii();
    let mut previous: Option<TokenTree> = None;
    for token in tokens {
        if let TokenTree::Group(group) = &token {
            let [open, close] = match group.delimiter() {
                Delimiter::Parenthesis => ["(", ")"],
                Delimiter::Brace => ["{", "}"],
                Delimiter::Bracket => ["[", "]"],
                Delimiter::None => [" ", " "],
            };
            *text += open;
            append(group.stream(), text);
            *text += close;
        } else {
            let piece = token.to_string();
            let first = piece.chars().next().unwrap_or(' ');
            let needs_space = match &previous {
                None | Some(TokenTree::Group(_)) => false,
                Some(TokenTree::Ident(_)) => is_wordy(first) || "#\"'".contains(first),
                Some(TokenTree::Literal(_)) => is_wordy(first) || ".#\"'".contains(first),
                Some(TokenTree::Punct(punct)) => {
                    let pair = String::from_iter([punct.as_char(), first]);
                    punct.spacing() == Spacing::Alone
                        && FUSING.split(' ').any(|fusing| fusing == pair)
                }
            };
            text.extend(needs_space.then_some(' '));
            *text += &piece;
        }
        previous = Some(token);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rust's own longest-match lexing of operators, over proc-macro2's words.
    fn lexemes(code: &str) -> Vec<String> {
        let operators =
            ":: -> => <- .. ... ..= == != <= >= && || << >> <<= >>= += -= *= /= %= ^= &= |=";
        let (mut lexemes, mut joint) = (Vec::<String>::new(), false);
        for token in code.parse::<TokenStream>().unwrap() {
            let piece = token.to_string();
            match lexemes.last_mut() {
                Some(last)
                    if joint
                        && operators.split(' ').any(|known| known == format!("{last}{piece}")) =>
                {
                    *last += &piece
                }
                _ => lexemes.push(piece),
            }
            joint = matches!(token, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
        }
        lexemes
    }

    #[test]
    fn compacting_never_fuses_two_tokens() {
        let pieces = "a r b é 1 1. 0.5 'x' 'a \"s\" r#in # . .. ..= \
                      / * & && | < << > >= - -> = => : :: ! $ _ (a)";
        let pieces: Vec<_> = pieces.split(' ').collect();
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let code = (0..4).map(|_| *rng.choice(&pieces).unwrap()).collect::<Vec<_>>().join(" ");
            assert_eq!(lexemes(&compact(code.parse().unwrap())), lexemes(&code), "{code}");
        }
    }
}
