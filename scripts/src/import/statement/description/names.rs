//! Ties a statement's symbols (`A_i`, `s_{x,i}`) to their names in the header (`a`, `sx`).

use crate::import::statement::formulas::{Expr, FormulaToken, Parser, Symbol, is_letter, tokens};
use crate::input::names::find;

/// Stands for any index that runs, whichever letter the statement uses.
pub const RUNNING: &str = "i";

#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    /// With [`RUNNING`] for each list that it lies in, test cases aside.
    pub symbol: Symbol,
    pub spelling: String,
    /// Where its index starts.
    pub first: i64,
    pub is_text: bool,
}

impl Name {
    /// How many lists it lies in.
    pub fn depth(&self) -> usize {
        self.symbol.indices.iter().filter(|&index| index == RUNNING).count()
    }
}

/// Two values that start each row of a list, and so may be the ends of edges.
#[derive(Clone, Debug)]
pub struct Pair {
    pub ends: [String; 2],
    pub count: String,
}

/// A sentence that tells a line of the input.
#[derive(Clone, Debug)]
pub struct Telling {
    pub sentence: String,
    /// Those of the line's values, without indices.
    pub letters: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Names {
    pub all: Vec<Name>,
    /// Whether the format is unknown, so that any letter may be a value.
    pub is_open: bool,
    pub has_data_sets: bool,
    pub pairs: Vec<Pair>,
    pub tellings: Vec<Telling>,
    /// The literal of each form of a query.
    pub kinds: Vec<String>,
    /// The first and the last index of each list, as the statement writes them.
    pub ranges: Vec<(String, String)>,
}

const GREEK: [(char, &str); 7] = [
    ('α', "alpha"),
    ('β', "beta"),
    ('γ', "gamma"),
    ('δ', "delta"),
    ('θ', "theta"),
    ('λ', "lambda"),
    ('π', "pi"),
];

impl Names {
    pub fn open() -> Names {
        Names { is_open: true, ..Names::default() }
    }

    /// Gives the symbol a spelling that no other has, unless it has one.
    pub fn add(&mut self, symbol: &Symbol, first: i64) -> String {
        if let Some(known) = self.all.iter().find(|name| name.symbol == *symbol) {
            return known.spelling.clone();
        }
        let mut spelling = spelling(symbol);
        // `A` beside `a` is `aa`.
        while self.spelt(&spelling).is_some() {
            spelling.extend(spelling.chars().last());
        }
        self.all.push(Name {
            symbol: symbol.clone(),
            spelling: spelling.clone(),
            first,
            is_text: false,
        });
        spelling
    }

    /// Where `t` counts the test cases and later names a string, the sentence that tells the count
    /// means only the count.
    pub fn meant_in(&self, sentence: &str) -> Names {
        let mut names = self.clone();
        if let [first, later @ ..] = &self.tellings[..]
            && let [count] = &first.letters[..]
            && first.sentence == sentence
            && later.iter().any(|telling| telling.letters.contains(count))
        {
            names.all.truncate(1);
        }
        names
    }

    pub fn spelt(&self, spelling: &str) -> Option<&Name> {
        self.all.iter().find(|name| name.spelling == spelling)
    }

    pub fn mark_text(&mut self, spelling: &str) {
        if self.is_open && self.spelt(spelling).is_none() {
            self.add(&Symbol::new(spelling, ""), 1);
        }
        let named = self.all.iter_mut().filter(|name| name.spelling == spelling);
        named.for_each(|name| name.is_text = true);
    }

    pub fn tokens(&self, text: &str) -> Vec<(FormulaToken, usize)> {
        let is_name = |word: &str| {
            let is_one_letter = word.chars().count() == 1 && word.starts_with(is_letter);
            (is_one_letter && (self.is_open || "ijkl".contains(word)))
                || self.all.iter().any(|name| name.symbol.base.eq_ignore_ascii_case(word))
        };
        tokens(text, &is_name)
    }

    /// `None` unless all of `text` is one term.
    pub fn term(&self, text: &str) -> Option<Expr> {
        let (tokens, ends): (Vec<_>, Vec<_>) = self.tokens(text).into_iter().unzip();
        if ends.last() == Some(&text.len()) { Parser::whole_term(&tokens) } else { None }
    }

    /// Whether the letter runs over a list, rather than being a value of the input.
    pub fn is_index(&self, letter: &str) -> bool {
        let is_value = || self.all.iter().any(|name| name.symbol.base == letter);
        match letter {
            "i" | "j" => !is_value(),
            "k" | "l" => !is_value() && !self.is_open,
            _ => false,
        }
    }

    /// Whether some list runs between these two indices.
    pub fn is_whole_range(&self, first: &str, last: &str) -> bool {
        // Without a list, `x_1` and `x_2` are values of their own, and the last has a number.
        let is_numbered = self.ranges.is_empty() && last.parse::<u32>().is_ok();
        let is_last = |known: &str| known.eq_ignore_ascii_case(&last.replace(['{', '}', ' '], ""));
        self.is_open
            || is_numbered
            || self.ranges.iter().any(|range| range.0 == first && is_last(&range.1))
    }

    /// The names with this letter or word, as the statement spells it or else as near as may be.
    pub fn family(&self, base: &str) -> Vec<&Name> {
        let bases: Vec<_> = self.all.iter().map(|name| name.symbol.base.as_str()).collect();
        // An index `i` is not the value `I`.
        let meant = if self.is_index(base) { None } else { find(base, &bases) };
        self.all.iter().filter(|name| Some(name.symbol.base.as_str()) == meant).collect()
    }

