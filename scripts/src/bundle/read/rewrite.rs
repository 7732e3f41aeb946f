//! Rewrites a crate's tokens, macro bodies included, to work as a module of the solution.

use crate::bundle::code::cfg::{self, Facts, Truth};
use crate::bundle::code::imports::Externs;
use crate::bundle::code::items::{Placement, attributes, end_of_statement};
use crate::bundle::code::lexer::lex_at;
use crate::bundle::code::token::{Token, Tokens, absolute_path, between_commas, inside, paired};
use crate::bundle::code::token::{as_written, is_macro_call, text_at, text_before};

/// Lints that only warn. A crate's `allow` of any other one must stay.
const MERE_WARNINGS: [&str; 7] =
    ["clippy", "deprecated", "dead_code", "missing_docs", "unused", "non_", "reason"];

pub struct Rewriter<'a> {
    /// The module that the crate becomes.
    pub module: &'a str,
    pub facts: Facts<'a>,
    pub externs: &'a Externs,
    /// Edition 2015: `::a` starts at the crate's top.
    pub paths_from_top: bool,
    /// The attributes that only speak to people or to lints go.
    pub drops_remarks: bool,
}

#[derive(Default)]
struct Output {
    tokens: Vec<Token>,
    /// The lead of what was just dropped, for the next token to take over.
    lead: Option<&'static str>,
}

impl Output {
    /// It takes over the spaces and comments of what was dropped, before its own comments.
    fn push(&mut self, mut token: Token) {
        if let Some(lead) = self.lead.take() {
            let own_comments = token.lead.trim_start();
            token.lead =
                if own_comments.is_empty() { lead } else { [lead, own_comments].concat().leak() };
        }
        self.tokens.push(token);
    }

    fn write(&mut self, text: &str, place: &Token) {
        lex_at(text, place).into_iter().for_each(|token| self.push(token));
    }

    fn drop_but_for_its_lead(&mut self, token: &Token) {
        self.push(*token);
        self.lead = self.tokens.pop().map(|token| token.lead);
    }
}

/// What becomes of an attribute.
enum Fate {
    Kept,
    /// By these, each without its `#[]`.
    Replaced(Vec<String>),
    /// What it stands before is not compiled.
    TurnsOff,
}

