//! The function that the site calls, and the types of its parameters.

use super::marked::{Marked, items};
use crate::input::source::{Obstacle, spell, typed_parameters};
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{GenericArgument, ImplItem, ImplItemFn, Item, PathArguments};

/// No problem nests its lists deeper, and aliases that name each other end here.
const DEEPEST_TYPE: usize = 12;

const NOT_RUST: &str = "the code between the LeetCode lines is not Rust";
const DESIGN: &str = "this is a design problem, and no rule can say which calls are valid";

/// The parameters of each function that could be the site's: one, unless a `pub` helper is unused.
pub struct Signature {
    pub choices: Vec<Vec<Parameter>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    /// How many lists lie around `item`. A linked list is one.
    pub depth: usize,
    pub item: Scalar,
    /// The items are the values of a tree or a linked list.
    pub nodes: Option<Nodes>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Scalar {
    /// With Rust's name for it.
    Integer(String),
    Real,
    Bool,
    Char,
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Nodes {
    List,
    Tree,
}

/// None for a solution that is not in LeetCode's frame. The error is why no input can be made.
pub fn signature(source: &str) -> Option<Result<Signature, Obstacle>> {
    let Some(items) = items(&source[Marked::find(source)?.inside]) else {
        return Some(Err(Obstacle::new(NOT_RUST)));
    };
    let readings =
        Vec::from_iter(entries(&items).into_iter().map(|entry| parameters(entry, &items)));
    let choices = Vec::from_iter(readings.iter().flatten().cloned());
    Some(match readings.into_iter().next() {
        None => Err(Obstacle::new(DESIGN)),
        Some(Err(fault)) if choices.is_empty() => Err(fault),
        Some(_) => Ok(Signature { choices }),
    })
}

/// The functions in the inherent `impl` blocks of a type.
pub fn members<'a>(items: &'a [Item], owner: &str) -> Vec<&'a ImplItemFn> {
    let mut functions = Vec::new();
    for item in items {
        if let Item::Impl(block) = item
            && block.trait_.is_none()
            && spell(&block.self_ty) == owner
        {
            functions.extend(block.items.iter().filter_map(|member| match member {
                ImplItem::Fn(function) => Some(function),
                _ => None,
            }));
        }
    }
    functions
}

/// The `pub fn`s of `Solution` that no other code calls, as the shared `main` picks them. A design
/// problem has none.
pub fn entries(items: &[Item]) -> Vec<&ImplItemFn> {
    let mut functions = members(items, "Solution");
    if functions.iter().any(|function| function.sig.ident == "new") {
        return Vec::new();
    }
    functions.retain(|function| is_public_function(function));
    if functions.iter().any(|function| !is_called_by_others(function, items)) {
        functions.retain(|function| !is_called_by_others(function, items));
    }
    functions
}

fn is_public_function(function: &ImplItemFn) -> bool {
    function.sig.receiver().is_none() && !matches!(function.vis, syn::Visibility::Inherited)
}

fn is_called_by_others(function: &ImplItemFn, items: &[Item]) -> bool {
    let is_test_module =
        |item: &Item| matches!(item, Item::Mod(module) if !module.attrs.is_empty());
    let calls_in = |code: &dyn ToTokens| calls(code.to_token_stream(), &function.sig.ident);
    let all_calls: usize =
        items.iter().filter(|item| !is_test_module(item)).map(|item| calls_in(item)).sum();
    all_calls > calls_in(function)
}

/// Counts `Self::name` and `Solution::name`. Tokens show what the syntax tree leaves inside macros.
fn calls(code: TokenStream, name: &Ident) -> usize {
    use TokenTree::{Group, Ident, Punct};
    let tokens = Vec::from_iter(code);
    let calls_from = |at: usize| match &tokens[at..] {
        [Ident(owner), Punct(_), Punct(_), Ident(called), ..] => {
            usize::from((owner == "Self" || owner == "Solution") && called == name)
        }
        [Group(group), ..] => calls(group.stream(), name),
        _ => 0,
    };
    (0..tokens.len()).map(calls_from).sum()
}

fn parameters(function: &ImplItemFn, items: &[Item]) -> Result<Vec<Parameter>, Obstacle> {
    let parameter = |(typed, number): (&syn::PatType, usize)| {
        let name = match &*typed.pat {
            syn::Pat::Ident(variable) => variable.ident.to_string().replace("r#", ""),
            _ => format!("argument{number}"),
        };
        let name = name.strip_prefix('_').unwrap_or(&name);
        let unsupported = || Obstacle::new(format!("the type of `{name}` is not supported"));
        parameter(name, &typed.ty, items).ok_or_else(unsupported)
    };
    typed_parameters(&function.sig).zip(1..).map(parameter).collect()
}

fn parameter<'a>(name: &str, mut rust: &'a syn::Type, items: &'a [Item]) -> Option<Parameter> {
    let mut depth = 0;
    for _ in 0..DEEPEST_TYPE {
        let last = match rust {
            syn::Type::Reference(reference) => {
                rust = &reference.elem;
                continue;
            }
            syn::Type::Slice(slice) => {
                (rust, depth) = (&slice.elem, depth + 1);
                continue;
            }
            syn::Type::Path(named) => named.path.segments.last()?,
            _ => return None,
        };
        let word = last.ident.to_string();
        let (item, nodes) = match &*word {
            "i32" | "i64" | "u32" | "u64" | "usize" => (Scalar::Integer(word), None),
            "f64" => (Scalar::Real, None),
            "bool" => (Scalar::Bool, None),
            "char" => (Scalar::Char, None),
            "String" => (Scalar::Text, None),
            "ListNode" => (Scalar::Integer("i32".into()), Some(Nodes::List)),
            "TreeNode" => (Scalar::Integer("i32".into()), Some(Nodes::Tree)),
            "Vec" | "Option" | "Box" | "Rc" | "RefCell" => {
                (rust, depth) = (inner(&last.arguments)?, depth + usize::from(word == "Vec"));
                continue;
            }
            _ => {
                rust = items.iter().find_map(|item| match item {
                    Item::Type(alias) if alias.ident == word => Some(&*alias.ty),
                    _ => None,
                })?;
                continue;
            }
        };
        let depth = depth + usize::from(nodes.is_some());
        return Some(Parameter { name: name.into(), depth, item, nodes });
    }
    None
}

/// The `T` of `<T>`.
fn inner(arguments: &PathArguments) -> Option<&syn::Type> {
    let PathArguments::AngleBracketed(angled) = arguments else { return None };
    if let GenericArgument::Type(inner) = angled.args.first()? { Some(inner) } else { None }
}
