//! Reads `constraints`: one rule a line.

use super::scanner::Scanner;
use crate::input::model::{
    Claim, Expr, Mistake, Op, Property, Relation, Rule, Setting, Structure, Term,
};
use crate::text::nearest;

const MOST_RULES: usize = 200;
const MOST_LETTERS: usize = 1000;

/// A word that points at a kind of rule, and an example of that kind.
const FORMS: [(&str, &str); 20] = [
    ("sum", "sum of n <= 2e5"),
    ("total", "sum of n <= 2e5"),
    ("consists", "s consists of a-z"),
    ("lowercase", "s consists of a-z"),
    ("string", "s consists of a-z"),
    ("length", "1 <= |s| <= 100"),
    ("distinct", "distinct a"),
    ("unique", "distinct a"),
    ("increasing", "increasing a"),
    ("sorted", "sorted a"),
    ("permutation", "permutation p"),
    ("tree", "tree (u, v)"),
    ("connected", "connected graph (u, v)"),
    ("simple", "simple graph (u, v)"),
    ("graph", "simple graph (u, v)"),
    ("even", "n is even"),
    ("odd", "n is odd"),
    ("real", "x is real"),
    ("in", "t in {1, 2}"),
    ("or", "t in {1, 2}"),
];

pub fn parse_rules(text: &str) -> Result<Vec<Rule>, Mistake> {
    let lines = (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty());
    let mut rules = Vec::new();
    for (line, text) in lines {
        if rules.len() == MOST_RULES {
            let cause = format!("there may be {MOST_RULES} rules at most");
            return Err(Mistake { setting: Setting::Constraints, line, cause });
        }
        rules.push(parse_rule(text, line)?);
    }
    Ok(rules)
}

pub fn parse_rule(text: &str, line: usize) -> Result<Rule, Mistake> {
    let rule = Rule { line, text: text.trim().into(), claim: Claim::Promise };
    if rule.text.starts_with('#') {
        return Ok(rule);
    }
    match claim(&rule.text) {
        Ok(claim) => Ok(Rule { claim, ..rule }),
        Err(cause) => Err(rule.mistake(format!(
            "{cause}; the nearest form is `{}`, and a line that starts with `#` may say anything",
            nearest_form(text)
        ))),
    }
}

fn nearest_form(text: &str) -> &'static str {
    let words: Vec<_> = text.split(|c: char| !c.is_alphabetic()).take(100).collect();
    let points_at = |key: &str, word: &&str| {
        word.eq_ignore_ascii_case(key) || word.len() > 3 && nearest(word, [key]).is_some()
    };
    let form = FORMS.iter().find(|(key, _)| words.iter().any(|word| points_at(key, word)));
    form.map_or("1 <= k <= n <= 2e5", |form| form.1)
}

