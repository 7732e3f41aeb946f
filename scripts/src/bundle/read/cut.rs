//! Cuts one crate's items into the units of a [`Graph`].

use super::{calls, prelude};
use crate::bundle::code::cfg;
use crate::bundle::code::graph::{EXPORTS, Form, Graph, Id, ROOT};
use crate::bundle::code::imports::{self, ABSOLUTE, Externs, GLOB, Import};
use crate::bundle::code::items::{self, RawItem};
use crate::bundle::code::lexer::{lex, lex_at};
use crate::bundle::code::mentions::{Mentions, header_paths};
use crate::bundle::code::token::{
    Token, Tokens, as_written, has_word, is_macro_call, outside_brackets,
};
use crate::bundle::code::token::{paired, text_at, text_before, word_at};

pub struct Cutter<'a> {
    pub graph: &'a mut Graph,
    pub krate: Id,
    pub externs: &'a Externs,
    /// Edition 2015: a `use` path starts at the crate's top.
    pub imports_from_top: bool,
    /// What each of its modules can name without an import.
    pub prelude: Vec<Import>,
}

impl Cutter<'_> {
    pub fn cut_solution(self, tokens: Tokens) {
        self.cut(items::split(tokens), 0);
    }

    /// `tokens` are the crate as `mod NAME { … }`.
    pub fn cut_crate(mut self, tokens: Tokens) {
        let (head, items) = RawItem { tokens, keyword_at: 0 }.open().unwrap_or_default();
        let (top, first) = (self.krate, self.graph.units.len());
        (self.graph.units[top].tokens, self.graph.units[top].head) = (tokens, head);
        let exports = lex(&format!("\n#[macro_use]\npub(crate) mod {EXPORTS} {{\n}}"));
        let id = self.graph.add(top, Form::Module, EXPORTS, exports);
        self.graph.units[id].head = &exports[..exports.len() - 1];
        prelude::declare(self.graph, top, "pub(crate) ", vec![Import::new(&[EXPORTS], GLOB)]);
        self.prelude.push(Import::new(&["std"], "alloc"));
        self.cut(items, first);
    }

    /// The crate's units will be those from `first` on.
    fn cut(mut self, items: Vec<RawItem>, first: Id) {
        items.into_iter().for_each(|item| self.item(self.krate, item));
        let units: Vec<_> = (first..self.graph.units.len())
            .filter(|&id| id != self.krate && self.graph[id].krate == self.krate)
            .collect();
        let is_written = |id: &&Id| self.graph.is_module(**id) && self.graph[**id].name != EXPORTS;
        let modules: Vec<_> =
            units.iter().filter(is_written).copied().chain([self.krate]).collect();
        prelude::spread(self.graph, &modules, self.externs, self.prelude);
        calls::learn(self.graph, &units);
    }

    fn item(&mut self, module: Id, item: RawItem) {
        let (name, tokens) = (item.name(), item.tokens);
        let after_keyword = text_at(tokens, item.keyword_at + 1);
        let is_call = item.keyword() == "::" || matches!(after_keyword, "!" | "::");
        let id = match item.keyword() {
            _ if is_off(item) => self.graph.add(module, Form::Off, "", tokens),
            "mod" | "trait" | "impl" if item.body_at().is_some() => self.block(module, item),
            "use" => self.declaration(module, item),
            "extern" if name == "crate" => self.extern_crate(module, item),
            "macro_rules" => self.macro_rules(module, item),
            "fn" => self.graph.add(module, Form::Function, name, tokens),
            "type" => {
                let equals =
                    outside_brackets(tokens, 0).filter(|&at| tokens[at].text == "=").last();
                let paths = Mentions::of(&tokens[equals.unwrap_or(0)..]).paths;
                self.graph.add(module, Form::Alias(paths), name, tokens)
            }
            "struct" | "enum" | "union" | "const" | "static" if !matches!(name, "" | "_") => {
                self.graph.add(module, Form::Item, name, tokens)
            }
            _ if is_call => self.graph.add(module, Form::Call { headers: Vec::new() }, "", tokens),
            _ => self.graph.add(module, Form::Anonymous, "", tokens),
        };
        self.locate(id, tokens);
    }

    /// A module, a trait or an impl, with its children.
    fn block(&mut self, module: Id, item: RawItem) -> Id {
        let (head, children) = item.open().unwrap_or_default();
        let header = &head[item.keyword_at + 1..];
        let (form, name) = match item.keyword() {
            "mod" => (Form::Module, item.name()),
            "trait" => (Form::Trait, item.name()),
            _ => (Form::Impl { header: header_paths(header), of_trait: names_a_trait(header) }, ""),
        };
        let id = self.graph.add(module, form, name, item.tokens);
        self.graph.units[id].head = head;
        for child in children {
            if self.graph.is_module(id) { self.item(id, child) } else { self.member(id, child) }
        }
        id
    }

    fn member(&mut self, parent: Id, member: RawItem) {
        let is_named = matches!(member.keyword(), "fn" | "const");
        let name = if is_named { member.name() } else { "" };
        let optional = match self.graph[parent].form {
            Form::Impl { of_trait, .. } => is_named && !of_trait,
            _ => member.keyword() == "fn" && member.body_at().is_some(),
        };
        if is_named && matches!(self.graph[parent].form, Form::Trait) {
            self.graph.define_method(&self.graph[parent].name.clone(), name);
        }
        let (form, name) =
            if is_off(member) { (Form::Off, "") } else { (Form::Member { optional }, name) };
        let id = self.graph.add(parent, form, name, member.tokens);
        self.locate(id, member.tokens);
    }

    fn locate(&mut self, id: Id, tokens: Tokens) {
        if let (ROOT, [first, .., last]) = (self.krate, tokens) {
            self.graph.units[id].range = Some(first.start..last.end());
        }
    }

    fn declaration(&mut self, module: Id, item: RawItem) -> Id {
        let RawItem { tokens, keyword_at } = item;
        let Some(written) = imports::leaves(&tokens[keyword_at + 1..tokens.len() - 1]) else {
            return self.graph.add(module, Form::Anonymous, "", tokens);
        };
        let imports = written.iter().filter_map(|import| self.in_the_bundle(module, import));
        let imports: Vec<_> = imports.collect();
        let edited = imports != written;
        self.graph.add_use(module, item, imports, edited)
    }

    /// An import of a crate itself has to become an import of its module, or at the root, to go.
    fn in_the_bundle(&self, module: Id, import: &Import) -> Option<Import> {
        let is_absolute = import.path.first().is_some_and(|first| first == ABSOLUTE);
        let path = &import.path[usize::from(is_absolute)..];
        let first = path.first().map_or("self", String::as_str);
        let is_the_crate = path.len() == 1 && import.name != GLOB;
        let is_rooted = matches!(first, "crate" | "self" | "super" | "std" | "core" | "alloc");
        let (top, rest) = match self.externs.get(first) {
            Some(inlined) if module == ROOT && is_the_crate && import.name == *inlined => {
                return None;
            }
            Some(inlined) if is_absolute || is_the_crate => (inlined, &path[1..]),
            None if self.imports_from_top && !is_rooted => (&self.graph[self.krate].name, path),
            _ => return Some(import.clone()),
        };
        Some(Import { path: [&["crate".into(), top.clone()], rest].concat(), ..import.clone() })
    }

    fn extern_crate(&mut self, module: Id, item: RawItem) -> Id {
        let RawItem { tokens, keyword_at } = item;
        let krate = word_at(tokens, keyword_at + 2).unwrap_or("");
        let alias = word_at(tokens, keyword_at + 4).unwrap_or(krate);
        let inlined = match krate {
            "self" if self.krate != ROOT => Some(self.graph[self.krate].name.clone()),
            _ => self.externs.get(krate).cloned(),
        };
        let is_std = self.krate != ROOT && matches!(krate, "std" | "core" | "alloc");
        let import = match &inlined {
            Some(inlined) => Import::new(&["crate", inlined], alias),
            None if is_std && alias == krate => {
                return self.graph.add(module, Form::Off, "", tokens);
            }
            None if is_std => Import::new(&["std"], alias),
            None => return self.graph.add(module, Form::Anonymous, "", tokens),
        };
        if let Some(inlined) = &inlined
            && item.attributes().iter().any(|attribute| text_at(attribute, 0) == "macro_use")
        {
            self.prelude.push(Import::new(&["crate", inlined, EXPORTS], GLOB));
        }
        if module == self.krate && alias != krate {
            self.prelude.push(import.clone());
        }
        let is_there_already = module == ROOT && inlined.as_deref() == Some(alias);
        let imports = if is_there_already { Vec::new() } else { vec![import] };
        let kept = without_attribute(tokens, "macro_use").unwrap_or(tokens);
        let keyword_at = keyword_at + kept.len() - tokens.len();
        let edited = true;
        self.graph.add_use(module, RawItem { tokens: kept, keyword_at }, imports, edited)
    }

    fn macro_rules(&mut self, module: Id, item: RawItem) -> Id {
        let name = item.name();
        let exported = without_attribute(item.tokens, "macro_export");
        let exports = self.graph.named(self.krate, EXPORTS).first().copied();
        let (Some(mut tokens), Some(exports)) = (exported, exports) else {
            let id = self.graph.add(module, Form::Macro, "", item.tokens);
            if exported.is_some() {
                self.graph.define(ROOT, name, id);
            }
            self.graph.define_macro(name, id);
            return id;
        };
        if has_word(&item.attributes().concat(), "local_inner_macros") {
            tokens = with_calls_from(&self.graph[self.krate].name, tokens);
        }
        let id = self.graph.add(exports, Form::Macro, "", tokens);
        self.graph.define_macro(name, id);
        let mut prefix = String::new();
        for condition in item.attributes().iter().filter(|body| text_at(body, 0) == "cfg") {
            prefix += &format!("#[{}] ", as_written(condition));
        }
        prefix += "pub(crate) ";
        prelude::declare(self.graph, exports, &prefix, vec![Import::new(&[name], name)]);
        id
    }
}