impl Rewriter<'_> {
    pub fn rewrite(&self, tokens: &[Token]) -> Tokens {
        let mut out = Output::default();
        self.append(tokens, &mut out);
        paired(out.tokens)
    }

    fn append(&self, tokens: &[Token], out: &mut Output) {
        let (mut at, mut end_of_macro) = (0, 0);
        while at < tokens.len() {
            if matches!(tokens[at].text.as_bytes(), b"macro_rules") {
                let rules = tokens.get(at + 3).map_or(0, |rules| 3 + rules.size);
                end_of_macro = end_of_macro.max(at + rules);
            }
            if at < end_of_macro
                && let Some(path) = self.crate_path(tokens, at)
            {
                out.write(&path, &tokens[at]);
                at += 1;
            } else if let Some(after) = self.replace(tokens, at, out) {
                at = after;
            } else {
                out.push(tokens[at]);
                at += 1;
            }
        }
    }

    /// If what stands at `at` must change, writes its new form and gives the position after it.
    fn replace(&self, tokens: &[Token], at: usize, out: &mut Output) -> Option<usize> {
        let token = &tokens[at];
        let own_top = || format!("crate::{}", self.module);
        let (text, length) = match token.text.as_bytes() {
            b"#" => return self.attributes(tokens, at, out),
            b"$" if text_at(tokens, at + 1) == "crate" => (own_top(), 2),
            b"crate" if matches!(text_at(tokens, at + 1), "::" | "as") => (own_top(), 1),
            b"::" => (self.absolute(absolute_path(tokens, at)?)?, 2),
            b"gen" => ("r#gen".into(), 1),
            b"cfg" if is_macro_call(tokens, at) => {
                let truth =
                    cfg::settle(between_commas(inside(tokens, at + 2)).first()?, self.facts);
                (format!("cfg!({})", truth.predicate()), 2 + tokens[at + 2].size)
            }
            _ => return None,
        };
        out.write(&text, token);
        Some(at + length)
    }

    /// A macro may write a module, which would not have the imports that stand for the crates.
    fn crate_path(&self, tokens: &[Token], at: usize) -> Option<String> {
        let starts =
            text_at(tokens, at + 1) == "::" && !matches!(text_before(tokens, at), "::" | "$" | ".");
        let name = tokens[at].text;
        let is_crate = starts && (name == "alloc" || self.externs.contains_key(name));
        if is_crate { self.absolute(name) } else { None }
    }

    /// The new start of a path that began with `::name`.
    fn absolute(&self, name: &str) -> Option<String> {
        match (self.externs.get(name), name) {
            (Some(module), _) => Some(format!("crate::{module}")),
            (None, "alloc") => Some("::std".into()),
            (None, "std" | "core") => None,
            (None, _) => self.paths_from_top.then(|| format!("crate::{}::{name}", self.module)),
        }
    }

    /// Code that is turned off goes, or where its end is unclear is marked `#[cfg(any())]`.
    fn attributes(&self, tokens: &[Token], start: usize, out: &mut Output) -> Option<usize> {
        let placement = Placement::at(tokens, start);
        let (bodies, end) = attributes(tokens, start, placement);
        let opener = if placement == Placement::Inner { "#![" } else { "#[" };
        // In `cfg_if!`, what follows an `if` is a condition and cannot go.
        if let ("if", [body]) = (text_before(tokens, start), &bodies[..]) {
            let truth = cfg::settle(between_commas(inside(body, 1)).first()?, self.facts);
            out.write(&format!("#[cfg({})]", truth.predicate()), &tokens[start]);
            return Some(end);
        }
        let fates: Vec<_> = bodies.iter().map(|body| self.fate(body)).collect();
        if fates.iter().any(|fate| matches!(fate, Fate::TurnsOff)) {
            if placement == Placement::Outer
                && let Some(end) = end_of_statement(tokens, start)
            {
                return Some(end);
            }
            out.write(&format!("{opener}cfg(any())]"), &tokens[start]);
            return Some(end);
        }
        let mut at = start;
        for (body, fate) in bodies.into_iter().zip(fates) {
            let close = at + opener.len() + body.len();
            match fate {
                Fate::Replaced(parts) if parts.is_empty() && placement == Placement::Inner => {}
                Fate::Replaced(parts) if parts.is_empty() => out.drop_but_for_its_lead(&tokens[at]),
                Fate::Replaced(parts) => {
                    let written = parts.iter().map(|part| format!("{opener}{part}]"));
                    out.write(&Vec::from_iter(written).join(" "), &tokens[at]);
                }
                _ => {
                    out.push(tokens[at]);
                    self.append(&tokens[at + 1..=close], out);
                }
            }
            at = close + 1;
        }
        (end > start).then_some(end)
    }

    fn fate(&self, body: &[Token]) -> Fate {
        let (arguments, dropped) = (between_commas(inside(body, 1)), Fate::Replaced(Vec::new()));
        match (text_at(body, 0), &arguments[..]) {
            // A pattern in a macro, such as `#[doc = $text:expr]`, must go on matching.
            ("doc", _) if body.iter().any(|token| token.text == ":") => Fate::Kept,
            ("doc" | "path" | "deny" | "forbid", _) => dropped,
            // These belong at the top of a crate.
            ("no_std" | "no_implicit_prelude" | "feature" | "recursion_limit", _) => dropped,
            ("crate_name" | "crate_type" | "no_builtins", _) => dropped,
            ("test" | "bench", []) => Fate::TurnsOff,
            ("cfg", [predicate]) => match cfg::settle(predicate, self.facts) {
                Truth::Known(true) => dropped,
                Truth::Known(false) => Fate::TurnsOff,
                Truth::Open(predicate) => Fate::Replaced(vec![format!("cfg({predicate})")]),
            },
            ("cfg_attr", [predicate, parts @ ..]) => {
                let parts = parts.iter().flat_map(|part| self.parts(part));
                Fate::Replaced(match cfg::settle(predicate, self.facts) {
                    Truth::Known(true) => parts.collect(),
                    Truth::Known(false) => Vec::new(),
                    Truth::Open(open) => {
                        parts.map(|part| format!("cfg_attr({open}, {part})")).collect()
                    }
                })
            }
            _ if !self.drops_remarks => Fate::Kept,
            ("must_use" | "deprecated" | "warn" | "rustfmt" | "clippy", _) => dropped,
            ("inline", []) => dropped,
            ("allow" | "expect", lints) => {
                let only_warns = |lint: &[Token]| {
                    MERE_WARNINGS.iter().any(|known| lint[0].text.starts_with(known))
                };
                let kept = lints.iter().filter(|lint| !only_warns(lint));
                Fate::Replaced(kept.map(|lint| format!("allow({})", self.text(lint))).collect())
            }
            _ => Fate::Kept,
        }
    }

    /// What is left of one of the attributes of a `cfg_attr`.
    fn parts(&self, body: &[Token]) -> Vec<String> {
        match self.fate(body) {
            Fate::Kept => vec![self.text(body)],
            Fate::Replaced(parts) => parts,
            Fate::TurnsOff => vec!["cfg(any())".into()],
        }
    }

    fn text(&self, tokens: &[Token]) -> String {
        as_written(self.rewrite(tokens))
    }
}

#[test]
fn a_crate_becomes_a_module() {
    let rewriter = Rewriter {
        module: "m",
        facts: &|name, value| (name != "unix").then_some(value == Some("on")),
        externs: &[("dep".into(), "dep_".into())].into(),
        paths_from_top: false,
        drops_remarks: true,
    };
    for (before, after) in [
        (
            "$crate::f(::dep::X, crate::Y, a::dep::Z)",
            "crate::m::f(crate::dep_::X, crate::m::Y, a::dep::Z)",
        ),
        ("#[derive(A)] #[cfg(test)] mod t { fn f() {} } fn g() {}", "fn g() {}"),
        (
            "{ #[cfg(off)] let x = S { a }; #[cfg(off)] { 1 } #[cfg(x = \"on\")] { 2 } }",
            "{ { 2 } }",
        ),
        ("struct S { #[cfg(off)] a: u8, b: u8 }", "struct S { #[cfg(any())] a: u8, b: u8 }"),
        (
            "if #[cfg(off)] { a } else if #[cfg(x = \"on\")] {}",
            "if #[cfg(any())] { a } else if #[cfg(all())] {}",
        ),
        (
            "#[cfg_attr(all(unix, not(off)), inline, cold)] fn gen()",
            "#[cfg_attr(all(unix), cold)] fn r#gen()",
        ),
        ("a;\n/// One.\n#[inline]\n/// Two.\nfn f()", "a;\n/// One.\n/// Two.\nfn f()"),
    ] {
        assert_eq!(rewriter.text(crate::bundle::code::lexer::lex(before)), after);
    }
}
