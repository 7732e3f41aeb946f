//! Arithmetic over variables: names as they are typed, or the fields that those stand for.

use super::number::Number;
use std::ops;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr<V> {
    Number(Number),
    Var(V),
    Op(Op, Box<Expr<V>>, Box<Expr<V>>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Add,
    Sub,
    Mul,
    /// Exact, as in a statement.
    Div,
    /// Rounded down, as in Rust.
    Quotient,
    Pow,
    Min,
    Max,
}

impl Op {
    pub fn apply(self, left: Number, right: Number) -> Number {
        match self {
            Op::Add => left + right,
            Op::Sub => left - right,
            Op::Mul => left * right,
            Op::Div => left / right,
            Op::Quotient => Number::whole((left / right).floor()),
            Op::Pow => left.pow(right),
            Op::Min => left.min(right),
            Op::Max => left.max(right),
        }
    }

    /// The same in a fraction of the time, where 64-bit integers are enough.
    #[inline]
    pub fn apply_to_integers(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Op::Add => left.checked_add(right),
            Op::Sub => left.checked_sub(right),
            Op::Mul => left.checked_mul(right),
            Op::Min => Some(left.min(right)),
            Op::Max => Some(left.max(right)),
            Op::Quotient if right > 0 => Some(left.div_euclid(right)),
            Op::Div | Op::Quotient | Op::Pow => None,
        }
    }
}

impl<V: Clone + PartialEq> Expr<V> {
    pub fn whole(value: i128) -> Expr<V> {
        Expr::Number(Number::whole(value))
    }

    /// Works out what it can at once. An endless power is kept, as it tells a number of digits.
    pub fn op(op: Op, left: Expr<V>, right: Expr<V>) -> Expr<V> {
        const ZERO: Option<Number> = Some(Number::ZERO);
        const ONE: Option<Number> = Some(Number::ONE);
        match (op, left.number(), right.number()) {
            (_, Some(a), Some(b)) if op != Op::Pow || !a.pow(b).is_endless() => {
                Expr::Number(op.apply(a, b))
            }
            (Op::Add | Op::Sub, _, ZERO) | (Op::Mul | Op::Div | Op::Pow, _, ONE) => left,
            (Op::Add, ZERO, _) | (Op::Mul, ONE, _) => right,
            (Op::Mul, ZERO, _) | (Op::Mul, _, ZERO) => Expr::whole(0),
            (Op::Min | Op::Max, ..) if left == right => left,
            (Op::Sub, ..) if left == right => Expr::whole(0),
            (Op::Add, _, Some(step)) => left.shifted(step),
            (Op::Sub, _, Some(step)) => left.shifted(-step),
            (Op::Add, Some(step), _) => right.shifted(step),
            _ => Expr::Op(op, Box::new(left), Box::new(right)),
        }
    }

    fn shifted(self, step: Number) -> Expr<V> {
        let (base, offset) = self.without_offset();
        let step = step + offset;
        let (op, size) = if step < Number::ZERO { (Op::Sub, -step) } else { (Op::Add, step) };
        match size {
            Number::ZERO => base.clone(),
            _ => Expr::Op(op, Box::new(base.clone()), Box::new(Expr::Number(size))),
        }
    }

    /// `n - 1` is `n` and -1.
    pub fn without_offset(&self) -> (&Expr<V>, Number) {
        match self {
            Expr::Op(op @ (Op::Add | Op::Sub), base, offset) => match offset.number() {
                Some(offset) => (base, op.apply(Number::ZERO, offset)),
                None => (self, Number::ZERO),
            },
            _ => (self, Number::ZERO),
        }
    }

    pub fn abs(self) -> Expr<V> {
        Expr::op(Op::Max, self.clone(), Expr::whole(0) - self)
    }

    pub fn number(&self) -> Option<Number> {
        if let Expr::Number(number) = self { Some(*number) } else { None }
    }

    pub fn value(&self, of: &dyn Fn(&V) -> Number) -> Number {
        match self {
            Expr::Number(number) => *number,
            Expr::Var(var) => of(var),
            Expr::Op(op, left, right) => op.apply(left.value(of), right.value(of)),
        }
    }

    /// Each mention, from left to right.
    pub fn vars(&self) -> Vec<&V> {
        match self {
            Expr::Number(_) => Vec::new(),
            Expr::Var(var) => vec![var],
            Expr::Op(_, left, right) => [left.vars(), right.vars()].concat(),
        }
    }

    pub fn mentions(&self, var: &V) -> bool {
        self.vars().contains(&var)
    }

