//! Lines that can be read in two ways. Pasting has written such lines, and only ones that its samples
//! kept, so `infer` lets the samples settle them.

use super::joins::names_in;
use super::letters::{letters_as_they_stand, spelled};
use super::rules::parse_rule;
use super::show::mention;
use crate::input::model::{Claim, Expr, FieldId, Mistake, Model, Rule, Shape, Term};

/// The comma of `1 <= k <= n, a <= 1e9`, which may end a rule. The model takes it to join two names.
pub struct DoubtfulComma {
    pub rule: Rule,
    /// `n, a`.
    pub names: String,
}

impl DoubtfulComma {
    pub fn mistake(&self) -> Mistake {
        let doubt = "may share their bounds, or the comma may end a rule";
        self.rule.mistake(format!("`{}` {doubt}; write one rule a line", self.names))
    }
}

pub fn doubtful_commas(model: &Model) -> Vec<DoubtfulComma> {
    let doubt = |rule: &Rule| {
        Some(DoubtfulComma { names: strangers(&model.shape, &rule.claim)?, rule: rule.clone() })
    };
    model.rules.iter().filter_map(doubt).collect()
}

/// Two terms with a comma between them that need not share their bounds. Those that surely do, as in
/// `1 <= k <= n, m <= 9`, are read side by side.
fn strangers(shape: &Shape, claim: &Claim) -> Option<String> {
    let in_any = |parts: &[Claim]| parts.iter().find_map(|part| strangers(shape, part));
    let groups = match claim {
        Claim::Chain { groups, .. } => groups,
        Claim::Sum { beside, .. } => return in_any(beside),
        Claim::Either(ways) if ways.len() == 1 => return in_any(&ways[0]),
        _ => return None,
    };
    let is_named = |group: &[Term]| !group[0].vars().is_empty();
    // `k <= n, m <= 9` has a low end for neither reading.
    let is_lopsided = groups.len() == 3 && !is_named(&groups[2]);
    for window in groups.windows(3) {
        let (before, group) = (&window[0], &window[1]);
        for (first, second) in group.iter().zip(&group[1..]) {
            let is_clear = !is_lopsided && are_fellows(shape, first, second, group.len() - 1);
            if is_named(before) && !is_clear {
                return Some(format!("{}, {}", first.show(&mention), second.show(&mention)));
            }
        }
    }
    None
}

/// Whether two terms are of the same names, or are values of one depth at most so far apart.
fn are_fellows(shape: &Shape, first: &Term, second: &Term, distance: usize) -> bool {
    let (Expr::Var(first), Expr::Var(second)) = (first, second) else {
        return names_in(&[first]) == names_in(&[second]);
    };
    let (ours, theirs) = (shape.named(&first.name), shape.named(&second.name));
    let depth = |field| shape.lists_around(field).len();
    let are_near = |a: FieldId, b: FieldId| a.0.abs_diff(b.0) <= distance && depth(a) == depth(b);
    let are_side_by_side = ours.iter().any(|&a| theirs.iter().any(|&b| are_near(a, b)));
    let is_position = first.name == "i" && ours.is_empty() && !theirs.is_empty();
    let is_unknown = (ours.is_empty() || theirs.is_empty()) && !is_position;
    is_unknown || are_side_by_side && first.bars == second.bars
}

/// `s consists of 1/2` or `s in {1-2, 2-1}`, respelled so that each sign stands for itself.
/// None if the line is read so anyway.
pub fn verbatim(line: &str) -> Option<String> {
    let respelled = match line.trim().split_once(" consists of ") {
        Some((_, letters)) if letters.contains(' ') => return None,
        Some((name, letters)) => {
            format!("{name} consists of {}", spelled(&letters_as_they_stand(letters)))
        }
        None => {
            let (names, words) = line.trim().strip_suffix('}')?.split_once(" in {")?;
            format!("{names} in {{\"{}\"}}", words.replace(", ", "\", \""))
        }
    };
    let claim = |text: &str| parse_rule(text, 1).ok().map(|rule| rule.claim);
    (claim(line) != Some(claim(&respelled)?)).then_some(respelled)
}
