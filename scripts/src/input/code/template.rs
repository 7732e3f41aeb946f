//! Puts a model's reading code in the place of a template's `input!`, and keeps the rest.

use super::reading::{ReadingCode, reading_code};
use crate::input::infer::syntax;
use crate::input::model::{Model, ROOT};
use crate::input::source::{Function, Spot, called_macro, find_spot, mentions};
use proc_macro2::TokenTree;
use std::ops::Range;
use syn::spanned::Spanned;

/// The answer to the example that ships. It goes with the example.
const EXAMPLE_ANSWER: &str = r#"println!("{}", a.iter().sum::<i64>());"#;

#[derive(Clone, Copy, PartialEq)]
pub enum Printing {
    Direct,
    /// Through `#[fastout]`, where that cannot upset the template.
    Buffered,
}

/// A range of the template's bytes, and the text to put there.
type Edit = (Range<usize>, String);

/// A whole program that reads the input.
pub fn reading_program(model: &Model, printing: Printing) -> String {
    with_reading_code("fn main() {}\n", model, printing).expect("an empty `main` takes any code")
}

/// None if there is no telling where it belongs, or if the template needs its example's variables.
pub fn with_reading_code(template: &str, model: &Model, printing: Printing) -> Option<String> {
    let mut text = with_input_in_empty_main(template.replace("\r\n", "\n"))?;
    let file = syntax(&text).ok()?;
    let (functions, spot) = find_spot(&file)?;
    let block = if spot.is_one_data_set { model.shape.data_sets()? } else { ROOT };
    if spot.is_one_data_set && model.shape.count(block).is_none() {
        return None;
    }
    let source = spot.source.as_ref().map(|tokens| spelling(&text, tokens));
    let mut code = reading_code(model, block, source, &spot.taken);
    let is_buffered = printing == Printing::Buffered && can_buffer(&file, &functions, &spot);
    if is_buffered {
        code.imports.insert(0, "fastout");
    }
    let range = spot.statement.span().byte_range();
    let line_break = format!("\n{}", indent(&text, range.start));
    let mut edits = Vec::from_iter(import(&file, &text, &code.imports));
    if is_buffered {
        edits.push(attribute(&text, spot.function));
    }
    edits.push((range, code.text.trim_end().replace('\n', &line_break)));
    edits.extend(retire_example(&text, &functions, &spot, &code)?);
    // From the end, so that the other ranges stay true.
    edits.sort_by_key(|(range, _)| range.start);
    for (range, new) in edits.into_iter().rev() {
        text.replace_range(range, &new);
    }
    Some(if template.contains("\r\n") { text.replace('\n', "\r\n") } else { text })
}

/// A `main` with nothing in it, or only a `todo!`, is as good a spot as an `input!`.
fn with_input_in_empty_main(mut text: String) -> Option<String> {
    for item in syntax(&text).ok()?.items {
        let syn::Item::Fn(function) = item else { continue };
        let inside = function.block.brace_token.span.open().byte_range().end;
        match &function.block.stmts[..] {
            _ if function.sig.ident != "main" => {}
            [] if text[inside..].starts_with('\n') => text.insert_str(inside, "\n    input! {}"),
            [] => text.insert_str(inside, "\n    input! {}\n"),
            [only] if called_macro(only).is_some_and(|(name, _)| name == "todo") => {
                text.replace_range(only.span().byte_range(), "input! {}");
            }
            _ => {}
        }
    }
    Some(text)
}

