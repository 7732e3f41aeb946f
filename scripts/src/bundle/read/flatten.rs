//! A crate as one text: each `mod NAME;` is given its file's contents, found by rustc's rules.

use crate::bundle::code::tokens::{flat, is_braces, is_punct, is_word, name};
use crate::text::read_source;
use anyhow::{Context, Result, anyhow, bail, ensure};
use proc_macro2::{TokenStream, TokenTree};
use std::ops::Range;
use std::path::{Path, PathBuf};

const DEEPEST: usize = 40;

pub struct Flat {
    pub text: String,
    /// The parts of `text` that came from other files.
    pub inlined: Vec<Range<usize>>,
}

pub fn flatten(root: &Path) -> Result<Flat> {
    file(root, root.parent().unwrap_or(root).to_owned(), 0)
}

/// With the top file's text as `edit` gives it back.
pub fn flatten_edited(root: &Path, edit: fn(String) -> String) -> Result<Flat> {
    let source = read_source(root).with_context(|| root.display().to_string())?;
    with_modules(root, edit(source), root.parent().unwrap_or(root).to_owned(), 0)
}

/// `children` is the folder that holds this file's modules.
fn file(path: &Path, children: PathBuf, depth: usize) -> Result<Flat> {
    ensure!(depth < DEEPEST, "{} is a module of itself", path.display());
    let source = read_source(path).with_context(|| path.display().to_string())?;
    with_modules(path, source, children, depth)
}

fn with_modules(path: &Path, source: String, children: PathBuf, depth: usize) -> Result<Flat> {
    let mut bodies = Vec::new();
    // Most files declare no module, and lexing is the larger part of the work.
    let declares = |(at, _): (usize, &str)| {
        source[at..].split(['{', '(', '.']).next().is_some_and(|rest| rest.contains(';'))
    };
    if source
        .match_indices("mod")
        .filter(|found| source[found.0 + 3..].starts_with(char::is_whitespace))
        .any(declares)
    {
        let tokens = source.parse().map_err(|error| anyhow!("{}: {error}", path.display()))?;
        find(tokens, path.parent().unwrap_or(path), &children, depth, &mut bodies)?;
    }
    let (mut flat, mut copied) = (Flat { text: String::new(), inlined: Vec::new() }, 0);
    for (semicolon, body) in bodies {
        flat.text += &source[copied..semicolon];
        let start = flat.text.len();
        flat.text += &format!(" {{\n{}\n}}", body.trim_end());
        flat.inlined.push(start..flat.text.len());
        copied = semicolon + 1;
    }
    flat.text += &source[copied..];
    Ok(flat)
}

/// Collects each declaration's semicolon and contents. `#[path]` is relative to `base`.
fn find(
    tokens: TokenStream,
    base: &Path,
    children: &Path,
    depth: usize,
    bodies: &mut Vec<(usize, String)>,
) -> Result<()> {
    let tokens = flat(tokens);
    let (mut explicit, mut conditional) = (None, false);
    for (at, token) in tokens.iter().enumerate() {
        let module = match &tokens[..at] {
            [.., keyword, TokenTree::Ident(ident)] if is_word(Some(keyword), &["mod"]) => {
                Some(name(ident))
            }
            _ => None,
        };
        match (token, module) {
            (TokenTree::Group(group), module) if is_braces(token) => match module {
                Some(module) => {
                    let inner =
                        explicit.as_ref().map_or(children.join(module), |path| base.join(path));
                    find(group.stream(), &inner, &inner, depth, bodies)?;
                }
                None => find(group.stream(), base, children, depth, bodies)?,
            },
            (TokenTree::Group(attribute), _) if at > 0 && is_punct(tokens.get(at - 1), '#') => {
                let attribute = flat(attribute.stream());
                conditional |= is_word(attribute.first(), &["cfg"]);
                if is_word(attribute.first(), &["path"]) {
                    explicit = Some(
                        syn::parse2::<syn::LitStr>(attribute.into_iter().skip(2).collect())?
                            .value(),
                    );
                }
                continue;
            }
            (TokenTree::Punct(end), Some(module)) if end.as_char() == ';' => {
                let (own, plain) = (children.join(&module), children.join(format!("{module}.rs")));
                let (path, children) = match explicit.as_ref().map(|path| base.join(path)) {
                    Some(path) => (path.clone(), path.parent().unwrap_or(base).to_owned()),
                    None if own.join("mod.rs").exists() => (own.join("mod.rs"), own),
                    None => (plain, own),
                };
                if path.exists() {
                    bodies.push((
                        end.span().byte_range().start,
                        file(&path, children, depth + 1)?.text,
                    ));
                } else if !conditional {
                    bail!("there is no file for `mod {module};` at {}", path.display());
                }
            }
            _ if !is_punct(Some(token), ';') => continue,
            _ => {}
        }
        (explicit, conditional) = (None, false);
    }
    Ok(())
}
