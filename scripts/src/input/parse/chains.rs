//! Reads the rules that compare: chains, which may hold a sum or a count, and their alternatives.

use super::letters::unquoted;
use super::scanner::{MINUS_SIGNS, Scanner};
use crate::input::model::{Claim, Counted, Expr, Mention, Relation, Structure, Subscript, Term};

/// One claim, or several with `or` and `and` between them.
pub fn comparisons(mut scanner: Scanner) -> Result<Claim, String> {
    let mut ways = Vec::new();
    loop {
        let mut way = comparison(&mut scanner)?;
        while scanner.eat_words("and") {
            way.extend(comparison(&mut scanner)?);
        }
        match &way[..] {
            [Claim::Either(inner)] => ways.extend(inner.iter().cloned()),
            _ => ways.push(way),
        }
        if !scanner.eat_words("or") {
            break;
        }
    }
    scanner.expect_end()?;
    let is_simple = |claim: &Claim| matches!(claim, Claim::Chain { .. } | Claim::Letter { .. });
    match &ways[..] {
        [way] if way.len() == 1 => Ok(as_list(&ways).unwrap_or(way[0].clone())),
        _ if ways.iter().flatten().all(is_simple) => {
            Ok(as_list(&ways).unwrap_or(Claim::Either(ways)))
        }
        _ => Err("only plain comparisons can stand beside `or` or `and`".into()),
    }
}

/// The claims that one comparison makes, all of which hold.
fn comparison(scanner: &mut Scanner) -> Result<Vec<Claim>, String> {
    if let Some(claims) = tuples(scanner)? {
        return Ok(claims);
    }
    if let Some(claim) = letter(scanner)? {
        return Ok(vec![claim]);
    }
    Ok(vec![chain(scanner)?])
}

/// `(x, y) != (0, 0)` or `(a, b) = (c, d)`. None, with nothing read, if no tuple comes next.
fn tuples(scanner: &mut Scanner) -> Result<Option<Vec<Claim>>, String> {
    let tuple = |scanner: &mut Scanner| {
        scanner.expect("(")?;
        let terms = scanner.bracketed(Scanner::terms)?;
        scanner.expect(")").map(|()| terms)
    };
    let mut ahead = scanner.clone();
    let Some(left) = tuple(&mut ahead).ok().filter(|terms| terms.len() > 1) else {
        return Ok(None);
    };
    *scanner = ahead;
    let Some(relation @ (Relation::Equal | Relation::Unequal)) = scanner.relation() else {
        return Err("tuples are compared by `=` or `!=`".into());
    };
    let right = tuple(scanner)?;
    if left.len() != right.len() {
        return Err("the two tuples differ in length".into());
    }
    let parts = left.into_iter().zip(right).map(|(a, b)| Claim::comparison(a, relation, b));
    Ok(Some(match relation {
        Relation::Equal => parts.collect(),
        _ => vec![Claim::Either(parts.map(|part| vec![part]).collect())],
    }))
}

/// `s[1] != "0"`. None, with nothing read, if no such thing comes next.
fn letter(scanner: &mut Scanner) -> Result<Option<Claim>, String> {
    let mut ahead = scanner.clone();
    let (Ok(of), Some(relation)) = (ahead.mention(), ahead.relation()) else { return Ok(None) };
    let mut quoted = ahead.rest.trim_start().chars();
    let Some(quote @ ('"' | '\'' | '`')) = quoted.next() else { return Ok(None) };
    let Some((letter, _)) = quoted.next().zip(quoted.next()).filter(|(_, close)| *close == quote)
    else {
        return Err("only one letter can stand in quotes; for words, write `s in {yes, no}`".into());
    };
    if !matches!(relation, Relation::Equal | Relation::Unequal) {
        return Err("letters are compared by `=` or `!=`".into());
    }
    scanner.rest = quoted.as_str();
    Ok(Some(Claim::Letter { of, is_equal: relation == Relation::Equal, letter }))
}