    /// None if `replace` has nothing for some variable.
    pub fn replaced<W: Clone + PartialEq>(
        &self,
        replace: &mut dyn FnMut(&V) -> Option<Expr<W>>,
    ) -> Option<Expr<W>> {
        Some(match self {
            Expr::Number(number) => Expr::Number(*number),
            Expr::Var(var) => replace(var)?,
            Expr::Op(op, left, right) => {
                Expr::op(*op, left.replaced(replace)?, right.replaced(replace)?)
            }
        })
    }

    pub fn with(&self, var: &V, value: &Expr<V>) -> Expr<V> {
        let mut replace =
            |found: &V| Some(if found == var { value.clone() } else { Expr::Var(found.clone()) });
        self.replaced(&mut replace).expect("every variable is replaced")
    }

    /// As a rule would have it.
    pub fn show(&self, name: &dyn Fn(&V) -> String) -> String {
        let (op, left, right) = match self {
            Expr::Number(number) => return number.to_string(),
            Expr::Var(var) => return name(var),
            Expr::Op(op, left, right) => (op, left, right),
        };
        let side = |side: &Expr<V>, least: Tightness| {
            let is_negative = side.number().is_some_and(|number| number < Number::ZERO);
            let needs_brackets = side.tightness() < least || is_negative && least > Tightness::Sum;
            if needs_brackets { format!("({})", side.show(name)) } else { side.show(name) }
        };
        let sign = match op {
            Op::Min => return format!("min({}, {})", left.show(name), right.show(name)),
            Op::Max if **right == Expr::whole(0) - (**left).clone() => {
                return format!("|{}|", left.show(name));
            }
            Op::Sub if left.number() == Some(Number::ZERO) => {
                return format!("-{}", side(right, Tightness::Power));
            }
            Op::Max => return format!("max({}, {})", left.show(name), right.show(name)),
            Op::Add => "+",
            Op::Sub => "-",
            Op::Mul => "*",
            Op::Div | Op::Quotient => "/",
            Op::Pow => "^",
        };
        format!("{}{sign}{}", side(left, self.tightness()), side(right, self.tightness().next()))
    }

    pub fn tightness(&self) -> Tightness {
        match self {
            Expr::Op(Op::Add | Op::Sub, ..) => Tightness::Sum,
            Expr::Op(Op::Mul | Op::Div | Op::Quotient, ..) => Tightness::Product,
            Expr::Op(Op::Pow, ..) => Tightness::Power,
            _ => Tightness::Atom,
        }
    }
}

/// How tightly a formula binds. One that is looser than its place asks needs brackets.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Tightness {
    /// What a place asks where the formula stands alone.
    Any,
    Sum,
    Product,
    Power,
    Atom,
}

impl Tightness {
    /// What a right operand must have, since `a - (b - c)` needs its brackets.
    pub fn next(self) -> Tightness {
        match self {
            Tightness::Any => Tightness::Sum,
            Tightness::Sum => Tightness::Product,
            Tightness::Product => Tightness::Power,
            Tightness::Power | Tightness::Atom => Tightness::Atom,
        }
    }
}

macro_rules! operators {
    ($($op:ident $method:ident),*) => {$(
        impl<V: Clone + PartialEq> ops::$op for Expr<V> {
            type Output = Expr<V>;

            fn $method(self, other: Expr<V>) -> Expr<V> {
                Expr::op(Op::$op, self, other)
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Relation {
    #[inline]
    pub fn holds<T: Ord>(self, left: T, right: T) -> bool {
        match self {
            Relation::Less => left < right,
            Relation::AtMost => left <= right,
            Relation::Equal => left == right,
            Relation::Unequal => left != right,
            Relation::AtLeast => left >= right,
            Relation::Greater => left > right,
        }
    }

    /// The same, read from right to left.
    pub fn flipped(self) -> Relation {
        match self {
            Relation::Less => Relation::Greater,
            Relation::AtMost => Relation::AtLeast,
            Relation::AtLeast => Relation::AtMost,
            Relation::Greater => Relation::Less,
            symmetric => symmetric,
        }
    }

    /// What `a self b` and `b next c` say of `a` and `c`.
    pub fn then(self, next: Relation) -> Option<Relation> {
        use Relation::{AtLeast, AtMost, Equal, Greater, Less};
        match (self, next) {
            (Equal, other) | (other, Equal) => Some(other),
            (AtMost, AtMost) | (AtLeast, AtLeast) => Some(self),
            (Less | AtMost, Less | AtMost) => Some(Less),
            (Greater | AtLeast, Greater | AtLeast) => Some(Greater),
            _ => None,
        }
    }

    pub fn sign(self) -> &'static str {
        match self {
            Relation::Less => "<",
            Relation::AtMost => "<=",
            Relation::Equal => "=",
            Relation::Unequal => "!=",
            Relation::AtLeast => ">=",
            Relation::Greater => ">",
        }
    }
}
