//! The function that the site calls, and the types of its parameters.

use super::marked::{Marked, items};
use quote::ToTokens;
use std::fmt;
use syn::{FnArg, GenericArgument, ImplItem, ImplItemFn, Item, PathArguments};

/// No problem nests its lists deeper, and aliases that name each other end here.
const DEEPEST_TYPE: usize = 12;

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

/// Why no input can be made from the code.
#[derive(Clone, Debug, PartialEq)]
pub enum Unsupported {
    Unparsed,
    Design,
    Parameter(String),
}

impl fmt::Display for Unsupported {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Unsupported::Unparsed => write!(f, "the code between the LeetCode lines is not Rust"),
            Unsupported::Design => {
                write!(f, "this is a design problem, and no rule can say which calls are valid")
            }
            Unsupported::Parameter(name) => write!(f, "the type of `{name}` is not supported"),
        }
    }
}

/// None for a solution that is not in LeetCode's frame.
pub fn signature(source: &str) -> Option<Result<Signature, Unsupported>> {
    let items = items(&source[Marked::find(source)?.inside]);
    Some(items.ok_or(Unsupported::Unparsed).and_then(|items| {
        let (mut choices, mut first_fault) = (Vec::new(), None);
        for entry in entries(&items) {
            match parameters(entry, &items) {
                Ok(parameters) => choices.push(parameters),
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
        }
        match choices.is_empty() {
            true => Err(first_fault.unwrap_or(Unsupported::Design)),
            false => Ok(Signature { choices }),
        }
    }))
}

/// The functions in the inherent `impl` blocks of a type.
pub fn members<'a>(items: &'a [Item], owner: &str) -> Vec<&'a ImplItemFn> {
    let blocks = items.iter().filter_map(|item| match item {
        Item::Impl(block) if block.trait_.is_none() => Some(block),
        _ => None,
    });
    let own = blocks.filter(|block| block.self_ty.to_token_stream().to_string() == owner);
    let function = |item: &'a ImplItem| if let ImplItem::Fn(own) = item { Some(own) } else { None };
    own.flat_map(|block| &block.items).filter_map(function).collect()
}

/// The `pub fn`s of `Solution` that no other code calls, as the shared `main` picks them. A design
/// problem has none.
pub fn entries(items: &[Item]) -> Vec<&ImplItemFn> {
    let mut entries = members(items, "Solution");
    if entries.iter().any(|own| own.sig.ident == "new") {
        return Vec::new();
    }
    entries.retain(|own| {
        own.sig.receiver().is_none() && !matches!(own.vis, syn::Visibility::Inherited)
    });
    let is_test = |item: &&Item| matches!(item, Item::Mod(own) if !own.attrs.is_empty());
    // With a space after every name, also the last in a list of arguments.
    let spaced = |code: &dyn ToTokens| code.to_token_stream().to_string().replace(')', " )");
    let code: String = items.iter().filter(|item| !is_test(item)).map(|own| spaced(own)).collect();
    let is_called = |own: &&ImplItemFn| {
        let paths = ["Self", "Solution"].map(|owner| format!("{owner} :: {} ", own.sig.ident));
        let calls = |code: &str| paths.iter().map(|path| code.matches(path).count()).sum::<usize>();
        calls(&code) > calls(&spaced(own))
    };
    if !entries.iter().all(is_called) {
        entries.retain(|own| !is_called(own));
    }
    entries
}

fn parameters(function: &ImplItemFn, items: &[Item]) -> Result<Vec<Parameter>, Unsupported> {
    let typed = function.sig.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(typed) => Some(typed),
        FnArg::Receiver(_) => None,
    });
    let parameter = |(typed, number): (&syn::PatType, usize)| {
        let name = match &*typed.pat {
            syn::Pat::Ident(own) => own.ident.to_string().replace("r#", ""),
            _ => format!("argument{number}"),
        };
        let name = name.strip_prefix('_').unwrap_or(&name);
        parameter(name, &typed.ty, items).ok_or_else(|| Unsupported::Parameter(name.into()))
    };
    typed.zip(1..).map(parameter).collect()
}

fn parameter<'a>(name: &str, mut rust: &'a syn::Type, items: &'a [Item]) -> Option<Parameter> {
    let mut depth = 0;
    for _ in 0..DEEPEST_TYPE {
        let last = match rust {
            syn::Type::Reference(own) => {
                rust = &own.elem;
                continue;
            }
            syn::Type::Slice(own) => {
                (rust, depth) = (&own.elem, depth + 1);
                continue;
            }
            syn::Type::Path(own) => own.path.segments.last()?,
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
    let PathArguments::AngleBracketed(own) = arguments else { return None };
    if let GenericArgument::Type(inner) = own.args.first()? { Some(inner) } else { None }
}
