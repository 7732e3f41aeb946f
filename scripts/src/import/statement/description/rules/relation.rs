//! Turns a statement's formula into rules.

use super::elements;
use super::terms::{TermWriter, general, listed, without_dots};
use crate::import::statement::description::names::{Name, Names, RUNNING};
use crate::import::statement::formulas::{Chain, Expr, Symbol};

/// As a line of a result: the sentence says more than the rules do, and so stays as well.
pub const PARTLY: &str = "#";

/// One rule a line. `None` if the formula is not understood.
pub fn rules(names: &Names, chain: &Chain) -> Option<String> {
    let has_value =
        chain.groups.iter().flatten().flat_map(Expr::symbols).any(|one| !names.is_index(&one.base));
    if chain.relations.is_empty() || !has_value || is_two_chains(chain) {
        return None;
    }
    if let ([left, right], &[relation]) = (&chain.groups[..], &chain.relations[..]) {
        match (&left[..], relation, &right[..]) {
            (_, '∈', [Expr::Curly(values)]) => return one_of(names, left, values),
            (_, '=', [_, _, ..]) => return one_of(names, left, right),
            ([Expr::Round(a)], '≠', [Expr::Round(b)]) if a.len() > 1 => {
                return unequal_points(names, a, b);
            }
            ([Expr::Symbol(a)], _, [Expr::Symbol(b)]) if a.base == b.base && a != b => {
                if let Some(rule) = of_neighbours(names, a, relation, b) {
                    return Some(rule);
                }
            }
            _ => {}
        }
    }
    let (mut chain, mut extra) = (chain.clone(), Vec::new());
    extra.extend(fold_alternating(names, &mut chain));
    fold_monotone(names, &mut chain, &mut extra)?;
    let mut lines =
        if chain.relations.is_empty() { Vec::new() } else { bounds(names, chain, &mut extra)? };
    lines.append(&mut extra);
    Some(lines.join("\n"))
}

/// Whether a comma in it parts two formulas, as in `1≤a≤N,1≤b≤N`, rather than two names.
fn is_two_chains(chain: &Chain) -> bool {
    let inner = chain.groups.iter().enumerate().take(chain.relations.len()).skip(1);
    inner.filter(|(_, group)| group.len() > 1 && !group.contains(&Expr::Dots)).any(|(at, group)| {
        let is_elsewhere =
            |term: &Expr| chain.groups.iter().flatten().filter(|&other| other == term).count() > 1;
        group.iter().any(|term| term.symbols().is_empty() || is_elsewhere(term))
            || "≠=∈".contains(chain.relations[at]) && chain.relations[at - 1] != chain.relations[at]
    })
}

/// The opposite of one comparison.
pub fn negated(names: &Names, chain: &Chain) -> Option<String> {
    let ([left, right], &[relation]) = (&chain.groups[..], &chain.relations[..]) else {
        return None;
    };
    let opposites = [('=', '≠'), ('≠', '='), ('<', '≥'), ('≥', '<'), ('>', '≤'), ('≤', '>')];
    let (_, opposite) = opposites.into_iter().find(|pair| pair.0 == relation)?;
    let opposite = Chain { groups: chain.groups.clone(), relations: vec![opposite] };
    rules(names, &opposite)
        .filter(|rule| left.len() + right.len() == 2 && rule.lines().count() == 1)
}

fn one_of(names: &Names, subjects: &[Expr], values: &[Expr]) -> Option<String> {
    if values.iter().any(|value| !value.symbols().is_empty()) {
        return None;
    }
    let values: Vec<_> = values.iter().map(|value| names.write(value)).collect::<Option<_>>()?;
    let rule = |name: &Name| {
        if name.is_text {
            format!("{} consists of {}", name.spelling, values.concat())
        } else {
            format!("{} in {{{}}}", name.spelling, values.join(", "))
        }
    };
    Some(listed(names, subjects)?.iter().map(rule).collect::<Vec<_>>().join("\n"))
}

/// `T_i<T_{i+1}`.
fn of_neighbours(names: &Names, left: &Symbol, relation: char, right: &Symbol) -> Option<String> {
    let ((a, outer), (b, same)) = (left.indices.split_last()?, right.indices.split_last()?);
    let is_before =
        |a: &str, b: &str| b.strip_suffix("+1") == Some(a) || a.strip_suffix("-1") == Some(b);
    let order = match relation {
        '<' if is_before(a, b) => "increasing",
        '>' if is_before(b, a) => "increasing",
        '≤' if is_before(a, b) => "sorted",
        '≥' if is_before(b, a) => "sorted",
        _ => return None,
    };
    if outer != same {
        return None;
    }
    let list = Symbol { base: left.base.clone(), indices: [outer, &[RUNNING.into()]].concat() };
    Some(format!("{order} {}", names.write(&Expr::Symbol(list))?))
}