/// `#[fastout]` holds back only its own function's `println!`s, and forbids those in closures.
fn can_buffer(file: &syn::File, functions: &[Function], spot: &Spot) -> bool {
    let Function { attributes, body, .. } = spot.function;
    let has_a_writer = ["BufWriter", "stdout"].iter().any(|name| mentions(file, name) > 0);
    let may_lose_output = ["spawn", "exit"].iter().any(|name| mentions(body, name) > 0);
    let has_closure = quote::quote!(#body).to_string().contains('|');
    let is_buffered = attributes.iter().any(|attribute| mentions(attribute, "fastout") > 0);
    !(has_a_writer || may_lose_output || has_closure || is_buffered || calls_any(body, functions))
}

fn calls_any(code: &dyn quote::ToTokens, functions: &[Function]) -> bool {
    functions.iter().any(|function| mentions(code, &function.signature.ident.to_string()) > 0)
}

fn attribute(text: &str, Function { visibility, signature, .. }: Function) -> Edit {
    let start = match visibility {
        syn::Visibility::Inherited => signature.span().byte_range().start,
        _ => visibility.span().byte_range().start,
    };
    (start..start, format!("#[fastout]\n{}", indent(text, start)))
}

/// Imports what the template does not, of these paths in proconio.
fn import(file: &syn::File, text: &str, paths: &[&str]) -> Option<Edit> {
    let is_import =
        |item: &&syn::Item| matches!(item, syn::Item::Use(_)) && mentions(item, "proconio") > 0;
    let imports = Vec::from_iter(file.items.iter().filter(is_import));
    let last = imports.last().map(|item| item.span().byte_range());
    if let [_] = imports[..]
        && let Some(range) = &last
        && text[range.clone()] == *"use proconio::input;"
    {
        return Some((range.clone(), use_line(paths)));
    }
    let is_imported = |path: &str| {
        let name = path.rsplit(':').next().unwrap_or(path);
        let has_markers = path.starts_with("marker") && text.contains("marker::*");
        has_markers || imports.iter().any(|item| mentions(item, name) > 0)
    };
    let missing = Vec::from_iter(paths.iter().copied().filter(|path| !is_imported(path)));
    let start = file.items.first()?.span().byte_range().start;
    match last {
        _ if missing.is_empty() => None,
        Some(Range { end, .. }) => Some((end..end, format!("\n{}", use_line(&missing)))),
        None => Some((start..start, format!("{}\n\n", use_line(&missing)))),
    }
}

/// `use proconio::{input, marker::{Chars, Usize1}};`
fn use_line(paths: &[&str]) -> String {
    let braced = |parts: &[&str]| match parts {
        [one] => one.to_string(),
        several => format!("{{{}}}", several.join(", ")),
    };
    let markers = Vec::from_iter(paths.iter().filter_map(|path| path.strip_prefix("marker::")));
    let joined = format!("marker::{}", braced(&markers));
    let mut parts =
        Vec::from_iter(paths.iter().copied().filter(|path| !path.starts_with("marker")));
    if !markers.is_empty() {
        parts.push(&*joined);
    }
    format!("use proconio::{};", braced(&parts))
}

/// Sets aside the statements that only show the example's variables, where those are gone.
/// None if some other statement needs one.
fn retire_example(
    text: &str,
    functions: &[Function],
    spot: &Spot,
    code: &ReadingCode,
) -> Option<Vec<Edit>> {
    let mut edits = Vec::new();
    for statement in spot.rest {
        let range = statement.span().byte_range();
        let is_gone =
            |name: &String| !code.variables.contains(name) && mentions(statement, name) > 0;
        if text[range.clone()] == *EXAMPLE_ANSWER {
            edits.push((text[..range.start].trim_end().len()..range.end, String::new()));
        } else if spot.variables.iter().any(is_gone) {
            let new = match &*called_macro(statement)?.0 {
                _ if calls_any(statement, functions) => return None,
                "todo" => "todo!();".into(),
                "print" | "println" => format!("/* {} */", &text[range.clone()]),
                _ => return None,
            };
            edits.push((range, new));
        }
    }
    Some(edits)
}

/// The white space that starts the line in which `offset` lies.
fn indent(text: &str, offset: usize) -> &str {
    let line = text[..offset].rsplit('\n').next().unwrap_or_default();
    &line[..line.len() - line.trim_start().len()]
}

fn spelling<'a>(text: &'a str, tokens: &[TokenTree]) -> &'a str {
    let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return "" };
    &text[first.span().byte_range().start..last.span().byte_range().end]
}
