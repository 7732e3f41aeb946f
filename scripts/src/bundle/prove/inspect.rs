//! What a compiler on this machine cannot tell of a bundle, read from its text.

use super::releases::{self, Novelty, Sign};
use super::syntax;
use crate::bundle::code::cfg::{self, Truth};
use crate::bundle::code::graph::Id;
use crate::bundle::code::items::{Placement, attributes, end_of_statement};
use crate::bundle::code::lexer::lex;
use crate::bundle::code::token::{
    Token, Tokens, inside, is_macro_call, outside_brackets, paired, reads,
};
use crate::bundle::code::token::{text_at, text_before};
use crate::workspace::judges::{Judge, System};
use anyhow::Result;
use std::collections::HashSet;
use std::ops::Range;

/// The modules of `std::os` that Windows lacks.
const UNIX_MODULES: [&str; 4] = ["fd", "linux", "macos", "unix"];
/// Functions of the C library that Windows lacks, and that are declared for speed or for stack.
const UNIX_FUNCTIONS: [&str; 6] =
    ["getchar_unlocked", "getrlimit", "mmap", "munmap", "putchar_unlocked", "setrlimit"];
const UNIX_FILES: [&str; 2] = ["\"/dev/stdin\"", "\"/dev/stdout\""];

const DEBUG_PRINTS: [&str; 3] = ["dbg", "eprint", "eprintln"];

/// The crate that an offset of the bundle is in.
type CrateAt<'a> = &'a dyn Fn(usize) -> Option<Id>;

/// A bundle as its judge's compiler sees it. What is found comes with its offset in the text.
pub struct Inspector<'a> {
    text: &'a str,
    judge: &'a Judge,
    /// Less what a `cfg` turns off there.
    tokens: Tokens,
}