/// `(x_i,y_i)≠(0,0)`.
fn unequal_points(names: &Names, left: &[Expr], right: &[Expr]) -> Option<String> {
    let all: Vec<_> = left.iter().chain(right).cloned().collect();
    if left.len() != right.len() || !share_indices(names, &all) {
        return None;
    }
    let written: Vec<_> = all.iter().map(|term| names.write(term)).collect::<Option<_>>()?;
    let (left, right) = written.split_at(left.len());
    (left != right).then(|| format!("({}) != ({})", left.join(", "), right.join(", ")))
}

/// Replaces `L_1≤R_1<L_2≤…<L_N≤R_N` within a chain by `L_i≤R_i`, and gives the rule on neighbours.
fn fold_alternating(names: &Names, chain: &mut Chain) -> Option<String> {
    let bases: Vec<_> = chain.groups.iter().map(|group| list_letter(group)).collect();
    let dots = chain.groups.iter().position(|group| group == &[Expr::Dots])?;
    let last_round = bases.get(dots + 1..dots + 3)?;
    let start = bases[..dots].windows(2).position(|round| round == last_round)?;
    let mut rounds = bases[start..dots].chunks(2);
    if last_round[0]? == last_round[1]? || !rounds.all(|round| last_round.starts_with(round)) {
        return None;
    }
    let left = general(names, &chain.groups[start][0], &chain.groups[dots + 1][0])?;
    let right = general(names, &chain.groups[start + 1][0], &chain.groups[dots + 2][0])?;
    let between_rounds = sign(chain.relations[start + 1])?;
    let rule = format!("{}[i] {between_rounds} {}[i+1]", names.write(&right)?, names.write(&left)?);
    chain.groups.splice(start..dots + 3, [vec![left], vec![right]]);
    chain.relations.drain(start + 1..dots + 2);
    Some(rule)
}

/// The `A` of a group that is only `A_1`.
fn list_letter(group: &[Expr]) -> Option<&str> {
    match group {
        [Expr::Symbol(symbol)] if !symbol.indices.is_empty() => Some(&symbol.base),
        _ => None,
    }
}

/// Replaces `A_1<A_2<…<A_N` within a chain by `A_i`, and adds its order to `extra`.
fn fold_monotone(names: &Names, chain: &mut Chain, extra: &mut Vec<String>) -> Option<()> {
    let Some(dots) = chain.groups.iter().position(|group| group == &[Expr::Dots]) else {
        return Some(());
    };
    let base = |at: usize| list_letter(chain.groups.get(at)?);
    let list = base(dots + 1)?;
    let start = (0..dots).rev().take_while(|&at| base(at) == Some(list)).last()?;
    let end = (dots + 1..).take_while(|&at| base(at) == Some(list)).last()?;
    let item = general(names, &chain.groups[start][0], &chain.groups[end][0])?;
    let order = chain.relations[dots];
    if chain.relations[start..end].iter().any(|&relation| relation != order) {
        return None;
    }
    let name = names.write(&item)?;
    extra.push(match order {
        '<' => format!("increasing {name}"),
        '≤' => format!("sorted {name}"),
        '>' | '≥' => format!("{name}[i] {} {name}[i+1]", sign(order)?),
        _ => return None,
    });
    // `0=A_1` fixes one end, and bounds the other items.
    let ends = [start.checked_sub(1).map(|before| (before, start)), Some((end, end + 1))];
    for (left, right) in ends.into_iter().flatten() {
        if chain.relations.get(left) == Some(&'=') {
            let groups = vec![chain.groups[left].clone(), chain.groups[right].clone()];
            let fixed = bounds(names, Chain { groups, relations: vec!['='] }, extra);
            extra.extend(fixed.unwrap_or(vec![PARTLY.into()]));
            chain.relations[left] = if "<≤".contains(order) { '≤' } else { '≥' };
        }
    }
    chain.groups.splice(start..=end, [vec![item]]);
    chain.relations.drain(start..end);
    Some(())
}

/// Whether all the terms are of one item at a time, unlike `w_i≠c_j` or `S_{i,j}=S_{j,i}`.
fn share_indices(names: &Names, terms: &[Expr]) -> bool {
    let running = |symbol: &Symbol| -> Vec<String> {
        let letters = symbol.indices.iter().filter_map(|index| elements::running(names, index));
        letters.map(str::to_owned).collect()
    };
    let all: Vec<_> = terms.iter().flat_map(Expr::symbols).map(running).collect();
    all.iter().all(|a| all.iter().all(|b| a.starts_with(b) || b.starts_with(a)))
}

fn sign(relation: char) -> Option<&'static str> {
    let signs = [('≤', "<="), ('≥', ">="), ('≠', "!="), ('<', "<"), ('>', ">"), ('=', "=")];
    Some(signs.iter().find(|sign| sign.0 == relation)?.1)
}

