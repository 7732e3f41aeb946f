//! The parts that both settings are made of: names, numbers, arithmetic and relations.

use crate::input::model::{Expr, Mention, Number, Op, Relation, Term};
use crate::text::{clip, visible};

/// Bounds the depth of every expression, and so of all recursion over one.
const MOST_OPERANDS: usize = 64;

const RELATIONS: [(&str, Relation); 21] = [
    ("<=", Relation::AtMost),
    ("≤", Relation::AtMost),
    ("≦", Relation::AtMost),
    ("⩽", Relation::AtMost),
    (r"\leq", Relation::AtMost),
    (r"\le", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("≥", Relation::AtLeast),
    ("≧", Relation::AtLeast),
    (r"\geq", Relation::AtLeast),
    (r"\ge", Relation::AtLeast),
    ("!=", Relation::Unequal),
    ("≠", Relation::Unequal),
    (r"\neq", Relation::Unequal),
    (r"\ne", Relation::Unequal),
    ("==", Relation::Equal),
    ("=", Relation::Equal),
    ("<", Relation::Less),
    (r"\lt", Relation::Less),
    (">", Relation::Greater),
    (r"\gt", Relation::Greater),
];
const TIMES: [&str; 6] = ["*", "×", "·", "⋅", r"\times", r"\cdot"];

pub struct Scanner<'a> {
    pub rest: &'a str,
    /// What `/` means: a length is rounded down, and a bound is exact.
    division: Op,
    operands: usize,
    /// The subscripts that were dropped from names, such as `i` and `i+1`.
    pub subscripts: Vec<String>,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, division: Op) -> Scanner<'a> {
        Scanner { rest: text.trim(), division, operands: 0, subscripts: Vec::new() }
    }

    pub fn eat(&mut self, sign: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(sign);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    /// Whole words, in either case.
    pub fn eat_words(&mut self, words: &str) -> bool {
        let mut rest = self.rest;
        for word in words.split(' ') {
            rest = rest.trim_start();
            let end = rest.find(|c| !is_name_letter(c)).unwrap_or(rest.len());
            if !rest[..end].eq_ignore_ascii_case(word) {
                return false;
            }
            rest = &rest[end..];
        }
        self.rest = rest;
        true
    }

    pub fn expect(&mut self, sign: &str) -> Result<(), String> {
        if self.eat(sign) { Ok(()) } else { Err(self.expected(&format!("`{sign}`"))) }
    }

    pub fn expect_end(&self) -> Result<(), String> {
        if self.is_done() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    pub fn expected(&self, what: &str) -> String {
        match self.rest.trim() {
            "" => format!("{what} is missing at the end"),
            rest => format!("expected {what} at `{}`", visible(clip(rest, 20))),
        }
    }

    pub fn is_done(&self) -> bool {
        self.rest.trim().is_empty()
    }

    pub fn relation(&mut self) -> Option<Relation> {
        RELATIONS.iter().find(|(sign, _)| self.eat(sign)).map(|found| found.1)
    }

    /// `n`, `x_1` or `edges.0`; and `a` for `a_i`, `a_{i+1}` or `a_{i,j}`.
    pub fn name(&mut self) -> Result<String, String> {
        let text = self.rest.trim_start();
        if !text.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            return Err(self.expected("a name"));
        }
        let ends = |&(at, c): &(usize, char)| {
            !(is_name_letter(c) || c == '.' && text[at + 1..].starts_with(is_name_letter))
        };
        let end = text.char_indices().find(ends).map_or(text.len(), |found| found.0);
        let (name, rest) = text.split_at(end);
        self.rest = rest;
        let braced = rest.strip_prefix('{').and_then(|rest| rest.split_once('}'));
        let (base, subscript) = match (name.rsplit_once('_'), braced) {
            (Some((base, "")), Some((subscript, rest))) => {
                self.rest = rest;
                (base, subscript.replace(' ', ""))
            }
            (Some((base, subscript)), _) if !base.is_empty() => (base, subscript.into()),
            _ => return Ok(name.into()),
        };
        if ["i", "j", "ij", "i,j", "i,j,k", "i+1", "i-1"].contains(&&*subscript) {
            self.subscripts.push(subscript);
            return Ok(base.into());
        }
        Ok(format!("{base}_{subscript}"))
    }

    pub fn names(&mut self) -> Result<Vec<String>, String> {
        self.several(Scanner::name)
    }

    pub fn terms(&mut self) -> Result<Vec<Term>, String> {
        self.several(Scanner::term)
    }

    fn several<T>(&mut self, one: fn(&mut Self) -> Result<T, String>) -> Result<Vec<T>, String> {
        let mut all = vec![one(self)?];
        while self.eat(",") {
            all.push(one(self)?);
        }
        Ok(all)
    }

    pub fn term(&mut self) -> Result<Term, String> {
        let mut sum = self.product()?;
        loop {
            if self.eat("+") {
                sum = sum + self.product()?;
            } else if self.eat("-") || self.eat("−") {
                sum = sum - self.product()?;
            } else {
                return Ok(sum);
            }
        }
    }

    fn product(&mut self) -> Result<Term, String> {
        let mut product = self.power()?;
        loop {
            // `2n` and `n(n-1)`: with no space between, two factors need no sign.
            let touches = self.rest.starts_with(|c: char| c == '(' || c.is_alphabetic());
            if touches || TIMES.iter().any(|sign| self.eat(sign)) {
                product = product * self.power()?;
            } else if self.eat("/") {
                product = Expr::op(self.division, product, self.power()?);
            } else {
                return Ok(product);
            }
        }
    }

    fn power(&mut self) -> Result<Term, String> {
        self.operands += 1;
        if self.operands > MOST_OPERANDS {
            return Err(format!("a line may hold {MOST_OPERANDS} numbers, names and brackets"));
        }
        if self.eat("-") || self.eat("−") {
            return Ok(Expr::whole(0) - self.power()?);
        }
        let base = self.operand()?;
        match self.eat("^") || self.eat("**") {
            true => Ok(Expr::op(Op::Pow, base, self.power()?)),
            false => Ok(base),
        }
    }

    fn operand(&mut self) -> Result<Term, String> {
        for (open, close) in [("(", ")"), ("{", "}")] {
            if self.eat(open) {
                let inner = self.term()?;
                return self.expect(close).map(|()| inner);
            }
        }
        if self.eat("|") {
            let inner = self.term()?;
            self.expect("|")?;
            return match inner {
                Expr::Var(mention) => Ok(Expr::Var(Mention { bars: true, ..mention })),
                // An absolute value holds its operand twice, so nesting would double the size.
                _ if inner.vars().len() > 8 => Err("too much stands between the bars".into()),
                _ => Ok(inner.abs()),
            };
        }
        for (call, op) in
            [("min(", Op::Min), ("max(", Op::Max), (r"\min(", Op::Min), (r"\max(", Op::Max)]
        {
            if self.eat(call) {
                let terms = self.terms()?.into_iter();
                self.expect(")")?;
                return Ok(terms.reduce(|a, b| Expr::op(op, a, b)).expect("there is a first"));
            }
        }
        self.rest = self.rest.trim_start();
        if self.rest.starts_with(|c: char| c.is_ascii_digit()) {
            return Ok(self.number());
        }
        let name = self.name().map_err(|_| self.expected("a number or a name"))?;
        Ok(Expr::Var(Mention { name, bars: false }))
    }

    /// `200000`, `200_000`, `200,000`, `0.5` or `2e5`.
    fn number(&mut self) -> Term {
        let ten = |exponent| Expr::op(Op::Pow, Expr::whole(10), Expr::whole(exponent));
        let mut digits = self.digits_after("").unwrap_or_default().to_owned();
        while let Some(group) = self.digits_after("_").or_else(|| self.thousands()) {
            digits += group;
        }
        let decimals = self.digits_after(".").unwrap_or_default();
        let read = |digits: &str| digits.parse().unwrap_or(i128::MAX);
        let top = Expr::Number(Number::whole(read(&(digits + decimals))));
        let exponent = match self.digits_after("e-") {
            Some(digits) => -read(digits),
            None => self.digits_after("e").or_else(|| self.digits_after("E")).map_or(0, read),
        };
        top / ten(decimals.len() as i128) * ten(exponent)
    }

    fn thousands(&mut self) -> Option<&'a str> {
        let before = self.rest;
        let group =
            self.digits_after(",").filter(|group| group.len() == 3 && group.starts_with('0'));
        if group.is_none() {
            self.rest = before;
        }
        group
    }

    fn digits_after(&mut self, sign: &str) -> Option<&'a str> {
        let text = self.rest.strip_prefix(sign)?;
        let end = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
        let (digits, rest) = Some(text.split_at(end)).filter(|_| end > 0)?;
        self.rest = rest;
        Some(digits)
    }
}

fn is_name_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '\''
}
