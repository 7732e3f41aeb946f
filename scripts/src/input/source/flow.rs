//! Follows the code from `main`, and notes each read with the loops and choices around it.

use super::census::{Census, arguments, function_name, macro_name, reads_input};
use super::conditions::{tests_end, unbracketed};
use super::entries::{Reading, split};
use super::nodes::{Amount, Node, Obstacle, Read, Slot, Words};
use super::variables::Value;
use crate::input::model::Expr;
use proc_macro2::Span;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

/// Only functions that read are followed, and these bound the work on those.
const MOST_CALLS: usize = 1000;
const MOST_CALL_DEPTH: usize = 64;

/// What is read up to the first obstacle.
pub fn follow(census: &Census) -> (Vec<Read>, Vec<Node>, Option<Obstacle>) {
    let mut flow = Flow {
        census,
        reading: Reading::default(),
        nodes: Vec::new(),
        calls: Vec::new(),
        called: 0,
        followed: Vec::new(),
        obstacle: None,
    };
    for constant in &census.constants {
        let value = flow.reading.variables.value(&constant.expr);
        flow.reading.variables.0.push((constant.ident.to_string(), value));
    }
    flow.call("main", Vec::new(), Span::call_site());
    let missed = census.reads.iter().find(|line| !flow.followed.contains(line));
    let obstacle = match (flow.obstacle, missed) {
        (None, Some(&line)) => Some(Obstacle {
            line: Some(line),
            cause: "input is read away from `main`'s plain flow".into(),
        }),
        (None, None) if flow.reading.reads.is_empty() => {
            Some(Obstacle { line: None, cause: "it has no `input!`".into() })
        }
        (obstacle, _) => obstacle,
    };
    (flow.reading.reads, flow.nodes, obstacle)
}

struct Flow<'a> {
    census: &'a Census<'a>,
    reading: Reading,
    nodes: Vec<Node>,
    calls: Vec<String>,
    called: usize,
    /// The lines whose reads were met.
    followed: Vec<usize>,
    obstacle: Option<Obstacle>,
}