fn bounds(names: &Names, mut chain: Chain, extra: &mut Vec<String>) -> Option<Vec<String>> {
    // The greatest item is within a bound if each is.
    if let ([Expr::Call("max", items)], '≤' | '<') = (&chain.groups[0][..], chain.relations[0]) {
        chain.groups[0] = items.clone();
    }
    for group in &mut chain.groups {
        *group = without_dots(names, group)?;
    }
    for pair in chain.groups.windows(2) {
        let mut terms = pair[0].iter().flat_map(|a| pair[1].iter().map(|b| [a.clone(), b.clone()]));
        terms.all(|two| share_indices(names, &two)).then_some(())?;
    }
    let mut symbols = chain.groups.iter().flatten().flat_map(Expr::symbols);
    if !symbols.any(|symbol| elements::needs_positions(names, symbol))
        && let Some(rules) = magnitudes(names, &chain).or_else(|| digits(names, &chain))
    {
        return Some(rules);
    }
    let writer = TermWriter::new(names, &chain);
    let mut groups: Vec<_> = chain.groups.iter().map(|group| writer.group(group)).collect();
    // A bound that no rule can say, such as `N!`, leaves the rest of the chain true.
    if groups.len() > 2 && groups.last()?.is_none() {
        groups.pop();
        extra.push(PARTLY.into());
    }
    if groups.len() > 2 && groups[0].is_none() {
        groups.remove(0);
        chain.relations.remove(0);
        extra.push(PARTLY.into());
    }
    let groups: Vec<_> = groups.into_iter().collect::<Option<_>>()?;
    let mut rule = groups[0].clone();
    for (at, &relation) in chain.relations.iter().take(groups.len() - 1).enumerate() {
        let (before, group) = (&groups[at], &groups[at + 1]);
        // In `n = nums.length`, both sides have become `nums.length`.
        if relation == '=' && before == group {
            continue;
        }
        rule += &format!(" {} {group}", sign(relation)?);
    }
    if rule == groups[0] {
        return Some(Vec::new());
    }
    // `∑n` can only run over the data sets.
    let symbols = chain.groups.iter().flatten().flat_map(Expr::symbols);
    let has_list = symbols.flat_map(|symbol| names.find(symbol)).any(|name| name.depth() > 0);
    if rule.contains("sum of") && names.has_data_sets && has_list {
        rule += " per data set";
    }
    Some(vec![rule])
}

/// `|x|≤100` as `-100 <= x <= 100`, since bars in a rule may mean a length.
fn magnitudes(names: &Names, chain: &Chain) -> Option<Vec<String>> {
    let (least, terms, most) = match (&chain.groups[..], &chain.relations[..]) {
        ([terms, most], ['≤' | '<']) => (None, terms, most),
        ([least, terms, most], ['≤', '≤' | '<']) => {
            (Some(names.write(&least[0])?), terms, most)
        }
        _ => return None,
    };
    let inside =
        |term: &Expr| if let Expr::Bars(inside) = term { Some((**inside).clone()) } else { None };
    let values = listed(names, &terms.iter().map(inside).collect::<Option<Vec<_>>>()?)?;
    let excludes_zero = least.as_deref() == Some("1");
    let is_string = |name: &Name| {
        name.is_text || ((names.is_open || excludes_zero) && name.spelling.starts_with(['s', 't']))
    };
    let is_free = least.is_none_or(|least| least == "0" || least.starts_with('-'));
    if values.iter().any(is_string)
        || !(is_free || excludes_zero)
        || (names.is_open && excludes_zero)
    {
        return None;
    }
    let values = values.iter().map(|name| name.spelling.as_str()).collect::<Vec<_>>().join(", ");
    let (most, sign) =
        (names.write(&most[0])?, if chain.relations.ends_with(&['<']) { "<" } else { "<=" });
    let opposite =
        if most.contains(['+', '-']) { format!("-({most})") } else { format!("-{most}") };
    let range = format!("{opposite} {sign} {values} {sign} {most}");
    Some([range].into_iter().chain(excludes_zero.then(|| format!("{values} != 0"))).collect())
}

/// `0≤S_{i,j}≤9` of a grid's characters.
fn digits(names: &Names, chain: &Chain) -> Option<Vec<String>> {
    let ([least, terms, most], ['≤', '≤']) = (&chain.groups[..], &chain.relations[..]) else {
        return None;
    };
    let digit = |group: &[Expr]| {
        names.write(&group[0]).filter(|one| one.parse::<u8>().is_ok_and(|one| one < 10))
    };
    let (least, most) = (digit(least)?, digit(most)?);
    let rule =
        |name: &Name| name.is_text.then(|| format!("{} consists of {least}-{most}", name.spelling));
    listed(names, terms)?.iter().map(rule).collect()
}
