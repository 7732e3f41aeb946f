//! What the rules tell of each field's kind.

use crate::input::model::{
    Claim, Counted, Expr, FieldId, Kind, Mention, Number, Op, Property, Relation, Rule, Shape, Term,
};

/// No string is this long, so `|x| <= 1e9` speaks of an absolute value.
const NO_LENGTH: i128 = 100_000_000;
const MOST_DECIMALS: u32 = 9;

/// What the rules say of one name.
#[derive(Default)]
struct Signs {
    has_letters: bool,
    is_stated_real: bool,
    /// It is compared with a number such as `0.5`.
    has_real_bound: bool,
    /// It stands between bars that may mean a length.
    has_length: bool,
    is_number: bool,
    /// The most that any of its bounds has.
    decimals: u32,
    /// The 100 of `n <= 10^100`.
    digits: Option<usize>,
}

pub fn settle_kinds(shape: &mut Shape, rules: &[Rule]) {
    for field in shape.field_ids() {
        let mut signs = Signs::default();
        for rule in rules {
            signs.read(shape, field, &rule.claim, &rule.text);
        }
        shape.fields[field.0].kind = signs.kind(shape, field);
    }
}

impl Signs {
    fn kind(&self, shape: &Shape, field: FieldId) -> Kind {
        let so_far = shape[field].kind;
        let is_typed_number = shape[field].rust_type.is_some() && so_far != Kind::Text;
        let is_integer = so_far == Kind::Integer && (is_typed_number || shape.counts(field));
        if self.has_letters {
            Kind::Text
        } else if self.is_stated_real || self.has_real_bound && !is_integer {
            Kind::Real { decimals: self.decimals.max(2) }
        } else if self.has_length && !self.is_number && !is_typed_number {
            Kind::Text
        } else if let Some(digits) = self.digits {
            Kind::Huge { digits }
        } else if so_far == Kind::Text && self.is_number && !self.has_length {
            Kind::Integer
        } else {
            so_far
        }
    }

    fn read(&mut self, shape: &Shape, field: FieldId, claim: &Claim, text: &str) {
        let name = shape[field].name.as_str();
        if !claim.names().contains(&name) {
            return;
        }
        match claim {
            Claim::Either(ways) => {
                return ways.iter().flatten().for_each(|part| self.read(shape, field, part, text));
            }
            Claim::Each(_, Property::ConsistsOf(_) | Property::Balanced) => self.has_letters = true,
            Claim::Each(_, Property::Among(words)) => {
                self.has_letters |= !words.iter().all(|word| is_plain_integer(word))
            }
            Claim::Each(_, Property::Real) => self.is_stated_real = true,
            Claim::Each(_, Property::Prime) => self.is_number = true,
            Claim::FirstLetters { string, .. } => self.has_letters |= string == name,
            Claim::Letter { of, .. } => self.has_letters |= of.name == name,
            Claim::Count { counted: Counted::Value { word, name: counted }, .. } => {
                self.has_letters |=
                    counted == name && !word.starts_with(char::is_alphanumeric) && word.len() == 1
            }
            Claim::Chain { groups, .. } => self.read_bounds(name, groups, text),
            _ => {}
        }
        let numbers: Vec<_> = claim.terms().into_iter().filter_map(Expr::number).collect();
        self.decimals =
            numbers.iter().map(|&number| decimals(number)).fold(self.decimals, u32::max);
        let is_too_long = numbers.iter().any(|number| number.floor() >= NO_LENGTH);
        let is_only =
            |relation| matches!(claim, Claim::Chain { relations, .. } if relations == &[relation]);
        let may_be_letter =
            |mention: &Mention| mention.subscripts.len() > shape.lists_around(field).len();
        for mention in claim.terms().into_iter().flat_map(Expr::vars) {
            if mention.name == name && mention.bars {
                self.has_length |= !is_too_long;
            } else if mention.name == name {
                let is_of_letter = is_only(Relation::Equal) && may_be_letter(mention);
                self.is_number |= !is_only(Relation::Unequal) && !is_of_letter;
            }
        }
    }

    fn read_bounds(&mut self, name: &str, groups: &[Vec<Term>], text: &str) {
        let is_name = |term: &Term| matches!(term, Expr::Var(mention) if mention.name == name);
        for pair in groups.windows(2).filter(|pair| pair.iter().flatten().any(is_name)) {
            let mut numbers = pair.iter().flatten().filter_map(Expr::number);
            self.has_real_bound |= numbers.any(|number| is_typed_as_real(number, text));
        }
        let is_bare = |term: &Term| is_name(term) && !term.vars()[0].bars;
        if groups.iter().flatten().any(is_bare) {
            self.digits = self.digits.or(groups.iter().flatten().find_map(digits_of));
        }
    }
}

/// `0.5`, `1e-6` and `1.0` are, while `5/2` and `1.5e5` bound an integer.
fn is_typed_as_real(number: Number, text: &str) -> bool {
    let has_point = |word: &str| {
        let parts = word.split_once('.').filter(|(_, zeros)| zeros.parse() == Ok(0));
        parts.is_some_and(|(whole, _)| whole.parse() == Ok(number.floor().abs()))
    };
    if number.is_whole() {
        text.split(|c: char| !c.is_alphanumeric() && c != '.').any(has_point)
    } else {
        !text.contains('/')
    }
}

pub fn is_plain_integer(word: &str) -> bool {
    word.parse::<i64>().is_ok_and(|number| number.to_string() == word)
}

pub fn decimals(number: Number) -> u32 {
    let is_enough = |&decimals: &u32| (number * Number::whole(10_i128.pow(decimals))).is_whole();
    (0..MOST_DECIMALS).find(is_enough).unwrap_or(MOST_DECIMALS)
}

/// Of a power that is too large to be worked out.
fn digits_of(term: &Term) -> Option<usize> {
    let Expr::Op(Op::Pow, base, exponent) = term.without_offset().0 else { return None };
    let digits = exponent.number()?.floor() as f64 * (base.number()?.floor() as f64).log10();
    Some(digits as usize)
}
