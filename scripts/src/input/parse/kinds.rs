//! What the rules tell of each field's kind.

use crate::input::model::{Claim, Expr, Kind, Number, Op, Property, Relation, Rule, Shape, Term};

/// No string is this long, so `|x| <= 1e9` speaks of an absolute value.
const NO_LENGTH: i128 = 100_000_000;
pub const MOST_DECIMALS: u32 = 9;

pub fn settle_kinds(shape: &mut Shape, rules: &[Rule]) {
    for id in shape.field_ids() {
        let field = &shape[id];
        let claims = rules.iter().map(|rule| &rule.claim);
        let claims: Vec<_> = claims.filter(|claim| claim.names().contains(&&*field.name)).collect();
        let is_typed_number = field.rust_type.is_some() && field.kind != Kind::Text;
        shape.fields[id.0].kind = kind(&field.name, field.kind, is_typed_number, &claims);
    }
}

fn kind(name: &str, so_far: Kind, is_typed_number: bool, claims: &[&Claim]) -> Kind {
    let has = |wanted: fn(&Property) -> bool| {
        claims.iter().any(|claim| matches!(claim, Claim::Each(_, property) if wanted(property)))
    };
    let mentions = |claim: &Claim, bars: bool| {
        claim
            .terms()
            .into_iter()
            .flat_map(Expr::vars)
            .any(|var| var.name == name && var.bars == bars)
    };
    let orders = |claim: &Claim| !matches!(claim, Claim::Chain { relations, .. } if relations == &[Relation::Unequal]);
    let constants = || claims.iter().flat_map(|claim| claim.terms()).filter_map(Expr::number);
    let is_number = claims.iter().any(|claim| orders(claim) && mentions(claim, false));
    let is_absolute = |claim: &Claim| {
        claim.terms().iter().filter_map(|term| term.number()).any(|end| end.floor() >= NO_LENGTH)
    };
    let has_length = claims.iter().any(|claim| mentions(claim, true) && !is_absolute(claim));

    if has(|property| match property {
        Property::Among(words) => !words.iter().all(|word| is_plain_integer(word)),
        other => matches!(other, Property::ConsistsOf(_)),
    }) {
        Kind::Text
    } else if has(|property| *property == Property::Real) {
        Kind::Real { decimals: constants().map(decimals).max().unwrap_or(0).max(2) }
    } else if has_length && !is_number && !is_typed_number {
        Kind::Text
    } else if let Some(digits) = claims.iter().find_map(|claim| most_digits(name, claim)) {
        Kind::Huge { digits }
    } else if so_far == Kind::Text && is_number && !has_length {
        Kind::Integer
    } else {
        so_far
    }
}

fn is_plain_integer(word: &str) -> bool {
    word.parse::<i64>().is_ok_and(|number| number.to_string() == word)
}

fn decimals(number: Number) -> u32 {
    let is_enough = |&decimals: &u32| (number * Number::whole(10_i128.pow(decimals))).is_whole();
    (0..MOST_DECIMALS).find(is_enough).unwrap_or(MOST_DECIMALS)
}

/// The 100 of `n <= 10^100`.
fn most_digits(name: &str, claim: &Claim) -> Option<usize> {
    let Claim::Chain { groups, .. } = claim else { return None };
    let is_name = |term: &Term| matches!(term, Expr::Var(var) if var.name == name && !var.bars);
    groups.iter().flatten().find(|term| is_name(term))?;
    groups.iter().flatten().find_map(|term| match term.without_offset().0 {
        Expr::Op(Op::Pow, base, exponent) => {
            let digits =
                exponent.number()?.floor() as f64 * (base.number()?.floor() as f64).log10();
            Some(digits as usize)
        }
        _ => None,
    })
}