fn chain(scanner: &mut Scanner) -> Result<Claim, String> {
    let (mut groups, mut relations) = (Vec::new(), Vec::new());
    // The place of a sum or a count among the groups, and for a count what it counts.
    let mut totals = Vec::new();
    loop {
        if scanner.eat_words("count of") {
            totals.push((groups.len(), Some(counted(scanner)?)));
            groups.push(Vec::new());
        } else {
            if scanner.eat_words("sum of") {
                totals.push((groups.len(), None));
            }
            groups.push(scanner.terms()?);
        }
        let Some(relation) = scanner.relation() else { break };
        relations.push(relation);
    }
    if relations.is_empty() {
        return Err(scanner.expected("a comparison such as `<=`"));
    }
    refuse_stray_commas(&groups, scanner.has_doubtful_comma)?;
    let Some((at, counted)) = totals.pop() else { return Ok(Claim::Chain { groups, relations }) };
    if !totals.is_empty() {
        return Err("a rule may hold one sum or count".into());
    }
    let bounds = bounds_of(at, &groups, &relations);
    let sides = [0..at, at + 1..groups.len()].into_iter().filter(|side| side.len() > 1);
    let beside = Vec::from_iter(sides.map(|side| Claim::Chain {
        relations: relations[side.start..side.end - 1].to_vec(),
        groups: groups[side].to_vec(),
    }));
    let per_data_set = scanner.eat_words("per data set");
    match counted {
        None => Ok(Claim::Sum { terms: groups.swap_remove(at), bounds, per_data_set, beside }),
        Some(counted) if beside.is_empty() => Ok(Claim::Count { counted, bounds }),
        Some(_) => Err("give what does not bound the count a line of its own".into()),
    }
}

/// Those of `x <= 2,5` and `n <= 10,100 <= a`.
fn refuse_stray_commas(groups: &[Vec<Term>], has_doubtful_comma: bool) -> Result<(), String> {
    let numbers = |group: &Vec<Term>| group.iter().filter(|term| term.vars().is_empty()).count();
    let has_inner_number = groups[1..groups.len() - 1].iter().any(|group| numbers(group) > 0);
    if groups.iter().any(|group| numbers(group) > 1) || has_doubtful_comma && has_inner_number {
        return Err("a comma stands between two numbers; write `2.5` or `2500`".into());
    }
    Ok(())
}

/// What follows `count of`: `@ in row` or `query 2`.
fn counted(scanner: &mut Scanner) -> Result<Counted, String> {
    let is_query = scanner.eat_words("query");
    let text = scanner.rest.trim_start();
    // A word ends at a space, or at the comparison of `query 2>=1`.
    let ends = |&(at, c): &(usize, char)| {
        c.is_whitespace() || is_query && at > 0 && "<>=!≤≥".contains(c) && !text.starts_with('"')
    };
    let (word, rest) =
        text.split_at(text.char_indices().find(ends).map_or(text.len(), |end| end.0));
    scanner.rest = rest;
    let word = match word.strip_prefix(MINUS_SIGNS) {
        Some(digits) if digits.parse::<u64>().is_ok() => format!("-{digits}"),
        _ => unquoted(word).to_owned(),
    };
    if is_query {
        return Ok(Counted::Query(word));
    }
    if !scanner.eat_words("in") {
        return Err(scanner.expected("`in`"));
    }
    let name = <[String; 1]>::try_from(scanner.names()?);
    let [name] = name.map_err(|_| "write a line for each name")?;
    Ok(Counted::Value { word, name })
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

/// The structure that `a[i] < a[i+1]`, `a[i] != a[j]` or `(x[i], y[i]) != (x[j], y[j])` spells out.
fn as_list(ways: &[Vec<Claim>]) -> Option<Claim> {
    let parts: Vec<_> = ways.iter().map(|way| spelled_structure(way)).collect::<Option<_>>()?;
    let is_whole = parts.len() == 1 || parts.iter().all(|part| part.0 == Structure::Distinct);
    is_whole.then(|| Claim::List(parts[0].0, parts.iter().map(|part| part.1.clone()).collect()))
}

fn spelled_structure(way: &[Claim]) -> Option<(Structure, &String)> {
    fn running(group: &[Term]) -> Option<(&String, char, i64)> {
        let [Expr::Var(Mention { name, bars: false, subscripts })] = group else { return None };
        let [Subscript::Each { letter, offset }] = subscripts[..] else { return None };
        Some((name, letter, offset))
    }
    let [Claim::Chain { groups, relations }] = way else { return None };
    let [left, right] = &groups[..] else { return None };
    let ((name, letter, offset), (other, other_letter, other_offset)) =
        (running(left)?, running(right)?);
    let structure = match (letter == other_letter, other_offset - offset, relations[0]) {
        (true, 1, Relation::Less) | (true, -1, Relation::Greater) => Structure::Increasing,
        (true, 1, Relation::AtMost) | (true, -1, Relation::AtLeast) => Structure::Sorted,
        (false, 0, Relation::Unequal) => Structure::Distinct,
        _ => return None,
    };
    (name == other).then_some((structure, name))
}
