//! A plan's formulas as Rust, in the plainest type in which they cannot overflow.

use super::names::{Identifiers, literal};
use crate::input::model::{
    Expr, FieldId, Formula, Kind, Model, Number, Op, Predicate, ROOT, Relation, Tightness, Var,
    fields_of,
};
use crate::input::plan::{Budget, Domain, End, Fact, Plan, Ranges, Step};
use crate::input::planner::{domain_of, is_whole, tightest};
use std::fmt;

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Usize,
    I64,
    I128,
    F64,
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["usize", "i64", "i128", "f64"][*self as usize])
    }
}

pub struct Arithmetic<'a> {
    model: &'a Model,
    ranges: Ranges,
    pub names: Identifiers,
    /// By block.
    pub positions: Vec<String>,
    /// By budget.
    pub rooms: Vec<(String, Type)>,
}

impl<'a> Arithmetic<'a> {
    pub fn new(model: &'a Model, plan: &Plan) -> Arithmetic<'a> {
        let shape = &model.shape;
        let (mut names, mut ranges) =
            (Identifiers::new(shape, vec!["g".into(), "spaced".into()]), plan.ranges.clone());
        let by_depth = ["i", "j", "k"].map(|name| names.fresh(name));
        let depth = |block| shape.outwards(block).count().saturating_sub(2);
        let position =
            |block| by_depth.get(depth(block)).cloned().unwrap_or_else(|| names.fresh("turn"));
        let positions = shape.block_ids().map(position).collect();
        let mut rooms = Vec::new();
        for (Budget { terms, is_negated, .. }, range) in plan.budgets.iter().zip(&mut ranges.rooms)
        {
            let summed = fields_of(&terms[0].1).first().map_or("sum", |&field| &shape[field].name);
            let are_whole = terms.iter().all(|(_, term)| is_whole(shape, term));
            let fits = !range.high.is_endless() && range.high.floor() <= i64::MAX.into();
            let kind = if are_whole && !is_negated && fits {
                range.low = Number::ZERO;
                Type::Usize
            } else if are_whole {
                Type::I128
            } else {
                Type::F64
            };
            let spare = if *is_negated { "slack" } else { "room" };
            rooms.push((names.fresh(&format!("{spare}_for_{summed}")), kind));
        }
        Arithmetic { model, ranges, names, positions, rooms }
    }

    /// For a string, that of its length.
    pub fn type_of(&self, field: FieldId) -> Type {
        match self.model.shape[field].kind {
            Kind::Real { .. } => Type::F64,
            _ if self.ranges.fields[field.0].low >= Number::ZERO => Type::Usize,
            _ => Type::I64,
        }
    }

    fn is_safe(&self, formula: &Formula, kind: Type) -> bool {
        let range = self.ranges.of(formula);
        let least = if kind == Type::Usize { 0 } else { -i128::from(i64::MAX) };
        let fits = kind == Type::I128
            || range.low.floor() >= least && range.high.ceil() <= i64::MAX.into();
        match formula {
            Expr::Op(_, left, right) => {
                fits && self.is_safe(left, kind) && self.is_safe(right, kind)
            }
            _ => fits,
        }
    }

    /// `wanted` if the formulas are safe in it, and else a wider type.
    fn type_for(&self, formulas: &[&Formula], wanted: Type) -> Type {
        if wanted == Type::F64 || !formulas.iter().all(|formula| self.is_integer(formula)) {
            return Type::F64;
        }
        let is_safe = |&kind: &Type| formulas.iter().all(|formula| self.is_safe(formula, kind));
        [wanted, Type::I64, Type::I128].into_iter().find(is_safe).unwrap_or(Type::F64)
    }

    pub fn is_integer(&self, formula: &Formula) -> bool {
        // `is_whole` knows nothing of rooms, so a position stands in for each that is whole.
        let mut formula = formula.clone();
        for room in (0..self.rooms.len()).filter(|&room| self.rooms[room].1 != Type::F64) {
            formula = formula.with(&Var::Room(room), &Expr::Var(Var::Position(ROOT)));
        }
        is_whole(&self.model.shape, &formula)
    }

    /// Its value, which fits `wanted`.
    pub fn value(&self, formula: &Formula, wanted: Type) -> String {
        match self.type_for(&[formula], wanted) {
            kind if kind == wanted => self.write(formula, kind, Tightness::Any),
            kind => format!("{} as {wanted}", self.typed(formula, kind)),
        }
    }

    /// `1..=n`: the ranks within a step's bounds.
    pub fn ranks(&self, step: &Step, wanted: Type) -> String {
        let [first, last] = self.end_ranks(step);
        format!("{}..={}", self.value(&first, wanted), self.value(&last, wanted))
    }

    /// `1 <= n`: whether there are `count` ranks within a step's bounds. None if there always are.
    pub fn has_ranks(&self, step: &Step, count: Formula) -> Option<String> {
        let [first, last] = self.end_ranks(step);
        let needed = first + (count - Expr::whole(1));
        let may_lack = self.ranges.of(&needed).high > self.ranges.of(&last).low;
        may_lack.then(|| self.compare(&needed, Relation::AtMost, &last))
    }

    fn end_ranks(&self, step: &Step) -> [Formula; 2] {
        [(End::Low, -i64::MAX), (End::High, i64::MAX)].map(|(end, unbounded)| {
            let bounds = step.bounds_at(end);
            let ranks = bounds.map(|bound| self.rank(step, &bound.formula, end, bound.is_strict));
            tightest(end, ranks.collect()).unwrap_or(Expr::whole(unbounded.into()))
        })
    }

    /// The nearest rank inside a bound.
    fn rank(&self, step: &Step, bound: &Formula, end: End, is_strict: bool) -> Formula {
        let domain = &step.domain;
        if bound.vars().is_empty() {
            let number = bound.value(&|_| Number::ZERO);
            return Expr::whole(match end {
                End::Low => domain.first_rank(number, is_strict),
                End::High => domain.last_rank(number, is_strict),
            });
        }
        // The rank is `top / bottom`, rounded inwards; in integers where that is exact.
        let above = bound.clone() - Expr::Number(domain.value(0));
        let stride = domain.value(1) - domain.value(0);
        let exact = if stride.is_whole() {
            above / Expr::Number(stride)
        } else {
            above * Expr::Number(Number::ONE / stride)
        };
        let (top, bottom) = match exact {
            Expr::Op(Op::Div, top, bottom)
                if self.is_integer(&top)
                    && self.is_integer(&bottom)
                    && self.ranges.of(&bottom).low > Number::ZERO =>
            {
                (*top, *bottom)
            }
            exact => (exact, Expr::whole(1)),
        };
        let (is_integer, one) = (self.is_integer(&top), Expr::whole(1));
        let floor = |top| {
            if is_integer && bottom == one {
                top
            } else {
                Expr::op(Op::Quotient, top, bottom.clone())
            }
        };
        let ceil = |top| {
            if is_integer {
                floor(top + bottom.clone() - one.clone())
            } else {
                Expr::whole(0) - floor(Expr::whole(0) - top)
            }
        };
        match (end, is_strict) {
            (End::Low, false) => ceil(top),
            (End::Low, true) => floor(top) + one.clone(),
            (End::High, false) => floor(top),
            (End::High, true) => ceil(top) - one.clone(),
        }
    }

    pub fn condition(&self, fact: &Fact) -> String {
        let Predicate { left, relation, right } = &fact.predicate;
        let is_zero = |count| self.compare(count, Relation::Equal, &Expr::whole(0));
        let mut tests = Vec::from_iter(fact.unless_zero.iter().map(is_zero));
        tests.push(self.compare(left, *relation, right));
        tests.join(" || ")
    }

    pub fn compare(&self, left: &Formula, relation: Relation, right: &Formula) -> String {
        let kind = self.type_for(&[left, right], Type::Usize);
        let sign = if relation == Relation::Equal { "==" } else { relation.sign() };
        format!(
            "{} {sign} {}",
            self.write(left, kind, Tightness::Sum),
            self.write(right, kind, Tightness::Sum)
        )
    }

    /// As the operand of a cast, which lends a literal no type.
    fn typed(&self, formula: &Formula, kind: Type) -> String {
        match formula.number() {
            Some(_) => format!("({}_{kind})", self.write(formula, kind, Tightness::Any)),
            None => self.write(formula, kind, Tightness::Power),
        }
    }

    /// In brackets if it binds less tightly than `least`.
    fn write(&self, formula: &Formula, kind: Type, least: Tightness) -> String {
        let (op, left, right) = match formula {
            Expr::Number(number) if kind == Type::F64 => {
                return format!("{:?}", number.to_string().parse().unwrap_or(0.0_f64));
            }
            Expr::Number(number) => return literal(number.floor()),
            Expr::Var(var) => return self.variable(*var, kind, least),
            Expr::Op(op, left, right) => (op, &**left, &**right),
        };
        let plain = |side| self.write(side, kind, Tightness::Any);
        let call = |method: &str| format!("{kind}::{method}({}, {})", plain(left), plain(right));
        // The inside of a rounded quotient may be no integer, though the quotient is.
        let is_fraction = kind != Type::F64 && !(self.is_integer(left) && self.is_integer(right));
        let is_negated_name = kind != Type::Usize
            && left.number() == Some(Number::ZERO)
            && matches!(right, Expr::Var(_));
        let sign = match op {
            Op::Min => return call("min"),
            Op::Max => return call("max"),
            Op::Pow if kind == Type::F64 => return call("powf"),
            Op::Pow if right.number().is_some() => return call("pow"),
            Op::Pow => {
                let exponent = self.write(right, kind, Tightness::Power);
                return format!("{kind}::pow({}, {exponent} as u32)", plain(left));
            }
            Op::Quotient if is_fraction => {
                return cast(self.write(formula, Type::F64, Tightness::Any), kind, least);
            }
            Op::Quotient if kind == Type::F64 => {
                return format!("f64::floor({} + 1e-6)", plain(&(left.clone() / right.clone())));
            }
            Op::Quotient if self.ranges.of(left).low < Number::ZERO => return call("div_euclid"),
            Op::Sub if is_negated_name => {
                return format!("-{}", self.write(right, kind, Tightness::Atom));
            }
            Op::Add => "+",
            Op::Sub => "-",
            Op::Mul => "*",
            Op::Div | Op::Quotient => "/",
        };
        let tightness = formula.tightness();
        let (left, right) =
            (self.write(left, kind, tightness), self.write(right, kind, tightness.next()));
        let text = format!("{left} {sign} {right}");
        if tightness < least { format!("({text})") } else { text }
    }

    fn variable(&self, var: Var, wanted: Type, least: Tightness) -> String {
        let (text, kind) = match var {
            Var::Field(field) if self.model.shape[field].kind == Kind::Text => {
                let Domain { letters, words, .. } = domain_of(self.model, field);
                let is_ascii =
                    letters.iter().all(char::is_ascii) && words.iter().all(|word| word.is_ascii());
                let length = if is_ascii { "len()" } else { "chars().count()" };
                (format!("{}.{length}", self.names.of(field)), Type::Usize)
            }
            Var::Field(field) | Var::Element(field, _) => {
                (self.names.of(field).into(), self.type_of(field))
            }
            Var::Position(block) => (self.positions[block.0].clone(), Type::Usize),
            Var::Room(room) => self.rooms[room].clone(),
        };
        if kind == wanted { text } else { cast(text, wanted, least) }
    }
}

fn cast(text: String, to: Type, least: Tightness) -> String {
    if least > Tightness::Any { format!("({text} as {to})") } else { format!("{text} as {to}") }
}
