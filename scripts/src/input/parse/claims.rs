//! Reads one rule. Those that compare are read in `chains.rs`.

use super::chains::comparisons;
use super::letters::letters;
use super::scanner::{Scanner, name_of_all};
use super::sets::set;
use crate::input::model::{Claim, Expr, Op, Property, Structure, Term};

pub fn claim(text: &str) -> Result<Claim, String> {
    let start = Scanner::new(text, Op::Div);
    if start.rest.starts_with("- ") {
        return Err("drop the dash, or join it to its number".into());
    }
    match with_keyword(&start) {
        Some(Ok(claim)) => Ok(claim),
        // `parents.length <= 5` is of a value that has a keyword's name.
        Some(Err(cause)) => with_subject(start).map_err(|_| cause),
        None => with_subject(start),
    }
}

/// A rule such as `distinct a`. None unless it starts with such a word.
fn with_keyword(start: &Scanner) -> Option<Result<Claim, String>> {
    let after = |words| {
        let mut rest = start.clone();
        let is_there = rest.eat_words(words);
        (is_there && !rest.rest.starts_with('[') && rest.relation().is_none()).then_some(rest)
    };
    for (words, structure) in Structure::NAMES {
        if let Some(rest) = after(words) {
            return Some(list(structure, rest));
        }
    }
    if let Some(mut rest) = after("reachable")
        && rest.eat("(")
    {
        return Some(reachable(rest));
    }
    after("disjoint").map(disjoint)
}

/// A rule that starts with what it is about.
fn with_subject(start: Scanner) -> Result<Claim, String> {
    if let Some(claim) = remainder(start.clone()) {
        return Ok(claim);
    }
    let mut rest = start.clone();
    let mention = |term| if let Expr::Var(mention) = term { Some(mention) } else { None };
    let subjects: Option<Vec<_>> =
        rest.terms().ok().and_then(|terms| terms.into_iter().map(mention).collect());
    let Some(subjects) = subjects else { return comparisons(start) };
    if rest.eat_words("in") || rest.eat("∈") || rest.eat(r"\in") {
        return set(subjects, rest.rest);
    }
    if let [string] = &subjects[..]
        && rest.eat_words("consists of the first")
    {
        return first_letters(name_of_all(string.clone())?, rest);
    }
    let Some(property) = property(&mut rest)? else { return comparisons(start) };
    Ok(Claim::Each(subjects.into_iter().map(name_of_all).collect::<Result<_, _>>()?, property))
}

fn list(structure: Structure, mut scanner: Scanner) -> Result<Claim, String> {
    let bracketed = scanner.eat("(");
    let names = scanner.names()?;
    if bracketed {
        scanner.expect(")")?;
    }
    scanner.expect_end()?;
    match (structure, names.len()) {
        (_, 2) if structure.is_graph() && names[0] != names[1] => {}
        _ if structure.is_graph() => return Err("an edge has two ends".into()),
        (_, 1) => {}
        (Structure::Distinct, _) if bracketed => {}
        (Structure::Distinct, _) => {
            return Err("write a line for each list, or `distinct (x, y)` for pairs".into());
        }
        _ => return Err("it takes one name".into()),
    }
    Ok(Claim::List(structure, names))
}

/// What follows `disjoint`: `a, b` or `(a, b), (c, d)`.
fn disjoint(mut scanner: Scanner) -> Result<Claim, String> {
    let mut lists = Vec::new();
    while lists.is_empty() || scanner.eat(",") {
        if scanner.eat("(") {
            lists.push(scanner.names()?);
            scanner.expect(")")?;
        } else {
            lists.push(vec![name_of_all(scanner.mention()?)?]);
        }
    }
    scanner.expect_end()?;
    let is_rival = |list: &Vec<String>| list.len() == lists[0].len() && *list != lists[0];
    if lists.len() < 2 || !lists[1..].iter().all(is_rival) {
        return Err("it takes two lists or more, whose items are alike".into());
    }
    Ok(Claim::Disjoint(lists))
}

/// `x + y is odd` or `n is a multiple of k`. None for `n is even`, which is a property.
fn remainder(mut scanner: Scanner) -> Option<Claim> {
    let term = scanner.term().ok()?;
    let (of, is) = if scanner.eat_words("is a multiple of") {
        (scanner.term().ok()?, 0)
    } else if scanner.eat_words("is odd") {
        (Term::whole(2), 1)
    } else {
        scanner.eat_words("is even").then_some((Term::whole(2), 0))?
    };
    let is_of_several = match &term {
        Expr::Var(_) => !of.vars().is_empty(),
        _ => of.number().is_none_or(|of| of.is_whole() && of.floor() > 0),
    };
    (is_of_several && scanner.is_done()).then_some(Claim::Remainder { term, of, is })
}

/// What follows `reachable (`.
fn reachable(mut scanner: Scanner) -> Result<Claim, String> {
    let ends = <[String; 2]>::try_from(scanner.names()?).ok().filter(|[u, v]| u != v);
    let ends = ends.ok_or("an edge has two ends")?;
    scanner.expect(")")?;
    if !scanner.eat_words("from") {
        return Err(scanner.expected("`from`"));
    }
    let from = scanner.term()?;
    let to = if scanner.eat_words("to") { Some(scanner.term()?) } else { None };
    scanner.expect_end()?;
    Ok(Claim::Reachable { ends, from, to })
}

/// What follows `s consists of the first`.
fn first_letters(string: String, mut scanner: Scanner) -> Result<Claim, String> {
    let count = scanner.term()?;
    if !scanner.eat_words("of") {
        return Err(scanner.expected("`of`"));
    }
    Ok(Claim::FirstLetters { string, count, letters: letters(scanner.rest)? })
}

fn property(scanner: &mut Scanner) -> Result<Option<Property>, String> {
    if scanner.eat_words("consists of") || scanner.eat_words("consist of") {
        return Ok(Some(Property::ConsistsOf(letters(scanner.rest)?)));
    }
    if !scanner.eat_words("is") && !scanner.eat_words("are") {
        return Ok(None);
    }
    let known = [
        ("even", Property::Remainder { of: 2, is: 0 }),
        ("odd", Property::Remainder { of: 2, is: 1 }),
        ("real", Property::Real),
        ("prime", Property::Prime),
        ("balanced", Property::Balanced),
    ];
    let property = if scanner.eat_words("a multiple of") {
        let is_fit = |of: &i128| (1..=1 << 60).contains(of);
        let of = scanner.term()?.number().filter(|of| of.is_whole() && is_fit(&of.floor()));
        let of = of.ok_or("it may be a multiple of a whole number only")?.floor() as i64;
        Property::Remainder { of, is: 0 }
    } else if scanner.eat_words("a power of 2") {
        Property::Among((0..63).map(|exponent| (1_i64 << exponent).to_string()).collect())
    } else {
        let found = known.into_iter().find(|(word, _)| scanner.eat_words(word));
        found.ok_or_else(|| scanner.expected("`even`, `odd`, `prime`, `real` or `balanced`"))?.1
    };
    scanner.expect_end()?;
    Ok(Some(property))
}
