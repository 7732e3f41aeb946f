//! The parts that both settings are made of: names, numbers, arithmetic and relations.

use crate::input::model::{Expr, Mention, Number, Op, Relation, Subscript, Term};
use crate::text::{clip, visible};

/// Bounds the depth of every expression, and so of all recursion over one.
const MOST_OPERANDS: usize = 64;

/// A sign comes before any that it starts with.
const RELATIONS: [(Relation, &[&str]); 6] = [
    (Relation::AtMost, &["<=", "≤", "≦", "⩽", r"\leq", r"\le"]),
    (Relation::AtLeast, &[">=", "≥", "≧", r"\geq", r"\ge"]),
    (Relation::Unequal, &["!=", "≠", r"\neq", r"\ne"]),
    (Relation::Equal, &["==", "="]),
    (Relation::Less, &["<", r"\lt"]),
    (Relation::Greater, &[">", r"\gt"]),
];
const TIMES: [&str; 6] = ["*", "×", "·", "⋅", r"\times", r"\cdot"];
pub const MINUS_SIGNS: [char; 3] = ['-', '−', '–'];
pub const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

#[derive(Clone)]
pub struct Scanner<'a> {
    pub rest: &'a str,
    /// What `/` means: a length is rounded down, and a bound is exact.
    division: Op,
    operands: usize,
    /// Whether a comma may also stand between two numbers here, as in `min(100,200)`.
    pub is_in_brackets: bool,
    /// Whether a number had a comma that may also end a rule, as in `10,100`.
    pub has_doubtful_comma: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, division: Op) -> Scanner<'a> {
        let rest = text.trim();
        Scanner { rest, division, operands: 0, is_in_brackets: false, has_doubtful_comma: false }
    }

    pub fn eat(&mut self, sign: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(sign);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn eat_any(&mut self, signs: &[&str]) -> bool {
        signs.iter().any(|sign| self.eat(sign))
    }

    fn eat_minus(&mut self) -> bool {
        MINUS_SIGNS.iter().any(|sign| self.eat(&sign.to_string()))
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
        RELATIONS.iter().find(|(_, signs)| self.eat_any(signs)).map(|found| found.0)
    }

    /// `n`, `x_1` or `edges.0`; and `a` with the subscripts of `a_i`, `a_{i+1}` or `a_{i,j}`.
    pub fn name(&mut self) -> Result<Mention, String> {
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
        let (base, lowered) = match (name.rsplit_once('_'), braced) {
            (Some((base, "")), Some((lowered, rest))) => {
                self.rest = rest;
                (base, lowered.replace(' ', ""))
            }
            (Some((base, lowered)), _) if !base.is_empty() => (base, lowered.into()),
            _ => return Ok(Mention::plain(name)),
        };
        let lowered = if lowered == "ij" { "i,j".into() } else { lowered };
        let subscripts = lowered.split(',').enumerate().map(|(depth, text)| each(text, depth));
        Ok(match subscripts.collect() {
            Some(subscripts) => Mention { subscripts, ..Mention::plain(base) },
            None => Mention::plain(&format!("{base}_{lowered}")),
        })
    }

    /// A name, with subscripts such as those of `a[i]` or `row[h][w]`.
    pub fn mention(&mut self) -> Result<Mention, String> {
        let mut mention = self.name()?;
        while self.rest.starts_with('[') && self.eat("[") {
            loop {
                mention.subscripts.push(self.subscript(mention.subscripts.len())?);
                if !self.eat(",") {
                    break;
                }
            }
            self.expect("]")?;
        }
        Ok(mention)
    }

    fn subscript(&mut self, depth: usize) -> Result<Subscript, String> {
        let (text, after) = self.rest.split_at(self.rest.find([']', ',']).unwrap_or(0));
        if let Some(each) = each(&text.replace(' ', ""), depth) {
            self.rest = after;
            return Ok(each);
        }
        let position = self.bracketed(Scanner::term)?;
        if position.number().is_some_and(|position| position < Number::ONE) {
            return Err("positions count from 1".into());
        }
        Ok(Subscript::At(position))
    }

    /// Names that stand for all of their values.
    pub fn names(&mut self) -> Result<Vec<String>, String> {
        self.several(|scanner| name_of_all(scanner.mention()?))
    }

    pub fn bracketed<T>(&mut self, read: fn(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.is_in_brackets, true);
        let inside = read(self);
        self.is_in_brackets = before;
        inside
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
            } else if self.eat_minus() {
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
            if touches || self.eat_any(&TIMES) {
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
        if self.eat_minus() {
            return Ok(Expr::whole(0) - self.power()?);
        }
        let base = self.operand()?;
        if self.eat("^") || self.eat("**") {
            return Ok(Expr::op(Op::Pow, base, self.power()?));
        }
        Ok(match self.raised() {
            Some(exponent) => Expr::op(Op::Pow, base, Expr::whole(exponent)),
            None => base,
        })
    }

    fn operand(&mut self) -> Result<Term, String> {
        for (open, close) in [("(", ")"), ("{", "}")] {
            if self.eat(open) {
                let inner = self.term()?;
                return self.expect(close).map(|()| inner);
            }
        }
        for (open, close) in [("|", "|"), ("abs(", ")")] {
            if self.eat(open) {
                let inner = self.term()?;
                self.expect(close)?;
                return match inner {
                    Expr::Var(mention) if open == "|" => {
                        Ok(Expr::Var(Mention { bars: true, ..mention }))
                    }
                    // An absolute value holds its operand twice, so nesting would double the size.
                    _ if inner.vars().len() > 8 => Err("too much stands between the bars".into()),
                    _ => Ok(inner.abs()),
                };
            }
        }
        for (calls, op) in [(["min(", r"\min("], Op::Min), (["max(", r"\max("], Op::Max)] {
            if self.eat_any(&calls) {
                let terms = self.bracketed(Scanner::terms)?.into_iter();
                self.expect(")")?;
                return Ok(terms.reduce(|a, b| Expr::op(op, a, b)).expect("there is a first"));
            }
        }
        self.rest = self.rest.trim_start();
        if self.rest.starts_with(|c: char| c.is_ascii_digit()) {
            return self.number();
        }
        if !self.rest.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            return Err(self.expected("a number or a name"));
        }
        self.mention().map(Expr::Var)
    }
}

/// `i`, `j+1` or `i-1`. Only a third subscript may be `k`, which is otherwise a value's name.
fn each(text: &str, depth: usize) -> Option<Subscript> {
    let letters = if depth < 2 { "ij" } else { "ijk" };
    let letter = text.chars().next().filter(|&letter| letters.contains(letter))?;
    let offset = match &text[1..] {
        "" => 0,
        signed if signed.starts_with(['+', '-']) => signed.parse::<i8>().ok()?.into(),
        _ => return None,
    };
    Some(Subscript::Each { letter, offset })
}

/// The `a` of `a`, `a_i` or `a[i][j]`.
pub fn name_of_all(mention: Mention) -> Result<String, String> {
    if mention.subscripts.iter().any(|subscript| subscript.offset() != Some(0)) {
        return Err(format!("this can only be said of all of `{}`", mention.name));
    }
    Ok(mention.name)
}

fn is_name_letter(c: char) -> bool {
    c.is_alphanumeric() && !RAISED_DIGITS.contains(c) || c == '_' || c == '\''
}