impl<'a> Inspector<'a> {
    pub fn new(text: &'a str, judge: &'a Judge) -> Inspector<'a> {
        let (all, mut kept, mut at) = (lex(text), Vec::new(), 0);
        while at < all.len() {
            at = end_of_what_is_off(all, at, judge).unwrap_or_else(|| {
                kept.push(all[at]);
                at + 1
            });
        }
        Inspector { text, judge, tokens: paired(kept) }
    }

    /// What the judge's release lacks.
    pub fn novelties(&self, crate_at: CrateAt) -> Result<Vec<(&'static Novelty, usize)>> {
        let (added, mut found) = (releases::added_after(self.judge.rustc), Vec::new());
        for (sign, at) in syntax::signs(self.text)? {
            let Some(&novelty) = added.iter().find(|novelty| novelty.sign == sign) else {
                continue;
            };
            let is_on = self.tokens.binary_search_by_key(&at, |token| token.start).is_ok();
            let is_defined_there = match &sign {
                Sign::Prelude(name) | Sign::Macro(name) => {
                    self.bindings(name).any(|binding| crate_at(binding) == crate_at(at))
                }
                _ => false,
            };
            if is_on && !is_defined_there {
                found.push((novelty, at));
            }
        }
        found.sort_by_key(|found| found.1);
        Ok(found)
    }

    /// Where a name is defined or may be imported.
    fn bindings(&self, name: &str) -> impl Iterator<Item = usize> {
        let tokens = self.tokens;
        let binds = move |&at: &usize| {
            let is_declared = matches!(text_before(tokens, at), "fn" | "let" | "!");
            let is_listed = matches!(text_at(tokens, at + 1), ";" | "," | "}" | ":" | "|");
            tokens[at].text == name && (is_declared || is_listed)
                || reads(tokens, at, &["mem", "::", "*"])
        };
        (0..tokens.len()).filter(binds).map(|at| tokens[at].start)
    }

    /// What a judge that builds on Windows lacks, by name.
    pub fn unix_only(&self) -> Vec<(String, usize)> {
        let (tokens, mut found) = (self.tokens, Vec::new());
        if self.judge.os != System::Windows {
            return found;
        }
        let has_own_os = (0..tokens.len()).any(|at| reads(tokens, at, &["mod", "os"]));
        for (at, token) in tokens.iter().enumerate() {
            if reads(tokens, at, &["os", "::"])
                && (!has_own_os || text_before(tokens, at.wrapping_sub(1)) == "std")
            {
                // One name, or a group of them.
                let end = at + 2 + tokens.get(at + 2).map_or(0, |next| next.size);
                let names = &tokens[at + 2..end];
                for module in names.iter().filter(|name| UNIX_MODULES.contains(&name.text)) {
                    found.push((format!("std::os::{}", module.text), module.start));
                }
            } else if text_before(tokens, at) == "fn" && UNIX_FUNCTIONS.contains(&token.text) {
                let mut rest = outside_brackets(tokens, at).map(|at| tokens[at].text);
                let is_foreign = rest.find(|text| matches!(*text, ";" | "{")) == Some(";");
                if is_foreign {
                    found.push((token.text.into(), token.start));
                }
            } else if token.text.starts_with('"') && UNIX_FILES.contains(&token.text) {
                found.push((token.text.trim_matches('"').into(), token.start));
            }
        }
        found
    }

    /// The calls of `dbg!` and its kin that will run, and of the macros that make such calls.
    pub fn debug_prints(&self) -> Vec<(String, usize)> {
        let tokens = self.tokens;
        let mut definitions = Vec::new();
        for (at, window) in tokens.windows(4).enumerate() {
            if let [keyword, _bang, name, rules] = window
                && keyword.text == "macro_rules"
            {
                let rules_at = at + 3;
                definitions.push((name.text, rules_at..rules_at + rules.size));
            }
        }
        let mut printing = HashSet::from(DEBUG_PRINTS);
        // A macro may shadow one of these, or call one that was defined before it.
        for (name, body) in &definitions {
            printing.remove(name);
            if self.calls(body.clone()).any(|at| printing.contains(tokens[at].text)) {
                printing.insert(name);
            }
        }
        let is_in_a_definition = |at: &usize| definitions.iter().any(|(_, body)| body.contains(at));
        let calls = self.calls(0..tokens.len()).filter(|&at| printing.contains(tokens[at].text));
        let calls = calls.filter(|at| !is_in_a_definition(at) && !self.precedes_exit(*at));
        calls.map(|at| (tokens[at].text.into(), tokens[at].start)).collect()
    }

    /// A message just before `process::exit` is the program's last word, and no debugging.
    fn precedes_exit(&self, call: usize) -> bool {
        let after = call + 2 + self.tokens.get(call + 2).map_or(0, |arguments| arguments.size);
        reads(self.tokens, after, &[";", "std", "::", "process", "::", "exit"])
            || reads(self.tokens, after, &[";", "process", "::", "exit"])
    }

    /// The positions of the macro calls in a range, but for those under an `if cfg!(…)` that fails.
    fn calls(&self, mut range: Range<usize>) -> impl Iterator<Item = usize> {
        let tokens = self.tokens;
        let mut calls = Vec::new();
        while let Some(at) = range.next() {
            if tokens[at].text == "if" && self.fails(at + 1) {
                let block = outside_brackets(tokens, at).find(|&at| tokens[at].text == "{");
                range.start = block.map_or(range.start, |block| block + tokens[block].size);
            } else if is_macro_call(tokens, at) {
                calls.push(at);
            }
        }
        calls.into_iter()
    }

    /// Whether the condition at `at` starts with a `cfg!` or a `!cfg!` that settles it as false.
    fn fails(&self, at: usize) -> bool {
        let is_negated = text_at(self.tokens, at) == "!";
        let call = at + usize::from(is_negated);
        let predicate = inside(self.tokens, call + 2);
        let truth = || cfg::settle(predicate, &|name, value| fact(self.judge, name, value));
        reads(self.tokens, call, &["cfg", "!"])
            && matches!(text_at(self.tokens, call + predicate.len() + 4), "{" | "&")
            && matches!(truth(), Truth::Known(holds) if holds == is_negated)
    }
}

fn fact(judge: &Judge, name: &str, value: Option<&str>) -> Option<bool> {
    let (family, os) = match judge.os {
        System::Linux => ("unix", "linux"),
        System::Windows => ("windows", "windows"),
    };
    match name {
        "target_family" => Some(value == Some(family)),
        "target_os" => Some(value == Some(os)),
        _ if name.starts_with("target_") || name == "panic" => None,
        _ => Some(name == family || name == "true" || judge.cfg.iter().any(|set| set == name)),
    }
}

/// If attributes start at `at` and turn something off for this judge, where that ends.
fn end_of_what_is_off(tokens: &[Token], at: usize, judge: &Judge) -> Option<usize> {
    if tokens[at].text != "#" {
        return None;
    }
    let placement = Placement::at(tokens, at);
    let (found, end) = attributes(tokens, at, placement);
    let facts = |name: &str, value: Option<&str>| fact(judge, name, value);
    if !found.iter().any(|attribute| cfg::turns_off(attribute, &facts)) {
        return None;
    }
    let is_outer = placement == Placement::Outer;
    if is_outer && let Some(end) = end_of_statement(tokens, at) {
        return Some(end);
    }
    // A field or an arm ends at its separator, and an inner attribute turns off its whole group.
    let is_separator = |at: usize| is_outer && matches!(tokens[at].text, ";" | ",");
    let last = outside_brackets(tokens, end).take_while(|&at| !is_separator(at)).last();
    Some(last.map_or(end, |last| last + tokens[last].size))
}
