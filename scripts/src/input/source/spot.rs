//! The spot in a template where a problem's reading code belongs: that of its example `input!`.

use super::tokens::{called_macro, mentions, reads_input, spell_all, split};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::visit::{self, Visit};

pub struct Spot<'a> {
    pub statement: &'a syn::Stmt,
    /// The statements that follow it in its block.
    pub rest: &'a [syn::Stmt],
    pub function: Function<'a>,
    /// The `&mut source` of `from &mut source`.
    pub source: Option<Vec<TokenTree>>,
    /// What the example reads.
    pub variables: Vec<String>,
    /// The function's parameters, and its variables so far.
    pub taken: Vec<String>,
    /// Whether the template itself reads how many data sets there are, and loops over them.
    pub is_one_data_set: bool,
}

#[derive(Clone, Copy)]
pub struct Function<'a> {
    pub attributes: &'a [syn::Attribute],
    pub visibility: &'a syn::Visibility,
    pub signature: &'a syn::Signature,
    pub body: &'a syn::Block,
}

/// The template's functions that run, and its spot. None if there is no telling.
pub fn find_spot(template: &syn::File) -> Option<(Vec<Function<'_>>, Spot<'_>)> {
    let mut search = Search { tokens: template.to_token_stream(), ..Search::default() };
    search.visit_file(template);
    // A `read_value!`, say, or a macro of the user's own that goes by proconio's name.
    if search.reads != search.spots.len() {
        return None;
    }
    let (counters, mut others): (Vec<_>, Vec<_>) =
        search.spots.into_iter().partition(Spot::counts_a_loop);
    let spot = others.pop()?;
    let is_clear = others.is_empty() && counters.len() <= 1;
    is_clear.then(|| (search.functions, Spot { is_one_data_set: counters.len() == 1, ..spot }))
}

impl Spot<'_> {
    /// As in `input! { t: usize } for _ in 0..t { solve() }`.
    fn counts_a_loop(&self) -> bool {
        let [count] = &self.variables[..] else { return false };
        self.rest.iter().any(|statement| {
            let has = |name: &str| mentions(statement, name) > 0;
            has(count) && ["for", "while", "for_each"].into_iter().any(has)
        })
    }
}

#[derive(Default)]
struct Search<'a> {
    tokens: TokenStream,
    functions: Vec<Function<'a>>,
    /// The function that is being searched, and its variables so far.
    current: Option<Function<'a>>,
    taken: Vec<String>,
    spots: Vec<Spot<'a>>,
    /// How many macros have to do with reading, of whatever kind.
    reads: usize,
}

impl<'a> Search<'a> {
    /// A helper that nothing calls may read what it likes.
    fn search(&mut self, function: Function<'a>) {
        let name = function.signature.ident.to_string();
        if name == "main" || mentions(&self.tokens, &name) > 1 {
            self.functions.push(function);
            let outer = (self.current.replace(function), std::mem::take(&mut self.taken));
            self.visit_signature(function.signature);
            self.visit_block(function.body);
            (self.current, self.taken) = outer;
        }
    }

    fn spot(&self, statement: &'a syn::Stmt, rest: &'a [syn::Stmt]) -> Option<Spot<'a>> {
        let (name, call) = called_macro(statement)?;
        if name != "input" {
            return None;
        }
        let (mut source, mut variables) = (None, Vec::new());
        for entry in split(call.tokens.clone(), ',') {
            let text = spell_all(&entry);
            if text.starts_with("from ") && !text.starts_with("from :") {
                source = Some(entry[1..].to_vec());
                continue;
            }
            let (pattern, _) = text.split_once(" :")?;
            let words = pattern.split([' ', ',', '(', ')']);
            variables
                .extend(words.filter(|word| !["", "mut", "_"].contains(word)).map(String::from));
        }
        let (function, taken) = (self.current?, self.taken.clone());
        Some(Spot { statement, rest, function, source, variables, taken, is_one_data_set: false })
    }
}

impl<'a> Visit<'a> for Search<'a> {
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        self.reads += usize::from(item.ident.as_ref().is_some_and(|name| name == "input"));
    }

    fn visit_item_fn(&mut self, syn::ItemFn { attrs, vis, sig, block, .. }: &'a syn::ItemFn) {
        self.search(Function { attributes: attrs, visibility: vis, signature: sig, body: block });
    }

    fn visit_impl_item_fn(&mut self, method: &'a syn::ImplItemFn) {
        let syn::ImplItemFn { attrs, vis, sig, block, .. } = method;
        self.search(Function { attributes: attrs, visibility: vis, signature: sig, body: block });
    }

    fn visit_block(&mut self, block: &'a syn::Block) {
        for (at, statement) in block.stmts.iter().enumerate() {
            self.spots.extend(self.spot(statement, &block.stmts[at + 1..]));
            visit::visit_stmt(self, statement);
        }
    }

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.taken.push(pattern.ident.to_string());
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.reads += usize::from(reads_input(call));
    }
}
