//! `cfg` predicates, settled as far as what is known allows.

use super::token::{Token, as_written, between_commas, inside, text_at};

pub enum Truth {
    Known(bool),
    /// What is left of the predicate, for the judge's compiler to decide.
    Open(String),
}

impl Truth {
    pub fn predicate(&self) -> &str {
        match self {
            Truth::Known(true) => "all()",
            Truth::Known(false) => "any()",
            Truth::Open(predicate) => predicate,
        }
    }
}

/// Whether `name`, or `name = "value"`, holds; None if that is not known.
pub type Facts<'a> = &'a dyn Fn(&str, Option<&str>) -> Option<bool>;

pub fn settle(predicate: &[Token], facts: Facts) -> Truth {
    let known = match predicate {
        [name] => facts(name.text, None),
        [name, equals, value] if equals.text == "=" && value.text.starts_with('"') => {
            facts(name.text, Some(value.text.trim_matches('"')))
        }
        [operator, ..] if matches!(operator.text, "all" | "any" | "not") => {
            return combine(operator.text, inside(predicate, 1), facts);
        }
        _ => None,
    };
    known.map_or_else(|| Truth::Open(as_written(predicate)), Truth::Known)
}

fn combine(operator: &str, operands: &[Token], facts: Facts) -> Truth {
    // One true operand settles an `any`, and one false operand an `all`.
    let (mut open, decisive) = (Vec::new(), operator == "any");
    for operand in between_commas(operands) {
        match settle(operand, facts) {
            Truth::Known(holds) if operator == "not" => return Truth::Known(!holds),
            Truth::Known(holds) if holds == decisive => return Truth::Known(holds),
            Truth::Known(_) => {}
            Truth::Open(predicate) => open.push(predicate),
        }
    }
    if open.is_empty() {
        return Truth::Known(!decisive);
    }
    Truth::Open(format!("{operator}({})", open.join(", ")))
}

/// Whether an attribute keeps what it stands before from being compiled.
pub fn turns_off(attribute: &[Token], facts: Facts) -> bool {
    let fails = |predicate: &[Token]| matches!(settle(predicate, facts), Truth::Known(false));
    match text_at(attribute, 0) {
        "test" | "bench" => true,
        "cfg" => between_commas(inside(attribute, 1)).into_iter().any(fails),
        _ => false,
    }
}

/// The facts of every judge.
pub fn no_tests(name: &str, _: Option<&str>) -> Option<bool> {
    matches!(name, "test" | "doc" | "doctest").then_some(false)
}

#[test]
fn what_is_known_drops_out() {
    let facts = |name: &str, value: Option<&str>| match name {
        "feature" => Some(value == Some("std")),
        _ => no_tests(name, value),
    };
    for (written, left) in [
        ("all(feature = \"std\", not(test))", "all()"),
        ("any(feature = \"serde\", test,)", "any()"),
        ("all(unix, test)", "any()"),
        ("not(any(test, target_os = \"linux\"))", "not(any(target_os = \"linux\"))"),
        ("feature = $name", "feature = $name"),
    ] {
        assert_eq!(settle(super::lexer::lex(written), &facts).predicate(), left);
    }
}
