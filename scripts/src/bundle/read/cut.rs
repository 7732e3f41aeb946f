//! Cuts one crate's items into the units of a [`Graph`].

use crate::bundle::code::graph::{EXPORTS, Graph, Id, Kind, ROOT};
use crate::bundle::code::imports::{self, GLOB, Import};
use crate::bundle::code::mentions::{ABSOLUTE, Expansion, Mentions, header_paths};
use crate::bundle::code::tokens::{all_names, compact, flat, is_word, name};
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use std::collections::{HashMap, HashSet};
use syn::{ImplItem, Item, TraitItem};

/// The traits that edition 2021 added to the prelude, each with its method.
pub const NEWER_PRELUDE: [([&str; 3], &str); 3] = [
    (["std", "convert", "TryFrom"], "try_from"),
    (["std", "convert", "TryInto"], "try_into"),
    (["std", "iter", "FromIterator"], "from_iter"),
];

pub struct Cutter<'a> {
    pub graph: &'a mut Graph,
    pub krate: Id,
    /// The modules of its inlined dependencies, by the names it knows them by.
    pub externs: HashMap<String, String>,
    /// It counts on the prelude of edition 2021, and the judge may use 2018.
    pub needs_newer_prelude: bool,
    /// Edition 2015: a `use` path starts at the crate's top.
    pub imports_from_top: bool,
}