    /// What a symbol stands for: one name, or for `x_i` over `x_1` and `x_2` several. Nothing for
    /// one item of a list, such as `A_N`.
    pub fn find(&self, symbol: &Symbol) -> Vec<Name> {
        // `q` in `l_q`, where the statement has only `Q`.
        let is_unused = |index: &str| {
            let is_used = |name: &Name| {
                name.symbol.base == index || name.symbol.indices.iter().any(|used| used == index)
            };
            matches!(index.as_bytes(), [b'a'..=b'l' | b'o'..=b'z'])
                && !self.is_open
                && !self.all.iter().any(is_used)
        };
        let runs =
            |index: &str| matches!(index, "i" | "j") || self.is_index(index) || is_unused(index);
        let general = |index: &String| if runs(index) { RUNNING.into() } else { index.clone() };
        let wanted: Vec<String> = symbol.indices.iter().map(general).collect();
        let family = self.family(&symbol.base);
        let fixed = |indices: &[String]| -> Vec<String> {
            indices.iter().filter(|&index| index != RUNNING).cloned().collect()
        };
        let exact = |name: &Name| name.symbol.indices == wanted;
        let loose = |name: &Name| fixed(&name.symbol.indices) == fixed(&wanted);
        let numbered = |name: &Name| {
            let is_number = |index: &String| index.parse::<u32>().is_ok();
            let indices = &name.symbol.indices;
            fixed(&wanted).is_empty()
                && (indices.iter().all(is_number)
                    || indices.len() == wanted.len() && fixed(indices).iter().all(is_number))
        };
        let found =
            [&exact as &dyn Fn(&Name) -> bool, &loose, &numbered].into_iter().find_map(|fits| {
                let found: Vec<Name> =
                    family.iter().copied().filter(|name| fits(name)).cloned().collect();
                Some(found).filter(|found| !found.is_empty())
            });
        let symbol = Symbol { base: symbol.base.clone(), indices: wanted.clone() };
        let is_plain = fixed(&wanted).iter().all(|index| index.chars().all(char::is_alphanumeric));
        match found {
            None if self.is_open
                && family.is_empty()
                && is_plain
                && !self.is_index(&symbol.base) =>
            {
                vec![Name { spelling: spelling(&symbol), symbol, first: 1, is_text: false }]
            }
            found => found.unwrap_or_default(),
        }
    }

    /// The term as a rule writes it.
    pub fn write(&self, term: &Expr) -> Option<String> {
        self.write_with(term, &|_| None)
    }

    /// The same, where `item` has the first say on each symbol.
    pub fn write_with(
        &self,
        term: &Expr,
        item: &dyn Fn(&Symbol) -> Option<String>,
    ) -> Option<String> {
        let write = |inner: &Expr| self.write_with(inner, item);
        if let Expr::Symbol(symbol) = term
            && let Some(written) = item(symbol)
        {
            return Some(written);
        }
        let list = |terms: &[Expr]| -> Option<String> {
            Some(terms.iter().map(write).collect::<Option<Vec<_>>>()?.join(", "))
        };
        if let Some(number) = scientific(term) {
            return Some(number);
        }
        Some(match term {
            Expr::Number(number) => number.clone(),
            Expr::Symbol(symbol) => match &self.find(symbol)[..] {
                [name] => name.spelling.clone(),
                // Flattened, `n^2` looks like the second of a list, which `n` is not.
                [] if symbol.indices == ["2"] => {
                    let base = Symbol::new(&symbol.base, "");
                    format!("{}^2", self.all.iter().find(|name| name.symbol == base)?.spelling)
                }
                _ => return None,
            },
            Expr::Bars(inner) => format!("|{}|", write(inner)?),
            // `max(A)` is of a whole list.
            Expr::Call(_, arguments) if arguments.len() < 2 => return None,
            Expr::Call(function, arguments) => format!("{function}({})", list(arguments)?),
            Expr::Negative(inner) => format!("-{}", write(inner)?),
            Expr::Binary(left, sign, right) => {
                format!("{}{sign}{}", write(left)?, write(right)?)
            }
            Expr::Round(inside) | Expr::Curly(inside) => match &inside[..] {
                [one @ (Expr::Symbol(_) | Expr::Number(_))] => write(one)?,
                [one] => format!("({})", write(one)?),
                _ => return None,
            },
            Expr::Sum(_) | Expr::Dots => return None,
        })
    }
}

fn spelling(symbol: &Symbol) -> String {
    let fixed = symbol.indices.iter().filter(|&index| index != RUNNING);
    let letters = fixed.fold(symbol.base.clone(), |all, index| all + index).to_lowercase();
    let latin = |c: char| match GREEK.iter().find(|greek| greek.0 == c) {
        Some((_, name)) => (*name).to_owned(),
        None if c.is_ascii_alphanumeric() || c == '_' => c.into(),
        None if is_letter(c) => "x".into(),
        None => String::new(),
    };
    letters.chars().map(latin).collect()
}

/// `2*10^5` as `2e5`.
fn scientific(term: &Expr) -> Option<String> {
    match term {
        Expr::Binary(left, sign, right) => match (&**left, sign, &**right) {
            // A larger power says how many digits a number has, and stays one.
            (Expr::Number(ten), '^', Expr::Number(exponent)) if ten == "10" => exponent
                .parse::<u8>()
                .ok()
                .filter(|&exponent| exponent <= 18)
                .map(|e| format!("1e{e}")),
            (Expr::Number(factor), '*', power @ Expr::Binary(_, '^', _)) => {
                Some(format!("{factor}{}", &scientific(power)?[1..]))
            }
            (Expr::Negative(factor), '*', _) => {
                Some(format!("-{}", scientific(&Expr::Binary(factor.clone(), '*', right.clone()))?))
            }
            _ => None,
        },
        _ => None,
    }
}