impl Flow<'_> {
    fn refuse(&mut self, span: Span, cause: impl Into<String>) {
        self.obstacle
            .get_or_insert(Obstacle { line: Some(span.start().line), cause: cause.into() });
    }

    fn call(&mut self, name: &str, arguments: Vec<Value>, span: Span) {
        let Some(&(signature, body)) =
            self.census.functions.get(name).filter(|_| self.census.readers.contains(name))
        else {
            return;
        };
        self.called += 1;
        if self.calls.iter().any(|own| own == name)
            || self.calls.len() > MOST_CALL_DEPTH
            || self.called > MOST_CALLS
        {
            return self
                .refuse(span, format!("`{name}` reads input, and is called too often to follow"));
        }
        self.calls.push(name.into());
        let outer = self.reading.variables.0.len();
        let parameters = signature
            .inputs
            .iter()
            .filter_map(|own| if let syn::FnArg::Typed(own) = own { Some(own) } else { None });
        parameters
            .zip(arguments)
            .for_each(|(own, value)| self.reading.variables.declare(&own.pat, value));
        self.visit_block(body);
        self.reading.variables.0.truncate(outer);
        self.calls.pop();
    }

    /// A closure or function that is run once.
    fn run(&mut self, function: &syn::Expr) {
        match function {
            syn::Expr::Closure(closure) => self.visit_expr(&closure.body),
            _ => self.call(&callee(function), Vec::new(), function.span()),
        }
    }

    /// The nodes that `visit` finds, kept apart from the others.
    fn nested(&mut self, visit: impl FnOnce(&mut Self)) -> Vec<Node> {
        let (outer, variables) =
            (std::mem::take(&mut self.nodes), self.reading.variables.0.clone());
        visit(self);
        self.reading.variables.0 = variables;
        std::mem::replace(&mut self.nodes, outer)
    }

    /// The reads in `body` happen once for each item of `range`.
    fn each(
        &mut self,
        whole: &syn::Expr,
        range: &syn::Expr,
        pattern: Option<&syn::Pat>,
        body: impl FnOnce(&mut Self),
    ) {
        let count = self.reading.variables.value(range).length;
        let start = match unbracketed(range) {
            syn::Expr::Range(own) => {
                own.start.as_ref().and_then(|start| self.reading.variables.value(start).number)
            }
            _ => None,
        };
        self.times(whole, count, |this, turn| {
            let value = Value::number(start.map(|start| start + turn - Expr::whole(1)));
            pattern.inspect(|pattern| this.reading.variables.declare(pattern, value));
            body(this);
        });
    }

    fn times(
        &mut self,
        whole: &syn::Expr,
        count: Option<Amount>,
        body: impl FnOnce(&mut Self, Amount),
    ) {
        self.reading.variables.forget_changes(whole);
        self.reading.lists += 1;
        let number = self.reading.lists;
        let body = self.nested(|this| body(this, Expr::Var(Slot::Turn(number))));
        match count {
            _ if !body.iter().any(Node::reads) => {}
            Some(count) => self.nodes.push(Node::List { number, count, body }),
            None => self.refuse(
                whole.span(),
                "input is read in a loop whose length is not made of integers read earlier",
            ),
        }
    }

    /// A `loop` that breaks at a terminator, or `while !is_stdin_empty()`.
    fn until(&mut self, whole: &syn::Expr, block: &syn::Block, ends_with_input: bool) {
        self.reading.variables.forget_changes(whole);
        let body = self.nested(|this| this.visit_block(block));
        let exit = body
            .iter()
            .enumerate()
            .find_map(|(at, node)| if let Node::Exit(own) = node { Some((at, own)) } else { None });
        let words = exit.and_then(|(at, tested)| {
            let word = |node: &Node| match node {
                Node::Read(read) => Some(
                    tested.iter().find(|own| own.0 == *read).map_or("0", |own| &own.1).to_owned(),
                ),
                _ => None,
            };
            body[..at].iter().filter(|node| node.reads()).map(word).collect()
        });
        match words.or(ends_with_input.then(Vec::new)) {
            _ if !body.iter().any(Node::reads) => {}
            Some(words) => self.nodes.push(Node::Until { words, body }),
            None => self.refuse(whole.span(), "input is read in a loop with no plain end"),
        }
    }

    fn branch(&mut self, choice: &syn::ExprIf) {
        self.visit_expr(&choice.cond);
        let variables = &self.reading.variables;
        let leaves = choice.then_branch.stmts.iter().any(|own| {
            matches!(own, syn::Stmt::Expr(syn::Expr::Break(_) | syn::Expr::Return(_), _))
        });
        let all = variables.equalities(&choice.cond, |op| matches!(op, syn::BinOp::And(_)));
        self.nodes.extend(
            all.or(tests_end(&choice.cond).then(Vec::new)).filter(|_| leaves).map(Node::Exit),
        );
        let (words, is_negated) = match unbracketed(&choice.cond) {
            syn::Expr::Binary(own) if matches!(own.op, syn::BinOp::Ne(_)) => {
                (variables.equality(&own.left, &own.right), true)
            }
            own => (variables.equalities(own, |op| matches!(op, syn::BinOp::Or(_))), false),
        };
        let then = Some(self.nested(|this| this.visit_block(&choice.then_branch)));
        let other =
            choice.else_branch.as_ref().map_or(Some(Vec::new()), |(_, other)| self.arm(other));
        let (named, other) = if is_negated { (other, then) } else { (then, other) };
        self.choose(choice.span(), vec![(words, named.unwrap_or_default())], other);
    }

    fn matching(&mut self, choice: &syn::ExprMatch) {
        self.visit_expr(&choice.expr);
        let (mut arms, mut other) = (Vec::new(), None);
        for arm in &choice.arms {
            let words = self.reading.variables.words(&choice.expr, &arm.pat);
            match &arm.pat {
                syn::Pat::Wild(_) | syn::Pat::Ident(_) if other.is_none() => {
                    other = self.arm(&arm.body)
                }
                _ => arms.extend(self.arm(&arm.body).map(|nodes| (words, nodes))),
            }
        }
        self.choose(choice.span(), arms, other);
    }

    /// None if all it does is panic.
    fn arm(&mut self, body: &syn::Expr) -> Option<Vec<Node>> {
        let text = body.to_token_stream().to_string();
        let panics = ["unreachable", "panic", "unimplemented"]
            .iter()
            .any(|name| text.trim_start_matches(['{', ' ']).starts_with(&format!("{name} !")));
        (!panics).then(|| self.nested(|this| this.visit_expr(body)))
    }

    fn choose(
        &mut self,
        span: Span,
        arms: Vec<(Option<Words>, Vec<Node>)>,
        other: Option<Vec<Node>>,
    ) {
        let mut nodes = arms.iter().map(|arm| &arm.1).chain(&other).flatten();
        let (reads, is_empty) = (nodes.clone().any(Node::reads), nodes.next().is_none());
        let words: Option<Vec<_>> = arms.iter().map(|arm| arm.0.clone()).collect();
        let tags: Vec<_> = words.iter().flatten().flatten().map(|word| word.0).collect();
        match tags[..] {
            _ if is_empty => {}
            [tag, ..] if tags.iter().all(|&own| own == tag) => {
                let each = |(words, nodes): (Option<Words>, Vec<Node>)| {
                    words.into_iter().flatten().map(move |word| (word.1, nodes.clone()))
                };
                let arms = arms.into_iter().flat_map(each).collect();
                self.nodes.push(Node::Choice { tag, arms, other, line: span.start().line });
            }
            _ if reads => {
                self.refuse(span, "input is read under a condition that is not a query's type")
            }
            _ => {}
        }
    }

    fn read_value(&mut self, name: &str, call: &syn::Macro) {
        self.followed.push(call.span().start().line);
        let kind = split(call.tokens.clone(), ',').pop().unwrap_or_default();
        if let Err(cause) = self.reading.named(name, &kind, &mut self.nodes) {
            self.refuse(call.span(), cause);
        }
    }
}

