//! The half of `just bench families` that needs the tool's insides. It prints the seconds that each
//! input takes to draw, check and print.

use super::{Drawn, Request, Supply};
use crate::workspace::model::Drawable;
use std::env;
use std::time::Instant;

/// `KIND` is `families` or `largest`. `RECIPE` may be the number of the only one to make.
#[test]
#[ignore = "run by `just bench families`"]
fn time_each_input() {
    let setting = |name| env::var(name).expect(name);
    let drawable = Drawable::stated(&setting("INPUT"), &setting("CONSTRAINTS"));
    let drawn = Drawn::new(&drawable, 1);
    let Ok(catalogue) = drawn.catalogue() else { panic!("it states its limits") };
    let mut recipes = catalogue.largest.clone();
    if setting("KIND") == "families" {
        recipes = catalogue.single_changes();
        recipes.retain(|recipe| !recipe.patterns.is_empty());
    }
    let (mut maker, only) = (drawn.maker(), env::var("RECIPE").ok());
    for (number, recipe) in recipes.into_iter().enumerate() {
        if only.as_ref().is_none_or(|only| *only == number.to_string()) {
            let started = Instant::now();
            let input = maker(&Request::Large(recipe)).unwrap().input().expect("it is dropped");
            println!("\t{number}\t{}\t{}", started.elapsed().as_secs_f64(), input.name);
        }
    }
}
