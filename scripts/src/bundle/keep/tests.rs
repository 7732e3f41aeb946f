//! What is kept of a library, with nothing compiled.

use super::reach::Reachable;
use crate::bundle::code::graph::{Form, Graph, Id, ROOT};
use crate::bundle::code::lexer::lex;
use crate::bundle::code::resolve::link_globs;
use crate::bundle::read::cut::Cutter;
use std::collections::{HashMap, HashSet};

/// A solution, and the crate `lib` that it depends on.
fn graph(solution: &str, library: &str) -> Graph {
    let mut graph = Graph::new();
    let module = graph.add_unwritten(ROOT, Form::Module, "lib", &[]);
    graph.units[module].krate = module;
    let (none, lib) = (HashMap::new(), HashMap::from([("lib".into(), "lib".into())]));
    for (krate, externs) in [(module, &none), (ROOT, &lib)] {
        let (graph, prelude) = (&mut graph, Vec::new());
        let cutter = Cutter { graph, krate, externs, imports_from_top: false, prelude };
        match krate {
            ROOT => cutter.cut_solution(lex(solution)),
            _ => cutter.cut_crate(lex(&format!("mod lib {{ {library} }}"))),
        }
    }
    link_globs(&mut graph, ROOT);
    graph
}

/// Each word of `library` that ends in `_yes` must be in a unit that `main` reaches, and each that
/// ends in `_no` in none.
#[track_caller]
fn check_without(unused: &str, solution: &str, library: &str) {
    let graph = graph(solution, library);
    let is_unused = |&id: &Id| !unused.is_empty() && graph[id].name == unused;
    let unused: HashSet<_> = (0..graph.units.len()).filter(is_unused).collect();
    let reach = Reachable::new(&graph, graph.named(ROOT, "main"), &unused);
    let kept = (0..graph.units.len()).filter(|&id| graph[id].krate != ROOT && reach.keeps(id));
    let kept_words: HashSet<_> = kept
        .flat_map(|id| graph[id].head.iter().map(|token| token.text).chain([&*graph[id].name]))
        .collect();
    let words = lex(library).iter().map(|token| token.text);
    let marked: Vec<_> = words.filter(|w| w.ends_with("_yes") || w.ends_with("_no")).collect();
    assert!(!marked.is_empty());
    for word in marked {
        assert_eq!(kept_words.contains(word), word.ends_with("_yes"), "{word}");
    }
}

#[track_caller]
fn check(solution: &str, library: &str) {
    check_without("", solution, library);
}

#[test]
fn paths_go_through_imports_and_globs() {
    check(
        "use lib::prelude::*; fn main() { renamed(); println!(\"{M_yes}\") }",
        "pub mod prelude { pub use super::a::{f_yes as renamed, g_no}; pub use super::b::*; }
         mod a { pub fn f_yes() { self::h_yes() } pub fn g_no() {} fn h_yes() {} }
         mod b { pub const M_yes: u8 = 1; pub const N_no: u8 = 2; pub use super::prelude::*; }",
    );
}

#[test]
fn a_variable_is_no_module_and_a_module_no_function() {
    check("fn main() { let lib = 1; }", "const _: () = anonymous_no();");
    check(
        "fn main() { lib::cast::f_yes() }",
        "pub mod cast { pub fn f_yes() {} } pub fn cast() { body_no }",
    );
}

#[test]
fn a_method_needs_its_name_and_its_type() {
    let library = "pub struct A; impl A { fn new() { a_yes } fn other() { b_no } }
                   pub struct B; impl B { fn new() { c_no } } impl Clone for B { fn clone() { d_no } }
                   impl Drop for A { fn drop() { e_yes } }";
    check("fn main() { lib::A::new() }", library);
}

#[test]
fn an_impl_needs_both_its_trait_and_its_type_behind_any_alias() {
    check(
        "fn main() { lib::A; lib::T::f }",
        "pub struct A; struct B; pub trait T { fn f(); } trait U {} type C = A; type D = D2; type D2 = (D, B);
         impl T for C { fn f() { a_yes } } impl T for D { fn f() { b_no } }
         impl U for A { const c_no: u8; } struct E; impl<E> T for Vec<E> { fn f() { d_yes } }",
    );
}

const EXTENSION: &str = "pub trait Ext { fn max(&self) { body_MARK } fn min(&self) { other_no } }";

#[test]
fn a_call_keeps_a_trait_only_where_it_is_imported() {
    let [kept, dropped] = ["yes", "no"].map(|mark| EXTENSION.replace("MARK", mark));
    check("use lib::Ext; fn main() { 1.max() }", &kept);
    check("use lib::*; fn main() { i64::max(1) }", &kept);
    check("use lib::Ext as _; fn main() { 1.max() }", &kept);
    check("fn main() { use lib::*; 1.max() }", &kept);
    check("mod m { use lib::Ext; } fn main() { 1.max() }", &dropped);
    check("use lib::*; fn main() { point.max }", &dropped);
    check(
        "use lib::*; use std::cmp::{self, max}; fn main() { std::cmp::max(cmp::max(max())) }",
        &dropped,
    );
    check_without("*", "use lib::*; fn main() { 1.max() }", &dropped);
}

#[test]
fn an_import_from_std_stays_only_if_it_may_be_a_used_trait() {
    check(
        "fn main() { lib::f() }",
        "use std::collections::Map_no; use std::ops::Trait_yes; use std::io::Cursor_no; pub fn f() {}",
    );
}

#[test]
fn macro_calls_stay_for_the_names_and_the_impls_that_they_write() {
    check(
        "use lib::Made; fn main() { lib::A; 1.method() }",
        "macro_rules! make { ($name:ident) => { pub trait $name { fn method() { a_yes } } } }
         make!(Made); mod other { make!(Other_no); }
         macro_rules! ordered { ($t:ty, $m:tt) => { impl Ord for $t {} } }
         pub struct A; struct B; ordered!(A, b_yes); ordered!(B, c_no);",
    );
}

#[test]
fn a_macro_may_be_made_by_one_and_handed_to_another() {
    check(
        "fn main() { <lib::A as lib::T>::f() }",
        "macro_rules! template { ($name:ident) => {
             pub trait $name {} macro_rules! $name { ($m:ident $rest:tt) => { $m! { $name $rest } } } } }
         macro_rules! delegate { ($name:ident [$t:ty, $m:tt]) => { impl $name for $t { a_yes } } }
         template!(T); template!(U); pub struct A;
         T! { delegate [A, b_yes] } U! { delegate [A, c_no] }",
    );
}

#[test]
fn tests_reach_nothing() {
    check(
        "fn main() { lib::f_yes() }",
        "pub fn f_yes() {} #[cfg(all(test, unix))] const _: () = g_no(); fn g_no() {}",
    );
}
