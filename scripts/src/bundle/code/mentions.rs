//! What a piece of code names. It is read from tokens, so that macros hide nothing.

use super::imports::{self, Import};
use super::tokens::{absolute_path, flat, is_braces, is_punct, is_word, name, starts_with_colons};
use proc_macro2::{TokenStream, TokenTree};

pub type Path = Vec<String>;

/// The first segment of a path that began with `::`.
pub const ABSOLUTE: &str = "";

#[derive(Default)]
pub struct Mentions {
    pub paths: Vec<Path>,
    pub macros: Vec<Path>,
    /// Methods and associated items, whose owners only the compiler could tell.
    pub members: Vec<String>,
    /// From `use` declarations in function bodies and macros.
    pub imports: Vec<Import>,
}

impl Mentions {
    pub fn of(tokens: TokenStream) -> Mentions {
        let mut mentions = Mentions::default();
        mentions.scan(&flat(tokens), true);
        mentions
    }

    fn scan(&mut self, tokens: &[TokenTree], outermost: bool) {
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let before = |steps: usize| at.checked_sub(steps).map(|index| &tokens[index]);
            let mut next = at + 1;
            match token {
                TokenTree::Group(group) => self.scan(&flat(group.stream()), false),
                TokenTree::Literal(literal) => self.scan_format_string(&literal.to_string()),
                TokenTree::Punct(_) => {}
                TokenTree::Ident(_) if is_punct(before(1), '$') || is_punct(before(1), '\'') => {}
                TokenTree::Ident(word) if word == "use" => {
                    let length = tokens[at..]
                        .iter()
                        .position(|token| is_punct(Some(token), ';'))
                        .map_or(0, |end| end + 1);
                    if let Ok(declaration) =
                        syn::parse2(tokens[at..at + length].iter().cloned().collect())
                    {
                        self.imports.extend(imports::leaves(&declaration));
                        next = at + length;
                    }
                }
                // A function inside a macro or a body may override a trait's, which must then stay.
                TokenTree::Ident(word) if is_word(before(1), &["fn"]) => {
                    self.members.extend((!outermost).then(|| name(word)))
                }
                TokenTree::Ident(word) if is_punct(before(1), '.') && !is_punct(before(2), '.') => {
                    let called = matches!(tokens.get(next), Some(TokenTree::Group(_)))
                        || starts_with_colons(&tokens[next..]);
                    self.members.extend(called.then(|| name(word)));
                }
                TokenTree::Ident(word) => {
                    let mut path = vec![name(word)];
                    let is_keyword = starts_with_colons(&tokens[next..])
                        && absolute_path(tokens, next).is_some();
                    while let (false, true, Some(TokenTree::Ident(segment))) =
                        (is_keyword, starts_with_colons(&tokens[next..]), tokens.get(next + 2))
                    {
                        path.push(name(segment));
                        next += 3;
                    }
                    if at >= 2 && starts_with_colons(&tokens[at - 2..]) {
                        self.members.extend(path.clone());
                        path.insert(0, ABSOLUTE.into());
                    }
                    let is_macro = is_punct(tokens.get(next), '!')
                        && matches!(tokens.get(next + 1), Some(TokenTree::Group(_)));
                    if is_macro { self.macros.push(path) } else { self.paths.push(path) }
                }
            }
            at = next;
        }
    }

    /// `"{MOD}"` and `"{:WIDTH$}"` are uses.
    fn scan_format_string(&mut self, literal: &str) {
        for braces in literal.split('{').skip(1).filter_map(|rest| rest.split_once('}')) {
            let words = braces.0.split(|c: char| !c.is_alphanumeric() && c != '_');
            let names = words.map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()));
            self.paths.extend(names.filter(|name| !name.is_empty()).map(|name| vec![name.into()]));
        }
    }
}

/// What a macro's body or arguments would add to a module.
#[derive(Default)]
pub struct Expansion {
    pub names: Vec<String>,
    /// Some function's or module's name is an argument.
    pub names_in_lower_case: bool,
    /// Some type's or constant's name is.
    pub names_in_upper_case: bool,
    /// For each impl, the paths in its trait and its type.
    pub headers: Vec<Vec<Path>>,
    pub calls: Vec<String>,
}

impl Expansion {
    pub fn scan(&mut self, tokens: TokenStream) {
        let (tokens, mut at) = (flat(tokens), 0);
        while let Some(token) = tokens.get(at) {
            let rest = &tokens[at + 1..];
            let header = rest
                .iter()
                .position(|token| is_braces(token) || is_punct(Some(token), ';'))
                .unwrap_or(rest.len());
            at += 1;
            match token {
                TokenTree::Group(group) => self.scan(group.stream()),
                TokenTree::Ident(word) if word == "impl" => {
                    self.headers.push(header_paths(&rest[..header]));
                    at += header + 1;
                }
                _ if is_word(
                    Some(token),
                    &["fn", "struct", "enum", "union", "trait", "type", "const", "static", "mod"],
                ) =>
                {
                    match rest
                        .iter()
                        .find(|token| !is_word(Some(token), &["mut", "ref", "fn", "unsafe"]))
                    {
                        Some(TokenTree::Ident(ident)) => self.names.push(name(ident)),
                        other if is_word(Some(token), &["fn", "mod"]) => {
                            self.names_in_lower_case |= is_punct(other, '$')
                        }
                        other => self.names_in_upper_case |= is_punct(other, '$'),
                    }
                    at += header + 1;
                }
                TokenTree::Ident(word) if is_punct(rest.first(), '!') => {
                    self.calls.push(name(word))
                }
                _ => {}
            }
        }
    }
}

/// The paths in what follows `impl`, less its generic parameters and its bounds.
pub fn header_paths(header: &[TokenTree]) -> Vec<Path> {
    let (mut depth, mut start, mut parameters) = (0, 0, Vec::new());
    while let Some(token) =
        header.get(start).filter(|&token| depth > 0 || (start == 0 && is_punct(Some(token), '<')))
    {
        let before = header.get(start.wrapping_sub(1));
        depth += i32::from(is_punct(Some(token), '<'))
            - i32::from(is_punct(Some(token), '>') && !is_punct(before, '-'));
        if depth == 1
            && (is_punct(before, '<') || is_punct(before, ',') || is_word(before, &["const"]))
        {
            parameters.push(token.to_string());
        }
        start += 1;
    }
    let subject = header[start..].iter().take_while(|token| !is_word(Some(token), &["where"]));
    let mut paths = Mentions::of(subject.cloned().collect()).paths;
    paths.retain(|path| !parameters.contains(&path[0]));
    paths
}
