//! Writes single items of a list, such as `A_N`, and neighbours, such as `A_{i+1}`. A rule counts
//! from 1, wherever the statement starts.

use crate::import::statement::description::names::{Name, Names, RUNNING};
use crate::import::statement::formulas::{Expr, Symbol};

/// `a[n]`, `a[i+1]` or `a[i][1]`, of a list of numbers or of whole strings.
pub fn item(names: &Names, symbol: &Symbol) -> Option<String> {
    let list = list_of(names, symbol)?;
    subscripted(names, list, &indices(symbol, list.depth())?, list.first)
}

/// `s[1]` or `row[h][w]`, of the characters of a string.
pub fn letter(names: &Names, symbol: &Symbol) -> Option<String> {
    let string = list_of(names, symbol).filter(|name| name.is_text)?;
    let indices = indices(symbol, string.depth() + 1)?;
    let counts_from_zero =
        !names.ranges.is_empty() && names.ranges.iter().all(|range| range.0 == "0");
    subscripted(names, string, &indices, if counts_from_zero { 0 } else { string.first })
}

/// The rule for `A_{i,j}=A_{j,i}`.
pub fn symmetry(names: &Names, left: &Expr, right: &Expr) -> Option<String> {
    let (Expr::Symbol(ours), Expr::Symbol(theirs)) = (left, right) else { return None };
    let ([i, j], table) = (&ours.indices[..], &list_of(names, ours)?.spelling) else { return None };
    let is_mirrored = ours.base == theirs.base && theirs.indices == [j.clone(), i.clone()];
    (is_mirrored && i != j && names.is_index(i) && names.is_index(j))
        .then(|| format!("{table}[i][j] = {table}[j][i]"))
}

/// Whether it is `A_{i+1}` or `A_{i,i}`, which `a` alone cannot say.
pub fn needs_positions(names: &Names, symbol: &Symbol) -> bool {
    let is_shifted = |index: &String| running(names, index).is_some_and(|letter| letter != index);
    let is_diagonal =
        matches!(&symbol.indices[..], [row, column] if row == column && names.is_index(row));
    is_diagonal || symbol.indices.iter().any(is_shifted)
}

/// The `i` of `i` or `i+1`.
pub fn running<'a>(names: &Names, index: &'a str) -> Option<&'a str> {
    let (letter, step) = index.split_once(['+', '-']).unwrap_or((index, "0"));
    (names.is_index(letter) && step.parse::<u8>().is_ok()).then_some(letter)
}

fn list_of<'a>(names: &'a Names, symbol: &Symbol) -> Option<&'a Name> {
    let is_whole = |name: &&Name| name.symbol.indices.iter().all(|index| index == RUNNING);
    let family = names.family(&symbol.base).into_iter();
    family.filter(is_whole).max_by_key(|name| name.depth())
}

/// Those of a symbol that has so many. A grid's two may be run together, as in `S_{HW}`.
fn indices(symbol: &Symbol, count: usize) -> Option<Vec<String>> {
    let indices = match &symbol.indices[..] {
        [both] if count == 2 => both.chars().map(String::from).collect(),
        apart => apart.to_vec(),
    };
    (indices.len() == count).then_some(indices)
}

fn subscripted(names: &Names, list: &Name, indices: &[String], first: i64) -> Option<String> {
    let mut text = list.spelling.clone();
    for index in indices {
        let position = match running(names, index) {
            Some(_) => index.clone(),
            None => position(names, index, 1 - first)?,
        };
        text += &format!("[{position}]");
    }
    Some(text)
}

/// A fixed index, or the `s_i` of `L_{s_i}`, moved up by `shift`.
fn position(names: &Names, index: &str, mut shift: i64) -> Option<String> {
    let mut term = names.term(index)?;
    let is_one_value = |symbol: &&Symbol| {
        names.find(symbol).iter().all(|name| name.depth() <= symbol.indices.len())
    };
    if !term.symbols().iter().all(is_one_value) {
        return None;
    }
    if let Expr::Binary(base, sign @ ('+' | '-'), step) = &term
        && let Expr::Number(step) = &**step
    {
        shift += i64::from(format!("{sign}{step}").parse::<i32>().ok()?);
        term = (**base).clone();
    }
    let base = names.write(&term)?;
    Some(match base.parse::<i32>() {
        Ok(number) => (i64::from(number) + shift).to_string(),
        Err(_) if shift == 0 => base,
        Err(_) => format!("{base}{shift:+}"),
    })
}