fn claim(text: &str) -> Result<Claim, String> {
    let scanner = || Scanner::new(text, Op::Div);
    for (words, structure) in Structure::NAMES {
        let mut rest = scanner();
        // `tree <= 5` is of a value named `tree`.
        if rest.eat_words(words) && rest.relation().is_none() {
            return list(structure, rest);
        }
    }
    let mut rest = scanner();
    let name = |term: Term| if let Expr::Var(mention) = term { Some(mention.name) } else { None };
    if let Some(names) = rest.terms().ok().and_then(|terms| terms.into_iter().map(name).collect())
        && let Some(property) = property(&mut rest)?
    {
        return Ok(Claim::Each(names, property));
    }
    chain(scanner())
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

fn property(scanner: &mut Scanner) -> Result<Option<Property>, String> {
    if scanner.eat_words("consists of") || scanner.eat_words("consist of") {
        return letters(scanner.rest).map(|letters| Some(Property::ConsistsOf(letters)));
    }
    if scanner.eat_words("in") || scanner.eat("∈") || scanner.eat(r"\in") {
        scanner.expect("{")?;
        let inside = scanner.rest.trim().strip_suffix('}').ok_or("`}` is missing at the end")?;
        let words: Vec<_> =
            inside.split(',').map(|word| unquoted(word.trim()).to_owned()).collect();
        if words.iter().any(|word| word.is_empty() || word.contains(char::is_whitespace)) {
            return Err("each choice is one word, with commas between".into());
        }
        return Ok(Some(Property::Among(words)));
    }
    if !scanner.eat_words("is") && !scanner.eat_words("are") {
        return Ok(None);
    }
    if scanner.eat_words("a multiple of") {
        let of = scanner
            .term()?
            .number()
            .filter(|of| of.is_whole() && (1..=1 << 60).contains(&of.floor()));
        let of = of.ok_or("it may be a multiple of a whole number only")?.floor() as i64;
        return scanner.expect_end().map(|()| Some(Property::Remainder { of, is: 0 }));
    }
    let parity = |is| Property::Remainder { of: 2, is };
    let known = [("even", parity(0)), ("odd", parity(1)), ("real", Property::Real)];
    let found = known.into_iter().find(|(word, _)| scanner.eat_words(word));
    let (_, property) = found.ok_or_else(|| scanner.expected("`even`, `odd` or `real`"))?;
    scanner.expect_end().map(|()| Some(property))
}

fn unquoted(word: &str) -> &str {
    let inside = |quote| word.strip_prefix(quote)?.strip_suffix(quote);
    ['"', '\'', '`'].into_iter().find_map(inside).filter(|word| !word.is_empty()).unwrap_or(word)
}

/// `a-z`, `.#` or `A-Z a-z 0-9`. A `-` that joins no two letters of one kind is itself.
fn letters(text: &str) -> Result<Vec<char>, String> {
    let kinds = [char::is_ascii_lowercase, char::is_ascii_uppercase, char::is_ascii_digit];
    let parts: Vec<_> = text.split_whitespace().collect();
    if parts.len() > 1
        && parts.iter().any(|part| part.len() > 1 && part.chars().all(|c| c.is_ascii_lowercase()))
    {
        return Err("give the letters themselves".into());
    }
    let mut letters = Vec::new();
    for (at, part) in parts.iter().enumerate() {
        let listed = part.strip_suffix(',').filter(|part| !part.is_empty() && at + 1 < parts.len());
        let part: Vec<_> = unquoted(listed.unwrap_or(part)).chars().take(MOST_LETTERS).collect();
        let mut rest = &part[..];
        while let [first, after @ ..] = rest {
            rest = match after {
                ['-', last, after @ ..]
                    if kinds.iter().any(|is| is(first) && is(last))
                        || (*first, *last) == ('!', '~') =>
                {
                    if first > last {
                        return Err(format!("`{first}-{last}` runs backwards"));
                    }
                    letters.extend(*first..=*last);
                    after
                }
                _ => {
                    letters.push(*first);
                    after
                }
            };
        }
    }
    let mut seen = std::collections::HashSet::new();
    letters.retain(|&letter| seen.insert(letter));
    if letters.is_empty() { Err("the letters are missing".into()) } else { Ok(letters) }
}

fn chain(mut scanner: Scanner) -> Result<Claim, String> {
    let (mut groups, mut relations, mut summed) = (Vec::new(), Vec::new(), None);
    loop {
        if scanner.eat_words("sum of") && summed.replace(groups.len()).is_some() {
            return Err("a rule may hold one sum".into());
        }
        groups.push(scanner.terms()?);
        let Some(relation) = scanner.relation() else { break };
        relations.push(relation);
    }
    if relations.is_empty() {
        return Err(scanner.expected("a comparison such as `<=`"));
    }
    let per_data_set = summed.is_some() && scanner.eat_words("per data set");
    scanner.expect_end()?;
    if let Some(at) = summed {
        let bounds = bounds_of(at, &groups, &relations);
        let sides = [0..at, at + 1..groups.len()].into_iter().filter(|side| side.len() > 1);
        let beside = Vec::from_iter(sides.map(|side| Claim::Chain {
            relations: relations[side.start..side.end - 1].to_vec(),
            groups: groups[side].to_vec(),
        }));
        return Ok(Claim::Sum { terms: groups.swap_remove(at), bounds, per_data_set, beside });
    }
    if let Some(claim) = of_neighbours(&groups, &relations, &scanner.subscripts) {
        return Ok(claim);
    }
    if scanner.subscripts.iter().any(|subscript| subscript.contains(['+', '-'])) {
        return Err("of neighbours, only `increasing a` and `sorted a` can be said".into());
    }
    Ok(Claim::Chain { groups, relations })
}

/// What a chain says of the group at `at`, against each other term.
fn bounds_of(at: usize, groups: &[Vec<Term>], relations: &[Relation]) -> Vec<(Relation, Term)> {
    let mut bounds = Vec::new();
    for (other, group) in groups.iter().enumerate().filter(|(other, _)| *other != at) {
        let mut between = relations[at.min(other)..at.max(other)].iter();
        if let Some(relation) = between.try_fold(Relation::Equal, |all, &next| all.then(next)) {
            let relation = if other < at { relation.flipped() } else { relation };
            bounds.extend(group.iter().map(|term| (relation, term.clone())));
        }
    }
    bounds
}

/// `a_i < a_{i+1}`, `a_{i-1} <= a_i` and `a_i != a_j`.
fn of_neighbours(
    groups: &[Vec<Term>],
    relations: &[Relation],
    subscripts: &[String],
) -> Option<Claim> {
    let ([left, right], [first, second]) = (groups, subscripts) else { return None };
    let [Expr::Var(mention)] = &left[..] else { return None };
    let structure = match (&**first, relations[0], &**second) {
        ("i", Relation::Less, "i+1") | ("i-1", Relation::Less, "i") => Structure::Increasing,
        ("i+1", Relation::Greater, "i") | ("i", Relation::Greater, "i-1") => Structure::Increasing,
        ("i", Relation::AtMost, "i+1") | ("i-1", Relation::AtMost, "i") => Structure::Sorted,
        ("i+1", Relation::AtLeast, "i") | ("i", Relation::AtLeast, "i-1") => Structure::Sorted,
        ("i", Relation::Unequal, "j") => Structure::Distinct,
        _ => return None,
    };
    (left == right && !mention.bars).then(|| Claim::List(structure, vec![mention.name.clone()]))
}
