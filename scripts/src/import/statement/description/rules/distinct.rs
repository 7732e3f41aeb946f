//! Writes the rules that say that values differ: within a list, between lists, or one by one.

use super::relation::PARTLY;
use super::terms::{joined, listed};
use crate::import::statement::description::names::{Name, Names};
use crate::import::statement::formulas::{Expr, Symbol};

/// The rule for `A_i≠A_j`, `(x_i,y_i)≠(x_j,y_j)` or `{u_i,v_i}≠{u_j,v_j}`.
pub fn of_two_items(names: &Names, left: &Expr, right: &Expr) -> Option<String> {
    let (ours, mut theirs) = (left.symbols(), right.symbols());
    let is_other_item =
        |(a, b): (&&Symbol, &&Symbol)| match (a.indices.split_last(), b.indices.split_last()) {
            (Some((i, outer)), Some((j, same))) => {
                a.base == b.base
                    && outer == same
                    && i != j
                    && names.is_index(i)
                    && names.is_index(j)
            }
            _ => false,
        };
    let is_reversed = ours.len() == 2 && !ours.iter().zip(&theirs).all(is_other_item);
    if is_reversed {
        theirs.reverse();
    }
    if ours.is_empty() || ours.len() != theirs.len() || !ours.iter().zip(&theirs).all(is_other_item)
    {
        return None;
    }
    Some(match left {
        Expr::Symbol(_) => format!("distinct {}", names.write(left)?),
        Expr::Round(fields) if !is_reversed => {
            format!("distinct ({})", joined(&listed(names, fields)?))
        }
        Expr::Round(ends) | Expr::Curly(ends) => {
            format!("simple graph ({})", joined(&listed(names, ends)?))
        }
        _ => return None,
    })
}

/// The rule for `A_i≠B_j` or `(A_i,B_i)≠(C_j,D_j)`.
pub fn of_two_lists(names: &Names, left: &Expr, right: &Expr) -> Option<String> {
    let item = |term: &Expr| {
        let indices = &term.symbols().first()?.indices;
        let [index] = &indices[..] else { return None };
        let runs =
            names.is_index(index) && term.symbols().iter().all(|one| one.indices == *indices);
        let item = match term {
            Expr::Symbol(_) => names.write(term)?,
            Expr::Round(fields) => format!("({})", joined(&listed(names, fields)?)),
            _ => return None,
        };
        runs.then(|| (item, index.clone()))
    };
    let ((ours, i), (theirs, j)) = (item(left)?, item(right)?);
    let is_theirs = |one: &&Symbol| right.symbols().iter().any(|other| other.base == one.base);
    (i != j && !left.symbols().iter().any(is_theirs)).then(|| format!("disjoint {ours}, {theirs}"))
}

/// The rule for `A_{i,j}≠A_{x,y}`, however the two cells are called.
pub fn of_two_cells(names: &Names, left: &Expr, right: &Expr) -> Option<String> {
    let (Expr::Symbol(ours), Expr::Symbol(theirs)) = (left, right) else { return None };
    let [table] = names.family(&ours.base)[..] else { return None };
    let are_cells = ours.base == theirs.base && table.depth() == 2 && ours.indices.len() == 2;
    are_cells.then(|| format!("distinct {}", table.spelling))
}

/// The rules for "… are distinct". Each subject is a name or a tuple.
pub fn of_subjects(names: &Names, subjects: &[&str]) -> Option<Vec<String>> {
    let is_single = |one: &&str| depth(names, one) == Some(0);
    let has_rows = names.all.iter().any(|name| name.depth() == 1);
    match subjects {
        [one] if is_single(one) => None,
        // A rule speaks of one row at a time, unless the rows are all that a grid has.
        [one] if depth(names, one) > Some(1) && has_rows => {
            Some(vec![format!("distinct {one}"), PARTLY.into()])
        }
        [one] => Some(vec![format!("distinct {one}")]),
        _ if subjects.iter().all(|one| is_single(one) && !one.starts_with('(')) => {
            let later =
                |at: usize| format!("{} != {}", subjects[at], subjects[at + 1..].join(", "));
            Some((0..subjects.len() - 1).map(later).collect())
        }
        _ if subjects.iter().all(|one| matches!(depth(names, one), Some(0 | 1))) => {
            let lists = subjects.iter().filter(|one| !is_single(one));
            let mut rules: Vec<_> = lists.map(|list| format!("distinct {list}")).collect();
            rules.push(format!("disjoint {}", subjects.join(", ")));
            // Of the two values of a row, it may only mean that they differ there.
            if names.pairs.iter().any(|pair| pair.ends == subjects) {
                rules.push(PARTLY.into());
            }
            Some(rules)
        }
        _ => None,
    }
}

/// How many lists a name lies in, or the first of a tuple.
pub fn depth(names: &Names, subject: &str) -> Option<usize> {
    let first = subject.trim_start_matches('(').split([',', ')']).next()?;
    names.spelt(first).map(Name::depth)
}