impl Visit<'_> for Flow<'_> {
    fn visit_item(&mut self, _: &syn::Item) {}

    fn visit_block(&mut self, block: &syn::Block) {
        let outer = self.reading.variables.0.len();
        visit::visit_block(self, block);
        self.reading.variables.0.truncate(outer);
    }

    fn visit_local(&mut self, local: &syn::Local) {
        let init = local.init.as_ref().map(|init| &*init.expr);
        if let (syn::Pat::Ident(name), Some(syn::Expr::Macro(own))) = (&local.pat, init)
            && macro_name(&own.mac).starts_with("read_value")
            && self.obstacle.is_none()
        {
            return self.read_value(&name.ident.to_string(), &own.mac);
        }
        let value = init.map(|init| self.reading.variables.value(init)).unwrap_or_default();
        visit::visit_local(self, local);
        self.reading.variables.declare(&local.pat, value);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if !reads_input(call) || self.obstacle.is_some() {
            return arguments(call).iter().for_each(|argument| self.visit_expr(argument));
        } else if macro_name(call).starts_with("read_value") {
            return self.read_value("value", call);
        }
        self.followed.push(call.span().start().line);
        for entry in split(call.tokens.clone(), ',') {
            if let Err(cause) = self.reading.entry(&entry, &mut self.nodes) {
                return self.refuse(entry[0].span(), cause);
            }
        }
        self.nodes.push(Node::LineEnd);
    }

    fn visit_expr(&mut self, expr: &syn::Expr) {
        use syn::Expr::{
            Call, Closure, Continue, ForLoop, If, Loop, Match, MethodCall, Path, While,
        };
        let values = |this: &Self, arguments: &syn::punctuated::Punctuated<_, _>| {
            arguments.iter().map(|own| this.reading.variables.value(own)).collect()
        };
        match expr {
            _ if self.obstacle.is_some() => {}
            ForLoop(turn) => {
                self.each(expr, &turn.expr, Some(&turn.pat), |this| this.visit_block(&turn.body))
            }
            Loop(turn) => self.until(expr, &turn.body, false),
            While(turn) => match self.reading.variables.countdown(turn) {
                Some(count) => {
                    self.times(expr, Some(count), |this, _| this.visit_block(&turn.body))
                }
                None => self.until(expr, &turn.body, tests_end(&turn.cond)),
            },
            If(choice) => self.branch(choice),
            Match(choice) => self.matching(choice),
            Continue(_) => self.nodes.push(Node::Skip),
            MethodCall(call) if call.method == "map" || call.method == "for_each" => {
                self.visit_expr(&call.receiver);
                if let Some(Closure(turn)) = call.args.first() {
                    self.each(expr, &call.receiver, turn.inputs.first(), |this| {
                        this.visit_expr(&turn.body)
                    });
                }
            }
            // A thread, for its larger stack.
            MethodCall(call) if call.method == "spawn" => {
                call.args.iter().for_each(|own| self.run(own))
            }
            Call(call) if callee(&call.func) == "spawn" => {
                call.args.iter().for_each(|own| self.run(own))
            }
            Closure(closure) => {
                if self.nested(|this| this.visit_expr(&closure.body)).iter().any(Node::reads) {
                    self.refuse(expr.span(), "input is read in a closure");
                }
            }
            MethodCall(call) => {
                visit::visit_expr(self, expr);
                self.call(&format!(".{}", call.method), values(self, &call.args), expr.span());
                self.reading.variables.assign(expr);
            }
            Call(call) if matches!(*call.func, Path(_)) => {
                let arguments = values(self, &call.args);
                visit::visit_expr(self, expr);
                self.call(&callee(&call.func), arguments, expr.span());
            }
            _ => {
                visit::visit_expr(self, expr);
                self.reading.variables.assign(expr);
            }
        }
        if matches!(expr, If(_) | Match(_) | Closure(_)) {
            self.reading.variables.forget_changes(expr);
        }
    }
}

fn callee(function: &syn::Expr) -> String {
    let syn::Expr::Path(own) = function else { return String::new() };
    function_name(&own.path)
}
