//! The site's stub, made again from a solution, for another solution to start from.

use super::marked::items;
use super::signature::{entries, members};
use crate::input::source::spell;
use syn::spanned::Spanned;
use syn::{ImplItemFn, Item};

/// The signatures of `code`, with the imports and aliases that they name. None if it has none.
pub fn stub(code: &str) -> Option<String> {
    let items = items(code)?;
    let (owner, functions, mut stub) = match entries(&items).first() {
        Some(&entry) => ("Solution".into(), vec![entry], String::new()),
        None => {
            let owner = designed_struct(&items)?;
            let mut methods = members(&items, &owner);
            methods.retain(|method| method.sig.ident == "new" || method.sig.receiver().is_some());
            (owner.clone(), methods, format!("struct {owner} {{}}\n\n"))
        }
    };
    let text = |part: &dyn Spanned| code.get(part.span().byte_range()).unwrap_or_default();
    let function = |method: &&ImplItemFn| {
        let head = format!("{} {}", text(&method.vis), text(&method.sig));
        format!("    {} {{\n        todo!()\n    }}\n", head.trim_start())
    };
    let functions: Vec<_> = functions.iter().map(function).collect();
    stub += &format!("impl {owner} {{\n{}}}\n", functions.join("\n"));
    // Aliases first, since they may be what needs an import.
    for item in items.iter().rev() {
        if matches!(item, Item::Type(alias) if names(&stub, &alias.ident.to_string())) {
            stub = format!("{}\n\n{stub}", text(item));
        }
    }
    let is_needed = |item: &&Item| {
        let brings = |name: &&str| names(text(item), name) && names(&stub, name);
        matches!(item, Item::Use(_)) && ["Rc", "RefCell"].iter().any(brings)
    };
    let imports: String =
        items.iter().filter(is_needed).map(|import| [text(import), "\n"].concat()).collect();
    Some(if imports.is_empty() { stub } else { format!("{imports}\n{stub}") })
}

/// The struct with a `new` that no other struct or `impl` makes use of.
fn designed_struct(items: &[Item]) -> Option<String> {
    let mut owned = Vec::new();
    for item in items {
        match item {
            Item::Struct(named) => owned.push((named.ident.to_string(), spell(&named.fields))),
            Item::Impl(block) => owned.push((spell(&block.self_ty), spell(block))),
            _ => {}
        }
    }
    let has_new =
        |name: &&String| members(items, name).iter().any(|member| member.sig.ident == "new");
    let is_used =
        |name: &&String| owned.iter().any(|(owner, code)| owner != *name && names(code, name));
    owned.iter().map(|entry| &entry.0).filter(has_new).min_by_key(is_used).cloned()
}

fn names(code: &str, name: &str) -> bool {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
}