/// Whether its attributes say that it is never compiled on a judge.
fn is_off(item: RawItem) -> bool {
    (item.keyword_at > 0 || item.keyword() == "mod")
        && item.attributes().iter().any(|attribute| cfg::turns_off(attribute, &cfg::no_tests))
}

/// Whether what follows `impl` has a `for` of its own, unlike that of `for<'a> Fn(&'a T)`.
fn names_a_trait(header: &[Token]) -> bool {
    outside_brackets(header, 0).take_while(|&at| header[at].text != "where").any(|at| {
        let is_binder = text_at(header, at + 1) == "<" && text_at(header, at + 2).starts_with('\'');
        header[at].text == "for" && !is_binder
    })
}

/// As `local_inner_macros` has it: a macro that is called by a bare name is the crate's own.
fn with_calls_from(krate: &str, tokens: Tokens) -> Tokens {
    let qualified = tokens.iter().enumerate().flat_map(|(at, token)| {
        let is_bare = token.is_word() && !matches!(text_before(tokens, at), "::" | "$");
        if is_bare && is_macro_call(tokens, at) {
            return lex_at(&format!("crate::{krate}::{}", token.text), token);
        }
        vec![*token]
    });
    paired(qualified.collect())
}

/// None if the item has no such attribute.
fn without_attribute(tokens: Tokens, name: &str) -> Option<Tokens> {
    let starts_it = |&at: &usize| tokens[at].text == "#" && text_at(tokens, at + 2) == name;
    let start = outside_brackets(tokens, 0).find(starts_it)?;
    let rest = &tokens[start + 1 + tokens[start + 1].size..];
    let next = lex_at(rest.first()?.text, &tokens[start]);
    Some(paired([&tokens[..start], &next, &rest[1..]].concat()))
}