impl Cutter<'_> {
    pub fn cut(mut self, items: Vec<Item>) {
        let (first, mut prelude) = (self.graph.units.len(), Vec::new());
        if self.krate != ROOT {
            self.graph.add(self.krate, Kind::Module, EXPORTS, quote!(#[macro_use] pub(crate)));
            self.graph.add_use(
                self.krate,
                quote!(pub(crate)),
                vec![Import::new(&[EXPORTS], GLOB)],
                false,
            );
            prelude.push(Import::new(&["std"], "alloc"));
        }
        for item in items {
            self.item(self.krate, item, &mut prelude);
        }
        prelude.extend(
            self.externs.iter().map(|(name, module)| Import::new(&["crate", module], name)),
        );
        prelude.extend(
            NEWER_PRELUDE
                .iter()
                .filter(|_| self.needs_newer_prelude)
                .map(|(path, _)| Import::new(path, path[2])),
        );
        prelude.sort_by(|a, b| a.path.cmp(&b.path));
        prelude.dedup();
        for id in [self.krate].into_iter().chain(first..self.graph.units.len()) {
            match self.graph[id].kind {
                Kind::Module if self.graph[id].name != EXPORTS => {
                    // The crates are modules of the root already.
                    let is_free = |import: &&Import| {
                        let is_crate = id == ROOT && self.externs.contains_key(&import.name);
                        import.name == GLOB || !(is_crate || self.has_type(id, &import.name))
                    };
                    let missing = prelude.iter().filter(is_free).cloned().collect();
                    self.graph.add_use(id, TokenStream::new(), missing, true);
                }
                Kind::Call { .. } => self.expand(id),
                _ => {}
            }
        }
    }

    /// A function of the same name as a crate does not hide it.
    fn has_type(&self, module: Id, name: &str) -> bool {
        let is_function = |id: Id| {
            flat(self.graph[id].tokens.clone())
                .iter()
                .any(|token| is_word(Some(token), &["fn", "macro_rules"]))
        };
        self.graph.named(module, name).iter().any(|&id| !is_function(id))
    }

    fn item(&mut self, module: Id, mut item: Item, prelude: &mut Vec<Import>) {
        let tokens = match &item {
            Item::Mod(_) if self.krate != ROOT => TokenStream::new(),
            _ => item.to_token_stream(),
        };
        let whole = tokens.clone();
        let id = match &mut item {
            Item::Mod(syn::ItemMod { attrs, .. })
                if attrs.iter().any(|attribute| is_never(attribute.meta.to_token_stream())) =>
            {
                self.graph.add(module, Kind::Off, "", TokenStream::new())
            }
            _ if is_off(tokens.clone()) => {
                self.graph.add(module, Kind::Off, "", TokenStream::new())
            }
            Item::Mod(syn::ItemMod { attrs, vis, ident, content, .. }) => {
                let kept = attrs.iter().filter(|attribute| {
                    matches!(attribute.style, syn::AttrStyle::Outer)
                        || attribute.path().is_ident("cfg")
                });
                let kept = kept.map(|attribute| &attribute.meta);
                let id =
                    self.graph.add(module, Kind::Module, &name(ident), quote!(#(#[#kept])* #vis));
                content
                    .take()
                    .into_iter()
                    .flat_map(|content| content.1)
                    .for_each(|item| self.item(id, item, prelude));
                id
            }
            Item::Use(declaration) => {
                let (attrs, vis) = (&declaration.attrs, &declaration.vis);
                self.declare(module, quote!(#(#attrs)* #vis), imports::leaves(declaration))
            }
            Item::ExternCrate(declaration) => self.extern_crate(module, declaration, prelude),
            Item::Trait(definition) => {
                let members = std::mem::take(&mut definition.items);
                let id = self.graph.add(
                    module,
                    Kind::Trait,
                    &name(&definition.ident),
                    without_body(definition),
                );
                for member in members {
                    match &member {
                        TraitItem::Fn(method) => self.member(
                            id,
                            Some(&method.sig.ident),
                            method.default.is_some(),
                            &member,
                        ),
                        _ => self.member(id, None, false, &member),
                    }
                }
                id
            }
            Item::Impl(block) => {
                let members = std::mem::take(&mut block.items);
                let of_trait = block.trait_.is_some();
                let tokens = without_body(block);
                let header: Vec<_> = tokens
                    .clone()
                    .into_iter()
                    .skip_while(|token| !is_word(Some(token), &["impl"]))
                    .skip(1)
                    .collect();
                let id = self.graph.add(
                    module,
                    Kind::Impl { header: header_paths(&header), of_trait },
                    "",
                    tokens,
                );
                for member in members {
                    match &member {
                        ImplItem::Fn(method) => {
                            self.member(id, Some(&method.sig.ident), !of_trait, &member)
                        }
                        ImplItem::Const(constant) => {
                            self.member(id, Some(&constant.ident), !of_trait, &member)
                        }
                        _ => self.member(id, None, false, &member),
                    }
                }
                id
            }
            Item::Macro(definition) if definition.ident.is_some() => {
                self.macro_rules(module, definition)
            }
            Item::Macro(_) => {
                self.graph.add(module, Kind::Call { headers: Vec::new() }, "", tokens)
            }
            Item::Type(alias) => {
                let kind = Kind::Alias(Mentions::of(alias.ty.to_token_stream()).paths);
                self.graph.add(module, kind, &name(&alias.ident), tokens)
            }
            Item::Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, .. })
            | Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Union(syn::ItemUnion { ident, .. })
            | Item::Const(syn::ItemConst { ident, .. })
            | Item::Static(syn::ItemStatic { ident, .. })
                if ident != "_" =>
            {
                self.graph.add(module, Kind::Item, &name(ident), tokens)
            }
            _ => self.graph.add(module, Kind::Anonymous, "", tokens),
        };
        self.locate(id, whole);
    }

    fn member(
        &mut self,
        parent: Id,
        ident: Option<&syn::Ident>,
        optional: bool,
        member: &impl ToTokens,
    ) {
        let tokens = member.to_token_stream();
        let kind = if is_off(tokens.clone()) { Kind::Off } else { Kind::Member { optional } };
        let ident = ident.filter(|_| !matches!(kind, Kind::Off));
        let id = self.graph.add(parent, kind, &ident.map(name).unwrap_or_default(), tokens.clone());
        self.locate(id, tokens);
    }

    fn locate(&mut self, id: Id, tokens: TokenStream) {
        if let (ROOT, [first, .., last]) = (self.krate, &flat(tokens)[..]) {
            self.graph.units[id].range =
                Some(first.span().byte_range().start..last.span().byte_range().end);
        }
    }

    /// An import of a crate itself has to become an import of its module.
    fn declare(&mut self, module: Id, prefix: TokenStream, written: Vec<Import>) -> Id {
        let mut imports = written.clone();
        imports.retain_mut(|import| {
            let path =
                import.path.strip_prefix(&[ABSOLUTE.into()]).unwrap_or(&import.path).to_vec();
            let Some(first) = path.first().map(String::as_str) else { return true };
            match self.externs.get(first) {
                Some(own) if module == ROOT && path.len() == 1 && import.name == *own => {
                    return false;
                }
                Some(own)
                    if path.len() < import.path.len() || path.len() == 1 && import.name != GLOB =>
                {
                    import.path = [&["crate".into(), own.clone()], &path[1..]].concat();
                }
                None if self.imports_from_top
                    && !["crate", "self", "super", "std", "core", "alloc"].contains(&first) =>
                {
                    import.path =
                        [&["crate".into(), self.graph[self.krate].name.clone()], &path[..]]
                            .concat();
                }
                _ => {}
            }
            true
        });
        let edited = imports != written;
        self.graph.add_use(module, prefix, imports, edited)
    }

    fn extern_crate(
        &mut self,
        module: Id,
        declaration: &syn::ItemExternCrate,
        prelude: &mut Vec<Import>,
    ) -> Id {
        let (krate, vis) = (name(&declaration.ident), &declaration.vis);
        let alias = declaration.rename.as_ref().map_or(krate.clone(), |rename| name(&rename.1));
        let own = if krate == "self" && self.krate != ROOT {
            Some(self.graph[self.krate].name.clone())
        } else {
            self.externs.get(&krate).cloned()
        };
        let Some(own) = own else {
            let stays = self.krate == ROOT || !["std", "core", "alloc"].contains(&krate.as_str());
            return self.graph.add(
                module,
                if stays { Kind::Anonymous } else { Kind::Off },
                "",
                declaration.to_token_stream(),
            );
        };
        if declaration.attrs.iter().any(|attribute| attribute.path().is_ident("macro_use")) {
            prelude.push(Import::new(&["crate", &own, EXPORTS], GLOB));
        }
        let import = Import::new(&["crate", &own], &alias);
        prelude.extend((module == self.krate && alias != krate).then(|| import.clone()));
        self.graph.add_use(
            module,
            quote!(#vis),
            Vec::from_iter((module != ROOT || alias != own).then_some(import)),
            true,
        )
    }

    fn macro_rules(&mut self, module: Id, definition: &mut syn::ItemMacro) -> Id {
        let name = definition.ident.as_ref().map(name).unwrap_or_default();
        let exported = definition
            .attrs
            .extract_if(.., |attribute| attribute.path().is_ident("macro_export"))
            .count()
            > 0;
        let home = self.graph.named(self.krate, EXPORTS).first().copied().filter(|_| exported);
        let id =
            self.graph.add(home.unwrap_or(module), Kind::Macro, "", definition.to_token_stream());
        self.graph.macros.entry((self.krate, name.clone())).or_default().push(id);
        if let Some(home) = home {
            let attrs = &definition.attrs;
            self.graph.add_use(
                home,
                quote!(#(#attrs)* pub(crate)),
                vec![Import::new(&[&name], &name)],
                false,
            );
        } else if exported {
            self.graph.define(ROOT, &name, id);
        }
        id
    }

    /// Learns which names and impls a macro call adds, from its arguments and the macros it calls.
    fn expand(&mut self, call: Id) {
        let (mut expansion, mut seen) = (Expansion::default(), HashSet::new());
        expansion.scan(self.graph[call].tokens.clone());
        while let Some(name) = expansion.calls.pop() {
            let definitions = self
                .graph
                .macros
                .iter()
                .filter(|entry| entry.0.1 == name)
                .flat_map(|entry| entry.1);
            definitions
                .filter(|&&id| seen.insert(id))
                .for_each(|&id| expansion.scan(self.graph[id].tokens.clone()));
        }
        let arguments = all_names(self.graph[call].tokens.clone());
        let scope = self.graph[call].scope;
        let fits = |name: &str| match name.starts_with(char::is_uppercase) {
            true => expansion.names_in_upper_case,
            false => expansion.names_in_lower_case,
        };
        let is_new = |name: &String| fits(name) && self.graph.named(scope, name).is_empty();
        let names: Vec<_> = arguments.into_iter().filter(is_new).chain(expansion.names).collect();
        names.iter().for_each(|name| self.graph.define(scope, name, call));
        self.graph.units[call].kind = match names.is_empty() && expansion.headers.is_empty() {
            true => Kind::Anonymous,
            false => Kind::Call { headers: expansion.headers },
        };
    }
}

/// Whether the attributes in front say that this is never compiled on a judge.
fn is_off(tokens: TokenStream) -> bool {
    let mut tokens = tokens.into_iter();
    while let (Some(TokenTree::Punct(_)), Some(TokenTree::Group(attribute))) =
        (tokens.next(), tokens.next())
    {
        if is_never(attribute.stream()) {
            return true;
        }
    }
    false
}

fn is_never(attribute: TokenStream) -> bool {
    ["cfg(any())", "cfg(test)", "test"].contains(&compact(attribute).as_str())
}

fn without_body(item: &impl ToTokens) -> TokenStream {
    let mut tokens = flat(item.to_token_stream());
    tokens.pop();
    tokens.into_iter().collect()
}
